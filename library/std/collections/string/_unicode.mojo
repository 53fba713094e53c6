"""Upper and lower case."""

from ._bytes import _Bytes
from ._scan import _span_within
from ._tables import _CODE_DIGITS, _code_field, _hexadecimal, _record_for
from ._unicode_data import (
    _LOWER_EXPANSIONS,
    _LOWER_RUNS,
    _UPPER_EXPANSIONS,
    _UPPER_RUNS,
)
from ._utf8 import _decode_at, _width_at


def _single_mapping(code: Int, upper: Bool) -> Int:
    """The one codepoint that `code` becomes, which may be itself."""
    if code < 0x80:
        var first = 0x61 if upper else 0x41
        return code ^ 0x20 if first <= code < first + 26 else code
    var runs = _UPPER_RUNS._view() if upper else _LOWER_RUNS._view()
    var run = _record_for(runs, 3 * _CODE_DIGITS + 1, code)
    var offset = code - _code_field(run, 0)
    var step = _hexadecimal(run.skip(3 * _CODE_DIGITS))
    if offset < 0 or code > _code_field(run, 1) or offset % step != 0:
        return code
    return _code_field(run, 2) + offset


def _expansion(code: Int, upper: Bool) -> _Bytes:
    """The record of a codepoint that becomes several; otherwise empty."""
    if code < 0x80:
        return ""._view()
    var table = _UPPER_EXPANSIONS._view() if upper else _LOWER_EXPANSIONS._view()
    var record = _record_for(table, 4 * _CODE_DIGITS, code)
    return record if _code_field(record, 0) == code else record.first(0)


def _changes(code: Int, upper: Bool) -> Bool:
    return (
        _single_mapping(code, upper) != code or _expansion(code, upper).length > 0
    )


@always_inline
def _append_in_case(mut result: String, ascii: _Bytes, first_changed: UInt8):
    var length = result.byte_length()
    var end = result._make_writable(length + ascii.length) + length
    for i in range(ascii.length):
        var byte = ascii.data.load[DType.uint8, 1](i)
        end.store(i, byte ^ 0x20 if byte - first_changed < 26 else byte)
    result._set_length(length + ascii.length)


@no_inline
def _change_case(text: _Bytes, *, upper: Bool) -> String:
    var result = String(capacity=text.length)
    var at = 0
    while at < text.length:
        if text[at] < 0x80:
            var run = text.skip(at).first(_span_within(text.skip(at), 0, 0x7F))
            _append_in_case(result, run, UInt8(0x61) if upper else UInt8(0x41))
            at += run.length
            continue
        var code = _decode_at(text, at)
        at += _width_at(text, at)
        var expansion = _expansion(code, upper)
        if expansion.length == 0:
            result._append_code(_single_mapping(code, upper))
            continue
        for position in range(1, 4):
            if _code_field(expansion, position) != 0:
                result._append_code(_code_field(expansion, position))
    return result^


def _has_only_case(text: _Bytes, *, upper: Bool) -> Bool:
    var has_cased = False
    var at = 0
    while at < text.length:
        var code = _decode_at(text, at)
        if _changes(code, upper):
            return False
        has_cased = has_cased or _changes(code, not upper)
        at += _width_at(text, at)
    return has_cased


def _get_uppercase_mapping(codepoint: Codepoint) -> Optional[Tuple[Int, Array[Codepoint, 3]]]:
    """How many codepoints one becomes in upper case, and those, padded with NUL. `None` if it stays as it is."""
    if not _changes(Int(codepoint), upper=True):
        return None
    var upper = String(codepoint).upper()
    var padded = Array[Codepoint, 3](fill=Codepoint(0))
    for position, each in enumerate(upper.codepoints()):
        padded[position] = each
    return (upper.count_codepoints(), padded^)
