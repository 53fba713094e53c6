"""The patterns of `format`: `{}`, `{0}`, `{!r}`, `{:>7.2f}`, and `{{` or `}}` for a brace."""

from std.builtin.variadics import _address_in_table
from std.format._specified import _kind_of, _specified
from std.format._specifier import _TEXT, _specifier_problem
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
    var is_converted: Bool
    """Whether it has `!r` or `!s`, after which a number counts as text."""

    var specifier: _Bytes

    def __init__(out self, pattern: _Bytes, argument_count: Int):
        self._rest = pattern
        self._argument_count = argument_count
        self._automatic_count = 0
        self._has_manual = False
        self.argument = 0
        self.as_repr = False
        self.is_converted = False
        self.specifier = pattern.first(0)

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
            var end = _end_of_field(rest, at + 1)
            if brace == _CLOSE or end == rest.length or rest[end] == _OPEN:
                raise Error(
                    "there is a single curly ",
                    rest.between(at, at + 1).text(),
                    " left unclosed or unescaped",
                )
            self._read_field(rest.between(at + 1, end))
            self._rest = rest.skip(end + 1)
            return True

    def _read_field(mut self, whole: _Bytes) raises:
        var colon = _find_byte(whole, ord(":"))
        var field = whole if colon < 0 else whole.first(colon)
        self.specifier = whole.skip(min(field.length + 1, whole.length))
        var mark = _find_byte(field, ord("!"))
        self.is_converted = mark >= 0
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


def _end_of_field(text: _Bytes, start: Int) -> Int:
    """A specifier may hold fields of its own, as in `{:>{}}`."""
    var end = _next_brace(text, start)
    var has_specifier = _find_byte(text.between(start, end), ord(":")) >= 0
    while has_specifier and end < text.length and text[end] == _OPEN:
        var inner = _next_brace(text, end + 1)
        if inner == text.length or text[inner] == _OPEN:
            return inner
        end = _next_brace(text, inner + 1)
    return end


def _write_field[*Ts: Writable](mut output: String, fields: _Fields, elements: __mlir_type.pointer):
    var element = _address_in_table(elements, fields.argument)
    var position = 0
    comptime for T in Ts:
        if position == fields.argument:
            if fields.as_repr:
                __place[T, ImmUntrackedOrigin](element).write_repr_to(output)
            else:
                __place[T, ImmUntrackedOrigin](element).write_to(output)
        position += 1


def _write_specified_field[*Ts: Writable](mut output: String, mut fields: _Fields, elements: __mlir_type.pointer) raises:
    var argument = fields.argument
    var converted = Optional[String]()
    if fields.is_converted:
        converted = String()
        _write_field[*Ts](converted.value(), fields, elements)
    var specifier = String()
    var after = fields._rest
    fields._rest = fields.specifier
    while fields.advance(specifier):
        _write_field[*Ts](specifier, fields, elements)
    fields._rest = after
    if converted:
        output += _specified(converted.value(), specifier)
        return
    var position = 0
    comptime for T in Ts:
        if position == argument:
            output += _specified(__place[T, ImmUntrackedOrigin](_address_in_table(elements, argument)), specifier)
        position += 1


def _format[
    *Ts: Writable, may_specify: Bool = True
](pattern: _Bytes, elements: __mlir_type.pointer) raises -> String:
    """Without `may_specify`, the program is spared the code for specifiers."""
    var result = String()
    var fields = _Fields(pattern, Ts.length)
    while fields.advance(result):
        comptime if may_specify:
            if fields.specifier.length > 0:
                _write_specified_field[*Ts](result, fields, elements)
                continue
        _write_field[*Ts](result, fields, elements)
    return result^


def _has_specifiers(pattern: _Bytes) -> Bool:
    var is_inside = False
    for at in range(pattern.length):
        if is_inside and pattern[at] == ord(":"):
            return True
        is_inside = pattern[at] == _OPEN or (is_inside and pattern[at] != _CLOSE)
    return False


def _format_problem(pattern: _Bytes, argument_count: Int) -> String:
    """What is wrong with the fields of a pattern; empty if nothing is."""
    var ignored = String()
    var fields = _Fields(pattern, argument_count)
    try:
        while fields.advance(ignored):
            _skip_inner_fields(fields)
    except error:
        return String(error)
    return String()


def _skip_inner_fields(mut fields: _Fields) raises:
    var ignored = String()
    var after = fields._rest
    fields._rest = fields.specifier
    while fields.advance(ignored):
        pass
    fields._rest = after


def _specifiers_problem[*Ts: Writable](pattern: _Bytes) -> String:
    """The same for its specifiers, as far as they are written out."""
    var kinds = List[Int]()
    comptime for T in Ts:
        kinds.append(_kind_of[T]())
    var ignored = String()
    var fields = _Fields(pattern, Ts.length)
    try:
        while fields.advance(ignored):
            var kind = _TEXT if fields.is_converted else kinds[fields.argument]
            var problem = _specifier_problem(fields.specifier.text(), kind)
            if problem and _find_byte(fields.specifier, _OPEN) < 0:
                return problem^
            _skip_inner_fields(fields)
    except error:
        return String(error)
    return String()


def _format_checked[
    *Ts: Writable, may_specify: Bool = False
](pattern: _Bytes, elements: __mlir_type.pointer) -> String:
    """Formats by a pattern in which nothing was found wrong."""
    try:
        return _format[*Ts, may_specify=may_specify](pattern, elements)
    except error:
        abort(error)
