"""Facts that can be asked of a kernel, and requests that go with one."""

from .._names import _word_at


@fieldwise_init
struct Attribute(Equatable, TrivialRegisterPassable, Writable):
    """A question for `DeviceFunction.get_attribute`. NVIDIA's and AMD's drivers number them alike."""

    var code: Int32
    """The driver's number for the question."""

    comptime MAX_THREADS_PER_BLOCK = Self(0)
    """The most threads that a block of this kernel can have."""
    comptime SHARED_SIZE_BYTES = Self(1)
    """The bytes of shared memory that each block has, not counting what the launch asks for."""
    comptime CONST_SIZE_BYTES = Self(2)
    """The bytes of constant memory that the kernel needs."""
    comptime LOCAL_SIZE_BYTES = Self(3)
    """The bytes of local memory that each thread uses."""
    comptime NUM_REGS = Self(4)
    """The number of registers that each thread uses."""
    comptime PTX_VERSION = Self(5)
    """The PTX architecture that it was compiled for, as ten times the major version plus the minor."""
    comptime BINARY_VERSION = Self(6)
    """The architecture of its machine code, as ten times the major version plus the minor."""
    comptime CACHE_MODE_CA = Self(7)
    """Whether it was compiled to keep what it loads from global memory in the first-level cache."""
    comptime MAX_DYNAMIC_SHARED_SIZE_BYTES = Self(8)
    """The most bytes of shared memory that a launch may ask for."""
    comptime PREFERRED_SHARED_MEMORY_CARVEOUT = Self(9)
    """How many per cent of the cache the kernel would like to be shared memory."""
    comptime CLUSTER_SIZE_MUST_BE_SET = Self(10)
    """Whether a launch must give the size of a cluster."""
    comptime REQUIRED_CLUSTER_WIDTH = Self(11)
    """How many blocks a cluster must have along x, or 0 if that is not fixed."""
    comptime REQUIRED_CLUSTER_HEIGHT = Self(12)
    """How many blocks a cluster must have along y, or 0 if that is not fixed."""
    comptime REQUIRED_CLUSTER_DEPTH = Self(13)
    """How many blocks a cluster must have along z, or 0 if that is not fixed."""
    comptime NON_PORTABLE_CLUSTER_SIZE_ALLOWED = Self(14)
    """Whether it may be launched with clusters larger than every GPU with clusters supports."""
    comptime CLUSTER_SCHEDULING_POLICY_PREFERENCE = Self(15)
    """How the kernel would like the blocks of a cluster to be placed on multiprocessors."""

    def write_to(self, mut writer: Some[Writer]):
        comptime names: StaticString = (
            "MAX_THREADS_PER_BLOCK SHARED_SIZE_BYTES CONST_SIZE_BYTES LOCAL_SIZE_BYTES NUM_REGS PTX_VERSION BINARY_VERSION "
            "CACHE_MODE_CA MAX_DYNAMIC_SHARED_SIZE_BYTES PREFERRED_SHARED_MEMORY_CARVEOUT CLUSTER_SIZE_MUST_BE_SET "
            "REQUIRED_CLUSTER_WIDTH REQUIRED_CLUSTER_HEIGHT REQUIRED_CLUSTER_DEPTH NON_PORTABLE_CLUSTER_SIZE_ALLOWED "
            "CLUSTER_SCHEDULING_POLICY_PREFERENCE"
        )
        writer.write(_word_at(names, Int(self.code)))


@fieldwise_init
struct FuncAttribute(Equatable, TrivialRegisterPassable):
    """A request for a kernel. None has an effect, because each launch asks the driver for the shared memory it needs."""

    comptime NULL = Self()
    """A request for nothing."""

    @staticmethod
    def CACHE_MODE_CA(val: Bool) -> Self:
        """A hint to cache global memory near the threads."""
        return {}

    @staticmethod
    def MAX_DYNAMIC_SHARED_SIZE_BYTES(val: UInt32) -> Self:
        """Allows launches with up to `val` for `shared_mem_bytes`."""
        return {}

    @staticmethod
    def PREFERRED_SHARED_MEMORY_CARVEOUT(val: UInt32) -> Self:
        """A hint of how many per cent of the cache should be shared memory."""
        return {}
