"""Environment variables."""

from std.collections.string._bytes import _Address
from std.collections.string._utf8 import _replace_malformed
from std.ffi.call import _c_function


def getenv(var name: String, default: String = "") -> String:
    """The value of a variable, or `default` if it is not set."""
    return _lookup(name^).or_else(default)


def _lookup(var name: String) -> Optional[String]:
    var value = _c_function["getenv", _Address](name._terminated())
    _ = name^
    if value.integer() == 0:
        return None
    return _replace_malformed(value.until_nul())


def setenv(var name: String, var value: String, overwrite: Bool = True) -> Bool:
    """Sets a variable, and says whether that worked."""
    var status = _c_function["setenv", Int32](
        name._terminated(), value._terminated(), Int32(Int(overwrite))
    )
    _ = name^
    _ = value^
    return status == 0


def unsetenv(var name: String) -> Bool:
    """Removes a variable, and says whether that worked."""
    var status = _c_function["unsetenv", Int32](name._terminated())
    _ = name^
    return status == 0
