"""Rounding to whole numbers and to multiples."""


trait Floorable:
    """A type that `floor` accepts."""

    def __floor__(self) -> Self:
        """Rounds down to a whole number."""
        ...


trait Ceilable:
    """A type that `ceil` accepts."""

    def __ceil__(self) -> Self:
        """Rounds up to a whole number."""
        ...


trait Truncable:
    """A type that `trunc` accepts."""

    def __trunc__(self) -> Self:
        """Rounds toward zero to a whole number."""
        ...


trait CeilDivable:
    """A type that `ceildiv` accepts."""

    def __ceildiv__(self, denominator: Self) -> Self:
        """Divides, rounding up."""
        ...


trait CeilDivableRaising:
    """A type that `ceildiv` accepts, and whose division may fail."""

    def __ceildiv__(self, denominator: Self) raises -> Self:
        """Divides, rounding up, or raises."""
        ...


@always_inline
def floor[T: Floorable, //](value: T) -> T:
    """Rounds down to a whole number."""
    return value.__floor__()


@always_inline
def ceil[T: Ceilable, //](value: T) -> T:
    """Rounds up to a whole number."""
    return value.__ceil__()


@always_inline
def trunc[T: Truncable, //](value: T) -> T:
    """Rounds toward zero to a whole number."""
    return value.__trunc__()


@always_inline
def ceildiv[T: CeilDivable, //](numerator: T, denominator: T) -> T:
    """Divides, rounding up."""
    return numerator.__ceildiv__(denominator)


@always_inline
def ceildiv[T: CeilDivableRaising, //](numerator: T, denominator: T) raises -> T:
    """Divides, rounding up."""
    return numerator.__ceildiv__(denominator)


@always_inline("builtin")
def ceildiv(
    numerator: IntLiteral[_], denominator: IntLiteral[_]
) -> type_of(-(type_of(numerator)() // -type_of(denominator)())):
    """Divides literals exactly, rounding up."""
    return {}


@always_inline("builtin")
def align_down[
    dtype: DType, length: SIMDLength, //
](value: SIMD[dtype, length], alignment: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Rounds down to a multiple of `alignment`."""
    return value // alignment * alignment


@always_inline("builtin")
def align_up[
    dtype: DType, length: SIMDLength, //
](value: SIMD[dtype, length], alignment: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Rounds up to a multiple of `alignment`."""
    return value.__ceildiv__(alignment) * alignment
