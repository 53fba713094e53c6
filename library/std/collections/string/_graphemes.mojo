"""Extended grapheme clusters, by the rules of Unicode Standard Annex #29."""

from ._bytes import _Bytes
from ._tables import _CODE_DIGITS, _hexadecimal, _record_for
from ._unicode_data import (
    _CONJUNCT_EXTEND,
    _CONSONANT,
    _CONTROL,
    _EXTEND,
    _GRAPHEME_CLASSES,
    _JOINER,
    _LEADING_JAMO,
    _LINKER,
    _OTHER,
    _PICTOGRAPH,
    _PREPEND,
    _REGIONAL_INDICATOR,
    _SPACING_MARK,
    _SYLLABLE,
    _TRAILING_JAMO,
    _VOWEL_JAMO,
)
from ._utf8 import _decode_at, _previous_boundary, _width_at

comptime _CR = 0x0D
comptime _LF = 0x0A


def _class_of(code: Int) -> Int:
    if code < 0x80:
        return _CONTROL if code < 0x20 or code == 0x7F else _OTHER
    var record = _record_for(_GRAPHEME_CLASSES._view(), _CODE_DIGITS + 1, code)
    return _hexadecimal(record.skip(_CODE_DIGITS))


def _extends(kind: Int) -> Bool:
    return kind == _EXTEND or kind == _CONJUNCT_EXTEND or kind == _LINKER


struct _Cluster:
    """What the rules need to know about the codepoints of a cluster so far."""

    var _last: Int
    """The class of the last one. A Hangul syllable counts as the jamo that it ends in."""

    var _in_emoji: Bool
    """They end in a pictograph, extenders, and perhaps one joiner."""

    var _in_conjunct: Bool
    """They end in an Indic consonant and marks."""

    var _linked: Bool
    """One of those marks is a linker."""

    var _half_flag: Bool

    def __init__(out self):
        # Like a prepended character, the start of a cluster takes whatever follows.
        self._last = _PREPEND
        self._in_emoji = False
        self._in_conjunct = False
        self._linked = False
        self._half_flag = False

    def takes(self, kind: Int) -> Bool:
        if kind == _CONTROL:
            return False
        if _extends(kind) or kind == _JOINER or kind == _SPACING_MARK:
            return True
        if self._last == _PREPEND:
            return True
        if kind == _PICTOGRAPH:
            return self._in_emoji and self._last == _JOINER
        if kind == _CONSONANT:
            return self._in_conjunct and self._linked
        if kind == _REGIONAL_INDICATOR:
            return self._half_flag
        if kind == _LEADING_JAMO or kind == _SYLLABLE:
            return self._last == _LEADING_JAMO
        if kind == _VOWEL_JAMO:
            return self._last == _LEADING_JAMO or self._last == _VOWEL_JAMO
        if kind == _TRAILING_JAMO:
            return self._last == _VOWEL_JAMO or self._last == _TRAILING_JAMO
        return False

    def add(mut self, kind: Int, code: Int):
        self._in_emoji = kind == _PICTOGRAPH or (
            self._in_emoji
            and self._last != _JOINER
            and (_extends(kind) or kind == _JOINER)
        )
        if kind == _LINKER:
            self._linked = True
        elif kind != _CONJUNCT_EXTEND and kind != _JOINER:
            self._in_conjunct = kind == _CONSONANT
            self._linked = False
        self._half_flag = kind == _REGIONAL_INDICATOR and not self._half_flag
        self._last = kind
        if kind == _SYLLABLE:
            var is_open = (code - 0xAC00) % 28 == 0
            self._last = _VOWEL_JAMO if is_open else _TRAILING_JAMO


@always_inline
def _grapheme_end(text: _Bytes, start: Int) -> Int:
    """Where the cluster that begins at `start` ends."""
    var byte = text[start]
    if byte < 0x80 and byte != _CR:
        if start + 1 == text.length or text[start + 1] < 0x80:
            return start + 1
    return _cluster_end(text, start)


def _cluster_end(text: _Bytes, start: Int) -> Int:
    if text[start] == _CR and start + 1 < text.length and text[start + 1] == _LF:
        return start + 2
    var cluster = _Cluster()
    var at = start
    while at < text.length:
        var code = _decode_at(text, at)
        var kind = _class_of(code)
        if not cluster.takes(kind):
            break
        cluster.add(kind, code)
        at += _width_at(text, at)
    # A control character stands alone.
    return at if at > start else start + _width_at(text, start)


def _may_join(text: _Bytes, start: Int) -> Bool:
    """Whether the codepoint at `start`, which is not the first, may be in one cluster with the one before it."""
    var before = _previous_boundary(text, start)
    var code = _decode_at(text, before)
    var kind, previous = _class_of(_decode_at(text, start)), _class_of(code)
    if kind == _CONTROL or previous == _CONTROL:
        return code == _CR and text[start] == _LF
    # All that came earlier is taken to be in favour.
    var cluster = _Cluster()
    cluster._in_emoji = cluster._in_conjunct = cluster._linked = True
    cluster.add(previous, code)
    return cluster.takes(kind) and (kind != _CONSONANT or previous == _PREPEND or _follows_linker(text, start))


def _follows_linker(text: _Bytes, var start: Int) -> Bool:
    while start > 0:
        start = _previous_boundary(text, start)
        var kind = _class_of(_decode_at(text, start))
        if kind != _CONJUNCT_EXTEND and kind != _JOINER:
            return kind == _LINKER
    return False


def _is_regional_indicator(text: _Bytes, start: Int) -> Bool:
    return text[start] == 0xF0 and _class_of(_decode_at(text, start)) == _REGIONAL_INDICATOR


def _ends_in_two_flags(text: _Bytes) -> Bool:
    """A flag is two regional indicators, of four bytes each."""
    for back in range(4, 20, 4):
        if back > text.length or not _is_regional_indicator(text, text.length - back):
            return False
    return True


def _last_grapheme_start(text: _Bytes, *, ends_paired: Bool) -> Int:
    """Where the last cluster of a text that is not empty begins.

    `ends_paired` says that a regional indicator, which started a cluster, was cut from its end.
    """
    if ends_paired and _ends_in_two_flags(text):
        return text.length - 8
    # The rules only run forwards, so back up to a sure boundary first.
    var start = _previous_boundary(text, text.length)
    while start > 0 and _may_join(text, start):
        start = _previous_boundary(text, start)
    while True:
        var end = _grapheme_end(text, start)
        if end == text.length:
            return start
        start = end


def _skip_graphemes(text: _Bytes, start: Int, count: Int) -> Int:
    """The offset `count` clusters after `start`, or the end if that comes first."""
    var at = start
    var left = count
    while left > 0 and at < text.length:
        at = _grapheme_end(text, at)
        left -= 1
    return at


def _count_graphemes(text: _Bytes) -> Int:
    var count = 0
    var at = 0
    while at < text.length:
        at = _grapheme_end(text, at)
        count += 1
    return count
