"""`Swizzle`: a permutation of offsets that spreads the rows of a tile over the banks of shared memory."""

from std.bit import log2_floor
from std.os import abort


struct Swizzle(Equatable, TrivialRegisterPassable, Writable):
    """Flips `bits` bits of an offset, from bit `base` up, by those `shift` places higher. It is its own inverse."""

    var bits: Int
    """How many bits are flipped."""
    var base: Int
    """How many of the lowest bits are left alone."""
    var shift: Int
    """How many places above the flipped bits the deciding ones lie, or below if negative."""

    @always_inline
    def __init__(out self, bits: Int, base: Int, shift: Int):
        """Aborts if `bits` or `base` is negative, or if `abs(shift)` is less than `bits`."""
        if bits < 0 or base < 0 or abs(shift) < bits:
            abort("the two fields of a swizzle must not overlap")
        self.bits = bits
        self.base = base
        self.shift = shift

    @always_inline
    def __call__(self, offset: Scalar[...]) -> type_of(offset) where offset.dtype.is_integral():
        """Returns the offset that `offset` is moved to."""
        comptime Offset = type_of(offset)
        var field = Offset(((1 << self.bits) - 1) << self.base)
        if self.shift >= 0:
            return offset ^ ((offset >> Offset(self.shift)) & field)
        return offset ^ ((offset & field) << Offset(-self.shift))

    @always_inline
    def size(self) -> Int:
        """Returns the number of offsets after which the pattern repeats."""
        return 1 << (self.bits + self.base + abs(self.shift))

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(", self.bits, ",", self.base, ",", self.shift, ")")


@always_inline
def make_swizzle[num_rows: Int, row_size: Int, access_size: Int]() -> Swizzle:
    """Returns the swizzle under which a column of accesses to `num_rows` rows lies in as many different columns."""
    return comptime (Swizzle(log2_floor(num_rows), log2_floor(access_size), log2_floor(row_size // access_size)))
