"""Getting bytes to a file descriptor."""

from std.collections.string._bytes import _Bytes, _Scratch
from std.ffi.call import _c_function
from std.sys._engine import _is_native
from std.sys.info import is_gpu, is_nvidia_gpu

from ._buffering import _may_buffer
from ._gathering import _gatherer
from ._streams import _WRITABLE, _fail_to_write, _flush_c_output, _may_retry

comptime _BUFFER_WORDS = 512
comptime _BUFFER_SIZE = 8 * _BUFFER_WORDS


@no_inline
def _write_what_goes(descriptor: Int, bytes: _Bytes) -> Int:
    """Says how many bytes went out. If that is not all, `errno` tells why."""
    var done = 0
    while done < bytes.length:
        var written = _c_function["write", Int](descriptor.cast[DType.int32](), bytes.data + done, bytes.length - done)
        if written > 0:
            done += written
        elif written == 0 or not _may_retry(descriptor, _WRITABLE):
            break
    return done


@no_inline
def _write_fully(descriptor: Int, bytes: _Bytes) -> Bool:
    """Writes everything now, after all that came before it. On failure, `errno` tells why."""
    comptime if is_nvidia_gpu():
        if not __is_run_in_comptime_interpreter:
            _write_on_nvidia(bytes)
            return True
    _flush_gathered()
    if descriptor == 1 or descriptor == 2:
        _ = _flush_c_output()
    return _write_what_goes(descriptor, bytes) == bytes.length


@always_inline
def _flush_gathered():
    comptime if not is_gpu():
        if _may_buffer():
            _gatherer().flush()


@no_inline
def _write_soon(descriptor: Int, bytes: _Bytes) -> Bool:
    """Like `_write_fully`, but the bytes may be gathered. A failure to write those ends the program."""
    comptime if not is_gpu():
        if _is_native() and _gatherer().accept(descriptor, bytes):
            return True
    return _write_fully(descriptor, bytes)


@always_inline
def _write_or_exit(descriptor: Int, bytes: _Bytes):
    """For callers that cannot raise."""
    if not _write_soon(descriptor, bytes):
        _fail_to_write(descriptor)


def _write_on_nvidia(bytes: _Bytes):
    """A kernel has only `printf`, which takes text that ends in a NUL."""
    comptime chunk_words = 32
    var room = _Scratch[chunk_words]()
    var text = room.start()
    var rest = bytes
    while rest.length > 0:
        var count = min(rest.length, 8 * chunk_words - 1)
        text.copy_from(rest.first(count))
        text.set(count, 0)
        _ = _c_function["vprintf", Int32]("%s"._view().data, __address_of(text))
        rest = rest.skip(count)
    _ = room^


struct _OutputBuffer(Writer):
    """Gathers text on the stack, so that a line takes one system call."""

    var _buffer: _Scratch[_BUFFER_WORDS]
    var _length: Int
    var _descriptor: Int

    @always_inline
    def __init__(out self, descriptor: Int):
        __mlir_op.`ownership.initialized`(__address_of(self._buffer))
        self._length = 0
        self._descriptor = descriptor

    @always_inline
    def write_string(mut self, string: StringSpan):
        self.append(string._bytes)

    @always_inline
    def pending(mut self) -> _Bytes:
        return _Bytes(self._buffer.start(), self._length)

    @no_inline
    def append(mut self, bytes: _Bytes):
        if bytes.length > _BUFFER_SIZE - self._length:
            self.flush()
            if bytes.length > _BUFFER_SIZE:
                _write_or_exit(self._descriptor, bytes)
                return
        (self._buffer.start() + self._length).copy_short_from(bytes)
        self._length += bytes.length

    @no_inline
    def flush(mut self):
        var bytes = self.pending()
        _write_or_exit(self._descriptor, bytes)
        self._length = 0
