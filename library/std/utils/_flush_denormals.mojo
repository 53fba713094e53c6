"""The processor's mode in which subnormal floats count as zero."""

from std.builtin.debug_assert import _at_compile_time
from std.sys._assembly import inlined_assembly
from std.sys.info import CompilationTarget, _is_wasi, _on_gpu_chip

comptime _FLUSH_BITS: UInt64 = 0x8040 if CompilationTarget.is_x86() else 1 << 24
"""FTZ and DAZ in x86's MXCSR, or FZ in AArch64's FPCR."""


def _control_word() -> UInt64:
    comptime if CompilationTarget.is_x86():
        var word = UInt32(0)
        inlined_assembly["stmxcsr ($0)", NoneType, constraints="r,~{memory}"](Pointer(to=word))
        return UInt64(word)
    else:
        return inlined_assembly["mrs $0, fpcr", UInt64, constraints="=r,~{memory}"]()


def _set_control_word(word: UInt64):
    comptime if CompilationTarget.is_x86():
        var narrow = UInt32(word)
        inlined_assembly["ldmxcsr ($0)", NoneType, constraints="r,~{memory}"](Pointer(to=narrow))
    else:
        inlined_assembly["msr fpcr, $0", NoneType, constraints="r,~{memory}"](word)


def _replace_flush_bits(bits: UInt64) -> UInt64:
    """Returns the bits as they were."""
    comptime if not (_on_gpu_chip or _is_wasi):
        if not _at_compile_time():
            var word = _control_word()
            _set_control_word((word & ~_FLUSH_BITS) | bits)
            return word & _FLUSH_BITS
    return 0


struct FlushDenormals(Defaultable):
    """Lets this thread treat subnormal floats as zero, which is faster, for the body of a `with` statement.

    It needs native code. A GPU, WebAssembly and arithmetic on constants keep them.
    """

    var _before: UInt64

    def __init__(out self):
        self._before = 0

    def __enter__(mut self):
        self._before = _replace_flush_bits(_FLUSH_BITS)

    def __exit__(mut self):
        _ = _replace_flush_bits(self._before)
