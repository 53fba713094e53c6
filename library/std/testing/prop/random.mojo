"""The random numbers behind property tests."""

from std.random.philox import Random
from std.sys.info import bit_width_of


struct Rng(Movable):
    """A stream of random values that its seed determines."""

    var _source: Random[]
    var _script: Optional[List[UInt64]]
    """Choices to make in place of random ones, and then zeros."""
    var _choices: List[UInt64]
    """Those that were made, if `_records`. A smaller choice always makes a simpler value."""
    var _records: Bool

    def __init__(out self, *, seed: Int):
        """Starts the stream that `seed` determines."""
        self._source = Random(seed=UInt64(seed))
        self._script, self._choices, self._records = None, [], False

    def __init__(out self, *, var _script: List[UInt64]):
        self = Self(seed=0)
        self._script = _script^
        self._records = True

    def _bits(mut self) -> UInt64:
        var words = self._source.step()
        return UInt64(words[0]) << 32 | UInt64(words[1])

    def _choose(mut self, greatest: UInt64) -> UInt64:
        var choice: UInt64
        if self._script:
            ref script = self._script.value()
            choice = min(script[len(self._choices)], greatest) if len(self._choices) < len(script) else 0
        else:
            # Scaling the high half of a product keeps any bias below one part in 2**64 / greatest.
            choice = UInt64((UInt128(self._bits()) * (UInt128(greatest) + 1)) >> 64)
        if self._records:
            self._choices.append(choice)
        return choice

    def _fraction(mut self) -> Float64:
        """Returns a number from 0 up to, but not including, 1."""
        return Float64(self._choose((1 << 53) - 1)) / Float64(1 << 53)

    def rand_bool(mut self, *, true_probability: Float64 = 0.5) raises -> Bool:
        """Returns true with the given probability."""
        return 1 - self._fraction() <= true_probability

    def rand_scalar[
        dtype: DType
    ](
        mut self, *, min: Scalar[dtype] = Scalar[dtype].MIN_FINITE, max: Scalar[dtype] = Scalar[dtype].MAX_FINITE
    ) raises -> Scalar[dtype]:
        """Returns a value from `min` to `max`, both included."""
        if not min <= max:
            raise Error("invalid min/max: ", min, " is not at most ", max)
        var simplest = Scalar[dtype]().clamp(min, max)
        comptime if dtype.is_floating_point():
            # Halves, because `max - min` may overflow.
            var centre = Float64(simplest)
            var below, above = centre / 2 - Float64(min) / 2, Float64(max) / 2 - centre / 2
            var goes_down = above == 0 or self.rand_bool(true_probability=below / (below + above))
            var half_step = (-below if goes_down else above) * self._fraction()
            return (centre + half_step + half_step).cast[dtype]().clamp(min, max)
        elif bit_width_of[dtype]() > 64:
            var count = (max - min + 1).to_bits()
            var offset = type_of(count)(0)
            for _ in range(bit_width_of[dtype]() // 64):
                offset = offset << 64 | type_of(count)(self._choose(UInt64.MAX))
            return min + (offset % count if count != 0 else offset).cast[dtype]()
        else:
            var centre = simplest.cast[DType.uint64]()
            var below, above = centre - min.cast[DType.uint64](), max.cast[DType.uint64]() - centre
            # Choices go up from the centre to `max`, and then down from it.
            var choice = self._choose(below + above)
            return (centre + choice if choice <= above else centre - (choice - above)).cast[dtype]()

    def rand_int(mut self, *, min: Int = Int.MIN, max: Int = Int.MAX) raises -> Int:
        """Returns an `Int` from `min` to `max`, both included."""
        return self.rand_scalar[DType.int](min=min, max=max)

    def rand_uint(mut self, *, min: UInt = UInt.MIN, max: UInt = UInt.MAX) raises -> UInt:
        """Returns a `UInt` from `min` to `max`, both included."""
        return self.rand_scalar[DType.uint](min=min, max=max)
