# test: run
# Results that have one right value.
from std.complex import ComplexFloat64, ComplexScalar, ComplexSIMD
from std.math import *
from std.math.polynomial import polynomial_evaluate
from std.math.uutils import udivmod
from std.testing import assert_equal, assert_true


def main() raises:
    var ten = Float64(1)
    for n in range(23):
        assert_equal(Float64(10) ** Float64(n), ten)
        assert_equal(log10(ten), Float64(n))
        ten *= 10
    for n in range(-1074, 1024, 37):
        var power = ldexp(Float64(1), Int32(n))
        assert_equal(exp2(Float64(n)), power)
        assert_equal(log2(power), Float64(n))
        assert_equal(frexp(-power), (Float64(-0.5), Float64(n + 1)))
    assert_equal(Float64(-2) ** Float64(3), -8)
    assert_equal(cbrt(Float64(-343)), -7)
    assert_equal(hypot(Float64(3e-320), Float64(4e-320)), 5e-320)
    assert_equal(exp(Float16(1)), 2.71875)
    # No double is closer to a multiple of pi / 2.
    assert_equal(cos(ldexp(Float64(6381956970095103), 797)), -4.687165924254628e-19)
    assert_equal(ldexp(Float64(5e-324), 2097), 8.98846567431158e307)
    assert_equal(scalb(Float32(3), -150), 3e-45)
    assert_equal(modf(Float32(-2.75)), (Float32(-2), Float32(-0.75)))
    assert_equal(ulp(Float32(-1)), 1.0 / (1 << 23))

    var multiples: List[Int] = [12, 18, -30]
    assert_equal((gcd(multiples), lcm(multiples)), (6, 180))
    assert_equal((comb(66, 33), comb(2, 3), perm(6, 2), perm(4), perm(2, 5)), (7219428434016265740, 0, 30, 24, 0))
    assert_equal(udivmod(17, 5), (3, 2))
    comptime coefficients: List[Float32] = [1, 0, 2]
    assert_equal(polynomial_evaluate[coefficients](SIMD[.float32, 2](2, 3)), [9, 19])

    var z = ComplexFloat64(3, 4)
    assert_equal(z * z.conj(), ComplexFloat64(25))
    assert_equal(z.squared_add(z), z.fma(z, z))
    assert_equal(z * z / z - z * 2, -z)
    for size in [1e300, 1e-300]:
        assert_equal(ComplexFloat64(4 * size, 0) / ComplexFloat64(size, size), ComplexFloat64(2, -2))
    assert_equal((z.norm(), ComplexScalar[.int32](5, 12).norm()), (Float64(5), Int32(13)))
    assert_true(isclose(exp(ComplexFloat64(0, pi)).re, -1))
    print(ComplexSIMD[.float32, 2](from_interleaved=[1, 0, 2, 3]))  # out: [1.0, 2.0 + 3.0i]
