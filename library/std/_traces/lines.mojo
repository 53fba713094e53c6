"""What the traces of errors and of faults have in common."""

from std.collections.string._bytes import _Scratch
from std.format._numbers import _format_decimal

comptime _MOST_LINES = 128


@no_inline
def write_number(mut writer: Some[Writer], before: StaticString, number: Int):
    var digits = _Scratch[3]()
    writer.write_string(before)
    writer.write_string(_format_decimal(digits.end(), number).text())
    _ = digits^


def write_count(mut writer: Some[Writer], count: Int):
    """Ends a line."""
    if count > 1:
        write_number(writer, ", ", count)
    writer.write_string(" times\n" if count > 1 else "\n")


struct Tally:
    """Distinct addresses in the order in which they first came, and how often each did."""

    var length: Int
    var left_out: Int
    var _pairs: _Scratch[2 * _MOST_LINES]

    @always_inline
    def __init__(out self):
        self.length = 0
        self.left_out = 0
        self._pairs = {}

    @always_inline
    def value(mut self, i: Int) -> Int:
        return self._pairs.start().load[DType.int, 1](16 * i)

    @always_inline
    def count(mut self, i: Int) -> Int:
        return self._pairs.start().load[DType.int, 1](16 * i + 8)

    @no_inline
    def add(mut self, value: Int):
        var i = 0
        while i < self.length and self.value(i) != value:
            i += 1
        if i == _MOST_LINES:
            self.left_out += 1
            return
        var count = self.count(i) if i < self.length else 0
        self._pairs.start().store(16 * i, SIMD[DType.int, 2](value, count + 1))
        self.length = max(self.length, i + 1)

    def write_rest(self, mut writer: Some[Writer]):
        if self.left_out > 0:
            write_number(writer, "    ... and ", self.left_out)
            writer.write_string(" more\n")
