# test: run
# engines: native
from std.utils.numerics import FlushDenormals


def half_is_zero(value: Pointer[Float64, _]) -> Bool:
    var half = value.unsafe_load[volatile=True]() / 2
    var kept = Float64(0)
    Pointer(to=kept).unsafe_store[volatile=True](half)
    return Pointer(to=kept).unsafe_load[volatile=True]().to_bits() == 0


def main():
    var least_normal = 2.2250738585072014e-308
    print(half_is_zero(Pointer(to=least_normal)))  # out: False
    with FlushDenormals():
        with FlushDenormals():
            print(half_is_zero(Pointer(to=least_normal)))  # out: True
        print(half_is_zero(Pointer(to=least_normal)))  # out: True
    print(half_is_zero(Pointer(to=least_normal)))  # out: False


# not on: wasi
