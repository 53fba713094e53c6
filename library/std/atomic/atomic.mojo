"""Atomic access to a number."""

from std.builtin._simd_type import _SIMDType
from std.sys._text import _primitive_text

from .ordering import Ordering

comptime _name_of[ordering: Ordering] = _primitive_text[ordering._llvm_name()]


@always_inline
def fence[ordering: Ordering = Ordering.SEQUENTIAL, *, scope: StaticString = ""]():
    """Orders this thread's accesses without making one. `scope` is as for `Atomic`."""
    __mlir_op.`atomic.fence`[ordering=_name_of[ordering], scope=_primitive_text[scope]]()


struct Atomic[T: _SIMDType, *, scope: StaticString = ""](Movable):
    """A scalar that threads may read and change at once. The static methods do the same to one behind a pointer.

    In a kernel, a `scope` of "block", "cluster" or "device" makes it atomic and ordered only among those threads.
    """

    comptime _scope = _primitive_text[Self.scope]
    comptime _Scalar = Scalar[Self.T._lane_dtype]
    comptime _Primitive = type_of(Self._Scalar()._mlir_value)

    var value: Self.T
    """The number itself. Using it directly is not atomic."""

    @always_inline
    def __init__(out self, value: Self.T):
        """Starts out holding `value`."""
        self.value = value

    @staticmethod
    @always_inline
    def _primitive(value: Self.T) -> Self._Primitive:
        return rebind[Self._Scalar](value)._mlir_value

    @staticmethod
    @always_inline
    def _element(value: Self._Primitive) -> Self.T:
        return rebind[Self.T](Self._Scalar(mlir_value=value))

    @staticmethod
    @always_inline
    def _update[
        operation: StaticString, ordering: Ordering
    ](ptr: Pointer[mut=True, Self.T, ...], value: Self.T) -> Self.T:
        return Self._element(
            __mlir_op.`atomic.update`[operation=_primitive_text[operation], ordering=_name_of[ordering], scope=Self._scope](
                Self._primitive(value), ptr._mlir_value
            )
        )

    @staticmethod
    @always_inline
    def load[*, ordering: Ordering = Ordering.SEQUENTIAL](ptr: Pointer[Self.T, ...]) -> Self.T:
        """Returns the value."""
        return Self._element(
            __mlir_op.`atomic.load`[ordering=_name_of[ordering], scope=Self._scope, _type=Self._Primitive](ptr._mlir_value)
        )

    @always_inline
    def load[*, ordering: Ordering = Ordering.SEQUENTIAL](self) -> Self.T:
        """Returns the value."""
        return Self.load[ordering=ordering](Pointer(to=self.value))

    @staticmethod
    @always_inline
    def store[*, ordering: Ordering = Ordering.SEQUENTIAL](ptr: Pointer[mut=True, Self.T, ...], value: Self.T):
        """Replaces the value."""
        __mlir_op.`atomic.store`[ordering=_name_of[ordering], scope=Self._scope](Self._primitive(value), ptr._mlir_value)

    @always_inline
    def store[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, value: Self.T):
        """Replaces the value."""
        Self.store[ordering=ordering](Pointer(to=self.value), value)

    @staticmethod
    @always_inline
    def fetch_add[
        *, ordering: Ordering = Ordering.SEQUENTIAL
    ](ptr: Pointer[mut=True, Self.T, ...], rhs: Self.T) -> Self.T:
        """Adds `rhs`, and returns the value from before."""
        return Self._update["add", ordering](ptr, rhs)

    @always_inline
    def fetch_add[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, rhs: Self.T) -> Self.T:
        """Adds `rhs`, and returns the value from before."""
        return Self._update["add", ordering](Pointer(to=self.value), rhs)

    @staticmethod
    @always_inline
    def fetch_sub[
        *, ordering: Ordering = Ordering.SEQUENTIAL
    ](ptr: Pointer[mut=True, Self.T, ...], rhs: Self.T) -> Self.T:
        """Subtracts `rhs`, and returns the value from before."""
        return Self._update["sub", ordering](ptr, rhs)

    @always_inline
    def fetch_sub[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, rhs: Self.T) -> Self.T:
        """Subtracts `rhs`, and returns the value from before."""
        return Self._update["sub", ordering](Pointer(to=self.value), rhs)

    @staticmethod
    @always_inline
    def _xchg[
        *, ordering: Ordering = Ordering.SEQUENTIAL
    ](ptr: Pointer[mut=True, Self.T, ...], rhs: Self.T) -> Self.T:
        """Stores `rhs`, and returns the value from before."""
        return Self._update["xchg", ordering](ptr, rhs)

    @always_inline
    def _xchg[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, rhs: Self.T) -> Self.T:
        """Stores `rhs`, and returns the value from before."""
        return Self._update["xchg", ordering](Pointer(to=self.value), rhs)

    @staticmethod
    @always_inline
    def max[
        *, ordering: Ordering = Ordering.SEQUENTIAL
    ](ptr: Pointer[mut=True, Self.T, ...], rhs: Self.T):
        """Keeps the larger of the value and `rhs`."""
        _ = Self._update["max", ordering](ptr, rhs)

    @always_inline
    def max[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, rhs: Self.T):
        """Keeps the larger of the value and `rhs`."""
        _ = Self._update["max", ordering](Pointer(to=self.value), rhs)

    @staticmethod
    @always_inline
    def min[
        *, ordering: Ordering = Ordering.SEQUENTIAL
    ](ptr: Pointer[mut=True, Self.T, ...], rhs: Self.T):
        """Keeps the smaller of the value and `rhs`."""
        _ = Self._update["min", ordering](ptr, rhs)

    @always_inline
    def min[*, ordering: Ordering = Ordering.SEQUENTIAL](mut self, rhs: Self.T):
        """Keeps the smaller of the value and `rhs`."""
        _ = Self._update["min", ordering](Pointer(to=self.value), rhs)

    @always_inline
    def __iadd__(mut self, rhs: Self.T):
        """Adds `rhs` atomically, with sequential ordering."""
        _ = self.fetch_add(rhs)

    @always_inline
    def __isub__(mut self, rhs: Self.T):
        """Subtracts `rhs` atomically, with sequential ordering."""
        _ = self.fetch_sub(rhs)

    @staticmethod
    @always_inline
    def compare_exchange[
        *,
        success_ordering: Ordering = Ordering.SEQUENTIAL,
        failure_ordering: Ordering = Ordering.SEQUENTIAL,
        weak: Bool = False,
    ](ptr: Pointer[mut=True, Self.T, ...], mut expected: Self.T, desired: Self.T) -> Bool:
        """Stores `desired` if the value is `expected`. Otherwise sets `expected` to the value and returns `False`."""
        return Bool(
            mlir_value=__mlir_op.`atomic.compare_exchange`[
                success=_name_of[success_ordering], failure=_name_of[failure_ordering], scope=Self._scope
            ](ptr._mlir_value, __address_of(expected), Self._primitive(desired))
        )

    @always_inline
    def compare_exchange[
        *,
        success_ordering: Ordering = Ordering.SEQUENTIAL,
        failure_ordering: Ordering = Ordering.SEQUENTIAL,
        weak: Bool = False,
    ](mut self, mut expected: Self.T, desired: Self.T) -> Bool:
        """Stores `desired` if the value is `expected`. Otherwise sets `expected` to the value and returns `False`."""
        return Self.compare_exchange[success_ordering=success_ordering, failure_ordering=failure_ordering](
            Pointer(to=self.value), expected, desired
        )
