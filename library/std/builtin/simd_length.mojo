"""The type of a vector's length. `Int` cannot be it, because `Int` is itself a vector."""

# Spelled without a conversion: converting to `SIMDLength` looks at `Int`, which is defined by this.
comptime _ONE_LANE = SIMDLength(mlir_value=__mlir_attr.`1 : index`)


@__nonmaterializable(Int)
struct SIMDLength(Boolable, Comparable, Indexer, Intable, TrivialRegisterPassable, Writable):
    """A number of lanes. It converts to and from `Int`, and its arithmetic gives `Int`."""

    var _mlir_value: __mlir_type.index

    @always_inline("builtin")
    def __init__(out self, *, mlir_value: __mlir_type.index):
        """Wraps the compiler's primitive `index`."""
        self._mlir_value = mlir_value

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: IntLiteral[_]):
        self._mlir_value = __mlir_op.`literal.to_simd`[_type=__mlir_type.index](value.value)

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: Int):
        self._mlir_value = value._mlir_value

    @always_inline("builtin")
    def __int__(self) -> Int:
        """The length as an `Int`."""
        return Int(mlir_value=self._mlir_value)

    @always_inline("builtin")
    def __mlir_index__(self) -> __mlir_type.index:
        """The length as the compiler's primitive `index`."""
        return self._mlir_value

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it is not zero."""
        return self != 0

    @always_inline("builtin")
    def __neg__(self) -> Int:
        """The negated length, as an `Int`."""
        return -self.__int__()

    @always_inline("builtin")
    def __eq__(self, rhs: Self) -> Bool:
        return Bool(mlir_value=__mlir_op.`simd.eq`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __ne__(self, rhs: Self) -> Bool:
        """Whether the two lengths differ."""
        return Bool(mlir_value=__mlir_op.`simd.ne`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __lt__(self, rhs: Self) -> Bool:
        """Whether it is less than `rhs`."""
        return Bool(mlir_value=__mlir_op.`simd.lt`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __le__(self, rhs: Self) -> Bool:
        """Whether it is less than or equal to `rhs`."""
        return Bool(mlir_value=__mlir_op.`simd.le`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __gt__(self, rhs: Self) -> Bool:
        """Whether it is greater than `rhs`."""
        return Bool(mlir_value=__mlir_op.`simd.lt`(rhs._mlir_value, self._mlir_value))

    @always_inline("builtin")
    def __ge__(self, rhs: Self) -> Bool:
        """Whether it is greater than or equal to `rhs`."""
        return Bool(mlir_value=__mlir_op.`simd.le`(rhs._mlir_value, self._mlir_value))

    @always_inline("builtin")
    def __add__(self, rhs: Int) -> Int:
        """Gives `self + rhs` as an `Int`."""
        return self.__int__() + rhs

    @always_inline("builtin")
    def __radd__(self, lhs: Int) -> Int:
        """Gives `lhs + self` as an `Int`."""
        return lhs + self.__int__()

    @always_inline("builtin")
    def __sub__(self, rhs: Int) -> Int:
        """Gives `self - rhs` as an `Int`."""
        return self.__int__() - rhs

    @always_inline("builtin")
    def __rsub__(self, lhs: Int) -> Int:
        """Gives `lhs - self` as an `Int`."""
        return lhs - self.__int__()

    @always_inline("builtin")
    def __mul__(self, rhs: Int) -> Int:
        """Gives `self * rhs` as an `Int`."""
        return self.__int__() * rhs

    @always_inline("builtin")
    def __rmul__(self, lhs: Int) -> Int:
        """Gives `lhs * self` as an `Int`."""
        return lhs * self.__int__()

    @always_inline("builtin")
    def __truediv__(self, rhs: Int) -> Int:
        """Gives `self / rhs` as an `Int`, rounding towards zero."""
        return self.__int__() / rhs

    @always_inline("builtin")
    def __rtruediv__(self, lhs: Int) -> Int:
        """Gives `lhs / self` as an `Int`, rounding towards zero."""
        return lhs / self.__int__()

    @always_inline("builtin")
    def __floordiv__(self, rhs: Int) -> Int:
        """Gives `self // rhs` as an `Int`, rounding towards negative infinity."""
        return self.__int__() // rhs

    @always_inline("builtin")
    def __rfloordiv__(self, lhs: Int) -> Int:
        """Gives `lhs // self` as an `Int`, rounding towards negative infinity."""
        return lhs // self.__int__()

    @always_inline("builtin")
    def __mod__(self, rhs: Int) -> Int:
        """Gives `self % rhs` as an `Int`, with the sign of the divisor."""
        return self.__int__() % rhs

    @always_inline("builtin")
    def __rmod__(self, lhs: Int) -> Int:
        """Gives `lhs % self` as an `Int`, with the sign of the divisor."""
        return lhs % self.__int__()

    @always_inline("builtin")
    def __lshift__(self, rhs: Int) -> Int:
        """Gives `self << rhs` as an `Int`."""
        return self.__int__() << rhs

    @always_inline("builtin")
    def __rlshift__(self, lhs: Int) -> Int:
        """Gives `lhs << self` as an `Int`."""
        return lhs << self.__int__()

    @always_inline("builtin")
    def __rshift__(self, rhs: Int) -> Int:
        """Gives `self >> rhs` as an `Int`."""
        return self.__int__() >> rhs

    @always_inline("builtin")
    def __rrshift__(self, lhs: Int) -> Int:
        """Gives `lhs >> self` as an `Int`."""
        return lhs >> self.__int__()

    @always_inline("builtin")
    def __and__(self, rhs: Int) -> Int:
        """Gives `self & rhs` as an `Int`."""
        return self.__int__() & rhs

    @always_inline("builtin")
    def __rand__(self, lhs: Int) -> Int:
        """Gives `lhs & self` as an `Int`."""
        return lhs & self.__int__()

    @always_inline("builtin")
    def __or__(self, rhs: Int) -> Int:
        """Gives `self | rhs` as an `Int`."""
        return self.__int__() | rhs

    @always_inline("builtin")
    def __ror__(self, lhs: Int) -> Int:
        """Gives `lhs | self` as an `Int`."""
        return lhs | self.__int__()

    @always_inline("builtin")
    def __xor__(self, rhs: Int) -> Int:
        """Gives `self ^ rhs` as an `Int`."""
        return self.__int__() ^ rhs

    @always_inline("builtin")
    def __rxor__(self, lhs: Int) -> Int:
        """Gives `lhs ^ self` as an `Int`."""
        return lhs ^ self.__int__()

    @always_inline("builtin")
    def is_power_of_two(self) -> Bool:
        """Whether it is positive and has exactly one bit set."""
        return self.__int__().is_power_of_two().__bool__()

    def write_to(self, mut writer: Some[Writer]):
        self.__int__().write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("SIMDLength(", self.__int__(), ")")
