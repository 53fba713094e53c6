"""Types that have a truth value, a numeric value or a length."""

from std.builtin.rebind import downcast


trait Boolable:
    """A type that can stand in a condition."""

    def __bool__(self) -> Bool:
        """Whether the value counts as true."""
        ...


trait Intable:
    """A type that `Int(value)` accepts."""

    def __int__(self) -> Int:
        """The value as an `Int`."""
        ...


trait IntableRaising:
    """A type that `Int(value)` accepts, though it may raise."""

    def __int__(self) raises -> Int:
        """Returns the value as an `Int`, or raises."""
        ...


trait Floatable:
    """A type that `Float64(value)` accepts."""

    def __float__(self) -> Float64:
        """The value as a `Float64`."""
        ...


trait FloatableRaising:
    """A type that `Float64(value)` accepts, though it may raise."""

    def __float__(self) raises -> Float64:
        """Returns the value as a `Float64`, or raises."""
        ...


trait Indexer:
    """A type that can be a position in a collection."""

    def __mlir_index__(self) -> __mlir_type.index:
        """The position as a primitive index, which `index` turns into an `Int`."""
        ...


trait Sized:
    """A type that `len` accepts."""

    def __len__(self) -> Int:
        """The number of elements."""
        ...


trait SizedRaising:
    """A type that `len` accepts, though it may raise."""

    def __len__(self) raises -> Int:
        """Returns the number of elements, or raises."""
        ...


@always_inline
def index[T: Indexer, //](value: T) -> Int:
    """Returns a position as an `Int`."""
    return Int(mlir_value=value.__mlir_index__())


@always_inline
def len[T: Sized, //](value: T) -> Int:
    """Returns the number of elements."""
    return value.__len__()


@always_inline
def len[T: SizedRaising, //](value: T) raises -> Int:
    """Returns the number of elements, or raises."""
    return value.__len__()


@always_inline
def len(arguments: VariadicPack[...]) -> Int:
    """Returns the number of arguments in a pack."""
    return arguments.__len__()


@always_inline
def _is_true[T: AnyType, //](value: T) -> Bool:
    comptime assert conforms_to(T, Boolable), "'any' and 'all' need Boolable elements"
    return __rebind[downcast[T, Boolable]](value).__bool__()


def _has_truth_value[I: Iterable, //](items: I, wanted: Bool) -> Bool:
    comptime Element = I.IteratorType[origin_of(items)].Element
    comptime assert conforms_to(Element, Deinitable), "'any' and 'all' need Deinitable elements"
    for item in items:
        if _is_true(item) == wanted:
            return True
    return False


def any[I: Iterable, //](items: I) -> Bool:
    """Returns whether some element is true."""
    return _has_truth_value(items, True)


@always_inline("builtin")
def any[dtype: DType, length: SIMDLength, //](lanes: SIMD[dtype, length]) -> Bool:
    """Returns whether some lane is not zero."""
    return lanes.__bool__()


def all[I: Iterable, //](items: I) -> Bool:
    """Returns whether every element is true."""
    return not _has_truth_value(items, False)


@always_inline("builtin")
def all[dtype: DType, length: SIMDLength, //](lanes: SIMD[dtype, length]) -> Bool:
    """Returns whether no lane is zero."""
    return lanes.cast[DType.bool]().reduce_and().__bool__()
