"""What `a:b` and `a:b:c` become in a subscript."""

from std.builtin.debug_assert import _abort_at, _caller
from std.collections.string._bytes import _Address


struct Slice(Equatable, ImplicitlyCopyable, Writable):
    """A start, an end and a step, any of which may be missing."""

    var start: Optional[Int]
    """The first position, or `None` if it was left out."""
    var end: Optional[Int]
    """The position to stop before, or `None` if it was left out."""
    var step: Optional[Int]
    """The distance from one position to the next, or `None`, which counts as 1."""

    @always_inline
    def __init__(out self, start: Int, end: Int):
        """The slice `start:end`, without a step."""
        self = Self(Optional[Int](start), Optional[Int](end), Optional[Int]())

    @always_inline
    def __init__(
        out self,
        start: Optional[Int],
        end: Optional[Int],
        step: Optional[Int],
        __slice_literal__: NoneType = None,
    ):
        self.start = start
        self.end = end
        self.step = step

    def __eq__(self, other: Self) -> Bool:
        return self.start == other.start and self.end == other.end and self.step == other.step

    def indices(self, length: Int) -> Tuple[Int, Int, Int]:
        """The arguments of `range` that select from `length` elements, by Python's rules."""
        var step = self.step.or_else(1)
        if step < 0:
            var start = _clamped(self.start, length, -1, length - 1)
            return (start, _clamped(self.end, length, -1, -1), step)
        return (_clamped(self.start, length, 0, 0), _clamped(self.end, length, 0, length), step)

    def write_to(self, mut writer: Some[Writer]):
        writer.write("Slice(", self.start, ", ", self.end, ", ", self.step, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Slice(start=", self.start, ", end=", self.end, ", step=", self.step, ")")


struct StridedSlice(ImplicitlyCopyable, Writable):
    """A slice with a step, so that `a:b:c` can pick another overload than `a:b`."""

    var _slice: Slice

    @implicit
    def __init__(out self, other: Slice):
        """Takes the start, end and step of `other`."""
        self._slice = other

    def __init__(
        out self, start: Optional[Int], end: Optional[Int], stride: Int, __slice_literal__: NoneType = None
    ):
        self._slice = Slice(start, end, Optional[Int](stride))

    def indices(self, length: Int) -> Tuple[Int, Int, Int]:
        """The arguments of `range` that select from `length` elements, by Python's rules."""
        return self._slice.indices(length)

    def write_to(self, mut writer: Some[Writer]):
        self._slice.write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        self._slice.write_repr_to(writer)


struct ContiguousSlice(ImplicitlyCopyable, Writable):
    """A slice without a step."""

    var start: Optional[Int]
    """The first position, or `None` for the beginning."""
    var end: Optional[Int]
    """The position to stop before, or `None` to go to the end."""
    var _counts_from_end: Bool
    """A bound was a negative literal, which can only be meant the way that older releases took it."""

    @always_inline
    def __init__(
        out self,
        start: Optional[Int],
        end: Optional[Int],
        stride: NoneType = None,
        __slice_literal__: NoneType = None,
    ):
        """The slice `start:end`, in which either bound may be `None`."""
        self.start = start
        self.end = end
        self._counts_from_end = False

    @always_inline
    def __init__(out self, *, _from_end: Slice):
        self = Self(_from_end.start, _from_end.end)
        self._counts_from_end = True

    @deprecated("since Mojo 1.0 a negative bound aborts; subtract from the length instead")
    @always_inline
    def __init__(
        out self, start: IntLiteral[_], end: Optional[Int], stride: NoneType, __slice_literal__: NoneType
    ) where type_of(start)() < 0:
        self = Self(_from_end=Slice(start, end, None))

    @deprecated("since Mojo 1.0 a negative bound aborts; subtract from the length instead")
    @always_inline
    def __init__(
        out self, start: Optional[Int], end: IntLiteral[_], stride: NoneType, __slice_literal__: NoneType
    ) where type_of(end)() < 0:
        self = Self(_from_end=Slice(start, end, None))

    @deprecated("since Mojo 1.0 a negative bound aborts; subtract from the length instead")
    @always_inline
    def __init__(
        out self, start: IntLiteral[_], end: IntLiteral[_], stride: NoneType, __slice_literal__: NoneType
    ) where type_of(start)() < 0 and type_of(end)() < 0:
        self = Self(_from_end=Slice(start, end, None))

    def indices(self, length: Int) -> Tuple[Int, Int]:
        """The start and end among `length` elements, clamped by Python's rules."""
        return (_clamped(self.start, length, 0, 0), _clamped(self.end, length, 0, length))

    @always_inline
    def _within(self, length: Int) -> _Extent:
        """What is selected from `length` elements. Aborts if that is not all among them."""
        if self._counts_from_end:
            var first = _clamped(self.start, length, 0, 0)
            return _Extent(first, max(_clamped(self.end, length, 0, length) - first, 0))
        var start = self.start.unsafe_value() if self.start else 0
        var end = self.end.unsafe_value() if self.end else length
        if UInt(end) > UInt(length) or UInt(start) > UInt(end):
            _slice_out_of_bounds(_caller(), start, end, length)
        return _Extent(start, end - start)

    def write_to(self, mut writer: Some[Writer]):
        Slice(self.start, self.end, None).write_to(writer)

    def write_repr_to(self, mut writer: Some[Writer]):
        Slice(self.start, self.end, None).write_repr_to(writer)


@fieldwise_init
struct _Extent(TrivialRegisterPassable):
    var start: Int
    var length: Int


@no_inline
def _slice_out_of_bounds(place: _Address, start: Int, end: Int, length: Int) -> Never:
    _abort_at(place, String("slice ", start, ":", end, " is out of bounds for a length of ", length))


def _clamped(bound: Optional[Int], length: Int, lowest: Int, missing: Int) -> Int:
    """A bound counted from the front, kept between `lowest` and `lowest + length`."""
    if not bound:
        return missing
    var position = bound.unsafe_value()
    if position < 0:
        position += length
    return min(max(position, lowest), lowest + length)


def slice(end: Int) -> Slice:
    """The slice `:end`."""
    return Slice(None, end, None)


def slice(start: Int, end: Int) -> Slice:
    """The slice `start:end`."""
    return Slice(start, end)


def slice(start: Optional[Int], end: Optional[Int], step: Optional[Int]) -> Slice:
    """The slice `start:end:step`."""
    return Slice(start, end, step)
