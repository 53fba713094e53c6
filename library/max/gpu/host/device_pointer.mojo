"""A position in a buffer on a device."""

from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder

from .buffers import DeviceBuffer


@fieldwise_init
struct DevicePointer[mut: Bool, //, dtype: DType, origin: Origin[mut=mut]](
    Comparable, DevicePassable, TrivialRegisterPassable, Writable
):
    """The host cannot read through it, and a kernel receives it as a pointer. It keeps its buffer alive."""

    comptime device_type: AnyType = Pointer[Scalar[Self.dtype], MutAnyOrigin]

    var _buffer: Pointer[DeviceBuffer[Self.dtype], Self.origin]
    var _offset: Int

    def buffer(self) -> ref[Self.origin] DeviceBuffer[Self.dtype]:
        """Returns the buffer that it points into."""
        return self._buffer[]

    def offset(self) -> Int:
        """Returns how many elements into the buffer it is."""
        return self._offset

    def __add__(self, count: Int) raises -> Self:
        """Returns the position `count` elements on, and raises if that is before the start or past the end."""
        if not 0 <= self._offset + count <= len(self.buffer()):
            raise Error(t"position {self._offset + count} is outside a buffer of {len(self.buffer())} elements")
        return {self._buffer, self._offset + count}

    def __sub__(self, count: Int) raises -> Self:
        """Returns the position `count` elements back, and raises if that is before the start or past the end."""
        return self + -count

    def __eq__(self, other: Self) -> Bool:
        return self._address() == other._address()

    def __lt__(self, other: Self) -> Bool:
        """Whether its address is lower than that of `other`."""
        return self._address() < other._address()

    def _address(self) -> Int:
        return Int(self.buffer().unsafe_ptr().unsafe_offset(self._offset))

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        encoder.encode(self._address(), target)

    @staticmethod
    def get_type_name() -> String:
        return String("DevicePointer[", Self.dtype, "]")

    def write_to(self, mut writer: Some[Writer]):
        writer.write(t"{Self.get_type_name()}(offset={self._offset} of {len(self.buffer())})")
