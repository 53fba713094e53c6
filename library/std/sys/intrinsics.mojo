"""LLVM intrinsics and hints to the optimizer."""

from std._deprecated import _type_is_eq
from std.sys._text import _primitive_text
from std.sys.info import bit_width_of

from ._amd import ballot, implicitarg_ptr, readfirstlane, sendmsg
from ._assembly import inlined_assembly
from ._engine import _is_native
from ._prefetch import PrefetchCache, PrefetchLocality, PrefetchOptions, PrefetchRW, prefetch
from ._vector_memory import compressed_store, gather, masked_load, masked_store, scatter, strided_load, strided_store


@always_inline
def llvm_intrinsic[
    name: StaticString, result_type: AnyType, *types: AnyType, has_side_effect: Bool = True
](*args: *types) -> result_type:
    """Calls an LLVM intrinsic. LLVM knows each one's effects, so `has_side_effect` changes nothing."""
    return __mlir_op.`ffi.intrinsic`[name=_primitive_text[name], types=types, _type=result_type](args._elements)


@always_inline("builtin")
def _type_is_eq_parse_time[A: AnyType, B: AnyType]() -> Bool:
    return A == B


@always_inline
def _expect(condition: Bool, expected: Bool) -> Bool:
    if _is_native():
        return llvm_intrinsic["llvm.expect.i1", Bool](condition, expected)
    return condition


@always_inline
def expect[T: TrivialRegisterPassable, //, expected_val: T](val: T) -> T:
    """Returns `val`, a `Bool` or an integer, which usually equals `expected_val`."""
    if __is_run_in_comptime_interpreter:
        return val
    comptime name = String("llvm.expect.i", 1 if T == Bool else bit_width_of[T]())
    return llvm_intrinsic[StaticString(name), T](val, expected_val)


@always_inline
def likely(condition: Bool) -> Bool:
    """Returns `condition`, which is usually true."""
    return _expect(condition, True)


@always_inline
def unlikely(condition: Bool) -> Bool:
    """Returns `condition`, which is usually false."""
    return _expect(condition, False)


@always_inline
def assume(condition: Bool):
    """Lets the optimizer rely on `condition`. If it is false, the behaviour is undefined."""
    if not condition:
        __mlir_op.`cf.unreachable`()
