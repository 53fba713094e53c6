"""Shared libraries that are loaded while the program runs."""

from std.os.pathlike import PathLike
from std.os import abort
from std.pathlib import Path
from std.sys.info import CompilationTarget, _is_linked_statically

from .c_types import c_char, c_int
from .call import external_call

comptime _Opaque = Optional[Pointer[NoneType, MutUntrackedOrigin]]
comptime _is_function[T: AnyType] = Bool(mlir_value=__mlir_op.`reflect.is_function`(T))
comptime _InC[T: AnyType] = __mlir_op.`type.with_c_abi`[_type=TrivialRegisterPassable](T)
comptime _lacks_c_abi[T: AnyType] = _InC[T] != T


struct RTLD:
    """Flags for loading a library, as for `dlopen`."""

    comptime LAZY = 1
    """Resolves each function when it is first called."""
    comptime NOW = 2
    """Resolves every symbol while the library is loaded."""
    comptime LOCAL: Int = 4 if CompilationTarget.is_macos() else 0
    """Keeps the library's symbols from libraries that are loaded later."""
    comptime GLOBAL: Int = 8 if CompilationTarget.is_macos() else 0x100
    """Offers the library's symbols to libraries that are loaded later."""
    comptime NODELETE: Int = 0x80 if CompilationTarget.is_macos() else 0x1000
    """Keeps the library in memory after it is closed."""


comptime DEFAULT_RTLD = RTLD.NOW | RTLD.GLOBAL
"""The default flags for loading a library: `RTLD.NOW` and `RTLD.GLOBAL`."""


@fieldwise_init
struct _DLHandle(Boolable, ImplicitlyCopyable):
    """A loaded library that something else keeps open."""

    var handle: _Opaque

    def __bool__(self) -> Bool:
        return Bool(self.handle)

    def close(mut self):
        """Gives the library up."""
        if self.handle:
            _ = external_call["dlclose", c_int](self.handle.take())

    def get_symbol[result_type: AnyType](self, name: StringSpan) -> Optional[Pointer[result_type, MutUntrackedOrigin]]:
        """Returns the address of a symbol, if the library has it."""
        var terminated = String(name)
        return external_call["dlsym", Optional[Pointer[result_type, MutUntrackedOrigin]]](
            self.handle, terminated.as_c_string_slice()
        )

    def check_symbol(self, var name: String) -> Bool:
        """Whether the library has a symbol."""
        return Bool(self.get_symbol[NoneType](name))

    def _function(self, name: String) -> __mlir_type.pointer:
        var address = self.get_symbol[NoneType](name)
        if not address:
            abort(String("symbol not found: ", name))
        return address.value()._mlir_value

    @__lenient
    def get_function[
        result_type: TrivialRegisterPassable
    ](self, var name: String) -> result_type where not _lacks_c_abi[result_type]:
        """Returns a function as a pointer of the given `abi("C")` type. Aborts if the library lacks it."""
        return self._function_as[result_type](name)

    def get_function[result_type: AnyType](self, var name: String) -> _InC[result_type] where _lacks_c_abi[result_type]:
        """The same for a type that names no ABI, which is given C's."""
        return self._function_as[_InC[result_type]](name)

    def _function_as[F: TrivialRegisterPassable](self, name: String) -> F:
        comptime assert not _lacks_c_abi[F], "the type of a C function needs 'abi(\"C\")'"
        var address = self._function(name)
        return Pointer(to=address).unsafe_bitcast[F]()[]

    def _get_function[name: StaticString, result_type: TrivialRegisterPassable](self) -> result_type:
        return self._function_as[result_type](name)

    @always_inline
    def call[name: StaticString, return_type: AnyType = NoneType, *T: AnyType](self, *args: *T) -> return_type:
        """Calls a C function of the library. Aborts if the library lacks it."""
        return __mlir_op.`ffi.call_pointer`[types=T, fixed=Int(-1)._mlir_value, _type=return_type](
            self._function(name), args._elements
        )


@fieldwise_init
struct _DLCallable[Result: AnyType, library: ImmOrigin](TrivialRegisterPassable):
    """A C function, whose library stays open while this is in use."""

    var _address: Pointer[NoneType, Self.library]

    @always_inline
    def __call__[*Ts: AnyType](self, *args: *Ts) -> Self.Result:
        return __mlir_op.`ffi.call_pointer`[types=Ts, fixed=Int(-1)._mlir_value, _type=Self.Result](
            self._address._mlir_value, args._elements
        )


def _open(name: Some[AnyType], flags: Int) raises -> _Opaque:
    comptime if _is_linked_statically:
        raise Error("dlopen failed: a program built with --static cannot load libraries")
    else:
        return external_call["dlopen", _Opaque](name, c_int(flags))


struct OwnedDLHandle(Boolable, Movable):
    """A loaded library, which is closed when this value is destroyed."""

    var _handle: _DLHandle

    def __init__(out self, flags: Int = DEFAULT_RTLD) raises:
        """Opens the program itself, with the libraries that it has loaded."""
        self = Self(opened=_open(_Opaque(), flags))

    def __init__(out self, path: Some[PathLike], flags: Int = DEFAULT_RTLD) raises:
        """Loads the library at a path. A bare file name is looked for where the system keeps libraries."""
        var name = path.__fspath__()
        self = Self(opened=_open(name.as_c_string_slice(), flags))

    @doc_hidden
    def __init__(out self, *, opened: _Opaque) raises:
        if not opened:
            var reason = external_call["dlerror", Pointer[c_char, ImmUntrackedOrigin]]()
            raise Error("dlopen failed: ", StringSpan(unsafe_from_utf8_ptr=reason))
        self._handle = _DLHandle(opened)

    def __deinit__(deinit self):
        """Closes the library."""
        self._handle.close()

    def __bool__(self) -> Bool:
        """Whether it holds a loaded library."""
        return Bool(self._handle)

    def borrow(self) -> _DLHandle:
        """Returns a handle that does not keep the library open."""
        return self._handle

    def get_symbol[result_type: AnyType](self, name: StringSpan) -> Optional[Pointer[result_type, MutUntrackedOrigin]]:
        """Returns the address of a symbol, if the library has it."""
        return self._handle.get_symbol[result_type](name)

    def check_symbol(self, var name: String) -> Bool:
        """Whether the library has a symbol."""
        return self._handle.check_symbol(name^)

    def get_function[
        result_type: AnyType = NoneType
    ](self, var name: String) raises -> _DLCallable[result_type, origin_of(self)] where not _is_function[result_type]:
        """Returns a C function that gives a `result_type`, to be called with any arguments. Raises if there is none."""
        var address = self.get_symbol[NoneType](name)
        if not address:
            raise Error("symbol not found: ", name)
        return {{mlir_value = address.value()._mlir_value}}

    @__lenient
    def get_function[
        result_type: TrivialRegisterPassable
    ](self, var name: String) -> result_type where _is_function[result_type] and not _lacks_c_abi[result_type]:
        """Returns a function as a pointer of the given `abi("C")` type. Aborts if the library lacks it."""
        return self._handle._function_as[result_type](name)

    def get_function[result_type: AnyType](self, var name: String) -> _InC[result_type] where _lacks_c_abi[result_type]:
        """The same for a type that names no ABI, which is given C's."""
        return self._handle._function_as[_InC[result_type]](name)

    @always_inline
    def call[name: StaticString, return_type: AnyType = NoneType, *T: AnyType](self, *args: *T) -> return_type:
        """Calls a C function of the library. Aborts if the library lacks it."""
        return self._handle.call[name, return_type](*args)


def _try_find_dylib[name: StaticString = ""](paths: List[Path]) raises -> OwnedDLHandle:
    """Loads the first of `paths` that can be loaded."""
    for path in paths:
        try:
            return OwnedDLHandle(path)
        except:
            pass
    raise Error("cannot load the library '", name, "' from any of its paths")


def _find_dylib[name: StaticString = ""](paths: List[Path]) -> OwnedDLHandle:
    """Loads the first of `paths` that can be loaded. Aborts if none can."""
    try:
        return _try_find_dylib[name](paths)
    except error:
        abort(String(error))
