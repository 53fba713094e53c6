"""Truth values."""

from std.hash.hasher import Hasher
from std.traits.conversion import Boolable, all, any


struct Bool(Boolable, Comparable, Defaultable, Floatable, Hashable, Intable, TrivialRegisterPassable, Writable):
    """`True` or `False`."""

    var _mlir_value: __mlir_type.i1

    comptime MIN: Bool = False
    """The least value, `False`."""
    comptime MAX: Bool = True
    """The greatest value, `True`."""

    @always_inline("builtin")
    def __init__(out self):
        self._mlir_value = __mlir_attr.false

    @always_inline("builtin")
    def __init__(out self, *, mlir_value: __mlir_type.i1):
        self._mlir_value = mlir_value

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: __mlir_type.i1, /):
        self._mlir_value = value

    @implicit
    @always_inline("builtin")
    def __init__(out self, value: Scalar[DType.bool]):
        self._mlir_value = value._mlir_value

    # Ordering vectors of unknown length gives a mask, where Mojo 1.2 gives a Bool.
    @implicit
    @__lenient
    @always_inline
    def __init__[length: SIMDLength, //](out self, value: SIMD[DType.bool, length]) where length == 1:
        comptime assert length == 1, "a mask of several lanes is not a condition; ask for 'all(...)' or 'any(...)' of it"
        self = value.__bool__()

    @always_inline
    def __init__[T: Boolable, //](out self, value: T):
        """Takes the truth value of `value`."""
        self = value.__bool__()

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Returns the value itself."""
        return self

    @always_inline("builtin")
    def __int__(self) -> Int:
        """Returns 1 for `True` and 0 for `False`."""
        return Int(self)

    @always_inline("builtin")
    def __float__(self) -> Float64:
        """Returns 1.0 for `True` and 0.0 for `False`."""
        return Float64(self)

    @always_inline("builtin")
    def __invert__(self) -> Bool:
        """Returns the opposite truth value."""
        return Bool(mlir_value=__mlir_op.`simd.not`(self._mlir_value))

    @always_inline("builtin")
    def __neg__(self) -> Int:
        """Returns the integer -1 for `True` and 0 for `False`."""
        return -Int(self)

    @always_inline("builtin")
    def __eq__(self, rhs: Bool) -> Bool:
        return Bool(mlir_value=__mlir_op.`simd.eq`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __ne__(self, rhs: Bool) -> Bool:
        """Whether the two differ."""
        return Bool(mlir_value=__mlir_op.`simd.ne`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __lt__(self, rhs: Bool) -> Bool:
        """Whether this is `False` and `rhs` is `True`."""
        return ~self & rhs

    @always_inline("builtin")
    def __le__(self, rhs: Bool) -> Bool:
        """Whether this is `False` or `rhs` is `True`."""
        return ~self | rhs

    @always_inline("builtin")
    def __gt__(self, rhs: Bool) -> Bool:
        """Whether this is `True` and `rhs` is `False`."""
        return self & ~rhs

    @always_inline("builtin")
    def __ge__(self, rhs: Bool) -> Bool:
        """Whether this is `True` or `rhs` is `False`."""
        return self | ~rhs

    @always_inline("builtin")
    def __and__(self, rhs: Bool) -> Bool:
        """Whether both are true; unlike `and`, it always evaluates both."""
        return Bool(mlir_value=__mlir_op.`simd.and`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __iand__(mut self, rhs: Bool):
        """Becomes `False` if `rhs` is false."""
        self = self & rhs

    @always_inline("builtin")
    def __or__(self, rhs: Bool) -> Bool:
        """Whether either is true; unlike `or`, it always evaluates both."""
        return Bool(mlir_value=__mlir_op.`simd.or`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __ior__(mut self, rhs: Bool):
        """Becomes `True` if `rhs` is true."""
        self = self | rhs

    @always_inline("builtin")
    def __xor__(self, rhs: Bool) -> Bool:
        """Whether exactly one of the two is true."""
        return Bool(mlir_value=__mlir_op.`simd.xor`(self._mlir_value, rhs._mlir_value))

    @always_inline("builtin")
    def __ixor__(mut self, rhs: Bool):
        """Flips the value if `rhs` is true."""
        self = self ^ rhs

    def __hash__(self, mut hasher: Some[Hasher]):
        UInt8(self).__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]):
        if self:
            writer.write_string("True")
        else:
            writer.write_string("False")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
