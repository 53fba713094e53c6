from std.algorithm import parallelize
from std.atomic import Atomic
from std.runtime.asyncrt import TaskGroup
from std.sys import argv
from std.memory import ArcPointer


def main():
    var total = 0
    var safe = Atomic[Int](0)
    var slots = List[Int](length=100, fill=0)
    var shared = ArcPointer(String("some text that is long enough for the heap"))

    def add(i: Int) {mut}:
        total += i  # loop

    def fill(i: Int) {mut}:
        var mine = shared
        slots[i] = mine[].byte_length()
        safe += i

    __async def bump() {mut}:
        total += 1  # tasks

    if argv()[1] == "loop":
        parallelize(add, 100)
    elif argv()[1] == "tasks":
        var group = TaskGroup()
        group.create_task(bump())
        group.create_task(bump())
        group.wait()
    else:
        parallelize(fill, 100)
    print(total, safe.load(), slots[3])
