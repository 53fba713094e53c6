"""Files, folders and the console on Windows. Descriptors are the C library's, and always binary."""

from std.collections.string._bytes import _Address, _Bytes, _Scratch
from std.collections.string._utf8 import _is_boundary
from std.ffi._global import _Global

from .common import *
from .windows_base import *

comptime BINARY = Int(0x8000)

comptime _READ = Int(0x8000_0000)
comptime _WRITE = Int(0x4000_0000)
# Every right of `FILE_GENERIC_WRITE` but that of writing elsewhere than at the end.
comptime _APPEND = Int(0x12_0114)
comptime _SHARE_ALL = Int(7)
comptime _EXISTING = Int(3)
comptime _ALSO_FOLDERS = Int(0x0200_0000)
comptime _LINK_ITSELF = Int(0x0020_0000)
comptime _IS_READ_ONLY = 0x1
comptime _IS_FOLDER = 0x10
comptime _IS_LINK = 0x400
comptime _LARGEST_TRANSFER = 1 << 30
comptime _CONSOLE_UNITS = 4096
comptime TICKS_BEFORE_1970 = 116_444_736_000_000_000


def handle_of(descriptor: Int) -> Int:
    return native["_get_osfhandle", Int](descriptor)


def _attributes(path: Wide) -> Int:
    """-1 if nothing is there."""
    return Int(native["GetFileAttributesW"](path.unsafe_ptr()))


def _is_folder(path: Wide) -> Bool:
    var found = _attributes(path)
    return found != -1 and found & _IS_FOLDER != 0


def _create(path: Wide, access: Int, how: Int, flags: Int) -> Int:
    # As in POSIX, an open file may be renamed or removed.
    return native["CreateFileW", Int](path.unsafe_ptr(), access, _SHARE_ALL, Int(0), how, flags, Int(0))


def open(name: Int, flags: Int) -> Int:
    var path = path_at(name)
    var access = (_READ if flags & 3 != 1 else 0) | (0 if flags & 3 == 0 else _APPEND if flags & O_APPEND != 0 else _WRITE)
    var creates, empties = flags & O_CREAT != 0, flags & O_TRUNC != 0
    var how = (1 if flags & O_EXCL != 0 else 2 if empties else 4) if creates else 5 if empties else _EXISTING
    var handle = _create(path, access, how, 0)
    if handle == INVALID:
        var reason = last_error()
        return fail_with(EISDIR if _is_folder(path) else reason)
    comptime not_inherited = 0x80
    var descriptor = Int(native["_open_osfhandle"](handle, BINARY | not_inherited))
    if descriptor < 0:
        _ = native["CloseHandle"](handle)
    return descriptor


def is_console(descriptor: Int) -> Bool:
    var mode = Int32(0)
    return native["_isatty"](descriptor) != 0 and native["GetConsoleMode"](handle_of(descriptor), Pointer(to=mode)) != 0


def write(descriptor: Int, data: Int, size: Int) -> Int:
    if size == 0 or not is_console(descriptor):
        return Int(native["_write"](descriptor, data, min(size, _LARGEST_TRANSFER)))
    var bytes = _Bytes(at(data), size)
    var count = min(size, _CONSOLE_UNITS)
    while count > 1 and not _is_boundary(bytes, count):
        count -= 1
    var units = widened(bytes.first(count))
    var done = Int32(0)
    var written = native["WriteConsoleW"](handle_of(descriptor), units.unsafe_ptr(), len(units) - 1, Pointer(to=done), Int(0))
    return count if written != 0 else status_of(False)


def _nothing_typed() -> String:
    return String()


def read(descriptor: Int, room: Int, size: Int) -> Int:
    if not is_console(descriptor):
        return Int(native["_read"](descriptor, room, min(size, _LARGEST_TRANSFER)))
    ref typed = _Global["windows.typed", _nothing_typed]._get()[]
    if not typed:
        var units = Wide(length=_CONSOLE_UNITS, fill=0)
        var count = Int32(0)
        if native["ReadConsoleW"](handle_of(descriptor), units.unsafe_ptr(), len(units), Pointer(to=count), Int(0)) == 0:
            return status_of(False)
        # Ctrl-Z at the start of a line ends the input.
        typed = narrowed(units.unsafe_ptr(), 0 if units[0] == 0x1A else Int(count))
    var taken = min(size, typed.byte_length())
    at(room).copy_from(typed._view().first(taken))
    var rest = String(_copying=typed._view().skip(taken))
    typed = rest^
    return taken


def seek(descriptor: Int, offset: Int, whence: Int) -> Int:
    comptime illegal_seek = 29
    if native["GetFileType"](handle_of(descriptor)) > 1:
        return fail_with(illegal_seek)
    return native["_lseeki64", Int](descriptor, offset, whence)


def read_at(descriptor: Int, room: Int, size: Int, offset: Int) -> Int:
    var before = seek(descriptor, 0, 1)
    var count = read(descriptor, room, size) if seek(descriptor, offset, 0) >= 0 else -1
    _ = seek(descriptor, before, 0)
    return count


def describe(handle: Int, destination: Int, *, may_be_link: Bool = False) -> Int:
    """Fills in a `struct stat`."""
    var record = at(destination)
    record.fill(0, STAT_BYTES)
    var kind = native["GetFileType"](handle)
    if kind > 1:
        record.store(24, UInt32(0o020666 if kind == 2 else 0o010666))
        return 0
    var room = _Scratch[7]()
    var found = room.start()
    if native["GetFileInformationByHandle"](handle, found) == 0:
        return status_of(False)

    def field(offset: Int) {imm found} -> Int:
        return Int(found.load[DType.uint32, 1](offset))

    var attributes, size = field(0), field(32) << 32 | field(36)
    var mode = 0o120777 if may_be_link and attributes & _IS_LINK != 0 else 0o040777 if attributes & _IS_FOLDER != 0 else 0o100666
    record.store(0, SIMD[DType.int, 4](field(28), field(44) << 32 | field(48), field(40), mode & ~(0o222 * (attributes & _IS_READ_ONLY))))
    record.store(48, SIMD[DType.int, 4](size, 4096, (size + 511) // 512, 0))
    # Of access, of change, and of change again: Windows keeps no time for a change of the record.
    for i in range(3):
        var ticks = found.load[DType.int, 1](12 if i == 0 else 20) - TICKS_BEFORE_1970
        record.store(72 + 16 * i, SIMD[DType.int, 2](ticks // 10_000_000, ticks % 10_000_000 * 100))
    _ = room^
    return 0


def stat(name: Int, record: Int, *, follows: Bool) -> Int:
    var handle = _create(path_at(name), 0, _EXISTING, _ALSO_FOLDERS | (0 if follows else _LINK_ITSELF))
    if handle == INVALID:
        return status_of(False)
    var status = describe(handle, record, may_be_link=not follows)
    _ = native["CloseHandle"](handle)
    return status


# An open folder is one block: its handle, whether its first entry has been given, a `WIN32_FIND_DATAW` and a `struct dirent`.
comptime _FOUND = 16
comptime _FOUND_NAME = _FOUND + 44
comptime _ENTRY = _FOUND + 592
comptime _LONGEST_NAME = 3 * 260


def open_directory(name: Int) -> Int:
    var attributes = _attributes(path_at(name))
    if attributes == -1 or attributes & _IS_FOLDER == 0:
        comptime not_a_folder = 20
        return fail_with(last_error() if attributes == -1 else not_a_folder) + 1
    var pattern = text_at(name) + "/*"
    var path = path_at(pattern._terminated().integer())
    _ = pattern^
    var block = native["calloc", Int](Int(_ENTRY + ENTRY_NAME + _LONGEST_NAME + 1), Int(1))
    var handle = native["FindFirstFileW", Int](path.unsafe_ptr(), block + _FOUND)
    var reason = last_error()
    # The root of a drive has no `.`, and may have nothing at all.
    if handle == INVALID and reason != ENOENT:
        native["free", NoneType](block)
        return fail_with(reason) + 1
    at(block).store(0, handle)
    return block


def next_entry(block: Int) -> Int:
    var handle = word_at(block)
    if handle == INVALID or (at(block)[8] != 0 and native["FindNextFileW"](handle, block + _FOUND) == 0):
        return 0
    at(block).set(8, 1)
    _ = give_text(narrowed_at(block + _FOUND_NAME), block + _ENTRY + ENTRY_NAME, _LONGEST_NAME + 1)
    return block + _ENTRY


def close_directory(block: Int):
    _ = native["FindClose"](word_at(block))
    native["free", NoneType](block)


def change[name: Name](first: Int, second: Int) -> Int:
    """The calls that take one or two paths, and give only a status."""
    var path = path_at(first)
    comptime if named[name, "mkdir"]:
        return status_of(native["CreateDirectoryW"](path.unsafe_ptr(), Int(0)) != 0)
    elif named[name, "rmdir"]:
        return status_of(native["RemoveDirectoryW"](path.unsafe_ptr()) != 0)
    elif named[name, "unlink"]:
        if not _is_folder(path):
            return status_of(native["DeleteFileW"](path.unsafe_ptr()) != 0)
        return change["rmdir".value](first, 0) if _attributes(path) & _IS_LINK != 0 else fail_with(EISDIR)
    elif named[name, "chdir"]:
        return status_of(native["SetCurrentDirectoryW"](path.unsafe_ptr()) != 0)
    elif named[name, "access"]:
        return Int(native["_waccess"](path.unsafe_ptr(), second & 6))
    elif named[name, "rename"]:
        comptime replacing = Int(1)
        return status_of(native["MoveFileExW"](path.unsafe_ptr(), path_at(second).unsafe_ptr(), replacing) != 0)
    elif named[name, "link"]:
        return status_of(native["CreateHardLinkW"](path_at(second).unsafe_ptr(), path.unsafe_ptr(), Int(0)) != 0)
    else:
        return _link_symbolically(text_at(first).replace("/", "\\"), second)


def _link_symbolically(var target: String, link: Int) -> Int:
    var name = text_at(link).replace("/", "\\")
    var place = target if target.startswith("\\") or ":" in target else name[byte = : name.rfind("\\") + 1] + target
    comptime without_privilege = 2
    var flags = without_privilege | Int(_is_folder(path_at(place._terminated().integer())))
    var made = native["CreateSymbolicLinkW", UInt8](path_at(link).unsafe_ptr(), widened(target._view()).unsafe_ptr(), flags)
    var status = status_of(made != 0)
    _ = place^
    _ = target^
    return status


def _give_path(path: Optional[String], room: Int, size: Int) -> Int:
    return give_text(in_short_form(path.value()), room, size) if path else status_of(False) + 1


def working_directory(room: Int, size: Int) -> Int:
    def ask(units: Int, count: Int) -> Int32:
        return native["GetCurrentDirectoryW"](count, units)

    return _give_path(asked(ask), room, size)


def real_path(name: Int, room: Int) -> Int:
    var handle = _create(path_at(name), 0, _EXISTING, _ALSO_FOLDERS)
    if handle == INVALID:
        return status_of(False) + 1

    def ask(units: Int, count: Int) {imm handle} -> Int32:
        return native["GetFinalPathNameByHandleW"](handle, units, count, Int(0))

    var answer = _give_path(asked(ask), room, 4096)
    _ = native["CloseHandle"](handle)
    return answer
