"""`TileTensor`: a pointer seen through a `TensorLayout`."""

from max.gpu.host import DeviceBuffer, HostBuffer
from std.builtin.builtin_slice import ContiguousSlice
from std.builtin.debug_assert import _CHECKS_EVERYTHING, _check_bounds
from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder
from std.memory import stack_allocation as _stack_allocation
from std.sys.info import align_of
from std.utils.coord import Coord, CoordLike, _as_coord, _CoordOf, _Parts, _Static, coord_to_index_list, crd2idx

from ._traversal import _write_nested
from ._views import _SCALAR, _WIDEST_ACCESS, _element_alignment, _is_contiguous, _is_dense, _slice_length
from .layout import Layout as IntTupleLayout
from .layout_tensor import LayoutTensor, _place_of_thread
from .tile_layout import (
    RowMajorLayout,
    TensorLayout,
    _between_tiles,
    _BetweenTiles,
    _Flat,
    _KnownLeaf,
    _pattern,
    _ProductOf,
    _RowMajor,
    _static_cosize,
    _within_tile,
    _WithinTile,
    row_major,
)

comptime _statics[*values: Int]: _Parts = values.map_to_type[_Static].values
comptime _dynamics[count: Int]: _Parts = TypeList.splat[Trait=CoordLike, count, Int].values


struct TileTensor[
    mut: Bool,
    //,
    dtype: DType,
    LayoutType: TensorLayout,
    origin: Origin[mut=mut],
    *,
    address_space: AddressSpace = AddressSpace.GENERIC,
    linear_idx_type: DType = DType.int,
    element_size: Int = 1,
](DevicePassable, TrivialRegisterPassable, Writable):
    """A view of numbers that it does not own. If its layout is known at compile time, it is only a pointer.

    Each element is `element_size` consecutive numbers.
    """

    comptime rank: Int = Self.LayoutType.rank
    """The number of modes."""
    comptime flat_rank: Int = Self.LayoutType.flat_rank
    """The number of extents at any depth."""
    comptime shape_known: Bool = Self.LayoutType.shape_known
    """Whether every extent is known at compile time."""
    comptime stride_known: Bool = Self.LayoutType.stride_known
    """Whether every stride is known at compile time."""
    comptime all_dims_known: Bool = Self.LayoutType.all_dims_known
    """Whether every extent and every stride is known at compile time."""
    comptime static_shape[i: Int]: Int = Self.LayoutType.static_shape[i]
    """An extent, counted without nesting, or -1 if it is not known at compile time."""
    comptime static_stride[i: Int]: Int = Self.LayoutType.static_stride[i]
    """A stride, counted without nesting, or -1 if it is not known at compile time."""
    comptime is_row_major: Bool = _pattern[Self.LayoutType]() == IntTupleLayout.row_major(
        _pattern[Self.LayoutType]().shape
    )
    """Whether the strides, as far as known at compile time, are the row-major ones of the shape."""
    comptime ElementType = SIMD[Self.dtype, Self.element_size]
    """The type of one element, a vector of `element_size` lanes."""
    comptime device_type: AnyType = Self

    comptime ViewType[L: TensorLayout, element_size: Int = Self.element_size] = TileTensor[
        Self.dtype,
        L,
        Self.origin,
        address_space=Self.address_space,
        linear_idx_type=Self.linear_idx_type,
        element_size=element_size,
    ]
    """A tensor of the same memory with another layout."""

    comptime _Pointer = Pointer[Scalar[Self.dtype], Self.origin, address_space=Self.address_space]
    comptime _Cast[
        target_mut: Bool, //, dtype: DType, origin: Origin[mut=target_mut], address_space: AddressSpace
    ] = TileTensor[
        dtype,
        Self.LayoutType,
        origin,
        address_space=address_space,
        linear_idx_type=Self.linear_idx_type,
        element_size=Self.element_size,
    ]
    comptime _Tile[sizes: _Parts] = Self.ViewType[_WithinTile[Self.LayoutType, sizes]]
    comptime _alignment = align_of[Scalar[Self.dtype]]() if Self.element_size == 1 else _element_alignment[
        Self.dtype, Self.element_size
    ](_pattern[Self.LayoutType]())

    var ptr: Self._Pointer
    """The address that offsets count from."""
    var layout: Self.LayoutType
    """The extents and strides, which map a coordinate to an offset."""

    @always_inline
    def __init__(out self, ptr: Self._Pointer, layout: Self.LayoutType):
        """Views the memory of a pointer, a span or a buffer."""
        self.ptr = ptr
        self.layout = layout

    @always_inline
    def __init__(out self, span: Span[Scalar[Self.dtype], Self.origin], layout: Self.LayoutType):
        self = Self(Self._pointer(span.unsafe_ptr()), layout)

    @always_inline
    def __init__(out self, ref[Self.origin] buffer: DeviceBuffer[Self.dtype], layout: Self.LayoutType):
        self = Self(Self._pointer(buffer.unsafe_ptr()), layout)

    @always_inline
    def __init__(out self, ref[Self.origin] buffer: HostBuffer[Self.dtype], layout: Self.LayoutType):
        self = Self(Self._pointer(buffer.unsafe_ptr()), layout)

    @staticmethod
    @always_inline
    def _pointer(address: Pointer[...]) -> Self._Pointer:
        return {mlir_value = address.unsafe_address_space_cast[Self.address_space]()._mlir_value}

    # Shape.

    @always_inline
    def dim[mode: Int](self) -> Scalar[Self.linear_idx_type]:
        """Returns the extent of a mode."""
        return self.layout.shape[mode]().product().cast[Self.linear_idx_type]()

    @always_inline
    def dim(self, mode: Some[Indexer]) -> Scalar[Self.linear_idx_type]:
        var extent = Scalar[Self.linear_idx_type](0)
        comptime for i in range(Self.rank):
            if index(mode) == i:
                extent = self.dim[i]()
        return extent

    def dynamic_stride(self, leaf: Some[Indexer]) -> Scalar[Self.linear_idx_type]:
        """Returns a stride, counted without nesting."""
        return Scalar[Self.linear_idx_type](coord_to_index_list(self.layout.stride_coord())[leaf])

    @always_inline
    def num_elements(self) -> Int:
        """Returns the number of elements."""
        return self.layout.product()

    # Single elements.

    @always_inline
    def _part[position: Int, count: Int](self, index: Int) -> Int:
        """What one of `count` indices adds to an offset. There is an index for each mode, or for each leaf."""
        comptime assert count == Self.rank or count == Self.flat_rank, String(
            "a tensor of rank ", Self.rank, " cannot be indexed by ", count, " integers"
        )
        comptime if _CHECKS_EVERYTHING and count == Self.rank:
            _check_bounds(index, Int(self.dim[position]()))
        comptime if count != Self.flat_rank:
            return crd2idx[out_type=DType.int](index, self.layout.shape[position](), self.layout.stride[position]())
        elif Self.static_stride[position] >= 0:
            return index * Self.static_stride[position]
        elif Self.rank == Self.flat_rank:
            return index * Int(self.layout.stride[position]().value())
        else:
            return index * Int(self.dynamic_stride(position))

    def _offset[*Ts: CoordLike](self, indices: Coord[*Ts]) -> Int:
        comptime if Ts.length == 1 and Ts[0].is_tuple and Self.rank > 1:
            return self._offset(_as_coord(indices[0]))
        elif indices.rank != indices.flat_rank or Ts[0].is_tuple:
            return self.layout(indices)
        else:
            var offset = 0
            comptime for i in range(Ts.length):
                offset += self._part[i, Ts.length](Int(indices[i].value()))
            return offset

    @always_inline
    def _read(self, offset: Int) -> Self.ElementType:
        return self.ptr.unsafe_load[Self.element_size, alignment=Self._alignment](offset)

    @always_inline
    def _write(self, offset: Int, element: Self.ElementType):
        self.raw_store[alignment=Self._alignment](offset, element)

    # One and two `Int`s have overloads of their own, which leave much less code to inline than a pack.

    @always_inline
    def __getitem__(self, i: Int) -> Self.ElementType:
        """Returns the element at index `i` of a tensor of rank 1."""
        return self._read(self._part[0, 1](i))

    @always_inline
    def __getitem__(self, i: Int, j: Int) -> Self.ElementType:
        return self._read(self._part[0, 2](i) + self._part[1, 2](j))

    @always_inline
    def __getitem__[*Ts: CoordLike](self, *indices: *Ts) -> Self.ElementType:
        return self._read(self._offset(Coord(*indices)))

    @always_inline
    def __getitem__[*Ts: CoordLike](self, indices: Tuple[*Ts]) -> Self.ElementType:
        return self._read(self._offset(Coord[*Ts](indices)))

    @always_inline
    def __setitem__(self, i: Int, value: Self.ElementType):
        """Replaces the element at index `i` of a tensor of rank 1."""
        self._write(self._part[0, 1](i), value)

    @always_inline
    def __setitem__(self, i: Int, j: Int, value: Self.ElementType):
        self._write(self._part[0, 2](i) + self._part[1, 2](j), value)

    @always_inline
    def __setitem__[*Ts: CoordLike](self, *indices: *Ts, value: Self.ElementType):
        self._write(self._offset(Coord(*indices)), value)

    @always_inline
    def __setitem__[*Ts: CoordLike](self, indices: Tuple[*Ts], value: Self.ElementType):
        self._write(self._offset(Coord[*Ts](indices)), value)

    @always_inline
    def ptr_at_offset(self, coords: Coord[...]) -> Self._Pointer:
        """Returns the address of an element."""
        return self.ptr.unsafe_offset(self._offset(coords))

    @always_inline
    def load[
        width: Int = Self.element_size,
        alignment: Int = align_of[Scalar[Self.dtype]](),
        invariant: Bool = False,
        non_temporal: Bool = False,
    ](self, coord: Coord[...]) -> SIMD[Self.dtype, width]:
        """Reads `width` numbers that are consecutive in memory, from a coordinate on. `invariant` has no effect."""
        return self.ptr.unsafe_load[width, alignment=alignment, non_temporal=non_temporal](self._offset(coord))

    @always_inline
    def store[
        width: SIMDLength = Self.element_size, alignment: Int = align_of[Scalar[Self.dtype]](), non_temporal: Bool = False
    ](self, coord: Coord[...], value: SIMD[Self.dtype, width]):
        """Writes numbers that are consecutive in memory, from a coordinate on."""
        self.raw_store[width, alignment, non_temporal](self._offset(coord), value)

    @always_inline
    def raw_load[
        width: Int = 1, alignment: Int = align_of[Scalar[Self.dtype]]()
    ](self, offset: Int) -> SIMD[Self.dtype, width]:
        """Is `load` at an offset from `ptr`, whatever the layout."""
        return self.ptr.unsafe_load[width, alignment=alignment](offset)

    @always_inline
    def raw_store[
        width: SIMDLength = 1, alignment: Int = align_of[Scalar[Self.dtype]](), non_temporal: Bool = False
    ](self, offset: Int, value: SIMD[Self.dtype, width]):
        """Is `store` at an offset from `ptr`, whatever the layout."""
        comptime assert Self.mut, "an immutable tensor cannot be changed"
        self.ptr.unsafe_offset(offset).unsafe_store[alignment=alignment, non_temporal=non_temporal](value)

    # Views.

    def tile[*Sizes: CoordLike](self, tile_shape: Coord[*Sizes], tile_coords: Coord[...]) -> Self._Tile[Sizes.values]:
        """Cuts the tensor into tiles and returns one. A tile at the edge may reach past it."""
        comptime assert tile_coords.rank == Self.rank, "a tile needs a coordinate for each mode"
        var offset = 0
        comptime for mode in range(Self.rank):
            offset += Int(tile_coords[mode].value()) * Int(tile_shape[mode].value()) * self._step[mode]()
        return {self.ptr.unsafe_offset(offset), _within_tile(self.layout, tile_shape)}

    def tile[*tile_sizes: Int](self, tile_coords: Coord[...]) -> Self._Tile[_statics[*tile_sizes]]:
        return self.tile(_CoordOf[_statics[*tile_sizes]](), tile_coords)

    def tile[*tile_sizes: Int](self, *tile_coords: *SomeTypeList[CoordLike]) -> Self._Tile[_statics[*tile_sizes]]:
        return self.tile[*tile_sizes](Coord(*tile_coords))

    @__nonportable("'masked_tile' exists only in Kiln")
    def masked_tile[
        *tile_sizes: Int
    ](self, *tile_coords: *SomeTypeList[CoordLike], out tile: Self._Tile[_dynamics[Self.rank]]):
        """Is `tile` without what lies past the edge, so its extents are run-time integers."""
        tile = {self.tile[*tile_sizes](*tile_coords).ptr, {}}
        comptime for mode in range(Self.rank):
            var rest = Int(self.dim[mode]()) - Int(tile_coords[mode].value()) * tile_sizes[mode]
            tile.layout._set[mode](rest.clamp(0, tile_sizes[mode]), self._step[mode]())

    @always_inline
    def _step[mode: Int](self) -> Int:
        comptime assert Self.rank == Self.flat_rank, (
            "this needs a layout without nested modes; use 'to_layout_tensor()'"
        )
        comptime if Self.static_stride[mode] >= 0:
            return Self.static_stride[mode]
        else:
            return Int(self.layout.stride[mode]().value())

    def vectorize[
        *vector_shape: Int
    ](self) -> Self.ViewType[
        _BetweenTiles[Self.LayoutType, _statics[*vector_shape]], _CoordOf[_statics[*vector_shape]].static_product
    ]:
        """Returns the tensor whose elements are blocks of this shape. The extents should be multiples of it."""
        comptime assert Self.element_size == 1, "the tensor is vectorized already"
        comptime lanes = _pattern[_WithinTile[Self.LayoutType, _statics[*vector_shape]]]()
        comptime assert _is_contiguous(lanes), String(
            "the lanes ", lanes, " are not known to be consecutive in memory; use 'to_layout_tensor()'"
        )
        return {self.ptr, _between_tiles(self.layout, _CoordOf[_statics[*vector_shape]]())}

    def distribute[
        Threads: TensorLayout, //, thread_layout: Threads
    ](
        self,
        thread_id: Some[Indexer],
        out fragment: Self.ViewType[_BetweenTiles[Self.LayoutType, Threads._shape_parts]],
    ):
        """Lays a grid of threads over the tensor again and again, and returns the elements under one thread.

        `thread_layout` gives the thread at each place of the grid, and must divide the extents that are known.
        """
        comptime assert Threads.all_dims_known, "a layout of threads needs known extents and strides"
        fragment = {self.ptr, _between_tiles(self.layout, thread_layout.shape_coord())}
        comptime for mode in range(Self.rank):
            comptime threads = Threads.static_shape[mode]
            comptime assert Self.static_shape[mode] < 0 or Self.static_shape[mode] % threads == 0, String(
                threads, " threads cannot share ", Self.static_shape[mode], " evenly; use 'to_layout_tensor()'"
            )
            var start = _place_of_thread[_pattern[Threads]()[mode]](index(thread_id))
            fragment.ptr = fragment.ptr.unsafe_offset(start * self._step[mode]())
            fragment.layout._set[mode](
                (Int(self.dim[mode]()) - start + threads - 1) // threads, threads * self._step[mode]()
            )

    comptime _SliceExtent[slices: __mlir_type.list[ContiguousSlice], mode: Int]: CoordLike = _KnownLeaf[
        _slice_length(_as_slice(ParameterList[type=ContiguousSlice, slices]._at[mode]), Self.static_shape[mode]), 0
    ]

    def slice[
        *slices: ContiguousSlice
    ](self, out view: Self._Tile[TypeList.tabulate[slices.length, Self._SliceExtent[slices.values, _]].values]):
        """Returns a part of each mode: `t.slice[0:2, 1:3]()`, or with run-time bounds `t.slice((0, 2), (1, 3))`."""
        comptime assert slices.length == Self.rank, "each mode needs a slice"
        view = {self.ptr, {}}
        comptime for mode in range(Self.rank):
            comptime start = slices[mode].start.or_else(0)
            view.ptr = view.ptr.unsafe_offset(start * self._step[mode]())
            view.layout._set[mode](Int(self.dim[mode]()) - start, self._step[mode]())

    def slice(self, first: Tuple[Int, Int], *rest: Tuple[Int, Int], out view: Self._Tile[_dynamics[Self.rank]]):
        view = {self.ptr, {}}
        comptime for mode in range(Self.rank):
            var start, end = first if mode == 0 else rest[mode - 1]
            view.ptr = view.ptr.unsafe_offset(start * self._step[mode]())
            view.layout._set[mode](end - start, self._step[mode]())

    @always_inline
    def transpose(self) -> Self.ViewType[type_of(self.layout.transpose())]:
        """Returns the same elements with the modes in reverse order."""
        return {self.ptr, self.layout.transpose()}

    @always_inline
    def reshape[L: TensorLayout, //](self, layout: L) -> Self.ViewType[L]:
        """Returns the same memory under another layout, or under the row-major layout of a shape."""
        return {self.ptr, layout}

    @always_inline
    def reshape[*Ts: CoordLike](self, shape: Coord[*Ts]) -> Self.ViewType[_RowMajor[Ts.values]]:
        comptime assert Self.is_row_major and Self.element_size == 1, (
            "only a row-major tensor of scalars can take another shape"
        )
        comptime are_known = Self.shape_known and shape.all_dims_known
        comptime assert not are_known or shape.static_product == Self.LayoutType.static_product, (
            "the new shape has another number of elements"
        )
        return {self.ptr, row_major(shape)}

    @always_inline
    def reshape[*dims: Int](self) -> Self.ViewType[_RowMajor[_statics[*dims]]]:
        return self.reshape(_CoordOf[_statics[*dims]]())

    def coalesce(self, out flat: Self.ViewType[RowMajorLayout[_ProductOf[Self.LayoutType._shape_parts]]]):
        """Returns the numbers of a tensor without gaps as one mode, in the order of memory."""
        comptime assert Self.element_size == 1 and _is_dense(_pattern[Self.LayoutType]()), (
            "only a tensor without gaps can be coalesced"
        )
        flat = {self.ptr, {}}
        flat.layout._set[0](self.num_elements(), 1)

    def to_layout_tensor(
        self,
        out tensor: LayoutTensor[
            Self.dtype,
            _pattern[Self.LayoutType](),
            Self.origin,
            address_space=Self.address_space,
            element_layout=_SCALAR if Self.element_size == 1 else IntTupleLayout(Self.element_size, 1),
        ],
    ):
        """Returns the same view as a `LayoutTensor`."""
        tensor = {_blank_at = self.ptr}
        comptime if not Self.all_dims_known:
            tensor.runtime_layout = {
                coord_to_index_list(self.layout.shape_coord()), coord_to_index_list(self.layout.stride_coord())
            }

    @always_inline
    def as_imm(self) -> Self._Cast[Self.dtype, ImmOrigin(Self.origin), Self.address_space]:
        """Returns the same view, for reading only."""
        return {self.ptr.as_imm(), self.layout}

    @always_inline
    def as_immut(self) -> Self._Cast[Self.dtype, ImmOrigin(Self.origin), Self.address_space]:
        """Is `as_imm`."""
        return self.as_imm()

    @always_inline
    def as_unsafe_any_origin(self) -> Self._Cast[Self.dtype, UnsafeAnyOrigin[mut=Self.mut], Self.address_space]:
        """Returns the same view with the wildcard origin."""
        return {self.ptr.as_unsafe_any_origin(), self.layout}

    @always_inline
    def as_any_origin(self) -> Self._Cast[Self.dtype, UnsafeAnyOrigin[mut=Self.mut], Self.address_space]:
        """Is `as_unsafe_any_origin`."""
        return self.as_unsafe_any_origin()

    @always_inline
    def address_space_cast[target: AddressSpace](self) -> Self._Cast[Self.dtype, Self.origin, target]:
        """Returns the same view from another address space."""
        return {self.ptr.unsafe_address_space_cast[target](), self.layout}

    @always_inline
    def bitcast[new_dtype: DType](self) -> Self._Cast[new_dtype, Self.origin, Self.address_space]:
        """Returns the same address and layout with another type of number."""
        return {self.ptr.unsafe_bitcast[Scalar[new_dtype]](), self.layout}

    # Whole tensors.

    @always_inline
    def fill(self, value: Scalar[Self.dtype]) -> Self:
        """Sets every number, and returns the tensor."""
        _ = self.to_layout_tensor().fill(value)
        return self

    @always_inline
    def copy_from(self, other: TileTensor[...]):
        """Copies what both have, converting the type. Different shapes are counted first mode fastest."""
        self.to_layout_tensor().copy_from(other.to_layout_tensor())

    @always_inline
    def copy_from_async(self, src: TileTensor[...]):
        """Starts a copy from global to shared memory, which `async_copy_wait_all` ends."""
        self.to_layout_tensor().copy_from_async(src.to_layout_tensor())

    @always_inline
    def __iadd__(self, other: Scalar[Self.dtype]):
        """Adds `other` to each element, in place."""
        self.to_layout_tensor().__iadd__(other)

    @always_inline
    def __iadd__(self, other: TileTensor[Self.dtype, ...]):
        self.to_layout_tensor().__iadd__(other.to_layout_tensor())

    @always_inline
    def __isub__(self, other: Scalar[Self.dtype]):
        """Subtracts `other` from each element, in place."""
        self.to_layout_tensor().__isub__(other)

    @always_inline
    def __isub__(self, other: TileTensor[Self.dtype, ...]):
        self.to_layout_tensor().__isub__(other.to_layout_tensor())

    @always_inline
    def __imul__(self, other: Scalar[Self.dtype]):
        """Multiplies each element by `other`, in place."""
        self.to_layout_tensor().__imul__(other)

    @always_inline
    def __imul__(self, other: TileTensor[Self.dtype, ...]):
        self.to_layout_tensor().__imul__(other.to_layout_tensor())

    @always_inline
    def __itruediv__(self, other: Scalar[Self.dtype]):
        """Divides each element by `other`, in place."""
        self.to_layout_tensor().__itruediv__(other)

    @always_inline
    def __itruediv__(self, other: TileTensor[Self.dtype, ...]):
        self.to_layout_tensor().__itruediv__(other.to_layout_tensor())

    def write_to(self, mut writer: Some[Writer]):
        _write_nested(writer, self.to_layout_tensor())

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        encoder.encode(self, target)

    @staticmethod
    def get_type_name() -> String:
        return String("TileTensor[mut=", Self.mut, ", ", Self.dtype, ", ", _pattern[Self.LayoutType](), "]")


def _as_slice(span: ContiguousSlice) -> Slice:
    return Slice(span.start, span.end, None)


@always_inline
def stack_allocation[
    L: TensorLayout,
    //,
    dtype: DType,
    address_space: AddressSpace = AddressSpace.GENERIC,
    alignment: Int = _WIDEST_ACCESS,
](layout: L) -> TileTensor[dtype, L, MutUntrackedOrigin, address_space=address_space]:
    """Returns uninitialized memory: the block's if the address space is `SHARED`, and otherwise the caller's."""
    comptime assert L.all_dims_known, "'stack_allocation' needs known extents and strides"
    return {_stack_allocation[_static_cosize[L], dtype, alignment=alignment, address_space=address_space](), layout}


def lt_to_tt(
    tensor: LayoutTensor[...],
    out result: TileTensor[tensor.dtype, _Flat[tensor.layout], tensor.origin, address_space=tensor.address_space],
):
    """Returns a `LayoutTensor` of scalars as a `TileTensor`. Nested modes become modes of their own."""
    comptime assert tensor.element_size == 1 and not tensor.masked, (
        "a vectorized or masked tensor is not a 'TileTensor'"
    )
    result = {tensor.ptr, {}}
    comptime for leaf in range(tensor.num_strides):
        result.layout._set[leaf](tensor.runtime_layout.shape._get[leaf](), tensor.runtime_layout.stride._get[leaf]())
