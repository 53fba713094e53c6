"""What a program tells Kiln of its run, for a profile or a report on tests. `src/measure/log.ts` describes the entries.

Each goes out at once, in one write, so threads need no lock and a crash loses nothing.
"""

from std.collections.string._bytes import _Bytes
from std.ffi.call import _c_function
from std.io.file import O_APPEND, O_CLOEXEC, O_WRONLY
from std.sys.defines import get_defined_string

comptime LOGGED = get_defined_string["__LOG", ""]()
"""`samples`, `tests` or nothing."""


@always_inline
def _descriptor() -> ref[MutUntrackedOrigin] Int32:
    return __place[Int32, MutUntrackedOrigin](__mlir_op.`memory.global`[name="host.log", type=Int32]())


def open_log():
    var variable = "KILN_LOG_FILE"._view().data
    var path = _c_function["getenv", Int](variable)
    _descriptor() = -1
    if path != 0:
        _descriptor() = _c_function["open", Int32, num_fixed_args=2](path, Int32(O_WRONLY | O_APPEND | O_CLOEXEC))
        _ = _c_function["unsetenv", Int32](variable)


def log(entry: _Bytes):
    _ = _c_function["write", Int](_descriptor(), entry.data, entry.length)
