"""`Pointer`: the address of a value, with the origin that keeps it alive."""

from std.builtin.device_passable import _PassesAsBytes
from std.hash.hasher import Hasher
from std.reflection.type_info import _unqualified_type_name
from std.sys.info import align_of, size_of

from ._raw import _Address, _NullNiche, _destroys_trivially, _swap, _with_mut
from .address_space import AddressSpace

comptime _Vector[dtype: DType, length: SIMDLength] = __mlir_type.simd[
    dtype._mlir_value, length._mlir_value
]

comptime MutPointer[
    T: AnyType, origin: MutOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Pointer[T, origin, address_space=address_space]
"""A pointer that can change what it points to."""

comptime ImmPointer[
    T: AnyType, origin: ImmOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Pointer[T, origin, address_space=address_space]
"""A pointer that can only read."""

comptime OpaquePointer[
    mut: Bool, //, origin: Origin[mut=mut], *, address_space: AddressSpace = AddressSpace.GENERIC
] = Pointer[NoneType, origin, address_space=address_space]
"""A pointer to something of unknown type: C's `void *`."""

comptime MutOpaquePointer[
    origin: MutOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Pointer[NoneType, origin, address_space=address_space]
"""A mutable pointer to something of unknown type."""

comptime ImmOpaquePointer[
    origin: ImmOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Pointer[NoneType, origin, address_space=address_space]
"""An immutable pointer to something of unknown type."""

comptime OptionalPointer[
    mut: Bool,
    //,
    T: AnyType,
    origin: Origin[mut=mut],
    *,
    address_space: AddressSpace = AddressSpace.GENERIC,
] = Optional[Pointer[T, origin, address_space=address_space]]
"""A pointer that may be null, laid out like C's."""

comptime OptionalMutPointer[
    T: AnyType, origin: MutOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Optional[Pointer[T, origin, address_space=address_space]]
"""A mutable pointer that may be null."""

comptime OptionalImmPointer[
    T: AnyType, origin: ImmOrigin, *, address_space: AddressSpace = AddressSpace.GENERIC
] = Optional[Pointer[T, origin, address_space=address_space]]
"""An immutable pointer that may be null."""


struct Pointer[
    mut: Bool,
    //,
    T: AnyType,
    origin: Origin[mut=mut],
    *,
    address_space: AddressSpace = AddressSpace.GENERIC,
](
    Comparable,
    Hashable,
    Intable,
    TrivialRegisterPassable,
    Writable,
    _PassesAsBytes,
    _NullNiche where address_space == AddressSpace.GENERIC,
):
    """An address that is never null.

    `Pointer(to=x)` and `p[]` are safe. The methods named `unsafe_*` trust the
    caller about bounds, initialization and lifetime.
    """

    @__removed("1.1")
    @deprecated("use 'T'")
    comptime type = Self.T

    comptime Immutable = Pointer[Self.T, ImmOrigin(Self.origin), address_space=Self.address_space]
    """The same pointer, for reading only."""

    comptime _mlir_type = Self
    """Stands for Modular's typed primitive pointer, as the `_type` of an op."""
    comptime _Primitive = __mlir_type.pointer[Self.address_space._mlir_value]
    comptime _OfScalars[dtype: DType] = Pointer[
        Scalar[dtype], Self.origin, address_space=Self.address_space
    ]

    var _mlir_value: Self._Primitive

    @always_inline("builtin")
    def __init__(out self, *, mlir_value: Self._Primitive):
        self._mlir_value = mlir_value

    @always_inline("builtin")
    def __init__(out self, *, _mlir_value: Self):
        self._mlir_value = _mlir_value._mlir_value

    @always_inline("builtin")
    def __init__(out self, other: Self, /):
        self._mlir_value = other._mlir_value

    @always_inline
    def __init__(out self, *, ref[Self.origin, Self.address_space] to: Self.T):
        """Points to an existing value."""
        self._mlir_value = __address_of(to)

    @always_inline
    def __init__(out self, *, unsafe_from_address: Int):
        """Points to a numeric address, which must not be zero."""
        self._mlir_value = __mlir_op.`memory.from_integer`[_type=Self._Primitive](
            unsafe_from_address._mlir_value
        )

    @staticmethod
    @always_inline
    def unsafe_dangling() -> Self:
        """An aligned placeholder that must never be read or written through."""
        return Self(unsafe_from_address=align_of[Self.T]())

    @always_inline("builtin")
    def _address(self) -> _Address:
        """The same place as an untracked address in the generic address space."""
        return __mlir_op.`memory.cast`[_type=_Address](self._mlir_value)

    @always_inline
    def __getitem__(self) -> ref[Self.origin, Self.address_space] Self.T:
        """A reference to the value that this points to."""
        return __place[Self.T, Self.origin](self._mlir_value)

    @always_inline
    def __getitem__(self, *, unsafe_offset: Int) -> ref[Self.origin, Self.address_space] Self.T:
        return __place[Self.T, Self.origin](self.unsafe_offset(unsafe_offset)._mlir_value)

    @always_inline
    def __getitem__[
        I: Indexer, //
    ](self, *, unsafe_offset: I) -> ref[Self.origin, Self.address_space] Self.T:
        return self[unsafe_offset=index(unsafe_offset)]

    @always_inline("builtin")
    def unsafe_offset(self, offset: Int) -> Self:
        """The pointer that is `offset` elements further on."""
        return Self(
            mlir_value=__mlir_op.`memory.offset`[type=Self.T](self._mlir_value, offset._mlir_value)
        )

    @always_inline
    def unsafe_offset[I: Indexer, //](self, offset: I) -> Self:
        return self.unsafe_offset(index(offset))

    @always_inline
    def offset_from(self, base: Pointer[Self.T, _, address_space=Self.address_space]) -> Int:
        """How many elements further on this is than `base`."""
        comptime assert size_of[Self.T]() > 0, "elements of no size have no distance"
        return (self.__int__() - base.__int__()) / size_of[Self.T]()

    @always_inline
    def __sub__(self, base: Pointer[Self.T, _, address_space=Self.address_space]) -> Int:
        """How many elements further on this is than `base`."""
        return self.offset_from(base)

    @always_inline("builtin")
    def __int__(self) -> Int:
        """The address as an integer."""
        return Int(mlir_value=__mlir_op.`memory.to_integer`(self._mlir_value))

    @always_inline
    def __eq__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        return self.__int__() == other.__int__()

    @always_inline
    def __eq__(self, other: Self) -> Bool:
        return self.__int__() == other.__int__()

    @always_inline
    def __ne__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        """Whether the addresses differ."""
        return self.__int__() != other.__int__()

    @always_inline
    def __ne__(self, other: Self) -> Bool:
        return self.__int__() != other.__int__()

    @always_inline
    def __lt__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        """Whether this address is below the other."""
        return self.__int__() < other.__int__()

    @always_inline
    def __lt__(self, other: Self) -> Bool:
        return self.__int__() < other.__int__()

    @always_inline
    def __le__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        """Whether this address is at or below the other."""
        return self.__int__() <= other.__int__()

    @always_inline
    def __le__(self, other: Self) -> Bool:
        return self.__int__() <= other.__int__()

    @always_inline
    def __gt__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        """Whether this address is above the other."""
        return self.__int__() > other.__int__()

    @always_inline
    def __gt__(self, other: Self) -> Bool:
        return self.__int__() > other.__int__()

    @always_inline
    def __ge__(self, other: Pointer[Self.T, _, address_space=Self.address_space]) -> Bool:
        """Whether this address is at or above the other."""
        return self.__int__() >= other.__int__()

    @always_inline
    def __ge__(self, other: Self) -> Bool:
        return self.__int__() >= other.__int__()

    def __hash__(self, mut hasher: Some[Hasher]):
        hasher._update_with_simd(self.__int__())

    def write_to(self, mut writer: Some[Writer]):
        writer.write(hex(self.__int__()))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Pointer[mut=", Self.mut, ", ", _unqualified_type_name[Self.T]())
        writer.write(", address_space=", Self.address_space, "](", self, ")")

    @always_inline("builtin")
    def unsafe_bitcast[U: AnyType](self) -> Pointer[U, Self.origin, address_space=Self.address_space]:
        """The same address as a pointer to another type."""
        return {mlir_value = self._mlir_value}

    @always_inline("builtin")
    def unsafe_origin_cast[
        target_mut: Bool, //, target_origin: Origin[mut=target_mut]
    ](self) -> Pointer[Self.T, target_origin, address_space=Self.address_space]:
        """The same address with another origin."""
        return {mlir_value = self._mlir_value}

    @always_inline("builtin")
    def unsafe_mut_cast[
        target_mut: Bool
    ](self) -> Pointer[
        Self.T, _with_mut[Self.origin, target_mut], address_space=Self.address_space
    ]:
        """The same address with another mutability."""
        return {mlir_value = self._mlir_value}

    @always_inline("builtin")
    def unsafe_address_space_cast[
        target_address_space: AddressSpace = Self.address_space
    ](self) -> Pointer[Self.T, Self.origin, address_space=target_address_space]:
        """The same place as seen from another address space."""
        return {
            mlir_value = __mlir_op.`memory.cast`[
                _type=__mlir_type.pointer[target_address_space._mlir_value]
            ](self._mlir_value)
        }

    @always_inline("builtin")
    def as_imm(self) -> Pointer[Self.T, ImmOrigin(Self.origin), address_space=Self.address_space]:
        """The same pointer, for reading only."""
        return {mlir_value = self._mlir_value}

    @always_inline("builtin")
    def as_unsafe_any_origin(
        self,
    ) -> Pointer[Self.T, UnsafeAnyOrigin[mut=Self.mut], address_space=Self.address_space]:
        """The same address with the wildcard origin, which turns exclusivity checks off."""
        return {mlir_value = self._mlir_value}

    @always_inline("builtin")
    def unsafe_as_noalias(self) -> Self:
        """Promises that nothing else reaches this memory. The optimizer makes no use of that."""
        return self

    @always_inline
    def write(self, var value: Self.T) where Self.mut and conforms_to(Self.T, Movable):
        """Stores a value of a type that needs no destructor, so that nothing can leak."""
        comptime assert _destroys_trivially[Self.T], "'write' needs a trivially deinitializable type; use 'unsafe_write'"
        self.unsafe_write(value^)

    @always_inline
    def unsafe_write(self, var value: Self.T) where Self.mut and conforms_to(Self.T, Movable):
        """Moves a value into uninitialized memory."""
        __uninitialized_place[Self.T](self._address()) = value^

    @always_inline
    def unsafe_write(self, *, copy: Self.T) where Self.mut and conforms_to(Self.T, Copyable):
        """Copies a value into uninitialized memory."""
        __mlir_op.`value.copy`[type=Self.T](__address_of(copy), self._address())

    @always_inline
    def unsafe_write[F: def() -> Self.T, //](self, init_with: F) where Self.mut:
        """Has a function build its result in uninitialized memory, so it need not be `Movable`."""
        __uninitialized_place[Self.T](self._address()) = init_with()

    @always_inline
    def unsafe_write_move_from(
        self, src: Pointer[Self.T, _]
    ) where Self.mut and conforms_to(Self.T, Movable):
        """Moves the value at `src` into uninitialized memory."""
        __mlir_op.`value.move`[type=Self.T](src._mlir_value, self._address())

    @always_inline
    def unsafe_take_pointee(self) -> Self.T where conforms_to(Self.T, Movable):
        """Moves the value out, leaving the memory uninitialized."""
        return __owned_place[Self.T](self._address())

    @always_inline
    def unsafe_deinit_pointee(self) where conforms_to(Self.T, Deinitable):
        """Destroys the value, leaving the memory uninitialized."""
        __mlir_op.`value.destroy`[type=Self.T](self._address())

    @always_inline
    def unsafe_deinit_pointee_with(self, deinit_func: Some[def(var Self.T)]):
        """Hands the value to a function that ends its life."""
        deinit_func(__owned_place[Self.T](self._address()))

    @always_inline
    def unsafe_deinit_pointee(self, deinit_func: Some[def(var Self.T)]):
        self.unsafe_deinit_pointee_with(deinit_func)

    def swap_pointees(
        self, other: Pointer[Self.T, _]
    ) where Self.mut and conforms_to(Self.T, Movable):
        """Exchanges two values, which may be the same one."""
        if self.__int__() != other.__int__():
            _swap[Self.T](self._address(), other._mlir_value)

    @always_inline
    def unsafe_free(self):
        """Releases memory that came from `unsafe_alloc`, without destroying what it holds."""
        __mlir_op.`memory.free`(self._address())

    @always_inline
    def unsafe_load[
        dtype: DType,
        //,
        width: Int = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        invariant: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: Int = 0) -> SIMD[dtype, width]:
        """Reads `width` consecutive scalars, starting `offset` elements further on."""
        return {
            mlir_value = __mlir_op.`memory.load`[
                alignment=alignment._mlir_value,
                volatile=volatile._mlir_value,
                non_temporal=non_temporal._mlir_value,
                _type=_Vector[dtype, width],
            ](self.unsafe_offset(offset)._mlir_value)
        }

    @always_inline
    def unsafe_load[
        dtype: DType,
        I: Indexer,
        //,
        width: Int = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        invariant: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: I) -> SIMD[dtype, width]:
        return self.unsafe_load[width, alignment=alignment, volatile=volatile, non_temporal=non_temporal](index(offset))

    @always_inline
    def unsafe_store[
        dtype: DType,
        //,
        width: SIMDLength = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], val: SIMD[dtype, width]) where Self.mut:
        """Writes the lanes of a vector to consecutive scalars."""
        __mlir_op.`memory.store`[
            alignment=alignment._mlir_value, volatile=volatile._mlir_value, non_temporal=non_temporal._mlir_value
        ](val._mlir_value, self._mlir_value)

    @always_inline
    def unsafe_store[
        dtype: DType,
        I: Indexer,
        //,
        width: SIMDLength = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: I, val: SIMD[dtype, width]) where Self.mut:
        __mlir_op.`memory.store`[
            alignment=alignment._mlir_value, volatile=volatile._mlir_value, non_temporal=non_temporal._mlir_value
        ](val._mlir_value, self.unsafe_offset(index(offset))._mlir_value)

    @always_inline
    def unsafe_strided_load[
        dtype: DType, //, width: Int
    ](self: Self._OfScalars[dtype], stride: Int) -> SIMD[dtype, width]:
        """Reads `width` scalars that lie `stride` elements apart."""
        var result = SIMD[dtype, width](0)
        comptime for lane in range(width):
            result[lane] = self.unsafe_load(lane * stride)
        return result

    @always_inline
    def unsafe_strided_store[
        dtype: DType, //, width: SIMDLength = 1
    ](self: Self._OfScalars[dtype], val: SIMD[dtype, width], stride: Int) where Self.mut:
        """Writes the lanes of a vector `stride` elements apart."""
        comptime for lane in range(Int(width)):
            self.unsafe_store(lane * stride, val[lane])

    @always_inline
    def unsafe_gather[
        dtype: DType, offset_dtype: DType, //, *, width: SIMDLength = 1
    ](
        self: Self._OfScalars[dtype],
        offset: SIMD[offset_dtype, width],
        mask: SIMD[DType.bool, width] = SIMD[DType.bool, width](fill=True),
        default: SIMD[dtype, width] = 0,
    ) -> SIMD[dtype, width]:
        """Reads the scalar at each offset whose lane of `mask` is set."""
        var result = default
        comptime for lane in range(Int(width)):
            if mask[lane]:
                result[lane] = self.unsafe_load(Int(offset[lane]))
        return result

    @always_inline
    def unsafe_scatter[
        dtype: DType, offset_dtype: DType, //, *, width: SIMDLength = 1
    ](
        self: Self._OfScalars[dtype],
        offset: SIMD[offset_dtype, width],
        val: SIMD[dtype, width],
        mask: SIMD[DType.bool, width] = SIMD[DType.bool, width](fill=True),
    ) where Self.mut:
        """Writes each lane whose `mask` is set at its offset, lowest lane first."""
        comptime for lane in range(Int(width)):
            if mask[lane]:
                self.unsafe_store(Int(offset[lane]), val[lane])

    # The spellings from before Mojo 1.0.

    @deprecated("use 'p[unsafe_offset=i]'")
    @always_inline
    def __getitem__[I: Indexer, //](self, offset: I) -> ref[Self.origin, Self.address_space] Self.T:
        return self[unsafe_offset=index(offset)]

    @deprecated("use 'unsafe_offset'")
    @always_inline
    def __add__[I: Indexer, //](self, offset: I) -> Self:
        """The pointer `offset` elements further on, without a check of bounds."""
        return self.unsafe_offset(index(offset))

    @deprecated("use 'unsafe_offset'")
    @always_inline
    def __sub__[I: Indexer, //](self, offset: I) -> Self:
        return self.unsafe_offset(-index(offset))

    @deprecated("use 'unsafe_offset'")
    @always_inline
    def __iadd__[I: Indexer, //](mut self, offset: I):
        """Moves the pointer forward by `offset` elements, without a check of bounds."""
        self = self.unsafe_offset(index(offset))

    @deprecated("use 'unsafe_offset'")
    @always_inline
    def __isub__[I: Indexer, //](mut self, offset: I):
        """Moves the pointer back by `offset` elements, without a check of bounds."""
        self = self.unsafe_offset(-index(offset))

    @deprecated("use 'unsafe_bitcast'")
    @always_inline
    def bitcast[U: AnyType](self) -> Pointer[U, Self.origin, address_space=Self.address_space]:
        """The older name of `unsafe_bitcast`."""
        return self.unsafe_bitcast[U]()

    @deprecated("use 'unsafe_address_space_cast'")
    @always_inline
    def address_space_cast[
        target_address_space: AddressSpace = Self.address_space
    ](self) -> Pointer[Self.T, Self.origin, address_space=target_address_space]:
        """The older name of `unsafe_address_space_cast`."""
        return self.unsafe_address_space_cast[target_address_space]()

    @__removed("1.1")
    @deprecated("use 'as_imm'")
    @always_inline
    def as_immutable(self) -> Pointer[Self.T, ImmOrigin(Self.origin), address_space=Self.address_space]:
        return self.as_imm()

    @__removed("1.1")
    @deprecated("use 'as_imm'")
    @always_inline
    def get_immutable(self) -> Pointer[Self.T, ImmOrigin(Self.origin), address_space=Self.address_space]:
        return self.as_imm()

    @deprecated("use 'as_unsafe_any_origin'")
    @always_inline
    def as_any_origin(
        self,
    ) -> Pointer[Self.T, UnsafeAnyOrigin[mut=Self.mut], address_space=Self.address_space]:
        """The older name of `as_unsafe_any_origin`."""
        return self.as_unsafe_any_origin()

    @deprecated("use 'unsafe_mut_cast'")
    @always_inline
    def mut_cast[
        target_mut: Bool
    ](self) -> Pointer[Self.T, _with_mut[Self.origin, target_mut], address_space=Self.address_space]:
        """Like `unsafe_mut_cast`, but fails the build if an immutable pointer would become mutable."""
        comptime assert Self.mut or not target_mut, "an immutable pointer cannot become mutable"
        return self.unsafe_mut_cast[target_mut]()

    @__removed("1.0.0b2")
    @deprecated("a 'Pointer' is never null; use an 'Optional' of one")
    @always_inline
    def __bool__(self) -> Bool:
        """Whether the address is not zero."""
        return self.__int__() != 0

    @__removed("1.1")
    @deprecated("use 'unsafe_as_noalias'")
    @always_inline
    def as_noalias_ptr(self) -> Self:
        return self

    @__removed("1.1")
    @deprecated("use 'unsafe_deinit_pointee_with'")
    @always_inline
    def destroy_pointee_with(self, deinit_func: Some[def(var Self.T)]):
        self.unsafe_deinit_pointee_with(deinit_func)

    @deprecated("use 'unsafe_free'")
    @always_inline
    def free(self):
        """The older name of `unsafe_free`."""
        self.unsafe_free()

    @__removed("1.1")
    @deprecated("use 'unsafe_write'")
    @always_inline
    def init_pointee_move(self, var value: Self.T) where Self.mut and conforms_to(Self.T, Movable):
        self.unsafe_write(value^)

    @__removed("1.1")
    @deprecated("use 'unsafe_write(copy=...)'")
    @always_inline
    def init_pointee_copy(self, value: Self.T) where Self.mut and conforms_to(Self.T, Copyable):
        self.unsafe_write(copy=value)

    @__removed("1.1")
    @deprecated("use 'unsafe_write_move_from'")
    @always_inline
    def init_pointee_move_from(
        self, src: Pointer[Self.T, _]
    ) where Self.mut and conforms_to(Self.T, Movable):
        self.unsafe_write_move_from(src)

    @deprecated("use 'unsafe_take_pointee'")
    @always_inline
    def take_pointee(self) -> Self.T where conforms_to(Self.T, Movable):
        """The older name of `unsafe_take_pointee`."""
        return self.unsafe_take_pointee()

    @__removed("1.1")
    @deprecated("use 'unsafe_deinit_pointee'")
    @always_inline
    def destroy_pointee(self) where conforms_to(Self.T, Deinitable):
        self.unsafe_deinit_pointee()

    @deprecated("use 'unsafe_load'")
    @always_inline
    def load[
        dtype: DType,
        //,
        width: Int = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        invariant: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: Int = 0) -> SIMD[dtype, width]:
        """Reads `width` scalars from `offset` elements further on, as `unsafe_load` does."""
        return self.unsafe_load[width, alignment=alignment, volatile=volatile, non_temporal=non_temporal](offset)

    @deprecated("use 'unsafe_load'")
    @always_inline
    def load[
        dtype: DType,
        I: Indexer,
        //,
        width: Int = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        invariant: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: I) -> SIMD[dtype, width]:
        return self.unsafe_load[width, alignment=alignment, volatile=volatile, non_temporal=non_temporal](index(offset))

    @deprecated("use 'unsafe_store'")
    @always_inline
    def store[
        dtype: DType,
        //,
        width: SIMDLength = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], val: SIMD[dtype, width]) where Self.mut:
        """Writes the lanes of a vector at this address, as `unsafe_store` does."""
        self.unsafe_store[width, alignment=alignment, volatile=volatile, non_temporal=non_temporal](val)

    @deprecated("use 'unsafe_store'")
    @always_inline
    def store[
        dtype: DType,
        I: Indexer,
        //,
        width: SIMDLength = 1,
        *,
        alignment: Int = align_of[Scalar[dtype]](),
        volatile: Bool = False,
        non_temporal: Bool = False,
    ](self: Self._OfScalars[dtype], offset: I, val: SIMD[dtype, width]) where Self.mut:
        self.unsafe_store[width, alignment=alignment, volatile=volatile, non_temporal=non_temporal](offset, val)

    @deprecated("use 'unsafe_strided_load'")
    @always_inline
    def strided_load[
        dtype: DType, //, width: Int
    ](self: Self._OfScalars[dtype], stride: Int) -> SIMD[dtype, width]:
        """The older name of `unsafe_strided_load`."""
        return self.unsafe_strided_load[width](stride)

    @deprecated("use 'unsafe_strided_store'")
    @always_inline
    def strided_store[
        dtype: DType, //, width: SIMDLength = 1
    ](self: Self._OfScalars[dtype], val: SIMD[dtype, width], stride: Int) where Self.mut:
        """The older name of `unsafe_strided_store`."""
        self.unsafe_strided_store(val, stride)

    @deprecated("use 'unsafe_gather'")
    @always_inline
    def gather[
        dtype: DType, offset_dtype: DType, //, *, width: SIMDLength = 1
    ](
        self: Self._OfScalars[dtype],
        offset: SIMD[offset_dtype, width],
        mask: SIMD[DType.bool, width] = SIMD[DType.bool, width](fill=True),
        default: SIMD[dtype, width] = 0,
    ) -> SIMD[dtype, width]:
        """The older name of `unsafe_gather`."""
        return self.unsafe_gather(offset, mask, default)

    @deprecated("use 'unsafe_scatter'")
    @always_inline
    def scatter[
        dtype: DType, offset_dtype: DType, //, *, width: SIMDLength = 1
    ](
        self: Self._OfScalars[dtype],
        offset: SIMD[offset_dtype, width],
        val: SIMD[dtype, width],
        mask: SIMD[DType.bool, width] = SIMD[DType.bool, width](fill=True),
    ) where Self.mut:
        """The older name of `unsafe_scatter`."""
        self.unsafe_scatter(offset, val, mask)
