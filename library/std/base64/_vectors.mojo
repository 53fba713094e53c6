"""Base 64 a block at a time: 24 bytes are 32 digits."""

from std.builtin._simd_lanes import _pick
from std.collections.string._bytes import _Address
from std.memory.unsafe import bitcast

comptime _BYTES = 24
comptime _DIGITS = 32

comptime _Block = SIMD[DType.uint8, _DIGITS]


@always_inline
def _rearranged[source: __mlir_type.list[Int]](block: _Block) -> _Block:
    return _pick[_DIGITS, source](block, block)


@always_inline
def _encode_block(bytes: _Address) -> _Block:
    """Reads as many bytes as it gives."""
    # Each three bytes become a number, with the first as the highest.
    comptime source[i: Int]: Int = 3 * (i // 4) + (2 - i % 4) * Int(i % 4 != 3)
    comptime sources = __mlir_op.`list.tabulate`(Int(_DIGITS)._mlir_value, source)
    var groups = bitcast[DType.uint32, _DIGITS // 4](_rearranged[sources](bytes.load[DType.uint8, _DIGITS](0)))
    var spread = groups >> 18 & 0x3F | groups >> 4 & 0x3F00 | groups << 10 & 0x3F_0000 | groups << 24 & 0x3F00_0000
    var values = bitcast[DType.uint8, _DIGITS](spread)
    var sign = values.eq(62).select(_Block(ord("+")), _Block(ord("/")))
    var later = values.lt(62).select(values - 52 + _Block(ord("0")), sign)
    return values.lt(52).select(values + values.lt(26).select(_Block(ord("A")), _Block(ord("a") - 26)), later)


@always_inline
def _decode_block(digits: _Block, destination: _Address) -> Bool:
    """Says whether they are all digits, and if so writes as many bytes, of which the last eight mean nothing."""
    var capital, small, decimal = digits - _Block(ord("A")), digits - _Block(ord("a")), digits - _Block(ord("0"))
    var values = digits.eq(_Block(ord("+"))).select(_Block(62), digits.eq(_Block(ord("/"))).select(_Block(63), 0xFF))
    values = decimal.lt(10).select(decimal + 52, values)
    values = capital.lt(26).select(capital, small.lt(26).select(small + 26, values))
    if values.ge(0x80).reduce_or():
        return False
    var spread = bitcast[DType.uint32, _DIGITS // 4](values)
    var groups = (spread & 0x3F) << 18 | (spread & 0x3F00) << 4 | spread >> 10 & 0xFC0 | spread >> 24
    comptime source[i: Int]: Int = (4 * (i // 3) + 2 - i % 3) % _DIGITS
    comptime sources = __mlir_op.`list.tabulate`(Int(_DIGITS)._mlir_value, source)
    destination.store(0, _rearranged[sources](bitcast[DType.uint8, _DIGITS](groups)))
    return True
