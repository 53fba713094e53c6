"""Every second call raises, and the error passes through two functions before it is caught."""

from std.sys import argv


@no_inline
def digit(value: Int) raises -> Int:
    if value & 1 == 1:
        raise Error("odd")
    return value


@no_inline
def checked(value: Int) raises -> Int:
    return digit(value) + 1


def main() raises:
    var total = 0
    for i in range(Int(argv()[1])):
        try:
            total += checked(i)
        except:
            total += 1
    print(total)
