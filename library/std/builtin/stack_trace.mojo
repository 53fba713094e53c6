"""`StackTrace`: the calls that led to a place in a native program."""

from std._traces.frames import has_frames, write_stack
from std._traces.unwinding import Frame
from std.collections.string._bytes import _Scratch
from std.ffi.call import _c_function
from std.os import getenv

# Room for a `ucontext_t`.
comptime _CONTEXT_WORDS = 600


def _is_asked_for() -> Bool:
    return "stack-trace-on-error" in getenv("MODULAR_DEBUG")


struct StackTrace(ImplicitlyCopyable, Writable):
    """One line for each call, innermost first, as a failure shows them."""

    var _text: String

    def __init__(out self, *, _text: String):
        self._text = _text

    def __init__(out self, *, unsafe_from_raw_pointer: Pointer[Byte, MutUntrackedOrigin]):
        """Takes over a text that ends in a NUL, and releases its memory."""
        self._text = String(unsafe_from_utf8_ptr=unsafe_from_raw_pointer)
        unsafe_from_raw_pointer.unsafe_free()

    @staticmethod
    @no_inline
    @__nonportable("'StackTrace.collect' is Kiln's own; Mojo has 'collect_if_enabled'")
    def collect(depth: Int = 0) -> Optional[Self]:
        """The innermost `depth` calls, or all for zero. It is `None` in a program that has no table of frames."""
        comptime if has_frames:
            if depth >= 0:
                var context = _Scratch[_CONTEXT_WORDS]()
                _ = _c_function["getcontext", Int32](context.start())
                var text = String()
                write_stack(text, Frame(context=context.start().integer()), depth if depth > 0 else Int.MAX)
                _ = context^
                return Self(_text=text)
        return None

    @staticmethod
    def collect_if_enabled(depth: Int = 0) -> Optional[Self]:
        """The same as `collect` if `MODULAR_DEBUG` lists `stack-trace-on-error`, and otherwise `None`."""
        return Self.collect(depth) if _is_asked_for() else None

    def write_to(self, mut writer: Some[Writer]):
        self._text.write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("StackTrace(", repr(self._text), ")")
