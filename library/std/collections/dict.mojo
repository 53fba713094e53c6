"""`Dict`: a hash table that remembers the order of insertion.

An entry lies in the slot that its hash leads to, and the index lists the slots in
that order. A removed entry leaves a gap there, until there are many or the table is rebuilt.
"""

from std._deprecated import OwnedKwargsDict
from std._traces.errors import note_missing_key
from std.hash.hasher import Hasher, _table_hash, default_hasher
from std.memory._raw import (
    _Address,
    _advance,
    _allocate,
    _dangling,
    _destroys_trivially,
    _moves_trivially,
    _reallocate,
    _release,
)
from std.origin import _interior
from std.reflection.type_info import _unqualified_type_name
from std.sys._engine import _is_native
from std.sys.info import is_gpu, size_of
from std.sys.intrinsics import likely, unlikely

from ._dict_iterators import DictEntry, _EntryIter, _KeyDrain, _KeyIter, _ValueIter
from ._hash_index import _GAP, _REMOVED, _VACANT, _HashIndex, _position, _slot_in, _tag, _with_position, _word_of
from .list import _ListDrain
from .span import _write_value

comptime KeyElement = Equatable & Hashable & Movable
"""What a type needs to be the key of a `Dict` or the element of a `Set`."""

# With more slots than this to an entry, it is quicker to visit the entries than the slots.
comptime _SPARSE = 64
# The gaps in the order are closed when there are this many to an entry.
comptime _MOST_GAPS = 8


@always_inline
def _last_found() -> ref[MutUntrackedOrigin] Int:
    return __place[Int, MutUntrackedOrigin](__mlir_op.`memory.global`[name="dict.last_found", type=Int, per_thread=True]())


@fieldwise_init
struct DictKeyError[K: KeyElement](TrivialRegisterPassable, Writable):
    """Raised when a key is not in a dictionary."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write("DictKeyError[", _unqualified_type_name[Self.K](), "]()")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


@fieldwise_init
struct EmptyDictError(TrivialRegisterPassable, Writable):
    """Raised by `popitem` on an empty dictionary."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write("EmptyDictError()")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


struct Dict[K: KeyElement, V: Movable, H: Hasher = default_hasher](
    Boolable,
    Defaultable,
    Movable,
    Sized,
    Copyable where conforms_to(K, Copyable) and conforms_to(V, Copyable),
    Deinitable where conforms_to(K, Deinitable) and conforms_to(V, Deinitable),
    Equatable where conforms_to(V, Equatable),
    Hashable where conforms_to(V, Hashable),
    Iterable where conforms_to(K, Copyable),
    IterableOwned where conforms_to(K, Deinitable) and conforms_to(V, Deinitable),
    Writable where conforms_to(K, Writable) and conforms_to(V, Writable),
):
    """Maps keys to values, and iterates in the order that the keys were added."""

    comptime _Entry = DictEntry[Self.K, Self.V, Self.H]
    comptime _can_copy = conforms_to(Self.K, Copyable) and conforms_to(Self.V, Copyable)
    comptime _can_destroy = conforms_to(Self.K, Deinitable) and conforms_to(Self.V, Deinitable)
    comptime _can_write = conforms_to(Self.K, Writable) and conforms_to(Self.V, Writable)
    # For a key of one word, the optimizer merges two searches itself.
    comptime _recalls = size_of[Self.K]() > 8 and not is_gpu()

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _KeyIter[
        Self.K, Self.V, Self.H, iterable_origin
    ]
    """The type of the iterator that borrows the keys."""
    comptime IteratorOwnedType = _KeyDrain[Self.K, Self.V, Self.H]
    """The type of the iterator that consumes the dictionary and moves its keys out."""

    # Room for an entry in each slot of the index. Its type is for debuggers.
    var _entries: Pointer[Self._Entry, MutUntrackedOrigin]
    var _index: _HashIndex
    var _len: Int
    # The positions of the order from `_first` up to `_used` are entries or gaps. Both ends are entries.
    var _first: Int
    var _used: Int
    # How many more entries may be added before a rebuild. A removal may not leave a vacant slot, so it adds none.
    var _room: Int

    @always_inline
    def __init__(out self):
        self._entries = {mlir_value = _dangling[Self._Entry]()}
        self._index = _HashIndex()
        self._len = 0
        self._first = 0
        self._used = 0
        self._room = 0

    def __init__(out self, *, capacity: Int):
        """An empty dictionary with room for `capacity` entries."""
        self = Self()
        if capacity > 0:
            self._rebuild(capacity)

    def __init__(
        out self, var keys: List[Self.K], var values: List[Self.V], __dict_literal__: NoneType
    ) where Self._can_destroy:
        self = Self(capacity=keys._len)
        for i in range(keys._len):
            self[__owned_place[Self.K](_advance[Self.K](keys._data._mlir_value, i))] = __owned_place[Self.V](
                _advance[Self.V](values._data._mlir_value, i)
            )
        keys^._free_storage()
        values^._free_storage()

    def __init__(out self, *, copy: Self) where Self._can_copy:
        self = Self(capacity=copy._len)
        for entry in copy.items():
            _ = self._append(entry.hash, entry.key.copy(), entry.value.copy())

    @staticmethod
    def fromkeys(keys: Span[mut=False, Self.K, _], value: Self.V) -> Self where Self._can_copy and Self._can_destroy:
        """A dictionary that maps each of the keys to a copy of `value`."""
        var result = Self(capacity=keys._len)
        for key in keys:
            result[key.copy()] = value.copy()
        return result^

    @staticmethod
    def fromkeys[
        I: Iterable, iterable_mut: Bool, iterable_origin: Origin[mut=iterable_mut], //
    ](ref[iterable_origin] keys: I, value: Self.V) -> Self where (
        Self._can_copy and Self._can_destroy and I.IteratorType[iterable_origin].Element == Self.K
    ):
        return Self._from_iterator(keys.__iter__(), value)

    @staticmethod
    def fromkeys[
        I: IterableOwned, //
    ](var keys: I, value: Self.V) -> Self where (
        conforms_to(Self.V, Copyable) and Self._can_destroy and I.IteratorOwnedType.Element == Self.K
    ):
        return Self._from_iterator(keys^.__iter__(), value)

    @staticmethod
    def _from_iterator[
        I: Iterator, //
    ](var keys: I, value: Self.V) -> Self where conforms_to(Self.V, Copyable) and Self._can_destroy:
        var result = Self()
        while True:
            try:
                result[rebind_var[Self.K](keys.__next__())] = value.copy()
            except:
                return result^

    def __deinit__(deinit self) where Self._can_destroy:
        self._destroy_entries()
        self^._free_storage()

    def deinit_with(var self, deinit_func: Some[def(var Self.K, var Self.V)]):
        """Ends the dictionary's life by handing each key and value to a function."""
        self.clear_with(deinit_func)
        self^._free_storage()

    def _free_storage(deinit self):
        if self._index.slots != 0:
            _release[Self._Entry](self._entries._mlir_value, self._index.slots)
            self._index.free()

    def _destroy_entries(self):
        comptime if not _destroys_trivially[Self._Entry]:
            for entry in self.items():
                __mlir_op.`value.destroy`[type=Self._Entry](__address_of(entry))

    def _forget_entries(mut self):
        if self._len < self._index.slots // _SPARSE:
            self._index.clear(self._first, self._used)
            self._room += self._len
        else:
            self._index.clear()
            self._room = self._index.capacity()
        self._len = 0
        self._first = 0
        self._used = 0

    @staticmethod
    @always_inline
    def _hash(key: Self.K) -> UInt64:
        return _table_hash[Self.H](key)

    @always_inline
    def _address(self, slot: Int) -> _Address:
        return _advance[Self._Entry](self._entries._mlir_value, slot)

    @always_inline
    def _slot_at(self, position: Int) -> Int:
        return _slot_in(self._index.order(), position)

    @always_inline
    def _value_at(ref self, slot: Int) -> ref[self] Self.V:
        ref entry = __place[Self._Entry, origin_of(self)](self._address(slot))
        return __place[Self.V, origin_of(self)](__address_of(entry.value))

    @always_inline
    def _position_of(self, slot: Int) -> Int:
        return _position(_word_of(self._address(slot)))

    @always_inline
    def _key_at(self, position: Int) -> ref[self] Self.K:
        ref entry = __place[Self._Entry, origin_of(self)](self._address(self._slot_at(position)))
        return __place[Self.K, origin_of(self)](__address_of(entry.key))

    @always_inline
    def _holds(self, slot: Int, key: Self.K) -> Bool:
        return __place[Self._Entry, ImmUntrackedOrigin](self._address(slot)).key == key

    @__inline_hint
    def _probe(self, hashed: UInt64, key: Self.K) -> Int:
        """The slot of a key, or -1. Most searches end with the first try, which is small enough to inline."""
        if self._index.slots == 0:
            return -1
        # Most entries are at home, where a processor can fetch one without waiting for its tag.
        var home = self._index.home(hashed)
        if self._index.tag(home) == _tag(hashed) and self._holds(home, key):
            return home
        var search = self._index.search(hashed)
        var matches = search.matches(_tag(hashed))
        if matches != 0:
            if likely(self._holds(search.slot(matches), key)):
                return search.slot(matches)
        elif likely(search.matches(_VACANT) != 0):
            return -1
        return self._probe_further(hashed, key, matches & (matches - 1))

    @no_inline
    def _probe_further(self, hashed: UInt64, key: Self.K, var matches: Int) -> Int:
        var search = self._index.search(hashed)
        while True:
            while matches != 0:
                if self._holds(search.slot(matches), key):
                    return search.slot(matches)
                matches &= matches - 1
            if search.matches(_VACANT) != 0:
                return -1
            search.advance()
            matches = search.matches(_tag(hashed))

    @always_inline
    def _find(self, key: Self.K) -> Int:
        return self._probe(Self._hash(key), key)

    @always_inline
    def _find_and_note(self, key: Self.K) -> Int:
        """For `get` and `in`, which are often followed by a subscript with the same key."""
        var found = self._find(key)
        comptime if Self._recalls:
            if _is_native():
                _last_found() = found
        return found

    @always_inline
    def _recall(self, key: Self.K) -> Int:
        """The slot that was last noted if it holds this key, or else -1. It may have been noted for any dictionary."""
        comptime if Self._recalls:
            if _is_native():
                var slot = _last_found()
                _last_found() = -1
                if self._index.is_in_use(slot) and self._holds(slot, key):
                    return slot
        return -1

    def _append(mut self, hashed: UInt64, var key: Self.K, var value: Self.V) -> Int:
        """Adds the entry for an absent key, and returns its slot."""
        if unlikely(self._room == 0):
            # Closing the gaps is enough if that frees half of the room.
            self._rebuild(max(2 * self._len, self._index.capacity()))
        var word = _with_position(hashed, self._used)
        var slot = self._index.unused_slot(word)
        __uninitialized_place[Self._Entry](self._address(slot)) = Self._Entry(word, key^, value^)
        self._index.occupy(slot, word)
        self._used += 1
        self._len += 1
        self._room -= 1
        return slot

    def _close_gaps(mut self):
        self._index.close_gaps(self._entries._mlir_value, size_of[Self._Entry](), self._first, self._used)
        self._first = 0
        self._used = self._len

    @no_inline
    def _rebuild(mut self, capacity: Int):
        """Closes the gaps and makes room for `capacity` entries, which is no less than before."""
        var old = self._index
        if self._used != self._len:
            self._close_gaps()
        self._index = _HashIndex(capacity=capacity)
        self._room = self._index.capacity() - self._len
        comptime if _moves_trivially[Self._Entry]:
            self._entries = {mlir_value = _reallocate[Self._Entry](self._entries._mlir_value, old.slots, old.slots, self._index.slots)}
            self._spread(old, self._entries._mlir_value)
        else:
            var before = self._entries._mlir_value
            self._entries = {mlir_value = _allocate[Self._Entry](self._index.slots)}
            self._spread(old, before)
            if old.slots != 0:
                _release[Self._Entry](before, old.slots)
        old.free()

    def _spread(self, old: _HashIndex, source: _Address):
        """Moves the entries that `old` indexes to their slots, perhaps within the same memory.

        Going down from the last slot, one whose home is vacant and no lower overwrites nothing. The others wait.
        """
        if self._len == 0:
            return
        var index = self._index
        var waiting = _allocate[Self._Entry](self._len)
        var count = 0
        for slot in reversed(range(old.slots)):
            if old.tag(slot) <= _REMOVED:
                continue
            var address = _advance[Self._Entry](source, slot)
            var word = _word_of(address)
            var entry = __owned_place[Self._Entry](address)
            var target = index.home(word)
            if target >= slot and index.tag(target) == _VACANT:
                __uninitialized_place[Self._Entry](self._address(target)) = entry^
                index.occupy(target, word)
            else:
                __uninitialized_place[Self._Entry](_advance[Self._Entry](waiting, count)) = entry^
                count += 1
        for i in range(count):
            var address = _advance[Self._Entry](waiting, i)
            var target = index.unused_slot(_word_of(address))
            index.occupy(target, _word_of(address))
            __mlir_op.`value.move`[type=Self._Entry](address, self._address(target))
        _release[Self._Entry](waiting, self._len)

    def _remove(mut self, slot: Int) -> Self._Entry:
        var word = _word_of(self._address(slot))
        self._index.vacate(slot, word)
        self._len -= 1
        var position = _position(word)
        if position == self._first or position == self._used - 1 or self._used - self._first > _MOST_GAPS * self._len:
            self._trim_order()
        return __owned_place[Self._Entry](self._address(slot))

    @no_inline
    def _trim_order(mut self):
        """Keeps the time to reach either end constant, and that of a walk in proportion to the entries."""
        if self._used - self._first > _MOST_GAPS * self._len:
            return self._close_gaps()
        while self._slot_at(self._used - 1) == _GAP:
            self._used -= 1
        while self._slot_at(self._first) == _GAP:
            self._first += 1

    @always_inline
    def _reserved(self) -> Int:
        return self._index.slots

    def _find_ref(ref self, key: Self.K) raises DictKeyError[Self.K] -> ref[_interior[origin_of(self)]] Self.V:
        return self[key]

    @always_inline
    def __len__(self) -> Int:
        """The number of entries."""
        return self._len

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any entries."""
        return self._len != 0

    @__inline_hint
    def __contains__(self, key: Self.K) -> Bool:
        """Whether it has an entry for `key`."""
        return self._find_and_note(key) >= 0

    @__inline_hint
    def __getitem__(ref self, key: Self.K) raises DictKeyError[Self.K] -> ref[_interior[origin_of(self)]] Self.V:
        """A reference to the value for `key`; raises `DictKeyError` if there is none."""
        var found = self._recall(key)
        if found < 0:
            found = self._find(key)
        if found < 0:
            note_missing_key(key)
            raise DictKeyError[Self.K]()
        return self._value_at(found)

    @__inline_hint
    def __setitem__(mut self, var key: Self.K, var value: Self.V) where Self._can_destroy:
        """Sets the value for `key`, adding an entry or replacing the old value."""
        var found = self._recall(key)
        if found < 0:
            var hashed = Self._hash(key)
            found = self._probe(hashed, key)
            if found < 0:
                _ = self._append(hashed, key^, value^)
                return
        self._value_at(found) = value^

    def insert(mut self, var key: Self.K, var value: Self.V) -> Optional[DictEntry[Self.K, Self.V, Self.H]]:
        """Sets the value for a key, and returns the entry that this displaces, if any."""
        var hashed = Self._hash(key)
        var found = self._probe(hashed, key)
        if found < 0:
            _ = self._append(hashed, key^, value^)
            return None
        var displaced = __owned_place[Self._Entry](self._address(found))
        __uninitialized_place[Self._Entry](self._address(found)) = Self._Entry(displaced.hash, key^, value^)
        return displaced^

    @__inline_hint
    def setdefault(
        mut self, var key: Self.K, var default: Self.V
    ) -> ref[_interior[origin_of(self)]] Self.V where Self._can_destroy:
        """The value for a key, which is first set to `default` if the key is absent."""
        var hashed = Self._hash(key)
        var found = self._probe(hashed, key)
        if found >= 0:
            return self._value_at(found)
        var slot = self._append(hashed, key^, default^)
        return self._value_at(slot)

    @__inline_hint
    def get(self, key: Self.K) -> Optional[Self.V] where conforms_to(Self.V, Copyable):
        """A copy of the value for a key, or `None`."""
        var found = self._find_and_note(key)
        if found < 0:
            return Optional[Self.V]()
        return Optional[Self.V](self._value_at(found).copy())

    @__inline_hint
    def get(self, key: Self.K, var default: Self.V) -> Self.V where conforms_to(Self.V, Copyable & Deinitable):
        """A copy of the value for a key, or `default`."""
        var found = self._find_and_note(key)
        if found < 0:
            return default^
        return self._value_at(found).copy()

    def find(self, key: Self.K) -> Optional[Self.V] where conforms_to(Self.V, Copyable):
        """The same as `get`."""
        return self.get(key)

    def pop(mut self, key: Self.K) raises DictKeyError[Self.K] -> Self.V where conforms_to(Self.K, Deinitable):
        """Removes a key and returns its value."""
        var found = self._find(key)
        if found < 0:
            note_missing_key(key)
            raise DictKeyError[Self.K]()
        return self._remove(found).reap_value()

    def pop(mut self, key: Self.K, var default: Self.V) -> Self.V where Self._can_destroy:
        """Removes a key and returns its value, or `default` if it is absent."""
        var found = self._find(key)
        if found < 0:
            return default^
        return self._remove(found).reap_value()

    def popitem(mut self) raises EmptyDictError -> DictEntry[Self.K, Self.V, Self.H]:
        """Removes the newest entry and returns it."""
        if self._len == 0:
            raise EmptyDictError()
        return self._remove(self._slot_at(self._used - 1))

    def update(mut self, other: Self, /) where Self._can_copy and Self._can_destroy:
        """Copies in the entries of another dictionary, whose values win."""
        for entry in other.items():
            self[entry.key.copy()] = entry.value.copy()

    def __or__(self, other: Self) -> Self where Self._can_copy and Self._can_destroy:
        """A new dictionary with the entries of both; for a shared key, the value in `other` wins."""
        var result = Self(copy=self)
        result.update(other)
        return result^

    def __ior__(mut self, other: Self) where Self._can_copy and Self._can_destroy:
        """Copies in the entries of `other`, replacing the values of shared keys."""
        self.update(other)

    def clear(mut self) where Self._can_destroy:
        """Removes every entry, keeping the capacity."""
        self._destroy_entries()
        self._forget_entries()

    def clear_with(mut self, deinit_func: Some[def(var Self.K, var Self.V)]):
        """Removes every entry, handing its key and value to a function."""
        for entry in self.items():
            __owned_place[Self._Entry](__address_of(entry)).deinit_with(deinit_func)
        self._forget_entries()

    @always_inline
    def items(ref self) -> _EntryIter[Self.K, Self.V, Self.H, origin_of(self)]:
        """Iterates over the entries, each of which has a `key` and a `value`."""
        return {self._entries._mlir_value, self._index.order(), self._first, self._used, self._len}

    @always_inline
    def keys(ref self) -> _KeyIter[Self.K, Self.V, Self.H, origin_of(self)]:
        """Iterates over the keys."""
        return {self.items()}

    @always_inline
    def values(ref self) -> _ValueIter[Self.K, Self.V, Self.H, origin_of(self)]:
        """Iterates over the values."""
        return {self.items()}

    def take_items(mut self) -> _ListDrain[DictEntry[Self.K, Self.V, Self.H]] where Self._can_destroy:
        """Empties the dictionary into an iterator that owns the entries."""
        var entries = List[Self._Entry](capacity=self._len)
        for entry in self.items():
            entries.append(__owned_place[Self._Entry](__address_of(entry)))
        self._forget_entries()
        return {entries^}

    @always_inline
    def __iter__(ref self) -> _KeyIter[Self.K, Self.V, Self.H, origin_of(self)]:
        return self.keys()

    def __iter__(var self) -> _KeyDrain[Self.K, Self.V, Self.H] where Self._can_destroy:
        return {self.take_items()}

    def __reversed__(ref self) -> _KeyIter[Self.K, Self.V, Self.H, origin_of(self), False]:
        """An iterator over the keys, from the last inserted to the first."""
        return {self.items().__reversed__()}

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.V, Equatable):
        if self._len != other._len:
            return False
        for entry in self.items():
            var found = other._probe(entry.hash, entry.key)
            if found < 0 or other._value_at(found) != entry.value:
                return False
        return True

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.V, Hashable):
        # A sum, because equal dictionaries may differ in order.
        var total = UInt64(0)
        for entry in self.items():
            var entry_hasher = Self.H()
            entry_hasher._update_with_simd(Self._hash(entry.key))
            entry.value.__hash__(entry_hasher)
            total += entry_hasher^.finish()
        hasher._update_with_simd(total)

    def write_to(self, mut writer: Some[Writer]) where Self._can_write:
        self._write_entries[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where Self._can_write:
        writer.write("Dict[", _unqualified_type_name[Self.K](), ", ", _unqualified_type_name[Self.V](), "](")
        self._write_entries[as_repr=True](writer)
        writer.write(")")

    def _write_entries[*, as_repr: Bool](self, mut writer: Some[Writer]) where Self._can_write:
        writer.write("{")
        var separator: StaticString = ""
        for entry in self.items():
            writer.write(separator)
            _write_value[as_repr=as_repr](entry.key, writer)
            writer.write(": ")
            _write_value[as_repr=as_repr](entry.value, writer)
            separator = ", "
        writer.write("}")


struct StringDict[V: Movable](
    Defaultable,
    Movable,
    Sized,
    Copyable where conforms_to(V, Copyable),
    Deinitable where conforms_to(V, Deinitable),
    Iterable,
    Writable where conforms_to(V, Writable),
):
    """The keyword arguments that `var **kwargs` collects."""

    comptime key_type = String
    """The type of the keys, which is `String`."""
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _KeyIter[
        String, Self.V, default_hasher, iterable_origin
    ]
    """The type of the iterator that borrows the keys."""

    var _dict: Dict[String, Self.V]

    def __init__(out self):
        """Makes an empty dictionary."""
        self._dict = Dict[String, Self.V]()

    def _insert(mut self, key: StaticString, var value: Self.V):
        self._dict.insert(String(key), value^).deinit_assert_empty()

    def deinit_with(deinit self, deinit_func: Some[def(var String, var Self.V)]):
        """Ends the dictionary's life by handing each name and value to a function."""
        self._dict^.deinit_with(deinit_func)

    def __len__(self) -> Int:
        """The number of entries."""
        return self._dict._len

    def __contains__(self, key: String) -> Bool:
        """Whether it has an entry for `key`."""
        return key in self._dict

    def __getitem__(ref self, key: String) raises DictKeyError[String] -> ref[self._dict] Self.V:
        """A reference to the value for `key`; raises `DictKeyError` if there is none."""
        return self._dict[key]

    def __getitem__(ref self, key: StringSpan) raises DictKeyError[String] -> ref[self._dict] Self.V:
        return self[String(key)]

    def __setitem__(mut self, var key: String, var value: Self.V) where conforms_to(Self.V, Deinitable):
        """Sets the value for `key`, adding an entry or replacing the old value."""
        self._dict[key^] = value^

    def insert(mut self, var key: String, var value: Self.V) -> Optional[DictEntry[String, Self.V]]:
        """Sets the value for a name, and returns the entry that this displaces, if any."""
        return self._dict.insert(key^, value^)

    def popitem(mut self) raises EmptyDictError -> DictEntry[String, Self.V]:
        """Removes the newest entry and returns it."""
        return self._dict.popitem()

    def get(self, key: String) -> Optional[Self.V] where conforms_to(Self.V, Copyable):
        """A copy of the value for a name, or `None`."""
        return self._dict.get(key)

    def get(self, key: String, var default: Self.V) -> Self.V where conforms_to(Self.V, Copyable & Deinitable):
        """A copy of the value for a name, or `default`."""
        return self._dict.get(key, default^)

    def find(self, key: String) -> Optional[Self.V] where conforms_to(Self.V, Copyable):
        """The same as `get`."""
        return self._dict.get(key)

    def pop(mut self, key: String) raises DictKeyError[String] -> Self.V:
        """Removes a name and returns its value."""
        return self._dict.pop(key)

    def pop(mut self, key: String, var default: Self.V) -> Self.V where conforms_to(Self.V, Deinitable):
        """Removes a name and returns its value, or `default` if it is absent."""
        return self._dict.pop(key, default^)

    def __iter__(ref self) -> _KeyIter[String, Self.V, default_hasher, origin_of(self)]:
        ref table = self._dict
        return {{table._entries._mlir_value, table._index.order(), table._first, table._used, table._len}}

    def keys(ref self) -> _KeyIter[String, Self.V, default_hasher, origin_of(self._dict)]:
        """Iterates over the names."""
        return self._dict.keys()

    def values(ref self) -> _ValueIter[String, Self.V, default_hasher, origin_of(self._dict)]:
        """Iterates over the values."""
        return self._dict.values()

    def items(ref self) -> _EntryIter[String, Self.V, default_hasher, origin_of(self._dict)]:
        """Iterates over the entries, each of which has a `key` and a `value`."""
        return self._dict.items()

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.V, Writable):
        self._dict.write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.V, Writable):
        writer.write(_unqualified_type_name[Self](), "(")
        self._dict._write_entries[as_repr=True](writer)
        writer.write(")")
