"""What the modules of the systems share."""

from std.builtin.debug_assert import _same_text
from std.builtin.variadics import _address_in_table
from std.collections.string._bytes import _Address
from std.sys.info import size_of

comptime Name = __mlir_type.string
comptime named[name: Name, text: StringLiteral[_]] = _same_text[name, text.value]
comptime among[name: Name, names: StaticString] = _is_word_of(StringLiteral[name]()._view().text(), names)

comptime ENOENT = 2
comptime EIO = 5
comptime ECHILD = 10
comptime EAGAIN = 11
comptime ENOMEM = 12
comptime EISDIR = 21
comptime EINVAL = 22
comptime ELOOP = 40

comptime O_CREAT = 0x40
comptime O_EXCL = 0x80
comptime O_TRUNC = 0x200
comptime O_APPEND = 0x400

comptime STAT_BYTES = 144
comptime ENTRY_NAME = 19
"""Where `d_name` lies in a `struct dirent`."""


def _is_word_of(word: StringSpan, words: StaticString) -> Bool:
    # Comparing texts would call C, and so come back here.
    var matched = 0
    for i in range(words._bytes.length):
        if words._bytes[i] <= 0x20:
            if matched == word._bytes.length:
                return True
            matched = 0
        elif 0 <= matched < word._bytes.length and words._bytes[i] == word._bytes[matched]:
            matched += 1
        else:
            matched = -1
    return matched == word._bytes.length


@always_inline
def pass_on[name: Name, R: AnyType, fixed: Int, *Ts: AnyType](elements: __mlir_type.pointer) -> R:
    return __mlir_op.`ffi.call`[name=name, types=Ts, fixed=fixed._mlir_value, _type=R](elements)


@always_inline
def native[name: StringLiteral[_], R: AnyType = Int32, *Ts: AnyType, fixed: Int = -1](*args: *Ts) -> R:
    """Calls the system's own function."""
    return pass_on[name.value, R, fixed, *Ts](args._elements)


@always_inline
def word[position: Int, *Ts: AnyType](elements: __mlir_type.pointer) -> Int:
    """An argument that is an integer or an address; zero if the call has none there."""
    comptime if position >= Ts.length:
        return 0
    elif size_of[Ts[position]]() == 4:
        return Int(__mlir_op.`memory.load`[_type=Int32](_address_in_table(elements, position)))
    elif size_of[Ts[position]]() == 8:
        return __mlir_op.`memory.load`[_type=Int](_address_in_table(elements, position))
    else:
        return 0


@always_inline
def as_result[R: AnyType](var answer: Int) -> R:
    comptime assert size_of[R]() <= 8, "this C function gives an integer or an address"
    return __mlir_op.`memory.load`[_type=R](__address_of(answer))


@always_inline
def at(address: Int) -> _Address:
    return _Address(integer=address)


@always_inline
def word_at(address: Int) -> Int:
    return at(address).load[DType.int, 1](0)


@always_inline
def text_at(address: Int) -> String:
    return String(_copying=at(address).until_nul())


@always_inline
def error_number() -> ref[MutUntrackedOrigin] Int32:
    """The program's `errno`, in Linux's numbers."""
    return __place[Int32, MutUntrackedOrigin](__mlir_op.`memory.global`[name="host.errno", type=Int32, per_thread=True]())


def copy_for_c(text: StringSpan) -> Int:
    """A copy with a NUL, for C's `free`."""
    var copy = native["calloc", _Address](text.byte_length() + 1, Int(1))
    copy.copy_from(text._bytes)
    return copy.integer()


def give_text(text: StringSpan, room: Int, size: Int) -> Int:
    """As `getcwd` does: in the caller's room, or without any in a new copy. Gives zero if it does not fit."""
    if room == 0:
        return copy_for_c(text)
    if text.byte_length() >= size:
        return 0
    at(room).copy_from(text._bytes)
    at(room).set(text.byte_length(), 0)
    return room
