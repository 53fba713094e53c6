"""Text as C takes it."""

from .c_types import c_char


struct CStringSpan[origin: ImmOrigin](Equatable, Sized, TrivialRegisterPassable, Writable):
    """A view of bytes that end in a NUL. It is passed to C as a `const char *`."""

    var _data: Pointer[c_char, Self.origin]

    @always_inline
    def __init__(out self, *, unsafe_from_ptr: Pointer[c_char, Self.origin]):
        """Views the bytes at an address, trusting that they end in a NUL."""
        self._data = unsafe_from_ptr

    def __init__(out self, bytes: Span[Byte, Self.origin], /) raises:
        """Views bytes of which the last, and only the last, is a NUL."""
        for i in range(len(bytes) - 1):
            if bytes[i] == 0:
                raise Error("a CStringSpan cannot have an interior nul byte")
        if len(bytes) == 0 or bytes[len(bytes) - 1] != 0:
            raise Error("the bytes of a CStringSpan are not nul-terminated")
        self._data = bytes.unsafe_ptr().unsafe_bitcast[c_char]()

    def __init__(out self, text: StringSpan[Self.origin], /) raises:
        self = Self(text.as_bytes())

    def __len__(self) -> Int:
        """Counts the bytes before the NUL."""
        var length = 0
        while self._data[unsafe_offset=length] != 0:
            length += 1
        return length

    def __eq__(self, other: Self) -> Bool:
        return self.as_bytes() == other.as_bytes()

    def __eq__(self, other: CStringSpan[_]) -> Bool:
        return self.as_bytes() == other.as_bytes()

    def __ne__(self, other: Self) -> Bool:
        """Whether the bytes of the two differ."""
        return not self == other

    def __ne__(self, other: CStringSpan[_]) -> Bool:
        return not self == other

    @always_inline
    def ptr(self) -> Pointer[c_char, Self.origin]:
        """Returns the address of the first byte."""
        return self._data

    @always_inline
    def unsafe_ptr(self) -> Pointer[c_char, Self.origin]:
        """The older name of `ptr`."""
        return self._data

    def as_bytes(self) -> Span[Byte, Self.origin]:
        """Returns the bytes before the NUL."""
        return {unsafe_ptr = self._data.unsafe_bitcast[Byte](), length = len(self)}

    def as_bytes_with_nul(self) -> Span[Byte, Self.origin]:
        """Returns the bytes and the NUL."""
        return {unsafe_ptr = self._data.unsafe_bitcast[Byte](), length = len(self) + 1}

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(StringSpan(unsafe_from_utf8=self.as_bytes()))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("CStringSpan(", self.as_bytes_with_nul(), ")")


comptime CStringSlice = CStringSpan
"""The older name of `CStringSpan`."""
