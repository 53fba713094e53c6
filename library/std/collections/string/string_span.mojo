"""`StringSpan`, which borrows its text."""

from std.builtin.debug_assert import _abort_at, _caller, _check_bounds
from std.builtin.string_literal import _static_text
from std.ffi import CStringSpan, c_char
from std.hash import Hasher
from std.os import PathLike
from std.sys._text import _primitive_text

from ._algorithms import (
    _all_between,
    _concatenate,
    _count,
    _find,
    _line_break_width,
    _lstrip,
    _lstrip_spaces,
    _pad,
    _quote,
    _repeat,
    _replace,
    _rstrip,
    _rstrip_spaces,
    _skip_spaces,
    _window,
)
from ._bytes import _Address, _Bytes, _bytes_of
from ._graphemes import _count_graphemes, _grapheme_end, _skip_graphemes
from ._search import _memchr, _memmem, _memrchr, _memrmem
from ._splitting import _Parts, _split_at_byte, _split_at_text, _split_lines, _split_words
from ._unicode import _change_case, _has_only_case
from ._utf8 import (
    _count_codepoints,
    _is_boundary,
    _is_continuation,
    _require_utf8,
    _skip_codepoints,
    _width_at,
)
from .format import _format
from .iterators import (
    BytesIter,
    CodepointSliceIter,
    CodepointsIter,
    GraphemeIndicesIter,
    GraphemeSliceIter,
)

comptime ImmStringSpan[origin: ImmOrigin] = StringSpan[origin]
"""A view of text that cannot change it."""

@__removed("1.2")
@deprecated("use 'StringSpan'")
comptime MutStringSpan[origin: MutOrigin] = StringSpan[origin]

@__removed("1.2")
@deprecated("use 'StringSpan'")
comptime MutStringSlice[origin: MutOrigin] = StringSpan[origin]

comptime ImmStringSlice = ImmStringSpan
"""The earlier name of `ImmStringSpan`."""

comptime StringSlice = StringSpan
"""The earlier name of `StringSpan`."""

comptime StaticString = StringSpan[ImmStaticOrigin]
"""Text that lasts as long as the program."""


struct StringSpan[mut: Bool, //, origin: Origin[mut=mut]](
    Boolable,
    Comparable,
    Defaultable,
    FloatableRaising,
    Hashable,
    IntableRaising,
    Iterable,
    PathLike,
    Sized,
    TrivialRegisterPassable,
    Writable,
):
    """A view of UTF-8 text that `origin` owns."""

    var _bytes: _Bytes

    comptime Immutable = StringSpan[ImmOrigin(Self.origin)]
    """The same view under an immutable origin."""

    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = GraphemeSliceIter[Self.origin]
    """The type of the iterator, which gives one grapheme cluster at a time."""

    @always_inline("builtin")
    def __init__(out self):
        """An empty view."""
        self._bytes = ""._view()

    @always_inline("builtin")
    def __init__(out self, *, _unchecked: _Bytes):
        self._bytes = _unchecked

    @implicit
    @always_inline("builtin")
    def __init__(out self: StaticString, literal: StringLiteral, /):
        """Views a literal."""
        self._bytes = literal._view()

    @always_inline("builtin")
    def __init__(out self, literal: StringLiteral, /) where not Self.mut:
        """Views a literal under any immutable origin, all of which it outlives."""
        self._bytes = literal._view()

    @always_inline("builtin")
    def __init__(out self, other: Self, /):
        self._bytes = other._bytes

    @implicit
    @always_inline
    def __init__(out self, ref[Self.origin] string: String, /):
        """Views a string."""
        self._bytes = string._view()

    @always_inline
    def __init__(out self, *, unsafe_from_utf8: Span[Byte, Self.origin]):
        """Views bytes that must be valid UTF-8."""
        self._bytes = _bytes_of(unsafe_from_utf8)

    # What `unsafe_ptr` and `as_bytes` give is immutable. The empty variadic ranks this below the constructor above.
    @always_inline
    def __init__(out self, *nothing: Never, unsafe_from_utf8: Span[Byte, ImmOrigin(Self.origin)]):
        self._bytes = _bytes_of(unsafe_from_utf8)

    def __init__(out self, *, from_utf8: Span[Byte, Self.origin]) raises:
        """Views bytes, raising unless they are valid UTF-8."""
        _require_utf8(_bytes_of(from_utf8), "StringSpan: buffer is not valid UTF-8")
        self._bytes = _bytes_of(from_utf8)

    def __init__[
        owner: ImmOrigin, //
    ](out self: StringSpan[owner], *, unsafe_from_utf8: CStringSpan[owner]):
        """Views a C string that must be valid UTF-8."""
        self._bytes = _Address(
            unsafe_from_utf8.unsafe_ptr()._mlir_value
        ).until_nul()

    def __init__(out self, *, unsafe_from_utf8_ptr: Pointer[Byte, Self.origin]):
        """Views valid UTF-8 up to a NUL."""
        self._bytes = _Address(unsafe_from_utf8_ptr._mlir_value).until_nul()

    def __init__(
        out self, *, unsafe_from_utf8_ptr: Pointer[c_char, Self.origin]
    ):
        """Views valid UTF-8 up to a NUL."""
        self._bytes = _Address(unsafe_from_utf8_ptr._mlir_value).until_nul()

    @always_inline
    def __init__(out self, *, ptr: Pointer[Byte, Self.origin], length: Int):
        """Views `length` bytes that must be valid UTF-8."""
        self._bytes = _Bytes(_Address(ptr._mlir_value), length)

    @always_inline("builtin")
    def _between(self, start: Int, end: Int) -> Self:
        return Self(_unchecked=self._bytes.between(start, end))

    @__was_field
    @always_inline
    def _slice(ref self) -> ref[self] Span[Byte, Self.origin]:
        """The two types are laid out alike."""
        return __place[Span[Byte, Self.origin], origin_of(self)](__address_of(self._bytes))

    @always_inline("builtin")
    def byte_length(self) -> Int:
        """The number of bytes."""
        return self._bytes.length

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The length in bytes, not in characters."""
        return self._bytes.length

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it is not empty."""
        return self._bytes.length > 0

    @always_inline
    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(self._bytes.text())

    def write_repr_to(self, mut writer: Some[Writer]):
        _quote(self._bytes, 0x27, only_ascii=False).write_to(writer)

    @always_inline
    def __hash__(self, mut hasher: Some[Hasher]):
        hasher._update_with_bytes(self._bytes.span[ImmUntrackedOrigin]())

    def __fspath__(self) -> String:
        return String(_copying=self._bytes)

    def __int__(self) raises -> Int:
        """Reads the text as a decimal integer, as `atol` does; raises if it is not one."""
        return atol(self)

    def __float__(self) raises -> Float64:
        """Reads the text as a `Float64`, as `atof` does; raises if it is not a number."""
        return atof(self)

    @always_inline
    def as_imm(self) -> Self.Immutable:
        """The same view under an immutable origin."""
        return Self.Immutable(_unchecked=self._bytes)

    @__removed("1.1")
    @deprecated("use 'as_imm'")
    def get_immutable(self) -> Self.Immutable:
        return self.as_imm()

    @always_inline
    def unsafe_ptr(self) -> Pointer[Byte, ImmOrigin(Self.origin)]:
        """A pointer to the bytes, which need not end in a NUL."""
        return self._bytes.data.pointer[ImmOrigin(Self.origin)]()

    @always_inline
    def as_bytes(self) -> Span[Byte, ImmOrigin(Self.origin)]:
        """The UTF-8 bytes."""
        return self._bytes.span[ImmOrigin(Self.origin)]()

    @always_inline
    def as_c_string_span(self: StaticString) -> CStringSpan[ImmStaticOrigin]:
        """The text for C functions. Aborts unless a NUL follows it, as one does a whole literal."""
        if self._bytes[self._bytes.length] != 0:
            _abort_at(_caller(), "a part of a constant text is not a C string; copy it to a 'String' first")
        return CStringSpan(unsafe_from_ptr=self.unsafe_ptr().unsafe_bitcast[c_char]())

    @always_inline
    def as_c_string_slice(self: StaticString) -> CStringSpan[ImmStaticOrigin]:
        """The older name of `as_c_string_span`."""
        return self.as_c_string_span()

    def __add__(self, other: StringSpan[mut=False, _]) -> String:
        """A new string of this text followed by `other`."""
        return _concatenate(self._bytes, other._bytes)

    def __mul__(self, count: Int) -> String:
        """A new string of the text repeated `count` times; empty if `count` is not positive."""
        return _repeat(self._bytes, count)

    @always_inline
    def __eq__(self, other: Self) -> Bool:
        return self._bytes.equals(other._bytes)

    @always_inline
    def __eq__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._bytes.equals(other._bytes)

    @always_inline
    def __ne__(self, other: Self) -> Bool:
        """Whether the bytes of the two differ."""
        return not self._bytes.equals(other._bytes)

    @always_inline
    def __ne__(self, other: StringSpan[mut=False, _]) -> Bool:
        return not self._bytes.equals(other._bytes)

    @always_inline
    def __lt__(self, other: Self) -> Bool:
        """Whether it sorts before `other`, comparing bytes."""
        return self._bytes.compare(other._bytes) < 0

    @always_inline
    def __lt__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._bytes.compare(other._bytes) < 0

    @always_inline
    def __le__(self, other: Self) -> Bool:
        """Whether it sorts before `other` or equals it, comparing bytes."""
        return self._bytes.compare(other._bytes) <= 0

    @always_inline
    def __le__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._bytes.compare(other._bytes) <= 0

    @always_inline
    def __gt__(self, other: Self) -> Bool:
        """Whether it sorts after `other`, comparing bytes."""
        return self._bytes.compare(other._bytes) > 0

    @always_inline
    def __gt__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._bytes.compare(other._bytes) > 0

    @always_inline
    def __ge__(self, other: Self) -> Bool:
        """Whether it sorts after `other` or equals it, comparing bytes."""
        return self._bytes.compare(other._bytes) >= 0

    @always_inline
    def __ge__(self, other: StringSpan[mut=False, _]) -> Bool:
        return self._bytes.compare(other._bytes) >= 0

    def __contains__(self, substr: StringSpan[mut=False, _]) -> Bool:
        """Whether `substr` occurs in it; the empty string always does."""
        return _find(self._bytes, substr._bytes, 0) >= 0

    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self.graphemes()

    def __reversed__(self) -> GraphemeSliceIter[Self.origin, False]:
        """An iterator over the grapheme clusters, from last to first."""
        return self.graphemes_reversed()

    def format[*Ts: Writable](self, *args: *Ts) raises -> String:
        """Puts the arguments in place of `{}`, `{0}` or `{!r}`."""
        return _format[*Ts](self._bytes, args._elements)

    @always_inline
    def __getitem__[I: Indexer, //](self, *, byte: I) -> Self:
        """The codepoint that starts at a byte offset."""
        var start = index(byte)
        _check_bounds(start, self._bytes.length)
        if _is_continuation(self._bytes[start]):
            _fail_inside_codepoint(_caller(), start)
        return self._between(start, start + _width_at(self._bytes, start))

    @always_inline
    def __getitem__(self, *, byte: ContiguousSlice) -> Self:
        """The text between two byte offsets, which must be codepoint boundaries."""
        var start = byte.start.or_else(0)
        var end = byte.end.or_else(self._bytes.length)
        if byte._counts_from_end:
            var extent = byte._within(self._bytes.length)
            start, end = extent.start, extent.start + extent.length
        return Self(_unchecked=_byte_range(self._bytes, start, end, _caller()))

    @always_inline
    def __getitem__[I: Indexer, //](self, *, codepoint: I) -> Self:
        """One codepoint, found by counting from the start."""
        var at = index(codepoint)
        return Self(
            _unchecked=_codepoint_range(self._bytes, at, at + 1, _caller())
        )

    @always_inline
    def __getitem__(self, *, codepoint: ContiguousSlice) -> Self:
        """A range of codepoints, found by counting from the start."""
        var start = codepoint.start.or_else(0)
        var end = (
            codepoint.end.value() if codepoint.end else self.count_codepoints()
        )
        return Self(
            _unchecked=_codepoint_range(self._bytes, start, end, _caller())
        )

    @always_inline
    def __getitem__[I: Indexer, //](self, *, grapheme: I) -> Self:
        """One grapheme cluster, found by counting from the start."""
        var at = index(grapheme)
        var start = _skip_graphemes(self._bytes, 0, at)
        if at < 0 or start == self._bytes.length:
            _check_bounds(at, self.count_graphemes())
        return self._between(start, _grapheme_end(self._bytes, start))

    def __getitem__(self, *, grapheme: ContiguousSlice) -> Self:
        """As much of a range of grapheme clusters as there is."""
        var first = max(grapheme.start.or_else(0), 0)
        var start = _skip_graphemes(self._bytes, 0, first)
        var count = grapheme.end.or_else(Int.MAX) - first
        return self._between(start, _skip_graphemes(self._bytes, start, count))

    def count_codepoints(self) -> Int:
        """The number of codepoints."""
        return _count_codepoints(self._bytes)

    def count_graphemes(self) -> Int:
        """The number of grapheme clusters, the characters that a reader sees."""
        return _count_graphemes(self._bytes)

    def is_codepoint_boundary(self, offset: Int) -> Bool:
        """Whether a codepoint starts, or the text ends, at a byte offset."""
        return 0 <= offset <= self._bytes.length and _is_boundary(
            self._bytes, offset
        )

    def bytes(self) -> BytesIter[Self.origin]:
        """Iterates over the bytes."""
        return BytesIter[Self.origin](self._bytes)

    def codepoints(self) -> CodepointsIter[Self.origin]:
        """Iterates over the codepoints."""
        return CodepointsIter[Self.origin](self._bytes)

    def codepoint_slices(self) -> CodepointSliceIter[Self.origin]:
        """Iterates over the codepoints, each as text."""
        return CodepointSliceIter[Self.origin](self._bytes)

    def codepoint_slices_reversed(self) -> CodepointSliceIter[Self.origin, False]:
        """Iterates backwards over the codepoints, each as text."""
        return CodepointSliceIter[Self.origin, False](self._bytes)

    def graphemes(self) -> GraphemeSliceIter[Self.origin]:
        """Iterates over the grapheme clusters."""
        return GraphemeSliceIter[Self.origin](self._bytes)

    def graphemes_reversed(self) -> GraphemeSliceIter[Self.origin, False]:
        """Iterates backwards over the grapheme clusters."""
        return GraphemeSliceIter[Self.origin, False](self._bytes)

    def grapheme_indices(self) -> GraphemeIndicesIter[Self.origin]:
        """Iterates over the grapheme clusters, each after its byte offset."""
        return GraphemeIndicesIter[Self.origin](self._bytes, 0)

    def split_at_grapheme(self, count: Int) -> Tuple[Self, Self]:
        """The first `count` grapheme clusters, and the rest."""
        var at = _skip_graphemes(self._bytes, 0, count)
        return (self._between(0, at), self._between(at, self._bytes.length))

    def find(self, substr: StringSpan[mut=False, _], start: Int = 0) -> Int:
        """The byte offset of the first `substr` from `start` on, or -1."""
        return _find(self._bytes, substr._bytes, start)

    def rfind(self, substr: StringSpan[mut=False, _], start: Int = 0) -> Int:
        """The byte offset of the last `substr` from `start` on, or -1."""
        return _find[backward=True](self._bytes, substr._bytes, start)

    def count(self, substr: StringSpan[mut=False, _]) -> Int:
        """How often `substr` occurs without overlapping."""
        return _count(self._bytes, substr._bytes)

    def startswith(self, prefix: StringSpan[mut=False, _], start: Int = 0, end: Int = -1) -> Bool:
        """Whether the bytes from `start` to `end` begin with `prefix`."""
        return _window(self._bytes, start, end).starts_with(prefix._bytes)

    def endswith(self, suffix: StringSpan[mut=False, _], start: Int = 0, end: Int = -1) -> Bool:
        """Whether the bytes from `start` to `end` finish with `suffix`."""
        return _window(self._bytes, start, end).ends_with(suffix._bytes)

    def removeprefix(self, prefix: StringSpan[mut=False, _]) -> Self:
        """The text without `prefix`, if it starts with that."""
        if not self._bytes.starts_with(prefix._bytes):
            return self
        return self._between(prefix._bytes.length, self._bytes.length)

    def removesuffix(self, suffix: StringSpan[mut=False, _]) -> Self:
        """The text without `suffix`, if it ends with that."""
        if not self._bytes.ends_with(suffix._bytes):
            return self
        return self._between(0, self._bytes.length - suffix._bytes.length)

    def strip(self) -> Self:
        """The text without ASCII whitespace at either end."""
        return Self(_unchecked=_rstrip_spaces(_lstrip_spaces(self._bytes)))

    def strip(self, chars: StringSpan[mut=False, _]) -> Self:
        """The text without any of `chars` at either end."""
        return self.lstrip(chars).rstrip(chars)

    def lstrip(self) -> Self:
        """The text without leading ASCII whitespace."""
        return Self(_unchecked=_lstrip_spaces(self._bytes))

    def lstrip(self, chars: StringSpan[mut=False, _]) -> Self:
        """The text without any of `chars` at its start."""
        return Self(_unchecked=_lstrip(self._bytes, chars._bytes))

    def rstrip(self) -> Self:
        """The text without trailing ASCII whitespace."""
        return Self(_unchecked=_rstrip_spaces(self._bytes))

    def rstrip(self, chars: StringSpan[mut=False, _]) -> Self:
        """The text without any of `chars` at its end."""
        return Self(_unchecked=_rstrip(self._bytes, chars._bytes))

    def split(self, sep: StringSpan[mut=False, _], maxsplit: Int = -1) -> List[Self]:
        """The parts between occurrences of `sep`, cutting at most `maxsplit` times unless that is negative."""
        if sep._bytes.length == 1:
            return Self._own(_split_at_byte(self._bytes, sep._bytes[0], maxsplit))
        return Self._own(_split_at_text(self._bytes, sep._bytes, maxsplit))

    def split(self, sep: NoneType = None, maxsplit: Int = -1) -> List[Self]:
        """The words between runs of whitespace, cutting at most `maxsplit` times unless that is negative."""
        return Self._own(_split_words(self._bytes, maxsplit))

    def splitlines(self, keepends: Bool = False) -> List[Self]:
        """The lines, with their endings if `keepends`."""
        return Self._own(_split_lines(self._bytes, keepends))

    @staticmethod
    @always_inline
    def _own(var parts: _Parts) -> List[Self]:
        """The same parts, with the origin of the text that they were cut from."""
        var result = __owned_place[List[Self]](__address_of(parts))
        __mlir_op.`ownership.consumed`(__address_of(parts))
        return result^

    def join[T: Writable, //](self, elems: Span[T, _]) -> String:
        """The text of the elements, with this text between them."""
        var result = String()
        for i in range(len(elems)):
            if i > 0:
                result._append(self._bytes)
            elems[i].write_to(result)
        return result^

    def join[T: Movable & Writable, //](self, elems: List[T]) -> String:
        """The text of the elements, with this text between them."""
        return self.join(Span(elems))

    def replace(self, old: StringSpan[mut=False, _], new: StringSpan[mut=False, _]) -> String:
        """A copy with `new` in place of every `old`."""
        return _replace(self._bytes, old._bytes, new._bytes)

    def lower(self) -> String:
        """A copy in lower case."""
        return _change_case(self._bytes, upper=False)

    def upper(self) -> String:
        """A copy in upper case."""
        return _change_case(self._bytes, upper=True)

    def islower(self) -> Bool:
        """Whether there are cased letters, all in lower case."""
        return _has_only_case(self._bytes, upper=False)

    def isupper(self) -> Bool:
        """Whether there are cased letters, all in upper case."""
        return _has_only_case(self._bytes, upper=True)

    def isspace(self) -> Bool:
        """Whether the text is whitespace, and not empty."""
        var length = self._bytes.length
        return length > 0 and _skip_spaces(self._bytes, 0) == length

    def is_ascii_whitespace(self) -> Bool:
        """The name of `isspace` since Mojo 1.2."""
        return self.isspace()

    def isnewline[single_character: Bool = False](self) -> Bool:
        """Whether the text is made of what `splitlines` cuts at, and not empty. The parameter is only a hint."""
        var at = 0
        while at < self._bytes.length:
            var width = _line_break_width(self._bytes, at)
            if width == 0:
                return False
            at += width
        return at > 0

    def is_ascii_digit(self) -> Bool:
        """Whether the text is made of `0` to `9`, and not empty."""
        return self._bytes.length > 0 and _all_between(self._bytes, 0x30, 0x39)

    def is_ascii_printable(self) -> Bool:
        """Whether every character is printable ASCII."""
        return _all_between(self._bytes, 0x20, 0x7E)

    def ascii_rjust(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on the left to `width` bytes."""
        return _pad(self._bytes, fillchar._bytes, width - self._bytes.length, 0)

    def ascii_ljust(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on the right to `width` bytes."""
        return _pad(self._bytes, fillchar._bytes, 0, width - self._bytes.length)

    def ascii_center(self, width: Int, fillchar: StaticString = " ") -> String:
        """A copy padded on both sides to `width` bytes."""
        var spare = width - self._bytes.length
        return _pad(self._bytes, fillchar._bytes, spare >> 1, (spare + 1) >> 1)


@no_inline
def _fail_inside_codepoint(place: _Address, offset: Int) -> Never:
    _abort_at(
        place,
        String("byte ", offset, " does not lie on a codepoint boundary."),
    )


@no_inline
def _fail_range(place: _Address, start: Int, end: Int, length: Int) -> Never:
    _abort_at(
        place,
        String(
            "the range ", start, ":", end, " is out of bounds for length ", length
        ),
    )


def _byte_range(text: _Bytes, start: Int, end: Int, place: _Address) -> _Bytes:
    if start < 0 or start > end or end > text.length:
        _fail_range(place, start, end, text.length)
    if not _is_boundary(text, start):
        _fail_inside_codepoint(place, start)
    if not _is_boundary(text, end):
        _fail_inside_codepoint(place, end)
    return text.between(start, end)


def _codepoint_range(
    text: _Bytes, start: Int, end: Int, place: _Address
) -> _Bytes:
    var offset = _skip_codepoints(text, start)
    if offset >= 0:
        var length = _skip_codepoints(text.skip(offset), end - start)
        if length >= 0:
            return text.between(offset, offset + length)
    _fail_range(place, start, end, _count_codepoints(text))


def _to_string_list[
    mut: Bool, origin: Origin[mut=mut], //
](parts: List[StringSpan[origin]]) -> List[String]:
    var strings = List[String](capacity=len(parts))
    for part in parts:
        strings.append(String(_copying=part._bytes))
    return strings^


def _joined[first: String, *rest: String]() -> String:
    var result = first
    comptime for part in rest:
        result += part
    return result^


@always_inline
def get_static_string[string: String, *extra: String]() -> StaticString:
    """Stores text that was computed at compile time as a constant of the program."""
    return StringLiteral[_static_text[_joined[string, *extra]()]]()


@always_inline("builtin")
def _get_kgen_string[string: StaticString]() -> StringLiteral[_primitive_text[string]]:
    return {}


@always_inline("builtin")
def _get_kgen_string[
    string: String, next: String, *extra: String
]() -> StringLiteral[_static_text[_joined[string + next, *extra]()]]:
    return {}
