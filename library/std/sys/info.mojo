"""Sizes of types, and facts about the machine that the program is built for."""

from std.ffi import c_int, c_long
from std.ffi.call import _c_function

comptime _triple_has[part: StringLiteral[_]] = Bool(mlir_value=__mlir_op.`target.triple_has`(part.value))
comptime _has_feature[name: StringLiteral[_]] = Bool(mlir_value=__mlir_op.`target.has_feature`(name.value))
comptime _is_windows = _triple_has["windows"]
comptime _is_wasi = _triple_has["wasi"]
comptime _is_processor[name: StringLiteral[_]] = Bool(
    mlir_value=__mlir_op.`param.identical`(__mlir_op.`target.cpu`(), name.value)
)


@always_inline("builtin")
def _current_target() -> __mlir_type.string:
    return __mlir_op.`target.triple`()


comptime _GPU_TARGET = "gpu".value
comptime _is_for_kernels[target: __mlir_type.string] = is_gpu() | ~Bool(
    mlir_value=__mlir_op.`param.identical`(target, _current_target())
)


@fieldwise_init
struct CompilationTarget(TrivialRegisterPassable):
    """A machine that code is built for. The static methods are about that of the current code."""

    var _is_accelerator: Bool

    @staticmethod
    @always_inline("builtin")
    def current() -> Self:
        """Returns the host, or in a kernel the device."""
        return Self(is_gpu())

    @staticmethod
    @always_inline("builtin")
    def default_accelerator() -> Self:
        """Returns what kernels are built for. With several accelerators, it is of each one's vendor."""
        return Self(True)

    @always_inline("builtin")
    def is_nvidia_gpu(self) -> Bool:
        """Whether this target is an accelerator, and kernels are built for one of NVIDIA's GPUs."""
        return self._is_accelerator & has_nvidia_gpu_accelerator()

    @always_inline("builtin")
    def is_amd_gpu(self) -> Bool:
        """Whether this target is an accelerator, and kernels are built for one of AMD's GPUs."""
        return self._is_accelerator & has_amd_gpu_accelerator()

    @always_inline("builtin")
    def is_apple_gpu(self) -> Bool:
        """Whether this target is an accelerator, and kernels are built for one of Apple's GPUs."""
        return self._is_accelerator & has_apple_gpu_accelerator()

    @staticmethod
    @always_inline("builtin")
    def is_linux() -> Bool:
        """Whether the program is built for Linux."""
        return _triple_has["linux"]

    @staticmethod
    @always_inline("builtin")
    def is_macos() -> Bool:
        """Whether the program is built for macOS."""
        return _triple_has["macos"] | _triple_has["darwin"]

    @staticmethod
    @always_inline("builtin")
    @__nonportable("'is_windows' is Kiln's own")
    def is_windows() -> Bool:
        """Whether the program is built for Windows."""
        return _is_windows

    @staticmethod
    @always_inline("builtin")
    @__nonportable("'is_wasi' is Kiln's own")
    def is_wasi() -> Bool:
        """Whether the program is built for WebAssembly, with WASI."""
        return _is_wasi

    @staticmethod
    @always_inline("builtin")
    def is_x86() -> Bool:
        """Whether the program is built for 64-bit x86."""
        return _triple_has["x86_64"]

    @staticmethod
    @always_inline("builtin")
    def is_arm() -> Bool:
        """Whether the program is built for 64-bit Arm."""
        return _triple_has["aarch64"] | _triple_has["arm64"]

    @staticmethod
    @always_inline("builtin")
    def is_apple_silicon() -> Bool:
        """Whether the program is built for macOS on Arm."""
        return Self.is_macos() & Self.is_arm()

    @staticmethod
    @always_inline("builtin")
    def is_apple_m1() -> Bool:
        """Whether the target processor is `apple-m1`."""
        return _is_processor["apple-m1"]

    @staticmethod
    @always_inline("builtin")
    def is_apple_m2() -> Bool:
        """Whether the target processor is `apple-m2`."""
        return _is_processor["apple-m2"]

    @staticmethod
    @always_inline("builtin")
    def is_apple_m3() -> Bool:
        """Whether the target processor is `apple-m3`."""
        return _is_processor["apple-m3"]

    @staticmethod
    @always_inline("builtin")
    def is_apple_m4() -> Bool:
        """Whether the target processor is `apple-m4`."""
        return _is_processor["apple-m4"]

    @staticmethod
    @always_inline("builtin")
    def is_apple_m5() -> Bool:
        """Whether the target processor is `apple-m5`."""
        return _is_processor["apple-m5"]

    @staticmethod
    @always_inline("builtin")
    def is_neoverse_n1() -> Bool:
        """Whether the target processor is `neoverse-n1`."""
        return _is_processor["neoverse-n1"]

    @staticmethod
    @always_inline("builtin")
    def has_neon() -> Bool:
        """Whether the target has Neon, as every 64-bit Arm one is taken to."""
        return Self.is_arm()

    @staticmethod
    @always_inline("builtin")
    def has_sse4() -> Bool:
        """Whether the target has SSE4.1."""
        return _has_feature["sse4.1"]

    @staticmethod
    @always_inline("builtin")
    def has_avx() -> Bool:
        """Whether the target has AVX."""
        return _has_feature["avx"]

    @staticmethod
    @always_inline("builtin")
    def has_avx2() -> Bool:
        """Whether the target has AVX2."""
        return _has_feature["avx2"]

    @staticmethod
    @always_inline("builtin")
    def has_avx512f() -> Bool:
        """Whether the target has the foundation instructions of AVX-512."""
        return _has_feature["avx512f"]

    @staticmethod
    @always_inline("builtin")
    def has_fma() -> Bool:
        """Whether the target has x86's `fma` feature, for fused multiply-add."""
        return _has_feature["fma"]

    @staticmethod
    @always_inline("builtin")
    def has_intel_amx() -> Bool:
        """Whether the target has the tile instructions of Intel's AMX."""
        return _has_feature["amx-tile"]

    @staticmethod
    @always_inline("builtin")
    def has_neon_int8_dotprod() -> Bool:
        """Whether the target has Arm's dot products of 8-bit integers."""
        return _has_feature["dotprod"]

    @staticmethod
    @always_inline("builtin")
    def has_neon_int8_matmul() -> Bool:
        """Whether the target has Arm's matrix products of 8-bit integers."""
        return _has_feature["i8mm"]

    @staticmethod
    @always_inline("builtin")
    def has_vnni() -> Bool:
        """Whether the target has AVX-512 VNNI or AVX-VNNI."""
        return _has_feature["avx512vnni"] | _has_feature["avxvnni"]

    @staticmethod
    @always_inline("builtin")
    def has_accelerator() -> Bool:
        """Whether the build found a GPU, or was given `--target-accelerator`."""
        return has_accelerator()

    @staticmethod
    @always_inline("builtin")
    def has_nvidia_gpu_accelerator() -> Bool:
        """Whether kernels are being built for one of NVIDIA's GPUs."""
        return has_nvidia_gpu_accelerator()

    @staticmethod
    @always_inline("builtin")
    def has_amd_gpu_accelerator() -> Bool:
        """Whether kernels are being built for one of AMD's GPUs."""
        return has_amd_gpu_accelerator()

    @staticmethod
    @always_inline("builtin")
    def has_apple_gpu_accelerator() -> Bool:
        """Whether kernels are being built for one of Apple's GPUs."""
        return has_apple_gpu_accelerator()

    @staticmethod
    @always_inline
    def unsupported_target_error[
        result: AnyType = NoneType, *, operation: Optional[String] = None, note: Optional[String] = None
    ]() -> Never:
        """Fails the build of any code that reaches it. It can be returned as any type, so `result` is not needed."""
        comptime assert False, _unsupported_message(operation, note)

    @staticmethod
    @always_inline
    def default_compile_options() -> StaticString:
        """Returns the options that `compile_info` takes by default. No target needs any."""
        return ""

    @staticmethod
    @always_inline("builtin")
    def _has_feature[name: StringLiteral[_]]() -> Bool:
        return Bool(mlir_value=__mlir_op.`target.has_feature`(name.value))

    @staticmethod
    @always_inline
    def _arch() -> StaticString:
        return StringLiteral[__mlir_op.`target.cpu`()]()


def _unsupported_message(operation: Optional[String], note: Optional[String]) -> String:
    var subject = String("'", operation.value(), "'") if operation else "this operation"
    var remark = String(": ", note.value()) if note else ""
    return String(subject, " is not supported on this target", remark)


@always_inline
def is_triple[name: StaticString, target: __mlir_type.string = _current_target()]() -> Bool:
    """Returns whether the target's triple is exactly `name`."""
    return comptime (name == StringLiteral[target]())


@always_inline
def stdlib_plugin[target: __mlir_type.string = _current_target()]() -> StaticString:
    """Returns which variant of the library the target uses. Kiln has the one for them all."""
    return "default"


@always_inline("builtin")
def size_of[T: AnyType]() -> Int:
    """Returns the bytes that a value takes, with the padding that aligns the next one."""
    return Int(mlir_value=__mlir_op.`type.size`(T))


@always_inline("builtin")
def size_of[dtype: DType]() -> Int:
    return (bit_width_of[dtype]() + 7) >> 3


@always_inline("builtin")
def align_of[T: AnyType]() -> Int:
    """Returns the number that the address of every value is a multiple of."""
    return Int(mlir_value=__mlir_op.`type.alignment`(T))


@always_inline("builtin")
def align_of[dtype: DType]() -> Int:
    return align_of[Scalar[dtype]]()


@always_inline("builtin")
def bit_width_of[T: AnyType]() -> Int:
    """Returns the size of a value in bits."""
    return 8 * size_of[T]()


@always_inline("builtin")
def bit_width_of[dtype: DType]() -> Int:
    return bit_width_of[Int]() if dtype._is_address_sized() else dtype._fixed_bit_width()


@always_inline("builtin")
def simd_bit_width[target: __mlir_type.string = _current_target()]() -> Int:
    """Returns the width of the target's vector registers in bits. For a kernel, that of its widest load."""
    return 128 if _is_for_kernels[target] else _cpu_vector_bits()


@always_inline("builtin")
def _cpu_vector_bits() -> Int:
    return 512 if CompilationTarget.has_avx512f() else 256 if CompilationTarget.has_avx() else Int(128)


@always_inline("builtin")
def simd_byte_width[target: __mlir_type.string = _current_target()]() -> Int:
    """Returns the width of the target's vector registers in bytes."""
    return simd_bit_width[target]() >> 3


@always_inline("builtin")
def simd_width_of[T: AnyType, target: __mlir_type.string = _current_target()]() -> Int:
    """Returns how many values fit in a vector register."""
    return max(simd_bit_width[target]() // bit_width_of[T](), 1)


@always_inline("builtin")
def simd_width_of[dtype: DType, target: __mlir_type.string = _current_target()]() -> Int:
    return max(simd_bit_width[target]() // bit_width_of[dtype](), 1)


@always_inline("builtin")
def simd_width_of[dtype: DType, target: CompilationTarget]() -> Int:
    return simd_width_of[dtype, _GPU_TARGET]() if target._is_accelerator else simd_width_of[dtype]()


@always_inline("builtin")
def is_32bit() -> Bool:
    """Returns whether addresses have 32 bits."""
    return size_of[Int]() == 4


@always_inline("builtin")
def is_64bit() -> Bool:
    """Returns whether addresses have 64 bits."""
    return size_of[Int]() == 8


@always_inline("builtin")
def is_big_endian() -> Bool:
    """Returns whether the most significant byte of a number comes first."""
    return _triple_has["aarch64_be"]


@always_inline("builtin")
def is_little_endian() -> Bool:
    """Returns whether the least significant byte of a number comes first."""
    return ~is_big_endian()


@always_inline
def _is_chip[name: StaticString]() -> Bool:
    comptime chip = CompilationTarget._arch()
    return comptime (chip == name or chip.removesuffix("a") == name)


@always_inline("builtin")
def is_nvidia_gpu() -> Bool:
    """Returns whether the current code is being built for an NVIDIA GPU."""
    return _triple_has["nvptx"]


@always_inline
def is_nvidia_gpu[subarch: StaticString]() -> Bool:
    """The same, for one chip, such as `sm_90`."""
    return is_nvidia_gpu() and _is_chip[subarch]()


@always_inline("builtin")
def is_amd_gpu() -> Bool:
    """Returns whether the current code is being built for an AMD GPU."""
    return _triple_has["amdgcn"]


@always_inline
def is_amd_gpu[subarch: StaticString]() -> Bool:
    """The same, for one chip, such as `gfx942`."""
    return is_amd_gpu() and _is_chip[subarch]()


@always_inline("builtin")
def is_apple_gpu() -> Bool:
    """Returns whether the current code is being built for an Apple GPU."""
    return _triple_has["air64"]


@always_inline
def is_apple_gpu[subarch: StaticString]() -> Bool:
    """The same, for one chip, such as `apple-m2`."""
    return is_apple_gpu() and _is_chip[subarch]()


@always_inline("builtin")
def is_apple_m5() -> Bool:
    """Returns whether the current code is being built for the GPU of Apple's M5."""
    return is_apple_gpu() & CompilationTarget.is_apple_m5()


@always_inline("builtin")
def is_gpu() -> Bool:
    """Returns whether the current code is being built as part of a kernel, for a GPU or for the CPU device."""
    return _has_feature["kernel"]


comptime _on_cpu_device = _has_feature["cpu-device"]
comptime _is_linked_statically = _has_feature["link.static"]
"""A library that such a program loaded would bring a second C library with it, and the two do not get along."""

comptime _fuses = ~(CompilationTarget.is_x86() | _is_wasi) | CompilationTarget.has_fma()
"""Whether the target multiplies and adds with one rounding."""

comptime _on_gpu_chip = ~_on_cpu_device if is_gpu() else False


@always_inline("builtin")
def default_accelerator() -> CompilationTarget:
    """Returns what kernels are built for."""
    return CompilationTarget.default_accelerator()


@always_inline
def _accelerator_arch() -> StaticString:
    """Returns the first accelerator that was found or named, such as `nvidia:sm_80`, or else nothing."""
    return StringLiteral[__mlir_op.`target.accelerator`()]()


@always_inline("builtin")
def has_accelerator() -> Bool:
    """Returns whether the build found a GPU, or was given `--target-accelerator`."""
    return _has_feature["accelerator.chosen"]


@always_inline("builtin")
def has_nvidia_gpu_accelerator() -> Bool:
    """Returns whether kernels are being built for one of NVIDIA's GPUs."""
    return _has_feature["accelerator.nvidia"]


@always_inline("builtin")
def has_amd_gpu_accelerator() -> Bool:
    """Returns whether kernels are being built for one of AMD's GPUs."""
    return _has_feature["accelerator.amd"]


@always_inline("builtin")
def has_amd_rdna_gpu_accelerator() -> Bool:
    """Returns whether kernels are being built for one of AMD's RDNA GPUs, `gfx10` to `gfx12`."""
    return _has_feature["accelerator.rdna"]


@always_inline("builtin")
def has_apple_gpu_accelerator() -> Bool:
    """Returns whether kernels are being built for one of Apple's GPUs."""
    return _has_feature["accelerator.apple"]


def num_logical_cores() -> Int:
    """Returns how many hardware threads are online."""
    comptime processors_online = 58 if CompilationTarget.is_macos() else Int(84)
    return max(Int(_c_function["sysconf", c_long](c_int(processors_online))), 1)


def num_physical_cores() -> Int:
    """Returns an upper bound on the number of cores: threads that share one are counted apart."""
    return num_logical_cores()


def num_performance_cores() -> Int:
    """Returns an upper bound on the number of fast cores: efficiency cores are counted too."""
    return num_physical_cores()


@always_inline
def platform_map[
    T: Copyable & Deinitable, //, operation: StaticString = "", *, linux: Optional[T] = None, macos: Optional[T] = None
]() -> T:
    """Returns the value for the target's system. If it has none, the build fails with a message that names `operation`."""
    comptime chosen = linux if CompilationTarget.is_linux() else macos if CompilationTarget.is_macos() else None
    comptime assert Bool(chosen), String("'", operation, "' has no value for this system")
    return materialize[chosen]().take()
