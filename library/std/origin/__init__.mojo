"""Origins: compile-time names for the values that a reference may point into."""

from std._deprecated import (
    ExternalOrigin,
    ImmutAnyOrigin,
    ImmutExternalOrigin,
    ImmutOrigin,
    ImmutUntrackedOrigin,
    MutExternalOrigin,
    StaticConstantOrigin,
)


struct Origin[mut: Bool, //](TrivialRegisterPassable):
    """The owners that a reference keeps alive, and whether it may change them."""

    var _mlir_origin: __mlir_type.origin

    @always_inline("builtin")
    def __init__(out self, *, mlir_origin: __mlir_type.origin):
        self._mlir_origin = mlir_origin

    @always_inline("builtin")
    def __init__[source_mut: Bool, //](out self, source: Origin[mut=source_mut], /):
        """Takes the owners of `source`, as in `ImmOrigin(origin_of(x))`."""
        comptime assert source_mut | ~Self.mut, "an immutable origin cannot become mutable"
        self._mlir_origin = source._mlir_origin

    @staticmethod
    @always_inline("builtin")
    def unsafe_mut_cast[dest_mut: Bool](origin: Self) -> Origin[mut=dest_mut]:
        """Returns the same owners with another mutability."""
        return Origin[mut=dest_mut](mlir_origin=origin._mlir_origin)


comptime _interior[mut: Bool, //, origin: Origin[mut=mut]] = Origin[mut=mut](
    mlir_origin=__mlir_op.`origin.field`(origin._mlir_origin, '["element"]')
)
"""The storage that a container owns. Changing the container invalidates references with this origin."""

comptime _named_interior[mut: Bool, //, origin: Origin[mut=mut], name: StaticString] = _interior[origin]
"""`origin._get_owned_interior[name]`. A container has one interior, whatever it is called."""

comptime MutOrigin = Origin[mut=True]
"""The type of origins that allow mutation."""
comptime ImmOrigin = Origin[mut=False]
"""The type of read-only origins."""


@fieldwise_init
struct OriginSet(TrivialRegisterPassable):
    """The type of `origins` in `capturing[origins]`. Kiln follows what a closure captures without it."""

    pass


comptime UntrackedOrigin[*, mut: Bool] = Origin[mut=mut](mlir_origin=__mlir_op.`origin.union`())
"""The origin of memory that no variable owns. It keeps nothing alive."""
comptime MutUntrackedOrigin = UntrackedOrigin[mut=True]
"""The mutable origin of memory that no variable owns, which keeps nothing alive."""
comptime ImmUntrackedOrigin = UntrackedOrigin[mut=False]
"""The read-only origin of memory that no variable owns, which keeps nothing alive."""

comptime UnsafeAnyOrigin[*, mut: Bool] = Origin[mut=mut](mlir_origin=__mlir_op.`origin.any`())
"""The wildcard. It keeps everything in scope alive, and turns exclusivity checks off."""
comptime MutUnsafeAnyOrigin = UnsafeAnyOrigin[mut=True]
"""The mutable wildcard, which keeps everything in scope alive and turns exclusivity checks off."""
comptime ImmUnsafeAnyOrigin = UnsafeAnyOrigin[mut=False]
"""The read-only wildcard, which keeps everything in scope alive and turns exclusivity checks off."""
comptime AnyOrigin[*, mut: Bool] = UnsafeAnyOrigin[mut=mut]
"""The same as `UnsafeAnyOrigin`."""
comptime MutAnyOrigin = UnsafeAnyOrigin[mut=True]
"""The same as `MutUnsafeAnyOrigin`."""
comptime ImmAnyOrigin = UnsafeAnyOrigin[mut=False]
"""The same as `ImmUnsafeAnyOrigin`."""

comptime ImmStaticOrigin = Origin[mut=False](mlir_origin=__mlir_op.`origin.static`())
"""The origin of constants, which live as long as the program."""
