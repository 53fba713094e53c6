"""Inline assembly."""

from std.io._buffering import _stop_buffering
from std.sys._text import _primitive_text
from std.sys.info import is_gpu


@always_inline
def inlined_assembly[
    asm: StaticString, result_type: AnyType, *types: AnyType, constraints: StaticString, has_side_effect: Bool = True
](*args: *types) -> result_type:
    """Runs assembly code, with operands placed as LLVM's constraint string says."""
    comptime if not is_gpu() and ("syscall" in asm or "svc" in asm):
        _stop_buffering()
    return __mlir_op.`ffi.assembly`[
        assembly=_primitive_text[asm],
        constraints=_primitive_text[constraints],
        types=types,
        side_effects=has_side_effect._mlir_value,
        _type=result_type,
    ](args._elements)
