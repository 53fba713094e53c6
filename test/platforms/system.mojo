"""What the library does through each system's own layer. It is given a folder, and then perhaps what to do as a child."""

from std import os
from std.algorithm import parallelize
from std.ffi import c_long
from std.os.path import basename, exists, getsize, is_absolute, isdir, join, normpath, realpath, split
from std.pathlib import cwd
from std.sys import CompilationTarget, argv, exit, size_of
from std.tempfile import TemporaryDirectory
from std.testing import assert_equal, assert_false, assert_raises, assert_true
from std.time import perf_counter, sleep


def files(folder: String) raises:
    var deep = join(folder, "é" * 100, "b" * 120, "c" * 120)
    var path = join(deep, "día 🔥.txt")
    with open(path, "w") as file:
        file.write("a\r\nb\n\x1a")
    with open(path, "a") as file:
        file.write("c")
    assert_equal(open(path).read(), "a\r\nb\n\x1ac")
    assert_equal(getsize(path), 7)
    assert_equal(os.listdir(deep), ["día 🔥.txt"])
    with assert_raises(contains="not empty"):
        os.rmdir(deep)
    with assert_raises(contains="exists"):
        os.mkdir(deep)
    with assert_raises(contains="No such file"):
        _ = open(join(deep, "absent"))
    os.files.rename(path, join(folder, "moved"))
    assert_true(isdir(deep) and not exists(path))
    os.chdir(folder)
    assert_equal(basename(realpath(join("é" * 100, "..", "moved"))), "moved")
    assert_true(is_absolute(cwd()) and exists("moved"))
    os.chdir("..")


def windows() raises:
    assert_equal(split("C:\\a/b\\c"), ("C:\\a/b", "c"))
    assert_equal(split("C:\\a")[0], "C:\\")
    assert_equal(normpath("\\\\host\\share\\a\\..\\..\\b"), "//host/share/b")
    assert_equal(join("C:/a", "\\b"), "C:\\b")
    assert_false(is_absolute("\\a") or is_absolute("C:a"))
    var child = os.Process.run(String(argv()[0]), ["child", 'a "b\\" é\\', ""])
    assert_equal(child.wait().exit_code.value(), 3)
    var sleeper = os.Process.run(String(argv()[0]), ["sleep"])
    assert_true(sleeper.kill())
    assert_equal(sleeper.wait().term_signal.value(), 9)


def main() raises:
    if argv()[1] == "child":
        exit(3 if argv()[2] == 'a "b\\" é\\' and argv()[3] == "" and os.getenv("KILN_é") == "ü" else 4)
    if argv()[1] == "sleep":
        sleep(60.0)
    assert_equal(size_of[c_long](), 4)
    assert_true(os.setenv("KILN_é", "ü") and os.getenv("KILN_é") == "ü")
    comptime if CompilationTarget.is_windows():
        windows()
    with TemporaryDirectory(dir=String(".")) as folder:
        files(folder)
    var start = perf_counter()
    sleep(0.02)
    assert_true(perf_counter() - start >= 0.02)

    var wide = List(length=64, fill=SIMD[DType.float64, 16](1))
    assert_equal(Int(wide.unsafe_ptr()) % 64, 0)

    def work(i: Int) {mut wide}:
        wide[i] *= Float64(i)

    parallelize(work, 64)
    print(argv()[1], wide[63][0], input())
    print(wide[len(argv()) + 62])
