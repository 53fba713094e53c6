"""How an access should treat the caches, and the other options of copies."""

from .._names import _word_at
from .._ptx import _ptx


@fieldwise_init
struct CacheOperation(Equatable, TrivialRegisterPassable):
    """How an access should use the caches."""

    var _value: Int

    comptime ALWAYS = Self(0)
    """Caches at every level."""
    comptime GLOBAL = Self(1)
    """Caches in the second level, but not in the first."""
    comptime STREAMING = Self(2)
    """For data that is likely to be used once, so caches give it up early."""
    comptime LAST_USE = Self(3)
    """For the last read of data, which caches then need not keep."""
    comptime VOLATILE = Self(4)
    """Fetches again on every read, without trusting a cached copy."""
    comptime WRITE_BACK = Self(5)
    """Writes to the cache, and to memory later."""
    comptime WRITE_THROUGH = Self(6)
    """Writes through the second-level cache to memory."""
    comptime WORKGROUP = Self(7)
    """For data shared within a block; in PTX it is the same as `ALWAYS`."""

    def mnemonic(self) -> StaticString:
        """Returns how PTX spells it."""
        return _word_at("ca cg cs lu cv wb wt ca", self._value)


@fieldwise_init
struct CacheEviction(Equatable, TrivialRegisterPassable):
    """How soon a cache should give up what is accessed."""

    var _value: Int

    comptime EVICT_NORMAL = Self(0)
    """Given up in the usual order."""
    comptime EVICT_FIRST = Self(1)
    """Among the first to be given up."""
    comptime EVICT_LAST = Self(2)
    """Among the last to be given up."""
    comptime EVICT_UNCHANGED = Self(3)
    """Leaves the order of giving up as it was."""
    comptime NO_ALLOCATE = Self(4)
    """Is not brought into the cache."""

    def mnemonic(self) -> StaticString:
        """Returns how PTX spells it."""
        return _word_at("evict_normal evict_first evict_last evict_unchanged no_allocate", self._value)


@fieldwise_init
struct Fill(Equatable, TrivialRegisterPassable, Writable):
    """What a copy puts where its source has nothing."""

    var _value: Int

    comptime NONE = Self(0)
    """Nothing is filled in."""
    comptime ZERO = Self(1)
    """Fills with zeros."""
    comptime NAN = Self(2)
    """Fills with NaNs."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("NONE ZERO NAN", self._value))


@fieldwise_init
struct Consistency(Equatable, TrivialRegisterPassable, Writable):
    """How an access is ordered with those around it."""

    var _value: Int

    comptime WEAK = Self(0)
    """Does not synchronize with other threads."""
    comptime RELAXED = Self(1)
    """Is atomic, but does not order other accesses."""
    comptime ACQUIRE = Self(2)
    """Later accesses cannot move before it."""
    comptime RELEASE = Self(3)
    """Earlier accesses cannot move after it."""

    def mnemonic(self) -> StaticString:
        """Returns how PTX spells it."""
        return _word_at("weak relaxed acquire release", self._value)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("WEAK RELAXED ACQUIRE RELEASE", self._value))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Consistency.", self)


@fieldwise_init
struct ReduceOp(Equatable, TrivialRegisterPassable, Writable):
    """How a copy combines its source with what is there."""

    var _value: Int

    comptime ADD = Self(0)
    """Keeps the sum."""
    comptime MIN = Self(1)
    """Keeps the smaller."""
    comptime MAX = Self(2)
    """Keeps the larger."""
    comptime AND = Self(3)
    """Keeps the bits that are set in both."""
    comptime OR = Self(4)
    """Keeps the bits that are set in either."""
    comptime XOR = Self(5)
    """Keeps the bits that are set in exactly one."""

    def mnemonic(self) -> StaticString:
        """Returns how PTX spells it."""
        return _word_at("add min max and or xor", self._value)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("ADD MIN MAX AND OR XOR", self._value))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("ReduceOp.", self)


comptime _has_policy[eviction: CacheEviction] = eviction == CacheEviction.EVICT_FIRST or eviction == CacheEviction.EVICT_LAST


def _hint[eviction: CacheEviction]() -> StaticString:
    return ".L2::cache_hint" if _has_policy[eviction] else ""


def _hint_operand[eviction: CacheEviction](position: Int) -> String:
    return String(", $", position) if _has_policy[eviction] else ""


@always_inline
def _policy[eviction: CacheEviction]() -> Int:
    """The operand of an asynchronous copy that goes with `_hint`."""
    comptime if _has_policy[eviction]:
        return _ptx[String("createpolicy.fractional.L2::", eviction.mnemonic(), ".b64 $0, 1.0;"), "=l", Int]()
    else:
        return 0
