"""C's number types."""

from std.sys.info import CompilationTarget

comptime c_char = Int8
"""C's `char`, taken as an 8-bit signed integer."""
comptime c_uchar = UInt8
"""C's `unsigned char`, an 8-bit unsigned integer."""
comptime c_short = Int16
"""C's `short`, a 16-bit signed integer."""
comptime c_ushort = UInt16
"""C's `unsigned short`, a 16-bit unsigned integer."""
comptime c_int = Int32
"""C's `int`, a 32-bit signed integer."""
comptime c_uint = UInt32
"""C's `unsigned int`, a 32-bit unsigned integer."""
@__where_long_is_short("c_int")
comptime c_long = Int64
"""C's `long`, a signed integer of 64 bits, or of 32 on Windows and WASI."""
@__where_long_is_short("c_uint")
comptime c_ulong = UInt64
"""C's `unsigned long`, which is as wide as `c_long`."""
comptime c_long_long = Int64
"""C's `long long`, a 64-bit signed integer."""
comptime c_ulong_long = UInt64
"""C's `unsigned long long`, a 64-bit unsigned integer."""
comptime c_size_t = UInt
"""C's `size_t`, an unsigned integer as wide as a pointer."""
comptime c_ssize_t = Int
"""C's `ssize_t`, a signed integer as wide as a pointer."""
comptime c_pid_t = Int32
"""C's `pid_t`, a process ID as a 32-bit signed integer."""
comptime c_float = Float32
"""C's `float`, a 32-bit float."""
comptime c_double = Float64
"""C's `double`, a 64-bit float."""

comptime _CPointer[mut: Bool, //, T: AnyType, origin: Origin[mut=mut]] = Optional[Pointer[T, origin]]
"""A pointer that may be null."""

comptime MAX_PATH: Int = 1024 if CompilationTarget.is_macos() else 4096
"""The most bytes in a path that the system takes, with its final NUL."""
