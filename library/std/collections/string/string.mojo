"""`String`, which owns its text."""

from std.builtin.debug_assert import _fail
from std.ffi import CStringSlice, CStringSpan, c_char
from std.format._utils import _write_pack
from std.hash import Hasher
from std.memory._heap import _enlarge
from std.memory._raw import _allocate_bytes, _release_bytes
from std.origin import _interior
from std.os import PathLike, abort
from std.sys._engine import _is_native
from std.sys.info import _has_feature, is_gpu

from ._algorithms import _concatenate, _repeat
from ._bytes import _Address, _Bytes, _bytes_of, _shifted_up
from ._parsing import atof, atol
from ._utf8 import (
    _encode,
    _encoded_width,
    _is_boundary,
    _replace_malformed,
    _require_utf8,
)
from .codepoint import ascii, chr, ord
from .format import _format
from .iterators import (
    BytesIter,
    CodepointSliceIter,
    CodepointsIter,
    GraphemeIndicesIter,
    GraphemeSliceIter,
)

# A narrow address does not keep all the bytes of its field.
comptime _INLINE_START: Int = 8 if _has_feature["address.32"] else 0
comptime _INLINE_CAPACITY = 23 - _INLINE_START
comptime _EMPTY_INLINE = -0x8000_0000_0000_0000
comptime _INLINE_LENGTH_SHIFT = 56
comptime _INLINE_TEXT_BITS = (1 << _INLINE_LENGTH_SHIFT) - 1
comptime _COUNT_SIZE = 8


struct String(
    Boolable,
    Comparable,
    Defaultable,
    FloatableRaising,
    Hashable,
    ImplicitlyCopyable,
    IntableRaising,
    Iterable,
    PathLike,
    Sized,
    Writable,
    Writer,
):
    """UTF-8 text that can grow. Copies are cheap: they share until one is changed."""

    # The sign of `_capacity` tells three forms apart:
    # - Zero: `_address` points at constant text.
    # - Positive: it points at a heap buffer of that size, which follows an atomic count of its owners.
    # - Negative: the text fills the first 23 bytes of the struct, and the last byte is 0x80 plus its length.
    var _address: _Address
    var _length: Int
    var _capacity: Int

    comptime __move_ctor_is_trivial = True

    comptime INLINE_CAPACITY: Int = _INLINE_CAPACITY
    """The most bytes that are held without allocating."""

    comptime FLAG_IS_INLINE: Int = _EMPTY_INLINE
    """The bit of the last word that is set if the text lies in the string itself."""

    comptime INLINE_LENGTH_START: Int = _INLINE_LENGTH_SHIFT
    """Where the length of such a text starts in that word."""

    comptime INLINE_LENGTH_MASK: Int = 0x1F << _INLINE_LENGTH_SHIFT
    """The bits of that length."""

    comptime REF_COUNT_SIZE: Int = _COUNT_SIZE
    """The size of the count of owners, which precedes a text on the heap."""

    comptime ASCII_LOWERCASE = "abcdefghijklmnopqrstuvwxyz"
    """The letters `a` to `z`."""
    comptime ASCII_UPPERCASE = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    """The letters `A` to `Z`."""
    comptime ASCII_LETTERS = Self.ASCII_LOWERCASE + Self.ASCII_UPPERCASE
    """The letters `a` to `z`, then `A` to `Z`."""
    comptime DIGITS = "0123456789"
    """The decimal digits, `0` to `9`."""
    comptime HEX_DIGITS = Self.DIGITS + "abcdefABCDEF"
    """The hexadecimal digits: `0` to `9`, `a` to `f` and `A` to `F`."""
    comptime OCT_DIGITS = "01234567"
    """The octal digits, `0` to `7`."""
    comptime PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
    """The 32 visible ASCII characters that are neither letters nor digits."""
    comptime PRINTABLE = (
        Self.DIGITS + Self.ASCII_LETTERS + Self.PUNCTUATION + " \t\n\r\v\f"
    )
    """The ASCII digits, letters and punctuation, then the six whitespace characters."""

    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = GraphemeSliceIter[iterable_origin]
    """The type of the iterator, which gives one grapheme cluster at a time."""

    @always_inline("builtin")
    def __init__(out self):
        """The empty string."""
        self._address = _Address(integer=0)
        self._length = 0
        self._capacity = _EMPTY_INLINE

    @implicit
    @always_inline("builtin")
    def __init__(out self, literal: StringLiteral, /):
        """Refers to a literal's text, without allocating."""
        self._address = literal._view().data
        self._length = literal._view().length
        self._capacity = 0

    @implicit
    @always_inline("builtin")
    def __init__(out self, text: StaticString, /):
        """Refers to constant text, without allocating."""
        self._address = text._bytes.data
        self._length = text._bytes.length
        self._capacity = 0

    @always_inline
    def __init__(out self, text: StringSpan, /):
        """Copies borrowed text."""
        self = Self(_copying=text._bytes)

    def __init__[
        *Ts: Writable
    ](out self, *values: *Ts, sep: StaticString = "", end: StaticString = ""):
        """The text of the values, with `sep` between them and `end` after."""
        self = Self()
        _write_pack[*Ts](self, values._elements, sep._bytes)
        if end._bytes.length > 0:
            self._append(end._bytes)

    def __init__(out self, *, capacity: Int):
        """An empty string with room for `capacity` bytes."""
        self = Self()
        if capacity > _INLINE_CAPACITY:
            self._address = _allocate_text(capacity)
            self._capacity = capacity

    def __init__(out self, *, capacity_bytes: Int):
        """An empty string with room for `capacity_bytes` bytes."""
        self = Self(capacity=capacity_bytes)

    def __init__(out self, *, unsafe_uninit_length: Int):
        """A string whose bytes the caller fills in through `unsafe_ptr_mut`."""
        self = Self(capacity=unsafe_uninit_length)
        self._set_length(unsafe_uninit_length)

    def __init__(out self, *, _copying: _Bytes):
        self = Self(capacity=_copying.length)
        self._append(_copying)

    def __init__(out self, *, unsafe_from_utf8: Span[Byte, _]):
        """Copies bytes that must be valid UTF-8."""
        self = Self(_copying=_bytes_of(unsafe_from_utf8))

    def __init__(out self, *, from_utf8: Span[Byte, _]) raises:
        """Copies bytes, raising unless they are valid UTF-8."""
        _require_utf8(_bytes_of(from_utf8), "Cannot construct a String from invalid UTF-8 data")
        self = Self(_copying=_bytes_of(from_utf8))

    def __init__(out self, *, from_utf8_lossy: Span[Byte, _]):
        """Copies bytes, with U+FFFD in place of whatever is not valid UTF-8."""
        self = _replace_malformed(_bytes_of(from_utf8_lossy))

    def __init__(out self, *, unsafe_from_utf8_ptr: Pointer[Byte, _]):
        """Copies valid UTF-8 up to a NUL."""
        self = Self(
            _copying=_Address(unsafe_from_utf8_ptr._mlir_value).until_nul()
        )

    def __init__(out self, *, unsafe_from_utf8_ptr: Pointer[c_char, _]):
        """Copies valid UTF-8 up to a NUL."""
        self = Self(
            _copying=_Address(unsafe_from_utf8_ptr._mlir_value).until_nul()
        )

    def __init__(out self, *, copy: Self):
        self._address = copy._address
        self._length = copy._length
        self._capacity = copy._capacity
        if copy._capacity > 0:
            _ = __mlir_op.`atomic.update`[
                operation="add", ordering="monotonic"
            ](Int(1)._mlir_value, (copy._address + -_COUNT_SIZE)._mlir_value)

    def __deinit__(deinit self):
        """Releases its heap buffer, if it has one."""
        if self._capacity > 0:
            _release_text(self._address, self._capacity)

    @always_inline
    def _is_inline(self) -> Bool:
        return self._capacity < 0

    @always_inline
    def _is_ref_counted(self) -> Bool:
        return self._capacity > 0

    def _has_nul_terminator(self) -> Bool:
        """Whether a NUL is known to follow the text. Only a constant's can be relied on."""
        return self._capacity == 0 and self._address[self._length] == 0

    @always_inline
    def _data(self) -> _Address:
        if self._capacity < 0:
            return _Address(__address_of(self)) + _INLINE_START
        return self._address

    @always_inline
    def _view(self) -> _Bytes:
        return _Bytes(self._data(), self.byte_length())

    @always_inline
    def _span(self) -> StringSpan[origin_of(self)]:
        return StringSpan[origin_of(self)](_unchecked=self._view())

    @always_inline
    def _set_length(mut self, length: Int):
        if self._capacity < 0:
            # The whole word is written, since reading it would otherwise wait for the byte to reach the cache.
            self._capacity = self._capacity & _INLINE_TEXT_BITS | (length | 0x80) << _INLINE_LENGTH_SHIFT
        else:
            self._length = length

    @always_inline
    def _make_writable(mut self, capacity: Int) -> _Address:
        """The address of at least `capacity` bytes that no other string shares."""
        if self._capacity < 0:
            if capacity <= _INLINE_CAPACITY:
                return _Address(__address_of(self)) + _INLINE_START
        elif self._owns_room_for(capacity):
            return self._address
        self._reallocate(capacity)
        return self._data()

    @always_inline
    def _owns_room_for(self, capacity: Int) -> Bool:
        return self._capacity > 0 and capacity <= self._capacity and _is_sole_owner(self._address)

    @no_inline
    def _reallocate(mut self, needed: Int):
        var length = self.byte_length()
        var capacity = needed if needed > length else length
        # Doubling keeps repeated appends linear.
        if capacity > _INLINE_CAPACITY and length < needed < 2 * length:
            capacity = 2 * length
        # The allocator rounds up to whole words anyway.
        if capacity > _INLINE_CAPACITY:
            capacity += -capacity & 7
        comptime if not is_gpu():
            if self._capacity > 0 and _is_sole_owner(self._address):
                self._address = _resize_text(self._address, length, capacity)
                self._capacity = capacity
                return
        var fresh = Self(capacity=capacity)
        fresh._data().copy_from(self._view())
        # The view keeps nothing alive, so `self` has to be used after the copy.
        fresh._set_length(self.byte_length())
        self = fresh^

    @no_inline
    def _append(mut self, bytes: _Bytes):
        """The bytes may be some of the string's own."""
        var length = self.byte_length()
        var total = length + bytes.length
        if self._capacity < 0 and total <= _INLINE_CAPACITY:
            if _is_native():
                self._append_by_words(length, bytes)
            else:
                (self._data() + length).copy_from(bytes)
                self._set_length(total)
        elif self._owns_room_for(total):
            (self._address + length).copy_short_from(bytes)
            self._length = total
        else:
            self._grow_and_append(bytes)

    @always_inline
    def _append_by_words(mut self, length: Int, bytes: _Bytes):
        """Writes only whole words of the struct, so that a processor can read any of them back at once."""
        var words = _Address(__address_of(self)) + _INLINE_START
        var at = length & -8
        var kept = length & 7
        var carried = words.load[DType.uint64, 1](at) & (_shifted_up(1, kept) - 1)
        var rest = bytes
        while rest.length > 0:
            var word = rest.word()
            words.store(at, carried | _shifted_up(word, kept))
            carried = (word >> 8) >> (56 - 8 * kept).cast[DType.uint64]()
            rest = rest.skip(8)
            at += 8
        if at < length + bytes.length:
            words.store(at, carried)
        self._capacity = self._capacity & _INLINE_TEXT_BITS | (length + bytes.length | 0x80) << _INLINE_LENGTH_SHIFT

    @no_inline
    def _grow_and_append(mut self, bytes: _Bytes):
        var length = self.byte_length()
        var offset = bytes.data.integer() - self._data().integer()
        var data = self._make_writable(length + bytes.length)
        # Bytes of its own have moved with it.
        (data + length).copy_from(_Bytes(data + offset, bytes.length) if 0 <= offset < length else bytes)
        self._set_length(length + bytes.length)

    def _append_byte(mut self, byte: Int):
        var length = self.byte_length()
        self._make_writable(length + 1).set(length, byte)
        self._set_length(length + 1)

    def _append_code(mut self, code: Int):
        var length = self.byte_length()
        var total = length + _encoded_width(code)
        _ = _encode(code, self._make_writable(total) + length)
        self._set_length(total)

    def _terminated(mut self) -> _Address:
        """The address of the text, with a NUL put after it."""
        var length = self.byte_length()
        var data = self._make_writable(length + 1)
        data.set(length, 0)
        return data

    @always_inline
    def byte_length(self) -> Int:
        """The number of bytes."""
        if self._capacity < 0:
            return (self._capacity >> _INLINE_LENGTH_SHIFT) & 0x1F
        return self._length

    @always_inline
    def __len__(self) -> Int:
        """The length in bytes, not in characters."""
        return self.byte_length()

    @always_inline
    def __bool__(self) -> Bool:
        """Whether it is not empty."""
        return self.byte_length() > 0

    def capacity(self) -> Int:
        """How many bytes fit before the string must grow."""
        if self._capacity < 0:
            return _INLINE_CAPACITY
        return self._capacity if self._capacity > 0 else self._length

    def capacity_bytes(self) -> Int:
        """How many bytes fit before the string must grow."""
        return self.capacity()

    def reserve(mut self, new_capacity: Int):
        """Makes room for `new_capacity` bytes in all."""
        if new_capacity > self.capacity():
            self._reallocate(new_capacity)

    def reserve_bytes(mut self, new_capacity: Int):
        """Makes room for `new_capacity` bytes in all."""
        self.reserve(new_capacity)

    def resize(mut self, length: Int, fill_byte: UInt8 = 0):
        """Cuts the string to `length` bytes, or pads it with an ASCII byte."""
        if fill_byte >= 0x80:
            abort("Fill byte is the start of a multi-byte character.")
        var old_length = self.byte_length()
        self.resize(unsafe_uninit_length=length)
        if length > old_length:
            (self._data() + old_length).fill(fill_byte, length - old_length)

    def resize(mut self, *, unsafe_uninit_length: Int):
        """Sets the length in bytes. The caller fills in any new ones."""
        var length = unsafe_uninit_length
        if length > self.byte_length():
            _ = self._make_writable(length)
        elif length < 0 or not _is_boundary(self._view(), length):
            abort("the length ", length, " does not lie on a codepoint boundary.")
        self._set_length(length)

    def set_byte_length(mut self, new_len: Int):
        """Sets the length after bytes have been written through `unsafe_ptr_mut`. Aborts if they do not fit."""
        if UInt(new_len) > UInt(self.capacity()):
            abort("the length ", new_len, " is outside a string with room for ", self.capacity(), " bytes")
        self._set_length(new_len)

    def append(mut self, codepoint: Codepoint):
        """Adds one codepoint at the end."""
        self._append_code(Int(codepoint))

    @__removed("1.1")
    @deprecated("call 'String' itself")
    @staticmethod
    def `String.write`[*Ts: Writable](*values: *Ts, sep: StaticString = "", end: StaticString = "") -> Self:
        return Self(*values, sep=sep, end=end)

    @always_inline
    def write_string(mut self, string: StringSpan):
        """Adds text at the end."""
        self._append(string._bytes)

    @always_inline
    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(self._view().text())

    def write_repr_to(self, mut writer: Some[Writer]):
        self._span().write_repr_to(writer)

    @always_inline
    def __hash__(self, mut hasher: Some[Hasher]):
        self._span().__hash__(hasher)

    def __fspath__(self) -> String:
        return self

    def __int__(self) raises -> Int:
        """Reads the text as a decimal integer, as `atol` does; raises if it is not one."""
        return atol(self._span())

    def __float__(self) raises -> Float64:
        """Reads the text as a `Float64`, as `atof` does; raises if it is not a number."""
        return atof(self._span())

    @always_inline
    def unsafe_ptr(self) -> Pointer[Byte, origin_of(self)]:
        """A pointer to the bytes, which need not end in a NUL."""
        return self._data().pointer[origin_of(self)]()

    def unsafe_ptr_mut(
        mut self, capacity: Int = 0
    ) -> Pointer[Byte, origin_of(self)]:
        """A pointer for changing the bytes, with room for at least `capacity`."""
        return self._make_writable(capacity).pointer[origin_of(self)]()

    @always_inline
    def as_bytes(self) -> Span[Byte, _interior[origin_of(self)]]:
        """The UTF-8 bytes."""
        return self._view().span[origin_of(self)]()

    def unsafe_as_bytes_mut(mut self) -> Span[Byte, origin_of(self)]:
        """The bytes, for changes that keep them valid UTF-8."""
        _ = self._make_writable(0)
        return self._view().span[origin_of(self)]()

    @deprecated(use=unsafe_as_bytes_mut)
    def as_bytes_mut(mut self) -> Span[Byte, origin_of(self)]:
        """A deprecated name for `unsafe_as_bytes_mut`."""
        return self.unsafe_as_bytes_mut()

    def as_c_string_slice(mut self) -> CStringSpan[ImmOrigin(origin_of(self))]:
        """The older name of `as_c_string_span`."""
        return self.as_c_string_span()

    def as_c_string_span(mut self) -> CStringSpan[ImmOrigin(origin_of(self))]:
        """The text with a NUL after it, for C functions."""
        var data = self._terminated().pointer[ImmOrigin(origin_of(self))]()
        return CStringSpan(unsafe_from_ptr=data.unsafe_bitcast[c_char]())

    @__removed("1.1")
    @deprecated("use 'StringSpan(text)'")
    def as_string_slice(self) -> StringSpan[origin_of(self)]:
        return self._span()

    @always_inline
    def __add__(self, other: StringSpan[mut=False, _]) -> String:
        """A new string of this text followed by `other`."""
        return self._followed_by(other._bytes)

    @no_inline
    def _followed_by(self, bytes: _Bytes, out result: String):
        var length = self.byte_length()
        if _is_native() and self._capacity < 0 and length + bytes.length <= _INLINE_CAPACITY:
            result = self
            result._append_by_words(length, bytes)
        else:
            result = _concatenate(self._view(), bytes)

    @always_inline
    def __radd__(self, other: StringSpan[mut=False, _]) -> String:
        """A new string of `other` followed by this text."""
        return _concatenate(other._bytes, self._view())

    @always_inline
    @__accepts_overlap
    def __iadd__(mut self, other: StringSpan[mut=False, _]):
        """Appends `other`."""
        self._append(other._bytes)

    def __mul__(self, count: Int) -> String:
        """A new string of the text repeated `count` times; empty if `count` is not positive."""
        return _repeat(self._view(), count)

    @always_inline
    def __eq__(self, other: Self) -> Bool:
        return self._view().equals(other._view())

    @always_inline
    def __eq__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._view().equals(other._bytes)

    @always_inline
    def __ne__(self, other: Self) -> Bool:
        """Whether the bytes of the two differ."""
        return not self._view().equals(other._view())

    @always_inline
    def __ne__(self, other: StringSpan[mut=False, _]) -> Bool:
        return not self._view().equals(other._bytes)

    @always_inline
    def __lt__(self, other: Self) -> Bool:
        """Whether it sorts before `other`, comparing bytes."""
        return self._view().compare(other._view()) < 0

    @always_inline
    def __lt__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._view().compare(other._bytes) < 0

    @always_inline
    def __le__(self, other: Self) -> Bool:
        """Whether it sorts before `other` or equals it, comparing bytes."""
        return self._view().compare(other._view()) <= 0

    @always_inline
    def __le__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._view().compare(other._bytes) <= 0

    @always_inline
    def __gt__(self, other: Self) -> Bool:
        """Whether it sorts after `other`, comparing bytes."""
        return self._view().compare(other._view()) > 0

    @always_inline
    def __gt__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._view().compare(other._bytes) > 0

    @always_inline
    def __ge__(self, other: Self) -> Bool:
        """Whether it sorts after `other` or equals it, comparing bytes."""
        return self._view().compare(other._view()) >= 0

    @always_inline
    def __ge__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._view().compare(other._bytes) >= 0

    @always_inline
    def __contains__(self, substr: StringSpan[mut=False, _]) -> Bool:
        """Whether `substr` occurs in it; the empty string always does."""
        return self._span().__contains__(substr)

    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return GraphemeSliceIter[origin_of(self)](self._view())

    def __reversed__(self) -> GraphemeSliceIter[origin_of(self), False]:
        """An iterator over the grapheme clusters, from last to first."""
        return self.graphemes_reversed()

    def format[*Ts: Writable](self, *args: *Ts) raises -> String:
        """Puts the arguments in place of `{}`, `{0}` or `{!r}`."""
        return _format[*Ts](self._view(), args._elements)

    @always_inline
    def __getitem__[I: Indexer, //](self, *, byte: I) -> StringSpan[_interior[origin_of(self)]]:
        """The codepoint that starts at a byte offset."""
        return self._span()[byte=byte]

    @always_inline
    def __getitem__(self, *, byte: ContiguousSlice) -> StringSpan[_interior[origin_of(self)]]:
        """The text between two byte offsets, which must be codepoint boundaries."""
        return self._span()[byte=byte]

    @always_inline
    def __getitem__[I: Indexer, //](self, *, codepoint: I) -> StringSpan[_interior[origin_of(self)]]:
        """One codepoint, found by counting from the start."""
        return self._span()[codepoint=codepoint]

    @always_inline
    def __getitem__(self, *, codepoint: ContiguousSlice) -> StringSpan[_interior[origin_of(self)]]:
        """A range of codepoints, found by counting from the start."""
        return self._span()[codepoint=codepoint]

    @always_inline
    def __getitem__[I: Indexer, //](self, *, grapheme: I) -> StringSpan[_interior[origin_of(self)]]:
        """One grapheme cluster, found by counting from the start."""
        return self._span()[grapheme=grapheme]

    @always_inline
    def __getitem__(self, *, grapheme: ContiguousSlice) -> StringSpan[_interior[origin_of(self)]]:
        """As much of a range of grapheme clusters as there is."""
        return self._span()[grapheme=grapheme]

    @always_inline
    def count_codepoints(self) -> Int:
        """The number of codepoints."""
        return self._span().count_codepoints()

    @always_inline
    def count_graphemes(self) -> Int:
        """The number of grapheme clusters, the characters that a reader sees."""
        return self._span().count_graphemes()

    @always_inline
    def is_codepoint_boundary(self, offset: Int) -> Bool:
        """Whether a codepoint starts, or the text ends, at a byte offset."""
        return self._span().is_codepoint_boundary(offset)

    @always_inline
    def bytes(self) -> BytesIter[origin_of(self)]:
        """Iterates over the bytes."""
        return self._span().bytes()

    @always_inline
    def codepoints(self) -> CodepointsIter[origin_of(self)]:
        """Iterates over the codepoints."""
        return self._span().codepoints()

    @always_inline
    def codepoint_slices(self) -> CodepointSliceIter[origin_of(self)]:
        """Iterates over the codepoints, each as text."""
        return self._span().codepoint_slices()

    @always_inline
    def codepoint_slices_reversed(self) -> CodepointSliceIter[origin_of(self), False]:
        """Iterates backwards over the codepoints, each as text."""
        return self._span().codepoint_slices_reversed()

    @always_inline
    def graphemes(self) -> GraphemeSliceIter[origin_of(self)]:
        """Iterates over the grapheme clusters."""
        return self._span().graphemes()

    @always_inline
    def graphemes_reversed(self) -> GraphemeSliceIter[origin_of(self), False]:
        """Iterates backwards over the grapheme clusters."""
        return self._span().graphemes_reversed()

    @always_inline
    def grapheme_indices(self) -> GraphemeIndicesIter[origin_of(self)]:
        """Iterates over the grapheme clusters, each after its byte offset."""
        return self._span().grapheme_indices()

    @always_inline
    def split_at_grapheme(
        self, count: Int
    ) -> Tuple[StringSpan[origin_of(self)], StringSpan[origin_of(self)]]:
        """The first `count` grapheme clusters, and the rest."""
        return self._span().split_at_grapheme(count)

    @always_inline
    def find(self, substr: StringSpan[mut=False, _], start: Int = 0) -> Int:
        """The byte offset of the first `substr` from `start` on, or -1."""
        return self._span().find(substr, start)

    @always_inline
    def rfind(self, substr: StringSpan[mut=False, _], start: Int = 0) -> Int:
        """The byte offset of the last `substr` from `start` on, or -1."""
        return self._span().rfind(substr, start)

    @always_inline
    def count(self, substr: StringSpan[mut=False, _]) -> Int:
        """How often `substr` occurs without overlapping."""
        return self._span().count(substr)

    @always_inline
    def startswith(self, prefix: StringSpan[mut=False, _], start: Int = 0, end: Int = -1) -> Bool:
        """Whether the bytes from `start` to `end` begin with `prefix`."""
        return self._span().startswith(prefix, start, end)

    @always_inline
    def endswith(self, suffix: StringSpan[mut=False, _], start: Int = 0, end: Int = -1) -> Bool:
        """Whether the bytes from `start` to `end` finish with `suffix`."""
        return self._span().endswith(suffix, start, end)

    @always_inline
    def removeprefix(self, prefix: StringSpan[mut=False, _]) -> StringSpan[origin_of(self)]:
        """The text without `prefix`, if it starts with that."""
        return self._span().removeprefix(prefix)

    @always_inline
    def removesuffix(self, suffix: StringSpan[mut=False, _]) -> StringSpan[origin_of(self)]:
        """The text without `suffix`, if it ends with that."""
        return self._span().removesuffix(suffix)

    @always_inline
    def strip(self) -> StringSpan[_interior[origin_of(self)]]:
        """The text without ASCII whitespace at either end."""
        return self._span().strip()

    @always_inline
    def strip(self, chars: StringSpan[mut=False, _]) -> StringSpan[_interior[origin_of(self)]]:
        """The text without any of `chars` at either end."""
        return self._span().strip(chars)

    @always_inline
    def lstrip(self) -> StringSpan[_interior[origin_of(self)]]:
        """The text without leading ASCII whitespace."""
        return self._span().lstrip()

    @always_inline
    def lstrip(self, chars: StringSpan[mut=False, _]) -> StringSpan[_interior[origin_of(self)]]:
        """The text without any of `chars` at its start."""
        return self._span().lstrip(chars)

    @always_inline
    def rstrip(self) -> StringSpan[_interior[origin_of(self)]]:
        """The text without trailing ASCII whitespace."""
        return self._span().rstrip()

    @always_inline
    def rstrip(self, chars: StringSpan[mut=False, _]) -> StringSpan[_interior[origin_of(self)]]:
        """The text without any of `chars` at its end."""
        return self._span().rstrip(chars)

    @always_inline
    def split(
        self, sep: StringSpan[mut=False, _], maxsplit: Int = -1
    ) -> List[StringSpan[origin_of(self)]]:
        """The parts between occurrences of `sep`, cutting at most `maxsplit` times unless that is negative."""
        return self._span().split(sep, maxsplit)

    @always_inline
    def split(self, sep: NoneType = None, maxsplit: Int = -1) -> List[StringSpan[origin_of(self)]]:
        """The words between runs of whitespace, cutting at most `maxsplit` times unless that is negative."""
        return self._span().split(sep, maxsplit)

    @always_inline
    def splitlines(self, keepends: Bool = False) -> List[StringSpan[origin_of(self)]]:
        """The lines, with their endings if `keepends`."""
        return self._span().splitlines(keepends)

    @always_inline
    def join[T: Writable, //](self, elems: Span[T, _]) -> String:
        """The text of the elements, with this text between them."""
        return self._span().join(elems)

    @always_inline
    def join[T: Movable & Writable, //](self, elems: List[T]) -> String:
        """The text of the elements, with this text between them."""
        return self._span().join(elems)

    @always_inline
    def replace(self, old: StringSpan[mut=False, _], new: StringSpan[mut=False, _]) -> String:
        """A copy with `new` in place of every `old`."""
        return self._span().replace(old, new)

    @always_inline
    def lower(self) -> String:
        """A copy in lower case."""
        return self._span().lower()

    @always_inline
    def upper(self) -> String:
        """A copy in upper case."""
        return self._span().upper()

    @always_inline
    def islower(self) -> Bool:
        """Whether there are cased letters, all in lower case."""
        return self._span().islower()

    @always_inline
    def isupper(self) -> Bool:
        """Whether there are cased letters, all in upper case."""
        return self._span().isupper()

    @always_inline
    def isspace(self) -> Bool:
        """Whether the text is whitespace, and not empty."""
        return self._span().isspace()

    @always_inline
    def is_ascii_whitespace(self) -> Bool:
        """The name of `isspace` since Mojo 1.2."""
        return self._span().isspace()

    @always_inline
    def is_ascii_digit(self) -> Bool:
        """Whether the text is made of `0` to `9`, and not empty."""
        return self._span().is_ascii_digit()

    @always_inline
    def is_ascii_printable(self) -> Bool:
        """Whether every character is printable ASCII."""
        return self._span().is_ascii_printable()

    @always_inline
    def ascii_rjust(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on the left to `width` bytes."""
        return self._span().ascii_rjust(width, fillchar)

    @always_inline
    def ascii_ljust(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on the right to `width` bytes."""
        return self._span().ascii_ljust(width, fillchar)

    @always_inline
    def ascii_center(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on both sides to `width` bytes."""
        return self._span().ascii_center(width, fillchar)


@always_inline
def _text_in(block: __mlir_type.pointer) -> _Address:
    """Gives a block one owner, and returns where its text starts."""
    if _Address(block).integer() == 0:
        _fail("ABORT: out of memory for a string\n"._view())
    __mlir_op.`memory.store`(Int(1), block)
    return _Address(block) + _COUNT_SIZE


@no_inline
def _allocate_text(capacity: Int) -> _Address:
    return _text_in(_allocate_bytes(capacity + _COUNT_SIZE, _COUNT_SIZE))


def _resize_text(text: _Address, length: Int, capacity: Int) -> _Address:
    return _text_in(_enlarge((text + -_COUNT_SIZE)._mlir_value, length + _COUNT_SIZE, capacity + _COUNT_SIZE))


@always_inline
def _is_sole_owner(text: _Address) -> Bool:
    var owners = __mlir_op.`atomic.load`[
        ordering="acquire", _type=__mlir_type.index
    ]((text + -_COUNT_SIZE)._mlir_value)
    return Int(mlir_value=owners) == 1


@no_inline
def _release_text(text: _Address, capacity: Int):
    var block = (text + -_COUNT_SIZE)._mlir_value
    # Nobody can be copying from a sole owner, which spares the locked instruction.
    if not _is_sole_owner(text):
        var owners = __mlir_op.`atomic.update`[
            operation="sub", ordering="acq_rel"
        ](Int(1)._mlir_value, block)
        if Int(mlir_value=owners) != 1:
            return
    _release_bytes(block, capacity + _COUNT_SIZE)


def _calc_initial_buffer_size_int32(number: Int) -> Int:
    """The number of decimal digits."""
    return UInt32(number)._decimal_digit_count()


def _calc_initial_buffer_size_int64(number: UInt64) -> Int:
    """The number of decimal digits."""
    return number._decimal_digit_count()
