"""Streams, whose work may overlap, and the events that order it."""

from std.memory import ArcPointer

from ._device import _Device
from ._driver import _Shape, _warn_on_closing
from .device_context import DeviceContext, DeviceFunction
from .dim import Dim
from .launch_attribute import LaunchAttribute


@fieldwise_init
struct StreamPriorityRange(TrivialRegisterPassable, Writable):
    """The priorities that a device's streams can have. A lower number is the greater priority."""

    var least: Int
    """The lowest priority, which is the highest number."""
    var greatest: Int
    """The highest priority, which is the lowest number."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(t"StreamPriorityRange(least={self.least}, greatest={self.greatest})")


@fieldwise_init
struct EventFlags(Equatable, TrivialRegisterPassable):
    """How an event is made. They combine with `|`."""

    var _flags: UInt32

    comptime default = Self(0)
    """No flag is set."""
    comptime blocking_sync = Self(1)
    """A host thread that waits for the event sleeps instead of spinning."""
    comptime disable_timing = Self(2)
    """The event does not record the time."""
    comptime interprocess = Self(4)
    """The event may be shared with other processes."""

    def __or__(self, other: Self) -> Self:
        """Returns the flags that are set in either."""
        return Self(self._flags | other._flags)

    def __ior__(mut self, other: Self):
        """Adds the flags of `other`."""
        self = self | other


@fieldwise_init
struct _Handle(Movable):
    """A driver's stream or event, which keeps its device open."""

    var device: ArcPointer[_Device]
    var number: Int
    var is_event: Bool
    var is_owned: Bool

    def __deinit__(deinit self):
        try:
            if self.is_owned:
                self.device[].destroy(self.number, self.is_event)
        except error:
            _warn_on_closing(error)


struct DeviceEvent(ImplicitlyCopyable):
    """A point in a stream's work. Copies are the same event."""

    var _flags: EventFlags
    var _recorded: ArcPointer[Optional[_Handle]]
    """It is made on the device of the stream that records it."""

    def __init__(out self, *, _flags: EventFlags = EventFlags.disable_timing):
        """An event that has not been recorded yet."""
        self._flags, self._recorded = _flags, ArcPointer(Optional[_Handle]())

    def synchronize(self) raises:
        """Waits for the work that it stands for, if it has been recorded."""
        if self._recorded[]:
            ref handle = self._recorded[].value()
            handle.device[].wait_for(handle.number, is_event=True)

    def _is_on(self, device: ArcPointer[_Device]) -> Bool:
        return Bool(self._recorded[]) and self._recorded[].value().device is device


struct DeviceStream(ImplicitlyCopyable):
    """A sequence of work for a device. Work in other streams may run at the same time."""

    var _handle: ArcPointer[_Handle]

    def __init__(out self, ctx: DeviceContext):
        """The context's own stream."""
        self = Self(_handle={ctx._device, 0, is_event=False, is_owned=False})

    def __init__(out self, *, var _handle: _Handle):
        self._handle = ArcPointer(_handle^)

    def synchronize(self) raises:
        """Waits for what has been enqueued. Raises if any of it failed."""
        self._handle[].device[].wait_for(self._handle[].number, is_event=False)

    def record_event(self, event: DeviceEvent) raises:
        """Makes `event` stand for what has been enqueued so far."""
        var device = self._handle[].device
        if not event._is_on(device):
            event._recorded[] = _Handle(device, device[].create_event(event._flags._flags), is_event=True, is_owned=True)
        device[].record(event._recorded[].value().number, self._handle[].number)

    def enqueue_wait_for(self, event: DeviceEvent) raises:
        """Makes later work follow `event`. For an event of another context, the host waits."""
        if event._is_on(self._handle[].device):
            self._handle[].device[].follow(self._handle[].number, event._recorded[].value().number)
        else:
            event.synchronize()

    def enqueue_host_func[
        origin: MutOrigin, //
    ](self, func: def(OpaquePointer[origin]) thin -> None, user_data: OpaquePointer[origin]) raises:
        """Waits for what has been enqueued, and calls `func` on the host."""
        self.synchronize()
        func(user_data)

    @always_inline
    def enqueue_function[
        Kernel: AnyType, func: Kernel, //, *Ts: AnyType
    ](
        self,
        f: DeviceFunction[func],
        *args: *Ts,
        grid_dim: Dim,
        block_dim: Dim,
        cluster_dim: Optional[Dim] = None,
        shared_mem_bytes: Optional[Int] = None,
        attributes: List[LaunchAttribute] = [],
    ) raises:
        """Launches a kernel that `compile_function` gave."""
        var shape = _Shape(grid_dim, block_dim, cluster_dim, shared_mem_bytes)
        DeviceContext(_device=self._handle[].device)._launch[func, ""](shape, attributes, self._handle[].number, *args)
