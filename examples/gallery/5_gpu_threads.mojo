"""One thread for each element.

All the threads run `kernel` at once. Have each store the square of its number.
"""

from max.gpu import thread_idx
from max.gpu.host import DeviceContext

comptime SIZE = 8
comptime Numbers = Pointer[Int32, MutAnyOrigin]


def kernel(result: Numbers):
    var me = thread_idx.x
    result[unsafe_offset=me] = 0  # Change this.


def main() raises:
    var context = DeviceContext()
    var result = context.enqueue_create_buffer[DType.int32](SIZE)
    result.enqueue_fill(0)
    context.enqueue_function[kernel](result, grid_dim=1, block_dim=SIZE)
    with result.map_to_host() as host:
        for i in range(SIZE):
            var wanted = i * i
            if Int(host[i]) != wanted:
                print(t"Not yet: result {i} is {host[i]}, and not {wanted}.")
                return
    print("Solved.")
