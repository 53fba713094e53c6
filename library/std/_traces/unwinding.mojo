"""From a frame of the stack to its caller's, by the call frame information in `.eh_frame`. Windows does that itself.

Section 6.4 of DWARF 4 describes the instructions, and the Linux Standard Base the tables. Three registers are enough for
what compilers write. At anything else the walk ends.
"""

from std.collections.string._bytes import _Address
from std.ffi.call import _c_function
from std.sys._platform import windows_faults
from std.sys.info import CompilationTarget, _is_windows

from .reading import Cursor, peek

comptime _is_x86 = CompilationTarget.is_x86()

# DWARF's numbers for the stack pointer, the frame pointer and the return address.
comptime _STACK = Int(7) if _is_x86 else Int(31)
comptime _FRAME = Int(6) if _is_x86 else Int(29)
comptime _RETURN = Int(16) if _is_x86 else Int(30)

comptime _LOADED_SEGMENT = 1
comptime _UNWINDING_SEGMENT = 0x6474_E550
# The header of a sorted table of distances, each in four bytes.
comptime _USUAL_INDEX = 0x3B03_1B01
# Above these, AArch64 may sign an address.
comptime _ADDRESS_BITS = (1 << 48) - 1


@fieldwise_init
struct _Search(TrivialRegisterPassable):
    var code: Int
    var index: Int


@no_inline
def _look_in(library: Int, mut search: _Search) -> Bool:
    """`library` is a `dl_phdr_info`."""
    var base, segment = peek(library), peek(library + 16)
    var holds_code, index = False, 0
    for _ in range(peek[DType.uint16](library + 24)):
        var kind, start = peek[DType.uint32](segment), base + peek(segment + 16)
        holds_code |= kind == _LOADED_SEGMENT and start <= search.code < start + peek(segment + 40)
        index = start if kind == _UNWINDING_SEGMENT else index
        segment += 56
    search.index = index if holds_code else 0
    return holds_code


def _visit(library: Int, size: Int, search: _Address) abi("C") -> Int32:
    return Int32(Int(_look_in(library, __place[_Search, MutUntrackedOrigin](search._mlir_value))))


def _description_of(code: Int) -> Int:
    """The address of the entry for the function that some code lies in, or zero."""
    var search = _Search(code, 0)
    var visit: def(Int, Int, _Address) thin abi("C") -> Int32 = _visit
    _ = _c_function["dl_iterate_phdr", Int32](visit, __address_of(search))
    var index = search.index
    if index == 0 or peek[DType.uint32](index) != _USUAL_INDEX:
        return 0
    var row, count = index + 12, peek[DType.uint32](index + 8)
    while count > 1:
        var half = count >> 1
        row += 8 * half if index + peek[DType.int32](row + 8 * half) <= code else 0
        count -= half
    var entry = index + peek[DType.int32](row + 4)
    var start = entry + 8 + peek[DType.int32](entry + 8)
    return entry if count == 1 and start <= code < start + peek[DType.uint32](entry + 12) else 0


@fieldwise_init
struct _Rules(TrivialRegisterPassable):
    """The caller's stack pointer is a register plus `offset`. From there it is so far to each saved register, or zero."""

    var register: Int
    var offset: Int
    var frame: Int
    var return_address: Int

    @always_inline
    def save(mut self, register: Int, distance: Int):
        self.frame = distance if register == _FRAME else self.frame
        self.return_address = distance if register == _RETURN else self.return_address

    @no_inline
    def follow(mut self, var code: Cursor, end: Int, var ahead: Int, code_unit: Int, data_unit: Int) -> Bool:
        """Runs instructions until they have gone past `ahead` bytes of the function. Says whether it knew them all."""
        var initial, remembered = self, self
        while code.at < end and ahead >= 0:
            var instruction = code.take[DType.uint8]()
            var kind, low = instruction >> 6, instruction & 0x3F
            if kind == 1:
                ahead -= low * code_unit
            elif kind == 2 or instruction == 0x05 or instruction == 0x11:
                var register = low if kind == 2 else code.varying()
                self.save(register, code.varying(is_signed=instruction == 0x11) * data_unit)
            elif kind == 3 or 0x06 <= instruction <= 0x08:
                var register = low if kind == 3 else code.varying()
                if instruction == 0x07 and register == _RETURN:
                    return False
                self.save(register, initial.frame if register == _FRAME else initial.return_address)
            elif instruction == 0x02:
                ahead -= code.take[DType.uint8]() * code_unit
            elif instruction == 0x03:
                ahead -= code.take[DType.uint16]() * code_unit
            elif instruction == 0x04:
                ahead -= code.take[DType.uint32]() * code_unit
            elif instruction == 0x0A:
                remembered = self
            elif instruction == 0x0B:
                self = remembered
            elif 0x0C <= instruction <= 0x0E:
                self.register = self.register if instruction == 0x0E else code.varying()
                self.offset = self.offset if instruction == 0x0D else code.varying()
            elif instruction == 0x2E:
                _ = code.varying()
            elif instruction != 0 and instruction != 0x2D:
                return False
        return True

    def read(mut self, entry: Int, code: Int) -> Bool:
        var common = entry + 4 - peek[DType.uint32](entry + 4)
        var header = Cursor(common + 9)
        if peek[DType.uint8](header.at) != 0x7A:
            return False
        while header.take[DType.uint8]() != 0:
            pass
        var code_unit = header.varying()
        var data_unit = header.varying(is_signed=True)
        var own = Cursor(entry + 16)
        # Past the register of the return address, each has extra data, which starts with its size.
        header.at += 1
        var extra, own_extra = header.varying(), own.varying()
        var start = entry + 8 + peek[DType.int32](entry + 8)
        return self.follow(Cursor(header.at + extra), _end_of(common), 0, code_unit, data_unit) and self.follow(
            Cursor(own.at + own_extra), _end_of(entry), code - start, code_unit, data_unit
        )


@always_inline
def _end_of(entry: Int) -> Int:
    return entry + 4 + peek[DType.uint32](entry)


struct Frame(TrivialRegisterPassable):
    var code: Int
    """An address within the instruction that is running, or within the call."""
    var stack: Int
    var frame: Int
    """The frame pointer. On Windows it is the address of the context, which has all the registers."""
    var link: Int
    """On AArch64, the return address of the innermost frame until that has saved it."""

    @always_inline
    def __init__(out self, *, context: Int):
        """From a `ucontext_t`."""
        comptime if _is_windows:
            var code, stack = windows_faults.place_of(context)
            self.code, self.stack, self.frame, self.link = code, stack, context, 0
        elif _is_x86:
            self.code, self.stack, self.frame, self.link = peek(context + 168), peek(context + 160), peek(context + 120), 0
        else:
            self.code, self.stack = peek(context + 440), peek(context + 432)
            self.frame, self.link = peek(context + 416), peek(context + 424)

    @no_inline
    def go_out(mut self) -> Bool:
        """Says whether there is a caller."""
        comptime if _is_windows:
            var inner = self.stack
            windows_faults.unwind(self.frame)
            self = Self(context=self.frame)
            self.code -= 1
            return self.code > 0 and self.stack > inner
        else:
            return self._follow_rules()

    @always_inline
    def _follow_rules(mut self) -> Bool:
        var rules = _Rules(_STACK, 0, 0, 0)
        var entry = _description_of(self.code)
        if self.code == 0:
            # A null pointer has just been called.
            rules = _Rules(_STACK, 8, 0, -8) if _is_x86 else rules
        elif entry == 0 or not rules.read(entry, self.code):
            return False
        var stack = (self.stack if rules.register == _STACK else self.frame) + rules.offset
        if (rules.register != _STACK and rules.register != _FRAME) or stack < self.stack:
            return False
        var return_address = self.link if rules.return_address == 0 else peek(stack + rules.return_address)
        self.frame = self.frame if rules.frame == 0 else peek(stack + rules.frame)
        self.code, self.stack, self.link = (return_address & _ADDRESS_BITS) - 1, stack, 0
        return self.code > 0
