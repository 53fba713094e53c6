"""`Layout`: a function from coordinates to offsets, given by a shape and a stride."""

from std.os import abort
from std.utils import IndexList

from ._algebra import (
    blocked_product,
    coalesce,
    complement,
    composition,
    hierarchical_unzip,
    logical_divide,
    logical_product,
    raked_product,
    right_inverse,
    tile_to_shape,
    zipped_divide,
    zipped_product,
)
from ._diagram import format_layout, print_layout
from .int_tuple import (
    UNKNOWN_VALUE,
    IntTuple,
    _times,
    congruent,
    crd2idx,
    idx2crd,
    prefix_product,
    product,
    reverse,
    to_unknown,
)

comptime LayoutList = List[Layout]
"""A tiler: one layout for each mode of another."""


struct Layout(Defaultable, Equatable, ImplicitlyCopyable, Sized, Writable):
    """Maps a coordinate to the sum of its integers, each times its stride.

    The elements of the shape are the layout's modes. Where a mode is nested, one integer counts through it, first
    part fastest.
    """

    var shape: IntTuple
    """The extent of each mode."""
    var stride: IntTuple
    """How far the offset moves for one step in each mode, nested like `shape`."""

    def __init__(out self):
        """Has no modes yet."""
        self.shape = IntTuple()
        self.stride = IntTuple()

    @implicit
    def __init__(out self, shape: IntTuple):
        """Is column-major."""
        self.shape = shape
        self.stride = prefix_product(shape)

    def __init__(out self, shape: IntTuple, stride: IntTuple):
        if not congruent(shape, stride):
            abort("the shape and the stride of a layout must nest alike")
        self.shape = shape
        self.stride = stride

    @staticmethod
    def col_major(*dims: Int) -> Self:
        """Returns the layout without gaps in which the first mode is contiguous."""
        return Self(IntTuple(*dims))

    @staticmethod
    def col_major(shape: IntTuple) -> Self:
        return Self(shape)

    @staticmethod
    def col_major[rank: Int](dims: IndexList[rank, ...]) -> Self:
        return Self(IntTuple(dims))

    @staticmethod
    def col_major[rank: Int]() -> Self:
        return Self(IntTuple(num_elems=rank))

    @staticmethod
    def row_major(*dims: Int) -> Self:
        """Returns the layout without gaps in which the last mode is contiguous."""
        return Self.row_major(IntTuple(*dims))

    @staticmethod
    def row_major(shape: IntTuple) -> Self:
        var extents = shape.flatten()
        var strides = extents
        var running = 1
        for i in reversed(range(extents._count)):
            strides._nodes[i] = running
            running = _times(running, extents._nodes[i])
        return Self(shape, shape._with_leaves(strides))

    @staticmethod
    def row_major[rank: Int](dims: IndexList[rank, ...]) -> Self:
        return Self.row_major(IntTuple(dims))

    @staticmethod
    def row_major[rank: Int]() -> Self:
        """With only a rank, every extent is unknown."""
        return Self.row_major(IntTuple(num_elems=rank))

    def __call__(self, idx: IntTuple) -> Int:
        """Returns the offset of a coordinate."""
        return crd2idx(idx, self.shape, self.stride)

    def idx2crd(self, idx: IntTuple) -> IntTuple:
        """Returns the coordinate at an offset. The layout must have no gaps."""
        return idx2crd(idx, self.shape, self.stride)

    def __len__(self) -> Int:
        """The number of modes."""
        return len(self.shape)

    def rank(self) -> Int:
        """Returns the number of modes."""
        return len(self.shape)

    def size(self) -> Int:
        """Returns the number of coordinates."""
        return product(self.shape)

    def cosize(self) -> Int:
        """Returns one more than the greatest offset."""
        if not self.all_dims_known():
            return UNKNOWN_VALUE
        return 0 if self.size() == 0 else self(self.size() - 1) + 1

    def __getitem__(self, mode: Int) -> Self:
        """Returns one mode as a layout of its own."""
        return Self(self.shape[mode], self.stride[mode])

    def __iter__(self) -> _ModeIterator:
        """Iterates over the modes, each as a layout."""
        return {self, 0}

    def append(mut self, mode: Self):
        """Adds a layout as one more mode."""
        self.shape._append(mode.shape)
        self.stride._append(mode.stride)

    def _push(mut self, extent: Int, stride: Int):
        self.shape._push(extent)
        self.stride._push(stride)

    def transpose(self) -> Self:
        """Reverses the modes, at every depth."""
        return Self(reverse(self.shape), reverse(self.stride))

    def known_shape(self) -> Bool:
        """Returns whether no extent is unknown."""
        return self.shape.all_known()

    def all_dims_known(self) -> Bool:
        """Returns whether no extent and no stride is unknown."""
        return self.shape.all_known() and self.stride.all_known()

    def make_shape_unknown[axis: Int = UNKNOWN_VALUE](self) -> Self:
        """Forgets the extents of one mode, or of all."""
        if axis == UNKNOWN_VALUE:
            return Self(to_unknown(self.shape), self.stride)
        return Self(self.shape.replace_entry(axis, to_unknown(self.shape[axis])), self.stride)

    def __eq__(self, other: Self) -> Bool:
        return self.shape == other.shape and self.stride == other.stride

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(", self.shape, ":", self.stride, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Layout", self)


@fieldwise_init
struct _ModeIterator(ImplicitlyCopyable):
    var _layout: Layout
    var _position: Int

    def __next__(mut self) raises StopIteration -> Layout:
        if self._position == self._layout.rank():
            raise StopIteration()
        self._position += 1
        return self._layout[self._position - 1]


def size(layout: Layout) -> Int:
    """Returns the number of coordinates."""
    return layout.size()


def cosize(layout: Layout) -> Int:
    """Returns one more than the greatest offset."""
    return layout.cosize()


def make_layout(*modes: Layout) -> Layout:
    """Returns the layout that has each argument as one mode."""
    var result = Layout()
    for mode in modes:
        result.append(mode)
    return result


def make_ordered_layout(shape: IntTuple, order: IntTuple) -> Layout:
    """Returns the layout without gaps whose strides grow in the given order."""
    var strides = IntTuple()
    for i in range(shape._leaf_count()):
        var stride = 1
        for j in range(shape._leaf_count()):
            if order._leaf(j) < order._leaf(i) or (order._leaf(j) == order._leaf(i) and j < i):
                stride = _times(stride, shape._leaf(j))
        strides._push(stride)
    return Layout(shape, shape._with_leaves(strides))


def sublayout(layout: Layout, *modes: Int) -> Layout:
    """Returns the chosen modes, in the order given."""
    var result = Layout()
    for mode in modes:
        result.append(layout[mode])
    return result


def is_row_major[rank: Int](layout: Layout) -> Bool:
    """Returns whether the layout is the row-major one of its shape, and has this rank."""
    return layout.rank() == rank and layout == Layout.row_major(layout.shape)


def MakeLayoutList(first: Layout, second: Layout) -> LayoutList:
    """Returns the tiler of two layouts."""
    return [first, second]


def MakeTileLayoutList[*tile_sizes: Int]() -> LayoutList:
    """Returns the tiler that cuts out contiguous tiles of these sizes."""
    var tiler = LayoutList()
    comptime for tile_size in tile_sizes:
        tiler.append(Layout(tile_size, 1))
    return tiler^
