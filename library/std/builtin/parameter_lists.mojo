"""Compile-time lists of values and of types: what a variadic parameter is."""

from std.os import abort
from std.reflection.type_info import _unqualified_type_name

from .variadics import _write_element

# A generator's type has no syntax of its own, so each is named by an example whose last parameters are left open.
comptime _anything[T: AnyType]: T = __mlir_op.`param.undefined`[_type=T]()
comptime _AnyConforming[Trait: __mlir_type.trait]: Trait = __mlir_op.`param.undefined`[_type=Trait]()
comptime _index_to_value[To: AnyType, index: Int]: To = _anything[To]
comptime _index_to_type[To: __mlir_type.trait, index: Int]: To = _AnyConforming[To]
comptime _value_to_type[From: AnyType, To: __mlir_type.trait, value: From]: To = _AnyConforming[To]
comptime _value_test[From: AnyType, value: From]: Bool = False
comptime _value_reducer[From: AnyType, To: AnyType, so_far: To, value: From]: To = so_far
comptime _type_to_type[From: __mlir_type.trait, To: __mlir_type.trait, T: From]: To = _AnyConforming[To]
comptime _type_to_value[From: __mlir_type.trait, To: AnyType, T: From]: To = _anything[To]
comptime _indexed_type_test[From: __mlir_type.trait, T: From, index: Int]: Bool = False
comptime _type_reducer[From: __mlir_type.trait, To: AnyType, so_far: To, T: From]: To = so_far
comptime _indexed_type_reducer[From: __mlir_type.trait, To: AnyType, so_far: To, T: From, index: Int]: To = so_far

comptime _repeated_value[T: AnyType, value: T, index: Int]: T = value
comptime _RepeatedType[Trait: __mlir_type.trait, T: Trait, index: Int]: Trait = T


struct ParameterList[type: AnyType, //, values: __mlir_type.list[type]](
    Sized, TrivialRegisterPassable, Writable where conforms_to(type, Writable)
):
    """Compile-time values of one type."""

    comptime length: Int = Int(mlir_value=__mlir_op.`list.length`(Self.values))
    """The number of values."""
    comptime size: Int = Self.length
    """The number of values, the same as `length`."""

    comptime _at[index: Int]: Self.type = __mlir_op.`list.get`[_type=Self.type](Self.values, index._mlir_value)
    comptime _MappedAt[
        To: __mlir_type.trait, mapper: type_of(_value_to_type[Self.type, To, _]), index: Int
    ]: To = mapper[Self._at[index]]
    comptime _Test = type_of(_value_test[Self.type, _])
    comptime _reduce_step[
        To: AnyType, reducer: type_of(_value_reducer[Self.type, To, _, _]), so_far: To, value: Self.type, index: Int
    ]: To = reducer[so_far, value]
    comptime _any_step[test: Self._Test, so_far: Bool, value: Self.type]: Bool = so_far | test[value]
    comptime _all_step[test: Self._Test, so_far: Bool, value: Self.type]: Bool = so_far & test[value]

    comptime of[T: AnyType, //, *elements: T] = ParameterList[type=T, elements.values]
    """The list of the given values."""
    comptime empty_of[T: AnyType] = ParameterList[type=T, __mlir_op.`list.concat`()]
    """The list of no values of type `T`."""
    comptime tabulate[T: AnyType, //, count: Int, generator: type_of(_index_to_value[T, _])] = ParameterList[
        type=T, __mlir_op.`list.tabulate`(count._mlir_value, generator)
    ]
    """The list of `generator[0]` up to `generator[count - 1]`."""
    comptime splat[T: AnyType, //, count: Int, value: T] = ParameterList.tabulate[count, _repeated_value[T, value, _]]
    """The list of `value`, `count` times."""
    comptime map_to_type[
        To: __mlir_type.trait, //, mapper: type_of(_value_to_type[Self.type, To, _])
    ] = TypeList.tabulate[Self.length, Self._MappedAt[To, mapper, _]]
    """The list of the type that `mapper` gives for each value."""

    comptime reduce[
        To: AnyType, //, initial: To, reducer: type_of(_value_reducer[Self.type, To, _, _])
    ]: To = __mlir_op.`list.reduce`(Self.values, initial, Self._reduce_step[To, reducer, _, _, _])
    """What `reducer[so_far, value]` makes of `initial` and each value in turn."""

    @always_inline("builtin")
    def __init__(out self):
        """Makes an instance, which stores nothing: the values are in its type."""
        pass

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of values."""
        return Self.length

    @staticmethod
    @always_inline("builtin")
    def contains[value: Self.type]() -> Bool:
        """Returns whether `value` is in the list."""
        return Int(mlir_value=__mlir_op.`list.index_of`(Self.values, value)) >= 0

    @always_inline
    def __getitem__(self, index: Int) -> Self.type:
        """Returns a run-time copy of the value at a position that is not known until then."""
        comptime for i in range(Self.length):
            if index == i:
                return materialize[Self._at[i]]()
        abort("the index is outside the parameter list")

    @always_inline
    def __iter__(self) -> _ParameterIterator[type = Self.type, Self.values]:
        """An iterator over the values, in order."""
        return {0}

    @staticmethod
    @always_inline("builtin")
    def any[test: Self._Test]() -> Bool:
        """Returns whether `test[value]` is true for some value."""
        return Self.reduce[False, Self._any_step[test, _, _]]

    @staticmethod
    @always_inline("builtin")
    def all[test: Self._Test]() -> Bool:
        """Returns whether `test[value]` is true for every value."""
        return Self.reduce[True, Self._all_step[test, _, _]]

    @staticmethod
    @always_inline("builtin")
    def any_satisfies[test: Self._Test]() -> Bool:
        """The older name of `any`."""
        return Self.any[test]()

    @staticmethod
    @always_inline("builtin")
    def all_satisfies[test: Self._Test]() -> Bool:
        """The older name of `all`."""
        return Self.all[test]()

    @staticmethod
    def _as_array(out result: Array[Self.type, Self.length]):
        result = {uninitialized = True}
        comptime for i in range(Self.length):
            __uninitialized_place[Self.type](__address_of(result.unsafe_get(i))) = materialize[Self._at[i]]()

    @staticmethod
    @always_inline
    def get_span() -> Span[Self.type, ImmStaticOrigin]:
        """Returns a view of the program's one read-only copy of the values."""
        return {_address = __mlir_op.`param.address`[value=Self._as_array()](), length = Self.length}

    def _write[as_repr: Bool](self, mut writer: Some[Writer]):
        writer.write_string("(")
        for i in range(Self.length):
            _write_element[as_repr](writer, Self.get_span()[i], i)
        writer.write_string(")")

    def write_to(self, mut writer: Some[Writer]) where conforms_to(Self.type, Writable):
        self._write[False](writer)

    def write_repr_to(self, mut writer: Some[Writer]) where conforms_to(Self.type, Writable):
        writer.write("ParameterList[", _unqualified_type_name[Self.type](), "](")
        self._write[True](writer)
        writer.write_string(")")


@fieldwise_init
struct _ParameterIterator[type: AnyType, //, values: __mlir_type.list[type]](TrivialRegisterPassable):
    var _position: Int

    @always_inline
    def __next__(mut self) raises StopIteration -> Self.type:
        comptime Values = ParameterList[type = Self.type, Self.values]
        if self._position >= Values.length:
            raise StopIteration()
        self._position += 1
        return Values()[self._position - 1]


struct TypeList[Trait: __mlir_type.trait, //, values: __mlir_type.list[Trait]](Sized, TrivialRegisterPassable):
    """Types that conform to one trait."""

    comptime length: Int = Int(mlir_value=__mlir_op.`list.length`(Self.values))
    """The number of types."""
    comptime size: Int = Self.length
    """The number of types, the same as `length`."""

    comptime _Test = type_of(_type_to_value[Self.Trait, Bool, _])
    comptime _IndexedTest = type_of(_indexed_type_test[Self.Trait, _, _])

    comptime _At[index: Int]: Self.Trait = __mlir_op.`list.get`[_type=Self.Trait](Self.values, index._mlir_value)
    comptime _StridedAt[start: Int, step: Int, index: Int]: Self.Trait = Self._At[start + step * index]
    comptime _MappedAt[
        To: __mlir_type.trait, mapper: type_of(_type_to_type[Self.Trait, To, _]), index: Int
    ]: To = mapper[Self._At[index]]
    comptime _value_at[
        To: AnyType, mapper: type_of(_type_to_value[Self.Trait, To, _]), index: Int
    ]: To = mapper[Self._At[index]]
    comptime _passes_at[test: Self._IndexedTest, index: Int]: Bool = test[Self._At[index], index]
    comptime _reduce_step[
        To: AnyType, reducer: type_of(_type_reducer[Self.Trait, To, _, _]), so_far: To, T: Self.Trait, index: Int
    ]: To = reducer[so_far, T]
    comptime _any_step[test: Self._Test, so_far: Bool, T: Self.Trait]: Bool = so_far | test[T]
    comptime _all_step[test: Self._Test, so_far: Bool, T: Self.Trait]: Bool = so_far & test[T]

    comptime of[Trait: __mlir_type.trait = AnyType, //, *Ts: Trait] = TypeList[Trait=Trait, Ts.values]
    """The list of the given types."""
    comptime tabulate[To: __mlir_type.trait, //, count: Int, generator: type_of(_index_to_type[To, _])] = TypeList[
        Trait=To, __mlir_op.`list.tabulate`(count._mlir_value, generator)
    ]
    """The list of `generator[0]` up to `generator[count - 1]`."""
    comptime splat[Trait: __mlir_type.trait = AnyType, //, count: Int, T: Trait] = TypeList.tabulate[
        count, _RepeatedType[Trait, T, _]
    ]
    """The list of `T`, `count` times."""
    comptime _concat[
        Trait: __mlir_type.trait, //, first: __mlir_type.list[Trait], second: __mlir_type.list[Trait]
    ] = TypeList[Trait=Trait, __mlir_op.`list.concat`(first, second)]

    comptime reverse = TypeList.tabulate[Self.length, Self._StridedAt[Self.length - 1, -1, _]]
    """The same types in the opposite order."""
    comptime slice[
        start: Int = 0, end: Int = Self.length
    ] = TypeList.tabulate[end - start, Self._StridedAt[start, 1, _]]
    """The types from `start` up to, but without, `end`."""
    comptime map[To: __mlir_type.trait, //, mapper: type_of(_type_to_type[Self.Trait, To, _])] = TypeList.tabulate[
        Self.length, Self._MappedAt[To, mapper, _]
    ]
    """The list of the type that `mapper` gives for each type."""
    comptime map_to_values[
        To: AnyType, //, mapper: type_of(_type_to_value[Self.Trait, To, _])
    ] = ParameterList.tabulate[
        Self.length, Self._value_at[To, mapper, _]
    ]
    """The list of the value that `mapper` gives for each type."""
    comptime filter_idx[test: Self._IndexedTest] = TypeList[
        Trait=Self.Trait,
        __mlir_op.`list.filter`(Self.values, ParameterList.tabulate[Self.length, Self._passes_at[test, _]].values),
    ]
    """The types for which `test[T, index]` is true."""
    comptime reduce_idx[
        To: AnyType, //, initial: To, reducer: type_of(_indexed_type_reducer[Self.Trait, To, _, _, _])
    ]: To = __mlir_op.`list.reduce`(Self.values, initial, reducer)
    """What `reducer[so_far, T, index]` makes of `initial` and each type in turn."""
    comptime reduce[
        To: AnyType, //, initial: To, reducer: type_of(_type_reducer[Self.Trait, To, _, _])
    ]: To = Self.reduce_idx[initial, Self._reduce_step[To, reducer, _, _, _]]
    """What `reducer[so_far, T]` makes of `initial` and each type in turn."""

    @always_inline("builtin")
    def __init__(out self):
        """Makes an instance, which stores nothing: the types are its parameters."""
        pass

    @always_inline("builtin")
    def __len__(self) -> Int:
        """The number of types."""
        return Self.length

    @staticmethod
    @always_inline("builtin")
    def _index_of[T: AnyType]() -> Int:
        """Returns where `T` first stands, or -1."""
        return Int(mlir_value=__mlir_op.`list.index_of`(Self.values, T))

    @staticmethod
    @always_inline("builtin")
    def contains[T: AnyType]() -> Bool:
        """Returns whether `T` is in the list."""
        return Self._index_of[T]() >= 0

    @staticmethod
    @always_inline("builtin")
    def all_conforms_to[Required: __mlir_type.trait]() -> Bool:
        """Returns whether every type conforms to `Required`."""
        return Bool(mlir_value=__mlir_op.`list.all_conform`(Self.values, Required))

    @staticmethod
    @always_inline("builtin")
    def any[test: Self._Test]() -> Bool:
        """Returns whether `test[T]` is true for some type."""
        return Self.reduce[False, Self._any_step[test, _, _]]

    @staticmethod
    @always_inline("builtin")
    def all[test: Self._Test]() -> Bool:
        """Returns whether `test[T]` is true for every type."""
        return Self.reduce[True, Self._all_step[test, _, _]]

    @staticmethod
    @always_inline("builtin")
    def any_satisfies[test: Self._Test]() -> Bool:
        """The older name of `any`."""
        return Self.any[test]()

    @staticmethod
    @always_inline("builtin")
    def all_satisfies[test: Self._Test]() -> Bool:
        """The older name of `all`."""
        return Self.all[test]()
