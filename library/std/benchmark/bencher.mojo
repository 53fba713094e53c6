"""Running several benchmarks and tabulating their results."""

from max.gpu.host import DeviceContext
from std.algorithm._parallel import sync_parallelize
from std.os import getenv
from std.os.path import split_extension
from std.pathlib import Path
from std.sys import argv
from std.sys._engine import _is_native
from std.time import perf_counter_ns
from std.utils.numerics import FlushDenormals

from ._metrics import BenchId, BenchmarkInfo, BenchMetric, ThroughputMeasure
from ._table import _VERBOSE_TIMING_LABELS, Format, _padded, _render
from .benchmark import _measure, _time_calls


@fieldwise_init
struct Mode(Equatable, TrivialRegisterPassable):
    """Whether benchmarks are timed, or run just once to see that they work."""

    var value: Int
    """The number of the mode: 0 for `Benchmark` and 1 for `Test`."""

    comptime Benchmark = Self(0)
    """Benchmarks are timed."""
    comptime Test = Self(1)
    """Benchmarks are run just once, to see that they work."""


struct BenchConfig(Copyable):
    """How long benchmarks run, as for `run`, and how their results are shown."""

    comptime VERBOSE_TIMING_LABELS = _VERBOSE_TIMING_LABELS
    """The columns that `verbose_timing` adds."""

    var out_file: Optional[Path]
    """The file that `dump_report` also writes the results to, if any."""
    var min_runtime_secs: Float64
    """The seconds that a benchmark goes on for, even once it has done `max_iters` iterations."""
    var max_runtime_secs: Float64
    """The seconds after which no further batch is started."""
    var num_warmup_iters: Int
    """How many iterations are run first and left out of the figures."""
    var max_batch_size: Int
    """If positive, how many iterations are timed together; otherwise the batches grow."""
    var max_iters: Int
    """The number of iterations after which a benchmark stops, once `min_runtime_secs` have passed."""
    var num_repetitions: Int
    """How many times each benchmark is measured."""
    var flush_denormals: Bool
    """Whether the thread that runs a benchmark treats subnormal floats as zero. The interpreter never does."""
    var show_progress: Bool
    """Whether progress is printed while benchmarks run."""
    var format: Format
    """How the results are printed, at first as `Format.table`."""
    var out_file_format: Format
    """How the results are written to `out_file`, at first as `Format.csv`."""
    var verbose_timing: Bool
    """Whether the results also show the least, mean, greatest and total times."""

    def __init__(
        out self,
        out_file: Optional[Path] = None,
        min_runtime_secs: Float64 = 0,
        max_runtime_secs: Float64 = 1,
        num_warmup_iters: Int = 10,
        max_batch_size: Int = 0,
        max_iters: Int = 1_000,
        num_repetitions: Int = 1,
        flush_denormals: Bool = True,
    ) raises:
        """The command line's `-o FILE`, `-r REPETITIONS` and `--no-progress` override what is given here."""
        self.out_file = out_file
        self.min_runtime_secs = min_runtime_secs
        self.max_runtime_secs = max_runtime_secs
        self.num_warmup_iters = num_warmup_iters
        self.max_batch_size = max_batch_size
        self.max_iters = max_iters
        self.num_repetitions = num_repetitions
        self.flush_denormals = flush_denormals
        self.show_progress = not _has_flag("--no-progress")
        self.format = Format.table
        self.out_file_format = Format.csv
        self.verbose_timing = False
        var arguments = argv()
        for i in range(1, len(arguments) - 1):
            if arguments[i] == "-o":
                self.out_file = Path(arguments[i + 1])
            elif arguments[i] == "-r":
                self.num_repetitions = Int(arguments[i + 1])


def _has_flag(flag: StaticString) -> Bool:
    return any([argument == flag for argument in argv()])


struct Bencher(Movable):
    """What a benchmark hands the code to be timed to, once it has set that up."""

    var num_iters: Int
    """How many iterations are to be timed."""
    var elapsed: Int
    """In nanoseconds."""

    def __init__(out self, num_iters: Int):
        """Prepares to time `num_iters` iterations."""
        self.num_iters = num_iters
        self.elapsed = 0

    def iter[E: AnyType, F: def() raises E, //](mut self, iter_fn: F) raises E:
        """Times `num_iters` calls."""
        self.elapsed = _time_calls(iter_fn, self.num_iters)

    def iter[E: AnyType, //, iter_fn: def() raises E capturing -> None](mut self) raises E:
        """As above, with the function as a parameter."""
        self.iter(iter_fn)

    def iter_preproc(mut self, iter_fn: Some[def()], preproc_fn: Some[def()]):
        """Times `num_iters` calls, leaving out the call of `preproc_fn` before each."""
        self.elapsed = 0
        for _ in range(self.num_iters):
            preproc_fn()
            self.elapsed += _time_calls(iter_fn, 1)

    def iter_preproc[iter_fn: def() capturing -> None, preproc_fn: def() capturing -> None](mut self):
        """As above, with the functions as parameters."""
        self.iter_preproc(iter_fn, preproc_fn)

    def iter_custom[E: AnyType, F: def(Int) raises E -> Int, //](mut self, iter_fn: F) raises E:
        """Leaves the timing to a function that takes the number of iterations and returns nanoseconds."""
        self.elapsed = iter_fn(self.num_iters)

    def iter_custom[E: AnyType, //, iter_fn: def(Int) raises E capturing -> Int](mut self) raises E:
        """As above, with the function as a parameter."""
        self.elapsed = iter_fn(self.num_iters)

    def iter_custom[F: def(DeviceContext) raises, //](mut self, launch: F, ctx: DeviceContext) raises:
        """Times the work that `launch` enqueues. Since Mojo 1.0 this is `max.benchmark.bencher_iter_custom`."""
        self.elapsed = ctx.execution_time(launch, self.num_iters)

    def iter_custom[launch: def(DeviceContext) raises capturing -> None](mut self, ctx: DeviceContext) raises:
        """As above, with the function as a parameter."""
        self.iter_custom(launch, ctx)

    def iter_custom_multicontext[F: def() raises, //](mut self, launch: F, ctxs: List[DeviceContext]) raises:
        """Times the work that `launch` enqueues on several devices, until the last of them has done it."""
        for ctx in ctxs:
            ctx.synchronize()
        var start = perf_counter_ns()
        for _ in range(self.num_iters):
            launch()
        for ctx in ctxs:
            ctx.synchronize()
        self.elapsed = perf_counter_ns() - start

    def iter_custom_multicontext[launch: def() raises capturing -> None](mut self, ctxs: List[DeviceContext]) raises:
        """As above, with the function as a parameter."""
        self.iter_custom_multicontext(launch, ctxs)


struct Bench(Movable, Writable):
    """Runs benchmarks and keeps their results."""

    var config: BenchConfig
    """How long the benchmarks run, and how their results are shown."""
    var mode: Mode
    """Whether the benchmarks are timed or only tried."""
    var info_vec: List[BenchmarkInfo]
    """The results so far, in the order in which they were measured."""

    def __init__(out self, var config: Optional[BenchConfig] = None, mode: Mode = Mode.Benchmark) raises:
        """The command line's `-t` chooses `Mode.Test`."""
        self.config = config.take() if config else BenchConfig()
        self.mode = Mode.Test if _has_flag("-t") else mode
        self.info_vec = []

    def bench_function[
        F: def(mut Bencher) raises, //
    ](mut self, bench_fn: F, bench_id: BenchId, measures: List[ThroughputMeasure] = []) raises:
        """Runs a benchmark, which is called anew for each batch."""
        var flushes = self.config.flush_denormals and _is_native()

        def time_batch(count: Int) raises {imm bench_fn, imm flushes} -> Int:
            var bencher = Bencher(count)
            if flushes:
                with FlushDenormals():
                    bench_fn(bencher)
            else:
                bench_fn(bencher)
            return bencher.elapsed

        if self.mode == Mode.Test:
            _ = time_batch(1)
            return
        ref config = self.config
        for _ in range(config.num_repetitions):
            if config.show_progress:
                print("Running", bench_id)
            var report = _measure(
                time_batch,
                config.num_warmup_iters,
                config.max_iters,
                config.min_runtime_secs,
                config.max_runtime_secs,
                config.max_batch_size,
            )
            self.info_vec.append(BenchmarkInfo(String(bench_id), report^, measures.copy()))

    def bench_function[
        F: def() raises, //
    ](mut self, bench_fn: F, bench_id: BenchId, measures: List[ThroughputMeasure] = []) raises:
        """Times the whole of a function."""

        def whole(mut bencher: Bencher) raises {imm bench_fn}:
            bencher.iter(bench_fn)

        self.bench_function(whole, bench_id, measures)

    def bench_function[
        bench_fn: def(mut Bencher) raises capturing -> None
    ](mut self, bench_id: BenchId, measures: List[ThroughputMeasure] = []) raises:
        """As above, with the benchmark as a parameter."""
        self.bench_function(bench_fn, bench_id, measures)

    def bench_function[
        bench_fn: def() raises capturing -> None
    ](mut self, bench_id: BenchId, measures: List[ThroughputMeasure] = []) raises:
        """As above, with the function as a parameter."""
        self.bench_function(bench_fn, bench_id, measures)

    def bench_with_input[
        T: AnyType, F: def(mut Bencher, T) raises, //
    ](mut self, bench_fn: F, bench_id: BenchId, input: T, measures: List[ThroughputMeasure] = []) raises:
        """Runs a benchmark that also takes `input`."""

        def with_input(mut bencher: Bencher) raises {imm bench_fn, imm input}:
            bench_fn(bencher, input)

        self.bench_function(with_input, bench_id, measures)

    def bench_with_input[
        T: AnyType, bench_fn: def(mut Bencher, T) raises capturing -> None
    ](mut self, bench_id: BenchId, input: T, measures: List[ThroughputMeasure] = []) raises:
        """As above, with the benchmark as a parameter."""
        self.bench_with_input(bench_fn, bench_id, input, measures)

    def bench_multicontext[
        F: def(mut Bencher, DeviceContext, Int) raises, //
    ](
        mut self, bench_fn: F, list_of_ctx: List[DeviceContext], bench_id: BenchId, measures: List[ThroughputMeasure] = []
    ) raises:
        """Runs a benchmark on several devices at once, telling it which. Each batch counts as long as its slowest."""
        if not list_of_ctx:
            raise Error("a benchmark of several devices needs at least one")

        def on_all(mut bencher: Bencher) raises {imm bench_fn, imm list_of_ctx}:
            var count = bencher.num_iters
            var times = List(length=len(list_of_ctx), fill=0)
            var errors = List[Optional[String]](length=len(list_of_ctx), fill=None)

            def on_one(index: Int) {imm, mut times, mut errors}:
                var own = Bencher(count)
                try:
                    bench_fn(own, list_of_ctx[index], index)
                except error:
                    errors[index] = String(error)
                times[index] = own.elapsed

            sync_parallelize(on_one, len(list_of_ctx))
            for i in range(len(times)):
                if errors[i]:
                    raise Error(errors[i].value())
                bencher.elapsed = max(bencher.elapsed, times[i])

        self.bench_function(on_all, bench_id, measures)

    def bench_multicontext[
        bench_fn: def(mut Bencher, DeviceContext, Int) raises capturing -> None
    ](mut self, list_of_ctx: List[DeviceContext], bench_id: BenchId, measures: List[ThroughputMeasure] = []) raises:
        """As above, with the benchmark as a parameter."""
        self.bench_multicontext(bench_fn, list_of_ctx, bench_id, measures)

    def check_mpirun(mut self) raises -> Int:
        """Returns this process's rank under Open MPI, or else -1. The rank goes into the name of the output file."""
        var rank = getenv("OMPI_COMM_WORLD_RANK")
        if not rank:
            return -1
        var number = Int(rank)
        self.append_output_suffix(String("_", number))
        return number

    def append_output_suffix(mut self, suffix: String):
        """Puts `suffix` before the extension of the output file, if there is one."""
        if self.config.out_file:
            var stem, extension = split_extension(self.config.out_file.value())
            self.config.out_file = Path(stem + suffix + extension)

    def pad[pad_str: StaticString = " "](self, width: Int, string: String) -> String:
        """Returns `string` as a cell of a column of that width. Those of the `csv` format are not filled up."""
        return string if self.config.format == Format.csv else _padded(string, width, pad_str)

    def dump_report(self) raises:
        """Prints the results, and writes them to the configured file if there is one."""
        print(self)
        if self.config.out_file:
            var text = _render(self.info_vec, self.config.out_file_format, self.config.verbose_timing)
            self.config.out_file.value().write_text(text)

    def write_to(self, mut writer: Some[Writer]):
        writer.write(_render(self.info_vec, self.config.format, self.config.verbose_timing))

    def write_repr_to(self, mut writer: Some[Writer]):
        writer.write("Bench(", len(self.info_vec), " results)")
