"""Locks for short critical sections between threads."""

from std.atomic import Atomic
from std.ffi.call import _c_function

comptime _SPINS_BEFORE_YIELDING = 64


struct SpinWaiter(Defaultable):
    """Paces a loop that waits for another thread: it spins at first, and then gives up the processor."""

    var _rounds: Int

    def __init__(out self):
        """A waiter that has not waited yet."""
        self._rounds = 0

    def wait(mut self):
        """Waits one round."""
        if self._rounds < _SPINS_BEFORE_YIELDING:
            self._rounds += 1
        else:
            _ = _c_function["sched_yield", Int32]()


struct BlockingSpinLock(Defaultable):
    """A lock whose holder is named by a number other than `UNLOCKED`."""

    comptime UNLOCKED = -1
    """The value of `counter` while nobody holds the lock."""

    var counter: Atomic[Int64]
    """The number of the holder, or `UNLOCKED`."""

    def __init__(out self):
        """A lock that nobody holds."""
        self.counter = Atomic[Int64](Self.UNLOCKED)

    def lock(mut self, owner: Int):
        """Waits until the lock is free, and takes it for `owner`."""
        var waiter = SpinWaiter()
        var expected = Int64(Self.UNLOCKED)
        while not self.counter.compare_exchange(expected, Int64(owner)):
            waiter.wait()
            expected = Self.UNLOCKED

    def unlock(mut self, owner: Int) -> Bool:
        """Frees the lock if `owner` holds it, and returns whether it did."""
        var expected = Int64(owner)
        return self.counter.compare_exchange(expected, Self.UNLOCKED)


struct BlockingScopedLock[origin: MutOrigin, //]:
    """Holds a lock for the body of a `with` statement."""

    comptime LockType = BlockingSpinLock
    """The type of the lock that it holds."""

    var _lock: Pointer[BlockingSpinLock, Self.origin]

    def __init__(out self, ref[Self.origin] lock: BlockingSpinLock):
        """Refers to a lock, without taking it yet."""
        self._lock = Pointer(to=lock)

    def __enter__(self):
        """Waits until the lock is free, and takes it."""
        self._lock[].lock(Int(self._lock))

    def __exit__(self):
        """Frees the lock."""
        _ = self._lock[].unlock(Int(self._lock))
