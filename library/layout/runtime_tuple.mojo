"""`RuntimeTuple`: an `IntTuple` whose unknown integers are filled in at run time."""

from std.memory._raw import _advance
from std.utils import IndexList

from .int_tuple import UNKNOWN_VALUE, IntTuple


struct _Integers[count: Int](Defaultable, TrivialRegisterPassable):
    """A few integers at positions that are known at compile time, so that an access needs no check."""

    var _storage: __mlir_type.array[Int, Self.count._mlir_value]

    def __init__(out self):
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self.count):
            self.set[i](0)

    @always_inline
    def get[position: Int](self) -> Int:
        return __place[Int, ImmUntrackedOrigin](_advance[Int](__address_of(self._storage), position))

    @always_inline
    def set[position: Int](mut self, value: Int):
        __uninitialized_place[Int](_advance[Int](__address_of(self._storage), position)) = value


struct RuntimeTuple[S: IntTuple = UNKNOWN_VALUE, /, *, element_type: DType = DType.int64](
    Defaultable, Intable, Sized, TrivialRegisterPassable, Writable
):
    """Integers nested like `S`. Only those that `S` leaves unknown take space."""

    comptime scalar_length: Int = Self.S._leaf_count()
    """The number of integers at any depth."""

    var _unknown: _Integers[Self.S._unknown_before(Self.scalar_length)]

    def __init__(out self):
        """Makes every unknown integer zero."""
        self._unknown = {}

    def __init__(out self, *values: Int):
        """Takes every integer in order, the known ones too."""
        self = Self()
        comptime for i in range(Self.scalar_length):
            self._set[i](values[i])

    @implicit
    def __init__(out self, values: IndexList[...]):
        comptime assert values.size == Self.scalar_length, "the IndexList and the tuple differ in length"
        self = Self()
        comptime for i in range(Self.scalar_length):
            self._set[i](values[i])

    def _get[leaf: Int](self) -> Int:
        comptime known = Self.S._leaf(leaf)
        comptime if known == UNKNOWN_VALUE:
            return self._unknown.get[Self.S._unknown_before(leaf)]()
        else:
            return known

    def _set[leaf: Int](mut self, value: Int):
        comptime if Self.S._leaf(leaf) == UNKNOWN_VALUE:
            self._unknown.set[Self.S._unknown_before(leaf)](value)

    def __getattr_param__[name: StaticString](
        self, out value: IndexList[Self.scalar_length, element_type=Self.element_type]
    ):
        """`value` is the list of all the integers."""
        comptime assert name == "value", String("'RuntimeTuple' has no member '", name, "'")
        value = {}
        comptime for i in range(Self.scalar_length):
            value[i] = self._get[i]()

    def __getitem_param__[index: Int](self, out element: RuntimeTuple[Self.S[index], element_type=Self.element_type]):
        """Returns the top-level element at `index`, as a `RuntimeTuple`."""
        element = {}
        comptime for i in range(element.scalar_length):
            element._set[i](self._get[Self.S._leaves_before(index) + i]())

    def __len__(self) -> Int:
        """The number of elements at the top level."""
        return comptime (len(Self.S))

    def get_int(self) -> Scalar[Self.element_type]:
        """Returns the single integer that this is."""
        return Scalar[Self.element_type](self.__int__())

    def __int__(self) -> Int:
        """Returns the single integer that this is; for any other tuple it does not compile."""
        comptime assert Self.S.is_value(), "the RuntimeTuple is not a single integer"
        return self._get[0]()

    def _product[start: Int, end: Int](self) -> Int:
        var result = 1
        comptime for i in range(start, end):
            result *= self._get[i]()
        return result

    def _resolved(self) -> IntTuple:
        return Self.S._with_leaves(IntTuple(self.value))

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self._resolved())

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)
