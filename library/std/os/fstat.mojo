"""What the file system records about a file."""

from std.collections.string._bytes import _Address, _Scratch
from std.ffi.call import _system_call
from std.sys.info import CompilationTarget
from std.time.time import _TimeSpec

from ._system import _c_text, _field, _require_success
from .pathlike import PathLike

comptime _RECORD_WORDS = 18
"""Room for C's `struct stat` on every supported system."""


struct stat_result(ImplicitlyCopyable, Writable):
    """The fields of C's `struct stat`. The birth time and the flags are zero on Linux."""

    var st_mode: Int
    """The bits for the file's type and permissions."""
    var st_ino: Int
    """The number of its inode."""
    var st_dev: Int
    """The device that holds the file."""
    var st_nlink: Int
    """The number of hard links to it."""
    var st_uid: Int
    """The number of the user who owns it."""
    var st_gid: Int
    """The number of the group that owns it."""
    var st_size: Int
    """The size in bytes."""
    var st_atimespec: _TimeSpec
    """When it was last accessed."""
    var st_mtimespec: _TimeSpec
    """When its contents last changed."""
    var st_ctimespec: _TimeSpec
    """When its contents or metadata last changed."""
    var st_birthtimespec: _TimeSpec
    """When it was created, or zero on Linux."""
    var st_blocks: Int
    """The number of 512-byte blocks that it takes up."""
    var st_blksize: Int
    """The preferred size, in bytes, of a read or a write."""
    var st_rdev: Int
    """The device that it stands for, if it is a device file."""
    var st_flags: Int
    """The file's flags on macOS, or zero on Linux."""

    def __init__(out self, *, _record: _Address):
        """Reads the fields from the C `struct stat` at an address."""
        var at = _record
        self.st_ino = _field[Int](at, 8)
        comptime if CompilationTarget.is_macos():
            self.st_dev = Int(_field[Int32](at, 0))
            self.st_mode = Int(_field[UInt16](at, 4))
            self.st_nlink = Int(_field[UInt16](at, 6))
            self.st_uid = Int(_field[UInt32](at, 16))
            self.st_gid = Int(_field[UInt32](at, 20))
            self.st_rdev = Int(_field[Int32](at, 24))
            self.st_atimespec = _field[_TimeSpec](at, 32)
            self.st_mtimespec = _field[_TimeSpec](at, 48)
            self.st_ctimespec = _field[_TimeSpec](at, 64)
            self.st_birthtimespec = _field[_TimeSpec](at, 80)
            self.st_size = _field[Int](at, 96)
            self.st_blocks = _field[Int](at, 104)
            self.st_blksize = Int(_field[Int32](at, 112))
            self.st_flags = Int(_field[UInt32](at, 116))
        else:
            self.st_dev = _field[Int](at, 0)
            comptime if not CompilationTarget.is_arm():
                self.st_nlink = _field[Int](at, 16)
                self.st_mode = Int(_field[UInt32](at, 24))
                self.st_uid = Int(_field[UInt32](at, 28))
                self.st_gid = Int(_field[UInt32](at, 32))
                self.st_rdev = _field[Int](at, 40)
                self.st_blksize = _field[Int](at, 56)
            else:
                self.st_mode = Int(_field[UInt32](at, 16))
                self.st_nlink = Int(_field[UInt32](at, 20))
                self.st_uid = Int(_field[UInt32](at, 24))
                self.st_gid = Int(_field[UInt32](at, 28))
                self.st_rdev = _field[Int](at, 32)
                self.st_blksize = Int(_field[Int32](at, 56))
            self.st_size = _field[Int](at, 48)
            self.st_blocks = _field[Int](at, 64)
            self.st_atimespec = _field[_TimeSpec](at, 72)
            self.st_mtimespec = _field[_TimeSpec](at, 88)
            self.st_ctimespec = _field[_TimeSpec](at, 104)
            self.st_birthtimespec = _TimeSpec(0, 0)
            self.st_flags = 0

    def write_to(self, mut writer: Some[Writer]):
        writer.write("os.stat_result(st_mode=", self.st_mode, ", st_ino=", self.st_ino)
        writer.write(", st_dev=", self.st_dev, ", st_nlink=", self.st_nlink)
        writer.write(", st_uid=", self.st_uid, ", st_gid=", self.st_gid, ", st_size=", self.st_size)
        writer.write(", st_atime=", self.st_atimespec, ", st_mtime=", self.st_mtimespec)
        writer.write(", st_ctime=", self.st_ctimespec, ", st_birthtime=", self.st_birthtimespec)
        writer.write(", st_blocks=", self.st_blocks, ", st_blksize=", self.st_blksize)
        writer.write(", st_rdev=", self.st_rdev, ", st_flags=", self.st_flags, ")")


def stat[P: PathLike](path: P) raises -> stat_result:
    """Describes a file, following symbolic links."""
    return _describe(path.__fspath__(), follow_links=True)


def lstat[P: PathLike](path: P) raises -> stat_result:
    """Describes a file, or a symbolic link itself."""
    return _describe(path.__fspath__(), follow_links=False)


def _describe(path: String, *, follow_links: Bool) raises -> stat_result:
    var name = _c_text(path)
    var text = name.as_c_string_slice()
    var record = _Scratch[_RECORD_WORDS]()
    var status: Int32
    comptime if CompilationTarget.is_macos() and CompilationTarget.is_x86():
        if follow_links:
            status = _system_call["stat$INODE64", Int32](text, record.start())
        else:
            status = _system_call["lstat$INODE64", Int32](text, record.start())
    else:
        if follow_links:
            status = _system_call["stat", Int32](text, record.start())
        else:
            status = _system_call["lstat", Int32](text, record.start())
    _require_success(status, "unable to stat", name)
    var result = stat_result(_record=record.start())
    _ = record^
    return result
