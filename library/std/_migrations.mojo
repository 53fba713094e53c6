"""What released packages need of the library and it no longer has. No source can reach these; see docs/packages.md."""

from max.gpu.host.device_attribute import DeviceAttribute
from max.gpu.host.func_attribute import FuncAttribute
from std.algorithm._stencil import stencil
from std.builtin.range import _Count, _StridedRange
from std.collections.string._bytes import _Address
from std.logger import Level
from std.math._precise import Doubles, polynomial
from std.python._definitions import _MethodDef, _Slot
from std.python.bindings import PythonTypeBuilder
from std.sys.intrinsics import PrefetchCache, PrefetchLocality, PrefetchOptions, PrefetchRW


def `_StridedRange.__init__`[
    dtype: DType
](start: Scalar[dtype], end: Scalar[dtype], step: Scalar[dtype], *, count: Int) -> _StridedRange[dtype]:
    return {start, end, step, count = _Count[dtype](UInt(count))}


def `Level._named`(name: StaticString) -> Level:
    return Level._from_str(name)


def fine_log_tail[length: SIMDLength, //](x: Doubles[length]) -> Doubles[length]:
    return polynomial[
        0.4, 0.2857142857142938, 0.2222222222164882, 0.1818181833699257,
        0.15384594791762352, 0.13334813971292003, 0.11705988156500907, 0.11725771221811145,
    ](x)


def once[T: Movable & Deinitable, //](var element: T) -> Optional[T]:
    return Optional[T](element^)


def `PrefetchOptions.__init__`(is_write: Int32, locality: Int32, is_data: Int32) -> PrefetchOptions:
    return {PrefetchRW(is_write), PrefetchLocality(locality), PrefetchCache(is_data)}


def `PythonTypeBuilder.__init__`(
    var name: String,
    registration: Pointer[_Address, MutUntrackedOrigin],
    size: Int,
    var slots: List[_Slot],
    new: _Address,
    var methods: List[_MethodDef],
    var static_methods: List[_MethodDef],
) -> PythonTypeBuilder:
    return {name^, registration, size, slots^, new, methods^, static_methods^, ""}


# These two are still there, but a bridge to them would warn that they are deprecated.
@always_inline
def `Pointer.load`[
    dtype: DType,
    I: Indexer,
    //,
    T: AnyType,
    origin: Origin,
    width: Int,
    *,
    address_space: AddressSpace,
    alignment: Int,
    volatile: Bool,
    invariant: Bool,
](pointer: Pointer[Scalar[dtype], origin, address_space=address_space], offset: I) -> SIMD[dtype, width]:
    return pointer.unsafe_load[width, alignment=alignment, volatile=volatile](offset)


@always_inline
def `Pointer.store`[
    dtype: DType,
    I: Indexer,
    //,
    T: AnyType,
    origin: Origin,
    width: SIMDLength,
    *,
    address_space: AddressSpace,
    alignment: Int,
    volatile: Bool,
](pointer: Pointer[Scalar[dtype], origin, address_space=address_space], offset: I, val: SIMD[dtype, width]):
    pointer.unsafe_mut_cast[True]().unsafe_store[alignment=alignment, volatile=volatile](offset, val)


@always_inline
def `Pointer.store`[
    dtype: DType,
    //,
    T: AnyType,
    origin: Origin,
    width: SIMDLength,
    *,
    address_space: AddressSpace,
    alignment: Int,
    volatile: Bool,
](pointer: Pointer[Scalar[dtype], origin, address_space=address_space], val: SIMD[dtype, width]):
    pointer.unsafe_mut_cast[True]().unsafe_store[alignment=alignment, volatile=volatile](val)


comptime `Span[3]`[mut: Bool, T: AnyType, origin: Origin[mut=mut]] = Span[T, origin]


@always_inline
def `Span.__init__`[
    mut: Bool, //, T: AnyType, origin: Origin[mut=mut]
](*, ptr: Pointer[T, origin], length: Int) -> Span[T, origin]:
    return {unsafe_ptr = ptr, length = length}


@always_inline
def `Span.get_immutable`[
    mut: Bool, //, T: AnyType, origin: Origin[mut=mut]
](self: Span[T, origin]) -> Span[T, ImmOrigin(origin)]:
    return self.as_imm()
