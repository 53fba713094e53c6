"""The Python interpreter: modules, source text and built-in types."""

from std.builtin.globals import global_constant
from std.collections.string._bytes import _Address
from std.io import FileDescriptor

from ._cpython import _call, _library
from ._definitions import PyMethodDef
from ._raw_api import CPython, Py_ssize_t
from .conversions import ConvertibleToPython
from .python_object import PythonObject, _call_for_object, _call_for_status, _raise_if_failed


struct Python(Defaultable, ImplicitlyCopyable):
    """The program's one Python interpreter, which starts when it is first used.

    It is the `python3` on `PATH`, unless `MOJO_PYTHON` or `MOJO_PYTHON_LIBRARY` names another.
    Another thread may use it only under `GILAcquired`.
    """

    def __init__(out self):
        """A handle to the interpreter; making one does not start it."""
        pass

    def cpython(self) -> ref[ImmStaticOrigin] CPython:
        """Returns the functions of Python's C API."""
        return global_constant[CPython()]()

    @staticmethod
    def import_module(module: String) raises -> PythonObject:
        """Imports a module. Raises if there is no such module, or no Python."""
        _ = _library()
        return _call_for_object["PyImport_Import"](PythonObject(module))

    @staticmethod
    def create_module(name: String) raises -> PythonObject:
        """Returns a new, empty module."""
        _ = _library()
        return _call_for_object["PyModule_NewObject"](PythonObject(name))

    @staticmethod
    def add_functions(module: PythonObject, functions: List[PyMethodDef]) raises:
        """Adds to a module functions that are written as they would be in C."""
        for function in functions:
            function.add_function_to(module)

    @staticmethod
    def add_object(module: PythonObject, name: String, value: PythonObject) raises:
        """Adds `value` to a module, under `name`."""
        module.__setattr__(name, value)

    @staticmethod
    def add_to_path(dir_path: StringSpan) raises:
        """Adds a folder to those that `import_module` searches."""
        _ = Self.import_module("sys").path.append(dir_path)

    @staticmethod
    def evaluate(expr: String, file: Bool = False, name: String = "__main__") raises -> PythonObject:
        """Returns the value of an expression in the module `name`.

        With `file`, runs statements in that module instead, and returns the module.
        """
        _ = _library()
        var module = PythonObject(_borrowed=_call["PyImport_AddModuleObject", _Address](PythonObject(name)))
        var builtins = Self.import_module("builtins")
        var run = builtins.exec if file else builtins.eval
        var result = run(expr, module.__dict__)
        return module if file else result

    def eval(self, code: String) -> Bool:
        """Runs statements in `__main__`. If they raise, prints the error and returns false."""
        try:
            _ = Self.evaluate(code, file=True)
            return True
        except problem:
            print(problem, file=FileDescriptor(2))
            return False

    def as_string_slice(self, str_obj: PythonObject) -> StringSpan[ImmOrigin(origin_of(str_obj))]:
        """Views the text of a `str`. Any other object gives an empty view."""
        try:
            return StringSpan(unsafe_from_utf8=str_obj._utf8())
        except:
            return {}

    @staticmethod
    def none() -> PythonObject:
        """Returns `None`."""
        return PythonObject()

    @staticmethod
    def list(*values: PythonObject) raises -> PythonObject:
        """Returns a `list` of the values."""
        return PythonObject._list_of(values)

    @staticmethod
    def list[T: ConvertibleToPython & Copyable](values: Span[T, _]) raises -> PythonObject:
        var result = Self.list()
        for value in values:
            _ = _call_for_status["PyList_Append"](result, value.copy().to_python_object())
        return result

    @staticmethod
    def tuple(*values: PythonObject) raises -> PythonObject:
        """Returns a `tuple` of the values."""
        return PythonObject._tuple_of(values)

    @staticmethod
    def tuple[T: ConvertibleToPython & Copyable](values: Span[T, _]) raises -> PythonObject:
        return _call_for_object["PyList_AsTuple"](Self.list(values))

    @staticmethod
    def dict(var **entries: PythonObject) raises -> PythonObject:
        """Returns a `dict` whose keys are the keywords."""
        return PythonObject._dict_of(entries)

    @staticmethod
    def dict[
        K: ConvertibleToPython & Copyable, V: ConvertibleToPython & Copyable
    ](pairs: Span[Tuple[K, V], _]) raises -> PythonObject:
        var result = Self.dict()
        for pair in pairs:
            result[pair[0].copy().to_python_object()] = pair[1].copy().to_python_object()
        return result

    @staticmethod
    def type(obj: PythonObject) -> PythonObject:
        """Returns `type(obj)`."""
        return PythonObject(_owned=_call["PyObject_Type", _Address](obj))

    @staticmethod
    def str(obj: PythonObject) raises -> PythonObject:
        """Returns `str(obj)`."""
        return _call_for_object["PyObject_Str"](obj)

    @staticmethod
    def int(obj: PythonObject) raises -> PythonObject:
        """Returns `int(obj)`."""
        return _call_for_object["PyNumber_Long"](obj)

    @staticmethod
    def float(obj: PythonObject) raises -> PythonObject:
        """Returns `float(obj)`."""
        return _call_for_object["PyNumber_Float"](obj)

    @staticmethod
    def py_long_as_ssize_t(obj: PythonObject) raises -> Py_ssize_t:
        """Returns the value of an `int`. Raises if `obj` is anything else, or does not fit."""
        var value = _call["PyLong_AsSsize_t", Py_ssize_t](obj)
        _raise_if_failed()
        return value

    @staticmethod
    def is_true(obj: PythonObject) raises -> Bool:
        """Returns `bool(obj)`."""
        return _call_for_status["PyObject_IsTrue"](obj) != 0
