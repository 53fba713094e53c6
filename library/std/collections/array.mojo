"""`Array`: a fixed number of values, stored inline."""

from std.builtin.builtin_slice import ContiguousSlice
from std.builtin.debug_assert import _check_bounds
from std.builtin.device_passable import DeviceTypeEncoder, _DeviceType, _PassesByElement, _encode_elements
from std.builtin.rebind import downcast
from std.hash.hasher import Hasher
from std.memory._raw import (
    _advance,
    _copies_trivially,
    _copy_n,
    _destroy_n,
    _destroys_trivially,
    _fill_n,
    _move_n,
    _moves_trivially,
)
from std.memory.maybe_uninit import MaybeUninit
from std.os import abort
from std.reflection.type_info import _unqualified_type_name

from .span import _SpanIter


struct Array[T: AnyType, length: Int](
    Sized,
    _PassesByElement,
    Comparable where conforms_to(T, Comparable),
    Copyable where conforms_to(T, Copyable),
    Defaultable where conforms_to(T, Defaultable),
    Deinitable where conforms_to(T, Deinitable),
    Equatable where conforms_to(T, Equatable),
    Hashable where conforms_to(T, Hashable),
    Iterable where conforms_to(T, Copyable),
    IterableOwned where conforms_to(T, Movable & Deinitable),
    Movable where conforms_to(T, Movable),
    Writable where conforms_to(T, Writable),
):
    """Exactly `length` values of one type, with no heap memory of its own."""

    comptime ElementType = Self.T
    """The type of the elements."""
    comptime type = Self.T
    """The type of the elements, the same as `ElementType`."""
    comptime size = Self.length
    """The number of elements, the same as `length`."""
    comptime device_type: AnyType = Array[_DeviceType[Self.T], Self.length]
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _SpanIter[
        Self.T, iterable_origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _ArrayDrain[downcast[Self.T, Movable], Self.length]
    """The type of the iterator that consumes the array and moves its elements out."""

    comptime __del__is_trivial: Bool = _destroys_trivially[Self.T]
    comptime __copy_ctor_is_trivial: Bool = _copies_trivially[Self.T]
    comptime __move_ctor_is_trivial: Bool = _moves_trivially[Self.T]

    var _storage: __mlir_type.array[Self.T, Self.length._mlir_value]

    def __init__(out self) where conforms_to(Self.T, Defaultable):
        __mlir_op.`ownership.initialized`(__address_of(self))
        for i in range(Self.length):
            __uninitialized_place[Self.T](_advance[Self.T](__address_of(self._storage), i)) = Self.T()

    @always_inline
    def __init__(out self, *, uninitialized: Bool):
        """Leaves the elements for the caller to initialize before any use."""
        __mlir_op.`ownership.initialized`(__address_of(self))

    @always_inline
    def __init__[batch_size: Int = 64](out self, *, fill: Self.T) where conforms_to(Self.T, Copyable):
        """Copies one value into every element. Unrolling is left to the optimizer."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        _fill_n[Self.T](__address_of(self._storage), fill, Self.length)

    @always_inline
    def __init__[F: def(Int) -> Self.T, //](out self, *, fill_with: F):
        """Makes each element by calling a function with its position."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        for i in range(Self.length):
            __uninitialized_place[Self.T](_advance[Self.T](__address_of(self._storage), i)) = fill_with(i)

    def __init__(
        out self, *, var unsafe_assume_initialized: Array[MaybeUninit[Self.T], Self.length]
    ) where conforms_to(Self.T, Movable):
        """Takes over elements that were initialized one by one."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        _move_n[Self.T](
            __address_of(self._storage), __address_of(unsafe_assume_initialized._storage), Self.length
        )
        __mlir_op.`ownership.consumed`(__address_of(unsafe_assume_initialized))

    @always_inline
    def __init__(out self, var *elements: Self.T, __list_literal__: NoneType) where conforms_to(Self.T, Movable):
        if elements.__len__() != Self.length:
            _wrong_literal_length(elements.__len__(), Self.length)
        __mlir_op.`ownership.initialized`(__address_of(self))
        for i in range(Self.length):
            __mlir_op.`value.move`[type=Self.T](
                __address_of(elements[i]), _advance[Self.T](__address_of(self._storage), i)
            )
        __mlir_op.`ownership.consumed`(__address_of(elements))

    def __init__(out self, *, copy: Self) where conforms_to(Self.T, Copyable):
        __mlir_op.`ownership.initialized`(__address_of(self))
        _copy_n[Self.T](__address_of(self._storage), __address_of(copy._storage), Self.length)

    def __init__(out self, *, deinit move: Self) where conforms_to(Self.T, Movable):
        __mlir_op.`ownership.initialized`(__address_of(self))
        _move_n[Self.T](__address_of(self._storage), __address_of(move._storage), Self.length)

    def __deinit__(deinit self) where conforms_to(Self.T, Deinitable):
        _destroy_n[Self.T](__address_of(self._storage), Self.length)

    def deinit_with(deinit self, deinit_func: Some[def(var Self.T)]):
        """Ends the array's life by handing each element to a function."""
        for i in range(Self.length):
            deinit_func(__owned_place[Self.T](_advance[Self.T](__address_of(self._storage), i)))

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of elements."""
        return Self.length

    @always_inline
    def __getitem__(ref self, idx: Int) -> ref[self] Self.T:
        """A reference to the element at `idx`; a negative or too large index aborts, if checks are on."""
        _check_bounds(idx, Self.length)
        return __place[Self.T, origin_of(self)](_advance[Self.T](__address_of(self._storage), idx))

    @always_inline
    def __getitem__[I: Indexer, //](ref self, idx: I) -> ref[self] Self.T:
        return self[index(idx)]

    @always_inline
    def __getitem__(ref self, slc: ContiguousSlice) -> Span[Self.T, origin_of(self)]:
        return self._span()[slc]

    @always_inline
    def unsafe_get[I: Indexer, //](ref self, idx: I) -> ref[self] Self.T:
        """An element, without a bounds check."""
        return __place[Self.T, origin_of(self)](_advance[Self.T](__address_of(self._storage), index(idx)))

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The address of the first element."""
        return {mlir_value = __address_of(self._storage)}

    @always_inline
    def _span(ref self) -> Span[Self.T, origin_of(self)]:
        return {_address = __address_of(self._storage), length = Self.length}

    @always_inline
    def __iter__(ref self) -> _SpanIter[Self.T, origin_of(self)]:
        return {__address_of(self._storage), Self.length}

    def __iter__(var self) -> Self.IteratorOwnedType where conforms_to(Self.T, Movable & Deinitable):
        return {self^}

    @always_inline
    def __reversed__(ref self) -> _SpanIter[Self.T, origin_of(self), False]:
        """An iterator from the last element to the first."""
        return {__address_of(self._storage), Self.length}

    def concat[
        other_length: Int, //
    ](deinit self, var other: Array[Self.T, other_length], out result: Array[Self.T, Self.length + other_length]) where (
        conforms_to(Self.T, Movable)
    ):
        """The elements of this array, then those of the other."""
        result = {uninitialized = True}
        var start = __address_of(result._storage)
        _move_n[Self.T](start, __address_of(self._storage), Self.length)
        _move_n[Self.T](_advance[Self.T](start, Self.length), __address_of(other._storage), other_length)
        __mlir_op.`ownership.consumed`(__address_of(other))

    def repeat[
        times: Int
    ](deinit self, out result: Array[Self.T, Self.length * times]) where conforms_to(Self.T, Copyable):
        """The elements, `times` times over."""
        comptime assert times > 0, "an array must be repeated at least once"
        result = {uninitialized = True}
        var start = __address_of(result._storage)
        for i in range(times - 1):
            _copy_n[Self.T](_advance[Self.T](start, i * Self.length), __address_of(self._storage), Self.length)
        _move_n[Self.T](_advance[Self.T](start, (times - 1) * Self.length), __address_of(self._storage), Self.length)

    def __lt__(self, other: Self) -> Bool where conforms_to(Self.T, Comparable):
        """The first element that differs decides."""
        for i in range(Self.length):
            if self.unsafe_get(i) != other.unsafe_get(i):
                return self.unsafe_get(i) < other.unsafe_get(i)
        return False

    def __contains__(self, value: Self.T) -> Bool where conforms_to(Self.T, Equatable):
        """Whether some element equals `value`."""
        return self._span().__contains__(value)

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        return self._span()._equals(__address_of(other._storage), Self.length)

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.T, Hashable):
        self._span().__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self._span()._write_elements[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write("Array[", _unqualified_type_name[Self.T](), ", ", Self.length, "](")
        self._span()._write_elements[as_repr=True](writer)
        writer.write(")")

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        _encode_elements[Self.T](encoder, __address_of(self._storage), Self.length, target._mlir_value)


struct _ArrayDrain[T: Movable, length: Int](IterableOwned, Iterator, Sized):
    """Moves the elements out of an array. Made only for elements that can be destroyed."""

    comptime Element = Self.T
    comptime IteratorOwnedType = Self

    var _storage: __mlir_type.array[Self.T, Self.length._mlir_value]
    var _start: Int

    def __init__(out self, var array: Array[Self.T, Self.length]):
        __mlir_op.`ownership.initialized`(__address_of(self))
        self._start = 0
        _move_n[Self.T](__address_of(self._storage), __address_of(array._storage), Self.length)
        __mlir_op.`ownership.consumed`(__address_of(array))

    def __init__(out self, *, deinit move: Self):
        __mlir_op.`ownership.initialized`(__address_of(self))
        var start = move._start
        self._start = start
        _move_n[Self.T](
            _advance[Self.T](__address_of(self._storage), start),
            _advance[Self.T](__address_of(move._storage), start),
            Self.length - start,
        )

    def __deinit__(deinit self):
        _destroy_n[Self.T](_advance[Self.T](__address_of(self._storage), self._start), Self.length - self._start)

    def __iter__(var self) -> Self:
        return self^

    @always_inline
    def __next__(mut self) raises StopIteration -> Self.T:
        var start = self._start
        if start >= Self.length:
            raise StopIteration()
        self._start = start + 1
        return __owned_place[Self.T](_advance[Self.T](__address_of(self._storage), start))

    def __len__(self) -> Int:
        return Self.length - self._start

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self.__len__(), Optional[Int](self.__len__()))


@no_inline
def _wrong_literal_length(given: Int, length: Int) -> Never:
    abort("an array of length ", length, " cannot be made from ", given, " elements")
