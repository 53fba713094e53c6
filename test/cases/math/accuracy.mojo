# test: run
# engines: native
# Each function against the C library's, as docs/math.md states. A Float32 is held to the rounded Float64 result.
from std.ffi import external_call

from functions import BINARY, UNARY, Arguments, apply, edges

comptime SAMPLES = 100_000


def bound(name: StaticString, dtype: DType) -> Int:
    if name == "logb" or name == "remainder":
        return 0
    # The C library's own error in these is more than a unit.
    if dtype == DType.float64 and name in ["log10", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"]:
        return 2
    return 4 if dtype == DType.float64 and name in ["cbrt", "erfc"] else 1


def rank[dtype: DType, //](x: Scalar[dtype]) -> Int128:
    """Counts the floats from zero to `x`."""
    var size = Int128(abs(x).to_bits())
    return -size if x < 0 else size


def compare[dtype: DType, //](name: StaticString, x: Scalar[dtype], y: Scalar[dtype], ours: Scalar[dtype], reference: Float64) raises:
    var theirs = reference.cast[dtype]()
    var agree = abs(rank(ours) - rank(theirs)) <= Int128(bound(name, dtype))
    if ours != ours or theirs != theirs:
        agree = ours != ours and theirs != theirs
    elif ours == 0 and theirs == 0 and name != "remainder":
        agree = ours.to_bits() == theirs.to_bits()
    if not agree:
        raise Error(name, " of ", repr(x), ", ", y, " is ", ours, ", not ", theirs)


def check[dtype: DType, name: StaticString, is_binary: Bool]() raises:
    var xs = List[Scalar[dtype]]()
    var ys = List[Scalar[dtype]]()
    for x in edges[dtype]():
        for y in edges[dtype]():
            xs.append(x)
            ys.append(y)
    var arguments = Arguments[dtype](1)
    for _ in range(SAMPLES):
        xs.append(arguments.next())
        ys.append(arguments.next())
    for x, y in zip(xs, ys):
        var reference: Float64
        comptime if is_binary:
            reference = external_call[name, Float64](Float64(x), Float64(y))
        else:
            reference = external_call[name, Float64](Float64(x))
        compare(name, x, y, apply[name](x, y), reference)


def main() raises:
    comptime for dtype in [DType.float64, DType.float32]:
        comptime for name in UNARY:
            check[dtype, name, False]()
        comptime for name in BINARY:
            check[dtype, name, True]()


# not on: wasi windows
