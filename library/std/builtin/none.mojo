"""The types with one value and with none."""


struct NoneType(Boolable, Defaultable, TrivialRegisterPassable, Writable):
    """The type of `None`, which is what a function with no result returns."""

    comptime _mlir_type = NoneType

    @always_inline("builtin")
    def __init__(out self):
        """Makes `None`."""
        pass

    @always_inline("builtin")
    def __bool__(self) -> Bool:
        """Always `False`."""
        return False

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string("None")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write_string("None")


struct Never(TrivialRegisterPassable):
    """A type with no values: the result of a function that never returns, or the error of one that never raises."""

    pass


@fieldwise_init
struct EllipsisType(TrivialRegisterPassable, Writable):
    """The type of `...`."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write_string("...")
