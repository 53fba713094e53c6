"""The host's handle on a device."""

from std.algorithm import parallelize
from std.io._buffering import _stop_buffering
from std.memory import ArcPointer
from std.sys.info import _accelerator_arch, default_accelerator, size_of
from std.time import perf_counter_ns

from ._arguments import DefaultDeviceTypeEncoder, _Arguments, _code_of
from ._device import _Device
from ._driver import _Shape
from ._drivers import _count as _count_devices, _open
from .buffers import DeviceBuffer, HostBuffer, _Region
from .device_attribute import DeviceAttribute
from .device_pointer import DevicePointer
from .dim import Dim
from .func_attribute import Attribute, FuncAttribute
from .info import GPUInfo, LaunchTarget
from .launch_attribute import LaunchAttribute
from .streams import DeviceEvent, DeviceStream, EventFlags, StreamPriorityRange, _Handle


struct DeviceFunction[Kernel: AnyType, //, func: Kernel](TrivialRegisterPassable):
    """A kernel as a value, from `DeviceContext.compile_function`."""

    var _api: StaticString
    var _device_id: Int

    def __init__(out self, *, _api: StaticString = "", _device_id: Int = 0):
        """Records which device the kernel is for; programs call `compile_function` instead."""
        self._api, self._device_id = _api, _device_id

    def _context(self) raises -> DeviceContext:
        return DeviceContext(self._device_id, api=self._api)

    def get_attribute(self, attr: Attribute) raises -> Int:
        """Returns what its device's driver makes of the kernel, such as how many registers it needs."""
        return self._context()._device[].kernel_attribute(_code_of[Self.func, ""](), attr)

    def occupancy_max_active_blocks_per_multiprocessor(self, block_size: Int, dynamic_shared_mem_size: Int) raises -> Int:
        """Returns how many of its blocks a multiprocessor of its device can hold."""
        return self._context()._device[].resident_blocks(_code_of[Self.func, ""](), block_size, dynamic_shared_mem_size)


@fieldwise_init
struct DeviceContextList[size: Int](Copyable, Sized):
    """A context for each of several devices."""

    var device_contexts: Array[DeviceContext, Self.size]
    """The contexts, in order."""

    def __len__(self) -> Int:
        """The number of contexts."""
        return Self.size

    def __getitem__(self, position: Int) -> DeviceContext:
        """Returns the context at `position`."""
        return self.device_contexts[position]

    def filter_gpu_contexts(self) -> List[DeviceContext]:
        """Returns those that are not of the CPU device."""
        return [context for context in self.device_contexts if context.api() != "cpu"]


def _nothing():
    pass


def _call[F: def()](func: F):
    func()


struct DeviceContext(ImplicitlyCopyable):
    """A device with a stream of work, which runs in order. Copies share it, and one thread at a time may use it."""

    comptime target = default_accelerator()
    """What kernels are built for."""
    comptime default_device_info = GPUInfo.from_name[_accelerator_arch() or "cpu"]()
    """A typical device with the first accelerator of the build."""

    var _device: ArcPointer[_Device]

    def __init__(out self, device_id: Int = 0, *, api: String = "") raises:
        """Opens a device of a kind that the program was built for, or of the `api` cuda, hip, metal or cpu."""
        # A kernel prints for itself.
        _stop_buffering()
        self._device = ArcPointer(_open(device_id, api))

    def __init__(out self, *, _device: ArcPointer[_Device]):
        self._device = _device

    def __enter__(var self) -> Self:
        """Returns the context itself, for `with`."""
        return self

    @staticmethod
    def number_of_devices(*, api: String = "") -> Int:
        """Returns how many devices `DeviceContext(id, api=api)` can open."""
        return _count_devices(api)

    def api(self) -> String:
        """Returns the kind of device."""
        return self._device[].api

    def id(self) raises -> Int64:
        """Returns the device's number among those of its kind."""
        return Int64(self._device[].id)

    def name(self) -> String:
        """Returns what the device calls itself."""
        try:
            return self._device[].name()
        except error:
            return String(t"an unknown {self.api()} device ({error})")

    def arch_name(self) raises -> String:
        """Returns the kind of chip, such as `sm_90`, `gfx942`, `apple-m2` or `cpu`."""
        return self._device[].architecture()

    def compute_capability(self) raises -> Int:
        """Returns NVIDIA's or AMD's version of the chip, such as 90, and 0 for other devices."""
        if self.api() != "cuda" and self.api() != "hip":
            return 0
        return 10 * self.get_attribute(.COMPUTE_CAPABILITY_MAJOR) + self.get_attribute(.COMPUTE_CAPABILITY_MINOR)

    def get_attribute(self, attr: DeviceAttribute) raises -> Int:
        """Returns one of the device's limits or properties."""
        return self._device[].attribute(attr)

    def get_memory_info(self) raises -> Tuple[UInt, UInt]:
        """Returns the device's free bytes, and its bytes in all."""
        var free, total = self._device[].memory()
        return (UInt(free), UInt(total))

    def get_api_version(self) raises -> Int:
        """Returns the version of NVIDIA's or AMD's driver, and 0 for other devices."""
        return self._device[].version()

    def max_single_alloc_size(self) raises -> Int:
        """Returns the bytes of the device's memory, which no buffer can exceed."""
        return self._device[].memory()[1]

    def is_compatible(self) -> Bool:
        """Returns whether the device can run the program's kernels."""
        try:
            _ = self._accelerator()
            return True
        except:
            return False

    def _accelerator(self) raises -> StringSpan[ImmUntrackedOrigin]:
        """The one of the build's accelerators whose code this device runs."""
        return self._device[]._best_code(_code_of[_nothing, ""]()).accelerator()

    def run_healthcheck(self) raises:
        """Raises unless an empty kernel runs."""
        self.enqueue_function[_nothing](grid_dim=1, block_dim=1)
        self.synchronize()

    def set_as_current(self) raises:
        """Makes this the device that the vendor's own libraries use on this thread, as every call to its driver does."""
        _ = self._device[].version()

    def can_access(self, peer: Self) raises -> Bool:
        """Returns whether kernels here can use the memory of another device."""
        return self.api() == peer.api() and self.id() != peer.id() and self._device[].reaches(Int(peer.id()), enable=False)

    def enable_peer_access(self, peer: Self) raises:
        """Lets them."""
        if not (self.can_access(peer) and self._device[].reaches(Int(peer.id()), enable=True)):
            raise Error(t"the device {self.id()} cannot reach the memory of the device {peer.id()}")

    def supports_multicast(self) raises -> Bool:
        """Returns false: there are no buffers that span devices."""
        return False

    def num_streams(self) -> Int:
        """Returns how many streams `select_stream` can pick. Others come from `create_stream`."""
        return 1

    def select_stream(self, stream_id: Int) raises -> Self:
        """Returns the context for one of its own streams."""
        if stream_id != 0:
            raise Error(t"a context has one stream of its own, so there is none with the id {stream_id}")
        return self

    def synchronize(self) raises:
        """Waits for what has been enqueued. Raises if any of it failed."""
        self._device[].synchronize()

    def enqueue_wait_for(self, other: Self) raises:
        """Makes later work follow what `other` has enqueued so far."""
        other.synchronize()

    def enqueue_cpu_function(self, func: Some[def()]) raises:
        """Calls `func` on the host, once what has been enqueued is done."""
        self.synchronize()
        func()

    def enqueue_cpu_range(self, func: Some[def(Int)], count: Int) raises:
        """The same, with a call for each number below `count`, on all the host's cores."""
        self.synchronize()
        parallelize(func, count)

    def stream(self) -> DeviceStream:
        """Returns the context's own stream."""
        return {self}

    def create_stream(self, *, blocking: Bool = True, priority: Int = 0) raises -> DeviceStream:
        """Returns a new stream. If it is `blocking`, it and the context's own wait for each other's earlier work."""
        return {_handle = {self._device, self._device[].create_stream(priority, blocking), is_event=False, is_owned=True}}

    def create_external_stream(self, external_stream: Optional[MutOpaquePointer[MutUntrackedOrigin]]) raises -> DeviceStream:
        """Returns a stream for a handle of the vendor's, which stays its maker's to destroy."""
        var handle = Int(external_stream.value()) if external_stream else 0
        if handle != 0 and self.api() != "cuda" and self.api() != "hip":
            raise Error(t"a {self.api()} device has no streams of a vendor's")
        return {_handle = {self._device, handle, is_event=False, is_owned=False}}

    def stream_priority_range(self) raises -> StreamPriorityRange:
        """Returns what `create_stream` can be given."""
        var least, greatest = self._device[].priorities()
        return {least, greatest}

    def create_event[
        *, blocking_sync: Bool = False, disable_timing: Bool = True, interprocess: Bool = False
    ](self) raises -> DeviceEvent:
        """Returns an event for streams to record and wait for."""
        comptime assert not interprocess, "an event cannot be shared between processes"
        return {_flags = EventFlags(UInt32(Int(blocking_sync) | Int(disable_timing) << 1))}

    def execution_time[F: def(Self) raises, //](self, func: F, num_iters: Int) raises -> Int:
        """Returns the nanoseconds until the work that `num_iters` calls of `func` enqueue is done."""
        self.synchronize()
        var start = perf_counter_ns()
        for _ in range(num_iters):
            func(self)
        self.synchronize()
        return Int(perf_counter_ns() - start)

    def execution_time[func: def(Self) raises capturing -> None](self, num_iters: Int) raises -> Int:
        """The same, with `func` as a parameter."""
        return self.execution_time(func, num_iters)

    def execution_time_iter[F: def(Self, Int) raises, //](self, func: F, num_iters: Int) raises -> Int:
        """The same, and each call is told its number."""
        self.synchronize()
        var start = perf_counter_ns()
        for i in range(num_iters):
            func(self, i)
        self.synchronize()
        return Int(perf_counter_ns() - start)

    def execution_time_iter[func: def(Self, Int) raises capturing -> None](self, num_iters: Int) raises -> Int:
        """The same, with `func` as a parameter."""
        return self.execution_time_iter(func, num_iters)

    def enqueue_create_buffer[dtype: DType](self, size: Int) raises -> DeviceBuffer[dtype]:
        """Allocates `size` numbers on the device, without setting them."""
        return {_region = _Region[dtype](self._device, size, on_host=False)}

    def create_buffer_sync[dtype: DType](self, size: Int) raises -> DeviceBuffer[dtype]:
        """The same: allocation never waits in the queue."""
        return self.enqueue_create_buffer[dtype](size)

    def enqueue_create_host_buffer[dtype: DType](self, size: Int) raises -> HostBuffer[dtype]:
        """Allocates `size` numbers on the host, without setting them."""
        return {_region = _Region[dtype](self._device, size, on_host=True)}

    def enqueue_memset[dtype: DType, //](self, dst: DeviceBuffer[dtype], val: Scalar[dtype]) raises:
        """Sets every element."""
        dst.enqueue_fill(val)

    def enqueue_memset[dtype: DType, //](self, dst: HostBuffer[dtype], val: Scalar[dtype]) raises:
        """Sets every element."""
        dst.enqueue_fill(val)

    def enqueue_copy[dtype: DType, //](self, dst_buf: DeviceBuffer[dtype], src_buf: DeviceBuffer[dtype]) raises:
        """Copies within the device."""
        dst_buf.enqueue_copy_from(src_buf)

    def enqueue_copy[dtype: DType, //](self, dst_buf: DeviceBuffer[dtype], src_buf: HostBuffer[dtype]) raises:
        """Copies to the device."""
        dst_buf.enqueue_copy_from(src_buf)

    def enqueue_copy[dtype: DType, //](self, dst_buf: HostBuffer[dtype], src_buf: DeviceBuffer[dtype]) raises:
        """Copies to the host."""
        src_buf.enqueue_copy_to(dst_buf)

    def enqueue_copy[dtype: DType, //](self, dst_buf: HostBuffer[dtype], src_buf: HostBuffer[dtype]) raises:
        """Copies within the host."""
        dst_buf.enqueue_copy_from(src_buf)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_buf: DeviceBuffer[dtype], src_ptr: Pointer[mut=False, Scalar[dtype], _]) raises:
        """Copies to the device."""
        dst_buf.enqueue_copy_from(src_ptr)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_ptr: Pointer[mut=True, Scalar[dtype], _], src_buf: DeviceBuffer[dtype]) raises:
        """Copies to the host."""
        src_buf.enqueue_copy_to(dst_ptr)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_buf: DeviceBuffer[dtype], src: Span[mut=False, Scalar[dtype], _]) raises:
        """Copies to the device."""
        dst_buf.enqueue_copy_from(src)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst: Span[mut=True, Scalar[dtype], _], src_buf: DeviceBuffer[dtype]) raises:
        """Copies to the host."""
        src_buf.enqueue_copy_to(dst)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_buf: HostBuffer[dtype], src_ptr: Pointer[mut=False, Scalar[dtype], _]) raises:
        """Copies within the host."""
        dst_buf.enqueue_copy_from(src_ptr)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_ptr: Pointer[mut=True, Scalar[dtype], _], src_buf: HostBuffer[dtype]) raises:
        """Copies within the host."""
        src_buf.enqueue_copy_to(dst_ptr)

    def enqueue_copy[dtype: DType, //](self, dst_buf: HostBuffer[dtype], src: Span[mut=False, Scalar[dtype], _]) raises:
        """Copies within the host."""
        dst_buf.enqueue_copy_from(src)

    def enqueue_copy[dtype: DType, //](self, dst: Span[mut=True, Scalar[dtype], _], src_buf: HostBuffer[dtype]) raises:
        """Copies within the host."""
        src_buf.enqueue_copy_to(dst)

    def enqueue_copy[
        dtype: DType, //
    ](self, dst_ptr: Pointer[mut=True, Scalar[dtype], _], src_ptr: Pointer[mut=False, Scalar[dtype], _], size: Int) raises:
        """Copies `size` numbers within the device."""
        self.enqueue_copy(DeviceBuffer(self, dst_ptr, size, owning=False), DeviceBuffer(self, src_ptr, size, owning=False))

    def enqueue_copy_no_cross_stream_sync[dtype: DType, //](self, dst_buf: DeviceBuffer[dtype], src_buf: DeviceBuffer[dtype]) raises:
        """Copies within the device, without waiting for the context of the source."""
        dst_buf.enqueue_copy_from(src_buf)

    def compile_function[
        Kernel: AnyType, //, func: Kernel, same: Kernel = func
    ](self, *, func_attribute: Optional[FuncAttribute] = None) raises -> DeviceFunction[func]:
        """Returns a kernel as a value. It was compiled with the program."""
        return {_api = self._device[].api, _device_id = self._device[].id}

    @always_inline
    def enqueue_function[
        Kernel: AnyType, accelerator: StaticString = "", //, func: Kernel, same: Kernel = func, *Ts: AnyType
    ](
        self,
        *args: *Ts,
        grid_dim: Dim,
        block_dim: Dim,
        cluster_dim: Optional[Dim] = None,
        shared_mem_bytes: Optional[Int] = None,
        func_attribute: Optional[FuncAttribute] = None,
        target: LaunchTarget[accelerator] = {},
        attributes: List[LaunchAttribute] = [],
    ) raises:
        """Launches `func` on `grid_dim` blocks of `block_dim` threads. Before Mojo 1.0 the kernel was named twice.

        The kernel is built for the accelerators of the build, or for `target` alone.
        """
        self._launch[func, accelerator](_Shape(grid_dim, block_dim, cluster_dim, shared_mem_bytes), attributes, 0, *args)

    @deprecated("use 'enqueue_function'")
    @always_inline
    def enqueue_function_unchecked[
        Kernel: AnyType, //, func: Kernel, *Ts: AnyType
    ](self, *args: *Ts, grid_dim: Dim, block_dim: Dim, shared_mem_bytes: Optional[Int] = None) raises:
        """The first beta's name. The arguments are checked all the same."""
        self.enqueue_function[func](*args, grid_dim=grid_dim, block_dim=block_dim, shared_mem_bytes=shared_mem_bytes)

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
        self._launch[func, ""](_Shape(grid_dim, block_dim, cluster_dim, shared_mem_bytes), attributes, 0, *args)

    @always_inline
    def enqueue_function[
        F: def(), //
    ](
        self,
        func: F,
        *,
        grid_dim: Dim,
        block_dim: Dim,
        cluster_dim: Optional[Dim] = None,
        shared_mem_bytes: Optional[Int] = None,
        attributes: List[LaunchAttribute] = [],
    ) raises:
        """Launches a closure, which has captured all that it needs."""
        self._launch[_call[F], ""](_Shape(grid_dim, block_dim, cluster_dim, shared_mem_bytes), attributes, 0, func)

    def _launch[
        Kernel: AnyType, //, func: Kernel, accelerator: StaticString, *Ts: AnyType
    ](self, shape: _Shape, attributes: List[LaunchAttribute], stream: Int, *args: *Ts) raises:
        var arguments = _Arguments[func](*args)
        var code = _code_of[func, accelerator]()
        arguments.capture[accelerator]()
        self._device[].launch(code, shape, Int(Pointer(to=arguments)), size_of[_Arguments[func]](), stream, attributes)
        _ = arguments^
