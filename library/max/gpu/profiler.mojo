"""Times a part of a kernel."""

from std.reflection import SourceLocation, call_location
from std.time import global_perf_counter_ns


@always_inline
def _now() -> UInt:
    return UInt(global_perf_counter_ns())


struct ProfileBlock[enabled: Bool = False](ImplicitlyCopyable):
    """For `with`: if it is `enabled`, each thread prints how many nanoseconds the statement took."""

    var name: StaticString
    """The label that is printed with the time."""
    var loc: SourceLocation
    """Where in the source it was made."""
    var start_time: UInt
    """The clock's reading at the start of the `with`, in nanoseconds, or 0 if it has not been read."""

    @always_inline
    def __init__(out self, name: StaticString):
        """Takes the label to print, and notes where in the source it is called."""
        self.name, self.loc, self.start_time = name, call_location(), 0

    @always_inline
    def __enter__(mut self):
        """Starts timing, if it is `enabled`."""
        comptime if Self.enabled:
            self.start_time = _now()

    @always_inline
    def __exit__(mut self):
        """Prints the name, the place and the nanoseconds that have passed, if it is `enabled`."""
        comptime if Self.enabled:
            print(t"{self.name} at {self.loc}: {_now() - self.start_time} ns")
