"""Calls of `async` functions that have not run yet. Awaiting one runs it to its end, on the awaiting thread."""

from std.memory._raw import _allocate, _copy_n, _dangling

comptime AnyCoroutine = __mlir_type.pointer
"""The address of a coroutine's frame."""


struct _Frame[Body: Movable]:
    """A closure that holds the call's arguments, and the environments of the closures that it takes as parameters."""

    var body: Self.Body
    var environments: AnyCoroutine

    @staticmethod
    @always_inline
    def count_environments() -> Int:
        return Int(mlir_value=__mlir_op.`closure.count`[of=Self.Body, _type=__mlir_type.index]())

    @staticmethod
    def create(var body: Self.Body) -> AnyCoroutine:
        var address = _allocate[Self](1)
        ref frame = __place[Self](address)
        __uninitialized_place[Self.Body](__address_of(frame.body)) = body^
        var count = Self.count_environments()
        frame.environments = _allocate[AnyCoroutine](count) if count > 0 else _dangling[AnyCoroutine]()
        _copy_n[AnyCoroutine](frame.environments, __mlir_op.`closure.save`[of=Self.Body, _type=AnyCoroutine](), count)
        return address

    @staticmethod
    def free(address: AnyCoroutine):
        if Self.count_environments() > 0:
            __mlir_op.`memory.free`(__place[Self](address).environments)
        __mlir_op.`memory.free`(address)


def _run_frame[T: AnyType, E: Movable, Body: Movable & def() raises E -> T](address: AnyCoroutine) raises E -> T:
    ref frame = __place[_Frame[Body]](address)
    __mlir_op.`closure.restore`[of=Body](frame.environments)
    # The body consumes what it owns, so it is not destroyed.
    try:
        return frame.body()
    finally:
        _Frame[Body].free(address)


def _discard_frame[Body: Movable](address: AnyCoroutine):
    ref frame = __place[_Frame[Body]](address)
    __mlir_op.`closure.restore`[of=Body](frame.environments)
    comptime if conforms_to(Body, Deinitable):
        __mlir_op.`value.destroy`[type=Body](__address_of(frame.body))
    _Frame[Body].free(address)


struct _Call[T: AnyType, E: Movable](TrivialRegisterPassable):
    """A frame, which exactly one of the two functions must be given."""

    var frame: AnyCoroutine
    var run: def(AnyCoroutine) thin raises Self.E -> Self.T
    var discard: def(AnyCoroutine) thin -> None

    def __init__[Body: Movable & def() raises Self.E -> Self.T](out self, var body: Body):
        self.frame = _Frame[Body].create(body^)
        self.run = _run_frame[Self.T, Self.E, Body]
        self.discard = _discard_frame[Body]


@__defers_call
struct Coroutine[type: AnyType, origins: ImmOrigin](Movable, not Deinitable else "await it, or make it a task"):
    """A call of an `async` function, which gives a `type` and refers to `origins`."""

    var _call: _Call[Self.type, Never]

    def __init__[Body: Movable & def() -> Self.type](out self, *, var _body: Body):
        """Keeps the call `_body` on the heap, without running it."""
        self._call = _Call[Self.type, Never](_body^)

    def __await__(deinit self) -> Self.type:
        """Runs the call."""
        return self._call.run(self._call.frame)

    def force_destroy(deinit self):
        """Destroys the arguments that the call owns, and does not run it."""
        self._call.discard(self._call.frame)

    def _release(deinit self) -> _Call[Self.type, Never]:
        return self._call


@__defers_call
struct RaisingCoroutine[type: AnyType, origins: ImmOrigin, error: Movable = Error](
    Movable, not Deinitable else "await it, or make it a task"
):
    """A call of an `async` function that may raise."""

    var _call: _Call[Self.type, Self.error]

    def __init__[Body: Movable & def() raises Self.error -> Self.type](out self, *, var _body: Body):
        """Keeps the call `_body`, which may raise, on the heap without running it."""
        self._call = _Call[Self.type, Self.error](_body^)

    def __await__(deinit self) raises Self.error -> Self.type:
        """Runs the call."""
        return self._call.run(self._call.frame)

    def force_destroy(deinit self):
        """Destroys the arguments that the call owns, and does not run it."""
        self._call.discard(self._call.frame)

    def _release(deinit self) -> _Call[Self.type, Self.error]:
        return self._call
