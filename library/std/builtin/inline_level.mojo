"""The argument of the `@inline` decorator."""


@fieldwise_init
struct InlineLevel(Equatable, TrivialRegisterPassable):
    """When calls to a function are replaced by its body."""

    var _value: Int

    comptime automatic = InlineLevel(0)
    """The optimizer decides."""
    comptime always = InlineLevel(1)
    """Every call is replaced by the body."""
    comptime nodebug = InlineLevel(2)
    """Always, and a debugger does not step into it."""
    comptime never = InlineLevel(3)
    """No call is replaced by the body."""
