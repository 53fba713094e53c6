"""The twin of cliffs.mojo."""

import sys
import time
from collections import OrderedDict


def evict(size):
    cache = OrderedDict()
    total = 0
    for key in range(20 * size):
        cache[key] = key
        if len(cache) > size:
            total += cache.popitem(last=False)[1]
    return total


def near_matches(workload, size):
    unit = "ab" if workload == "find_periodic" else "a"
    half = unit * (size // 2000)
    needle = half + half + "b" if workload == "find_last_differs" else half + "b" + half
    return unit * size + needle, needle


def main():
    workload, size = sys.argv[1], int(sys.argv[2])
    text, needle = near_matches(workload, size if workload.startswith("find") else 0)
    start = time.perf_counter()
    if workload == "evict":
        checksum = evict(size)
    elif workload == "input":
        checksum = sum(len(input()) for _ in range(size))
    else:
        checksum = text.find(needle)
    print(time.perf_counter() - start, checksum)


main()
