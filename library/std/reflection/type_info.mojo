"""The names of types and functions."""

from .function import get_function_name, get_linkage_name


@always_inline
def _unqualified_type_name[T: AnyType]() -> StaticString:
    """Returns the type as it would be written, with aliases expanded and no modules."""
    return StringLiteral[__mlir_op.`reflect.name`(T)]()


@always_inline
def _spoken_name[T: AnyType, beside: AnyType = T]() -> StaticString:
    """For a message, in quotes."""
    return StringLiteral[__mlir_op.`reflect.spoken_name`(T, beside)]()
