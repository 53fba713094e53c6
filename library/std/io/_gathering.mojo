"""Gathers a long streak of writes to one descriptor into few system calls.

What is gathered goes out when the buffer fills, when `_buffering` settles it, and when a fault ends the process.
Meanwhile a second thread, the sender, passes it on every two milliseconds, so the output of a program that is busy or
is killed lags by no more than that. The sender leaves once it finds nothing to send.

Only the program's thread adds to the buffer, which takes no lock. A write is never divided between system calls.
"""

from std.collections.string._bytes import _Address, _Bytes, _Scratch
from std.ffi.call import _c_function

from ._buffering import _may_buffer, _settle_input
from ._file_kinds import _examine
from ._output import _write_what_goes
from ._streams import _fail_to_write

comptime _CAPACITY = 64 << 10
# Up to this size, a write to a pipe is not mixed with those of other processes.
comptime _ATOMIC_WRITE = 4096
# So many writes cost more than a thread does.
comptime _STREAK = 256
comptime _SENDER_NANOSECONDS = 2_000_000
comptime _WAIT_NANOSECONDS = 50_000


struct _Shared:
    """A word that both threads use."""

    var _value: Int

    @always_inline
    def get(self) -> Int:
        return Int(mlir_value=__mlir_op.`atomic.load`[ordering="seq_cst", _type=__mlir_type.index](__address_of(self)))

    @always_inline
    def set(mut self, value: Int):
        __mlir_op.`atomic.store`[ordering="seq_cst"](value._mlir_value, __address_of(self))

    @always_inline
    def publish(mut self, value: Int):
        """Cheaper than `set`, which also holds back later reads."""
        __mlir_op.`atomic.store`[ordering="release"](value._mlir_value, __address_of(self))


@fieldwise_init
struct _Duration(TrivialRegisterPassable):
    var seconds: Int
    var nanoseconds: Int


def _nap(nanoseconds: Int):
    var duration = _Duration(0, nanoseconds)
    _ = _c_function["nanosleep", Int32](Pointer(to=duration), Int(0))


struct _Gatherer:
    """Its bytes start as zero."""

    var descriptor: Int
    var streak: Int
    var limit: Int
    """How much may be gathered, which is nothing until the streak is long enough."""
    var length: _Shared
    var sent: Int
    # The sender uses `descriptor` and `sent` only while it alone has raised its flag.
    var program_is_sending: _Shared
    var sender_is_sending: _Shared
    var sender_is_leaving: _Shared
    var sender: Int
    var buffer: _Scratch[_CAPACITY // 8]

    @always_inline
    def accept(mut self, descriptor: Int, bytes: _Bytes) -> Bool:
        """Says whether it took the bytes. If not, the caller writes them."""
        if not (descriptor == self.descriptor and bytes.length < self.limit - self.length.get()):
            if not (_may_buffer() and self._make_room(descriptor, bytes.length)):
                return False
        var length = self.length.get()
        (self.buffer.start() + length).copy_short_from(bytes)
        self.length.publish(length + bytes.length)
        # The sender looks once more, a whole nap after it has said this.
        if self.sender_is_leaving.get() != 0:
            self.finish()
        return True

    @no_inline
    def _make_room(mut self, descriptor: Int, size: Int) -> Bool:
        if descriptor != self.descriptor:
            self.finish()
            self.descriptor = descriptor
        self.flush()
        self.streak += 1
        if self.streak == _STREAK and descriptor != 2:
            # To a device, a socket or the like, each write may be a message.
            var limit = Int(_CAPACITY) if _examine(descriptor).is_stored else _ATOMIC_WRITE * Int(descriptor == 1)
            if limit > 0 and self._has_sender():
                self.limit = limit
        return size < self.limit

    def _has_sender(mut self) -> Bool:
        if self.sender_is_leaving.get() != 0:
            self.dismiss_sender()
        if self.sender != 0:
            return True
        var entry: def(_Address) thin abi("C") -> _Address = _keep_sending
        if _c_function["pthread_create", Int32](Pointer(to=self.sender), Int(0), entry, Int(0)) != 0:
            self.sender = 0
        return self.sender != 0

    def dismiss_sender(mut self):
        if self.sender != 0:
            self.sender_is_leaving.set(1)
            _ = _c_function["pthread_join", Int32](self.sender, Int(0))
            self.sender = 0
            self.sender_is_leaving.set(0)

    @no_inline
    def _send(mut self) -> Bool:
        """On failure, `errno` tells why."""
        var length = self.length.get()
        if self.sent < length:
            self.sent += _write_what_goes(self.descriptor, _Bytes(self.buffer.start(), length).skip(self.sent))
        return self.sent == length

    @no_inline
    def _empty(mut self) -> Bool:
        self.program_is_sending.set(1)
        while self.sender_is_sending.get() != 0:
            _nap(_WAIT_NANOSECONDS)
        var is_sent = self._send()
        self.length.set(0)
        self.sent = 0
        self.program_is_sending.set(0)
        return is_sent

    @no_inline
    def flush(mut self):
        """Comes before any write, which may wait for a process that is itself waiting to give us more input."""
        _settle_input(forget=False)
        if self.length.get() != 0 and not self._empty():
            _fail_to_write(self.descriptor)

    def finish(mut self):
        """Also ends the streak, since the descriptor may come to mean another file."""
        self.flush()
        self.limit = 0
        self.streak = 0

    @no_inline
    def take_turn(mut self) -> Bool:
        """For the sender. Says whether to stay. What cannot be written is left for the program to try, and to report."""
        self.sender_is_sending.set(1)
        var stays = self.program_is_sending.get() != 0 or (self.sent < self.length.get() and self._send())
        self.sender_is_sending.set(0)
        return stays


@always_inline
def _gatherer() -> ref[MutUntrackedOrigin] _Gatherer:
    return __place[_Gatherer, MutUntrackedOrigin](__mlir_op.`memory.global`[name="io.gatherer", type=_Gatherer]())


@no_inline
def _send_until_idle():
    var stays = True
    while stays and _gatherer().sender_is_leaving.get() == 0:
        _nap(_SENDER_NANOSECONDS)
        stays = _gatherer().take_turn()
    if not stays:
        _gatherer().sender_is_leaving.set(1)
        _nap(_SENDER_NANOSECONDS)
        _ = _gatherer().take_turn()


def _keep_sending(unused: _Address) abi("C") -> _Address:
    _send_until_idle()
    return unused
