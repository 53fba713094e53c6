"""`List`: a growable sequence on the heap."""

from std.builtin.builtin_slice import ContiguousSlice, StridedSlice
from std.builtin.debug_assert import _check_bounds
from std.builtin.rebind import downcast
from std.hash.hasher import Hasher
from std.memory._raw import (
    _Address,
    _advance,
    _allocate,
    _allocate_filled,
    _copy_n,
    _dangling,
    _destroy_n,
    _fill_n,
    _move_n,
    _move_n_backward,
    _reallocate,
    _release,
    _reverse,
    _swap,
)
from std.memory.alloc import Allocation, Layout
from std.origin import _interior
from std.os import abort
from std.reflection.type_info import _unqualified_type_name
from std.sys.info import size_of

from .span import _SpanIter

comptime _ListIter = _SpanIter


struct List[T: AnyType](
    Boolable,
    Defaultable,
    Movable,
    Sized,
    Copyable where conforms_to(T, Copyable),
    Deinitable where conforms_to(T, Deinitable),
    Equatable where conforms_to(T, Equatable),
    Hashable where conforms_to(T, Hashable),
    Iterable where conforms_to(T, Copyable),
    IterableOwned where conforms_to(T, Movable & Deinitable),
    Writable where conforms_to(T, Writable),
):
    """Any number of values of one type, side by side in memory."""

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _SpanIter[
        Self.T, iterable_origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _ListDrain[downcast[Self.T, Movable]]
    """The type of the iterator that consumes the list and moves its elements out."""

    # With no capacity, `_data` dangles and owns nothing.
    var _data: Pointer[Self.T, MutUntrackedOrigin]
    var _len: Int
    var _capacity: Int

    @always_inline
    def __init__(out self):
        self._data = {mlir_value = _dangling[Self.T]()}
        self._len = 0
        self._capacity = 0

    @always_inline
    def __init__(out self, *, capacity: Int):
        """An empty list with room for `capacity` elements."""
        self._data = {mlir_value = _allocate[Self.T](capacity) if capacity != 0 else _dangling[Self.T]()}
        self._len = 0
        self._capacity = capacity

    @always_inline
    def __init__(out self, *, length: Int, fill: Self.T) where conforms_to(Self.T, Copyable):
        """A list of `length` copies of `fill`."""
        self._data = {mlir_value = _allocate_filled(length, fill) if length != 0 else _dangling[Self.T]()}
        self._len = length
        self._capacity = length

    def __init__[F: def(Int) -> Self.T, //](out self, *, length: Int, fill_with: F):
        """Makes each element by calling a function with its position."""
        self = Self(unsafe_uninit_length=length)
        for i in range(length):
            __uninitialized_place[Self.T](_advance[Self.T](self._data._mlir_value, i)) = fill_with(i)

    @always_inline
    def __init__(out self, *, unsafe_uninit_length: Int):
        """A list whose elements the caller initializes before any use."""
        self = Self(capacity=unsafe_uninit_length)
        self._len = unsafe_uninit_length

    @always_inline
    def __init__(out self, *, __list_literal__: NoneType):
        self = Self()

    def __init__(out self, var *elements: Self.T, __list_literal__: NoneType) where conforms_to(Self.T, Movable):
        self = Self(unsafe_uninit_length=elements.__len__())
        for i in range(self._len):
            __mlir_op.`value.move`[type=Self.T](elements._address(i), _advance[Self.T](self._data._mlir_value, i))
        __mlir_op.`ownership.consumed`(__address_of(elements))

    def __init__(out self, span: Span[Self.T, _]) where conforms_to(Self.T, Copyable):
        """Copies the elements of a span."""
        self = Self(unsafe_uninit_length=span._len)
        _copy_n[Self.T](self._data._mlir_value, span._data, span._len)

    def __init__[
        I: Iterable, iterable_mut: Bool, iterable_origin: Origin[mut=iterable_mut], //
    ](out self: List[I.IteratorType[iterable_origin].Element], ref[iterable_origin] iterable: I):
        """Collects what an iterable yields."""
        self = _collect(iterable.__iter__())

    def __init__[I: IterableOwned, //](out self: List[I.IteratorOwnedType.Element], var iterable: I):
        """Collects what an iterable gives up."""
        self = _collect(iterable^.__iter__())

    def __init__(out self, *, copy: Self) where conforms_to(Self.T, Copyable):
        self = Self(unsafe_uninit_length=copy._len)
        _copy_n[Self.T](self._data._mlir_value, copy._data._mlir_value, copy._len)

    @always_inline
    def __deinit__(deinit self) where conforms_to(Self.T, Deinitable):
        _destroy_n[Self.T](self._data._mlir_value, self._len)
        if self._capacity != 0:
            _release[Self.T](self._data._mlir_value, self._capacity)

    def deinit_with(var self, deinit_func: Some[def(var Self.T)]):
        """Ends the list's life by handing each element to a function."""
        for i in range(self._len):
            deinit_func(__owned_place[Self.T](_advance[Self.T](self._data._mlir_value, i)))
        self^._free_storage()

    @always_inline
    def _free_storage(deinit self):
        """Ends the life of a list whose elements have been moved out."""
        if self._capacity != 0:
            _release[Self.T](self._data._mlir_value, self._capacity)

    @always_inline
    def __len__(self) -> Int:
        """The number of elements."""
        return self._len

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._len != 0

    @__was_field
    @always_inline
    def capacity(self) -> Int:
        """How many elements fit before the list has to move."""
        return self._capacity

    def byte_length(self) -> Int:
        """The size of the elements in bytes."""
        return self._len * size_of[Self.T]()

    @always_inline
    def __getitem__(ref self, idx: Int) -> ref[_interior[origin_of(self)]] Self.T:
        """A reference to the element at `idx`; a negative or too large index aborts, if checks are on."""
        _check_bounds(idx, self._len)
        return __place[Self.T, origin_of(self)](
            __mlir_op.`memory.offset`[type=Self.T, owned=True](self._data._mlir_value, idx._mlir_value)
        )

    @always_inline
    def __getitem__[I: Indexer, //](ref self, idx: I) -> ref[_interior[origin_of(self)]] Self.T:
        return self[index(idx)]

    @always_inline
    def __getitem__(ref self, slc: ContiguousSlice) -> Span[Self.T, origin_of(self)]:
        return self._span()[slc]

    def __getitem__(self, slc: StridedSlice) -> Self where conforms_to(Self.T, Copyable):
        var start, end, step = slc.indices(self._len)
        var positions = range(start, end, step)
        var result = Self(capacity=positions.__len__())
        for i in positions:
            result.append(self.unsafe_get(i).copy())
        return result^

    @always_inline
    def unsafe_get(ref self, idx: Int) -> ref[self] Self.T:
        """An element, without a bounds check."""
        return __place[Self.T, origin_of(self)](_advance[Self.T](self._data._mlir_value, idx))

    @always_inline
    def unsafe_set(mut self, idx: Int, var value: Self.T) where conforms_to(Self.T, Movable & Deinitable):
        """Replaces an element, without a bounds check."""
        __place[Self.T, origin_of(self)](_advance[Self.T](self._data._mlir_value, idx)) = value^

    @always_inline
    def unsafe_ptr(ref self) -> Pointer[Self.T, origin_of(self)]:
        """The address of the first element, valid until the list grows."""
        return {mlir_value = self._data._mlir_value}

    @always_inline
    def _span(ref self) -> Span[Self.T, origin_of(self)]:
        return {_address = self._data._mlir_value, length = self._len}

    def unsafe_take_allocation(mut self) -> Allocation[Self.T]:
        """Empties the list, leaving it to the caller to destroy the elements and release their memory."""
        var data = self._data._mlir_value if self._capacity != 0 else _allocate[Self.T](0)
        var layout = Layout[Self.T](count=self._capacity)
        self._data = {mlir_value = _dangling[Self.T]()}
        self._len = 0
        self._capacity = 0
        return {unsafe_owned_ptr = {mlir_value = data}, layout = layout}

    @__removed("1.1")
    @deprecated("use 'unsafe_take_allocation'")
    def steal_data(mut self) -> Pointer[Self.T, MutUntrackedOrigin]:
        return self.unsafe_take_allocation().unsafe_leak()

    @always_inline
    def __iter__(ref self) -> _SpanIter[Self.T, origin_of(self)]:
        return {self._data._mlir_value, self._len}

    @always_inline
    def __iter__(var self) -> Self.IteratorOwnedType where conforms_to(Self.T, Movable & Deinitable):
        return {self^}

    @always_inline
    def __reversed__(ref self) -> _SpanIter[Self.T, origin_of(self), False]:
        """An iterator from the last element to the first."""
        return {self._data._mlir_value, self._len}

    @always_inline
    def reserve(mut self, capacity: Int) where conforms_to(Self.T, Movable):
        """Makes room for `capacity` elements in all."""
        if capacity > self._capacity:
            self._data._mlir_value = _reallocate[Self.T](self._data._mlir_value, self._len, self._capacity, capacity)
            self._capacity = capacity

    @always_inline
    def _grow_to_hold(mut self, length: Int) where conforms_to(Self.T, Movable):
        """Like `reserve`, but at least doubles, so that repeated growth takes linear time."""
        if length > self._capacity:
            self.reserve(max(length, self._capacity * 2))

    @__appends("_len")
    @always_inline
    def append(mut self, var value: Self.T) where conforms_to(Self.T, Movable):
        """Adds an element at the end."""
        var length = self._len
        if length == self._capacity:
            var doubled = length * 2 + Int(length == 0)
            self._data._mlir_value = _reallocate[Self.T](self._data._mlir_value, length, length, doubled)
            self._capacity = doubled
        __uninitialized_place[Self.T](_advance[Self.T](self._data._mlir_value, length)) = value^
        self._len = length + 1

    @always_inline
    def insert(mut self, i: Int, var value: Self.T) where conforms_to(Self.T, Movable):
        """Adds an element before position `i`, which may be the length."""
        _check_bounds(i, self._len + 1)
        self._grow_to_hold(self._len + 1)
        var gap = _advance[Self.T](self._data._mlir_value, i)
        _move_n_backward[Self.T](_advance[Self.T](gap, 1), gap, self._len - i)
        __uninitialized_place[Self.T](gap) = value^
        self._len += 1

    def extend(mut self, var other: Self) where conforms_to(Self.T, Movable):
        """Moves the elements of another list to the end."""
        self._grow_to_hold(self._len + other._len)
        _move_n[Self.T](_advance[Self.T](self._data._mlir_value, self._len), other._data._mlir_value, other._len)
        self._len += other._len
        other^._free_storage()

    def extend(mut self, elements: Span[Self.T, _]) where conforms_to(Self.T, Copyable):
        """Copies the elements of a span to the end."""
        self._grow_to_hold(self._len + elements._len)
        _copy_n[Self.T](_advance[Self.T](self._data._mlir_value, self._len), elements._data, elements._len)
        self._len += elements._len

    def extend[
        dtype: DType, width: SIMDLength, //
    ](mut self: List[Scalar[dtype]], value: SIMD[dtype, width], *, count: Int = Int(width)):
        """Adds the first `count` lanes of a vector at the end."""
        _check_bounds(count, Int(width) + 1)
        for lane in range(count):
            self.append(value[lane])

    @always_inline
    def pop(mut self) -> Self.T where conforms_to(Self.T, Movable):
        """Removes the last element and returns it."""
        var last = self._len - 1
        _check_bounds(last, self._len)
        self._len = last
        return __owned_place[Self.T](_advance[Self.T](self._data._mlir_value, last))

    @always_inline
    def pop(mut self, i: Int) -> Self.T where conforms_to(Self.T, Movable):
        """Removes the element at position `i` and returns it."""
        _check_bounds(i, self._len)
        var gap = _advance[Self.T](self._data._mlir_value, i)
        var value = __owned_place[Self.T](gap)
        self._len -= 1
        _move_n[Self.T](gap, _advance[Self.T](gap, 1), self._len - i)
        return value^

    @always_inline
    def clear(mut self) where conforms_to(Self.T, Deinitable):
        """Removes every element, keeping the capacity."""
        _destroy_n[Self.T](self._data._mlir_value, self._len)
        self._len = 0

    def shrink(mut self, new_length: Int) where conforms_to(Self.T, Deinitable):
        """Removes the elements from position `new_length` on."""
        if UInt(new_length) > UInt(self._len):
            abort("cannot shrink a list of length ", self._len, " to ", new_length)
        _destroy_n[Self.T](_advance[Self.T](self._data._mlir_value, new_length), self._len - new_length)
        self._len = new_length

    def resize(mut self, new_length: Int, fill: Self.T) where conforms_to(Self.T, Copyable & Deinitable):
        """Changes the length, removing elements or adding copies of `fill`."""
        var before = self._len
        self.resize(unsafe_uninit_length=new_length)
        _fill_n[Self.T](_advance[Self.T](self._data._mlir_value, before), fill, new_length - before)

    def resize(mut self, *, length: Int, fill: Self.T) where conforms_to(Self.T, Copyable & Deinitable):
        self.resize(length, fill)

    def resize(mut self, *, unsafe_uninit_length: Int) where conforms_to(Self.T, Movable & Deinitable):
        """Changes the length, leaving any new elements for the caller to initialize."""
        if unsafe_uninit_length <= self._len:
            self.shrink(unsafe_uninit_length)
        else:
            self._grow_to_hold(unsafe_uninit_length)
            self._len = unsafe_uninit_length

    def reverse(mut self) where conforms_to(Self.T, Movable):
        """Reverses the elements in place."""
        _reverse[Self.T](self._data._mlir_value, self._len)

    @always_inline
    def swap_elements(mut self, a: Int, b: Int) where conforms_to(Self.T, Movable):
        """Exchanges two elements."""
        _check_bounds(a, self._len)
        _check_bounds(b, self._len)
        if a != b:
            _swap[Self.T](_advance[Self.T](self._data._mlir_value, a), _advance[Self.T](self._data._mlir_value, b))

    def index(
        self, value: Self.T, start: Int = 0, stop: Optional[Int] = None
    ) raises -> Int where conforms_to(Self.T, Equatable):
        """The first position of `value` within `start:stop`. Raises if there is none."""
        var position = self.try_index(value, start, stop)
        if not position:
            raise Error("ValueError: Given element is not in list")
        return position.unsafe_value()

    def try_index(
        self, value: Self.T, start: Int = 0, stop: Optional[Int] = None
    ) -> Optional[Int] where conforms_to(Self.T, Equatable):
        """The first position of `value` within `start:stop`, or `None`."""
        var first, end = ContiguousSlice(start, stop).indices(self._len)
        for i in range(first, end):
            if self.unsafe_get(i) == value:
                return i
        return None

    def count(self, value: Self.T) -> Int where conforms_to(Self.T, Equatable):
        """How many elements equal `value`."""
        var matches = 0
        for element in self:
            matches += Int(element == value)
        return matches

    def __contains__(self, value: Self.T) -> Bool where conforms_to(Self.T, Equatable):
        """Whether some element equals `value`."""
        return self._span().__contains__(value)

    def __add__(self, var other: Self) -> Self where conforms_to(Self.T, Copyable):
        """A new list with copies of these elements, followed by the elements of `other`."""
        var result = Self(capacity=self._len + other._len)
        result.extend(self._span())
        result.extend(other^)
        return result^

    def __iadd__(mut self, var other: Self) where conforms_to(Self.T, Movable):
        """Moves the elements of `other` onto the end."""
        self.extend(other^)

    def __mul__(self, times: Int) -> Self where conforms_to(Self.T, Copyable):
        """A new list of the elements repeated `times` times; empty if `times` is not positive."""
        var result = Self(capacity=self._len * max(times, 0))
        for _ in range(times):
            result.extend(self._span())
        return result^

    def __imul__(mut self, times: Int) where conforms_to(Self.T, Copyable & Deinitable):
        """Repeats the elements `times` times in place; empties the list if `times` is not positive."""
        self = self * times

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        return self._span()._equals(other._data._mlir_value, other._len)

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.T, Hashable):
        self._span().__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self._span()._write_elements[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        self._span()._write_elements[as_repr=True](writer)
        writer.write(")")


def _collect[I: Iterator, //](var iterator: I) -> List[I.Element]:
    var result = List[I.Element](capacity=iterator.bounds()[0])
    while True:
        try:
            result.append(iterator.__next__())
        except:
            return result^


struct _ListDrain[T: Movable](IterableOwned, Iterator, Sized):
    """Moves the elements out of a list. Made only for elements that can be destroyed."""

    comptime Element = Self.T
    comptime IteratorOwnedType = Self

    var _data: _Address
    var _start: Int
    var _end: Int
    var _capacity: Int

    @always_inline
    def __init__(out self, var list: List[Self.T]):
        self._data = list._data._mlir_value
        self._start = 0
        self._end = list._len
        self._capacity = list._capacity
        __mlir_op.`ownership.consumed`(__address_of(list))

    def __deinit__(deinit self):
        _destroy_n[Self.T](_advance[Self.T](self._data, self._start), self._end - self._start)
        if self._capacity != 0:
            _release[Self.T](self._data, self._capacity)

    @always_inline
    def __iter__(var self) -> Self:
        return self^

    @always_inline
    def __next__(mut self) raises StopIteration -> Self.T:
        var start = self._start
        if start >= self._end:
            raise StopIteration()
        self._start = start + 1
        return __owned_place[Self.T](_advance[Self.T](self._data, start))

    def __len__(self) -> Int:
        return self._end - self._start

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self.__len__(), Optional[Int](self.__len__()))
