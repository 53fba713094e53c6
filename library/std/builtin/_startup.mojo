"""What runs before and after a program's `main`."""

from std._traces.errors import write_caught
from std._traces.faults import watch_for_faults
from std._traces.log import LOGGED, open_log
from std._traces.sampling import start_sampling
from std.collections.string._bytes import _Address
from std.io._buffering import _buffering
from std.io._output import _OutputBuffer
from std.io._streams import _finish_output, _reserve_standard_descriptors
from std.memory._heap import _start_keeping_blocks
from std.sys._engine import _is_left_alone, _is_native
from std.sys._platform import wasi, windows
from std.sys.info import _is_wasi, _is_windows
from std.sys._exit_hook import _run_exit_hook
from std.sys.arg import _remember_arguments


@no_inline
def _report_unhandled(error: Error):
    var report = _OutputBuffer(2)
    report.write_string("Unhandled exception caught during execution: ")
    report.write_string(error._message)
    report.write_string("\n")
    write_caught(report)
    report.flush()


@no_inline
def _begin(argc: __mlir_type.i32, argv: __mlir_type.pointer):
    var count, words = Int(Int32(mlir_value=argc)), _Address(argv)
    comptime if _is_windows:
        if _is_native():
            count, words = windows.begin()
    elif _is_wasi:
        if _is_native():
            words = wasi.widened_arguments(count, words)
    _reserve_standard_descriptors()
    watch_for_faults()
    comptime if LOGGED:
        open_log()
        comptime if LOGGED == "samples":
            start_sampling()
    _start_keeping_blocks()
    _buffering().is_allowed = _is_left_alone()
    _remember_arguments(count, words._mlir_value)


@no_inline
def _end():
    _run_exit_hook()
    _finish_output()


def _start[main: def() thin raises](argc: __mlir_type.i32, argv: __mlir_type.pointer) -> __mlir_type.i32:
    """Each program has an instance of its own, so all that they have in common is kept out of it."""
    _begin(argc, argv)
    var status = Int32(0)
    try:
        main()
    except error:
        _report_unhandled(error)
        status = 1
    _end()
    return status._mlir_value
