"""The traits behind `for`."""


struct StopIteration(TrivialRegisterPassable, Writable):
    """Raised by `__next__` when no element is left."""

    @always_inline("builtin")
    def __init__(out self):
        """The signal that an iterator has ended, which carries no data."""
        pass

    def write_to(self, mut writer: Some[Writer]):
        writer.write("StopIteration")


trait Iterator(Deinitable, Movable):
    """Yields elements one at a time."""

    comptime Element: Movable
    """The type of what `__next__` gives."""

    def __next__(mut self) raises StopIteration -> Self.Element:
        """The next element."""
        ...

    def bounds(self) -> Tuple[Int, Optional[Int]]:
        """The least and, if known, the most elements that are left."""
        return (0, Optional[Int]())

    def nth(var self, n: Int) -> Optional[Self.Element]:
        """The element after skipping `n`, if there are that many."""
        comptime assert conforms_to(Self.Element, Deinitable), "skipped elements must be Deinitable"
        try:
            for _ in range(n):
                _ = self.__next__()
            return Optional[Self.Element](self.__next__())
        except:
            return Optional[Self.Element]()


trait Iterable:
    """Can be iterated while it is borrowed."""

    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]]: Iterator
    """The type of the iterator that borrows the elements with a given origin."""

    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        """An iterator that borrows the elements."""
        ...


trait IterableOwned:
    """Can be consumed by iteration."""

    comptime IteratorOwnedType: Iterator
    """The type of the iterator that owns the elements."""

    def __iter__(var self) -> Self.IteratorOwnedType:
        """An iterator that owns the elements."""
        ...


@always_inline
def iter[I: Iterable, //](ref iterable: I) -> I.IteratorType[origin_of(iterable)]:
    """An iterator over an iterable."""
    return iterable.__iter__()


@always_inline
def iter[I: IterableOwned, //](var iterable: I) -> I.IteratorOwnedType:
    return iterable^.__iter__()


@always_inline
def next[I: Iterator, //](mut iterator: I) raises StopIteration -> I.Element:
    """The next element of an iterator."""
    return iterator.__next__()
