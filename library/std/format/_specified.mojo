"""The text of a value under a format specifier."""

from std.math import isfinite
from std.os import abort

from ._decimal_digits import _Digits
from ._numbers import _format_magnitude
from ._specifier import _FLOAT, _INTEGER, _TEXT, _Specifier, _specifier_problem
from .tstring import TString
from std.collections.string._bytes import _Scratch

comptime _NUMBERS = [
    DType.int, DType.float64, DType.float32, DType.uint, DType.int8, DType.uint8, DType.int16, DType.uint16,
    DType.int32, DType.uint32, DType.int64, DType.uint64, DType.int128, DType.uint128, DType.int256, DType.uint256,
    DType.float16, DType.bfloat16,
]


def _kind_of[T: AnyType]() -> Int:
    comptime for dtype in _NUMBERS:
        comptime if T == Scalar[dtype]:
            return _FLOAT if dtype.is_floating_point() else _INTEGER
    return _INTEGER if T == Bool else _TEXT


def _specified[T: Writable](value: T, text: StringSpan) raises -> String:
    if not text:
        return String(value)
    comptime kind = _kind_of[T]()
    var specifier = _Specifier(text, kind)
    comptime if T == Bool:
        return _number(Int(rebind[Bool](value)), specifier)
    elif kind != _TEXT:
        comptime for dtype in _NUMBERS:
            comptime if T == Scalar[dtype]:
                return _number(rebind[Scalar[dtype]](value), specifier)
    return _text(String(value), specifier)


@always_inline
def _specified_field[T: Writable](value: T, text: StringLiteral) -> String:
    """A field of a t-string."""
    comptime problem = _specifier_problem(type_of(text)(), _kind_of[T]())
    comptime assert problem.byte_length() == 0, problem
    return _specified_or_abort(value, text)


def _specified_field[T: Writable](value: T, text: TString) -> String:
    return _specified_or_abort(value, String(text))


def _specified_or_abort[T: Writable](value: T, text: StringSpan) -> String:
    try:
        return _specified(value, text)
    except error:
        abort(error)


def _text(text: StringSpan, specifier: _Specifier) -> String:
    var kept = String()
    var count = 0
    for character in text.codepoint_slices():
        if count == specifier.precision:
            break
        kept += character
        count += 1
    return _padded("", kept, specifier, "<")


def _padded(prefix: String, body: String, specifier: _Specifier, usual: StaticString) -> String:
    var room = max(0, specifier.width - prefix.byte_length() - body.count_codepoints())
    var fill = specifier.fill or " "
    var align = specifier.align or String(usual)
    if align == "=":
        return prefix + fill * room + body
    var before = 0 if align == "<" else room if align == ">" else room // 2
    return fill * before + prefix + body + fill * (room - before)


def _number[dtype: DType, //](value: Scalar[dtype], specifier: _Specifier) raises -> String:
    comptime if dtype.is_floating_point():
        return _float(value.cast[DType.float64](), String(abs(value)), specifier)
    else:
        if specifier.is_any("eEfFgG%"):
            return _float(value.cast[DType.float64](), "", specifier)
        if specifier.type == "c":
            var code = value.cast[DType.int]()
            if code.cast[dtype]() != value or not (0 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF):
                raise Error(value, " is not the number of a character")
            return _padded("", chr(code), specifier, ">")
        var radix = 16 if specifier.is_any("xX") else 8 if specifier.type == "o" else 2 if specifier.type == "b" else 10
        var buffer = _Scratch[32]()
        var digits = String(_format_magnitude(buffer.end(), value, radix).text())
        return _laid_out(value < 0, digits, "", specifier)


def _float(value: Float64, shortest: String, specifier: _Specifier) -> String:
    var number = value * 100 if specifier.type == "%" else value
    var suffix = "%" if specifier.type == "%" else ""
    var is_negative = number < 0 or (number == 0 and 1 / number < 0)
    if not isfinite(number):
        return _laid_out(is_negative, "", String(abs(number)) + suffix, specifier)
    var digits = _Digits(number)
    var text = shortest
    if specifier.type or specifier.precision >= 0:
        text = _rounded(digits, specifier) + suffix
    elif specifier.is_alternate and "." not in shortest:
        text = shortest.replace("e", ".e")
    if specifier.drops_negative_zero and len(digits.digits) == 0:
        is_negative = False
    var rest = text.lstrip("0123456789")
    var whole = text[byte = : text.byte_length() - rest.byte_length()]
    return _laid_out(is_negative, String(whole), String(rest), specifier)


def _rounded(mut digits: _Digits, specifier: _Specifier) -> String:
    var places = specifier.precision if specifier.precision >= 0 else 6
    var has_exponent = specifier.is_any("eE")
    if specifier.is_any("eEfF%"):
        digits.round_to(places + (1 if has_exponent else digits.point))
    else:
        var significant = max(places, 1)
        digits.round_to(significant)
        # With no type, a number without an exponent always has a digit after its point.
        var fewest = Int(specifier.type == "")
        has_exponent = not -4 < digits.point <= significant - fewest
        var shown = significant if specifier.is_alternate else len(digits.digits)
        places = max(shown - 1, 0) if has_exponent else max(shown - digits.point, fewest)
    var point = 1 if has_exponent else digits.point
    var text = digits.text(min(point - 1, 0), point)
    if places > 0 or specifier.is_alternate:
        text += "." + digits.text(point, point + places)
    if has_exponent:
        var exponent = digits.point - 1
        text += String("e-" if exponent < 0 else "e+", "0" if abs(exponent) < 10 else "", abs(exponent))
    return text^


def _laid_out(is_negative: Bool, digits: String, rest: String, specifier: _Specifier) -> String:
    """`digits` are those before the point, which may be grouped."""
    var prefix = String("-") if is_negative else specifier.sign.replace("-", "")
    if specifier.is_alternate and specifier.is_any("boxX"):
        prefix += "0" + specifier.type
    var body = digits
    if specifier.grouping and digits:
        # Zeros that fill the field are grouped too.
        var is_filled = specifier.fill == "0" and specifier.align == "="
        var least = specifier.width - prefix.byte_length() - rest.byte_length() if is_filled else 0
        body = _grouped(digits, specifier.grouping, 4 if specifier.is_any("boxX") else 3, least)
    body += rest
    return _padded(prefix, body.upper() if specifier.is_any("XEFG") else body, specifier, ">")


def _grouped(digits: String, separator: String, size: Int, least: Int) -> String:
    var given = digits.byte_length()
    var count = max(given, least - (least - 1) // (size + 1))
    var result = String()
    for left in range(count, 0, -1):
        if left < count and left % size == 0:
            result += separator
        result._append_byte(digits._view()[given - left] if left <= given else 0x30)
    return result^
