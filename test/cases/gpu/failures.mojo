# test: run
# A failed check in a kernel is raised on the host, with its place. NVIDIA's driver is of no more use afterwards.
from max.gpu import barrier, global_idx
from max.gpu.host import DeviceContext

from harness import Ints, run


@no_inline
def pick(position: Int) -> Int32:
    var table: Array[Int32, 3] = [5, 6, 7]
    return table[position]


def looks_up[last: Int](data: Ints):
    barrier()
    if global_idx.x <= last:
        data[unsafe_offset=global_idx.x] = pick(global_idx.x)
    barrier()


def main() raises:
    var context = DeviceContext()
    run[looks_up[2]](context, "within", grid=3)  # out: within 5 6 7 0
    try:
        run[looks_up[3]](context, "beyond", grid=3)
    except error:
        print(String(error).startswith("the kernel 'looks_up_"), "failures.mojo:12:" in String(error))  # out: True True


# not on: wasi
