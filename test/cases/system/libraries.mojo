# test: run
# engines: native
from std.ffi import RTLD, OwnedDLHandle, c_int, c_size_t
from std.sys.info import platform_map


def older_lookup[F: TrivialRegisterPassable](library: OwnedDLHandle, name: String) -> F:
    return library.get_function[F](name)


def main() raises:
    var program = OwnedDLHandle(RTLD.LAZY)
    print(program.check_symbol("strlen"), program.check_symbol("no_such_function"))  # out: True False
    print(program.call["abs", c_int](c_int(-12)))  # out: 12
    var to_upper = program.get_function[def(c_int) thin abi("C") -> c_int]("toupper")
    print(chr(Int(to_upper(c_int(ord("q"))))))  # out: Q
    print(older_lookup[def(c_int) thin abi("C") -> c_int](program, "abs")(-3))  # out: 3
    var length = program.get_function[c_size_t]("strlen")
    print(length("four".as_c_string_span()))  # out: 4
    try:
        _ = program.get_function[c_int]("no_such_function")
    except error:
        print(error)  # out: symbol not found: no_such_function
    print(platform_map["name", linux="libm.so.6", macos="libm.dylib"]().startswith("libm."))  # out: True
    try:
        _ = OwnedDLHandle("./no-such-library.so")
    except error:
        print("no-such-library.so" in String(error))  # out: True


# not on: windows
