"""`Deque`: a sequence that grows and shrinks quickly at both ends."""

from std.bit import next_power_of_two
from std.builtin.builtin_slice import ContiguousSlice
from std.builtin.debug_assert import _check_bounds
from std.hash.hasher import Hasher
from std.memory._raw import _Address, _advance, _allocate, _destroy_n, _move_n, _swap
from std.origin import _interior
from std.os import abort
from std.reflection.type_info import _unqualified_type_name

from .span import _write_value

comptime _UNBOUNDED = -1


struct Deque[ElementType: Movable](
    Boolable,
    Movable,
    Sized,
    Copyable where conforms_to(ElementType, Copyable),
    Deinitable where conforms_to(ElementType, Deinitable),
    Equatable where conforms_to(ElementType, Equatable),
    Hashable where conforms_to(ElementType, Hashable),
    Iterable where conforms_to(ElementType, Copyable),
    IterableOwned where conforms_to(ElementType, Deinitable),
    Writable where conforms_to(ElementType, Writable),
):
    """A double-ended queue in a ring buffer.

    One with a `maxlen` drops an element from the other end when it would grow past that.
    """

    comptime default_capacity: Int = 64
    """The capacity, and the minimum capacity, of a deque that is given none."""
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _DequeIter[
        Self.ElementType, iterable_origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _DequeDrain[Self.ElementType]
    """The type of the iterator that consumes the deque and moves its elements out."""

    comptime _can_destroy = conforms_to(Self.ElementType, Deinitable)
    comptime _can_copy = conforms_to(Self.ElementType, Copyable)
    comptime _can_compare = conforms_to(Self.ElementType, Equatable)

    var _data: Pointer[Self.ElementType, MutUntrackedOrigin]
    var _head: Int
    # One past the last element. That slot is always free, so `_head == _tail` means empty.
    var _tail: Int
    # A power of two.
    var _capacity: Int
    var _min_capacity: Int
    var _maxlen: Int
    var _shrink: Bool

    def __init__(
        out self,
        *,
        var elements: Optional[List[Self.ElementType]] = None,
        capacity: Int = Self.default_capacity,
        min_capacity: Int = Self.default_capacity,
        maxlen: Int = _UNBOUNDED,
        shrink: Bool = True,
    ):
        """With `shrink`, memory is given back as the deque empties, down to `min_capacity`."""
        self._head = 0
        self._tail = 0
        self._capacity = next_power_of_two(capacity) if capacity > 0 else Self.default_capacity
        self._min_capacity = next_power_of_two(min_capacity) if min_capacity > 0 else Self.default_capacity
        self._maxlen = maxlen if maxlen > 0 else _UNBOUNDED
        self._shrink = shrink
        if 0 < maxlen and maxlen < self._capacity:
            self._capacity = next_power_of_two(maxlen + 1)
        self._data = {mlir_value = _allocate[Self.ElementType](self._capacity)}
        if elements:
            self.extend(elements.unsafe_take())
        __mlir_op.`ownership.consumed`(__address_of(elements))

    def __init__(out self, var *values: Self.ElementType, __list_literal__: NoneType = None):
        self = Self(capacity=max(values.__len__() + 1, Self.default_capacity))
        for i in range(values.__len__()):
            self.append(__owned_place[Self.ElementType](__address_of(values[i])))
        __mlir_op.`ownership.consumed`(__address_of(values))

    def __init__(out self, *, copy: Self) where Self._can_copy:
        self = copy._empty_like(copy._capacity)
        for element in copy:
            self.append(element.copy())

    def __deinit__(deinit self) where Self._can_destroy:
        self._destroy_elements()
        self._data.unsafe_free()

    def deinit_with(deinit self, deinit_func: Some[def(var Self.ElementType)]):
        """Ends the deque's life by handing each element to a function."""
        for i in range(self.__len__()):
            deinit_func(__owned_place[Self.ElementType](self._address(i)))
        self._data.unsafe_free()

    def _empty_like(self, capacity: Int) -> Self:
        return Self(capacity=capacity, min_capacity=self._min_capacity, maxlen=self._maxlen, shrink=self._shrink)

    def _destroy_elements(self):
        for i in range(self.__len__()):
            _destroy_n[Self.ElementType](self._address(i), 1)

    @always_inline
    def _wrap(self, slot: Int) -> Int:
        return slot & (self._capacity - 1)

    @always_inline
    def _address(self, position: Int) -> _Address:
        return self._data.unsafe_offset(self._wrap(self._head + position))._mlir_value

    @always_inline
    def _at(ref self, position: Int) -> ref[self] Self.ElementType:
        return __place[Self.ElementType, origin_of(self)](self._address(position))

    @no_inline
    def _move_to_ring(mut self, capacity: Int, length: Int):
        var ring = _allocate[Self.ElementType](capacity)
        var before_wrap = min(length, self._capacity - self._head)
        _move_n[Self.ElementType](ring, self._address(0), before_wrap)
        _move_n[Self.ElementType](
            _advance[Self.ElementType](ring, before_wrap), self._data._mlir_value, length - before_wrap
        )
        self._data.unsafe_free()
        self._data = {mlir_value = ring}
        self._capacity = capacity
        self._head = 0
        self._tail = length

    @always_inline
    def _grow_if_full(mut self):
        """Restores the free slot after an element was added."""
        if self._head == self._tail:
            self._move_to_ring(self._capacity * 2, self._capacity)

    @always_inline
    def _shrink_if_sparse(mut self):
        if self._shrink and self._capacity > self._min_capacity and self.__len__() <= self._capacity >> 2:
            self._move_to_ring(self._capacity >> 1, self.__len__())

    @always_inline
    def _take_first(mut self) -> Self.ElementType:
        var address = self._address(0)
        self._head = self._wrap(self._head + 1)
        return __owned_place[Self.ElementType](address)

    @always_inline
    def _take_last(mut self) -> Self.ElementType:
        self._tail = self._wrap(self._tail - 1)
        return self._data.unsafe_offset(self._tail).unsafe_take_pointee()

    @staticmethod
    @always_inline
    def _drop(var element: Self.ElementType):
        comptime if Self._can_destroy:
            _ = element^
        else:
            __mlir_op.`ownership.consumed`(__address_of(element))
            abort("a Deque cannot drop an element that is not Deinitable to stay within 'maxlen'")

    @always_inline
    def __len__(self) -> Int:
        """The number of elements."""
        return self._wrap(self._tail - self._head)

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._head != self._tail

    @always_inline
    def __getitem__(ref self, idx: Int) -> ref[_interior[origin_of(self)]] Self.ElementType:
        """A reference to element `idx` from the left; outside `0 <= idx < len` it aborts, if checks are on."""
        _check_bounds(idx, self.__len__())
        return self._at(idx)

    @always_inline
    def __getitem__[I: Indexer, //](ref self, idx: I) -> ref[_interior[origin_of(self)]] Self.ElementType:
        return self[index(idx)]

    def __iter__(ref self) -> _DequeIter[Self.ElementType, origin_of(self)]:
        return {self._data._mlir_value, self._capacity - 1, self._head, self.__len__()}

    def __iter__(var self) -> _DequeDrain[Self.ElementType] where Self._can_destroy:
        return {self^}

    def __reversed__(ref self) -> _DequeIter[Self.ElementType, origin_of(self), False]:
        """An iterator from the right end to the left."""
        return {self._data._mlir_value, self._capacity - 1, self._tail - 1, self.__len__()}

    def append(mut self, var value: Self.ElementType):
        """Adds an element at the right."""
        if self.__len__() == self._maxlen:
            Self._drop(self._take_first())
        self._data.unsafe_offset(self._tail).unsafe_write(value^)
        self._tail = self._wrap(self._tail + 1)
        self._grow_if_full()

    def appendleft(mut self, var value: Self.ElementType):
        """Adds an element at the left."""
        if self.__len__() == self._maxlen:
            Self._drop(self._take_last())
        self._head = self._wrap(self._head - 1)
        self._data.unsafe_offset(self._head).unsafe_write(value^)
        self._grow_if_full()

    def _make_room_for[*, at_left: Bool](mut self, values: List[Self.ElementType]) -> Int:
        """Drops what `maxlen` would, and grows at most once. Returns how many of the values were dropped."""
        var surplus = 0 if self._maxlen == _UNBOUNDED else self.__len__() + values._len - self._maxlen
        while surplus > 0 and self:
            Self._drop(self._take_last() if at_left else self._take_first())
            surplus -= 1
        var skipped = max(surplus, 0)
        for i in range(skipped):
            Self._drop(__owned_place[Self.ElementType](__address_of(values.unsafe_get(i))))
        var length = self.__len__() + values._len - skipped
        if length >= self._capacity:
            self._move_to_ring(next_power_of_two(length + 1), self.__len__())
        return skipped

    def extend(mut self, var values: List[Self.ElementType]):
        """Adds the elements of a list at the right."""
        for i in range(self._make_room_for[at_left=False](values), values._len):
            self.append(__owned_place[Self.ElementType](__address_of(values.unsafe_get(i))))
        values^._free_storage()

    def extendleft(mut self, var values: List[Self.ElementType]):
        """Adds the elements of a list at the left, one by one, which reverses them."""
        for i in range(self._make_room_for[at_left=True](values), values._len):
            self.appendleft(__owned_place[Self.ElementType](__address_of(values.unsafe_get(i))))
        values^._free_storage()

    def insert(mut self, idx: Int, var value: Self.ElementType) raises where Self._can_destroy:
        """Adds an element before position `idx`, which may be the length. Raises at `maxlen`."""
        var length = self.__len__()
        if length == self._maxlen:
            raise Error("IndexError: Deque is already at its maximum size")
        _check_bounds(idx, length + 1)
        if idx <= length >> 1:
            self._head = self._wrap(self._head - 1)
            for i in range(idx):
                _move_n[Self.ElementType](self._address(i), self._address(i + 1), 1)
        else:
            self._tail = self._wrap(self._tail + 1)
            for i in range(length, idx, -1):
                _move_n[Self.ElementType](self._address(i), self._address(i - 1), 1)
        __uninitialized_place[Self.ElementType](self._address(idx)) = value^
        self._grow_if_full()

    def pop(mut self) raises -> Self.ElementType:
        """Removes the rightmost element and returns it. Raises if there is none."""
        self._expect_element()
        var element = self._take_last()
        self._shrink_if_sparse()
        return element^

    def popleft(mut self) raises -> Self.ElementType:
        """Removes the leftmost element and returns it. Raises if there is none."""
        self._expect_element()
        var element = self._take_first()
        self._shrink_if_sparse()
        return element^

    def peek(self) raises -> Self.ElementType where Self._can_copy:
        """A copy of the rightmost element. Raises if there is none."""
        self._expect_element()
        return self._at(self.__len__() - 1).copy()

    def peekleft(self) raises -> Self.ElementType where Self._can_copy:
        """A copy of the leftmost element. Raises if there is none."""
        self._expect_element()
        return self._at(0).copy()

    @always_inline
    def _expect_element(self) raises:
        if not self:
            raise Error("IndexError: Deque is empty")

    def remove(mut self, value: Self.ElementType) raises where Self._can_compare and Self._can_destroy:
        """Removes the first element that equals `value`. Raises if there is none."""
        var position = self.index(value)
        var length = self.__len__()
        _destroy_n[Self.ElementType](self._address(position), 1)
        if position < length >> 1:
            for i in range(position, 0, -1):
                _move_n[Self.ElementType](self._address(i), self._address(i - 1), 1)
            self._head = self._wrap(self._head + 1)
        else:
            for i in range(position, length - 1):
                _move_n[Self.ElementType](self._address(i), self._address(i + 1), 1)
            self._tail = self._wrap(self._tail - 1)
        self._shrink_if_sparse()

    def clear(mut self) where Self._can_destroy:
        """Removes every element, and goes back to the least capacity."""
        self._destroy_elements()
        self._move_to_ring(self._min_capacity, 0)

    def reverse(mut self):
        """Reverses the elements in place."""
        var last = self.__len__() - 1
        for i in range(self.__len__() >> 1):
            _swap[Self.ElementType](self._address(i), self._address(last - i))

    def rotate(mut self, n: Int = 1):
        """Moves `n` elements from the right end to the left, or the other way if `n` is negative."""
        var length = self.__len__()
        var rightward = n % length
        if rightward <= length >> 1:
            for _ in range(rightward):
                self.appendleft(self._take_last())
        else:
            for _ in range(length - rightward):
                self.append(self._take_first())

    def index(
        self, value: Self.ElementType, start: Int = 0, stop: Optional[Int] = None
    ) raises -> Int where Self._can_compare:
        """The first position of `value` within `start:stop`. Raises if there is none."""
        var first, end = ContiguousSlice(start, stop).indices(self.__len__())
        for i in range(first, end):
            if self._at(i) == value:
                return i
        raise Error("ValueError: Given element is not in deque")

    def count(self, value: Self.ElementType) -> Int where Self._can_compare:
        """How many elements equal `value`."""
        var matches = 0
        for element in self:
            matches += Int(element == value)
        return matches

    def __contains__(self, value: Self.ElementType) -> Bool where Self._can_compare:
        """Whether some element equals `value`."""
        for element in self:
            if element == value:
                return True
        return False

    def __add__(self, other: Self) -> Self where Self._can_copy:
        """A copy with the elements of `other` appended; past `maxlen`, the leftmost are dropped."""
        var result = Self(copy=self)
        result += other
        return result^

    def __iadd__(mut self, other: Self) where Self._can_copy:
        """Appends copies of the elements of `other`; past `maxlen`, the leftmost are dropped."""
        for element in other:
            self.append(element.copy())

    def __mul__(self, n: Int) -> Self where Self._can_copy:
        """A deque of the elements repeated `n` times, within `maxlen`; empty if `n` is not positive."""
        var result = self._empty_like(self._capacity if n > 0 else self._min_capacity)
        for _ in range(n):
            result += self
        return result^

    def __imul__(mut self, n: Int) where Self._can_copy and Self._can_destroy:
        """Repeats the elements `n` times in place, within `maxlen`; empties it if `n` is not positive."""
        self = self * n

    def __eq__(self, other: Self) -> Bool where Self._can_compare:
        if self.__len__() != other.__len__():
            return False
        for i in range(self.__len__()):
            if self._at(i) != other._at(i):
                return False
        return True

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.ElementType, Hashable):
        hasher._update_with_simd(self.__len__())
        for element in self:
            element.__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.ElementType, Writable):
        self._write_elements[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.ElementType, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        self._write_elements[as_repr=True](writer)
        writer.write(")")

    def _write_elements[
        *, as_repr: Bool
    ](self, mut writer: Some[Writer]) where conforms_to(Self.ElementType, Writable):
        writer.write("[")
        for i in range(self.__len__()):
            if i > 0:
                writer.write(", ")
            _write_value[as_repr=as_repr](self._at(i), writer)
        writer.write("]")


@fieldwise_init
struct _DequeIter[mut: Bool, //, T: Movable, origin: Origin[mut=mut], forward: Bool = True](
    Sized,
    TrivialRegisterPassable,
    Iterable where conforms_to(T, Copyable),
    Iterator where conforms_to(T, Copyable),
):
    """Yields references to `_remaining` elements of a ring, from `_slot` on."""

    comptime Element = Self.T
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = Self

    var _ring: _Address
    var _mask: Int
    var _slot: Int
    var _remaining: Int

    @always_inline
    def __iter__(ref self) -> Self:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> ref[Self.origin] Self.T:
        if self._remaining == 0:
            raise StopIteration()
        var slot = self._slot & self._mask
        self._slot += 1 if Self.forward else -1
        self._remaining -= 1
        return __place[Self.T, Self.origin](_advance[Self.T](self._ring, slot))

    def __len__(self) -> Int:
        return self._remaining

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self._remaining, Optional[Int](self._remaining))


@fieldwise_init
struct _DequeDrain[T: Movable](IterableOwned, Iterator, Sized):
    """Moves the elements out of a deque. Made only for elements that can be destroyed."""

    comptime Element = Self.T
    comptime IteratorOwnedType = Self

    var _deque: Deque[Self.T]

    def __deinit__(deinit self):
        comptime assert conforms_to(Self.T, Deinitable), "the elements must be Deinitable"
        _ = self._deque^

    def __iter__(var self) -> Self:
        return self^

    def __next__(mut self) raises StopIteration -> Self.T:
        if not self._deque:
            raise StopIteration()
        return self._deque._take_first()

    def __len__(self) -> Int:
        return self._deque.__len__()

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self.__len__(), Optional[Int](self.__len__()))
