# test: run
# flags: -O2 -g -D wide=DType.int128 -D narrow=float8_e5m2
from std.atomic import Ordering
from std.ffi import MAX_PATH, ErrNo
from std.logger import Level
from std.reflection.type_info import get_function_name, get_linkage_name
from std.stat.stat import S_IFDIR, S_ISDIR
from std.sys import CompilationTarget, get_defined_dtype, has_amd_rdna_gpu_accelerator
from std.sys._libc_errno import get_errno, set_errno
from std.sys.compile import DebugLevel, OptimizationLevel, SanitizeAddress, codegen_unreachable
from std.sys.info import _current_target, is_apple_m5, is_triple, stdlib_plugin
from std.sys.intrinsics import _type_is_eq_parse_time
from std.testing import assert_equal, assert_false, assert_true
from std.time import global_perf_counter_ns, perf_counter_ns
from std.time.time import _realtime_nanoseconds


def pointer_bits() -> Int:
    comptime if CompilationTarget.is_x86() or CompilationTarget.is_arm():
        return 64
    else:
        CompilationTarget.unsupported_target_error[operation="pointer_bits"]()


def table_entry(n: Int) -> Int:
    codegen_unreachable[True, "the table is ", "made at compile time"]()
    return n * n


def same[A: AnyType, B: AnyType]() -> Bool where _type_is_eq_parse_time[A, B]():
    codegen_unreachable[False, "never shown"]()
    return True


def main() raises:
    print(pointer_bits(), comptime (table_entry(7)), same[Int, Int]())  # out: 64 49 True
    print(Int(OptimizationLevel), OptimizationLevel, DebugLevel, SanitizeAddress)  # out: 2 2 full False
    print(get_defined_dtype["wide", .bool](), get_defined_dtype["narrow", .bool](), get_defined_dtype["no", .bool]())
    # out: int128 float8_e5m2 bool

    comptime T = CompilationTarget
    var chips = [T.is_apple_m1(), T.is_apple_m2(), T.is_apple_m3(), T.is_apple_m4(), T.is_apple_m5()]
    for i in range(5):
        assert_equal(chips[i], T._arch() == String("apple-m", i + 1))
    assert_equal(T.is_neoverse_n1(), T._arch() == "neoverse-n1")
    assert_true(is_triple[StringLiteral[_current_target()]()]())
    assert_false(is_triple["nvptx64-nvidia-cuda"]() or is_apple_m5() or has_amd_rdna_gpu_accelerator())
    print(stdlib_plugin(), repr(T.default_compile_options()))  # out: default ''

    var before = UInt64(perf_counter_ns())
    assert_true(before <= global_perf_counter_ns() <= UInt64(perf_counter_ns()))
    assert_true(_realtime_nanoseconds() > 1_600_000_000 * 1_000_000_000)

    set_errno(ErrNo.EPERM)
    assert_equal(get_errno(), ErrNo.EPERM)
    assert_true(MAX_PATH >= 1024 and S_ISDIR(S_IFDIR))
    print(get_function_name[same[Int, Int]](), "pointer_bits" in get_linkage_name[pointer_bits]())  # out: same True
    print(Ordering.ACQUIRE_RELEASE.as_string_slice(), repr(Level.ERROR.color()), repr(Level.NOTSET.color()))
    # out: ACQUIRE_RELEASE '\x1b[31m' ''


# not on: wasi windows
