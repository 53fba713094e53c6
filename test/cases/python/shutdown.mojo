# test: run
# engines: native
# Needs a python3 with a shared library.
# Python ends before the exit handlers of what it has loaded, whose state its modules may still use.
from std.ffi import c_int, external_call
from std.python import Python


def handler() abi("C"):
    print("C's handler")


def main() raises:
    _ = Python.evaluate("import atexit; atexit.register(print, 'Python ends')", file=True)
    _ = external_call["atexit", c_int](handler)
    # out: Python ends
    # out: C's handler


# not on: windows aarch64
