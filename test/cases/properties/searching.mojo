# test: run
# Searches and splits agree with the plainest way to do them, at every length around a block.
from std.collections.string._substring import _search_two_way
from std.testing import assert_equal

from draws import Draws, rounds


def occurrences(text: String, needle: String) -> List[Int]:
    var found = List[Int]()
    for start in range(text.byte_length() - needle.byte_length() + 1):
        var same = True
        for i in range(needle.byte_length()):
            same = same and text.as_bytes()[start + i] == needle.as_bytes()[i]
        if same:
            found.append(start)
    return found^


def check_search(text: String, needle: String) raises:
    var found = occurrences(text, needle)
    var first, last = (found[0], found[len(found) - 1]) if found else (-1, -1)
    var label = needle + " in " + text
    assert_equal(text.find(needle), first, label)
    assert_equal(text.rfind(needle), last, label)
    assert_equal(_search_two_way[False](text._view(), needle._view()), first, label)
    assert_equal(_search_two_way[True](text._view(), needle._view()), last, label)
    var count, end = 0, 0
    for start in found:
        if start >= end:
            count, end = count + 1, start + needle.byte_length()
    assert_equal(text.count(needle), count, label)
    assert_equal(len(text.split(needle)), count + 1, label)
    assert_equal(len(text.split(needle, 2)), min(count, 2) + 1, label)
    assert_equal(needle.join(text.split(needle)), text, label)


def check_spaces(text: String) raises:
    var word_list, line_list = List[String](), List[String]()
    var word, line = String(), String()
    for piece in text.graphemes():
        if piece.isspace():
            if word:
                word_list.append(word)
            word = ""
        else:
            word += piece
        if piece.isnewline():
            line_list.append(line)
            line = ""
        else:
            line += piece
    if word:
        word_list.append(word)
    if line:
        line_list.append(line)
    assert_equal([String(each) for each in text.split()], word_list)
    assert_equal([String(each) for each in text.splitlines()], line_list)
    assert_equal("".join(text.splitlines(keepends=True)), text)


def main() raises:
    var draws = Draws(1)
    for _ in range(rounds(3000)):
        var letters: List[String] = ["a", "a", "b", "ab" if draws.below(2) == 0 else "é"]
        check_search(draws.text(letters, draws.below(90)), draws.text(letters, 1 + draws.below(7)))
        check_spaces(draws.text(["a", "bc", " ", "\t", "\n", "\r", "\u0085", "\u2028", "£", "—", "\x1c"], draws.below(60)))

    # Each comparison gets far, and fails at another place, so this takes the search that has no bad case.
    var unit = "a" * 300 + "b"
    var needle = unit * 40 + "a" * 301 + "b" + unit * 40
    var text = unit * 200 + needle + unit * 200
    print((("aé" * 500) + "€ü" + ("éa" * 500)).strip("b" * 5000 + "éa"))  # out: €ü
    print(text.find(needle), text.rfind(needle))  # out: 60200 60200
