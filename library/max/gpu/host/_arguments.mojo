"""A kernel's arguments travel as one block of bytes, laid out like a struct of the types that it declares."""

from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder
from std.memory import is_trivially_copyable, unsafe_memcpy
from std.reflection.type_info import _spoken_name
from std.sys._text import _primitive_text
from std.sys.info import _has_feature, _on_cpu_device, size_of

from .._cpu_thread import _SANITIZES
from ._driver import _Code
from .device_pointer import DevicePointer

comptime _BUILDS_FOR_GPU = (
    _has_feature["accelerator.nvidia"] or _has_feature["accelerator.amd"] or _has_feature["accelerator.apple"]
)

comptime _declared[F: AnyType, //, kernel: F] = __mlir_op.`device.argument_types`(kernel)
comptime _count[F: AnyType, //, kernel: F] = Int(mlir_value=__mlir_op.`list.length`(_declared[kernel]))
comptime _Declared[F: AnyType, //, kernel: F, position: Int]: AnyType = __mlir_op.`list.get`[_type=AnyType](
    _declared[kernel], position._mlir_value
)
comptime _Pack[F: AnyType, //, kernel: F]: AnyType = __mlir_type.pack[_declared[kernel]]
comptime _Captures[F: AnyType, //, kernel: F]: AnyType = __mlir_type.pack[
    __mlir_op.`device.captured_types`(kernel, _Pack[kernel])
]
comptime _passes_as[From: AnyType, To: AnyType] = Bool(mlir_value=__mlir_op.`device.passes_as`(From, To))


struct _Arguments[F: AnyType, //, kernel: F]:
    var fields: _Pack[Self.kernel]
    var environments: __mlir_type.pointer
    """Where `@parameter` closures have their captures on the host. It also keeps the block from being empty."""
    var captures: _Captures[Self.kernel]
    """Copies of what closures capture by reference, for a device that cannot reach the host's variables."""

    @always_inline
    def __init__[*Ts: AnyType](out self, *args: *Ts):
        comptime assert Ts.length == _count[Self.kernel], String(
            t"the kernel takes {_count[Self.kernel]} arguments, but got {Ts.length}"
        )
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Ts.length):
            var field = __mlir_op.`memory.field`[type=_Pack[Self.kernel], index=i._mlir_value](__address_of(self))
            _encode[_Declared[Self.kernel, i], i](args[i], MutOpaquePointer[MutUntrackedOrigin](mlir_value=field))

    @always_inline
    def capture[accelerator: StaticString](mut self):
        """Completes a block whose `fields` are set."""
        self.environments = __mlir_op.`closure.save`[of=Self.kernel, _type=__mlir_type.pointer]()
        comptime if accelerator != "" or _SANITIZES or _BUILDS_FOR_GPU:
            __mlir_op.`device.gather`[kernel=Self.kernel, type=_Pack[Self.kernel]](
                __address_of(self.fields), __address_of(self.captures)
            )


@fieldwise_init
struct DefaultDeviceTypeEncoder(DeviceTypeEncoder):
    """Writes a kernel's arguments. Every device lays values out as the host does."""

    def encode_device_ptr(mut self, value: DevicePointer[...], dst: MutOpaquePointer[_]):
        """Writes the address that `value` stands for."""
        value._to_device_type(self, dst)


def _entry[F: AnyType, //, kernel: F](arguments: __mlir_type.pointer):
    ref block = __place[_Arguments[kernel], ImmUntrackedOrigin](arguments)
    comptime if _on_cpu_device:
        __mlir_op.`closure.restore`[of=kernel](block.environments)
    var fields = arguments
    comptime if _SANITIZES or not _on_cpu_device:
        fields = __mlir_op.`device.scatter`[kernel=kernel, type=_Pack[kernel]](arguments, __address_of(block.captures))
    __mlir_op.`device.call`[kernel=kernel, type=_Pack[kernel]](fields)


@always_inline
def _code_of[F: AnyType, //, kernel: F, accelerator: StaticString]() -> Pointer[_Code, ImmUntrackedOrigin]:
    comptime entry = _entry[kernel]
    return {
        mlir_value = __mlir_op.`device.code`[
            entry=entry, kernel=kernel, type=_Arguments[kernel], accelerator=_primitive_text[accelerator]
        ]()
    }


@always_inline
def _encode[Given: AnyType, //, Declared: AnyType, position: Int](value: Given, place: MutOpaquePointer[_]):
    comptime if _passes_as[Given, Declared] and not conforms_to(Given, DevicePassable):
        comptime assert is_trivially_copyable[Given](), String(
            t"argument {position + 1} of the kernel is a {_spoken_name[Given]()}, which owns memory on the host"
        )
        unsafe_memcpy(dest=place.unsafe_bitcast[Given](), src=Pointer(to=value), count=1)
    elif conforms_to(Given, DevicePassable):
        comptime fits = _passes_as[Given.device_type, Declared] or Given._is_convertible_to_device_type[Declared]()
        comptime assert fits and size_of[Given.device_type]() == size_of[Declared](), _mismatch[Given, Declared](position)
        var encoder = DefaultDeviceTypeEncoder()
        value._to_device_type(encoder, place)
    else:
        comptime assert False, _mismatch[Given, Declared](position)


def _mismatch[Given: AnyType, Declared: AnyType](position: Int) -> String:
    var declared, given = _spoken_name[Declared, Given](), _spoken_name[Given, Declared]()
    return String(t"argument {position + 1} of the kernel is a {declared}, but got a {given}")
