"""The functions and lines at an address of the program. `src/targets/objects/frame-table.ts` describes the table."""

from std.collections.string._bytes import _Address, _Scratch
from std.sys.info import _has_feature

from .lines import Tally, write_count, write_number
from .reading import Cursor, peek
from .unwinding import Frame

comptime has_frames = _has_feature["trace.frames"] & ~_has_feature["kernel"]

comptime _CODE = 0
comptime _UNITS = 1
comptime _DEEPEST = 64


@always_inline
def table_start() -> Int:
    return _Address(__mlir_op.`ffi.variable`[name="__start_kiln_frames"]()).integer()


@always_inline
def _table_end() -> Int:
    return _Address(__mlir_op.`ffi.variable`[name="__stop_kiln_frames"]()).integer()


@no_inline
def _find_steps(code: Int, steps: _Address) -> Int:
    """Notes where each frame at an address is in the table, outermost first, and says how many there are."""
    var chunk = table_start()
    while chunk < _table_end():
        var end = chunk + peek[DType.uint32](chunk)
        var ahead = code - (chunk + 8 + peek[DType.int32](chunk + 8))
        if peek[DType.uint32](chunk + 4) == _CODE and 0 <= ahead < peek[DType.uint32](chunk + 12):
            var cursor = Cursor(chunk + 16)
            var depth = 0
            # A stretch takes at least three bytes. The last has no frames.
            while cursor.at + 3 <= end:
                ahead -= cursor.varying()
                if ahead < 0:
                    return min(depth, _DEEPEST)
                depth = cursor.varying()
                for _ in range(cursor.varying()):
                    steps.store(8 * min(depth, _DEEPEST - 1), cursor.at)
                    depth += 1
                    _ = cursor.varying()
                    _ = cursor.varying()
                    cursor.at += 4
        chunk = end
    return 0


@no_inline
def _write_step(mut writer: Some[Writer], key: Int, line: Int, column: Int):
    var chunk = table_start()
    while chunk < _table_end():
        var count = peek[DType.uint32](chunk + 8) if peek[DType.uint32](chunk + 4) == _UNITS else 0
        for i in range(count):
            var unit = chunk + 12 + 16 * i
            if peek[DType.uint32](unit) != key:
                continue
            var name = _Address(integer=chunk + peek[DType.uint32](unit + 8)).until_nul()
            writer.write_string(name.text())
            writer.write_string(" (" if name.length > 0 else "")
            writer.write_string(_Address(integer=chunk + peek[DType.uint32](unit + 12)).until_nul().text())
            # Code that LLVM has merged from several lines has none.
            if line > 0:
                write_number(writer, ":", line + peek[DType.uint32](unit + 4))
            if line > 0 and column > 0:
                write_number(writer, ":", column)
            writer.write_string(")" if name.length > 0 else "")
            return
        chunk += peek[DType.uint32](chunk)


@no_inline
def write_stack(mut writer: Some[Writer], var frame: Frame, var most: Int = Int.MAX):
    """A line for each call, from `frame` out. One that recurs is written once, and the library's are folded."""
    var tally = Tally()
    tally.add(frame.code)
    while frame.go_out():
        tally.add(frame.code)

    var steps = _Scratch[_DEEPEST]()
    var has_begun, has_skipped = False, False
    for i in range(tally.length):
        var depth = _find_steps(tally.value(i), steps.start())
        has_skipped |= depth == 0
        while depth > 0 and most > 0:
            depth -= 1
            var step = Cursor(steps.start().load[DType.int, 1](8 * depth))
            var line, column, key = step.varying(), step.varying(), step.take[DType.uint32]()
            if key == 0:
                has_skipped = True
                continue
            writer.write_string("    ... in the library\n    at " if has_begun and has_skipped else "    at ")
            _write_step(writer, key, line, column)
            write_count(writer, tally.count(i))
            has_begun, has_skipped = True, False
            most -= 1
    if most > 0:
        tally.write_rest(writer)
    _ = steps^
