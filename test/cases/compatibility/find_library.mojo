# test: run
# engines: native
from std.collections.check_bounds import check_bounds
from std.ffi import _find_dylib, _try_find_dylib, c_int
from std.pathlib import Path


def main():
    var library = _find_dylib["c"]([Path("libabsent.so"), Path("libc.so.6"), Path("libSystem.dylib")])
    print(library.borrow()._get_function["abs", def(c_int) thin abi("C") -> c_int]()(-4))  # out: 4
    print(Bool(library.get_symbol[NoneType]("absent"[byte=:3])))  # out: True
    try:
        _ = _try_find_dylib["absent"]([Path("libabsent.so")])
    except error:
        print(error)  # out: cannot load the library 'absent' from any of its paths
    check_bounds(2, 3)
    check_bounds(UInt(3), 3)  # stderr: out of bounds
    # exit: 134


# not on: windows
