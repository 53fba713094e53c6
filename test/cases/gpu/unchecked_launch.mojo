# test: run
# The first beta's name for a launch.
from max.gpu import global_idx
from max.gpu.host import DeviceContext


def count(numbers: Pointer[Int32, MutAnyOrigin], first: Int32):
    numbers[unsafe_offset=global_idx.x] = first + Int32(global_idx.x)


def main() raises:
    var context = DeviceContext()
    var numbers = context.enqueue_create_buffer[DType.int32](4)
    context.enqueue_function_unchecked[count](numbers, Int32(5), grid_dim=2, block_dim=2)  # warning: is deprecated
    print(numbers)  # out: DeviceBuffer([5, 6, 7, 8])
