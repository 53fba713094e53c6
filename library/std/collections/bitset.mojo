"""`BitSet`: a set of small numbers, one bit for each."""

from std.bit import pop_count
from std.builtin.debug_assert import _check_bounds


struct BitSet[size: Int](Boolable, Copyable, Defaultable, Equatable, Sized, Writable):
    """A set of the numbers from zero up to `size`, stored inline. Its length is how many are in it."""

    comptime _word_count = (Self.size + 63) >> 6

    # The bits from `size` on are clear.
    var _words: Array[UInt64, Self._word_count]

    def __init__(out self):
        comptime assert Self.size >= 0, "the size of a BitSet cannot be negative"
        self._words = {fill = 0}

    def __init__[length: SIMDLength, //](out self: BitSet[Int(length)], init: SIMD[DType.bool, length]):
        """The positions of the lanes that are true."""
        self = {}
        for lane in range(Int(length)):
            if init[lane]:
                self.set(lane)

    def __init__(out self, *, resized_from: BitSet[_]):
        """The numbers of a set of another size, which must all fit."""
        self = Self(resized_from=resized_from, truncate_set_bits=())
        debug_assert(len(self) == len(resized_from), "resizing a BitSet would lose some of its numbers")

    def __init__(out self, *, resized_from: BitSet[_], truncate_set_bits: Tuple[]):
        """Those numbers of a set of another size that fit."""
        self = Self()
        for i in range(min(Self._word_count, resized_from._word_count)):
            self._words[i] = resized_from._words[i]
        self._clear_padding()

    def _clear_padding(mut self):
        comptime if Self.size & 63 != 0:
            self._words[Self._word_count - 1] &= (UInt64(1) << UInt64(Self.size & 63)) - 1

    def __len__(self) -> Int:
        """The number of bits that are set."""
        var count = 0
        for word in self._words:
            count += Int(pop_count(word))
        return count

    def __bool__(self) -> Bool:
        """Whether any bit is set."""
        for word in self._words:
            if word != 0:
                return True
        return False

    @staticmethod
    @always_inline
    def _bit(idx: Int) -> UInt64:
        _check_bounds(idx, Self.size)
        return UInt64(1) << UInt64(idx & 63)

    @always_inline
    def test(self, idx: Int) -> Bool:
        """Whether a number is in the set."""
        return Self._bit(idx) & self._words.unsafe_get(idx >> 6) != 0

    def test_range[bit_value: Bool, *, lo: Int = 0, hi: Int = Self.size](self) -> Bool:
        """Whether the numbers from `lo` up to `hi` are all in the set, or with `False`, all absent."""
        comptime assert 0 <= lo and lo <= hi and hi <= Self.size, "the range lies outside the BitSet"
        for number in range(lo, hi):
            if self.test(number) != bit_value:
                return False
        return True

    @always_inline
    def set(mut self, idx: Int):
        """Adds a number."""
        var bit = Self._bit(idx)
        self._words.unsafe_get(idx >> 6) |= bit

    @always_inline
    def clear(mut self, idx: Int):
        """Removes a number."""
        var bit = Self._bit(idx)
        self._words.unsafe_get(idx >> 6) &= ~bit

    @always_inline
    def toggle(mut self, idx: Int):
        """Adds a number if it is absent, and removes it otherwise."""
        var bit = Self._bit(idx)
        self._words.unsafe_get(idx >> 6) ^= bit

    def clear_all(mut self):
        """Removes every number."""
        self = Self()

    def set_all(mut self):
        """Adds every number."""
        self.clear_all()
        self.toggle_all()

    def toggle_all(mut self):
        """Replaces the set with its complement."""
        for ref word in self._words:
            word = ~word
        self._clear_padding()

    def union(self, other: Self) -> Self:
        """The numbers that are in either set."""
        var result = self.copy()
        for i in range(Self._word_count):
            result._words[i] |= other._words[i]
        return result^

    def intersection(self, other: Self) -> Self:
        """The numbers that are in both sets."""
        var result = self.copy()
        for i in range(Self._word_count):
            result._words[i] &= other._words[i]
        return result^

    def difference(self, other: Self) -> Self:
        """The numbers that are not in `other`."""
        var result = self.copy()
        for i in range(Self._word_count):
            result._words[i] &= ~other._words[i]
        return result^

    def write_to(self, mut writer: Some[Writer]):
        writer.write("{")
        var separator: StaticString = ""
        for number in range(Self.size):
            if self.test(number):
                writer.write(separator, number)
                separator = ", "
        writer.write("}")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("BitSet[", Self.size, "](", self, ")")


@always_inline
def _word_index(idx: Int) -> Int:
    return idx >> 6


@always_inline
def _bit_mask(idx: Int) -> Int:
    return 1 << (idx & 63)


@always_inline
def _check_index_bounds[operation_name: StaticString](idx: Int, max_size: Int):
    _check_bounds(idx, max_size)
