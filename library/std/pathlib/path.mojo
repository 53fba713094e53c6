"""Paths as values."""

from std.collections.string._bytes import _Address
from std.ffi import get_errno
from std.ffi.call import _c_function
from std.hash import Hasher
from std.os import PathLike, listdir, lstat, stat, stat_result
from std.os._system import _text_at
from std.os.path import basename, dirname, exists, expanduser, isdir, isfile, split_extension
from std.reflection import call_location

comptime DIR_SEPARATOR = "/"
"""What separates the parts of a path."""


def cwd() raises -> Path:
    """The working directory."""
    var found = _c_function["getcwd", _Address](_Address(integer=0), Int(0))
    if found.integer() == 0:
        var reason = get_errno()
        raise Error("unable to query the current directory: ", reason)
    var path = Path(_text_at(found))
    _c_function["free", NoneType](found)
    return path


@always_inline
def _dir_of_current_file() raises -> Path:
    """The directory of the source file that makes this call."""
    return Path(dirname(call_location().file_name()))


struct Path(Boolable, Comparable, Hashable, ImplicitlyCopyable, PathLike, Writable):
    """A path, kept exactly as it was written."""

    var path: String
    """The text of the path."""

    def __init__(out self) raises:
        """The working directory."""
        self = cwd()

    @implicit
    def __init__(out self, path: StringSpan[mut=False, _]):
        self.path = String(path)

    @implicit
    def __init__(out self, var path: String):
        self.path = path^

    @implicit
    def __init__(out self, path: StringLiteral):
        self.path = path

    @staticmethod
    def home() raises -> Path:
        """The user's home directory."""
        return Path(expanduser("~"))

    def __truediv__(self, suffix: Self) -> Self:
        """Adds a part."""
        return self / suffix.path._span()

    def __truediv__(self, suffix: StringSpan[mut=False, _]) -> Self:
        var longer = self
        longer /= suffix
        return longer

    def __truediv__(self, suffix: String) -> Self:
        return self / suffix._span()

    def __truediv__(self, suffix: StringLiteral) -> Self:
        return self / StaticString(suffix)

    def __itruediv__(mut self, suffix: StringSpan[mut=False, _]):
        """Appends `suffix`, after a separator unless the path is empty or already ends in one."""
        if self.path and not self.path.endswith(DIR_SEPARATOR):
            self.path += DIR_SEPARATOR
        self.path += suffix

    def joinpath(self, *pathsegments: String) -> Path:
        """Adds each part in turn."""
        var longer = self
        for segment in pathsegments:
            longer /= segment
        return longer

    def __bool__(self) -> Bool:
        """Whether the path's text is not empty."""
        return Bool(self.path)

    def __eq__(self, other: Self) -> Bool:
        return self.path == other.path

    def __lt__(self, other: Self) -> Bool:
        """Whether this path's text sorts before the other's."""
        return self.path < other.path

    def __hash__(self, mut hasher: Some[Hasher]):
        self.path.__hash__(hasher)

    def __fspath__(self) -> String:
        return self.path

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.path)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Path(", repr(self.path), ")")

    def name(self) -> String:
        """What follows the last "/"."""
        return basename(self.path)

    def suffix(self) -> String:
        """The extension of the name, with its dot."""
        return split_extension(self.path)[1]

    def parts(self) -> List[StringSpan[origin_of(self.path)]]:
        """The texts between the separators, empty ones included."""
        return self.path.split(DIR_SEPARATOR)

    def expanduser(self) raises -> Path:
        """Replaces a leading "~" or "~user" by that home directory."""
        return Path(expanduser(self.path))

    def exists(self) -> Bool:
        """Whether something is there."""
        return exists(self.path)

    def is_dir(self) -> Bool:
        """Whether it leads to a directory."""
        return isdir(self.path)

    def is_file(self) -> Bool:
        """Whether it leads to a regular file."""
        return isfile(self.path)

    def stat(self) raises -> stat_result:
        """Describes the file, following symbolic links."""
        return stat(self.path)

    def lstat(self) raises -> stat_result:
        """Describes the file, or a symbolic link itself."""
        return lstat(self.path)

    def listdir(self) raises -> List[Path]:
        """The names in the directory."""
        return [Path(name) for name in listdir(self.path)]

    def read_text(self) raises -> String:
        """The whole file, which must be UTF-8."""
        return open(self.path, "r").read()

    def read_bytes(self) raises -> List[Byte]:
        """The whole file."""
        return open(self.path, "r").read_bytes()

    def write_text[T: Writable](self, value: T) raises:
        """Replaces the file's contents by the text of a value."""
        self.write_bytes(String(value).as_bytes())

    def write_bytes(self, bytes: Span[Byte, _]) raises:
        """Replaces the file's contents."""
        var file = open(self.path, "w")
        file.write_all(bytes)
        file.close()
