"""File descriptors that somebody else opens and closes."""

from std.collections.string._bytes import _Bytes, _bytes_of
from std.ffi import ErrNo, get_errno
from std.ffi.call import _c_function, _system_call
from std.format._utils import _write_pack

from ._output import _OutputBuffer, _write_or_exit

comptime stdin = RawFileDescriptor(0)
"""The standard input."""

comptime stdout = RawFileDescriptor(1)
"""The standard output."""

comptime stderr = RawFileDescriptor(2)
"""The standard error."""

comptime FileDescriptor = RawFileDescriptor
"""The earlier name of `RawFileDescriptor`."""


struct RawFileDescriptor(TrivialRegisterPassable, Writer):
    """The number by which the operating system knows an open file. A write that fails ends the program."""

    var value: Int
    """The descriptor's number."""

    @always_inline("builtin")
    def __init__(out self, value: Int = 1):
        self.value = value

    @implicit
    def __init__(out self, file: FileHandle):
        """The descriptor of a file, which must be kept open while this is used."""
        self.value = file.handle

    def write_string(mut self, string: StringSpan):
        """Writes text."""
        _write_or_exit(self.value, string._bytes)

    def write[*Ts: Writable](mut self, *values: *Ts):
        """Writes the text of each value."""
        var output = _OutputBuffer(self.value)
        _write_pack[*Ts](output, values._elements, ""._view())
        output.flush()

    def write_bytes(mut self, bytes: Span[Byte, _]):
        """Writes bytes."""
        _write_or_exit(self.value, _bytes_of(bytes))

    def read_bytes(mut self, buffer: Span[mut=True, Byte, _]) raises -> Int:
        """Reads into `buffer` and says how many bytes came: 0 at the end of the file."""
        return _read_some(self.value, _bytes_of(buffer))

    def fchdir(self) raises:
        """Makes this open directory the working directory."""
        if _system_call["fchdir", Int32](Int32(self.value)) != 0:
            var reason = get_errno()
            raise Error("Can not change directory: ", reason)

    def isatty(self) -> Bool:
        """Whether this is a terminal."""
        return _c_function["isatty", Int32](Int32(self.value)) != 0


def _read_some(descriptor: Int, room: _Bytes) raises -> Int:
    while True:
        var count = _system_call["read", Int](Int32(descriptor), room.data, room.length)
        if count >= 0:
            return count
        var reason = get_errno()
        if reason != ErrNo.EINTR:
            raise Error("Failed to read from file: ", reason)
