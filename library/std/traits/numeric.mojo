"""The arithmetic functions of the prelude, and the traits that open them to other types."""


trait Absable:
    """A type that `abs` accepts."""

    def __abs__(self) -> Self:
        """The magnitude."""
        ...


trait Powable:
    """A type that `pow` accepts."""

    def __pow__(self, exp: Self) -> Self:
        """The value to the power of `exp`."""
        ...


trait Roundable:
    """A type that `round` accepts."""

    def __round__(self) -> Self:
        """Rounds to the nearest whole number."""
        ...

    def __round__(self, ndigits: Int) -> Self:
        ...


trait DivModable(ImplicitlyCopyable):
    """A type that `divmod` accepts."""

    def __divmod__(self, denominator: Self) -> Tuple[Self, Self]:
        """The floored quotient and the remainder."""
        ...


@always_inline
def abs[T: Absable, //](value: T) -> T:
    """Returns the magnitude."""
    return value.__abs__()


@always_inline
def pow[T: Powable, //](base: T, exp: T) -> T:
    """Returns `base ** exp`."""
    return base.__pow__(exp)


@always_inline
def pow[dtype: DType, length: SIMDLength, //](base: SIMD[dtype, length], exp: Int) -> SIMD[dtype, length]:
    """Raises each lane to one whole power."""
    return base.__pow__(exp)


@always_inline
def round[T: Roundable, //](number: T) -> T:
    """Rounds to a whole number, ties to even."""
    return number.__round__()


@always_inline
def round[T: Roundable, //](number: T, ndigits: Int) -> T:
    """Rounds to a number of decimal places, ties to even."""
    return number.__round__(ndigits)


@always_inline
def divmod[T: DivModable, //](numerator: T, denominator: T) -> Tuple[T, T]:
    """Returns the floored quotient and the remainder."""
    return numerator.__divmod__(denominator)


@always_inline("builtin")
def min[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length], y: SIMD[dtype, length], /) -> SIMD[dtype, length]:
    """Returns the smaller of each pair of lanes. A number beats NaN."""
    return SIMD[dtype, length](mlir_value=__mlir_op.`simd.min`(x._mlir_value, y._mlir_value))


def min[T: Comparable & Copyable & Deinitable, //](first: T, *rest: T) -> T:
    """Returns the first of the smallest values."""
    var best = first.copy()
    for value in rest:
        if value < best:
            best = value.copy()
    return best^


@always_inline("builtin")
def max[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length], y: SIMD[dtype, length], /) -> SIMD[dtype, length]:
    """Returns the larger of each pair of lanes. A number beats NaN."""
    return SIMD[dtype, length](mlir_value=__mlir_op.`simd.max`(x._mlir_value, y._mlir_value))


def max[T: Comparable & Copyable & Deinitable, //](first: T, *rest: T) -> T:
    """Returns the first of the largest values."""
    var best = first.copy()
    for value in rest:
        if value > best:
            best = value.copy()
    return best^


trait IntervalElement(Comparable, Copyable, Deinitable, Intable, Writable):
    """What the ends of an `Interval` need."""

    def __sub__(self, rhs: Self) -> Self:
        """The distance between two ends."""
        ...
