# test: build
# flags: --comptime-steps 2000000 --comptime-memory 4 --comptime-depth 500 --instantiation-depth 50 --unroll-limit 100
# Each failure at compile time is reported at the user's own line.
from std.os import abort


def third(values: List[Int]) -> Int:
    return values[2]  # error: at compile time, index 2 is out of bounds


def past_the_end() -> Int:
    var values: List[Int] = [1]
    return values.unsafe_ptr()[unsafe_offset=100]  # error: out-of-bounds read of 8 bytes


def dangling() -> Int:
    var values: List[Int] = [1]
    var first = values.unsafe_ptr().unsafe_origin_cast[MutUntrackedOrigin]()
    _ = values^  # note: its owner was destroyed here
    return first[]  # error: read of memory that has been freed


def unset() -> Int:
    var values = List[Int](capacity=1)
    return values.unsafe_ptr()[] + 1  # error: read from uninitialized memory


def gives_up() -> Int:
    abort("out of ideas")  # error: aborted: out of ideas


def throws() raises -> Int:
    raise Error("nothing catches this")  # error: uncaught error at compile time: nothing catches this


def talks() -> Int:
    print("hello")  # error: cannot be called at compile time
    return 0


def spins() -> Int:
    while True: pass  # error: still running after the limit of 2000000 steps


def hoards() -> Int:
    return len(List[Int](length=1 << 20, fill=0))  # error: needs more memory than the limit


def recurses(n: Int) -> Int:
    return recurses(n + 1) + 1  # error: calls are nested more than the limit of 500 deep


def too_short() -> Int:
    return third([1, 2])


def value_of[compute: def() thin raises -> Int]() raises:
    print(comptime (compute()))


def grows[n: Int]():
    grows[n + 1]()  # error: instantiation is more than 50 levels deep


def unrolls():
    comptime for i in range(101):  # error: 100
        print(i)


def claims[n: Int](x: SIMD[.int8, n]) -> SIMD[.int8, 4]:
    return rebind[SIMD[.int8, 4]](x)  # error: cannot rebind 'SIMD[DType.int8, 2]' to 'SIMD[DType.int8, 4]'


def unknown_op[name: StringLiteral[_]](x: Int):
    _ = __mlir_op.`param.deferred`[name = name.value, _type = Int._mlir_type](x._mlir_value)  # error: 'simd.tan' is not an op


def wrong_result[name: StringLiteral[_]](x: Int):
    _ = __mlir_op.`param.deferred`[name = name.value, _type = Int8._mlir_type](x._mlir_value)  # error: 'simd.neg'


def main() raises:
    value_of[too_short]()
    value_of[past_the_end]()
    value_of[dangling]()
    value_of[unset]()
    value_of[gives_up]()
    value_of[throws]()
    value_of[talks]()
    value_of[spins]()
    value_of[hoards]()
    value_of[lambda () -> Int: recurses(0)]()
    unrolls()
    _ = claims[2](0)
    unknown_op["simd.tan"](1)
    wrong_result["simd.neg"](1)
    # This one ends elaboration.
    grows[0]()
