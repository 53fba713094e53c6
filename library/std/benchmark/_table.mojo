"""Results as text."""

from ._metrics import BenchMetric, BenchmarkInfo
from .benchmark import Unit

comptime _Row = List[String]
comptime _VERBOSE_TIMING_LABELS: _Row = ["min (ms)", "mean (ms)", "max (ms)", "duration (ms)"]


@fieldwise_init
struct Format(Equatable, ImplicitlyCopyable, Writable):
    """How a table of results is written."""

    var value: StaticString
    """The name of the format."""

    comptime csv = Self("csv")
    """Comma-separated values, without padding."""
    comptime tabular = Self("tabular")
    """Comma-separated values in aligned columns."""
    comptime table = Self("table")
    """A Markdown table."""

    def write_to(self, mut writer: Some[Writer]):
        writer.write(self.value)

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Format('", self.value, "')")


def _rate(info: BenchmarkInfo, metric: BenchMetric) -> String:
    for measure in info.measures:
        if measure.metric == metric:
            return String(measure.compute(info.result.mean()))
    return "N/A"


def _rows(results: List[BenchmarkInfo], format: Format, verbose_timing: Bool) -> List[_Row]:
    var metrics = List[BenchMetric]()
    for info in results:
        for measure in info.measures:
            if measure.metric not in metrics:
                metrics.append(measure.metric)
    var header: _Row = ["name", "met (ms)", "iters"]
    header += [String(metric) for metric in metrics]
    if verbose_timing:
        header += materialize[_VERBOSE_TIMING_LABELS]()
    var rows: List[_Row] = [header^]
    for info in results:
        ref report = info.result
        var name = String('"', info.name.replace('"', '""'), '"') if format == Format.csv else info.name
        var mean = String(report.mean(Unit.ms))
        var row: _Row = [name, mean, String(report.iters())]
        row += [_rate(info, metric) for metric in metrics]
        if verbose_timing:
            row += [String(report.min(Unit.ms)), mean, String(report.max(Unit.ms)), String(report.duration(Unit.ms))]
        rows.append(row^)
    return rows^


def _padded(text: String, width: Int, filler: StaticString) -> String:
    return text + String(filler) * (width - text.count_codepoints())


def _render(results: List[BenchmarkInfo], format: Format, verbose_timing: Bool) -> String:
    var rows = _rows(results, format, verbose_timing)
    if format == Format.csv:
        return "\n".join([",".join(row) for row in rows]) + "\n"
    var widths = List(length=len(rows[0]), fill=0)
    for row in rows:
        for i in range(len(row)):
            widths[i] = max(widths[i], row[i].count_codepoints())
    if format == Format.table:
        rows.insert(1, [String("-") * width for width in widths])
    var text = String()
    for row in rows:
        var cells = [_padded(row[i], widths[i], " ") for i in range(len(row))]
        if format == Format.table:
            text.write("| ", " | ".join(cells), " |\n")
        else:
            text.write(" , ".join(cells), "\n")
    return text^
