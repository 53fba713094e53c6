"""Heap allocation: a `Layout` says what to allocate, an `Allocation` owns the result."""

from std.os import abort
from std.reflection.type_info import _unqualified_type_name
from std.sys.info import align_of, size_of

from ._raw import _allocate_elements


struct Alignment(Equatable, TrivialRegisterPassable, Writable):
    """A power of two that an address is a multiple of."""

    var _bytes: Int

    @always_inline("builtin")
    def __init__(out self, *, _bytes: Int):
        """An alignment of a number of bytes, which is not checked."""
        self._bytes = _bytes

    @staticmethod
    @always_inline("builtin")
    def of[T: AnyType]() -> Self:
        """The least that a `T` needs."""
        return Self(_bytes=align_of[T]())

    @staticmethod
    @always_inline("builtin")
    def of_bytes[bytes: Int]() -> Self:
        """A given number of bytes."""
        return Self(_bytes=bytes)

    @always_inline("builtin")
    def bytes(self) -> Int:
        """The number of bytes."""
        return self._bytes

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self._bytes)


struct Layout[T: AnyType, *, alignment: Alignment = Alignment.of[T]()](TrivialRegisterPassable, Writable):
    """The element count and alignment of an allocation."""

    var _count: Int
    # The parameter, unless a greater one was given at run time as before Mojo 1.2.
    var _alignment: Int

    @always_inline
    def __init__(out self, *, count: Int):
        comptime bytes = Self.alignment.bytes()
        comptime assert (bytes & (bytes - 1)) == 0, "alignment must be a power of two"
        comptime assert bytes >= align_of[Self.T](), "alignment is less than the type needs"
        self._count = count
        self._alignment = bytes

    @always_inline
    def __init__(out self, *, length: Int):
        self = Self(count=length)

    def __init__(out self, *, count: Int, alignment: Int):
        """Aborts unless `alignment` is a power of two that is enough for `T`."""
        if not Self.is_valid_alignment(alignment):
            abort("alignment ", alignment, " is not a power of two of at least ", align_of[Self.T]())
        self._count = count
        self._alignment = max(alignment, Self.alignment.bytes())

    @staticmethod
    @always_inline
    def is_valid_alignment(alignment: Int) -> Bool:
        """Whether `alignment` is a power of two that is enough for `T`."""
        return alignment >= align_of[Self.T]() and (alignment & (alignment - 1)) == 0

    @staticmethod
    def aligned[bytes: Int](*, count: Int) -> Self:
        """A layout whose alignment is checked at compile time."""
        comptime assert (bytes & (bytes - 1)) == 0, "alignment must be a power of two"
        comptime assert bytes >= align_of[Self.T](), "alignment is less than the type needs"
        return Self(count=count, alignment=bytes)

    @staticmethod
    def single() -> Self:
        """The layout of one value."""
        return Self(count=1)

    @always_inline
    def count(self) -> Int:
        """The number of elements."""
        return self._count

    @always_inline
    def alignment(self) -> Int:
        """The alignment in bytes."""
        return self._alignment

    def as_byte_layout(self) -> Layout[Byte, alignment=Self.alignment]:
        """The same size and alignment, counted in bytes."""
        return {count = self._count * size_of[Self.T](), alignment = self._alignment}

    def write_to(self, mut writer: Some[Writer]):
        writer.write("Layout[", _unqualified_type_name[Self.T](), ", alignment=", self._alignment, "]")
        writer.write("(count=", self._count, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


struct Allocation[T: AnyType, *, alignment: Alignment = Alignment.of[T]()](
    Movable, Writable, not Deinitable else "release it with 'dealloc(allocation^)' or call 'unsafe_leak()'"
):
    """Heap memory that must be released explicitly. It does not track what is stored in it."""

    var _pointer: Pointer[Self.T, MutUntrackedOrigin]
    var _layout: Layout[Self.T, alignment=Self.alignment]

    @always_inline
    def __init__(
        out self, *, unsafe_owned_ptr: Pointer[Self.T, MutUntrackedOrigin], layout: Layout[Self.T, alignment=Self.alignment]
    ):
        """Takes over memory that was allocated with `layout`."""
        self._pointer = unsafe_owned_ptr
        self._layout = layout

    @implicit
    def __init__(out self, var managed: ManagedAllocation[Self.T, alignment=Self.alignment]):
        """Goes back to explicit release."""
        self = managed^.into_allocation()

    @always_inline
    def layout(self) -> Layout[Self.T, alignment=Self.alignment]:
        """What was allocated."""
        return self._layout

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The first element, which may be uninitialized."""
        return {mlir_value = self._pointer._mlir_value}

    @always_inline
    def unsafe_span(ref self) -> Span[Self.T, origin_of(self)]:
        """All the elements, which may be uninitialized."""
        return {_address = self._pointer._mlir_value, length = self._layout._count}

    @always_inline
    def unsafe_leak(deinit self) -> Pointer[Self.T, MutUntrackedOrigin]:
        """Gives up ownership without releasing the memory."""
        return self._pointer

    def into_thin(deinit self) -> ThinAllocation[Self.T]:
        """Forgets the layout, to be the size of a pointer."""
        return ThinAllocation[Self.T](unsafe_owned_ptr=self._pointer)

    def into_managed(var self) -> ManagedAllocation[Self.T, alignment=Self.alignment]:
        """Has the memory released after its last use."""
        return ManagedAllocation[Self.T, alignment=Self.alignment](self^)

    @deprecated("use 'into_managed'")
    def into_deletable(var self) -> ManagedAllocation[Self.T, alignment=Self.alignment]:
        """The older name of `into_managed`."""
        return self^.into_managed()

    def write_to(self, mut writer: Some[Writer]):
        writer.write("Allocation(", self._pointer, ", ", self._layout, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


struct ThinAllocation[T: AnyType](
    Movable, Writable, not Deinitable else "release it with 'dealloc(allocation^.unsafe_with_layout(layout))'"
):
    """An `Allocation` whose owner remembers the layout."""

    var _pointer: Pointer[Self.T, MutUntrackedOrigin]

    def __init__(out self, *, unsafe_owned_ptr: Pointer[Self.T, MutUntrackedOrigin]):
        """Takes over memory that came from `alloc`."""
        self._pointer = unsafe_owned_ptr

    @deprecated("use 'unsafe_owned_ptr='")
    def __init__(out self, *, unsafe_assume_ownership: Pointer[Self.T, MutUntrackedOrigin]):
        self._pointer = unsafe_assume_ownership

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The first element, which may be uninitialized."""
        return {mlir_value = self._pointer._mlir_value}

    def unsafe_leak(deinit self) -> Pointer[Self.T, MutUntrackedOrigin]:
        """Gives up ownership without releasing the memory."""
        return self._pointer

    def unsafe_with_layout[
        alignment: Alignment, //
    ](deinit self, layout: Layout[Self.T, alignment=alignment]) -> Allocation[Self.T, alignment=alignment]:
        """Pairs the memory with the layout that it was allocated with."""
        return {unsafe_owned_ptr = self._pointer, layout = layout}

    def write_to(self, mut writer: Some[Writer]):
        writer.write("ThinAllocation[", _unqualified_type_name[Self.T](), "](", self._pointer, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


struct ManagedAllocation[T: AnyType, *, alignment: Alignment = Alignment.of[T]()](Movable):
    """An `Allocation` that is released after its last use. Its elements are not destroyed."""

    var _allocation: Allocation[Self.T, alignment=Self.alignment]

    def __init__(out self, var allocation: Allocation[Self.T, alignment=Self.alignment]):
        """Takes over an allocation, to release it after its last use."""
        self._allocation = allocation^

    def __deinit__(deinit self):
        """Releases the memory, without destroying the elements."""
        dealloc(self._allocation^)

    def layout(self) -> Layout[Self.T, alignment=Self.alignment]:
        """What was allocated."""
        return self._allocation._layout

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The first element, which may be uninitialized."""
        return {mlir_value = self._allocation._pointer._mlir_value}

    @always_inline
    def unsafe_span(ref self) -> Span[Self.T, origin_of(self)]:
        """All the elements, which may be uninitialized."""
        return {_address = self._allocation._pointer._mlir_value, length = self.layout()._count}

    def into_allocation(deinit self) -> Allocation[Self.T, alignment=Self.alignment]:
        """Goes back to explicit release."""
        return self._allocation^


@deprecated("use 'ManagedAllocation'")
comptime DeletableAllocation = ManagedAllocation
"""The older name of `ManagedAllocation`."""


def alloc[
    T: AnyType, /, *, alignment: Alignment = Alignment.of[T]()
](layout: Layout[T, alignment=alignment]) -> Allocation[T, alignment=alignment]:
    """Allocates uninitialized memory. Aborts if there is none."""
    var pointer = unsafe_alloc[T](layout._count, alignment=layout._alignment)
    return {unsafe_owned_ptr = pointer, layout = layout}


@deprecated("use 'alloc(Layout[T](count=n))' or 'unsafe_alloc[T](n)'")
def alloc[T: AnyType, /](count: Int, *, alignment: Int = align_of[T]()) -> Pointer[T, MutUntrackedOrigin]:
    return unsafe_alloc[T](count, alignment=alignment)


def unsafe_alloc[
    T: AnyType, /
](count: Int, *, alignment: Int = align_of[T]()) -> Pointer[T, MutUntrackedOrigin]:
    """Allocates uninitialized memory that the caller releases with `unsafe_free`."""
    return {mlir_value = _allocate_elements(count, size_of[T](), alignment)}


def dealloc[alignment: Alignment, //, T: AnyType, /](var allocation: Allocation[T, alignment=alignment]):
    """Releases memory, without destroying what it holds."""
    allocation^.unsafe_leak().unsafe_free()
