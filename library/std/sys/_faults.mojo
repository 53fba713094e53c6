"""A last word before a fault ends the process."""

from std.collections.string._bytes import _Address, _Scratch
from std.ffi.call import _c_function
from std.sys.info import CompilationTarget

comptime _FaultHandler = def(Int32) thin abi("C") -> None

comptime _is_macos = CompilationTarget.is_macos()

comptime _STACK_BYTES = 64 << 10
# One bit for each of SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGSEGV and SIGBUS.
comptime _FAULTS = 1 << 4 | 1 << 5 | 1 << 6 | 1 << 8 | 1 << 11 | (Int(1 << 10) if _is_macos else Int(1 << 7))
# SA_ONSTACK and SA_RESETHAND, and where they go in a `struct sigaction`.
comptime _FLAGS = UInt32(0x5) if _is_macos else UInt32(0x8800_0000)
comptime _FLAGS_OFFSET = Int(12) if _is_macos else Int(136)
comptime _ACTION_WORDS = 19


@always_inline
def _put[T: TrivialRegisterPassable](record: _Address, offset: Int, value: T):
    __mlir_op.`memory.store`(value, (record + offset)._mlir_value)


def _on_fault(handler: _FaultHandler):
    """The handler runs once, and then calls `_die_of`. For this thread it has a stack of its own, to outlast an overflow."""
    comptime Stack = _Scratch[_STACK_BYTES // 8]
    var room = _Scratch[_ACTION_WORDS]()
    var record = room.start()
    record.fill(0, 8 * _ACTION_WORDS)
    _put(record, 0, _Address(__mlir_op.`memory.global`[name="faults.stack", type=Stack]()))
    _put(record, Int(8) if _is_macos else Int(16), Int(_STACK_BYTES))
    _ = _c_function["sigaltstack", Int32](record, Int(0))

    record.fill(0, 8 * _ACTION_WORDS)
    _put(record, 0, handler)
    _put(record, _FLAGS_OFFSET, _FLAGS)
    var signal = 1
    while _FAULTS >> signal != 0:
        if (_FAULTS >> signal) & 1 != 0:
            _ = _c_function["sigaction", Int32](Int32(signal), record, Int(0))
        signal += 1
    _ = room^


@always_inline
def _die_of(signal: Int32):
    """Takes effect as the handler returns, so a core dump shows the place of the fault."""
    _ = _c_function["raise", Int32](signal)
