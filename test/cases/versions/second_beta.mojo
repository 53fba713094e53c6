# test: run
# flags: --language 1.0.0b2
from std.time import perf_counter_ns


def microseconds_since(start: UInt) -> UInt:
    return (perf_counter_ns() - start) // UInt(1000)


def scaled[dtype: DType](x: SIMD[dtype, 2], by: Int) -> SIMD[dtype, 2]:
    return x * by


def kind(x: Int) -> String:
    return "int"


def kind(x: Float64) -> String:
    return "float"


def main():
    print(microseconds_since(perf_counter_ns()) < 60_000_000)  # out: True
    var bytes = List[UInt8]()
    bytes.append(ord("a"))
    var n = 3
    var half: Float64 = n
    print(bytes[0], half / 2, n * half, kind(n))  # out: 97 1.5 9.0 int
    print(scaled(SIMD[DType.float32, 2](1, 2), n))  # out: [3.0, 6.0]
