"""NVIDIA's GPUs, through the driver's own library. It compiles PTX as it loads it, so no toolkit is needed."""

from std.ffi import OwnedDLHandle
from std.sys.info import _is_windows

from ._driver import _Code, _Direction, _Launch, _warn_on_closing
from ._vendor import _CText, _LoadedKernel, _raise_if_failed, _text_in, _VendorDriver, _VendorLibrary
from .device_attribute import DeviceAttribute
from .dim import Dim
from .launch_attribute import LaunchAttribute

comptime _JIT_ERROR_LOG = Int32(5)
comptime _JIT_ERROR_LOG_SIZE = Int32(6)
comptime _MOST_DYNAMIC_SHARED = Int32(8)
"""An attribute of a function, which has to be raised before a launch can ask for much."""


def _explain(library: OwnedDLHandle, status: Int32) -> Optional[_CText]:
    var text = Optional[_CText]()
    _ = library.call["cuGetErrorString", Int32](status, Pointer(to=text))
    return text


def _load() raises -> _VendorLibrary[_explain]:
    comptime name = StaticString("nvcuda.dll") if _is_windows else StaticString("libcuda.so.1")
    var library = _VendorLibrary[_explain]("NVIDIA", name)
    library.call["cuInit"](UInt32(0))
    return library^


@fieldwise_init
struct _Size(TrivialRegisterPassable):
    var x: UInt32
    var y: UInt32
    var z: UInt32

    def __init__(out self, size: Dim):
        self = Self(UInt32(size.x()), UInt32(size.y()), UInt32(size.z()))


@fieldwise_init
struct _LaunchConfig(TrivialRegisterPassable):
    """A `CUlaunchConfig`."""

    var grid: _Size
    var block: _Size
    var shared_bytes: UInt32
    var stream: Int
    var attributes: Int
    var attribute_count: UInt32


struct _Cuda(_VendorDriver):
    """Uses the device's primary context and its default stream."""

    comptime api: StaticString = "cuda"
    comptime shares_memory = False

    var library: _VendorLibrary[_explain]
    var device: Int32
    var capability: Int
    """Such as 90."""
    var context: Int
    var kernels: Dict[Int, _LoadedKernel]

    def __init__(out self, device_id: Int) raises:
        var library = _load()
        var device, major, minor, context = Int32(0), Int32(0), Int32(0), 0
        library.call["cuDeviceGet"](Pointer(to=device), Int32(device_id))
        library.call["cuDeviceGetAttribute"](Pointer(to=major), DeviceAttribute.COMPUTE_CAPABILITY_MAJOR._value, device)
        library.call["cuDeviceGetAttribute"](Pointer(to=minor), DeviceAttribute.COMPUTE_CAPABILITY_MINOR._value, device)
        library.call["cuDevicePrimaryCtxRetain"](Pointer(to=context), device)
        self.library = library^
        self.context = context
        self.device = device
        self.capability = Int(10 * major + minor)
        self.kernels = {}

    def __deinit__(deinit self):
        try:
            var kernels = self.kernels.copy()
            self.kernels.clear()
            self.unload(kernels)
            self.library.call["cuDevicePrimaryCtxRelease_v2"](self.device)
        except error:
            _warn_on_closing(error)

    def call[name: StaticString, *Ts: AnyType](self, *args: *Ts) raises:
        # The current context belongs to the thread, which may have used another device since.
        try:
            self.library.call["cuCtxSetCurrent"](self.context)
            self.library.call[name](*args)
        finally:
            _raise_if_failed(self.kernels)

    @staticmethod
    def count() -> Int:
        try:
            var count = Int32(0)
            _load().call["cuDeviceGetCount"](Pointer(to=count))
            return Int(count)
        except:
            return 0

    def name(self) raises -> String:
        var bytes = List[Byte](length=257, fill=0)
        self.library.call["cuDeviceGetName"](bytes.unsafe_ptr(), Int32(256), self.device)
        return _text_in(bytes)

    def architecture(self) raises -> String:
        return String("sm_", self.capability)

    def fitness(self, accelerator: StringSpan[ImmUntrackedOrigin]) -> Int:
        """PTX runs on later chips, unless it is for one chip (`a`) or one family (`f`)."""
        try:
            var built = atol(accelerator.removeprefix("sm_").removesuffix("a").removesuffix("f"))
            if accelerator.endswith("a"):
                return built + 1 if built == self.capability else 0
            var is_kin = not accelerator.endswith("f") or built // 10 == self.capability // 10
            return built if is_kin and built <= self.capability else 0
        except:
            return 0

    def attribute(self, attribute: DeviceAttribute) raises -> Int:
        var value = Int32(0)
        self.library.call["cuDeviceGetAttribute"](Pointer(to=value), attribute._value, self.device)
        return Int(value)

    def memory(self) raises -> Tuple[Int, Int]:
        var free, total = 0, 0
        self.call["cuMemGetInfo_v2"](Pointer(to=free), Pointer(to=total))
        return (free, total)

    def allocate(mut self, size: Int, on_host: Bool) raises -> Int:
        var address = 0
        if on_host:
            self.call["cuMemAllocHost_v2"](Pointer(to=address), size)
        else:
            self.call["cuMemAlloc_v2"](Pointer(to=address), size)
        return address

    def free(mut self, address: Int, on_host: Bool) raises:
        if on_host:
            self.call["cuMemFreeHost"](address)
        else:
            self.call["cuMemFree_v2"](address)

    def copy(mut self, direction: _Direction, destination: Int, source: Int, size: Int) raises:
        if direction == _Direction.TO_DEVICE:
            self.call["cuMemcpyHtoD_v2"](destination, source, size)
        elif direction == _Direction.TO_HOST:
            self.call["cuMemcpyDtoH_v2"](destination, source, size)
        else:
            self.call["cuMemcpyDtoD_v2"](destination, source, size)

    def function(mut self, code: _Code) raises -> Int:
        if Int(code.image) not in self.kernels:
            var log = List[Byte](length=4097, fill=0)
            var options: Array[Int32, 2] = [_JIT_ERROR_LOG, _JIT_ERROR_LOG_SIZE]
            var values: Array[Int, 2] = [Int(log.unsafe_ptr()), len(log) - 1]
            var module, function = 0, 0
            try:
                self.call["cuModuleLoadDataEx"](
                    Pointer(to=module), code.image, UInt32(2), options.unsafe_ptr(), values.unsafe_ptr()
                )
            except error:
                raise Error(t"cannot load the kernel '{code.name()}': {error}\n{_text_in(log)}")
            _ = log^
            self.call["cuModuleGetFunction"](Pointer(to=function), module, code._name)
            var report = self.connect_report(code, module)
            self.kernels[Int(code.image)] = {code, module, function, report}
        return self.kernels[Int(code.image)].function

    def launch(mut self, launch: _Launch) raises:
        var function = self.function(launch.code)
        var shape = launch.shape
        if shape.shared_bytes > Int(Int32.MAX):
            raise Error(t"no GPU has {shape.shared_bytes} bytes of shared memory")
        var grid, block, shared = _Size(shape.grid), _Size(shape.block), UInt32(shape.shared_bytes)
        if shared > 0:
            self.call["cuFuncSetAttribute"](function, _MOST_DYNAMIC_SHARED, Int32(shared))
        var parameters = Pointer(to=launch.arguments)
        var attributes = List(launch.attributes)
        if shape.cluster._count() > 1:
            attributes.append(LaunchAttribute.from_cluster_dim(shape.cluster))
        if not attributes:
            self.call["cuLaunchKernel"](
                function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, launch.stream, parameters, Int(0)
            )
            return
        var config = _LaunchConfig(grid, block, shared, launch.stream, Int(attributes.unsafe_ptr()), UInt32(len(attributes)))
        self.call["cuLaunchKernelEx"](Pointer(to=config), function, parameters, Int(0))
        _ = attributes^

    def synchronize(mut self) raises:
        self.call["cuCtxSynchronize"]()

    def reaches(mut self, peer: Int, enable: Bool) raises -> Bool:
        var other, can = Self(peer), Int32(0)
        self.call["cuDeviceCanAccessPeer"](Pointer(to=can), self.device, other.device)
        if can != 0 and enable:
            self.enable_peer["cuCtxEnablePeerAccess"](other.context)
        _ = other^
        return can != 0
