# test: run
# engines: native
from std.sys import CompilationTarget, inlined_assembly


def add[amount: Int](x: Int) -> Int:
    comptime if CompilationTarget.is_x86():
        return inlined_assembly[String("leaq ", amount, "($1), $0"), Int, constraints="=r,r"](x)
    else:
        return inlined_assembly[String("add $0, $1, #", amount), Int, constraints="=r,r"](x)


def main():
    print(add[2](40), add[100](1))  # out: 42 101


# not on: wasi
