"""`IntTuple`: the nested tuples of integers that shapes, strides and coordinates are made of."""

from std.builtin.debug_assert import _check_bounds
from std.memory import unsafe_memset_zero
from std.os import abort
from std.utils import IndexList, StaticTuple

comptime UNKNOWN_VALUE = -1
"""Stands for an extent or a stride that is not known until run time."""

comptime _CAPACITY = 64


struct IntTuple(Defaultable, Equatable, ImplicitlyCopyable, Intable, Sized, Writable):
    """An integer, or a tuple of `IntTuple`s. An integer is also the tuple of itself alone.

    It holds up to 64 integers and inner tuples. It has no heap memory, so that kernels can use it and equal values
    make equal types.
    """

    var _nodes: StaticTuple[Int, _CAPACITY]
    """In preorder, without the root: an integer, or for an inner tuple the number of nodes within it. The rest is 0."""
    var _count: Int
    var _tuples: UInt64
    """A bit for each node that is an inner tuple."""

    def __init__(out self):
        self._nodes = {}
        unsafe_memset_zero(Pointer(to=self._nodes), 1)
        self._count = 0
        self._tuples = 0

    @implicit
    def __init__(out self, value: Int):
        self = Self()
        self._push(value)

    def __init__(out self, *elements: Int, __list_literal__: NoneType = None):
        self = Self()
        for element in elements:
            self._push(element)

    def __init__(out self, *elements: IntTuple, __list_literal__: NoneType = None):
        self = Self()
        for element in elements:
            self._append(element)

    def __init__(out self, integers: IndexList[...]):
        self = Self()
        for i in range(integers.size):
            self._push(integers[i])

    def __init__(out self, *, num_elems: Int, fill: Int = UNKNOWN_VALUE):
        """Repeats one integer."""
        self = Self()
        for _ in range(num_elems):
            self._push(fill)

    def _push(mut self, node: Int, is_tuple: Bool = False):
        if self._count == _CAPACITY:
            abort("an IntTuple holds at most 64 integers and inner tuples")
        if is_tuple:
            self._tuples |= UInt64(1) << UInt64(self._count)
        self._nodes[self._count] = node
        self._count += 1

    @always_inline
    def _is_tuple_at(self, node: Int) -> Bool:
        return (self._tuples >> UInt64(node)) & 1 != 0

    def _after(self, node: Int) -> Int:
        """The node of the next sibling."""
        return node + 1 + (self._nodes[node] if self._is_tuple_at(node) else 0)

    def _node_of(self, index: Int) -> Int:
        var node = 0
        for _ in range(index):
            node = self._after(node)
        return node

    def _append(mut self, element: Self):
        if not element.is_value():
            self._push(element._count, is_tuple=True)
        self.extend(element)

    def _leaves_before(self, index: Int) -> Int:
        """How many integers the elements before this one hold."""
        var count = 0
        for node in range(self._node_of(index)):
            count += Int(not self._is_tuple_at(node))
        return count

    def _leaf_count(self) -> Int:
        return self._leaves_before(len(self))

    def _leaf(self, position: Int) -> Int:
        """An integer by its position among all, at any depth."""
        var left = position
        for node in range(self._count):
            if not self._is_tuple_at(node):
                if left == 0:
                    return self._nodes[node]
                left -= 1
        abort("the position is outside the IntTuple")

    def _with_leaves(self, leaves: Self) -> Self:
        """The integers of a flat tuple, nested like this one."""
        var result = self
        var position = 0
        for node in range(self._count):
            if not self._is_tuple_at(node):
                result._nodes[node] = leaves._nodes[position]
                position += 1
        return result

    def append(mut self, *elements: IntTuple):
        """Adds each argument as one element."""
        for element in elements:
            self._append(element)

    def extend(mut self, elements: Self):
        """Adds the elements of another tuple."""
        for node in range(elements._count):
            self._push(elements._nodes[node], elements._is_tuple_at(node))

    def __len__(self) -> Int:
        """The number of elements at the top level, which is 1 for a single integer."""
        var length = 0
        var node = 0
        while node < self._count:
            node = self._after(node)
            length += 1
        return length

    def __getitem__(self, index: Int) -> Self:
        """Returns the top-level element at `index`, which may itself be a tuple."""
        _check_bounds(index, len(self))
        var first = self._node_of(index)
        if not self._is_tuple_at(first):
            return self._nodes[first]
        var element = Self()
        for node in range(first + 1, self._after(first)):
            element._push(self._nodes[node], self._is_tuple_at(node))
        return element

    def __getitem__(self, span: Slice) -> Self:
        var start, end, step = span.indices(len(self))
        var result = Self()
        for i in range(start, end, step):
            result._append(self[i])
        return result

    def __iter__(self) -> _IntTupleIterator:
        """Iterates over the top-level elements."""
        return {self, 0}

    def is_value(self) -> Bool:
        """Returns whether this is a single integer."""
        return self._count == 1 and self._tuples == 0

    def is_value(self, index: Int) -> Bool:
        return self[index].is_value()

    def is_tuple(self) -> Bool:
        """Returns whether this is anything but a single integer."""
        return not self.is_value()

    def is_tuple(self, index: Int) -> Bool:
        return self[index].is_tuple()

    def value(self) -> Int:
        """Returns the single integer that this is."""
        if not self.is_value():
            abort("the IntTuple is not a single integer")
        return self._nodes[0]

    def value(self, index: Int) -> Int:
        return self[index].value()

    def __int__(self) -> Int:
        """Returns the single integer that this is, and aborts if it is anything else."""
        return self.value()

    def owned_copy(self) -> Self:
        """Returns a copy."""
        return self

    def flatten(self) -> Self:
        """Returns the integers in order, without nesting."""
        var result = Self()
        for node in range(self._count):
            if not self._is_tuple_at(node):
                result._push(self._nodes[node])
        return result

    def product_flatten(self) -> Self:
        """Returns the product of each element."""
        return product_each(self)

    def replace_entry(self, index: Int, value: Self) -> Self:
        """Returns a copy with one element replaced."""
        var result = Self()
        for i in range(len(self)):
            result._append(value if i == index else self[i])
        return result

    def all_known(self) -> Bool:
        """Returns whether no integer is `UNKNOWN_VALUE`."""
        return self._unknown_before(self._leaf_count()) == 0

    def _unknown_before(self, position: Int) -> Int:
        var leaves = self.flatten()
        var count = 0
        for i in range(position):
            count += Int(leaves._nodes[i] == UNKNOWN_VALUE)
        return count

    def __eq__(self, other: Self) -> Bool:
        if self._count != other._count or self._tuples != other._tuples:
            return False
        for node in range(self._count):
            if self._nodes[node] != other._nodes[node]:
                return False
        return True

    def write_to(self, mut writer: Some[Writer]):
        if self.is_value():
            writer.write(self._nodes[0])
            return
        writer.write_string("(")
        for i in range(len(self)):
            if i > 0:
                writer.write_string(", ")
            self[i].write_to(writer)
        writer.write_string(")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


@fieldwise_init
struct _IntTupleIterator(ImplicitlyCopyable):
    var _elements: IntTuple
    var _position: Int

    def __next__(mut self) raises StopIteration -> IntTuple:
        if self._position == len(self._elements):
            raise StopIteration()
        self._position += 1
        return self._elements[self._position - 1]


def _times(a: Int, b: Int) -> Int:
    return UNKNOWN_VALUE if a == UNKNOWN_VALUE or b == UNKNOWN_VALUE else a * b


def is_int(t: IntTuple) -> Bool:
    """Returns whether `t` is a single integer."""
    return t.is_value()


def is_tuple(t: IntTuple) -> Bool:
    """Returns whether `t` is anything but a single integer."""
    return t.is_tuple()


def flatten(t: IntTuple) -> IntTuple:
    """Returns the integers in order, without nesting."""
    return t.flatten()


def depth(t: IntTuple) -> Int:
    """Returns how deeply `t` nests: 0 for an integer."""
    if t.is_value():
        return 0
    var deepest = 0
    for element in t:
        deepest = max(deepest, depth(element))
    return deepest + 1


def product(t: IntTuple) -> Int:
    """Returns the product of all the integers, which is unknown if any of them is."""
    var leaves = t.flatten()
    var result = 1
    for i in range(leaves._count):
        result = _times(result, leaves._nodes[i])
    return result


def size(shape: IntTuple) -> Int:
    """Returns the number of coordinates in a shape."""
    return product(shape)


def sum(t: IntTuple) -> Int:
    """Returns the sum of all the integers, which is unknown if any of them is."""
    if not t.all_known():
        return UNKNOWN_VALUE
    var result = 0
    for leaf in t.flatten():
        result += leaf.value()
    return result


def product_each(t: IntTuple) -> IntTuple:
    """Returns the product of each element."""
    var result = IntTuple()
    for element in t:
        result._push(product(element))
    return result


def mul(t: IntTuple, factor: Int) -> IntTuple:
    """Multiplies every integer."""
    var leaves = t.flatten()
    for i in range(leaves._count):
        leaves._nodes[i] = _times(leaves._nodes[i], factor)
    return t._with_leaves(leaves)


def to_unknown(t: IntTuple) -> IntTuple:
    """Returns the same nesting with every integer unknown."""
    return mul(t, UNKNOWN_VALUE)


def reverse(t: IntTuple) -> IntTuple:
    """Reverses the elements at every depth."""
    if t.is_value():
        return t
    var result = IntTuple()
    for i in reversed(range(len(t))):
        result._append(reverse(t[i]))
    return result


def prefix_product(t: IntTuple, init: Int = 1) -> IntTuple:
    """Replaces each integer by `init` times those before it: the strides of a column-major layout."""
    var leaves = t.flatten()
    var running = init
    for i in range(leaves._count):
        var extent = leaves._nodes[i]
        leaves._nodes[i] = running
        running = _times(running, extent)
    return t._with_leaves(leaves)


def inner_product(a: IntTuple, b: IntTuple) -> Int:
    """Returns the sum of the products of corresponding integers."""
    if not congruent(a, b):
        abort("an inner product needs tuples that nest alike")
    var result = 0
    for i in range(a._leaf_count()):
        result += a._leaf(i) * b._leaf(i)
    return result


def congruent(a: IntTuple, b: IntTuple) -> Bool:
    """Returns whether two tuples nest alike."""
    if a._count != b._count or a._tuples != b._tuples:
        return False
    for node in range(a._count):
        if a._is_tuple_at(node) and a._nodes[node] != b._nodes[node]:
            return False
    return True


def compatible(a: IntTuple, b: IntTuple) -> Bool:
    """Returns whether every coordinate of the shape `a` is one of the shape `b`, and their sizes agree."""
    if a.is_value():
        return a.value() == product(b)
    if len(a) != len(b):
        return False
    for i in range(len(a)):
        if not compatible(a[i], b[i]):
            return False
    return True


def crd2idx(crd: IntTuple, shape: IntTuple) -> Int:
    """Returns the offset of a coordinate. Without strides, the layout is column-major."""
    return crd2idx(crd, shape, prefix_product(shape))


def crd2idx(crd: IntTuple, shape: IntTuple, stride: IntTuple) -> Int:
    var offset = 0
    if crd.is_tuple():
        if len(crd) != len(shape):
            abort("the coordinate and the shape differ in rank")
        for i in range(len(crd)):
            offset += crd2idx(crd[i], shape[i], stride[i])
        return offset
    # An integer counts through a nested shape, first part fastest. The last part takes whatever is left.
    var extents = shape.flatten()
    var strides = stride.flatten()
    var rest = crd.value()
    for i in range(extents._count):
        var is_last = i == extents._count - 1
        offset += (rest if is_last else rest % extents._nodes[i]) * strides._nodes[i]
        rest //= extents._nodes[i]
    return offset


def idx2crd(idx: IntTuple, shape: IntTuple) -> IntTuple:
    """Returns the coordinate at an offset of a layout without gaps. Without strides, it is column-major."""
    return idx2crd(idx, shape, prefix_product(shape))


def idx2crd(idx: IntTuple, shape: IntTuple, stride: IntTuple) -> IntTuple:
    var leaves = IntTuple()
    for i in range(shape._leaf_count()):
        leaves._push(idx.value() // stride._leaf(i) % shape._leaf(i))
    return shape._with_leaves(leaves)
