"""The algorithms behind `sort` and `partition`.

They stay within bounds and keep every element even if the order is inconsistent.
"""

from std.memory._raw import _Address, _advance, _allocate, _copies_trivially, _move_n, _moves_trivially, _reverse, _swap
from std.sys.info import size_of

# Runs up to this long are sorted by insertion.
comptime _SHORT_RUN = 16
# From this length on, the pivot is a median of three medians.
comptime _LONG_RUN = 128
# Up to this size in bytes, moving an element costs less than a mispredicted branch.
comptime _CHEAP_ELEMENT_SIZE = 64


trait _Order(TrivialRegisterPassable):
    """Compares two elements, given by address."""

    def less(self, left: _Address, right: _Address) -> Bool:
        ...


@fieldwise_init
struct _NaturalOrder[T: Comparable](_Order):
    @always_inline
    def less(self, left: _Address, right: _Address) -> Bool:
        return __place[Self.T, ImmUntrackedOrigin](left) < __place[Self.T, ImmUntrackedOrigin](right)


@fieldwise_init
struct _Sorter[T: Movable, Order: _Order](TrivialRegisterPassable):
    """Elements with their order. Each method works on the positions from `low` up to `high`."""

    var data: _Address
    var order: Self.Order

    @always_inline("builtin")
    def at(self, position: Int) -> _Address:
        return _advance[Self.T](self.data, position)

    @always_inline
    def less(self, left: Int, right: Int) -> Bool:
        return self.order.less(self.at(left), self.at(right))

    @always_inline
    def swap(self, left: Int, right: Int):
        if left != right:
            _swap[Self.T](self.at(left), self.at(right))

    def sort(self, length: Int):
        """Pattern-defeating quicksort: linear on sorted input, and never worse than n log n."""
        if not self.sort_if_one_run(length):
            self.quicksort(0, length, _depth_limit(length))

    def sort_if_one_run(self, length: Int) -> Bool:
        """Says whether the elements only rose or only fell."""
        if length < 2:
            return True
        var descending = self.less(1, 0)
        var run = 2
        while run < length and self.less(run, run - 1) == descending:
            run += 1
        if run == length and descending:
            _reverse[Self.T](self.data, length)
        return run == length

    def quicksort(self, var low: Int, high: Int, var depth: Int):
        while high - low > _SHORT_RUN:
            if depth == 0:
                self.heapsort(low, high)
                return
            depth -= 1
            self.choose_pivot(low, high)
            # What comes before `low` is no greater than anything here. If the
            # pivot equals it, the pivot and all its equals are done in one pass.
            if low > 0 and not self.less(low - 1, low):
                low = self.partition[or_equal=True](low, high) + 1
            else:
                var middle = self.partition[or_equal=False](low, high)
                self.quicksort(low, middle, depth)
                low = middle + 1
        comptime if _copies_trivially[Self.T] and _moves_trivially[Self.T] and size_of[Self.T]() <= size_of[Int]():
            self.exchange_sort(low, high)
        else:
            self.insertion_sort(low, high)

    def select(self, length: Int, target: Int):
        """Puts at `target` what belongs there, with nothing greater before it and nothing less after."""
        var low = 0
        var high = length
        var depth = _depth_limit(length)
        while high - low > _SHORT_RUN and depth > 0:
            depth -= 1
            self.choose_pivot(low, high)
            var repeats = low > 0 and not self.less(low - 1, low)
            var middle = self.partition[or_equal=True](low, high) if repeats else self.partition[or_equal=False](low, high)
            if middle == target or (repeats and target < middle):
                return
            if middle < target:
                low = middle + 1
            else:
                high = middle
        self.heapsort(low, high)

    def median(self, a: Int, b: Int, c: Int) -> Int:
        var a_before_b = self.less(a, b)
        if a_before_b != self.less(a, c):
            return a
        return b if a_before_b == self.less(b, c) else c

    def choose_pivot(self, low: Int, high: Int):
        """Moves a likely median to `low`."""
        var eighth = (high - low) >> 3
        var a = low + eighth
        var b = low + 4 * eighth
        var c = high - 1 - eighth
        if high - low >= _LONG_RUN:
            var reach = eighth - 1
            a = self.median(a - reach, a, a + reach)
            b = self.median(b - reach, b, b + reach)
            c = self.median(c - reach, c, c + reach)
        self.swap(low, self.median(a, b, c))

    @always_inline
    def goes_left[or_equal: Bool](self, position: Int, pivot: _Address) -> Bool:
        comptime if or_equal:
            return not self.order.less(pivot, self.at(position))
        else:
            return self.order.less(self.at(position), pivot)

    def partition[or_equal: Bool](self, low: Int, high: Int) -> Int:
        """Splits the elements around the one at `low`, and returns where that ends up."""
        # Held in a variable, the pivot cannot alias the elements, so it can stay in a register.
        var pivot = __owned_place[Self.T](self.at(low))
        var left = low + 1
        comptime if _moves_trivially[Self.T] and size_of[Self.T]() <= _CHEAP_ELEMENT_SIZE:
            for position in range(low + 1, high):
                var moves = self.goes_left[or_equal](position, __address_of(pivot))
                _swap[Self.T](self.at(left), self.at(position))
                left += Int(moves)
        else:
            var right = high - 1
            while left <= right:
                if self.goes_left[or_equal](left, __address_of(pivot)):
                    left += 1
                    continue
                while left < right and not self.goes_left[or_equal](right, __address_of(pivot)):
                    right -= 1
                if left == right:
                    break
                _swap[Self.T](self.at(left), self.at(right))
                left += 1
                right -= 1
        var middle = left - 1
        if middle != low:
            __mlir_op.`value.move`[type=Self.T](self.at(middle), self.at(low))
        __uninitialized_place[Self.T](self.at(middle)) = pivot^
        return middle

    def insertion_sort(self, low: Int, high: Int):
        for position in range(low + 1, high):
            if not self.less(position, position - 1):
                continue
            var held = __owned_place[Self.T](self.at(position))
            var gap = position
            while True:
                __mlir_op.`value.move`[type=Self.T](self.at(gap - 1), self.at(gap))
                gap -= 1
                if gap == low or not self.order.less(__address_of(held), self.at(gap - 1)):
                    break
            __uninitialized_place[Self.T](self.at(gap)) = held^

    def exchange_sort(self, low: Int, high: Int):
        """Insertion that never stops early. For elements that fit a register, no branch depends on the data."""
        for position in range(low + 1, high):
            var held = __owned_place[Self.T](self.at(position))
            var gap = position
            while gap > low:
                var other = __owned_place[Self.T](self.at(gap - 1))
                var sinks = self.order.less(__address_of(held), __address_of(other))
                var greater = __owned_place[Self.T](__address_of(other) if sinks else __address_of(held))
                var lesser = __owned_place[Self.T](__address_of(held) if sinks else __address_of(other))
                __mlir_op.`ownership.consumed`(__address_of(other))
                __mlir_op.`ownership.consumed`(__address_of(held))
                __uninitialized_place[Self.T](self.at(gap)) = greater^
                held = lesser^
                gap -= 1
            __uninitialized_place[Self.T](self.at(low)) = held^

    @no_inline
    def heapsort(self, low: Int, high: Int):
        var length = high - low
        for root in reversed(range(length >> 1)):
            self.sift_down(low, root, length)
        for last in reversed(range(1, length)):
            self.swap(low, low + last)
            self.sift_down(low, 0, last)

    def sift_down(self, low: Int, var root: Int, length: Int):
        while 2 * root + 1 < length:
            var child = 2 * root + 1
            if child + 1 < length and self.less(low + child, low + child + 1):
                child += 1
            if not self.less(low + root, low + child):
                return
            self.swap(low + root, low + child)
            root = child

    def stable_sort(self, length: Int):
        """Merge sort, with room on the side for half of the elements."""
        if length <= _SHORT_RUN:
            self.insertion_sort(0, length)
            return
        var scratch = _allocate[Self.T](length >> 1)
        self.merge_sort(0, length, scratch)
        __mlir_op.`memory.free`(scratch)

    def merge_sort(self, low: Int, high: Int, scratch: _Address):
        if high - low <= _SHORT_RUN:
            self.insertion_sort(low, high)
            return
        var count = (high - low) >> 1
        var right = low + count
        self.merge_sort(low, right, scratch)
        self.merge_sort(right, high, scratch)
        if not self.less(right, right - 1):
            return
        _move_n[Self.T](scratch, self.at(low), count)
        var left = 0
        var dest = low
        while left < count and right < high:
            var waiting = _advance[Self.T](scratch, left)
            var from_right = self.order.less(self.at(right), waiting)
            __mlir_op.`value.move`[type=Self.T](self.at(right) if from_right else waiting, self.at(dest))
            right += Int(from_right)
            left += Int(not from_right)
            dest += 1
        _move_n[Self.T](self.at(dest), _advance[Self.T](scratch, left), count - left)


def _depth_limit(var length: Int) -> Int:
    """Twice the depth that perfect pivots would reach."""
    var depth = 0
    while length > 1:
        length >>= 1
        depth += 2
    return depth
