"""Timing one function in batches that grow until the clock's own cost does not matter."""

from std.time import perf_counter_ns

comptime _MOST_ITERATIONS = 1_000_000_000
comptime _RULE = "--------------------------------------------------------------------------------"


struct Unit:
    """The units that a report can be given in."""

    comptime ns = "ns"
    """Nanoseconds."""
    comptime us = "us"
    """Microseconds."""
    comptime ms = "ms"
    """Milliseconds."""
    comptime s = "s"
    """Seconds."""


def _in_unit(nanoseconds: Float64, unit: String) -> Float64:
    if unit == Unit.ns:
        return nanoseconds
    if unit == Unit.us:
        return nanoseconds / 1e3
    return nanoseconds / 1e6 if unit == Unit.ms else nanoseconds / 1e9


@fieldwise_init
struct Batch(TrivialRegisterPassable, Writable):
    """Some iterations that were timed together."""

    var duration: Int
    """In nanoseconds."""
    var iterations: Int
    """How many iterations were timed."""
    var _is_significant: Bool
    """Whether it counts in a report's figures."""

    def mean(self, unit: String = Unit.s) -> Float64:
        """Returns the time of one iteration."""
        return _in_unit(Float64(self.duration) / Float64(self.iterations), unit)

    def write_to(self, mut writer: Some[Writer]):
        writer.write("Batch(duration=", self.duration, "ns, iterations=", self.iterations)
        writer.write(", significant=", self._is_significant, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Batch(duration=", self.duration, ", iterations=", self.iterations)
        writer.write(", _is_significant=", self._is_significant, ")")


struct Report(Copyable, Defaultable):
    """The timings of one benchmark. Its figures leave out the short batches that only served to size the others."""

    var warmup_duration: Int
    """In nanoseconds."""
    var runs: List[Batch]
    """Every batch in the order in which it ran, including those that the figures leave out."""

    def __init__(out self):
        """A report with no batches."""
        self.warmup_duration = 0
        self.runs = []

    def _total(self) -> Batch:
        var total = Batch(0, 0, True)
        for batch in self.runs:
            if batch._is_significant:
                total.duration += batch.duration
                total.iterations += batch.iterations
        return total

    def _sorted_means(self, unit: String) -> List[Float64]:
        var means = [batch.mean(unit) for batch in self.runs if batch._is_significant]
        sort(means)
        return means^

    def iters(self) -> Int:
        """Returns how many iterations were timed."""
        return self._total().iterations

    def duration(self, unit: String = Unit.s) -> Float64:
        """Returns the time of all the iterations."""
        return _in_unit(Float64(self._total().duration), unit)

    def mean(self, unit: String = Unit.s) -> Float64:
        """Returns the average time of an iteration."""
        return self._total().mean(unit) if self.iters() > 0 else 0

    def min(self, unit: String = Unit.s) -> Float64:
        """Returns the mean of the fastest batch."""
        var means = self._sorted_means(unit)
        return means[0] if means else 0

    def max(self, unit: String = Unit.s) -> Float64:
        """Returns the mean of the slowest batch."""
        var means = self._sorted_means(unit)
        return means.pop() if means else 0

    def as_string(self, unit: String = Unit.s) -> String:
        """Returns the figures as lines of text."""
        var text = String(_RULE, "\nBenchmark Report (", unit, ")\n", _RULE, "\n")
        text.write("Mean: ", self.mean(unit), "\nTotal: ", self.duration(unit), "\nIters: ", self.iters(), "\n")
        text.write("Warmup Total: ", _in_unit(Float64(self.warmup_duration), unit), "\n")
        text.write("Fastest Mean: ", self.min(unit), "\nSlowest Mean: ", self.max(unit), "\n")
        return text^

    def print(self, unit: String = Unit.s):
        """Prints the figures."""
        print(self.as_string(unit))

    def print_full(self, unit: String = Unit.s):
        """Prints the figures, and then each batch."""
        self.print(unit)
        for i in range(len(self.runs)):
            var batch = self.runs[i]
            print("Batch:", i + 1)
            print("Iterations:", batch.iterations)
            print("Mean:", batch.mean(unit))
            print("Duration:", _in_unit(Float64(batch.duration), unit), end="\n\n")


@always_inline
def _time_calls[E: AnyType, F: def() raises E, //](func: F, count: Int) raises E -> Int:
    var start = perf_counter_ns()
    for _ in range(count):
        func()
    return perf_counter_ns() - start


def _measure[
    F: def(Int) raises -> Int, //
](
    time_batch: F,
    num_warmup_iters: Int,
    max_iters: Int,
    min_runtime_secs: Float64,
    max_runtime_secs: Float64,
    max_batch_size: Int,
) raises -> Report:
    """`time_batch` runs the given number of iterations and returns their time in nanoseconds."""
    var report = Report()
    if num_warmup_iters > 0:
        report.warmup_duration = time_batch(num_warmup_iters)
    var shortest = min_runtime_secs * 1e9
    var longest = max_runtime_secs * 1e9
    var elapsed = 0.0
    var done = 0
    var size = max(max_batch_size, 1)
    while True:
        if elapsed >= shortest and done < max_iters:
            size = min(size, max_iters - done)
        var duration = time_batch(size)
        report.runs.append(Batch(duration, size, True))
        elapsed += Float64(duration)
        done += size
        # A body that the optimizer has removed takes no time, however often it is run.
        var is_unmeasurable = size >= _MOST_ITERATIONS
        if elapsed >= longest or (done >= max_iters and elapsed >= shortest) or is_unmeasurable:
            break
        if max_batch_size <= 0:
            var time_left = (longest if done < max_iters else shortest) - elapsed
            var fitting = time_left * Float64(size) / Float64(max(duration, 1)) + 1
            size = Int(min(fitting, Float64(min(10 * size, _MOST_ITERATIONS))))
    var largest = 0
    for batch in report.runs:
        largest = max(largest, batch.iterations)
    for ref batch in report.runs:
        batch._is_significant = batch.iterations * 100 >= largest
    return report^


def run[
    F: def() raises, //
](
    func: F,
    num_warmup_iters: Int = 1,
    max_iters: Int = _MOST_ITERATIONS,
    min_runtime_secs: Float64 = 0.1,
    max_runtime_secs: Float64 = 1,
    max_batch_size: Int = 0,
) raises -> Report:
    """Times `func` until `max_runtime_secs` have passed, or both `min_runtime_secs` and `max_iters` iterations.

    A positive `max_batch_size` fixes how many iterations are timed together.
    """

    def time_batch(count: Int) raises {imm func} -> Int:
        return _time_calls(func, count)

    return _measure(time_batch, num_warmup_iters, max_iters, min_runtime_secs, max_runtime_secs, max_batch_size)


@always_inline
def run[
    func: def() raises capturing -> None
](
    num_warmup_iters: Int = 1,
    max_iters: Int = _MOST_ITERATIONS,
    min_runtime_secs: Float64 = 0.1,
    max_runtime_secs: Float64 = 1,
    max_batch_size: Int = 0,
) raises -> Report:
    """As above, with the function as a parameter."""
    return run(func, num_warmup_iters, max_iters, min_runtime_secs, max_runtime_secs, max_batch_size)
