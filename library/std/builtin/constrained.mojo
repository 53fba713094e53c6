"""Messages for compile-time assertions about fields."""

from std.reflection.type_info import _spoken_name


def _field_conforms_to_error[
    Parent: AnyType, FieldIndex: Int, ParentConformsTo: StaticString, FieldConformsTo: StaticString = ParentConformsTo
]() -> String:
    """Explains that a field keeps `Parent` from using a trait's default method."""
    return String(
        _spoken_name[Parent](),
        " cannot use the default implementation of ",
        ParentConformsTo,
        ": its field '",
        reflect[Parent]._field_name[FieldIndex](),
        "' is not ",
        FieldConformsTo,
    )


@always_inline
def _constrained_field_conforms_to[
    cond: Bool,
    *,
    Parent: AnyType,
    FieldIndex: Int,
    ParentConformsTo: StaticString,
    FieldConformsTo: StaticString = ParentConformsTo,
]():
    """Fails to build, with that explanation, unless `cond` holds."""
    comptime assert cond, _field_conforms_to_error[Parent, FieldIndex, ParentConformsTo, FieldConformsTo]()
