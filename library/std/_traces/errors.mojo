"""The places that an error has passed through. `src/dialects/trace.ts` tells how they are kept."""

from std.builtin._simd_type import _SIMDType
from std.collections.string._bytes import _Address, _Bytes, _Scratch
from std.collections.string._utf8 import _is_boundary
from std.sys._engine import _is_native
from std.sys.info import _has_feature, size_of

from .lines import Tally, write_count, write_number

comptime has_error_traces = ~(_has_feature["trace.none"] | _has_feature["kernel"])

comptime _CAPACITY = 64
comptime _HALF = _CAPACITY // 2
# Stands in the trace, in place of an address, for the key that was not found.
comptime _MISSING_KEY = 1
comptime _LONGEST_KEY = 64


struct _Trace:
    var length: Int
    var caught: Int
    var places: _Scratch[_CAPACITY]

    @always_inline
    def address_of(mut self, position: Int) -> _Address:
        return self.places.start() + 8 * min(position, position & (_HALF - 1) | _HALF)


struct _MissingKey:
    var number: Int
    var length: Int
    """Of its whole text, or -1 for a number."""
    var text: _Scratch[_LONGEST_KEY // 8 + 1]


@always_inline
def _trace() -> ref[MutUntrackedOrigin] _Trace:
    return __place[_Trace, MutUntrackedOrigin](__mlir_op.`memory.global`[name="error.trace", type=_Trace, per_thread=True]())


@always_inline
def _missing_key() -> ref[MutUntrackedOrigin] _MissingKey:
    var address = __mlir_op.`memory.global`[name="error.missing_key", type=_MissingKey, per_thread=True]()
    return __place[_MissingKey, MutUntrackedOrigin](address)


@always_inline
def _note_key(number: Int, length: Int):
    _missing_key().number = number
    _missing_key().length = length
    _trace().address_of(_trace().length).store(0, Int(_MISSING_KEY))
    _trace().length += 1


@no_inline
def _note_text(text: _Bytes):
    # One more byte shows whether the last character is whole.
    _missing_key().text.start().copy_short_from(text.first(min(text.length, _LONGEST_KEY + 1)))
    _note_key(0, text.length)


@always_inline
def note_missing_key[K: AnyType, //](key: K):
    """For an error that is about to be raised. Most are caught, so only what is quick to copy is kept."""
    comptime if has_error_traces:
        if _is_native():
            comptime if K == String:
                _note_text(__rebind[String](key)._view())
            elif K == StaticString:
                _note_text(__rebind[StaticString](key)._bytes)
            elif conforms_to(K, _SIMDType):
                comptime Number = Scalar[K._lane_dtype]
                comptime if K._lane_dtype.is_integral() and size_of[K]() == size_of[Number]() <= 8:
                    var number = __mlir_op.`memory.load`[_type=Number](__address_of(key))
                    if (number < 0) == (number.cast[DType.int]() < 0):
                        _note_key(number.cast[DType.int](), -1)


def _write_key(mut writer: Some[Writer]):
    ref key = _missing_key()
    if key.length < 0:
        write_number(writer, "    the missing key is ", key.number)
        writer.write_string("\n")
        return
    var kept, shown = _Bytes(key.text.start(), key.length), min(key.length, _LONGEST_KEY)
    while shown > 0 and not _is_boundary(kept, shown):
        shown -= 1
    writer.write_string("    the missing key is '")
    writer.write_string(kept.first(shown).text())
    writer.write_string("'\n" if shown == key.length else "'...\n")


@always_inline
def write_caught(mut writer: Some[Writer]):
    """For the start of an `except`: a line for each place that its error has been."""
    comptime if has_error_traces:
        if _is_native():
            _write_caught(writer)


@no_inline
def _write_caught(mut writer: Some[Writer]):
    var end = _trace().caught & 0xFFFF_FFFF
    var tally = Tally()
    for position in range(_trace().length, end):
        if _HALF <= position < end - _HALF:
            tally.left_out += 1
        else:
            tally.add(_trace().address_of(position).load[DType.int, 1](0))
    for i in range(tally.length):
        if tally.value(i) == _MISSING_KEY:
            _write_key(writer)
            continue
        writer.write_string("    at ")
        writer.write_string(_Address(integer=tally.value(i)).until_nul().text())
        write_count(writer, tally.count(i))
    tally.write_rest(writer)
