"""Vectors of complex numbers, with the real and the imaginary parts kept apart."""

from std.math import cos, exp, hypot, sin, sqrt
from std.math.exponential import _Expable

comptime ComplexScalar[dtype: DType] = ComplexSIMD[dtype, 1]
"""One complex number."""
comptime ComplexFloat32 = ComplexScalar[DType.float32]
"""A complex number whose parts are `Float32`."""
comptime ComplexFloat64 = ComplexScalar[DType.float64]
"""A complex number whose parts are `Float64`."""


struct ComplexSIMD[dtype: DType, length: SIMDLength](Equatable, TrivialRegisterPassable, Writable, _Expable):
    """`length` complex numbers, on which operators work lane by lane."""

    comptime type = Self.dtype
    """The `DType` of the parts, the same as `dtype`."""
    comptime element_type = SIMD[Self.dtype, Self.length]
    """The vector type of the real part and of the imaginary part."""

    var re: Self.element_type
    """The real part."""
    var im: Self.element_type
    """The imaginary part."""

    @always_inline
    def __init__(out self, re: Self.element_type, im: Self.element_type = 0):
        self.re = re
        self.im = im

    @always_inline
    def __init__(out self, *, from_interleaved: SIMD[Self.dtype, 2 * Self.length]):
        """Takes real and imaginary parts in turn."""
        var re, im = from_interleaved.deinterleave()
        self = Self(rebind[Self.element_type](re), rebind[Self.element_type](im))

    @always_inline
    def __init__(out self, *, from_deinterleaved: SIMD[Self.dtype, 2 * Self.length]):
        """Takes all the real parts, then all the imaginary ones."""
        self.re = from_deinterleaved.slice[Self.length]()
        self.im = from_deinterleaved.slice[Self.length, offset = Self.length]()

    @always_inline
    def __eq__(self, rhs: Self) -> Bool:
        return self.re == rhs.re and self.im == rhs.im

    @always_inline
    def __neg__(self) -> Self:
        """Negates both parts."""
        return Self(-self.re, -self.im)

    @always_inline
    def __add__(self, rhs: Self) -> Self:
        """The complex sum, lane by lane."""
        return Self(self.re + rhs.re, self.im + rhs.im)

    @always_inline
    def __sub__(self, rhs: Self) -> Self:
        """The complex difference, lane by lane."""
        return Self(self.re - rhs.re, self.im - rhs.im)

    @always_inline
    def __mul__(self, rhs: Self) -> Self:
        """The complex product, lane by lane."""
        return Self(self.re * rhs.re - self.im * rhs.im, self.re * rhs.im + self.im * rhs.re)

    @always_inline
    def __mul__(self, rhs: Scalar[Self.dtype]) -> Self:
        return Self(self.re * rhs, self.im * rhs)

    @always_inline
    def __rmul__(self, lhs: Scalar[Self.dtype]) -> Self:
        """Multiplies both parts by the real scalar `lhs`."""
        return self * lhs

    @always_inline
    def __truediv__(self, rhs: Self) -> Self:
        """The complex quotient."""
        var quotient = self._over(rhs)
        comptime if Self.dtype.is_floating_point():
            var is_plain = self._can_be_squared() & rhs._can_be_squared()
            if not all(is_plain):
                var size = rhs._size()
                var scaled = Self(self.re / size, self.im / size)._over(Self(rhs.re / size, rhs.im / size))
                return Self(is_plain.select(quotient.re, scaled.re), is_plain.select(quotient.im, scaled.im))
        return quotient

    @always_inline
    def _over(self, rhs: Self) -> Self:
        var product = self * rhs.conj()
        return Self(product.re / rhs.squared_norm(), product.im / rhs.squared_norm())

    @always_inline
    def _size(self) -> Self.element_type:
        return max(self.re.__abs__(), self.im.__abs__())

    @always_inline
    def _can_be_squared(self) -> SIMD[DType.bool, Self.length]:
        """Whether a product of two such numbers neither overflows nor vanishes."""
        comptime limit = (Float64(2) ** (DType.exponent_bias[Self.dtype]() // 2 - 1)).cast[Self.dtype]()
        var size = self._size()
        return size.le(limit) & (size.ge(1 / limit) | size.eq(0))

    @always_inline
    def __iadd__(mut self, rhs: Self):
        """Adds `rhs` in place."""
        self = self + rhs

    @always_inline
    def __isub__(mut self, rhs: Self):
        """Subtracts `rhs` in place."""
        self = self - rhs

    @always_inline
    def __imul__(mut self, rhs: Self):
        """Multiplies by the complex `rhs` in place."""
        self = self * rhs

    @always_inline
    def __imul__(mut self, rhs: Scalar[Self.dtype]):
        self = self * rhs

    @always_inline
    def __abs__(self) -> Self.element_type:
        """The magnitude of each lane, the same as `norm`."""
        return self.norm()

    def __exp__(self) -> Self:
        """Raises e to this complex power, lane by lane."""
        var size = exp(self.re)
        return Self(size * cos(self.im), size * sin(self.im))

    @always_inline
    def conj(self) -> Self:
        """Returns the complex conjugate."""
        return Self(self.re, -self.im)

    @always_inline
    def norm(self) -> Self.element_type:
        """Returns the distance from zero."""
        comptime if Self.dtype.is_floating_point():
            return hypot(self.re, self.im)
        else:
            return sqrt(self.squared_norm())

    @always_inline
    def squared_norm(self) -> Self.element_type:
        """Returns the square of the distance from zero."""
        return self.re.fma(self.re, self.im * self.im)

    @always_inline
    def fma(self, multiplier: Self, accumulator: Self) -> Self:
        """Returns `self * multiplier + accumulator`."""
        return Self(
            self.re.fma(multiplier.re, (-self.im).fma(multiplier.im, accumulator.re)),
            self.re.fma(multiplier.im, self.im.fma(multiplier.re, accumulator.im)),
        )

    @always_inline
    def squared_add(self, addend: Self) -> Self:
        """Returns `self * self + addend`."""
        return Self(self.re.fma(self.re, (-self.im).fma(self.im, addend.re)), self.re.fma(self.im + self.im, addend.im))

    def write_to(self, mut writer: Some[Writer]):
        comptime if Self.length > 1:
            writer.write("[")
        for i in range(Self.length):
            if i > 0:
                writer.write(", ")
            writer.write(self.re[i])
            if self.im[i] != 0:
                writer.write(" + ", self.im[i], "i")
        comptime if Self.length > 1:
            writer.write("]")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("ComplexSIMD[", Self.dtype, ", ", Int(Self.length), "](", self, ")")


@always_inline
def abs[dtype: DType, length: SIMDLength, //](x: ComplexSIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the distance of each lane from zero."""
    return x.norm()
