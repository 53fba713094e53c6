"""The methods of `SIMD` that move values between lanes."""

from std.memory.unsafe import bitcast
from std.sys._engine import _is_native
from std.sys.info import CompilationTarget, _has_feature, bit_width_of, is_gpu
from std.sys.intrinsics import llvm_intrinsic

# How `fold_halves` combines two lanes.
comptime ADD = 0
comptime MUL = 1
comptime MIN = 2
comptime MAX = 3
comptime AND = 4
comptime OR = 5


@always_inline
def _pick[
    dtype: DType, length: SIMDLength, //, count: SIMDLength, positions: __mlir_type.list[Int]
](first: SIMD[dtype, length], second: SIMD[dtype, length]) -> SIMD[dtype, count]:
    comptime Result = SIMD[dtype, count]
    return Result(
        mlir_value=__mlir_op.`simd.shuffle`[
            mask=positions, _type=Result._mlir_type
        ](first._mlir_value, second._mlir_value)
    )


@always_inline
def shuffle[
    dtype: DType, length: SIMDLength, //, *mask: Int
](first: SIMD[dtype, length], second: SIMD[dtype, length]) -> SIMD[dtype, length]:
    return gather[length, *mask](first, second)


@always_inline
def gather[
    dtype: DType, length: SIMDLength, //, count: SIMDLength, *mask: Int
](first: SIMD[dtype, length], second: SIMD[dtype, length]) -> SIMD[dtype, count]:
    comptime assert mask.size == count, "a shuffle needs one position for each lane"
    comptime for position in mask:
        comptime assert position >= 0 and position < 2 * length, "a position in the shuffle is outside the vectors"
    return _pick[count, mask.values](first, second)


@always_inline
def stride[
    dtype: DType, length: SIMDLength, //, count: SIMDLength, start: Int, step: Int
](first: SIMD[dtype, length], second: SIMD[dtype, length]) -> SIMD[dtype, count]:
    """Returns `count` evenly spaced lanes of the two vectors laid end to end."""
    comptime position[i: Int]: Int = start + i * step
    return _pick[count, __mlir_op.`list.tabulate`(count._mlir_value, position)](first, second)


@always_inline
def interleave[
    dtype: DType, length: SIMDLength, //
](first: SIMD[dtype, length], second: SIMD[dtype, length]) -> SIMD[dtype, 2 * length]:
    comptime count = 2 * length
    comptime position[i: Int]: Int = (i >> 1) + (i & 1) * length
    return _pick[count, __mlir_op.`list.tabulate`(count._mlir_value, position)](first, second)


@always_inline
def overwrite[
    dtype: DType, length: SIMDLength, count: SIMDLength, //, offset: Int
](vector: SIMD[dtype, length], part: SIMD[dtype, count]) -> SIMD[dtype, length]:
    comptime assert offset >= 0 and offset + count <= length, "the inserted lanes are outside the vector"
    var result = vector
    comptime for i in range(count.__int__()):
        result[offset + i] = part[i]
    return result


comptime looks_up_at_once[lane_bits: Int, length: Int] = not is_gpu() and (
    (lane_bits == 8 and length == 16 and (_has_feature["ssse3"] or CompilationTarget.has_neon()))
    or (lane_bits == 32 and length == 8 and CompilationTarget.has_avx2())
    or (lane_bits == 64 and length == 8 and CompilationTarget.has_avx512f())
)
"""Whether the target has one instruction for `look_up` in such a table."""


@always_inline
def _look_up_at_once[
    dtype: DType, length: SIMDLength, //
](table: SIMD[dtype, length], positions: SIMD[DType.uint8, length]) -> SIMD[dtype, length]:
    var bits = table.to_bits()
    comptime Bits = type_of(bits)
    var indices = positions.cast[Bits.dtype]()
    comptime if bit_width_of[dtype]() == 64:
        bits = llvm_intrinsic["llvm.x86.avx512.permvar.di.512", Bits](bits, indices)
    elif bit_width_of[dtype]() == 32:
        bits = llvm_intrinsic["llvm.x86.avx2.permd", Bits](bits, indices)
    elif CompilationTarget.has_neon():
        bits = llvm_intrinsic["llvm.aarch64.neon.tbl1.v16i8", Bits](bits, indices & 15)
    else:
        bits = llvm_intrinsic["llvm.x86.ssse3.pshuf.b.128", Bits](bits, indices & 15)
    return bitcast[dtype, length](bits)


@always_inline
def look_up[
    dtype: DType, length: SIMDLength, count: SIMDLength, //
](table: SIMD[dtype, length], positions: SIMD[DType.uint8, count]) -> SIMD[dtype, count]:
    comptime if count == length and dtype != DType.bool and looks_up_at_once[bit_width_of[dtype](), Int(length)]:
        if _is_native():
            return __rebind[SIMD[dtype, count]](_look_up_at_once(table, __rebind[SIMD[DType.uint8, length]](positions)))
    var result = SIMD[dtype, count]()
    comptime for i in range(count.__int__()):
        result[i] = table[Int(positions[i]) % length]
    return result


@always_inline
def _combine[
    dtype: DType, length: SIMDLength, //, operation: Int
](low: SIMD[dtype, length], high: SIMD[dtype, length]) -> SIMD[dtype, length]:
    comptime if operation == ADD:
        return low + high
    elif operation == MUL:
        return low * high
    elif operation == MIN:
        return min(low, high)
    elif operation == MAX:
        return max(low, high)
    elif operation == AND:
        return low & high
    else:
        return low | high


def fold_halves[
    dtype: DType, length: SIMDLength, //, operation: Int, count: SIMDLength
](vector: SIMD[dtype, length]) -> SIMD[dtype, count]:
    """Combines the upper half of the lanes with the lower until `count` are left."""
    comptime assert count <= length, "a reduction cannot make a vector longer"
    comptime if count == length:
        return __rebind[SIMD[dtype, count]](vector)
    else:
        comptime half = length // 2
        var folded = _combine[operation](vector.slice[half](), vector.slice[half, offset=half]())
        return fold_halves[operation, count](folded)


@always_inline
def _simd_apply[
    dtype: DType,
    length: SIMDLength,
    //,
    func: def[input_dtype: DType, result_dtype: DType](Scalar[input_dtype]) capturing[_] -> Scalar[result_dtype],
    *,
    result_dtype: DType,
](vector: SIMD[dtype, length]) -> SIMD[result_dtype, length]:
    """Applies a function of one number to each lane."""
    var result = SIMD[result_dtype, length]()
    for lane in range(Int(length)):
        result[lane] = func[dtype, result_dtype](vector[lane])
    return result
