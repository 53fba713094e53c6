# test: run
# flags: --language 1.0.0b3.dev2026071500
from std.builtin.coroutine import AnyCoroutine, Coroutine, RaisingCoroutine
from std.builtin.simd_size import SIMDSize
from std.collections.dict import OwnedKwargsDict
from std.collections.interval import Interval, IntervalElement
from std.collections.string.iterators import BytesIter, CodepointsIter, CodepointSliceIter
from std.collections.string.iterators import GraphemeIndicesIter, GraphemeSliceIter
from std.ffi import c_char, c_double, c_float, c_long, c_long_long, c_pid_t, c_short, c_ssize_t, c_uchar, c_uint
from std.ffi import c_ulong, c_ulong_long, c_ushort
from std.memory import ImmPointer, MutPointer, OpaquePointer
from std.reflection import Reflected, ReflectedFn, call_location, reflect_fn
from std.runtime.asyncrt import RaisingTask, Task, create_raising_task, create_task, parallelism_level
from std.sys import size_of


@fieldwise_init
struct Pair[T: Copyable & Deinitable]:
    var flag: Bool
    var item: Self.T


def lanes[n: SIMDSize](vector: SIMD[DType.int8, n]) -> Int:
    return n


def span_of[T: IntervalElement](low: T, high: T) -> Int:
    return len(Interval(low, high))


@always_inline
def line_of_call() -> Int:
    return call_location().line()


def bump(target: MutPointer[Int, _], by: ImmPointer[Int, _]):
    target[] += by[]


async def five() -> Int:
    return 5


async def six() raises -> Int:
    return 6


def texts():
    var text = StaticString("aé")
    var bytes: BytesIter[...] = text.bytes()
    var points: CodepointsIter[...] = text.codepoints()
    var slices: CodepointSliceIter[...] = text.codepoint_slices()
    var graphemes: GraphemeSliceIter[...] = text.graphemes()
    var offsets: GraphemeIndicesIter[...] = text.grapheme_indices()
    print(len(bytes), len(points), len(slices), len(graphemes))  # out: 3 2 2 2
    print([each[0] for each in offsets])  # out: [0, 1]


def tasks() raises:
    var call: Coroutine[Int, _] = five()
    var task: Task[Int, _] = create_task(call^)
    var raising_call: RaisingCoroutine[Int, _] = six()
    var raising_task: RaisingTask[Int, _] = create_raising_task(raising_call^)
    print(task.wait(), raising_task^.wait(), parallelism_level() >= 1, size_of[AnyCoroutine]())  # out: 5 6 True 8


def main() raises:
    texts()
    tasks()
    print(size_of[c_char](), size_of[c_short](), size_of[c_long](), size_of[c_long_long]())  # out: 1 2 8 8
    print(c_uchar.MAX, c_ushort.MAX, c_uint.MAX, c_ulong.MAX == c_ulong_long.MAX)  # out: 255 65535 4294967295 True
    print(c_float.dtype, c_double.dtype, c_ssize_t(-1), c_pid_t(-1) < 0)  # out: float32 float64 -1 True
    var options = OwnedKwargsDict[Int]()
    options["a"] = 1
    print(len(options), lanes(SIMD[DType.int8, 4](0)), span_of(2, 7), line_of_call())  # out: 1 4 5 75
    var a = 1
    var b = 2
    bump(Pointer(to=a), Pointer(to=b))
    print(a, size_of[OpaquePointer[UntrackedOrigin[mut=True]]]())  # out: 3 8

    comptime pair = Reflected[Pair[Int]]
    print(pair.is_struct(), pair.base_name(), pair.field_index["item"]())  # out: True Pair 1
    print(pair.field_offset[name="item"](), pair.field_offset[index=0](), pair.field_at[0].name())  # out: 8 0 Bool
    print(reflect_fn[texts].display_name(), "texts" in ReflectedFn[texts].linkage_name())  # out: texts True


# not on: wasi windows
