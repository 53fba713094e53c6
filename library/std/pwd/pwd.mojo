"""The system's list of users."""

from std.collections.string._bytes import _Address
from std.ffi import external_call, get_errno
from std.os._system import _c_text, _field, _text_at
from std.sys.info import CompilationTarget, _is_linked_statically


@fieldwise_init
struct Passwd(ImplicitlyCopyable, Writable):
    """A user's entry, as in C's `struct passwd`."""

    var pw_name: String
    """The login name."""
    var pw_passwd: String
    """The password field, usually only a placeholder such as `x`."""
    var pw_uid: Int
    """The user's number."""
    var pw_gid: Int
    """The number of the user's primary group."""
    var pw_gecos: String
    """The user's full name, or other comments."""
    var pw_dir: String
    """The home directory."""
    var pw_shell: String
    """The path of the login shell."""


def getpwuid(uid: Int) raises -> Passwd:
    """The entry of the user with a number."""
    comptime if _is_linked_statically:
        for user in _local_users():
            if user.pw_uid == uid:
                return user
    else:
        if 0 <= uid <= Int(UInt32.MAX):
            var record = external_call["getpwuid", _Address](UInt32(uid))
            if record.integer() != 0:
                return _entry_at(record)
    raise Error("user ID not found in the password database: ", uid)


def getpwnam(var name: String) raises -> Passwd:
    """The entry of the user with a name."""
    name = _c_text(name^)
    comptime if _is_linked_statically:
        for user in _local_users():
            if user.pw_name == name:
                return user
    else:
        var record = external_call["getpwnam", _Address](name.as_c_string_slice())
        if record.integer() != 0:
            return _entry_at(record)
    raise Error("user name not found in the password database: ", name)


def _local_users() raises -> List[Passwd]:
    """Those of /etc/passwd. The C library would ask the other sources of users by loading libraries."""
    var file = external_call["fopen", _Address]("/etc/passwd".as_c_string_slice(), "re".as_c_string_slice())
    if file.integer() == 0:
        var reason = get_errno()
        raise Error("Failed to open file '/etc/passwd': ", reason)
    var users = List[Passwd]()
    var record = external_call["fgetpwent", _Address](file)
    while record.integer() != 0:
        users.append(_entry_at(record))
        record = external_call["fgetpwent", _Address](file)
    _ = external_call["fclose", Int32](file)
    return users^


def _entry_at(record: _Address) -> Passwd:
    # macOS has two more members before the full name.
    comptime gecos: Int = 40 if CompilationTarget.is_macos() else 24
    return Passwd(
        pw_name=_text_at(_field[_Address](record, 0)),
        pw_passwd=_text_at(_field[_Address](record, 8)),
        pw_uid=Int(_field[UInt32](record, 16)),
        pw_gid=Int(_field[UInt32](record, 20)),
        pw_gecos=_text_at(_field[_Address](record, gecos)),
        pw_dir=_text_at(_field[_Address](record, gecos + 8)),
        pw_shell=_text_at(_field[_Address](record, gecos + 16)),
    )
