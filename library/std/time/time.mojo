"""Clocks and sleeping."""

from std._deprecated import _unsigned_nanoseconds
from std.ffi.call import _c_function, _system_call
from std.sys import CompilationTarget, inlined_assembly, is_amd_gpu, is_nvidia_gpu, llvm_intrinsic

comptime _NANOSECONDS_PER_SECOND = 1_000_000_000
comptime _NANOSECONDS_PER_AMD_TICK = 10
comptime _CLOCK_REALTIME = 0
comptime _CLOCK_MONOTONIC: Int = 8 if CompilationTarget.is_macos() else 1
comptime _LONGEST_SLEEP = 1e15


@fieldwise_init
struct _TimeSpec(TrivialRegisterPassable, Writable):
    """C's `struct timespec`."""

    var tv_sec: Int
    var tv_subsec: Int
    """Nanoseconds past the second."""

    def as_nanoseconds(self) -> Int:
        return self.tv_sec * _NANOSECONDS_PER_SECOND + self.tv_subsec

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.as_nanoseconds(), "ns")


def _read_clock(clock: Int) -> Int:
    var now = _TimeSpec(0, 0)
    _ = _c_function["clock_gettime", Int32](Int32(clock), Pointer(to=now))
    return now.as_nanoseconds()


def _realtime_nanoseconds() -> Int:
    """Nanoseconds since the start of 1970, on the clock that the system may set."""
    return _read_clock(_CLOCK_REALTIME)


@__formerly("unsigned-clocks", "_unsigned_nanoseconds")
def perf_counter_ns() -> Int:
    """Nanoseconds since some fixed moment, on a clock that never goes back."""
    return _read_clock(_CLOCK_MONOTONIC)


@always_inline
def global_perf_counter_ns() -> UInt64:
    """Nanoseconds on a clock that all threads share: a GPU's own in a kernel, and else that of `perf_counter_ns`."""
    comptime if is_nvidia_gpu():
        return inlined_assembly["mov.u64 $0, %globaltimer;", UInt64, constraints="=l"]()
    elif is_amd_gpu():
        return _amd_ticks() * _NANOSECONDS_PER_AMD_TICK
    else:
        return UInt64(perf_counter_ns())


@always_inline
def _amd_ticks() -> UInt64:
    comptime chip = CompilationTarget._arch()
    comptime if chip.startswith("gfx11") or chip.startswith("gfx12"):
        comptime get_realtime = Int32(0x83)
        return llvm_intrinsic["llvm.amdgcn.s.sendmsg.rtn.i64", UInt64](get_realtime)
    else:
        return llvm_intrinsic["llvm.amdgcn.s.memrealtime", UInt64]()


def perf_counter() -> Float64:
    """Seconds on the clock of `perf_counter_ns`."""
    return Float64(perf_counter_ns()) / _NANOSECONDS_PER_SECOND


@__formerly("unsigned-clocks", "_unsigned_nanoseconds")
def monotonic() -> Int:
    """Nanoseconds on the clock of `perf_counter_ns`."""
    return perf_counter_ns()


def time_function[E: AnyType, F: def() raises E, //](func: F) raises E -> Int:
    """How many nanoseconds a call takes."""
    var start = perf_counter_ns()
    func()
    return perf_counter_ns() - start


def sleep(sec: Float64):
    """Suspends this thread for `sec` seconds, or until a signal is handled."""
    if not sec > 0:
        return
    var seconds = min(sec, _LONGEST_SLEEP)
    var whole = Int(seconds)
    var fraction = (seconds - Float64(whole)) * _NANOSECONDS_PER_SECOND
    var wanted = _TimeSpec(whole, Int(fraction))
    var left = _TimeSpec(0, 0)
    _ = _system_call["nanosleep", Int32](Pointer(to=wanted), Pointer(to=left))
