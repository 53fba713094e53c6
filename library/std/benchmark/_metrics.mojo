"""What names a benchmark, and what is recorded of it."""

from .benchmark import Report


@fieldwise_init
struct BenchMetric(Equatable, ImplicitlyCopyable, Writable):
    """Something that a benchmark gets through, reported in thousands of millions per second."""

    var code: Int
    """The number that identifies the metric."""
    var name: String
    """What it is called in the heading of its column."""
    var unit: String
    """The unit of its rate, such as `GB/s`."""

    comptime elements = Self(0, "throughput", "GElems/s")
    """Elements processed, reported in `GElems/s`."""
    comptime bytes = Self(1, "DataMovement", "GB/s")
    """Bytes moved, reported in `GB/s`."""
    comptime flops = Self(2, "Arithmetic", "GFLOPS/s")
    """Floating-point operations, reported in `GFLOPS/s`."""
    comptime theoretical_flops = Self(3, "TheoreticalArithmetic", "GFLOPS/s")
    """Floating-point operations as counted in theory, reported in `GFLOPS/s`."""
    comptime DEFAULTS: List[Self] = [Self.elements, Self.bytes, Self.flops]
    """The metrics that `ThroughputMeasure` looks a name up in, unless it is given others."""

    def check_name(self, alt_name: String) -> Bool:
        """Returns whether it has that name, in any case of letters."""
        return self.name.lower() == alt_name.lower()

    @staticmethod
    def get_metric_from_list(name: String, metric_list: List[Self]) raises -> Self:
        """Returns the first metric with that name. Raises if there is none."""
        for metric in metric_list:
            if metric.check_name(name):
                return metric
        var known = ", ".join([metric.name for metric in metric_list])
        raise Error("there is no metric called '", name, "'; the choices are ", known)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.name, " (", self.unit, ")")

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("BenchMetric(code=", self.code, ", name=", repr(self.name), ", unit=", repr(self.unit), ")")


@fieldwise_init
struct ThroughputMeasure(ImplicitlyCopyable, Writable):
    """How much of a metric one iteration gets through."""

    var metric: BenchMetric
    """What is counted."""
    var value: Int
    """How many of them one iteration gets through."""

    def __init__(
        out self, name: String, value: Int, reference: List[BenchMetric] = materialize[BenchMetric.DEFAULTS]()
    ) raises:
        """Takes the metric of that name from `reference`."""
        self = Self(BenchMetric.get_metric_from_list(name, reference), value)

    def compute(self, elapsed_sec: Float64) -> Float64:
        """Returns the rate, in the metric's unit, of an iteration that takes `elapsed_sec`."""
        return Float64(self.value) * 1e-9 / elapsed_sec

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.metric)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("ThroughputMeasure(metric=", repr(self.metric), ", value=", self.value, ")")


struct BenchId(Equatable, Hashable, ImplicitlyCopyable, Writable):
    """The name of a benchmark, and perhaps of its input."""

    var func_name: String
    """The name of the benchmark."""
    var input_id: Optional[String]
    """The name of its input, if it has one."""

    def __init__(out self, func_name: String, input_id: Optional[String] = None):
        """Takes the name of the benchmark, and perhaps that of its input."""
        self.func_name = func_name
        self.input_id = input_id

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.func_name)
        if self.input_id:
            writer.write("/input_id:", self.input_id.value())


@fieldwise_init
struct BenchmarkInfo(Copyable):
    """One row of results."""

    var name: String
    """The name that the row is shown under."""
    var result: Report
    """The timings."""
    var measures: List[ThroughputMeasure]
    """What one iteration gets through, from which the rates are worked out."""
