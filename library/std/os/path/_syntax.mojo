"""How the system spells paths. On Windows either slash separates, and a drive may come first. The library writes `/`."""

from std.os.env import _lookup
from std.os.files import getuid
from std.pwd import getpwnam, getpwuid
from std.sys.info import _is_wasi, _is_windows

comptime SEPARATORS: StaticString = "/\\" if _is_windows else "/"


def with_slashes(path: String) -> String:
    """Of the same length, with `/` for each separator."""
    comptime if _is_windows:
        return path.replace("\\", "/")
    else:
        return path


def drive_length(path: String) -> Int:
    """That of `C:`, or of `//server/share`."""
    comptime if _is_windows:
        var text = with_slashes(path)
        if text.startswith("//"):
            var server_end = text.find("/", 8 if text.upper().startswith("//?/UNC/") else 2)
            var end = text.find("/", server_end + 1) if server_end >= 0 else -1
            return end if end >= 0 else text.byte_length()
        return 2 if text.byte_length() > 1 and text.as_bytes()[1] == 0x3A else 0
    else:
        return 0


def is_whole(drive: String, root: String) -> Bool:
    """Whether a path that starts so means the same in every working directory."""
    comptime if _is_windows:
        return Bool(drive) and (Bool(root) or not drive.endswith(":"))
    else:
        return Bool(root)


def home_of(user: String) raises -> String:
    var home = _lookup("USERPROFILE" if _is_windows else "HOME")
    if home and not user:
        return home.value()
    comptime if _is_windows | _is_wasi:
        raise Error("there is no list of users")
    else:
        return getpwnam(user).pw_dir if user else getpwuid(getuid()).pw_dir
