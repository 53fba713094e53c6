"""The circular functions and their inverses. Angles are in radians."""

from std.builtin.globals import global_constant
from std.sys.info import _fuses
from std.sys.intrinsics import unlikely

from . import _gpu, _rows as rows, _tables as tables
from ._precise import (
    INFINITY,
    NOT_A_NUMBER,
    ROUNDER,
    Doubles,
    Integers,
    Precise,
    at_most,
    bits_of,
    left_over,
    look_up,
    times,
    widen,
    with_sign,
)


@fieldwise_init
struct _Angle[dtype: DType, length: SIMDLength](TrivialRegisterPassable):
    """A number of quarter turns, of which only the last two bits are kept, and up to an eighth of a turn either way."""

    var quarters: Integers[Self.length]
    var rest: Precise[Self.dtype, Self.length]

    @always_inline
    def __init__(out self, x: Doubles[Self.length]):
        comptime P = Precise[Self.dtype, Self.length]
        var shifted = x._mul_add(tables.TWO_OVER_PI, ROUNDER)
        var count = shifted - ROUNDER
        self.quarters = bits_of(shifted)
        self.rest = P(left_over(x, count, tables.HALF_PI)) + P(-tables.HALF_PI_REST, -tables.HALF_PI_REST2) * count
        var is_huge = abs(x).gt(1 << 30)
        if is_huge:
            for i in range(Self.length):
                if is_huge[i]:
                    var lane = _huge_angle(x[i])
                    self.quarters[i] = lane.quarters
                    self.rest.hi[i] = lane.rest.hi
                    comptime if P.is_pair:
                        self.rest.lo[i] = lane.rest.lo

    @always_inline
    def sine_of_rest(self) -> Precise[Self.dtype, Self.length]:
        comptime P = Precise[Self.dtype, Self.length]
        var x = self.rest.hi
        var square = P.product(x, x)
        var cube = square * x
        var head = P(x, self.rest.lo._mul_add(-0.5 * square.hi, self.rest.lo))
        head = head.plus_smaller(cube * P(-tables.SIXTH, -tables.SIXTH_REST))
        return head.plus_tail(cube.hi * square.hi, tables.sin_tail[Self.dtype](square.hi))

    @always_inline
    def cosine_of_rest(self) -> Precise[Self.dtype, Self.length]:
        comptime P = Precise[Self.dtype, Self.length]
        var x = self.rest.hi
        var square = P.product(x, x)
        var slope = x * square.hi._mul_add(tables.SIXTH, -1)
        var head = P.ordered_sum(1, -0.5 * square.hi).corrected(self.rest.lo._mul_add(slope, -0.5 * square.lo))
        return head.plus_tail(square.hi * square.hi, tables.cos_tail[Self.dtype](square.hi))

    @always_inline
    def sine(self) -> Doubles[Self.length]:
        var result = (self.quarters & 1).eq(0).select(self.sine_of_rest().value(), self.cosine_of_rest().value())
        return (self.quarters & 2).eq(0).select(result, -result)


@no_inline
def _huge_angle(x: Float64) -> _Angle[DType.float64, 1]:
    """Multiplies `x` by just those bits of 2 / pi that decide the product modulo 4."""
    comptime P = Precise[DType.float64, 1]
    if abs(x) == INFINITY:
        return {0, P(NOT_A_NUMBER)}
    var bits = bits_of(abs(x))
    var exponent = Int(bits >> 52) - 1075
    var first_word, shift = divmod(exponent + 62, 64)
    ref words = global_constant[tables.TWO_OVER_PI_BITS]()
    var window = UInt256(0)
    for i in range(first_word, first_word + 4):
        window = (window << 64) | UInt256((words[i] << UInt64(shift)) | (words[i + 1] >> UInt64(64 - shift)))
    # In quarter turns, with 254 bits after the point.
    var turns = window * UInt256((bits & ((1 << 52) - 1)) | (1 << 52))
    if x < 0:
        turns = -turns
    var fraction = Int256(turns << 2)
    comptime DIGIT = 1 << 53
    var top = Float64(Int64(fraction >> 203)) / DIGIT
    var middle = Float64(Int64(fraction >> 150) & (DIGIT - 1)) / (DIGIT * DIGIT)
    var bottom = Float64(Int64(fraction >> 97) & (DIGIT - 1)) / (DIGIT * DIGIT * DIGIT)
    var rest = (P.sum(top, middle) + P(bottom)) * P(tables.HALF_PI, tables.HALF_PI_REST)
    return {Int64((turns + (1 << 253)) >> 254), rest.normalized()}


@always_inline
def _sine_by_angle[length: SIMDLength, //, dtype: DType](x: Doubles[length], quarters: Int) -> Doubles[length]:
    var angle = _Angle[dtype, length](x)
    angle.quarters += Int64(quarters)
    return angle.sine()


@no_inline
def _unusual_sine[length: SIMDLength, //](x: Doubles[length], quarters: Int) -> Doubles[length]:
    return _sine_by_angle[DType.float64](x, quarters)


@always_inline
def _sine_by_table[length: SIMDLength, //](x: Doubles[length], quarters: Int) -> Doubles[length]:
    """It needs no exact product, each of which is slow on a target that does not fuse."""
    comptime P = Precise[DType.float64, length]
    var shifted = x * (rows.ROWS / 4 * tables.TWO_OVER_PI) + ROUNDER
    var steps = shifted - ROUNDER
    var rest = P.ordered_sum(x - steps * tables.TURN_STEP, steps * -tables.TURN_STEP_REST)
    var row = 4 * ((bits_of(shifted) + Int64(quarters * rows.ROWS // 4)) & (rows.ROWS - 1))
    var sine, slope, slope_rest = look_up[rows.SINES](row), look_up[rows.SINES](row + 2), look_up[rows.SINES](row + 3)
    var square = rest.hi * rest.hi
    var cosine = slope + slope_rest
    var curve = square * (sine * tables.cos_step(square) + cosine * rest.hi * tables.sin_step(square))
    var small = look_up[rows.SINES](row + 1) + slope_rest * rest.hi + cosine * rest.lo
    var result = P.ordered_sum(sine, slope * rest.hi).corrected(small + curve).value()
    # The step has 85 bits, of which the first 32 are multiplied exactly. Near a zero, that is too few.
    var is_usual = abs(x).lt(100_000) & abs(result).ge(abs(x) / (1 << 26))
    if unlikely(Bool(~is_usual)):
        return is_usual.select(result, _unusual_sine(x, quarters))
    return result


@always_inline
def _sine[length: SIMDLength, //, dtype: DType](x: Doubles[length], quarters: Int) -> Doubles[length]:
    """Returns the sine of `x` and so many quarter turns."""
    comptime if _fuses:
        return _sine_by_angle[dtype](x, quarters)
    else:
        return _sine_by_table(x, quarters)


def sin[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the sine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["sin"](x)
    return x.eq(0).select(x, _sine[dtype](widen(x), 0).cast[dtype]())


def cos[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the cosine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["cos"](x)
    return _sine[dtype](widen(x), 1).cast[dtype]()


def tan[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the tangent."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["tan"](x)
    var angle = _Angle[dtype, length](widen(x))
    var sine = angle.sine_of_rest()
    var cosine = angle.cosine_of_rest()
    var is_turned = (angle.quarters & 1).ne(0)
    var ratio = sine.replaced(is_turned, -cosine) / cosine.replaced(is_turned, sine).normalized()
    return x.eq(0).select(x, ratio.value().cast[dtype]())


@always_inline
def _folded_asin[length: SIMDLength, //, dtype: DType](size: Doubles[length]) -> Precise[dtype, length]:
    """Returns `asin(size)` up to a half, and from there on `acos(size) / 2`, which is also the asin of a small number."""
    comptime P = Precise[dtype, length]
    var is_folded = size.gt(0.5)
    var square = is_folded.select(size._mul_add(-0.5, 0.5), size * size)
    var sine = P(size)
    if is_folded:
        sine = sine.replaced(is_folded, P(square).sqrt())
        sine = sine.corrected(times(sine.lo, 0.5 * square))
    return sine.plus_tail(sine.hi * square, tables.asin_tail[dtype](square))


def asin[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse sine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["asin"](x)
    var size = abs(widen(x))
    var angle = _folded_asin[dtype](size)
    var unfolded = Precise[dtype, length](tables.HALF_PI, tables.HALF_PI_REST).plus_smaller(angle.scaled(-2))
    return with_sign(size.gt(0.5).select(unfolded.value(), angle.value()), widen(x)).cast[dtype]()


def acos[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse cosine."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["acos"](x)
    comptime P = Precise[dtype, length]
    var size = abs(widen(x))
    var sign = with_sign(P.Part(1), widen(x))
    var axis = P(tables.HALF_PI, tables.HALF_PI_REST).scaled(size.gt(0.5).select(1 - sign, 1))
    var angle = _folded_asin[dtype](size).scaled(size.gt(0.5).select(sign + sign, -sign))
    return axis.plus_smaller(angle).value().cast[dtype]()


@always_inline
def _direction[
    length: SIMDLength, //, dtype: DType
](rise: Doubles[length], run: Doubles[length], is_leftward: SIMD[DType.bool, length]) -> Doubles[length]:
    """Returns the angle of a line, from 0 to pi. Neither side is negative, and they are not both zero."""
    comptime P = Precise[dtype, length]
    var is_steep = rise.gt(run)
    var short = is_steep.select(run, rise)
    var long = is_steep.select(rise, run)
    # Turning the line back by the nearest of the slopes 0, 1/2 and 1 leaves a slope of at most 1/4.
    var is_diagonal = short.gt(0.75 * long)
    var is_flat = short.lt(0.25 * long)
    var slope = is_flat.select(P.Part(0), is_diagonal.select(P.Part(1), 0.5))
    var rest = P(long._mul_add(-slope, short)) / P.ordered_sum(long, short * slope)
    var right_angle = P(tables.HALF_PI, tables.HALF_PI_REST)
    var turned = P(tables.ATAN_HALF, tables.ATAN_HALF_REST).replaced(is_diagonal, right_angle.scaled(0.5))
    var square = rest.hi * rest.hi
    var angle = turned.replaced(is_flat, P(0)).plus_smaller(P(rest.hi, rest.lo._mul_add(-square, rest.lo)))
    angle = angle.plus_tail(rest.hi * square, tables.atan_tail[dtype](square))

    var axis = right_angle.scaled(is_steep.select(P.Part(1), is_leftward.select(P.Part(2), 0)))
    return axis.plus_smaller(angle.scaled((is_steep ^ is_leftward).select(P.Part(-1), 1))).value()


def atan[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the inverse tangent."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["atan"](x)
    return with_sign(_direction[dtype](at_most(abs(widen(x)), 1e30), 1, {}), widen(x)).cast[dtype]()


def atan2[dtype: DType, length: SIMDLength, //](y: SIMD[dtype, length], x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the angle of the point `(x, y)`, from -pi to pi."""
    comptime if _gpu.lacks_doubles[dtype]:
        if not __is_run_in_comptime_interpreter:
            return _gpu.apply["atan2"](y, x)
    comptime P = Precise[dtype, length]
    var rise = abs(widen(y))
    var run = abs(widen(x))
    var size = rise + run
    if ~(size.gt(1e-50) & size.lt(1e300)) | min(rise, run).lt(1e-250):
        var is_endless = (rise.eq(INFINITY) | run.eq(INFINITY)) & size.eq(size)
        var scale = size.lt(1e100).select(P.Part(1 << 600), size.gt(1e300).select(P.Part(1.0 / 16), 1))
        rise = is_endless.select(rise.eq(INFINITY).cast[DType.float64](), rise * scale)
        run = (is_endless | size.eq(0)).select((run.eq(INFINITY) | size.eq(0)).cast[DType.float64](), run * scale)
    return with_sign(_direction[dtype](rise, run, bits_of(widen(x)).lt(0)), widen(y)).cast[dtype]()
