"""The layouts of `TileTensor`s: each extent and stride is a type, which says whether it is known at compile time."""

from std.utils.coord import (
    ComptimeInt,
    Coord,
    CoordLike,
    _as_coord,
    _CoordOf,
    _leaf,
    _Part,
    _Parts,
    _PositionIn,
    _Static,
    coord_to_index_list,
    crd2idx,
    idx2crd,
)

from .int_tuple import IntTuple
from .layout import Layout as IntTupleLayout, coalesce as _coalesce

comptime _Types[parts: _Parts] = TypeList[Trait=CoordLike, parts]
comptime _Known[value: Int, is_known: Bool]: CoordLike = ComptimeInt[value] if is_known else Int
comptime _Times[A: CoordLike, B: CoordLike]: CoordLike = _Known[
    A.static_value * B.static_value, A.is_static_value & B.is_static_value
]
comptime _ProductOf[parts: _Parts]: CoordLike = _Known[_CoordOf[parts].static_product, _CoordOf[parts].all_dims_known]
comptime _ProductAfter[shape: _Parts, mode: Int]: CoordLike = _ProductOf[_Types[shape].slice[mode + 1].values]
comptime _ProductBefore[shape: _Parts, mode: Int]: CoordLike = _ProductOf[_Types[shape].slice[0, mode].values]
comptime _LayoutOf[shape: _Parts, stride: _Parts] = Layout[_Types[shape](), _Types[stride]()]
comptime _RowMajor[shape: _Parts] = _LayoutOf[
    shape, TypeList.tabulate[_Types[shape].length, _ProductAfter[shape, _]].values
]
comptime _ColMajor[shape: _Parts] = _LayoutOf[
    shape, TypeList.tabulate[_Types[shape].length, _ProductBefore[shape, _]].values
]

comptime RowMajorLayout[*shape_types: CoordLike] = _RowMajor[shape_types.values]
"""The type of the row-major layout with these extents."""
comptime ColMajorLayout[*shape_types: CoordLike] = _ColMajor[shape_types.values]
"""The type of the column-major layout with these extents."""


trait TensorLayout(TrivialRegisterPassable, Writable):
    """A shape and a stride that nest alike. Generic code takes this, since each layout has a type of its own."""

    comptime _shape_parts: _Parts
    comptime _stride_parts: _Parts

    comptime rank: Int = _CoordOf[Self._shape_parts].rank
    """The number of modes."""
    comptime flat_rank: Int = _CoordOf[Self._shape_parts].flat_rank
    """The number of extents at any depth."""
    comptime shape_known: Bool = _CoordOf[Self._shape_parts].all_dims_known
    """Whether every extent is known at compile time."""
    comptime stride_known: Bool = _CoordOf[Self._stride_parts].all_dims_known
    """Whether every stride is known at compile time."""
    comptime all_dims_known: Bool = Self.shape_known & Self.stride_known
    """Whether every extent and every stride is known at compile time."""
    comptime static_product: Int = _CoordOf[Self._shape_parts].static_product
    """The number of coordinates if it is known at compile time, and otherwise -1."""
    comptime static_shape[i: Int]: Int = _CoordOf[Self._shape_parts]._Leaves()[i].static_value
    """An extent, counted without nesting, or -1 if it is not known at compile time."""
    comptime static_stride[i: Int]: Int = _CoordOf[Self._stride_parts]._Leaves()[i].static_value
    """A stride, counted without nesting, or -1 if it is not known at compile time."""

    def shape_coord(self) -> _CoordOf[Self._shape_parts]:
        """Returns the extents."""
        ...

    def stride_coord(self) -> _CoordOf[Self._stride_parts]:
        """Returns the strides."""
        ...

    @always_inline
    def shape[mode: Int](self) -> _Types[Self._shape_parts]()[mode]:
        """Returns the extent of a mode."""
        return self.shape_coord()[mode]

    @always_inline
    def stride[mode: Int](self) -> _Types[Self._stride_parts]()[mode]:
        """Returns the stride of a mode."""
        return self.stride_coord()[mode]

    def product(self) -> Int:
        """Returns the number of coordinates."""
        return self.shape_coord().product()

    @always_inline
    def size(self) -> Int:
        """Returns the number of coordinates."""
        return self.product()

    def cosize(self) -> Int:
        """Returns one more than the greatest offset."""
        return 0 if self.product() == 0 else self(self.product() - 1) + 1

    def __call__[
        Position: CoordLike, *, linear_idx_type: DType = DType.int
    ](self, index: Position) -> Scalar[linear_idx_type]:
        """Returns the offset of a coordinate, which may be flat. An integer counts through all, first mode fastest."""
        comptime if Position.is_tuple and _Types[Position._parts].length != Self.rank:
            comptime assert _Types[Position._leaves].length == Self.flat_rank, String(
                "a layout of rank ", Self.rank, " cannot be indexed by ", _Types[Position._leaves].length, " integers"
            )
            return crd2idx[out_type=linear_idx_type](
                _as_coord(index).flatten(), self.shape_coord().flatten(), self.stride_coord().flatten()
            )
        else:
            return crd2idx[out_type=linear_idx_type](index, self.shape_coord(), self.stride_coord())

    def idx2crd[
        *, out_dtype: DType = DType.int
    ](self, idx: Int) -> _PositionIn[out_dtype, Int, _CoordOf[Self._shape_parts], _CoordOf[Self._stride_parts]]:
        """Returns the coordinate at an offset. The layout must have no gaps."""
        return idx2crd[out_dtype=out_dtype](idx, self.shape_coord(), self.stride_coord())

    def transpose(
        self, out result: _LayoutOf[_Types[Self._shape_parts].reverse.values, _Types[Self._stride_parts].reverse.values]
    ):
        """Returns the modes in reverse order."""
        result = {}
        comptime for mode in range(Self.rank):
            __rebind[type_of(self.shape[mode]())](result._shape[Self.rank - 1 - mode]) = self.shape[mode]()
            __rebind[type_of(self.stride[mode]())](result._stride[Self.rank - 1 - mode]) = self.stride[mode]()

    def to_layout(self) -> IntTupleLayout:
        """Returns the same function as a `layout.Layout`."""
        var pattern = _pattern[Self]()
        return IntTupleLayout(
            pattern.shape._with_leaves(IntTuple(coord_to_index_list(self.shape_coord()))),
            pattern.stride._with_leaves(IntTuple(coord_to_index_list(self.stride_coord()))),
        )


struct Layout[
    shape_parts: _Parts, stride_parts: _Parts, //, shape_types: _Types[shape_parts], stride_types: _Types[stride_parts]
](Defaultable, TensorLayout):
    """The one kind of `TensorLayout`. Only the extents and strides that are not known at compile time take space."""

    comptime _shape_parts: _Parts = Self.shape_parts
    comptime _stride_parts: _Parts = Self.stride_parts

    var _shape: _CoordOf[Self.shape_parts]
    var _stride: _CoordOf[Self.stride_parts]

    @always_inline
    def __init__(out self):
        """Makes every run-time extent and stride zero."""
        self._shape = {}
        self._stride = {}

    @always_inline
    def __init__[
        shapes: _Parts, strides: _Parts, //
    ](out self: _LayoutOf[shapes, strides], shape: _CoordOf[shapes], stride: _CoordOf[strides]):
        comptime assert shape.rank == stride.rank and shape.flat_rank == stride.flat_rank, (
            "the shape and the stride of a layout must nest alike"
        )
        self._shape = shape
        self._stride = stride

    @always_inline
    def shape_coord(self) -> _CoordOf[Self.shape_parts]:
        return self._shape

    @always_inline
    def stride_coord(self) -> _CoordOf[Self.stride_parts]:
        return self._stride

    def _set[mode: Int](mut self, extent: Int, stride: Int):
        comptime assert Self.rank == Self.flat_rank, (
            "this needs a layout without nested modes; use 'to_layout_tensor()'"
        )
        comptime if not Self.shape_types[mode].is_static_value:
            self._shape[mode] = _leaf[type_of(self._shape[mode])](extent)
        comptime if not Self.stride_types[mode].is_static_value:
            self._stride[mode] = _leaf[type_of(self._stride[mode])](stride)

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(", self._shape, ":", self._stride, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Layout", self)


def _static_integers[T: CoordLike]() -> IntTuple:
    comptime if T.is_tuple:
        var result = IntTuple()
        comptime for i in range(_Types[T._parts].length):
            result._append(_static_integers[_Part[T, i]]())
        return result
    else:
        return T.static_value


def _pattern[L: TensorLayout]() -> IntTupleLayout:
    """What the type of a layout knows. The rest is `UNKNOWN_VALUE`."""
    return {_static_integers[_CoordOf[L._shape_parts]](), _static_integers[_CoordOf[L._stride_parts]]()}


@always_inline
def row_major[*dims: Int]() -> _RowMajor[dims.map_to_type[_Static].values]:
    """Returns the layout without gaps in which the last mode is contiguous. Arguments may be run-time integers."""
    return {}


@always_inline
def row_major[*Ts: CoordLike](shape: Coord[*Ts], out layout: _RowMajor[Ts.values]):
    layout = {}
    var stride = 1
    comptime for mode in reversed(range(Ts.length)):
        layout._set[mode](Int(shape[mode].product()), stride)
        stride *= Int(shape[mode].product())


@always_inline
def row_major[*Ts: CoordLike](*dims: *Ts) -> _RowMajor[Ts.values]:
    return row_major(Coord(*dims))


@always_inline
def col_major[*dims: Int]() -> _ColMajor[dims.map_to_type[_Static].values]:
    """Returns the layout without gaps in which the first mode is contiguous. Arguments may be run-time integers."""
    return {}


@always_inline
def col_major[*Ts: CoordLike](shape: Coord[*Ts], out layout: _ColMajor[Ts.values]):
    layout = {}
    var stride = 1
    comptime for mode in range(Ts.length):
        layout._set[mode](Int(shape[mode].product()), stride)
        stride *= Int(shape[mode].product())


@always_inline
def col_major[*Ts: CoordLike](*dims: *Ts) -> _ColMajor[Ts.values]:
    return col_major(Coord(*dims))


comptime _Extent[L: TensorLayout, mode: Int]: CoordLike = _Types[L._shape_parts]()[mode]
comptime _StrideOf[L: TensorLayout, mode: Int]: CoordLike = _Types[L._stride_parts]()[mode]
comptime _GroupCount[L: TensorLayout, sizes: _Parts, mode: Int]: CoordLike = _Known[
    (_Extent[L, mode].static_value + _Types[sizes]()[mode].static_value - 1) // _Types[sizes]()[mode].static_value,
    _Extent[L, mode].is_static_value & _Types[sizes]()[mode].is_static_value,
]
comptime _GroupStride[
    L: TensorLayout, sizes: _Parts, mode: Int
]: CoordLike = _Times[_StrideOf[L, mode], _Types[sizes]()[mode]]
comptime _WithinTile[L: TensorLayout, sizes: _Parts] = _LayoutOf[sizes, L._stride_parts]
comptime _BetweenTiles[L: TensorLayout, sizes: _Parts] = _LayoutOf[
    TypeList.tabulate[_Types[sizes].length, _GroupCount[L, sizes, _]].values,
    TypeList.tabulate[_Types[sizes].length, _GroupStride[L, sizes, _]].values,
]


def _within_tile[L: TensorLayout, *Sizes: CoordLike](
    layout: L, sizes: Coord[*Sizes], out tile: _WithinTile[L, Sizes.values]
):
    comptime assert Sizes.length == L.rank, String(
        "a layout of rank ", L.rank, " cannot be divided by ", Sizes.length, " sizes"
    )
    tile = {}
    comptime for mode in range(L.rank):
        tile._set[mode](Int(sizes[mode].value()), Int(layout.stride[mode]().product()))


def _between_tiles[L: TensorLayout, *Sizes: CoordLike](
    layout: L, sizes: Coord[*Sizes], out tiles: _BetweenTiles[L, Sizes.values]
):
    comptime assert Sizes.length == L.rank, String(
        "a layout of rank ", L.rank, " cannot be divided by ", Sizes.length, " sizes"
    )
    comptime assert L.rank == L.flat_rank, "this needs a layout without nested modes; use 'to_layout_tensor()'"
    tiles = {}
    comptime for mode in range(L.rank):
        var size = Int(sizes[mode].value())
        tiles._set[mode](
            (Int(layout.shape[mode]().product()) + size - 1) // size, Int(layout.stride[mode]().product()) * size
        )


comptime _Pair[first: _Parts, second: _Parts]: _Parts = TypeList.of[
    Trait=CoordLike, _CoordOf[first], _CoordOf[second]
].values


def zipped_divide[
    L: TensorLayout, *Sizes: CoordLike
](layout: L, tile: Coord[*Sizes]) -> _LayoutOf[
    _Pair[Sizes.values, _BetweenTiles[L, Sizes.values].shape_parts],
    _Pair[L._stride_parts, _BetweenTiles[L, Sizes.values].stride_parts],
]:
    """Returns two modes: the coordinate within a tile, and that of the tile."""
    var tiles = _between_tiles(layout, tile)
    return {Coord(tile, tiles._shape), Coord(layout.stride_coord(), tiles._stride)}


def zipped_divide[
    L: TensorLayout, *Sizes: CoordLike, //, tile: Coord[*Sizes]
](layout: L) -> type_of(zipped_divide(layout, tile)):
    return zipped_divide(layout, tile)


comptime _static_cosize[L: TensorLayout]: Int = _pattern[L]().cosize()
comptime _BlockedExtent[Block: TensorLayout, Pattern: TensorLayout, mode: Int]: CoordLike = Coord[
    _Extent[Block, mode], _Extent[Pattern, mode]
]
comptime _BlockedStride[Block: TensorLayout, Pattern: TensorLayout, mode: Int]: CoordLike = Coord[
    _StrideOf[Block, mode], ComptimeInt[_StrideOf[Pattern, mode].static_value * _static_cosize[Block]]
]


@always_inline
def blocked_product[
    Block: TensorLayout, Pattern: TensorLayout, //
](block: Block, tiler: Pattern) -> _LayoutOf[
    TypeList.tabulate[Block.rank, _BlockedExtent[Block, Pattern, _]].values,
    TypeList.tabulate[Block.rank, _BlockedStride[Block, Pattern, _]].values,
]:
    """Replaces each element of `tiler` by a whole `block`, keeping the rank."""
    comptime assert Block.all_dims_known and Pattern.all_dims_known, "'blocked_product' needs known extents and strides"
    comptime assert Block.rank == Pattern.flat_rank == Pattern.rank, (
        "the tiler must have the block's rank, and no nested modes"
    )
    return {}


comptime _KnownLeaf[integers: IntTuple, leaf: Int]: CoordLike = _Known[integers._leaf(leaf), integers._leaf(leaf) >= 0]
comptime _Flat[layout: IntTupleLayout] = _LayoutOf[
    TypeList.tabulate[layout.shape._leaf_count(), _KnownLeaf[layout.shape, _]].values,
    TypeList.tabulate[layout.shape._leaf_count(), _KnownLeaf[layout.stride, _]].values,
]


@always_inline
def coalesce[L: TensorLayout, //](layout: L) -> _Flat[_coalesce(_pattern[L]())]:
    """Returns the same function of an integer with as few modes as possible."""
    comptime assert L.all_dims_known, "'coalesce' needs known extents and strides"
    return {}
