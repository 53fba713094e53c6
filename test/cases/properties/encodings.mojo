# test: run
# What takes text a block at a time agrees with what takes it a byte or a cluster at a time.
from std.base64 import b64decode, b64encode
from std.collections.string._bytes import _bytes_of
from std.collections.string._utf8 import _valid_prefix, _valid_up_to
from std.testing import assert_equal, assert_raises

from draws import Draws, rounds


def check_validation(mut draws: Draws) raises:
    var text = draws.text(["a", "text of some length ", "é", "\u0800", "\ud7ff", "\U00010000", "\U0010ffff"], draws.below(60))
    var codepoints = [String(each) for each in text.codepoint_slices()]
    assert_equal(text.count_codepoints(), len(codepoints))
    assert_equal(text.upper(), "".join([each.upper() for each in codepoints]))
    if not text:
        return
    var position = draws.below(len(codepoints))
    assert_equal(text[codepoint=position], codepoints[position])

    var bytes = List(text.as_bytes())
    var edges: List[Byte] = [0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5]
    for _ in range(3):
        var view = _bytes_of(bytes)
        assert_equal(_valid_prefix(view), _valid_up_to(view, 0, len(bytes)), String(bytes))
        bytes[draws.below(len(bytes))] = edges[draws.below(len(edges))]


def check_base64(mut draws: Draws) raises:
    var bytes = [Byte(draws.below(256)) for _ in range(draws.below(120))]
    var text = b64encode(bytes)
    assert_equal(text, "".join([b64encode(bytes[at : min(at + 3, len(bytes))]) for at in range(0, len(bytes), 3)]))
    assert_equal(b64decode[validate=True](text), bytes)
    var cut = draws.below(text.byte_length() + 1)
    assert_equal(b64decode(text[byte=:cut] + "\r\n" + text[byte=cut:]), bytes)
    with assert_raises(contains="Unexpected character"):
        _ = b64decode(text[byte=:cut] + draws.text(["@", "[", "`", "{", ":", "*", ",", ".", "é"], 1) + text[byte=cut:])


def check_clusters(mut draws: Draws) raises:
    var pieces: List[String] = ["a", "\r", "\n", "\u0301", "\u200d", "\u0600", "\u1100", "\u1161", "\u11a8", "가", "각"]
    pieces += ["क", "\u094d", "\u093f", "👩", "\U0001f3fd", "\U0001f1eb", "\U0001f1eb\U0001f1ee\U0001f1f8"]
    var text = draws.text(pieces, draws.below(20))
    var backwards = [String(each) for each in text.graphemes_reversed()]
    backwards.reverse()
    assert_equal(backwards, [String(each) for each in text.graphemes()])


def check_appending(mut draws: Draws) raises:
    var text = String()
    var model = List[Byte]()
    for _ in range(8):
        var piece = draws.text(["a", "b", "c", "d"], draws.below(14))
        model.extend(piece.as_bytes())
        text = text + piece if draws.below(2) == 0 else String(text, piece)
        if draws.below(4) == 0:
            model += model.copy()
            text += text.copy()
        if draws.below(4) == 0:
            model.shrink(draws.below(len(model) + 1))
            text.resize(len(model))
        assert_equal(List(text.as_bytes()), model)


def main() raises:
    var draws = Draws(2)
    for _ in range(rounds(2000)):
        check_validation(draws)
        check_base64(draws)
        check_clusters(draws)
        check_appending(draws)
