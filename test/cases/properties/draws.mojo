"""Seeded choices for the properties in this folder."""

from std.sys._engine import _is_native


@fieldwise_init
struct Draws:
    var state: UInt64

    def bits(mut self) -> UInt64:
        self.state = self.state * 6364136223846793005 + 1442695040888963407
        return self.state ^ self.state >> 29

    def below(mut self, limit: Int) -> Int:
        return Int(self.bits() >> 33) % limit

    def text(mut self, pieces: List[String], count: Int) -> String:
        var text = String()
        for _ in range(count):
            text += pieces[self.below(len(pieces))]
        return text^


def rounds(natively: Int) -> Int:
    """The interpreter, which takes other paths, gets fewer."""
    return natively if _is_native() else natively // 50
