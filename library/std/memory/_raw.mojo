"""Untracked addresses, and the lifecycle of runs of values at them.

The containers are written on these. Nothing here asks for a conformance: the
public method that calls a helper carries the `where` clause.
"""

from std.builtin._simd_type import _SIMDType
from std.ffi.call import _c_function
from std.os import abort
from std.sys.info import _on_gpu_chip, align_of, is_gpu, size_of
from std.utils._nicheable import UnsafeSingleNicheable

from ._heap import _MALLOC_ALIGNMENT, _enlarge, _give_back, _take, _take_zeroed
from .maybe_uninit import MaybeUninit

comptime _Address = __mlir_type.pointer

comptime _destroys_trivially[T: AnyType]: Bool = Bool(
    mlir_value=__mlir_op.`type.trivial_destroy`(T)
)
comptime _copies_trivially[T: AnyType]: Bool = Bool(
    mlir_value=__mlir_op.`type.trivial_copy`(T)
)
comptime _moves_trivially[T: AnyType]: Bool = Bool(
    mlir_value=__mlir_op.`type.trivial_move`(T)
)

# Steps for `list.reduce`, which ask the same of every type in a list.
comptime _also_destroys_trivially[
    so_far: __mlir_type.i1, T: AnyType, position: Int
] = __mlir_op.`simd.and`(so_far, __mlir_op.`type.trivial_destroy`(T))
comptime _also_copies_trivially[
    so_far: __mlir_type.i1, T: AnyType, position: Int
] = __mlir_op.`simd.and`(so_far, __mlir_op.`type.trivial_copy`(T))
comptime _also_moves_trivially[
    so_far: __mlir_type.i1, T: AnyType, position: Int
] = __mlir_op.`simd.and`(so_far, __mlir_op.`type.trivial_move`(T))

comptime _with_mut[mut: Bool, //, origin: Origin[mut=mut], target_mut: Bool] = Origin[mut=target_mut](
    mlir_origin=origin._mlir_origin
)



trait _NullablePointer:
    """An `Optional` that is laid out as the pointer that it holds."""

    pass


trait _NullNiche(UnsafeSingleNicheable):
    """A type that is one address and never null, so null can stand for `None`."""

    @staticmethod
    @always_inline
    def write_niche(memory: Pointer[mut=True, MaybeUninit[Self], _]):
        __mlir_op.`memory.store`(_from_integer(0), memory._mlir_value)

    @staticmethod
    @always_inline
    def isa_niche(memory: Pointer[mut=False, MaybeUninit[Self], _]) -> Bool:
        return _to_integer(__mlir_op.`memory.load`[_type=_Address](memory._mlir_value)) == 0


@always_inline("builtin")
def _advance[T: AnyType](address: _Address, count: Int) -> _Address:
    return __mlir_op.`memory.offset`[type=T](address, count._mlir_value)


@always_inline("builtin")
def _to_integer(address: _Address) -> Int:
    return Int(mlir_value=__mlir_op.`memory.to_integer`(address))


@always_inline("builtin")
def _from_integer(address: Int) -> _Address:
    return __mlir_op.`memory.from_integer`[_type=_Address](address._mlir_value)


@always_inline
def _dangling[T: AnyType]() -> _Address:
    """An aligned address that is not null and holds nothing."""
    return _from_integer(align_of[T]())


@always_inline
def _word_at[dtype: DType](bytes: _Address, offset: Int) -> UInt64:
    """Reads an unsigned integer that need not be aligned."""
    var word = __mlir_op.`memory.load`[alignment=1, _type=__mlir_type.scalar[dtype._mlir_value]](
        _advance[Byte](bytes, offset)
    )
    return Scalar[dtype](mlir_value=word).cast[DType.uint64]()


@always_inline
def _compare_bytes(left: _Address, right: _Address, size: Int) -> Int32:
    """Negative, zero or positive, as C's `memcmp` is. A GPU has no C library."""
    comptime if _on_gpu_chip:
        for i in range(size):
            var difference = Int32(_word_at[DType.uint8](left, i)) - Int32(_word_at[DType.uint8](right, i))
            if difference != 0:
                return difference
        return 0
    else:
        return _c_function["memcmp", Int32](left, right, size)


@always_inline
def _copy_bytes(dest: _Address, source: _Address, size: Int):
    """Copies between ranges that may overlap. Empty ranges may dangle."""
    if size > 0:
        __mlir_op.`memory.copy`(dest, source, size._mlir_value)


@always_inline
def _fill_bytes(dest: _Address, byte: UInt8, size: Int):
    if size > 0:
        __mlir_op.`memory.fill`(dest, byte._mlir_value, size._mlir_value)


@no_inline
def _allocation_failed(count: Int, element_size: Int):
    abort("cannot allocate ", count, " elements of ", element_size, " bytes")


@always_inline
def _byte_count(count: Int, element_size: Int) -> Int:
    """The size to ask the allocator for: at least one, so that null means failure."""
    if count < 0 or (element_size > 0 and count > Int.MAX // element_size):
        _allocation_failed(count, element_size)
    var size = count * element_size
    return size if size > 0 else 1


@always_inline
def _allocate_bytes(size: Int, alignment: Int) -> _Address:
    """Null if there is no room."""
    comptime if is_gpu():
        return __mlir_op.`memory.allocate`(size._mlir_value, alignment._mlir_value)
    else:
        return _take(size, alignment)


@always_inline
def _release_bytes(address: _Address, size: Int):
    """Like `memory.free`, but quicker for knowing that the block has at least `size` bytes."""
    comptime if is_gpu():
        __mlir_op.`memory.free`(address)
    else:
        _give_back(address, size)


@always_inline
def _allocated(address: _Address, count: Int, element_size: Int) -> _Address:
    if _to_integer(address) == 0:
        _allocation_failed(count, element_size)
    return address


@always_inline
def _allocate_elements(count: Int, element_size: Int, alignment: Int) -> _Address:
    return _allocated(_allocate_bytes(_byte_count(count, element_size), alignment), count, element_size)


def _allocate_for_layout[size: Int, alignment: Int](count: Int) -> _Address:
    """Types of one layout share an instance."""
    return _allocate_elements(count, size, alignment)


@always_inline
def _allocate[T: AnyType](count: Int) -> _Address:
    """Heap room for `count` values. Aborts if there is none."""
    return _allocate_for_layout[size_of[T](), align_of[T]()](count)


def _allocate_filled[T: AnyType](count: Int, value: T) -> _Address:
    """Heap room that holds `count` copies of a value."""
    comptime if _is_number[T] and not is_gpu():
        if _is_all_zeros(__address_of(value), size_of[T]()):
            return _allocated(_take_zeroed(_byte_count(count, size_of[T]()), align_of[T]()), count, size_of[T]())
    var address = _allocate[T](count)
    _fill_n[T](address, value, count)
    return address


# These have no padding, and no address among their bytes.
comptime _is_number[T: AnyType] = (conforms_to(T, _SIMDType) or T == Bool) and size_of[T]() <= 8


@always_inline
def _is_all_zeros(address: _Address, size: Int) -> Bool:
    """For a size of 1, 2, 4 or 8."""
    if size >= 4:
        return (_word_at[DType.uint64](address, 0) if size == 8 else _word_at[DType.uint32](address, 0)) == 0
    return (_word_at[DType.uint16](address, 0) if size == 2 else _word_at[DType.uint8](address, 0)) == 0


@always_inline
def _release[T: AnyType](address: _Address, count: Int):
    """Frees what was allocated for `count` values."""
    _release_bytes(address, count * size_of[T]())


@always_inline
def _reallocate[
    T: AnyType
](address: _Address, length: Int, capacity: Int, new_capacity: Int) -> _Address:
    """Moves `length` values to storage that is no smaller. A `capacity` of zero owns no memory."""
    # NVIDIA's GPUs have only `malloc` and `free`.
    comptime if not is_gpu() and _moves_trivially[T] and align_of[T]() <= _MALLOC_ALIGNMENT:
        return _reallocate_in_place[size_of[T](), align_of[T]()](address, capacity, new_capacity)
    else:
        return _reallocate_by_moving[T](address, length, capacity, new_capacity)


@no_inline
def _reallocate_in_place[size: Int, alignment: Int](address: _Address, capacity: Int, new_capacity: Int) -> _Address:
    if capacity == 0:
        return _allocate_for_layout[size, alignment](new_capacity)
    return _allocated(_enlarge(address, capacity * size, _byte_count(new_capacity, size)), new_capacity, size)


@no_inline
def _reallocate_by_moving[T: AnyType](address: _Address, length: Int, capacity: Int, new_capacity: Int) -> _Address:
    var fresh = _allocate[T](new_capacity)
    if capacity != 0:
        _move_n[T](fresh, address, length)
        _release[T](address, capacity)
    return fresh


@always_inline
def _destroy_n[T: AnyType](address: _Address, count: Int):
    comptime if not _destroys_trivially[T]:
        for i in range(count):
            __mlir_op.`value.destroy`[type=T](_advance[T](address, i))


@always_inline
def _copy_n[T: AnyType](dest: _Address, source: _Address, count: Int):
    """Initializes `dest` with copies."""
    comptime if _copies_trivially[T]:
        _copy_bytes(dest, source, count * size_of[T]())
    else:
        for i in range(count):
            __mlir_op.`value.copy`[type=T](_advance[T](source, i), _advance[T](dest, i))


@always_inline
def _move_n[T: AnyType](dest: _Address, source: _Address, count: Int):
    """Moves values, first to last: where the ranges overlap, `dest` is the lower."""
    comptime if _moves_trivially[T]:
        _copy_bytes(dest, source, count * size_of[T]())
    else:
        for i in range(count):
            __mlir_op.`value.move`[type=T](_advance[T](source, i), _advance[T](dest, i))


@always_inline
def _move_n_backward[T: AnyType](dest: _Address, source: _Address, count: Int):
    """Moves values, last to first: where the ranges overlap, `dest` is the higher."""
    comptime if _moves_trivially[T]:
        _copy_bytes(dest, source, count * size_of[T]())
    else:
        for i in range(count - 1, -1, -1):
            __mlir_op.`value.move`[type=T](_advance[T](source, i), _advance[T](dest, i))


@always_inline
def _fill_n[T: AnyType](dest: _Address, value: T, count: Int):
    """Initializes `dest` with copies of one value."""
    comptime if _is_number[T] and size_of[T]() == 1 and not is_gpu():
        _fill_bytes(dest, UInt8(_word_at[DType.uint8](__address_of(value), 0)), count)
    elif size_of[T]() > 0 or not _copies_trivially[T]:
        for i in range(count):
            __mlir_op.`value.copy`[type=T](__address_of(value), _advance[T](dest, i))


@always_inline
def _swap[T: Movable](left: _Address, right: _Address):
    """Exchanges two values. They may be the same one only if `T` moves trivially."""
    var first = __owned_place[T](left)
    comptime if _moves_trivially[T]:
        var second = __owned_place[T](right)
        __uninitialized_place[T](left) = second^
    else:
        __mlir_op.`value.move`[type=T](right, left)
    __uninitialized_place[T](right) = first^


def _reverse[T: Movable](address: _Address, count: Int):
    for i in range(count >> 1):
        _swap[T](_advance[T](address, i), _advance[T](address, count - 1 - i))
