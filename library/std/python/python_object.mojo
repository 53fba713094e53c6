"""A reference to a Python object."""

from std.collections.dict import StringDict
from std.collections.string._bytes import _Address
from std.ffi import c_int, c_long
from std.os import abort

from ._cpython import _NULL, PyObjectPtr, _call, _call_at, _symbol
from ._instances import _checked_value_in, _instance_of, _value_in
from .conversions import ConvertibleFromPython, ConvertibleToPython, _ConvertsWithoutRaising


def _take_error() -> Error:
    """Turns Python's pending exception into an error with the same message."""
    var parts = Array[_Address, 3](fill=_NULL)
    var first = parts.unsafe_ptr()
    _call["PyErr_Fetch", NoneType](first, first.unsafe_offset(1), first.unsafe_offset(2))
    _call["PyErr_NormalizeException", NoneType](first, first.unsafe_offset(1), first.unsafe_offset(2))
    var message = String()
    # An exception with no message is known by its type.
    for part in [parts[1], parts[0]]:
        if not message and part.integer() != 0:
            message = PythonObject(_borrowed=part)._describe["PyObject_Str"]()
    for part in parts:
        _call["Py_DecRef", NoneType](part)
    return Error(message)


def _raise_if_failed() raises:
    if _call["PyErr_Occurred", _Address]().integer() != 0:
        raise _take_error()


def _call_for_object[name: StaticString, *Ts: AnyType](*args: *Ts) raises -> PythonObject:
    """Calls a function that returns a new reference, or null if it raised."""
    var address = _call_at[_Address](_symbol[name](), *args)
    if address.integer() == 0:
        raise _take_error()
    return PythonObject(_owned=address)


def _call_for_status[name: StaticString, *Ts: AnyType](*args: *Ts) raises -> c_int:
    """Calls a function that returns -1 if it raised."""
    var status = _call_at[c_int](_symbol[name](), *args)
    if status == -1:
        raise _take_error()
    return status


struct PythonObject(
    Boolable,
    ConvertibleFromPython,
    ConvertibleToPython,
    Defaultable,
    Identifiable,
    ImplicitlyCopyable,
    RegisterPassable,
    SizedRaising,
    Writable,
    _ConvertsWithoutRaising,
):
    """A counted reference to a Python object. Attributes, calls, items and operators mean what they do in Python.

    A Python exception is raised as an `Error` with the same message.
    """

    var _address: _Address

    def __init__(out self, *, _owned: _Address):
        if _owned.integer() == 0:
            abort("cannot make a Python object: ", _take_error())
        self._address = _owned

    def __init__(out self, *, _borrowed: _Address):
        _call["Py_IncRef", NoneType](_borrowed)
        self = Self(_owned=_borrowed)

    def __init__(out self, *, from_owned: PyObjectPtr):
        """Takes over a reference from C."""
        self._address = from_owned._address

    def __init__(out self, *, from_borrowed: PyObjectPtr):
        """Adds a reference to an object from C."""
        self._address = from_borrowed._address
        _call["Py_IncRef", NoneType](self._address)

    def __init__[T: Movable & Deinitable, //](out self, *, var alloc: T) raises:
        """Moves a value into a new object. Raises unless `PythonModuleBuilder.add_type` has given `T` a Python type."""
        self = _instance_of(alloc^)

    def __init__(out self, *, copy: Self):
        self = Self(from_borrowed=PyObjectPtr(copy._address))

    def __deinit__(deinit self):
        _call["Py_DecRef", NoneType](self._address)

    def __init__(out self):
        """Makes `None`."""
        self = Self(_borrowed=_symbol["_Py_NoneStruct"]())

    @implicit
    def __init__(out self, none: NoneType, /):
        self = Self()

    @implicit
    def __init__(out self, value: Bool, /):
        self = Self(_owned=_call["PyBool_FromLong", _Address](c_long(Int(value))))

    @implicit
    def __init__[dtype: DType, //](out self, value: Scalar[dtype], /):
        comptime if dtype == DType.bool:
            self = Self(Bool(value))
        elif dtype.is_floating_point():
            self = Self(_owned=_call["PyFloat_FromDouble", _Address](value.cast[DType.float64]()))
        elif Scalar[dtype].MAX.cast[DType.int64]() > 0:
            self = Self(_owned=_call["PyLong_FromLongLong", _Address](value.cast[DType.int64]()))
        else:
            var digits = String(value)
            self = Self(_owned=_call["PyLong_FromString", _Address](digits._terminated(), _NULL, c_int(10)))
            _ = digits^

    @implicit
    def __init__(out self, value: IntLiteral[_], /):
        self = Self(Int(value))

    @implicit
    def __init__(out self, value: FloatLiteral[_], /):
        self = Self(Float64(value))

    @implicit
    def __init__(out self, text: StringSpan, /):
        self = Self(_owned=_call["PyUnicode_FromStringAndSize", _Address](text.unsafe_ptr(), text.byte_length()))

    @implicit
    def __init__(out self, text: String, /):
        self = Self(StringSpan(text))

    @implicit
    def __init__(out self, text: StringLiteral, /):
        self = Self(StaticString(text))

    @implicit
    def __init__(out self, range: Slice, /):
        var parts = Array[Self, 3](fill=Self())
        for i, part in enumerate([range.start, range.end, range.step]):
            if part:
                parts[i] = part.value()
        self = Self(parts[0], parts[1], parts[2], __slice_literal__=None)

    @implicit
    def __init__[
        T: ConvertibleToPython & Movable, //
    ](out self, var value: T, /) raises where not conforms_to(T, _ConvertsWithoutRaising):
        self = value^.to_python_object()

    def __init__(out self, *, py: Self):
        self = py

    def __init__(out self, start: Self, end: Self, step: Self, __slice_literal__: NoneType):
        self = Self(_owned=_call["PySlice_New", _Address](start, end, step))

    def __init__(out self, *values: Self, __list_literal__: NoneType) raises:
        self = Self._list_of(values)

    def __init__(out self, *values: Self, __set_literal__: NoneType) raises:
        self = _call_for_object["PySet_New"](Self._list_of(values))

    def __init__(out self, var keys: List[Self], var values: List[Self], __dict_literal__: NoneType) raises:
        self = _call_for_object["PyDict_New"]()
        for i in range(len(keys)):
            self[keys[i]] = values[i]

    @staticmethod
    def _list_of(values: VariadicList[element_type=Self, ...]) raises -> Self:
        var result = _call_for_object["PyList_New"](Int(0))
        for value in values:
            _ = _call_for_status["PyList_Append"](result, value)
        return result

    @staticmethod
    def _tuple_of(values: VariadicList[element_type=Self, ...]) raises -> Self:
        var result = _call_for_object["PyTuple_New"](len(values))
        for i in range(len(values)):
            _ = _call_for_status["PyTuple_SetItem"](result, i, values[i].copy().steal_data())
        return result

    @staticmethod
    def _dict_of(entries: StringDict[Self]) raises -> Self:
        var result = _call_for_object["PyDict_New"]()
        for entry in entries.items():
            result[entry.key] = entry.value
        return result

    @staticmethod
    def _key_of(indices: VariadicList[element_type=Self, ...]) raises -> Self:
        return indices[0] if len(indices) == 1 else Self._tuple_of(indices)

    def to_python_object(var self) raises -> Self:
        return self^

    def steal_data(deinit self) -> PyObjectPtr:
        """Hands this reference over to C."""
        return PyObjectPtr(self._address)

    def downcast_value_ptr[
        T: AnyType
    ](self, *, func: Optional[StaticString] = None) raises -> Pointer[T, MutUnsafeAnyOrigin]:
        """Points to the Mojo value in this object. Raises, naming the function `func`, if that is not a `T`."""
        return {mlir_value = _checked_value_in[T](self, func)._mlir_value}

    def _try_downcast_value[T: AnyType](self) -> Optional[Pointer[T, MutUnsafeAnyOrigin]]:
        try:
            return self.downcast_value_ptr[T]()
        except:
            return None

    def unchecked_downcast_value_ptr[T: AnyType](ref self) -> Pointer[T, MutUnsafeAnyOrigin]:
        """Points to the Mojo value in this object, trusting that it is a `T`."""
        return {mlir_value = _value_in[T](self._address)._mlir_value}

    def unsafe_get_as_pointer[dtype: DType](self) raises -> Pointer[Scalar[dtype], MutUntrackedOrigin]:
        """Takes this integer as an address, such as the `ctypes.data` of a NumPy array. Nothing keeps its owner alive."""
        return {unsafe_from_address = Int(py=self)}

    def __getattr__(self, name: String) raises -> Self:
        """The attribute called `name`; raises if there is none."""
        return _call_for_object["PyObject_GetAttr"](self, Self(name))

    def __setattr__(self, name: String, value: Self) raises:
        """Sets the attribute called `name`, and raises if Python refuses."""
        _ = _call_for_status["PyObject_SetAttr"](self, Self(name), value)

    def __call__(self, *args: Self, var **kwargs: Self) raises -> Self:
        """Calls the object, and raises if the call does."""
        if len(kwargs) == 0:
            return _call_for_object["PyObject_Call"](self, Self._tuple_of(args), _NULL)
        return _call_for_object["PyObject_Call"](self, Self._tuple_of(args), Self._dict_of(kwargs))

    def __getitem__(self, *indices: Self) raises -> Self:
        """Python's `self[key]`, where several indices make a tuple."""
        return _call_for_object["PyObject_GetItem"](self, Self._key_of(indices))

    def __setitem__(self, *indices: Self, value: Self) raises:
        """Python's `self[key] = value`, where several indices make a tuple."""
        _ = _call_for_status["PyObject_SetItem"](self, Self._key_of(indices), value)

    def __contains__(self, item: Self) raises -> Bool:
        """Python's `item in self`."""
        return _call_for_status["PySequence_Contains"](self, item) != 0

    def __iter__(self) raises -> _PyIter:
        """An iterator over the object; raises if it is not iterable."""
        return _PyIter(_call_for_object["PyObject_GetIter"](self))

    def __len__(self) raises -> Int:
        """Python's `len(self)`; raises if the object has no length."""
        var length = _call["PyObject_Size", Int](self)
        _raise_if_failed()
        return length

    def __hash__(self) raises -> Int:
        """Python's `hash(self)`; raises if the object is not hashable."""
        var code = _call["PyObject_Hash", Int](self)
        _raise_if_failed()
        return code

    def __bool__(self) -> Bool:
        """Returns `bool(self)`, and aborts if that raises. `Python.is_true` raises instead."""
        try:
            return _call_for_status["PyObject_IsTrue"](self) != 0
        except problem:
            abort("a Python object has no truth value: ", problem)

    def __is__(self, other: Self) -> Bool:
        """Whether both refer to the very same Python object."""
        return self._address.integer() == other._address.integer()

    def __add__(self, rhs: Self) raises -> Self:
        """Python's `self + rhs`."""
        return _call_for_object["PyNumber_Add"](self, rhs)

    def __radd__(self, lhs: Self) raises -> Self:
        """Python's `lhs + self`."""
        return lhs.__add__(self)

    def __iadd__(mut self, rhs: Self) raises:
        """Python's `self += rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceAdd"](self, rhs)

    def __sub__(self, rhs: Self) raises -> Self:
        """Python's `self - rhs`."""
        return _call_for_object["PyNumber_Subtract"](self, rhs)

    def __rsub__(self, lhs: Self) raises -> Self:
        """Python's `lhs - self`."""
        return lhs.__sub__(self)

    def __isub__(mut self, rhs: Self) raises:
        """Python's `self -= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceSubtract"](self, rhs)

    def __mul__(self, rhs: Self) raises -> Self:
        """Python's `self * rhs`."""
        return _call_for_object["PyNumber_Multiply"](self, rhs)

    def __rmul__(self, lhs: Self) raises -> Self:
        """Python's `lhs * self`."""
        return lhs.__mul__(self)

    def __imul__(mut self, rhs: Self) raises:
        """Python's `self *= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceMultiply"](self, rhs)

    def __matmul__(self, rhs: Self) raises -> Self:
        """Python's `self @ rhs`."""
        return _call_for_object["PyNumber_MatrixMultiply"](self, rhs)

    def __rmatmul__(self, lhs: Self) raises -> Self:
        """Python's `lhs @ self`."""
        return lhs.__matmul__(self)

    def __imatmul__(mut self, rhs: Self) raises:
        """Python's `self @= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceMatrixMultiply"](self, rhs)

    def __truediv__(self, rhs: Self) raises -> Self:
        """Python's `self / rhs`."""
        return _call_for_object["PyNumber_TrueDivide"](self, rhs)

    def __rtruediv__(self, lhs: Self) raises -> Self:
        """Python's `lhs / self`."""
        return lhs.__truediv__(self)

    def __itruediv__(mut self, rhs: Self) raises:
        """Python's `self /= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceTrueDivide"](self, rhs)

    def __floordiv__(self, rhs: Self) raises -> Self:
        """Python's `self // rhs`."""
        return _call_for_object["PyNumber_FloorDivide"](self, rhs)

    def __rfloordiv__(self, lhs: Self) raises -> Self:
        """Python's `lhs // self`."""
        return lhs.__floordiv__(self)

    def __ifloordiv__(mut self, rhs: Self) raises:
        """Python's `self //= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceFloorDivide"](self, rhs)

    def __mod__(self, rhs: Self) raises -> Self:
        """Python's `self % rhs`."""
        return _call_for_object["PyNumber_Remainder"](self, rhs)

    def __rmod__(self, lhs: Self) raises -> Self:
        """Python's `lhs % self`."""
        return lhs.__mod__(self)

    def __imod__(mut self, rhs: Self) raises:
        """Python's `self %= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceRemainder"](self, rhs)

    def __pow__(self, rhs: Self) raises -> Self:
        """Python's `self ** rhs`."""
        return _call_for_object["PyNumber_Power"](self, rhs, Self())

    def __rpow__(self, lhs: Self) raises -> Self:
        """Python's `lhs ** self`."""
        return lhs.__pow__(self)

    def __ipow__(mut self, rhs: Self) raises:
        """Python's `self **= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlacePower"](self, rhs, Self())

    def __lshift__(self, rhs: Self) raises -> Self:
        """Python's `self << rhs`."""
        return _call_for_object["PyNumber_Lshift"](self, rhs)

    def __rlshift__(self, lhs: Self) raises -> Self:
        """Python's `lhs << self`."""
        return lhs.__lshift__(self)

    def __ilshift__(mut self, rhs: Self) raises:
        """Python's `self <<= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceLshift"](self, rhs)

    def __rshift__(self, rhs: Self) raises -> Self:
        """Python's `self >> rhs`."""
        return _call_for_object["PyNumber_Rshift"](self, rhs)

    def __rrshift__(self, lhs: Self) raises -> Self:
        """Python's `lhs >> self`."""
        return lhs.__rshift__(self)

    def __irshift__(mut self, rhs: Self) raises:
        """Python's `self >>= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceRshift"](self, rhs)

    def __and__(self, rhs: Self) raises -> Self:
        """Python's `self & rhs`."""
        return _call_for_object["PyNumber_And"](self, rhs)

    def __rand__(self, lhs: Self) raises -> Self:
        """Python's `lhs & self`."""
        return lhs.__and__(self)

    def __iand__(mut self, rhs: Self) raises:
        """Python's `self &= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceAnd"](self, rhs)

    def __or__(self, rhs: Self) raises -> Self:
        """Python's `self | rhs`."""
        return _call_for_object["PyNumber_Or"](self, rhs)

    def __ror__(self, lhs: Self) raises -> Self:
        """Python's `lhs | self`."""
        return lhs.__or__(self)

    def __ior__(mut self, rhs: Self) raises:
        """Python's `self |= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceOr"](self, rhs)

    def __xor__(self, rhs: Self) raises -> Self:
        """Python's `self ^ rhs`."""
        return _call_for_object["PyNumber_Xor"](self, rhs)

    def __rxor__(self, lhs: Self) raises -> Self:
        """Python's `lhs ^ self`."""
        return lhs.__xor__(self)

    def __ixor__(mut self, rhs: Self) raises:
        """Python's `self ^= rhs`, which may change the object in place."""
        self = _call_for_object["PyNumber_InPlaceXor"](self, rhs)

    def __neg__(self) raises -> Self:
        """Python's `-self`."""
        return _call_for_object["PyNumber_Negative"](self)

    def __pos__(self) raises -> Self:
        """Python's `+self`."""
        return _call_for_object["PyNumber_Positive"](self)

    def __invert__(self) raises -> Self:
        """Python's `~self`."""
        return _call_for_object["PyNumber_Invert"](self)

    def __abs__(self) raises -> Self:
        """Python's `abs(self)`."""
        return _call_for_object["PyNumber_Absolute"](self)

    def __lt__(self, rhs: Self) raises -> Self:
        """Python's `self < rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(0))

    def __le__(self, rhs: Self) raises -> Self:
        """Python's `self <= rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(1))

    def __eq__(self, rhs: Self) raises -> Self:
        """Python's `self == rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(2))

    def __ne__(self, rhs: Self) raises -> Self:
        """Python's `self != rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(3))

    def __gt__(self, rhs: Self) raises -> Self:
        """Python's `self > rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(4))

    def __ge__(self, rhs: Self) raises -> Self:
        """Python's `self >= rhs`, as a Python object rather than a `Bool`."""
        return _call_for_object["PyObject_RichCompare"](self, rhs, c_int(5))

    def _utf8(self) raises -> Span[Byte, ImmOrigin(origin_of(self))]:
        """Views the bytes of a `str`."""
        var length = 0
        var data = _call["PyUnicode_AsUTF8AndSize", _Address](self, Pointer(to=length))
        if data.integer() == 0:
            raise _take_error()
        return {unsafe_ptr = data.pointer[ImmOrigin(origin_of(self))](), length = length}

    def _copy_text(self) raises -> String:
        return String(unsafe_from_utf8=self._utf8())

    def _describe[function: StaticString](self) -> String:
        try:
            return _call_for_object[function](self)._copy_text()
        except:
            return "<unprintable Python object>"

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string(self._describe["PyObject_Str"]())

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("PythonObject(", self._describe["PyObject_Repr"](), ")")


struct _PyIter(ImplicitlyCopyable, Iterable, Iterator):
    """A Python iterator.

    `__next__` can only raise `StopIteration`, so any other exception ends the iteration and waits for the `for` loop
    to ask for it. If nothing does, the program aborts rather than go on with part of the items.
    """

    comptime Element = PythonObject
    comptime IteratorType[iterable_mut: Bool, //, iterable_origin: Origin[mut=iterable_mut]]: Iterator = Self

    var _iterator: PythonObject
    var _failure: Optional[Error]

    def __init__(out self, iterator: PythonObject):
        self._iterator = iterator
        self._failure = None

    def __deinit__(deinit self):
        if self._failure:
            abort("a Python iterator raised: ", self._failure.value())

    def _raise_if_cut_short(mut self) raises:
        if self._failure:
            raise self._failure.take()

    def __iter__(ref self) -> Self.IteratorType[origin_of(self)]:
        return self

    def __next__(mut self) raises StopIteration -> PythonObject:
        var item = _call["PyIter_Next", _Address](self._iterator)
        if item.integer() != 0:
            return PythonObject(_owned=item)
        if _call["PyErr_Occurred", _Address]().integer() != 0:
            self._failure = _take_error()
        raise StopIteration()
