"""Bringing memory into the caches ahead of its use."""

from .intrinsics import llvm_intrinsic


@fieldwise_init
struct PrefetchLocality(Equatable, TrivialRegisterPassable):
    """How long what is fetched is worth keeping."""

    var value: Int32
    """The number that LLVM takes, from 0 for `NONE` to 3 for `HIGH`."""

    comptime NONE = Self(0)
    """Not worth keeping after its use."""
    comptime LOW = Self(1)
    """Worth keeping for a short time."""
    comptime MEDIUM = Self(2)
    """Worth keeping for a moderate time."""
    comptime HIGH = Self(3)
    """Worth keeping in every cache."""


@fieldwise_init
struct PrefetchRW(Equatable, TrivialRegisterPassable):
    """Whether what is fetched will be read or written."""

    var value: Int32
    """The number that LLVM takes: 0 to read, 1 to write."""

    comptime READ = Self(0)
    """What is fetched will be read."""
    comptime WRITE = Self(1)
    """What is fetched will be written."""


@fieldwise_init
struct PrefetchCache(Equatable, TrivialRegisterPassable):
    """Which cache is filled."""

    var value: Int32
    """The number that LLVM takes: 0 for instructions, 1 for data."""

    comptime INSTRUCTION = Self(0)
    """The cache of instructions."""
    comptime DATA = Self(1)
    """The cache of data."""


@fieldwise_init
struct PrefetchOptions(Defaultable, TrivialRegisterPassable):
    """What a prefetch is for. Each method returns a changed copy, as in `PrefetchOptions().for_write().low_locality()`."""

    var rw: PrefetchRW
    """Whether what is fetched will be read or written."""
    var locality: PrefetchLocality
    """How long what is fetched is worth keeping."""
    var cache: PrefetchCache
    """Which cache is filled."""

    def __init__(out self):
        """For reading data that is to stay in every cache."""
        self = Self(.READ, .HIGH, .DATA)

    def for_read(self) -> Self:
        """A copy that fetches for reading."""
        return Self(.READ, self.locality, self.cache)

    def for_write(self) -> Self:
        """A copy that fetches for writing."""
        return Self(.WRITE, self.locality, self.cache)

    def no_locality(self) -> Self:
        """A copy for what is not worth keeping after its use."""
        return Self(self.rw, .NONE, self.cache)

    def low_locality(self) -> Self:
        """A copy for what is worth keeping for a short time."""
        return Self(self.rw, .LOW, self.cache)

    def medium_locality(self) -> Self:
        """A copy for what is worth keeping for a moderate time."""
        return Self(self.rw, .MEDIUM, self.cache)

    def high_locality(self) -> Self:
        """A copy for what is worth keeping in every cache."""
        return Self(self.rw, .HIGH, self.cache)

    def to_data_cache(self) -> Self:
        """A copy that fills the cache of data."""
        return Self(self.rw, self.locality, .DATA)

    def to_instruction_cache(self) -> Self:
        """A copy that fills the cache of instructions."""
        return Self(self.rw, self.locality, .INSTRUCTION)


@always_inline
def prefetch[params: PrefetchOptions = PrefetchOptions()](addr: Pointer[...]):
    """Asks the processor to bring an address into its caches."""
    if not __is_run_in_comptime_interpreter:
        llvm_intrinsic["llvm.prefetch.p0", NoneType](
            addr, comptime (params.rw.value), comptime (params.locality.value), comptime (params.cache.value)
        )
