"""Logs the calls in progress, once for each millisecond that the program's threads have run."""

from std.collections.string._bytes import _Address, _Scratch
from std.ffi import get_errno, set_errno
from std.ffi.call import _c_function
from std.format._numbers import _format_decimal
from std.io._output import _OutputBuffer

from .faults import handle
from .frames import table_start
from .log import log
from .reading import peek
from .unwinding import Frame

comptime _PROFILING_TIMER = 2
comptime _PROFILING_SIGNAL = 27
comptime _MICROSECONDS = 1000
# They must fit into an `_OutputBuffer`.
comptime _DEEPEST = 256
comptime _LONGEST_NAME = 200


def _is_own(code: Int) -> Bool:
    var first = _Address(__mlir_op.`ffi.variable`[name="__executable_start"]()).integer()
    return first <= code < _Address(__mlir_op.`ffi.variable`[name="etext"]()).integer()


def _write_foreign(mut entry: _OutputBuffer, code: Int):
    """The name of the function if its library exports it, and otherwise the library's."""
    var room = _Scratch[4]()
    var information = room.start().integer()
    if _c_function["dladdr", Int32](code, information) != 0:
        var name = peek(information + 16) if peek(information + 16) != 0 else peek(information)
        var text = _Address(integer=name).until_nul()
        entry.append(text.first(min(text.length, _LONGEST_NAME)))
    _ = room^


@no_inline
def _sample(context: Int):
    var entry, digits = _OutputBuffer(-1), _Scratch[3]()
    var frame = Frame(context=context)
    var foreign, has_more = 0, True
    while has_more and not _is_own(frame.code):
        foreign = frame.code
        has_more = frame.go_out()
    entry.write_string("S")
    for _ in range(_DEEPEST):
        if has_more and _is_own(frame.code):
            entry.append(_format_decimal(digits.end(), frame.code - table_start()))
            entry.write_string(" ")
        has_more = has_more and frame.go_out()
    entry.write_string("\n")
    if foreign != 0:
        _write_foreign(entry, foreign)
    entry.write_string("\0")
    log(entry.pending())
    _ = digits^
    _ = entry^


def _on_tick(signal: Int32, information: Int, context: Int) abi("C"):
    var error = get_errno()
    _sample(context)
    set_errno(error)


def start_sampling():
    handle(_PROFILING_SIGNAL, _on_tick)
    var intervals = SIMD[DType.int, 4](0, _MICROSECONDS, 0, _MICROSECONDS)
    _ = _c_function["setitimer", Int32](Int32(_PROFILING_TIMER), __address_of(intervals), Int(0))
