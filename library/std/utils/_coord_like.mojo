"""The trait of the parts of a `Coord`. It stands apart because every integer conforms to it."""

from .coord import _CoordOf, _LeafPosition, _as_coord


trait CoordLike(Defaultable, Intable, TrivialRegisterPassable, Writable):
    """An integer known at run time or at compile time, or a `Coord` of such."""

    comptime DTYPE: DType = DType.int
    """The type of `value()`."""
    comptime is_tuple: Bool = False
    """Whether this is a `Coord` of parts rather than one integer."""
    comptime is_value: Bool = not Self.is_tuple
    """Whether this is one integer rather than a `Coord`."""
    comptime is_static_value: Bool = False
    """Whether this is one integer that is known at compile time."""
    comptime static_value: Int = -1
    """The integer if it is known at compile time, and otherwise -1."""

    comptime ParamListType: __mlir_type.list[CoordLike] = Self._parts
    """The types of the parts. An integer is its own only part."""

    comptime _parts: __mlir_type.list[CoordLike] = TypeList.of[Trait=CoordLike, Self].values
    comptime _leaves: __mlir_type.list[CoordLike] = Self._parts
    comptime _Cast[target: DType]: CoordLike = Scalar[target]
    comptime _Position[target: DType, Index: CoordLike, Stride: CoordLike]: CoordLike = _LeafPosition[
        target, Index, Self, Stride
    ]

    def value(self) -> Scalar[Self.DTYPE]:
        """Returns the integer. A `Coord` has none."""
        ...

    @always_inline
    def product(self) -> Scalar[Self.DTYPE]:
        """Returns the product of all the integers in this."""
        return self.value()

    @always_inline
    def sum(self) -> Scalar[Self.DTYPE]:
        """Returns the sum of all the integers in this."""
        return self.value()

    @always_inline
    def __int__(self) -> Int:
        """The integer as an `Int`; a `Coord` has none, and fails the build."""
        return Int(self.value())

    @always_inline
    def tuple(self) -> _CoordOf[Self._parts]:
        """Returns the parts as a `Coord`."""
        return _as_coord(self)
