"""WASI preview 1, through wasi-libc. It has one thread, and no signals, processes or users."""

from std.collections.string._bytes import _Address, _Scratch

from .common import *

comptime _LACKING = """pipe posix_spawnp waitpid kill popen pclose dlopen dlsym dlerror dlclose getuid getpwuid getpwnam fchdir
    getpid fork system setitimer"""
comptime _NOT_NEEDED = """sigaction sigaltstack signal raise pause fcntl madvise dladdr _setjmp pthread_mutex_init
    pthread_mutex_lock pthread_mutex_unlock pthread_cond_init pthread_cond_wait pthread_cond_signal pthread_cond_broadcast
    pthread_attr_init pthread_attr_setstacksize pthread_attr_destroy pthread_join pthread_key_create"""
comptime _ON_PATHS = "opendir mkdir rmdir unlink rename link symlink chdir getcwd access fopen"

comptime _LINUX_ERRORS: Array[UInt8, 77] = [
    0, 7, 13, 98, 99, 97, 11, 114, 9, 74, 16, 125, 10, 103, 111, 104, 35, 89, 33, 122, 17, 14, 27, 113, 43, 84, 115,
    4, 22, 5, 106, 21, 40, 24, 31, 90, 72, 36, 100, 102, 101, 23, 105, 19, 2, 8, 37, 67, 12, 42, 92, 28, 38, 107,
    20, 39, 131, 88, 95, 25, 6, 75, 130, 1, 32, 71, 93, 91, 34, 30, 29, 3, 116, 110, 26, 18, 13
]
"""By WASI's number for each."""

comptime _PAGE = 64 << 10
comptime _ADDRESS_SPACE = 4 << 30
comptime _MOST_LINKS = 40
comptime _ENTRY_NAME = 9


@always_inline
def call[name: Name, R: AnyType, fixed: Int, *Ts: AnyType](elements: __mlir_type.pointer) -> R:
    comptime assert not among[name, _LACKING], String("WASI has no '", StringLiteral[name](), "', which this needs")
    var a, b = word[0, *Ts](elements), word[1, *Ts](elements)
    var answer = 0
    comptime if among[name, _NOT_NEEDED]:
        pass
    elif named[name, "__errno_location"]:
        answer = _settled_error()
    elif named[name, "strerror"]:
        answer = _describe_error(a)
    elif named[name, "open"]:
        answer = _open(a, b)
    elif among[name, "stat lstat fstat"]:
        comptime if not named[name, "fstat"]:
            _enter_directory()
        # The record is Linux's, but for some narrower numbers.
        at(b).fill(0, STAT_BYTES)
        return pass_on[name, R, fixed, *Ts](elements)
    elif named[name, "readdir"]:
        var entry = native["readdir", _Address](a).integer()
        answer = entry + _ENTRY_NAME - ENTRY_NAME if entry != 0 else 0
    elif named[name, "realpath"]:
        answer = _realpath(a, b)
    elif named[name, "clock_gettime"]:
        var now = Int64(0)
        answer = Int(native["__wasi_clock_time_get", UInt16](Int32(a), Int64(1), Pointer(to=now)))
        at(b).store(0, SIMD[DType.int64, 2](now // 1_000_000_000, now % 1_000_000_000))
    elif named[name, "calloc"]:
        answer = native["calloc", _Address](a, b).integer() if UInt(a | b) < _ADDRESS_SPACE else 0
    elif named[name, "getpagesize"]:
        answer = _PAGE
    elif named[name, "sysconf"]:
        answer = 1 if a == 84 else _ADDRESS_SPACE // _PAGE if a == 85 or a == 86 else -1
    elif named[name, "pthread_create"]:
        answer = EAGAIN
    elif named[name, "pthread_setspecific"]:
        _specific() = b
    elif named[name, "pthread_getspecific"]:
        answer = _specific()
    elif named[name, "_longjmp"]:
        native["abort", NoneType]()
    else:
        comptime if among[name, _ON_PATHS]:
            _enter_directory()
        return pass_on[name, R, fixed, *Ts](elements)
    return as_result[R](answer)


def widened_arguments(count: Int, narrow: _Address) -> _Address:
    """C's list of arguments has addresses of four bytes, and ours have eight."""
    var wide = native["calloc", _Address](count + 1, Int(8))
    for i in range(count):
        wide.store(8 * i, narrow.load[DType.uint32, 1](4 * i))
    return wide


@always_inline
def _specific() -> ref[MutUntrackedOrigin] Int:
    """The library has one key."""
    return __place[Int, MutUntrackedOrigin](__mlir_op.`memory.global`[name="host.specific", type=Int]())


@no_inline
def _settled_error() -> Int:
    ref own = __place[Int32, MutUntrackedOrigin](__mlir_op.`ffi.variable`[name="errno"]())
    if own != 0:
        error_number() = Int32(materialize[_LINUX_ERRORS]()[Int(own)]) if 0 < own < 77 else EIO
        own = 0
    return Int(Pointer(to=error_number()))


@no_inline
def _describe_error(number: Int) -> Int:
    var numbers = materialize[_LINUX_ERRORS]()
    var own = 0
    while own < 77 and Int(numbers[own]) != number:
        own += 1
    return native["strerror", _Address](Int32(own)).integer()


@no_inline
def _enter_directory():
    """WASI has no working directory. The C library keeps one, which starts where `PWD` says."""
    ref has_entered = __place[Bool, MutUntrackedOrigin](__mlir_op.`memory.global`[name="wasi.entered", type=Bool]())
    var start = native["getenv", _Address]("PWD"._view().data)
    if not has_entered and start.integer() != 0:
        _ = native["chdir"](start)
    has_entered = True


def _open(path: Int, flags: Int) -> Int:
    _enter_directory()
    comptime reads = 0x0400_0000
    comptime writes = 0x1000_0000
    var own = (reads if flags & 3 != 1 else 0) | (writes if flags & 3 != 0 else 0) | Int(flags & O_APPEND != 0)
    own |= (Int(flags & O_CREAT != 0) | Int(flags & O_EXCL != 0) << 2 | Int(flags & O_TRUNC != 0) << 3) << 12
    return Int(native["open", fixed=2](path, Int32(own)))


def _realpath(path: Int, room: Int) -> Int:
    _enter_directory()
    var rest = text_at(path)
    var resolved = String()
    if not rest.startswith("/"):
        var here = native["getcwd", _Address](Int(0), Int(0))
        rest = String(text_at(here.integer()), "/", rest)
        native["free", NoneType](here)
    var record, target = _Scratch[STAT_BYTES // 8](), _Scratch[512]()
    var links = 0
    if native["stat"](path, record.start()) != 0:
        return 0
    while rest:
        var slash = rest.find("/")
        var part = String(rest[byte=:slash]) if slash >= 0 else rest
        var after = String(rest[byte = slash + 1 :]) if slash >= 0 else String()
        rest = after
        if part == "..":
            var parent = String(resolved[byte = : max(resolved.rfind("/"), 0)])
            resolved = parent
        elif part and part != ".":
            var next = String(resolved, "/", part)
            var length = native["readlink", Int](next.as_c_string_slice(), target.start(), 8 * target.words - 1)
            if length <= 0:
                resolved = next
                continue
            links += 1
            if links > _MOST_LINKS:
                __place[Int32, MutUntrackedOrigin](at(_settled_error())._mlir_value) = ELOOP
                return 0
            target.start().set(length, 0)
            rest = String(text_at(target.start().integer()), "/", rest)
            if rest.startswith("/"):
                resolved = ""
    _ = record^
    _ = target^
    return give_text(resolved or "/", room, 4096)
