"""C's unions."""

from std.sys import align_of, size_of


struct UnsafeUnion[*Ts: Movable & Deinitable](ImplicitlyCopyable, Writable):
    """Room for one of several trivial types, laid out as in C. Nothing records which of them it holds."""

    var _storage: __mlir_type.union[Self.Ts.values]

    @always_inline
    def __init__(out self, *, unsafe_uninitialized: Tuple[]):
        """Leaves the bytes uninitialized."""
        __mlir_op.`ownership.initialized`(__address_of(self))

    @always_inline
    def __init__[T: Movable](out self, var value: T):
        __mlir_op.`ownership.initialized`(__address_of(self))
        self.unsafe_set(value^)

    @always_inline
    def unsafe_ptr[T: AnyType](ref self) -> Pointer[T, origin_of(self)]:
        """Returns the address of the bytes, as that of a `T`."""
        comptime assert Self.Ts.contains[T](), "the type is not one of the union's"
        return {mlir_value = __address_of(self)}

    @always_inline
    def unsafe_get[T: AnyType](ref self) -> ref[self] T:
        """Views the bytes as a `T`."""
        return self.unsafe_ptr[T]()[]

    @always_inline
    def unsafe_take[T: Movable](mut self) -> T:
        """Moves the bytes out as a `T`."""
        return self.unsafe_ptr[T]().unsafe_take_pointee()

    @always_inline
    def unsafe_set[T: Movable](mut self, var value: T):
        """Overwrites the bytes with a value."""
        self.unsafe_ptr[T]().unsafe_write(value^)

    def write_to(self, mut writer: Some[Writer]):
        writer.write("UnsafeUnion[")
        comptime for i in range(Self.Ts.length):
            writer.write(", " if i > 0 else "", reflect[Self.Ts[i]].name())
        writer.write("](size=", size_of[Self](), ", align=", align_of[Self](), ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
