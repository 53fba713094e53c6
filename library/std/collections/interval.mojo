"""`Interval`, and `IntervalTree` for finding the intervals that overlap one."""

from std.reflection.type_info import _unqualified_type_name
from std.traits.numeric import IntervalElement


struct Interval[T: IntervalElement](Boolable, Copyable, Equatable, Sized, Writable):
    """The values from `start` up to but not including `end`.

    `<` and `<=` compare the starts of two intervals; `>` and `>=` compare their ends.
    """

    var start: Self.T
    """The lower bound, which is included."""
    var end: Self.T
    """The upper bound, which is not included."""

    def __init__(out self, start: Self.T, end: Self.T):
        """Makes the interval from `start` up to `end`; a debug assertion checks `start <= end`."""
        debug_assert(start <= end, "invalid interval '(", start, ", ", end, ")'")
        self.start = start.copy()
        self.end = end.copy()

    def __init__(out self, interval: Tuple[Self.T, Self.T], /):
        self = Self(interval[0], interval[1])

    def overlaps(self, other: Self) -> Bool:
        """Whether some value is in both intervals."""
        return other.start < self.end and self.start < other.end

    def union(self, other: Self) -> Self:
        """The values that are in either of two overlapping intervals."""
        debug_assert(self.overlaps(other), "the intervals ", self, " and ", other, " do not overlap")
        return Self(self.start if self <= other else other.start, self.end if self >= other else other.end)

    def intersection(self, other: Self) -> Self:
        """The values that are in both of two overlapping intervals."""
        debug_assert(self.overlaps(other), "the intervals ", self, " and ", other, " do not overlap")
        return Self(other.start if self <= other else self.start, other.end if self >= other else self.end)

    def __contains__(self, other: Self.T) -> Bool:
        """Whether `start <= other < end`."""
        return self.start <= other and other < self.end

    def __contains__(self, other: Self) -> Bool:
        return self <= other and self >= other

    def __lt__(self, other: Self) -> Bool:
        """Whether it starts before `other` starts; the ends are ignored."""
        return self.start < other.start

    def __le__(self, other: Self) -> Bool:
        """Whether it starts no later than `other` starts; the ends are ignored."""
        return self.start <= other.start

    def __gt__(self, other: Self) -> Bool:
        """Whether it ends after `other` ends; the starts are ignored."""
        return self.end > other.end

    def __ge__(self, other: Self) -> Bool:
        """Whether it ends no earlier than `other` ends; the starts are ignored."""
        return self.end >= other.end

    def __len__(self) -> Int:
        """The distance `end - start`, as an `Int`."""
        return Int(self.end - self.start)

    def __bool__(self) -> Bool:
        """Whether it is not empty, that is, `start < end`."""
        return self.start < self.end

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(", self.start, ", ", self.end, ")")


comptime _Payload = Copyable & Deinitable & Writable
comptime _NO_NODE = -1
comptime _LEFT = 0
comptime _RIGHT = 1


@fieldwise_init
struct _IntervalNode[T: IntervalElement, U: _Payload](Copyable):
    var interval: Interval[Self.T]
    var data: Self.U
    var children: Array[Int, 2]
    # These two describe the node's whole subtree.
    var greatest_end: Self.T
    var height: Int


struct IntervalTree[T: IntervalElement, U: _Payload](Copyable, Defaultable, Sized, Writable):
    """Intervals, each with a value, in an AVL tree ordered by start."""

    var _nodes: List[_IntervalNode[Self.T, Self.U]]
    var _root: Int

    def __init__(out self):
        """Makes an empty tree."""
        self._nodes = {}
        self._root = _NO_NODE

    def __len__(self) -> Int:
        """The number of intervals stored."""
        return self._nodes._len

    def insert(mut self, interval: Tuple[Self.T, Self.T], data: Self.U):
        """Adds an interval with its value."""
        self.insert(Interval(interval), data)

    def insert(mut self, interval: Interval[Self.T], data: Self.U):
        self._nodes.append({interval.copy(), data.copy(), {fill = _NO_NODE}, interval.end.copy(), 1})
        self._root = self._attach(self._nodes._len - 1, self._root)

    def search(self, interval: Tuple[Self.T, Self.T]) -> List[Self.U]:
        """The values of the intervals that overlap this one, in no particular order."""
        return self.search(Interval(interval))

    def search(self, interval: Interval[Self.T]) -> List[Self.U]:
        var found = List[Self.U]()
        var pending: List[Int] = [self._root]
        while pending:
            var position = pending.pop()
            if position == _NO_NODE or self._nodes[position].greatest_end <= interval.start:
                continue
            ref node = self._nodes[position]
            if node.interval.overlaps(interval):
                found.append(node.data.copy())
            pending.append(node.children[_LEFT])
            if node.interval.start < interval.end:
                pending.append(node.children[_RIGHT])
        return found^

    def depth(self) -> Int:
        """The number of levels in the tree."""
        return self._height(self._root)

    def _height(self, node: Int) -> Int:
        return 0 if node == _NO_NODE else self._nodes[node].height

    def _lean(self, node: Int, side: Int) -> Int:
        """How much taller a node is on one side than on the other."""
        return self._height(self._nodes[node].children[side]) - self._height(self._nodes[node].children[1 - side])

    def _set_child(mut self, node: Int, side: Int, subtree: Int):
        self._nodes[node].children[side] = subtree
        var height = 0
        var greatest_end = self._nodes[node].interval.end.copy()
        for child in self._nodes[node].children:
            height = max(height, self._height(child))
            if child != _NO_NODE and greatest_end < self._nodes[child].greatest_end:
                greatest_end = self._nodes[child].greatest_end.copy()
        self._nodes[node].height = height + 1
        self._nodes[node].greatest_end = greatest_end^

    def _lift_child(mut self, node: Int, side: Int) -> Int:
        var child = self._nodes[node].children[side]
        self._set_child(node, side, self._nodes[child].children[1 - side])
        self._set_child(child, 1 - side, node)
        return child

    def _attach(mut self, leaf: Int, node: Int) -> Int:
        """Adds a leaf to the subtree at `node`, and returns the subtree's new root."""
        if node == _NO_NODE:
            return leaf
        var side = _LEFT if self._nodes[leaf].interval < self._nodes[node].interval else _RIGHT
        var child = self._attach(leaf, self._nodes[node].children[side])
        self._set_child(node, side, child)
        if self._lean(node, side) < 2:
            return node
        if self._lean(child, side) < 0:
            child = self._lift_child(child, 1 - side)
            self._set_child(node, side, child)
        return self._lift_child(node, side)

    def write_to(self, mut writer: Some[Writer]):
        """Writes the intervals with their values, in the order of insertion."""
        writer.write("{")
        var separator: StaticString = ""
        for node in self._nodes:
            writer.write(separator, node.interval, ": ", node.data)
            separator = ", "
        writer.write("}")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write(_unqualified_type_name[Self](), "(", self, ")")
