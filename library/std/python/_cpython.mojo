"""Finding, loading and calling the Python library.

Only CPython's stable ABI is used, so one program works with whichever Python 3
it finds when it runs.
"""

from std.collections.string._bytes import _Address
from std.ffi import RTLD, _Global, c_int, external_call
from std.os import abort, getenv, setenv
from std.sys._exit_hook import _set_exit_hook
from std.sys.info import _is_linked_statically, _is_windows

from ._definitions import PyMethodDef
from ._raw_api import CPython, Py_ssize_t
from .python import Python

comptime _NULL = _Address(integer=0)

# Prints the path of the shared library, then that of the interpreter.
comptime _ASK_PYTHON: StaticString = _ASK_ON_WINDOWS if _is_windows else _ASK_IN_POSIX
comptime _ASK_ON_WINDOWS = (
    "python -X utf8 -c \"import os, sys; print(os.path.join(sys.base_prefix, 'python%d%d.dll' % sys.version_info[:2]));"
    ' print(sys.executable)" 2>NUL'
)
comptime _ASK_IN_POSIX = """"${MOJO_PYTHON:-python3}" -c '
import os, sys, sysconfig
get = sysconfig.get_config_var
folders = [get("PYTHONFRAMEWORKPREFIX") or get("LIBDIR"), os.path.join(sys.base_prefix, "lib")]
stem = "libpython" + get("LDVERSION")
names = (get("INSTSONAME"), stem + ".so.1.0", stem + ".dylib")
paths = [os.path.join(folder, name) for folder in folders for name in names]
print(next((path for path in paths if os.path.exists(path) and not path.endswith(".a")), ""))
print(sys.executable)
' 2>/dev/null"""


struct _Library(Movable):
    """The loaded library, or why there is none."""

    var handle: _Address
    var problem: String

    def __init__(out self):
        comptime if _is_linked_statically:
            self.handle = _NULL
            self.problem = "a program built with --static cannot load Python"
            return
        self.handle = external_call["dlopen", _Address](_NULL, c_int(RTLD.NOW))
        self.problem = ""
        # An extension module must use the Python that loaded it.
        if self.find("Py_IsInitialized").integer() != 0:
            self._start("")
            return
        var path = getenv("MOJO_PYTHON_LIBRARY")
        var executable = String()
        if not path:
            var answers = _output_of(_ASK_PYTHON)
            var lines = answers.splitlines()
            if len(lines) != 2 or not lines[0]:
                self.problem = (
                    "cannot find a Python library: put a python3 that was built with a shared library"
                    " on PATH, or set MOJO_PYTHON_LIBRARY to the path of libpython"
                )
                return
            path, executable = String(lines[0]), String(lines[1])
        self.problem = self._open(path)
        if not self.problem:
            self._start(executable)

    def _open(mut self, var path: String) -> String:
        # Extension modules expect Python's symbols to be global.
        self.handle = external_call["dlopen", _Address](path._terminated(), c_int(RTLD.NOW | RTLD.GLOBAL))
        if self.handle.integer() == 0:
            var reason = _copy_text(external_call["dlerror", _Address]())
            return String("cannot load the Python library '", path, "': ", reason)
        if self.find("Py_InitializeEx").integer() == 0:
            return String("'", path, "' is not a Python library")
        return ""

    def _start(self, var executable: String):
        if _call_at[c_int](self.find("Py_IsInitialized")) != 0:
            return
        # The executable leads Python to its virtual environment.
        if executable:
            var name = _call_at[_Address](self.find("Py_DecodeLocale"), executable._terminated(), _NULL)
            _ = executable^
            _call_at[NoneType](self.find("Py_SetProgramName"), name)
        # Unbuffered, its output stays in order with ours.
        var unbuffers = not getenv("PYTHONUNBUFFERED") and setenv("PYTHONUNBUFFERED", "1")
        _call_at[NoneType](self.find("Py_InitializeEx"), c_int(0))
        var setup = String("import os, sys\nsys.path.insert(0, '')\n")
        if unbuffers:
            setup += "del os.environ['PYTHONUNBUFFERED']\n"
        setup += "del os, sys\n"
        _ = _call_at[c_int](self.find("PyRun_SimpleString"), setup._terminated())
        _ = setup^
        # Python must end before the destructors of its C++ modules run, and `atexit` would put it after them.
        _set_exit_hook(self.find("Py_Finalize").integer())
        # This is for a program that ends some other way. A second call does nothing.
        _ = external_call["atexit", c_int](self.find("Py_Finalize"))

    def find(self, var name: String) -> _Address:
        var address = external_call["dlsym", _Address](self.handle, name._terminated())
        _ = name^
        return address


def _copy_text(text: _Address) -> String:
    return String(unsafe_from_utf8_ptr=text.pointer[ImmUntrackedOrigin]())


def _output_of(var command: String) -> String:
    var mode = String("r")
    var pipe = external_call["popen", _Address](command._terminated(), mode._terminated())
    _ = command^
    _ = mode^
    if pipe.integer() == 0:
        return ""
    var bytes = List[Byte]()
    var byte = external_call["fgetc", c_int](pipe)
    while byte >= 0:
        bytes.append(Byte(byte))
        byte = external_call["fgetc", c_int](pipe)
    _ = external_call["pclose", c_int](pipe)
    return String(from_utf8_lossy=Span(bytes))


def _load() -> _Library:
    return _Library()


def _library() raises -> Pointer[_Library, MutUntrackedOrigin]:
    """Starts Python if this is its first use. Raises if there is none."""
    var library = _Global["std.python", _load].get_or_create_ptr()
    if library[].problem:
        raise Error(library[].problem)
    return library


def _look_up[name: StaticString]() -> _Address:
    var address: _Address
    try:
        address = _library()[].find(name)
    except problem:
        abort(problem)
    if address.integer() == 0:
        abort("the Python library has no '", name, "'")
    return address


def _symbol[name: StaticString]() -> _Address:
    """The address of one of Python's functions or objects. Aborts if there is no Python."""
    try:
        return _Global[name, _look_up[name]].get_or_create_ptr()[]
    except problem:
        abort(problem)


@always_inline
def _call_at[Result: AnyType, *Ts: AnyType](function: _Address, *args: *Ts) -> Result:
    return __mlir_op.`ffi.call_pointer`[types=Ts, fixed=-1, _type=Result](function._mlir_value, args._elements)


@always_inline
def _call[name: StaticString, Result: AnyType, *Ts: AnyType](*args: *Ts) -> Result:
    """Calls a function of Python's C API. A `PythonObject` is passed as its address, and outlives the call."""
    return _call_at[Result](_symbol[name](), *args)


@fieldwise_init
struct PyObjectPtr(Boolable, Defaultable, Equatable, TrivialRegisterPassable):
    """A `PyObject *`, which may be null and holds no reference."""

    var _address: _Address

    def __init__(out self):
        self._address = _NULL

    def __bool__(self) -> Bool:
        return self._address.integer() != 0

    def __eq__(self, other: Self) -> Bool:
        return self._address.integer() == other._address.integer()


comptime PyCFunction = def(PyObjectPtr, PyObjectPtr) thin abi("C") -> PyObjectPtr
"""Takes a module or object, and a tuple of arguments."""

comptime PyCFunctionWithKeywords = def(PyObjectPtr, PyObjectPtr, PyObjectPtr) thin abi("C") -> PyObjectPtr
"""Also takes a `dict` of keywords, or null."""


struct GILReleased(Movable):
    """Lets other Python threads run during a `with` block, which must not touch Python's objects."""

    var _thread: _Address

    def __init__(out self, python: Python):
        self._thread = _NULL

    def __enter__(mut self):
        self._thread = _call["PyEval_SaveThread", _Address]()

    def __exit__(mut self):
        _call["PyEval_RestoreThread", NoneType](self._thread)


struct GILAcquired(Movable):
    """Lets any thread use Python during a `with` block."""

    var _before: c_int

    def __init__(out self, python: Python):
        self._before = 0

    def __enter__(mut self):
        self._before = _call["PyGILState_Ensure", c_int]()

    def __exit__(mut self):
        _call["PyGILState_Release", NoneType](self._before)
