"""Finding a text in another, from either end, in time that is linear in their lengths."""

from ._bytes import _Bytes
from ._scan import _BLOCK, _common_length, _find_byte, _first, _Is, _last, _marks, _rfind_byte


def _search[backward: Bool](text: _Bytes, needle: _Bytes) -> Int:
    """The offset of the first or the last occurrence, or -1."""
    if needle.length > 1:
        return _search_by_probes[backward](text, needle)
    if needle.length == 1:
        comptime if backward:
            return _rfind_byte(text, needle[0])
        else:
            return _find_byte(text, needle[0])
    return text.length if backward else 0


@no_inline
def _search_by_probes[backward: Bool](text: _Bytes, needle: _Bytes) -> Int:
    """Compares the needle only where two of its bytes match. One of them is that at which it last failed."""
    var starts = text.length - needle.length + 1
    var probe = needle.length - 1
    var wasted = 0
    var done = 0
    while done < starts:
        var count = min(starts - done, _BLOCK)
        var block = starts - done - count if backward else done
        var candidates = _marks(text.skip(block).first(count), _Is(needle[0]))
        candidates &= _marks(text.skip(block + probe).first(count), _Is(needle[probe]))
        done += count
        if candidates == 0:
            continue
        while candidates != 0:
            var lane = _last(candidates) if backward else _first(candidates)
            var same = _common_length(text.skip(block + lane), needle)
            if same == needle.length:
                return block + lane
            probe = same
            wasted += same
            candidates ^= 1 << lane
        # Comparing a block takes about as long as the other search takes for a byte.
        if wasted > 2 * _BLOCK * (done + needle.length):
            return _search_two_way[backward](text, needle)
    return -1


@fieldwise_init
struct _Reading[backward: Bool](TrivialRegisterPassable):
    """Bytes as they are met from one end."""

    var bytes: _Bytes

    @always_inline
    def __getitem__(self, index: Int) -> Int:
        return self.bytes[self.bytes.length - 1 - index if Self.backward else index]

    def greatest_suffix(self, *, sign: Int, mut period: Int) -> Int:
        """Where that starts, by the order of bytes or with a `sign` of -1 by its reverse. It has the `period`."""
        var best = 0
        var rival = 1
        var same = 0
        period = 1
        while rival + same < self.bytes.length:
            var lead = sign * (self[rival + same] - self[best + same])
            if lead > 0:
                best = rival
                rival += 1
                same = 0
                period = 1
            elif lead < 0 or same + 1 == period:
                rival += same + 1
                same = 0
                if lead < 0:
                    period = rival - best
            else:
                same += 1
        return best


@no_inline
def _search_two_way[backward: Bool](haystack: _Bytes, sought: _Bytes) -> Int:
    """Crochemore and Perrin's "Two-way string-matching", which needs no table."""
    var text, needle = _Reading[backward](haystack), _Reading[backward](sought)
    var length = sought.length
    var period, other_period = 0, 0
    var cut = needle.greatest_suffix(sign=1, period=period)
    var other_cut = needle.greatest_suffix(sign=-1, period=other_period)
    if other_cut > cut:
        cut, period = other_cut, other_period

    # After a shift by the period of the whole needle, this much of it is known to match.
    var overlap = length - period
    for i in range(cut):
        if needle[i] != needle[i + period]:
            overlap = 0
            period = max(cut, length - cut) + 1
            break

    var start = 0
    var known = 0
    while start + length <= haystack.length:
        var right = max(cut, known)
        while right < length and needle[right] == text[start + right]:
            right += 1
        if right < length:
            start += right - cut + 1
            known = 0
            continue
        var left = cut
        while left > known and needle[left - 1] == text[start + left - 1]:
            left -= 1
        if left <= known:
            return haystack.length - length - start if backward else start
        start += period
        known = overlap
    return -1
