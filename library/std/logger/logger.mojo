"""`Logger` and its levels."""

from std.io.file_descriptor import RawFileDescriptor, stdout
from std.os import abort
from std.reflection import SourceLocation, call_location
from std.sys.defines import get_defined_string

comptime DEFAULT_LEVEL = Level._from_str(get_defined_string["LOGGING_LEVEL", "NOTSET"]())
"""The level that `-D LOGGING_LEVEL=name` sets."""


@fieldwise_init
struct Level(Comparable, TrivialRegisterPassable, Writable):
    """How much a message matters. A logger whose level is `NOTSET` shows nothing."""

    var _value: Int

    comptime NOTSET = Self(0)
    """No level: a logger that has it shows nothing."""
    comptime TRACE = Self(1)
    """The lowest level of message, for the steps of a program."""
    comptime DEBUG = Self(2)
    """The level of details for developers."""
    comptime INFO = Self(3)
    """The level of ordinary events."""
    comptime WARNING = Self(4)
    """The level of things that may be wrong."""
    comptime ERROR = Self(5)
    """The level of failures."""
    comptime CRITICAL = Self(6)
    """The highest level, for failures after which the program aborts."""

    @staticmethod
    def _from_str(name: StaticString) -> Self:
        for value in range(Self.CRITICAL._value + 1):
            if String(Self(value)) == name.upper():
                return Self(value)
        abort("there is no logging level called ", name)

    def __eq__(self, other: Self) -> Bool:
        return self._value == other._value

    def __lt__(self, other: Self) -> Bool:
        """Whether this level matters less than `other`."""
        return self._value < other._value

    def color(self) -> StaticString:
        """Returns the escape sequence that makes a terminal show text in this level's colour."""
        var codes: Array[StaticString, 7] = ["", "\x1b[90m", "\x1b[32m", "\x1b[34m", "\x1b[33m", "\x1b[31m", "\x1b[35m"]
        return codes[self._value]

    def write_to(self, mut writer: Some[Writer]):
        var names: Array[StaticString, 7] = ["NOTSET", "TRACE", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]
        writer.write_string(names[self._value])

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Level.", self)


struct Logger[level: Level = DEFAULT_LEVEL](ImplicitlyCopyable):
    """Prints the messages whose level is `level` or higher."""

    var _file: RawFileDescriptor
    var _prefix: String
    var _shows_location: Bool

    def __init__(out self, fd: RawFileDescriptor = stdout, *, prefix: String = "", source_location: Bool = False):
        """Each message starts with `prefix`, or else its level, and with `source_location` says where it comes from."""
        self._file = fd
        self._prefix = prefix
        self._shows_location = source_location

    @always_inline
    def _log[
        *Ts: Writable, at: Level
    ](self, *values: *Ts, sep: StaticString, end: StaticString, location: SourceLocation):
        comptime if Self.level != Level.NOTSET and at >= Self.level:
            var head = self._prefix if self._prefix else String(at, "::: ")
            if self._shows_location:
                head.write("[", location, "] ")
            print(head, end="", file=self._file)
            print(*values, sep=sep, end=end, file=self._file)

    @always_inline
    def trace[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs a step of the program."""
        self._log[at=Level.TRACE](*values, sep=sep, end=end, location=location.or_else(call_location()))

    @always_inline
    def debug[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs a detail for its developers."""
        self._log[at=Level.DEBUG](*values, sep=sep, end=end, location=location.or_else(call_location()))

    @always_inline
    def info[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs an ordinary event."""
        self._log[at=Level.INFO](*values, sep=sep, end=end, location=location.or_else(call_location()))

    @always_inline
    def warning[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs something that may be wrong."""
        self._log[at=Level.WARNING](*values, sep=sep, end=end, location=location.or_else(call_location()))

    @always_inline
    def error[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs a failure."""
        self._log[at=Level.ERROR](*values, sep=sep, end=end, location=location.or_else(call_location()))

    @always_inline
    def critical[
        *Ts: Writable
    ](self, *values: *Ts, sep: StaticString = " ", end: StaticString = "\n", location: Optional[SourceLocation] = None):
        """Logs a failure, and then aborts the program."""
        self._log[at=Level.CRITICAL](*values, sep=sep, end=end, location=location.or_else(call_location()))
        abort()
