"""The kinds of memory that a pointer can point into."""


struct AddressSpace(Equatable, Intable, TrivialRegisterPassable, Writable):
    """A kind of memory. Outside kernels there is only `GENERIC`."""

    var _mlir_value: __mlir_type.index

    comptime GENERIC = AddressSpace(0)
    """Ordinary memory, and the only kind outside kernels."""
    comptime GLOBAL = AddressSpace(1)
    """The GPU's main memory, which all its threads can reach."""
    comptime SHARED = AddressSpace(3)
    """GPU memory that the threads of one block share."""
    comptime CONSTANT = AddressSpace(4)
    """GPU memory that kernels can only read."""
    comptime LOCAL = AddressSpace(5)
    """GPU memory that is private to one thread."""
    comptime SHARED_CLUSTER = AddressSpace(7)
    """The shared memory of all the blocks in a cluster, on NVIDIA's GPUs."""
    comptime BUFFER_RESOURCE = AddressSpace(8)
    """The address space of buffer descriptors, on AMD's GPUs."""

    @always_inline("builtin")
    def __init__(out self, value: Int):
        """The address space that LLVM gives this number."""
        self._mlir_value = value._mlir_value

    @always_inline("builtin")
    def value(self) -> Int:
        """The number that LLVM gives this address space."""
        return Int(mlir_value=self._mlir_value)

    @always_inline("builtin")
    def __int__(self) -> Int:
        """The number that LLVM gives this address space."""
        return self.value()

    @always_inline("builtin")
    def __eq__(self, other: Self) -> Bool:
        return self.value() == other.value()

    @always_inline("builtin")
    def __ne__(self, other: Self) -> Bool:
        """Whether the two are different kinds of memory."""
        return self.value() != other.value()

    def write_to(self, mut writer: Some[Writer]):
        if self == Self.GENERIC:
            writer.write("AddressSpace.GENERIC")
        elif self == Self.GLOBAL:
            writer.write("AddressSpace.GLOBAL")
        elif self == Self.SHARED:
            writer.write("AddressSpace.SHARED")
        elif self == Self.CONSTANT:
            writer.write("AddressSpace.CONSTANT")
        elif self == Self.LOCAL:
            writer.write("AddressSpace.LOCAL")
        elif self == Self.SHARED_CLUSTER:
            writer.write("AddressSpace.SHARED_CLUSTER")
        elif self == Self.BUFFER_RESOURCE:
            writer.write("AddressSpace.BUFFER_RESOURCE")
        else:
            writer.write("AddressSpace(", self.value(), ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
