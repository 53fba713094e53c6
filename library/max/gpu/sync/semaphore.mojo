"""Lets blocks take turns, through a number in global memory. A block may wait only for blocks before it in the grid."""

from std.atomic import Atomic, Ordering
from std.ffi import c_int, external_call
from std.sys.info import _on_cpu_device

from .._cpu_thread import _give_way
from .barriers import MaxHardwareBarriers, barrier, named_barrier

comptime _Lock = Atomic[Int32, scope="device"]


@always_inline
def _pause():
    comptime if _on_cpu_device:
        _ = external_call["sched_yield", c_int]()
        _give_way()


struct Semaphore[origin: MutOrigin, //](TrivialRegisterPassable):
    """All the threads of a block call its methods, and the one with the `thread_id` 0 does the work."""

    var _lock: Pointer[Int32, Self.origin]
    var _leads: Bool
    var _state: Int32

    @always_inline
    def __init__(out self, lock: Pointer[Int32, Self.origin], thread_id: Int):
        """Uses the number at `lock`, without reading or changing it yet."""
        self._lock, self._leads, self._state = lock, thread_id <= 0, -1

    @always_inline
    def fetch(mut self):
        """Reads the number."""
        if self._leads:
            self._state = _Lock.load[ordering=Ordering.ACQUIRE](self._lock)

    @always_inline
    def state(self) -> Int32:
        """Returns the number as this thread last read it, or -1."""
        return self._state

    @always_inline
    def wait(mut self, status: Int = 0):
        """Waits until the number is `status`."""
        self.fetch()
        while self._leads and self._state != Int32(status):
            _pause()
            self.fetch()
        barrier()

    @always_inline
    def release(mut self, status: Int32 = 0):
        """Sets the number, after all that the block has written."""
        barrier()
        if self._leads:
            _Lock.store[ordering=Ordering.RELEASE](self._lock, status)


struct NamedBarrierSemaphore[origin: MutOrigin, //, thread_count: Int32, id_offset: Int32, max_num_barriers: Int32](
    TrivialRegisterPassable
):
    """The same for `thread_count` threads of a block, which meet at the named barrier `id_offset + id`."""

    var _inner: Semaphore[origin=Self.origin]

    @always_inline
    def __init__(out self, lock: Pointer[Int32, Self.origin], thread_id: Int):
        """Uses the number at `lock`, which the thread with the `thread_id` 0 reads and writes."""
        comptime assert Int(Self.id_offset + Self.max_num_barriers) <= MaxHardwareBarriers, "a block has 16 named barriers"
        self._inner = Semaphore(lock, thread_id)

    @always_inline
    def state(self) -> Int32:
        """Returns the number as this thread last read it, or -1."""
        return self._inner.state()

    @always_inline
    def wait_eq(mut self, id: Int32, status: Int32 = 0):
        """Waits until the number is `status`."""
        self._inner.fetch()
        while self._inner._leads and self.state() != status:
            _pause()
            self._inner.fetch()
        named_barrier[Self.thread_count](Self.id_offset + id)

    @always_inline
    def wait_lt(mut self, id: Int32, count: Int32 = 0):
        """Waits for as long as the number is less than `count`."""
        self._inner.fetch()
        while self._inner._leads and self.state() < count:
            _pause()
            self._inner.fetch()
        named_barrier[Self.thread_count](Self.id_offset + id)

    @always_inline
    def arrive_set(self, id: Int32, status: Int32 = 0):
        """Sets the number, after all that the threads have written."""
        named_barrier[Self.thread_count](Self.id_offset + id)
        if self._inner._leads:
            _Lock.store[ordering=Ordering.RELEASE](self._inner._lock, status)
