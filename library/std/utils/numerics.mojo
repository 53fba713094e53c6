"""The limits and special values of number types, and the parts of a float."""

from ._flush_denormals import FlushDenormals


@always_inline("builtin")
def _has_infinity[dtype: DType]() -> Bool:
    return (
        (dtype == DType.float64)
        | (dtype == DType.float32)
        | dtype.is_half_float()
        | (dtype == DType.float8_e5m2)
        | (dtype == DType.float8_e3m4)
    )


@always_inline("builtin")
def inf[dtype: DType]() -> Scalar[dtype]:
    """Returns positive infinity."""
    comptime assert _has_infinity[dtype](), "this type has no infinity"
    return 1.0 / 0.0


@always_inline("builtin")
def neg_inf[dtype: DType]() -> Scalar[dtype]:
    """Returns negative infinity."""
    return -inf[dtype]()


@always_inline("builtin")
def nan[dtype: DType]() -> Scalar[dtype]:
    """Returns a quiet NaN."""
    comptime assert dtype.is_floating_point() & (dtype != DType.float4_e2m1fn), "this type has no NaN"
    return 0.0 / 0.0


@always_inline
def max_finite[dtype: DType]() -> Scalar[dtype]:
    """Returns the largest finite value."""
    comptime Bits = Scalar[dtype._as_unsigned()]
    comptime if dtype == DType.bool or dtype.is_unsigned():
        return (~Bits(0)).cast[dtype]()
    elif dtype.is_integral():
        return (~Bits(0) >> 1).cast[dtype]()
    elif _has_infinity[dtype]():
        return Scalar[dtype](from_bits=inf[dtype]().to_bits() - 1)
    elif dtype == DType.float4_e2m1fn:
        return 6
    elif dtype == DType.float8_e8m0fnu:
        return 2**127
    elif dtype == DType.float8_e4m3fn:
        return 448
    elif dtype == DType.float8_e4m3fnuz:
        return 240
    else:
        return 57344


@always_inline
def min_finite[dtype: DType]() -> Scalar[dtype]:
    """Returns the lowest finite value."""
    comptime if dtype == DType.float8_e8m0fnu:
        return Scalar[dtype](from_bits=UInt8(0))
    elif dtype.is_floating_point():
        return -max_finite[dtype]()
    else:
        return ~max_finite[dtype]()


@always_inline
def max_or_inf[dtype: DType]() -> Scalar[dtype]:
    """Returns infinity if the type has it, and otherwise the largest value."""
    comptime if _has_infinity[dtype]():
        return inf[dtype]()
    else:
        return max_finite[dtype]()


@always_inline
def min_or_neg_inf[dtype: DType]() -> Scalar[dtype]:
    """Returns negative infinity if the type has it, and otherwise the lowest value."""
    comptime if _has_infinity[dtype]():
        return neg_inf[dtype]()
    else:
        return min_finite[dtype]()


@always_inline("builtin")
def isnan[dtype: DType, length: SIMDLength, //](value: SIMD[dtype, length]) -> SIMD[DType.bool, length]:
    """Returns which lanes are NaN."""
    return value.ne(value)


@always_inline
def isinf[dtype: DType, length: SIMDLength, //](value: SIMD[dtype, length]) -> SIMD[DType.bool, length]:
    """Returns which lanes are infinite."""
    comptime if _has_infinity[dtype]():
        return value.__abs__().eq(SIMD[dtype, length](fill=inf[dtype]()))
    else:
        return SIMD[DType.bool, length]()


@always_inline
def isfinite[dtype: DType, length: SIMDLength, //](value: SIMD[dtype, length]) -> SIMD[DType.bool, length]:
    """Returns which lanes are neither infinite nor NaN."""
    comptime if _has_infinity[dtype]():
        return value.__abs__().lt(SIMD[dtype, length](fill=inf[dtype]()))
    else:
        return ~isnan(value)


def nextafter[
    dtype: DType, length: SIMDLength, //
](start: SIMD[dtype, length], toward: SIMD[dtype, length]) -> SIMD[dtype, length]:
    """Returns the nearest other float in the direction of `toward`."""
    comptime assert dtype.is_floating_point(), "'nextafter' needs floating-point numbers"
    var bits = start.to_bits()
    var grows = start.lt(toward).eq(start.gt(0))
    var stepped = SIMD[dtype, length](from_bits=grows.select(bits + 1, bits - 1))
    var smallest = SIMD[dtype, length](from_bits=SIMD[DType.uint8, length](1))
    var result = start.eq(0).select(toward.lt(0).select(-smallest, smallest), stepped)
    return (isnan(start) | isnan(toward)).select(start + toward, start.eq(toward).select(toward, result))


@always_inline("builtin")
def get_accum_type[dtype: DType, *, preferred_accum_type: DType = DType.float32]() -> DType:
    """Returns a type wide enough to sum values of `dtype` in."""
    return (
        preferred_accum_type if dtype.is_float8() | (dtype == DType.float16)
        else DType.float32 if dtype == DType.bfloat16
        else dtype
    )


struct FPUtils[dtype: DType]:
    """The sign, exponent and mantissa of a floating-point type."""

    comptime integral_type = Self.dtype._as_signed()
    """The signed integer type of the same width."""
    comptime uint_type = Self.dtype._as_unsigned()
    """The unsigned integer type of the same width."""

    @staticmethod
    @always_inline("builtin")
    def mantissa_width() -> Int:
        """The number of stored bits in the mantissa, without the implied leading one."""
        return DType.mantissa_width[Self.dtype]()

    @staticmethod
    @always_inline("builtin")
    def exponent_width() -> Int:
        """The number of bits in the exponent."""
        return DType.exponent_width[Self.dtype]()

    @staticmethod
    @always_inline("builtin")
    def exponent_bias() -> Int:
        """What is added to an exponent before it is stored."""
        return DType.exponent_bias[Self.dtype]()

    @staticmethod
    @always_inline("builtin")
    def max_exponent() -> Int:
        """Half the number of stored exponents: the power of two at which an IEEE 754 float overflows."""
        return DType.max_exponent[Self.dtype]()

    @staticmethod
    @always_inline("builtin")
    def mantissa_mask() -> Int:
        """A mask of the mantissa's bits."""
        return (1 << Self.mantissa_width()) - 1

    @staticmethod
    @always_inline("builtin")
    def exponent_mask() -> Int:
        """A mask of the exponent's bits, in their place above the mantissa."""
        return ((1 << Self.exponent_width()) - 1) << Self.mantissa_width()

    @staticmethod
    @always_inline("builtin")
    def sign_mask() -> Int:
        """A mask of the sign bit."""
        return 1 << (Self.exponent_width() + Self.mantissa_width())

    @staticmethod
    @always_inline("builtin")
    def exponent_mantissa_mask() -> Int:
        """A mask of the exponent's and the mantissa's bits, without the sign."""
        return Self.exponent_mask() | Self.mantissa_mask()

    @staticmethod
    @always_inline("builtin")
    def quiet_nan_mask() -> Int:
        """A mask of the exponent and the mantissa's top bit, which make an IEEE 754 quiet NaN."""
        return Self.exponent_mask() | (1 << (Self.mantissa_width() - 1))

    @staticmethod
    @always_inline
    def bitcast_to_uint(value: Scalar[Self.dtype]) -> Scalar[Self.uint_type]:
        """The bits of a float, as an unsigned integer of the same width."""
        return value.to_bits()

    @staticmethod
    @always_inline
    def bitcast_to_integer(value: Scalar[Self.dtype]) -> Int:
        """The bits of a float as a signed integer, sign-extended to an `Int`."""
        return Int(value.to_bits[Self.integral_type]())

    @staticmethod
    @always_inline
    def bitcast_from_integer(bits: Int) -> Scalar[Self.dtype]:
        """The float whose bits are the low bits of `bits`."""
        return Scalar[Self.dtype](from_bits=bits)

    @staticmethod
    @always_inline
    def get_sign(value: Scalar[Self.dtype]) -> Bool:
        """Whether the sign bit is set, as it is for -0.0 too."""
        return Self.bitcast_to_integer(value) & Self.sign_mask() != 0

    @staticmethod
    @always_inline
    def get_exponent_biased(value: Scalar[Self.dtype]) -> Int:
        """The exponent as it is stored, with its bias."""
        return (Self.bitcast_to_integer(value) & Self.exponent_mask()) >> Self.mantissa_width()

    @staticmethod
    @always_inline
    def get_exponent(value: Scalar[Self.dtype]) -> Int:
        """The stored exponent less the bias, with no correction for subnormal numbers."""
        return Self.get_exponent_biased(value) - Self.exponent_bias()

    @staticmethod
    @always_inline
    def get_mantissa(value: Scalar[Self.dtype]) -> Int:
        """The stored bits of the mantissa, without the implied leading one."""
        return Self.bitcast_to_integer(value) & Self.mantissa_mask()

    @staticmethod
    @always_inline
    def get_mantissa_uint(value: Scalar[Self.dtype]) -> Scalar[Self.uint_type]:
        """The stored bits of the mantissa, as an unsigned integer of the float's width."""
        return Scalar[Self.uint_type](Self.get_mantissa(value))

    @staticmethod
    @always_inline
    def _with_bits(value: Scalar[Self.dtype], mask: Int, bits: Int) -> Scalar[Self.dtype]:
        return Self.bitcast_from_integer((Self.bitcast_to_integer(value) & ~mask) | (bits & mask))

    @staticmethod
    @always_inline
    def set_sign(value: Scalar[Self.dtype], sign: Bool) -> Scalar[Self.dtype]:
        """Returns `value` with its sign bit set if `sign` is true, and cleared if not."""
        return Self._with_bits(value, Self.sign_mask(), -Int(sign))

    @staticmethod
    @always_inline
    def set_exponent(value: Scalar[Self.dtype], exponent: Int) -> Scalar[Self.dtype]:
        """Returns `value` with another exponent, given without the bias; one out of range wraps."""
        return Self._with_bits(value, Self.exponent_mask(), (exponent + Self.exponent_bias()) << Self.mantissa_width())

    @staticmethod
    @always_inline
    def set_mantissa(value: Scalar[Self.dtype], mantissa: Int) -> Scalar[Self.dtype]:
        """Returns `value` with another mantissa, dropping the bits that do not fit."""
        return Self._with_bits(value, Self.mantissa_mask(), mantissa)

    @staticmethod
    @always_inline
    def pack(sign: Bool, exponent: Int, mantissa: Int) -> Scalar[Self.dtype]:
        """Returns the float with these parts, as the `get_` methods give them."""
        return Self.set_mantissa(Self.set_exponent(Self.set_sign(0, sign), exponent), mantissa)
