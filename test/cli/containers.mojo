from std.collections import Set
from std.memory import OwnedPointer
from std.utils import Variant


@fieldwise_init
struct Point(ImplicitlyCopyable):
    var x: Int
    var y: Float64


@no_inline
def show(
    ages: Dict[String, Int],
    wide: Dict[Int8, SIMD[DType.int32, 4]],
    seen: Set[Int],
    some: Optional[Point],
    none: Optional[String],
    unowned: Optional[OwnedPointer[Int]],
    either: Variant[Int, String],
    middle: Span[Int, _],
    fixed: Array[Int, 3],
    pair: Tuple[Int, String],
    word: StaticString,
    nested: List[List[String]],
):
    print("here")  # stop


def main() raises:
    var ages = {"ann": 31, "gone": 0, "a name too long to be kept inline": 7}
    _ = ages.pop("gone")
    var numbers: List[Int] = [10, 20, 30, 40]
    var wide: Dict[Int8, SIMD[DType.int32, 4]] = {5: {1, 2, 3, 4}}
    show(ages, wide, {3, 1}, Point(1, 2.5), None, None, String("two"), numbers[1:3], [7, 8, 9], (1, "one"), "é\n", [["a"], []])
