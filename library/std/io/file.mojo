"""Reading and writing files."""

from std.collections.string._bytes import _Address, _Bytes, _bytes_of
from std.collections.string._utf8 import _require_utf8
from std.ffi import ErrNo, get_errno
from std.ffi.call import _system_call
from std.format._utils import _WriteBufferStack, _write_pack
from std.os import SEEK_CUR, PathLike, abort
from std.os.path._syntax import with_slashes
from std.sys import CompilationTarget, size_of
from std.sys._engine import _is_native

from ._file_kinds import _REGULAR, _examine
from ._output import _write_fully, _write_soon
from ._streams import _fail_to_write
from .file_descriptor import _read_some

comptime O_RDONLY = 0
"""The flag of C's `open` for reading only."""
comptime O_WRONLY = 1
"""The flag for writing only."""
comptime O_RDWR = 2
"""The flag for both."""
comptime O_CREAT: Int = 0x200 if CompilationTarget.is_macos() else 0x40
"""The flag that makes the file if there is none."""
comptime O_TRUNC: Int = 0x400 if CompilationTarget.is_macos() else 0x200
"""The flag that empties the file."""
comptime O_APPEND: Int = 0x8 if CompilationTarget.is_macos() else 0x400
"""The flag that makes each write go to the end."""
comptime O_CLOEXEC: Int = 0x100_0000 if CompilationTarget.is_macos() else 0x8_0000
"""The flag that keeps the file from programs that this one starts."""

comptime _CLOSED = -1
comptime _FIRST_READ_SIZE = 4096


def open(path: Some[PathLike], mode: StringSpan[mut=False, _] = StaticString("r")) raises -> FileHandle:
    """Opens a file to read ("r"), overwrite ("w"), append to ("a"), or read and write ("rw")."""
    return FileHandle(path.__fspath__(), mode)


struct FileHandle(Defaultable, Movable, Writer):
    """An open file, which is closed when the value is destroyed."""

    var handle: Int
    """The file descriptor, or -1 once closed."""

    def __init__(out self):
        """A handle to no file."""
        self.handle = _CLOSED

    def __init__(out self, path: StringSpan[mut=False, _], mode: StringSpan[mut=False, _]) raises:
        """Opens a file as `open` does. Writing creates it, and its directories, if need be."""
        var flags = _open_flags(mode._bytes.text())
        var name = String(path)
        if "\0" in name:
            raise Error("Failed to open file: its path contains a NUL")
        if mode != "r":
            _create_parents(name)
        var descriptor = _system_call["open", Int32, num_fixed_args=2](
            name._terminated(), Int32(flags), Int32(0o666)
        )
        if descriptor < 0:
            var reason = get_errno()
            raise Error("Failed to open file '", name, "': ", reason)
        _ = name^
        self.handle = Int(descriptor)

    def __deinit__(deinit self):
        """Closes the file if it is open, and ends the program if that reveals a failed write."""
        if self.handle != _CLOSED and _system_call["close", Int32](Int32(self.handle)) != 0:
            # A network file system may tell of a failed write only now.
            var reason = get_errno()
            if reason != ErrNo.EINTR and reason != ErrNo.EBADF:
                _fail_to_write(self.handle)

    def __enter__(var self) -> Self:
        """Hands the file over to a `with` block."""
        return self^

    def close(mut self) raises:
        """Closes the file, unless it is closed already."""
        var descriptor = self.handle
        if descriptor == _CLOSED:
            return
        self.handle = _CLOSED
        if _system_call["close", Int32](Int32(descriptor)) != 0:
            var reason = get_errno()
            raise Error("Failed to close file: ", reason)

    def _get_raw_fd(self) -> Int:
        return self.handle

    def _descriptor(self) raises -> Int:
        if self.handle == _CLOSED:
            raise Error("invalid file handle")
        return self.handle

    def read(self, size: Int = -1) raises -> String:
        """Reads up to `size` bytes of UTF-8, or all that is left if `size` is negative."""
        var descriptor = self._descriptor()
        var text = String()
        var limit = Int.MAX if size < 0 else size
        while text.byte_length() < limit:
            var filled = text.byte_length()
            if filled == text.capacity():
                text.reserve(_next_capacity(descriptor, filled, limit))
            var room = _Bytes(text._data(), min(text.capacity(), limit)).skip(filled)
            var count = _read_some(descriptor, room)
            if count == 0:
                break
            text._set_length(filled + count)
        _require_utf8(text._view(), "Cannot construct a String from invalid UTF-8 data")
        return text^

    def read[
        dtype: DType, origin: MutOrigin, //
    ](self, buffer: Span[Scalar[dtype], origin]) raises -> Int:
        """Reads into `buffer` and says how many bytes came."""
        var room = _Bytes(
            _Address(buffer.unsafe_ptr()._mlir_value),
            len(buffer) * size_of[Scalar[dtype]](),
        )
        return _read_some(self._descriptor(), room)

    def read_bytes(self, size: Int = -1) raises -> List[Byte]:
        """Reads up to `size` bytes, or all that is left if `size` is negative."""
        var descriptor = self._descriptor()
        var limit = Int.MAX if size < 0 else size
        var bytes = List[Byte]()
        var filled = 0
        while filled < limit:
            if filled == len(bytes):
                bytes.resize(unsafe_uninit_length=_next_capacity(descriptor, filled, limit))
            var count = _read_some(descriptor, _bytes_of(bytes).skip(filled))
            if count == 0:
                break
            filled += count
        bytes.shrink(filled)
        return bytes^

    def seek(self, offset: Some[Intable], whence: UInt8 = 0) raises -> UInt64:
        """Moves to `offset` from `SEEK_SET`, `SEEK_CUR` or `SEEK_END`, and gives the new position."""
        var position = _system_call["lseek", Int64](
            Int32(self._descriptor()), Int64(Int(offset)), Int32(whence)
        )
        if position < 0:
            var reason = get_errno()
            raise Error("Failed to seek in file: ", reason)
        return UInt64(position)

    def write_once(mut self, bytes: Span[Byte, _]) raises -> Int:
        """Writes what one system call takes, and says how many bytes that was."""
        var data = _bytes_of(bytes)
        var count = _system_call["write", Int](
            Int32(self._descriptor()), data.data, data.length
        )
        if count < 0:
            raise _failure_to_write()
        return count

    def write_all(mut self, bytes: Span[Byte, _]) raises:
        """Writes all the bytes."""
        if not _write_fully(self._descriptor(), _bytes_of(bytes)):
            raise _failure_to_write()

    def write_bytes(mut self, bytes: Span[Byte, _]):
        """Writes all the bytes, stopping the program if that fails."""
        self.write_string(_bytes_of(bytes).text())

    def write_string(mut self, string: StringSpan):
        """Writes text, stopping the program if that fails."""
        try:
            if not _write_soon(self._descriptor(), string._bytes):
                raise _failure_to_write()
        except error:
            abort(error)

    def write[*Ts: Writable](mut self, *values: *Ts):
        """Writes the text of each value, stopping the program if that fails."""
        var buffer = _WriteBufferStack(self)
        _write_pack[*Ts](buffer, values._elements, ""._view())
        buffer.flush()


@no_inline
def _failure_to_write() -> Error:
    var reason = get_errno()
    return Error("Failed to write to file: ", reason)


def _next_capacity(descriptor: Int, filled: Int, limit: Int) -> Int:
    """Room for the rest of a file whose size is known, and a byte with which to find its end."""
    var capacity = max(2 * filled, _FIRST_READ_SIZE)
    if _is_native() and filled >= _FIRST_READ_SIZE:
        var file = _examine(descriptor)
        if file.kind == _REGULAR:
            var position = Int(_system_call["lseek", Int64](Int32(descriptor), Int64(0), Int32(SEEK_CUR)))
            capacity = max(capacity, filled + file.size - position + 1)
    return min(capacity, limit)


def _open_flags(mode: StringSpan[ImmUntrackedOrigin]) raises -> Int:
    if mode == "r":
        return O_CLOEXEC | O_RDONLY
    if mode == "w":
        return O_CLOEXEC | O_WRONLY | O_CREAT | O_TRUNC
    if mode == "a":
        return O_CLOEXEC | O_WRONLY | O_CREAT | O_APPEND
    if mode == "rw":
        return O_CLOEXEC | O_RDWR | O_CREAT
    raise Error(
        'invalid mode: "', mode, '". Can only be one of: {"r", "w", "rw", "a"}'
    )


def _create_parents(given: String):
    """A directory that cannot be made shows up as a failure to open the file."""
    var path = with_slashes(given)
    var slash = path.find("/", 1)
    while slash >= 0:
        var directory = String(path[byte=:slash])
        _ = _system_call["mkdir", Int32](directory._terminated(), Int32(0o777))
        _ = directory^
        slash = path.find("/", slash + 1)
