# test: check
# flags: --language 1.0.0b2
from std.time import perf_counter_ns


def microseconds_since(start: UInt) -> UInt:
    return (perf_counter_ns() - start) // UInt(1000)
