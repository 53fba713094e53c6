# test: run
# engines: native
from std.ffi import external_call
from std.io.file import O_APPEND, O_CLOEXEC, O_CREAT, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY
from std.os.path import join
from std.tempfile import NamedTemporaryFile, TemporaryDirectory
from std.tempfile.tempfile import TMP_MAX


def opened(var path: String, flags: Int) -> FileHandle:
    var file = FileHandle()
    file.handle = Int(external_call["open", Int32, num_fixed_args=2](path.as_c_string_span(), Int32(flags), Int32(0o600)))
    return file^


def closes_on_exec(file: FileHandle) -> Bool:
    comptime get_flags = Int32(1)
    return external_call["fcntl", Int32, num_fixed_args=2](Int32(file.handle), get_flags) == 1


def main() raises:
    with TemporaryDirectory() as folder:
        var path = join(folder, "notes")
        print(opened(path, O_WRONLY).handle, TMP_MAX)  # out: -1 10000
        var file = opened(path, O_WRONLY | O_CREAT)
        file.write("one")
        file = opened(path, O_WRONLY | O_APPEND)
        file.write("two")
        print(opened(path, O_RDONLY).read(), opened(path, O_RDWR | O_TRUNC).read() == "")  # out: onetwo True
        print(closes_on_exec(opened(path, O_CLOEXEC)), closes_on_exec(opened(path, O_RDONLY)))  # out: True False
        with NamedTemporaryFile(mode="rw", dir=folder) as scratch:
            scratch.write(1, " and ", 2.5)
            _ = scratch.seek(0)
            print(scratch.read())  # out: 1 and 2.5


# not on: wasi windows
