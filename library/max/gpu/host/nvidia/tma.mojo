"""Descriptors of tensors, by which `max.gpu.memory`'s bulk copies move tiles. The numbers are those of NVIDIA's driver."""

from std.builtin.device_passable import _PassesAsBytes
from std.sys.info import _on_cpu_device, size_of
from std.utils import IndexList, StaticTuple

from ..._names import _word_at
from ..._ptx import _needs, _ptx
from ...memory._cpu_tensor_map import _MOST_AXES, _TensorMap
from .._cuda import _Cuda
from .._drivers import _Drivers
from ..buffers import DeviceBuffer


@fieldwise_init
struct TensorMapDataType(Equatable, TrivialRegisterPassable):
    """The type of a tensor's elements."""

    var _value: Int32

    comptime UINT8 = Self(0)
    """An 8-bit unsigned integer."""
    comptime UINT16 = Self(1)
    """A 16-bit unsigned integer."""
    comptime UINT32 = Self(2)
    """A 32-bit unsigned integer."""
    comptime INT32 = Self(3)
    """A 32-bit signed integer."""
    comptime UINT64 = Self(4)
    """A 64-bit unsigned integer."""
    comptime INT64 = Self(5)
    """A 64-bit signed integer."""
    comptime FLOAT16 = Self(6)
    """A 16-bit float."""
    comptime FLOAT32 = Self(7)
    """A 32-bit float."""
    comptime FLOAT64 = Self(8)
    """A 64-bit float."""
    comptime BFLOAT16 = Self(9)
    """A 16-bit float with 8 bits of exponent and 7 of fraction."""
    comptime FLOAT32_FTZ = Self(10)
    """A 32-bit float whose subnormal values are flushed to zero."""
    comptime TFLOAT32 = Self(11)
    """A TensorFloat-32 number, which takes 32 bits and has 10 bits of fraction."""
    comptime TFLOAT32_FTZ = Self(12)
    """A `TFLOAT32` whose subnormal values are flushed to zero."""

    @staticmethod
    def from_dtype[dtype: DType]() -> Self:
        """Returns the one for `dtype`, or else for unsigned integers of its size."""
        comptime size = size_of[dtype]()
        comptime assert size <= 8, "a tensor map's elements have at most 8 bytes"
        comptime if dtype.is_floating_point() and size > 1:
            return Self.BFLOAT16 if dtype == DType.bfloat16 else Self(Int32(6 + size // 4))
        else:
            return Self(Int32(size - 1 if size < 4 else size // 2 + Int(dtype.is_signed())))


@fieldwise_init
struct TensorMapInterleave(Equatable, TrivialRegisterPassable):
    """Whether channels are interleaved in global memory."""

    var _value: Int32

    comptime INTERLEAVE_NONE = Self(0)
    """Channels are not interleaved."""
    comptime INTERLEAVE_16B = Self(1)
    """Channels are interleaved in groups of 16 bytes."""
    comptime INTERLEAVE_32B = Self(2)
    """Channels are interleaved in groups of 32 bytes."""


@fieldwise_init
struct TensorMapSwizzle(Equatable, Hashable, Intable, TrivialRegisterPassable, Writable):
    """How the pieces of a tile's rows are shuffled in shared memory, to spread them over its banks."""

    var _value: Int32

    comptime SWIZZLE_NONE = Self(0)
    """Rows are left in order."""
    comptime SWIZZLE_32B = Self(1)
    """Pieces of 16 bytes are shuffled within each 32 bytes."""
    comptime SWIZZLE_64B = Self(2)
    """Pieces of 16 bytes are shuffled within each 64 bytes."""
    comptime SWIZZLE_128B = Self(3)
    """Pieces of 16 bytes are shuffled within each 128 bytes."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("SWIZZLE_NONE SWIZZLE_32B SWIZZLE_64B SWIZZLE_128B", Int(self._value)))

    def __int__(self) -> Int:
        """Returns the driver's number for it, from 0 to 3."""
        return Int(self._value)

    def bytes(self) -> Int:
        """Returns how many bytes it spans, or 0."""
        return 16 << Int(self) if self != Self.SWIZZLE_NONE else 0


@fieldwise_init
struct TensorMapL2Promotion(Equatable, TrivialRegisterPassable):
    """How many bytes at once the second-level cache fetches."""

    var _value: Int32

    comptime NONE = Self(0)
    """Fetches are not widened."""
    comptime L2_64B = Self(1)
    """Fetches 64 bytes at once."""
    comptime L2_128B = Self(2)
    """Fetches 128 bytes at once."""
    comptime L2_256B = Self(3)
    """Fetches 256 bytes at once."""


@fieldwise_init
struct TensorMapFloatOOBFill(Equatable, TrivialRegisterPassable):
    """What is read outside a tensor of floats: zero, or a NaN that products take for zero."""

    var _value: Int32

    comptime NONE = Self(0)
    """Reads outside the tensor give zero."""
    comptime NAN_REQUEST_ZERO_FMA = Self(1)
    """Reads outside the tensor give a NaN that products take for zero."""


@align(64)
struct TMADescriptor(Defaultable, ImplicitlyCopyable, _PassesAsBytes):
    """A tensor and the shape of its tiles. A kernel takes it as an argument, and gives copies its address."""

    var data: StaticTuple[UInt8, 128]
    """The descriptor's 128 bytes, whose meaning depends on the device."""

    def __init__(out self):
        """A descriptor of all zeros, which describes no tensor yet."""
        self.data = {fill = 0}


@always_inline
def prefetch_tma_descriptor(desc_ptr: Pointer[...]):
    """Asks for a descriptor to be cached before the first copy needs it."""
    _needs["sm_90", "a bulk copy"]()
    comptime if not _on_cpu_device:
        _ptx["prefetch.tensormap [$0];", "l"](desc_ptr)


def _check(map: _TensorMap, rank: Int) raises:
    """These are the driver's rules, whose own error would not say which is broken."""
    var row = Int(map.box[0]) * Int(map.element_size)
    if map.strides[0] != Int(map.element_size):
        raise Error("the innermost stride of a tensor must be 1")
    for axis in range(rank):
        if (map.strides[axis] if axis > 0 else map.address) % 16 != 0 or not 0 <= map.strides[axis] < 1 << 40:
            raise Error("a tensor's address and its outer strides must be multiples of 16 bytes")
    if row % 16 != 0:
        raise Error(t"a row of a tile has {row} bytes, but must have a multiple of 16")
    if map.swizzle_bytes != 0 and row != Int(map.swizzle_bytes):
        raise Error(t"a row of a tile has {row} bytes, but its swizzle spans {map.swizzle_bytes}")


def create_tma_descriptor[
    dtype: DType,
    rank: Int,
    swizzle_mode: TensorMapSwizzle = TensorMapSwizzle.SWIZZLE_NONE,
    l2_promotion: TensorMapL2Promotion = TensorMapL2Promotion.NONE,
](
    global_buf: DeviceBuffer[dtype],
    global_shape: IndexList[rank],
    global_strides: IndexList[rank],
    shared_mem_shape: IndexList[rank],
    out descriptor: TMADescriptor,
) raises:
    """Describes a tensor and its tiles, with the outermost axis first. Strides count elements."""
    comptime assert 1 <= rank <= _MOST_AXES, "a tensor map has from 1 to 5 axes"
    var address, size = Int(global_buf.unsafe_ptr()), size_of[dtype]()
    var map = _TensorMap(address, Int32(size), Int32(swizzle_mode.bytes()), {fill = 0}, {fill = 1}, {fill = 1})
    for axis in range(rank):
        var outer = rank - 1 - axis
        if not (0 < global_shape[outer] < 1 << 32 and 0 < shared_mem_shape[outer] <= 256):
            raise Error(t"a tensor of {global_shape} cannot have tiles of {shared_mem_shape}, whose sizes go from 1 to 256")
        map.sizes[axis], map.box[axis] = UInt32(global_shape[outer]), UInt16(shared_mem_shape[outer])
        map.strides[axis] = global_strides[outer] * size
    _check(map, rank)
    descriptor = TMADescriptor()
    var device = global_buf.context()._device
    if device[].api == "cpu":
        Pointer(to=descriptor).unsafe_bitcast[_TensorMap]().unsafe_write(map^)
        return
    comptime if _Drivers[0] == _Cuda:
        if device[].api == "cuda":
            var sizes = [Int(map.sizes[axis]) for axis in range(rank)]
            var strides = [map.strides[axis] for axis in range(1, _MOST_AXES)]
            var box = [UInt32(map.box[axis]) for axis in range(rank)]
            var steps = List(length=rank, fill=UInt32(1))
            rebind[_Cuda](device[]._as[0]()).call["cuTensorMapEncodeTiled"](
                Pointer(to=descriptor), TensorMapDataType.from_dtype[dtype]()._value, UInt32(rank), address,
                sizes.unsafe_ptr(), strides.unsafe_ptr(), box.unsafe_ptr(), steps.unsafe_ptr(),
                TensorMapInterleave.INTERLEAVE_NONE._value, swizzle_mode._value, l2_promotion._value,
                TensorMapFloatOOBFill.NONE._value,
            )
            return
    raise Error(t"a {device[].api} device has no tensor maps")
