"""Ending the process."""

from std.ffi import c_int
from std.ffi.call import _c_function
from std.io._streams import _finish_output

from ._exit_hook import _run_exit_hook


def exit(code: Int = 0) -> Never:
    """Ends the process with a status. No destructors run."""
    _run_exit_hook()
    _finish_output()
    _c_function["exit", NoneType](c_int(code))
    __mlir_op.`cf.unreachable`()


def exit[T: Intable, //](code: T) -> Never:
    exit(code.__int__())
