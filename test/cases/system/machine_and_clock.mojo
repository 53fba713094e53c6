# test: run
# What differs between machines must still agree with itself.
from std.sys import CompilationTarget, is_32bit, is_64bit, is_big_endian, is_little_endian, simd_width_of
from std.sys.defines import MOJO_VERSION, MojoVersion, get_defined_bool
from std.sys.info import has_accelerator, has_amd_gpu_accelerator, has_apple_gpu_accelerator, has_nvidia_gpu_accelerator
from std.sys.info import num_logical_cores, num_performance_cores, simd_bit_width, simd_byte_width
from std.sys.intrinsics import PrefetchOptions
from std.testing import assert_equal, assert_false, assert_is, assert_is_not, assert_not_equal, assert_raises, assert_true
from std.memory import ArcPointer
from std.time import monotonic, sleep, time_function

comptime Target = CompilationTarget


def implies(premise: Bool, conclusion: Bool) raises:
    assert_true(conclusion or not premise)


def main() raises:
    print(is_64bit(), is_32bit(), is_little_endian(), is_big_endian())  # out: True False True False
    assert_equal(simd_bit_width(), 8 * simd_byte_width())
    assert_equal(simd_byte_width(), simd_width_of[DType.uint8]())
    assert_true(1 <= num_performance_cores() <= num_logical_cores())
    implies(Target.has_avx2(), Target.has_avx())
    implies(Target.has_avx() or Target.has_fma(), Target.has_sse4())
    implies(Target.has_intel_amx() or Target.has_vnni(), Target.has_avx2())
    implies(Target.has_neon_int8_dotprod() or Target.has_neon_int8_matmul(), Target.has_neon())
    implies(Target.is_apple_silicon(), Target.is_macos())
    assert_not_equal(Target.is_macos(), Target.is_linux())
    implies(has_amd_gpu_accelerator() or has_nvidia_gpu_accelerator() or has_apple_gpu_accelerator(), has_accelerator())
    print(MOJO_VERSION.major, MojoVersion().minor, get_defined_bool["UNSET", True]())  # out: 1 2 True
    assert_true(PrefetchOptions().to_instruction_cache().to_data_cache().cache == PrefetchOptions().cache)

    def nap():
        sleep(0.001)

    var before = monotonic()
    var taken = time_function(nap)
    assert_true(1_000_000 <= taken <= Int(monotonic() - before))

    var shared = ArcPointer(1)
    assert_is(shared, shared.copy())
    assert_is_not(shared, ArcPointer(1))
    with assert_raises(contains="AssertionError"):
        assert_is(shared, ArcPointer(1))
    with assert_raises(contains="AssertionError"):
        assert_not_equal(1, 1)


# not on: wasi windows
