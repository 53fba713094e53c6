"""The reason that the C library gives for a failure."""

from std.sys.info import CompilationTarget

from .c_types import c_char, c_int
from .call import _c_function
from .cstring import CStringSlice

comptime _by_system[*, linux: Int = -1, macos: Int = -1] = ErrNo(
    c_int(macos if CompilationTarget.is_macos() else linux)
)


struct ErrNo(Equatable, TrivialRegisterPassable, Writable):
    """A value of `errno`. It prints as the system's message for it. A name that the system lacks is -1."""

    var value: c_int
    """The error's number, as C has it."""

    comptime SUCCESS = ErrNo(0)
    """Nothing went wrong."""
    comptime EPERM = ErrNo(1)
    """The caller lacks the privilege for the operation."""
    comptime ENOENT = ErrNo(2)
    """The file or directory does not exist."""
    comptime ESRCH = ErrNo(3)
    """The process does not exist."""
    comptime EINTR = ErrNo(4)
    """A signal interrupted the call."""
    comptime EIO = ErrNo(5)
    """Reading or writing failed at a low level."""
    comptime ENXIO = ErrNo(6)
    """The device or address is not there."""
    comptime E2BIG = ErrNo(7)
    """The arguments and environment take too much room."""
    comptime ENOEXEC = ErrNo(8)
    """The file is not in a format that can be run."""
    comptime EBADF = ErrNo(9)
    """The file descriptor is not open, or not open for this use."""
    comptime ECHILD = ErrNo(10)
    """There is no such child process to wait for."""
    comptime EAGAIN = _by_system[linux=11, macos=35]
    """The call cannot be done now, but may work if tried again."""
    comptime EWOULDBLOCK = _by_system[linux=11, macos=35]
    """The call would have to wait; the same value as `EAGAIN`."""
    comptime ENOMEM = ErrNo(12)
    """There is not enough memory."""
    comptime EACCES = ErrNo(13)
    """The permissions do not allow the access."""
    comptime EFAULT = ErrNo(14)
    """A pointer is outside the memory that the process may use."""
    comptime ENOTBLK = ErrNo(15)
    """The call needs a block device, and was given something else."""
    comptime EBUSY = ErrNo(16)
    """The device or resource is in use."""
    comptime EEXIST = ErrNo(17)
    """The file already exists."""
    comptime EXDEV = ErrNo(18)
    """The link or rename would cross file systems."""
    comptime ENODEV = ErrNo(19)
    """The device does not exist, or does not support the operation."""
    comptime ENOTDIR = ErrNo(20)
    """Something that must be a directory is not one."""
    comptime EISDIR = ErrNo(21)
    """The path is a directory, where one is not allowed."""
    comptime EINVAL = ErrNo(22)
    """An argument is not valid."""
    comptime ENFILE = ErrNo(23)
    """The whole system has reached its limit of open files."""
    comptime EMFILE = ErrNo(24)
    """The process has reached its limit of open files."""
    comptime ENOTTY = ErrNo(25)
    """The file is not a terminal, or does not take this control request."""
    comptime ETXTBSY = ErrNo(26)
    """The file is a running program, or a program that is open for writing."""
    comptime EFBIG = ErrNo(27)
    """The file would exceed the largest size allowed."""
    comptime ENOSPC = ErrNo(28)
    """The device is full."""
    comptime ESPIPE = ErrNo(29)
    """The file cannot seek, as with a pipe or a socket."""
    comptime EROFS = ErrNo(30)
    """The file system is read-only."""
    comptime EMLINK = ErrNo(31)
    """The file would have too many hard links."""
    comptime EPIPE = ErrNo(32)
    """The reading end of the pipe or socket is closed."""
    comptime EDOM = ErrNo(33)
    """An argument is outside the domain of a mathematical function."""
    comptime ERANGE = ErrNo(34)
    """The result does not fit its type or its buffer."""
    comptime EDEADLK = _by_system[linux=35, macos=11]
    """Taking the lock would cause a deadlock."""
    comptime ENAMETOOLONG = _by_system[linux=36, macos=63]
    """The path, or a name in it, is too long."""
    comptime ENOLCK = _by_system[linux=37, macos=77]
    """The system has run out of file locks."""
    comptime ENOSYS = _by_system[linux=38, macos=78]
    """The system does not implement the call."""
    comptime ENOTEMPTY = _by_system[linux=39, macos=66]
    """The directory still has entries."""
    comptime ELOOP = _by_system[linux=40, macos=62]
    """The path goes through too many symbolic links."""
    comptime ENOMSG = _by_system[linux=42, macos=91]
    """The queue has no message of the type asked for."""
    comptime EIDRM = _by_system[linux=43, macos=90]
    """The message queue, semaphore set or shared memory was removed."""
    comptime ECHRNG = _by_system[linux=44]
    """A channel number is outside the valid range (Linux only)."""
    comptime EL2NSYNC = _by_system[linux=45]
    """Level 2 of a link is out of step (Linux only)."""
    comptime EL3HLT = _by_system[linux=46]
    """Level 3 of a link has stopped (Linux only)."""
    comptime EL3RST = _by_system[linux=47]
    """Level 3 of a link was reset (Linux only)."""
    comptime ELNRNG = _by_system[linux=48]
    """A link number is outside the valid range (Linux only)."""
    comptime EUNATCH = _by_system[linux=49]
    """No driver is attached for the protocol (Linux only)."""
    comptime ENOCSI = _by_system[linux=50]
    """No CSI structure is free (Linux only)."""
    comptime EL2HLT = _by_system[linux=51]
    """Level 2 of a link has stopped (Linux only)."""
    comptime EBADE = _by_system[linux=52]
    """An exchange is not valid (Linux only)."""
    comptime EBADR = _by_system[linux=53]
    """A request descriptor is not valid (Linux only)."""
    comptime EXFULL = _by_system[linux=54]
    """An exchange is full (Linux only)."""
    comptime ENOANO = _by_system[linux=55]
    """No anode is available (Linux only)."""
    comptime EBADRQC = _by_system[linux=56]
    """A request code is not valid (Linux only)."""
    comptime EBADSLT = _by_system[linux=57]
    """A slot is not valid (Linux only)."""
    comptime EBFONT = _by_system[linux=59]
    """A font file is malformed (Linux only)."""
    comptime ENOSTR = _by_system[linux=60, macos=99]
    """The device is not a STREAMS device."""
    comptime ENODATA = _by_system[linux=61, macos=96]
    """There is no data to give."""
    comptime ETIME = _by_system[linux=62, macos=101]
    """A timer ran out."""
    comptime ENOSR = _by_system[linux=63, macos=98]
    """The system has run out of STREAMS resources."""
    comptime ENONET = _by_system[linux=64]
    """This machine is not connected to the network (Linux only)."""
    comptime ENOPKG = _by_system[linux=65]
    """A package that is needed is not installed (Linux only)."""
    comptime EREMOTE = _by_system[linux=66, macos=71]
    """The object is on another machine."""
    comptime ENOLINK = _by_system[linux=67, macos=97]
    """The link to another machine was cut."""
    comptime EADV = _by_system[linux=68]
    """Advertising a resource for remote sharing failed (Linux only)."""
    comptime ESRMNT = _by_system[linux=69]
    """A remote file sharing mount is in conflict (Linux only)."""
    comptime ECOMM = _by_system[linux=70]
    """Communication failed while sending (Linux only)."""
    comptime EPROTO = _by_system[linux=71, macos=100]
    """A protocol was not followed."""
    comptime EMULTIHOP = _by_system[linux=72, macos=95]
    """The path would cross more than one remote machine."""
    comptime EDOTDOT = _by_system[linux=73]
    """An error particular to remote file sharing (RFS) (Linux only)."""
    comptime EBADMSG = _by_system[linux=74, macos=94]
    """A message is malformed."""
    comptime EOVERFLOW = _by_system[linux=75, macos=84]
    """A value is too large for the type that must hold it."""
    comptime ENOTUNIQ = _by_system[linux=76]
    """The name is already used on the network (Linux only)."""
    comptime EBADFD = _by_system[linux=77]
    """The file descriptor is in the wrong state for the call (Linux only)."""
    comptime EREMCHG = _by_system[linux=78]
    """The address of the other end has changed (Linux only)."""
    comptime ELIBACC = _by_system[linux=79]
    """A shared library that is needed cannot be reached (Linux only)."""
    comptime ELIBBAD = _by_system[linux=80]
    """A shared library is damaged (Linux only)."""
    comptime ELIBSCN = _by_system[linux=81]
    """The `.lib` section of an `a.out` file is damaged (Linux only)."""
    comptime ELIBMAX = _by_system[linux=82]
    """The program would link too many shared libraries (Linux only)."""
    comptime ELIBEXEC = _by_system[linux=83]
    """A shared library cannot be run as a program (Linux only)."""
    comptime EILSEQ = _by_system[linux=84, macos=92]
    """The bytes are not a valid character in the encoding."""
    comptime ERESTART = _by_system[linux=85]
    """The call was interrupted, and should be started again (Linux only)."""
    comptime ESTRPIPE = _by_system[linux=86]
    """A STREAMS pipe failed (Linux only)."""
    comptime EUSERS = _by_system[linux=87, macos=68]
    """The limit on the number of users was reached."""
    comptime ENOTSOCK = _by_system[linux=88, macos=38]
    """The descriptor is not a socket."""
    comptime EDESTADDRREQ = _by_system[linux=89, macos=39]
    """The socket needs an address to send to."""
    comptime EMSGSIZE = _by_system[linux=90, macos=40]
    """The message is too long to send."""
    comptime EPROTOTYPE = _by_system[linux=91, macos=41]
    """The protocol does not suit this type of socket."""
    comptime ENOPROTOOPT = _by_system[linux=92, macos=42]
    """The protocol has no such option."""
    comptime EPROTONOSUPPORT = _by_system[linux=93, macos=43]
    """The protocol is not supported."""
    comptime ESOCKTNOSUPPORT = _by_system[linux=94, macos=44]
    """The type of socket is not supported."""
    comptime ENOTSUP = _by_system[linux=95, macos=45]
    """The operation is not supported."""
    comptime EOPNOTSUPP = _by_system[linux=95, macos=102]
    """The socket does not support the operation; on Linux, the same as `ENOTSUP`."""
    comptime EPFNOSUPPORT = _by_system[linux=96, macos=46]
    """The family of protocols is not supported."""
    comptime EAFNOSUPPORT = _by_system[linux=97, macos=47]
    """The family of addresses is not supported."""
    comptime EADDRINUSE = _by_system[linux=98, macos=48]
    """The address is already in use."""
    comptime EADDRNOTAVAIL = _by_system[linux=99, macos=49]
    """The address is not available on this host."""
    comptime ENETDOWN = _by_system[linux=100, macos=50]
    """The network is down."""
    comptime ENETUNREACH = _by_system[linux=101, macos=51]
    """The network cannot be reached."""
    comptime ENETRESET = _by_system[linux=102, macos=52]
    """A reset of the network dropped the connection."""
    comptime ECONNABORTED = _by_system[linux=103, macos=53]
    """The connection was aborted on this side."""
    comptime ECONNRESET = _by_system[linux=104, macos=54]
    """The other side reset the connection."""
    comptime ENOBUFS = _by_system[linux=105, macos=55]
    """No room is left for buffers."""
    comptime EISCONN = _by_system[linux=106, macos=56]
    """The socket is already connected."""
    comptime ENOTCONN = _by_system[linux=107, macos=57]
    """The socket is not connected."""
    comptime ESHUTDOWN = _by_system[linux=108, macos=58]
    """The socket has been shut down for sending."""
    comptime ETOOMANYREFS = _by_system[linux=109, macos=59]
    """There are too many references, as to descriptors being sent over a socket."""
    comptime ETIMEDOUT = _by_system[linux=110, macos=60]
    """The connection or operation ran out of time."""
    comptime ECONNREFUSED = _by_system[linux=111, macos=61]
    """The other side refused the connection."""
    comptime EHOSTDOWN = _by_system[linux=112, macos=64]
    """The host is down."""
    comptime EHOSTUNREACH = _by_system[linux=113, macos=65]
    """The host cannot be reached."""
    comptime EALREADY = _by_system[linux=114, macos=37]
    """The operation is already under way."""
    comptime EINPROGRESS = _by_system[linux=115, macos=36]
    """The operation has started, and will finish later."""
    comptime ESTALE = _by_system[linux=116, macos=70]
    """The handle of a file, usually a remote one, is no longer valid."""
    comptime EUCLEAN = _by_system[linux=117]
    """A structure in the file system is damaged (Linux only)."""
    comptime ENOTNAM = _by_system[linux=118]
    """The file is not a XENIX named file (Linux only)."""
    comptime ENAVAIL = _by_system[linux=119]
    """No XENIX semaphore is available (Linux only)."""
    comptime EISNAM = _by_system[linux=120]
    """The file is a XENIX named file (Linux only)."""
    comptime EREMOTEIO = _by_system[linux=121]
    """Input or output failed at the remote end (Linux only)."""
    comptime EDQUOT = _by_system[linux=122, macos=69]
    """The disk quota is used up."""
    comptime ENOMEDIUM = _by_system[linux=123]
    """The drive holds no medium (Linux only)."""
    comptime EMEDIUMTYPE = _by_system[linux=124]
    """The drive holds the wrong kind of medium (Linux only)."""
    comptime ECANCELED = _by_system[linux=125, macos=89]
    """The operation was cancelled."""
    comptime ENOKEY = _by_system[linux=126]
    """A key that is needed is missing (Linux only)."""
    comptime EKEYEXPIRED = _by_system[linux=127]
    """The key has expired (Linux only)."""
    comptime EKEYREVOKED = _by_system[linux=128]
    """The key has been revoked (Linux only)."""
    comptime EKEYREJECTED = _by_system[linux=129]
    """The key was rejected (Linux only)."""
    comptime EOWNERDEAD = _by_system[linux=130, macos=105]
    """The owner of a mutex died while holding it."""
    comptime ENOTRECOVERABLE = _by_system[linux=131, macos=104]
    """The state that a mutex protects cannot be recovered."""
    comptime ERFKILL = _by_system[linux=132]
    """The radio is switched off (Linux only)."""
    comptime EHWPOISON = _by_system[linux=133]
    """A page of memory has a hardware fault (Linux only)."""
    comptime EPROCLIM = _by_system[macos=67]
    """There are too many processes (macOS only)."""
    comptime EBADRPC = _by_system[macos=72]
    """A remote procedure call is malformed (macOS only)."""
    comptime ERPCMISMATCH = _by_system[macos=73]
    """A remote procedure call uses the wrong version of the protocol (macOS only)."""
    comptime EPROGUNAVAIL = _by_system[macos=74]
    """The program of a remote procedure call is not available (macOS only)."""
    comptime EPROGMISMATCH = _by_system[macos=75]
    """The program of a remote procedure call has the wrong version (macOS only)."""
    comptime EPROCUNAVAIL = _by_system[macos=76]
    """The remote program has no such procedure (macOS only)."""
    comptime EFTYPE = _by_system[macos=79]
    """The file has the wrong type or format (macOS only)."""
    comptime EAUTH = _by_system[macos=80]
    """Authentication failed (macOS only)."""
    comptime ENEEDAUTH = _by_system[macos=81]
    """Authentication is needed (macOS only)."""
    comptime EPWROFF = _by_system[macos=82]
    """The device is switched off (macOS only)."""
    comptime EDEVERR = _by_system[macos=83]
    """The device has a fault (macOS only)."""
    comptime EBADEXEC = _by_system[macos=85]
    """The executable is not valid (macOS only)."""
    comptime EBADARCH = _by_system[macos=86]
    """The executable is for another kind of processor (macOS only)."""
    comptime ESHLIBVERS = _by_system[macos=87]
    """A shared library has the wrong version (macOS only)."""
    comptime EBADMACHO = _by_system[macos=88]
    """The Mach-O file is malformed (macOS only)."""
    comptime ENOATTR = _by_system[macos=93]
    """There is no such extended attribute (macOS only)."""
    comptime ENOPOLICY = _by_system[macos=103]
    """There is no such policy (macOS only)."""
    comptime EQFULL = _by_system[macos=106]
    """The output queue of a network interface is full (macOS only)."""

    @always_inline("builtin")
    def __init__(out self, value: c_int):
        """The error with a given number, which is not checked."""
        self.value = value

    @always_inline("builtin")
    def __eq__(self, other: Self) -> Bool:
        return self.value == other.value

    def write_to(self, mut writer: Some[Writer]):
        var message = _c_function["strerror", Pointer[c_char, ImmUntrackedOrigin]](self.value)
        CStringSlice(unsafe_from_ptr=message).write_to(writer)


@always_inline
def _errno_address() -> Pointer[c_int, MutUntrackedOrigin]:
    comptime if CompilationTarget.is_macos():
        return _c_function["__error", Pointer[c_int, MutUntrackedOrigin]]()
    else:
        return _c_function["__errno_location", Pointer[c_int, MutUntrackedOrigin]]()


def get_errno() -> ErrNo:
    """Returns this thread's `errno`."""
    return ErrNo(_errno_address()[])


def set_errno(errno: ErrNo):
    """Sets this thread's `errno`."""
    _errno_address()[] = errno.value
