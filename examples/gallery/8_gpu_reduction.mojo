"""A sum in few rounds.

In each round, have the threads below `half` add the sum of the thread that is
`half` further on to their own. Sixteen numbers then take four rounds.
"""

from max.gpu import thread_idx
from max.gpu.host import DeviceContext
from max.gpu.sync import barrier
from std.memory import AddressSpace, stack_allocation

comptime SIZE = 16
comptime Numbers = Pointer[Int32, MutAnyOrigin]


def kernel(result: Numbers):
    comptime space = AddressSpace.SHARED
    var sums = stack_allocation[SIZE, Int32, address_space=space]()
    var me = thread_idx.x
    sums[unsafe_offset=me] = Int32(me)
    var half = SIZE // 2
    while half > 0:
        barrier()
        # Change this.
        half //= 2
    if me == 0:
        result[] = sums[]


def main() raises:
    var context = DeviceContext()
    var result = context.enqueue_create_buffer[DType.int32](SIZE)
    result.enqueue_fill(0)
    context.enqueue_function[kernel](result, grid_dim=1, block_dim=SIZE)
    with result.map_to_host() as host:
        for i in range(1):
            var wanted = SIZE * (SIZE - 1) // 2
            if Int(host[i]) != wanted:
                print(t"Not yet: result {i} is {host[i]}, and not {wanted}.")
                return
    print("Solved.")
