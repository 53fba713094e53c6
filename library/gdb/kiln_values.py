"""How the library's types are laid out, for the printers of both gdb and lldb.

A debugger wraps its values in a class with these members:

    type_name, size     of its type
    is_pointer
    number()            its value as an integer
    field(name)         a field, or `None`
    fields()            all of them
    at(index)           an element of an array, or what a pointer points to
    elements(pointer)   that pointer, as one to the type's first parameter
    bytes()             its own bytes
    read(start, size)   the program's memory
"""

import json
import sys
from typing import Callable, NamedTuple

# A value that has been destroyed, or not built yet, may claim any length.
LONGEST_TEXT = 4096
MOST_PARTS = 100_000
GAP = 0xFFFF_FFFF


class View(NamedTuple):
    summary: str
    shape: str = "text"
    """`text`, `sequence`, `mapping` or `wrapper`. A mapping's parts are keys and values in turn."""
    count: int = 0
    part: Callable = None


def _word(raw):
    return int.from_bytes(raw, sys.byteorder)


def _text(raw):
    return View(json.dumps(raw.decode("utf-8", "replace"), ensure_ascii=False))


def _text_at(value, raw):
    length = min(_word(raw[8:16]), LONGEST_TEXT)
    return _text(value.read(_word(raw[:8]), length) if length else b"")


def string(value):
    raw = value.bytes()
    # A short string is kept in the value itself, with its length in the last byte.
    return _text(raw[: raw[23] - 0x80]) if raw[23] >= 0x80 else _text_at(value, raw)


def string_span(value):
    return _text_at(value, value.bytes())


def _sequence(kind, length, element):
    return View(f"{kind} of {length}", "sequence", max(0, min(length, MOST_PARTS)), element)


def contiguous(value):
    kind = value.type_name.split("[")[0]
    return _sequence(kind, value.field("_len").number(), value.elements(value.field("_data")).at)


def _entries(table):
    """Those of a `Dict`, oldest first."""
    index = table.field("_index")
    first, used = table.field("_first").number(), table.field("_used").number()
    order = index.field("_tags").number() + index.field("slots").number()
    size = 4 * max(0, min(used - first, MOST_PARTS))
    raw = table.read(order + 4 * first, size) if size else b""
    slots = [slot for slot in memoryview(raw).cast("I") if slot != GAP]
    return len(slots), lambda i: table.field("_entries").at(slots[i])


def dictionary(value):
    count, entry = _entries(value)
    summary = f"Dict of {value.field('_len').number()}"
    return View(summary, "mapping", 2 * count, lambda i: entry(i // 2).field("value" if i % 2 else "key"))


def set_(value):
    count, entry = _entries(value.field("_data"))
    return _sequence("Set", count, lambda i: entry(i).field("key"))


def tuple_(value):
    parts = value.fields()
    return _sequence("Tuple", len(parts), parts.__getitem__)


def _holding(summary, held):
    return View(summary, "wrapper", 1, lambda _: held)


def _is_null(value):
    """Whether the spare pattern of one of the library's pointers is there. For any other type, nobody can tell."""
    while not value.is_pointer and len(value.fields()) == 1:
        value = value.fields()[0]
    if not value.is_pointer:
        raise LookupError
    return value.number() == 0


def optional(value):
    held, tag = value.field("_value").at(0), value.field("_tag")
    is_there = tag.bytes() != b"\0" if value.size > held.size else not _is_null(held)
    return _holding("Optional", held) if is_there else View("None")


def variant(value):
    storage = value.field("_storage")
    union = storage.field("bytes")
    choices = union.fields()
    if storage.size > union.size:
        held = choices[storage.field("tag").bytes()[0]]
    else:
        empty, lender = sorted(choices, key=lambda choice: choice.size)
        held = empty if _is_null(lender) else lender
    return _holding(f"Variant holding {held.type_name}", held)


VIEWS = {
    "String": string,
    "StringSpan": string_span,
    "List": contiguous,
    "Span": contiguous,
    "Dict": dictionary,
    "Set": set_,
    "Tuple": tuple_,
    "Optional": optional,
    "Variant": variant,
}


def view_of(value):
    """`None` for a value that is best shown as it is, such as one of a program's own type with one of these names."""
    view = VIEWS.get(value.type_name.split("[")[0])
    try:
        return view and view(value)
    except Exception:
        return None
