"""Arithmetic with bits to spare, so that a function's result is rounded essentially once.

A product that is then added to goes through `_mul_add` or `times`, never `*`, unless it is exact. Contraction would
otherwise change the rounding errors that are tracked here. Whatever needs a product exactly goes through
`product_error`, since `_mul_add` rounds twice on some targets.
"""

from std.builtin.globals import global_constant
from std.sys.info import _fuses

comptime Doubles[length: SIMDLength] = SIMD[DType.float64, length]
comptime Integers[length: SIMDLength] = SIMD[DType.int64, length]

comptime INFINITY = 1.0 / 0.0
comptime NOT_A_NUMBER = 0.0 / 0.0
comptime ROUNDER = 3 << 51
"""Adding this rounds a smaller number to a whole one, which is then in the low bits of the sum."""


@always_inline("builtin")
def widen[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> Doubles[length]:
    comptime assert dtype.is_floating_point(), "this function needs floating-point numbers"
    return x.cast[DType.float64]()


@always_inline("builtin")
def times[length: SIMDLength, //](a: Doubles[length], b: Doubles[length]) -> Doubles[length]:
    """A product that is never fused with a later sum."""
    return a._mul_add(b, -0.0)


@always_inline("builtin")
def bits_of[length: SIMDLength, //](x: Doubles[length]) -> Integers[length]:
    return {mlir_value = __mlir_op.`simd.bitcast`[_type=Integers[length]._mlir_type](x._mlir_value)}


@always_inline("builtin")
def from_bits[length: SIMDLength, //](bits: Integers[length]) -> Doubles[length]:
    return {mlir_value = __mlir_op.`simd.bitcast`[_type=Doubles[length]._mlir_type](bits._mlir_value)}


@always_inline("builtin")
def with_sign[length: SIMDLength, //](magnitude: Doubles[length], sign: Doubles[length]) -> Doubles[length]:
    return {mlir_value = __mlir_op.`simd.copysign`(magnitude._mlir_value, sign._mlir_value)}


@always_inline("builtin")
def power_of_two[length: SIMDLength, //](exponent: Integers[length]) -> Doubles[length]:
    """For exponents from -1022 to 1023."""
    return from_bits((exponent + 1023) << 52)


@always_inline("builtin")
def at_most[length: SIMDLength, //](x: Doubles[length], limit: Doubles[length]) -> Doubles[length]:
    """Unlike `min`, this keeps a NaN."""
    return x.gt(limit).select(limit, x)


@always_inline("builtin")
def at_least[length: SIMDLength, //](x: Doubles[length], limit: Doubles[length]) -> Doubles[length]:
    """Unlike `max`, this keeps a NaN."""
    return x.lt(limit).select(limit, x)


@always_inline("builtin")
def upper_half[length: SIMDLength, //](x: Doubles[length]) -> Doubles[length]:
    """Rounds to 26 bits, which leaves no more than 26 over."""
    return from_bits((bits_of(x) + (1 << 26)) & -(1 << 27))


@always_inline
def product_error[length: SIMDLength, //](a: Doubles[length], b: Doubles[length], rounded: Doubles[length]) -> Doubles[length]:
    """Returns `a * b - rounded` exactly, given the rounded product."""
    comptime if _fuses:
        return a.fma(b, -rounded)
    else:
        # Dekker's way: the products of halves are exact.
        var a_upper, b_upper = upper_half(a), upper_half(b)
        var a_lower, b_lower = a - a_upper, b - b_upper
        return a_upper * b_upper - rounded + a_upper * b_lower + a_lower * b_upper + a_lower * b_lower


@always_inline
def left_over[length: SIMDLength, //](whole: Doubles[length], a: Doubles[length], b: Doubles[length]) -> Doubles[length]:
    """Returns `whole - a * b` with one rounding, for a product that is zero or within a factor of two of `whole`."""
    comptime if _fuses:
        return (-a).fma(b, whole)
    else:
        return whole - a * b - product_error(a, b, a * b)


@always_inline
def look_up[length: SIMDLength, size: Int, //, table: Array[Float64, size]](positions: Integers[length]) -> Doubles[length]:
    var result = Doubles[length]()
    comptime for lane in range(Int(length)):
        result[lane] = global_constant[table]().unsafe_get(Int(positions[lane]))
    return result


@always_inline
def _terms[length: SIMDLength, //, first: Int, span: Int, *coefficients: Float64](x: Doubles[length]) -> Doubles[length]:
    """Up to `span` terms, a power of two, divided by the power of the first."""
    comptime if span == 1:
        return Doubles[length](fill=coefficients[first])
    elif first + span // 2 >= len(coefficients):
        return _terms[first, span // 2, *coefficients](x)
    else:
        var upper = _terms[first + span // 2, span // 2, *coefficients](x)
        return upper._mul_add(_power[span // 2](x), _terms[first, span // 2, *coefficients](x))


@always_inline
def _power[length: SIMDLength, //, exponent: Int](x: Doubles[length]) -> Doubles[length]:
    comptime if exponent == 1:
        return x
    else:
        return _power[exponent // 2](x * x)


@always_inline
def small_polynomial[length: SIMDLength, //, *coefficients: Float64](x: Doubles[length]) -> Doubles[length]:
    """Estrin's scheme for up to eight terms. It is quickest and rounds most, so it suits a small part of a result."""
    comptime assert len(coefficients) <= 8
    return _terms[0, 8, *coefficients](x)


@always_inline
def polynomial[length: SIMDLength, //, *coefficients: Float64](x: Doubles[length]) -> Doubles[length]:
    """Coefficients go from the constant up. Odd and even powers are summed side by side, which halves the latency."""
    comptime last = len(coefficients) - 1
    var square = x * x
    var upper = Doubles[length](fill=coefficients[last])
    var lower = Doubles[length](fill=coefficients[last - 1])
    comptime for i in range(last - 2, 0, -1):
        var next = upper._mul_add(square, Doubles[length](fill=coefficients[i]))
        upper = lower
        lower = next
    return upper._mul_add(x, lower)._mul_add(x, Doubles[length](fill=coefficients[0]))


struct Precise[dtype: DType, length: SIMDLength](TrivialRegisterPassable):
    """Numbers on their way to a result of type `dtype`, each held as the sum `hi + lo`.

    For a type narrower than `Float64`, `hi` alone is precise enough: `lo` stays zero, and the optimizer drops whatever
    went into it.
    """

    comptime Part = Doubles[Self.length]
    comptime is_pair = Self.dtype == DType.float64

    var hi: Self.Part
    var lo: Self.Part

    @always_inline("builtin")
    def __init__(out self, hi: Self.Part):
        self.hi = hi
        # Adding this zero changes nothing, not even a sign.
        self.lo = -0.0

    @always_inline("builtin")
    def __init__(out self, hi: Self.Part, error: Self.Part):
        """`error` is of the order of a rounding error in `hi`."""
        self.hi = hi
        self.lo = error if Self.is_pair else Self.Part(-0.0)

    @staticmethod
    @always_inline
    def sum(a: Self.Part, b: Self.Part) -> Self:
        var hi = a + b
        var from_b = hi - a
        return Self(hi, (a - (hi - from_b)) + (b - from_b))

    @staticmethod
    @always_inline
    def ordered_sum(larger: Self.Part, smaller: Self.Part) -> Self:
        """`larger` may also be zero."""
        var hi = larger + smaller
        return Self(hi, (larger - hi) + smaller)

    @staticmethod
    @always_inline
    def product(a: Self.Part, b: Self.Part) -> Self:
        var hi = times(a, b)
        return Self(hi, product_error(a, b, hi))

    @always_inline("builtin")
    def corrected(self, error: Self.Part) -> Self:
        return Self(self.hi, self.lo + error)

    @always_inline
    def plus_tail(self, a: Self.Part, b: Self.Part) -> Self:
        """Adds `a * b`, which is so small a part of the whole that rounding it hardly matters."""
        comptime if Self.is_pair:
            return Self(self.hi, a._mul_add(b, self.lo))
        else:
            return Self(a._mul_add(b, self.hi))

    @always_inline
    def plus_smaller(self, other: Self) -> Self:
        return Self.ordered_sum(self.hi, other.hi).corrected(self.lo + other.lo)

    @always_inline
    def normalized(self) -> Self:
        """Moves all that fits from `lo` to `hi`."""
        return Self.ordered_sum(self.hi, self.lo)

    @always_inline("builtin")
    def value(self) -> Self.Part:
        return self.hi + self.lo

    @always_inline("builtin")
    def scaled(self, factor: Self.Part) -> Self:
        """Multiplies by zero or by a power of two, of either sign."""
        return Self(self.hi * factor, self.lo * factor)

    @always_inline("builtin")
    def replaced(self, mask: SIMD[DType.bool, Self.length], other: Self) -> Self:
        return Self(mask.select(other.hi, self.hi), mask.select(other.lo, self.lo))

    @always_inline("builtin")
    def __neg__(self) -> Self:
        return Self(-self.hi, -self.lo)

    @always_inline
    def __add__(self, other: Self) -> Self:
        return Self.sum(self.hi, other.hi).corrected(self.lo + other.lo)

    @always_inline
    def __sub__(self, other: Self) -> Self:
        return self + -other

    @always_inline
    def __mul__(self, factor: Self.Part) -> Self:
        var product = Self.product(self.hi, factor)
        return Self(product.hi, self.lo._mul_add(factor, product.lo))

    @always_inline
    def __mul__(self, other: Self) -> Self:
        """`other` must be normalized."""
        var product = self * other.hi
        return Self(product.hi, self.hi._mul_add(other.lo, product.lo))

    @always_inline
    def __truediv__(self, divisor: Self) -> Self:
        """`divisor` must be normalized."""
        comptime if Self.is_pair:
            var inverse = 1 / divisor.hi
            var hi = times(self.hi, inverse)
            var rest = (-hi)._mul_add(divisor.lo, left_over(self.hi, hi, divisor.hi) + self.lo)
            return Self(hi, times(rest, inverse))
        else:
            return Self(self.hi / divisor.hi)

    @always_inline
    def sqrt(self) -> Self:
        """`self` must be normalized."""
        var root = Self.Part(mlir_value=__mlir_op.`simd.sqrt`(self.hi._mlir_value))
        return Self(root, (left_over(self.hi, root, root) + self.lo) / at_least(root + root, 1e-300))
