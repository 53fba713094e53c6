"""Matrix products of a warpgroup, which read shared memory themselves and run beside the threads.

A is 64 by K, and K spans 32 bytes. Each warp has 16 rows of the result, as `mma` would spread a row of 16 by 8 tiles.
"""

from std.sys.info import _on_cpu_device, size_of
from std.utils import StaticTuple

from .._cpu_thread import _AWAITS, _COMMITS, _PRODUCTS, _SHARED, _announce, _hide, _InQueue, _register, _show
from .._ptx import _each, _needs, _operands, _ptx, _shared_address
from ..id import WARP_SIZE, lane_id, warp_id
from ..memory._cpu_tensor_map import _swizzled
from ..sync.barriers import syncwarp
from ._fragments import _as_factor, _depth_of, _group, _in_a, _member, _ptx_name, _registers
from .mma_operand_descriptor import MMAOperandDescriptor

comptime _FIELD = (1 << 14) - 1


@fieldwise_init
struct WGMMADescriptor[dtype: DType](MMAOperandDescriptor):
    """A matrix in shared memory, made of tiles of 8 rows of 16 bytes, or of as many bytes as its swizzle spans."""

    var desc: Int64
    """The matrix's address, the offsets between its tiles and its swizzle, packed as `wgmma` reads them."""

    @staticmethod
    @always_inline
    def create[
        stride_byte_offset: Int, leading_byte_offset: Int, swizzle_mode: Int = 0
    ](smem_ptr: Pointer[Scalar[Self.dtype], ...]) -> Self:
        """The offsets between tiles are PTX's, in units of 16 bytes. `swizzle_mode` is the number of a `TensorMapSwizzle`."""
        comptime assert 0 <= swizzle_mode <= 3, "'swizzle_mode' is from 0 to 3"
        comptime fields = leading_byte_offset << 16 | stride_byte_offset << 32 | (-swizzle_mode & 3) << 62
        return Self(Int64(fields | Int(_shared_address(smem_ptr)) >> 4 & _FIELD))

    @always_inline
    def __add__(self, offset: Int) -> Self:
        return Self(self.desc + Int64(offset >> 4))

    @always_inline
    def __iadd__(mut self, offset: Int):
        """Moves the address on by `offset` bytes, rounded down to a multiple of 16."""
        self = self + offset

    @always_inline
    def _read[dtype_there: DType, is_transposed: Bool](self, shared: Int, line: Int, depth: Int) -> Float32:
        """On the CPU device. `line` is a row of A or a column of B."""
        comptime size = size_of[dtype_there]()
        var bits = Int(self.desc)
        var leading, stride, mode = (bits >> 16 & _FIELD) << 4, (bits >> 32 & _FIELD) << 4, bits >> 62 & 3
        var span = 16 if mode == 0 else 256 >> mode
        var offset: Int
        comptime if is_transposed:
            var across, along = (stride, leading) if mode == 0 else (leading, stride)
            offset = line * size // span * across + line * size % span + depth // 8 * along + depth % 8 * span
        else:
            offset = line // 8 * stride + line % 8 * span + depth * size // span * leading + depth * size % span
        var address = shared + _swizzled(((bits & _FIELD) << 4) + offset, span)
        return _as_factor(Pointer[Scalar[dtype_there], MutUntrackedOrigin](unsafe_from_address=address)[]).cast[DType.float32]()


@always_inline
def _control[text: String]():
    _needs["sm_90a", "'wgmma'"]()
    comptime if not _on_cpu_device:
        _ptx[text]()


@always_inline
def wgmma_fence_aligned():
    """Must come between this warpgroup's other uses of registers and the products that take them."""
    _control["wgmma.fence.sync.aligned;"]()


@always_inline
def wgmma_commit_group_sync():
    """Makes a group of the products that have been started since the last group."""
    _control["wgmma.commit_group.sync.aligned;"]()
    _announce[_COMMITS](_PRODUCTS)


@always_inline
def wgmma_wait_group_sync[group: Int = 0]():
    """Waits until at most `group` groups are unfinished."""
    _control[String("wgmma.wait_group.sync.aligned ", group, ";")]()
    _announce[_AWAITS](_PRODUCTS, group)
    comptime if _on_cpu_device:
        syncwarp()


@always_inline
def _hold[width: Int, //](mut sums: StaticTuple[Float32, width]):
    """Keeps what is done with the results from being moved before the wait."""
    comptime if not _on_cpu_device:
        sums = _ptx["", String(_each("=f", width), ",", _ties(width)), type_of(sums)](sums)


@always_inline
def _check[m: Int, n: Int, k: Int, c_dtype: DType, width: Int, a_type: DType, is_transposed: Bool]():
    _needs["sm_90a", "'wgmma'"]()
    comptime assert m == 64 and 8 <= n <= 256 and n % 8 == 0 and k * size_of[a_type]() == 32, (
        "the shape of a 'wgmma' is 64 by a multiple of 8 up to 256, and K spans 32 bytes"
    )
    comptime assert a_type.is_floating_point() and c_dtype == DType.float32, "'wgmma' multiplies floats into Float32"
    comptime assert width == n // 2, "each thread has n / 2 numbers of the result"
    comptime assert not is_transposed or size_of[a_type]() == 2, "only numbers of 16 bits can be transposed"
    comptime assert WARP_SIZE == 32, "'wgmma' needs warps of 32"


def _instruction(n: Int, k: Int, a_type: DType, b_type: DType, factors: String, options: String) -> String:
    var head = String(t"wgmma.mma_async.sync.aligned.m64n{n}k{k}.f32.{_ptx_name(a_type)}.{_ptx_name(b_type)}")
    return String(t"{head} {_operands(0, n // 2)}, {factors}, {options};")


def _ties(width: Int) -> String:
    return ",".join([String(i) for i in range(width)])


def _constraints(width: Int, factors: String) -> String:
    return String(_each("=f", width), ",", factors, ",", _ties(width))


def _accumulate[
    dtype: DType, width: Int, k: SIMDLength, //, b_type: DType, is_transposed: Bool
](
    mut sums: StaticTuple[Scalar[dtype], width],
    keeps: Bool,
    upper: SIMD[DType.float32, k],
    lower: SIMD[DType.float32, k],
    b: WGMMADescriptor[_],
    shared: Int,
    member: Int,
):
    for i in range(width // 2):
        var column = SIMD[DType.float32, k]()
        for depth in range(k):
            column[depth] = b._read[b_type, is_transposed](shared, i // 2 * 8 + 2 * member + i % 2, depth)
        comptime for half in range(2):
            var place = i // 2 * 4 + 2 * half + i % 2
            sums[place] = (sums[place] if keeps else 0) + ((lower if half else upper) * column).reduce_add().cast[dtype]()


@always_inline
def wgmma_async[
    m: Int,
    n: Int,
    k: Int,
    c_dtype: DType,
    width: Int,
    /,
    *,
    a_type: DType,
    b_type: DType,
    accum_type: DType = c_dtype,
    layout_a: StaticString = "row",
    layout_b: StaticString = "col",
    scale_d: Int = 1,
    scale_a: Int = 1,
    scale_b: Int = 1,
](
    mat_a_desc: WGMMADescriptor[_], mat_b_desc: WGMMADescriptor[_], c_reg: StaticTuple[Scalar[c_dtype], width]
) -> StaticTuple[Scalar[c_dtype], width]:
    """Starts `A * B + C`. The result must not be used before its group has been waited for.

    `scale_d` is 0 to leave C out, and the other two are -1 to negate. The default layouts have K innermost.
    """
    comptime flips_a, flips_b = layout_a == "col", layout_b == "row"
    _check[m, n, k, c_dtype, width, a_type, flips_a or flips_b]()
    comptime if _on_cpu_device:
        var sums, upper, lower = c_reg, SIMD[DType.float32, k](), SIMD[DType.float32, k]()
        var shared, row = _register[_SHARED](), 16 * (warp_id() & 3) + _group()
        with _InQueue(_PRODUCTS):
            for depth in range(k):
                upper[depth] = Float32(scale_a * scale_b) * mat_a_desc._read[a_type, flips_a](shared, row, depth)
                lower[depth] = Float32(scale_a * scale_b) * mat_a_desc._read[a_type, flips_a](shared, row + 8, depth)
            _accumulate[b_type, flips_b](sums, scale_d != 0, upper, lower, mat_b_desc, shared, _member())
        return sums
    else:
        comptime flips = String(t", {Int(flips_a)}, {Int(flips_b)}") if k == 16 else String()
        comptime options = String(t"{scale_d}, {scale_a}, {scale_b}{flips}")
        comptime text = _instruction(n, k, a_type, b_type, String(t"${width}, ${width + 1}"), options)
        return _ptx[text, _constraints(width, "l,l"), type_of(c_reg)](mat_a_desc.desc, mat_b_desc.desc, c_reg)


@always_inline
def wgmma_async[
    m: Int,
    n: Int,
    k: Int,
    c_dtype: DType,
    width: Int,
    /,
    *,
    a_type: DType,
    b_type: DType,
    accum_type: DType = c_dtype,
    layout_a: StaticString = "row",
    layout_b: StaticString = "col",
    scale_d: Int = 1,
    scale_a: Int = 1,
    scale_b: Int = 1,
](
    mat_a_frag: SIMD[a_type, k // 2], mat_b_desc: WGMMADescriptor[_], c_reg: StaticTuple[Scalar[c_dtype], width]
) -> StaticTuple[Scalar[c_dtype], width]:
    """The same, with each warp's 16 rows of A in its lanes, as for `mma`."""
    comptime flips_b = layout_b == "row"
    _check[m, n, k, c_dtype, width, a_type, flips_b]()
    comptime if _on_cpu_device:
        var sums, upper, lower = c_reg, SIMD[DType.float32, k](), SIMD[DType.float32, k]()
        var own = Float32(scale_a * scale_b) * _as_factor(mat_a_frag).cast[DType.float32]()
        var all = _show[WARP_SIZE](own, lane_id())
        for member in range(4):
            comptime for i in range(k // 4):
                upper[_depth_of[a_type](i, member)] = all[4 * _group() + member][_in_a[a_type](0, i)]
                lower[_depth_of[a_type](i, member)] = all[4 * _group() + member][_in_a[a_type](1, i)]
        _hide(own)
        with _InQueue(_PRODUCTS):
            _accumulate[b_type, flips_b](sums, scale_d != 0, upper, lower, mat_b_desc, _register[_SHARED](), _member())
        return sums
    else:
        comptime options = String(t"{scale_d}, {scale_a}, {scale_b}", String(t", {Int(flips_b)}") if k == 16 else "")
        comptime text = _instruction(n, k, a_type, b_type, String(t"{_operands(width, 4)}, ${width + 4}"), options)
        return _ptx[text, _constraints(width, "r,r,r,r,l"), type_of(c_reg)](_registers(mat_a_frag), mat_b_desc.desc, c_reg)
