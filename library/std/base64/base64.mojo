"""The base 64 and base 16 encodings of RFC 4648."""

from std.collections.string._bytes import _Address, _Bytes, _bytes_of
from std.sys._engine import _is_native

from ._vectors import _BYTES, _DIGITS, _decode_block, _encode_block

comptime _BASE64_DIGITS: StaticString = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
comptime _BASE16_DIGITS: StaticString = "0123456789ABCDEF"
comptime _PADDING = Byte(ord("="))
comptime _NOT_A_DIGIT = -1


def b64encode(input_bytes: Span[mut=False, Byte, _], mut result: String):
    """Replaces `result` with the bytes in base 64, padded with `=`."""
    result = String(unsafe_uninit_length=(len(input_bytes) + 2) // 3 * 4)
    _encode(_bytes_of(input_bytes), result._data())


@no_inline
def _encode(var bytes: _Bytes, var text: _Address):
    while _is_native() and bytes.length >= _DIGITS:
        text.store(0, _encode_block(bytes.data))
        bytes, text = bytes.skip(_BYTES), text + _DIGITS
    while bytes.length > 0:
        var count = min(3, bytes.length)
        var group = 0
        for i in range(count):
            group |= bytes[i] << (16 - 8 * i)
        for i in range(4):
            text.set(i, _BASE64_DIGITS._bytes[(group >> (18 - 6 * i)) & 63] if i <= count else Int(_PADDING))
        bytes, text = bytes.skip(3), text + 4


def b64encode(input_bytes: Span[mut=False, Byte, _]) -> String:
    """Returns the bytes in base 64, padded with `=`."""
    var result = String()
    b64encode(input_bytes, result)
    return result^


def b64encode(input_string: StringSpan[mut=False, _]) -> String:
    """Returns the UTF-8 bytes of a text in base 64."""
    return b64encode(input_string.as_bytes())


@always_inline
def _digit_between[first: StaticString, last: StaticString](byte: Byte, value_of_first: Int) -> Int:
    comptime low = ord(first)
    comptime high = ord(last)
    return Int(byte) - low + value_of_first if low <= Int(byte) <= high else _NOT_A_DIGIT


def _base64_digit(byte: Byte) -> Int:
    return max(
        _digit_between["A", "Z"](byte, 0),
        _digit_between["a", "z"](byte, 26),
        _digit_between["0", "9"](byte, 52),
        _digit_between["+", "+"](byte, 62),
        _digit_between["/", "/"](byte, 63),
    )


def _base16_digit(byte: Byte) -> Int:
    return max(_digit_between["0", "9"](byte, 0), _digit_between["A", "F"](byte, 10), _digit_between["a", "f"](byte, 10))


def _is_white_space(byte: Byte) -> Bool:
    return Int(byte) == ord(" ") or ord("\t") <= Int(byte) <= ord("\r")


def _require_groups_of(size: Int, length: Int) raises:
    if length % size != 0:
        raise Error("ValueError: Input length '", length, "' must be divisible by ", size)


def _unexpected(byte: Byte) -> Error:
    return Error("ValueError: Unexpected character '", chr(Int(byte)), "' encountered")


def b64decode[*, validate: Bool = False](str: StringSpan[mut=False, _]) raises -> List[Byte]:
    """Returns the bytes that a text in base 64 stands for.

    Raises unless it is whole groups of four digits, padded with `=`. White space is skipped, but not with `validate`.
    """
    return _decode(str._bytes, validate)


@no_inline
def _decode_blocks(text: _Bytes, mut result: List[Byte]) -> Int:
    """Says how many digits it took. The list has room for three quarters of the text, and eight bytes more."""
    var at = 0
    while at + _DIGITS <= text.length:
        if not _decode_block(text.data.load[DType.uint8, _DIGITS](at), _bytes_of(result).data + len(result)):
            break
        result._len += _BYTES
        at += _DIGITS
    return at


@no_inline
def _decode(text: _Bytes, validate: Bool) raises -> List[Byte]:
    if validate:
        _require_groups_of(4, text.length)
    var result = List[Byte](capacity=text.length // 4 * 3 + 16)
    var count = 0
    var pending = 0
    var is_padded = False
    var at = 0
    while at < text.length:
        if _is_native() and count % 4 == 0:
            var taken = _decode_blocks(text.skip(at), result)
            count += taken
            at += taken
            if at == text.length:
                break
        var byte = Byte(text[at])
        at += 1
        var place = count % 4
        var digit = _base64_digit(byte)
        if digit != _NOT_A_DIGIT and not (is_padded and place > 0):
            is_padded = False
            pending = (pending << 6) | digit
            if place > 0:
                result.append(Byte(pending >> (6 - 2 * place)))
        elif byte == _PADDING and place >= 2:
            is_padded = True
        elif not validate and _is_white_space(byte):
            continue
        else:
            raise _unexpected(byte)
        count += 1
    _require_groups_of(4, count)
    return result^


def b16encode(str: StringSpan[mut=False, _]) -> String:
    """Returns the UTF-8 bytes of a text in base 16, with capital letters."""
    var digits = _BASE16_DIGITS.as_bytes()
    var result = String(capacity=2 * str.byte_length())
    for byte in str.as_bytes():
        result._append_byte(Int(digits[byte >> 4]))
        result._append_byte(Int(digits[byte & 15]))
    return result^


def b16decode(str: StringSpan[mut=False, _]) raises -> List[Byte]:
    """Returns the bytes that a text in base 16 stands for. Raises unless it is pairs of digits."""
    var text = str.as_bytes()
    _require_groups_of(2, len(text))
    var result = List[Byte](length=len(text) // 2, fill=0)
    for i in range(len(text)):
        var digit = _base16_digit(text[i])
        if digit == _NOT_A_DIGIT:
            raise _unexpected(text[i])
        result[i // 2] = (result[i // 2] << 4) | Byte(digit)
    return result^
