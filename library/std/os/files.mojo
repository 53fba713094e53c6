"""Making, listing and removing files and directories."""

from std.collections.string._bytes import _Address
from std.ffi import get_errno
from std.ffi.call import _c_function, _system_call
from std.io import RawFileDescriptor
from std.sys.info import CompilationTarget

from ._system import _c_text, _require_success, _text_at
from .path import isdir, split
from .path._syntax import SEPARATORS
from .pathlike import PathLike

comptime _ENTRY_NAME_OFFSET: Int = 21 if CompilationTarget.is_macos() else 19
"""Where `d_name` lies in C's `struct dirent`."""


def listdir[P: PathLike](path: P) raises -> List[String]:
    """The names in a directory, other than "." and "..", in no particular order."""
    var name = _c_text(path.__fspath__())
    var directory = _open_directory(name)
    var names = List[String]()
    while True:
        var entry = _next_entry(directory)
        if entry.integer() == 0:
            break
        var found = _text_at(entry + _ENTRY_NAME_OFFSET)
        if found != "." and found != "..":
            names.append(found^)
    _ = _system_call["closedir", Int32](directory)
    return names^


def _open_directory(mut name: String) raises -> _Address:
    var directory: _Address
    comptime if CompilationTarget.is_macos() and CompilationTarget.is_x86():
        directory = _system_call["opendir$INODE64", _Address](name.as_c_string_slice())
    else:
        directory = _system_call["opendir", _Address](name.as_c_string_slice())
    if directory.integer() == 0:
        var reason = get_errno()
        raise Error("Can not list directory: ", name, ": ", reason)
    return directory


def _next_entry(directory: _Address) -> _Address:
    comptime if CompilationTarget.is_macos() and CompilationTarget.is_x86():
        return _system_call["readdir$INODE64", _Address](directory)
    else:
        return _system_call["readdir", _Address](directory)


def remove[P: PathLike](path: P) raises:
    """Removes a file or a link, but not a directory."""
    var name = _c_text(path.__fspath__())
    var status = _system_call["unlink", Int32](name.as_c_string_slice())
    _require_success(status, "Can not remove file", name)


def unlink[P: PathLike](path: P) raises:
    """Another name for `remove`."""
    remove(path)


def rename[S: PathLike, D: PathLike](source: S, destination: D) raises:
    """Moves a file or directory, replacing a file that is in the way."""
    var old = _c_text(source.__fspath__())
    var new = _c_text(destination.__fspath__())
    var status = _system_call["rename", Int32](old.as_c_string_slice(), new.as_c_string_slice())
    _require_success(status, "Can not rename", old)


def link[O: PathLike, N: PathLike](oldpath: O, newpath: N) raises:
    """Gives an existing file a second name."""
    var old = _c_text(oldpath.__fspath__())
    var new = _c_text(newpath.__fspath__())
    var status = _system_call["link", Int32](old.as_c_string_slice(), new.as_c_string_slice())
    _require_success(status, "Can not create link", new)


def symlink[T: PathLike, L: PathLike](target: T, linkpath: L) raises:
    """Makes a symbolic link to `target`, which need not exist."""
    var old = _c_text(target.__fspath__())
    var new = _c_text(linkpath.__fspath__())
    var status = _system_call["symlink", Int32](old.as_c_string_slice(), new.as_c_string_slice())
    _require_success(status, "Can not create symlink", new)


def mkdir[P: PathLike](path: P, mode: Int = 0o777) raises:
    """Makes one directory."""
    var name = _c_text(path.__fspath__())
    var status = _system_call["mkdir", Int32](name.as_c_string_slice(), Int32(mode))
    _require_success(status, "Can not create directory", name)


def makedirs[P: PathLike](path: P, mode: Int = 0o777, exist_ok: Bool = False) raises:
    """Makes a directory, with permissions `mode`, and those above it that are missing."""
    var name = path.__fspath__()
    var parent = _parent(name)
    if parent and not isdir(parent):
        makedirs(parent, exist_ok=True)
    try:
        mkdir(name, mode)
    except error:
        if not (exist_ok and isdir(name)):
            raise error


def rmdir[P: PathLike](path: P) raises:
    """Removes an empty directory."""
    var name = _c_text(path.__fspath__())
    var status = _system_call["rmdir", Int32](name.as_c_string_slice())
    _require_success(status, "Can not remove directory", name)


def removedirs[P: PathLike](path: P) raises:
    """Removes an empty directory, then each one that `path` names above it while they are empty."""
    rmdir(path)
    var parent = _parent(path.__fspath__())
    while parent:
        try:
            rmdir(parent)
        except:
            return
        parent = _parent(parent)


def _parent(path: String) -> String:
    return split(path.rstrip(SEPARATORS))[0]


def chdir[P: PathLike](path: P) raises:
    """Changes the working directory."""
    var name = _c_text(path.__fspath__())
    var status = _system_call["chdir", Int32](name.as_c_string_slice())
    _require_success(status, "Can not change directory", name)


def getuid() -> Int:
    """The number of the user who runs this program."""
    return Int(_c_function["getuid", UInt32]())


def isatty(fd: Int) -> Bool:
    """Whether a file descriptor is open and is a terminal."""
    return RawFileDescriptor(fd).isatty()
