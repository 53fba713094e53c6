"""Encoding, decoding and validating UTF-8."""

from std.bit import count_leading_zeros
from std.sys._engine import _is_native
from std.sys.info import is_gpu

from ._bytes import _Address, _Bytes, _bytes_of
from ._scan import _BLOCK, _bits, _count_passing, _how_many, _IsOutside, _marks, _span_within

comptime BIGGEST_UTF8_FIRST_BYTE = Byte(0xF4)


@always_inline("builtin")
def _is_continuation(byte: Int) -> Bool:
    return (byte & 0xC0) == 0x80


@always_inline
def _is_boundary(text: _Bytes, index: Int) -> Bool:
    """Whether a codepoint starts, or the text ends, at `index`, which is in range."""
    return index == text.length or not _is_continuation(text[index])


@always_inline
def _width_at(text: _Bytes, index: Int) -> Int:
    """The length of the sequence at `index`. Even in malformed text it stays in range."""
    var lead = text[index]
    if lead < 0xC0:
        return 1
    var width = 2
    if lead >= 0xE0:
        width = 3 if lead < 0xF0 else 4
    return width if index + width <= text.length else 1


def _previous_boundary(text: _Bytes, end: Int) -> Int:
    """Where the codepoint that ends at `end` starts."""
    var index = end - 1
    while index > 0 and _is_continuation(text[index]):
        index -= 1
    return index


def _decode_at(text: _Bytes, index: Int) -> Int:
    var width = _width_at(text, index)
    if width == 1:
        return text[index]
    var code = text[index] & (Int(0x7F) >> width)
    var offset = 1
    while offset < width:
        code = (code << 6) | (text[index + offset] & 0x3F)
        offset += 1
    return code


def _encoded_width(code: Int) -> Int:
    if code < 0x800:
        return 1 if code < 0x80 else 2
    return 3 if code < 0x10000 else 4


def _encode(code: Int, destination: _Address) -> _Bytes:
    var width = _encoded_width(code)
    var rest = code
    var index = width - 1
    while index > 0:
        destination.set(index, (rest & 0x3F) | 0x80)
        rest >>= 6
        index -= 1
    destination.set(0, rest if width == 1 else rest | (Int(0xF00) >> width))
    return _Bytes(destination, width)


def _count_codepoints(text: _Bytes) -> Int:
    return _count_passing(text, _IsOutside(0x80, 0xBF))


def _skip_codepoints(text: _Bytes, var count: Int) -> Int:
    """The offset after `count` codepoints, or -1 if there are not that many."""
    var offset = 0
    if count >= _BLOCK:
        while count >= _BLOCK and offset + _BLOCK <= text.length:
            count -= _how_many(_marks(text.skip(offset), _IsOutside(0x80, 0xBF)))
            offset += _BLOCK
        while not _is_boundary(text, offset):
            offset += 1
    for _ in range(count):
        if offset == text.length:
            return -1
        offset += _width_at(text, offset)
    return offset if count >= 0 else -1


def _checked_width(text: _Bytes, index: Int) -> Int:
    """The length of the valid sequence at `index`, or minus that of the bytes to replace."""
    var lead = text[index]
    if lead < 0x80:
        return 1
    if lead < 0xC2 or lead > Int(BIGGEST_UTF8_FIRST_BYTE):
        return -1
    var width = 2
    if lead >= 0xE0:
        width = 3 if lead < 0xF0 else 4
    # The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    var low = 0x80
    var high = 0xBF
    if lead == 0xE0:
        low = 0xA0
    elif lead == 0xED:
        high = 0x9F
    elif lead == 0xF0:
        low = 0x90
    elif lead == 0xF4:
        high = 0x8F
    for offset in range(1, width):
        if index + offset == text.length:
            return -offset
        var byte = text[index + offset]
        if byte < low or byte > high:
            return -offset
        low = 0x80
        high = 0xBF
    return width


@always_inline
def _is_block_sound(block: _Address) -> Bool:
    """Whether each byte of a block may follow the three before it."""
    var byte, before = block.load[DType.uint8, _BLOCK](0), block.load[DType.uint8, _BLOCK](-1)
    var second, third = block.load[DType.uint8, _BLOCK](-2), block.load[DType.uint8, _BLOCK](-3)
    if _bits[DType.uint32]((byte | third).ge(0x80)) == 0:
        return True
    var wrong = (before.ge(0xC0) | second.ge(0xE0) | third.ge(0xF0)) ^ (byte & 0xC0).eq(0x80)
    wrong |= (byte & 0xFE).eq(0xC0) | byte.gt(BIGGEST_UTF8_FIRST_BYTE)
    wrong |= byte.lt(0xA0).select(before.eq(0xE0), before.eq(0xED)) | byte.lt(0x90).select(before.eq(0xF0), before.eq(0xF4))
    return _bits[DType.uint32](wrong) == 0


def _valid_up_to(text: _Bytes, var index: Int, end: Int) -> Int:
    """Goes by sequences until `end` is reached or one is malformed."""
    while index < end:
        var width = _checked_width(text, index)
        if width < 0:
            break
        index += width
    return index


@no_inline
def _valid_prefix(text: _Bytes) -> Int:
    """How many bytes at the start are well formed."""
    var index = _span_within(text, 0, 0x7F)
    comptime if not is_gpu():
        if _is_native() and index + 2 * _BLOCK <= text.length:
            index = _valid_up_to(text, index, 3)
            if index >= 3:
                var block = index
                while block + _BLOCK <= text.length and _is_block_sound(text.data + block):
                    block += _BLOCK
                # The last sequence may go on into what is left.
                index = _previous_boundary(text, block)
    return _valid_up_to(text, index, text.length)


def _require_utf8(text: _Bytes, problem: StaticString) raises:
    var valid = _valid_prefix(text)
    if valid < text.length:
        raise Error(problem, " at byte ", valid)


def _replace_malformed(text: _Bytes) -> String:
    var result = String(capacity=text.length)
    var rest = text
    while True:
        var valid = _valid_prefix(rest)
        result._append(rest.first(valid))
        if valid == rest.length:
            return result^
        result.write_string("\uFFFD")
        rest = rest.skip(valid - _checked_width(rest, valid))


# The private names by which programs ask the same of Modular's library.


def _is_valid_utf8(span: Span[Byte, ...]) -> Bool:
    return _valid_prefix(_Bytes(_Address(span._address()), len(span))) == len(span)


comptime _is_valid_utf8_comptime = _is_valid_utf8
comptime _is_valid_utf8_runtime = _is_valid_utf8


@always_inline
def _is_utf8_continuation_byte[length: SIMDLength, //](bytes: SIMD[DType.uint8, length]) -> SIMD[DType.bool, length]:
    return (bytes & 0xC0).eq(0x80)


def _count_utf8_continuation_bytes(span: Span[Byte, _]) -> Int:
    return len(span) - _count_codepoints(_bytes_of(span))


@always_inline
def _utf8_byte_type[length: SIMDLength, //](bytes: SIMD[DType.uint8, length]) -> SIMD[DType.uint8, length]:
    """0 for ASCII, 1 for a continuation, and otherwise the length of the sequence that a byte starts."""
    return count_leading_zeros(~bytes)
