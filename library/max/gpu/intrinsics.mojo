"""Fences, and single instructions of some GPUs with what they mean on the others."""

from std.atomic import fence
from std.sys._assembly import inlined_assembly
from std.sys.info import _on_cpu_device, align_of, is_nvidia_gpu, size_of

from ._names import _word_at
from ._ptx import _needs, _ptx
from .id import lane_id
from .memory.hints import CacheOperation
from .memory.loads import load
from .primitives.warp import shuffle_xor


@fieldwise_init
struct Scope(Equatable, TrivialRegisterPassable, Writable):
    """Which threads a fence is for."""

    var _value: Int

    comptime NONE = Self(0)
    """No scope in particular, which `threadfence` treats as `WARP`."""
    comptime THREAD = Self(1)
    """The calling thread alone, which `threadfence` treats as `WARP`."""
    comptime WARP = Self(2)
    """The threads of the same warp."""
    comptime BLOCK = Self(3)
    """The threads of the same block."""
    comptime CLUSTER = Self(4)
    """The threads of the same cluster of blocks."""
    comptime GPU = Self(5)
    """All the threads on the device."""
    comptime SYSTEM = Self(6)
    """All the threads on every device and on the host."""

    def mnemonic(self) -> StaticString:
        """Returns how PTX spells it."""
        return _word_at("none thread warp cta cluster gpu sys", self._value)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_word_at("NONE THREAD WARP BLOCK CLUSTER GPU SYSTEM", self._value))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Scope.", self)


@always_inline
def threadfence[scope: Scope = Scope.GPU]():
    """Makes the threads in `scope` see this thread's earlier accesses before its later ones."""
    fence[scope = _word_at("warp warp warp block cluster device system", scope._value)]()


@always_inline
def ldg[
    dtype: DType, //, width: Int = 1, *, alignment: Int = align_of[Scalar[dtype]]()
](x: Pointer[Scalar[dtype], ...]) -> SIMD[dtype, width]:
    """Reads global memory that stays the same while the kernel runs."""
    return load[width, read_only=True, alignment=alignment](x)


@always_inline
def _set_registers[way: StaticString, count: Int]():
    _needs["sm_90a", "moving registers between warps"]()
    comptime assert 24 <= count <= 256 and count % 8 == 0, "a thread has a multiple of 8 registers, from 24 to 256"
    comptime if not _on_cpu_device:
        _ptx[String("setmaxnreg.", way, ".sync.aligned.u32 ", count, ";")]()


@always_inline
def warpgroup_reg_alloc[count: Int]():
    """Raises how many registers each thread of the warpgroup has."""
    _set_registers["inc", count]()


@always_inline
def warpgroup_reg_dealloc[count: Int]():
    """Lowers it."""
    _set_registers["dec", count]()


@always_inline
def lop[lut: Int32](a: Int32, b: Int32, c: Int32) -> Int32:
    """Returns, for each position, the bit of `lut` whose number has the binary digits `a`, `b` and `c`."""
    comptime if is_nvidia_gpu():
        return inlined_assembly["lop3.b32 $0, $1, $2, $3, $4;", Int32, constraints="=r,r,r,r,n", has_side_effect=False](
            a, b, c, lut
        )
    var result = Int32(0)
    comptime for row in range(8):
        comptime if lut >> Int32(row) & 1 != 0:
            result |= (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
    return result


@always_inline
def byte_permute(a: UInt32, b: UInt32, c: UInt32) -> UInt32:
    """Returns four of the eight bytes of `a` and `b`. Each nibble of `c` numbers one; with its high bit, only the sign is taken."""
    comptime if is_nvidia_gpu():
        return inlined_assembly["prmt.b32 $0, $1, $2, $3;", UInt32, constraints="=r,r,r,r", has_side_effect=False](a, b, c)
    var both, result = UInt64(b) << 32 | UInt64(a), UInt32(0)
    comptime for i in range(4):
        var choice = c >> UInt32(4 * i)
        var byte = Int8(both >> UInt64(8 * (choice & 7)))
        result |= UInt32(UInt8(byte >> 7 if choice & 8 != 0 else byte)) << UInt32(8 * i)
    return result


@always_inline
def mulwide(a: UInt32, b: UInt32) -> UInt64:
    """Returns the whole product."""
    return UInt64(a) * UInt64(b)


@always_inline
def mulwide(a: Int32, b: Int32) -> Int64:
    """Returns the whole product."""
    return Int64(a) * Int64(b)


@always_inline
def mulhi(a: UInt16, b: UInt16) -> UInt32:
    """Returns the upper half of the product."""
    return UInt32(a) * UInt32(b) >> 16


@always_inline
def mulhi(a: Int16, b: Int16) -> Int32:
    """Returns the upper half of the product."""
    return Int32(a) * Int32(b) >> 16


@always_inline
def mulhi(a: UInt32, b: UInt32) -> UInt32:
    """Returns the upper half of the product."""
    return UInt32(mulwide(a, b) >> 32)


@always_inline
def mulhi(a: Int32, b: Int32) -> Int32:
    """Returns the upper half of the product."""
    return Int32(mulwide(a, b) >> 32)


@always_inline
def mulhi(a: UInt64, b: UInt64) -> UInt64:
    """Returns the upper half of the product."""
    return UInt64(UInt128(a) * UInt128(b) >> 64)


@always_inline
def mulhi(a: Int64, b: Int64) -> Int64:
    """Returns the upper half of the product."""
    return Int64(Int128(a) * Int128(b) >> 64)


@always_inline
def permlane_swap[dtype: DType, //, stride: Int](val1: Scalar[dtype], val2: Scalar[dtype]) -> SIMD[dtype, 2]:
    """Swaps `val1` of each odd run of `stride` lanes with `val2` of the run before it, and returns the two."""
    var is_odd = lane_id() & stride != 0
    var received = permlane_shuffle[stride](val1 if is_odd else val2)
    return {received if is_odd else val1, val2 if is_odd else received}


@always_inline
def permlane_shuffle[dtype: DType, width: SIMDLength, //, stride: Int](val: SIMD[dtype, width]) -> SIMD[dtype, width]:
    """Returns the value of the lane in the neighbouring run of `stride` lanes."""
    comptime assert stride == 16 or stride == 32, "a run has 16 or 32 lanes"
    return shuffle_xor(val, UInt32(stride))


struct AMDBufferResource(Defaultable, TrivialRegisterPassable):
    """Global memory with an end, past which loads give zero and stores do nothing. Offsets count numbers."""

    var _address: Int
    var _size: Int

    @always_inline
    def __init__(out self):
        """Covers no memory, so every load gives zero and every store does nothing."""
        self._address, self._size = 0, 0

    @always_inline
    def __init__[dtype: DType, //](out self, gds_ptr: Pointer[Scalar[dtype], ...], num_records: Int = Int(UInt32.MAX)):
        self._address, self._size = Int(gds_ptr), num_records * size_of[dtype]()

    @always_inline
    def get_base_ptr(self) -> Int:
        """Returns the address of the first number."""
        return self._address

    @always_inline
    def _at[dtype: DType](self, position: Int) -> Optional[Pointer[Scalar[dtype], MutUntrackedOrigin]]:
        if UInt(position) >= UInt(self._size // size_of[dtype]()):
            return None
        return Pointer[Scalar[dtype], MutUntrackedOrigin](unsafe_from_address=self._address).unsafe_offset(position)

    @always_inline
    def load[
        dtype: DType, width: Int, *, cache_policy: CacheOperation = CacheOperation.ALWAYS
    ](self, vector_offset: Int32, *, scalar_offset: Int32 = 0) -> SIMD[dtype, width]:
        """Reads at the sum of the offsets."""
        var result = SIMD[dtype, width](0)
        comptime for i in range(width):
            if place := self._at[dtype](Int(vector_offset + scalar_offset) + i):
                result[i] = place.value()[]
        return result

    @always_inline
    def load_to_lds[
        dtype: DType, //, *, width: Int = 1, cache_policy: CacheOperation = CacheOperation.ALWAYS
    ](self, vector_offset: Int32, shared_ptr: Pointer[mut=True, Scalar[dtype], ...], *, scalar_offset: Int32 = 0):
        """Reads into shared memory. The lanes of a warp give one `shared_ptr`, and their numbers follow one another there."""
        shared_ptr.unsafe_store(lane_id() * width, self.load[dtype, width](vector_offset, scalar_offset=scalar_offset))

    @always_inline
    def store[
        dtype: DType, width: SIMDLength, *, cache_policy: CacheOperation = CacheOperation.ALWAYS
    ](self, vector_offset: Int32, val: SIMD[dtype, width], *, scalar_offset: Int32 = 0):
        """Writes at the sum of the offsets."""
        comptime for i in range(width):
            if place := self._at[dtype](Int(vector_offset + scalar_offset) + i):
                place.value()[] = val[i]
