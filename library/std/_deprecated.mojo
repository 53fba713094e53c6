"""Names from earlier releases of Mojo. Each still works; `@__removed` names the first release without it."""

from std.builtin.rebind import downcast
from std.collections.dict import StringDict
from std.collections.span import ImmSpan
from std.memory.memory import (
    unsafe_destroy_n,
    unsafe_memcmp,
    unsafe_memcpy,
    unsafe_memset,
    unsafe_uninit_copy_n,
    unsafe_uninit_move_n,
)
from std.time import perf_counter_ns

@deprecated(use=Pointer)
comptime UnsafePointer = Pointer
"""A deprecated name for `Pointer`."""

@__removed("1.1")
@deprecated(use=MutPointer)
comptime MutUnsafePointer = MutPointer

@__removed("1.1")
@deprecated(use=ImmPointer)
comptime ImmutUnsafePointer = ImmPointer

@__removed("1.1")
@deprecated(use=ImmPointer)
comptime ImmutPointer = ImmPointer

@__removed("1.1")
@deprecated(use=ImmPointer)
comptime ImmUnsafePointer = ImmPointer

@__removed("1.1")
@deprecated(use=OptionalPointer)
comptime OptionalUnsafePointer = OptionalPointer

@__removed("1.1")
@deprecated(use=ImmOpaquePointer)
comptime ImmutOpaquePointer = ImmOpaquePointer

@__removed("1.1")
@deprecated(use=Array)
comptime InlineArray[ElementType: Movable, size: Int] = Array[ElementType, size]

@__removed("1.1")
@deprecated(use=SIMDLength)
comptime SIMDSize = SIMDLength

@__removed("1.1")
@deprecated(use=Deinitable)
comptime ImplicitlyDeletable = Deinitable

@__removed("1.1")
@deprecated(use=Deinitable)
comptime ImplicitlyDestructible = Deinitable

@__removed("1.1")
@deprecated(use=Equatable)
comptime EqualityComparable = Equatable

@__removed("1.1")
@deprecated(use=Writable)
comptime Stringable = Writable

@__removed("1.1")
@deprecated(use=Writable)
comptime Representable = Writable

@__removed("1.1")
@deprecated(use=ImmOrigin)
comptime ImmutOrigin = ImmOrigin

@__removed("1.1")
@deprecated(use=ImmAnyOrigin)
comptime ImmutAnyOrigin = ImmAnyOrigin

@__removed("1.1")
@deprecated(use=ImmUnsafeAnyOrigin)
comptime ImmutUnsafeAnyOrigin = ImmUnsafeAnyOrigin

@__removed("1.1")
@deprecated(use=ImmUntrackedOrigin)
comptime ImmutUntrackedOrigin = ImmUntrackedOrigin

@__removed("1.1")
@deprecated(use=ImmStaticOrigin)
comptime StaticConstantOrigin = ImmStaticOrigin

@__removed("1.1")
@deprecated(use=UntrackedOrigin)
comptime ExternalOrigin = UntrackedOrigin

@__removed("1.1")
@deprecated(use=MutUntrackedOrigin)
comptime MutExternalOrigin = MutUntrackedOrigin

@__removed("1.1")
@deprecated(use=ImmUntrackedOrigin)
comptime ImmutExternalOrigin = ImmUntrackedOrigin

@__removed("1.1")
@deprecated(use=ImmSpan)
comptime ImmutSpan = ImmSpan

@__removed("1.1")
@deprecated(use=StringDict)
comptime OwnedKwargsDict = StringDict


@__removed("1.1")
@deprecated("use 'unsafe_memcpy'")
@always_inline
def memcpy[T: AnyType](dest: Pointer[mut=True, T, ...], src: Pointer[T, ...], count: Int):
    unsafe_memcpy(dest=dest, src=src, count=count)


@__removed("1.1")
@deprecated("use 'unsafe_memcpy'")
@always_inline
def memcpy[
    T: AnyType, dest_origin: MutOrigin, src_origin: Origin
](dest: Optional[Pointer[T, dest_origin]], src: Optional[Pointer[T, src_origin]], count: Int):
    if count != 0:
        unsafe_memcpy(dest=dest.value(), src=src.value(), count=count)


@__removed("1.1")
@deprecated("use 'unsafe_memcmp'")
@always_inline
def memcmp[T: AnyType](s1: Pointer[mut=False, T, ...], s2: Pointer[mut=False, T, ...], count: Int) -> Int:
    return unsafe_memcmp(s1, s2, count)


@__removed("1.1")
@deprecated("use 'unsafe_memset'")
@always_inline
def memset[T: AnyType](ptr: Pointer[mut=True, T, ...], value: Byte, count: Int):
    unsafe_memset(ptr, value, count)


@__removed("1.1")
@deprecated("use 'unsafe_memset_zero'")
@always_inline
def memset_zero[T: AnyType](ptr: Pointer[mut=True, T, ...], count: Int):
    unsafe_memset(ptr, 0, count)


@__removed("1.1")
@deprecated("use 'unsafe_memset_zero'")
@always_inline
def memset_zero[T: AnyType, //, *, count: Int](ptr: Pointer[mut=True, T, ...]):
    unsafe_memset(ptr, 0, count)


@__removed("1.1")
@deprecated("use 'unsafe_uninit_move_n'")
def uninit_move_n[
    T: Movable, //, *, overlapping: Bool
](*, dest: Pointer[mut=True, T, _], src: Pointer[mut=True, T, _], count: Int):
    unsafe_uninit_move_n[overlapping=overlapping](dest=dest, src=src, count=count)


@__removed("1.1")
@deprecated("use 'unsafe_uninit_copy_n'")
def uninit_copy_n[
    T: Copyable, //, *, overlapping: Bool
](*, dest: Pointer[mut=True, T, _], src: Pointer[mut=False, T, _], count: Int):
    unsafe_uninit_copy_n[overlapping=overlapping](dest=dest, src=src, count=count)


@__removed("1.1")
@deprecated("use 'unsafe_destroy_n'")
def destroy_n[T: Deinitable, //](pointer: Pointer[mut=True, T, _], count: Int):
    unsafe_destroy_n(pointer, count)


@deprecated("compare the types with '=='")
@always_inline("builtin")
def _type_is_eq[A: AnyType, B: AnyType]() -> Bool:
    return A == B


@__removed("1.1")
@deprecated("use the value under 'comptime assert conforms_to(T, Trait)'")
@always_inline
def trait_downcast[T: AnyType, //, Trait: __mlir_type.trait](ref src: T) -> ref[src] downcast[T, Trait]:
    return rebind[downcast[T, Trait]](src)


@__removed("1.1")
@deprecated("use the value under 'comptime assert conforms_to(T, Trait)'")
@always_inline
def trait_downcast_var[T: Movable, //, Trait: __mlir_type.trait](var src: T, out result: downcast[T, Trait]):
    result = __owned_place[downcast[T, Trait]](__address_of(__rebind[downcast[T, Trait]](src)))
    __mlir_op.`ownership.consumed`(__address_of(src))


@__removed("1.1")
@deprecated("write 'Then if If else Else'")
comptime ConditionalType[
    *, Trait: __mlir_type.trait, If: Bool, Then: Trait, Else: Trait
]: Trait = Then if If else Else


@__removed("1.1")
@deprecated("use 'Ts.all_conforms_to[Copyable]()'")
comptime AllCopyable[*Ts: AnyType]: Bool = Ts.all_conforms_to[Copyable]()


@__removed("1.1")
@deprecated("use 'Ts.all_conforms_to[Writable]()'")
comptime AllWritable[*Ts: AnyType]: Bool = Ts.all_conforms_to[Writable]()


@__removed("1.1")
@deprecated("use 'Ts.all_conforms_to[Movable]()'")
comptime AllMovable[*Ts: AnyType]: Bool = Ts.all_conforms_to[Movable]()


@__removed("1.1")
@deprecated("use 'Ts.all_conforms_to[Equatable]()'")
comptime AllEquatable[*Ts: AnyType]: Bool = Ts.all_conforms_to[Equatable]()


@deprecated("use 'reflect[T].field_ref[index](value)'")
@always_inline
def __struct_field_ref[T: AnyType, //, index: Int](ref value: T) -> ref[value] reflect[T].field_at[index].T:
    return reflect[T].field_ref[index](value)


def _unsigned_nanoseconds() -> UInt:
    return UInt(perf_counter_ns())
