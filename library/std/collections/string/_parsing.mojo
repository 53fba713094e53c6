"""Reading numbers from text."""

from std.format._big_integer import _BigInteger, _bit_length
from std.format._scaling import _scale_to_odd, _small_power_of_five

from ._algorithms import _lstrip_spaces, _rstrip_spaces
from ._bytes import _Bytes
from ._plain_numbers import _DigitReader, _plain_natural

comptime _PLUS = 0x2B
comptime _MINUS = 0x2D
comptime _DOT = 0x2E
comptime _ZERO = 0x30
comptime _UNDERSCORE = 0x5F
comptime _LOWER_CASE_BIT = 0x20
comptime _NOT_A_DIGIT = 36

comptime _INFINITY_BITS = 0x7FF0_0000_0000_0000
comptime _NAN_BITS = 0x7FF8_0000_0000_0000

comptime _WORD_DIGITS = 19
comptime _DECISIVE_DIGITS = 780
"""No point halfway between two floats has more digits, so later ones only break ties."""


@always_inline
def atol(str_slice: StringSpan[mut=False, _], base: Int = 10) raises -> Int:
    """Reads an integer as Python's `int` does. Base 0 takes the base from a prefix."""
    return _parse_integer(str_slice._bytes, base)


@always_inline
def atof(str_slice: StringSpan[mut=False, _]) raises -> Float64:
    """Reads a decimal number, `inf` or `nan`, and gives the nearest `Float64`."""
    return _parse_float(str_slice._bytes)


@always_inline
def _digit_value(byte: Int) -> Int:
    if _ZERO <= byte <= _ZERO + 9:
        return byte - _ZERO
    var letter = (byte | _LOWER_CASE_BIT) - ord("a")
    return letter + 10 if 0 <= letter < 26 else _NOT_A_DIGIT


@always_inline
def _take_sign(mut text: _Bytes) -> Bool:
    """Drops a leading sign, and says whether it was a minus."""
    var first = text[0] if text.length > 0 else 0
    text = text.skip(Int((first == _MINUS) | (first == _PLUS)))
    return first == _MINUS


def _prefix_base(digits: _Bytes) -> Int:
    """The base that a prefix such as `0x` names, or 0."""
    if digits.length < 2 or digits[0] != _ZERO:
        return 0
    var letter = digits[1] | _LOWER_CASE_BIT
    if letter == ord("x"):
        return 16
    if letter == ord("o"):
        return 8
    return 2 if letter == ord("b") else 0


@no_inline
def _not_an_integer(text: _Bytes, base: Int, reason: StaticString = "") -> Error:
    return Error(
        "String is not convertible to integer with base ",
        base,
        ": '",
        text.text(),
        "'",
        reason,
    )


def _parse_integer(text: _Bytes, base: Int) raises -> Int:
    var digits = text
    var negative = _take_sign(digits)
    var magnitude = _plain_natural(digits)
    if base != 10 or magnitude < 0:
        return _parse_any_integer(text, base)
    return -magnitude if negative else magnitude


@no_inline
def _parse_any_integer(text: _Bytes, base: Int) raises -> Int:
    if base != 0 and (base < 2 or base > 36):
        raise Error("Base must be >= 2 and <= 36, or 0.")
    var digits = _rstrip_spaces(_lstrip_spaces(text))
    var negative = _take_sign(digits)
    var radix = 10 if base == 0 else base
    var named = 0 if base == 10 else _prefix_base(digits)
    var has_prefix = named != 0 and (base == 0 or base == named)
    if has_prefix:
        radix = named
        digits = digits.skip(2)
    if digits.length == 0 or digits[digits.length - 1] == _UNDERSCORE:
        raise _not_an_integer(text, base)

    # Counting downwards reaches `Int.MIN`, which has no positive twin.
    var total = 0
    var lowest = Int.MIN if negative else -Int.MAX
    var may_separate = has_prefix
    for i in range(digits.length):
        var digit = _digit_value(digits[i])
        if digit >= radix:
            if digits[i] != _UNDERSCORE or not may_separate:
                raise _not_an_integer(text, base)
            may_separate = False
            continue
        # The first test spares all but the last digits a division.
        if total < -0x100_0000_0000_0000 and total < (lowest + digit) / radix:
            raise _not_an_integer(
                text,
                base,
                ". String expresses an integer too large to store in Int.",
            )
        total = total * radix - digit
        may_separate = True
    if base == 0 and not has_prefix and digits[0] == _ZERO and total != 0:
        raise _not_an_integer(text, base)
    return total if negative else -total


@always_inline
def _float_from_bits(bits: Int) -> Float64:
    return Float64(
        mlir_value=__mlir_op.`simd.bitcast`[
            _type=__mlir_type.scalar[DType.float64._mlir_value]
        ](bits._mlir_value)
    )


def _spells(text: _Bytes, word: StaticString) -> Bool:
    """Whether the text is a lower-case word, in any case."""
    if text.length != word.byte_length():
        return False
    for i in range(text.length):
        if (text[i] | _LOWER_CASE_BIT) != word._bytes[i]:
            return False
    return True


@always_inline
def _is_digit_or_dot(byte: Int) -> Bool:
    return _ZERO <= byte <= _ZERO + 9 or byte == _DOT


@no_inline
def _not_a_float(text: _Bytes, number: _Bytes) -> Error:
    var message = String(
        "String is not convertible to float: '", text.text(), "'"
    )
    if number.length == 0:
        return Error(message)
    var bad_start = not _is_digit_or_dot(number[0])
    if bad_start or not _is_digit_or_dot(number[number.length - 1]):
        message += ". The first" if bad_start else ". The last"
        return Error(
            message,
            " character of '",
            number.text(),
            "' should be a digit or dot to convert it to a float.",
        )
    return Error(
        message, ". Invalid character(s) in the number: '", number.text(), "'"
    )


@no_inline
def _parse_float(text: _Bytes) raises -> Float64:
    var number = text
    var negative = _take_sign(number)
    var reader = _DigitReader(number)
    var whole_digits = reader.read_run()
    var decimals = reader.read_run() if reader.skip(_DOT) else 0
    var exponent = 0
    var is_read = reader.at == number.length or _parse_exponent(number.skip(reader.at), exponent)
    if not is_read or reader.lost != 0 or whole_digits + decimals == 0:
        return _parse_any_float(text)
    var magnitude = _nearest_float(reader.value, exponent - decimals)
    return _float_from_bits(magnitude.to_bits[DType.uint64]().cast[DType.int]() | Int(negative) << 63)


@always_inline
def _nearest_float(digits: UInt64, tens: Int) -> Float64:
    if digits < 1 << 53 and -22 <= tens <= 22:
        # Both operands are exact, so the one rounding is the right one.
        var power = Float64(Int(_small_power_of_five(abs(tens)))) * _float_from_bits((1023 + abs(tens)) << 52)
        return Float64(Int(digits)) * power if tens >= 0 else Float64(Int(digits)) / power
    if digits == 0 or tens < -345:
        return 0.0
    if tens > 310:
        return _float_from_bits(_INFINITY_BITS)
    var twos = _twos_for(_bit_length(digits.cast[DType.int]()), tens)
    return _float_from_bits(_rounded_bits(_scale_to_odd(digits, twos, tens), twos))


@no_inline
def _parse_any_float(text: _Bytes) raises -> Float64:
    var number = _rstrip_spaces(_lstrip_spaces(text))
    var negative = _take_sign(number)
    var magnitude = _parse_magnitude(text, number)
    return -magnitude if negative else magnitude


def _parse_magnitude(text: _Bytes, unsigned: _Bytes) raises -> Float64:
    if _spells(unsigned, "nan"):
        return _float_from_bits(_NAN_BITS)
    if _spells(unsigned, "inf") or _spells(unsigned, "infinity"):
        return _float_from_bits(_INFINITY_BITS)
    var number = unsigned
    if number.length > 0 and _spells(number.skip(number.length - 1), "f"):
        number = number.first(number.length - 1)

    var end = 0
    var point = -1
    var significant = 0
    var leading = UInt64(0)
    while end < number.length and _is_digit_or_dot(number[end]):
        if number[end] == _DOT:
            if point >= 0:
                break
            point = end
        elif significant > 0 or number[end] != _ZERO:
            significant += 1
            if significant <= _WORD_DIGITS:
                leading = 10 * leading + UInt64(number[end] - _ZERO)
        end += 1
    if end == Int(point >= 0):
        raise _not_a_float(text, number)

    var tens = point + 1 - end if point >= 0 else 0
    if end < number.length:
        var exponent = 0
        if not _parse_exponent(number.skip(end), exponent):
            raise _not_a_float(text, number)
        tens += exponent

    var dropped = max(significant - _WORD_DIGITS, 0)
    var nearest = _nearest_float(leading, tens + dropped)
    # The digits that were dropped matter only if they can reach another float.
    if dropped == 0 or nearest == _nearest_float(leading + 1, tens + dropped):
        return nearest
    return _float_from_bits(_nearest_bits(number.first(end), tens))


def _parse_exponent(text: _Bytes, mut exponent: Int) -> Bool:
    var digits = text.skip(1)
    var negative = _take_sign(digits)
    if not _spells(text.first(1), "e") or digits.length == 0:
        return False
    for i in range(digits.length):
        var digit = _digit_value(digits[i])
        if digit > 9:
            return False
        # Far beyond the range of floats, whatever the length of the text.
        exponent = min(10 * exponent + digit, Int(1) << 56)
    if negative:
        exponent = -exponent
    return True


def _nearest_bits(digits: _Bytes, exponent: Int) -> Int:
    """The float nearest to the digits, read without their point, times `10**exponent`."""
    var number = _BigInteger(0)
    var tens = exponent
    var kept = 0
    for i in range(digits.length):
        if digits[i] == _DOT or (kept == 0 and digits[i] == _ZERO):
            continue
        if kept < _DECISIVE_DIGITS:
            number.multiply_add(10, digits[i] - _ZERO)
            kept += 1
        else:
            tens += 1
            if digits[i] != _ZERO:
                number.inexact = True
    return _nearest_to_scaled(number, tens)


def _nearest_to_scaled(mut number: _BigInteger, tens: Int) -> Int:
    """The bits of the float nearest to `number * 10**tens`. The number is not zero, and is used up."""
    var twos = _twos_for(number.bit_length(), tens)
    return _rounded_bits(number.scale_to_odd(twos, tens), twos)


@always_inline
def _twos_for(bit_length: Int, tens: Int) -> Int:
    """The power of two that gives a number times `10**tens` 58 bits, give or take two."""
    # 217706 / 2**16 is log2(10).
    return 58 - bit_length - ((tens * 217706) >> 16)


@always_inline
def _rounded_bits(scaled: Int, twos: Int) -> Int:
    """The bits of the float nearest to `scaled / 2**twos`."""
    var dropped = max(_bit_length(scaled) - 53, twos - 1074)
    if dropped > 61:
        return 0
    var significand = scaled >> dropped
    var remainder = scaled - (significand << dropped)
    significand += Int(remainder + (significand & 1) > Int(1) << (dropped - 1))
    # The hidden bit adds one to the exponent, as does a carry out of the significand.
    var biased = dropped - twos + 1074
    if biased >= 2046:
        return _INFINITY_BITS
    return (biased << 52) + significand
