"""Catching faults and unwinding the stack on Windows."""

from std.collections.string._bytes import _Scratch

from .common import *

comptime _OVERFLOW = 0xC000_00FD
comptime _BAD_ACCESS = 0xC000_0005
# Where an `EXCEPTION_RECORD` and a `CONTEXT` have them.
comptime _FAULT_ADDRESS = 40
comptime _STACK = 152
comptime _CODE = 248
comptime _CONTEXT_WORDS = (1232 + 16) // 8
comptime _Handler = def(Int32, Int, Int) thin abi("C") -> None


@always_inline
def _handler() -> __mlir_type.pointer:
    return __mlir_op.`memory.global`[name="windows.handler", type=Int]()


def handle_faults(handler: Int):
    """The library has one handler for all signals."""
    if __mlir_op.`memory.load`[_type=Int](_handler()) != 0:
        return
    __mlir_op.`memory.store`(handler, _handler())
    var on_abort: def(Int32) thin abi("C") -> None = _on_abort
    var on_exception: def(Int) thin abi("C") -> Int32 = _on_exception
    comptime abort_signal = Int32(22)
    _ = native["signal", Int](abort_signal, on_abort)
    _ = native["SetUnhandledExceptionFilter", Int](on_exception)
    var on_any: def(Int) thin abi("C") -> Int32 = _on_any_exception
    _ = native["AddVectoredExceptionHandler", Int](Int(0), on_any)


def keep_room_after_overflow():
    """For this thread."""
    comptime room = 128 << 10
    var wanted = UInt32(room)
    _ = native["SetThreadStackGuarantee"](Pointer(to=wanted))
    # Wine commits a whole stack at once, and so keeps no room without a guard page. On Windows this call just fails.
    var low, high = 0, 0
    _ = native["GetCurrentThreadStackLimits"](Pointer(to=low), Pointer(to=high))
    comptime writable_and_guarded = UInt32(0x104)
    _ = native["VirtualProtect"](low + room, Int(1), writable_and_guarded, Pointer(to=wanted))


def _on_abort(unused: Int32) abi("C"):
    var context = _Scratch[_CONTEXT_WORDS]()
    capture(context.start().integer())
    __mlir_op.`memory.load`[_type=_Handler](_handler())(6, 0, context.start().integer())
    _ = context^


def _code_of(pointers: Int) -> UInt32:
    return at(word_at(pointers)).load[DType.uint32, 1](0)


def _on_any_exception(pointers: Int) abi("C") -> Int32:
    """After an overflow there may be no room to search for a handler."""
    return _on_exception(pointers) if _code_of(pointers) == _OVERFLOW else 0


def _on_exception(pointers: Int) abi("C") -> Int32:
    var record, context = word_at(pointers), word_at(pointers + 8)
    var is_access = _code_of(pointers) == _OVERFLOW or _code_of(pointers) == _BAD_ACCESS
    # As a `siginfo_t` has them: that the system sent it, and the address.
    var information = SIMD[DType.int, 4](0, 1, word_at(record + _FAULT_ADDRESS), 0)
    __mlir_op.`memory.load`[_type=_Handler](_handler())(Int32(11 if is_access else 4), Int(Pointer(to=information)), context)
    _ = information
    return 0


@always_inline
def capture(room: Int):
    """As `getcontext`."""
    native["RtlCaptureContext", NoneType](_context_in(room))


def place_of(room: Int) -> Tuple[Int, Int]:
    """The instruction pointer and the stack pointer of a context."""
    return word_at(_context_in(room) + _CODE), word_at(_context_in(room) + _STACK)


def unwind(room: Int):
    """Makes a context that of its caller."""
    var context = _context_in(room)
    var code, stack = place_of(room)
    var base, handler_data, frame = 0, 0, 0
    var entry = native["RtlLookupFunctionEntry", Int](code, Pointer(to=base), Int(0))
    if entry != 0:
        _ = native["RtlVirtualUnwind", Int](Int32(0), base, code, entry, context, Pointer(to=handler_data), Pointer(to=frame), Int(0))
    else:
        # A function that leaves the stack alone has no entry.
        at(context).store(_CODE, word_at(stack))
        at(context).store(_STACK, stack + 8)


@always_inline
def _context_in(room: Int) -> Int:
    return (room + 15) & ~15


def end_by(signal: Int):
    """With the status that a shell gives to a process which that signal has ended."""
    _ = native["TerminateProcess"](Int(-1), 128 + signal)
