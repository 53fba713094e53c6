"""Running a property on many values."""

from std.time import perf_counter_ns

from ._shrink import _shrink
from .random import Rng
from .strategy import Strategy


struct PropTestConfig(Copyable):
    """How many values to try, and the seed that they come from."""

    var runs: Int
    """How many values to try."""
    var seed: Int
    """The seed that the values come from."""

    def __init__(out self, *, runs: Int = 100, seed: Optional[Int] = None):
        """Without a seed, the clock gives one."""
        self.runs = runs
        self.seed = seed.value() if seed else Int(perf_counter_ns())


struct PropTest(Movable):
    """Checks a property on the values of a strategy."""

    var _config: PropTestConfig

    def __init__(out self):
        """A test of 100 values, with a seed from the clock."""
        self._config = PropTestConfig()

    def __init__(out self, *, var config: PropTestConfig):
        self._config = config^

    def test[S: Strategy, //, f: def(var S.Value) capturing raises](self, var strategy: S) raises:
        """Calls `f` on each value. If one fails, looks for a simpler one that does, and raises with that and the seed."""

        def check(var value: S.Value) raises {}:
            f(value^)

        self.test(strategy^, check)

    def test[S: Strategy, //](self, var strategy: S, f: Some[def(var S.Value) raises]) raises:
        var rng = Rng(seed=self._config.seed)
        rng._records = True
        for run in range(self._config.runs):
            rng._choices.clear()
            var failure = _failure_of(strategy.value(rng), f)
            if not failure:
                continue

            def failing(var script: List[UInt64]) {imm f, mut strategy} -> Optional[List[UInt64]]:
                var replay = Rng(_script=script^)
                try:
                    if _failure_of(strategy.value(replay), f):
                        return replay._choices.copy()
                except:
                    pass
                return None

            var replay = Rng(_script=_shrink(rng._choices.copy(), failing))
            # With a strategy or a property that has a state of its own, the simpler value may not fail again.
            var account = _failure_of(strategy.value(replay), f).or_else(failure.value())
            raise Error("the property failed in run ", run + 1, " with seed ", self._config.seed, account)


def _failure_of[T: Copyable & Deinitable, //](value: T, f: Some[def(var T) raises]) -> Optional[String]:
    try:
        f(value.copy())
        return None
    except problem:
        comptime if conforms_to(T, Writable):
            return String(", for ", repr(value), ": ", problem)
        else:
            return String(": ", problem)
