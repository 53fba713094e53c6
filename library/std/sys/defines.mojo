"""Settings given to the compiler with `-D name=value`."""

from std.sys._text import _primitive_text


@always_inline("builtin")
def is_defined[name: StaticString]() -> Bool:
    """Returns whether `-D` set `name`."""
    return Bool(mlir_value=__mlir_op.`define.is_set`(_primitive_text[name]))


@always_inline
def get_defined_string[name: StaticString]() -> StaticString:
    """Returns what `name` was set to. It is an error if it was not."""
    comptime assert is_defined[name](), String("'", name, "' is not defined; pass -D ", name, "=VALUE")
    return StringLiteral[__mlir_op.`define.value`(_primitive_text[name])]()


@always_inline
def get_defined_string[name: StaticString, default: StaticString]() -> StaticString:
    """Returns what `name` was set to, or else `default`."""
    comptime if is_defined[name]():
        return get_defined_string[name]()
    else:
        return default


def _parse_int(text: StaticString) -> Optional[Int]:
    try:
        return atol(text)
    except:
        return None


@always_inline
def get_defined_int[name: StaticString]() -> Int:
    """Returns the integer that `name` was set to. It is an error if it was not."""
    comptime parsed = _parse_int(get_defined_string[name]())
    comptime assert parsed.__bool__(), String("-D ", name, " must be an integer")
    return comptime (parsed.or_else(0))


@always_inline
def get_defined_int[name: StaticString, default: Int]() -> Int:
    """Returns the integer that `name` was set to, or else `default`."""
    comptime if is_defined[name]():
        return get_defined_int[name]()
    else:
        return default


def _means_true(text: StaticString) -> Bool:
    var word = text.lower()
    return word == "" or word == "1" or word == "true" or word == "on"


def _means_false(text: StaticString) -> Bool:
    var word = text.lower()
    return word == "0" or word == "false" or word == "off"


@always_inline
def get_defined_bool[name: StaticString]() -> Bool:
    """Returns the truth value that `name` was set to. It is an error if it was not."""
    comptime text = get_defined_string[name]()
    comptime assert (
        _means_true(text) or _means_false(text)
    ), String("-D ", name, " must be true, false, on, off, 1 or 0")
    return comptime (_means_true(text))


@always_inline
def get_defined_bool[name: StaticString, default: Bool]() -> Bool:
    """Returns the truth value that `name` was set to, or else `default`."""
    comptime if is_defined[name]():
        return get_defined_bool[name]()
    else:
        return default


def _parse_dtype(text: StaticString) -> Optional[DType]:
    var known: List[DType] = [
        .bool, .int, .uint, .int8, .uint8, .int16, .uint16, .int32, .uint32, .int64, .uint64, .int128, .uint128,
        .int256, .uint256, .float4_e2m1fn, .float8_e8m0fnu, .float8_e3m4, .float8_e4m3fn, .float8_e4m3fnuz,
        .float8_e5m2, .float8_e5m2fnuz, .bfloat16, .float16, .float32, .float64,
    ]
    for dtype in known:
        if String(dtype) == text.removeprefix("DType."):
            return dtype
    return None


@always_inline
def get_defined_dtype[name: StaticString, default: DType]() -> DType:
    """Returns the dtype that `name` was set to, as `float32` or `DType.float32`, or else `default`."""
    comptime if is_defined[name]():
        comptime parsed = _parse_dtype(get_defined_string[name]())
        comptime assert parsed.__bool__(), String("-D ", name, " must name a dtype")
        return comptime (parsed.or_else(default))
    else:
        return default


struct MojoVersion(Defaultable, TrivialRegisterPassable, Writable):
    """The version of the language that Kiln implements."""

    var major: Int
    """The first number of the version."""
    var minor: Int
    """The second number of the version."""
    var patch: Int
    """The third number of the version."""

    def __init__(out self):
        """The version of the language that Kiln implements."""
        self.major, self.minor, self.patch = 1, 2, 0

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.major, ".", self.minor, ".", self.patch)


comptime MOJO_VERSION = MojoVersion()
"""The one such version."""
