"""`FastDiv`: division by a number that is used many times."""

from std.bit import bit_width
from std.builtin.dtype import _uint_type_of_width
from std.sys.info import bit_width_of


struct FastDiv[dtype: DType](Defaultable, TrivialRegisterPassable, Writable):
    """A divisor with its reciprocal, so that `n / divisor` and `n % divisor` multiply and shift.

    The method is Granlund and Montgomery's, and is exact for every unsigned `n`.
    """

    comptime _bits = bit_width_of[Self.dtype]()

    comptime uint_type = _uint_type_of_width[Self._bits]()
    """The type of what is divided."""

    comptime _Word = Scalar[Self.uint_type]
    comptime _Wide = Scalar[_uint_type_of_width[2 * Self._bits]()]

    var _divisor: Self._Word
    var _multiplier: Self._Word
    var _first_shift: Self._Word
    var _second_shift: Self._Word

    def __init__(out self):
        self = Self(1)

    def __init__(out self, divisor: Int):
        """Aborts unless `divisor` is positive and fits the type."""
        comptime assert Self._bits <= 64, "'FastDiv' takes types of at most 64 bits"
        debug_assert["safe"](
            divisor > 0 and UInt64(divisor) <= UInt64(Self._Word.MAX), "'FastDiv' cannot divide by ", divisor
        )
        var log = bit_width(divisor - 1)
        var excess = (Self._Wide(1) << Self._Wide(log)) - Self._Wide(divisor)
        self._divisor = Self._Word(divisor)
        self._multiplier = Self._Word((excess << Self._Wide(Self._bits)) // Self._Wide(divisor)) + 1
        self._first_shift = Self._Word(min(log, 1))
        self._second_shift = Self._Word(max(log - 1, 0))

    @always_inline
    def __rtruediv__(self, other: Self._Word) -> Self._Word:
        """Divides `other` by the divisor, rounding down as `//` does."""
        var high = Self._Word((Self._Wide(other) * Self._Wide(self._multiplier)) >> Self._Wide(Self._bits))
        # The multiplier lacks its top bit, which this adds back without overflow.
        return (high + ((other - high) >> self._first_shift)) >> self._second_shift

    @always_inline
    def __rfloordiv__(self, other: Self._Word) -> Self._Word:
        """Divides `other` by the divisor, rounding down."""
        return other / self

    @always_inline
    def __rmod__(self, other: Self._Word) -> Self._Word:
        """The remainder of dividing `other` by the divisor."""
        return self.__divmod__(other)[1]

    @always_inline
    def __divmod__(self, other: Self._Word) -> Tuple[Self._Word, Self._Word]:
        """The quotient and the remainder of `other`."""
        var quotient = other / self
        return (quotient, other - quotient * self._divisor)

    def write_to(self, mut writer: Some[Writer]):
        writer.write("FastDiv[DType.", Self.dtype, "](", self._divisor, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
