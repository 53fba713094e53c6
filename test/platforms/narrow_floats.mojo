# test: run
from std.atomic import Atomic


@no_inline
def count_less(a: SIMD[DType.float16, 8], b: SIMD[DType.float16, 8]) -> Int:
    return Int(a.lt(b).cast[DType.int32]().reduce_add())


def add_atomically[dtype: DType]():
    var total = Atomic[Scalar[dtype]](1.5)
    print(total.fetch_add(2.5), total.load())


def main():
    var a = SIMD[DType.float16, 8](-2, -0.0, 0.1, 6e-8, 1, 2, 3, 65504)
    print(count_less(a, 0), count_less(a, 2), count_less(a, a * 2))  # out: 1 5 6
    print(a[2] * 3, a[7] * 2, -a[1])  # out: 0.2998047 inf 0.0
    add_atomically[DType.float16]()  # out: 1.5 4.0
    add_atomically[DType.bfloat16]()  # out: 1.5 4.0
