"""What follows the colon in `{:>7.2f}`, in Python's notation, and whether it suits a value."""

from std.collections.string._bytes import _Bytes

comptime _TEXT = 0
comptime _INTEGER = 1
comptime _FLOAT = 2

comptime _MOST_CHARACTERS = 1_000_000


struct _Specifier(Movable):
    """`[[fill]align][sign][z][#][0][width][grouping][.precision][type]`. What is absent is empty, or -1."""

    var fill: String
    var align: String
    var sign: String
    var drops_negative_zero: Bool
    var is_alternate: Bool
    var width: Int
    var grouping: String
    var precision: Int
    var type: String

    def __init__(out self, text: StringSpan, kind: Int) raises:
        var rest = text._bytes
        self.fill = ""
        for first in text.codepoint_slices():
            var after = rest.skip(first.byte_length())
            if _starts_with_any(after, "<>^="):
                self.fill = String(first)
                rest = after
            break
        self.align = _take(rest, "<>^=")
        self.sign = _take(rest, "+- ")
        self.drops_negative_zero = Bool(_take(rest, "z"))
        self.is_alternate = Bool(_take(rest, "#"))
        if not self.fill and _take(rest, "0"):
            self.fill = "0"
            if not self.align and kind != _TEXT:
                self.align = "="
        self.width = _take_number(rest)
        self.grouping = _take(rest, ",_")
        var has_precision = Bool(_take(rest, "."))
        self.precision = _take_number(rest) if has_precision else -1
        self.type = _take(rest, "sbcdoxXneEfFgG%")
        if rest.length > 0 or (has_precision and self.precision < 0):
            raise Error("'", text, "' is not a format specifier")
        var flaw = self._flaw(kind)
        if flaw:
            raise Error("the format specifier '", text, "' cannot be used here: ", flaw)

    def is_any(self, types: StaticString) -> Bool:
        return self.type != "" and self.type in types

    def _flaw(self, kind: Int) -> StaticString:
        if max(self.width, self.precision) > _MOST_CHARACTERS:
            return "the limit of a width or a precision is 1000000"
        if kind == _TEXT:
            if self.type and self.type != "s":
                return "the value is not a number"
            if self.sign or self.drops_negative_zero or self.is_alternate or self.grouping or self.align == "=":
                return "what is not a number takes only a fill, an alignment, a width and a precision"
            return ""
        if self.type == "s":
            return "'s' is not for a number"
        if kind == _FLOAT and self.is_any("bcdoxX"):
            return "the value is not an integer"
        if self.grouping and self.is_any("cn") or self.grouping == "," and self.is_any("boxX"):
            return "this type is not grouped with this separator"
        if kind == _INTEGER and not self.is_any("eEfFgG%"):
            if self.precision >= 0 or self.drops_negative_zero:
                return "an integer takes neither a precision nor 'z'; add 'f'"
            if self.type == "c" and (self.sign or self.is_alternate):
                return "a character takes neither a sign nor '#'"
        return ""


def _starts_with_any(text: _Bytes, characters: StaticString) -> Bool:
    return text.length > 0 and text[0] < 0x80 and text.first(1).text() in characters


def _take(mut rest: _Bytes, characters: StaticString) -> String:
    var length = Int(_starts_with_any(rest, characters))
    var taken = String(rest.first(length).text())
    rest = rest.skip(length)
    return taken^


def _take_number(mut rest: _Bytes) -> Int:
    var number = -1
    while _starts_with_any(rest, "0123456789"):
        number = min(10 * max(number, 0) + rest[0] - 0x30, _MOST_CHARACTERS + 1)
        rest = rest.skip(1)
    return number


def _specifier_problem(text: StringSpan, kind: Int) -> String:
    """Empty if there is none."""
    try:
        _ = _Specifier(text, kind)
    except error:
        return String(error)
    return String()
