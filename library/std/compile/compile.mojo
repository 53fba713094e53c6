"""The code that a function compiles to, made when the program is built and kept in it."""

from std.os import PathLike
from std.pathlib import Path
from std.reflection import get_function_name, get_linkage_name
from std.sys._text import _primitive_text
from std.sys.info import CompilationTarget, _current_target


def _module_of(qualified: StaticString, name: StaticString) -> String:
    var path = qualified.split("[")[0]
    return String(path.removesuffix(name).removesuffix("."))


def _symbol_for(module: StaticString, name: StaticString) -> String:
    """Has only the characters that every assembler allows."""
    var symbol = String()
    for byte in String(module, ".", name).as_bytes():
        var is_letter = ord("a") <= Int(byte | 0x20) <= ord("z")
        symbol += chr(Int(byte)) if is_letter or (symbol and ord("0") <= Int(byte) <= ord("9")) else "_"
    return symbol


@fieldwise_init
struct CompiledFunctionInfo[func_type: AnyType, func: func_type, target: __mlir_type.string](
    TrivialRegisterPassable, Writable
):
    """A function's code for one target. It prints as that."""

    var asm: StaticString
    """The code of the function and of all that it calls. That of the kind `object` is bytes, and not text."""
    var function_name: StaticString
    """The function's symbol in that code."""
    var module_name: StaticString
    """The name of the module that defines the function, taken from its linkage name."""
    var emission_kind: StaticString
    """The form of the code: `asm`, `llvm`, `llvm-opt` or `object`."""

    def __contains__(self, content: StringSpan) -> Bool:
        """Returns whether the code has that text."""
        return content in self.asm

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.asm)

    def write_text(self, path: Some[PathLike]) raises:
        """Writes the code to a file."""
        Path(path.__fspath__()).write_bytes(self.asm.as_bytes())


@always_inline
def compile_info[
    func_type: AnyType,
    //,
    func: func_type,
    /,
    *,
    emission_kind: StaticString = "asm",
    target: __mlir_type.string = _current_target(),
    compile_options: StaticString = CompilationTarget.default_compile_options(),
    link_options: StaticString = "",
]() -> CompiledFunctionInfo[func_type, func, target]:
    """Returns the code of `func` as `asm`, as an `object`, or as LLVM's IR: `llvm` before optimization, `llvm-opt` after.

    `target` may be an NVIDIA or AMD GPU, from `get_gpu_target`. All but `llvm` are optimized, whatever `-O` says.
    """
    comptime is_text = emission_kind == "asm" or emission_kind == "llvm" or emission_kind == "llvm-opt"
    comptime assert is_text or emission_kind == "object", "'compile_info' emits 'asm', 'llvm', 'llvm-opt' or 'object'"
    comptime assert not compile_options and not link_options, "'compile_info' takes no options for compiling or linking"
    comptime module = StringLiteral[
        _primitive_text[StaticString(_module_of(get_linkage_name[func](), get_function_name[func]()))]
    ]()
    comptime symbol = StringLiteral[_primitive_text[StaticString(_symbol_for(module, get_function_name[func]()))]]()
    var length = Pointer[Int, ImmStaticOrigin](
        mlir_value = __mlir_op.`code.listing`[
            function=func, kind=_primitive_text[emission_kind], target=target, name = symbol.value
        ]()
    )
    var bytes = Span(unsafe_ptr=length.unsafe_offset(1).unsafe_bitcast[Byte](), length=length[])
    return {StaticString(unsafe_from_utf8=bytes), symbol, module, emission_kind}
