"""The process's pool of threads, which is started on first use and works on one job, or parallel loop, at a time.

The thread that posts a job works on it too. A job posted while another runs, as by a nested loop, is run by its
poster alone. A worker with no job runs tasks. A thread that waits for tasks runs those of them that have not started,
and no others, so it only ever sleeps on a task that is running.
"""

from std._traces.faults import SpareStack, use_spare_stack
from std.atomic import Atomic, Ordering
from std.ffi import _Global, c_int, external_call
from std.memory._heap import _start_keeping_blocks
from std.sys import num_logical_cores
from std.sys._engine import _is_native
from std.sys.compile import _SANITIZES_THREADS

from ._tasks import _GroupPointer, _Queue, _WorkPointer
from ._threads_apart import join_apart, run_apart, start_apart

comptime _Address = __mlir_type.pointer

# Loops often follow one another closely, so a thread looks this many times before it sleeps.
comptime _POLLS = 20_000
comptime _STACK_BYTES = 8 << 20


struct _PthreadObject(Movable):
    """Room for a mutex, a condition variable or a set of attributes, on any system that Kiln builds for."""

    var _words: Array[UInt64, 8]

    def __init__(out self):
        self._words = Array[UInt64, 8](fill=0)

    @always_inline
    def call[name: StaticString](mut self):
        _ = external_call[name, c_int](__address_of(self))

    @always_inline
    def call[name: StaticString, T: AnyType](mut self, argument: T):
        _ = external_call[name, c_int](__address_of(self), argument)


@fieldwise_init
struct _Job(Movable):
    var entry: def(_Address, _Address, Int) thin -> None
    var closure: _Address
    var environments: _Address
    var count: Int
    var next_task: Atomic[Int]

    def work(mut self):
        while True:
            var task = self.next_task.fetch_add[ordering=Ordering.RELAXED](1)
            if task >= self.count:
                return
            self.entry(self.closure, self.environments, task)


struct _Pool(Movable):
    var taken: Atomic[Int]
    """Whether a job is running. Only the thread that set it posts."""
    var mutex: _PthreadObject
    var posted: _PthreadObject
    var drained: _PthreadObject
    var finished: _PthreadObject
    # These change only under the mutex.
    var tasks: _Queue
    var job: Optional[Pointer[_Job, MutUntrackedOrigin]]
    var jobs_posted: Atomic[Int]
    var working: Atomic[Int]

    def __init__(out self):
        self.taken = Atomic[Int](0)
        self.mutex = _PthreadObject()
        self.posted = _PthreadObject()
        self.drained = _PthreadObject()
        self.finished = _PthreadObject()
        self.tasks = _Queue()
        self.job = None
        self.jobs_posted = Atomic[Int](0)
        self.working = Atomic[Int](0)

    def start(mut self):
        """A worker that cannot be started is not missed, since the others take its share."""
        self.mutex.call["pthread_mutex_init"](0)
        self.posted.call["pthread_cond_init"](0)
        self.drained.call["pthread_cond_init"](0)
        self.finished.call["pthread_cond_init"](0)
        var attributes = _PthreadObject()
        attributes.call["pthread_attr_init"]()
        attributes.call["pthread_attr_setstacksize"](Int(_STACK_BYTES))
        var entry: def(_Address) thin abi("C") -> _Address = _worker
        for _ in range(parallelism_level() - 1):
            var thread = 0
            _ = external_call["pthread_create", c_int](
                Pointer(to=thread), Pointer(to=attributes), entry, __address_of(self)
            )
        attributes.call["pthread_attr_destroy"]()

    def serve(mut self):
        var seen = 0
        while True:
            for _ in range(_POLLS):
                if self.jobs_posted.load[ordering=Ordering.RELAXED]() != seen:
                    break
            self.mutex.call["pthread_mutex_lock"]()
            while self.jobs_posted.load() == seen:
                if self.tasks.first:
                    self.run_task(self.tasks.first.value())
                else:
                    self.posted.call["pthread_cond_wait"](__address_of(self.mutex))
            seen = self.jobs_posted.load()
            if self.job:
                var job = self.job.value()
                self.working += 1
                self.mutex.call["pthread_mutex_unlock"]()
                job[].work()
                self.mutex.call["pthread_mutex_lock"]()
                if self.working.fetch_sub(1) == 1:
                    self.drained.call["pthread_cond_signal"]()
            self.mutex.call["pthread_mutex_unlock"]()

    def run(mut self, mut job: _Job):
        if self.taken.fetch_add(1) != 0:
            self.taken -= 1
            return job.work()
        self.mutex.call["pthread_mutex_lock"]()
        self.job = Pointer[_Job, MutUntrackedOrigin](mlir_value=__address_of(job))
        self.jobs_posted += 1
        self.mutex.call["pthread_mutex_unlock"]()
        self.posted.call["pthread_cond_broadcast"]()

        job.work()

        for _ in range(_POLLS):
            if self.working.load[ordering=Ordering.RELAXED]() == 0:
                break
        self.mutex.call["pthread_mutex_lock"]()
        self.job = None
        while self.working.load() != 0:
            self.drained.call["pthread_cond_wait"](__address_of(self.mutex))
        self.mutex.call["pthread_mutex_unlock"]()
        self.taken -= 1

    def run_task(mut self, group: _GroupPointer):
        """Lets go of the mutex meanwhile."""
        var work = self.tasks.take(group)
        self.mutex.call["pthread_mutex_unlock"]()
        work[].run(__address_of(work[]))
        self.mutex.call["pthread_mutex_lock"]()
        if group[].unfinished.fetch_sub(1) == 1:
            self.finished.call["pthread_cond_broadcast"]()

    def post(mut self, group: _GroupPointer, work: _WorkPointer):
        self.mutex.call["pthread_mutex_lock"]()
        self.tasks.add(group, work)
        self.mutex.call["pthread_mutex_unlock"]()
        self.posted.call["pthread_cond_signal"]()

    def join(mut self, group: _GroupPointer):
        self.mutex.call["pthread_mutex_lock"]()
        while group[].unfinished.load() != 0:
            if group[].first:
                self.run_task(group)
            else:
                self.finished.call["pthread_cond_wait"](__address_of(self.mutex))
        self.mutex.call["pthread_mutex_unlock"]()


def _worker(pool: _Address) abi("C") -> _Address:
    var stack = SpareStack()
    use_spare_stack(stack)
    _start_keeping_blocks()
    __place[_Pool, MutUntrackedOrigin](pool).serve()
    _ = stack^
    return pool


def _new_pool() -> _Pool:
    return _Pool()


def _start_pool() -> Pointer[_Pool, MutUntrackedOrigin]:
    var pool = _Global["std.runtime.pool", _new_pool]._get()
    pool[].start()
    return pool


def _pool() -> ref[MutUntrackedOrigin] _Pool:
    return _Global["std.runtime.started_pool", _start_pool]._get()[][]


def _count_processors() -> Int:
    return max(1, num_logical_cores())


def parallelism_level() -> Int:
    """Returns how many threads work on a parallel loop."""
    if __is_run_in_comptime_interpreter:
        return 1
    return _Global["std.runtime.processors", _count_processors]._get()[]


def _run_task[F: def(Int)](closure: _Address, environments: _Address, index: Int):
    __mlir_op.`closure.restore`[of=F](environments)
    __place[F, ImmUntrackedOrigin](closure)(index)


def run_tasks[F: def(Int), //](task: F, count: Int):
    """Runs `task(i)` for each `i` below `count`, and waits for them all."""
    comptime if _SANITIZES_THREADS:
        if _is_native():
            return run_apart(_run_task[F], __address_of(task), __mlir_op.`closure.save`[of=F, _type=_Address](), count)
    if count <= 1 or parallelism_level() == 1:
        for i in range(count):
            task(i)
        return
    var environments = __mlir_op.`closure.save`[of=F, _type=_Address]()
    var job = _Job(_run_task[F], __address_of(task), environments, count, Atomic[Int](0))
    _pool().run(job)


def _start(group: _GroupPointer, work: _WorkPointer):
    """With no other thread, as in the interpreter, the task runs at once."""
    comptime if _SANITIZES_THREADS:
        if _is_native():
            return start_apart(group, work)
    if parallelism_level() == 1:
        work[].run(__address_of(work[]))
    else:
        _pool().post(group, work)


def _join(group: _GroupPointer):
    comptime if _SANITIZES_THREADS:
        join_apart(group)
    if group[].unfinished.load() != 0:
        _pool().join(group)
