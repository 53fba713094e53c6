"""Windows, through kernel32 and the C library that it ships."""

from std.builtin.variadics import _address_in_table
from std.collections.string._bytes import _Address, _Scratch

from . import windows_faults as faults, windows_files as files, windows_processes as processes, windows_threads as threads
from .common import *
from .windows_base import describe_error, settled_error

comptime _LACKING = "getuid getpwuid getpwnam fchdir fork setitimer"
comptime _NOT_NEEDED = """signal fcntl madvise poll __fpending pthread_mutex_init pthread_cond_init
    pthread_attr_init pthread_attr_setstacksize pthread_attr_destroy"""


@always_inline
def call[name: Name, R: AnyType, fixed: Int, *Ts: AnyType](elements: __mlir_type.pointer) -> R:
    comptime assert not among[name, _LACKING], String("Windows has no '", StringLiteral[name](), "', which this needs")
    var a, b, c = word[0, *Ts](elements), word[1, *Ts](elements), word[2, *Ts](elements)
    var d, e = word[3, *Ts](elements), word[4, *Ts](elements)
    var answer = 0
    comptime if among[name, _NOT_NEEDED]:
        answer = Int(named[name, "__fpending"] or named[name, "poll"])
    elif named[name, "__errno_location"]:
        answer = settled_error()
    elif named[name, "strerror"]:
        answer = describe_error(a)
    elif named[name, "open"]:
        answer = files.open(a, b)
    elif named[name, "read"]:
        answer = files.read(a, b, c)
    elif named[name, "pread"]:
        answer = files.read_at(a, b, c, d)
    elif named[name, "recv"]:
        answer = -1
    elif named[name, "write"]:
        answer = files.write(a, b, c)
    elif named[name, "lseek"]:
        answer = files.seek(a, b, c)
    elif named[name, "isatty"]:
        answer = Int(files.is_console(a))
    elif among[name, "stat lstat"]:
        answer = files.stat(a, b, follows=named[name, "stat"])
    elif named[name, "fstat"]:
        answer = files.describe(files.handle_of(a), b)
    elif named[name, "opendir"]:
        answer = files.open_directory(a)
    elif named[name, "readdir"]:
        answer = files.next_entry(a)
    elif named[name, "closedir"]:
        files.close_directory(a)
    elif among[name, "mkdir rmdir unlink chdir access rename link symlink"]:
        answer = files.change[name](a, b)
    elif named[name, "getcwd"]:
        answer = files.working_directory(a, b)
    elif named[name, "realpath"]:
        answer = files.real_path(a, b)
    elif named[name, "getenv"]:
        answer = processes.variable(a)
    elif among[name, "setenv unsetenv"]:
        answer = processes.set_variable(a, b, overwrites=c != 0 or b == 0)
    elif named[name, "pipe"]:
        answer = processes.pipe(a)
    elif named[name, "posix_spawnp"]:
        answer = processes.spawn(a, e)
    elif named[name, "waitpid"]:
        answer = processes.wait(a, b, blocks=c == 0)
    elif named[name, "kill"]:
        answer = processes.kill(a, b)
    elif named[name, "popen"]:
        answer = processes.open_command(a, b)
    elif named[name, "pclose"]:
        answer = processes.close_command(a)
    elif named[name, "dlopen"]:
        answer = processes.load_library(a)
    elif named[name, "dlsym"]:
        answer = processes.find_symbol(a, b)
    elif named[name, "dlclose"]:
        processes.close_library(a)
    elif named[name, "dlerror"]:
        answer = processes.library_error()
    elif named[name, "dladdr"]:
        answer = Int(processes.is_in_a_module(a))
    elif named[name, "getentropy"]:
        # This is `RtlGenRandom`.
        answer = Int(native["SystemFunction036", UInt8](a, b) != 0) - 1
    elif named[name, "getpagesize"]:
        answer = threads.PAGE
    elif named[name, "sysconf"]:
        answer = threads.configuration(a)
    elif named[name, "clock_gettime"]:
        threads.read_clock(a, b)
    elif named[name, "nanosleep"]:
        threads.sleep(word_at(a), word_at(a + 8))
    elif named[name, "usleep"]:
        threads.sleep(0, 1000 * a)
    elif named[name, "pause"]:
        threads.sleep(1, 0)
    elif named[name, "sched_yield"]:
        _ = native["SwitchToThread"]()
    elif named[name, "pthread_create"]:
        answer = threads.start[Ts[2]](a, _address_in_table(elements, 2), d)
    elif among[name, "pthread_join pthread_detach"]:
        threads.release(a, b, waits=named[name, "pthread_join"])
    elif named[name, "pthread_mutex_lock"]:
        native["AcquireSRWLockExclusive", NoneType](a)
    elif named[name, "pthread_mutex_unlock"]:
        native["ReleaseSRWLockExclusive", NoneType](a)
    elif named[name, "pthread_cond_wait"]:
        _ = native["SleepConditionVariableSRW"](a, b, threads.FOREVER, Int(0))
    elif named[name, "pthread_cond_signal"]:
        native["WakeConditionVariable", NoneType](a)
    elif named[name, "pthread_cond_broadcast"]:
        native["WakeAllConditionVariable", NoneType](a)
    elif named[name, "pthread_key_create"]:
        at(a).store(0, native["TlsAlloc"]())
    elif named[name, "pthread_setspecific"]:
        _ = native["TlsSetValue"](a, b)
    elif named[name, "pthread_getspecific"]:
        answer = native["TlsGetValue", Int](a)
    elif named[name, "_setjmp"]:
        # Its room must be aligned to 16. With no frame, a jump unwinds nothing.
        answer = Int(native["_setjmp"]((a + 15) & -16, Int(0)))
    elif named[name, "_longjmp"]:
        native["longjmp", NoneType]((a + 15) & -16, Int32(b))
    elif named[name, "sigaction"]:
        faults.handle_faults(word_at(b))
    elif named[name, "sigaltstack"]:
        faults.keep_room_after_overflow()
    elif named[name, "getcontext"]:
        faults.capture(a)
    elif named[name, "raise"]:
        faults.end_by(a)
    else:
        return pass_on[name, R, fixed, *Ts](elements)
    return as_result[R](answer)


def begin() -> Tuple[Int, _Address]:
    """Stops C from translating line ends, and gives the arguments in UTF-8."""
    for descriptor in range(3):
        _ = native["_setmode"](descriptor, files.BINARY)
    return processes.arguments()


@always_inline
def standard_output() -> _Address:
    return native["__acrt_iob_func", _Address](Int32(1))
