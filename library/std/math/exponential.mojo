"""Exponentials, and the hyperbolic and error functions that are made from them."""

from std.sys.intrinsics import unlikely

from . import _gpu, _rows as rows, _tables as tables
from ._precise import (
    ROUNDER,
    Doubles,
    Integers,
    Precise,
    at_least,
    at_most,
    bits_of,
    from_bits,
    left_over,
    look_up,
    power_of_two,
    times,
    widen,
    with_sign,
)

comptime _OUT_OF_RANGE = 800
"""The exponential of this overflows every type, and that of its negation underflows."""
comptime _USUAL = 670
"""Up to this magnitude, the table serves: nothing on the way to the exponential is subnormal, unless it is negligible."""
comptime _TINY = 1.0 / (1 << 28)
"""Below this, the cube of an argument is lost in rounding."""


trait _Expable:
    """A type that `exp` accepts."""

    def __exp__(self) -> Self:
        ...


@fieldwise_init
struct _Scaled[dtype: DType, length: SIMDLength](TrivialRegisterPassable):
    """`fraction * 2**exponent`, which may be beyond the range of a float."""

    var fraction: Precise[Self.dtype, Self.length]
    var exponent: Integers[Self.length]

    @always_inline
    def scale(self, x: Doubles[Self.length]) -> Doubles[Self.length]:
        """Returns `x * 2**exponent`."""
        comptime if Self.dtype == DType.float64:
            var half = self.exponent >> 1
            return times(x * power_of_two(half), power_of_two(self.exponent - half))
        else:
            return x * power_of_two(self.exponent.clamp(-1000, 1000))

    @always_inline
    def value(self) -> Doubles[Self.length]:
        return self.scale(self.fraction.value())

    @always_inline
    def one(self) -> Precise[Self.dtype, Self.length]:
        """Returns 1 on the scale of `fraction`, or something negligible if it is far smaller."""
        return {power_of_two(-min(self.exponent, 200))}


@always_inline
def _exp_near_zero[dtype: DType, length: SIMDLength, //](x: Precise[dtype, length]) -> Precise[dtype, length]:
    """For `x` within log(2) / 2 of zero."""
    comptime P = Precise[dtype, length]
    var square = P.product(x.hi, x.hi)
    var head = P.ordered_sum(x.hi, 0.5 * square.hi)
    var errors = x.lo._mul_add(head.hi, x.lo) + square.lo._mul_add(0.5, head.lo)
    return P.ordered_sum(1, head.hi).corrected(errors).plus_tail(square.hi * x.hi, tables.exp_tail[dtype](x.hi))


@always_inline
def _exp_scaled[dtype: DType, length: SIMDLength, //](x: Precise[dtype, length]) -> _Scaled[dtype, length]:
    """For `x` up to `_OUT_OF_RANGE` in magnitude."""
    var shifted = x.hi._mul_add(tables.LOG2_E, ROUNDER)
    var twos = shifted - ROUNDER
    var near = left_over(x.hi, twos, tables.LN2) if dtype == DType.float64 else twos._mul_add(-tables.LN2, x.hi)
    var rest = Precise[dtype, length](near, twos._mul_add(-tables.LN2_REST, x.lo))
    return {_exp_near_zero(rest.normalized()), bits_of(shifted) - bits_of(Doubles[length](ROUNDER))}


@always_inline
def _exp_by_table[length: SIMDLength, //](steps: Integers[length], rest: Doubles[length]) -> Doubles[length]:
    """Returns `2 ** (steps / ROWS) * exp(rest)`, for up to half a step of `rest`. The high bits of `steps` are ignored."""
    var row = 2 * (steps & (rows.ROWS - 1))
    var power = from_bits(bits_of(look_up[rows.POWERS](row)) + ((steps & -rows.ROWS) << 45))
    var excess = (rest * rest)._mul_add(tables.exp_step(rest), rest + look_up[rows.POWERS](row + 1))
    return power._mul_add(excess, power)


@always_inline
def _exp_of[dtype: DType, length: SIMDLength, //](x: Precise[dtype, length]) -> Doubles[length]:
    comptime if dtype == DType.float64:
        var shifted = x.hi._mul_add(rows.ROWS * tables.LOG2_E, ROUNDER)
        var steps = shifted - ROUNDER
        var rest = steps._mul_add(-tables.LN2_STEP_REST, steps._mul_add(-tables.LN2_STEP, x.hi))
        var result = _exp_by_table(bits_of(shifted), rest + x.lo)
        var is_usual = abs(x.hi).lt(_USUAL)
        if unlikely(Bool(~is_usual)):
            return is_usual.select(result, _unusual_exp(x))
        return result
    else:
        return _exp_of_any(x)


@no_inline
def _unusual_exp[dtype: DType, length: SIMDLength, //](x: Precise[dtype, length]) -> Doubles[length]:
    return _exp_of_any(x)


@always_inline
def _exp_of_any[dtype: DType, length: SIMDLength, //](x: Precise[dtype, length]) -> Doubles[length]:
    var bounded = at_least(at_most(x.hi, _OUT_OF_RANGE), -_OUT_OF_RANGE)
    return _exp_scaled(Precise[dtype, length](bounded, bounded.eq(x.hi).select(x.lo, -0.0))).value()


def exp[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns e to the power `x`."""
    comptime if _gpu.has_exponential[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["exp"](x)
    return _exp_of(Precise[dtype, length](widen(x))).cast[dtype]()


@always_inline
def exp[T: _Expable](x: T) -> T:
    """Returns e to the power `x`."""
    return x.__exp__()


def exp2[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns 2 to the power `x`."""
    comptime if _gpu.has_exponential[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["exp2"](x)
    comptime if dtype == DType.float64:
        var wide = widen(x)
        var shifted = wide + ROUNDER / rows.ROWS
        var result = _exp_by_table(bits_of(shifted), times(wide - (shifted - ROUNDER / rows.ROWS), tables.LN2))
        var is_usual = abs(wide).lt(_USUAL)
        if unlikely(Bool(~is_usual)):
            result = is_usual.select(result, _exp2_of_any[dtype](wide))
        return result.cast[dtype]()
    else:
        return _exp2_of_any[dtype](widen(x)).cast[dtype]()


def _exp2_of_any[length: SIMDLength, //, dtype: DType](x: Doubles[length]) -> Doubles[length]:
    var bounded = at_least(at_most(x, 1100), -1100)
    var shifted = bounded + ROUNDER
    var rest = Precise[dtype, length](tables.LN2, tables.LN2_REST) * (bounded - (shifted - ROUNDER))
    return _Scaled(_exp_near_zero(rest), bits_of(shifted) - bits_of(Doubles[length](ROUNDER))).value()


def expm1[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns `exp(x) - 1`, accurately near zero."""
    var wide = widen(x)
    var power = _exp_scaled(Precise[dtype, length](at_least(at_most(wide, _OUT_OF_RANGE), -50)))
    var result = power.scale((power.fraction - power.one()).value())
    var series = with_sign((0.5 * wide)._mul_add(wide, wide), wide)
    return _is_tiny[dtype](wide).select(series, result).cast[dtype]()


@always_inline("builtin")
def _is_tiny[length: SIMDLength, //, dtype: DType](x: Doubles[length]) -> SIMD[DType.bool, length]:
    """Whether two terms of a series do better than taking 1 from an exponential."""
    return x.__abs__().lt(Doubles[length](_TINY) if dtype == DType.float64 else Doubles[length](1.0 / (1 << 17)))


@always_inline
def _half_sum_of_exps[length: SIMDLength, //, dtype: DType](x: Doubles[length], sign: Doubles[length]) -> Doubles[length]:
    """Returns `(exp(|x|) + sign * exp(-|x|)) / 2`."""
    var power = _exp_scaled(Precise[dtype, length](at_most(abs(x), _OUT_OF_RANGE)))
    var fraction = power.fraction.normalized()
    var one = power.one().hi
    var inverse = Precise[dtype, length](sign * one * one) / fraction
    return power.scale(0.5 * fraction.plus_smaller(inverse).value())


def sinh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the hyperbolic sine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["sinh"](x)
    var wide = widen(x)
    return _is_tiny[dtype](wide).select(wide, with_sign(_half_sum_of_exps[dtype](wide, -1), wide)).cast[dtype]()


def cosh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the hyperbolic cosine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["cosh"](x)
    return _half_sum_of_exps[dtype](widen(x), 1).cast[dtype]()


def tanh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the hyperbolic tangent."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["tanh"](x)
    var wide = widen(x)
    var power = _exp_scaled(Precise[dtype, length](2 * at_most(abs(wide), 20)))
    var fraction = power.fraction.normalized()
    var ratio = fraction.plus_smaller(-power.one()) / fraction.plus_smaller(power.one())
    return _is_tiny[dtype](wide).select(wide, with_sign(ratio.value(), wide)).cast[dtype]()


@always_inline
def _erf_near_zero[length: SIMDLength, //, dtype: DType](x: Doubles[length]) -> Precise[dtype, length]:
    """For `x` within a half of zero."""
    var square = x * x
    var linear = Precise[dtype, length](tables.ERF_SLOPE, tables.ERF_SLOPE_REST) * x
    return linear.plus_tail(x * square, tables.erf_tail[dtype](square))


@always_inline
def _erfc_scaled[length: SIMDLength, //, dtype: DType](x: Doubles[length]) -> _Scaled[dtype, length]:
    """For `x` from a half to 28."""
    comptime P = Precise[dtype, length]
    var position = (P.sum(x, -4) / P.sum(x, 4)).value()
    var factor = P.ordered_sum(1.25, tables.erfc_tail[dtype](position)) / P.sum(1, x + x)
    var power = _exp_scaled(P.product(x, -x))
    return {power.fraction * factor, power.exponent}


def erf[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the error function."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["erf"](x)
    var size = abs(widen(x))
    var is_near = size.lt(0.5)
    var result = size
    if is_near:
        # The error of a product near the subnormals is lost without this.
        var is_faint = size.lt(1e-250)
        result = _erf_near_zero[dtype](is_faint.select(size * (1 << 100), size)).value()
        result = is_faint.select(result * (1.0 / (1 << 100)), result)
    if ~is_near:
        var rest = _erfc_scaled[dtype](at_most(size, 6))
        var far = Precise[dtype, length](1).plus_smaller(rest.fraction.scaled(-power_of_two(rest.exponent)))
        result = is_near.select(result, far.value())
    return with_sign(result, widen(x)).cast[dtype]()


def erfc[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns `1 - erf(x)`, accurately for large `x`."""
    comptime P = Precise[dtype, length]
    var wide = widen(x)
    var is_near = abs(wide).lt(0.5)
    var result = wide
    if is_near:
        result = P(1).plus_smaller(-_erf_near_zero[dtype](wide)).value()
    if ~is_near:
        var rest = _erfc_scaled[dtype](at_most(abs(wide), 28))
        var mirrored = P(2).plus_smaller(rest.fraction.scaled(-power_of_two(max(rest.exponent, -200))))
        result = is_near.select(result, wide.lt(0).select(mirrored.value(), rest.value()))
    return result.cast[dtype]()
