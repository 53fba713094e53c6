"""Approximations that give up accuracy for speed."""

from std.memory import bitcast

from .constants import log2e

# Adding this leaves a float's nearest whole number in its last bits.
comptime _ROUNDER = 1.5 * (1 << 23)


@always_inline
def exp_approx_f32[W: SIMDLength](x: SIMD[DType.float32, W]) -> SIMD[DType.float32, W]:
    """Returns `e ** x` to one part in 9,000, by a cubic. It stays between 2 ** -126 and 2 ** 128, and takes no NaN."""
    var power = (x * log2e).clamp(-126, 127.999)
    var shifted = power + _ROUNDER
    var rest = power - (shifted - _ROUNDER)
    var near_one = rest._mul_add(0.05500885, 0.24221117)._mul_add(rest, 0.69328296)._mul_add(rest, 1)
    return bitcast[DType.float32, W](near_one.to_bits() + (shifted.to_bits() << 23))
