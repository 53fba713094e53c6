"""The element types of vectors."""

from std.hash.hasher import Hasher

# The bits of a dtype's code. An integer of fixed width keeps the logarithm of that width just above `_SIGNED`.
comptime _INTEGER = 0x80
comptime _FLOAT = 0x40
comptime _SIGNED = 0x01


struct DType(Equatable, Hashable, TrivialRegisterPassable, Writable):
    """What the lanes of a `SIMD` hold."""

    var _mlir_value: __mlir_type.dtype

    comptime bool = DType(mlir_value=__mlir_attr.`#dtype<bool>`)
    """A truth value."""
    comptime int = DType(mlir_value=__mlir_attr.`#dtype<int>`)
    """A signed integer as wide as an address."""
    comptime uint = DType(mlir_value=__mlir_attr.`#dtype<uint>`)
    """An unsigned integer as wide as an address."""
    @deprecated("use 'DType.int'")
    @__removed("0.25.7")
    comptime index = DType.int
    comptime int8 = DType(mlir_value=__mlir_attr.`#dtype<int8>`)
    """An 8-bit signed integer."""
    comptime uint8 = DType(mlir_value=__mlir_attr.`#dtype<uint8>`)
    """An 8-bit unsigned integer."""
    comptime int16 = DType(mlir_value=__mlir_attr.`#dtype<int16>`)
    """A 16-bit signed integer."""
    comptime uint16 = DType(mlir_value=__mlir_attr.`#dtype<uint16>`)
    """A 16-bit unsigned integer."""
    comptime int32 = DType(mlir_value=__mlir_attr.`#dtype<int32>`)
    """A 32-bit signed integer."""
    comptime uint32 = DType(mlir_value=__mlir_attr.`#dtype<uint32>`)
    """A 32-bit unsigned integer."""
    comptime int64 = DType(mlir_value=__mlir_attr.`#dtype<int64>`)
    """A 64-bit signed integer."""
    comptime uint64 = DType(mlir_value=__mlir_attr.`#dtype<uint64>`)
    """A 64-bit unsigned integer."""
    comptime int128 = DType(mlir_value=__mlir_attr.`#dtype<int128>`)
    """A 128-bit signed integer."""
    comptime uint128 = DType(mlir_value=__mlir_attr.`#dtype<uint128>`)
    """A 128-bit unsigned integer."""
    comptime int256 = DType(mlir_value=__mlir_attr.`#dtype<int256>`)
    """A 256-bit signed integer."""
    comptime uint256 = DType(mlir_value=__mlir_attr.`#dtype<uint256>`)
    """A 256-bit unsigned integer."""
    comptime float4_e2m1fn = DType(mlir_value=__mlir_attr.`#dtype<float4_e2m1fn>`)
    """A 4-bit float with 2 bits of exponent and 1 of fraction, and no infinity or NaN."""
    comptime float8_e8m0fnu = DType(mlir_value=__mlir_attr.`#dtype<float8_e8m0fnu>`)
    """An 8-bit power of two, with a NaN but no sign, zero or infinity."""
    comptime float8_e3m4 = DType(mlir_value=__mlir_attr.`#dtype<float8_e3m4>`)
    """An 8-bit float with 3 bits of exponent and 4 of fraction."""
    comptime float8_e4m3fn = DType(mlir_value=__mlir_attr.`#dtype<float8_e4m3fn>`)
    """An 8-bit float with 4 bits of exponent and 3 of fraction, and no infinity."""
    comptime float8_e4m3fnuz = DType(mlir_value=__mlir_attr.`#dtype<float8_e4m3fnuz>`)
    """An 8-bit float with 4 bits of exponent and 3 of fraction, and no infinity or negative zero."""
    comptime float8_e5m2 = DType(mlir_value=__mlir_attr.`#dtype<float8_e5m2>`)
    """An 8-bit float with 5 bits of exponent and 2 of fraction."""
    comptime float8_e5m2fnuz = DType(mlir_value=__mlir_attr.`#dtype<float8_e5m2fnuz>`)
    """An 8-bit float with 5 bits of exponent and 2 of fraction, and no infinity or negative zero."""
    comptime bfloat16 = DType(mlir_value=__mlir_attr.`#dtype<bfloat16>`)
    """A 16-bit float with 8 bits of exponent, like `float32`, and 7 of fraction."""
    comptime float16 = DType(mlir_value=__mlir_attr.`#dtype<float16>`)
    """A 16-bit IEEE 754 float, with 5 bits of exponent and 10 of fraction."""
    comptime float32 = DType(mlir_value=__mlir_attr.`#dtype<float32>`)
    """A 32-bit IEEE 754 float, with 8 bits of exponent and 23 of fraction."""
    comptime float64 = DType(mlir_value=__mlir_attr.`#dtype<float64>`)
    """A 64-bit IEEE 754 float, with 11 bits of exponent and 52 of fraction."""

    @always_inline("builtin")
    def __init__(out self, *, mlir_value: __mlir_type.dtype):
        """Wraps the compiler's own value for a dtype."""
        self._mlir_value = mlir_value

    @always_inline("builtin")
    def __init__(out self, *, _code: Int):
        self._mlir_value = __mlir_op.`dtype.from_code`(_code.cast[DType.uint8]()._mlir_value)

    @always_inline("builtin")
    def _code(self) -> Int:
        return Int(mlir_value=__mlir_op.`simd.cast`[_type=__mlir_type.index](__mlir_op.`dtype.code`(self._mlir_value)))

    @always_inline("builtin")
    def __eq__(self, rhs: DType) -> Bool:
        var mine = __mlir_op.`dtype.code`(self._mlir_value)
        return Bool(mlir_value=__mlir_op.`simd.eq`(mine, __mlir_op.`dtype.code`(rhs._mlir_value)))

    @always_inline("builtin")
    def __ne__(self, rhs: DType) -> Bool:
        """Whether the two are different types."""
        return ~(self == rhs)

    @deprecated("compare dtypes with '=='")
    @always_inline("builtin")
    def __is__(self, rhs: DType) -> Bool:
        """A deprecated way to write `==`."""
        return self == rhs

    @always_inline("builtin")
    def is_integral(self) -> Bool:
        """Returns whether this is an integer type, which `bool` is not."""
        return self._code() & _INTEGER != 0

    @always_inline("builtin")
    def is_floating_point(self) -> Bool:
        """Returns whether this is a floating-point type."""
        return self._code() & _FLOAT != 0

    @always_inline("builtin")
    def is_numeric(self) -> Bool:
        """Returns whether this is an integer or floating-point type."""
        return self != DType.bool

    @always_inline("builtin")
    def is_unsigned(self) -> Bool:
        """Returns whether this is an unsigned integer type."""
        return self._code() & (_INTEGER | _SIGNED) == _INTEGER

    @always_inline("builtin")
    def is_signed(self) -> Bool:
        """Returns whether this is a signed integer or floating-point type."""
        return self.is_numeric() & ~self.is_unsigned()

    @always_inline("builtin")
    def is_half_float(self) -> Bool:
        """Returns whether this is a floating-point type of 16 bits."""
        return (self == DType.float16) | (self == DType.bfloat16)

    @always_inline("builtin")
    def is_float8(self) -> Bool:
        """Returns whether this is a floating-point type of 8 bits."""
        return (self._code() >= DType.float8_e8m0fnu._code()) & (self._code() <= DType.float8_e5m2fnuz._code())

    @always_inline("builtin")
    def _is_address_sized(self) -> Bool:
        return (self == DType.int) | (self == DType.uint)

    @always_inline("builtin")
    def _fixed_bit_width(self) -> Int:
        """Returns the width of a type other than `int` and `uint`."""
        return (
            1 << ((self._code() & ~_INTEGER) >> 1) if self.is_integral()
            else 64 if self == DType.float64
            else 32 if self == DType.float32
            else 16 if self.is_half_float()
            else 4 if self == DType.float4_e2m1fn
            else Int(8)
        )

    @always_inline("builtin")
    def _as_unsigned(self) -> DType:
        """Returns the unsigned integer type of the same size."""
        return (
            DType(_code=self._code() & ~_SIGNED) if self.is_integral()
            else DType.uint64 if self == DType.float64
            else DType.uint32 if self == DType.float32
            else DType.uint16 if self.is_half_float()
            else DType.uint8
        )

    @always_inline("builtin")
    def _as_signed(self) -> DType:
        """Returns the signed integer type of the same size."""
        return DType(_code=self._as_unsigned()._code() | _SIGNED)

    @staticmethod
    @always_inline("builtin")
    def mantissa_width[dtype: DType]() -> Int:
        """Returns how many bits of the significand are stored."""
        comptime assert dtype.is_floating_point(), "only a floating-point type has a mantissa"
        return (
            52 if dtype == DType.float64
            else 23 if dtype == DType.float32
            else 10 if dtype == DType.float16
            else 7 if dtype == DType.bfloat16
            else 4 if dtype == DType.float8_e3m4
            else 3 if (dtype == DType.float8_e4m3fn) | (dtype == DType.float8_e4m3fnuz)
            else 2 if (dtype == DType.float8_e5m2) | (dtype == DType.float8_e5m2fnuz)
            else 1 if dtype == DType.float4_e2m1fn
            else Int(0)
        )

    @staticmethod
    @always_inline("builtin")
    def exponent_width[dtype: DType]() -> Int:
        """Returns how many bits the exponent has."""
        var sign_width = Int(dtype != DType.float8_e8m0fnu)
        return dtype._fixed_bit_width() - sign_width - DType.mantissa_width[dtype]()

    @staticmethod
    @always_inline("builtin")
    def exponent_bias[dtype: DType]() -> Int:
        """Returns the stored exponent of 1.0."""
        var has_one_zero = (dtype == DType.float8_e4m3fnuz) | (dtype == DType.float8_e5m2fnuz)
        return (1 << (DType.exponent_width[dtype]() - 1)) - 1 + Int(has_one_zero)

    @staticmethod
    @always_inline("builtin")
    def max_exponent[dtype: DType]() -> Int:
        """Returns half the number of stored exponents. An IEEE 754 float overflows at that power of two."""
        return 1 << (DType.exponent_width[dtype]() - 1)

    @always_inline("builtin")
    def get_value(self) -> __mlir_type.dtype:
        """Returns the primitive dtype."""
        return self._mlir_value

    def __hash__(self, mut hasher: Some[Hasher]):
        UInt8(self._code()).__hash__(hasher)

    def _name(self) -> StaticString:
        if self == DType.bool:
            return "bool"
        if self == DType.int:
            return "int"
        if self == DType.uint:
            return "uint"
        if self == DType.int8:
            return "int8"
        if self == DType.uint8:
            return "uint8"
        if self == DType.int16:
            return "int16"
        if self == DType.uint16:
            return "uint16"
        if self == DType.int32:
            return "int32"
        if self == DType.uint32:
            return "uint32"
        if self == DType.int64:
            return "int64"
        if self == DType.uint64:
            return "uint64"
        if self == DType.int128:
            return "int128"
        if self == DType.uint128:
            return "uint128"
        if self == DType.int256:
            return "int256"
        if self == DType.uint256:
            return "uint256"
        if self == DType.float4_e2m1fn:
            return "float4_e2m1fn"
        if self == DType.float8_e8m0fnu:
            return "float8_e8m0fnu"
        if self == DType.float8_e3m4:
            return "float8_e3m4"
        if self == DType.float8_e4m3fn:
            return "float8_e4m3fn"
        if self == DType.float8_e4m3fnuz:
            return "float8_e4m3fnuz"
        if self == DType.float8_e5m2:
            return "float8_e5m2"
        if self == DType.float8_e5m2fnuz:
            return "float8_e5m2fnuz"
        if self == DType.bfloat16:
            return "bfloat16"
        if self == DType.float16:
            return "float16"
        if self == DType.float32:
            return "float32"
        return "float64"

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(self._name())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("DType.", self._name())


@always_inline("builtin")
def _uint_type_of_width[width: Int]() -> DType:
    comptime assert (width >= 8) & (width <= 256) & (width & (width - 1) == 0), "no integer type has this width"
    return DType(_code=_INTEGER | (Int(mlir_value=__mlir_op.`simd.ctz`(width._mlir_value)) << 1))


@always_inline("builtin")
def _integral_type_of[dtype: DType]() -> DType:
    """The type itself if it is integral, or else the signed integer of its width."""
    var log_width = Int(mlir_value=__mlir_op.`simd.ctz`(dtype._fixed_bit_width()._mlir_value))
    return dtype if dtype.is_integral() else DType(_code=_INTEGER | _SIGNED | ((log_width if log_width > 3 else 3) << 1))
