"""What a descriptor is open on."""

from std.collections.string._bytes import _Scratch
from std.ffi.call import _c_function
from std.os.fstat import _RECORD_WORDS, stat_result
from std.sys.info import CompilationTarget

# The bits of a file's mode that give its kind, and their values.
comptime _KIND_BITS = 0o170000
comptime _PIPE = 0o010000
comptime _REGULAR = 0o100000
comptime _SOCKET = 0o140000


@fieldwise_init
struct _OpenFile(TrivialRegisterPassable):
    var kind: Int
    var size: Int
    var is_stored: Bool
    """It is regular and takes up room, unlike the files through which a kernel takes commands."""


@no_inline
def _examine(descriptor: Int) -> _OpenFile:
    var record = _Scratch[_RECORD_WORDS]()
    var status: Int32
    comptime if CompilationTarget.is_macos() and CompilationTarget.is_x86():
        status = _c_function["fstat$INODE64", Int32](Int32(descriptor), record.start())
    else:
        status = _c_function["fstat", Int32](Int32(descriptor), record.start())
    if status != 0:
        return {0, 0, False}
    var found = stat_result(_record=record.start())
    _ = record^
    var kind = found.st_mode & _KIND_BITS
    return {kind, found.st_size, kind == _REGULAR and found.st_blocks > 0}
