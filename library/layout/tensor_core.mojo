"""`TensorCore`: a small matrix product that the 32 threads of a warp compute together."""

from max.gpu import lane_id
from max.gpu.compute._fragments import _depth_of, _group, _in_a, _member, _multiply_fragments, _packed
from std.utils import IndexList

from .layout import Layout
from .layout_tensor import LayoutTensor

comptime _LANES = 32
comptime _Fragment[dtype: DType, count: Int] = LayoutTensor[
    dtype, Layout.row_major(1, count), MutAnyOrigin, address_space=AddressSpace.LOCAL
]


struct TensorCore[out_type: DType, in_type: DType, shape: IndexList[3], transpose_b: Bool = False](
    Defaultable, TrivialRegisterPassable
):
    """Computes `D = A * B + C` for the shape `(16, 8, K)`. Each thread holds a fragment of each matrix.

    NVIDIA's tensor cores and the CPU device read 10 bits of a `float32`'s fraction. A GPU that lacks the instruction passes
    the fragments around by shuffles, at full precision. In a warp of 64, the upper half stores nothing.
    """

    comptime _depth: Int = Self.shape[2]
    comptime _b_count: Int = Self._depth // 4

    comptime a_reg_tile_type = _Fragment[Self.in_type, 2 * Self._b_count]
    """The type of one thread's fragment of A, a row of K / 2 numbers."""
    comptime b_reg_tile_type = _Fragment[Self.in_type, Self._b_count]
    """The type of one thread's fragment of B, a row of K / 4 numbers."""
    comptime c_reg_tile_type = _Fragment[Self.out_type, 4]
    """The type of one thread's fragment of C or D, a row of 4 numbers."""

    @always_inline
    def __init__(out self):
        """Checks at compile time that the types and the shape are supported."""
        comptime assert Self.out_type == DType.float32 and (
            Self.in_type == DType.float32 or Self.in_type == DType.float16 or Self.in_type == DType.bfloat16
        ), "'TensorCore' multiplies float32, float16 or bfloat16 into float32"
        comptime assert Self.shape[0] == 16 and Self.shape[1] == 8 and (
            Self._depth == 4 * _packed[Self.in_type] or Self._depth == 8 * _packed[Self.in_type]
        ), "the shape of a 'TensorCore' is (16, 8, K), where K is 4 or 8 for float32, and otherwise 8 or 16"

    @always_inline
    def load_a(self, a: LayoutTensor[...], out fragment: Self.a_reg_tile_type):
        """Returns this thread's fragment of a 16 by K tile."""
        fragment = Self.a_reg_tile_type.stack_allocation()
        comptime for half in range(2):
            comptime for i in range(Self._b_count):
                fragment[0, _in_a[Self.in_type](half, i)] = _padded[Self.in_type](a, _group() + 8 * half, _depth_of[Self.in_type](i, _member()))

    @always_inline
    def load_b(self, b: LayoutTensor[...], out fragment: Self.b_reg_tile_type):
        """Returns this thread's fragment of a K by 8 tile, or with `transpose_b` of an 8 by K one."""
        fragment = Self.b_reg_tile_type.stack_allocation()
        comptime for i in range(Self._b_count):
            comptime if Self.transpose_b:
                fragment[0, i] = _padded[Self.in_type](b, _group(), _depth_of[Self.in_type](i, _member()))
            else:
                fragment[0, i] = _padded[Self.in_type](b, _depth_of[Self.in_type](i, _member()), _group())

    @always_inline
    def load_c(self, c: LayoutTensor[...], out fragment: Self.c_reg_tile_type):
        """Returns this thread's fragment of a 16 by 8 tile."""
        fragment = Self.c_reg_tile_type.stack_allocation()
        comptime for i in range(4):
            fragment[0, i] = _padded[Self.out_type](c, _group() + 8 * (i // 2), 2 * _member() + i % 2)

    @always_inline
    def store_d(self, d_dst: LayoutTensor[...], d_src: LayoutTensor[...]):
        """Writes this thread's fragment into a 16 by 8 tile."""
        var numbers = _numbers[d_dst.dtype, 4](d_src)
        comptime for i in range(4):
            var row = _group() + 8 * (i // 2)
            var column = 2 * _member() + i % 2
            if lane_id() < _LANES and _is_inside(d_dst, row, column):
                d_dst[row, column] = numbers[i]

    @always_inline
    def mma_op(self, a: LayoutTensor[...], b: LayoutTensor[...], c: LayoutTensor[...], out d: Self.c_reg_tile_type):
        """Returns this thread's fragment of `A * B + C`. The whole warp must call it."""
        var a_numbers = _numbers[Self.in_type, 2 * Self._b_count](a)
        var b_numbers = _numbers[Self.in_type, Self._b_count](b)
        var sums = _multiply_fragments(a_numbers, b_numbers, _numbers[DType.float32, 4](c))
        d = Self.c_reg_tile_type.stack_allocation()
        d.store(0, 0, sums.cast[Self.out_type]())


@always_inline
def _is_inside(tile: LayoutTensor[...], row: Int, column: Int) -> Bool:
    comptime assert tile.rank == 2 and tile.element_size == 1, "a 'TensorCore' works on matrices of scalars"
    return not tile.masked or (row < tile.dim[0]() and column < tile.dim[1]())


@always_inline
def _padded[dtype: DType](tile: LayoutTensor[...], row: Int, column: Int) -> Scalar[dtype]:
    return tile.load_scalar(row, column).cast[dtype]() if _is_inside(tile, row, column) else 0


@always_inline
def _numbers[dtype: DType, count: Int](fragment: LayoutTensor[...], out numbers: SIMD[dtype, count]):
    comptime assert fragment.layout.size() * fragment.element_size == count, String(
        "the fragment must hold ", count, " numbers"
    )
    numbers = 0
    comptime for i in range(count):
        var element = fragment._read(Int(fragment.runtime_layout(i // fragment.element_size)))
        numbers[i] = element[i % fragment.element_size].cast[dtype]()
