"""Threads, clocks and faults on Windows."""

from std.collections.string._bytes import _Address, _Scratch

from .common import *
from .windows_files import TICKS_BEFORE_1970

comptime FOREVER = Int(0xFFFF_FFFF)
comptime PAGE = 4096

comptime _OVERFLOW = 0xC000_00FD
comptime _BAD_ACCESS = 0xC000_0005
comptime _SECOND = 1_000_000_000
comptime _Handler = def(Int32, Int, Int) thin abi("C") -> None


def configuration(name: Int) -> Int:
    """As `sysconf`, for the processors and for the pages that there are and that are free."""
    if name == 84:
        return Int(native["GetActiveProcessorCount"](Int(0xFFFF)))
    var status = SIMD[DType.int, 8](64, 0, 0, 0, 0, 0, 0, 0)
    _ = native["GlobalMemoryStatusEx"](Pointer(to=status))
    return status[name - 84] // PAGE if name == 85 or name == 86 else -1


def read_clock(clock: Int, destination: Int):
    var ticks, rate = 0, 10_000_000
    if clock == 0:
        native["GetSystemTimePreciseAsFileTime", NoneType](Pointer(to=ticks))
        ticks -= TICKS_BEFORE_1970
    else:
        _ = native["QueryPerformanceCounter"](Pointer(to=ticks))
        _ = native["QueryPerformanceFrequency"](Pointer(to=rate))
    at(destination).store(0, SIMD[DType.int, 2](ticks // rate, ticks % rate * _SECOND // rate))


def _seconds() -> Float64:
    var now = SIMD[DType.int, 2]()
    read_clock(1, Int(Pointer(to=now)))
    return Float64(now[0]) + Float64(now[1]) / _SECOND


def sleep(seconds: Int, nanoseconds: Int):
    # `Sleep` may end up to a tick early.
    var end = _seconds() + Float64(seconds) + Float64(nanoseconds) / _SECOND
    while _seconds() < end:
        native["Sleep", NoneType](Int(min(1000 * max(end - _seconds(), 0), 1e9)) + 1)


def start(destination: Int, entry: Int, argument: Int) -> Int:
    comptime only_reserved = Int(0x1_0000)
    var thread = native["_beginthreadex", Int](Int(0), Int(8 << 20), entry, argument, only_reserved, Int(0))
    at(destination).store(0, thread)
    return 0 if thread != 0 else EAGAIN


def release(thread: Int, *, waits: Bool):
    if waits:
        _ = native["WaitForSingleObject"](thread, FOREVER)
    _ = native["CloseHandle"](thread)


@always_inline
def _handler() -> __mlir_type.pointer:
    return __mlir_op.`memory.global`[name="windows.handler", type=Int]()


@always_inline
def _last_words() -> ref[MutUntrackedOrigin] StaticString:
    return __place[StaticString, MutUntrackedOrigin](__mlir_op.`memory.global`[name="windows.fault", type=StaticString]())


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
    _keep_room_after_overflow()


def _keep_room_after_overflow():
    comptime room = 64 << 10
    var wanted = UInt32(room)
    _ = native["SetThreadStackGuarantee"](Pointer(to=wanted))
    # Wine commits a whole stack at once, and so keeps no room without a guard page. On Windows this call just fails.
    var low, high = 0, 0
    _ = native["GetCurrentThreadStackLimits"](Pointer(to=low), Pointer(to=high))
    comptime writable_and_guarded = UInt32(0x104)
    _ = native["VirtualProtect"](low + room, Int(1), writable_and_guarded, Pointer(to=wanted))


def _on_abort(unused: Int32) abi("C"):
    __mlir_op.`memory.load`[_type=_Handler](_handler())(6, 0, 0)


def _code_of(pointers: Int) -> UInt32:
    return at(at(pointers).load[DType.int, 1](0)).load[DType.uint32, 1](0)


def _on_any_exception(pointers: Int) abi("C") -> Int32:
    """After an overflow there may be no room to search for a handler."""
    return _on_exception(pointers) if _code_of(pointers) == _OVERFLOW else 0


def _on_exception(pointers: Int) abi("C") -> Int32:
    var is_overflow, is_access = _code_of(pointers) == _OVERFLOW, _code_of(pointers) == _BAD_ACCESS
    _last_words() = "error: stack overflow\n" if is_overflow else "error: segmentation fault\n" if is_access else "error: trap or illegal instruction\n"
    __mlir_op.`memory.load`[_type=_Handler](_handler())(Int32(11 if is_overflow or is_access else 4), 0, 0)
    return 0


def end_by(signal: Int):
    """With the status that a shell gives to a process which that signal has ended."""
    _ = native["_write"](Int(2), _last_words()._bytes.data, _last_words().byte_length())
    _ = native["TerminateProcess"](Int(-1), 128 + signal)
