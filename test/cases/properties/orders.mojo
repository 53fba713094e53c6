# test: run
# A dictionary keeps its order through removals at either end and in the middle, and through being cleared when sparse.
from std.collections import Set
from std.testing import assert_equal

from draws import Draws, rounds


def check_churn(mut draws: Draws) raises:
    var table = Dict[Int, Int](capacity=2000 * draws.below(2))
    var model = List[Int]()
    var stride = 1 << draws.below(40)
    for phase in range(8):
        for _ in range(draws.below(150)):
            var key = draws.below(400) * stride
            if phase % 2 == 0:
                if key not in table:
                    model.append(key)
                table[key] = -key
            elif model:
                var position = 0 if phase == 1 else len(model) - 1 if phase == 3 else draws.below(len(model))
                key = model.pop(position)
                assert_equal(table.pop(key), -key)
        assert_equal(List(table.keys()), model)
        assert_equal([key for key in reversed(table)], model[::-1])
        if draws.below(5) == 0:
            table.clear()
            model.clear()


def check_sets(mut draws: Draws) raises:
    var large = Set([draws.below(300) for _ in range(200)])
    var small = Set([draws.below(300) for _ in range(draws.below(12))])
    assert_equal(List(large & small), [each for each in large if each in small])
    assert_equal(large.isdisjoint(small), not (large & small))
    var changed = large.copy()
    changed ^= small
    assert_equal(List(changed), List(large ^ small))
    assert_equal(hash(changed), hash(large ^ small))


def main() raises:
    var draws = Draws(5)
    for _ in range(rounds(300)):
        check_churn(draws)
        check_sets(draws)
