"""`LinkedList`: a sequence whose elements never move."""

from std.builtin.debug_assert import _check_bounds
from std.hash.hasher import Hasher
from std.memory._raw import _Address, _allocate, _destroy_n, _from_integer, _release, _to_integer
from std.origin import _interior
from std.reflection.type_info import _unqualified_type_name

from .span import _write_value


@fieldwise_init
struct _Link[T: Movable](Boolable, TrivialRegisterPassable):
    """The address of a node, or null."""

    var _node: _Address

    @always_inline
    def __init__(out self):
        self._node = _from_integer(0)

    @always_inline
    def __bool__(self) -> Bool:
        return _to_integer(self._node) != 0

    @always_inline
    def __getitem__(self) -> ref[MutUntrackedOrigin] Node[Self.T]:
        return __place[Node[Self.T], MutUntrackedOrigin](self._node)

    @always_inline
    def value(self) -> _Address:
        return __address_of(self[].value)


struct Node[ElementType: Movable](
    Deinitable where conforms_to(ElementType, Deinitable), Writable where conforms_to(ElementType, Writable)
):
    """An element of a `LinkedList`, with links to its neighbours."""

    var prev: _Link[Self.ElementType]
    """The link to the node before, which is null if there is none."""
    var next: _Link[Self.ElementType]
    """The link to the node after, which is null if there is none."""
    var value: Self.ElementType
    """The element that the node holds."""

    def __init__(
        out self,
        var value: Self.ElementType,
        prev: OptionalPointer[Self, MutUntrackedOrigin],
        next: OptionalPointer[Self, MutUntrackedOrigin],
    ):
        """Makes a node of `value` that links to the given neighbours, without changing them."""
        self.prev = {prev.value()._mlir_value if prev else _from_integer(0)}
        self.next = {next.value()._mlir_value if next else _from_integer(0)}
        self.value = value^

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.ElementType, Writable):
        self.value.write_to(writer)


struct LinkedList[ElementType: Movable](
    Boolable,
    Defaultable,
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
    """A doubly linked list. Reaching a position takes time in its distance from the nearer end."""

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _LinkedListIter[
        Self.ElementType, iterable_origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _LinkedListDrain[Self.ElementType]
    """The type of the iterator that consumes the list and moves its elements out."""

    comptime _Link = _Link[Self.ElementType]
    comptime _can_compare = conforms_to(Self.ElementType, Equatable)
    comptime _can_destroy = conforms_to(Self.ElementType, Deinitable)

    var _head: Self._Link
    var _tail: Self._Link
    var _size: Int

    def __init__(out self):
        """Makes an empty list."""
        self._head = {}
        self._tail = {}
        self._size = 0

    def __init__(out self, var *elements: Self.ElementType, __list_literal__: NoneType = None):
        self = Self()
        for i in range(elements.__len__()):
            __mlir_op.`value.move`[type=Self.ElementType](
                __address_of(elements[i]), self._add_node(self._tail, {}).value()
            )
        __mlir_op.`ownership.consumed`(__address_of(elements))

    def __init__(out self, *, copy: Self) where conforms_to(Self.ElementType, Copyable):
        self = Self()
        for element in copy:
            self.append(element.copy())

    def __deinit__(deinit self) where Self._can_destroy:
        self.clear()

    def deinit_with(deinit self, deinit_func: Some[def(var Self.ElementType)]):
        """Ends the list's life by handing each element to a function."""
        while self._head:
            deinit_func(self._take(self._head))

    def _join(mut self, previous: Self._Link, next: Self._Link):
        """Makes two nodes neighbours. A null link stands for that end of the list."""
        if previous:
            previous[].next = next
        else:
            self._head = next
        if next:
            next[].prev = previous
        else:
            self._tail = previous

    def _add_node(mut self, previous: Self._Link, next: Self._Link) -> Self._Link:
        """Links in a node between two neighbours, leaving its value for the caller to initialize."""
        var link = Self._Link(_allocate[Node[Self.ElementType]](1))
        self._join(previous, link)
        self._join(link, next)
        self._size += 1
        return link

    def _remove_node(mut self, link: Self._Link):
        """Unlinks and frees a node whose value is gone."""
        self._join(link[].prev, link[].next)
        self._size -= 1
        _release[Node[Self.ElementType]](link._node, 1)

    def _take(mut self, link: Self._Link) -> Self.ElementType:
        var value = __owned_place[Self.ElementType](link.value())
        self._remove_node(link)
        return value^

    def _link_at(self, position: Int) -> Self._Link:
        var link = self._head
        if position <= self._size >> 1:
            for _ in range(position):
                link = link[].next
        else:
            link = self._tail
            for _ in range(self._size - 1 - position):
                link = link[].prev
        return link

    @always_inline
    def __len__(self) -> Int:
        """The number of elements."""
        return self._size

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._size != 0

    @always_inline
    def get_nth[I: Indexer, //](ref self, idx: I) -> ref[_interior[origin_of(self)]] Self.ElementType:
        """The element at a position."""
        _check_bounds(index(idx), self._size)
        return __place[Self.ElementType, origin_of(self)](self._link_at(index(idx)).value())

    def __iter__(ref self) -> _LinkedListIter[Self.ElementType, origin_of(self)]:
        return {self._head, self._size}

    def __iter__(var self) -> _LinkedListDrain[Self.ElementType] where Self._can_destroy:
        return {self^}

    def __reversed__(ref self) -> _LinkedListIter[Self.ElementType, origin_of(self), False]:
        """An iterator from the last element to the first."""
        return {self._tail, self._size}

    def append(mut self, var value: Self.ElementType):
        """Adds an element at the end."""
        __uninitialized_place[Self.ElementType](self._add_node(self._tail, {}).value()) = value^

    def prepend(mut self, var value: Self.ElementType):
        """Adds an element at the start."""
        __uninitialized_place[Self.ElementType](self._add_node({}, self._head).value()) = value^

    @always_inline
    def insert[I: Indexer, //](mut self, idx: I, var elem: Self.ElementType):
        """Adds an element before position `idx`, which may be the length."""
        var position = index(idx)
        _check_bounds(position, self._size + 1)
        if position == self._size:
            self.append(elem^)
        else:
            var next = self._link_at(position)
            __uninitialized_place[Self.ElementType](self._add_node(next[].prev, next).value()) = elem^

    def extend(mut self, deinit other: Self):
        """Links the nodes of another list to the end."""
        if other._head:
            self._join(self._tail, other._head)
            self._tail = other._tail
            self._size += other._size

    def pop(mut self) raises -> Self.ElementType:
        """Removes the last element and returns it. Raises if there is none."""
        if not self:
            raise Error("Pop on empty list.")
        return self._take(self._tail)

    def pop[I: Indexer, //](mut self, i: I) raises -> Self.ElementType:
        """Removes the element at a position and returns it. Raises if there is none."""
        if UInt(index(i)) >= UInt(self._size):
            raise Error("Invalid index for pop: ", index(i))
        return self._take(self._link_at(index(i)))

    def maybe_pop(mut self) -> Optional[Self.ElementType]:
        """Removes the last element and returns it, if there is one."""
        return self.maybe_pop(self._size - 1)

    def maybe_pop[I: Indexer, //](mut self, i: I) -> Optional[Self.ElementType]:
        """Removes the element at a position and returns it, if there is one."""
        if UInt(index(i)) >= UInt(self._size):
            return Optional[Self.ElementType]()
        return Optional[Self.ElementType](self._take(self._link_at(index(i))))

    def clear(mut self) where Self._can_destroy:
        """Removes every element."""
        while self._head:
            _destroy_n[Self.ElementType](self._head.value(), 1)
            self._remove_node(self._head)

    def reverse(mut self):
        """Reverses the list by relinking its nodes."""
        var link = self._head
        while link:
            var next = link[].next
            link[].next = link[].prev
            link[].prev = next
            link = next
        swap(self._head, self._tail)

    def index(self, value: Self.ElementType) raises -> Int where Self._can_compare:
        """The first position of `value`. Raises if there is none."""
        var position = 0
        for element in self:
            if element == value:
                return position
            position += 1
        raise Error("ValueError: Given element is not in list")

    def count(self, elem: Self.ElementType) -> Int where Self._can_compare:
        """How many elements equal `elem`."""
        var matches = 0
        for element in self:
            matches += Int(element == elem)
        return matches

    def __contains__(self, value: Self.ElementType) -> Bool where Self._can_compare:
        """Whether some element equals `value`."""
        for element in self:
            if element == value:
                return True
        return False

    def __eq__(self, other: Self) -> Bool where Self._can_compare:
        if self._size != other._size:
            return False
        var link = other._head
        for element in self:
            if element != link[].value:
                return False
            link = link[].next
        return True

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.ElementType, Hashable):
        hasher._update_with_simd(self._size)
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
        var separator: StaticString = ""
        for element in self:
            writer.write(separator)
            _write_value[as_repr=as_repr](element, writer)
            separator = ", "
        writer.write("]")


@fieldwise_init
struct _LinkedListIter[mut: Bool, //, T: Movable, origin: Origin[mut=mut], forward: Bool = True](
    Sized,
    TrivialRegisterPassable,
    Iterable where conforms_to(T, Copyable),
    Iterator where conforms_to(T, Copyable),
):
    """Yields references to the elements from `_link` on."""

    comptime Element = Self.T
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = Self

    var _link: _Link[Self.T]
    var _remaining: Int

    @always_inline
    def __iter__(ref self) -> Self:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> ref[Self.origin] Self.T:
        var link = self._link
        if not link:
            raise StopIteration()
        self._link = link[].next if Self.forward else link[].prev
        self._remaining -= 1
        return __place[Self.T, Self.origin](link.value())

    def __len__(self) -> Int:
        return self._remaining

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self._remaining, Optional[Int](self._remaining))


@fieldwise_init
struct _LinkedListDrain[T: Movable](IterableOwned, Iterator, Sized):
    """Moves the elements out of a list. Made only for elements that can be destroyed."""

    comptime Element = Self.T
    comptime IteratorOwnedType = Self

    var _list: LinkedList[Self.T]

    def __deinit__(deinit self):
        comptime assert conforms_to(Self.T, Deinitable), "the elements must be Deinitable"
        _ = self._list^

    def __iter__(var self) -> Self:
        return self^

    def __next__(mut self) raises StopIteration -> Self.T:
        if not self._list:
            raise StopIteration()
        return self._list._take(self._list._head)

    def __len__(self) -> Int:
        return self._list._size

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self.__len__(), Optional[Int](self.__len__()))
