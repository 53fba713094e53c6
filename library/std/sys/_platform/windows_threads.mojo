"""Threads and clocks on Windows."""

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


def start(destination: Int, entry: Int, argument: Int) -> Int:
    comptime only_reserved = Int(0x1_0000)
    var thread = native["_beginthreadex", Int](Int(0), Int(8 << 20), entry, argument, only_reserved, Int(0))
    at(destination).store(0, thread)
    return 0 if thread != 0 else EAGAIN


def release(thread: Int, *, waits: Bool):
    if waits:
        _ = native["WaitForSingleObject"](thread, FOREVER)
    _ = native["CloseHandle"](thread)
