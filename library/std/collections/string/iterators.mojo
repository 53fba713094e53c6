"""Iterators over text, by byte, codepoint or grapheme cluster."""

from ._bytes import _Bytes
from ._graphemes import _count_graphemes, _grapheme_end, _is_regional_indicator, _last_grapheme_start
from ._utf8 import _count_codepoints, _decode_at, _previous_boundary, _width_at


@always_inline
def _take_front(mut text: _Bytes, end: Int) -> _Bytes:
    var front = text.first(end)
    text = text.skip(end)
    return front


@always_inline
def _take_back(mut text: _Bytes, start: Int) -> _Bytes:
    var back = text.skip(start)
    text = text.first(start)
    return back


@fieldwise_init
struct BytesIter[mut: Bool, //, origin: Origin[mut=mut]](
    ImplicitlyCopyable, Iterable, Iterator, Sized
):
    """Yields the bytes of a text."""

    comptime Element = Byte
    """What each step gives: one byte."""
    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = Self
    """The type that iterating over it gives, which is its own."""

    var _rest: _Bytes

    @always_inline
    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> Byte:
        if self._rest.length == 0:
            raise StopIteration()
        return Byte(_take_front(self._rest, 1)[0])

    def __len__(self) -> Int:
        """The number of bytes left."""
        return self._rest.length

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        """The least and most elements that are left."""
        return (self._rest.length, Optional(self._rest.length))


@fieldwise_init
struct CodepointsIter[mut: Bool, //, origin: Origin[mut=mut]](
    ImplicitlyCopyable, Iterable, Iterator, Sized
):
    """Yields the codepoints of a text."""

    comptime Element = Codepoint
    """What each step gives: one code point."""
    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = Self
    """The type that iterating over it gives, which is its own."""

    var _rest: _Bytes

    @always_inline
    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    @always_inline
    def __next__(mut self) raises StopIteration -> Codepoint:
        if self._rest.length == 0:
            raise StopIteration()
        var width = _width_at(self._rest, 0)
        var code = _decode_at(_take_front(self._rest, width), 0)
        return Codepoint(unsafe_unchecked_codepoint=UInt32(code))

    def __len__(self) -> Int:
        """The number of code points left, counted by scanning the remaining text."""
        return _count_codepoints(self._rest)

    def next(mut self) -> Optional[Codepoint]:
        """Takes the first codepoint, if any is left."""
        try:
            return self.__next__()
        except:
            return None

    def peek_next(self) -> Optional[Codepoint]:
        """What `next` would give."""
        var ahead = self
        return ahead.next()

    @__was_field
    def _slice(self) -> StringSpan[Self.origin]:
        return {_unchecked = self._rest}


@fieldwise_init
struct CodepointSliceIter[
    mut: Bool, //, origin: Origin[mut=mut], forward: Bool = True
](ImplicitlyCopyable, Iterable, Iterator, Sized):
    """Yields the codepoints of a text, each as text."""

    comptime Element = StringSpan[Self.origin]
    """What each step gives: a view of one code point's bytes."""
    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = Self
    """The type that iterating over it gives, which is its own."""

    var _rest: _Bytes

    @always_inline
    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    @always_inline
    def _front(mut self) -> Self.Element:
        var end = _width_at(self._rest, 0)
        return Self.Element(_unchecked=_take_front(self._rest, end))

    @always_inline
    def _back(mut self) -> Self.Element:
        var start = _previous_boundary(self._rest, self._rest.length)
        return Self.Element(_unchecked=_take_back(self._rest, start))

    @always_inline
    def __next__(mut self) raises StopIteration -> Self.Element:
        if self._rest.length == 0:
            raise StopIteration()
        comptime if Self.forward:
            return self._front()
        else:
            return self._back()

    def __len__(self) -> Int:
        """The number of code points left, counted by scanning the remaining text."""
        return _count_codepoints(self._rest)

    def next(mut self) -> Optional[Self.Element]:
        """Takes the first codepoint, if any is left."""
        if self._rest.length == 0:
            return None
        return self._front()

    def next_back(mut self) -> Optional[Self.Element]:
        """Takes the last codepoint, if any is left."""
        if self._rest.length == 0:
            return None
        return self._back()

    def peek_next(self) -> Optional[Self.Element]:
        """What `next` would give."""
        var ahead = self
        return ahead.next()

    def peek_back(self) -> Optional[Self.Element]:
        """What `next_back` would give."""
        var ahead = self
        return ahead.next_back()


struct GraphemeSliceIter[
    mut: Bool, //, origin: Origin[mut=mut], forward: Bool = True
](ImplicitlyCopyable, Iterable, Iterator, Sized):
    """Yields the grapheme clusters of a text."""

    comptime Element = StringSpan[Self.origin]
    """What each step gives: a view of one grapheme cluster."""
    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = Self
    """The type that iterating over it gives, which is its own."""

    var _rest: _Bytes
    var _ends_paired: Bool
    """Spares counting a long row of flags from its start for each one."""

    @always_inline
    def __init__(out self, _rest: _Bytes):
        """Makes an iterator over the grapheme clusters in the given UTF-8 bytes."""
        self._rest = _rest
        self._ends_paired = False

    @always_inline
    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    @always_inline
    def _front(mut self) -> Self.Element:
        var end = _grapheme_end(self._rest, 0)
        return Self.Element(_unchecked=_take_front(self._rest, end))

    @always_inline
    def _back(mut self) -> Self.Element:
        var start = _last_grapheme_start(self._rest, ends_paired=self._ends_paired)
        self._ends_paired = _is_regional_indicator(self._rest, start)
        return Self.Element(_unchecked=_take_back(self._rest, start))

    @always_inline
    def __next__(mut self) raises StopIteration -> Self.Element:
        if self._rest.length == 0:
            raise StopIteration()
        comptime if Self.forward:
            return self._front()
        else:
            return self._back()

    def __len__(self) -> Int:
        """The number of grapheme clusters left, counted by scanning the remaining text."""
        return _count_graphemes(self._rest)

    def next(mut self) -> Optional[Self.Element]:
        """Takes the first cluster, if any is left."""
        if self._rest.length == 0:
            return None
        return self._front()

    def next_back(mut self) -> Optional[Self.Element]:
        """Takes the last cluster, if any is left."""
        if self._rest.length == 0:
            return None
        return self._back()

    def peek_next(self) -> Optional[Self.Element]:
        """What `next` would give."""
        var ahead = self
        return ahead.next()

    def peek_back(self) -> Optional[Self.Element]:
        """What `next_back` would give."""
        var ahead = self
        return ahead.next_back()

    def remaining_byte_length(self) -> Int:
        """How many bytes are left."""
        return self._rest.length


@fieldwise_init
struct GraphemeIndicesIter[mut: Bool, //, origin: Origin[mut=mut]](
    ImplicitlyCopyable, Iterable, Iterator
):
    """Yields the grapheme clusters of a text, each after its byte offset."""

    comptime Element = Tuple[Int, StringSpan[Self.origin]]
    """What each step gives: the byte offset of a grapheme cluster, and a view of it."""
    comptime IteratorType[
        iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]
    ]: Iterator = Self
    """The type that iterating over it gives, which is its own."""

    var _text: _Bytes
    var _offset: Int

    @always_inline
    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    def __next__(mut self) raises StopIteration -> Self.Element:
        var start = self._offset
        if start == self._text.length:
            raise StopIteration()
        self._offset = _grapheme_end(self._text, start)
        var cluster = self._text.between(start, self._offset)
        return (start, StringSpan[Self.origin](_unchecked=cluster))
