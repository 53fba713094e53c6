"""`LayoutTensor`: a pointer seen through a `Layout`.

Views and index arithmetic are not `@always_inline`. That would copy all their compile-time branches to each call,
whereas an,
instance is a few instructions, which LLVM inlines by itself.
"""

from max.gpu.host import DeviceBuffer, HostBuffer
from std.builtin.debug_assert import _CHECKS_EVERYTHING, _check_bounds
from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder
from std.memory import stack_allocation
from std.sys.info import align_of
from std.utils import IndexList

from ._copies import (
    _move,
    ThreadScope,
    copy_dram_to_local,
    copy_dram_to_sram,
    copy_dram_to_sram_async,
    copy_local_to_dram,
    copy_local_to_shared,
    copy_sram_to_dram,
    copy_sram_to_local,
)
from ._iterator import LayoutTensorIter
from ._traversal import _for_each_coordinate, _for_each_offset, _for_each_pair, _same_leading_modes, _write_rows
from ._views import (
    _SCALAR,
    _WIDEST_ACCESS,
    _along,
    _between_tiles,
    _element_alignment,
    _extents,
    _integers,
    _is_contiguous,
    _is_dense,
    _lanes,
    _may_overhang,
    _owned,
    _slice_start,
    _slice_step,
    _sliced,
    _transposed,
    _within_tile,
)
from .int_tuple import UNKNOWN_VALUE, IntTuple
from .layout import Layout, coalesce, composition
from .runtime_layout import RuntimeLayout
from .runtime_tuple import RuntimeTuple, _Integers


struct LayoutTensor[
    mut: Bool,
    //,
    dtype: DType,
    layout: Layout,
    origin: Origin[mut=mut],
    /,
    *,
    address_space: AddressSpace = AddressSpace.GENERIC,
    element_layout: Layout = _SCALAR,
    layout_int_type: DType = DType.int64,
    linear_idx_type: DType = DType.int64,
    masked: Bool = False,
    alignment: Int = align_of[Scalar[dtype]](),
](DevicePassable, TrivialRegisterPassable, Writable):
    """A view of numbers that it does not own. If its layout is known and it is not masked, it is only a pointer.

    Each element is a vector whose lanes lie as `element_layout` says. A masked tensor is a tile that may reach past
    the edge of the tensor it came from: `dim` gives the part that is inside, and whole-tensor operations keep to it.
    """

    comptime rank: Int = Self.layout.rank()
    """The number of modes."""
    comptime num_strides: Int = Self.layout.stride._leaf_count()
    """The number of strides at any depth."""
    comptime element_size: Int = 1 if Bool(
        mlir_value=__mlir_op.`param.identical`(Self.element_layout, _SCALAR)
    ) else Self.element_layout.size()
    """The number of lanes in an element."""
    comptime element_type = SIMD[Self.dtype, Self.element_size]
    """The type of one element, a vector of `element_size` lanes."""
    comptime RuntimeLayoutType = RuntimeLayout[
        Self.layout, element_type=Self.layout_int_type, linear_idx_type=Self.linear_idx_type
    ]
    """The type of `runtime_layout`."""
    comptime device_type: AnyType = Self

    comptime _Pointer = Pointer[Scalar[Self.dtype], Self.origin, address_space=Self.address_space]
    comptime _View[
        layout: Layout, masked: Bool = Self.masked, element_layout: Layout = Self.element_layout
    ] = LayoutTensor[
        Self.dtype,
        layout,
        Self.origin,
        address_space=Self.address_space,
        element_layout=element_layout,
        layout_int_type=Self.layout_int_type,
        linear_idx_type=Self.linear_idx_type,
        masked=masked,
    ]
    comptime _Cast[
        target_mut: Bool, //, dtype: DType, origin: Origin[mut=target_mut], address_space: AddressSpace
    ] = LayoutTensor[
        dtype,
        Self.layout,
        origin,
        address_space=address_space,
        element_layout=Self.element_layout,
        layout_int_type=Self.layout_int_type,
        linear_idx_type=Self.linear_idx_type,
        masked=Self.masked,
        alignment=Self.alignment,
    ]
    comptime _Divided[sizes: IntTuple, part: Layout] = Self._View[
        part, Self.masked or _may_overhang(Self.layout, sizes)
    ]
    comptime _Tile[sizes: IntTuple] = Self._Divided[sizes, _within_tile(Self.layout, sizes)]
    comptime _Fragment[threads: Layout] = Self._Divided[
        _extents(threads), _between_tiles(Self.layout, _extents(threads))
    ]
    comptime _Vectorized[sizes: IntTuple] = Self._View[
        _between_tiles(Self.layout, sizes), Self.masked, _lanes(Self.layout, sizes)
    ]
    comptime _Result = LayoutTensor[
        Self.dtype,
        _owned(Self.layout, Self.element_size),
        MutAnyOrigin,
        element_layout=_SCALAR if Self.element_size == 1 else Layout(Self.element_size, 1),
        masked=Self.masked,
    ]

    comptime TileType[*tile_sizes: Int] = Self._Tile[_integers[*tile_sizes]()]
    """The result of `tile`."""
    comptime VectorizedType[*vector_shape: Int] = Self._Vectorized[_integers[*vector_shape]()]
    """The result of `vectorize`."""
    comptime DistributeType[
        threads_layout: Layout, axis: Optional[Int] = None
    ] = Self._Fragment[_along(threads_layout, axis)]
    """The result of `distribute`."""
    comptime StackTensorType = Self._Cast[Self.dtype, MutAnyOrigin, Self.address_space]
    """The result of `stack_allocation`."""

    var ptr: Self._Pointer
    """The address that offsets count from."""
    var runtime_layout: Self.RuntimeLayoutType
    """The extents and strides, including those known only at run time."""
    var runtime_element_layout: RuntimeLayout[Self.element_layout]
    """Where the lanes of one element lie, including what is known only at run time."""
    var _inside: _Integers[Self.rank if Self.masked else 0]

    def __init__(out self, *, _blank_at: Self._Pointer):
        self.ptr = _blank_at
        self.runtime_layout = Self.RuntimeLayoutType._blank()
        self.runtime_element_layout = RuntimeLayout[Self.element_layout]._blank()
        self._inside = {}

    @always_inline
    def __init__(out self, unsafe_ptr: Self._Pointer):
        """Views the memory of a pointer, a span or a buffer. What `layout` leaves unknown needs a run-time layout."""
        self = Self(unsafe_ptr, Self.RuntimeLayoutType())

    def __init__(out self, unsafe_ptr: Self._Pointer, runtime_layout: RuntimeLayout[Self.layout, ...]):
        self = Self(_blank_at=unsafe_ptr)
        comptime for leaf in range(Self.num_strides):
            self.runtime_layout._set[leaf](runtime_layout.shape._get[leaf](), runtime_layout.stride._get[leaf]())
        comptime if Self.masked:
            comptime for mode in range(Self.rank):
                self._inside.set[mode](runtime_layout._extent[mode]())

    @always_inline
    def __init__(out self, span: Span[Scalar[Self.dtype], Self.origin]):
        self = Self(span, Self.RuntimeLayoutType())

    @always_inline
    def __init__(
        out self, span: Span[Scalar[Self.dtype], Self.origin], runtime_layout: RuntimeLayout[Self.layout, ...]
    ):
        self = Self(Self._pointer(span.unsafe_ptr()), runtime_layout)

    @always_inline
    def __init__(out self, ref[Self.origin] buffer: DeviceBuffer[Self.dtype]):
        self = Self(Self._pointer(buffer.unsafe_ptr()))

    @always_inline
    def __init__(
        out self, ref[Self.origin] buffer: DeviceBuffer[Self.dtype], runtime_layout: RuntimeLayout[Self.layout, ...]
    ):
        self = Self(Self._pointer(buffer.unsafe_ptr()), runtime_layout)

    @always_inline
    def __init__(out self, ref[Self.origin] buffer: HostBuffer[Self.dtype]):
        self = Self(Self._pointer(buffer.unsafe_ptr()))

    @always_inline
    def __init__(
        out self, ref[Self.origin] buffer: HostBuffer[Self.dtype], runtime_layout: RuntimeLayout[Self.layout, ...]
    ):
        self = Self(Self._pointer(buffer.unsafe_ptr()), runtime_layout)

    @staticmethod
    @always_inline
    def _pointer(address: Pointer[...]) -> Self._Pointer:
        return {mlir_value = address.unsafe_address_space_cast[Self.address_space]()._mlir_value}

    @staticmethod
    @always_inline
    def stack_allocation[*, stack_alignment: Int = Self.alignment]() -> Self.StackTensorType:
        """Returns uninitialized memory: the block's if the address space is `SHARED`, and otherwise the caller's."""
        comptime assert Self.layout.all_dims_known(), "'stack_allocation' needs known extents and strides"
        comptime count = Self.layout.cosize() + Self.element_layout.cosize() - 1
        var memory = stack_allocation[
            count, Self.dtype, alignment=max(stack_alignment, _WIDEST_ACCESS), address_space=Self.address_space
        ]()
        return Self.StackTensorType(memory.as_unsafe_any_origin())

    # Shape.

    @staticmethod
    @always_inline
    def shape[mode: Int]() -> Int:
        """Returns the extent of a mode as the layout has it, which may be `UNKNOWN_VALUE`."""
        return comptime (Self.layout[mode].size())

    @staticmethod
    @always_inline
    def is_static_shape[mode: Int]() -> Bool:
        """Returns whether the layout has the extent of a mode."""
        return Self.shape[mode]() != UNKNOWN_VALUE

    @staticmethod
    def stride[mode: Int]() -> Int:
        """Returns the stride of a mode as the layout has it, which may be `UNKNOWN_VALUE`."""
        return comptime (Self.layout.stride.value(mode))

    def stride(self, mode: Int) -> Int:
        """With an argument, returns the stride at run time."""
        return self.runtime_layout.stride.value[mode]

    def dim[mode: Int](self) -> Int:
        """Returns the extent of a mode at run time, without what is masked."""
        comptime assert 0 <= mode < Self.rank, String("a tensor of rank ", Self.rank, " has no mode ", mode)
        comptime if Self.masked:
            return self._inside.get[mode]()
        else:
            return self.runtime_layout._extent[mode]()

    def dim(self, mode: Int) -> Int:
        return self.get_shape()[mode]

    def get_shape(self, out extents: IndexList[Self.rank]):
        """Returns every `dim`."""
        extents = {}
        comptime for mode in range(Self.rank):
            extents[mode] = self.dim[mode]()

    def size(self) -> Int:
        """Returns the number of elements, without what is masked."""
        var count = 1
        comptime for mode in range(Self.rank):
            count *= self.dim[mode]()
        return count

    # Single elements.

    @always_inline
    def _part[position: Int, count: Int](self, index: Int) -> Int:
        comptime if _CHECKS_EVERYTHING and count == Self.rank:
            _check_bounds(index, self.dim[position]())
        comptime stride = Self.layout.stride._leaf(position) if count == Self.num_strides else UNKNOWN_VALUE
        comptime if stride != UNKNOWN_VALUE:
            return index * stride
        else:
            return self.runtime_layout._part[position, count](index)

    def _mode_offset[mode: Int](self, index: Int) -> Int:
        return self.runtime_layout._part[mode, Self.rank](index)

    @always_inline
    def _offset(self, coords: IndexList[...]) -> Int:
        var offset = 0
        comptime for i in range(coords.size):
            offset += self._part[i, coords.size](coords[i])
        return offset

    @always_inline
    def _offset[*Ts: Indexer](self, *indices: *Ts) -> Int:
        var offset = 0
        comptime for i in range(Ts.length):
            offset += self._part[i, Ts.length](index(indices[i]))
        return offset

    @always_inline
    def _offset(self, row: Int, column: Int) -> Int:
        return self._part[0, 2](row) + self._part[1, 2](column)

    def _has_element(self, var position: Int) -> Bool:
        """Whether the element that is counted at this position, first mode fastest, is inside the mask."""
        var is_inside = True
        comptime if Self.masked:
            comptime for mode in range(Self.rank):
                var extent = self.runtime_layout._extent[mode]()
                is_inside &= position % extent < self.dim[mode]()
                position //= extent
        return is_inside

    comptime _is_packed = Self.element_size == 1 or _is_contiguous(Self.element_layout)
    comptime _alignment = align_of[Scalar[Self.dtype]]() if Self.element_size == 1 else _element_alignment[
        Self.dtype, Self.element_size
    ](Self.layout)

    @always_inline
    def _writable(self) -> Pointer[Scalar[Self.dtype], MutUntrackedOrigin, address_space=Self.address_space]:
        comptime assert Self.mut, "an immutable tensor cannot be changed"
        return {mlir_value = self.ptr._mlir_value}

    @always_inline
    def _read(self, offset: Int) -> Self.element_type:
        comptime if Self._is_packed:
            return self.ptr.unsafe_load[Self.element_size, alignment=Self._alignment](offset)
        else:
            return self._gather(offset)

    def _gather(self, offset: Int, out element: Self.element_type):
        element = 0
        comptime for lane in range(Self.element_size):
            element[lane] = self.ptr.unsafe_load(offset + Int(self.runtime_element_layout(lane)))

    @always_inline
    def _write(self, offset: Int, element: Self.element_type):
        comptime if Self._is_packed:
            self._writable().unsafe_offset(offset).unsafe_store[alignment=Self._alignment](element)
        else:
            self._scatter(offset, element)

    def _scatter(self, offset: Int, element: Self.element_type):
        comptime for lane in range(Self.element_size):
            self._writable().unsafe_offset(offset + Int(self.runtime_element_layout(lane))).unsafe_store(element[lane])

    # One and two `Int`s have overloads of their own, which leave much less code to inline than a pack.

    @always_inline
    def __getitem__(self, i: Int) -> Self.element_type:
        """Returns the element at index `i` of a tensor of rank 1."""
        return self._read(self._part[0, 1](i))

    @always_inline
    def __getitem__(self, i: Int, j: Int) -> Self.element_type:
        return self._read(self._offset(i, j))

    @always_inline
    def __getitem__[*Ts: Indexer](self, *indices: *Ts) -> Self.element_type:
        return self._read(self._offset(*indices))

    @always_inline
    def __getitem__(self, coords: RuntimeTuple[...]) -> Self.element_type:
        return self._read(Int(self.runtime_layout(coords)))

    @always_inline
    def __setitem__(self, i: Int, value: Self.element_type):
        """Replaces the element at index `i` of a tensor of rank 1."""
        self._write(self._part[0, 1](i), value)

    @always_inline
    def __setitem__(self, i: Int, j: Int, value: Self.element_type):
        self._write(self._offset(i, j), value)

    @always_inline
    def __setitem__[*Ts: Indexer](self, *indices: *Ts, value: Self.element_type):
        self._write(self._offset(*indices), value)

    @always_inline
    def load_scalar[*Ts: Indexer](self, *indices: *Ts) -> Scalar[Self.dtype]:
        """Returns the first lane of an element."""
        return self.ptr.unsafe_load(self._offset(*indices))

    @always_inline
    def ptr_at_offset(self, coords: IndexList[...]) -> Self._Pointer:
        """Returns the address of an element."""
        return self.ptr.unsafe_offset(self._offset(coords))

    @always_inline
    def _run_offset(self, row: Int, column: Int) -> Int:
        comptime if Self.rank == 1:
            return self._part[0, 1](row) + column
        else:
            return self._offset(row, column)

    @always_inline
    def load[width: Int, load_alignment: Int = Self.alignment](self, m: Int, n: Int) -> SIMD[Self.dtype, width]:
        """Reads `width` numbers that are consecutive in memory, from a coordinate on."""
        return self.ptr.unsafe_load[width, alignment=load_alignment](self._run_offset(m, n))

    @always_inline
    def load[width: Int, load_alignment: Int = Self.alignment](self, coords: IndexList[...]) -> SIMD[Self.dtype, width]:
        return self.ptr.unsafe_load[width, alignment=load_alignment](self._offset(coords))

    @always_inline
    def aligned_load[width: Int](self, m: Int, n: Int) -> SIMD[Self.dtype, width]:
        """Is `load` from an address that is aligned to the whole vector."""
        return self.load[width, align_of[SIMD[Self.dtype, width]]()](m, n)

    @always_inline
    def aligned_load[width: Int](self, coords: IndexList[...]) -> SIMD[Self.dtype, width]:
        return self.load[width, align_of[SIMD[Self.dtype, width]]()](coords)

    @always_inline
    def store[
        width: SIMDLength, store_alignment: Int = Self.alignment
    ](self, m: Int, n: Int, val: SIMD[Self.dtype, width]):
        """Writes numbers that are consecutive in memory, from a coordinate on."""
        self._writable().unsafe_offset(self._run_offset(m, n)).unsafe_store[alignment=store_alignment](val)

    @always_inline
    def store[
        width: SIMDLength, store_alignment: Int = Self.alignment
    ](self, coords: IndexList[...], val: SIMD[Self.dtype, width]):
        self._writable().unsafe_offset(self._offset(coords)).unsafe_store[alignment=store_alignment](val)

    @always_inline
    def aligned_store[width: SIMDLength](self, m: Int, n: Int, val: SIMD[Self.dtype, width]):
        """Is `store` to an address that is aligned to the whole vector."""
        self.store[width, align_of[SIMD[Self.dtype, width]]()](m, n, val)

    @always_inline
    def aligned_store[width: SIMDLength](self, coords: IndexList[...], val: SIMD[Self.dtype, width]):
        self.store[width, align_of[SIMD[Self.dtype, width]]()](coords, val)

    # Views.

    def _start_at(mut self, source: LayoutTensor[...]):
        """Starts a view of `source`. Its modes are still to be taken."""
        self.ptr = Self._pointer(source.ptr)
        comptime if source.element_size > 1:
            self.runtime_element_layout = rebind[RuntimeLayout[Self.element_layout]](source.runtime_element_layout)

    def _take[mode: Int, source_mode: Int = mode](mut self, source: LayoutTensor[...], start: Int, step: Int = 1):
        """Makes a mode of this view stand for every `step`th index of a mode of `source`, from `start` on."""
        self.ptr = self.ptr.unsafe_offset(source._mode_offset[source_mode](start))
        comptime if Self.masked or not Self.layout.all_dims_known():
            var available = Int(UInt(max(source.dim[source_mode]() - start, 0) + step - 1) // UInt(step))
            comptime if not Self.layout[mode].all_dims_known():
                comptime assert Self.layout.shape.is_value(mode), (
                    "a nested mode of a view must have known extents and strides"
                )
                comptime leaf = Self.layout.shape._leaves_before(mode)
                self.runtime_layout._set[leaf](available, source._mode_offset[source_mode](step))
            comptime if Self.masked:
                self._inside.set[mode](min(available, self.runtime_layout._extent[mode]()))

    def tile[*tile_sizes: Int](self, *tile_coords: *SomeTypeList[Indexer], out tile: Self.TileType[*tile_sizes]):
        """Cuts the tensor into tiles and returns one. It is masked unless the tiles are known to fit exactly."""
        comptime assert tile_coords.__len__() == Self.rank, "a tile needs a coordinate for each mode"
        tile = {_blank_at = self.ptr}
        tile._start_at(self)
        comptime for mode in range(Self.rank):
            tile._take[mode](self, index(tile_coords[mode]) * tile_sizes[mode])

    def tiled_iterator[
        *tile_sizes: Int, axis: Int = 0
    ](
        self,
        *tile_coords: *SomeTypeList[Indexer],
        out tiles: LayoutTensorIter[
            Self.dtype,
            _within_tile(Self.layout, _integers[*tile_sizes]()),
            Self.origin,
            address_space=Self.address_space,
            axis=axis,
            layout_int_type=Self.layout_int_type,
            linear_idx_type=Self.linear_idx_type,
            masked=Self.masked or _may_overhang(Self.layout, _integers[*tile_sizes]()),
        ],
    ):
        """Returns the tiles along one mode, from the given one on."""
        comptime assert Self.element_size == 1, "vectorize the tiles of an iterator, not the tensor"
        comptime assert Self.layout.shape.is_value(axis), "an iterator cannot follow a nested mode"
        tiles = {
            _first = rebind[tiles.LayoutTensorType](self.tile[*tile_sizes](*tile_coords)),
            stride = self._mode_offset[axis](tile_sizes[axis]),
            extent = self.dim[axis]() - index(tile_coords[axis]) * tile_sizes[axis],
        }

    def vectorize[*vector_shape: Int](self, out vectors: Self.VectorizedType[*vector_shape]):
        """Returns the tensor whose elements are blocks of this shape. The extents should be multiples of it."""
        comptime assert Self.element_size == 1, "the tensor is vectorized already"
        vectors = {_blank_at = self.ptr}
        comptime for mode in range(Self.rank):
            vectors._take[mode](self, 0, vector_shape[mode])
            comptime if not vectors.element_layout[mode].all_dims_known():
                comptime leaf = vectors.element_layout.shape._leaves_before(mode)
                vectors.runtime_element_layout.stride._set[leaf](self._mode_offset[mode](1))

    def distribute[
        threads_layout: Layout, axis: Optional[Int] = None
    ](self, thread_id: Some[Indexer], out fragment: Self.DistributeType[threads_layout, axis]):
        """Lays a grid of threads over the tensor again and again, and returns the elements under one thread.

        `threads_layout` gives the thread at each place of the grid. With `axis`, only that mode of it is used.
        """
        comptime threads = _along(threads_layout, axis)
        fragment = {_blank_at = self.ptr}
        fragment._start_at(self)
        comptime for mode in range(Self.rank):
            fragment._take[mode](
                self, _place_of_thread[threads[mode]](index(thread_id)), comptime (threads[mode].size())
            )

    def _slice[
        modes: IntTuple, *spans: Slice
    ](self, mut view: LayoutTensor[...], offsets: IndexList[...]):
        """Takes the chosen modes. `offsets` has an index for each of the others."""
        comptime assert spans.length + offsets.size == Self.rank, "each mode needs a slice or an offset"
        view._start_at(self)
        var others = 0
        comptime for mode in range(Self.rank):
            comptime if mode != modes.value(0) and mode != modes.value(len(modes) - 1):
                view.ptr = view.ptr.unsafe_offset(self._mode_offset[mode](offsets[others]))
                others += 1
        comptime for i in range(spans.length):
            view._take[i, modes.value(i)](self, comptime (_slice_start(spans[i])), comptime (_slice_step(spans[i])))

    def slice[
        d0_slice: Slice, d1_slice: Slice, slice_indices: IndexList[2] = IndexList[2](0, 1)
    ](
        self,
        offsets: IndexList[...] = IndexList[0](),
        out view: Self._View[_sliced(Self.layout, IntTuple(slice_indices), d0_slice, d1_slice)],
    ):
        """Returns a part of two modes. `offsets` has an index for each of the others."""
        view = {_blank_at = self.ptr}
        self._slice[IntTuple(slice_indices), d0_slice, d1_slice](view, offsets)

    def slice_1d[
        d0_slice: Slice, slice_indices: IndexList[1] = IndexList[1](0)
    ](
        self,
        offsets: IndexList[...] = IndexList[0](),
        out view: Self._View[_sliced(Self.layout, IntTuple(slice_indices), d0_slice)],
    ):
        """Returns a part of one mode. `offsets` has an index for each of the others."""
        view = {_blank_at = self.ptr}
        self._slice[IntTuple(slice_indices), d0_slice](view, offsets)

    def transpose(self, out view: Self._View[_transposed(Self.layout)]):
        """Returns the same elements with the modes in reverse order."""
        view = {_blank_at = self.ptr}
        view._start_at(self)
        comptime for mode in range(Self.rank):
            view._take[mode, Self.rank - 1 - mode](self, 0)

    def _through[layout: Layout](self, runtime_layout: RuntimeLayout[layout, ...], out view: Self._View[layout, False]):
        comptime assert not Self.masked, "a masked tensor cannot be given another layout"
        view = {self.ptr, runtime_layout}
        view._start_at(self)

    @always_inline
    def reshape[dst_layout: Layout](self) -> Self._View[dst_layout, False]:
        """Returns the same memory under another layout."""
        return self._through[dst_layout](RuntimeLayout[dst_layout]())

    @always_inline
    def reshape[dst_layout: Layout](
        self, runtime_layout: RuntimeLayout[dst_layout, ...]
    ) -> Self._View[dst_layout, False]:
        return self._through[dst_layout](runtime_layout)

    def flatten(self) -> Self._View[Layout(Self.layout.size(), 1), False]:
        """Returns the numbers of a tensor without gaps as one mode, in the order of memory."""
        comptime assert Self.element_size == 1 and _is_dense(Self.layout), "only a tensor without gaps can be flattened"
        comptime flat = Layout(Self.layout.size(), 1)
        return self._through[flat](RuntimeLayout[flat].row_major(IndexList[1](self.size())))

    @always_inline
    def coalesce(self) -> Self._View[coalesce(Self.layout), False]:
        """Returns the same elements in the same order, with as few modes as possible."""
        return self.reshape[coalesce(Self.layout)]()

    @always_inline
    def composition[rhs_layout: Layout](self) -> Self._View[composition(Self.layout, rhs_layout), False]:
        """Returns the elements that `rhs_layout` picks, by their positions in this tensor."""
        return self.reshape[composition(Self.layout, rhs_layout)]()

    def _cast[
        target_mut: Bool, //, dtype: DType, origin: Origin[mut=target_mut], address_space: AddressSpace
    ](self, out result: Self._Cast[dtype, origin, address_space]):
        result = {_blank_at = type_of(result)._pointer(self.ptr)}
        result.runtime_layout = self.runtime_layout
        result.runtime_element_layout = self.runtime_element_layout
        result._inside = self._inside

    @always_inline
    def as_imm(self) -> Self._Cast[Self.dtype, ImmOrigin(Self.origin), Self.address_space]:
        """Returns the same view, for reading only."""
        return self._cast[Self.dtype, ImmOrigin(Self.origin), Self.address_space]()

    @always_inline
    def get_immutable(self) -> Self._Cast[Self.dtype, ImmOrigin(Self.origin), Self.address_space]:
        """Is `as_imm`."""
        return self.as_imm()

    @always_inline
    def as_unsafe_any_origin(self) -> Self._Cast[Self.dtype, UnsafeAnyOrigin[mut=Self.mut], Self.address_space]:
        """Returns the same view with the wildcard origin."""
        return self._cast[Self.dtype, UnsafeAnyOrigin[mut=Self.mut], Self.address_space]()

    @always_inline
    def as_any_origin(self) -> Self._Cast[Self.dtype, UnsafeAnyOrigin[mut=Self.mut], Self.address_space]:
        """Is `as_unsafe_any_origin`."""
        return self.as_unsafe_any_origin()

    @always_inline
    def address_space_cast[
        target: AddressSpace = Self.address_space
    ](self) -> Self._Cast[Self.dtype, Self.origin, target]:
        """Returns the same view from another address space."""
        return self._cast[Self.dtype, Self.origin, target]()

    @always_inline
    def bitcast[new_dtype: DType](self) -> Self._Cast[new_dtype, Self.origin, Self.address_space]:
        """Returns the same address and layout with another type of number."""
        return self._cast[new_dtype, Self.origin, Self.address_space]()

    # Whole tensors.

    @always_inline
    def fill(self, value: Scalar[Self.dtype]) -> Self:
        """Sets every number, and returns the tensor."""

        @always_inline
        def set(offset: Int) {imm}:
            self._write(offset, value)

        _for_each_offset(self.as_unsafe_any_origin(), set)
        return self

    @always_inline
    def copy_from(self, other: LayoutTensor[...]):
        """Copies as many elements, converting their type. Different shapes are both counted first mode fastest."""
        comptime assert Self.element_size == other.element_size, "the elements of the tensors differ in size"

        @always_inline
        def copy(target: Int, source: Int) {imm}:
            self._write(target, rebind[Self.element_type](other._read(source).cast[Self.dtype]()))

        _for_each_pair(self.as_unsafe_any_origin(), other.as_unsafe_any_origin(), copy)

    @always_inline
    def copy_from_async(self, src: LayoutTensor[...]):
        """Starts a copy from global to shared memory, which `async_copy_wait_all` ends. What `src` masks becomes zero."""
        _move[is_async=True](self, src)

    @always_inline
    def _update[operator: StaticString](self, value: Scalar[Self.dtype]):
        @always_inline
        def update(offset: Int) {imm}:
            self._write(offset, _apply[operator](self._read(offset), Self.element_type(value)))

        _for_each_offset(self.as_unsafe_any_origin(), update)

    @always_inline
    def _update[operator: StaticString](self, other: LayoutTensor[Self.dtype, ...]):
        comptime assert _same_leading_modes(Self.layout, other.layout), String(
            "the shape ", other.layout.shape, " is not the shape ", Self.layout.shape, ", nor its first modes"
        )

        @always_inline
        def update(target: Int, source: Int) {imm}:
            self._write(target, _apply[operator](self._read(target), rebind[Self.element_type](other._read(source))))

        _for_each_coordinate(self.as_unsafe_any_origin(), other.as_unsafe_any_origin(), update)

    @always_inline
    def _stack_copy(self, out result: Self._Result):
        comptime assert Self.layout.known_shape(), "a new tensor needs known extents; use an in-place operator"
        result = Self._Result.stack_allocation()
        result._inside = rebind[type_of(result._inside)](self._inside)
        result.copy_from(self)

    @always_inline
    def _updated[operator: StaticString](self, value: Scalar[Self.dtype], out result: Self._Result):
        result = self._stack_copy()
        result._update[operator](value)

    @always_inline
    def _updated[operator: StaticString](self, other: LayoutTensor[Self.dtype, ...], out result: Self._Result):
        result = self._stack_copy()
        result._update[operator](other)

    @always_inline
    def __add__(self, other: Scalar[Self.dtype]) -> Self._Result:
        """Returns a copy on the stack with `other` added to each element."""
        return self._updated["+"](other)

    @always_inline
    def __add__(self, other: LayoutTensor[Self.dtype, ...]) -> Self._Result:
        return self._updated["+"](other)

    @always_inline
    def __iadd__(self, other: Scalar[Self.dtype]):
        """Adds `other` to each element, in place."""
        self._update["+"](other)

    @always_inline
    def __iadd__(self, other: LayoutTensor[Self.dtype, ...]):
        self._update["+"](other)

    @always_inline
    def __sub__(self, other: Scalar[Self.dtype]) -> Self._Result:
        """Returns a copy on the stack with `other` subtracted from each element."""
        return self._updated["-"](other)

    @always_inline
    def __sub__(self, other: LayoutTensor[Self.dtype, ...]) -> Self._Result:
        return self._updated["-"](other)

    @always_inline
    def __isub__(self, other: Scalar[Self.dtype]):
        """Subtracts `other` from each element, in place."""
        self._update["-"](other)

    @always_inline
    def __isub__(self, other: LayoutTensor[Self.dtype, ...]):
        self._update["-"](other)

    @always_inline
    def __mul__(self, other: Scalar[Self.dtype]) -> Self._Result:
        """Returns a copy on the stack with each element multiplied by `other`."""
        return self._updated["*"](other)

    @always_inline
    def __mul__(self, other: LayoutTensor[Self.dtype, ...]) -> Self._Result:
        return self._updated["*"](other)

    @always_inline
    def __imul__(self, other: Scalar[Self.dtype]):
        """Multiplies each element by `other`, in place."""
        self._update["*"](other)

    @always_inline
    def __imul__(self, other: LayoutTensor[Self.dtype, ...]):
        self._update["*"](other)

    @always_inline
    def __truediv__(self, other: Scalar[Self.dtype]) -> Self._Result:
        """Returns a copy on the stack with each element divided by `other`."""
        return self._updated["/"](other)

    @always_inline
    def __truediv__(self, other: LayoutTensor[Self.dtype, ...]) -> Self._Result:
        return self._updated["/"](other)

    @always_inline
    def __itruediv__(self, other: Scalar[Self.dtype]):
        """Divides each element by `other`, in place."""
        self._update["/"](other)

    @always_inline
    def __itruediv__(self, other: LayoutTensor[Self.dtype, ...]):
        self._update["/"](other)

    def write_to(self, mut writer: Some[Writer]):
        _write_rows(writer, self)

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        encoder.encode(self, target)

    @staticmethod
    def get_type_name() -> String:
        return String("LayoutTensor[mut=", Self.mut, ", ", Self.dtype, ", ", Self.layout, "]")


@always_inline
def _apply[operator: StaticString](a: SIMD[...], b: type_of(a)) -> type_of(a):
    comptime if operator == "+":
        return a + b
    elif operator == "-":
        return a - b
    elif operator == "*":
        return a * b
    else:
        return a / b


def _place_of_thread[mode: Layout](thread: Int) -> Int:
    """Where a thread stands in one mode of a layout of threads."""
    var place = 0
    comptime for leaf in range(mode.shape._leaf_count()):
        comptime extent = mode.shape._leaf(leaf)
        comptime stride = mode.stride._leaf(leaf)
        comptime if extent > 1 and stride > 0:
            place += Int(UInt(thread) // UInt(stride) % UInt(extent)) * comptime (Layout(mode.shape).stride._leaf(leaf))
    return place
