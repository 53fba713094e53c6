"""`Optional`: a value that may be absent."""

from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder, _DeviceType, _PassesByElement, _encode_elements
from std.builtin.rebind import downcast
from std.hash.hasher import Hasher
from std.memory._raw import (
    _Address,
    _NullNiche,
    _NullablePointer,
    _copies_trivially,
    _destroys_trivially,
    _from_integer,
    _moves_trivially,
    _to_integer,
)
from std.os import abort
from std.reflection.type_info import _unqualified_type_name
from std.utils._nicheable import _has_niche, _holds_niche, _write_niche

from .span import _SpanIter

comptime _tag_count[T: AnyType]: Int = Int(0) if _has_niche[T] else Int(1)


@fieldwise_init
struct EmptyOptionalError[T: AnyType](TrivialRegisterPassable, Writable):
    """Raised by `optional[]` when there is no value."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write("EmptyOptionalError[", _unqualified_type_name[Self.T](), "]()")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


struct Optional[T: AnyType](
    Boolable,
    Defaultable,
    EnumLike,
    Copyable where conforms_to(T, Copyable),
    Deinitable where conforms_to(T, Deinitable),
    Equatable where conforms_to(T, Equatable),
    Hashable where conforms_to(T, Hashable),
    ImplicitlyCopyable where conforms_to(T, ImplicitlyCopyable),
    Iterable where conforms_to(T, Copyable),
    IterableOwned where conforms_to(T, Movable & Deinitable),
    Iterator where conforms_to(T, Movable & Deinitable),
    Movable where conforms_to(T, Movable),
    RegisterPassable where conforms_to(T, RegisterPassable),
    Writable where conforms_to(T, Writable),
    _NullablePointer where conforms_to(T, _NullNiche),
    _PassesByElement where conforms_to(T, DevicePassable),
):
    """A `T` or `None`. An optional pointer is as small as a pointer, with null for `None`."""

    comptime Element = Self.T
    """The type of the value, which iteration gives."""
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _SpanIter[
        Self.T, iterable_origin
    ]
    """The type of the iterator that borrows the value, if there is one."""
    comptime IteratorOwnedType = Self
    """The type of the consuming iterator, which is the optional itself."""
    comptime device_type: AnyType = Optional[_DeviceType[Self.T]]

    comptime _enum_case_names = ParameterList.of[StaticString("None"), StaticString("Some")]
    comptime _enum_case_types = TypeList.of[Trait=AnyType, NoneType, Self.T]

    comptime __del__is_trivial: Bool = _destroys_trivially[Self.T]
    comptime __copy_ctor_is_trivial: Bool = _copies_trivially[Self.T]
    comptime __move_ctor_is_trivial: Bool = _moves_trivially[Self.T]

    var _value: __mlir_type.array[Self.T, __mlir_attr.`1 : index`]
    # Whether there is a value; takes no room if `T` has a niche.
    var _tag: __mlir_type.array[Bool, _tag_count[Self.T]._mlir_value]

    @always_inline
    def __init__(out self):
        __mlir_op.`ownership.initialized`(__address_of(self))
        self._mark_empty()

    @implicit
    @always_inline
    def __init__(out self, value: NoneType):
        self = Self()

    @implicit
    @always_inline
    def __init__(out self, var value: Self.T) where conforms_to(Self.T, Movable):
        __mlir_op.`ownership.initialized`(__address_of(self))
        __uninitialized_place[Self.T](__address_of(self._value)) = value^
        self._mark_full()

    def __init__[F: def() -> Self.T, //](out self, *, init_with: F):
        """Has a function build the value in place."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        __uninitialized_place[Self.T](__address_of(self._value)) = init_with()
        self._mark_full()

    def __init__(out self, *, copy: Self) where conforms_to(Self.T, Copyable):
        self = Self()
        if copy:
            __mlir_op.`value.copy`[type=Self.T](__address_of(copy._value), __address_of(self._value))
            self._mark_full()

    def __init__(out self, *, deinit move: Self) where conforms_to(Self.T, Movable):
        self = Self()
        if move:
            __mlir_op.`value.move`[type=Self.T](__address_of(move._value), __address_of(self._value))
            self._mark_full()

    def __deinit__(deinit self) where conforms_to(Self.T, Deinitable):
        if self:
            __mlir_op.`value.destroy`[type=Self.T](__address_of(self._value))

    def deinit_with(deinit self, deinit_func: Some[def(var Self.T)]):
        """Ends the optional's life by handing its value, if any, to a function."""
        if self:
            deinit_func(__owned_place[Self.T](__address_of(self._value)))

    def deinit_assert_empty(deinit self):
        """Ends the life of an optional that holds nothing. Aborts if it holds a value."""
        debug_assert["safe"](not self, "`deinit_assert_empty()` called on a non-empty `Optional`")

    @always_inline
    def _mark_empty(mut self):
        comptime if conforms_to(Self.T, _NullNiche):
            __mlir_op.`memory.store`(_from_integer(0), __address_of(self._value))
        elif _has_niche[Self.T]:
            _write_niche[Self.T](__address_of(self._value))
        else:
            __mlir_op.`memory.store`(__mlir_attr.false, __address_of(self._tag))

    @always_inline
    def _mark_full(mut self):
        comptime if _tag_count[Self.T] == 1:
            __mlir_op.`memory.store`(__mlir_attr.true, __address_of(self._tag))

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it holds a value."""
        comptime if conforms_to(Self.T, _NullNiche):
            return _to_integer(__mlir_op.`memory.load`[_type=_Address](__address_of(self._value))) != 0
        elif _has_niche[Self.T]:
            return not _holds_niche[Self.T](__address_of(self._value))
        else:
            return Bool(mlir_value=__mlir_op.`memory.load`[_type=__mlir_type.i1](__address_of(self._tag)))

    @always_inline
    def _get_enum_discriminant(self) -> Int:
        return Int(self.__bool__())

    @always_inline
    def _unsafe_get_enum_payload[idx: Int](ref self) -> ref[self] Self._enum_case_types[idx]:
        return __place[Self._enum_case_types[idx], origin_of(self)](__address_of(self._value))

    @always_inline
    def __invert__(self) -> Bool:
        """Whether it is empty."""
        return not self.__bool__()

    @always_inline
    def __is__(self, other: NoneType) -> Bool:
        """Whether it is empty, for `x is None`."""
        return not self.__bool__()

    @always_inline
    def __isnot__(self, other: NoneType) -> Bool:
        """Whether it holds a value, for `x is not None`."""
        return self.__bool__()

    @always_inline
    def __eq__(self, other: NoneType) -> Bool:
        return not self.__bool__()

    @always_inline
    def __ne__(self, other: NoneType) -> Bool:
        """Whether it holds a value, for `x != None`."""
        return self.__bool__()

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        if self.__bool__() and other.__bool__():
            return self.unsafe_value() == other.unsafe_value()
        return self.__bool__() == other.__bool__()

    def __ne__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        return not self == other

    @always_inline
    def __getitem__(ref self) raises EmptyOptionalError[Self.T] -> ref[self] Self.T:
        """A reference to the value; raises `EmptyOptionalError` if there is none."""
        if not self:
            raise EmptyOptionalError[Self.T]()
        return self.unsafe_value()

    @always_inline
    def value(ref self) -> ref[self] Self.T:
        """The value. Aborts if there is none."""
        if not self:
            _empty_optional("value")
        return __place[Self.T, origin_of(self)](__address_of(self._value))

    @always_inline
    def unsafe_value(ref self) -> ref[self] Self.T:
        """The value, which must be there."""
        return __place[Self.T, origin_of(self)](__address_of(self._value))

    def take(mut self) -> Self.T where conforms_to(Self.T, Movable):
        """Moves the value out, leaving `None`. Aborts if there is none."""
        if not self:
            _empty_optional("take")
        return self.unsafe_take()

    @always_inline
    def unsafe_take(mut self) -> Self.T where conforms_to(Self.T, Movable):
        """Moves out the value, which must be there, leaving `None`."""
        var value = __owned_place[Self.T](__address_of(self._value))
        self._mark_empty()
        return value^

    def or_else(deinit self, var default: Self.T) -> Self.T where conforms_to(Self.T, Movable & Deinitable):
        """The value, or `default` if there is none."""
        if self:
            return __owned_place[Self.T](__address_of(self._value))
        return default^

    def map[To: Movable, F: def(var Self.T) -> To, //](deinit self, mapper: F) -> Optional[To]:
        """What `mapper` makes of the value, or `None`."""
        if self:
            return Optional[To](mapper(__owned_place[Self.T](__address_of(self._value))))
        return Optional[To]()

    def and_then[To: Movable, F: def(var Self.T) -> Optional[To], //](deinit self, mapper: F) -> Optional[To]:
        """The optional that `mapper` makes of the value, or `None`."""
        if self:
            return mapper(__owned_place[Self.T](__address_of(self._value)))
        return Optional[To]()

    def copied[
        mut: Bool, origin: Origin[mut=mut], U: Copyable, //
    ](self: Optional[Pointer[U, origin]]) -> Optional[U]:
        """A copy of what an optional pointer points to."""
        if self:
            return Optional[U](self.unsafe_value()[].copy())
        return Optional[U]()

    def __iter__(ref self) -> _SpanIter[Self.T, origin_of(self)]:
        return {__address_of(self._value), Int(self.__bool__())}

    def __iter__(var self) -> Self where conforms_to(Self.T, Movable & Deinitable):
        return self^

    def __next__(mut self) raises StopIteration -> Self.T where conforms_to(Self.T, Movable):
        if not self:
            raise StopIteration()
        return self.unsafe_take()

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        """The number of values left, as a lower and an upper bound."""
        var count = Int(self.__bool__())
        return (count, Optional[Int](count))

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.T, Hashable):
        hasher._update_with_simd(Int(self.__bool__()))
        if self:
            self.unsafe_value().__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        if self:
            self.unsafe_value().write_to(writer)
        else:
            writer.write("None")

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        if self:
            self.unsafe_value().write_repr_to(writer)
        else:
            writer.write("None")
        writer.write(")")

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        ref encoded = __place[Optional[_DeviceType[Self.T]], MutUntrackedOrigin](target._mlir_value)
        if self:
            _encode_elements[Self.T](encoder, __address_of(self._value), 1, __address_of(encoded._value))
            encoded._mark_full()
        else:
            encoded._mark_empty()


struct OptionalReg[T: TrivialRegisterPassable](Boolable, Defaultable, TrivialRegisterPassable, _PassesByElement):
    """An optional that is itself trivial, for the fields of trivial structs."""

    comptime device_type: AnyType = OptionalReg[downcast[_DeviceType[Self.T], TrivialRegisterPassable]]

    var _value: __mlir_type.array[Self.T, __mlir_attr.`1 : index`]
    var _tag: __mlir_type.array[Bool, _tag_count[Self.T]._mlir_value]

    @always_inline
    def __init__(out self):
        """Makes an empty optional."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        self._as_optional()._mark_empty()

    @implicit
    @always_inline
    def __init__(out self, value: NoneType):
        self = Self()

    @implicit
    @always_inline
    def __init__(out self, value: Self.T):
        __mlir_op.`ownership.initialized`(__address_of(self))
        __uninitialized_place[Self.T](__address_of(self._value)) = value
        self._as_optional()._mark_full()

    @implicit
    def __init__(out self, optional: Optional[Self.T]):
        self = Self(optional.unsafe_value()) if optional else Self()

    @always_inline
    def _as_optional(ref self) -> ref[self] Optional[Self.T]:
        """The two types are laid out alike."""
        return __place[Optional[Self.T], origin_of(self)](__address_of(self))

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it holds a value."""
        return self._as_optional().__bool__()

    @always_inline
    def __is__(self, other: NoneType) -> Bool:
        """Whether it is empty, for `x is None`."""
        return not self.__bool__()

    @always_inline
    def __isnot__(self, other: NoneType) -> Bool:
        """Whether it holds a value, for `x is not None`."""
        return self.__bool__()

    @always_inline
    def value(self) -> Self.T:
        """The value. Aborts if there is none."""
        if not self.__bool__():
            _empty_optional("value")
        return self.unsafe_value()

    @always_inline
    def unsafe_value(ref self) -> Self.T:
        """The value, which must be there."""
        return __place[Self.T, origin_of(self)](__address_of(self._value))

    @always_inline
    def or_else(self, default: Self.T) -> Self.T:
        """The value, or `default` if there is none."""
        return self.unsafe_value() if self.__bool__() else default

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        self._as_optional()._to_device_type(encoder, target)


@no_inline
def _empty_optional(method: StaticString) -> Never:
    abort("`Optional.", method, "()` called on empty `Optional`")
