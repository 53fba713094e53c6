"""Logarithms, the inverse hyperbolic functions, and powers and roots."""

from std.sys.info import _fuses
from std.sys.intrinsics import unlikely

from . import _gpu, _rows as rows, _tables as tables
from ._precise import (
    INFINITY,
    NOT_A_NUMBER,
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
from .exponential import _TINY, _exp_of

comptime _HUGE = 1 << 60
"""Above this, adding 1 is lost in rounding."""
comptime _VAST = 1e300
"""Greater exponents give the same powers as this, and would overflow in `product_error`."""


@fieldwise_init
struct _Split[length: SIMDLength](TrivialRegisterPassable):
    """A positive number as `fraction * 2**exponent`."""

    var fraction: Doubles[Self.length]
    var exponent: Doubles[Self.length]
    var row: Integers[Self.length]
    """Where the fraction lies in its range, from 0 up to `ROWS`."""


@always_inline
def _split[length: SIMDLength, //, dtype: DType](x: Doubles[length], lowest: Doubles[length]) -> _Split[length]:
    """The fraction is from `lowest` up to twice that."""
    var bits = bits_of(x)
    comptime if dtype == DType.float64:
        var is_subnormal = bits.lt(1 << 52)
        if unlikely(Bool(is_subnormal)):
            # As if the exponent could go below its lowest.
            bits = is_subnormal.select(bits_of(x * (1 << 54)) - (54 << 52), bits)
    var above = bits - bits_of(lowest)
    var exponent = above >> 52
    # Most vector units convert only 32-bit integers.
    return {from_bits(bits - (exponent << 52)), exponent.cast[DType.int32]().cast[DType.float64](), (above >> 45) & (rows.ROWS - 1)}


@always_inline("builtin")
def _is_outside_domain[length: SIMDLength, //](x: Doubles[length]) -> SIMD[DType.bool, length]:
    """Returns which lanes are not positive and finite, with one comparison."""
    return (bits_of(x) - 1).cast[DType.uint64]().ge((0x7FF << 52) - 1)


@always_inline
def _log_of_parts[
    length: SIMDLength, //, dtype: DType
](excess: Doubles[length], exponent: Doubles[length]) -> Precise[dtype, length]:
    """Returns `log((1 + excess) * 2**exponent)`, for `1 + excess` within a factor of sqrt(2) of 1."""
    comptime P = Precise[dtype, length]
    # log(1 + f) is 2 atanh(s), where s is f / (2 + f).
    var inverse = 1 / (2 + excess)
    var s = times(excess, inverse)
    var error = times(left_over(s._mul_add(-2, excess), s, excess), inverse + inverse)
    var z = times(s, s)
    var head = (P(tables.LN2, tables.LN2_REST) * exponent).plus_smaller(P(s + s, error._mul_add(z._mul_add(z, z), error)))
    return head.plus_tail(s * z, tables.log_tail[dtype](z))


@always_inline
def _log_by_table[length: SIMDLength, //, dtype: DType, fine: Bool](x: Doubles[length]) -> Precise[dtype, length]:
    """`fine` asks for ten more bits."""
    comptime P = Precise[dtype, length]
    var parts = _split[dtype](x, tables.LOWEST_FRACTION)
    var inverse = look_up[rows.LOGARITHMS](3 * parts.row)
    # Both of these are exact, since the table's numbers are short.
    var excess: Doubles[length]
    comptime if _fuses:
        excess = parts.fraction.fma(inverse, -1)
    else:
        var upper = from_bits(bits_of(parts.fraction) & -(1 << 10))
        excess = (upper * inverse - 1) + (parts.fraction - upper) * inverse
    var coarse = parts.exponent._mul_add(tables.SHORT_LN2, look_up[rows.LOGARITHMS](3 * parts.row + 1))

    var rest = parts.exponent._mul_add(tables.SHORT_LN2_REST, look_up[rows.LOGARITHMS](3 * parts.row + 2))
    var head = P.ordered_sum(coarse, excess).corrected(rest)
    comptime if fine:
        var square = P.product(excess, excess)
        return head.plus_smaller(square.scaled(-0.5)).plus_tail(square.hi * excess, tables.fine_log_step(excess))
    else:
        return head.plus_tail(excess * excess, tables.log_step(excess))


@always_inline
def _log_of[length: SIMDLength, //, dtype: DType, fine: Bool = False](x: Doubles[length]) -> Precise[dtype, length]:
    comptime if dtype == DType.float64:
        return _log_by_table[dtype, fine](x)
    else:
        var parts = _split[dtype](x, 0.7071067811865476)
        return _log_of_parts[dtype](parts.fraction - 1, parts.exponent)


@always_inline
def _log_of_one_plus[
    dtype: DType, length: SIMDLength, //
](x: Precise[dtype, length], doublings: Doubles[length] = 0) -> Doubles[length]:
    """Returns `log((1 + x) * 2**doublings)`."""
    var whole = Precise[dtype, length].sum(1, x.hi)
    var parts = _split[dtype](whole.hi, 0.7071067811865476)
    var is_near = parts.exponent.eq(0)
    var result = _log_of_parts[dtype](is_near.select(x.hi, parts.fraction - 1), parts.exponent + doublings)
    return result.corrected((is_near.select(Doubles[length](-0.0), whole.lo) + x.lo) / whole.hi).value()


@always_inline
def _within_domain[length: SIMDLength, //](x: Doubles[length], logarithm: Doubles[length]) -> Doubles[length]:
    """Returns `logarithm` where `x` is positive and finite, and elsewhere what any logarithm of `x` is."""
    if not unlikely(Bool(_is_outside_domain(x))):
        return logarithm
    var at_edge = x.eq(0).select(Doubles[length](-INFINITY), x.lt(0).select(Doubles[length](NOT_A_NUMBER), x))
    return _is_outside_domain(x).select(at_edge, logarithm)


def log[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the natural logarithm."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["log"](x)
    return _within_domain(widen(x), _log_of[dtype](widen(x)).value()).cast[dtype]()


def log2[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the base 2 logarithm."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["log2"](x)
    var result = _log_of[dtype](widen(x)) * Precise[dtype, length](tables.LOG2_E, tables.LOG2_E_REST)
    return _within_domain(widen(x), result.value()).cast[dtype]()


def log10[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the base 10 logarithm."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["log10"](x)
    var result = _log_of[dtype](widen(x)) * Precise[dtype, length](tables.LOG10_E, tables.LOG10_E_REST)
    return _within_domain(widen(x), result.value()).cast[dtype]()


def log1p[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns `log(1 + x)`, accurately near zero."""
    var wide = widen(x)
    var result = _within_domain(1 + wide, _log_of_one_plus(Precise[dtype, length](wide)))
    return abs(wide).lt(1.0 / _HUGE).select(wide, result).cast[dtype]()


def asinh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse hyperbolic sine."""
    comptime P = Precise[dtype, length]
    var size = abs(widen(x))
    var square = P.product(size, size)
    var excess = P(size).plus_smaller(square / ((square + P(1)).sqrt() + P(1)))
    var is_huge = size.gt(_HUGE)
    var result = _log_of_one_plus(excess.replaced(is_huge, P(size)), is_huge.cast[DType.float64]())
    return with_sign((size.gt(_TINY) & size.lt(INFINITY)).select(result, size), widen(x)).cast[dtype]()


def acosh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse hyperbolic cosine."""
    comptime P = Precise[dtype, length]
    var wide = widen(x)
    var above_one = P.ordered_sum(wide, -1)
    var excess = (above_one * P.ordered_sum(wide, 1)).sqrt().plus_smaller(above_one)
    var is_huge = wide.gt(_HUGE)
    var result = _log_of_one_plus(excess.replaced(is_huge, P(wide)), is_huge.cast[DType.float64]())
    return _within_domain(wide.lt(1).select(Doubles[length](-1), wide), result).cast[dtype]()


def atanh[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse hyperbolic tangent."""
    comptime P = Precise[dtype, length]
    var size = abs(widen(x))
    var below_one = P.ordered_sum(1, -size)
    var result = _within_domain(below_one.hi, 0.5 * _log_of_one_plus(P(size + size) / below_one))
    return with_sign(size.lt(_TINY).select(size, result), widen(x)).cast[dtype]()


@always_inline
def _float_power[
    dtype: DType, length: SIMDLength, //
](base: SIMD[dtype, length], exponent: SIMD[dtype, length]) -> SIMD[dtype, length]:
    # Inline, so that a constant exponent leaves only one of these.
    if exponent == 2:
        return base * base
    if exponent == 0.5 and not base.le(0):
        return {mlir_value = __mlir_op.`simd.sqrt`(base._mlir_value)}
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["pow"](base, exponent)
    return _general_power[dtype](widen(base), widen(exponent)).cast[dtype]()


def _general_power[length: SIMDLength, //, dtype: DType](x: Doubles[length], y: Doubles[length]) -> Doubles[length]:
    var is_unusual = _is_outside_domain(x) | ~abs(y).lt(_VAST)
    comptime if length > 1:
        is_unusual |= y.eq(2) | y.eq(0.5)
    if unlikely(Bool(is_unusual)):
        return _unusual_power[dtype](x, y)
    return _exp_of(_log_of[dtype, fine=True](x).normalized() * y)


@no_inline
def _unusual_power[length: SIMDLength, //, dtype: DType](x: Doubles[length], y: Doubles[length]) -> Doubles[length]:
    var size = abs(x)
    var logarithm = _log_of[dtype, fine=True](size).normalized()
    logarithm.hi = _within_domain(size, logarithm.hi)
    var result = _exp_of(logarithm * at_least(at_most(y, _VAST), -_VAST))
    var is_whole = y.__trunc__().eq(y)
    var is_odd = is_whole & (0.5 * y).__trunc__().ne(0.5 * y)
    result = is_odd.select(with_sign(result, x), result)
    result = (x.lt(0) & x.gt(-INFINITY) & ~is_whole).select(Doubles[length](NOT_A_NUMBER), result)
    result = (y.eq(0) | x.eq(1) | (x.eq(-1) & abs(y).eq(INFINITY))).select(Doubles[length](1), result)
    # A lane's result must not depend on whether its neighbours took the short cuts.
    var root = Doubles[length](mlir_value=__mlir_op.`simd.sqrt`(size._mlir_value))
    return y.eq(2).select(x * x, (y.eq(0.5) & x.gt(0)).select(root, result))


def cbrt[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the cube root."""
    comptime P = Precise[dtype, length]
    var size = abs(widen(x))
    var parts = _split[dtype](size, 1)
    var thirds = times(parts.exponent + 0.5, 1.0 / 3).__floor__()
    var spare = thirds._mul_add(-3, parts.exponent)
    var cube = parts.fraction * spare.eq(2).select(Doubles[length](4), spare + 1)
    var step = spare.eq(2).select(Doubles[length](tables.CBRT2 * tables.CBRT2), spare._mul_add(tables.CBRT2 - 1, 1))
    var guess = times(tables.rough_cbrt(parts.fraction), step)
    # The root is guess * (1 - shortfall) ** (-1 / 3), of which four terms are enough.
    var guess_cubed = P.product(guess, guess) * guess
    var shortfall = ((cube - guess_cubed.hi) - guess_cubed.lo) / cube
    var root = (guess * shortfall)._mul_add(shortfall._mul_add(14.0 / 81, 2.0 / 9)._mul_add(shortfall, 1.0 / 3), guess)
    var result = root * power_of_two(thirds.cast[DType.int32]().cast[DType.int64]())
    return with_sign((size.gt(0) & size.lt(INFINITY)).select(result, size), widen(x)).cast[dtype]()


def hypot[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length], y: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the distance of the point `(x, y)` from the origin, even if the squares would overflow."""
    comptime P = Precise[dtype, length]
    var a = abs(widen(x))
    var b = abs(widen(y))
    var exponent = Integers[length]()
    comptime if P.is_pair:
        exponent = ((max(bits_of(a), bits_of(b)) >> 52) - 1023).clamp(-1022, 1022)
    var scale = power_of_two(-exponent)
    var squares = P.product(a * scale, a * scale) + P.product(b * scale, b * scale)
    var result = times(squares.sqrt().value(), power_of_two(exponent))
    return (a.eq(INFINITY) | b.eq(INFINITY)).select(Doubles[length](INFINITY), result).cast[dtype]()
