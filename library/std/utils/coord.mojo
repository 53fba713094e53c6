"""`Coord`: nested tuples of integers, of which those known at compile time take no space."""

from std.builtin.device_passable import DevicePassable, DeviceTypeEncoder
from std.builtin.rebind import downcast

from ._coord_like import CoordLike
from .index import IndexList

comptime _Parts = __mlir_type.list[CoordLike]


struct ComptimeInt[val: Int](CoordLike):
    """An integer that is part of its type."""

    comptime is_static_value: Bool = True
    """True, as the integer is known at compile time."""
    comptime static_value: Int = Self.val
    comptime _Cast[target: DType]: CoordLike = Self

    @always_inline("builtin")
    def __init__(out self):
        """The one value of this type, which takes no space."""
        pass

    @always_inline("builtin")
    def value(self) -> Int:
        return Self.val

    def write_to(self, mut writer: Some[Writer]):
        writer.write(Self.val)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("ComptimeInt[", Self.val, "]()")


struct _All(CoordLike):
    @always_inline("builtin")
    def __init__(out self):
        pass

    def value(self) -> Int:
        comptime assert False, "'All' stands for a whole axis, and has no single value"

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string("All")

    def write_repr_to(self, mut writer: Some[Writer]):
        self.write_to(writer)


comptime All = _All()
"""A part of a `Coord` that stands for every position along its axis."""

comptime Idx[value: Int] = ComptimeInt[value]()
"""`value` as a part of a `Coord`."""

comptime _Static[value: Int]: CoordLike = ComptimeInt[value]

comptime coord[*values: Int] = Coord[*values.map_to_type[_Static]()]()
"""The `Coord` of these compile-time integers."""

comptime DynamicCoord[dtype: DType, size: Int] = Coord[*TypeList.splat[Trait=CoordLike, size, Scalar[dtype]]()]
"""A `Coord` of `size` run-time integers."""
comptime StaticCoord[value: Int, size: Int] = Coord[*TypeList.splat[Trait=CoordLike, size, ComptimeInt[value]]()]
"""A `Coord` that has `value` `size` times."""


@always_inline
def dyn_coord[dtype: DType, *Ts: Movable](values: Tuple[*Ts], out result: DynamicCoord[dtype, Ts.length]):
    """Returns the `Coord` of a tuple of `Int`s, each converted to `dtype`."""
    result = {}
    comptime for i in range(Ts.length):
        comptime assert Ts[i] == Int, "'dyn_coord' takes a tuple of Int"
        __rebind[Scalar[dtype]](result[i]) = rebind[Int](values[i]).cast[dtype]()


comptime _LeafPosition[dtype: DType, Index: CoordLike, Shape: CoordLike, Stride: CoordLike]: CoordLike = (
    ComptimeInt[0] if Shape.static_value == 1
    else ComptimeInt[Index.static_value // Stride.static_value % Shape.static_value]
    if Index.is_static_value & Shape.is_static_value & Stride.is_static_value
    else Scalar[dtype]
)

comptime _Part[T: CoordLike, index: Int]: CoordLike = TypeList[Trait=CoordLike, T._parts]()[index]
comptime _CastPart[target: DType, T: CoordLike]: CoordLike = T._Cast[target]
comptime _PositionPart[
    dtype: DType, Index: CoordLike, Shape: CoordLike, Stride: CoordLike, index: Int
]: CoordLike = _Part[Shape, index]._Position[dtype, Index, _Part[Stride, index]]
comptime _rank_of[T: CoordLike]: Int = TypeList[Trait=CoordLike, T._parts].length
comptime _PositionIn[dtype: DType, Index: CoordLike, Shape: CoordLike, Stride: CoordLike] = Coord[
    *TypeList.tabulate[_rank_of[Shape], _PositionPart[dtype, Index, Shape, Stride, _]]()
]
comptime _AsPart[T: AnyType]: CoordLike = downcast[T, CoordLike]
comptime _Idx2CrdResultTypes[
    dtype: DType, Index: CoordLike, stride: TypeList[...], shape: TypeList[...]
] = _PositionIn[dtype, Index, Coord[*shape.map[_AsPart]()], Coord[*stride.map[_AsPart]()]].element_types

comptime _CoordOf[parts: _Parts] = Coord[*TypeList[Trait=CoordLike, parts]()]

comptime _with_leaves_of[so_far: _Parts, T: CoordLike]: _Parts = __mlir_op.`list.concat`(so_far, T._leaves)
comptime _is_static[T: CoordLike]: Bool = T.is_static_value
comptime _is_all[T: CoordLike]: Bool = T == _All
comptime _Replaced[T: CoordLike, at: Int, New: CoordLike, i: Int]: CoordLike = New if i == at else _Part[T, i]
comptime _times_static[so_far: Int, T: CoordLike]: Int = so_far * T.static_value


struct Coord[*element_types: CoordLike](CoordLike, DevicePassable, Equatable, Sized):
    """A shape, a stride or a position, indexed at compile time. Its parts may be `Coord`s themselves."""

    comptime is_tuple: Bool = True
    """True, as a `Coord` is made of parts."""
    comptime device_type: AnyType = Self

    comptime _parts: _Parts = Self.element_types.values
    comptime _leaves: _Parts = Self.element_types.reduce[To=_Parts, TypeList.of[Trait=CoordLike].values, _with_leaves_of]
    comptime _Leaves = TypeList[Trait=CoordLike, Self._leaves]
    comptime _Cast[target: DType]: CoordLike = Coord[*Self.element_types.map[_CastPart[target, _]]()]
    comptime _Position[target: DType, Index: CoordLike, Stride: CoordLike]: CoordLike = _PositionIn[
        target, Index, Self, Stride
    ]

    comptime rank: Int = Self.element_types.length
    """The number of parts."""
    comptime flat_rank: Int = Self._Leaves.length
    """The number of integers at any depth."""
    comptime is_flat: Bool = Self.rank == Self.flat_rank
    """Whether each part is one integer."""
    comptime all_dims_known: Bool = Self._Leaves.all_satisfies[_is_static]()
    """Whether every integer, at any depth, is known at compile time."""
    comptime contains_slices: Bool = Self.element_types.any[_is_all]()
    """Whether some part is `All`."""

    comptime static_product: Int = Self._Leaves.reduce[Int(1), _times_static] if Self.all_dims_known else -1
    """The product of the integers if all are known at compile time, and otherwise -1."""

    var _storage: __mlir_type.pack[Self.element_types.values]

    @always_inline
    def __init__(out self):
        """Makes every run-time integer zero."""
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self.rank):
            self[i] = Self.element_types[i]()

    @always_inline
    def __init__(out self, *parts: *Self.element_types):
        __mlir_op.`ownership.initialized`(__address_of(self))
        comptime for i in range(Self.rank):
            self[i] = parts[i]

    @implicit
    @always_inline
    def __init__(out self, parts: Tuple[*Self.element_types]):
        self = Self()
        comptime for i in range(Self.rank):
            self[i] = parts[i]

    @always_inline
    def __init__[
        size: Int, //
    ](out self: Coord[*TypeList.splat[Trait=CoordLike, size, Int]()], integers: IndexList[size, ...]):
        self = {}
        comptime for i in range(size):
            __rebind[Int](self[i]) = integers[i]

    @always_inline
    def __init__[
        dtype: DType, length: Int, //
    ](out self: DynamicCoord[dtype, length], integers: Array[Scalar[dtype], length]):
        self = {}
        comptime for i in range(length):
            __rebind[Scalar[dtype]](self[i]) = integers[i]

    @staticmethod
    @always_inline("builtin")
    def size() -> Int:
        """Returns the number of integers at any depth."""
        return Self.flat_rank

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of parts, with a nested `Coord` counting as one."""
        return Self.rank

    @always_inline
    def __getitem_param__[index: Int](ref self) -> ref[self] Self.element_types[index]:
        """A reference to the part at a position that is known at compile time."""
        var address = __mlir_op.`memory.field`[
            type=__mlir_type.pack[Self.element_types.values], index=index._mlir_value
        ](__address_of(self._storage))
        return __place[Self.element_types[index], origin_of(self)](address)

    def value(self) -> Int:
        comptime assert False, "a Coord has no single value; index it first"

    @always_inline
    def product(self) -> Int:
        var result = 1
        comptime for i in range(Self.rank):
            result *= Int(self[i].product())
        return result

    @always_inline
    def product[T: DType](self) -> Scalar[T]:
        """Returns the product, computed in a type that may wrap."""
        var integers, result = coord_to_index_list(self), Scalar[T](1)
        comptime for i in range(Self.flat_rank):
            result *= Scalar[T](integers[i])
        return result

    @always_inline
    def sum(self) -> Int:
        var result = 0
        comptime for i in range(Self.rank):
            result += Int(self[i].sum())
        return result

    @always_inline
    def inner_product(self, other: Coord[...]) -> Int:
        """Returns the sum of the products of the integers in the same places."""
        comptime assert Self.flat_rank == other.flat_rank, "the two differ in rank"
        var own, others, result = coord_to_index_list(self), coord_to_index_list(other), 0
        comptime for i in range(Self.flat_rank):
            result += own[i] * others[i]
        return result

    @always_inline
    def make_dynamic[dtype: DType](self, out result: DynamicCoord[dtype, Self.flat_rank]):
        """Returns the integers without nesting, all as run-time ones."""
        var integers = coord_to_index_list(self)
        result = {}
        comptime for i in range(Self.flat_rank):
            __rebind[Scalar[dtype]](result[i]) = integers[i].cast[dtype]()

    @always_inline
    def concat(self, other: Coord[...], out result: _CoordOf[__mlir_op.`list.concat`(Self._parts, other._parts)]):
        """Returns these parts, followed by those of `other`."""
        result = {}
        comptime for i in range(Self.rank):
            result[i] = rebind[result.element_types[i]](self[i])
        comptime for i in range(other.rank):
            result[Self.rank + i] = rebind[result.element_types[Self.rank + i]](other[i])

    @always_inline
    def replace[
        New: CoordLike, //, at: Int
    ](self, value: New, out result: Coord[*TypeList.tabulate[Self.rank, _Replaced[Self, at, New, _]]()]):
        """Returns these parts with `value`, which may be of another type, in place of one."""
        comptime assert 0 <= at and at < Self.rank, "the index is out of bounds"
        result = {}
        comptime for i in range(Self.rank):
            comptime if i == at:
                result[i] = rebind[result.element_types[i]](value)
            else:
                result[i] = rebind[result.element_types[i]](self[i])

    @always_inline
    def replace_dynamic[at: Int](mut self, value: Scalar[Self.element_types[at].DTYPE]):
        """Changes a part that is a run-time integer."""
        comptime Part = Self.element_types[at]
        comptime assert Part.is_value and not Part.is_static_value, "this part is not a run-time integer"
        __rebind[type_of(value)](self[at]) = value

    @always_inline
    def reverse(self, out result: Coord[*Self.element_types.reverse()]):
        """Returns the parts in the opposite order."""
        result = {}
        comptime for i in range(Self.rank):
            result[i] = rebind[result.element_types[i]](self[Self.rank - 1 - i])

    @always_inline
    def flatten(self, out result: _CoordOf[Self._leaves]):
        """Returns the integers in order, without nesting."""
        var integers = coord_to_index_list(self)
        result = {}
        comptime for i in range(result.rank):
            result[i] = _leaf[result.element_types[i]](integers[i])

    @always_inline
    def cast[dtype: DType](self) -> Coord[*Self.element_types.map[_CastPart[dtype, _]]()]:
        """Converts the run-time integers. The others stay as they are."""
        return _converted[Coord[*Self.element_types.map[_CastPart[dtype, _]]()]](self)

    @always_inline
    def __eq__(self, other: Self) -> Bool:
        return coord_to_index_list(self) == coord_to_index_list(other)

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string("(")
        comptime for i in range(Self.rank):
            comptime if i > 0:
                writer.write_string(", ")
            self[i].write_to(writer)
        writer.write_string(")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Coord", self)

    def _to_device_type(self, mut encoder: Some[DeviceTypeEncoder], target: MutOpaquePointer[_]):
        encoder.encode(self, target)

    @staticmethod
    def get_type_name() -> String:
        return "Coord"


@always_inline
def _as_coord[T: CoordLike, //](value: T, out result: _CoordOf[T._parts]):
    """A `Coord` as it is, and an integer as the `Coord` of that one part."""
    comptime if T.is_tuple:
        result = rebind[type_of(result)](value)
    else:
        result = rebind[type_of(result)](Coord(value))


@always_inline
def _leaf[dtype: DType, //, T: CoordLike](value: Scalar[dtype]) -> T:
    comptime if T.is_static_value:
        return T()
    else:
        return rebind[T](value.cast[T.DTYPE]())


@always_inline
def _converted[T: CoordLike](value: Some[CoordLike]) -> T:
    comptime if T.is_tuple:
        var result = _CoordOf[T._parts]()
        comptime for i in range(result.rank):
            result[i] = _converted[result.element_types[i]](_as_coord(value)[i])
        return rebind[T](result)
    else:
        return _leaf[T](value.value())


@always_inline
def _gather[T: CoordLike, //](value: T, mut integers: IndexList[...], mut count: Int):
    comptime if T.is_tuple:
        comptime for i in range(_rank_of[T]):
            _gather(_as_coord(value)[i], integers, count)
    else:
        integers[count] = Int(value.value())
        count += 1


@always_inline
def coord_to_index_list(value: Coord[...], out result: IndexList[value.flat_rank]):
    """Returns the integers of `value`, at any depth, in order."""
    result = {}
    var count = 0
    _gather(value, result, count)


@always_inline
def _position[
    dtype: DType, //, T: CoordLike
](index: Scalar[dtype], shape: Some[CoordLike], stride: Some[CoordLike]) -> T:
    comptime if T.is_tuple:
        var result = _CoordOf[T._parts]()
        comptime for i in range(result.rank):
            result[i] = _position[result.element_types[i]](index, _as_coord(shape)[i], _as_coord(stride)[i])
        return rebind[T](result)
    else:
        return _leaf[T](index // stride.value().cast[dtype]() % shape.value().cast[dtype]())


@always_inline
def idx2crd[
    Index: CoordLike, Shape: CoordLike, Stride: CoordLike, out_dtype: DType = DType.int64
](idx: Index, shape: Shape, stride: Stride, out result: _PositionIn[out_dtype, Index, Shape, Stride]):
    """Returns the position at offset `idx`, nested like `shape`. What is known at compile time stays so."""
    result = _position[type_of(result)](idx.value().cast[out_dtype](), shape, stride)


@always_inline
def crd2idx[
    Position: CoordLike, Shape: CoordLike, Stride: CoordLike, out_type: DType = DType.int64
](crd: Position, shape: Shape, stride: Stride) -> Scalar[out_type]:
    """Returns the offset of a position. An integer that stands for a nested part counts through it, first part fastest."""
    comptime if not Shape.is_tuple:
        return _as_coord(crd)[0].value().cast[out_type]() * stride.value().cast[out_type]()
    else:
        var extents = _as_coord(shape)
        var strides = _as_coord(stride)
        var offset = Scalar[out_type](0)
        comptime if Position.is_tuple:
            comptime assert _rank_of[Position] == extents.rank, "the position and the shape differ in rank"
            comptime for i in range(extents.rank):
                offset += crd2idx[out_type=out_type](_as_coord(crd)[i], extents[i], strides[i])
        else:
            var rest = crd.value().cast[out_type]()
            comptime for i in range(extents.rank):
                var extent = extents[i].product().cast[out_type]()
                var own = rest if i == extents.rank - 1 else rest % extent
                offset += crd2idx[out_type=out_type](own, extents[i], strides[i])
                rest //= extent
        return offset
