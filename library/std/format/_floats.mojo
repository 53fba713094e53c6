"""Floats in the fewest digits that read back as the same value, laid out as Python does.

The digits are chosen by Raffaello Giulietti's method ("The Schubfach way to
render doubles").
"""

from std.collections.string._bytes import _Address, _Bytes, _Scratch

from ._numbers import _format_decimal
from ._scaling import _scale_to_odd


def _format_float64(buffer: _Address, value: Float64) -> _Bytes:
    var bits = __mlir_op.`simd.bitcast`[_type=__mlir_type.index](
        value._mlir_value
    )
    return _format_float(buffer, Int(mlir_value=bits), 11, 52)


def _format_float32(buffer: _Address, value: Float32) -> _Bytes:
    var bits = __mlir_op.`simd.bitcast`[_type=__mlir_type.i32](
        value._mlir_value
    )
    return _format_float(buffer, Int32(mlir_value=bits).cast[DType.int](), 8, 23)


@no_inline
def _format_float(
    buffer: _Address, bits: Int, exponent_bits: Int, fraction_bits: Int
) -> _Bytes:
    """Uses at most 32 bytes. `bits` is sign-extended."""
    var hidden_bit = Int(1) << fraction_bits
    var fraction = bits & (hidden_bit - 1)
    var all_ones = (Int(1) << exponent_bits) - 1
    var biased = (bits >> fraction_bits) & all_ones
    if biased == all_ones:
        if fraction != 0:
            return "nan"._view()
        return "-inf"._view() if bits < 0 else "inf"._view()
    if biased == 0 and fraction == 0:
        return "-0.0"._view() if bits < 0 else "0.0"._view()

    var significand = fraction
    var twos = 1 - (all_ones >> 1) - fraction_bits
    if biased > 0:
        significand += hidden_bit
        twos += biased - 1
    var tens = 0
    var decimal = _shortest(significand, twos, fraction == 0 and biased > 1, tens)
    if decimal % 10 == 0:
        while _drop_zeros(decimal, tens, 100_000_000, 8):
            pass
        _ = _drop_zeros(decimal, tens, 10_000, 4)
        _ = _drop_zeros(decimal, tens, 100, 2)
        _ = _drop_zeros(decimal, tens, 10, 1)

    var room = _Scratch[3]()
    var digits = _format_decimal(room.end(), decimal)
    var text = _Bytes(buffer, 0)
    if bits < 0:
        _extend(text, "-"._view())
    _lay_out(text, digits, digits.length + tens)
    return text


@always_inline
def _drop_zeros(mut decimal: Int, mut tens: Int, power: Int, zeros: Int) -> Bool:
    if decimal % power != 0:
        return False
    decimal /= power
    tens += zeros
    return True


def _shortest(significand: Int, twos: Int, lopsided: Bool, mut tens: Int) -> Int:
    """The digits of `significand * 2**twos`, whose power of ten goes in `tens`.

    At a power of two the float below is half as far as the one above: `lopsided`.
    """
    # floor(log10) of the gap between floats, in fixed point.
    tens = (twos * 1262611 - (Int(524031) if lopsided else Int(0))) >> 22
    # The value, and the ends of what rounds to it, in quarters of 10**tens.
    var quarters = 4 * significand
    var is_odd = significand & 1
    var below = quarters - 1 if lopsided else quarters - 2
    var lowest = _scale_to_odd(UInt64(below), twos, -tens) + is_odd
    var middle = _scale_to_odd(UInt64(quarters), twos, -tens)
    var highest = _scale_to_odd(UInt64(quarters + 2), twos, -tens) - is_odd

    var down = middle >> 2
    if down >= 10:
        var shorter = down // 10 * 10
        var shorter_fits = lowest <= 4 * shorter
        if shorter_fits != (4 * shorter + 40 <= highest):
            return shorter if shorter_fits else shorter + 10
    var down_fits = lowest <= 4 * down
    if down_fits != (4 * down + 4 <= highest):
        return down if down_fits else down + 1
    var halfway = 4 * down + 2
    if middle == halfway:
        return down + (down & 1)
    return down if middle < halfway else down + 1


def _extend(mut text: _Bytes, more: _Bytes):
    (text.data + text.length).copy_short_from(more)
    text.length += more.length


def _lay_out(mut text: _Bytes, digits: _Bytes, point: Int):
    """Adds the digits, of which `point` stand before the decimal point."""
    var zeros = "0000000000000000"._view()
    if point > 16 or point < -3:
        _extend(text, digits.first(1))
        if digits.length > 1:
            _extend(text, "."._view())
            _extend(text, digits.skip(1))
        _extend(text, "e+"._view() if point > 0 else "e-"._view())
        var exponent = point - 1 if point > 0 else 1 - point
        if exponent < 10:
            _extend(text, zeros.first(1))
        var room = _Scratch[1]()
        _extend(text, _format_decimal(room.end(), exponent))
    elif point <= 0:
        _extend(text, "0."._view())
        _extend(text, zeros.first(-point))
        _extend(text, digits)
    elif point < digits.length:
        _extend(text, digits.first(point))
        _extend(text, "."._view())
        _extend(text, digits.skip(point))
    else:
        _extend(text, digits)
        _extend(text, zeros.first(point - digits.length))
        _extend(text, ".0"._view())
