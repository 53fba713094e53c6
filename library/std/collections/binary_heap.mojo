"""`BinaryHeap`: a priority queue."""

from std.memory._raw import _advance, _move_n


struct BinaryHeap[T: Comparable & Movable & Deinitable](
    Boolable, Defaultable, Movable, Sized, Copyable where conforms_to(T, Copyable)
):
    """Gives up its greatest element first."""

    # No element is greater than its parent, which for position `i` is at `(i - 1) // 2`.
    var _data: List[Self.T]

    def __init__(out self):
        self._data = List[Self.T]()

    def __init__(out self, *, capacity: Int):
        """An empty heap with room for `capacity` elements."""
        self._data = List[Self.T](capacity=capacity)

    @always_inline
    def __len__(self) -> Int:
        """The number of elements."""
        return self._data._len

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._data._len != 0

    def clear(mut self):
        """Removes every element."""
        self._data.clear()

    @always_inline
    def peek(self) -> ref[self._data] Self.T:
        """The greatest element. Aborts if there is none."""
        debug_assert["safe"](Bool(self), "BinaryHeap.peek() called on an empty heap")
        return self._data.unsafe_get(0)

    def push(mut self, var item: Self.T):
        """Adds an element."""
        var hole = self._data._len
        self._data._grow_to_hold(hole + 1)
        self._data._len = hole + 1
        self._rise_from(hole, item^)

    def pop(mut self) -> Self.T:
        """Removes the greatest element and returns it. Aborts if there is none."""
        debug_assert["safe"](Bool(self), "BinaryHeap.pop() called on an empty heap")
        var last = self._data.pop()
        var length = self._data._len
        if length == 0:
            return last^
        var greatest = __owned_place[Self.T](self._data._data._mlir_value)
        # The last element mostly belongs near the bottom, so the hole sinks all the way without comparing to it.
        var hole = 0
        var child = 1
        while child < length:
            if child + 1 < length:
                child += Int(self._data.unsafe_get(child) < self._data.unsafe_get(child + 1))
            self._fill(hole, child)
            hole = child
            child = 2 * hole + 1
        self._rise_from(hole, last^)
        return greatest^

    @always_inline
    def _fill(mut self, hole: Int, source: Int):
        var first = self._data._data._mlir_value
        _move_n[Self.T](_advance[Self.T](first, hole), _advance[Self.T](first, source), 1)

    @always_inline
    def _rise_from(mut self, var hole: Int, var item: Self.T):
        """Stores `item` at an uninitialized position, or as far above it as it belongs."""
        while hole > 0:
            var parent = (hole - 1) >> 1
            if not self._data.unsafe_get(parent) < item:
                break
            self._fill(hole, parent)
            hole = parent
        __uninitialized_place[Self.T](_advance[Self.T](self._data._data._mlir_value, hole)) = item^
