# test: build
from std.ffi import c_int, external_call

comptime Handler = def(c_int) thin -> None


def ignore(signal: c_int):
    pass


def main():
    var function: Handler = ignore
    var handler = Optional(function)
    _ = external_call["signal", Int](c_int(2), handler)  # error: C cannot call the
