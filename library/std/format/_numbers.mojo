"""The text of numbers.

The routines for integers fill a buffer backwards from its end, and return the
part that they used.
"""

from std.collections.string._bytes import _Address, _Bytes, _Scratch

from ._floats import _format_float32, _format_float64


def _write_scalar[
    dtype: DType, //
](mut writer: Some[Writer], value: Scalar[dtype]):
    """Writes an integer in decimal, and a float in the fewest digits that read back as it."""
    comptime if dtype == DType.bool:
        if value.cast[DType.int]() != 0:
            writer.write_string("True")
        else:
            writer.write_string("False")
    elif dtype == DType.float64:
        var buffer = _Scratch[4]()
        var text = _format_float64(buffer.start(), value.cast[DType.float64]())
        writer.write_string(text.text())
    elif dtype.is_floating_point():
        var buffer = _Scratch[4]()
        var text = _format_float32(buffer.start(), value.cast[DType.float32]())
        writer.write_string(text.text())
    elif _is_wider_than_64_bits[dtype]:
        var buffer = _Scratch[10]()
        if value < 0:
            writer.write_string("-")
        writer.write_string(_format_magnitude(buffer.end(), value, 10).text())
    elif dtype.is_signed():
        var buffer = _Scratch[3]()
        var text = _format_decimal(buffer.end(), value.cast[DType.int]())
        writer.write_string(text.text())
    else:
        var buffer = _Scratch[3]()
        var text = _format_digits(buffer.end(), value.cast[DType.uint](), False)
        writer.write_string(text.text())


comptime _is_wider_than_64_bits[dtype: DType] = (
    dtype == DType.int128
    or dtype == DType.uint128
    or dtype == DType.int256
    or dtype == DType.uint256
)


@always_inline
def _format_decimal(end: _Address, value: Int) -> _Bytes:
    var magnitude = -value if value < 0 else value
    return _format_digits(end, magnitude.cast[DType.uint](), value < 0)


@always_inline
def _eight_digits(number: UInt64) -> UInt64:
    """A digit's value in each byte, the first in the lowest. Each step divides all the parts of the word at once."""
    var fours = number // 10_000 | (number % 10_000) << 32
    var hundreds = (fours * 10_486 >> 20) & 0x7F_0000_007F
    var twos = hundreds | (fours - 100 * hundreds) << 16
    var tens = (twos * 103 >> 10) & 0xF_000F_000F_000F
    return tens | (twos - 10 * tens) << 8


@no_inline
def _format_digits(end: _Address, magnitude: UInt, negative: Bool) -> _Bytes:
    """Uses at most 24 bytes."""
    comptime zeros = 0x3030_3030_3030_3030
    var rest = magnitude.cast[DType.uint64]()
    var at = -8
    while rest >= 100_000_000:
        end.store(at, _eight_digits(rest % 100_000_000) | zeros)
        rest //= 100_000_000
        at -= 8
    var digits = _eight_digits(rest)
    end.store(at, digits | zeros)
    at += UInt64(mlir_value=__mlir_op.`simd.ctz`((digits | 1 << 56)._mlir_value)).cast[DType.int]() >> 3
    if negative:
        at -= 1
        end.set(at, 0x2D)
    return _Bytes(end + at, -at)


def _format_magnitude[
    dtype: DType, //
](end: _Address, value: Scalar[dtype], radix: Int) -> _Bytes:
    """The digits of an integer of any width, without its sign."""
    var base = radix.cast[dtype]()
    var rest = value
    var at = 0
    while True:
        # Truncating division copes with the one value that cannot be negated.
        var quotient = rest / base
        var digit = abs((rest - quotient * base).cast[DType.int]())
        at -= 1
        end.set(at, digit + 0x30 if digit < 10 else digit + 0x57)
        if quotient == 0:
            return _Bytes(end + at, -at)
        rest = quotient


def _format_int[
    dtype: DType, *, radix: Int = 10
](value: Scalar[dtype], *, prefix: StaticString = "") -> String:
    comptime assert not dtype.is_floating_point(), "the value must be an integer"
    comptime assert 2 <= radix <= 36, "the radix must be from 2 to 36"
    comptime if dtype == DType.bool:
        return _format_int[DType.int, radix=radix](
            value.cast[DType.int](), prefix=prefix
        )
    else:
        var buffer = _Scratch[32]()
        var result = String()
        if value < 0:
            result += "-"
        result += prefix
        result._append(_format_magnitude(buffer.end(), value, radix))
        return result^
