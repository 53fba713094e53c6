"""`RuntimeLayout`: a `Layout` whose unknown extents and strides are filled in at run time."""

from std.utils import IndexList

from .int_tuple import IntTuple
from .layout import Layout
from .runtime_tuple import RuntimeTuple


struct RuntimeLayout[layout: Layout, /, *, element_type: DType = DType.int64, linear_idx_type: DType = DType.int64](
    Defaultable, TrivialRegisterPassable, Writable
):
    """What `layout` leaves unknown. If that is nothing, it takes no space."""

    comptime ShapeType = RuntimeTuple[Self.layout.shape, element_type=Self.element_type]
    """The type of `shape`."""
    comptime StrideType = RuntimeTuple[Self.layout.stride, element_type=Self.linear_idx_type]
    """The type of `stride`."""

    comptime _leaf_count = Self.ShapeType.scalar_length
    comptime _first_leaf[mode: Int] = Self.layout.shape._leaves_before(mode)

    var shape: Self.ShapeType
    """The extent of each mode."""
    var stride: Self.StrideType
    """How far the offset moves for one step in each mode."""

    def __init__(out self):
        """Takes every extent and stride from `layout`, which must leave none unknown."""
        comptime assert Self.layout.all_dims_known(), (
            "a layout with unknown extents or strides needs their run-time values"
        )
        self = Self._blank()

    def __init__(out self, shape: Self.ShapeType, stride: Self.StrideType):
        self.shape = shape
        self.stride = stride

    @staticmethod
    def _blank() -> Self:
        return Self(Self.ShapeType(), Self.StrideType())

    @staticmethod
    def row_major[rank: Int, //](shape: IndexList[rank, ...], out result: Self):
        """Returns the layout without gaps in which the last mode is contiguous."""
        result = Self(shape, Self.StrideType())
        comptime for i in range(rank):
            result.stride._set[i](result.shape._product[i + 1, rank]())

    @staticmethod
    def col_major[rank: Int, //](shape: IndexList[rank, ...], out result: Self):
        """Returns the layout without gaps in which the first mode is contiguous."""
        result = Self(shape, Self.StrideType())
        comptime for i in range(rank):
            result.stride._set[i](result.shape._product[0, i]())

    def _set[leaf: Int](mut self, extent: Int, stride: Int):
        self.shape._set[leaf](extent)
        self.stride._set[leaf](stride)

    def _extent[mode: Int](self) -> Int:
        return self.shape._product[Self._first_leaf[mode], Self._first_leaf[mode + 1]]()

    def _offset_in[start: Int, end: Int](self, index: Int) -> Int:
        """The offset of an integer that counts through these leaves, first one fastest."""
        comptime if end - start == 1:
            return index * self.stride._get[start]()
        else:
            var extent = UInt(self.shape._get[start]())
            var own = Int(UInt(index) % extent) * self.stride._get[start]()
            return own + self._offset_in[start + 1, end](Int(UInt(index) // extent))

    def __call__(self, idx: Int) -> Scalar[Self.linear_idx_type]:
        """Returns the offset of a coordinate, or of an integer that counts through all, first mode fastest."""
        return Scalar[Self.linear_idx_type](self._offset_in[0, Self._leaf_count](idx))

    def __call__(self, idx: RuntimeTuple[...]) -> Scalar[Self.linear_idx_type]:
        var offset = 0
        comptime for i in range(idx.scalar_length):
            offset += self._part[i, idx.scalar_length](idx._get[i]())
        return Scalar[Self.linear_idx_type](offset)

    def _part[position: Int, count: Int](self, index: Int) -> Int:
        """What one of `count` indices adds to an offset. There is an index for each mode, or for each leaf."""
        comptime if count == Self._leaf_count:
            return index * self.stride._get[position]()
        else:
            comptime assert count == Self.layout.rank(), String(
                "a layout of rank ", Self.layout.rank(), " cannot be indexed by ", count, " integers"
            )
            return self._offset_in[Self._first_leaf[position], Self._first_leaf[position + 1]](index)

    def size(self) -> Int:
        """Returns the number of coordinates."""
        return self.shape._product[0, Self._leaf_count]()

    def dim(self, mode: Int) -> Int:
        """Returns the extent of a mode."""
        var extent = 0
        comptime for i in range(Self.layout.rank()):
            if mode == i:
                extent = self._extent[i]()
        return extent

    def sublayout[
        mode: Int
    ](
        self,
        out result: RuntimeLayout[
            Self.layout[mode], element_type=Self.element_type, linear_idx_type=Self.linear_idx_type
        ],
    ):
        """Returns one mode."""
        result = type_of(result)._blank()
        comptime first = Self._first_leaf[mode]
        comptime for i in range(result._leaf_count):
            result._set[i](self.shape._get[first + i](), self.stride._get[first + i]())

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(", self.shape, ":", self.stride, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
