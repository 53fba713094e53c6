"""The integer types, each a vector of one lane."""

from std.traits.conversion import Indexer, Intable, IntableRaising, index

from .simd_length import _ONE_LANE

comptime Int = SIMD[DType.int, _ONE_LANE]
"""A signed integer as wide as an address. Its arithmetic wraps."""
comptime UInt = SIMD[DType.uint, _ONE_LANE]
"""An unsigned integer as wide as an address."""

comptime Int8 = SIMD[DType.int8, _ONE_LANE]
"""An 8-bit signed integer."""
comptime Int16 = SIMD[DType.int16, _ONE_LANE]
"""A 16-bit signed integer."""
comptime Int32 = SIMD[DType.int32, _ONE_LANE]
"""A 32-bit signed integer."""
comptime Int64 = SIMD[DType.int64, _ONE_LANE]
"""A 64-bit signed integer."""
comptime Int128 = SIMD[DType.int128, _ONE_LANE]
"""A 128-bit signed integer."""
comptime Int256 = SIMD[DType.int256, _ONE_LANE]
"""A 256-bit signed integer."""

comptime UInt8 = SIMD[DType.uint8, _ONE_LANE]
"""An 8-bit unsigned integer."""
comptime UInt16 = SIMD[DType.uint16, _ONE_LANE]
"""A 16-bit unsigned integer."""
comptime UInt32 = SIMD[DType.uint32, _ONE_LANE]
"""A 32-bit unsigned integer."""
comptime UInt64 = SIMD[DType.uint64, _ONE_LANE]
"""A 64-bit unsigned integer."""
comptime UInt128 = SIMD[DType.uint128, _ONE_LANE]
"""A 128-bit unsigned integer."""
comptime UInt256 = SIMD[DType.uint256, _ONE_LANE]
"""A 256-bit unsigned integer."""

comptime Byte = UInt8
"""One byte of memory."""
