"""The table that leads from a hash to the slot of a dictionary's entry, and lists the slots in order of use.

Each slot has a tag, which for an entry is a byte of its hash. One vector
comparison searches a group of sixteen tags. An entry takes its home slot or another
of that group. If that is full it goes on to another, so a search ends at a group with a vacant slot. A slot that is
freed in a full group is therefore marked as removed, and not as vacant.

Of entries it knows only that each starts with a word that holds its hash and its
position in the order. That keeps it one piece of code for every dictionary type.
"""

from std.memory._raw import _Address, _advance, _allocate_elements, _dangling, _fill_bytes, _release_bytes
from std.os import abort

comptime _GROUP = 16
comptime _MAXIMUM_ENTRIES = 7 << 27

comptime _VACANT = UInt8(0)
comptime _REMOVED = UInt8(1)
comptime _IN_USE = UInt8(0x80)
# What the order has in place of a removed entry's slot.
comptime _GAP = -1

# An entry's word is its hash, with its position in place of the lowest bits. The next bits are its tag, and the highest
# its home. Those are the bits of a product in which neighbouring integers differ most.
comptime _POSITION_BITS = UInt64((1 << 30) - 1)
comptime _TAG_SHIFT = UInt64(30)


@always_inline
def _word_of(entry: _Address) -> ref[MutUntrackedOrigin] UInt64:
    return __place[UInt64, MutUntrackedOrigin](entry)


@always_inline("builtin")
def _with_position(word: UInt64, position: Int) -> UInt64:
    return (word & ~_POSITION_BITS) | position.cast[DType.uint64]()


@always_inline("builtin")
def _position(word: UInt64) -> Int:
    return (word & _POSITION_BITS).cast[DType.int]()


@always_inline("builtin")
def _tag(word: UInt64) -> UInt8:
    return (word >> _TAG_SHIFT).cast[DType.uint8]() | _IN_USE


@always_inline
def _slot_in(order: _Address, position: Int) -> Int:
    return Int(__place[Int32, ImmUntrackedOrigin](_advance[Int32](order, position)))


@always_inline("builtin")
def _bits(mask: SIMD[DType.bool, _GROUP]) -> Int:
    return UInt16(mlir_value=__mlir_op.`simd.bitcast`[_type=UInt16._mlir_type](mask._mlir_value)).cast[DType.int]()


@fieldwise_init
struct _Search(TrivialRegisterPassable):
    """Goes through the groups in steps that grow, which reach every one."""

    var _tags: _Address
    var _mask: Int
    var first: Int
    var _step: Int

    @always_inline
    def _group(self) -> SIMD[DType.uint8, _GROUP]:
        return __place[SIMD[DType.uint8, _GROUP], ImmUntrackedOrigin](_advance[UInt8](self._tags, self.first))

    @always_inline
    def matches(self, tag: UInt8) -> Int:
        """One bit for each slot of the present group that has this tag."""
        return _bits(self._group().eq(tag))

    @always_inline
    def unused(self) -> Int:
        return _bits(self._group().cast[DType.int8]().ge(0))

    @always_inline
    def slot(self, matches: Int) -> Int:
        """The first of some matches."""
        return self.first + Int(mlir_value=__mlir_op.`simd.ctz`(matches._mlir_value))

    @always_inline
    def advance(mut self):
        self._step += _GROUP
        self.first = (self.first + self._step) & self._mask


struct _HashIndex(TrivialRegisterPassable):
    """The tags, and after them the order. Whoever holds the index calls `free`."""

    var _tags: _Address
    # A power of two and at least a group, or zero.
    var slots: Int

    @always_inline
    def __init__(out self):
        self._tags = _dangling[UInt32]()
        self.slots = 0

    @no_inline
    def __init__(out self, *, capacity: Int):
        """An empty index with room for at least `capacity` entries."""
        if capacity > _MAXIMUM_ENTRIES:
            abort("a dictionary holds at most ", _MAXIMUM_ENTRIES, " entries")
        self = Self()
        self.slots = _GROUP
        while self.capacity() < capacity:
            self.slots *= 2
        self._tags = _allocate_elements(self.slots + 4 * self.capacity(), 1, _GROUP)
        self.clear()

    def free(self):
        if self.slots != 0:
            _release_bytes(self._tags, self.slots + 4 * self.capacity())

    def clear(self):
        _fill_bytes(self._tags, _VACANT, self.slots)

    @no_inline
    def clear(self, first: Int, end: Int):
        """For when all the entries lie between two positions. Slots that are marked as removed stay so."""
        for position in range(first, end):
            if _slot_in(self.order(), position) != _GAP:
                self.tag(_slot_in(self.order(), position)) = _VACANT

    @always_inline
    def capacity(self) -> Int:
        """How many slots may be used."""
        return self.slots - (self.slots >> 3)

    @always_inline
    def tag(self, slot: Int) -> ref[MutUntrackedOrigin] UInt8:
        return __place[UInt8, MutUntrackedOrigin](_advance[UInt8](self._tags, slot))

    @always_inline
    def is_in_use(self, slot: Int) -> Bool:
        """Takes any number."""
        return slot.cast[DType.uint]() < self.slots.cast[DType.uint]() and self.tag(slot) >= _IN_USE

    @always_inline
    def order(self) -> _Address:
        """The slots of the entries, oldest first, for `_slot_in`."""
        return _advance[UInt8](self._tags, self.slots)

    @always_inline
    def record(self, position: Int, slot: Int):
        __uninitialized_place[Int32](_advance[Int32](self.order(), position)) = Int32(slot)

    @always_inline
    def home(self, word: UInt64) -> Int:
        """The slot that an entry takes if it is unused."""
        var shift = -Int(mlir_value=__mlir_op.`simd.ctz`(self.slots._mlir_value)) & 63
        return (word >> shift.cast[DType.uint64]()).cast[DType.int]()

    @always_inline
    def search(self, word: UInt64) -> _Search:
        return _Search(self._tags, self.slots - 1, self.home(word) & -_GROUP, 0)

    @always_inline
    def unused_slot(self, word: UInt64) -> Int:
        """Where a key that is known to be absent belongs."""
        var search = self.search(word)
        var unused = search.unused()
        while unused == 0:
            search.advance()
            unused = search.unused()
        # The first from its home on, going round the group.
        var start = self.home(word) & (_GROUP - 1)
        return search.first + (search.slot((unused | unused << _GROUP) >> start) + start) % _GROUP

    @always_inline
    def occupy(self, slot: Int, word: UInt64):
        self.tag(slot) = _tag(word)
        self.record(_position(word), slot)

    @always_inline
    def vacate(self, slot: Int, word: UInt64):
        var group = _Search(self._tags, 0, slot & -_GROUP, 0)
        self.tag(slot) = _VACANT if group.matches(_VACANT) != 0 else _REMOVED
        self.record(_position(word), _GAP)

    @no_inline
    def close_gaps(self, entries: _Address, entry_size: Int, first: Int, end: Int):
        """Gives the entries between two positions consecutive ones, from zero."""
        var kept = 0
        for position in range(first, end):
            var slot = _slot_in(self.order(), position)
            if slot != _GAP:
                ref word = _word_of(_advance[Byte](entries, slot * entry_size))
                word = _with_position(word, kept)
                self.record(kept, slot)
                kept += 1
