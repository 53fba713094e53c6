# test: run
# engines: native
# What an extension uses when it handles references and arguments itself. Needs a python3 with a shared library.
from std.python import ConvertibleFromPython, Python, PythonObject
from std.python._cpython import PyMethodDef, PyObjectPtr
from std.python.bindings import (
    MOJO_PYTHON_TYPE_OBJECTS,
    GenericPyFunction,
    PyFunctionRaising,
    PyFunctionWithKeywordsRaising,
    PyMojoObject,
    PythonModuleBuilder,
    check_and_get_or_convert_arg,
    lookup_py_type_object,
)
from std.testing import assert_raises
from std.testing.testing import assert_equal_pyobj


@fieldwise_init
struct Metres(ConvertibleFromPython, Writable):
    var value: Float64

    def __init__(out self, *, py: PythonObject) raises:
        self.value = Float64(py=py)


def lengthen(mut module: PythonObject, mut args: PythonObject) raises -> PythonObject:
    var length = check_and_get_or_convert_arg[Metres]("lengthen", args, 0)
    length[].value += 1
    return length[].value


def count_keywords(mut module: PythonObject, mut args: PythonObject, mut kwargs: PythonObject) raises -> PythonObject:
    return len(kwargs)


def double(module: PyObjectPtr, args: PyObjectPtr) abi("C") -> PyObjectPtr:
    ref api = Python().cpython()
    return api.PyFloat_FromDouble(2 * api.PyFloat_AsDouble(api.PyTuple_GetItem(args, 0)))


def count_arguments(module: PyObjectPtr, args: PyObjectPtr, kwargs: PyObjectPtr) abi("C") -> PyObjectPtr:
    ref api = Python().cpython()
    return api.PyLong_FromSsize_t(api.PyObject_Length(args) + (api.PyObject_Length(kwargs) if kwargs else 0))


def main() raises:
    var builder = PythonModuleBuilder(Python.create_module("lengths"))
    comptime plain: PyFunctionRaising = lengthen
    comptime with_keywords: PyFunctionWithKeywordsRaising = count_keywords
    builder.def_py_function[plain]("lengthen")
    builder.def_py_function[with_keywords]("count_keywords")
    _ = builder.add_type[Metres]("Metres")
    var module = builder.finalize()
    print(GenericPyFunction(with_keywords).isa[PyFunctionRaising](), module.count_keywords(a=1, b=2))  # out: False 2

    var rope = PythonObject(alloc=Metres(5))
    print(module.lengthen(rope), module.lengthen(rope), module.lengthen(1.5))  # out: 6.0 7.0 2.5
    with assert_raises(contains="lengthen() cannot convert argument 0 from 'str' to 'by_hand.Metres'"):
        _ = module.lengthen("far")
    var memory = Pointer[PyMojoObject[Metres], MutUntrackedOrigin](mlir_value=rope._address._mlir_value)
    print(memory[].mojo_value.value, memory[].ob_base[0], rope)  # out: 7.0 1 Metres(value=7.0)
    print(rope._try_downcast_value[Metres]().value()[].value, module._try_downcast_value[Metres]())  # out: 7.0 None
    for entry in MOJO_PYTHON_TYPE_OBJECTS.get_or_create_ptr()[].items():
        print(entry.key, entry.value is lookup_py_type_object[Metres]())  # out: by_hand.Metres True

    Python.add_object(module, "unit", "m")
    assert_equal_pyobj(module.unit, "m")
    Python.add_functions(module, [PyMethodDef.function(double, "double"), PyMethodDef.function(count_arguments, "count")])
    print(Python.py_long_as_ssize_t(module.count(1, 2, c=3)))  # out: 3
    with assert_raises(contains="an integer is required"):
        _ = Python.py_long_as_ssize_t(1.5)
    raw_calls(module)


def raw_calls(module: PythonObject) raises:
    ref api = Python().cpython()
    var number, zero = api.PyLong_FromSsize_t(1000), api.PyLong_FromSsize_t(0)
    var list, tuple, dict = api.PyList_New(1), api.PyTuple_New(1), api.PyDict_New()
    _ = api.PyList_SetItem(list, 0, api.Py_NewRef(api.Py_None()))
    _ = api.PyObject_SetItem(list, zero, number)
    _ = api.PyTuple_SetItem(tuple, 0, api.PyObject_GetItem(list, zero))
    _ = api.PyDict_SetItem(dict, number, api.Py_None())
    print(api._Py_REFCNT(number), api.PyLong_AsSsize_t(api.PyList_GetItem(list, 0)))  # out: 4 1000
    var position, key, value = 0, PyObjectPtr(), PyObjectPtr()
    while api.PyDict_Next(dict, Pointer(to=position), Pointer(to=key), Pointer(to=value)):
        print(PythonObject(from_borrowed=key), PythonObject(from_borrowed=value))  # out: 1000 None
    var function = module.double.steal_data()
    print(PythonObject(from_owned=api.PyObject_CallObject(function, tuple)))  # out: 2000.0
    print(api.PyLong_AsSsize_t(list), api.PyErr_Occurred())  # out: -1 True
    api.PyErr_Clear()
    print(api.PyErr_Occurred(), api.PyObject_IsTrue(api.PyBool_FromLong(7)))  # out: False 1
    for owned in [list, tuple, dict, function]:
        api.Py_DecRef(owned)
    print(api._Py_REFCNT(number))  # out: 1


# not on: windows aarch64
