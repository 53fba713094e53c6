"""Benchmarks of plain functions, without a `Bencher`."""

from .bencher import Bench, BenchId, ThroughputMeasure
from .compiler import black_box, keep


struct QuickBench(Movable):
    """Times calls of functions, whose arguments and results the optimizer is kept from looking at."""

    var m: Bench
    """The `Bench` that runs the benchmarks and keeps their results."""

    def __init__(out self) raises:
        """Uses the default configuration, as changed by the command line."""
        self.m = Bench()

    def dump_report(mut self) raises:
        """Prints the results."""
        self.m.dump_report()

    def run[
        *, T_out: Deinitable
    ](
        mut self,
        func: def() thin -> T_out,
        *,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func()`."""

        def call() {imm}:
            keep(func())

        self.m.bench_function(call, bench_id, measures)

    def run[
        A: AnyType, /, *, T_out: Deinitable
    ](
        mut self,
        func: def(A) thin -> T_out,
        a: A,
        *,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func(a)`."""

        def call() {imm}:
            keep(func(black_box(a)))

        self.m.bench_function(call, bench_id, measures)

    def run[
        A: AnyType, B: AnyType, /, *, T_out: Deinitable
    ](
        mut self,
        func: def(A, B) thin -> T_out,
        a: A,
        b: B,
        *,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func(a, b)`."""

        def call() {imm}:
            keep(func(black_box(a), black_box(b)))

        self.m.bench_function(call, bench_id, measures)

    def run[
        A: AnyType, B: AnyType, C: AnyType, /, *, T_out: Deinitable
    ](
        mut self,
        func: def(A, B, C) thin -> T_out,
        a: A,
        b: B,
        c: C,
        *,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func(a, b, c)`."""

        def call() {imm}:
            keep(func(black_box(a), black_box(b), black_box(c)))

        self.m.bench_function(call, bench_id, measures)

    def run[
        A: AnyType, B: AnyType, C: AnyType, D: AnyType, /, *, T_out: Deinitable
    ](
        mut self,
        func: def(A, B, C, D) thin -> T_out,
        a: A,
        b: B,
        c: C,
        d: D,
        *,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func(a, b, c, d)`."""

        def call() {imm}:
            keep(func(black_box(a), black_box(b), black_box(c), black_box(d)))

        self.m.bench_function(call, bench_id, measures)

    def run[
        *Ts: AnyType, T_out: Deinitable
    ](
        mut self,
        func: def(*args: *Ts) thin -> T_out,
        *args: *Ts,
        bench_id: BenchId,
        measures: List[ThroughputMeasure] = [],
    ) raises:
        """Times `func(*args)`, for any number of arguments. Their types must be exactly those that it takes."""

        def call() {imm}:
            comptime for i in range(Ts.length):
                keep(args[i])
            keep(func(*args))

        self.m.bench_function(call, bench_id, measures)
