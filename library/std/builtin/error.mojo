"""`Error`, which a plain `raises` raises."""

from std._traces.errors import write_caught
from std.format._utils import _write_pack

from .stack_trace import StackTrace, _is_asked_for


struct Error(Boolable, Defaultable, ImplicitlyCopyable, Writable):
    """A failure, described by a message."""

    var _message: String

    def __init__(out self):
        """An error with no message."""
        self._message = String()

    @implicit
    def __init__[T: Writable, //](out self, value: T, /):
        """An error whose message is the text of `value`."""
        comptime if T == String:
            self._message = __rebind[String](value)
        else:
            var message = String()
            value.write_to(message)
            self._message = message^

    @no_inline
    def __init__[*Ts: Writable](out self, *values: *Ts):
        """An error whose message is the text of the values, one after another."""
        var message = String()
        _write_pack[*Ts](message, values._elements, ""._view())
        self._message = message^

    def __bool__(self) -> Bool:
        """Whether it has a message that is not empty."""
        return self._message.byte_length() > 0

    def write_to(self, mut writer: Some[Writer]):
        self._message.write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write_string("Error(")
        self._message.write_repr_to(writer)
        writer.write_string(")")

    def get_stack_trace(self) -> Optional[String]:
        """Where the error that this thread caught last has been, if `MODULAR_DEBUG` lists `stack-trace-on-error`."""
        var text = String()
        if _is_asked_for():
            write_caught(text)
        return Optional(text) if text else None
