"""Sorting in place."""

from std.builtin.debug_assert import _check_bounds
from std.memory._raw import _Address
from std.sys.info import is_gpu, size_of

from ._number_sort import _sort_numbers
from ._simd_type import _SIMDType
from ._sort_steps import (
    _heap_sort,
    _insertion_sort,
    _quicksort,
    _quicksort_partition_right,
    _small_sort,
    _sort3,
    _stable_sort,
    insertion_sort_threshold,
)
from ._sorting import _NaturalOrder, _Order, _Sorter


@fieldwise_init
struct _ParameterOrder[T: AnyType, cmp_fn: def(T, T) capturing[_] -> Bool](_Order):
    @always_inline
    def less(self, left: _Address, right: _Address) -> Bool:
        return Self.cmp_fn(__place[Self.T, ImmUntrackedOrigin](left), __place[Self.T, ImmUntrackedOrigin](right))


@fieldwise_init
struct _ClosureOrder[T: AnyType, F: def(T, T) -> Bool](_Order):
    var closure: _Address

    @always_inline
    def less(self, left: _Address, right: _Address) -> Bool:
        ref cmp_fn = __place[Self.F, ImmUntrackedOrigin](self.closure)
        return cmp_fn(__place[Self.T, ImmUntrackedOrigin](left), __place[Self.T, ImmUntrackedOrigin](right))


@always_inline
def _sort[Order: _Order, //, T: Movable, stable: Bool](data: _Address, length: Int, order: Order):
    comptime if stable:
        _Sorter[T, Order](data, order).stable_sort(length)
    else:
        _Sorter[T, Order](data, order).sort(length)


def sort[T: Comparable & Movable, origin: MutOrigin, //, *, stable: Bool = False](span: Span[T, origin]):
    """Sorts in ascending order. A stable sort keeps equal elements in their order, and allocates."""
    comptime if conforms_to(T, _SIMDType):
        comptime dtype = T._lane_dtype
        comptime is_word = size_of[T]() == size_of[Scalar[dtype]]() and (size_of[T]() == 4 or size_of[T]() == 8)
        # Equal integers cannot be told apart, but zeros of floats can.
        comptime if is_word and not is_gpu() and not (stable and dtype.is_floating_point()):
            return _sort_numbers[dtype](span._data, span._len)
    _sort[T, stable](span._data, span._len, _NaturalOrder[T]())


def sort[
    T: Movable, origin: MutOrigin, F: def(T, T) -> Bool, //, *, stable: Bool = False
](span: Span[T, origin], cmp_fn: F):
    """Sorts by a function that says whether its first argument goes before its second."""
    _sort[T, stable](span._data, span._len, _ClosureOrder[T, F](__address_of(cmp_fn)))


def sort[
    T: Movable, origin: MutOrigin, //, cmp_fn: def(T, T) capturing[_] -> Bool, *, stable: Bool = False
](span: Span[T, origin]):
    _sort[T, stable](span._data, span._len, _ParameterOrder[T, cmp_fn]())


@always_inline
def _select[Order: _Order, //, T: Movable](data: _Address, length: Int, k: Int, order: Order):
    _check_bounds(k, length + 1)
    if k < length:
        _Sorter[T, Order](data, order).select(length, k)


def partition[T: Movable, origin: MutOrigin, F: def(T, T) -> Bool, //](span: Span[T, origin], k: Int, cmp_fn: F):
    """Moves the `k` elements that a sort would put first to the front, in any order."""
    _select[T](span._data, span._len, k, _ClosureOrder[T, F](__address_of(cmp_fn)))


def partition[
    T: Movable, origin: MutOrigin, //, cmp_fn: def(T, T) capturing[_] -> Bool
](span: Span[T, origin], k: Int):
    _select[T](span._data, span._len, k, _ParameterOrder[T, cmp_fn]())
