"""The gamma and Bessel functions. They call the C library for each lane, and so cannot run at compile time."""

from std.ffi.call import _c_function


@always_inline
def _call_libm[
    dtype: DType, length: SIMDLength, //, name: StaticString
](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Applies the C function `name`, which takes and returns a double."""
    comptime assert dtype.is_floating_point(), String("'", name, "' needs floating-point numbers")
    var result = x
    for i in range(length):
        result[i] = _c_function[name, Float64](Float64(x[i])).cast[dtype]()
    return result


def gamma[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the gamma function."""
    return _call_libm["tgamma"](x)


def lgamma[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the logarithm of the magnitude of the gamma function."""
    return _call_libm["lgamma"](x)


def j0[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the Bessel function of the first kind and order 0."""
    return _call_libm["j0"](x)


def j1[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the Bessel function of the first kind and order 1."""
    return _call_libm["j1"](x)


def y0[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the Bessel function of the second kind and order 0."""
    return _call_libm["y0"](x)


def y1[dtype: DType, length: SIMDLength, //](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the Bessel function of the second kind and order 1."""
    return _call_libm["y1"](x)
