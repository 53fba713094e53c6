"""Sorting numbers of 32 and 64 bits. Floats are sorted as integers, so every engine leaves them in one order."""

from std.memory._raw import _Address, _advance
from std.sys._engine import _is_native
from std.sys.info import size_of

from ._sorting import _NaturalOrder, _Sorter
from ._vector_sort import _Numbers, _sorts_by_vectors


@no_inline
def _sort_integers[dtype: DType](data: _Address, length: Int):
    var sorter = _Sorter[Scalar[dtype]](data, _NaturalOrder[Scalar[dtype]]())
    comptime if _sorts_by_vectors[size_of[Scalar[dtype]]()]:
        if _is_native():
            if not sorter.sort_if_one_run(length):
                _Numbers[dtype](data).sort(length)
            return
    sorter.sort(length)


@no_inline
def _sort_floats[key: DType, fraction_bits: Int](data: _Address, length: Int):
    """`key` is the signed integer type of their size. -0.0 goes before 0.0, and NaNs go last."""
    comptime Key = Scalar[key]
    comptime sign = Key(8 * size_of[Key]() - 1)
    # So many keys are below that of -inf. Wrapping round takes them to the top.
    comptime negative_nans = Key((1 << fraction_bits) - 1)
    for i in range(length):
        ref bits = __place[Key, MutUntrackedOrigin](_advance[Key](data, i))
        bits = (bits ^ (bits >> sign & Key.MAX)) - negative_nans
    _sort_integers[key](data, length)
    for i in range(length):
        ref bits = __place[Key, MutUntrackedOrigin](_advance[Key](data, i))
        bits += negative_nans
        bits ^= bits >> sign & Key.MAX


@always_inline
def _sort_numbers[dtype: DType](data: _Address, length: Int):
    comptime if dtype == DType.float64:
        _sort_floats[DType.int64, 52](data, length)
    elif dtype == DType.float32:
        _sort_floats[DType.int32, 23](data, length)
    elif size_of[Scalar[dtype]]() == 8:
        _sort_integers[DType.int64 if dtype.is_signed() else DType.uint64](data, length)
    else:
        _sort_integers[dtype](data, length)
