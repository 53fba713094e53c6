"""Arguments, the environment, child processes and libraries on Windows."""

from std.collections.string._bytes import _Address, _Scratch

from .common import *
from .windows_base import *
from .windows_files import BINARY, handle_of
from .windows_threads import FOREVER


def arguments() -> Tuple[Int, _Address]:
    var count, mode = Int32(0), Int32(0)
    var words, environment = 0, 0
    _ = native["__wgetmainargs"](Pointer(to=count), Pointer(to=words), Pointer(to=environment), Int(0), Pointer(to=mode))
    var list = native["calloc", _Address](Int(count) + 1, Int(8))
    for i in range(Int(count)):
        list.store(8 * i, copy_for_c(narrowed_at(word_at(words + 8 * i))))
    return Int(count), list


def variable(name: Int) -> Int:
    var wide = wide_at(name)

    def ask(room: Int, size: Int) {imm wide} -> Int32:
        return native["GetEnvironmentVariableW"](wide.unsafe_ptr(), room, size)

    var value = asked(ask)
    return keep_text(value.value()) if value else 0


def set_variable(name: Int, value: Int, *, overwrites: Bool) -> Int:
    """Without a value, it is removed."""
    if not text_at(name) or "=" in text_at(name):
        return fail_with(EINVAL)
    if not overwrites and variable(name) != 0:
        return 0
    # The C library has a copy, in which no value can be empty.
    var entry = text_at(name) + "=" + (text_at(value) if value != 0 else String())
    _ = native["_wputenv"](widened(entry._view()).unsafe_ptr())
    _ = entry^
    if value == 0:
        _ = native["SetEnvironmentVariableW"](wide_at(name).unsafe_ptr(), Int(0))
        return 0
    return status_of(native["SetEnvironmentVariableW"](wide_at(name).unsafe_ptr(), wide_at(value).unsafe_ptr()) != 0)


def pipe(ends: Int) -> Int:
    comptime not_inherited = 0x80
    return Int(native["_pipe"](ends, Int(64 << 10), BINARY | not_inherited))


def _quoted(word: String) -> String:
    """So that a child's C library reads it back as it is."""
    if word and " " not in word and "\t" not in word and "\n" not in word and '"' not in word:
        return word
    var result = String('"')
    var backslashes = 0
    for character in word.codepoint_slices():
        result += "\\" * (backslashes + 1) + '"' if character == '"' else String(character)
        backslashes = backslashes + 1 if character == "\\" else 0
    return result + "\\" * backslashes + '"'


def spawn(destination: Int, words: Int) -> Int:
    """A child goes by its handle, which fits in a `pid_t` and cannot come to mean another process."""
    var line = List[String]()
    while word_at(words + 8 * len(line)) != 0:
        line.append(_quoted(text_at(word_at(words + 8 * len(line)))))
    # `cmd` would run such a file, and take its arguments for commands.
    var program = line[0].lower()
    if program.rstrip('". ').endswith(".bat") or program.rstrip('". ').endswith(".cmd"):
        return EINVAL
    var command = " ".join(line)
    var wide = widened(command._view())
    _ = command^
    comptime has_streams = UInt32(0x100)
    var startup, child = _Scratch[13](), _Scratch[3]()
    startup.start().fill(0, 104)
    startup.start().store(0, UInt32(104))
    startup.start().store(60, has_streams)
    for descriptor in range(3):
        startup.start().store(80 + 8 * descriptor, handle_of(descriptor))
    var none = Int(0)
    if native["CreateProcessW"](none, wide.unsafe_ptr(), none, none, Int(1), none, none, none, startup.start(), child.start()) == 0:
        return last_error()
    _ = native["CloseHandle"](child.start().load[DType.int, 1](8))
    at(destination).store(0, child.start().load[DType.int32, 1](0))
    _ = startup^
    _ = child^
    return 0


# A child that `kill` ends gets this status, plus the signal's number.
comptime _KILLED = 0x4B49_4C00


def wait(child: Int, destination: Int, *, blocks: Bool) -> Int:
    var outcome = native["WaitForSingleObject"](child, FOREVER if blocks else 0)
    if outcome != 0:
        return fail_with(ECHILD) if outcome == -1 else 0
    var code = Int32(0)
    _ = native["GetExitCodeProcess"](child, Pointer(to=code))
    _ = native["CloseHandle"](child)
    at(destination).store(0, code & 0x7F if code & -0x100 == _KILLED else _as_status(code))
    return child


def _as_status(code: Int32) -> Int32:
    """POSIX keeps a byte of the code, which must not turn a failure into a success."""
    return (code if 0 <= code < 256 else 255) << 8


def kill(child: Int, signal: Int) -> Int:
    return status_of(native["TerminateProcess"](child, _KILLED + signal) != 0)


def open_command(command: Int, mode: Int) -> Int:
    return native["_wpopen", Int](wide_at(command).unsafe_ptr(), widened("rb"._view() if at(mode)[0] == 0x72 else "wb"._view()).unsafe_ptr())


def close_command(stream: Int) -> Int:
    var code = native["_pclose"](stream)
    comptime not_found = 9009
    return Int(-1 if code == -1 else _as_status(127 if code == not_found else code))


@always_inline
def _library_failure() -> ref[MutUntrackedOrigin] Int32:
    return __place[Int32, MutUntrackedOrigin](__mlir_op.`memory.global`[name="windows.library", type=Int32, per_thread=True]())


def load_library(name: Int) -> Int:
    if name == 0:
        return native["GetModuleHandleW", Int](Int(0))
    var path = text_at(name).replace("/", "\\")
    # Never from the working directory, unless the path says so; what a library needs may lie beside it.
    comptime usual_folders = 0x1000
    comptime own_folder = 0x100
    var has_folder = "\\" in path
    var full = full_path(widened(path._view())).or_else(path) if has_folder else path
    var handle = native["LoadLibraryExW", Int](widened(full._view()).unsafe_ptr(), Int(0), usual_folders | own_folder * Int(has_folder))
    _library_failure() = native["GetLastError"]()
    _ = full^
    return handle


def find_symbol(library: Int, name: Int) -> Int:
    var address = native["GetProcAddress", Int](library, name)
    _library_failure() = native["GetLastError"]()
    if address != 0 or (library != 0 and library != load_library(0)):
        return address
    # The program stands for all that it has loaded.
    var modules = Array[Int, 1024](fill=0)
    var size = Int32(0)
    _ = native["K32EnumProcessModules"](Int(-1), modules.unsafe_ptr(), 8 * len(modules), Pointer(to=size))
    for i in range(min(Int(size) // 8, len(modules))):
        address = address or native["GetProcAddress", Int](modules[i], name)
    return address


def close_library(library: Int):
    if library != load_library(0):
        _ = native["FreeLibrary"](library)


def library_error() -> Int:
    def ask(room: Int, size: Int) -> Int32:
        comptime from_the_system = Int(0x1200)
        return native["FormatMessageW"](from_the_system, Int(0), _library_failure(), Int(0), room, size, Int(0))

    return keep_text(asked(ask).or_else("unknown error").rstrip())


def is_in_a_module(address: Int) -> Bool:
    comptime by_address = Int(6)
    var module = 0
    return native["GetModuleHandleExW"](by_address, address, Pointer(to=module)) != 0
