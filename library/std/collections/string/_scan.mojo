"""Looking at text a block of bytes at a time. What is found in a block is an `Int` with one bit for each byte.

Nothing is read outside the text. The interpreter and GPUs have no quick vectors of bytes, and look at each alone.
"""

from std.sys._engine import _is_native
from std.sys.info import is_gpu

from ._bytes import _Bytes

comptime _BLOCK = 32
comptime _Lanes[width: SIMDLength] = SIMD[DType.uint8, width]
comptime _Mask[width: SIMDLength] = SIMD[DType.bool, width]


trait _ByteTest(TrivialRegisterPassable):
    def passes[width: SIMDLength, //](self, bytes: _Lanes[width]) -> _Mask[width]:
        ...


@fieldwise_init
struct _Is(_ByteTest):
    var byte: Int

    @always_inline
    def passes[width: SIMDLength, //](self, bytes: _Lanes[width]) -> _Mask[width]:
        return bytes.eq(_Lanes[width](fill=self.byte.cast[DType.uint8]()))


@fieldwise_init
struct _IsOutside(_ByteTest):
    var low: UInt8
    var high: UInt8

    @always_inline
    def passes[width: SIMDLength, //](self, bytes: _Lanes[width]) -> _Mask[width]:
        return (bytes - _Lanes[width](fill=self.low)).gt(_Lanes[width](fill=self.high - self.low))


@always_inline
def _bits[width: SIMDLength, //, dtype: DType](mask: _Mask[width]) -> Int:
    """`dtype` is unsigned, and has a bit for each lane."""
    var bits = __mlir_op.`simd.bitcast`[_type=Scalar[dtype]._mlir_type](mask._mlir_value)
    return Scalar[dtype](mlir_value=bits).cast[DType.int]()


@always_inline("builtin")
def _first(marks: Int) -> Int:
    return Int(mlir_value=__mlir_op.`simd.ctz`(marks._mlir_value))


@always_inline("builtin")
def _last(marks: Int) -> Int:
    return 63 - Int(mlir_value=__mlir_op.`simd.clz`(marks._mlir_value))


@always_inline("builtin")
def _how_many(marks: Int) -> Int:
    return Int(mlir_value=__mlir_op.`simd.popcount`(marks._mlir_value))


@always_inline
def _marks(text: _Bytes, test: Some[_ByteTest]) -> Int:
    """Which bytes pass, of the first block or of as much of one as there is."""
    comptime if not is_gpu():
        if _is_native():
            if text.length >= _BLOCK:
                return _bits[DType.uint32](test.passes(text.data.load[DType.uint8, _BLOCK](0)))
            return _marks_of_part(text, test)
    var marks = 0
    for i in range(min(text.length, _BLOCK)):
        marks |= Int(test.passes(text.data.load[DType.uint8, 1](i))) << i
    return marks


def _marks_of_part(text: _Bytes, test: Some[_ByteTest]) -> Int:
    """Two loads cover it, one from each end."""
    var length = text.length
    if length >= 16:
        var head = _bits[DType.uint16](test.passes(text.data.load[DType.uint8, 16](0)))
        var tail = _bits[DType.uint16](test.passes(text.data.load[DType.uint8, 16](length - 16)))
        return head | tail << ((length - 16) & 15)
    var gap = max(length - 8, 0)
    var words = SIMD[DType.uint64, 2](text.word(), text.data.load[DType.uint64, 1](gap) if gap > 0 else 0)
    var bytes = _Lanes[16](mlir_value=__mlir_op.`simd.bitcast`[_type=_Lanes[16]._mlir_type](words._mlir_value))
    var both = _bits[DType.uint16](test.passes(bytes))
    var tail = (both >> 8) << (gap & 7) if gap > 0 else 0
    return (both & 0xFF | tail) & ((1 << (length & 15)) - 1)


@always_inline
def _find_first(text: _Bytes, test: Some[_ByteTest]) -> Int:
    """The offset of the first byte that passes, or -1."""
    var at = 0
    while at < text.length:
        var marks = _marks(text.skip(at), test)
        if marks != 0:
            return at + _first(marks)
        at += _BLOCK
    return -1


@always_inline
def _count_passing(text: _Bytes, test: Some[_ByteTest]) -> Int:
    var count = 0
    var at = 0
    while at < text.length:
        count += _how_many(_marks(text.skip(at), test))
        at += _BLOCK
    return count


def _find_byte(text: _Bytes, byte: Int) -> Int:
    return _find_first(text, _Is(byte))


def _rfind_byte(text: _Bytes, byte: Int) -> Int:
    var end = text.length
    while end > 0:
        var start = max(end - _BLOCK, 0)
        var marks = _marks(text.between(start, end), _Is(byte))
        if marks != 0:
            return start + _last(marks)
        end = start
    return -1


def _span_within(text: _Bytes, low: UInt8, high: UInt8) -> Int:
    """How many bytes at the start are from `low` to `high`."""
    var other = _find_first(text, _IsOutside(low, high))
    return text.length if other < 0 else other


def _common_length(left: _Bytes, right: _Bytes) -> Int:
    """How many bytes at the start are the same. `left` is at least as long."""
    var at = 0
    comptime if not is_gpu():
        while _is_native() and at + _BLOCK <= right.length:
            var differ = left.data.load[DType.uint8, _BLOCK](at).ne(right.data.load[DType.uint8, _BLOCK](at))
            if _bits[DType.uint32](differ) != 0:
                return at + _first(_bits[DType.uint32](differ))
            at += _BLOCK
    while at < right.length:
        var difference = left.between(at, right.length).word() ^ right.skip(at).word()
        if difference != 0:
            return at + (_first(difference.cast[DType.int]()) >> 3)
        at += 8
    return right.length


struct _Hits[Test: _ByteTest](TrivialRegisterPassable):
    """The bytes of a text that pass a test, in order."""

    var _text: _Bytes
    var _test: Self.Test
    var _block: Int
    var _marks: Int

    @always_inline
    def __init__(out self, text: _Bytes, test: Self.Test):
        self._text = text
        self._test = test
        self._block = -_BLOCK
        self._marks = 0

    @always_inline
    def next(mut self) -> Int:
        """The offset of the next one, or the length of the text."""
        while self._marks == 0:
            self._block += _BLOCK
            if self._block >= self._text.length:
                return self._text.length
            self._marks = _marks(self._text.skip(self._block), self._test)
        var at = self._block + _first(self._marks)
        self._marks &= self._marks - 1
        return at
