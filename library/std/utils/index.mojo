"""`IndexList`: a short list of integers, for shapes and positions."""

from std.builtin.device_passable import _PassesAsBytes
from std.collections.array import _wrong_literal_length
from std.hash.hasher import Hasher

from .static_tuple import StaticTuple


struct IndexList[size: Int, *, element_type: DType = DType.int64](
    Comparable, Defaultable, Hashable, Sized, TrivialRegisterPassable, Writable, _PassesAsBytes
):
    """Exactly `size` integers. Arithmetic goes element by element, and an ordering must hold for all."""

    comptime _int_type = Scalar[Self.element_type]

    var data: StaticTuple[Scalar[Self.element_type], Self.size]
    """The elements, stored as `element_type`."""

    @always_inline
    def __init__(out self):
        """A list of zeros."""
        self = Self(fill=0)

    @always_inline
    def __init__(out self, fill: Int):
        self.data = StaticTuple[Scalar[Self.element_type], Self.size](fill=Scalar[Self.element_type](fill))

    @implicit
    @always_inline
    def __init__(out self, data: StaticTuple[Scalar[Self.element_type], Self.size]):
        self.data = data

    @implicit
    @always_inline
    def __init__[*Ts: Movable & Intable](out self, elements: Tuple[*Ts]):
        comptime assert Ts.length == Self.size, "the tuple and the IndexList differ in length"
        self = Self()
        comptime for i in range(Self.size):
            self[i] = Int(elements[i])

    @always_inline
    def __init__[*, __literal_size__: Int = Self.size](out self, *elements: Int, __list_literal__: NoneType = None):
        comptime assert __literal_size__ == Self.size, "the display and the IndexList differ in length"
        if elements.__len__() != Self.size:
            _wrong_literal_length(elements.__len__(), Self.size)
        self = Self()
        for i in range(Self.size):
            self[i] = elements[i]

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of elements, which is always `size`."""
        return Self.size

    @always_inline
    def __getitem__[I: Indexer, //](self, idx: I) -> Int:
        """The element at a position from 0 to `size - 1`, as an `Int`."""
        return Int(self.data[idx])

    @always_inline
    def __setitem__[I: Indexer, //](mut self, idx: I, value: Int):
        """Sets the element at a position from 0 to `size - 1`, converting to `element_type`."""
        self.data[idx] = Scalar[Self.element_type](value)

    @always_inline
    def get[idx: Int](self) -> Int:
        """The element at a position that is checked at compile time."""
        comptime assert 0 <= idx and idx < Self.size, "the index is out of bounds"
        return self[idx]

    def as_tuple(self) -> StaticTuple[Int, Self.size]:
        """The elements as `Int`s."""
        return self.cast[DType.int]().data

    def as_index_tuple(self) -> StaticTuple[Int, Self.size]:
        """The same as `as_tuple`."""
        return self.as_tuple()

    def cast[dtype: DType](self) -> IndexList[Self.size, element_type=dtype]:
        """The same numbers, stored as another type."""
        var result = IndexList[Self.size, element_type=dtype]()
        for i in range(Self.size):
            result[i] = self[i]
        return result

    def canonicalize(self) -> IndexList[Self.size]:
        """The same numbers, stored as the default type."""
        return self.cast[DType.int64]()

    def flattened_length(self) -> Int:
        """The product of the elements."""
        return product(self)

    def get_row_major_strides(self) -> Self:
        """For this shape, how far apart neighbours lie along each axis if the last varies fastest."""
        var strides = self
        var stride = 1
        for i in reversed(range(Self.size)):
            strides[i] = stride
            stride *= self[i]
        return strides

    def reverse(self) -> Self:
        """The elements from last to first."""
        var result = self
        for i in range(Self.size):
            result[i] = self[Self.size - 1 - i]
        return result

    def __add__(self, rhs: Self) -> Self:
        """The sums, element by element."""
        var result = self
        for i in range(Self.size):
            result[i] = self[i] + rhs[i]
        return result

    def __sub__(self, rhs: Self) -> Self:
        """The differences, element by element."""
        var result = self
        for i in range(Self.size):
            result[i] = self[i] - rhs[i]
        return result

    def __mul__(self, rhs: Self) -> Self:
        """The products, element by element."""
        var result = self
        for i in range(Self.size):
            result[i] = self[i] * rhs[i]
        return result

    def __floordiv__(self, rhs: Self) -> Self:
        """Divides element by element, rounding towards negative infinity."""
        var result = self
        for i in range(Self.size):
            result[i] = self[i] // rhs[i]
        return result

    def remu(self, rhs: Self) -> Self:
        """The remainders, element by element."""
        var result = self
        for i in range(Self.size):
            result[i] = self[i] % rhs[i]
        return result

    def __eq__(self, rhs: Self) -> Bool:
        return self.data == rhs.data

    def __lt__(self, rhs: Self) -> Bool:
        """Whether every element is less than its counterpart in `rhs`."""
        for i in range(Self.size):
            if self[i] >= rhs[i]:
                return False
        return True

    def __le__(self, rhs: Self) -> Bool:
        """Whether every element is at most its counterpart in `rhs`."""
        for i in range(Self.size):
            if self[i] > rhs[i]:
                return False
        return True

    def __gt__(self, rhs: Self) -> Bool:
        """Whether every element is greater than its counterpart in `rhs`."""
        return rhs < self

    def __ge__(self, rhs: Self) -> Bool:
        """Whether every element is at least its counterpart in `rhs`."""
        return rhs <= self

    def __hash__(self, mut hasher: Some[Hasher]):
        for i in range(Self.size):
            hasher._update_with_simd(self.data[i])

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(")
        for i in range(Self.size):
            if i > 0:
                writer.write(", ")
            writer.write(self[i])
        comptime if Self.size == 1:
            writer.write(",")
        writer.write(")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("IndexList[", Self.size, ", ", Self.element_type, "](", self, ")")


@always_inline
def Index[
    *Ts: Intable, dtype: DType = DType.int64
](*args: *Ts, out result: IndexList[Ts.length, element_type=dtype]):
    """An `IndexList` of the arguments."""
    result = StaticTuple[Scalar[dtype], Ts.length]()
    comptime for i in range(result.size):
        result[i] = Int(args[i])


# Kernels write these in long unrolled loops, where a pack would leave much more code.


@always_inline
def Index[*, dtype: DType = DType.int64](x: Int, out result: IndexList[1, element_type=dtype]):
    result = StaticTuple[Scalar[dtype], 1]()
    result[0] = x


@always_inline
def Index[*, dtype: DType = DType.int64](x: Int, y: Int, out result: IndexList[2, element_type=dtype]):
    result = StaticTuple[Scalar[dtype], 2]()
    result[0] = x
    result[1] = y


def product(shape: IndexList[...], start_idx: Int, end_idx: Int) -> Int:
    """The product of the elements from `start_idx` up to `end_idx`."""
    var result = 1
    for i in range(start_idx, end_idx):
        result *= shape[i]
    return result


def product(shape: IndexList[...], end_idx: Int) -> Int:
    """The product of the elements before `end_idx`."""
    return product(shape, 0, end_idx)


def product(shape: IndexList[...]) -> Int:
    """The product of all the elements."""
    return product(shape, 0, shape.size)
