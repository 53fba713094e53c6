"""`Set`: distinct values, in the order of insertion."""

from std.hash.hasher import Hasher, default_hasher
from std.reflection.type_info import _unqualified_type_name

from ._dict_iterators import DictEntry, _KeyDrain, _KeyIter
from .dict import Dict, KeyElement
from .span import _write_value

# When one set is this many times larger, it pays to look up the other's elements, and sort them back into its order.
comptime _LOPSIDED = 16


struct Set[T: KeyElement, H: Hasher = default_hasher](
    Boolable,
    Comparable,
    Defaultable,
    Hashable,
    Movable,
    Sized,
    Copyable where conforms_to(T, Copyable),
    Deinitable where conforms_to(T, Deinitable),
    Iterable where conforms_to(T, Copyable),
    IterableOwned where conforms_to(T, Deinitable),
    Writable where conforms_to(T, Writable),
):
    """A hash set. Its comparisons are those of subsets."""

    comptime _can_destroy = conforms_to(Self.T, Deinitable)
    comptime _can_combine = conforms_to(Self.T, Copyable) and conforms_to(Self.T, Deinitable)

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _KeyIter[
        Self.T, NoneType, Self.H, iterable_origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _KeyDrain[Self.T, NoneType, Self.H]
    """The type of the iterator that consumes the set and moves its elements out."""

    var _data: Dict[Self.T, NoneType, Self.H]

    def __init__(out self):
        self._data = Dict[Self.T, NoneType, Self.H]()

    def __init__(out self, var *elements: Self.T, __set_literal__: NoneType = None) where Self._can_destroy:
        self = Self()
        for i in range(elements.__len__()):
            self.add(__owned_place[Self.T](__address_of(elements[i])))
        __mlir_op.`ownership.consumed`(__address_of(elements))

    def __init__(out self, elements: List[Self.T]) where Self._can_combine:
        """The distinct elements of a list."""
        self = Self()
        for element in elements:
            self.add(element.copy())

    @always_inline
    def __len__(self) -> Int:
        """The number of elements."""
        return self._data._len

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._data._len != 0

    @always_inline
    def __contains__(self, element: Self.T) -> Bool:
        """Whether `element` is in the set."""
        return element in self._data

    @always_inline
    def __iter__(ref self) -> _KeyIter[Self.T, NoneType, Self.H, origin_of(self)]:
        ref data = self._data
        return {{data._entries._mlir_value, data._index.order(), data._first, data._used, data._len}}

    def __iter__(var self) -> _KeyDrain[Self.T, NoneType, Self.H] where Self._can_destroy:
        return {self._data.take_items()}

    @always_inline
    def add(mut self, var element: Self.T) where Self._can_destroy:
        """Adds an element, unless it is there already."""
        self._data[element^] = None

    def insert(mut self, var element: Self.T) -> Optional[Self.T]:
        """Adds an element, and returns the equal one that this displaces, if any."""
        var displaced = self._data.insert(element^, None)
        return displaced^.map(Self._element_of)

    @staticmethod
    def _element_of(var entry: DictEntry[Self.T, NoneType, Self.H]) -> Self.T:
        return entry^.reap_key()

    def remove(mut self, element: Self.T) raises where Self._can_destroy:
        """Removes an element. Raises if it is absent."""
        self._data.pop(element)

    def discard(mut self, element: Self.T) where Self._can_destroy:
        """Removes an element if it is there."""
        self._data.pop(element, None)

    def pop(mut self) raises -> Self.T:
        """Removes the newest element and returns it. Raises if there is none."""
        if not self:
            raise Error("Pop on empty set")
        return self._data.popitem().reap_key()

    def clear(mut self) where Self._can_destroy:
        """Removes every element."""
        self._data.clear()

    def clear_with(mut self, deinit_func: Some[def(var Self.T)]):
        """Removes every element, handing it to a function."""

        def release(var element: Self.T, var nothing: NoneType) {imm deinit_func}:
            deinit_func(element^)

        self._data.clear_with(release)

    def deinit_with(deinit self, deinit_func: Some[def(var Self.T)]):
        """Ends the set's life by handing each element to a function."""
        self.clear_with(deinit_func)
        self._data^._free_storage()

    def issubset(self, other: Self) -> Bool:
        """Whether every element is in `other`."""
        if self.__len__() > other.__len__():
            return False
        for element in self:
            if element not in other:
                return False
        return True

    def issuperset(self, other: Self) -> Bool:
        """Whether every element of `other` is in this set."""
        return other.issubset(self)

    def isdisjoint(self, other: Self) -> Bool:
        """Whether no element is in both sets."""
        if other.__len__() < self.__len__():
            return other.isdisjoint(self)
        for element in self:
            if element in other:
                return False
        return True

    def __eq__(self, other: Self) -> Bool:
        return self.__len__() == other.__len__() and self.issubset(other)

    def __le__(self, other: Self) -> Bool:
        """Whether every element is also in `other`."""
        return self.issubset(other)

    def __ge__(self, other: Self) -> Bool:
        """Whether it has every element of `other`."""
        return other.issubset(self)

    def __lt__(self, other: Self) -> Bool:
        """Whether it is a subset of `other`, and smaller."""
        return self.__len__() < other.__len__() and self.issubset(other)

    def __gt__(self, other: Self) -> Bool:
        """Whether it is a superset of `other`, and larger."""
        return other < self

    def _filter(self, other: Self, *, shared: Bool) -> Self where Self._can_combine:
        """The elements that are, or that are not, also in `other`."""
        var result = Self()
        for element in self:
            if (element in other) == shared:
                result.add(element.copy())
        return result^

    def union(self, other: Self) -> Self where Self._can_combine:
        """The elements that are in either set."""
        var result = Self(copy=self)
        result.update(other)
        return result^

    def intersection(self, other: Self) -> Self where Self._can_combine:
        """The elements that are in both sets."""
        if other.__len__() * _LOPSIDED >= self.__len__():
            return self._filter(other, shared=True)
        var positions = List[Int]()
        for element in other:
            var slot = self._data._find(element)
            if slot >= 0:
                positions.append(self._data._position_of(slot))
        sort(positions)
        var result = Self()
        for position in positions:
            result.add(self._data._key_at(position).copy())
        return result^

    def difference(self, other: Self) -> Self where Self._can_combine:
        """The elements that are not in `other`."""
        return self._filter(other, shared=False)

    def symmetric_difference(self, other: Self) -> Self where Self._can_combine:
        """The elements that are in just one of the sets."""
        var result = self.difference(other)
        result.update(other.difference(self))
        return result^

    def update(mut self, other: Self) where Self._can_combine:
        """Adds the elements of `other`."""
        self._data.update(other._data)

    def intersection_update(mut self, other: Self) where Self._can_combine:
        """Keeps only the elements that are in `other`."""
        self = self.intersection(other)

    def difference_update(mut self, other: Self) where Self._can_destroy:
        """Removes the elements of `other`."""
        for element in other:
            self.discard(element)

    def symmetric_difference_update(mut self, other: Self) where Self._can_combine:
        """Keeps the elements that are in just one of the sets."""
        for element in other:
            if element in self:
                self.discard(element)
            else:
                self.add(element.copy())

    def __or__(self, other: Self) -> Self where Self._can_combine:
        """A new set of the elements that are in either."""
        return self.union(other)

    def __and__(self, other: Self) -> Self where Self._can_combine:
        """A new set of the elements that are in both."""
        return self.intersection(other)

    def __sub__(self, other: Self) -> Self where Self._can_combine:
        """A new set of the elements that are not in `other`."""
        return self.difference(other)

    def __xor__(self, other: Self) -> Self where Self._can_combine:
        """A new set of the elements that are in exactly one of the two."""
        return self.symmetric_difference(other)

    def __ior__(mut self, other: Self) where Self._can_combine:
        """Adds copies of the elements of `other`."""
        self.update(other)

    def __iand__(mut self, other: Self) where Self._can_combine:
        """Keeps only the elements that are also in `other`."""
        self.intersection_update(other)

    def __isub__(mut self, other: Self) where Self._can_destroy:
        """Removes the elements that are in `other`."""
        self.difference_update(other)

    def __ixor__(mut self, other: Self) where Self._can_combine:
        """Removes the elements shared with `other`, and adds those that only `other` has."""
        self.symmetric_difference_update(other)

    def __hash__(self, mut hasher: Some[Hasher]):
        # A sum, because equal sets may differ in order.
        var total = UInt64(0)
        for entry in self._data.items():
            total += hash[Self.H](entry.key)
        hasher._update_with_simd(total)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self._write_elements[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write("Set[", _unqualified_type_name[Self.T](), ", Hasher=", _unqualified_type_name[Self.H](), "](")
        self._write_elements[as_repr=True](writer)
        writer.write(")")

    def _write_elements[*, as_repr: Bool](self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write("{")
        var separator: StaticString = ""
        for element in self:
            writer.write(separator)
            _write_value[as_repr=as_repr](element, writer)
            separator = ", "
        writer.write("}")
