"""Times scalar maths. Arguments: function, calls. Prints the seconds and a checksum.

In `chain`, each call waits for the one before. Otherwise the calls of one function are independent.
"""

from std.math import cos, exp, log, sin
from std.sys import argv
from std.time import perf_counter_ns


@no_inline
def chain(calls: Int) -> Float64:
    var x = 0.5
    var total = 0.0
    for i in range(calls // 4):
        x = sin(log(exp(x) + Float64(i & 1023)) ** 1.7)
        total += x
    return total


@always_inline
def apply[name: StaticString](x: Float64) -> Float64:
    comptime if name == "exp":
        return exp(x)
    elif name == "log":
        return log(x)
    elif name == "sin":
        return sin(x)
    elif name == "cos":
        return cos(x)
    else:
        return x**1.7


@no_inline
def sum_of[name: StaticString](calls: Int) -> Float64:
    var total = 0.0
    for i in range(calls):
        total += apply[name](Float64(i * 40503 & 0xFFFF) / 4096 + 0.01)
    return total


def main() raises:
    var name = String(argv()[1])
    var calls = atol(argv()[2])
    var start = perf_counter_ns()
    var total = chain(calls) if name == "chain" else 0
    comptime for each in ["exp", "log", "sin", "cos", "pow"]:
        if name == each:
            total = sum_of[StaticString(each)](calls)
    var mean = Int(total / Float64(calls) * 1000)
    print(Float64(perf_counter_ns() - start) / 1e9, mean)
