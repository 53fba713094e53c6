# test: run
# engines: native
# Needs a python3 with a shared library.
from std.python import Python, PythonObject


def count_without_handler(var items: type_of(PythonObject().__iter__())) -> Int:
    var count = 0
    for _ in items:
        count += 1
    return count


def main() raises:
    var inverses = Python.evaluate("lambda *numbers: (6 // n for n in numbers)")
    try:
        for item in inverses(2, 0, 3):
            print(item)  # out: 3
        else:
            print("not reached")
    except problem:
        print("by zero" in String(problem))  # out: True
    try:
        _ = [Int(py=item) for item in inverses(0)]
    except problem:
        print("by zero" in String(problem))  # out: True
    for item in inverses(6):
        print(item)  # out: 1
    else:
        print("ended", flush=True)  # out: ended

    # Where the exception cannot be raised, it is not lost.
    print(count_without_handler(inverses(1, 0).__iter__()))
    # stderr: a Python iterator raised
    # exit: 134


# not on: windows aarch64
