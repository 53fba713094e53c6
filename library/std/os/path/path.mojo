"""Paths as text, and questions about what they name."""

from std.collections.string._bytes import _Address
from std.ffi import get_errno
from std.ffi.call import _c_function, _system_call
from std.os._system import _c_text, _text_at
from std.os.env import _lookup
from std.os.fstat import _describe, stat
from std.os.pathlike import PathLike
from std.stat import S_ISDIR, S_ISLNK, S_ISREG

from ._syntax import SEPARATORS, drive_length, home_of, is_whole, with_slashes


def _mode(path: String, *, follow_links: Bool) -> Int:
    """Zero for what cannot be reached: every file has some bit of its kind set."""
    try:
        return _describe(path, follow_links=follow_links).st_mode
    except:
        return 0


def exists[P: PathLike, //](path: P) -> Bool:
    """Whether something is there. A broken symbolic link is not."""
    return _mode(path.__fspath__(), follow_links=True) != 0


def lexists[P: PathLike, //](path: P) -> Bool:
    """Whether something is there, be it only a broken symbolic link."""
    return _mode(path.__fspath__(), follow_links=False) != 0


def isdir[P: PathLike, //](path: P) -> Bool:
    """Whether it leads to a directory."""
    return S_ISDIR(_mode(path.__fspath__(), follow_links=True))


def isfile[P: PathLike, //](path: P) -> Bool:
    """Whether it leads to a regular file."""
    return S_ISREG(_mode(path.__fspath__(), follow_links=True))


def islink[P: PathLike, //](path: P) -> Bool:
    """Whether it is a symbolic link."""
    return S_ISLNK(_mode(path.__fspath__(), follow_links=False))


def getsize[P: PathLike, //](path: P) raises -> Int:
    """The size of a file in bytes."""
    return stat(path).st_size


def realpath[P: PathLike, //](path: P) raises -> String:
    """The absolute path of an existing file, free of links, "." and ".."."""
    var name = _c_text(path.__fspath__())
    var resolved = _system_call["realpath", _Address](name.as_c_string_slice(), _Address(integer=0))
    if resolved.integer() == 0:
        var reason = get_errno()
        raise Error("realpath failed to resolve: ", reason, ": ", name)
    var result = _text_at(resolved)
    _c_function["free", NoneType](resolved)
    return result


def is_absolute[P: PathLike, //](path: P) -> Bool:
    """Whether it starts at the root."""
    var drive, root, _ = splitroot(path)
    return is_whole(drive, root)


def join(var path: String, *paths: String) -> String:
    """Joins parts with "/". An absolute part discards those before it."""
    for part in paths:
        if drive_length(part) > 0 or with_slashes(part).startswith("/"):
            var drive = String(path[byte = : 0 if drive_length(part) > 0 else drive_length(path)])
            path = drive + part
            continue
        var is_bare_drive = drive_length(path) == 2 and path.byte_length() == 2
        if path and not with_slashes(path).endswith("/") and not is_bare_drive:
            path += "/"
        path += part
    return path^


def normpath[P: PathLike, //](path: P) -> String:
    """Drops each "." and needless "/", and each ".." with the name before it. Links are not looked at."""
    var drive, root, rest = splitroot(with_slashes(path.__fspath__()))
    var names = List[String]()
    for name in rest.split("/"):
        if name == ".." and names and names[len(names) - 1] != "..":
            _ = names.pop()
        elif name and name != "." and not (name == ".." and root):
            names.append(String(name))
    var result = drive + root + "/".join(names)
    return result if result else "."


def split[P: PathLike, //](path: P) -> Tuple[String, String]:
    """What comes before and after the last "/". The first keeps a final "/" only if it is the root."""
    var text = path.__fspath__()
    var start = max(with_slashes(text).rfind("/") + 1, drive_length(text))
    var head = String(text[byte=:start])
    var trimmed = String(head.rstrip(SEPARATORS))
    return trimmed if trimmed.byte_length() > drive_length(text) else head, String(text[byte=start:])


def dirname[P: PathLike, //](path: P) -> String:
    """The first half of `split`."""
    return split(path)[0]


def basename[P: PathLike, //](path: P) -> String:
    """The second half of `split`."""
    return split(path)[1]


def split_extension[P: PathLike, //](path: P) -> Tuple[String, String]:
    """Cuts before the last dot of the file's name. The dots that start a name do not count."""
    var text = path.__fspath__()
    var name = basename(text)
    var cut = text.rfind(".") if "." in name.lstrip(".") else text.byte_length()
    return String(text[byte=:cut]), String(text[byte=cut:])


def splitroot[P: PathLike, //](path: P) -> Tuple[String, String, String]:
    """The drive (empty but on Windows), the root and the rest. POSIX makes exactly two slashes a root."""
    var text = path.__fspath__()
    var start = drive_length(text)
    var slashes = text.byte_length() - start - text[byte=start:].lstrip(SEPARATORS).byte_length()
    var cut = start + (min(slashes, 1) if slashes > 2 or start > 0 else slashes)
    return String(text[byte=:start]), String(text[byte=start:cut]), String(text[byte=cut:])


def expanduser[P: PathLike, //](path: P) raises -> String:
    """Replaces a leading "~" or "~user" by that home directory, if there is one."""
    var text = path.__fspath__()
    if not text.startswith("~"):
        return text
    var end = with_slashes(text).find("/")
    if end < 0:
        end = text.byte_length()
    var home: String
    try:
        home = home_of(String(text[byte=1:end]))
    except:
        return text
    var expanded = home.rstrip("/") + text[byte=end:]
    return expanded if expanded else "/"


def expandvars[P: PathLike, //](path: P) -> String:
    """Replaces each `$name` and `${name}` that is set in the environment by its value."""
    var text = path.__fspath__()
    var result = String()
    var copied = 0
    var dollar = text.find("$")
    while dollar >= 0:
        var name, end = _variable_after(text, dollar)
        var value = _lookup(name)
        if value:
            result += text[byte=copied:dollar]
            result += value.value()
            copied = end
        dollar = text.find("$", end)
    return result + text[byte=copied:]


def _variable_after(text: String, dollar: Int) -> Tuple[String, Int]:
    """The name, which may be empty, and where the mention of it ends."""
    var start = dollar + 1
    if text.startswith("{", start):
        var close = text.find("}", start)
        if close < 0:
            return String(), start
        return String(text[byte = start + 1 : close]), close + 1
    var end = start
    var bytes = text.as_bytes()
    while end < len(bytes) and _is_name_byte(Int(bytes[end])):
        end += 1
    return String(text[byte=start:end]), end


def _is_name_byte(byte: Int) -> Bool:
    return byte == ord("_") or ord("0") <= byte <= ord("9") or ord("a") <= (byte | 0x20) <= ord("z")
