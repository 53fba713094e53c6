"""Tasks: coroutines that run on the pool's threads while their creator goes on."""

from std.builtin.coroutine import Coroutine, RaisingCoroutine, _Call
from std.memory._raw import _allocate

from ._pool import _join, _start, parallelism_level
from ._tasks import _Address, _Group, _GroupPointer, _Work, _WorkPointer


struct _TaskState[T: AnyType, E: Movable]:
    """A task that is a group of its own. Once it has run, one of `result` and `error` holds a value."""

    var work: _Work
    var group: _Group
    var call: _Call[Self.T, Self.E]
    var has_failed: Bool
    var result: Self.T
    var error: Self.E

    @staticmethod
    def start(call: _Call[Self.T, Self.E]) -> Pointer[Self, MutUntrackedOrigin]:
        var address = _allocate[Self](1)
        ref state = __place[Self](address)
        state.work = _Work(Self.run)
        __uninitialized_place[_Group](__address_of(state.group)) = _Group()
        state.call = call
        state.has_failed = False
        _start(_GroupPointer(mlir_value=__address_of(state.group)), _WorkPointer(mlir_value=address))
        return {mlir_value = address}

    @staticmethod
    def run(address: _Address):
        ref state = __place[Self](address)
        comptime if Self.E != Never:
            try:
                __uninitialized_place[Self.T](__address_of(state.result)) = state.call.run(state.call.frame)
            except error:
                __uninitialized_place[Self.E](__address_of(state.error)) = error^
                state.has_failed = True
        else:
            ref call = rebind[_Call[Self.T, Never]](state.call)
            __uninitialized_place[Self.T](__address_of(state.result)) = call.run(call.frame)

    def join(self):
        _join(_GroupPointer(mlir_value=__address_of(self.group)))


@__defers_call
struct Task[type: Deinitable, origins: ImmOrigin](Movable):
    """A coroutine that has been started. Destroying the task waits for it."""

    var _state: Pointer[_TaskState[Self.type, Never], MutUntrackedOrigin]

    def __init__(out self, var handle: Coroutine[Self.type, Self.origins]):
        """Starts a coroutine."""
        self._state = _TaskState.start(handle^._release())

    def __deinit__(deinit self):
        """Waits for the task to end, and destroys its result."""
        self._state[].join()
        __mlir_op.`value.destroy`[type=Self.type](__address_of(self._state[].result))
        __mlir_op.`memory.free`(self._state._mlir_value)

    def wait(self) -> ref[self] Self.type:
        """Waits for the task to end, and returns its result."""
        self._state[].join()
        return __place[Self.type, origin_of(self)](__address_of(self._state[].result))

    def get(self) -> ref[self] Self.type:
        """Returns the result, which it waits for if it has to."""
        return self.wait()

    def __await__(self) -> ref[self] Self.type:
        """Waits for the task to end, and returns a reference to its result."""
        return self.wait()


@__defers_call
struct RaisingTask[type: Movable, origins: ImmOrigin, error: Movable = Error](
    Movable, not Deinitable else "take its result or its error with 'wait()' or 'await'"
):
    """A coroutine that may raise, and that has been started."""

    var _state: Pointer[_TaskState[Self.type, Self.error], MutUntrackedOrigin]

    def __init__(out self, var handle: RaisingCoroutine[Self.type, Self.origins, Self.error]):
        """Starts a coroutine that may raise."""
        self._state = _TaskState.start(handle^._release())

    def wait(deinit self) raises Self.error -> Self.type:
        """Waits for the task to end, and returns its result or raises its error."""
        var state = self._state
        state[].join()
        try:
            if state[].has_failed:
                raise __owned_place[Self.error](__address_of(state[].error))
            return __owned_place[Self.type](__address_of(state[].result))
        finally:
            __mlir_op.`memory.free`(state._mlir_value)

    def __await__(deinit self) raises Self.error -> Self.type:
        """Waits for the task to end, and returns its result or raises its error."""
        return self^.wait()


def create_task[T: Deinitable, origins: ImmOrigin, //](var handle: Coroutine[T, origins]) -> Task[T, origins]:
    """Starts a coroutine."""
    return Task(handle^)


def create_raising_task[
    T: Movable, origins: ImmOrigin, E: Movable, //
](var handle: RaisingCoroutine[T, origins, E]) -> RaisingTask[T, origins, E]:
    """Starts a coroutine that may raise."""
    return RaisingTask(handle^)


def _create_task[
    T: Deinitable, origins: ImmOrigin, //
](var handle: Coroutine[T, origins], *, desired_worker_id: Int = -1) -> Task[T, origins]:
    return Task(handle^)


def _run[T: AnyType, origins: ImmOrigin, //](var handle: Coroutine[T, origins]) -> T:
    return handle^.__await__()


def task_id_for_device(device_id: Int) -> Int:
    """Returns the worker that a device's tasks should go to. That is -1, since the pool ties none to a device."""
    return -1


@fieldwise_init
struct _GroupedTask(TrivialRegisterPassable):
    var work: _Work
    var call: _Call[NoneType, Never]

    @staticmethod
    def run(address: _Address):
        var call = __place[Self](address).call
        __mlir_op.`memory.free`(address)
        call.run(call.frame)


@fieldwise_init
struct TaskGroupContext(TrivialRegisterPassable):
    """A group, and a function to call on it."""

    comptime tg_callback_fn_type = def(mut TaskGroup) thin -> None
    """The type of a function that is called on a group."""

    var callback: Self.tg_callback_fn_type
    """The function to call on the group."""
    var task_group: Pointer[TaskGroup, MutUntrackedOrigin]
    """The group, which this pointer does not keep alive."""


struct TaskGroup(Defaultable, Movable):
    """Tasks that are waited for together. Destroying the group waits for them."""

    var _group: _GroupPointer

    def __init__(out self):
        """A group with no tasks."""
        var address = _allocate[_Group](1)
        __uninitialized_place[_Group](address) = _Group()
        self._group = {mlir_value = address}

    def __deinit__(deinit self):
        """Waits for all the tasks, and frees the group."""
        _join(self._group)
        __mlir_op.`memory.free`(self._group._mlir_value)

    @__keeps_arguments
    def create_task(mut self, var task: Coroutine[NoneType, _]):
        """Starts a coroutine. What it refers to stays alive for as long as the group does."""
        self._add(task^._release())

    @__keeps_arguments
    def _create_task(mut self, var task: Coroutine[NoneType, _], desired_worker_id: Int = -1):
        self._add(task^._release())

    def _add(mut self, call: _Call[NoneType, Never]):
        var address = _allocate[_GroupedTask](1)
        __place[_GroupedTask](address) = _GroupedTask(_Work(_GroupedTask.run), call)
        _start(self._group, _WorkPointer(mlir_value=address))

    def wait[origins: ImmOrigin = ImmUntrackedOrigin](mut self):
        """Waits for all the tasks, and keeps `origins` alive until then."""
        _join(self._group)

    def wait[origins: __mlir_type.origin](mut self):
        _join(self._group)

    def __await__(mut self):
        """Waits for all the tasks."""
        _join(self._group)
