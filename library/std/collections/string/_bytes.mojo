"""Raw views of bytes, on which the text and I/O routines work.

These types have no parameters, so a routine over them is compiled once. They
also have no origin and keep nothing alive: take them from a function's
arguments, which outlive the call, or from a variable that is used afterwards.
"""

from std.bit import byte_swap
from std.ffi.call import _c_function
from std.memory._raw import _compare_bytes, _word_at
from std.sys._engine import _is_native
from std.sys.info import _on_gpu_chip


struct _Address(TrivialRegisterPassable):
    """An unchecked pointer to bytes, which are read and written as `Int`s."""

    var _mlir_value: __mlir_type.pointer

    @always_inline("builtin")
    def __init__(out self, value: __mlir_type.pointer):
        self._mlir_value = value

    @always_inline("builtin")
    def __init__(out self, *, integer: Int):
        self._mlir_value = __mlir_op.`memory.from_integer`[
            _type=__mlir_type.pointer
        ](integer._mlir_value)

    @always_inline("builtin")
    def integer(self) -> Int:
        return Int(mlir_value=__mlir_op.`memory.to_integer`(self._mlir_value))

    @always_inline("builtin")
    def __add__(self, count: Int) -> Self:
        return Self(
            __mlir_op.`memory.offset`[type=Byte](
                self._mlir_value, count._mlir_value
            )
        )

    @always_inline
    def __getitem__(self, index: Int) -> Int:
        var byte = __mlir_op.`memory.load`[_type=Byte](
            (self + index)._mlir_value
        )
        return byte.cast[DType.int]()

    @always_inline
    def set(self, index: Int, byte: Int):
        __mlir_op.`memory.store`(
            byte.cast[DType.uint8](), (self + index)._mlir_value
        )

    @always_inline
    def copy_from(self, source: _Bytes):
        __mlir_op.`memory.copy`(
            self._mlir_value, source.data._mlir_value, source.length._mlir_value
        )

    @always_inline
    def _copy_ends[dtype: DType, size: Int](self, source: _Bytes):
        """Copies the first and the last `size` bytes."""
        var last = source.length - size
        var head, tail = source.data.load[dtype, 1](0), source.data.load[dtype, 1](last)
        self.store(0, head)
        self.store(last, tail)

    @always_inline
    def copy_short_from(self, source: _Bytes):
        """For bytes that are mostly too few to be worth a call."""
        var length = source.length
        if not _is_native() or length > 16:
            self.copy_from(source)
        elif length >= 8:
            self._copy_ends[DType.uint64, 8](source)
        elif length >= 4:
            self._copy_ends[DType.uint32, 4](source)
        elif length > 0:
            var middle = source[length >> 1]
            self._copy_ends[DType.uint8, 1](source)
            self.set(length >> 1, middle)

    @always_inline
    def load[dtype: DType, width: SIMDLength](self, offset: Int) -> SIMD[dtype, width]:
        return __mlir_op.`memory.load`[alignment=1, _type=SIMD[dtype, width]]((self + offset)._mlir_value)

    @always_inline
    def store[dtype: DType, width: SIMDLength, //](self, offset: Int, value: SIMD[dtype, width]):
        __mlir_op.`memory.store`[alignment=1](value, (self + offset)._mlir_value)

    @always_inline
    def fill(self, byte: Byte, count: Int):
        __mlir_op.`memory.fill`(
            self._mlir_value, byte._mlir_value, count._mlir_value
        )

    @always_inline
    def pointer[
        mut: Bool, //, origin: Origin[mut=mut]
    ](self) -> Pointer[Byte, origin]:
        return Pointer[Byte, origin](mlir_value=self._mlir_value)

    def until_nul(self) -> _Bytes:
        comptime if _on_gpu_chip:
            var length = 0
            while self[length] != 0:
                length += 1
            return _Bytes(self, length)
        else:
            return _Bytes(self, _c_function["strlen", Int](self))


struct _Bytes(TrivialRegisterPassable):
    """An unchecked run of bytes."""

    var data: _Address
    var length: Int

    @always_inline("builtin")
    def __init__(out self, data: _Address, length: Int):
        self.data = data
        self.length = length

    @always_inline
    def __getitem__(self, index: Int) -> Int:
        return self.data[index]

    @always_inline("builtin")
    def between(self, start: Int, end: Int) -> Self:
        return Self(self.data + start, end - start)

    @always_inline("builtin")
    def first(self, count: Int) -> Self:
        return Self(self.data, count)

    @always_inline("builtin")
    def skip(self, count: Int) -> Self:
        return Self(self.data + count, self.length - count)

    @always_inline("builtin")
    def text(self) -> StringSpan[ImmUntrackedOrigin]:
        return StringSpan[ImmUntrackedOrigin](_unchecked=self)

    @always_inline
    def span[
        mut: Bool, //, origin: Origin[mut=mut]
    ](self) -> Span[Byte, origin]:
        return Span[Byte, origin](
            unsafe_ptr=self.data.pointer[origin](), length=self.length
        )

    @always_inline
    def word(self) -> UInt64:
        """The first eight bytes, lowest first, with zeros for those that are missing."""
        var data, length = self.data._mlir_value, self.length
        if length >= 8:
            return _word_at[DType.uint64](data, 0)
        if length >= 4:
            return _word_at[DType.uint32](data, 0) | _shifted_up(_word_at[DType.uint32](data, length - 4), length - 4)
        if length == 0:
            return 0
        var middle = _shifted_up(_word_at[DType.uint8](data, length >> 1), length >> 1)
        return _word_at[DType.uint8](data, 0) | middle | _shifted_up(_word_at[DType.uint8](data, length - 1), length - 1)

    @always_inline
    def _ends_equal[dtype: DType, size: Int](self, other: Self) -> Bool:
        """Compares the first and the last `size` bytes of two runs of one length."""
        var left = self.data._mlir_value
        var right = other.data._mlir_value
        var last = self.length - size
        var first_difference = _word_at[dtype](left, 0) ^ _word_at[dtype](right, 0)
        return first_difference | (_word_at[dtype](left, last) ^ _word_at[dtype](right, last)) == 0

    def equals(self, other: Self) -> Bool:
        var length = self.length
        if length != other.length:
            return False
        # Copies of a string share their text.
        if _is_native() and self.data.integer() == other.data.integer():
            return True
        # Short texts take less time than a call would.
        if length >= 8:
            return self._ends_equal[DType.uint64, 8](other) and (
                length <= 16 or _compare_bytes(self.data._mlir_value, other.data._mlir_value, length) == 0
            )
        if length >= 4:
            return self._ends_equal[DType.uint32, 4](other)
        return length == 0 or (self._ends_equal[DType.uint8, 1](other) and self[length >> 1] == other[length >> 1])

    def compare(self, other: Self) -> Int:
        """Negative, zero or positive as `self` sorts before, with or after `other`."""
        var common = self.length if self.length < other.length else other.length
        if common >= 8 and _is_native():
            # Most texts differ within a word.
            var left, right = self.data.load[DType.uint64, 1](0), other.data.load[DType.uint64, 1](0)
            if left != right:
                return -1 if byte_swap(left) < byte_swap(right) else 1
        if common > 0:
            var order = _compare_bytes(self.data._mlir_value, other.data._mlir_value, common)
            if order != 0:
                return order.cast[DType.int]()
        return self.length - other.length

    def starts_with(self, prefix: Self) -> Bool:
        return prefix.length <= self.length and prefix.equals(
            self.first(prefix.length)
        )

    def ends_with(self, suffix: Self) -> Bool:
        return suffix.length <= self.length and suffix.equals(
            self.skip(self.length - suffix.length)
        )


@always_inline("builtin")
def _shifted_up(word: UInt64, bytes: Int) -> UInt64:
    """By fewer than eight bytes."""
    return word << ((8 * bytes) & 63).cast[DType.uint64]()


@always_inline
def _bytes_of(span: Span[Byte, _]) -> _Bytes:
    return _Bytes(_Address(span.unsafe_ptr()._mlir_value), len(span))


struct _Scratch[words: Int]:
    """Uninitialized room for `8 * words` bytes, wherever the value is kept."""

    var _storage: __mlir_type.array[Int, Self.words._mlir_value]

    @always_inline
    def __init__(out self):
        __mlir_op.`ownership.initialized`(__address_of(self._storage))

    @always_inline
    def start(mut self) -> _Address:
        return _Address(__address_of(self._storage))

    @always_inline
    def end(mut self) -> _Address:
        return self.start() + 8 * Self.words
