"""What stands in for POSIX on the systems that lack it.

The library calls C by POSIX's names, with Linux's constants and records. `std.ffi.call` sends each call for Windows or
WASI to that system's module here, which answers it, refuses it at compile time, or passes it on unchanged.
"""
