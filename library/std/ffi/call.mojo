"""C's functions and variables, by name."""

from std.builtin.debug_assert import _same_text
from std.io._buffering import _settle, _stop_buffering
from std.sys._engine import _is_native
from std.sys._platform import wasi, windows
from std.sys._text import _primitive_text
from std.sys.info import _is_wasi, _is_windows

# Modular's runtime has these for a profiler. Kiln has none, so each gives zero, which says that it is off.
comptime _is_profiler_hook[name: __mlir_type.string] = (
    _same_text[name, "KGEN_CompilerRT_TracyIsEnabled".value]
    | _same_text[name, "KGEN_CompilerRT_TracyZoneBegin".value]
    | _same_text[name, "KGEN_CompilerRT_TracyZoneEnd".value]
)


@always_inline
def _call[name: __mlir_type.string, R: AnyType, fixed: Int, *Ts: AnyType](elements: __mlir_type.pointer) -> R:
    # The interpreter has POSIX's functions, whatever the target is.
    comptime if _is_windows:
        if _is_native():
            return windows.call[name, R, fixed, *Ts](elements)
    elif _is_wasi:
        if _is_native():
            return wasi.call[name, R, fixed, *Ts](elements)
    return __mlir_op.`ffi.call`[name=name, types=Ts, fixed=fixed._mlir_value, _type=R](elements)


@always_inline
def external_call[
    callee: StaticString, return_type: AnyType, *types: AnyType, num_fixed_args: Int = -1
](*args: *types) -> return_type:
    """Calls a C function. For a variadic one, `num_fixed_args` is the number of arguments before the `...`."""
    comptime assert not types.contains[String](), "C cannot take a 'String'; pass 'as_c_string_span()'"
    comptime if _is_profiler_hook[_primitive_text[callee]]:
        var zero = UInt128(0)
        return __mlir_op.`memory.load`[_type=return_type](__address_of(zero))
    else:
        _stop_buffering()
        return _call[_primitive_text[callee], return_type, num_fixed_args, *types](args._elements)


@always_inline
def _system_call[
    callee: StaticString, return_type: AnyType, *types: AnyType, num_fixed_args: Int = -1
](*args: *types) -> return_type:
    """For a C function that may touch files or wait, but starts no thread or process and calls nothing back."""
    _settle()
    return _call[_primitive_text[callee], return_type, num_fixed_args, *types](args._elements)


@always_inline
def _c_function[
    callee: StaticString, return_type: AnyType, *types: AnyType, num_fixed_args: Int = -1
](*args: *types) -> return_type:
    """For a C function to which buffered input and output make no difference."""
    return _call[_primitive_text[callee], return_type, num_fixed_args, *types](args._elements)


@always_inline
def _external_variable[name: StaticString, T: TrivialRegisterPassable]() -> T:
    """The value of a variable that C defines."""
    return __mlir_op.`memory.load`[_type=T](__mlir_op.`ffi.variable`[name=_primitive_text[name]]())
