"""Searching, trimming and rewriting text, for `String` and `StringSpan` alike."""

from std.os import abort

from ._bytes import _Bytes
from ._scan import _BLOCK, _count_passing, _Is, _span_within
from ._substring import _search
from ._utf8 import _count_codepoints, _decode_at, _previous_boundary, _width_at


def _clamp_offset(offset: Int, length: Int) -> Int:
    """A search position, where a negative one counts from the end."""
    return max(offset + length, 0) if offset < 0 else min(offset, length)


def _find[backward: Bool = False](text: _Bytes, needle: _Bytes, start: Int) -> Int:
    var lowest = _clamp_offset(start, text.length)
    var found = _search[backward](text.skip(lowest), needle)
    return found if found < 0 else lowest + found


def _count(text: _Bytes, needle: _Bytes) -> Int:
    if needle.length == 0:
        return _count_codepoints(text) + 1
    if needle.length == 1:
        return _count_passing(text, _Is(needle[0]))
    var count = 0
    var index = _find(text, needle, 0)
    while index >= 0:
        count += 1
        index = _find(text, needle, index + needle.length)
    return count


def _window(text: _Bytes, start: Int, end: Int) -> _Bytes:
    """What `startswith` and `endswith` look at. An `end` of -1 is the end of the text."""
    var low = _clamp_offset(start, text.length)
    var high = text.length if end == -1 else _clamp_offset(end, text.length)
    return text.between(low, max(low, high))


def _replace(text: _Bytes, old: _Bytes, new: _Bytes) -> String:
    var result = String(capacity=text.length)
    var done = 0
    if old.length == 0:
        while done < text.length:
            var end = done + _width_at(text, done)
            result._append(new)
            result._append(text.between(done, end))
            done = end
        return result^
    var index = _find(text, old, 0)
    while index >= 0:
        result._append(text.between(done, index))
        result._append(new)
        done = index + old.length
        index = _find(text, old, done)
    result._append(text.skip(done))
    return result^


@no_inline
def _concatenate(left: _Bytes, right: _Bytes, out result: String):
    result = String(capacity=left.length + right.length)
    result._append(left)
    result._append(right)


def _repeat(text: _Bytes, count: Int) -> String:
    if count <= 0 or text.length == 0:
        return String()
    if count > Int.MAX // text.length:
        abort("the repeated string is too long")
    var total = text.length * count
    var result = String(unsafe_uninit_length=total)
    var data = result._data()
    data.copy_from(text)
    var done = text.length
    while done < total:
        var step = min(done, total - done)
        (data + done).copy_from(_Bytes(data, step))
        done += step
    return result^


def _pad(text: _Bytes, fill: _Bytes, before: Int, after: Int) -> String:
    if fill.length != 1:
        abort("fill char needs to be a one byte literal")
    var result = String(unsafe_uninit_length=max(before, 0) + text.length + max(after, 0))
    result._data().fill(Byte(fill[0]), result.byte_length())
    (result._data() + max(before, 0)).copy_from(text)
    return result^


@always_inline
def _is_posix_space(code: Int) -> Bool:
    if code > 0x20:
        return False
    return code >= 0x1C and code != 0x1F or (code >= 0x09 and code <= 0x0D)


@always_inline
def _is_wide_line_break(code: Int) -> Bool:
    return code == 0x85 or code == 0x2028 or code == 0x2029


@always_inline
def _space_width(text: _Bytes, index: Int) -> Int:
    """The length of the whitespace character at `index`, or 0."""
    var byte = text[index]
    if byte < 0xC2:
        return Int(_is_posix_space(byte))
    if _is_wide_line_break(_decode_at(text, index)):
        return _width_at(text, index)
    return 0


@always_inline
def _line_break_width(text: _Bytes, index: Int) -> Int:
    """The length of the line ending at `index`, or 0."""
    var byte = text[index]
    if byte == 0x20 or byte == 0x09:
        return 0
    if byte == 0x0D and index + 1 < text.length and text[index + 1] == 0x0A:
        return 2
    return _space_width(text, index)


def _skip_spaces(text: _Bytes, start: Int) -> Int:
    var index = start
    while index < text.length:
        var width = _space_width(text, index)
        if width == 0:
            break
        index += width
    return index


def _lstrip_spaces(text: _Bytes) -> _Bytes:
    var start = 0
    while start < text.length and _is_posix_space(text[start]):
        start += 1
    return text.skip(start)


def _rstrip_spaces(text: _Bytes) -> _Bytes:
    var end = text.length
    while end > 0 and _is_posix_space(text[end - 1]):
        end -= 1
    return text.first(end)


struct _Characters:
    """A text as a set of codepoints. It is searched, until that has taken longer than making a table would."""

    comptime _TABLE_BYTES = (1 << 21) // 8

    var _text: _Bytes
    var _searched: Int
    var _table: List[Byte]

    def __init__(out self, text: _Bytes):
        self._text = text
        self._searched = 0
        self._table = []

    def has(mut self, character: _Bytes) -> Bool:
        if self._searched < Self._TABLE_BYTES:
            self._searched += max(self._text.length - _BLOCK, 0)
            return _find(self._text, character, 0) >= 0
        return self._is_in_table(_decode_at(character, 0))

    @no_inline
    def _is_in_table(mut self, code: Int) -> Bool:
        if not self._table:
            self._table = List[Byte](length=Self._TABLE_BYTES, fill=0)
            var at = 0
            while at < self._text.length:
                var member = _decode_at(self._text, at)
                self._table.unsafe_get(member >> 3) |= Byte(1 << (member & 7))
                at += _width_at(self._text, at)
        return self._table.unsafe_get(code >> 3) & Byte(1 << (code & 7)) != 0


@no_inline
def _lstrip(text: _Bytes, chars: _Bytes) -> _Bytes:
    var unwanted = _Characters(chars)
    var start = 0
    while start < text.length:
        var end = start + _width_at(text, start)
        if not unwanted.has(text.between(start, end)):
            break
        start = end
    return text.skip(start)


@no_inline
def _rstrip(text: _Bytes, chars: _Bytes) -> _Bytes:
    var unwanted = _Characters(chars)
    var end = text.length
    while end > 0:
        var start = _previous_boundary(text, end)
        if not unwanted.has(text.between(start, end)):
            break
        end = start
    return text.first(end)


@always_inline
def _all_between(text: _Bytes, low: Int, high: Int) -> Bool:
    return _span_within(text, UInt8(low), UInt8(high)) == text.length


def _append_escape(mut result: String, marker: _Bytes, code: Int, digits: Int):
    result._append(marker)
    var hexadecimal = "0123456789abcdef"._view()
    for i in range(digits):
        result._append_byte(hexadecimal[(code >> (4 * (digits - 1 - i))) & 15])


def _quote(text: _Bytes, quote: Int, *, only_ascii: Bool) -> String:
    """The text as a literal between two `quote` characters."""
    var result = String(capacity=text.length + 2)
    result._append_byte(quote)
    var index = 0
    while index < text.length:
        var code = _decode_at(text, index)
        var end = index + _width_at(text, index)
        if code == quote or code == 0x5C:
            result._append_byte(0x5C)
            result._append_byte(code)
        elif code == 0x09:
            result.write_string("\\t")
        elif code == 0x0A:
            result.write_string("\\n")
        elif code == 0x0D:
            result.write_string("\\r")
        elif code >= 0x20 and code != 0x7F and (code < 0x80 or not only_ascii):
            result._append(text.between(index, end))
        elif code < 0x100:
            _append_escape(result, "\\x"._view(), code, 2)
        elif code < 0x10000:
            _append_escape(result, "\\u"._view(), code, 4)
        else:
            _append_escape(result, "\\U"._view(), code, 8)
        index = end
    result._append_byte(quote)
    return result^
