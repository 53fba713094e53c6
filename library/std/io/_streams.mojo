"""The standard streams: keeping them in step with C's, and ending a program whose output is lost."""

from std.collections.string._bytes import _Address
from std.ffi.call import _c_function, _external_variable
from std.ffi.errno import ErrNo, get_errno
from std.sys._engine import _is_native
from std.sys._platform import windows
from std.sys.info import CompilationTarget, _is_windows

from ._buffering import _settle
from ._output import _write_fully

comptime _READABLE = 1
comptime _WRITABLE = 4


@fieldwise_init
struct _PollRequest(TrivialRegisterPassable):
    var descriptor: Int32
    var events: Int16
    var answers: Int16


@no_inline
def _wait_until(descriptor: Int, event: Int):
    var request = _PollRequest(descriptor.cast[DType.int32](), event.cast[DType.int16](), 0)
    while _c_function["poll", Int32](Pointer(to=request), Int(1), Int32(-1)) < 0 and get_errno() == ErrNo.EINTR:
        pass


@no_inline
def _may_retry(descriptor: Int, event: Int) -> Bool:
    """Whether the read or write that has just failed was only interrupted or early. If early, this waits."""
    var reason = get_errno()
    if reason == ErrNo.EAGAIN:
        _wait_until(descriptor, event)
    return reason == ErrNo.EAGAIN or reason == ErrNo.EINTR


@always_inline
def _c_output() -> _Address:
    """C's `stdout`. It is null in the interpreter, which has no `printf`."""
    comptime if CompilationTarget.is_macos():
        return _external_variable["__stdoutp", _Address]()
    else:
        comptime if _is_windows:
            if _is_native():
                return windows.standard_output()
        return _external_variable["stdout", _Address]()


@no_inline
def _flush_c_output() -> Bool:
    """Sends on what `printf` holds back. The stream remembers a failure, for `_finish_output`."""
    var stream = _c_output()
    if stream.integer() == 0:
        return True
    comptime if not CompilationTarget.is_macos():
        if _c_function["__fpending", Int](stream) == 0:
            return True
        # The C library drops its buffer when a write would block or is interrupted.
        _wait_until(1, _WRITABLE)
    return _c_function["fflush", Int32](stream) == 0


def _finish_output():
    """For the end of the program, where C would flush `stdout` and ignore a failure."""
    _settle()
    if not _flush_c_output():
        _fail_to_write(1)
    var stream = _c_output()
    if stream.integer() != 0 and _c_function["ferror", Int32](stream) != 0:
        _exit_with("cannot write to standard output", "an earlier write by the C library failed"._view().data)


@no_inline
def _fail_to_write(descriptor: Int) -> Never:
    """Ends the program with the reason in `errno`."""
    var reason = _c_function["strerror", _Address](get_errno().value)
    if descriptor == 1:
        _exit_with("cannot write to standard output", reason)
    _exit_with("cannot write to a file", reason)


@no_inline
def _exit_with(problem: StaticString, reason: _Address) -> Never:
    # Every program reaches this, so it does without a buffer or a `String`.
    _ = _write_fully(2, "error: "._view())
    _ = _write_fully(2, problem._bytes)
    _ = _write_fully(2, ": "._view())
    _ = _write_fully(2, reason.until_nul())
    _ = _write_fully(2, "\n"._view())
    _c_function["exit", NoneType](Int32(1))
    __mlir_op.`cf.unreachable`()


def _reserve_standard_descriptors():
    """Fills each that is closed with one that refuses writes. A file would otherwise take its number, and its output."""
    comptime get_flags = 1
    comptime read_only = 0
    var descriptor = Int32(0)
    while descriptor < 3:
        if _c_function["fcntl", Int32, num_fixed_args=2](descriptor, Int32(get_flags)) < 0:
            _ = _c_function["open", Int32, num_fixed_args=2]("/dev/null"._view().data, Int32(read_only))
        descriptor += 1
