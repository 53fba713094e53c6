"""What runs before and after a program's `main`."""

from std.io import stderr
from std.io._buffering import _buffering
from std.io._streams import _finish_output, _reserve_standard_descriptors
from std.memory._heap import _start_keeping_blocks
from std.sys._engine import _is_left_alone
from std.sys._exit_hook import _run_exit_hook
from std.sys.arg import _remember_arguments


def _start[main: def() thin raises](argc: __mlir_type.i32, argv: __mlir_type.pointer) -> __mlir_type.i32:
    _reserve_standard_descriptors()
    _start_keeping_blocks()
    _buffering().is_allowed = _is_left_alone()
    _remember_arguments(Int(Int32(mlir_value=argc)), argv)
    var status = Int32(0)
    try:
        main()
    except error:
        print("Unhandled exception caught during execution:", error, file=stderr)
        status = 1
    _run_exit_hook()
    _finish_output()
    return status._mlir_value
