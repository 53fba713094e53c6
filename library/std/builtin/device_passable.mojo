"""How a value on the host becomes an argument of a kernel."""

from std.memory._raw import _Address, _advance, _copies_trivially, _copy_bytes
from std.reflection.type_info import _spoken_name
from std.sys.info import _current_target, size_of
from std.utils.static_tuple import StaticTuple

from .rebind import downcast


trait DevicePassable:
    """A type that a kernel can be given, perhaps as another type."""

    comptime device_type: AnyType
    """The type that the kernel receives."""

    @staticmethod
    def _is_convertible_to_device_type[T: AnyType]() -> Bool:
        return T == Self.device_type

    @__gained("1.0.0b2", "encoder")
    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        """Writes this value's `device_type` at `target`."""
        ...

    @staticmethod
    def get_type_name() -> String:
        """Returns the name of the type, for messages."""
        ...


trait _PassesAsBytes(DevicePassable):
    """What a kernel receives as it is. Every closure that can be copied conforms."""

    comptime device_type: AnyType = Self

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        _require_no_host_memory[Self]()
        encoder.encode(self, target)

    @staticmethod
    def get_type_name() -> String:
        return reflect[Self].name()


trait _PassesByElement(DevicePassable):
    """A container of inline values, which reflection cannot see as fields."""

    @staticmethod
    def get_type_name() -> String:
        return reflect[Self].name()


comptime _DeviceType[T: AnyType]: AnyType = T.device_type if conforms_to(T, DevicePassable) else T


@always_inline
def _require_no_host_memory[T: AnyType]():
    comptime assert _copies_trivially[T], String(
        t"a kernel cannot be given a {_spoken_name[T]()}, which owns memory on the host"
    )


@always_inline
def _encode_elements[T: AnyType](mut encoder: Some[DeviceTypeEncoder], source: _Address, count: Int, target: _Address):
    comptime if not conforms_to(T, DevicePassable):
        _require_no_host_memory[T]()
    for i in range(count):
        var place = MutOpaquePointer[MutUntrackedOrigin](mlir_value=_advance[_DeviceType[T]](target, i))
        _encode_part(encoder, __place[T, ImmUntrackedOrigin](_advance[T](source, i)), place)


@always_inline
def _encode_part[T: AnyType, //](mut encoder: Some[DeviceTypeEncoder], value: T, target: MutOpaquePointer[_]):
    comptime if conforms_to(T, DevicePassable):
        value._to_device_type(encoder, target)
    elif reflect[T].is_struct():
        encoder.encode_fields(value, target)
    else:
        encoder.encode(value, target)


trait DeviceTypeEncoder:
    """Writes values in the form in which one kind of device reads them."""

    @staticmethod
    @always_inline("builtin")
    def target() -> __mlir_type.string:
        """Returns the target whose layout is written. Every device has the host's."""
        return _current_target()

    def encode[T: AnyType, //](mut self, value: T, target: MutOpaquePointer[_]):
        """Writes the bytes of `value` at `target`."""
        _copy_bytes(target._mlir_value, __address_of(value), size_of[T]())

    def encode_fields[T: AnyType, //](mut self, value: T, target: MutOpaquePointer[_]):
        """Writes a struct at `target`, letting each `DevicePassable` in it, at any depth, write itself."""
        comptime if conforms_to(T, _PassesByElement):
            value._to_device_type(self, target)
        else:
            comptime for i in range(reflect[T].field_count()):
                var offset = reflect[T].field_offset[index=i]()
                var place = target.unsafe_bitcast[Byte]().unsafe_offset(offset).unsafe_bitcast[NoneType]()
                _encode_part(self, reflect[T].field_ref[i](value), place)

    def encode_closure_state[T: AnyType, //](mut self, value: T, target: MutOpaquePointer[_]):
        """Writes what a closure has captured, as `encode_fields` does."""
        self.encode_fields(value, target)

    def encode_static_tuple(mut self, value: StaticTuple[...], target: MutOpaquePointer[_]):
        """Writes each element as its own `device_type`."""
        value._to_device_type(self, target)

    def encode_inline_array(mut self, value: Array[...], target: MutOpaquePointer[_]):
        """Writes each element as its own `device_type`."""
        value._to_device_type(self, target)

    def encode_device_ptr[T: DevicePassable, //](mut self, value: T, dst: MutOpaquePointer[_]):
        """Writes the address that a pointer into a device's buffer stands for."""
        value._to_device_type(self, dst)
