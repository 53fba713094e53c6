"""Equality, order and identity."""

from std.builtin.constrained import _field_conforms_to_error
from std.builtin.rebind import downcast


trait Equatable:
    """A type whose values can be compared with `==` and `!=`."""

    def __eq__(self, other: Self) -> Bool:
        """Compares field by field, unless the type defines this."""
        comptime for i in range(reflect[Self].field_count()):
            comptime Field = reflect[Self].field_at[i].T
            comptime assert conforms_to(Field, Equatable), _field_conforms_to_error[Self, i, "Equatable"]()
            ref mine = __rebind[downcast[Field, Equatable]](reflect[Self].field_ref[i](self))
            ref theirs = __rebind[downcast[Field, Equatable]](reflect[Self].field_ref[i](other))
            if mine != theirs:
                return False
        return True

    @always_inline
    def __ne__(self, other: Self) -> Bool:
        """Whether the values differ; by default, the opposite of `==`."""
        return not self == other


trait Comparable(Equatable):
    """A type with an order. Only `__lt__` has to be written."""

    def __lt__(self, rhs: Self) -> Bool:
        """Whether this comes before `rhs`."""
        ...

    @always_inline
    def __gt__(self, rhs: Self) -> Bool:
        """Whether this comes after `rhs`; by default, `rhs < self`."""
        return rhs < self

    @always_inline
    def __le__(self, rhs: Self) -> Bool:
        """Whether this is at most `rhs`; by default, `not rhs < self`."""
        return not rhs < self

    @always_inline
    def __ge__(self, rhs: Self) -> Bool:
        """Whether this is at least `rhs`; by default, `not self < rhs`."""
        return not self < rhs


trait Identifiable:
    """A type whose values can be compared with `is` and `is not`."""

    def __is__(self, rhs: Self) -> Bool:
        """Whether the two are the very same object."""
        ...

    @always_inline
    def __isnot__(self, rhs: Self) -> Bool:
        """Whether the two are different objects; by default, the opposite of `is`."""
        return not self.__is__(rhs)
