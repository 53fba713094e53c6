"""The types of variadic arguments. The compiler builds their values at each call."""

from std.os import abort

from .parameter_lists import ParameterList, TypeList
from .rebind import downcast

comptime _element_origin[
    mut: Bool, //, origin: Origin[mut=mut], holder: __mlir_type.origin, is_owned: Bool
]: Origin[mut=mut] = Origin[mut=mut](mlir_origin=holder) if is_owned else origin
"""Owned elements die with the list that holds them, so a reference to one has to keep that list alive."""


@always_inline
def _address_in_table(table: __mlir_type.pointer, index: Int) -> __mlir_type.pointer:
    var entry = __mlir_op.`memory.offset`[type=__mlir_type.pointer](table, index._mlir_value)
    return __mlir_op.`memory.load`[_type=__mlir_type.pointer](entry)


@always_inline
def _element_address[
    T: AnyType
](elements: __mlir_type.pointer, indirect: __mlir_type.i1, index: Int) -> __mlir_type.pointer:
    if Bool(mlir_value=indirect):
        return _address_in_table(elements, index)
    return __mlir_op.`memory.offset`[type=T](elements, index._mlir_value)


@always_inline
def _destroy_element[T: AnyType](address: __mlir_type.pointer):
    comptime assert conforms_to(T, Deinitable), "owned arguments that are not Deinitable need 'consume_elements'"
    _ = __owned_place[downcast[T, Deinitable]](address)


def _write_element[T: AnyType, //, as_repr: Bool](mut writer: Some[Writer], element: T, index: Int):
    if index > 0:
        writer.write_string(", ")
    comptime if as_repr:
        __rebind[downcast[T, Writable]](element).write_repr_to(writer)
    else:
        __rebind[downcast[T, Writable]](element).write_to(writer)


@fieldwise_init
struct _VariadicListIterator[mut: Bool, //, T: AnyType, origin: Origin[mut=mut]](TrivialRegisterPassable):
    var _elements: __mlir_type.pointer
    var _indirect: __mlir_type.i1
    var _position: Int
    var _count: Int

    @always_inline
    def __iter__(self) -> Self:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> ref[Self.origin] Self.T:
        if self._position >= self._count:
            raise StopIteration()
        var address = _element_address[Self.T](self._elements, self._indirect, self._position)
        self._position += 1
        return __place[Self.T, Self.origin](address)


struct VariadicList[
    elt_is_mutable: Bool, origin: Origin[mut=elt_is_mutable], //, element_type: AnyType, is_owned: Bool
](RegisterPassable, Sized, Writable where conforms_to(element_type, Writable)):
    """The arguments that `*args: T` receives."""

    var _elements: __mlir_type.pointer
    var _count: __mlir_type.index
    var _indirect: __mlir_type.i1

    comptime _origin_within[holder: __mlir_type.origin] = _element_origin[Self.origin, holder, Self.is_owned]

    @always_inline
    def __deinit__(deinit self):
        """Destroys the arguments if it owns them."""
        comptime if Self.is_owned:
            for i in range(len(self)):
                _destroy_element[Self.element_type](self._address(i))

    @always_inline
    def __len__(self) -> Int:
        """The number of arguments."""
        return Int(mlir_value=self._count)

    @always_inline
    def _address(self, index: Int) -> __mlir_type.pointer:
        return _element_address[Self.element_type](self._elements, self._indirect, index)

    @always_inline
    def __getitem__(ref self, index: Int) -> ref[Self._origin_within[origin_of(self)._mlir_origin]] Self.element_type:
        """A reference to the argument at `index`; aborts if that is negative or past the end."""
        if UInt(index) >= UInt(len(self)):
            abort("the index is outside the variadic arguments")
        return __place[Self.element_type, Self._origin_within[origin_of(self)._mlir_origin]](self._address(index))

    @always_inline
    def __iter__(
        ref self,
    ) -> _VariadicListIterator[Self.element_type, Self._origin_within[origin_of(self)._mlir_origin]]:
        """An iterator over references to the arguments, in order."""
        return {self._elements, self._indirect, 0, len(self)}

    @always_inline
    def consume_elements[F: def(Int, var Self.element_type), //](deinit self, handler: F):
        """Hands each owned element to `handler`, with its position."""
        comptime assert Self.is_owned, "only the elements of 'var *args' can be consumed"
        for i in range(len(self)):
            handler(i, __owned_place[Self.element_type](self._address(i)))

    def _write[as_repr: Bool](self, mut writer: Some[Writer]):
        writer.write_string("(")
        for i in range(len(self)):
            _write_element[as_repr](writer, self[i], i)
        writer.write_string(")")

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.element_type, Writable):
        self._write[False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.element_type, Writable):
        writer.write("VariadicList[", reflect[Self.element_type].name(), "](")
        self._write[True](writer)
        writer.write_string(")")


struct VariadicPack[
    elt_is_mutable: Bool,
    origin: Origin[mut=elt_is_mutable],
    //,
    is_owned: Bool,
    element_trait: __mlir_type.trait,
    *element_types: element_trait,
](RegisterPassable, Writable where element_types.all_conforms_to[Writable]()):
    """The arguments, each of its own type, that `*args: *Ts` receives."""

    comptime Ts = Self.element_types
    """The types of the arguments."""

    var _elements: __mlir_type.pointer

    comptime _origin_within[holder: __mlir_type.origin] = _element_origin[Self.origin, holder, Self.is_owned]

    @always_inline
    def __init__(out self, value: __mlir_type.pointer, /) where not Self.is_owned:
        """Borrows the same arguments as the pack whose `_value` this is."""
        self._elements = value

    @__was_field
    @always_inline
    def _value(self) -> __mlir_type.pointer:
        return self._elements

    @always_inline
    def __deinit__(deinit self):
        """Destroys the arguments if it owns them."""
        comptime if Self.is_owned:
            comptime for i in range(Self.__len__()):
                _destroy_element[Self.element_types[i]](self._address(i))

    @staticmethod
    @always_inline("builtin")
    def __len__() -> Int:
        """Returns the number of arguments. It is static so that it can be used at compile time."""
        return Self.element_types.length

    @always_inline
    def _address(self, index: Int) -> __mlir_type.pointer:
        return _address_in_table(self._elements, index)

    @always_inline
    def __getitem_param__[
        index: Int
    ](ref self) -> ref[Self._origin_within[origin_of(self)._mlir_origin]] Self.element_types[index]:
        """A reference to the argument at the compile-time position `index`."""
        return __place[
            Self.element_types[index], Self._origin_within[origin_of(self)._mlir_origin]
        ](self._address(index))

    @always_inline
    def consume_elements[handler: def[index: Int](var element: Self.element_types[index]) capturing](deinit self):
        """Hands each owned element to `handler`, with its position as a parameter."""
        comptime assert Self.is_owned, "only the elements of 'var *args' can be consumed"
        comptime for i in range(Self.__len__()):
            handler[i](__owned_place[Self.element_types[i]](self._address(i)))

    @always_inline
    def consume_elements[F: def[index: Int](var Self.element_types[index]), //](deinit self, handler: F):
        comptime assert Self.is_owned, "only the elements of 'var *args' can be consumed"
        comptime for i in range(Self.__len__()):
            handler[i](__owned_place[Self.element_types[i]](self._address(i)))

    def _write[as_repr: Bool](self, mut writer: Some[Writer]):
        writer.write_string("(")
        comptime for i in range(Self.__len__()):
            _write_element[as_repr](writer, self[i], i)
        writer.write_string(")")

    def write_to(self, mut writer: Some[Writer]) where Self.element_types.all_conforms_to[Writable]():
        self._write[False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where Self.element_types.all_conforms_to[Writable]():
        self._write[True](writer)
