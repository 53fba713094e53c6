"""Exact scaling by powers of two and ten, for converting floats to and from decimal."""

from std.collections.string._bytes import _Scratch


struct _BigInteger:
    """A natural number of up to 4096 bits that remembers whether a division was inexact."""

    # 32 bits to a limb, lowest first, so that each step fits in an `Int`.
    var _limbs: _Scratch[128]
    var _count: Int
    var inexact: Bool

    def __init__(out self, value: Int):
        self._limbs = _Scratch[128]()
        self._count = 0
        self.inexact = False
        self._push(value)

    @always_inline
    def _limb(mut self, index: Int) -> Int:
        return __mlir_op.`memory.load`[_type=Int](
            (self._limbs.start() + 8 * index)._mlir_value
        )

    @always_inline
    def _set_limb(mut self, index: Int, limb: Int):
        __mlir_op.`memory.store`(
            limb, (self._limbs.start() + 8 * index)._mlir_value
        )

    def _push(mut self, high_part: Int):
        var rest = high_part
        while rest != 0:
            var index = self._count
            self._set_limb(index, rest & 0xFFFF_FFFF)
            self._count = index + 1
            rest >>= 32

    def multiply_add(mut self, factor: Int, addend: Int):
        """Both operands are below 2**31."""
        var carry = addend
        var index = 0
        while index < self._count:
            carry += self._limb(index) * factor
            self._set_limb(index, carry & 0xFFFF_FFFF)
            carry >>= 32
            index += 1
        self._push(carry)

    def _divide(mut self, divisor: Int):
        var remainder = 0
        var index = self._count
        while index > 0:
            index -= 1
            var dividend = (remainder << 32) | self._limb(index)
            var quotient = dividend / divisor
            self._set_limb(index, quotient)
            remainder = dividend - quotient * divisor
        if remainder != 0:
            self.inexact = True
        var top = self._count - 1
        if top >= 0 and self._limb(top) == 0:
            self._count = top

    def bit_length(mut self) -> Int:
        var top = self._count - 1
        return 0 if top < 0 else 32 * top + _bit_length(self._limb(top))

    def scale_to_odd(mut self, twos: Int, tens: Int) -> Int:
        """The floor of `self * 2**twos * 10**tens`, which must fit, made odd if it is inexact."""
        var fives = tens
        var shift = twos + tens
        while fives > 0:
            var step = fives if fives < 13 else 13
            self.multiply_add(_power_of_five(step), 0)
            fives -= step
        while shift > 0:
            var step = shift if shift < 30 else 30
            self.multiply_add(Int(1) << step, 0)
            shift -= step
        while fives < 0:
            var step = -fives if fives > -13 else 13
            self._divide(_power_of_five(step))
            fives += step
        while shift < 0:
            var step = -shift if shift > -30 else 30
            self._divide(Int(1) << step)
            shift += step
        var result = 0
        var index = self._count
        while index > 0:
            index -= 1
            result = (result << 32) | self._limb(index)
        return result | 1 if self.inexact else result


def _power_of_five(exponent: Int) -> Int:
    var result = 1
    var square = 5
    var rest = exponent
    while rest > 0:
        if (rest & 1) != 0:
            result *= square
        square *= square
        rest >>= 1
    return result


@always_inline
def _bit_length(value: Int) -> Int:
    return 64 - Int(mlir_value=__mlir_op.`simd.clz`(value._mlir_value))
