"""Reading the tables of `_unicode_data`: sorted records of hexadecimal fields."""

from std.bit import byte_swap

from ._bytes import _Bytes

comptime _CODE_DIGITS = 5
"""The width of a codepoint in a record. Nothing changes above U+FFFFF."""


def _hexadecimal(digits: _Bytes) -> Int:
    var value = 0
    for i in range(digits.length):
        var digit = digits[i]
        value = 16 * value + (digit - 0x30 if digit <= 0x39 else digit - 0x57)
    return value


def _code_field(record: _Bytes, position: Int) -> Int:
    return _hexadecimal(record.skip(position * _CODE_DIGITS).first(_CODE_DIGITS))


def _record_for(table: _Bytes, width: Int, code: Int) -> _Bytes:
    """The last record whose first field is at most `code`, or else the first record."""
    # Fields of one width are in the order of their text, so the code is spelled out once and none is parsed.
    var sought = 0
    for position in range(_CODE_DIGITS):
        var digit = (min(code, 0xFFFFF) >> (4 * position)) & 15
        sought |= (digit + 0x30 if digit < 10 else digit + 0x57) << (8 * position)
    var low = 0
    var count = table.length // width
    while count > 1:
        var half = count >> 1
        var field = table.data + (low + half) * width
        var head = byte_swap(field.load[DType.uint32, 1](0)).cast[DType.int]()
        low += half if head << 8 | field[4] <= sought else 0
        count -= half
    return table.skip(low * width).first(width)
