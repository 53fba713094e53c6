"""The exact decimal digits of a float, and rounding them to a given place."""

from std.memory import bitcast

comptime _ZERO = 0x30
comptime _LIMB = 1_000_000_000


struct _Digits(Movable):
    """The number `0.DIGITS * 10**point`, with no zero at either end of the digits."""

    var digits: List[Int]
    var point: Int

    def __init__(out self, value: Float64):
        """Of a finite value, without its sign."""
        var bits = Int(bitcast[DType.int64](value))
        var biased = (bits >> 52) & 0x7FF
        var significand = bits & ((1 << 52) - 1)
        if biased > 0:
            significand += 1 << 52
        var twos = max(biased, 1) - 1075
        var limbs: List[Int] = [significand % _LIMB, significand // _LIMB]
        # Dividing by two is multiplying by five, and moving the point.
        var left = abs(twos)
        while left > 0:
            var step = min(left, 12)
            _multiply(limbs, (2 if twos > 0 else 5) ** step)
            left -= step
        self.digits = []
        for limb in reversed(limbs):
            var unit = _LIMB // 10
            while unit > 0:
                if limb >= unit or len(self.digits) > 0:
                    self.digits.append(limb // unit % 10)
                unit //= 10
        self.point = len(self.digits) + min(twos, 0)
        self._trim()

    def _trim(mut self):
        while len(self.digits) > 0 and self.digits[len(self.digits) - 1] == 0:
            _ = self.digits.pop()
        if len(self.digits) == 0:
            self.point = 1

    def round_to(mut self, count: Int):
        """Keeps `count` digits. A tie goes to the even one."""
        if count >= len(self.digits):
            return
        var next = self[count]
        var is_tie = next == 5 and count + 1 == len(self.digits)
        var goes_up = self[count - 1] % 2 == 1 if is_tie else next >= 5
        self.digits.resize(max(count, 0), 0)
        if goes_up:
            while self[len(self.digits) - 1] == 9:
                _ = self.digits.pop()
            if len(self.digits) == 0:
                self.digits.append(0)
                self.point += 1
            self.digits[len(self.digits) - 1] += 1
        self._trim()

    def __getitem__(self, index: Int) -> Int:
        return self.digits[index] if 0 <= index < len(self.digits) else 0

    def text(self, start: Int, end: Int) -> String:
        var result = String()
        for index in range(start, end):
            result._append_byte(_ZERO + self[index])
        return result^


def _multiply(mut limbs: List[Int], factor: Int):
    var carry = 0
    for ref limb in limbs:
        carry += limb * factor
        limb = carry % _LIMB
        carry //= _LIMB
    if carry > 0:
        limbs.append(carry)
