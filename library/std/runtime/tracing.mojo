"""Named spans of a program's work. Kiln has no profiler to hand them to, but logs those of operations.

`-D LOGGING_LEVEL=info` or lower shows the start and the end of each span at `TraceLevel.OP`.
"""

from std.atomic import Atomic
from std.collections.optional import OptionalReg
from std.ffi import _Global
from std.gpu.host import DeviceContext
from std.logger import Level, Logger
from std.sys import stderr
from std.utils import IndexList

comptime log = Logger(stderr, prefix="[OP] ")
"""Where the spans of operations go."""


@fieldwise_init
struct TraceCategory(Equatable, Intable, TrivialRegisterPassable):
    """The part of a system that a span belongs to."""

    var value: Int
    """The category's number."""

    comptime OTHER = Self(0)
    """The category of spans that fit no other."""
    comptime ASYNCRT = Self(1)
    """The category of the runtime that runs tasks."""
    comptime MEM = Self(2)
    """The category of work on memory."""
    comptime Kernel = Self(3)
    """The category of kernels."""
    comptime MAX = Self(4)
    """The category that a `Trace` has by default."""

    def __int__(self) -> Int:
        """The category's number."""
        return self.value


@fieldwise_init
struct TraceLevel(Comparable, Intable, TrivialRegisterPassable):
    """How fine a span is."""

    var value: Int
    """The level's number, which is higher for finer spans."""

    comptime ALWAYS = Self(0)
    """The coarsest level."""
    comptime OP = Self(1)
    """The level of operations, and the only one whose spans are logged."""
    comptime THREAD = Self(2)
    """The finest level, for the work of single threads."""

    def __lt__(self, other: Self) -> Bool:
        """Whether this level is coarser than `other`."""
        return self.value < other.value

    def __int__(self) -> Int:
        """The level's number."""
        return self.value


def is_profiling_enabled[type: TraceCategory, level: TraceLevel]() -> Bool:
    """Returns whether a profiler records such spans, which none does."""
    return False


def is_profiling_disabled[type: TraceCategory, level: TraceLevel]() -> Bool:
    """Returns the opposite of `is_profiling_enabled`."""
    return not is_profiling_enabled[type, level]()


def get_current_trace_id[level: TraceLevel]() -> Int:
    """Returns the profiler's number for this thread's newest span. With no profiler, that is 0."""
    return 0


def get_safe_task_id(ctx: Optional[DeviceContext]) -> OptionalReg[Int]:
    """Returns the number of a context's device, if it can be had."""
    try:
        if ctx:
            return Int(ctx.value().id())
    except:
        pass
    return None


def trace_arg(name: String, shape: IndexList) -> String:
    """Describes an argument by its shape, as in `a=2x3`."""
    var text = String(name, "=")
    for i in range(len(shape)):
        text.write("x" if i > 0 else "", shape[i])
    return text


def trace_arg(name: String, shape: IndexList, dtype: DType) -> String:
    """Describes an argument by its shape and its elements, as in `a=2x3xfloat32`."""
    return String(trace_arg(name, shape), "x", dtype)


def _new_counter() -> Atomic[Int]:
    return Atomic[Int](0)


struct Trace[
    level: TraceLevel, *, category: TraceCategory = TraceCategory.MAX, target: Optional[StaticString] = None
](ImplicitlyCopyable):
    """A span, for a `with` statement or for `start` and `end`."""

    comptime _is_logged = Self.level == TraceLevel.OP and Level.NOTSET < log.level <= Level.INFO

    var _name: String
    var detail: String
    """Extra text that is logged after the span's name and number."""
    var int_payload: OptionalReg[Int]
    """The `task_id`, if one was given; it is logged only if the span has a `target`."""
    var event_id: Int
    """The number that `start` gives a span that is logged, and otherwise 0."""
    var parent_id: Int
    """The number given for the enclosing span, which is kept but not logged."""

    def __init__(out self, name: String, detail: String = "", parent_id: Int = 0, *, task_id: OptionalReg[Int] = None):
        """A span that has not been opened yet."""
        self._name = name
        self.detail = detail
        self.int_payload = task_id
        self.event_id = 0
        self.parent_id = parent_id

    def __enter__(mut self) raises:
        """Opens the span, as `start` does."""
        self.start()

    def __exit__(self):
        """Closes the span, as `end` does."""
        self._log("COMPLETE")

    def start(mut self) raises:
        """Opens the span, and gives it the next number."""
        comptime if Self._is_logged:
            self.event_id = _Global["std.runtime.spans", _new_counter]._get()[].fetch_add(1)
        self._log("LAUNCH")

    def end(mut self) raises:
        """Closes the span."""
        self._log("COMPLETE")

    def mark(self):
        """Notes a moment within the span."""
        self._log("MARK")

    def name(self) -> String:
        """Returns the span's name."""
        return self._name

    def _log(self, event: StaticString):
        comptime if Self._is_logged:
            var details = self.detail
            comptime if Self.target:
                details.write(";" if details else "", "target=", materialize[Self.target]().value())
                if self.int_payload:
                    details.write(":", self.int_payload.value())
            materialize[log]().info(t"{event} {self._name} [id={self.event_id}]", " " if details else "", details, sep="")
