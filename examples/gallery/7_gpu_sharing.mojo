"""Shared memory and a race.

The threads reverse their numbers through memory that they share. But one may
read before another has written: make them wait at a `barrier()`.
"""

from max.gpu import thread_idx
from max.gpu.host import DeviceContext
from max.gpu.sync import barrier
from std.memory import AddressSpace, stack_allocation

comptime SIZE = 8
comptime Numbers = Pointer[Int32, MutAnyOrigin]


def kernel(result: Numbers):
    comptime space = AddressSpace.SHARED
    var shared = stack_allocation[SIZE, Int32, address_space=space]()
    var me = thread_idx.x
    shared[unsafe_offset=me] = Int32(me)
    # Change this.
    result[unsafe_offset=me] = shared[unsafe_offset=SIZE - 1 - me]


def main() raises:
    var context = DeviceContext()
    var result = context.enqueue_create_buffer[DType.int32](SIZE)
    result.enqueue_fill(0)
    context.enqueue_function[kernel](result, grid_dim=1, block_dim=SIZE)
    with result.map_to_host() as host:
        for i in range(SIZE):
            var wanted = SIZE - 1 - i
            if Int(host[i]) != wanted:
                print(t"Not yet: result {i} is {host[i]}, and not {wanted}.")
                return
    print("Solved.")
