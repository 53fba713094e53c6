"""`StaticTuple`: a trivial array of trivial values."""

from std.builtin.debug_assert import _check_bounds
from std.builtin.device_passable import DeviceTypeEncoder, _DeviceType, _PassesByElement, _encode_elements
from std.builtin.rebind import downcast
from std.collections.array import _wrong_literal_length
from std.memory._raw import _advance, _fill_n


struct StaticTuple[element_type: TrivialRegisterPassable, size: Int](
    Defaultable,
    Sized,
    TrivialRegisterPassable,
    _PassesByElement,
    Comparable where conforms_to(element_type, Comparable),
    Equatable where conforms_to(element_type, Equatable),
):
    """Exactly `size` values of one type, copied implicitly."""

    comptime device_type: AnyType = StaticTuple[
        downcast[_DeviceType[Self.element_type], TrivialRegisterPassable], Self.size
    ]

    var _storage: __mlir_type.array[Self.element_type, Self.size._mlir_value]

    @always_inline
    def __init__(out self):
        """Leaves the elements for the caller to set before any use."""
        __mlir_op.`ownership.initialized`(__address_of(self))

    @always_inline
    def __init__(out self, *, fill: Self.element_type):
        self = Self()
        _fill_n[Self.element_type](__address_of(self._storage), fill, Self.size)

    @always_inline
    def __init__(out self, *elements: Self.element_type):
        """Takes every element, or one for them all."""
        var count = elements.__len__()
        if count != Self.size and count != 1:
            _wrong_literal_length(count, Self.size)
        self = Self()
        for i in range(Self.size):
            self[i] = elements[0 if count == 1 else i]

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of elements, which is always `size`."""
        return Self.size

    @always_inline
    def __getitem__[I: Indexer, //](self, idx: I) -> Self.element_type:
        """The element at a position; one out of range stops the program, unless checks are off."""
        var position = index(idx)
        _check_bounds(position, Self.size)
        return __place[Self.element_type, ImmUntrackedOrigin](
            _advance[Self.element_type](__address_of(self._storage), position)
        )

    @always_inline
    def get[idx: Int](self) -> Self.element_type:
        """The element at a position that is checked at compile time."""
        comptime assert 0 <= idx and idx < Self.size, "the index is out of bounds"
        return self[idx]

    @always_inline
    def __setitem__[I: Indexer, //](mut self, idx: I, value: Self.element_type):
        """Sets the element at a position; one out of range stops the program, unless checks are off."""
        var position = index(idx)
        _check_bounds(position, Self.size)
        __uninitialized_place[Self.element_type](
            _advance[Self.element_type](__address_of(self._storage), position)
        ) = value

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.element_type, Equatable):
        for i in range(Self.size):
            if self[i] != other[i]:
                return False
        return True

    def __lt__(self, other: Self) -> Bool where conforms_to(Self.element_type, Comparable):
        """Whether this is less at the first position where the two differ."""
        for i in range(Self.size):
            if self[i] != other[i]:
                return self[i] < other[i]
        return False

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        _encode_elements[Self.element_type](encoder, __address_of(self._storage), Self.size, target._mlir_value)
