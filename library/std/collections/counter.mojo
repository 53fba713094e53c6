"""`Counter`: how often each value occurs."""

from std.builtin.debug_assert import _check_bounds
from std.builtin.rebind import downcast
from std.hash.hasher import Hasher, default_hasher
from std.reflection.type_info import _unqualified_type_name
from std.utils.variant import Variant

from ._dict_iterators import _EntryIter, _KeyDrain, _KeyIter, _ValueIter
from .dict import Dict, DictKeyError, EmptyDictError, KeyElement

comptime _Countable = KeyElement & Copyable & Deinitable


struct CountTuple[V: _Countable](Comparable, Copyable):
    """A value with its count. The more common of two sorts first."""

    var _value: Self.V
    var _count: Int

    def __init__(out self, var value: Self.V, count: Int):
        """Pairs a value with its count."""
        self._value = value^
        self._count = count

    def __lt__(self, other: Self) -> Bool:
        """Whether its count is greater than the other's, so that the most common sorts first."""
        return self._count > other._count

    def __eq__(self, other: Self) -> Bool:
        return self._count == other._count

    def __getitem__(self, idx: Int) -> Variant[Self.V, Int]:
        """The value at position 0, and the count at position 1."""
        _check_bounds(idx, 2)
        if idx == 0:
            return self._value.copy()
        return self._count


struct Counter[V: _Countable, H: Hasher = default_hasher](
    Boolable, Copyable, Defaultable, Equatable, Iterable, IterableOwned, Sized, Writable where conforms_to(V, Writable)
):
    """Maps values to counts, which are zero for the absent. Its operators keep only positive counts."""

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _KeyIter[
        Self.V, Int, Self.H, iterable_origin
    ]
    """The type of the iterator that borrows the keys."""
    comptime IteratorOwnedType = _KeyDrain[Self.V, Int, Self.H]
    """The type of the iterator that consumes the counter and moves its keys out."""

    var _data: Dict[Self.V, Int, Self.H]

    def __init__(out self):
        self._data = {}

    def __init__(out self, var *values: Self.V):
        """Counts the arguments."""
        self = Self()
        for value in values:
            self._data.setdefault(value.copy(), 0) += 1

    def __init__(out self, items: List[Self.V]):
        """Counts the elements of a list."""
        self = Self()
        for item in items:
            self._data.setdefault(item.copy(), 0) += 1

    def __init__[
        I: Iterable, iterable_mut: Bool, iterable_origin: Origin[mut=iterable_mut], //
    ](
        out self: Counter[downcast[I.IteratorType[iterable_origin].Element, _Countable]],
        ref[iterable_origin] iterable: I,
    ) where conforms_to(I.IteratorType[iterable_origin].Element, _Countable):
        """Counts what an iterable yields."""
        self = {}
        for item in iterable:
            self._data.setdefault(item.copy(), 0) += 1

    @staticmethod
    def fromkeys(keys: List[Self.V], value: Int) -> Self:
        """A counter that gives each of the keys the same count."""
        var result = Self()
        for key in keys:
            result[key] = value
        return result^

    def __len__(self) -> Int:
        """The number of distinct keys, including those whose count is zero or negative."""
        return self._data._len

    def __bool__(self) -> Bool:
        """Whether it has any keys, whatever their counts."""
        return self._data._len != 0

    def __contains__(self, key: Self.V) -> Bool:
        """Whether `key` has an entry, even one whose count is zero."""
        return key in self._data

    def __getitem__(self, key: Self.V) -> Int:
        """The count of `key`, or 0 if it is absent."""
        return self._data.get(key, 0)

    def __setitem__(mut self, value: Self.V, count: Int):
        """Sets the count of `value`, adding an entry if it has none."""
        self._data[value.copy()] = count

    def __iter__(ref self) -> _KeyIter[Self.V, Int, Self.H, origin_of(self)]:
        return rebind[_KeyIter[Self.V, Int, Self.H, origin_of(self)]](self._data.keys())

    def __iter__(var self) -> Self.IteratorOwnedType:
        return {self._data.take_items()}

    def keys(ref self) -> _KeyIter[Self.V, Int, Self.H, origin_of(self._data)]:
        """Iterates over the counted values."""
        return self._data.keys()

    def values(ref self) -> _ValueIter[Self.V, Int, Self.H, origin_of(self._data)]:
        """Iterates over the counts."""
        return self._data.values()

    def items(ref self) -> _EntryIter[Self.V, Int, Self.H, origin_of(self._data)]:
        """Iterates over the entries, whose `key` is a value and whose `value` is its count."""
        return self._data.items()

    def get(self, value: Self.V) -> Optional[Int]:
        """The count of a value, or `None` if it is absent."""
        return self._data.get(value)

    def get(self, value: Self.V, default: Int) -> Int:
        """The count of a value, or `default` if it is absent."""
        return self._data.get(value, default)

    def pop(mut self, value: Self.V) raises DictKeyError[Self.V] -> Int:
        """Removes a value and returns its count."""
        return self._data.pop(value)

    def pop(mut self, value: Self.V, default: Int) -> Int:
        """Removes a value and returns its count, or `default` if it is absent."""
        return self._data.pop(value, default)

    def popitem(mut self) raises EmptyDictError -> CountTuple[Self.V]:
        """Removes the newest value and returns it with its count."""
        var entry = self._data.popitem()
        var count = entry.value
        return {entry^.reap_key(), count}

    def clear(mut self):
        """Removes every value."""
        self._data.clear()

    def total(self) -> Int:
        """The sum of the counts."""
        var sum = 0
        for count in self._data.values():
            sum += count
        return sum

    def most_common[I: Indexer, //](self, n: I) -> List[CountTuple[Self.V]]:
        """At most `n` values with their counts, the most common first. Ties keep their order."""
        var ranked = List[CountTuple[Self.V]](capacity=self.__len__())
        for entry in self._data.items():
            ranked.append({entry.key.copy(), entry.value})
        sort[stable=True](ranked)
        ranked.shrink(min(max(index(n), 0), ranked._len))
        return ranked^

    def elements(self) -> List[Self.V]:
        """Each value, as many times as it was counted."""
        var result = List[Self.V]()
        for entry in self._data.items():
            for _ in range(entry.value):
                result.append(entry.key.copy())
        return result^

    def update(mut self, other: Self):
        """Adds the counts of another counter."""
        for entry in other._data.items():
            self._data.setdefault(entry.key.copy(), 0) += entry.value

    def subtract(mut self, other: Self):
        """Subtracts the counts of another counter, which may leave some negative."""
        for entry in other._data.items():
            self._data.setdefault(entry.key.copy(), 0) -= entry.value

    def le(self, other: Self) -> Bool:
        """Whether no count is greater than in `other`."""
        for entry in self._data.items():
            if entry.value > other[entry.key]:
                return False
        for entry in other._data.items():
            if self[entry.key] > entry.value:
                return False
        return True

    def lt(self, other: Self) -> Bool:
        """Whether every count is less than in `other`, apart from those that are zero in both."""
        for entry in self._data.items():
            if entry.value != 0 and entry.value == other[entry.key]:
                return False
        return self.le(other) and not other.le(self)

    def ge(self, other: Self) -> Bool:
        """Whether no count is less than in `other`."""
        return other.le(self)

    def gt(self, other: Self) -> Bool:
        """Whether every count is greater than in `other`, apart from those that are zero in both."""
        return other.lt(self)

    def __eq__(self, other: Self) -> Bool:
        return self.le(other) and other.le(self)

    def __pos__(self) -> Self:
        """A copy with only the positive counts."""
        var result = Self()
        for entry in self._data.items():
            if entry.value > 0:
                result[entry.key] = entry.value
        return result^

    def __neg__(self) -> Self:
        """A counter of the keys whose counts are negative, with those counts made positive."""
        return Self() - self

    def __add__(self, other: Self) -> Self:
        """Adds the counts key by key, keeping only positive results."""
        var result = self.copy()
        result.update(other)
        return +result

    def __sub__(self, other: Self) -> Self:
        """Subtracts the counts key by key, keeping only positive results."""
        var result = self.copy()
        result.subtract(other)
        return +result

    def __and__(self, other: Self) -> Self:
        """The lesser count of each key, keeping only positive results."""
        var result = Self()
        for entry in self._data.items():
            result[entry.key] = min(entry.value, other[entry.key])
        return +result

    def __or__(self, other: Self) -> Self:
        """The greater count of each key, keeping only positive results."""
        var result = self.copy()
        for entry in other._data.items():
            result[entry.key] = max(entry.value, self[entry.key])
        return +result

    def __iadd__(mut self, other: Self):
        """Adds the counts of `other` in place, keeping only positive results."""
        self = self + other

    def __isub__(mut self, other: Self):
        """Subtracts the counts of `other` in place, keeping only positive results."""
        self = self - other

    def __iand__(mut self, other: Self):
        """Sets each count to the lesser of the two, keeping only positive results."""
        self = self & other

    def __ior__(mut self, other: Self):
        """Sets each count to the greater of the two, keeping only positive results."""
        self = self | other

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.V, Writable):
        self._data.write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.V, Writable):
        writer.write("Counter[", _unqualified_type_name[Self.V](), "](")
        self._data._write_entries[as_repr=True](writer)
        writer.write(")")
