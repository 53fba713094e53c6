# test: run
# engines: native
from max.benchmark import bench_multicontext, bencher_iter_custom_multicontext
from max.gpu.host import DeviceContext
from std.benchmark import Bench, BenchConfig, Bencher, BenchId, BenchMetric, Format, QuickBench, ThroughputMeasure
from std.benchmark import black_box
from std.os import setenv, unsetenv
from std.pathlib import Path
from std.testing import assert_raises


def quiet(*, flush_denormals: Bool = True) raises -> Bench:
    var bench = Bench(BenchConfig(num_warmup_iters=0, max_iters=1, flush_denormals=flush_denormals))
    bench.config.show_progress = False
    return bench^


def show_subnormal():
    print((black_box(Float32(2e-38)) / black_box(Float32(4))).to_bits() != 0)


def show_six(a: Int, b: String, c: Float64, d: Int, e: Int, f: Bool) -> Int:
    print(a, b, c, d, e, f)
    return a


def main() raises:
    var bench = quiet()
    bench.bench_function(show_subnormal, BenchId("flushed"))  # out: False
    show_subnormal()  # out: True
    bench = quiet(flush_denormals=False)
    bench.bench_function(show_subnormal, BenchId("kept"))  # out: True

    var quick = QuickBench()
    quick.m = quiet()
    quick.run(show_six, 1, String("b"), 0.5, 4, 5, True, bench_id=BenchId("six"))  # out: 1 b 0.5 4 5 True

    print(ThroughputMeasure("DATAmovement", 8), len(materialize[BenchMetric.DEFAULTS]()))  # out: DataMovement (GB/s) 3
    with assert_raises(contains="no metric called 'bytes'; the choices are Arithmetic"):
        _ = BenchMetric.get_metric_from_list("bytes", [BenchMetric.flops])
    print(materialize[BenchConfig.VERBOSE_TIMING_LABELS]()[3])  # out: duration (ms)

    bench.config.out_file = Path("a.b/times.csv")
    _ = unsetenv("OMPI_COMM_WORLD_RANK")
    print(bench.check_mpirun(), bench.config.out_file.value())  # out: -1 a.b/times.csv
    _ = setenv("OMPI_COMM_WORLD_RANK", "3")
    print(bench.check_mpirun(), bench.config.out_file.value())  # out: 3 a.b/times_3.csv
    print(bench.pad["."](4, "é"), bench.pad(1, "long"))  # out: é... long
    bench.config.format = Format.csv
    print(bench.pad["."](4, "é"))  # out: é
    devices()


def devices() raises:
    var contexts: List = [DeviceContext(api="cpu"), DeviceContext(api="cpu")]

    @__parameter
    def slower_by_index(mut bencher: Bencher, context: DeviceContext, index: Int):
        bencher.elapsed = 1_000_000 * (3 + index)

    def failing(mut bencher: Bencher, context: DeviceContext, index: Int) raises:
        if index == 1:
            raise Error("the second is broken")

    var bench = quiet()
    bench_multicontext[slower_by_index](bench, contexts, BenchId("both"))
    print(bench.info_vec[0].result.mean("ms"))  # out: 4.0
    with assert_raises(contains="the second is broken"):
        bench_multicontext(bench, failing, contexts, BenchId("none"))

    var launches = 0

    @__parameter
    def launch():
        launches += 1

    var bencher = Bencher(5)
    bencher_iter_custom_multicontext[launch](bencher, contexts)
    print(launches, bencher.elapsed > 0)  # out: 5 True


# not on: wasi
