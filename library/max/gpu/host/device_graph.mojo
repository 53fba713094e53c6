"""Work that is recorded once and enqueued many times. Its steps run in the order in which they were added."""

from std.memory import ArcPointer, unsafe_memcpy
from std.sys.info import size_of
from std.utils import Variant

from ..id import global_idx
from ._arguments import _Arguments, _Captures, _code_of
from ._device import _Memory, _Table
from ._driver import _Direction, _Shape
from .buffers import DeviceBuffer, HostBuffer, _HoldsMemory, _Region
from .device_context import DeviceContext, DeviceFunction
from .dim import Dim
from .launch_attribute import LaunchAttribute


@fieldwise_init
struct DeviceGraphNode(TrivialRegisterPassable, Writable):
    """A step, for later ones to depend on."""

    var id: Int32
    """The step's position in its graph, counted from 0."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write("DeviceGraphNode(", self.id, ")")


@align(64)
@fieldwise_init
struct _Line(ImplicitlyCopyable):
    """Room for arguments of any alignment."""

    var bytes: SIMD[DType.uint8, 64]


@fieldwise_init
struct _RecordedLaunch(Copyable):
    var code: _Table
    var shape: _Shape
    var attributes: List[LaunchAttribute]
    var arguments: List[_Line]
    var size: Int


@fieldwise_init
struct _RecordedCopy(ImplicitlyCopyable):
    var direction: _Direction
    var destination: Int
    var source: Int
    var size: Int


struct DeviceGraphBuilder(Movable):
    """What `DeviceGraph.create` lends to the function that describes the work."""

    comptime Node = DeviceGraphNode
    """The type that stands for a step."""

    var _context: DeviceContext
    var _steps: List[Variant[_RecordedLaunch, _RecordedCopy]]
    var _kept: List[ArcPointer[_Memory]]

    def __init__(out self, *, _context: DeviceContext):
        """Starts with no steps; programs get a builder from `DeviceGraph.create`."""
        self._context, self._steps, self._kept = _context, [], []

    def context(self) -> DeviceContext:
        """Returns the context that will run the work."""
        return self._context

    def _add(mut self, var step: Variant[_RecordedLaunch, _RecordedCopy], dependencies: List[Self.Node]) raises -> Self.Node:
        for node in dependencies:
            if not 0 <= Int(node.id) < len(self._steps):
                raise Error(t"{node} is not a step of this graph")
        self._steps.append(step^)
        return {Int32(len(self._steps) - 1)}

    def _add_copy(
        mut self, direction: _Direction, destination: _Region[_], source: type_of(destination), dependencies: List[Self.Node]
    ) raises -> Self.Node:
        destination.require_length(source.length)
        self._kept += [destination.memory, source.memory]
        var size = source.length * size_of[source.dtype]()
        return self._add(_RecordedCopy(direction, destination.address, source.address, size), dependencies)

    def add_empty(mut self, *, dependencies: List[Self.Node] = []) raises -> Self.Node:
        """Adds a step that does nothing."""
        return self._add(_RecordedCopy(_Direction.WITHIN_DEVICE, 0, 0, 0), dependencies)

    def add_copy[
        dtype: DType, //
    ](mut self, dst: DeviceBuffer[dtype], src: DeviceBuffer[dtype], *, dependencies: List[Self.Node] = []) raises -> Self.Node:
        """Adds a copy within the device."""
        return self._add_copy(_Direction.WITHIN_DEVICE, dst._region, src._region, dependencies)

    def add_copy[
        dtype: DType, //
    ](mut self, dst: DeviceBuffer[dtype], src: HostBuffer[dtype], *, dependencies: List[Self.Node] = []) raises -> Self.Node:
        """Adds a copy to the device."""
        return self._add_copy(_Direction.TO_DEVICE, dst._region, src._region, dependencies)

    def add_copy[
        dtype: DType, //
    ](mut self, dst: HostBuffer[dtype], src: DeviceBuffer[dtype], *, dependencies: List[Self.Node] = []) raises -> Self.Node:
        """Adds a copy to the host."""
        return self._add_copy(_Direction.TO_HOST, dst._region, src._region, dependencies)

    def add_memset[
        dtype: DType, //
    ](mut self, dst: DeviceBuffer[dtype], val: Scalar[dtype], *, dependencies: List[Self.Node] = []) raises -> Self.Node:
        """Adds a step that sets every element."""
        comptime block = 256
        var blocks = max(1, (len(dst) + block - 1) // block)
        var fill = self.context().compile_function[_fill[dtype]]()
        return self.add_function(fill, dst, val, len(dst), grid_dim=blocks, block_dim=block, dependencies=dependencies)

    def add_function[
        Kernel: AnyType, func: Kernel, //, *Ts: AnyType
    ](
        mut self,
        f: DeviceFunction[func],
        *args: *Ts,
        grid_dim: Dim,
        block_dim: Dim,
        dependencies: List[Self.Node] = [],
        cluster_dim: Optional[Dim] = None,
        shared_mem_bytes: Optional[Int] = None,
        attributes: List[LaunchAttribute] = [],
    ) raises -> Self.Node:
        """Adds a launch, with the arguments as they are now. The graph keeps each `DeviceBuffer` among them alive."""
        comptime assert size_of[_Captures[func]]() == 0, "a kernel in a graph cannot capture by reference"
        comptime size = size_of[_Arguments[func]]()
        comptime for i in range(Ts.length):
            comptime if conforms_to(Ts[i], _HoldsMemory):
                self._kept.append(args[i]._memory())
        var arguments, lines = _Arguments[func](*args), List(length=(size + 63) // 64, fill=_Line(0))
        arguments.capture[""]()
        unsafe_memcpy(dest=lines.unsafe_ptr().unsafe_bitcast[Byte](), src=Pointer(to=arguments).unsafe_bitcast[Byte](), count=size)
        var shape = _Shape(grid_dim, block_dim, cluster_dim, shared_mem_bytes)
        return self._add(_RecordedLaunch(_code_of[func, ""](), shape, attributes.copy(), lines^, size), dependencies)


def _fill[dtype: DType](numbers: Pointer[Scalar[dtype], MutAnyOrigin], value: Scalar[dtype], count: Int):
    if global_idx.x < count:
        numbers[unsafe_offset=global_idx.x] = value


@fieldwise_init
struct DeviceGraph(ImplicitlyCopyable):
    """Recorded work. Copies share it."""

    var _built: ArcPointer[DeviceGraphBuilder]

    @staticmethod
    def create(ctx: DeviceContext, build: Some[def(mut DeviceGraphBuilder) raises]) raises -> Self:
        """Records what `build` adds."""
        var builder = DeviceGraphBuilder(_context=ctx)
        build(builder)
        return Self(ArcPointer(builder^))

    def replay(self) raises:
        """Enqueues every step."""
        var device = self._built[]._context._device
        for step in self._built[]._steps:
            if step.isa[_RecordedCopy]():
                var copy = step[_RecordedCopy]
                device[].copy(copy.direction, copy.destination, copy.source, copy.size)
            else:
                ref launch = step[_RecordedLaunch]
                device[].launch(launch.code, launch.shape, Int(launch.arguments.unsafe_ptr()), launch.size, 0, launch.attributes)
