"""Helpers for writing `write_to` methods and writers."""

from std.builtin.variadics import _address_in_table
from std.collections.string._bytes import _Bytes, _Scratch


@always_inline
def _write_pack[
    *Ts: Writable
](mut writer: Some[Writer], elements: __mlir_type.pointer, separator: _Bytes):
    """Writes the values that a pack's `_elements` point to.

    Looping over the types, not over a `range`, spares `print` the interpreter.
    """
    var index = 0
    comptime for T in Ts:
        if index > 0 and separator.length > 0:
            writer.write_string(separator.text())
        __place[T, ImmUntrackedOrigin](_address_in_table(elements, index)).write_to(
            writer
        )
        index += 1


struct _WriteBufferStack[
    origin: MutOrigin, W: Writer, //, stack_buffer_bytes: Int = 4096
](Writer):
    """Gathers small writes for another writer. Call `flush` at the end."""

    var _buffer: _Scratch[(Self.stack_buffer_bytes + 7) >> 3]
    var _length: Int
    var _writer: Pointer[Self.W, Self.origin]

    def __init__(out self, ref[Self.origin] writer: Self.W):
        self._buffer = {}
        self._length = 0
        self._writer = Pointer(to=writer)

    def flush(mut self):
        """Passes on what has been gathered."""
        var pending = _Bytes(self._buffer.start(), self._length)
        self._writer[].write_string(pending.text())
        self._length = 0

    def write_string(mut self, string: StringSpan):
        var length = string.byte_length()
        if length > Self.stack_buffer_bytes - self._length:
            self.flush()
            if length > Self.stack_buffer_bytes:
                self._writer[].write_string(string)
                return
        (self._buffer.start() + self._length).copy_short_from(string._bytes)
        self._length += length


def write_sequence_to[
    *Ts: Writable
](
    mut writer: Some[Writer],
    *values: *Ts,
    start: StaticString = "[",
    end: StaticString = "]",
    sep: StaticString = ", ",
):
    """Writes values between brackets."""
    writer.write_string(start)
    _write_pack[*Ts](writer, values._elements, sep._bytes)
    writer.write_string(end)


def write_sequence_to[
    ElementFn: def[W: Writer](mut W) raises StopIteration capturing
](mut writer: Some[Writer], start: StaticString = "[", end: StaticString = "]", sep: StaticString = ", "):
    """Writes between brackets what each call of `ElementFn` writes, until that raises."""
    writer.write_string(start)
    var separator: StaticString = ""
    while True:
        # Whether a separator is due is known only after the call.
        var element = String()
        try:
            ElementFn(element)
        except:
            break
        writer.write(separator, element)
        separator = sep
    writer.write_string(end)


struct Repr[T: Writable, origin: ImmOrigin](TrivialRegisterPassable, Writable):
    """Writes a borrowed value as `repr` would."""

    var _value: Pointer[Self.T, Self.origin]

    def __init__(out self, ref[Self.origin] value: Self.T):
        self._value = Pointer(to=value)

    def write_to(self, mut writer: Some[Writer]):
        self._value[].write_repr_to(writer)


struct Named[T: Writable, origin: ImmOrigin](TrivialRegisterPassable, Writable):
    """Writes a borrowed value as `name=value`."""

    var _name: StaticString
    var _value: Pointer[Self.T, Self.origin]

    def __init__(out self, name: StaticString, ref[Self.origin] value: Self.T):
        self._name = name
        self._value = Pointer(to=value)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self._name, "=", self._value[])


struct FormatStruct[W: Writer, origin: MutOrigin](TrivialRegisterPassable):
    """Writes `Name[parameters](fields)`, one part for each call."""

    var _writer: Pointer[Self.W, Self.origin]

    def __init__(out self, ref[Self.origin] writer: Self.W, name: StaticString):
        writer.write_string(name)
        self._writer = Pointer(to=writer)

    def params[*Ts: Writable](self, *values: *Ts) -> Self:
        write_sequence_to(self._writer[], *values)
        return self

    def fields[*Ts: Writable](self, *values: *Ts):
        write_sequence_to(self._writer[], *values, start="(", end=")")
