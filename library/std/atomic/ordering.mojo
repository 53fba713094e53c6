"""How an atomic access is ordered with the accesses around it."""


@fieldwise_init
struct Ordering(Equatable, TrivialRegisterPassable, Writable):
    """A memory ordering, with the meaning that it has in C++."""

    var _value: UInt8

    comptime NOT_ATOMIC = Self(0)
    """An ordinary access, which is not atomic."""
    comptime UNORDERED = Self(1)
    """Is never seen half done, but promises no order, even among accesses to one address."""
    comptime RELAXED = Self(2)
    """Is atomic, but does not order accesses to other addresses."""
    comptime ACQUIRE = Self(3)
    """Later accesses cannot move before it."""
    comptime RELEASE = Self(4)
    """Earlier accesses cannot move after it."""
    comptime ACQUIRE_RELEASE = Self(5)
    """Both `ACQUIRE` and `RELEASE`."""
    comptime SEQUENTIAL = Self(6)
    """Like `ACQUIRE_RELEASE`, and all threads see such accesses in one order."""

    @deprecated("use 'RELAXED'")
    comptime MONOTONIC = Self.RELAXED
    """A deprecated name for `RELAXED`."""

    def _choose(self, *names: StaticString) -> StaticString:
        return names[Int(self._value)] if Int(self._value) < len(names) else "UNKNOWN"

    def _llvm_name(self) -> StaticString:
        return self._choose("not_atomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")

    def as_string_slice(self) -> StaticString:
        """Returns its name, such as `ACQUIRE`."""
        return self._choose("NOT_ATOMIC", "UNORDERED", "RELAXED", "ACQUIRE", "RELEASE", "ACQUIRE_RELEASE", "SEQUENTIAL")

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.as_string_slice())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Ordering.", self)
