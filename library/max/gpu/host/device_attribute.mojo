"""Facts that can be asked of a device."""


@fieldwise_init
struct DeviceAttribute(Equatable, TrivialRegisterPassable):
    """A question for `DeviceContext.get_attribute`. The numbers are those of NVIDIA's driver."""

    var _value: Int32

    comptime MAX_THREADS_PER_BLOCK = Self(1)
    """The most threads that a block can have."""
    comptime MAX_BLOCK_DIM_X = Self(2)
    """The greatest size of a block along x, in threads."""
    comptime MAX_BLOCK_DIM_Y = Self(3)
    """The greatest size of a block along y, in threads."""
    comptime MAX_BLOCK_DIM_Z = Self(4)
    """The greatest size of a block along z, in threads."""
    comptime MAX_GRID_DIM_X = Self(5)
    """The greatest size of a grid along x, in blocks."""
    comptime MAX_GRID_DIM_Y = Self(6)
    """The greatest size of a grid along y, in blocks."""
    comptime MAX_GRID_DIM_Z = Self(7)
    """The greatest size of a grid along z, in blocks."""
    comptime MAX_SHARED_MEMORY_PER_BLOCK = Self(8)
    """The most bytes of shared memory that a block can have without opting in to more."""
    comptime WARP_SIZE = Self(10)
    """The number of threads in a warp."""
    comptime MAX_REGISTERS_PER_BLOCK = Self(12)
    """The most 32-bit registers that a block can use."""
    comptime CLOCK_RATE = Self(13)
    """The frequency of the device's clock, in kilohertz."""
    comptime MULTIPROCESSOR_COUNT = Self(16)
    """The number of multiprocessors."""
    comptime MAX_THREADS_PER_MULTIPROCESSOR = Self(39)
    """The most threads that a multiprocessor can hold at once."""
    comptime COMPUTE_CAPABILITY_MAJOR = Self(75)
    """The part of the compute capability before the point."""
    comptime COMPUTE_CAPABILITY_MINOR = Self(76)
    """The part of the compute capability after the point."""
    comptime MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = Self(81)
    """The bytes of shared memory that a multiprocessor has for all its blocks."""
    comptime MAX_REGISTERS_PER_MULTIPROCESSOR = Self(82)
    """The 32-bit registers that a multiprocessor has for all its blocks."""
    comptime COOPERATIVE_LAUNCH = Self(95)
    """Is 1 if the device supports cooperative launches, and otherwise 0."""
    comptime MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = Self(97)
    """The most bytes of shared memory that a block can have if its kernel opts in."""
    comptime MAX_BLOCKS_PER_MULTIPROCESSOR = Self(106)
    """The most blocks that a multiprocessor can hold at once."""
    comptime MAX_ACCESS_POLICY_WINDOW_SIZE = Self(109)
    """The most bytes that an `AccessPolicyWindow` can span."""
    comptime PARALLELISM_LEVEL = Self(1000)
    """The host's threads that the CPU device uses."""
