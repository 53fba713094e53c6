"""Searches in bytes, under the private names by which programs borrow them from Modular's library."""

from ._algorithms import _find
from ._bytes import _bytes_of
from ._scan import _find_byte, _rfind_byte


def _pointer_into(bytes: Span[Byte, _], offset: Int) -> OptionalPointer[Byte, bytes.origin]:
    if offset < 0:
        return None
    return bytes.unsafe_ptr().unsafe_offset(offset)


def _memchr(haystack: Span[Byte, _], byte: Byte) -> OptionalPointer[Byte, haystack.origin]:
    """The first such byte."""
    return _pointer_into(haystack, _find_byte(_bytes_of(haystack), Int(byte)))


def _memrchr(haystack: Span[Byte, _], byte: Byte) -> OptionalPointer[Byte, haystack.origin]:
    """The last such byte."""
    return _pointer_into(haystack, _rfind_byte(_bytes_of(haystack), Int(byte)))


def _memmem(haystack: Span[Byte, _], needle: Span[mut=False, Byte, _]) -> OptionalPointer[Byte, haystack.origin]:
    """The first occurrence."""
    return _pointer_into(haystack, _find(_bytes_of(haystack), _bytes_of(needle), 0))


def _memrmem(haystack: Span[Byte, _], needle: Span[mut=False, Byte, _]) -> OptionalPointer[Byte, haystack.origin]:
    """The last occurrence. An empty needle is found at the start, as by `_memmem`."""
    return _pointer_into(haystack, _find[backward=True](_bytes_of(haystack), _bytes_of(needle), 0) if needle else 0)
