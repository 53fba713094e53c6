# test: build
# Code that fails as the compiler runs it.
def pick(i: Int) -> Int:
    var xs: List[Int] = [1, 2, 3]
    return xs[i]  # error: at compile time, index 5 is out of bounds for length 3


def list_index():
    comptime x = pick(5)
    print(x)


def array_index():
    comptime xs = [1, 2, 3]
    comptime y = xs[3]
    print(y)  # error: at compile time, index 3 is out of bounds for length 3


def tuple_index():
    var pair = (1, "one")
    print(pair[2])  # error: index 2 is out of bounds for length 2


def nth[i: Int, *values: Int]() -> Int:
    return values[i]  # error: index 2 is out of bounds for length 2


def pack_index[*Ts: Writable](*args: *Ts):
    print(args[2])  # error: index 2 is out of bounds for length 2


def odd_width():
    print(SIMD[DType.int32, 3](0))  # error: a SIMD length must be a power of two up to 32768, not 3


def positive[n: Int]():
    comptime assert n > 0, "n must be positive"  # error: constraint failed: n must be positive


def parse(text: String) raises -> Int:
    return Int(text)


def forever(n: Int) -> Int:
    return forever(n + 1) + 1  # error: calls are nested more than the limit of 200000 deep


def recursion():
    comptime n = forever(0)
    print(n)


def lane_index():
    comptime lanes = SIMD[DType.int32, 4](1, 2, 3, 4)
    comptime lane = lanes[4]
    print(lane)  # error: the index of this lane is out of range


def past_the_last[size: Int]():
    comptime points = Array[Int, size](fill=2)
    comptime for i in range(size):
        comptime for _ in range(points[i + 1]):  # error: at compile time, index 3 is out of bounds for length 3
            print(i)


def main():
    past_the_last[3]()
    list_index()
    array_index()
    print(nth[2, 10, 20]())
    pack_index(1, 2)
    odd_width()
    positive[0]()
    recursion()
    lane_index()
    tuple_index()
