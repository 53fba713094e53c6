"""How the program is being built."""

from ._text import _primitive_text
from .defines import get_defined_int, get_defined_string, is_defined


@fieldwise_init
struct _OptimizationLevel(Intable, TrivialRegisterPassable, Writable):
    comptime level = get_defined_int["__OPTIMIZATION_LEVEL", 3]()

    def __int__(self) -> Int:
        return Self.level

    def write_to(self, mut writer: Some[Writer]):
        writer.write(Self.level)


@fieldwise_init
struct _DebugLevel(TrivialRegisterPassable, Writable):
    comptime level = get_defined_string["__DEBUG_LEVEL", "none"]()

    def write_to(self, mut writer: Some[Writer]):
        writer.write(Self.level)


comptime OptimizationLevel = _OptimizationLevel()
"""The number after `-O`."""

comptime DebugLevel = _DebugLevel()
"""Prints as `full` if the program has information for debuggers, and otherwise as `none`."""

comptime SanitizeAddress = is_defined["__SANITIZE_ADDRESS"]()
"""Whether the build has `--sanitize address`."""

comptime _SANITIZES_THREADS = is_defined["__SANITIZE_THREAD"]()
comptime _HAS_SANITIZER = SanitizeAddress | _SANITIZES_THREADS


def _concatenated[*parts: StaticString]() -> String:
    var text = String()
    comptime for part in parts:
        text += part
    return text


@always_inline
def codegen_unreachable[cond: Bool, msg: StaticString, *extra: StaticString]():
    """If `cond` holds, the caller can run only at compile time. Any other use fails with `msg` and `extra` joined."""
    comptime if cond:
        if not __is_run_in_comptime_interpreter:
            comptime message = msg + _concatenated[*extra]()
            __mlir_op.`cf.refuse`[message=_primitive_text[StaticString(message)]]()
