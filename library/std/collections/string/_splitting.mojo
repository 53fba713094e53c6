"""Cutting text into parts. A negative `most` is no limit on the cuts."""

from ._algorithms import _find, _line_break_width, _skip_spaces, _space_width
from ._bytes import _Bytes
from ._scan import _ByteTest, _Hits, _Is, _Lanes, _Mask
from ._utf8 import _width_at

comptime _Parts = List[StringSpan[ImmUntrackedOrigin]]


@fieldwise_init
struct _MayStartSpace(_ByteTest):
    """Passes the bytes up to `highest`, and the first ones of the line breaks beyond ASCII."""

    var highest: UInt8

    @always_inline
    def passes[width: SIMDLength, //](self, bytes: _Lanes[width]) -> _Mask[width]:
        return bytes.le(_Lanes[width](fill=self.highest)) | (bytes | 0x20).eq(0xE2)


@no_inline
def _split_at_byte(text: _Bytes, byte: Int, most: Int) -> _Parts:
    var parts = _Parts(capacity=8)
    var separators = _Hits(text, _Is(byte))
    var start = 0
    while start <= text.length:
        var end = text.length if len(parts) == most else separators.next()
        parts.append(text.between(start, end).text())
        start = end + 1
    return parts^


@no_inline
def _split_at_text(text: _Bytes, separator: _Bytes, most: Int) -> _Parts:
    var parts = _Parts(capacity=8)
    var start = 0
    var search = 0
    while len(parts) != most and search <= text.length:
        var end = _find(text, separator, search)
        if end < 0:
            break
        parts.append(text.between(start, end).text())
        start = end + separator.length
        search = start
        # The empty separator occurs once at every codepoint boundary.
        if separator.length == 0:
            search += _width_at(text, end) if end < text.length else 1
    parts.append(text.skip(start).text())
    return parts^


@no_inline
def _split_words(text: _Bytes, most: Int) -> _Parts:
    var words = _Parts(capacity=8)
    var spaces = _Hits(text, _MayStartSpace(0x20))
    var start = 0
    while len(words) != most:
        var end = spaces.next()
        if end == text.length:
            break
        var width = 1 if text[end] == 0x20 else _space_width(text, end)
        if width > 0:
            if end > start:
                words.append(text.between(start, end).text())
            start = end + width
    start = _skip_spaces(text, start)
    if start < text.length:
        words.append(text.skip(start).text())
    return words^


@no_inline
def _split_lines(text: _Bytes, keep_ends: Bool) -> _Parts:
    var lines = _Parts()
    var breaks = _Hits(text, _MayStartSpace(0x1E))
    var start = 0
    while True:
        var end = breaks.next()
        if end == text.length:
            break
        var width = 1 if text[end] == 0x0A else _line_break_width(text, end)
        # The line feed after a carriage return has been dealt with.
        if width > 0 and end >= start:
            lines.append(text.between(start, end + width if keep_ends else end).text())
            start = end + width
    if start < text.length:
        lines.append(text.skip(start).text())
    return lines^
