# test: run
# Numbers are sorted as a comparison would sort them, whatever their pattern.
from std.builtin.sort import partition
from std.math import inf, nan
from std.testing import assert_true

from draws import Draws, rounds


def numbers[dtype: DType](mut draws: Draws) -> List[Scalar[dtype]]:
    var length = draws.below(1500 if draws.below(8) == 0 else 150)
    var pattern = draws.below(4)
    var result = List[Scalar[dtype]]()
    for i in range(length):
        if pattern == 0:
            result.append(Int64(draws.bits()).cast[dtype]())
        elif pattern == 1:
            result.append(Scalar[dtype](draws.below(3)))
        elif pattern == 2:
            result.append(Scalar[dtype](min(i, length - i)))
        else:
            result.append(Scalar[dtype].MIN if draws.below(5) == 0 else Scalar[dtype].MAX)
    return result^


def check[dtype: DType](mut draws: Draws) raises:
    def less(a: Scalar[dtype], b: Scalar[dtype]) {} -> Bool:
        return a < b

    var given = numbers[dtype](draws)
    var ours, model = given.copy(), given.copy()
    sort(ours)
    sort[stable=True](model, less)
    assert_true(ours == model, String(given))
    if given:
        var k = draws.below(len(given))
        partition(given, k, less)
        for i in range(len(given)):
            assert_true(given[i] <= model[k] if i < k else given[i] >= model[k])


def main() raises:
    var draws = Draws(4)
    for _ in range(rounds(600)):
        comptime for dtype in [DType.int, DType.uint64, DType.int32, DType.uint32, DType.float64, DType.float32]:
            check[dtype](draws)

    var odd: List[Float64] = [nan[DType.float64](), 0.0, inf[DType.float64](), -nan[DType.float64](), -0.0, -inf[DType.float64](), 1]
    sort(odd)
    print(odd)  # out: [-inf, -0.0, 0.0, 1.0, inf, nan, nan]
