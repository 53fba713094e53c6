# test: run
# Atomics of every width and scope, in each kind of memory.
from max.gpu import Semaphore, barrier, block_idx, global_idx, grid_dim, thread_idx
from max.gpu.host import DeviceContext
from max.gpu.intrinsics import Scope, threadfence
from std.atomic import Atomic, Ordering

from harness import Ints, expect, run, shared


def updates[dtype: DType](data: Ints):
    """The four numbers are neighbours, so narrow ones share a word."""
    var numbers = data.unsafe_offset(4).unsafe_bitcast[Scalar[dtype]]()
    var own = Scalar[dtype](global_idx.x)
    _ = Atomic.fetch_add[ordering=Ordering.RELAXED](numbers, 1)
    _ = Atomic.fetch_sub[ordering=Ordering.RELAXED](numbers.unsafe_offset(1), 1)
    Atomic.max[ordering=Ordering.RELAXED](numbers.unsafe_offset(2), own)
    var seen = Atomic.load[ordering=Ordering.RELAXED](numbers.unsafe_offset(3))
    while not Atomic.compare_exchange(numbers.unsafe_offset(3), seen, seen + 1):
        pass
    if Atomic.fetch_add(data.unsafe_offset(100), 1) == 63:
        for i in range(4):
            data[unsafe_offset=i] = Int32(Int8(numbers[unsafe_offset=i]))


def in_shared_and_local_memory(data: Ints):
    comptime InBlock = Atomic[Int32, scope="block"]
    var count = shared[Int32, 1]()
    if thread_idx.x == 0:
        InBlock.store(count, 0)
    barrier()
    var own = Atomic[Int32](1)
    own += 2
    _ = InBlock.fetch_add(count, own.load())
    barrier()
    if thread_idx.x == 0:
        data[unsafe_offset=block_idx.x] = InBlock.load(count)


def last_block_sums(data: Ints):
    data[unsafe_offset = 8 + global_idx.x] = Int32(global_idx.x)
    barrier()
    if thread_idx.x == 0:
        threadfence[Scope.GPU]()
        if Int(Atomic.fetch_add[ordering=Ordering.RELAXED](data, 1)) == grid_dim.x - 1:
            threadfence[Scope.GPU]()
            for i in range(32 * grid_dim.x):
                data[unsafe_offset=1] += data[unsafe_offset = 8 + i]


def in_turns(data: Ints):
    var turn = Semaphore(data, thread_idx.x)
    turn.wait(block_idx.x)
    expect(thread_idx.x > 0 or Int(turn.state()) == block_idx.x)
    if thread_idx.x == 7:
        data[unsafe_offset=1] = 10 * data[unsafe_offset=1] + Int32(block_idx.x)
    turn.release(Int32(block_idx.x + 1))


def main() raises:
    var context = DeviceContext()
    comptime for dtype in [DType.int8, DType.uint16, DType.int32, DType.int64, DType.bfloat16, DType.float16, DType.float32, DType.float64]:
        run[updates[dtype]](context, String(dtype), grid=2)
    # out: int8 64 -64 63 64
    # out: uint16 64 -64 63 64
    # out: int32 64 -64 63 64
    # out: int64 64 -64 63 64
    # out: bfloat16 64 -64 63 64
    # out: float16 64 -64 63 64
    # out: float32 64 -64 63 64
    # out: float64 64 -64 63 64
    run[in_shared_and_local_memory](context, "scopes", grid=2)  # out: scopes 96 96 0 0
    run[last_block_sums](context, "fences", grid=4)  # out: fences 4 8128 0 0
    run[in_turns](context, "semaphore", grid=5)  # out: semaphore 5 1234 0 0
