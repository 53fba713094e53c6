"""Child processes and pipes."""

from std.collections.string._bytes import _Address, _bytes_of
from std.ffi import ErrNo, c_pid_t, external_call, get_errno
from std.ffi.call import _external_variable
from std.io import RawFileDescriptor
from std.io._output import _write_fully
from std.io._streams import _flush_c_output
from std.sys.info import CompilationTarget, _is_windows

from ._system import _c_text, _field

comptime _F_SETFD = 2
comptime _FD_CLOEXEC = 1
comptime _WNOHANG = 1
comptime _SIGHUP = 1
comptime _SIGINT = 2
comptime _SIGKILL = 9


struct Pipe(Movable):
    """Both ends of a pipe. They are closed with the value, and no child inherits them."""

    var fd_in: Optional[RawFileDescriptor]
    """The end to read from, until it is closed."""

    var fd_out: Optional[RawFileDescriptor]
    """The end to write to, until it is closed."""

    def __init__(out self) raises:
        """Opens a new pipe, and raises if the system cannot."""
        var ends = Array[Int32, 2](fill=0)
        if external_call["pipe", Int32](ends.unsafe_ptr()) != 0:
            var reason = get_errno()
            raise Error("Failed to create pipe: ", reason)
        for end in ends:
            _ = external_call["fcntl", Int32, num_fixed_args=2](end, Int32(_F_SETFD), Int32(_FD_CLOEXEC))
        self.fd_in = RawFileDescriptor(Int(ends[0]))
        self.fd_out = RawFileDescriptor(Int(ends[1]))

    def __deinit__(deinit self):
        """Closes the ends that are still open."""
        _close(self.fd_in)
        _close(self.fd_out)

    def set_input_only(mut self):
        """Closes the end to write to."""
        _close(self.fd_out)

    def set_output_only(mut self):
        """Closes the end to read from."""
        _close(self.fd_in)

    def write_bytes(mut self, bytes: Span[Byte, _]) raises:
        """Writes all the bytes."""
        if not self.fd_out:
            raise Error("Can not write to a pipe that is input only")
        if not _write_fully(self.fd_out.value().value, _bytes_of(bytes)):
            var reason = get_errno()
            raise Error("Failed to write to pipe: ", reason)

    def read_bytes(mut self, buffer: Span[mut=True, Byte, _]) raises -> Int:
        """Reads into `buffer` and says how many bytes came."""
        if not self.fd_in:
            raise Error("Can not read from a pipe that is output only")
        return self.fd_in.value().read_bytes(buffer)


def _close(mut end: Optional[RawFileDescriptor]):
    if end:
        _ = external_call["close", Int32](Int32(end.take().value))


struct ProcessStatus(ImplicitlyCopyable):
    """How a process ended, if it has."""

    var exit_code: Optional[Int]
    """Its exit status, if it ended by itself."""

    var term_signal: Optional[Int]
    """The signal that ended it, if one did."""

    def __init__(out self, exit_code: Optional[Int] = None, term_signal: Optional[Int] = None):
        """A status with an exit code or a signal; with neither, the process is still running."""
        self.exit_code = exit_code
        self.term_signal = term_signal

    @staticmethod
    def running() -> Self:
        """The status of a process that has not ended."""
        return Self()

    def has_exited(self) -> Bool:
        """Whether it has ended, in either way."""
        return Bool(self.exit_code) or Bool(self.term_signal)


struct Process(Movable):
    """A child process. Destroying the value waits for the child to end."""

    var child_pid: c_pid_t
    """The system's number for it."""

    var _status: ProcessStatus

    def __init__(out self, child_pid: c_pid_t):
        """Takes charge of a child process that has already been started."""
        self.child_pid = child_pid
        self._status = ProcessStatus.running()

    def __deinit__(deinit self):
        """Waits for the child to end, ignoring any error."""
        try:
            _ = self.wait()
        except:
            pass

    @staticmethod
    def run(var path: String, argv: List[String]) raises -> Process:
        """Starts a program, found by way of PATH, with this one's environment and standard streams."""
        var words = [_c_text(word) for word in argv]
        words.insert(0, _c_text(path))
        var addresses = List[_Address]()
        for ref word in words:
            addresses.append(word._terminated())
        var null = _Address(integer=0)
        addresses.append(null)
        var pid = c_pid_t(0)
        _ = _flush_c_output()
        var failure = external_call["posix_spawnp", Int32](
            Pointer(to=pid), addresses[0], null, null, addresses.unsafe_ptr(), _environment()
        )
        _ = words^
        if failure != 0:
            raise Error("Failed to execute ", path, ": ", ErrNo(failure))
        return Process(pid)

    def poll(mut self) raises -> ProcessStatus:
        """The status now, without waiting."""
        return self._collect(_WNOHANG)

    def wait(mut self) raises -> ProcessStatus:
        """Waits for the process to end."""
        return self._collect(0)

    def hangup(mut self) -> Bool:
        """Sends SIGHUP, and says whether it was sent."""
        return self._signal(_SIGHUP)

    def interrupt(mut self) -> Bool:
        """Sends SIGINT, and says whether it was sent."""
        return self._signal(_SIGINT)

    def kill(mut self) -> Bool:
        """Sends SIGKILL, and says whether it was sent."""
        return self._signal(_SIGKILL)

    def _signal(self, signal: Int) -> Bool:
        # Once the child is collected, its number may belong to another process.
        if self._status.has_exited():
            return False
        return external_call["kill", Int32](self.child_pid, Int32(signal)) == 0

    def _collect(mut self, options: Int) raises -> ProcessStatus:
        while not self._status.has_exited():
            var word = Int32(0)
            var found = external_call["waitpid", c_pid_t](self.child_pid, Pointer(to=word), Int32(options))
            if found == 0:
                break
            if found > 0:
                self._status = _status_from(word)
                continue
            var reason = get_errno()
            if reason != ErrNo.EINTR:
                raise Error("Failed to wait for process ", self.child_pid, ": ", reason)
        return self._status


def _status_from(word: Int32) -> ProcessStatus:
    """Decodes what `waitpid` says of a process that has ended."""
    var signal = Int(word & 0x7F)
    if signal != 0:
        return ProcessStatus(term_signal=signal)
    return ProcessStatus(exit_code=Int((word >> 8) & 0xFF))


def _environment() -> _Address:
    """The value of C's `environ`."""
    comptime if CompilationTarget.is_macos():
        return _field[_Address](external_call["_NSGetEnviron", _Address](), 0)
    elif _is_windows:
        # A child has it without being told.
        return _Address(integer=0)
    else:
        return _external_variable["environ", _Address]()
