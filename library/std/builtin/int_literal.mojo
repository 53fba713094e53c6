"""Integer literals, whose arithmetic is exact and happens while the program is checked."""

from .float_literal import _exact_float


@__nonmaterializable(Int)
struct IntLiteral[value: __mlir_type.int_literal](
    Boolable, Defaultable, Floatable, Indexer, Intable, TrivialRegisterPassable, Writable
):
    """An integer of any size, held in the type. At run time it becomes the expected type, or else `Int`."""

    @always_inline("builtin")
    def __init__(out self):
        """Makes the literal, whose value is already in its type."""
        pass

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it is not zero."""
        return self != 0

    @always_inline("builtin")
    def __int__(self) -> Int:
        """Converts to an `Int`."""
        return Int(mlir_value=self.__mlir_index__())

    @always_inline("builtin")
    def __float__(self) -> Float64:
        """Returns the nearest `Float64`."""
        return self

    @always_inline("builtin")
    def __mlir_index__(self) -> __mlir_type.index:
        """Converts to the compiler's own index type."""
        return __mlir_op.`literal.to_simd`[_type=__mlir_type.index](Self.value)

    @always_inline("builtin")
    def __pos__(self) -> Self:
        """Returns the literal unchanged."""
        return self

    @always_inline("builtin")
    def __neg__(self) -> IntLiteral[__mlir_op.`literal.neg`(Self.value)]:
        """Returns the literal with the opposite sign."""
        return {}

    @always_inline("builtin")
    def __invert__(self) -> IntLiteral[__mlir_op.`literal.xor`(Self.value, (-1).value)]:
        """Flips every bit, which gives `-self - 1`."""
        return {}

    @always_inline("builtin")
    def __floor__(self) -> Self:
        """Returns the literal unchanged, since it is already whole."""
        return self

    @always_inline("builtin")
    def __ceil__(self) -> Self:
        """Returns the literal unchanged, since it is already whole."""
        return self

    @always_inline("builtin")
    def __trunc__(self) -> Self:
        """Returns the literal unchanged, since it is already whole."""
        return self

    @always_inline("builtin")
    def __add__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.add`(Self.value, rhs.value)]:
        """Returns the exact sum."""
        return {}

    @always_inline("builtin")
    def __add__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.add`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __sub__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.sub`(Self.value, rhs.value)]:
        """Returns the exact difference."""
        return {}

    @always_inline("builtin")
    def __sub__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.sub`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __mul__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.mul`(Self.value, rhs.value)]:
        """Returns the exact product."""
        return {}

    @always_inline("builtin")
    def __mul__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.mul`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __truediv__(
        self, rhs: IntLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.div`(_exact_float[Self.value], _exact_float[rhs.value])]:
        """Returns the exact quotient, as a `FloatLiteral`."""
        return {}

    @always_inline("builtin")
    def __truediv__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.div`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __floordiv__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.floordiv`(Self.value, rhs.value)]:
        """Divides, rounding towards negative infinity."""
        return {}

    @always_inline("builtin")
    def __floordiv__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.floordiv`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __mod__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.mod`(Self.value, rhs.value)]:
        """Returns the remainder of `//`, which has the sign of `rhs`."""
        return {}

    @always_inline("builtin")
    def __mod__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.mod`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __pow__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.pow`(Self.value, rhs.value)]:
        """Raises it to the power `rhs`."""
        return {}

    @always_inline("builtin")
    def __pow__(
        self, rhs: FloatLiteral[_]
    ) -> FloatLiteral[__mlir_op.`literal.pow`(_exact_float[Self.value], rhs.value)]:
        return {}

    @always_inline("builtin")
    def __lshift__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.shl`(Self.value, rhs.value)]:
        """Shifts left by `rhs` bits, losing none."""
        return {}

    @always_inline("builtin")
    def __rshift__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.shr`(Self.value, rhs.value)]:
        """Shifts right by `rhs` bits, rounding towards negative infinity."""
        return {}

    @always_inline("builtin")
    def __and__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.and`(Self.value, rhs.value)]:
        """Returns the bits that are set in both, in two's complement."""
        return {}

    @always_inline("builtin")
    def __or__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.or`(Self.value, rhs.value)]:
        """Returns the bits that are set in either, in two's complement."""
        return {}

    @always_inline("builtin")
    def __xor__(self, rhs: IntLiteral[_]) -> IntLiteral[__mlir_op.`literal.xor`(Self.value, rhs.value)]:
        """Returns the bits that are set in exactly one, in two's complement."""
        return {}

    @always_inline("builtin")
    def __eq__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether the two are equal."""
        return Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, rhs.value))

    @always_inline("builtin")
    def __eq__(self, rhs: FloatLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.eq`(_exact_float[Self.value], rhs.value))

    @always_inline("builtin")
    def __ne__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether the two differ."""
        return ~Bool(mlir_value=__mlir_op.`literal.eq`(Self.value, rhs.value))

    @always_inline("builtin")
    def __ne__(self, rhs: FloatLiteral[_]) -> Bool:
        return ~Bool(mlir_value=__mlir_op.`literal.eq`(_exact_float[Self.value], rhs.value))

    @always_inline("builtin")
    def __lt__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether it is less than `rhs`."""
        return Bool(mlir_value=__mlir_op.`literal.lt`(Self.value, rhs.value))

    @always_inline("builtin")
    def __lt__(self, rhs: FloatLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.lt`(_exact_float[Self.value], rhs.value))

    @always_inline("builtin")
    def __le__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether it is less than or equal to `rhs`."""
        return Bool(mlir_value=__mlir_op.`literal.le`(Self.value, rhs.value))

    @always_inline("builtin")
    def __le__(self, rhs: FloatLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.le`(_exact_float[Self.value], rhs.value))

    @always_inline("builtin")
    def __gt__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether it is greater than `rhs`."""
        return Bool(mlir_value=__mlir_op.`literal.lt`(rhs.value, Self.value))

    @always_inline("builtin")
    def __gt__(self, rhs: FloatLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.lt`(rhs.value, _exact_float[Self.value]))

    @always_inline("builtin")
    def __ge__(self, rhs: IntLiteral[_]) -> Bool:
        """Whether it is greater than or equal to `rhs`."""
        return Bool(mlir_value=__mlir_op.`literal.le`(rhs.value, Self.value))

    @always_inline("builtin")
    def __ge__(self, rhs: FloatLiteral[_]) -> Bool:
        return Bool(mlir_value=__mlir_op.`literal.le`(rhs.value, _exact_float[Self.value]))

    def write_to(self, mut writer: Some[Writer]):
        Int(self).write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        Int(self).write_repr_to(writer)
