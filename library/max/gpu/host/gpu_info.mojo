"""What is known of a kind of GPU before any is opened."""

from .._names import _word_at
from .known_gpus import NoGPU, _known_gpus


@fieldwise_init
struct Vendor(Equatable, TrivialRegisterPassable, Writable):
    """Who makes a GPU."""

    var _value: Int8

    comptime NO_GPU = Self(0)
    """Stands for the absence of a GPU."""
    comptime AMD_GPU = Self(1)
    """A GPU made by AMD."""
    comptime NVIDIA_GPU = Self(2)
    """A GPU made by NVIDIA."""
    comptime APPLE_GPU = Self(3)
    """A GPU made by Apple."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("no_gpu amd_gpu nvidia_gpu apple_gpu", Int(self._value)))


@fieldwise_init
struct AcceleratorArchitectureFamily(TrivialRegisterPassable):
    """The limits that the GPUs of one design share."""

    var warp_size: Int
    """The number of threads in a warp."""
    var threads_per_multiprocessor: Int
    """The most threads that a multiprocessor can hold at once."""
    var shared_memory_per_multiprocessor: Int
    """The bytes of shared memory that a multiprocessor has."""
    var max_registers_per_block: Int
    """The most registers that a block can use."""
    var max_thread_block_size: Int
    """The most threads that a block can have."""


@fieldwise_init
struct GPUInfo(Equatable, TrivialRegisterPassable, Writable):
    """A model of GPU. `arch_name` is its name for `--target-accelerator`."""

    var name: StaticString
    """The name of the model."""
    var vendor: Vendor
    """Who makes it."""
    var api: StaticString
    """The kind of driver that runs it, such as `cuda`, `hip` or `metal`."""
    var arch_name: StaticString
    """The name of its chip for `--target-accelerator`."""
    var compute: Float32
    """Its generation as a number, which for NVIDIA's GPUs is the compute capability."""
    var version: StaticString
    """The version of its architecture as text, such as `sm_80`."""
    var sm_count: Int
    """The number of multiprocessors."""
    var warp_size: Int
    """The number of threads in a warp."""
    var threads_per_multiprocessor: Int
    """The most threads that a multiprocessor can hold at once."""
    var shared_memory_per_multiprocessor: Int
    """The bytes of shared memory that a multiprocessor has."""
    var max_registers_per_block: Int
    """The most registers that a block can use."""
    var max_thread_block_size: Int
    """The most threads that a block can have."""

    @staticmethod
    def from_family(
        family: AcceleratorArchitectureFamily,
        name: StaticString,
        vendor: Vendor,
        api: StaticString,
        arch_name: StaticString,
        compute: Float32,
        version: StaticString,
        sm_count: Int,
    ) -> Self:
        """Returns a model with the limits of `family`."""
        return Self(
            name, vendor, api, arch_name, compute, version, sm_count, family.warp_size, family.threads_per_multiprocessor,
            family.shared_memory_per_multiprocessor, family.max_registers_per_block, family.max_thread_block_size,
        )

    @staticmethod
    def from_name[name: StaticString]() -> Self:
        """Returns the model of that name, or a typical one with a chip such as `nvidia:sm_80`."""
        comptime found = _find(name)
        comptime assert name == "" or found != NoGPU, String("no GPU is known as '", name, "'")
        return found

    @always_inline("builtin")
    def target(self) -> __mlir_type.string:
        """Returns its chip as a target, like `get_gpu_target`. It must be known at compile time."""
        var bytes = self.arch_name._bytes
        return __mlir_op.`string.from_bytes`(bytes.data._mlir_value, bytes.length._mlir_value)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(t"{self.name} ({self.arch_name}, {self.sm_count} multiprocessors)")


def _chip(name: StaticString) -> StaticString:
    var bare = name[byte = name.find(":") + 1 :]
    return bare.removesuffix("a").removesuffix("f") if bare.startswith("sm_") else bare


def _find(name: StaticString) -> GPUInfo:
    for gpu in _known_gpus():
        if gpu.name.lower() == name.lower() or _chip(gpu.arch_name) == _chip(name):
            return gpu
    return NoGPU
