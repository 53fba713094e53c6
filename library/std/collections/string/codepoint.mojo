"""Single Unicode characters."""

from std.hash import Hasher
from std.os import abort

from ._algorithms import _is_posix_space, _is_wide_line_break, _quote
from ._bytes import _Address, _Bytes, _Scratch, _bytes_of
from ._utf8 import _decode_at, _encode, _encoded_width, _width_at


struct Codepoint(Comparable, Hashable, Intable, TrivialRegisterPassable, Writable):
    """A Unicode scalar value: 0 to 0x10FFFF, less the surrogates."""

    var _scalar_value: UInt32

    @always_inline("builtin")
    def __init__(out self, *, unsafe_unchecked_codepoint: UInt32):
        """The caller vouches that the number is a scalar value."""
        self._scalar_value = unsafe_unchecked_codepoint

    @always_inline
    def __init__(out self, codepoint: UInt8):
        """One of the first 256 codepoints."""
        self._scalar_value = UInt32(codepoint)

    @staticmethod
    def from_u32(codepoint: UInt32) -> Optional[Self]:
        """The codepoint with a number, if there is one."""
        if not _is_scalar_value(Int(codepoint)):
            return None
        return Self(unsafe_unchecked_codepoint=codepoint)

    @staticmethod
    def ord(string: StringSpan[mut=False, _]) -> Self:
        """The only codepoint of a string."""
        return Self(unsafe_unchecked_codepoint=UInt32(_only_code(string._bytes)))

    @staticmethod
    def unsafe_decode_utf8_codepoint(bytes: Span[Byte, _]) -> Tuple[Self, Int]:
        """The codepoint that valid UTF-8 starts with, and its length in bytes."""
        var text = _bytes_of(bytes)
        var code = UInt32(_decode_at(text, 0))
        return (Self(unsafe_unchecked_codepoint=code), _width_at(text, 0))

    @always_inline
    def to_u32(self) -> UInt32:
        """The codepoint's number."""
        return self._scalar_value

    @always_inline
    def __int__(self) -> Int:
        """The Unicode scalar value, as an `Int`."""
        return Int(self._scalar_value)

    @always_inline
    def __eq__(self, other: Self) -> Bool:
        return self._scalar_value == other._scalar_value

    @always_inline
    def __lt__(self, other: Self) -> Bool:
        """Whether its scalar value is less than that of `other`."""
        return self._scalar_value < other._scalar_value

    def __hash__(self, mut hasher: Some[Hasher]):
        self._scalar_value.__hash__(hasher)

    def write_to(self, mut writer: Some[Writer]):
        var room = _Scratch[1]()
        writer.write_string(_encode(Int(self), room.start()).text())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Codepoint(", self._scalar_value, ")")

    def is_ascii(self) -> Bool:
        """Whether it is below 128."""
        return self._scalar_value < 0x80

    def is_ascii_digit(self) -> Bool:
        """Whether it is one of `0` to `9`."""
        return 0x30 <= self._scalar_value <= 0x39

    def is_ascii_upper(self) -> Bool:
        """Whether it is one of `A` to `Z`."""
        return 0x41 <= self._scalar_value <= 0x5A

    def is_ascii_lower(self) -> Bool:
        """Whether it is one of `a` to `z`."""
        return 0x61 <= self._scalar_value <= 0x7A

    def is_ascii_printable(self) -> Bool:
        """Whether it is a space or a visible ASCII character."""
        return 0x20 <= self._scalar_value <= 0x7E

    def is_posix_space(self) -> Bool:
        """Whether it is ASCII whitespace, or a file, group or record separator."""
        return _is_posix_space(Int(self))

    def is_python_space(self) -> Bool:
        """Whether it is a POSIX space or a Unicode line break."""
        return _is_posix_space(Int(self)) or _is_wide_line_break(Int(self))

    def utf8_byte_length(self) -> Int:
        """How many bytes it takes in UTF-8."""
        return _encoded_width(Int(self))

    def unsafe_write_utf8(self, ptr: Pointer[mut=True, Byte, _]) -> Int:
        """Encodes it where there must be room, and gives the number of bytes."""
        return _encode(Int(self), _Address(ptr._mlir_value)).length


@always_inline
def _is_scalar_value(code: Int) -> Bool:
    return 0 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF


@always_inline
def _only_code(text: _Bytes) -> Int:
    # Inlined so that `ord("a")` becomes a constant.
    if text.length == 1:
        return text[0]
    return _only_wide_code(text)


def _only_wide_code(text: _Bytes) -> Int:
    if text.length == 0 or _width_at(text, 0) != text.length:
        abort("'ord' needs exactly one codepoint, not '", text.text(), "'")
    return _decode_at(text, 0)


@always_inline
def ord(s: StringSpan[mut=False, _]) -> Int:
    """The number of the only codepoint of a string."""
    return _only_code(s._bytes)


def chr(c: Int) -> String:
    """The string of the one codepoint whose number is `c`."""
    if not _is_scalar_value(c):
        abort("chr(", c, ") is not a valid Unicode codepoint")
    var result = String()
    result._append_code(c)
    return result^


def ascii(value: StringSpan[mut=False, _]) -> String:
    """The text in quotes, with all but printable ASCII escaped."""
    var quote = 0x22 if "'" in value and '"' not in value else 0x27
    return _quote(value._bytes, quote, only_ascii=True)
