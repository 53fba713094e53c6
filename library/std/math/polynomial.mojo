"""Polynomials whose coefficients are known at compile time."""


@always_inline
def polynomial_evaluate[
    dtype: DType, length: SIMDLength, //, coefficients: Span[Scalar[dtype], _]
](x: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Evaluates by Horner's rule. The coefficients go from the constant up."""
    comptime count = len(coefficients)
    comptime assert count > 0, "a polynomial needs a coefficient"
    var result = SIMD[dtype, length](fill=comptime (coefficients[count - 1]))
    comptime for i in range(count - 2, -1, -1):
        result = result._mul_add(x, SIMD[dtype, length](fill=comptime (coefficients[i])))
    return result


comptime _horner_evaluate = polynomial_evaluate
