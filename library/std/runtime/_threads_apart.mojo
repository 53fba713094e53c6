"""What takes the pool's place under `--sanitize thread`.

The sanitizer sees a race only between two threads that nothing has ordered. In the pool one thread may run both tasks,
and its mutex orders others by chance. Here tasks get fresh threads, so a race shows in every run and on any machine.
"""

from std.atomic import Ordering
from std.ffi import c_int, external_call
from std.memory._raw import _allocate

from ._tasks import _Address, _GroupPointer, _WorkPointer

# A prime, so that tasks a power of two apart do not share one.
comptime _MOST_THREADS = 31


@fieldwise_init
struct _Errand(TrivialRegisterPassable):
    var group: _GroupPointer
    var work: _WorkPointer


def _run_errand(address: _Address) abi("C") -> _Address:
    var errand = __place[_Errand, MutUntrackedOrigin](address)
    __mlir_op.`memory.free`(address)
    errand.work[].run(__address_of(errand.work[]))
    _ = errand.group[].unfinished.fetch_sub[ordering=Ordering.RELEASE](1)
    return address


def _try_thread(entry: def(_Address) thin abi("C") -> _Address, argument: _Address) -> Optional[Int]:
    """Where no thread is to be had, this one does the work."""
    var thread = 0
    if external_call["pthread_create", c_int](Pointer(to=thread), Int(0), entry, argument) == 0:
        return thread
    _ = entry(argument)
    return None


def start_apart(group: _GroupPointer, work: _WorkPointer):
    _ = group[].unfinished.fetch_add[ordering=Ordering.RELAXED](1)
    var address = _allocate[_Errand](1)
    __place[_Errand, MutUntrackedOrigin](address) = _Errand(group, work)
    var thread = _try_thread(_run_errand, address)
    if thread:
        _ = external_call["pthread_detach", c_int](thread.value())


def join_apart(group: _GroupPointer):
    while group[].unfinished.load() != 0:
        _ = external_call["usleep", c_int](UInt32(50))


@fieldwise_init
struct _Share(TrivialRegisterPassable):
    var entry: def(_Address, _Address, Int) thin -> None
    var closure: _Address
    var environments: _Address
    var first: Int
    var count: Int


def _run_share(address: _Address) abi("C") -> _Address:
    var share = __place[_Share, MutUntrackedOrigin](address)
    for task in range(share.first, share.count, _MOST_THREADS):
        share.entry(share.closure, share.environments, task)
    return address


def run_apart(entry: def(_Address, _Address, Int) thin -> None, closure: _Address, environments: _Address, count: Int):
    var shares = [_Share(entry, closure, environments, first, count) for first in range(min(count, _MOST_THREADS))]
    var threads = [_try_thread(_run_share, __address_of(shares[i])) for i in range(len(shares))]
    for thread in threads:
        if thread:
            _ = external_call["pthread_join", c_int](thread.value(), Int(0))
    _ = shares^
