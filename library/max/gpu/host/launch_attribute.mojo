"""Options of one launch, laid out as NVIDIA's driver reads them. Other devices go by the cluster's size, and ignore hints."""

from std.sys.info import size_of
from std.utils import StaticTuple

from .._names import _word_at
from .dim import Dim


@fieldwise_init
struct LaunchAttributeID(Equatable, TrivialRegisterPassable, Writable):
    """Which option it is."""

    var _value: Int32

    comptime IGNORE = Self(0)
    """An entry that sets nothing."""
    comptime ACCESS_POLICY_WINDOW = Self(1)
    """How a range of memory is cached, given by an `AccessPolicyWindow`."""
    comptime COOPERATIVE = Self(2)
    """Whether the launch is cooperative, so that all its blocks run at once."""
    comptime SYNCHRONIZATION_POLICY = Self(3)
    """How the host waits for a stream's work."""
    comptime CLUSTER_DIMENSION = Self(4)
    """The size of a cluster, in blocks."""
    comptime CLUSTER_SCHEDULING_POLICY_PREFERENCE = Self(5)
    """How the blocks of a cluster should be placed on multiprocessors."""
    comptime PROGRAMMATIC_STREAM_SERIALIZATION = Self(6)
    """Whether the launch may start before the one ahead of it in the stream has ended."""
    comptime PROGRAMMATIC_EVENT = Self(7)
    """An event that is recorded once every block has allowed dependent launches."""
    comptime PRIORITY = Self(8)
    """The priority of the launch."""
    comptime MEM_SYNC_DOMAIN_MAP = Self(9)
    """Which of the hardware's domains each logical domain of memory synchronization stands for."""
    comptime MEM_SYNC_DOMAIN = Self(10)
    """The domain of memory synchronization that the launch belongs to."""
    comptime LAUNCH_COMPLETION_EVENT = Self(12)
    """An event that is recorded once every block has started."""
    comptime DEVICE_UPDATABLE_KERNEL_NODE = Self(13)
    """Whether the device may change the launch when it is a step of a graph."""
    comptime PREFERRED_SHARED_MEMORY_CARVEOUT = Self(14)
    """How many per cent of the cache should be shared memory."""

    def write_to(self, mut writer: Some[Writer]):
        comptime names: StaticString = (
            "IGNORE ACCESS_POLICY_WINDOW COOPERATIVE SYNCHRONIZATION_POLICY CLUSTER_DIMENSION "
            "CLUSTER_SCHEDULING_POLICY_PREFERENCE PROGRAMMATIC_STREAM_SERIALIZATION PROGRAMMATIC_EVENT PRIORITY "
            "MEM_SYNC_DOMAIN_MAP MEM_SYNC_DOMAIN UNKNOWN LAUNCH_COMPLETION_EVENT DEVICE_UPDATABLE_KERNEL_NODE "
            "PREFERRED_SHARED_MEMORY_CARVEOUT"
        )
        writer.write(_word_at(names, Int(self._value)))


@fieldwise_init
struct AccessProperty(Equatable, TrivialRegisterPassable, Writable):
    """How long the second-level cache should keep what is accessed."""

    var _value: Int32

    comptime NORMAL = Self(0)
    """Kept as long as anything else."""
    comptime STREAMING = Self(1)
    """Given up early, as for data that is used once."""
    comptime PERSISTING = Self(2)
    """Kept in preference to other data."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("NORMAL STREAMING PERSISTING", Int(self._value)))


struct AccessPolicyWindow(Defaultable, TrivialRegisterPassable, Writable):
    """Memory of which the share `hit_ratio` is cached as `hit_prop` says, and the rest as `miss_prop` does."""

    var base_ptr: Optional[Pointer[NoneType, MutUntrackedOrigin]]
    """Where the memory starts, or `None` for an empty window."""
    var num_bytes: Int
    """The size of the memory, in bytes."""
    var hit_ratio: Float32
    """The share, from 0 to 1, that is cached as `hit_prop` says."""
    var hit_prop: AccessProperty
    """How the share `hit_ratio` is cached."""
    var miss_prop: AccessProperty
    """How what is outside the share `hit_ratio` is cached."""

    def __init__(out self):
        """A window that covers no memory."""
        self.base_ptr, self.num_bytes, self.hit_ratio = None, 0, 0
        self.hit_prop, self.miss_prop = AccessProperty.NORMAL, AccessProperty.NORMAL

    def __init__[
        T: AnyType, //
    ](
        out self,
        *,
        base_ptr: Pointer[T, ...],
        count: Int,
        hit_ratio: Float32,
        hit_prop: AccessProperty = AccessProperty.NORMAL,
        miss_prop: AccessProperty = AccessProperty.NORMAL,
    ):
        self.base_ptr = Pointer[NoneType, MutUntrackedOrigin](unsafe_from_address=Int(base_ptr))
        self.num_bytes, self.hit_ratio, self.hit_prop, self.miss_prop = count * size_of[T](), hit_ratio, hit_prop, miss_prop

    def write_to(self, mut writer: Some[Writer]):
        writer.write(t"{self.num_bytes} bytes, {self.hit_ratio} of them {self.hit_prop} and the rest {self.miss_prop}")


struct LaunchAttributeValue(Defaultable, ImplicitlyCopyable):
    """The setting of an option."""

    var _words: StaticTuple[Int, 8]

    def __init__(out self):
        """A setting whose bytes are all zero."""
        self._words = StaticTuple[Int, 8](fill=0)

    @implicit
    def __init__(out self, policy: AccessPolicyWindow):
        self = Self()
        self._as[AccessPolicyWindow]() = policy

    @implicit
    def __init__(out self, dim: Dim):
        self = Self()
        self._as[SIMD[DType.uint32, 2]]() = {UInt32(dim.x()), UInt32(dim.y())}
        self._words[1] = dim.z()

    @implicit
    def __init__(out self, value: Bool):
        self = Self()
        self._words[0] = Int(value)

    def _as[T: AnyType](mut self) -> ref[self] T:
        return Pointer(to=self).unsafe_bitcast[T]()[]


@fieldwise_init
struct LaunchAttribute(Defaultable, ImplicitlyCopyable):
    """An option with its setting, for the `attributes` of `enqueue_function`."""

    var id: LaunchAttributeID
    """Which option it is."""
    var value: LaunchAttributeValue
    """What the option is set to."""

    def __init__(out self):
        """An option that is ignored."""
        self = Self(LaunchAttributeID.IGNORE, LaunchAttributeValue())

    @implicit
    def __init__(out self, policy: AccessPolicyWindow):
        self = Self(LaunchAttributeID.ACCESS_POLICY_WINDOW, policy)

    @staticmethod
    def from_cluster_dim(dim: Dim) -> Self:
        """Returns the option that `cluster_dim` stands for."""
        return Self(LaunchAttributeID.CLUSTER_DIMENSION, dim)

    def _cluster_dim(self) -> Dim:
        var both = self.value._words[0]
        return Dim(both & 0xFFFF_FFFF, both >> 32, self.value._words[1])
