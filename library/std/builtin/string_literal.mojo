"""The type of string literals."""

from std.collections.string._algorithms import _concatenate
from std.collections.string._bytes import _Address, _Bytes
from std.collections.string.format import _format_checked, _format_problem, _has_specifiers, _specifiers_problem
from std.collections.string.iterators import (
    BytesIter,
    CodepointSliceIter,
    CodepointsIter,
    GraphemeIndicesIter,
    GraphemeSliceIter,
)
from std.ffi import CStringSpan, c_char
from std.os import PathLike


@__nonmaterializable(String)
struct StringLiteral[value: __mlir_type.string](
    Boolable, Defaultable, PathLike, TrivialRegisterPassable, Writable
):
    """Text that is held in its type. In a variable it becomes a `String`.

    It has every method of `String`. Those written out here give views that
    last as long as the program.
    """

    @always_inline("builtin")
    def __init__(out self):
        """Makes an instance, which stores nothing: the text is in its type."""
        pass

    @always_inline("builtin")
    def _view(self) -> _Bytes:
        return _Bytes(
            _Address(__mlir_op.`string.address`(Self.value)),
            Int(mlir_value=__mlir_op.`string.length`(Self.value)),
        )

    @always_inline("builtin")
    def _span(self) -> StaticString:
        return StaticString(_unchecked=self._view())

    @always_inline("builtin")
    def byte_length(self) -> Int:
        """The number of bytes."""
        return self._view().length

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Whether it is not empty."""
        return self._view().length > 0

    @always_inline("builtin")
    def __add__(
        self, other: StringLiteral
    ) -> StringLiteral[__mlir_op.`string.concat`(Self.value, other.value)]:
        """Joins two literals into one at compile time."""
        return {}

    @always_inline
    def __add__(self, other: StringSpan[mut=False, _]) -> String:
        return _concatenate(self._view(), other._bytes)

    @always_inline
    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(self._span())

    def write_repr_to(self, mut writer: Some[Writer]):
        self._span().write_repr_to(writer)

    def __fspath__(self) -> String:
        return String(self)

    @always_inline
    def unsafe_ptr(self) -> Pointer[Byte, ImmStaticOrigin]:
        """A pointer to the bytes, which end in a NUL."""
        return self._view().data.pointer[ImmStaticOrigin]()

    @always_inline
    def ptr(self) -> Pointer[Byte, ImmStaticOrigin]:
        """The same as `unsafe_ptr`."""
        return self.unsafe_ptr()

    @always_inline
    def as_bytes(self) -> Span[Byte, ImmStaticOrigin]:
        """The UTF-8 bytes."""
        return self._view().span[ImmStaticOrigin]()

    @always_inline
    def as_c_string_slice(self) -> CStringSpan[ImmStaticOrigin]:
        """The older name of `as_c_string_span`."""
        return self.as_c_string_span()

    @always_inline
    def as_c_string_span(self) -> CStringSpan[ImmStaticOrigin]:
        """The text with a NUL after it, for C functions."""
        return CStringSpan(
            unsafe_from_ptr=self.unsafe_ptr().unsafe_bitcast[c_char]()
        )

    @always_inline
    def __iter__(self) -> GraphemeSliceIter[ImmStaticOrigin]:
        """An iterator over the grapheme clusters, from first to last."""
        return self._span().graphemes()

    @always_inline
    def __reversed__(self) -> GraphemeSliceIter[ImmStaticOrigin, False]:
        """An iterator over the grapheme clusters, from last to first."""
        return self._span().graphemes_reversed()

    @always_inline
    def format[*Ts: Writable](self, *args: *Ts) -> String:
        """Puts the arguments in place of `{}`, `{0}`, `{!r}` or `{:>7.2f}`. A bad pattern is a compile-time error."""
        comptime problem = _format_problem(Self()._view(), Ts.length)
        comptime assert problem.byte_length() == 0, problem
        comptime may_specify = _has_specifiers(Self()._view())
        comptime if may_specify:
            comptime misfit = _specifiers_problem[*Ts](Self()._view())
            comptime assert misfit.byte_length() == 0, misfit
        return _format_checked[*Ts, may_specify=may_specify](self._view(), args._elements)

    @always_inline
    def __getitem__[I: Indexer, //](self, *, byte: I) -> StaticString:
        """The codepoint that starts at a byte offset."""
        return self._span()[byte=byte]

    @__removed("1.1")
    @deprecated("write 'byte=' before the index")
    def __getitem__[I: Indexer, //](self, index: I, /) -> StaticString:
        return self[byte=index]

    @always_inline
    def __getitem__(self, *, byte: ContiguousSlice) -> StaticString:
        """The text between two byte offsets, which must be codepoint boundaries."""
        return self._span()[byte=byte]

    @always_inline
    def __getitem__[I: Indexer, //](self, *, codepoint: I) -> StaticString:
        """One codepoint, found by counting from the start."""
        return self._span()[codepoint=codepoint]

    @always_inline
    def __getitem__(self, *, codepoint: ContiguousSlice) -> StaticString:
        """A range of codepoints, found by counting from the start."""
        return self._span()[codepoint=codepoint]

    @always_inline
    def __getitem__[I: Indexer, //](self, *, grapheme: I) -> StaticString:
        """One grapheme cluster, found by counting from the start."""
        return self._span()[grapheme=grapheme]

    @always_inline
    def __getitem__(self, *, grapheme: ContiguousSlice) -> StaticString:
        """As much of a range of grapheme clusters as there is."""
        return self._span()[grapheme=grapheme]

    @always_inline
    def bytes(self) -> BytesIter[ImmStaticOrigin]:
        """Iterates over the bytes."""
        return self._span().bytes()

    @always_inline
    def codepoints(self) -> CodepointsIter[ImmStaticOrigin]:
        """Iterates over the codepoints."""
        return self._span().codepoints()

    @always_inline
    def codepoint_slices(self) -> CodepointSliceIter[ImmStaticOrigin]:
        """Iterates over the codepoints, each as text."""
        return self._span().codepoint_slices()

    @always_inline
    def codepoint_slices_reversed(self) -> CodepointSliceIter[ImmStaticOrigin, False]:
        """Iterates backwards over the codepoints, each as text."""
        return self._span().codepoint_slices_reversed()

    @always_inline
    def graphemes(self) -> GraphemeSliceIter[ImmStaticOrigin]:
        """Iterates over the grapheme clusters."""
        return self._span().graphemes()

    @always_inline
    def graphemes_reversed(self) -> GraphemeSliceIter[ImmStaticOrigin, False]:
        """Iterates backwards over the grapheme clusters."""
        return self._span().graphemes_reversed()

    @always_inline
    def grapheme_indices(self) -> GraphemeIndicesIter[ImmStaticOrigin]:
        """Iterates over the grapheme clusters, each after its byte offset."""
        return self._span().grapheme_indices()

    @always_inline
    def split_at_grapheme(self, count: Int) -> Tuple[StaticString, StaticString]:
        """The first `count` grapheme clusters, and the rest."""
        return self._span().split_at_grapheme(count)

    @always_inline
    def removeprefix(self, prefix: StringSpan[mut=False, _]) -> StaticString:
        """The text without `prefix`, if it starts with that."""
        return self._span().removeprefix(prefix)

    @always_inline
    def removesuffix(self, suffix: StringSpan[mut=False, _]) -> StaticString:
        """The text without `suffix`, if it ends with that."""
        return self._span().removesuffix(suffix)

    @always_inline
    def as_string_slice(self) -> StaticString:
        """A view of the text, which lasts as long as the program."""
        return self._span()

    @always_inline
    def strip(self) -> StaticString:
        """The text without ASCII whitespace at either end."""
        return self._span().strip()

    @always_inline
    def strip(self, chars: StringSpan[mut=False, _]) -> StaticString:
        """The text without any of `chars` at either end."""
        return self._span().strip(chars)

    @always_inline
    def lstrip(self) -> StaticString:
        """The text without leading ASCII whitespace."""
        return self._span().lstrip()

    @always_inline
    def lstrip(self, chars: StringSpan[mut=False, _]) -> StaticString:
        """The text without any of `chars` at its start."""
        return self._span().lstrip(chars)

    @always_inline
    def rstrip(self) -> StaticString:
        """The text without trailing ASCII whitespace."""
        return self._span().rstrip()

    @always_inline
    def rstrip(self, chars: StringSpan[mut=False, _]) -> StaticString:
        """The text without any of `chars` at its end."""
        return self._span().rstrip(chars)

    @always_inline
    def split(self, sep: StringSpan[mut=False, _], maxsplit: Int = -1) -> List[StaticString]:
        """The parts between occurrences of `sep`, cutting at most `maxsplit` times unless that is negative."""
        return self._span().split(sep, maxsplit)

    @always_inline
    def split(self, sep: NoneType = None, maxsplit: Int = -1) -> List[StaticString]:
        """The words between runs of whitespace, cutting at most `maxsplit` times unless that is negative."""
        return self._span().split(sep, maxsplit)

    @always_inline
    def splitlines(self, keepends: Bool = False) -> List[StaticString]:
        """The lines, with their endings if `keepends`."""
        return self._span().splitlines(keepends)


def _leaked_copy(text: String) -> _Bytes:
    """Bytes that outlive the compile-time call which makes them."""
    var length = text.byte_length()
    var data = _Address(
        __mlir_op.`memory.allocate`(
            (length + 1)._mlir_value, Int(1)._mlir_value
        )
    )
    data.copy_from(text._view())
    data.set(length, 0)
    return _Bytes(data, length)


comptime _static_text[text: String] = __mlir_op.`string.from_bytes`(
    _leaked_copy(text).data._mlir_value, _leaked_copy(text).length._mlir_value
)
"""Compile-time text as a primitive string."""

comptime _primitive_text[text: StaticString] = __mlir_op.`string.from_bytes`(
    text._bytes.data._mlir_value, text._bytes.length._mlir_value
)
"""The same for constant text. For a literal it folds without the interpreter."""
