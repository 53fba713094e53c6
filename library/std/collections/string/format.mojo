"""The patterns of `format`: `{}`, `{0}`, `{!r}`, and `{{` or `}}` for a brace."""

from std.builtin.variadics import _address_in_table
from std.os import abort

from ._algorithms import _all_between
from ._bytes import _Bytes
from ._scan import _find_byte

comptime _OPEN = 0x7B
comptime _CLOSE = 0x7D


struct _Fields:
    """Walks through the replacement fields of a pattern."""

    var _rest: _Bytes
    var _argument_count: Int
    var _automatic_count: Int
    var _has_manual: Bool

    var argument: Int
    """Which argument the current field asks for."""

    var as_repr: Bool

    def __init__(out self, pattern: _Bytes, argument_count: Int):
        self._rest = pattern
        self._argument_count = argument_count
        self._automatic_count = 0
        self._has_manual = False
        self.argument = 0
        self.as_repr = False

    def advance(mut self, mut output: String) raises -> Bool:
        """Copies the text up to the next field, and says whether there is one."""
        while True:
            var rest = self._rest
            var at = _next_brace(rest, 0)
            output._append(rest.first(at))
            if at == rest.length:
                return False
            var brace = rest[at]
            if at + 1 < rest.length and rest[at + 1] == brace:
                output._append_byte(brace)
                self._rest = rest.skip(at + 2)
                continue
            var end = _next_brace(rest, at + 1)
            if brace == _CLOSE or end == rest.length or rest[end] == _OPEN:
                raise Error(
                    "there is a single curly ",
                    rest.between(at, at + 1).text(),
                    " left unclosed or unescaped",
                )
            self._read_field(rest.between(at + 1, end))
            self._rest = rest.skip(end + 1)
            return True

    def _read_field(mut self, field: _Bytes) raises:
        if _find_byte(field, ord(":")) >= 0:
            raise Error(
                "Format specifiers are not supported: {", field.text(), "}"
            )
        var mark = _find_byte(field, ord("!"))
        if mark < 0:
            self.as_repr = False
            self._read_index(field)
            return
        var flag = field.skip(mark + 1).text()
        if flag == "":
            raise Error("Empty conversion flag.")
        if flag != "r" and flag != "s":
            raise Error('Conversion flag "', flag, '" not recognized.')
        self.as_repr = flag == "r"
        self._read_index(field.first(mark))

    def _read_index(mut self, digits: _Bytes) raises:
        if digits.length == 0:
            self.argument = self._automatic_count
            self._automatic_count += 1
        elif _all_between(digits, ord("0"), ord("9")):
            self.argument = atol(digits.text())
            self._has_manual = True
        elif digits[0] == ord("-"):
            raise Error("Index ", digits.text(), " not in *args")
        else:
            raise Error("Index ", digits.text(), " not in kwargs")
        if self._has_manual and self._automatic_count > 0:
            raise Error("Cannot both use manual and automatic indexing")
        if self.argument >= self._argument_count:
            if self._has_manual:
                raise Error("Index ", self.argument, " not in *args")
            raise Error("Automatic indexing require more args in *args")


def _next_brace(text: _Bytes, start: Int) -> Int:
    var at = start
    while at < text.length and text[at] != _OPEN and text[at] != _CLOSE:
        at += 1
    return at


def _format[
    *Ts: Writable
](pattern: _Bytes, elements: __mlir_type.pointer) raises -> String:
    var result = String()
    var fields = _Fields(pattern, Ts.length)
    while fields.advance(result):
        var element = _address_in_table(elements, fields.argument)
        var position = 0
        comptime for T in Ts:
            if position == fields.argument:
                if fields.as_repr:
                    __place[T, ImmUntrackedOrigin](element).write_repr_to(result)
                else:
                    __place[T, ImmUntrackedOrigin](element).write_to(result)
            position += 1
    return result^


def _format_problem(pattern: _Bytes, argument_count: Int) -> String:
    """What is wrong with a pattern; empty if nothing is."""
    var ignored = String()
    var fields = _Fields(pattern, argument_count)
    try:
        while fields.advance(ignored):
            pass
    except error:
        return String(error)
    return String()


def _format_checked[
    *Ts: Writable
](pattern: _Bytes, elements: __mlir_type.pointer) -> String:
    """Formats by a pattern in which `_format_problem` found nothing wrong."""
    try:
        return _format[*Ts](pattern, elements)
    except error:
        abort(error)
