"""Vectors of numbers, of which every number type is the case with one lane."""

from std._deprecated import SIMDSize
from std.format._numbers import _write_scalar
from std.hash.hasher import Hasher
from std.math.float_parts import modf as _modf
from std.math.rounding import Ceilable, CeilDivable, Floorable, Truncable
from std.os import abort
from std.sys.info import _fuses, size_of
from std.traits.numeric import DivModable, IntervalElement, Powable
from std.utils._coord_like import CoordLike
from std.utils.index import IndexList
from std.utils.numerics import max_finite, max_or_inf, min_finite, min_or_neg_inf
from std.utils.static_tuple import StaticTuple

from . import _simd_arithmetic as arithmetic
from . import _simd_lanes as lanes
from . import _simd_representation as representation
from ._simd_lanes import _simd_apply
from ._simd_type import _SIMDType
from ._fast_math import FastMathFlag
from .device_passable import _PassesAsBytes
from .endian import Endian
from .int import Byte, Int, Int128, Int16, Int256, Int32, Int64, Int8
from .int import UInt, UInt128, UInt16, UInt256, UInt32, UInt64, UInt8
from .simd_length import _ONE_LANE

comptime Scalar[dtype: DType] = SIMD[dtype, _ONE_LANE]
"""One number."""

comptime Float4_e2m1fn = SIMD[DType.float4_e2m1fn, _ONE_LANE]
"""A 4-bit float with 2 exponent bits and 1 mantissa bit, and no infinity or NaN."""
comptime Float8_e8m0fnu = SIMD[DType.float8_e8m0fnu, _ONE_LANE]
"""An 8-bit power of two: all exponent, with no sign, zero or infinity."""
comptime Float8_e3m4 = SIMD[DType.float8_e3m4, _ONE_LANE]
"""An 8-bit float with 3 exponent bits and 4 mantissa bits."""
comptime Float8_e4m3fn = SIMD[DType.float8_e4m3fn, _ONE_LANE]
"""An 8-bit float with 4 exponent bits and 3 mantissa bits, and no infinity."""
comptime Float8_e4m3fnuz = SIMD[DType.float8_e4m3fnuz, _ONE_LANE]
"""An 8-bit float with 4 exponent bits and 3 mantissa bits, and no infinity or negative zero."""
comptime Float8_e5m2 = SIMD[DType.float8_e5m2, _ONE_LANE]
"""An 8-bit float with 5 exponent bits and 2 mantissa bits."""
comptime Float8_e5m2fnuz = SIMD[DType.float8_e5m2fnuz, _ONE_LANE]
"""An 8-bit float with 5 exponent bits and 2 mantissa bits, and no infinity or negative zero."""
comptime BFloat16 = SIMD[DType.bfloat16, _ONE_LANE]
"""A 16-bit float with 8 exponent bits and 7 mantissa bits."""
comptime Float16 = SIMD[DType.float16, _ONE_LANE]
"""A 16-bit IEEE 754 float, with 5 exponent bits and 10 mantissa bits."""
comptime Float32 = SIMD[DType.float32, _ONE_LANE]
"""A 32-bit IEEE 754 float."""
comptime Float64 = SIMD[DType.float64, _ONE_LANE]
"""A 64-bit IEEE 754 float."""

comptime U8x16 = SIMD[DType.uint8, 16]
"""Sixteen bytes."""


struct SIMD[dtype: DType, length: SIMDLength](
    Absable,
    Boolable,
    CeilDivable,
    Ceilable,
    Comparable,
    CoordLike,
    Defaultable,
    DivModable,
    Floatable,
    Floorable,
    Hashable,
    Indexer,
    Intable,
    IntervalElement,
    Powable,
    Roundable,
    Sized,
    TrivialRegisterPassable,
    Truncable,
    Writable,
    _PassesAsBytes where not dtype._is_address_sized(),
    _SIMDType,
):
    """`length` numbers of type `dtype`, on which operators work lane by lane. Integers wrap."""

    comptime _mlir_type = __mlir_type.simd[Self.dtype._mlir_value, Self.length._mlir_value]
    comptime _Mask = SIMD[DType.bool, Self.length]
    comptime _Lane = Scalar[Self.dtype]
    comptime _lane_dtype = Self.dtype

    var _mlir_value: Self._mlir_type

    @__removed("1.1")
    @deprecated("use 'length'")
    comptime size = Self.length

    comptime DTYPE: DType = Self.dtype

    comptime MAX = Self(fill=max_or_inf[Self.dtype]())
    """The largest value, which is infinity if there is one."""
    comptime MIN = Self(fill=min_or_neg_inf[Self.dtype]())
    """The smallest value, which is minus infinity if there is one."""
    comptime MAX_FINITE = Self(fill=max_finite[Self.dtype]())
    """The greatest finite value of the type, in every lane."""
    comptime MIN_FINITE = Self(fill=min_finite[Self.dtype]())
    """The least finite value of the type, in every lane."""

    @always_inline("builtin")
    def __init__(out self):
        """Makes every lane zero."""
        self = 0

    @always_inline("builtin")
    def __init__(out self, *, mlir_value: Self._mlir_type):
        self._mlir_value = mlir_value

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: IntLiteral[_], /):
        self._mlir_value = __mlir_op.`literal.to_simd`[_type=Self._mlir_type](value.value)

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: FloatLiteral[_], /):
        comptime assert Self.dtype.is_floating_point(), "a float literal does not convert to an integer implicitly"
        self._mlir_value = __mlir_op.`literal.to_simd`[_type=Self._mlir_type](value.value)

    @always_inline("builtin")
    def __init__(out self, value: FloatLiteral[_], /) where Self.dtype.is_integral():
        """Drops the fraction."""
        self = value.__int_literal__()

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: Scalar[Self.dtype], /):
        """Puts `value` in every lane."""
        self._mlir_value = __mlir_op.`simd.splat`[_type=Self._mlir_type](value._mlir_value)

    @always_inline("builtin")
    def __init__(out self, *, fill: Scalar[Self.dtype]):
        """Puts `fill` in every lane."""
        self._mlir_value = __mlir_op.`simd.splat`[_type=Self._mlir_type](fill._mlir_value)

    @implicit
    @always_inline("builtin")
    def __init__(out self: Int, value: SIMDLength, /):
        self._mlir_value = value._mlir_value

    @always_inline("builtin")
    def __init__(out self, value: SIMDLength, /):
        self = Self(fill=value.__int__().cast[Self.dtype]())

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: Bool, /) where Self.dtype == DType.bool:
        self = Self(fill=Scalar[DType.bool](mlir_value=value._mlir_value).cast[Self.dtype]())

    @always_inline("builtin")
    def __init__(out self, value: Bool, /):
        """Puts 1 or 0 in every lane."""
        self = Self(fill=Scalar[DType.bool](mlir_value=value._mlir_value).cast[Self.dtype]())

    @always_inline("builtin")
    def __init__[source: DType, //](out self, value: SIMD[source, Self.length], /):
        """Converts each lane, as `cast` does."""
        self = value.cast[Self.dtype]()

    # Where the constructor above fits too, it wins by having fewer parameters.
    @always_inline("builtin")
    def __init__[source: DType, count: SIMDLength, //](out self, value: SIMD[source, count], /):
        """Converts a scalar and puts it in every lane."""
        comptime assert count == 1, "a vector converts only to a vector of the same length"
        self = Self(fill=value[0].cast[Self.dtype]())

    # The hidden parameters of `ref` rank these four below the conversions between vectors.
    @always_inline
    def __init__[T: Intable, //](out self: Int, ref value: T, /):
        self = value.__int__()

    @always_inline
    def __init__[T: IntableRaising, //](out self: Int, ref value: T, /) raises:
        self = value.__int__()

    @always_inline
    def __init__[T: Floatable, //](out self: Float64, ref value: T, /):
        self = value.__float__()

    @always_inline
    def __init__[T: FloatableRaising, //](out self: Float64, ref value: T, /) raises:
        self = value.__float__()

    # An empty variadic counts as a conversion, so this ranks below every constructor that fits exactly.
    @always_inline
    def __init__[T: Intable, //](out self, value: T, /, *nothing: Never) where Self.dtype.is_integral():
        self = Self(value.__int__())

    @always_inline
    def __init__(out self, first: Self._Lane, second: Self._Lane, /, *rest: Self._Lane):
        """Takes one value for each lane."""
        if len(rest) + 2 != Self.length:
            abort("a SIMD needs one value for each lane")
        self = Self(fill=first)
        self[1] = second
        comptime for i in range(2, Self.length.__int__()):
            self[i] = rest[i - 2]

    @always_inline
    def __init__(out self, *elements: Self._Lane, __list_literal__: NoneType):
        if len(elements) != Self.length:
            abort("a SIMD needs one value for each lane")
        self = Self()
        comptime for i in range(Self.length.__int__()):
            self[i] = elements[i]

    @always_inline
    def __init__[source: DType, //](out self, *, from_bits: SIMD[source, Self.length]):
        """Reads the bits of integers as lanes of this type."""
        self = representation.from_bits[Self.dtype](from_bits)

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of lanes."""
        return Self.length.__int__()

    @always_inline("builtin")
    def __getitem__(self, index: Int) -> Self._Lane:
        """The lane at `index`, which is not checked against the length."""
        return Self._Lane(mlir_value=__mlir_op.`simd.extract`(self._mlir_value, index._mlir_value))

    @always_inline("builtin")
    def __setitem__(mut self, index: Int, value: Self._Lane):
        """Sets the lane at `index`, which is not checked against the length."""
        self._mlir_value = __mlir_op.`simd.insert`(self._mlir_value, value._mlir_value, index._mlir_value)

    @always_inline("builtin")
    def __contains__(self, value: Self._Lane) -> Bool:
        """Whether some lane equals `value`."""
        return self.eq(Self(fill=value)).__bool__()

    @always_inline("builtin")
    def cast[target: DType](self) -> SIMD[target, Self.length]:
        """Converts each lane. Integers wrap; a float that becomes an integer is truncated, and saturates."""
        return {mlir_value = __mlir_op.`simd.cast`[_type=SIMD[target, Self.length]._mlir_type](self._mlir_value)}

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Returns whether some lane is not zero."""
        return Bool(mlir_value=__mlir_op.`simd.reduce_or`(self.cast[DType.bool]()._mlir_value))

    @always_inline("builtin")
    def _only_lane(self) -> Self._Lane:
        comptime assert Self.length == 1, "this needs a scalar, and was given a vector"
        return self[0]

    @always_inline("builtin")
    def value(self) -> Self._Lane:
        """Returns this scalar, as any `CoordLike` does."""
        return self._only_lane()

    @always_inline("builtin")
    def __int__(self) -> Int:
        """Converts a scalar to `Int`; an integer wraps, and a float is truncated and saturates."""
        return self._only_lane().cast[DType.int]()

    @always_inline("builtin")
    def __float__(self) -> Float64:
        """Converts a scalar to `Float64`."""
        return self._only_lane().cast[DType.float64]()

    @always_inline("builtin")
    def __mlir_index__(self) -> __mlir_type.index:
        """An integer scalar as the compiler's primitive `index`."""
        comptime assert Self.dtype.is_integral(), "an index must be an integer"
        return self.__int__()._mlir_value

    @always_inline("builtin")
    def __pos__(self) -> Self:
        """The value, unchanged."""
        return self

    @always_inline("builtin")
    def __neg__(self) -> Self:
        """Negates each lane; integers wrap."""
        return Self(mlir_value=__mlir_op.`simd.neg`(self._mlir_value))

    @always_inline("builtin")
    def __invert__(self) -> Self:
        """Flips every bit of each lane."""
        return Self(mlir_value=__mlir_op.`simd.not`(self._mlir_value))

    @always_inline("builtin")
    def __abs__(self) -> Self:
        """The magnitude of each lane; the least signed integer stays as it is."""
        return Self(mlir_value=__mlir_op.`simd.abs`(self._mlir_value))

    @always_inline("builtin")
    def __add__(self, rhs: Self) -> Self:
        """Adds lane by lane; integers wrap."""
        return Self(mlir_value=__mlir_op.`simd.add`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __sub__(self, rhs: Self) -> Self:
        return Self(mlir_value=__mlir_op.`simd.sub`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __mul__(self, rhs: Self) -> Self:
        """Multiplies lane by lane; integers wrap."""
        return Self(mlir_value=__mlir_op.`simd.mul`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __truediv__(self, rhs: Self) -> Self:
        """Divides lane by lane; integers round towards zero, and give 0 for a divisor of 0."""
        return Self(mlir_value=__mlir_op.`simd.div`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __floordiv__(self, rhs: Self) -> Self:
        """Divides lane by lane, rounding towards negative infinity."""
        return Self(mlir_value=__mlir_op.`simd.floordiv`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __mod__(self, rhs: Self) -> Self:
        """The remainder in each lane, with the sign of the divisor."""
        return Self(mlir_value=__mlir_op.`simd.mod`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __lshift__(self, rhs: Self) -> Self:
        """Shifts each lane left; a count that is negative or at least the bit width gives 0."""
        return Self(mlir_value=__mlir_op.`simd.shl`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __rshift__(self, rhs: Self) -> Self:
        """Shifts each lane right, keeping the sign of a signed integer."""
        return Self(mlir_value=__mlir_op.`simd.shr`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __and__(self, rhs: Self) -> Self:
        """The bitwise and of each pair of lanes."""
        return Self(mlir_value=__mlir_op.`simd.and`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __or__(self, rhs: Self) -> Self:
        """The bitwise or of each pair of lanes."""
        return Self(mlir_value=__mlir_op.`simd.or`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __xor__(self, rhs: Self) -> Self:
        """The bitwise exclusive or of each pair of lanes."""
        return Self(mlir_value=__mlir_op.`simd.xor`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __radd__(self, lhs: Self) -> Self:
        """Gives `lhs + self` lane by lane."""
        return lhs + self

    @always_inline("builtin")
    def __rsub__(self, lhs: Self) -> Self:
        """Gives `lhs - self` lane by lane."""
        return lhs - self

    @always_inline("builtin")
    def __rmul__(self, lhs: Self) -> Self:
        """Gives `lhs * self` lane by lane."""
        return lhs * self

    @always_inline("builtin")
    def __rtruediv__(self, lhs: Self) -> Self:
        """Gives `lhs / self` lane by lane; integers round towards zero."""
        return lhs / self

    @always_inline("builtin")
    def __rfloordiv__(self, lhs: Self) -> Self:
        """Gives `lhs // self` lane by lane, rounding towards negative infinity."""
        return lhs // self

    @always_inline("builtin")
    def __rmod__(self, lhs: Self) -> Self:
        """Gives `lhs % self` lane by lane, with the sign of the divisor."""
        return lhs % self

    @always_inline("builtin")
    def __rlshift__(self, lhs: Self) -> Self:
        """Gives `lhs << self` lane by lane."""
        return lhs << self

    @always_inline("builtin")
    def __rrshift__(self, lhs: Self) -> Self:
        """Gives `lhs >> self` lane by lane."""
        return lhs >> self

    @always_inline("builtin")
    def __rand__(self, lhs: Self) -> Self:
        """Gives `lhs & self` lane by lane."""
        return lhs & self

    @always_inline("builtin")
    def __ror__(self, lhs: Self) -> Self:
        """Gives `lhs | self` lane by lane."""
        return lhs | self

    @always_inline("builtin")
    def __rxor__(self, lhs: Self) -> Self:
        """Gives `lhs ^ self` lane by lane."""
        return lhs ^ self

    @always_inline("builtin")
    def __iadd__(mut self, rhs: Self):
        """Sets it to `self + rhs` lane by lane."""
        self = self + rhs

    @always_inline("builtin")
    def __isub__(mut self, rhs: Self):
        """Sets it to `self - rhs` lane by lane."""
        self = self - rhs

    @always_inline("builtin")
    def __imul__(mut self, rhs: Self):
        """Sets it to `self * rhs` lane by lane."""
        self = self * rhs

    @always_inline("builtin")
    def __itruediv__(mut self, rhs: Self):
        """Sets it to `self / rhs` lane by lane; integers round towards zero."""
        self = self / rhs

    @always_inline("builtin")
    def __ifloordiv__(mut self, rhs: Self):
        """Sets it to `self // rhs` lane by lane, rounding towards negative infinity."""
        self = self // rhs

    @always_inline("builtin")
    def __imod__(mut self, rhs: Self):
        """Sets it to `self % rhs` lane by lane, with the sign of the divisor."""
        self = self % rhs

    @always_inline("builtin")
    def __ilshift__(mut self, rhs: Self):
        """Sets it to `self << rhs` lane by lane."""
        self = self << rhs

    @always_inline("builtin")
    def __irshift__(mut self, rhs: Self):
        """Sets it to `self >> rhs` lane by lane."""
        self = self >> rhs

    @always_inline("builtin")
    def __iand__(mut self, rhs: Self):
        """Sets it to `self & rhs` lane by lane."""
        self = self & rhs

    @always_inline("builtin")
    def __ior__(mut self, rhs: Self):
        """Sets it to `self | rhs` lane by lane."""
        self = self | rhs

    @always_inline("builtin")
    def __ixor__(mut self, rhs: Self):
        """Sets it to `self ^ rhs` lane by lane."""
        self = self ^ rhs

    @always_inline
    def __pow__(self, exp: Self) -> Self:
        """Raises each lane to the power in the same lane of `exp`."""
        return arithmetic.power(self, exp)

    @always_inline
    def __pow__(self, exp: IntLiteral[_]) -> Self:
        return arithmetic.constant_power[type_of(exp)().__int__()](self)

    @always_inline
    def __pow__[source: DType, count: SIMDLength, //](self, exp: SIMD[source, count]) -> Self:
        comptime if count == 1:
            return arithmetic.power(self, SIMD[source, Self.length](fill=exp[0]))
        else:
            return arithmetic.power(self, __rebind[SIMD[source, Self.length]](exp))

    @always_inline
    def __rpow__(self, base: Self) -> Self:
        """Raises each lane of `base` to the power in the same lane of this."""
        return arithmetic.power(base, self)

    @always_inline
    def __ipow__(mut self, exp: Self):
        """Raises each lane in place to the power in the same lane of `exp`."""
        self = arithmetic.power(self, exp)

    @always_inline
    def __ipow__[source: DType, count: SIMDLength, //](mut self, exp: SIMD[source, count]):
        self = self**exp

    @always_inline
    def __divmod__(self, denominator: Self) -> Tuple[Self, Self]:
        """The quotient rounded towards negative infinity, and the remainder with the divisor's sign."""
        return (self // denominator, self % denominator)

    @always_inline("builtin")
    def __ceildiv__(self, denominator: Self) -> Self:
        """Divides lane by lane, rounding towards positive infinity."""
        return arithmetic.divide_up(self, denominator)

    @always_inline("builtin")
    def __floor__(self) -> Self:
        """Rounds each lane to a whole number, towards negative infinity."""
        return Self(mlir_value=__mlir_op.`simd.floor`(self._mlir_value))

    @always_inline("builtin")
    def __ceil__(self) -> Self:
        """Rounds each lane to a whole number, towards positive infinity."""
        return Self(mlir_value=__mlir_op.`simd.ceil`(self._mlir_value))

    @always_inline("builtin")
    def __trunc__(self) -> Self:
        """Rounds each lane to a whole number, towards zero."""
        return Self(mlir_value=__mlir_op.`simd.trunc`(self._mlir_value))

    @always_inline("builtin")
    def __round__(self) -> Self:
        """Rounds each lane to the nearest whole number, with ties to even."""
        return Self(mlir_value=__mlir_op.`simd.round`(self._mlir_value))

    def __round__(self, ndigits: Int) -> Self:
        return arithmetic.round_to_digits(self, ndigits)

    @always_inline("builtin")
    def fma[flag: FastMathFlag = FastMathFlag.CONTRACT](self, multiplier: Self, accumulator: Self) -> Self:
        """Returns `self * multiplier + accumulator`, rounded once."""
        var a = self._mlir_value
        comptime if flag._value == FastMathFlag.CONTRACT._value:
            return Self(mlir_value=__mlir_op.`simd.fma`(a, multiplier._mlir_value, accumulator._mlir_value))
        else:
            return Self(
                mlir_value=__mlir_op.`simd.fast_fma`[flag = flag._value._mlir_value](
                    a, multiplier._mlir_value, accumulator._mlir_value
                )
            )

    @always_inline("builtin")
    def _mul_add(self, multiplier: Self, accumulator: Self) -> Self:
        """The same as `fma` where the target has that. Elsewhere it would be a slow call, so this rounds twice."""
        comptime if _fuses:
            return self.fma(multiplier, accumulator)
        else:
            return self * multiplier + accumulator

    @always_inline("builtin")
    def clamp(self, lower_bound: Self, upper_bound: Self) -> Self:
        """Brings each lane within the bounds."""
        return max(min(self, upper_bound), lower_bound)

    @always_inline("builtin")
    def is_power_of_two(self) -> Self._Mask:
        """Returns which lanes are positive and have one bit set."""
        return self.gt(0) & (self & (self - 1)).eq(0)

    @always_inline("builtin")
    def eq(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self == rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.eq`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def ne(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self != rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.ne`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def lt(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self < rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.lt`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def le(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self <= rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.le`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def gt(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self > rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.lt`(rhs._mlir_value, self._mlir_value))

    @always_inline("builtin")
    def ge(self, rhs: Self) -> Self._Mask:
        """Returns the lanes in which `self >= rhs`."""
        return Self._Mask(mlir_value=__mlir_op.`simd.le`(rhs._mlir_value, self._mlir_value))

    @always_inline("builtin")
    def __eq__(self, rhs: Self) -> Bool:
        """Returns whether all lanes are equal."""
        return Bool(mlir_value=__mlir_op.`simd.reduce_and`(__mlir_op.`simd.eq`(self._mlir_value, rhs._mlir_value)))

    @always_inline("builtin")
    def __ne__(self, rhs: Self) -> Bool:
        """Whether some lane differs from the same lane of `rhs`."""
        return Bool(mlir_value=__mlir_op.`simd.reduce_or`(__mlir_op.`simd.ne`(self._mlir_value, rhs._mlir_value)))

    @always_inline("builtin")
    def __lt__(self, rhs: Self) -> Bool:
        """Whether this scalar is less than `rhs`; for vectors, use `lt`."""
        return Bool(mlir_value=self.lt(rhs)._only_lane()._mlir_value)

    @__nonportable("Mojo 1.2 orders only scalars; 'lt', 'le', 'gt' and 'ge' give a mask")
    @__lenient
    @always_inline("builtin")
    def __lt__(self, rhs: Self) -> Self._Mask where Self.length > 1:
        return self.lt(rhs)

    @always_inline("builtin")
    def __le__(self, rhs: Self) -> Bool:
        """Whether this scalar is less than or equal to `rhs`; for vectors, use `le`."""
        return Bool(mlir_value=self.le(rhs)._only_lane()._mlir_value)

    @__nonportable("Mojo 1.2 orders only scalars; 'lt', 'le', 'gt' and 'ge' give a mask")
    @__lenient
    @always_inline("builtin")
    def __le__(self, rhs: Self) -> Self._Mask where Self.length > 1:
        return self.le(rhs)

    @always_inline("builtin")
    def __gt__(self, rhs: Self) -> Bool:
        """Whether this scalar is greater than `rhs`; for vectors, use `gt`."""
        return Bool(mlir_value=self.gt(rhs)._only_lane()._mlir_value)

    @__nonportable("Mojo 1.2 orders only scalars; 'lt', 'le', 'gt' and 'ge' give a mask")
    @__lenient
    @always_inline("builtin")
    def __gt__(self, rhs: Self) -> Self._Mask where Self.length > 1:
        return self.gt(rhs)

    @always_inline("builtin")
    def __ge__(self, rhs: Self) -> Bool:
        """Whether this scalar is greater than or equal to `rhs`; for vectors, use `ge`."""
        return Bool(mlir_value=self.ge(rhs)._only_lane()._mlir_value)

    @__nonportable("Mojo 1.2 orders only scalars; 'lt', 'le', 'gt' and 'ge' give a mask")
    @__lenient
    @always_inline("builtin")
    def __ge__(self, rhs: Self) -> Self._Mask where Self.length > 1:
        return self.ge(rhs)

    @always_inline("builtin")
    def select[
        element: DType, //
    ](
        self, true_case: SIMD[element, Self.length], false_case: SIMD[element, Self.length]
    ) -> SIMD[element, Self.length]:
        """Takes each lane from one of two vectors, as this mask says."""
        comptime assert Self.dtype == DType.bool, "'select' is a method of masks"
        var mask = self.cast[DType.bool]()._mlir_value
        return {mlir_value = __mlir_op.`simd.select`(mask, true_case._mlir_value, false_case._mlir_value)}

    @always_inline("builtin")
    def reduce_add(self) -> Self._Lane:
        """Returns the sum of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_add`(self._mlir_value))

    @always_inline("builtin")
    def reduce_mul(self) -> Self._Lane:
        """Returns the product of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_mul`(self._mlir_value))

    @always_inline("builtin")
    def reduce_min(self) -> Self._Lane:
        """Returns the smallest of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_min`(self._mlir_value))

    @always_inline("builtin")
    def reduce_max(self) -> Self._Lane:
        """Returns the largest of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_max`(self._mlir_value))

    @always_inline("builtin")
    def reduce_and(self) -> Self._Lane:
        """Returns the bitwise and of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_and`(self._mlir_value))

    @always_inline("builtin")
    def reduce_or(self) -> Self._Lane:
        """Returns the bitwise or of the lanes."""
        return Self._Lane(mlir_value=__mlir_op.`simd.reduce_or`(self._mlir_value))

    @always_inline
    def _refine[
        new_dtype: DType = Self.dtype, new_length: SIMDLength = Self.length
    ](self) -> SIMD[new_dtype, new_length]:
        """`rebind`, for a vector."""
        return __rebind[SIMD[new_dtype, new_length]](self)

    @always_inline
    def reduce[
        func: def[width: SIMDLength](SIMD[Self.dtype, width], SIMD[Self.dtype, width]) capturing -> SIMD[
            Self.dtype, width
        ],
        size_out: SIMDLength = 1,
    ](self) -> SIMD[Self.dtype, size_out]:
        """Combines the upper half of the lanes with the lower by `func`, until `size_out` are left."""
        comptime assert size_out <= Self.length, "a reduction cannot make a vector longer"
        comptime if size_out == Self.length:
            return __rebind[SIMD[Self.dtype, size_out]](self)
        else:
            comptime half = Self.length // 2
            return func(self.slice[half](), self.slice[half, offset=half]()).reduce[func, size_out]()

    @always_inline
    def reduce[
        F: def[width: SIMDLength](SIMD[Self.dtype, width], SIMD[Self.dtype, width]) -> SIMD[Self.dtype, width],
        //,
        size_out: SIMDLength = 1,
    ](self, func: F) -> SIMD[Self.dtype, size_out]:
        comptime assert size_out <= Self.length, "a reduction cannot make a vector longer"
        comptime if size_out == Self.length:
            return __rebind[SIMD[Self.dtype, size_out]](self)
        else:
            comptime half = Self.length // 2
            return func[half](self.slice[half](), self.slice[half, offset=half]()).reduce[size_out](func)

    @always_inline
    def reduce_add[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.ADD, size_out](self)

    @always_inline
    def reduce_mul[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.MUL, size_out](self)

    @always_inline
    def reduce_min[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.MIN, size_out](self)

    @always_inline
    def reduce_max[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.MAX, size_out](self)

    @always_inline
    def reduce_and[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.AND, size_out](self)

    @always_inline
    def reduce_or[size_out: SIMDLength](self) -> SIMD[Self.dtype, size_out]:
        return lanes.fold_halves[lanes.OR, size_out](self)

    @always_inline
    def reduce_bit_count(self) -> Int:
        """Returns how many bits are set in the whole vector."""
        return arithmetic.count_bits(self)

    @always_inline
    def shuffle[*mask: Int](self) -> Self:
        """Returns the lanes at the given positions."""
        return lanes.shuffle[*mask](self, self)

    @always_inline
    def shuffle[*mask: Int](self, other: Self) -> Self:
        """Returns the lanes at the given positions, counting through `self` and then `other`."""
        return lanes.shuffle[*mask](self, other)

    @always_inline
    def shuffle[mask: IndexList[Self.length, ...]](self) -> Self:
        return self.shuffle[mask](self)

    @always_inline
    def shuffle[mask: IndexList[Self.length, ...]](self, other: Self) -> Self:
        comptime position[i: Int]: Int = mask[i]
        return lanes.shuffle[*ParameterList.tabulate[Self.length, position]()](self, other)

    @always_inline
    def _shuffle_variadic[
        *mask: Int, output_size: SIMDLength = Self.length
    ](self, other: Self) -> SIMD[Self.dtype, output_size]:
        return lanes.gather[output_size, *mask](self, other)

    @always_inline
    def _shuffle_list[
        output_size: SIMDLength, mask: StaticTuple[SIMDLength, output_size]
    ](self, other: Self) -> SIMD[Self.dtype, output_size]:
        comptime position[i: Int]: Int = mask[i]
        return lanes.gather[output_size, *ParameterList.tabulate[output_size, position]()](self, other)

    @always_inline
    def _dynamic_shuffle[count: SIMDLength, //](self, mask: SIMD[DType.uint8, count]) -> SIMD[Self.dtype, count]:
        return lanes.look_up(self, mask)

    @always_inline
    def slice[output_width: SIMDLength, /, *, offset: Int = 0](self) -> SIMD[Self.dtype, output_width]:
        """Returns `output_width` lanes, from `offset` on."""
        comptime assert offset >= 0 and offset + output_width <= Self.length, "the slice is outside the vector"
        return lanes.stride[output_width, offset, 1](self, self)

    @always_inline
    def insert[count: SIMDLength, //, *, offset: Int = 0](self, value: SIMD[Self.dtype, count]) -> Self:
        """Returns this vector with `value` in the lanes from `offset` on."""
        return lanes.overwrite[offset](self, value)

    @always_inline
    def join(self, other: Self) -> SIMD[Self.dtype, 2 * Self.length]:
        """Returns these lanes followed by those of `other`."""
        return lanes.stride[2 * Self.length, 0, 1](self, other)

    @always_inline
    def interleave(self, other: Self) -> SIMD[Self.dtype, 2 * Self.length]:
        """Returns lanes from the two vectors in turn."""
        return lanes.interleave(self, other)

    @always_inline
    def split(self) -> Tuple[SIMD[Self.dtype, Self.length // 2], SIMD[Self.dtype, Self.length // 2]]:
        """Returns the two halves."""
        comptime assert Self.length > 1, "a scalar cannot be split"
        comptime half = Self.length // 2
        return (self.slice[half](), self.slice[half, offset=half]())

    @always_inline
    def deinterleave(self) -> Tuple[SIMD[Self.dtype, Self.length // 2], SIMD[Self.dtype, Self.length // 2]]:
        """Returns the even lanes and the odd lanes."""
        comptime assert Self.length > 1, "a scalar cannot be deinterleaved"
        comptime half = Self.length // 2
        return (lanes.stride[half, 0, 2](self, self), lanes.stride[half, 1, 2](self, self))

    @always_inline
    def reversed(self) -> Self:
        """Returns the lanes in the opposite order."""
        return lanes.stride[Self.length, Self.length - 1, -1](self, self)

    @always_inline
    def rotate_left[shift: Int](self) -> Self:
        """Moves the lanes toward position 0, wrapping around."""
        return lanes.stride[Self.length, shift % Self.length, 1](self, self)

    @always_inline
    def rotate_right[shift: Int](self) -> Self:
        """Moves the lanes away from position 0, wrapping around."""
        return self.rotate_left[-shift]()

    @always_inline
    def shift_left[shift: Int](self) -> Self:
        """Moves the lanes toward position 0, filling with zeros."""
        comptime assert shift >= 0 and shift <= Self.length, "the shift must be between 0 and the length"
        return lanes.stride[Self.length, shift, 1](self, Self())

    @always_inline
    def shift_right[shift: Int](self) -> Self:
        """Moves the lanes away from position 0, filling with zeros."""
        comptime assert shift >= 0 and shift <= Self.length, "the shift must be between 0 and the length"
        return lanes.stride[Self.length, Self.length - shift, 1](Self(), self)

    @always_inline
    def to_bits[target: DType = Self.dtype._as_unsigned()](self) -> SIMD[target, Self.length]:
        """Returns the bits of each lane as an integer."""
        return representation.to_bits(self).cast[target]()

    @staticmethod
    @always_inline
    def from_bytes[count: Int, //, *, big_endian: Bool = False](bytes: Array[Byte, count]) -> Self:
        """Reads the lanes from exactly as many bytes as they take."""
        comptime Bytes = Array[Byte, size_of[Self.dtype]() * Self.length]
        return representation.from_bytes[Self.dtype, Self.length, big_endian](__rebind[Bytes](bytes))

    @always_inline
    def as_bytes[*, big_endian: Bool = False](self) -> Array[Byte, size_of[Self.dtype]() * Self.length]:
        """Returns the bytes of each lane in turn."""
        return representation.as_bytes[big_endian](self)

    @staticmethod
    @always_inline
    def from_bytes[count: Int, //, *, endian: Endian](bytes: Array[Byte, count]) -> Self:
        return Self.from_bytes[big_endian = endian == Endian.big](bytes)

    @always_inline
    def as_bytes[*, endian: Endian](self) -> Array[Byte, size_of[Self.dtype]() * Self.length]:
        return self.as_bytes[big_endian = endian == Endian.big]()

    @always_inline
    def to_endian[endian: Endian](self) -> Self:
        """Returns the integers whose bytes in memory are these numbers in the given order."""
        comptime assert Self.dtype.is_integral(), "only integers change their byte order"
        return representation.reorder[endian == Endian.big](self)

    @staticmethod
    @always_inline
    def from_endian[endian: Endian](value: Self) -> Self:
        """Undoes `to_endian`."""
        return value.to_endian[endian]()

    def _decimal_digit_count(self) -> Int:
        return arithmetic.count_digits(self._only_lane())

    @always_inline
    def __hash__(self, mut hasher: Some[Hasher]):
        hasher._update_with_simd(self)

    def write_to(self, mut writer: Some[Writer]):
        comptime if Self.length == 1:
            _write_scalar(writer, self[0])
        else:
            writer.write_string("[")
            representation.write_lanes(writer, self)
            writer.write_string("]")

    def write_padded(self, mut writer: Some[Writer], width: Int):
        """Writes each lane with spaces before it, to make up at least `width` bytes."""
        comptime if Self.length == 1:
            writer.write_string(String(self).ascii_rjust(width))
        else:
            for i in range(len(self)):
                writer.write_string("," if i > 0 else "[")
                self[i].write_padded(writer, width)
            writer.write_string("]")

    def write_repr_to(self, mut writer: Some[Writer]):
        representation.write_type[Self.dtype, Self.length](writer)
        writer.write_string("(")
        representation.write_lanes(writer, self)
        writer.write_string(")")
