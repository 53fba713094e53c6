"""Where `std.atomic` was before Mojo 1.0."""

from std.atomic import Atomic, Ordering, fence

@deprecated(use=Ordering)
comptime Consistency = Ordering
"""The older name of `Ordering`."""
