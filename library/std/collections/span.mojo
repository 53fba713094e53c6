"""`Span`: a view of consecutive values that something else owns."""

from std._deprecated import ImmutSpan
from std.builtin._simd_type import _SIMDType
from std.builtin.builtin_slice import ContiguousSlice
from std.builtin.debug_assert import _check_bounds
from std.builtin.device_passable import _PassesAsBytes
from std.hash.hasher import Hasher
from std.memory._raw import (
    _Address,
    _advance,
    _compare_bytes,
    _copies_trivially,
    _copy_n,
    _destroy_n,
    _destroys_trivially,
    _move_n,
    _reverse,
    _swap,
)
from std.memory.maybe_uninit import MaybeUninit
from std.os import abort
from std.reflection.type_info import _unqualified_type_name
from std.sys.info import is_gpu, size_of

comptime MutSpan[
    T: AnyType, origin: MutOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Span[T, origin, address_space=address_space]
"""A span that can change its elements."""

comptime ImmSpan[
    T: AnyType, origin: ImmOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Span[T, origin, address_space=address_space]
"""A span that can only read its elements."""



struct _SpanIter[mut: Bool, //, T: AnyType, origin: Origin[mut=mut], forward: Bool = True](
    Sized,
    TrivialRegisterPassable,
    Iterable where conforms_to(T, Copyable),
    Iterator where conforms_to(T, Copyable),
):
    """Yields references to the elements from `_start` up to `_end`, from either side."""

    comptime Element = Self.T
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = Self

    var _data: _Address
    var _start: Int
    var _end: Int

    @always_inline("builtin")
    def __init__(out self, data: _Address, length: Int):
        self._data = data
        self._start = 0
        self._end = length

    @always_inline
    def __iter__(ref self) -> Self:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> ref[Self.origin] Self.T:
        var start = self._start
        if start >= self._end:
            raise StopIteration()
        comptime if Self.forward:
            self._start = start + 1
            return __place[Self.T, Self.origin](_advance[Self.T](self._data, start))
        else:
            self._end -= 1
            return __place[Self.T, Self.origin](_advance[Self.T](self._data, self._end))

    @always_inline
    def __len__(self) -> Int:
        return self._end - self._start

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        return (self.__len__(), Optional[Int](self.__len__()))


struct Span[
    mut: Bool, //, T: AnyType, origin: Origin[mut=mut], *, address_space: AddressSpace = AddressSpace.GENERIC
](
    Boolable,
    Defaultable,
    Sized,
    TrivialRegisterPassable,
    _PassesAsBytes,
    Equatable where conforms_to(T, Equatable),
    Hashable where conforms_to(T, Hashable),
    Iterable where conforms_to(T, Copyable),
    IterableOwned where conforms_to(T, Copyable),
    Writable where conforms_to(T, Writable),
):
    """An address and a length. The origin keeps the owner of the elements alive."""

    comptime Immutable = Span[Self.T, ImmOrigin(Self.origin), address_space=Self.address_space]
    """The type of a read-only span over the same elements."""
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]] = _SpanIter[
        Self.T, Self.origin
    ]
    """The type of the iterator that borrows the elements."""
    comptime IteratorOwnedType = _SpanIter[Self.T, Self.origin]
    """The type of the iterator that consumes the span; the elements are still only borrowed."""
    comptime _Pointer = Pointer[Self.T, Self.origin, address_space=Self.address_space]
    comptime _Primitive = __mlir_type.pointer[Self.address_space._mlir_value]

    var _data: Self._Primitive
    var _len: Int

    @always_inline
    def __init__(out self):
        self._data = Self._Pointer.unsafe_dangling()._mlir_value
        self._len = 0

    @always_inline("builtin")
    def __init__(out self, *, _address: Self._Primitive, length: Int):
        self._data = _address
        self._len = length

    @always_inline("builtin")
    def __init__(out self, *, unsafe_ptr: Self._Pointer, length: Int):
        """Views `length` initialized values at a pointer."""
        self._data = unsafe_ptr._mlir_value
        self._len = length

    @deprecated("use 'unsafe_ptr='")
    @always_inline("builtin")
    def __init__(out self, *, ptr: Self._Pointer, length: Int):
        self._data = ptr._mlir_value
        self._len = length

    @always_inline("builtin")
    def __init__(out self, other: Self, /):
        self = other

    @implicit
    @always_inline
    def __init__(out self: Span[Self.T, Self.origin], ref[Self.origin] list: List[Self.T]):
        self._data = list._data._mlir_value
        self._len = list._len

    @implicit
    @always_inline
    def __init__[
        length: Int, //
    ](out self: Span[Self.T, Self.origin], ref[Self.origin] array: Array[Self.T, length]):
        self._data = __address_of(array._storage)
        self._len = length

    @always_inline("builtin")
    def _offset(self, count: Int) -> Self._Primitive:
        return __mlir_op.`memory.offset`[type=Self.T](self._data, count._mlir_value)

    @always_inline("builtin")
    def _address(self) -> _Address:
        """The first element as the generic address space sees it, which is where whole values are worked on."""
        return __mlir_op.`memory.cast`[_type=_Address](self._data)

    @always_inline
    def _at(self, position: Int) -> ref[Self.origin] Self.T:
        return __place[Self.T, Self.origin](_advance[Self.T](self._address(), position))

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of elements."""
        return self._len

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it has any elements."""
        return self._len != 0

    @always_inline
    def __getitem__(self, idx: Int) -> ref[Self.origin, Self.address_space] Self.T:
        """A reference to the element at `idx`; a negative or too large index aborts, if checks are on."""
        _check_bounds(idx, self._len)
        return __place[Self.T, Self.origin](self._offset(idx))

    @always_inline
    def __getitem__[I: Indexer, //](self, idx: I) -> ref[Self.origin, Self.address_space] Self.T:
        return self[index(idx)]

    @always_inline
    def __getitem__(self, slc: ContiguousSlice) -> Self:
        var extent = slc._within(self._len)
        return Self(_address=self._offset(extent.start), length=extent.length)

    @always_inline
    def unsafe_get[I: Indexer, //](self, idx: I) -> ref[Self.origin, Self.address_space] Self.T:
        """An element, without a bounds check."""
        return __place[Self.T, Self.origin](self._offset(index(idx)))

    @always_inline("builtin")
    def unsafe_subspan(self, *, offset: Int, length: Int) -> Self:
        """A part of the span, without a bounds check."""
        return Self(_address=self._offset(offset), length=length)

    @always_inline("builtin")
    def unsafe_ptr(self) -> Self._Pointer:
        """The address of the first element."""
        return Self._Pointer(mlir_value=self._data)

    @always_inline("builtin")
    def as_ref(self) -> Self._Pointer:
        """A pointer to the first element."""
        return self.unsafe_ptr()

    @always_inline("builtin")
    def as_imm(self) -> Self.Immutable:
        """The same span, for reading only."""
        return Self.Immutable(_address=self._data, length=self._len)

    @__removed("1.1")
    @deprecated("use 'as_imm'")
    @always_inline
    def get_immutable(self) -> Self.Immutable:
        return self.as_imm()

    @always_inline
    def __iter__(ref self) -> _SpanIter[Self.T, Self.origin]:
        return {self._address(), self._len}

    @always_inline
    def __reversed__(self) -> _SpanIter[Self.T, Self.origin, False]:
        """An iterator from the last element to the first."""
        return {self._address(), self._len}

    def __contains__(self, value: Self.T) -> Bool where conforms_to(Self.T, Equatable):
        """Whether some element equals `value`."""
        for element in self:
            if element == value:
                return True
        return False

    def __eq__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        return self._equals(other._address(), other._len)

    def __eq__(self, other: Span[Self.T, _, address_space=Self.address_space]) -> Bool where conforms_to(Self.T, Equatable):
        return self._equals(other._address(), other._len)

    def __ne__(self, other: Self) -> Bool where conforms_to(Self.T, Equatable):
        """Whether the lengths differ, or some pair of elements does."""
        return not self._equals(other._address(), other._len)

    def __ne__(self, other: Span[Self.T, _, address_space=Self.address_space]) -> Bool where conforms_to(Self.T, Equatable):
        return not self._equals(other._address(), other._len)

    def _equals(self, data: _Address, length: Int) -> Bool where conforms_to(Self.T, Equatable):
        if self._len != length:
            return False
        comptime if conforms_to(Self.T, _SIMDType):
            comptime if Self.T._lane_dtype.is_integral() and not is_gpu():
                return length == 0 or _compare_bytes(self._address(), data, length * size_of[Self.T]()) == 0
        for i in range(length):
            ref left = __place[Self.T, ImmUntrackedOrigin](_advance[Self.T](self._address(), i))
            if left != __place[Self.T, ImmUntrackedOrigin](_advance[Self.T](data, i)):
                return False
        return True

    def __hash__(self, mut hasher: Some[Hasher]) where conforms_to(Self.T, Hashable):
        hasher._update_with_simd(self._len)
        for element in self:
            element.__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        self._write_elements[as_repr=False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write("Span[mut=", Self.mut, ", ", _unqualified_type_name[Self.T](), "](")
        self._write_elements[as_repr=True](writer)
        writer.write(")")

    def _write_elements[*, as_repr: Bool](self, mut writer: Some[Writer]) where conforms_to(Self.T, Writable):
        writer.write("[")
        for i in range(self._len):
            if i > 0:
                writer.write(", ")
            _write_value[as_repr=as_repr](self._at(i), writer)
        writer.write("]")

    def fill(self, value: Self.T) where Self.mut and conforms_to(Self.T, Copyable & Deinitable):
        """Replaces every element with a copy of `value`."""
        for i in range(self._len):
            __place[Self.T, MutUntrackedOrigin](_advance[Self.T](self._address(), i)) = value.copy()

    @always_inline
    def copy_from(
        self, other: Span[mut=False, Self.T, _]
    ) where Self.mut and conforms_to(Self.T, Copyable & Deinitable):
        """Replaces the elements with copies of those of an equally long span."""
        if self._len != other._len:
            _lengths_differ(self._len, other._len)
        comptime if _copies_trivially[Self.T] and _destroys_trivially[Self.T]:
            _copy_n[Self.T](self._address(), other._address(), self._len)
        else:
            for i in range(self._len):
                __place[Self.T, MutUntrackedOrigin](_advance[Self.T](self._address(), i)) = other.unsafe_get(i).copy()

    def unsafe_deinit_elements(self) where Self.mut and conforms_to(Self.T, Deinitable):
        """Destroys every element, leaving the memory uninitialized."""
        _destroy_n[Self.T](self._address(), self._len)

    @always_inline
    def unsafe_assume_init[U: AnyType, //](self: Span[MaybeUninit[U], Self.origin]) -> Span[U, Self.origin]:
        """The same memory as values, which must all be there."""
        return {_address = self._address(), length = self._len}

    def unsafe_init_with[
        U: AnyType, F: def(Int) -> U, //
    ](self: Span[MaybeUninit[U], Self.origin], func: F) -> Span[U, Self.origin] where Self.mut:
        """Makes each element by calling a function with its position."""
        for i in range(self._len):
            __uninitialized_place[U](_advance[U](self._address(), i)) = func(i)
        return self.unsafe_assume_init()

    def unsafe_init_copy_from[
        U: Copyable, //
    ](self: Span[MaybeUninit[U], Self.origin], source: Span[mut=False, U, _]) -> Span[U, Self.origin] where Self.mut:
        """Makes the elements by copying those of an equally long span."""
        if self._len != source._len:
            _lengths_differ(self._len, source._len)
        _copy_n[U](self._address(), source._address(), self._len)
        return self.unsafe_assume_init()

    def unsafe_init_move_from[
        U: Movable, //
    ](self: Span[MaybeUninit[U], Self.origin], source: Span[mut=True, U, _]) -> Span[U, Self.origin] where Self.mut:
        """Moves in the elements of an equally long span, which is left uninitialized."""
        if self._len != source._len:
            _lengths_differ(self._len, source._len)
        _move_n[U](self._address(), source._address(), self._len)
        return self.unsafe_assume_init()

    def reverse(self) where Self.mut and conforms_to(Self.T, Movable):
        """Reverses the elements in place."""
        _reverse[Self.T](self._address(), self._len)

    def swap_elements(self, a: Int, b: Int) raises where Self.mut and conforms_to(Self.T, Movable):
        """Exchanges two elements. Raises if there is no such element."""
        if UInt(a) >= UInt(self._len) or UInt(b) >= UInt(self._len):
            raise Error("index out of bounds (length: ", self._len, ", a: ", a, ", b: ", b, ")")
        self.unsafe_swap_elements(a, b)

    @always_inline
    def unsafe_swap_elements(self, a: Int, b: Int) where Self.mut and conforms_to(Self.T, Movable):
        """Exchanges two elements, without a bounds check."""
        if a != b:
            _swap[Self.T](_advance[Self.T](self._address(), a), _advance[Self.T](self._address(), b))

    def apply[
        dtype: DType, //, func: def[w: SIMDLength](SIMD[dtype, w]) capturing[_] -> SIMD[dtype, w]
    ](self: Span[Scalar[dtype], Self.origin]) where Self.mut:
        """Replaces each number with what `func` makes of it. Vectorizing is left to the optimizer."""
        for i in range(self._len):
            self.unsafe_ptr().unsafe_store(i, func[1](self._at(i)))

    def apply[
        dtype: DType,
        //,
        func: def[w: SIMDLength](SIMD[dtype, w]) capturing[_] -> SIMD[dtype, w],
        *,
        cond: def[w: SIMDLength](SIMD[dtype, w]) capturing[_] -> SIMD[DType.bool, w],
    ](self: Span[Scalar[dtype], Self.origin]) where Self.mut:
        """The same, for only the numbers of which `cond` holds."""
        for i in range(self._len):
            var number = self._at(i)
            self.unsafe_ptr().unsafe_store(i, cond[1](number).select(func[1](number), number))

    def apply[
        dtype: DType, F: def[w: SIMDLength](SIMD[dtype, w]) -> SIMD[dtype, w], //
    ](self: Span[Scalar[dtype], Self.origin], func: F) where Self.mut:
        for i in range(self._len):
            self.unsafe_ptr().unsafe_store(i, func[1](self._at(i)))

    def apply[
        dtype: DType,
        F: def[w: SIMDLength](SIMD[dtype, w]) -> SIMD[dtype, w],
        C: def[w: SIMDLength](SIMD[dtype, w]) -> SIMD[DType.bool, w],
        //,
    ](self: Span[Scalar[dtype], Self.origin], func: F, *, cond: C) where Self.mut:
        for i in range(self._len):
            var number = self._at(i)
            self.unsafe_ptr().unsafe_store(i, cond[1](number).select(func[1](number), number))

    def count[
        dtype: DType, F: def[w: SIMDLength](SIMD[dtype, w]) -> SIMD[DType.bool, w], //
    ](self: Span[Scalar[dtype], Self.origin, address_space=Self.address_space], func: F) -> Int:
        """How many of the numbers `func` is true of."""
        var matches = 0
        for number in self:
            matches += Int(func[1](number))
        return matches

    def binary_search_by[func: def(Self.T) thin -> Int](self) -> Optional[Int]:
        """Where `func` gives zero. It must be negative before that element and positive after."""
        return self.binary_search_by(func)

    def binary_search_by(self, func: Some[def(Self.T) -> Int]) -> Optional[Int]:
        var low = 0
        var high = self._len
        while low < high:
            var middle = low + ((high - low) >> 1)
            var order = func(self._at(middle))
            if order == 0:
                return middle
            if order < 0:
                low = middle + 1
            else:
                high = middle
        return None

    def _binary_search_index(self, needle: Self.T) -> Optional[Int] where conforms_to(Self.T, Comparable):
        """Where a sorted span has `needle`."""

        def order(element: Self.T) {imm needle} -> Int:
            return Int(needle < element) - Int(element < needle)

        return self.binary_search_by(order)


@always_inline
def _write_value[T: Writable, //, *, as_repr: Bool](value: T, mut writer: Some[Writer]):
    comptime if as_repr:
        value.write_repr_to(writer)
    else:
        value.write_to(writer)


@no_inline
def _lengths_differ(dest: Int, source: Int) -> Never:
    abort("cannot copy ", source, " elements into a span of ", dest)
