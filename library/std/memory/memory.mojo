"""Copying, comparing and filling memory."""

from std._deprecated import destroy_n, memcmp, memcpy, memset, memset_zero, uninit_copy_n, uninit_move_n
from std.sys.info import size_of

from ._raw import (
    _compare_bytes,
    _copies_trivially,
    _copy_bytes,
    _copy_n,
    _destroy_n,
    _destroys_trivially,
    _fill_bytes,
    _move_n,
    _move_n_backward,
    _moves_trivially,
)


@always_inline
def unsafe_memcpy[T: AnyType](*, dest: Pointer[mut=True, T, ...], src: Pointer[T, ...], count: Int):
    """Copies the bytes of `count` elements between ranges that do not overlap."""
    _copy_bytes(dest._address(), src._address(), count * size_of[T]())


@always_inline
def unsafe_memmove[T: AnyType](*, dest: Pointer[mut=True, T, ...], src: Pointer[T, ...], count: Int):
    """Copies the bytes of `count` elements between ranges that may overlap."""
    _copy_bytes(dest._address(), src._address(), count * size_of[T]())


@always_inline
def unsafe_memcmp[
    T: AnyType
](s1: Pointer[mut=False, T, ...], s2: Pointer[mut=False, T, ...], count: Int) -> Int:
    """Compares the bytes of `count` elements, giving -1, 0 or 1."""
    if count <= 0:
        return 0
    var order = _compare_bytes(s1._address(), s2._address(), count * size_of[T]())
    return Int(order > 0) - Int(order < 0)


@always_inline
def unsafe_memset[T: AnyType](ptr: Pointer[mut=True, T, ...], value: Byte, count: Int):
    """Sets every byte of `count` elements."""
    _fill_bytes(ptr._address(), value, count * size_of[T]())


@always_inline
def unsafe_memset_zero[T: AnyType](ptr: Pointer[mut=True, T, ...], count: Int):
    """Clears every byte of `count` elements."""
    unsafe_memset(ptr, 0, count)


@always_inline
def unsafe_memset_zero[T: AnyType, //, *, count: Int](ptr: Pointer[mut=True, T, ...]):
    unsafe_memset(ptr, 0, count)


def unsafe_uninit_move_n[
    T: Movable, //, *, overlapping: Bool
](*, dest: Pointer[mut=True, T, _], src: Pointer[mut=True, T, _], count: Int):
    """Moves `count` values into uninitialized memory, leaving their old places uninitialized."""
    if not overlapping or Int(dest) < Int(src):
        _move_n[T](dest._mlir_value, src._mlir_value, count)
    elif Int(dest) > Int(src):
        _move_n_backward[T](dest._mlir_value, src._mlir_value, count)


def unsafe_uninit_copy_n[
    T: Copyable, //, *, overlapping: Bool
](*, dest: Pointer[mut=True, T, _], src: Pointer[mut=False, T, _], count: Int):
    """Copies `count` values into uninitialized memory."""
    if overlapping and Int(dest) > Int(src):
        for i in reversed(range(count)):
            _copy_n[T](dest.unsafe_offset(i)._mlir_value, src.unsafe_offset(i)._mlir_value, 1)
    else:
        _copy_n[T](dest._mlir_value, src._mlir_value, count)


def unsafe_destroy_n[T: Deinitable, //](pointer: Pointer[mut=True, T, _], count: Int):
    """Destroys `count` values, leaving their memory uninitialized."""
    _destroy_n[T](pointer._mlir_value, count)


@always_inline
def forget_deinit[T: AnyType, //](var value: T):
    """Ends a value's life without running its destructor."""
    __mlir_op.`ownership.consumed`(__address_of(value))


@deprecated("use 'IsTriviallyMovable[T]' of std.traits")
@always_inline("builtin")
def is_trivially_movable[T: AnyType]() -> Bool:
    """Whether a `T` can be moved by copying its bytes."""
    return _moves_trivially[T]


@deprecated("use 'IsTriviallyCopyable[T]' of std.traits")
@always_inline("builtin")
def is_trivially_copyable[T: AnyType]() -> Bool:
    """Whether a `T` can be copied by copying its bytes."""
    return _copies_trivially[T]


@deprecated("use 'IsTriviallyDeinitable[T]' of std.traits")
@always_inline("builtin")
def is_trivially_deletable[T: AnyType]() -> Bool:
    """Whether destroying a `T` does nothing."""
    return _destroys_trivially[T]


@deprecated("use 'unsafe_memmove'")
@always_inline
def memmove[T: AnyType](dest: Pointer[mut=True, T, ...], src: Pointer[T, ...], count: Int):
    """The older form of `unsafe_memmove`, which copies `count` elements that may overlap."""
    unsafe_memmove(dest=dest, src=src, count=count)
