"""The counter-based generator Philox 4x32 of Salmon, Moraes, Dror and Shaw (2011)."""

from std.math import cos, log, pi, sin, sqrt


@always_inline
def _halves(value: UInt64) -> Tuple[UInt32, UInt32]:
    """The low half, then the high one."""
    return value.cast[DType.uint32](), (value >> 32).cast[DType.uint32]()


struct Random[rounds: Int = 10](Copyable):
    """A stream of uniform numbers. Each pair of `seed` and `subsequence` gives another, entered `offset` steps in."""

    var _seed: UInt64
    var _subsequence: UInt64
    var _offset: UInt64

    def __init__(out self, *, seed: UInt64 = 0, subsequence: UInt64 = 0, offset: UInt64 = 0):
        """Enters the stream of `seed` and `subsequence`, `offset` steps of 128 bits in."""
        self._seed = seed
        self._subsequence = subsequence
        self._offset = offset

    @always_inline
    def step(mut self) -> SIMD[DType.uint32, 4]:
        """Returns the next 128 bits."""
        var key0, key1 = _halves(self._seed)
        var a, b = _halves(self._offset)
        var c, d = _halves(self._subsequence)
        comptime for _ in range(Self.rounds):
            var low0, high0 = _halves(a.cast[DType.uint64]() * 0xD2511F53)
            var low1, high1 = _halves(c.cast[DType.uint64]() * 0xCD9E8D57)
            a = high1 ^ b ^ key0
            b = low1
            c = high0 ^ d ^ key1
            d = low0
            key0 += 0x9E3779B9
            key1 += 0xBB67AE85
        self._offset += 1
        if self._offset == 0:
            self._subsequence += 1
        return SIMD[DType.uint32, 4](a, b, c, d)

    @always_inline
    def step_uniform(mut self) -> SIMD[DType.float32, 4]:
        """Returns four numbers from 0 up to, but not including, 1."""
        return (self.step() >> 8).cast[DType.float32]() / (1 << 24)

    @always_inline
    def step_uniform_unbiased(mut self) -> SIMD[DType.float32, 4]:
        """Returns four numbers above 0 and up to 1, each the middle of its one of 2**32 equal parts, rounded."""
        return self.step().cast[DType.float32]().fma(1.0 / (1 << 32), 1.0 / (1 << 33))


struct NormalRandom[rounds: Int = 10](Copyable):
    """A stream of normally distributed numbers, chosen as for `Random`."""

    var _uniform: Random[Self.rounds]

    def __init__(out self, *, seed: UInt64 = 0, subsequence: UInt64 = 0, offset: UInt64 = 0):
        """Draws on the stream of `Random` with the same `seed`, `subsequence` and `offset`."""
        self._uniform = Random[Self.rounds](seed=seed, subsequence=subsequence, offset=offset)

    def step_normal(mut self, mean: Float32 = 0, stddev: Float32 = 1) -> SIMD[DType.float32, 8]:
        """Returns eight numbers, by the method of Box and Muller."""
        var radius = sqrt(-2 * log(1 - self._uniform.step_uniform()))
        var angle = self._uniform.step_uniform() * (2 * pi)
        return rebind[SIMD[DType.float32, 8]]((radius * cos(angle)).join(radius * sin(angle))) * stddev + mean

    def step_normal_4(mut self, mean: Float32 = 0, stddev: Float32 = 1) -> SIMD[DType.float32, 4]:
        """Returns four numbers, and takes only one step of the stream."""
        var lengths, turns = self._uniform.step_uniform_unbiased().deinterleave()
        var radius = sqrt(-2 * log(lengths))
        var angle = turns * (2 * pi)
        return rebind[SIMD[DType.float32, 4]]((radius * sin(angle)).interleave(radius * cos(angle))) * stddev + mean
