"""What the code that `kiln repl` writes around an entry calls. Each variable has a global of its own."""

from std.reflection.type_info import _unqualified_type_name


@always_inline
def variable_at[T: AnyType](address: __mlir_type.pointer) -> ref[MutUntrackedOrigin] T:
    return __place[T, MutUntrackedOrigin](address)


def keep_at[T: Movable, //](address: __mlir_type.pointer, var value: T):
    Pointer(to=variable_at[T](address)).unsafe_write(value^)


def take_from[T: Movable](address: __mlir_type.pointer) -> T:
    return Pointer(to=variable_at[T](address)).unsafe_take_pointee()


def show[T: AnyType, //](value: T):
    comptime if T == NoneType or T == type_of(None):
        pass
    elif conforms_to(T, Writable):
        comptime if T == String or T == StaticString:
            print(repr(value))
        else:
            print(value)
    else:
        print("<", _unqualified_type_name[T](), ">", sep="")


def show(value: StringSpan):
    print(repr(value))
