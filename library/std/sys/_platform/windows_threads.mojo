"""Threads and clocks on Windows."""

from std.atomic import Atomic
from std.collections.string._bytes import _Address
from std.sys.info import size_of

from .common import *
from .windows_files import TICKS_BEFORE_1970

comptime FOREVER = Int(0xFFFF_FFFF)
comptime PAGE = 4096

comptime _SECOND = 1_000_000_000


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


@fieldwise_init
struct _Thread(TrivialRegisterPassable):
    """What a `pthread_t` points to. The system would keep only 32 bits of the result."""

    var handle: Int
    var encoded_entry: Int
    var argument_then_result: Int
    var owners: Int


@always_inline
def _thread_at(address: Int) -> ref[MutUntrackedOrigin] _Thread:
    return __place[_Thread, MutUntrackedOrigin](at(address)._mlir_value)


def _let_go(address: Int):
    if Atomic.fetch_add(Pointer(to=_thread_at(address).owners), -1) == 1:
        native["free", NoneType](address)


def _run_thread(address: Int) abi("C") -> Int32:
    ref thread = _thread_at(address)
    var entry = native["DecodePointer", def(Int) thin abi("C") -> Int](thread.encoded_entry)
    thread.argument_then_result = entry(thread.argument_then_result)
    _let_go(address)
    return 0


def start[Entry: AnyType](destination: Int, entry: __mlir_type.pointer, argument: Int) -> Int:
    """The entry is handed to C with its type, which tells whether C can call it as it is."""
    comptime only_reserved = Int(0x1_0000)
    var address = native["calloc", _Address](size_of[_Thread](), Int(1)).integer()
    if address == 0:
        return EAGAIN
    _thread_at(address) = _Thread(0, native["EncodePointer", Int](__place[Entry, ImmUntrackedOrigin](entry)), argument, 2)
    var run: def(Int) thin abi("C") -> Int32 = _run_thread
    var handle = native["_beginthreadex", Int](Int(0), Int(8 << 20), run, address, only_reserved, Int(0))
    if handle == 0:
        native["free", NoneType](address)
        return EAGAIN
    _thread_at(address).handle = handle
    at(destination).store(0, address)
    return 0


def release(address: Int, result: Int, *, waits: Bool):
    ref thread = _thread_at(address)
    if waits:
        _ = native["WaitForSingleObject"](thread.handle, FOREVER)
        if result != 0:
            at(result).store(0, thread.argument_then_result)
    _ = native["CloseHandle"](thread.handle)
    _let_go(address)
