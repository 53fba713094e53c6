"""Times work that is quadratic if done naively. Arguments: workload, size. Prints the seconds and a checksum."""

from std.sys import argv
from std.time import perf_counter_ns


def evict(size: Int) raises -> Int:
    var cache = Dict[Int, Int]()
    var total = 0
    for key in range(20 * size):
        cache[key] = key
        if len(cache) > size:
            var oldest = 0
            for each in cache:
                oldest = each
                break
            total += cache.pop(oldest)
    return total


def near_matches(workload: String, size: Int) -> Tuple[String, String]:
    """A text, and a needle that is only at its end."""
    var unit = String("ab" if workload == "find_periodic" else "a")
    var half = unit * (size // 2000)
    var needle = half + half + "b" if workload == "find_last_differs" else half + "b" + half
    return (unit * size + needle, needle)


def main() raises:
    var workload = String(argv()[1])
    var size = atol(argv()[2])
    var text, needle = near_matches(workload, size if workload.startswith("find") else 0)
    var checksum = 0
    var start = perf_counter_ns()
    if workload == "evict":
        checksum = evict(size)
    elif workload == "input":
        for _ in range(size):
            checksum += input().byte_length()
    else:
        checksum = text.find(needle)
    print(Float64(perf_counter_ns() - start) / 1e9, checksum)
    _ = text^
