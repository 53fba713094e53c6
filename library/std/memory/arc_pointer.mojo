"""`ArcPointer` and `WeakPointer`: a heap value shared by atomic reference counting."""

from std.hash.hasher import Hasher
from std.reflection.type_info import _unqualified_type_name
from std.sys.info import align_of, size_of

from ._raw import _Address, _NullNiche, _advance, _allocate_elements, _to_integer, _with_mut
from .alloc import Allocation, Layout

# One allocation holds the strong count, the weak count and then the value.
# All the strong pointers together hold one weak reference.
comptime _value_offset[T: AnyType]: Int = max(2 * size_of[Int](), align_of[T]())


@always_inline
def _count_at(address: _Address) -> Int:
    return {mlir_value = __mlir_op.`atomic.load`[ordering="acquire", _type=__mlir_type.index](address)}


@always_inline
def _retain(address: _Address):
    _ = __mlir_op.`atomic.update`[operation="add", ordering="monotonic"](Int(1)._mlir_value, address)


@always_inline
def _release(address: _Address) -> Bool:
    """Drops one reference, and says whether it was the last."""
    var before = __mlir_op.`atomic.update`[operation="sub", ordering="acq_rel"](Int(1)._mlir_value, address)
    return Int(mlir_value=before) == 1


@always_inline("builtin")
def _weak_count_of(block: _Address) -> _Address:
    return _advance[Int](block, 1)


def _release_weak(block: _Address):
    if _release(_weak_count_of(block)):
        __mlir_op.`memory.free`(block)


struct _ArcBlock[T: Movable & Deinitable]:
    var strong: Int
    var weak: Int
    var value: Self.T


@__shares_storage
struct ArcPointer[T: Movable & Deinitable](
    Identifiable,
    ImplicitlyCopyable,
    RegisterPassable,
    Equatable where conforms_to(T, Equatable),
    Hashable where conforms_to(T, Hashable),
    Writable where conforms_to(T, Writable),
    _NullNiche,
):
    """Shares a value, which lives as long as any copy of the pointer.

    The counting is thread-safe; access to the value is not synchronized.
    """

    comptime Weak = WeakPointer[Self.T]
    """The type of a weak pointer to the same value."""
    comptime WeakPointer = Self.Weak
    """The same as `Weak`."""

    var _block: _Address

    def __init__(out self, var value: Self.T):
        var size = _value_offset[Self.T] + size_of[Self.T]()
        self._block = _allocate_elements(1, size, max(align_of[Int](), align_of[Self.T]()))
        __uninitialized_place[Int](self._block) = 1
        __uninitialized_place[Int](_weak_count_of(self._block)) = 1
        __uninitialized_place[Self.T](self._value_address()) = value^

    def __init__(out self, *, unsafe_from_raw_pointer: Pointer[Self.T, _]):
        """Takes back the reference that `steal_data` gave away."""
        self._block = _advance[Byte](unsafe_from_raw_pointer._mlir_value, -_value_offset[Self.T])

    def __init__(out self, *, unsafe_from_raw_pointer: Pointer[_ArcBlock[Self.T], _]):
        """Takes back the reference that `unsafe_take_allocation` gave away."""
        self._block = unsafe_from_raw_pointer._mlir_value

    @always_inline
    def __init__(out self, *, _retained: _Address):
        self._block = _retained

    @always_inline
    def __init__(out self, *, copy: Self):
        _retain(copy._block)
        self._block = copy._block

    def __deinit__(deinit self):
        """Gives up this reference, and destroys the value if it was the last strong one."""
        var block = self._block
        if _release(block):
            __mlir_op.`value.destroy`[type=Self.T](_advance[Byte](block, _value_offset[Self.T]))
            _release_weak(block)

    @always_inline
    def _value_address(self) -> _Address:
        return _advance[Byte](self._block, _value_offset[Self.T])

    @always_inline
    def __getitem__[
        origin: ImmOrigin, //
    ](ref[origin] self) -> ref[_with_mut[origin, True]] Self.T:
        """The value, which any of its owners may change."""
        return __place[Self.T, _with_mut[origin, True]](self._value_address())

    @always_inline
    def ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The address of the value."""
        return {mlir_value = self._value_address()}

    @deprecated("use 'ptr'")
    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The older name of `ptr`."""
        return self.ptr()

    def count(self) -> UInt64:
        """The number of strong pointers."""
        return UInt64(_count_at(self._block))

    def weak_count(self) -> UInt64:
        """The number of weak pointers."""
        return UInt64(_count_at(_weak_count_of(self._block)) - 1)

    def steal_data(deinit self) -> Pointer[Self.T, MutUntrackedOrigin]:
        """Turns this reference into a plain pointer, without releasing it."""
        return {mlir_value = _advance[Byte](self._block, _value_offset[Self.T])}

    def unsafe_take_allocation(deinit self) -> Allocation[_ArcBlock[Self.T]]:
        """Turns this reference into the memory that holds the value and its counts, without releasing it."""
        return {unsafe_owned_ptr = {mlir_value = self._block}, layout = Layout[_ArcBlock[Self.T]].single()}

    def __is__(self, rhs: Self) -> Bool:
        """Whether both point to the very same value."""
        return _to_integer(self._block) == _to_integer(rhs._block)

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        return self.ptr()[] == other.ptr()[]

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.T, Hashable):
        self[].__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self[].write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        self[].write_repr_to(writer)
        writer.write(")")


struct WeakPointer[T: Movable & Deinitable](ImplicitlyCopyable, RegisterPassable, _NullNiche):
    """Refers to the value of an `ArcPointer` without keeping it alive."""

    var _block: _Address

    def __init__(out self, *, downgrade: ArcPointer[Self.T]):
        """A weak pointer to the value that `downgrade` shares."""
        _retain(_weak_count_of(downgrade._block))
        self._block = downgrade._block

    def __init__(out self, *, copy: Self):
        _retain(_weak_count_of(copy._block))
        self._block = copy._block

    def __deinit__(deinit self):
        """Gives up this reference, and frees the memory if no strong or weak one is left."""
        _release_weak(self._block)

    def try_upgrade(self) -> Optional[ArcPointer[Self.T]]:
        """A strong pointer, if the value is still alive."""
        var seen = _count_at(self._block)
        while seen != 0:
            var exchanged = __mlir_op.`atomic.compare_exchange`[success="acquire", failure="monotonic"](
                self._block, __address_of(seen), (seen + 1)._mlir_value
            )
            if Bool(mlir_value=exchanged):
                return ArcPointer[Self.T](_retained=self._block)
        return None

    def strong_count(self) -> UInt64:
        """The number of strong pointers."""
        return UInt64(_count_at(self._block))

    def weak_count(self) -> UInt64:
        """The number of weak pointers."""
        return UInt64(_count_at(_weak_count_of(self._block)) - Int(_count_at(self._block) > 0))
