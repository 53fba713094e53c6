"""`reversed`: iteration from the last element to the first."""

from std.collections.deque import Deque, _DequeIter
from std.collections.dict import _EntryIter, _KeyIter, _ValueIter
from std.collections.linked_list import LinkedList, _LinkedListIter
from std.collections.span import _SpanIter
from std.collections.string.iterators import GraphemeSliceIter


trait ReversibleRange:
    """A sequence that can be walked backward without borrowing it."""

    comptime ReversedType: Iterator
    """The type of the iterator that `__reversed__` gives."""

    def __reversed__(self) -> Self.ReversedType:
        """An iterator from the last element to the first."""
        ...


@always_inline
def reversed[T: ReversibleRange, //](value: T) -> T.ReversedType:
    """Iterates from the last element to the first."""
    return value.__reversed__()


@always_inline
def reversed[T: AnyType, //](ref value: List[T]) -> _SpanIter[T, origin_of(value), False]:
    return value.__reversed__()


@always_inline
def reversed[
    T: AnyType, length: Int, //
](ref value: Array[T, length]) -> _SpanIter[T, origin_of(value), False]:
    return value.__reversed__()


@always_inline
def reversed(value: Span[...]) -> _SpanIter[value.T, value.origin, False]:
    return value.__reversed__()


def reversed[T: Movable, //](ref value: Deque[T]) -> _DequeIter[T, origin_of(value), False]:
    return value.__reversed__()


def reversed[T: Movable, //](ref value: LinkedList[T]) -> _LinkedListIter[T, origin_of(value), False]:
    return value.__reversed__()


def reversed(ref value: Dict[...]) -> _KeyIter[value.K, value.V, value.H, origin_of(value), False]:
    return value.__reversed__()


def reversed(value: _KeyIter[...]) -> _KeyIter[value.K, value.V, value.H, value.origin, not value.forward]:
    return {value._entries.__reversed__()}


def reversed(value: _ValueIter[...]) -> _ValueIter[value.K, value.V, value.H, value.origin, not value.forward]:
    return {value._entries.__reversed__()}


def reversed(value: _EntryIter[...]) -> _EntryIter[value.K, value.V, value.H, value.origin, not value.forward]:
    return value.__reversed__()


def reversed(value: String) -> GraphemeSliceIter[origin_of(value), False]:
    return value.__reversed__()


def reversed(value: StringSpan) -> GraphemeSliceIter[value.origin, False]:
    return value.__reversed__()


def reversed(value: StringLiteral) -> GraphemeSliceIter[ImmStaticOrigin, False]:
    return value.__reversed__()
