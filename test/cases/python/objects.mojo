# test: run
# engines: native
# Needs a python3 with a shared library.
from std.python import ConvertibleToPython, Python, PythonObject
from std.testing import assert_equal_pyobj


@fieldwise_init
struct Point(ConvertibleToPython, Copyable):
    var x: Int
    var y: Int

    def to_python_object(var self) raises -> PythonObject:
        return Python.tuple(self.x, self.y)


def main() raises:
    var math = Python.import_module("math")
    print(math.gcd(84, 36), Float64(py=math.sqrt(6.25)), Int(py=math.floor(-2.5)))  # out: 12 2.5 -3

    var items: PythonObject = [3, "two", 1.5, None, True]
    _ = items.append(Point(1, 2))
    items[0] += 4
    print(items, len(items), "two" in items)  # out: [7, 'two', 1.5, None, True, (1, 2)] 6 True
    print(items[1:3], items[::-3], items[-1][0])  # out: ['two', 1.5] [(1, 2), 1.5] 1
    print(PythonObject(2) ** 80, 7 // PythonObject(2))  # out: 1208925819614629174706176 3
    print(PythonObject(UInt64.MAX), UInt64(py=PythonObject(UInt64.MAX)) == UInt64.MAX)  # out: 18446744073709551615 True

    var table: PythonObject = {"b": 2, "a": 1}
    table["é"] = Python.dict(deep=True)
    for key in Python.import_module("builtins").sorted(table, reverse=True):
        print(String(py=key), table[key], end=";")
    print()  # out: é {'deep': True};b 2;a 1;

    var rows: List[List[Int]] = [[1, 2], []]
    print(Python.list(rows[0]), Python.list(rows), Python.str(rows^))  # out: [1, 2] [[1, 2], []] [[1, 2], []]

    var empty: PythonObject = {}
    print(empty)  # out: {}

    var module = Python.evaluate("class Box: pass\ndef speak(): print('from Python')", file=True, name="sample")
    var box = module.Box()
    box.size = 3
    assert_equal_pyobj(box.size * 2, 6)
    _ = module.speak()  # out: from Python

    # Copies and calls leave the count of references as they found it.
    var count = Python.import_module("sys").getrefcount
    var before = Int(py=count(box))
    for _ in range(10):
        var copies = Python.list(box, box)
        _ = copies[0]
    print(Int(py=count(box)) - before)  # out: 0
    _ = box^

    try:
        _ = table["missing"]
    except problem:
        print(problem)  # out: 'missing'
    try:
        _ = Python.import_module("no_such_module")
    except problem:
        print(problem)  # out: No module named 'no_such_module'
    try:
        _ = Int(py=PythonObject(2) ** 80)
    except problem:
        print("int too" in String(problem))  # out: True


# not on: windows aarch64
