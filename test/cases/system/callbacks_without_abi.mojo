# test: run
# engines: native
# not on: wasi
from std.ffi import c_int, external_call

comptime Cell = Pointer[Int, MutUntrackedOrigin]
comptime Order = def(Cell, Cell) thin -> c_int
comptime Task = def() thin -> None


def rising(a: Cell, b: Cell) -> c_int:
    return c_int(a[] - b[])


def falling(a: Cell, b: Cell) -> c_int:
    return c_int(b[] - a[])


def bump(mut count: Int) -> Int:
    count += 1
    return 7


def greet():
    print("hello")


def run_task(task: Task) abi("C") -> Int:
    task()
    return 0


@fieldwise_init
struct Sorter(TrivialRegisterPassable):
    var order: Order


def on_thread[Start: AnyType, Argument: AnyType](start: Start, argument: Argument) -> Int:
    var thread, result = 0, 0
    _ = external_call["pthread_create", c_int](Pointer(to=thread), Int(0), start, argument)
    _ = external_call["pthread_join", c_int](thread, Pointer(to=result))
    return result


def main():
    var numbers: List = [2, 3, 1]
    var orders: List[Order] = [rising, falling]
    for round in range(100):
        external_call["qsort", NoneType](numbers.unsafe_ptr(), len(numbers), Int(8), orders[round % 2])
        if round >= 98:
            print(numbers)
    # out: [1, 2, 3]
    # out: [3, 2, 1]

    external_call["qsort", NoneType](numbers.unsafe_ptr(), len(numbers), Int(8), Sorter(rising))
    print(numbers)  # out: [1, 2, 3]

    var count = 0
    var start: def(mut Int) thin -> Int = bump
    var result = on_thread(start, Pointer(to=count))
    print(result, count)  # out: 7 1

    # This one only passes through C.
    var runner: def(Task) thin abi("C") -> Int = run_task
    var task: Task = greet
    _ = on_thread(runner, task)  # out: hello
