"""What is running the code."""

from std.ffi.call import _c_function

from .compile import _HAS_SANITIZER
from .info import CompilationTarget


@always_inline
def _is_native() -> Bool:
    """Whether this is machine code. The interpreter, which has few of C's functions and LLVM's intrinsics, says no."""
    return Bool(mlir_value=__mlir_op.`cf.is_native`())


@always_inline
def _is_left_alone() -> Bool:
    """Whether this is machine code, and no tool such as valgrind or a sanitizer stands in for C's functions."""
    var preloaded = "DYLD_INSERT_LIBRARIES"._view() if CompilationTarget.is_macos() else "LD_PRELOAD"._view()
    return _is_native() and not _HAS_SANITIZER and _c_function["getenv", Int](preloaded.data) == 0
