"""Blocks and bounds.

Three blocks of four threads are two too many. Run it to see what the
sanitizer says, and then keep them from writing.
"""

from max.gpu import block_dim, block_idx, thread_idx
from max.gpu.host import DeviceContext

comptime SIZE = 10
comptime Numbers = Pointer[Int32, MutAnyOrigin]


def kernel(result: Numbers):
    var me = block_idx.x * block_dim.x + thread_idx.x
    result[unsafe_offset=me] = Int32(me + 1)  # Change this.


def main() raises:
    var context = DeviceContext()
    var result = context.enqueue_create_buffer[DType.int32](SIZE)
    result.enqueue_fill(0)
    context.enqueue_function[kernel](result, grid_dim=3, block_dim=4)
    with result.map_to_host() as host:
        for i in range(SIZE):
            var wanted = i + 1
            if Int(host[i]) != wanted:
                print(t"Not yet: result {i} is {host[i]}, and not {wanted}.")
                return
    print("Solved.")
