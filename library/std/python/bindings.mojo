"""Extension modules: Mojo functions and types that Python can call."""

from std.collections.string._bytes import _Address
from std.ffi import _Global
from std.memory import stack_allocation
from std.utils import Variant

from ._cpython import PyCFunction, PyCFunctionWithKeywords
from ._definitions import (
    _DEALLOC_SLOT,
    _NEW_SLOT,
    _REPR_SLOT,
    _STR_SLOT,
    _TUPLE,
    _TUPLE_AND_DICT,
    _VECTOR,
    _code_of,
    _create_extension_module,
    _create_type,
    _forever,
    _MethodDef,
    _Slot,
)
from ._entries import (
    ExceptionType,
    _check_arity,
    _dealloc_entry,
    _ignoring_keywords,
    _new_entry,
    _refuse_new,
    _text_entry,
    _tuple_and_dict_entry,
    _tuple_entry,
    _vector_entry,
    raise_python_exception,
)
from ._instances import PyMojoObject, _bound_type, _instance_size, _python_type, _type_id
from .conversions import ConvertibleFromPython
from .python import Python
from .python_object import PythonObject

comptime PyFunctionRaising = def(mut PythonObject, mut PythonObject) thin raises -> PythonObject
"""Takes a module or object, and a tuple of arguments."""

comptime PyFunctionWithKeywordsRaising = def(
    mut PythonObject, mut PythonObject, mut PythonObject
) thin raises -> PythonObject
"""Also takes a `dict` of keywords."""

comptime GenericPyFunction = Variant[PyFunctionRaising, PyFunctionWithKeywordsRaising]
"""A function of either kind."""

comptime MOJO_PYTHON_TYPE_OBJECTS = _Global["std.python.types", _no_types]
"""Lists the Python type of each Mojo type that has one, by the qualified name of that."""


def _no_types() -> Dict[StaticString, PythonObject]:
    return {}


def lookup_py_type_object[T: AnyType]() raises -> PythonObject:
    """Returns the Python type that was added for `T`. Raises if there is none."""
    return PythonObject(_borrowed=_bound_type[T]())


def check_arguments_arity(arity: Int, args: PythonObject, func_name: StringSpan = StaticString("<mojo function>")) raises:
    """Raises unless the tuple `args` has `arity` items."""
    _check_arity(arity, len(args), func_name)


def check_and_get_arg[
    T: AnyType
](func_name: StaticString, py_args: PythonObject, index: Int) raises -> Pointer[T, MutUnsafeAnyOrigin]:
    """Points to the Mojo value in an item of the tuple `py_args`. Raises if that is not a `T`."""
    return py_args[index].downcast_value_ptr[T](func=func_name)


@always_inline
def check_and_get_or_convert_arg[
    T: ConvertibleFromPython
](func_name: StaticString, py_args: PythonObject, index: Int) raises -> Pointer[T, MutUnsafeAnyOrigin]:
    """Is `check_and_get_arg`, but converts an item that holds no `T`.

    The converted value lies in the caller's frame until this call runs again, and is not destroyed.
    """
    var item = py_args[index]
    if Python.type(item)._address.integer() == _python_type[T]()[].integer():
        return item.downcast_value_ptr[T](func=func_name)
    var room = stack_allocation[1, T]()
    try:
        room.unsafe_write(T(py=item))
    except:
        var wanted, given = reflect[T].name(), Python.type(item).__name__
        raise Error("TypeError: ", func_name, "() cannot convert argument ", index, " from '", given, "' to '", wanted, "'")
    return room.as_unsafe_any_origin()


def _vector_def[
    R: Movable & Deinitable,
    E: Deinitable,
    *Ts: AnyType,
    //,
    function: def(*args: *Ts, var **kwargs: PythonObject) thin raises E -> R,
    is_method: Bool,
    takes_keywords: Bool,
](name: StringSpan, docstring: StringSpan) -> _MethodDef:
    return _MethodDef(name, _code_of(_vector_entry[function, is_method, takes_keywords]), _VECTOR, docstring)


def _default[T: Defaultable & Movable](args: PythonObject, kwargs: PythonObject) raises -> T:
    if len(args) > 0 or len(kwargs) > 0:
        raise Error("unexpected arguments passed to the default initializer of '", reflect[T].name(), "'")
    return T()


struct PythonModuleBuilder(Movable):
    """Gathers what an extension module offers. Its `PyInit_` function returns what `finalize` does."""

    var module: PythonObject
    """The Python module that is being built."""
    var _functions: List[_MethodDef]
    # Each stays where it is, as `add_type` hands out references.
    var _types: List[Pointer[PythonTypeBuilder, MutUntrackedOrigin]]

    def __init__(out self, name: StringSpan) raises:
        """Starts a new module. `name` is the one that it is imported by."""
        self = Self(module=_create_extension_module(String(name)))

    def __init__(out self, module: PythonObject):
        """Adds to a module that exists."""
        self.module = module
        self._functions = []
        self._types = []

    def __init__(out self, name: StringLiteral) raises:
        self = Self(StaticString(name))

    def __init__(out self, name: String) raises:
        self = Self(StringSpan(name))

    def add_type[T: Writable & Deinitable](mut self, type_name: StringSpan) -> ref[MutUntrackedOrigin] PythonTypeBuilder:
        """Adds a Python type whose objects each hold a `T`. A `T` can have only one."""
        var builder = _forever(PythonTypeBuilder.bind[T](type_name))
        self._types.append(builder)
        return builder[]

    def def_function[
        R: Movable & Deinitable, E: Deinitable, *Ts: AnyType, //, function: def(*args: *Ts) thin raises E -> R
    ](mut self, func_name: StringSpan, docstring: StringSpan = StaticString("")):
        """Adds a function that takes `PythonObject`s, perhaps with `**kwargs`, and returns one or nothing."""
        self._functions.append(_vector_def[_ignoring_keywords[function], False, False](func_name, docstring))

    def def_function[
        R: Movable & Deinitable,
        E: Deinitable,
        *Ts: AnyType,
        //,
        function: def(*args: *Ts, var **kwargs: PythonObject) thin raises E -> R,
    ](mut self, func_name: StringSpan, docstring: StringSpan = StaticString("")):
        self._functions.append(_vector_def[function, False, True](func_name, docstring))

    def def_py_function[
        R: Movable & Deinitable, //, function: def(mut PythonObject, mut PythonObject) thin raises -> R
    ](mut self, func_name: StringSpan, docstring: StringSpan = StaticString("")):
        """Adds a function that takes the module, a tuple of arguments, and perhaps a `dict` of keywords."""
        self._functions.append(_MethodDef(func_name, _code_of(_tuple_entry[function]), _TUPLE, docstring))

    def def_py_function[
        R: Movable & Deinitable, //, function: def(mut PythonObject, mut PythonObject, mut PythonObject) thin raises -> R
    ](mut self, func_name: StringSpan, docstring: StringSpan = StaticString("")):
        self._functions.append(_MethodDef(func_name, _code_of(_tuple_and_dict_entry[function]), _TUPLE_AND_DICT, docstring))

    def def_py_c_function(
        mut self, function: PyCFunction, func_name: StringSpan, docstring: StringSpan = StaticString("")
    ):
        """Adds a function that is written as it would be in C."""
        self._functions.append(_MethodDef(func_name, _code_of(function), _TUPLE, docstring))

    def def_py_c_function(
        mut self, function: PyCFunctionWithKeywords, func_name: StringSpan, docstring: StringSpan = StaticString("")
    ):
        self._functions.append(_MethodDef(func_name, _code_of(function), _TUPLE_AND_DICT, docstring))

    def finalize(mut self) raises -> PythonObject:
        """Puts all that was added into the module, and returns that."""
        for function in self._functions:
            function.add_function_to(self.module)
        for builder in self._types:
            builder[].finalize(self.module)
        self._functions.clear()
        self._types.clear()
        return self.module


@fieldwise_init
struct PythonTypeBuilder(Copyable):
    """Gathers what Python can do with a Mojo type. Each method returns the builder, so that calls can be chained."""

    var type_name: String
    """The type's name in Python, without that of its module."""
    var _registration: Pointer[_Address, MutUntrackedOrigin]
    var _instance_size: Int
    var _slots: List[_Slot]
    var _new: _Address
    var _methods: List[_MethodDef]
    var _static_methods: List[_MethodDef]
    var _type_id: StaticString

    @staticmethod
    def bind[T: Writable & Deinitable](type_name: StringSpan) -> Self:
        """Starts a type whose objects each hold a `T`, and print as that does."""
        var slots: List = [
            _Slot(_DEALLOC_SLOT, _code_of(_dealloc_entry[T])),
            _Slot(_REPR_SLOT, _code_of(_text_entry[T, True])),
            _Slot(_STR_SLOT, _code_of(_text_entry[T, False])),
        ]
        var new = _code_of(_refuse_new)
        return Self(String(type_name), _python_type[T](), _instance_size[T](), slots^, new, [], [], _type_id[T])

    def def_py_init[
        T: Movable & Deinitable, //, initializer: def(PythonObject, PythonObject) thin raises -> T
    ](mut self) -> ref[self] Self:
        """Lets Python call the type. `initializer` gets a tuple of the arguments and a `dict` of the keywords."""
        self._new = _code_of(_new_entry[initializer])
        return self

    def def_init_defaultable[T: Defaultable & Movable & Deinitable](mut self) -> ref[self] Self:
        """Lets Python call the type with no arguments."""
        return self.def_py_init[_default[T]]()

    def def_method[
        R: Movable & Deinitable, E: Deinitable, *Ts: AnyType, //, function: def(*args: *Ts) thin raises E -> R
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        """Adds a method as `def_function` does. It first takes its object, or a `Pointer` to the value in that."""
        self._methods.append(_vector_def[_ignoring_keywords[function], True, False](method_name, docstring))
        return self

    def def_method[
        R: Movable & Deinitable,
        E: Deinitable,
        *Ts: AnyType,
        //,
        function: def(*args: *Ts, var **kwargs: PythonObject) thin raises E -> R,
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        self._methods.append(_vector_def[function, True, True](method_name, docstring))
        return self

    def def_staticmethod[
        R: Movable & Deinitable, E: Deinitable, *Ts: AnyType, //, function: def(*args: *Ts) thin raises E -> R
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        """Adds a static method as `def_function` does."""
        self._static_methods.append(_vector_def[_ignoring_keywords[function], False, False](method_name, docstring))
        return self

    def def_staticmethod[
        R: Movable & Deinitable,
        E: Deinitable,
        *Ts: AnyType,
        //,
        function: def(*args: *Ts, var **kwargs: PythonObject) thin raises E -> R,
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        self._static_methods.append(_vector_def[function, False, True](method_name, docstring))
        return self

    def def_py_method[
        R: Movable & Deinitable, //, function: def(mut PythonObject, mut PythonObject) thin raises -> R
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        """Adds a method that takes its object, a tuple of arguments, and perhaps a `dict` of keywords."""
        self._methods.append(_MethodDef(method_name, _code_of(_tuple_entry[function]), _TUPLE, docstring))
        return self

    def def_py_method[
        R: Movable & Deinitable, //, function: def(mut PythonObject, mut PythonObject, mut PythonObject) thin raises -> R
    ](mut self, method_name: StringSpan, docstring: StringSpan = StaticString("")) -> ref[self] Self:
        self._methods.append(_MethodDef(method_name, _code_of(_tuple_and_dict_entry[function]), _TUPLE_AND_DICT, docstring))
        return self

    def def_py_c_method(
        mut self, function: PyCFunction, method_name: StringSpan, docstring: StringSpan = StaticString("")
    ) -> ref[self] Self:
        """Adds a method that is written as it would be in C."""
        self._methods.append(_MethodDef(method_name, _code_of(function), _TUPLE, docstring))
        return self

    def def_py_c_method(
        mut self, function: PyCFunctionWithKeywords, method_name: StringSpan, docstring: StringSpan = StaticString("")
    ) -> ref[self] Self:
        self._methods.append(_MethodDef(method_name, _code_of(function), _TUPLE_AND_DICT, docstring))
        return self

    def finalize(mut self, module: PythonObject) raises:
        """Creates the type in a module. Raises if the Mojo type has one already."""
        if self._registration[].integer() != 0:
            raise Error("cannot add '", self.type_name, "': its Mojo type already has a Python type")
        var slots = self._slots.copy()
        slots.append(_Slot(_NEW_SLOT, self._new))
        var type = _create_type(String(module.__name__, ".", self.type_name), self._instance_size, slots^)
        for method in self._methods:
            method.add_method_to(type)
        for method in self._static_methods:
            method.add_static_method_to(type)
        module.__setattr__(self.type_name, type)
        MOJO_PYTHON_TYPE_OBJECTS._get()[][self._type_id] = type
        self._registration[] = type^.steal_data()._address
