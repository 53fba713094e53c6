"""Times the body of a loop: `while trial.of("name"):`."""

from std.benchmark import keep
from std.time import perf_counter_ns


@fieldwise_init
struct Trial:
    var size: Int
    var least_nanoseconds: Int
    """How long to go on repeating a body."""
    var rounds: Int
    var first_start: Int
    var start: Int
    var best: Int

    def of(mut self, name: StaticString) -> Bool:
        """Says whether to run the body again. At the end it prints the name and the best time."""
        var now = perf_counter_ns()
        if self.rounds == 0:
            self.first_start = now
            self.best = Int.MAX
        else:
            self.best = min(self.best, now - self.start)
            if now - self.first_start > self.least_nanoseconds:
                print(name, self.best, sep="\t")
                self.rounds = 0
                return False
        self.rounds += 1
        self.start = perf_counter_ns()
        return True


@no_inline
def use[*Ts: AnyType](*values: *Ts):
    comptime for i in range(values.__len__()):
        keep(values[i])
