"""The `Hasher` trait, and the hasher that is used unless another is named."""

from std.memory._raw import _Address, _word_at
from std.memory.unsafe import bitcast
from std.sys.info import size_of


trait Hasher(Deinitable, Movable):
    """Turns a sequence of values into 64 bits."""

    def __init__(out self):
        """A hasher that has taken in nothing."""
        ...

    def _update_with_bytes(mut self, data: Span[Byte, _]):
        self.update(data.as_imm())

    def _update_with_simd(mut self, value: SIMD[_, _]):
        """Takes in a number or a vector."""
        ...

    def update(mut self, data: Span[mut=False, Byte, _]):
        """Takes in some bytes."""
        for byte in data:
            self._update_with_simd(byte)

    def update(mut self, value: Some[Hashable]):
        """Takes in any hashable value, as before Mojo 1.1."""
        value.__hash__(self)

    def finish(var self) -> UInt64:
        """The hash of everything taken in."""
        ...


comptime default_hasher = _FoldHasher
"""A fast hasher with a fixed seed. It does not resist keys chosen to collide."""

comptime default_comp_time_hasher = _FoldHasher
"""The same as `default_hasher`, which gives equal results at compile time and at run time."""

# The fractional bits of pi, the golden ratio and the square root of three.
comptime _SEED = UInt64(0x243F_6A88_85A3_08D3)
comptime _MULTIPLIER = UInt64(0x9E37_79B9_7F4A_7C15)
comptime _SALT = UInt64(0xBB67_AE85_84CA_A73B)


@always_inline
def _fold(a: UInt64, b: UInt64) -> UInt64:
    """Both halves of the full product, so that every input bit reaches the low bits."""
    var product = a.cast[DType.uint128]() * b.cast[DType.uint128]()
    return product.cast[DType.uint64]() ^ (product >> 64).cast[DType.uint64]()


def _fold_bytes(seed: UInt64, bytes: _Address, length: Int) -> UInt64:
    """Takes in 16 bytes a step. The last two words may overlap, so no byte loop is needed."""
    var state = _fold(seed ^ UInt64(length), _MULTIPLIER)
    var low = UInt64(0)
    var high = UInt64(0)
    if length >= 8:
        for offset in range(0, length - 16, 16):
            state = _fold(
                _word_at[DType.uint64](bytes, offset) ^ state, _word_at[DType.uint64](bytes, offset + 8) ^ _SALT
            )
        low = _word_at[DType.uint64](bytes, max(length - 16, 0))
        high = _word_at[DType.uint64](bytes, length - 8)
    elif length >= 4:
        low = _word_at[DType.uint32](bytes, 0)
        high = _word_at[DType.uint32](bytes, length - 4)
    elif length > 0:
        low = _word_at[DType.uint8](bytes, 0) | (_word_at[DType.uint8](bytes, length >> 1) << 8)
        high = _word_at[DType.uint8](bytes, length - 1)
    return _fold(low ^ state, high ^ _SALT)


struct _FoldHasher(Defaultable, Hasher, TrivialRegisterPassable):
    """Mixes each word into its state with one wide multiplication."""

    var _state: UInt64

    @always_inline
    def __init__(out self):
        self._state = _SEED

    @always_inline
    def _mix(mut self, word: UInt64):
        self._state = _fold(self._state ^ word, _MULTIPLIER)

    @always_inline
    def _update_with_bytes(mut self, data: Span[Byte, _]):
        self._state = _fold_bytes(self._state, data._data, data._len)

    @always_inline
    def _update_with_simd(mut self, value: SIMD[_, _]):
        comptime dtype = value.dtype
        for lane in range(Int(value.length)):
            comptime if dtype.is_floating_point():
                # Adding zero turns -0.0 into 0.0, which it equals.
                self._mix(bitcast[DType.uint64](value[lane].cast[DType.float64]() + 0.0))
            else:
                self._mix(value[lane].cast[DType.uint64]())
                comptime for word in range(1, size_of[Scalar[dtype]]() // 8):
                    self._mix((value[lane] >> Scalar[dtype](64 * word)).cast[DType.uint64]())

    @always_inline
    def update(mut self, data: Span[mut=False, Byte, _]):
        self._update_with_bytes(data)

    @always_inline
    def update(mut self, value: Some[Hashable]):
        value.__hash__(self)

    @always_inline
    def finish(self) -> UInt64:
        # One fold leaves the low bits of evenly spaced keys in runs, which slows linear probing.
        return _fold(self._state, _SALT)


@always_inline
def _table_hash[T: Hashable, //, H: Hasher](key: T) -> UInt64:
    """A hash for a table that is searched in groups, and so does not need the last step of the default hasher."""
    var hasher = H()
    key.__hash__(hasher)
    comptime if H == _FoldHasher:
        return __rebind[_FoldHasher](hasher)._state
    else:
        # A table goes by the highest bits, which another hasher may leave empty.
        return _fold(hasher^.finish(), _MULTIPLIER)
