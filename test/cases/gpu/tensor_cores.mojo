# test: run
# needs: sm_75
# `mma` of each shape against the plain product, and `ld_matrix` against the fragments that it should give.
from max.gpu import barrier, lane_id
from max.gpu.compute.mma import ld_matrix, mma
from max.gpu.compute.mma_util import load_matrix_a, load_matrix_b, store_matrix_d
from max.gpu.compute.tensor_ops import tc_reduce
from max.gpu.host import DeviceContext

from harness import Ints, expect, run, shared


def number(i: Int) -> Int:
    return i * 7 % 9 - 4


def multiplies[dtype: DType, total: DType, k: Int](data: Ints):
    var a, b, d = shared[Scalar[dtype], 16 * k](), shared[Scalar[dtype], 8 * k](), shared[Scalar[total], 128]()
    for i in range(lane_id(), 16 * k, 32):
        a[unsafe_offset=i] = Scalar[dtype](number(i))
        if i < 8 * k:
            b[unsafe_offset=i] = Scalar[dtype](number(i * i))
    barrier()
    var sums = SIMD[total, 4](0)
    mma(sums, load_matrix_a[16, 8, k](a, 0, 0, k), load_matrix_b[16, 8, k](b, 0, 0, 8), SIMD[total, 4](1))
    store_matrix_d[16, 8, k](d, sums, 0, 0, 8)
    barrier()
    for i in range(lane_id(), 128, 32):
        var expected = 1
        for step in range(k):
            expected += number(i // 8 * k + step) * number((step * 8 + i % 8) ** 2)
        expect(Int(d[unsafe_offset=i]) == expected)
    if lane_id() == 0:
        data[] = Int32(k)


def loads(data: Ints):
    var tile = shared[Float16, 256]()
    for i in range(lane_id(), 256, 32):
        tile[unsafe_offset=i] = Float16(i)
    barrier()
    var row = tile.unsafe_offset(lane_id() % 16 * 16 + lane_id() // 16 * 8)
    expect(ld_matrix[8](row) == load_matrix_a[16, 8, 16](tile, 0, 0, 16))
    expect(ld_matrix[4, transpose=True](row) == load_matrix_b[16, 8, 16](tile, 0, 0, 16))
    var total = tc_reduce[DType.float32](ld_matrix[2](row))
    if lane_id() == 0:
        data[] = Int32(total)


def main() raises:
    var context = DeviceContext()
    run[multiplies[DType.float16, DType.float32, 8]](context, "float16")  # out: float16 8 0 0 0
    run[multiplies[DType.float16, DType.float16, 16]](context, "float16")  # out: float16 16 0 0 0
    run[multiplies[DType.bfloat16, DType.float32, 16]](context, "bfloat16")  # out: bfloat16 16 0 0 0
    run[multiplies[DType.float32, DType.float32, 4]](context, "float32")  # out: float32 4 0 0 0
    run[multiplies[DType.float32, DType.float32, 8]](context, "float32")  # out: float32 8 0 0 0
    run[multiplies[DType.float8_e4m3fn, DType.float32, 32]](context, "float8")  # out: float8 32 0 0 0
    run[multiplies[DType.int8, DType.int32, 32]](context, "int8")  # out: int8 32 0 0 0
    run[loads](context, "ld_matrix")  # out: ld_matrix 3808 0 0 0


