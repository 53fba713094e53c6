"""Windows's text and its errors, to and from ours."""

from std.collections.string._bytes import _Address, _Bytes

from .common import *

comptime Wide = List[UInt16]
comptime INVALID = -1
"""`INVALID_HANDLE_VALUE`."""

comptime _UTF8 = 65001
# From this length on, a path works only in its long form.
comptime _LONG_PATH = 240


def widened(text: _Bytes) -> Wide:
    """In UTF-16, with a NUL."""
    var units = Wide(length=text.length + 1, fill=0)
    var count = native["MultiByteToWideChar"](Int(_UTF8), Int(0), text.data, text.length, units.unsafe_ptr(), len(units))
    units.shrink(Int(count) + 1)
    return units^


def wide_at(text: Int) -> Wide:
    return widened(at(text).until_nul())


def narrowed(units: Pointer[UInt16, _], count: Int) -> String:
    var text = String(capacity=3 * count + 1)
    var length = native["WideCharToMultiByte"](Int(_UTF8), Int(0), units, count, text._data(), 3 * count, Int(0), Int(0))
    text._set_length(Int(length))
    return text^


def narrowed_at(address: Int) -> String:
    return narrowed(Pointer[UInt16, ImmUntrackedOrigin](unsafe_from_address=address), native["wcslen", Int](address))


def asked[F: def(Int, Int) -> Int32](ask: F) -> Optional[String]:
    """For a function that is given room and its size, and gives the length that it wrote, or needs, or zero."""
    var room = Wide(length=260, fill=0)
    while True:
        native["SetLastError", NoneType](Int(0))
        var count = Int(ask(Int(room.unsafe_ptr()), len(room)))
        if count == 0 and native["GetLastError"]() != 0:
            return None
        if count < len(room):
            return narrowed(room.unsafe_ptr(), count)
        room.resize(count + 1, 0)


def full_path(path: Wide) -> Optional[String]:
    def ask(room: Int, size: Int) {imm path} -> Int32:
        return native["GetFullPathNameW"](path.unsafe_ptr(), size, room, Int(0))

    return asked(ask)


def path_at(text: Int) -> Wide:
    var path = wide_at(text)
    var full = full_path(path).or_else("")
    if full.byte_length() < _LONG_PATH or full.startswith("\\\\?\\") or full.startswith("\\\\.\\"):
        return path^
    var long = "\\\\?\\UNC" + full[byte=1:] if full.startswith("\\\\") else "\\\\?\\" + full
    var units = widened(long._view())
    _ = long^
    return units^


def in_short_form(path: String) -> String:
    """With forward slashes, which Windows takes too."""
    return path.replace("\\\\?\\UNC", "\\").replace("\\\\?\\", "").replace("\\", "/")


@no_inline
def settled_error() -> Int:
    ref own = native["_errno", Pointer[Int32, MutUntrackedOrigin]]()[]
    if own != 0:
        error_number() = 35 if own == 36 else own - 2 if 38 <= own <= 41 else 84 if own == 42 else own
        own = 0
    return Int(Pointer(to=error_number()))


def describe_error(number: Int) -> Int:
    var own = 36 if number == 35 else number + 2 if 36 <= number <= 39 else 42 if number == 84 else number
    return native["strerror", Int](own)


def fail_with(number: Int) -> Int:
    _ = settled_error()
    error_number() = Int32(number)
    return -1


def last_error() -> Int:
    """What `GetLastError` says, as Linux's number."""
    var code = Int(native["GetLastError"]())
    if code in (2, 3, 15, 53, 67, 123, 161):
        return ENOENT
    if code in (5, 19, 32, 33, 1314):
        return 13
    if code in (80, 183):
        return 17
    if code in (109, 232):
        return 32
    if code in (8, 14):
        return ENOMEM
    if code in (39, 112):
        return 28
    return 9 if code == 6 else 18 if code == 17 else 39 if code == 145 else 8 if code == 193 else 36 if code == 206 else 20 if code == 267 else EINVAL


def status_of(succeeded: Bool) -> Int:
    return 0 if succeeded else fail_with(last_error())


def keep_text(text: StringSpan) -> Int:
    """A copy that lasts until this thread asks for another."""
    ref kept = __place[Int, MutUntrackedOrigin](__mlir_op.`memory.global`[name="windows.text", type=Int, per_thread=True]())
    native["free", NoneType](kept)
    kept = copy_for_c(text)
    return kept
