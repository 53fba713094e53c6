"""`MaybeUninit`: room for a value whose life is managed by hand."""

from std.sys.info import size_of

from ._raw import _copies_trivially, _fill_bytes, _moves_trivially


struct MaybeUninit[T: AnyType](Defaultable, ImplicitlyCopyable, RegisterPassable where conforms_to(T, RegisterPassable)):
    """Room for a `T`. Copying, moving and destroying it never touch the value as a `T`."""

    comptime __copy_ctor_is_trivial: Bool = _copies_trivially[Self.T]
    comptime __move_ctor_is_trivial: Bool = _moves_trivially[Self.T]

    var _storage: __mlir_type.array[Self.T, __mlir_attr.`1 : index`]

    @always_inline
    def __init__(out self):
        """Room that holds no value yet."""
        __mlir_op.`ownership.initialized`(__address_of(self))

    @always_inline
    def __init__(out self, var value: Self.T) where conforms_to(Self.T, Movable):
        __mlir_op.`ownership.initialized`(__address_of(self))
        __uninitialized_place[Self.T](__address_of(self._storage)) = value^

    @staticmethod
    def zeroed(out result: Self):
        """Room whose bytes are all zero."""
        result = Self()
        _fill_bytes(__address_of(result._storage), 0, size_of[Self.T]())

    @always_inline
    def unsafe_write(mut self, var value: Self.T) where conforms_to(Self.T, Movable):
        """Stores a value, without destroying an earlier one."""
        __uninitialized_place[Self.T](__address_of(self._storage)) = value^

    @always_inline
    def write(mut self, var value: Self.T) where conforms_to(Self.T, Movable):
        """Stores a value of a type that needs no destructor, so that nothing can leak."""
        self.unsafe_ptr().write(value^)

    @always_inline
    def init_from(mut self, var value: Self.T) where conforms_to(Self.T, Movable):
        """The same as `unsafe_write`."""
        self.unsafe_write(value^)

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The address of the room."""
        return {mlir_value = __address_of(self._storage)}

    @always_inline
    def unsafe_assume_init_ref(ref self) -> ref[self] Self.T:
        """The value, which must be there."""
        return __place[Self.T, origin_of(self)](__address_of(self._storage))

    @always_inline
    def unsafe_assume_init(ref self) -> ref[self] Self.T:
        """The same as `unsafe_assume_init_ref`."""
        return self.unsafe_assume_init_ref()

    @always_inline
    def unsafe_assume_init_take(mut self) -> Self.T where conforms_to(Self.T, Movable):
        """Moves out the value, which must be there."""
        return __owned_place[Self.T](__address_of(self._storage))

    @always_inline
    def unsafe_assume_init_destroy(mut self) where conforms_to(Self.T, Deinitable):
        """Destroys the value, which must be there."""
        __mlir_op.`value.destroy`[type=Self.T](__address_of(self._storage))


@deprecated("use 'MaybeUninit'")
comptime UnsafeMaybeUninit = MaybeUninit
"""The older name of `MaybeUninit`."""
