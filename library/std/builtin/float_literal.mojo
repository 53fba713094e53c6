"""Floating-point literals, whose arithmetic is exact and happens while the program is checked."""

comptime _exact_float[value: __mlir_type.int_literal] = __mlir_op.`literal.to_float`(value)


@__nonmaterializable(Float64)
struct FloatLiteral[value: __mlir_type.float_literal](
    Boolable, Defaultable, Floatable, Intable, TrivialRegisterPassable, Writable
):
    """An exact fraction, held in the type. At run time it is rounded once to the expected type, or else `Float64`."""

    comptime nan = 0.0 / 0.0
    """The value that is not a number, and equals nothing."""
    comptime infinity = 1.0 / 0.0
    """Positive infinity."""
    comptime negative_infinity = -1.0 / 0.0
    """Negative infinity."""
    comptime negative_zero = -0.0
    """The zero that has a minus sign."""

    @always_inline("builtin")
    def __init__(out self):
        """Makes the literal, whose value is already in its type."""
        pass

    @implicit
    @always_inline("builtin")
    def __init__[
        whole: __mlir_type.int_literal, //
    ](out self: FloatLiteral[_exact_float[whole]], literal: IntLiteral[whole]):
        pass

    @always_inline("builtin")
    def is_nan(self) -> Bool:
        """Returns whether this is a NaN."""
        return self != self

    @always_inline("builtin")
    def is_neg_zero(self) -> Bool:
        """Returns whether this is the zero that has a minus sign."""
        return (self == 0) & (1.0 / self < 0)

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it is not zero; a NaN counts as true."""
        return self != 0.0

    @always_inline("builtin")
    def __int_literal__(self) -> IntLiteral[__mlir_op.`literal.to_int`(Self.value)]:
        """Returns the integer literal that is left by rounding towards zero."""
        return {}

    @always_inline("builtin")
    def __int__(self) -> Int:
        """Converts to an `Int`, rounding towards zero."""
        return self.__int_literal__().__int__()

    @always_inline("builtin")
    def __float__(self) -> Float64:
        """Returns the nearest `Float64`."""
        return self

    @always_inline("builtin")
    def __pos__(self) -> Self:
        """Returns the literal unchanged."""
        return self

    @always_inline("builtin")
    def __neg__(self) -> FloatLiteral[__mlir_op.`literal.neg`(Self.value)]:
        """Returns the literal with the opposite sign."""
        return {}

    @always_inline("builtin")
    def __add__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.add`(Self.value, rhs.value)]:
        """Returns the exact sum."""
        return {}

    @always_inline("builtin")
    def __add__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.add`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __sub__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.sub`(Self.value, rhs.value)]:
        """Returns the exact difference."""
        return {}

    @always_inline("builtin")
    def __sub__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.sub`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __mul__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.mul`(Self.value, rhs.value)]:
        """Returns the exact product."""
        return {}

    @always_inline("builtin")
    def __mul__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.mul`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __truediv__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.div`(Self.value, rhs.value)]:
        """Returns the exact quotient; dividing by zero gives an infinity or a NaN."""
        return {}

    @always_inline("builtin")
    def __truediv__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.div`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __floordiv__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.floordiv`(Self.value, rhs.value)]:
        """Divides, rounding towards negative infinity."""
        return {}

    @always_inline("builtin")
    def __floordiv__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.floordiv`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __mod__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.mod`(Self.value, rhs.value)]:
        """Returns the remainder of `//`, which has the sign of `rhs`."""
        return {}

    @always_inline("builtin")
    def __mod__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.mod`(Self.value, _exact_float[rhs.value])]:
        return {}

    @always_inline("builtin")
    def __pow__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.pow`(Self.value, _exact_float[rhs.value])]:
        """Raises it to a whole power."""
        return {}

    @always_inline("builtin")
    def __pow__(self, rhs: FloatLiteral[_]) -> FloatLiteral[__mlir_op.`literal.pow`(Self.value, rhs.value)]:
        return {}

    @always_inline("builtin")
    def __eq__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether the two are exactly equal, which a NaN never is."""
        return Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, rhs.value))

    @always_inline("builtin")
    def __eq__(self, rhs: IntLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, _exact_float[rhs.value]))

    @always_inline("builtin")
    def __ne__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether the two differ, which a NaN always does."""
        return ~Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, rhs.value))

    @always_inline("builtin")
    def __ne__(self, rhs: IntLiteral[_]) -> Bool:
        return ~Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, _exact_float[rhs.value]))

    @always_inline("builtin")
    def __lt__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether it is less than `rhs`, compared without rounding."""
        return Bool(mlir_value=__mlir_op.`literal.lt`(Self.value, rhs.value))

    @always_inline("builtin")
    def __lt__(self, rhs: IntLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.lt`(Self.value, _exact_float[rhs.value]))

    @always_inline("builtin")
    def __le__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether it is at most `rhs`, compared without rounding."""
        return Bool(mlir_value=__mlir_op.`literal.le`(Self.value, rhs.value))

    @always_inline("builtin")
    def __le__(self, rhs: IntLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.le`(Self.value, _exact_float[rhs.value]))

    @always_inline("builtin")
    def __gt__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether it is greater than `rhs`, compared without rounding."""
        return Bool(mlir_value=__mlir_op.`literal.lt`(rhs.value, Self.value))

    @always_inline("builtin")
    def __gt__(self, rhs: IntLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.lt`(_exact_float[rhs.value], Self.value))

    @always_inline("builtin")
    def __ge__(self, rhs: FloatLiteral[_]) -> Bool:
        """Whether it is at least `rhs`, compared without rounding."""
        return Bool(mlir_value=__mlir_op.`literal.le`(rhs.value, Self.value))

    @always_inline("builtin")
    def __ge__(self, rhs: IntLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.le`(_exact_float[rhs.value], Self.value))

    def write_to(self, mut writer: Some[Writer]):
        Float64(self).write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        Float64(self).write_repr_to(writer)
