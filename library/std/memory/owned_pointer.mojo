"""`OwnedPointer`: one value on the heap, with one owner."""

from std.origin import _interior
from std.reflection.type_info import _unqualified_type_name

from ._raw import _Address, _NullNiche, _allocate, _release
from .alloc import Allocation, Layout


struct OwnedPointer[T: AnyType](
    RegisterPassable,
    Deinitable where conforms_to(T, Deinitable),
    Writable where conforms_to(T, Writable),
    _NullNiche,
):
    """Owns a value on the heap, and destroys it along with itself."""

    var _address: _Address

    def __init__(out self, var value: Self.T) where conforms_to(Self.T, Movable):
        self._address = _allocate[Self.T](1)
        __uninitialized_place[Self.T](self._address) = value^

    def __init__(out self, *, copy_value: Self.T) where conforms_to(Self.T, Copyable):
        self._address = _allocate[Self.T](1)
        __mlir_op.`value.copy`[type=Self.T](__address_of(copy_value), self._address)

    def __init__(out self, *, other: Self) where conforms_to(Self.T, Copyable):
        self = Self(copy_value=other[])

    def __init__(out self, *, unsafe_from_raw_pointer: Pointer[Self.T, _]):
        """Takes over an initialized value in memory from `unsafe_alloc`."""
        self._address = unsafe_from_raw_pointer._mlir_value

    def __deinit__(deinit self) where conforms_to(Self.T, Deinitable):
        __mlir_op.`value.destroy`[type=Self.T](self._address)
        _release[Self.T](self._address, 1)

    @always_inline
    def __getitem__(ref self) -> ref[_interior[origin_of(self)]] Self.T:
        """A reference to the value."""
        return __place[Self.T, origin_of(self)](self._address)

    @always_inline
    def ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The address of the value."""
        return {mlir_value = self._address}

    @deprecated("use 'ptr'")
    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The older name of `ptr`."""
        return self.ptr()

    def into_inner(deinit self) -> Self.T where conforms_to(Self.T, Movable):
        """Moves the value off the heap."""
        var value = __owned_place[Self.T](self._address)
        _release[Self.T](self._address, 1)
        return value^

    def unsafe_take_allocation(deinit self) -> Allocation[Self.T]:
        """Leaves it to the caller to destroy the value and release its memory."""
        return {unsafe_owned_ptr = {mlir_value = self._address}, layout = Layout[Self.T].single()}

    @__removed("1.1")
    @deprecated("use 'into_inner'")
    def take(var self) -> Self.T where conforms_to(Self.T, Movable):
        return self^.into_inner()

    @__removed("1.1")
    @deprecated("use 'unsafe_take_allocation'")
    def steal_data(deinit self) -> Pointer[Self.T, MutUntrackedOrigin]:
        return {mlir_value = self._address}

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self[].write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        self[].write_repr_to(writer)
        writer.write(")")
