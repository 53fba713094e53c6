"""Hints for the scheduling of instructions on AMD's GPUs. They do nothing on the CPU device."""

from std.bit import bit_width
from std.collections.string.string_span import get_static_string
from std.sys._assembly import inlined_assembly
from std.sys.info import _on_cpu_device, is_amd_gpu
from std.sys.intrinsics import llvm_intrinsic

from .._names import _word_at
from .barriers import barrier


@fieldwise_init
struct AMDScheduleBarrierMask(Equatable, Intable, TrivialRegisterPassable, Writable):
    """A kind of instruction."""

    var _value: Int32

    comptime NONE = Self(0)
    """No instructions."""
    comptime ALL_ALU = Self(1)
    """All instructions that neither access memory nor have side effects."""
    comptime VALU = Self(2)
    """Vector arithmetic and logic instructions."""
    comptime SALU = Self(4)
    """Scalar arithmetic and logic instructions."""
    comptime MFMA = Self(8)
    """Instructions that multiply and add matrices."""
    comptime ALL_VMEM = Self(16)
    """Vector reads and writes of memory."""
    comptime VMEM_READ = Self(32)
    """Vector reads of memory."""
    comptime VMEM_WRITE = Self(64)
    """Vector writes to memory."""
    comptime ALL_DS = Self(128)
    """Reads and writes of shared memory."""
    comptime DS_READ = Self(256)
    """Reads of shared memory."""
    comptime DS_WRITE = Self(512)
    """Writes to shared memory."""
    comptime TRANS = Self(1024)
    """Transcendental instructions, such as exponentials and logarithms."""

    def __int__(self) -> Int:
        """Returns the bits of the mask."""
        return Int(self._value)

    def write_to(self, mut writer: Some[Writer]):
        comptime names: StaticString = "NONE ALL_ALU VALU SALU MFMA ALL_VMEM VMEM_READ VMEM_WRITE ALL_DS DS_READ DS_WRITE TRANS"
        writer.write(_word_at(names, Int(bit_width(self._value))))


@always_inline
def _needs_amd():
    comptime assert is_amd_gpu() or _on_cpu_device, "scheduling hints need the CPU device or one of AMD's GPUs"


@always_inline
def schedule_barrier(mask: AMDScheduleBarrierMask = AMDScheduleBarrierMask.NONE):
    """Lets only instructions of this kind be moved across. `mask` must be a constant."""
    _needs_amd()
    comptime if is_amd_gpu():
        llvm_intrinsic["llvm.amdgcn.sched.barrier", NoneType](mask._value)


@always_inline
def schedule_group_barrier(mask: AMDScheduleBarrierMask, size: Int32, sync_id: Int32):
    """Places `size` instructions of this kind next in the sequence `sync_id`. All three must be constants."""
    _needs_amd()
    comptime if is_amd_gpu():
        llvm_intrinsic["llvm.amdgcn.sched.group.barrier", NoneType](mask._value, size, sync_id)


@always_inline
def s_waitcnt[*, vmcnt: UInt32 = 63, expcnt: UInt32 = 7, lgkmcnt: UInt32 = 15]():
    """Waits until at most so many accesses to global memory, exports and accesses to shared memory are unfinished."""
    _needs_amd()
    comptime if is_amd_gpu():
        comptime text = String(t"s_waitcnt vmcnt({vmcnt}) expcnt({expcnt}) lgkmcnt({lgkmcnt})")
        inlined_assembly[get_static_string[text](), NoneType, constraints="~{memory}"]()


@always_inline
def s_waitcnt_barrier[*, vmcnt: UInt32 = 63, expcnt: UInt32 = 7, lgkmcnt: UInt32 = 15]():
    """The same, followed by a `barrier`."""
    s_waitcnt[vmcnt=vmcnt, expcnt=expcnt, lgkmcnt=lgkmcnt]()
    barrier()
