"""Scaling a word by powers of two and ten. Wide products nearly always decide it, and `_BigInteger` does the rest."""

from std.builtin.globals import global_constant

from . import _powers_of_five as fives
from ._big_integer import _BigInteger


@always_inline
def _small_power_of_five(exponent: Int) -> UInt64:
    return global_constant[fives.SMALL]().unsafe_get(exponent)


@always_inline("builtin")
def _product(left: UInt64, right: UInt64) -> UInt128:
    return left.cast[DType.uint128]() * right.cast[DType.uint128]()


@always_inline("builtin")
def _high(wide: UInt128) -> UInt64:
    return (wide >> 64).cast[DType.uint64]()


@always_inline("builtin")
def _places(count: Int) -> UInt128:
    return (count & 127).cast[DType.uint128]()


@always_inline
def _scale_to_odd(value: UInt64, twos: Int, tens: Int) -> Int:
    """The floor of `value * 2**twos * 10**tens`, which is from 1 to 2**62, made odd if it is inexact."""
    var above = (tens - fives.LOWEST_STEP * fives.STEP).cast[DType.uint32]()
    var step = (above // fives.STEP).cast[DType.int]()
    var exact = _product(value, _small_power_of_five((above % fives.STEP).cast[DType.int]()))
    var slack = UInt128(mlir_value=__mlir_op.`simd.clz`(exact._mlir_value)).cast[DType.int]()
    exact <<= _places(slack)
    var high, low = _high(exact), exact.cast[DType.uint64]()
    if step == -fives.LOWEST_STEP:
        var places = ((slack - twos - tens) & 63).cast[DType.uint64]()
        var whole = high >> places
        return (whole | UInt64(whole << places != high or low != 0)).cast[DType.int]()

    ref large = global_constant[fives.LARGE]()
    var upper, lower = large.unsafe_get(2 * step), large.unsafe_get(2 * step + 1)
    # This falls short of the true product by less than four.
    var estimate = _product(high, upper) + UInt128(_high(_product(high, lower))) + UInt128(_high(_product(low, upper)))
    if estimate.cast[DType.uint64]() + 4 <= 4:
        return _scale_exactly(value, twos, tens)
    var magnitude = ((step + fives.LOWEST_STEP) * fives.STEP * fives.LOG2_FIVE) >> 16
    return (_high(estimate) >> ((slack - magnitude - 1 - twos - tens) & 63).cast[DType.uint64]()).cast[DType.int]() | 1


@no_inline
def _scale_exactly(value: UInt64, twos: Int, tens: Int) -> Int:
    # A round number is the usual reason to be here.
    if -fives.STEP < tens < 0 and value % _small_power_of_five(-tens) == 0:
        var quotient = value // _small_power_of_five(-tens)
        if twos + tens >= 0:
            return Int(quotient) << (twos + tens)
    var number = _BigInteger(Int(value >> 1))
    number.multiply_add(2, Int(value & 1))
    return number.scale_to_odd(twos, tens)
