"""Numbers in a device's memory, and in the host's memory on their way there or back. Copies of a buffer share them."""

from std.builtin.debug_assert import _check_bounds
from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder
from std.memory import ArcPointer, unsafe_memmove
from std.sys.info import size_of

from ._device import _Device, _Memory
from ._driver import _Direction
from .device_context import DeviceContext
from .device_pointer import DevicePointer

comptime _MOST_PRINTED = 1000
comptime _FILL_CHUNK = 4096


@fieldwise_init
struct _Region[dtype: DType](ImplicitlyCopyable):
    """Some of the elements of an allocation."""

    var memory: ArcPointer[_Memory]
    var address: Int
    var length: Int

    def __init__(out self, device: ArcPointer[_Device], length: Int, *, on_host: Bool) raises:
        self.memory = ArcPointer(_Memory(device, length, size_of[Self.dtype](), on_host=on_host))
        self.address = self.memory[].block.value().address
        self.length = length

    @always_inline
    def pointer(self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        return {unsafe_from_address = self.address}

    def device(self) -> ArcPointer[_Device]:
        return self.memory[].device

    def take(self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        if self.memory[].block:
            self.device()[].taken.append(self.memory[].block.take())
        return self.pointer()

    def hand_to(self, context: DeviceContext) raises:
        var old, new = self.device(), context._device
        if old is not new and (old[].api != new[].api or old[].id != new[].id or old[].api == "metal"):
            raise Error("a buffer can go only to a context of its own device")
        old[].wait()
        self.memory[].device = new

    def part[view: DType](self, offset: Int, length: Int) raises -> _Region[view]:
        var room = self.length * size_of[Self.dtype]() // size_of[view]()
        if offset < 0 or length < 0 or length > room - offset:
            raise Error(t"cannot take {length} elements from position {offset} of a buffer of {room}")
        return {self.memory, self.address + offset * size_of[view](), length}

    def copy(self, direction: _Direction, destination: Int, source: Int) raises:
        self.device()[].copy(direction, destination, source, self.length * size_of[Self.dtype]())

    def require_length(self, length: Int) raises:
        if length != self.length:
            raise Error("cannot copy ", length, " elements into a buffer of ", self.length)

    def require_room(self, room: Int) raises:
        if room < self.length:
            raise Error("cannot copy ", self.length, " elements into a buffer of ", room)

    def fill_on_host(self, value: Scalar[Self.dtype]) raises:
        self.device()[].wait()
        var elements = self.pointer()
        for i in range(self.length):
            elements[unsafe_offset=i] = value

    def write_as(self, name: StaticString, mut writer: Some[Writer]):
        writer.write(name, "([")
        var i = 0
        while i < self.length:
            writer.write(", " if i > 0 else "", self.pointer()[unsafe_offset=i])
            i += 1
            if i == 3 and self.length >= _MOST_PRINTED:
                writer.write(", ...")
                i = self.length - 3
        writer.write("])")


struct HostBuffer[dtype: DType](ImplicitlyCopyable, Sized, Writable):
    """Numbers in the host's memory, which a device can copy from and to."""

    var _region: _Region[Self.dtype]

    def __init__(out self, *, _region: _Region[Self.dtype]):
        """Wraps memory that is already allocated, for the library's own use."""
        self._region = _region

    def __len__(self) -> Int:
        """The number of elements."""
        return self._region.length

    @always_inline
    def __getitem__(self, idx: Some[Indexer]) -> Scalar[Self.dtype]:
        """Returns the number at `idx`, without waiting for enqueued copies."""
        _check_bounds(index(idx), len(self))
        return self._region.pointer()[unsafe_offset=index(idx)]

    @always_inline
    def __setitem__(self, idx: Some[Indexer], val: Scalar[Self.dtype]):
        """Replaces the number at `idx`, without waiting for enqueued copies."""
        _check_bounds(index(idx), len(self))
        self._region.pointer()[unsafe_offset=index(idx)] = val

    @always_inline
    def unsafe_ptr(self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        """Returns the address of the first number."""
        return self._region.pointer()

    def as_span(ref self) -> Span[Scalar[Self.dtype], origin_of(self)]:
        """Returns a view of the numbers."""
        return {unsafe_ptr = {unsafe_from_address = self._region.address}, length = len(self)}

    def take_ptr(var self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        """Returns the address of the first number, and leaves the memory without an owner."""
        return self._region.take()

    def reassign_ownership_to(self, ctx: DeviceContext) raises:
        """Makes the memory that of another context of the same device."""
        self._region.hand_to(ctx)

    def context(self) -> DeviceContext:
        """Returns the context that made the buffer."""
        return {_device = self._region.device()}

    def create_sub_buffer[view_type: DType](self, offset: Int, size: Int) raises -> HostBuffer[view_type]:
        """Returns a buffer over part of the same memory, counted in elements of `view_type`."""
        return {_region = self._region.part[view_type](offset, size)}

    def enqueue_fill(self, val: Scalar[Self.dtype]) raises:
        """Sets every element."""
        self._region.fill_on_host(val)

    def enqueue_copy_from(self, src: DeviceBuffer[Self.dtype]) raises:
        """Fills the buffer from one of the same length on the device."""
        self._region.require_length(len(src))
        src.enqueue_copy_to(self)

    def enqueue_copy_from(self, src: Pointer[mut=False, Scalar[Self.dtype], _]) raises:
        """Fills the buffer from the host's memory."""
        self._region.device()[].wait()
        unsafe_memmove(dest=self.unsafe_ptr(), src=src, count=len(self))

    def enqueue_copy_from(self, src: Span[mut=False, Scalar[Self.dtype], _]) raises:
        """Fills the buffer from a span of the same length."""
        self._region.require_length(len(src))
        self.enqueue_copy_from(src.unsafe_ptr())

    def enqueue_copy_from(self, src: Self) raises:
        """Fills the buffer from another of the same length."""
        self.enqueue_copy_from(src.as_span())

    def enqueue_copy_to(self, dst: DeviceBuffer[Self.dtype]) raises:
        """Copies the buffer to one of the same length on the device."""
        dst.enqueue_copy_from(self)

    def enqueue_copy_to(self, dst: Self) raises:
        """Copies the buffer to another of the same length."""
        dst.enqueue_copy_from(self)

    def enqueue_copy_to(self, dst: Pointer[mut=True, Scalar[Self.dtype], _]) raises:
        """Copies the buffer to the host's memory."""
        self._region.device()[].wait()
        unsafe_memmove(dest=dst, src=self.unsafe_ptr(), count=len(self))

    def enqueue_copy_to(self, dst: Span[mut=True, Scalar[Self.dtype], _]) raises:
        """Copies the buffer to the start of a span."""
        self._region.require_room(len(dst))
        self.enqueue_copy_to(dst.unsafe_ptr())

    def write_to(self, mut writer: Some[Writer]):
        self._region.write_as("HostBuffer", writer)


trait _HoldsMemory:
    def _memory(self) -> ArcPointer[_Memory]:
        ...


struct DeviceBuffer[dtype: DType](DevicePassable, ImplicitlyCopyable, Sized, Writable, _HoldsMemory):
    """Numbers in a device's memory. A kernel receives one as a pointer."""

    comptime device_type: AnyType = Pointer[Scalar[Self.dtype], MutAnyOrigin]

    var _region: _Region[Self.dtype]

    def __init__(out self, *, _region: _Region[Self.dtype]):
        self._region = _region

    def __init__(
        out self, ctx: DeviceContext, ptr: Pointer[Scalar[Self.dtype], ...], size: Int, *, owning: Bool
    ) raises:
        """Views `size` numbers that are already on the device. It can own them only if they come from `take_ptr`."""
        if size < 0:
            raise Error(t"cannot make a buffer of {size} elements")
        var memory = _Memory(borrowed_on=ctx._device)
        if owning:
            memory.block = ctx._device[].adopt(Int(ptr))
        self._region = {ArcPointer(memory^), Int(ptr), size}

    def _memory(self) -> ArcPointer[_Memory]:
        return self._region.memory

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        encoder.encode(self._region.address, target)

    @staticmethod
    def get_type_name() -> String:
        return String("DeviceBuffer[", Self.dtype, "]")

    def __len__(self) -> Int:
        """The number of elements."""
        return self._region.length

    @always_inline
    def unsafe_ptr(self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        """Returns the address of the first number, which only a kernel can read."""
        return self._region.pointer()

    def take_ptr(var self) -> Pointer[Scalar[Self.dtype], MutAnyOrigin]:
        """Returns the address of the first number, and leaves the memory without an owner."""
        return self._region.take()

    def reassign_ownership_to(self, ctx: DeviceContext) raises:
        """Makes the memory that of another context of the same device."""
        self._region.hand_to(ctx)

    def context(self) -> DeviceContext:
        """Returns the context that made the buffer."""
        return {_device = self._region.device()}

    def create_sub_buffer[view_type: DType](self, offset: Int, size: Int) raises -> DeviceBuffer[view_type]:
        """Returns a buffer over part of the same memory, counted in elements of `view_type`."""
        return {_region = self._region.part[view_type](offset, size)}

    def device_ptr(ref self) -> DevicePointer[Self.dtype, origin_of(self)]:
        """Returns the position of the first number."""
        return {Pointer(to=self), 0}

    def map_to_host(self) raises -> _HostMapping[Self.dtype]:
        """For a `with` statement, which gets the numbers as a `HostBuffer` and writes them back at its end."""
        return {self}

    def enqueue_fill(self, val: Scalar[Self.dtype]) raises:
        """Sets every element."""
        if self._region.device()[].shares_memory:
            return self._region.fill_on_host(val)
        var done = min(len(self), _FILL_CHUNK)
        self.create_sub_buffer[Self.dtype](0, done).enqueue_copy_from(Span(List(length=done, fill=val)))
        while done < len(self):
            var count = min(done, len(self) - done)
            self.create_sub_buffer[Self.dtype](done, count).enqueue_copy_from(self.create_sub_buffer[Self.dtype](0, count))
            done += count

    def enqueue_copy_from(self, src_ptr: Pointer[mut=False, Scalar[Self.dtype], _]) raises:
        """Fills the buffer from the host's memory."""
        self._region.copy(_Direction.TO_DEVICE, self._region.address, Int(src_ptr))

    def enqueue_copy_from(self, source: Span[mut=False, Scalar[Self.dtype], _]) raises:
        """Fills the buffer from a span of the same length."""
        self._region.require_length(len(source))
        self.enqueue_copy_from(source.unsafe_ptr())

    def enqueue_copy_from(self, src: HostBuffer[Self.dtype]) raises:
        """Fills the buffer from one of the same length on the host."""
        self.enqueue_copy_from(src.as_span())

    def enqueue_copy_from(self, src: Self) raises:
        """Fills the buffer from the start of another, which is at least as long."""
        if len(src) < len(self):
            raise Error("cannot fill a buffer of ", len(self), " elements from one of ", len(src))
        self._region.copy(_Direction.WITHIN_DEVICE, self._region.address, src._region.address)

    def enqueue_copy_to(self, dst_ptr: Pointer[mut=True, Scalar[Self.dtype], _]) raises:
        """Copies the buffer to the host's memory."""
        self._region.copy(_Direction.TO_HOST, Int(dst_ptr), self._region.address)

    def enqueue_copy_to(self, dst: Span[mut=True, Scalar[Self.dtype], _]) raises:
        """Copies the buffer to the start of a span."""
        self._region.require_room(len(dst))
        self.enqueue_copy_to(dst.unsafe_ptr())

    def enqueue_copy_to(self, dst: HostBuffer[Self.dtype]) raises:
        """Copies the buffer to the start of one on the host."""
        self._region.require_room(len(dst))
        self.enqueue_copy_to(dst.unsafe_ptr())

    def enqueue_copy_to(self, dst: Self) raises:
        """Fills `dst` from the start of the buffer."""
        dst.enqueue_copy_from(self)

    def _on_host(self) raises -> HostBuffer[Self.dtype]:
        """The numbers themselves if the host can reach them, and otherwise a copy."""
        var device = self._region.device()
        if device[].shares_memory:
            device[].wait()
            return {_region = self._region}
        var copy = HostBuffer(_region=_Region[Self.dtype](device, len(self), on_host=True))
        self.enqueue_copy_to(copy)
        return copy

    def write_to(self, mut writer: Some[Writer]):
        try:
            self._on_host()._region.write_as("DeviceBuffer", writer)
        except error:
            writer.write("DeviceBuffer(", error, ")")


struct _HostMapping[dtype: DType](Movable):
    var _device: DeviceBuffer[Self.dtype]
    var _host: HostBuffer[Self.dtype]

    def __init__(out self, buffer: DeviceBuffer[Self.dtype]) raises:
        self._host = buffer._on_host()
        self._device = buffer

    def __enter__(self) -> HostBuffer[Self.dtype]:
        return self._host

    def __exit__(self) raises:
        if not self._device._region.device()[].shares_memory:
            self._device.enqueue_copy_from(self._host)
