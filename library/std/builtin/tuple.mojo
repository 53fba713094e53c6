"""`Tuple`: a fixed number of values of any types."""

from std.hash.hasher import Hasher
from std.memory._raw import (
    _Address,
    _also_copies_trivially,
    _also_destroys_trivially,
    _also_moves_trivially,
)


struct Tuple[*element_types: Movable](
    Movable,
    Sized,
    Comparable where element_types.all_conforms_to[Comparable](),
    Copyable where element_types.all_conforms_to[Copyable](),
    Defaultable where element_types.all_conforms_to[Defaultable](),
    Deinitable where element_types.all_conforms_to[Deinitable](),
    Equatable where element_types.all_conforms_to[Equatable](),
    Hashable where element_types.all_conforms_to[Hashable](),
    ImplicitlyCopyable where element_types.all_conforms_to[ImplicitlyCopyable](),
    RegisterPassable where element_types.all_conforms_to[RegisterPassable](),
    Writable where element_types.all_conforms_to[Writable](),
):
    """Values of the given types, indexed at compile time."""

    comptime Ts = Self.element_types
    """The types of the elements."""

    comptime _length = Self.element_types.length

    comptime __del__is_trivial: Bool = Bool(
        mlir_value=__mlir_op.`list.reduce`(Self.element_types.values, __mlir_attr.true, _also_destroys_trivially)
    )
    comptime __copy_ctor_is_trivial: Bool = Bool(
        mlir_value=__mlir_op.`list.reduce`(Self.element_types.values, __mlir_attr.true, _also_copies_trivially)
    )
    comptime __move_ctor_is_trivial: Bool = Bool(
        mlir_value=__mlir_op.`list.reduce`(Self.element_types.values, __mlir_attr.true, _also_moves_trivially)
    )

    var _storage: __mlir_type.pack[Self.element_types.values]

    def __init__(out self) where Self.element_types.all_conforms_to[Defaultable]():
        """Makes a tuple with each element at its type's default value."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self._length):
            __uninitialized_place[Self.element_types[i]](
                Self._element[i](__address_of(self._storage))
            ) = Self.element_types[i]()

    def __init__(out self, var *args: *Self.element_types):
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self._length):
            __mlir_op.`value.move`[type=Self.element_types[i]](
                __address_of(args[i]), Self._element[i](__address_of(self._storage))
            )
        __mlir_op.`ownership.consumed`(__address_of(args))

    def __init__(out self, *, copy: Self) where Self.element_types.all_conforms_to[Copyable]():
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self._length):
            __mlir_op.`value.copy`[type=Self.element_types[i]](
                Self._element[i](__address_of(copy._storage)), Self._element[i](__address_of(self._storage))
            )

    def __init__(out self, *, deinit move: Self):
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self._length):
            __mlir_op.`value.move`[type=Self.element_types[i]](
                Self._element[i](__address_of(move._storage)), Self._element[i](__address_of(self._storage))
            )

    def __deinit__(deinit self) where Self.element_types.all_conforms_to[Deinitable]():
        comptime for i in range(Self._length):
            __mlir_op.`value.destroy`[type=Self.element_types[i]](Self._element[i](__address_of(self._storage)))

    @always_inline
    def deinit_with[handler: def[index: Int](var element: Self.element_types[index]) capturing](deinit self):
        """Ends the tuple's life by handing each element to `handler`, with its position as a parameter."""
        comptime for i in range(Self._length):
            handler[i](__owned_place[Self.element_types[i]](Self._element[i](__address_of(self._storage))))

    @always_inline
    def deinit_with[F: def[index: Int](var Self.element_types[index]), //](deinit self, handler: F):
        comptime for i in range(Self._length):
            handler[i](__owned_place[Self.element_types[i]](Self._element[i](__address_of(self._storage))))

    @always_inline
    def consume_elements[handler: def[index: Int](var element: Self.element_types[index]) capturing](var self):
        """The same as `deinit_with`."""
        self^.deinit_with[handler]()

    @always_inline
    def consume_elements[F: def[index: Int](var Self.element_types[index]), //](var self, handler: F):
        self^.deinit_with(handler)

    @staticmethod
    @always_inline("builtin")
    def _element[idx: Int](storage: _Address) -> _Address:
        return __mlir_op.`memory.field`[
            type=__mlir_type.pack[Self.element_types.values], index=idx._mlir_value
        ](storage)

    @staticmethod
    @always_inline("builtin")
    def __len__() -> Int:
        """The number of elements."""
        return Self._length

    @always_inline("builtin")
    def __len__(self) -> Int:
        return Self._length

    @always_inline
    def __getitem_param__[idx: Int](ref self) -> ref[self] Self.element_types[idx]:
        """A reference to the element at the compile-time position `idx`."""
        return __place[Self.element_types[idx], origin_of(self)](Self._element[idx](__address_of(self._storage)))

    @always_inline
    def first_of[T: AnyType](ref self) -> ref[self] T:
        """The first element that is a `T`."""
        comptime position = Self.element_types._index_of[T]()
        comptime assert position >= 0, "the tuple has no element of this type"
        return __place[T, origin_of(self)](Self._element[position](__address_of(self._storage)))

    def reverse(deinit self, out result: Tuple[*Self.element_types.reverse()]):
        """Moves the elements to a tuple that has them in the opposite order."""
        __mlir_op.`ownership.initialized`(__address_of(result))
        comptime for i in range(Self._length):
            __mlir_op.`value.move`[type=Self.element_types[i]](
                Self._element[i](__address_of(self._storage)),
                result._element[Self._length - 1 - i](__address_of(result._storage)),
            )

    def concat[
        *Ts: Movable
    ](
        deinit self,
        var other: Tuple[*Ts],
        out result: Tuple[*TypeList._concat[Self.element_types.values, Ts.values]()],
    ):
        """Moves these elements, and then those of `other`, to one tuple."""
        __mlir_op.`ownership.initialized`(__address_of(result))
        comptime for i in range(Self._length):
            __mlir_op.`value.move`[type=Self.element_types[i]](
                Self._element[i](__address_of(self._storage)), result._element[i](__address_of(result._storage))
            )
        comptime for i in range(Ts.length):
            __mlir_op.`value.move`[type=Ts[i]](
                __address_of(other[i]), result._element[Self._length + i](__address_of(result._storage))
            )
        __mlir_op.`ownership.consumed`(__address_of(other))

    def __contains__[T: Equatable, //](self, value: T) -> Bool:
        """Whether an element of the same type equals `value`."""
        comptime for i in range(Self._length):
            comptime if Self.element_types[i] == T:
                if __rebind[T](self[i]) == value:
                    return True
        return False

    def __eq__(self, other: Self) -> Bool where Self.element_types.all_conforms_to[Equatable]():
        comptime for i in range(Self._length):
            if self[i] != other[i]:
                return False
        return True

    def __lt__(self, other: Self) -> Bool where Self.element_types.all_conforms_to[Comparable]():
        """Whether it is less at the first element that differs; `False` if none does."""
        comptime for i in range(Self._length):
            if self[i] != other[i]:
                return self[i] < other[i]
        return False

    def __hash__(self, mut hasher: Some[Hasher]) where Self.element_types.all_conforms_to[Hashable]():
        comptime for i in range(Self._length):
            self[i].__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where Self.element_types.all_conforms_to[Writable]():
        writer.write("(")
        comptime for i in range(Self._length):
            comptime if i > 0:
                writer.write(", ")
            self[i].write_to(writer)
        comptime if Self._length == 1:
            writer.write(",")
        writer.write(")")

    def write_repr_to(self, mut writer: Some[Writer]) where Self.element_types.all_conforms_to[Writable]():
        writer.write(reflect[Self].name(), "(")
        comptime for i in range(Self._length):
            comptime if i > 0:
                writer.write(", ")
            self[i].write_repr_to(writer)
        comptime if Self._length == 1:
            writer.write(",")
        writer.write(")")
