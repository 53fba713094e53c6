"""Reading numbers as they are usually written, eight digits at a time. `_parsing` takes whatever this declines."""

from std.format._scaling import _high, _product, _small_power_of_five

from ._bytes import _Bytes, _shifted_up
from ._scan import _first

comptime _EACH_BYTE = UInt64(0x0101_0101_0101_0101)


@always_inline
def _value_of_eight(digits: UInt64) -> UInt64:
    """Each byte is a digit's value, the first in the lowest. Each step joins all the neighbours at once."""
    var twos = (digits * (10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF
    var fours = (twos * (100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF
    return fours * (10_000 << 32 | 1) >> 32


@always_inline
def _non_digits(values: UInt64) -> UInt64:
    """The top bit of the first byte that is above nine, and of none before it."""
    return (values | (values + 0x76 * _EACH_BYTE)) & 0x80 * _EACH_BYTE


@always_inline
def _last_bytes(word: UInt64, count: Int) -> UInt64:
    """Moves the first `count` bytes, from 1 to 8, to the end."""
    return _shifted_up(word, 8 - count)


@always_inline
def _plain_natural(text: _Bytes) -> Int:
    """The value of up to 18 decimal digits, or -1 for any other text."""
    if (text.length - 1).cast[DType.uint]() >= 18:
        return -1
    var at = ((text.length - 1) & 7) + 1
    var digits = _last_bytes(text.word() ^ 0x30 * _EACH_BYTE, at)
    var wrong = _non_digits(digits)
    var value = _value_of_eight(digits)
    while at < text.length:
        digits = text.data.load[DType.uint64, 1](at) ^ 0x30 * _EACH_BYTE
        wrong |= _non_digits(digits)
        value = value * 100_000_000 + _value_of_eight(digits)
        at += 8
    return value.cast[DType.int]() if wrong == 0 else -1


struct _DigitReader(TrivialRegisterPassable):
    """Reads runs of digits from a text, as one number."""

    var text: _Bytes
    var at: Int
    var value: UInt64
    var lost: UInt64
    """Not zero if the number has overflowed."""

    @always_inline
    def __init__(out self, text: _Bytes):
        self.text = text
        self.at = 0
        self.value = 0
        self.lost = 0

    @always_inline
    def _ahead(self) -> UInt64:
        """The next eight bytes, with zeros past the end."""
        if self.text.length < 8:
            return self.text.word() >> (8 * self.at & 63).cast[DType.uint64]()
        var start = min(self.at, self.text.length - 8)
        return self.text.data.load[DType.uint64, 1](start) >> (8 * (self.at - start)).cast[DType.uint64]()

    @always_inline
    def _push(mut self, digits: UInt64, count: Int):
        var power = _small_power_of_five(count) << count.cast[DType.uint64]()
        var wide = _product(self.value, power) + _value_of_eight(digits).cast[DType.uint128]()
        self.value = wide.cast[DType.uint64]()
        self.lost |= _high(wide)
        self.at += count

    @always_inline
    def read_run(mut self) -> Int:
        """Says how many digits there were."""
        var start = self.at
        var digits = self._ahead() ^ 0x30 * _EACH_BYTE
        while _non_digits(digits) == 0:
            self._push(digits, 8)
            digits = self._ahead() ^ 0x30 * _EACH_BYTE
        var count = _first(_non_digits(digits).cast[DType.int]()) >> 3
        self._push(_last_bytes(digits << 8, count + 1), count)
        return self.at - start

    @always_inline
    def skip(mut self, byte: Int) -> Bool:
        var is_there = self.at < self.text.length and self.text[self.at] == byte
        self.at += Int(is_there)
        return is_there
