"""Reading lines from the standard input, so that what follows them stays there for other readers.

A reader looks ahead without taking anything, and takes the bytes of its lines later, many at a time.
"""

from std.collections.string._bytes import _Address, _Bytes, _Scratch
from std.collections.string._scan import _find_byte
from std.collections.string._utf8 import _require_utf8
from std.ffi.call import _c_function
from std.ffi.errno import get_errno
from std.os import SEEK_CUR
from std.sys._engine import _is_native
from std.sys.info import CompilationTarget

from ._buffering import _buffering, _may_buffer
from ._file_kinds import _PIPE, _REGULAR, _SOCKET, _examine
from ._output import _flush_gathered
from ._streams import _READABLE, _may_retry

comptime _STDIN = Int32(0)
comptime _NEWLINE = 0x0A
comptime _RETURN = 0x0D
comptime _FIRST_LOOK = 256
comptime _LONGEST_LOOK = 64 << 10
# The kind of a file that cannot be looked into, such as a terminal. It is read a byte at a time.
comptime _OPAQUE = 0


def _look_into_pipe(room: _Bytes) -> Int:
    """Linux can copy what one pipe holds to another."""
    var ends = SIMD[DType.int32, 2]()
    if _c_function["pipe", Int32](Pointer(to=ends)) != 0:
        return -1
    var count = _c_function["tee", Int](_STDIN, ends[1], room.length, UInt32(0))
    if count > 0:
        count = _c_function["read", Int](ends[0], room.data, count)
    _ = _c_function["close", Int32](ends[0])
    _ = _c_function["close", Int32](ends[1])
    return count


def _look_into(kind: Int, room: _Bytes) -> Int:
    """Like `read`, but the bytes stay where they are."""
    if kind == _REGULAR:
        var position = _c_function["lseek", Int64](_STDIN, Int64(0), Int32(SEEK_CUR))
        return _c_function["pread", Int](_STDIN, room.data, room.length, position)
    if kind == _SOCKET:
        comptime peek = 2
        return _c_function["recv", Int](_STDIN, room.data, room.length, Int32(peek))
    comptime if CompilationTarget.is_linux():
        if kind == _PIPE:
            return _look_into_pipe(room)
    return -1


def _read_byte(room: _Address) raises -> Int:
    while True:
        var count = _c_function["read", Int](_STDIN, room, Int(1))
        if count >= 0:
            return count
        if not _may_retry(0, _READABLE):
            var reason = get_errno()
            raise Error("Failed to read from standard input: ", reason)


@fieldwise_init
struct _LineReader(TrivialRegisterPassable):
    var room: _Bytes
    var kind: Int
    var appetite: Int
    """How far it last looked, or zero. That grows while nothing else happens between lines."""
    # Of the bytes that it has seen, some are used, and some of those have been taken from the file.
    var seen: Int
    var used: Int
    var taken: Int

    def settle(mut self, forget: Bool):
        if self.kind == _REGULAR and self.taken < self.used:
            _ = _c_function["lseek", Int64](_STDIN, Int64(self.used - self.taken), Int32(SEEK_CUR))
            self.taken = self.used
        while self.taken < self.used:
            var count = _c_function["read", Int](_STDIN, self.room.data + self.taken, self.used - self.taken)
            self.taken = self.taken + count if count > 0 else self.used
        if forget:
            self.appetite = 0
            self.seen = self.used

    @no_inline
    def _look_further(mut self) raises:
        # Whoever gives the input may be waiting for the output.
        _flush_gathered()
        self.settle(forget=False)
        if self.appetite == 0:
            self.kind = _examine(0).kind if _is_native() else _OPAQUE
        self.appetite = min(max(2 * self.appetite, _FIRST_LOOK), self.room.length)
        self.seen = self.used = self.taken = 0
        var count = _look_into(self.kind, self.room.first(self.appetite))
        if count < 0:
            # Plain reading waits, or finds out what is wrong.
            count = _read_byte(self.room.data)
            self.taken = count
        self.seen = count

    @always_inline
    def _next_piece(mut self) raises -> _Bytes:
        """The bytes up to and with the next newline, as far as they are in sight. It is empty at the end of the file."""
        if self.used == self.seen:
            self._look_further()
        var ahead = self.room.between(self.used, self.seen)
        var newline = _find_byte(ahead, _NEWLINE)
        var piece = ahead if newline < 0 else ahead.first(newline + 1)
        self.used += piece.length
        return piece

    def read_line(mut self) raises -> String:
        var piece = self._next_piece()
        if piece.length == 0:
            raise Error("EOF")
        if _ends_in(piece, _NEWLINE):
            return String(_copying=_text_of_line(piece))
        var line = String(_copying=piece)
        while piece.length > 0 and not _ends_in(piece, _NEWLINE):
            piece = self._next_piece()
            line._append(piece)
        line._set_length(_text_of_line(line._view()).length)
        return line^


@always_inline
def _ends_in(bytes: _Bytes, byte: Int) -> Bool:
    return bytes.length > 0 and bytes[bytes.length - 1] == byte


@always_inline
def _text_of_line(line: _Bytes) raises -> _Bytes:
    var text = line
    if _ends_in(text, _NEWLINE):
        text.length -= 1
        text.length -= Int(_ends_in(text, _RETURN))
    _require_utf8(text, "Cannot construct a String from invalid UTF-8 data")
    return text


@always_inline
def _lasting_reader() -> ref[MutUntrackedOrigin] _LineReader:
    return __place[_LineReader, MutUntrackedOrigin](__mlir_op.`memory.global`[name="io.reader", type=_LineReader]())


def _settle_lasting_reader(forget: Bool):
    _lasting_reader().settle(forget)


@no_inline
def _read_line() raises -> String:
    if not _may_buffer():
        return _read_lone_line()
    if not _buffering().has_input_hook:
        var room = __mlir_op.`memory.global`[name="io.reader.room", type=_Scratch[_LONGEST_LOOK // 8]]()
        _lasting_reader().room = _Bytes(_Address(room), _LONGEST_LOOK)
        _buffering().input_hook = _settle_lasting_reader
        _buffering().has_input_hook = True
    return _lasting_reader().read_line()


@no_inline
def _read_lone_line() raises -> String:
    var room = _Scratch[512]()
    var reader = _LineReader(_Bytes(room.start(), 8 * room.words), _OPAQUE, 0, 0, 0, 0)
    try:
        return reader.read_line()
    finally:
        reader.settle(forget=True)
        _ = room^
