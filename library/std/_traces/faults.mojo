"""A last word before a fault or an abort ends the process."""

from std.collections.string._bytes import _Address, _Scratch
from std.ffi.call import _c_function
from std.format._numbers import _format_magnitude
from std.io._buffering import _buffering
from std.io._gathering import _gatherer
from std.io._output import _OutputBuffer, _write_fully
from std.sys._engine import _is_native
from std.sys.compile import _HAS_SANITIZER
from std.sys.info import CompilationTarget

from .frames import has_frames, write_stack
from .reading import peek
from .unwinding import Frame

comptime Handler = def(Int32, Int, Int) thin abi("C") -> None
"""It is given the signal, and the addresses of a `siginfo_t` and a `ucontext_t`."""

comptime SpareStack = _Scratch[(64 << 10) // 8]
"""For the handler, so that it can outlast an overflow."""

comptime _is_macos = CompilationTarget.is_macos()

comptime _ILLEGAL = 4
comptime _TRAP = 5
comptime _ABORT = 6
comptime _ARITHMETIC = 8
comptime _SEGMENTATION = 11
comptime _BUS = Int(10) if _is_macos else Int(7)
comptime _FAULTS = 1 << _ILLEGAL | 1 << _TRAP | 1 << _ABORT | 1 << _ARITHMETIC | 1 << _SEGMENTATION | 1 << _BUS

# SA_SIGINFO, SA_ONSTACK and SA_RESTART, and where they go in a `struct sigaction`.
comptime _FLAGS = UInt32(0x43) if _is_macos else UInt32(0x1800_0004)
comptime _FLAGS_OFFSET = Int(12) if _is_macos else Int(136)
comptime _ACTION_WORDS = 19
comptime _FAULT_ADDRESS_OFFSET = Int(24) if _is_macos else Int(16)
# A fault this near the stack pointer is taken for an overflow.
comptime _NEAR = 1 << 20


@no_inline
def handle(signal: Int, handler: Handler):
    """The handler runs with all signals held back."""
    var room = _Scratch[_ACTION_WORDS]()
    var action = room.start()
    action.fill(0xFF, _FLAGS_OFFSET)
    __mlir_op.`memory.store`(handler, action._mlir_value)
    action.store(_FLAGS_OFFSET, _FLAGS)
    _ = _c_function["sigaction", Int32](Int32(signal), action, Int(0))
    _ = room^


def use_spare_stack(mut stack: SpareStack):
    """For this thread."""
    var start, size = stack.start().integer(), 8 * stack.words
    var description = SIMD[DType.int, 4](start, size, 0, 0) if _is_macos else SIMD[DType.int, 4](start, 0, size, 0)
    if _is_native() and not _HAS_SANITIZER:
        _ = _c_function["sigaltstack", Int32](__address_of(description), Int(0))


@always_inline
def watch_for_faults():
    # A sanitizer has a report of its own.
    if _is_native() and not _HAS_SANITIZER:
        _watch(_on_fault)


@no_inline
def _watch(handler: Handler):
    use_spare_stack(__place[SpareStack, MutUntrackedOrigin](__mlir_op.`memory.global`[name="faults.stack", type=SpareStack]()))
    for signal in range(_SEGMENTATION + 1):
        if (_FAULTS >> signal) & 1 != 0:
            handle(signal, handler)


def _describe(mut report: _OutputBuffer, signal: Int, information: Int, stack: Int):
    """An abort has given its own reason, and so has whoever sent a signal."""
    if signal == _ABORT or peek[DType.int32](information + 8) <= 0:
        return
    var address = peek(information + _FAULT_ADDRESS_OFFSET)
    if signal != _SEGMENTATION and signal != _BUS:
        report.write_string("error: arithmetic fault\n" if signal == _ARITHMETIC else "error: trap or illegal instruction\n")
    elif abs(address - stack) < _NEAR:
        report.write_string("error: stack overflow\n")
    else:
        var digits = _Scratch[2]()
        report.write_string("error: segmentation fault" if signal == _SEGMENTATION else "error: bus error")
        report.write_string(" at address 0x")
        report.append(_format_magnitude(digits.end(), address.cast[DType.uint](), 16))
        report.write_string("\n")


@no_inline
def _die_of(signal: Int32, information: Int, context: Int):
    var arrivals = __mlir_op.`memory.global`[name="faults.arrivals", type=Int]()
    if Int(mlir_value=__mlir_op.`atomic.update`[operation="add", ordering="acq_rel"](Int(1)._mlir_value, arrivals)) > 0:
        # Another thread is about to end the process.
        while True:
            _ = _c_function["pause", Int32]()
    _ = _gatherer()._empty()
    _gatherer().limit = 0
    _buffering().is_allowed = False
    comptime if has_frames:
        var report = _OutputBuffer(2)
        var frame = Frame(context=context)
        _describe(report, Int(signal), information, frame.stack)
        write_stack(report, frame)
        _ = _write_fully(2, report.pending())
        _ = report^
    # This takes effect as the handler returns, so a core dump shows the place of the fault.
    _ = _c_function["signal", Int](signal, Int(0))
    _ = _c_function["raise", Int32](signal)


def _on_fault(signal: Int32, information: Int, context: Int) abi("C"):
    _die_of(signal, information, context)
