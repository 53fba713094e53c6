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

    comptime SUCCESS = ErrNo(0)
    comptime EPERM = ErrNo(1)
    comptime ENOENT = ErrNo(2)
    comptime ESRCH = ErrNo(3)
    comptime EINTR = ErrNo(4)
    comptime EIO = ErrNo(5)
    comptime ENXIO = ErrNo(6)
    comptime E2BIG = ErrNo(7)
    comptime ENOEXEC = ErrNo(8)
    comptime EBADF = ErrNo(9)
    comptime ECHILD = ErrNo(10)
    comptime EAGAIN = _by_system[linux=11, macos=35]
    comptime EWOULDBLOCK = _by_system[linux=11, macos=35]
    comptime ENOMEM = ErrNo(12)
    comptime EACCES = ErrNo(13)
    comptime EFAULT = ErrNo(14)
    comptime ENOTBLK = ErrNo(15)
    comptime EBUSY = ErrNo(16)
    comptime EEXIST = ErrNo(17)
    comptime EXDEV = ErrNo(18)
    comptime ENODEV = ErrNo(19)
    comptime ENOTDIR = ErrNo(20)
    comptime EISDIR = ErrNo(21)
    comptime EINVAL = ErrNo(22)
    comptime ENFILE = ErrNo(23)
    comptime EMFILE = ErrNo(24)
    comptime ENOTTY = ErrNo(25)
    comptime ETXTBSY = ErrNo(26)
    comptime EFBIG = ErrNo(27)
    comptime ENOSPC = ErrNo(28)
    comptime ESPIPE = ErrNo(29)
    comptime EROFS = ErrNo(30)
    comptime EMLINK = ErrNo(31)
    comptime EPIPE = ErrNo(32)
    comptime EDOM = ErrNo(33)
    comptime ERANGE = ErrNo(34)
    comptime EDEADLK = _by_system[linux=35, macos=11]
    comptime ENAMETOOLONG = _by_system[linux=36, macos=63]
    comptime ENOLCK = _by_system[linux=37, macos=77]
    comptime ENOSYS = _by_system[linux=38, macos=78]
    comptime ENOTEMPTY = _by_system[linux=39, macos=66]
    comptime ELOOP = _by_system[linux=40, macos=62]
    comptime ENOMSG = _by_system[linux=42, macos=91]
    comptime EIDRM = _by_system[linux=43, macos=90]
    comptime ECHRNG = _by_system[linux=44]
    comptime EL2NSYNC = _by_system[linux=45]
    comptime EL3HLT = _by_system[linux=46]
    comptime EL3RST = _by_system[linux=47]
    comptime ELNRNG = _by_system[linux=48]
    comptime EUNATCH = _by_system[linux=49]
    comptime ENOCSI = _by_system[linux=50]
    comptime EL2HLT = _by_system[linux=51]
    comptime EBADE = _by_system[linux=52]
    comptime EBADR = _by_system[linux=53]
    comptime EXFULL = _by_system[linux=54]
    comptime ENOANO = _by_system[linux=55]
    comptime EBADRQC = _by_system[linux=56]
    comptime EBADSLT = _by_system[linux=57]
    comptime EBFONT = _by_system[linux=59]
    comptime ENOSTR = _by_system[linux=60, macos=99]
    comptime ENODATA = _by_system[linux=61, macos=96]
    comptime ETIME = _by_system[linux=62, macos=101]
    comptime ENOSR = _by_system[linux=63, macos=98]
    comptime ENONET = _by_system[linux=64]
    comptime ENOPKG = _by_system[linux=65]
    comptime EREMOTE = _by_system[linux=66, macos=71]
    comptime ENOLINK = _by_system[linux=67, macos=97]
    comptime EADV = _by_system[linux=68]
    comptime ESRMNT = _by_system[linux=69]
    comptime ECOMM = _by_system[linux=70]
    comptime EPROTO = _by_system[linux=71, macos=100]
    comptime EMULTIHOP = _by_system[linux=72, macos=95]
    comptime EDOTDOT = _by_system[linux=73]
    comptime EBADMSG = _by_system[linux=74, macos=94]
    comptime EOVERFLOW = _by_system[linux=75, macos=84]
    comptime ENOTUNIQ = _by_system[linux=76]
    comptime EBADFD = _by_system[linux=77]
    comptime EREMCHG = _by_system[linux=78]
    comptime ELIBACC = _by_system[linux=79]
    comptime ELIBBAD = _by_system[linux=80]
    comptime ELIBSCN = _by_system[linux=81]
    comptime ELIBMAX = _by_system[linux=82]
    comptime ELIBEXEC = _by_system[linux=83]
    comptime EILSEQ = _by_system[linux=84, macos=92]
    comptime ERESTART = _by_system[linux=85]
    comptime ESTRPIPE = _by_system[linux=86]
    comptime EUSERS = _by_system[linux=87, macos=68]
    comptime ENOTSOCK = _by_system[linux=88, macos=38]
    comptime EDESTADDRREQ = _by_system[linux=89, macos=39]
    comptime EMSGSIZE = _by_system[linux=90, macos=40]
    comptime EPROTOTYPE = _by_system[linux=91, macos=41]
    comptime ENOPROTOOPT = _by_system[linux=92, macos=42]
    comptime EPROTONOSUPPORT = _by_system[linux=93, macos=43]
    comptime ESOCKTNOSUPPORT = _by_system[linux=94, macos=44]
    comptime ENOTSUP = _by_system[linux=95, macos=45]
    comptime EOPNOTSUPP = _by_system[linux=95, macos=102]
    comptime EPFNOSUPPORT = _by_system[linux=96, macos=46]
    comptime EAFNOSUPPORT = _by_system[linux=97, macos=47]
    comptime EADDRINUSE = _by_system[linux=98, macos=48]
    comptime EADDRNOTAVAIL = _by_system[linux=99, macos=49]
    comptime ENETDOWN = _by_system[linux=100, macos=50]
    comptime ENETUNREACH = _by_system[linux=101, macos=51]
    comptime ENETRESET = _by_system[linux=102, macos=52]
    comptime ECONNABORTED = _by_system[linux=103, macos=53]
    comptime ECONNRESET = _by_system[linux=104, macos=54]
    comptime ENOBUFS = _by_system[linux=105, macos=55]
    comptime EISCONN = _by_system[linux=106, macos=56]
    comptime ENOTCONN = _by_system[linux=107, macos=57]
    comptime ESHUTDOWN = _by_system[linux=108, macos=58]
    comptime ETOOMANYREFS = _by_system[linux=109, macos=59]
    comptime ETIMEDOUT = _by_system[linux=110, macos=60]
    comptime ECONNREFUSED = _by_system[linux=111, macos=61]
    comptime EHOSTDOWN = _by_system[linux=112, macos=64]
    comptime EHOSTUNREACH = _by_system[linux=113, macos=65]
    comptime EALREADY = _by_system[linux=114, macos=37]
    comptime EINPROGRESS = _by_system[linux=115, macos=36]
    comptime ESTALE = _by_system[linux=116, macos=70]
    comptime EUCLEAN = _by_system[linux=117]
    comptime ENOTNAM = _by_system[linux=118]
    comptime ENAVAIL = _by_system[linux=119]
    comptime EISNAM = _by_system[linux=120]
    comptime EREMOTEIO = _by_system[linux=121]
    comptime EDQUOT = _by_system[linux=122, macos=69]
    comptime ENOMEDIUM = _by_system[linux=123]
    comptime EMEDIUMTYPE = _by_system[linux=124]
    comptime ECANCELED = _by_system[linux=125, macos=89]
    comptime ENOKEY = _by_system[linux=126]
    comptime EKEYEXPIRED = _by_system[linux=127]
    comptime EKEYREVOKED = _by_system[linux=128]
    comptime EKEYREJECTED = _by_system[linux=129]
    comptime EOWNERDEAD = _by_system[linux=130, macos=105]
    comptime ENOTRECOVERABLE = _by_system[linux=131, macos=104]
    comptime ERFKILL = _by_system[linux=132]
    comptime EHWPOISON = _by_system[linux=133]
    comptime EPROCLIM = _by_system[macos=67]
    comptime EBADRPC = _by_system[macos=72]
    comptime ERPCMISMATCH = _by_system[macos=73]
    comptime EPROGUNAVAIL = _by_system[macos=74]
    comptime EPROGMISMATCH = _by_system[macos=75]
    comptime EPROCUNAVAIL = _by_system[macos=76]
    comptime EFTYPE = _by_system[macos=79]
    comptime EAUTH = _by_system[macos=80]
    comptime ENEEDAUTH = _by_system[macos=81]
    comptime EPWROFF = _by_system[macos=82]
    comptime EDEVERR = _by_system[macos=83]
    comptime EBADEXEC = _by_system[macos=85]
    comptime EBADARCH = _by_system[macos=86]
    comptime ESHLIBVERS = _by_system[macos=87]
    comptime EBADMACHO = _by_system[macos=88]
    comptime ENOATTR = _by_system[macos=93]
    comptime ENOPOLICY = _by_system[macos=103]
    comptime EQFULL = _by_system[macos=106]

    @always_inline("builtin")
    def __init__(out self, value: c_int):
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
