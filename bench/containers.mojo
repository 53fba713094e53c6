"""Times `Dict` and `sort`. Arguments: workload, size, rounds. Prints the seconds of all rounds and a checksum."""

from std.sys import argv
from std.time import perf_counter_ns


def next_random(mut state: UInt64) -> Int:
    state = state * 6364136223846793005 + 1442695040888963407
    return Int(state >> 33)


def integers(size: Int, distinct: Int, mut state: UInt64) -> List[Int]:
    return [next_random(state) % distinct for _ in range(size)]


def words(size: Int, distinct: Int, mut state: UInt64) -> List[String]:
    """From 1 to about 35 bytes long, mostly short."""
    var stems: List[String] = ["", "a", "key", "item_", "customer", "a/rather/long/path/to/a/file"]
    return [stems[number % len(stems)] + String(number) for number in integers(size, distinct, state)]


def use_dict[K: KeyElement & Copyable & Deinitable](keys: List[K], probes: List[K]) raises -> UInt64:
    """Counts the keys, looks up others of which many are absent, walks the table and then empties half of it."""
    var counts = Dict[K, Int]()
    for key in keys:
        try:
            counts[key] += 1
        except:
            counts[key.copy()] = 1
    var total = len(counts)
    for key in probes:
        total += counts.get(key, 0)
    for count in counts.values():
        total += count * count
    for key in keys[: len(keys) // 4]:
        total += counts.pop(key, 0)
    return UInt64(total)


def use_sort[T: Comparable & Copyable & Deinitable](var items: List[T], mut nanoseconds: Int) -> List[T]:
    nanoseconds -= perf_counter_ns()
    sort(items)
    nanoseconds += perf_counter_ns()
    return items^


def main() raises:
    var workload = String(argv()[1])
    var size = atol(argv()[2])
    var state = UInt64(1)
    var nanoseconds = 0
    var checksum = UInt64(0)
    for _ in range(atol(argv()[3])):
        if workload == "dict_integers":
            var keys = integers(3 * size, size, state)
            var probes = integers(3 * size, 2 * size, state)
            nanoseconds -= perf_counter_ns()
            checksum += use_dict(keys, probes)
            nanoseconds += perf_counter_ns()
            _ = keys^, probes^
        elif workload == "dict_strings":
            var keys = words(3 * size, size, state)
            var probes = words(3 * size, 2 * size, state)
            nanoseconds -= perf_counter_ns()
            checksum += use_dict(keys, probes)
            nanoseconds += perf_counter_ns()
            _ = keys^, probes^
        elif workload == "sort_strings":
            for word in use_sort(words(size, size, state), nanoseconds):
                checksum = checksum * 31 + UInt64(word.as_bytes()[word.byte_length() - 1])
        elif workload == "sort_floats":
            var numbers = [Float64(number - (1 << 30)) / 64 for number in integers(size, 1 << 31, state)]
            for number in use_sort(numbers^, nanoseconds):
                checksum = checksum * 31 + number.to_bits[DType.uint64]()
        else:
            var distinct = 100 if workload == "sort_repeats" else 1 << 31
            for number in use_sort(integers(size, distinct, state), nanoseconds):
                checksum = checksum * 31 + UInt64(number)
    print(Float64(nanoseconds) / 1e9, checksum)
