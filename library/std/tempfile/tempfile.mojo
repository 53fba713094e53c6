"""Temporary files and directories, which only their owner may use."""

from std.ffi import ErrNo, get_errno
from std.ffi.call import _system_call
from std.io.file import _open_flags
from std.os import getenv, listdir, remove, rmdir
from std.os._system import _c_text, _require_success
from std.os.path import is_absolute, isdir, islink, join
from std.pathlib import cwd
from std.sys.info import CompilationTarget

comptime TMP_MAX = 10_000
"""How many names are tried for a new file or directory."""

comptime _NAME_LETTERS: StaticString = "abcdefghijklmnopqrstuvwxyz012345"
comptime _NAME_LENGTH = 8
comptime _WRITE_AND_SEARCH = 3
"""C's `W_OK | X_OK`."""

comptime _EXCLUSIVE: Int = 0x800 if CompilationTarget.is_macos() else 0x80
"""C's `O_EXCL`."""


def gettempdir() -> Optional[String]:
    """The first directory that can be written of $TMPDIR, $TEMP, $TMP, the usual places and the working one."""
    var candidates: List[String] = [getenv("TMPDIR"), getenv("TEMP"), getenv("TMP"), "/tmp", "/var/tmp", "/usr/tmp"]
    try:
        candidates.append(cwd().path)
    except:
        pass
    for ref name in candidates:
        if isdir(name) and _system_call["access", Int32](name.as_c_string_slice(), Int32(_WRITE_AND_SEARCH)) == 0:
            return name
    return None


def _name_start(dir: Optional[String], prefix: String) raises -> String:
    """An absolute path, so that what it names can be removed after a change of directory."""
    var parent = dir if dir else gettempdir()
    if not parent:
        raise Error("No usable temporary directory found")
    var start = join(parent.value(), "") + prefix
    return start if is_absolute(start) else join(cwd().path, start)


def _random_name() raises -> String:
    var bytes = Array[Byte, _NAME_LENGTH](fill=0)
    var status = _system_call["getentropy", Int32](bytes.unsafe_ptr(), Int(_NAME_LENGTH))
    _require_success(status, "Failed to choose a name", "getentropy")
    var name = String()
    for byte in bytes:
        name += _NAME_LETTERS[byte=Int(byte) % _NAME_LETTERS.byte_length()]
    return name


def mkdtemp(suffix: String = "", prefix: String = "tmp", dir: Optional[String] = None) raises -> String:
    """Makes a new directory in `dir` or `gettempdir()`. The caller removes it."""
    var start = _name_start(dir, prefix)
    for _ in range(TMP_MAX):
        var name = _c_text(start + _random_name() + suffix)
        if _system_call["mkdir", Int32](name.as_c_string_slice(), Int32(0o700)) == 0:
            return name
        var reason = get_errno()
        if reason != ErrNo.EEXIST:
            raise Error("Failed to create temporary directory: ", name, ": ", reason)
    raise Error("Failed to create temporary directory: every name that was tried is taken")


def _make_file(suffix: String, prefix: String, dir: Optional[String]) raises -> String:
    var start = _name_start(dir, prefix)
    var flags = Int32(_open_flags("w"._view().text()) | _EXCLUSIVE)
    for _ in range(TMP_MAX):
        var name = _c_text(start + _random_name() + suffix)
        var descriptor = _system_call["open", Int32, num_fixed_args=2](name.as_c_string_slice(), flags, Int32(0o600))
        if descriptor >= 0:
            _ = _system_call["close", Int32](descriptor)
            return name
        var reason = get_errno()
        if reason != ErrNo.EEXIST:
            raise Error("Failed to create temporary file: ", name, ": ", reason)
    raise Error("Failed to create temporary file: every name that was tried is taken")


def _remove_tree(path: String, ignore_errors: Bool) raises:
    """Removes symbolic links, never what they lead to."""
    try:
        if islink(path) or not isdir(path):
            return remove(path)
        for name in listdir(path):
            _remove_tree(join(path, name), ignore_errors)
        rmdir(path)
    except error:
        if not ignore_errors:
            raise error


struct TemporaryDirectory(Movable):
    """A new directory, which the end of a `with` block removes with all that it holds."""

    var name: String
    """Its path."""

    var _ignore_cleanup_errors: Bool

    def __init__(
        out self,
        suffix: String = "",
        prefix: String = "tmp",
        dir: Optional[String] = None,
        ignore_cleanup_errors: Bool = False,
    ) raises:
        """Creates the directory as `mkdtemp` does, and raises if it cannot."""
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignore_cleanup_errors = ignore_cleanup_errors

    def __enter__(self) -> String:
        """Gives the directory's path to a `with` block."""
        return self.name

    def __exit__(self) raises:
        _remove_tree(self.name, self._ignore_cleanup_errors)

    def __exit__(self, error: Error) -> Bool:
        """The block's own error goes on, whatever becomes of the directory."""
        try:
            _remove_tree(self.name, ignore_errors=True)
        except:
            pass
        return False


struct NamedTemporaryFile(Movable, Writer):
    """An open file that is removed when it is closed or destroyed, unless `delete` is false."""

    var name: String
    """Its path."""

    var _file_handle: FileHandle
    var _delete: Bool

    def __init__(
        out self,
        mode: String = "w",
        name: Optional[String] = None,
        suffix: String = "",
        prefix: String = "tmp",
        dir: Optional[String] = None,
        delete: Bool = True,
    ) raises:
        """Opens the file `name`, or else a new one in `dir` or `gettempdir()`."""
        var path = name.value() if name else _make_file(suffix, prefix, dir)
        try:
            self._file_handle = open(path, mode)
        except error:
            if not name:
                remove(path)
            raise error
        self.name = path
        self._delete = delete

    def __deinit__(deinit self):
        """Closes the file and removes it unless `delete` was false, ignoring any error."""
        try:
            self.close()
        except:
            pass

    def __enter__(var self) -> Self:
        """Hands the file over to a `with` block."""
        return self^

    def close(mut self) raises:
        """Closes the file, and removes it unless `delete` was false."""
        self._file_handle.close()
        if self._delete:
            self._delete = False
            remove(self.name)

    def read(self, size: Int = -1) raises -> String:
        """Reads up to `size` bytes of UTF-8, or all that is left if `size` is negative."""
        return self._file_handle.read(size)

    def read_bytes(self, size: Int = -1) raises -> List[Byte]:
        """Reads up to `size` bytes, or all that is left if `size` is negative."""
        return self._file_handle.read_bytes(size)

    def seek(self, offset: Some[Intable], whence: UInt8 = 0) raises -> UInt64:
        """Moves as `FileHandle.seek` does."""
        return self._file_handle.seek(offset, whence)

    def write_string(mut self, string: StringSpan):
        """Writes text, stopping the program if that fails."""
        self._file_handle.write_string(string)

    def write_bytes(mut self, bytes: Span[Byte, _]):
        """Writes all the bytes, stopping the program if that fails."""
        self._file_handle.write_bytes(bytes)
