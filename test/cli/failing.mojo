from std.algorithm import parallelize
from std.builtin.stack_trace import StackTrace
from std.os import abort
from std.sys import argv
from std.testing import TestSuite, assert_equal


struct Shelf:
    var items: List[Int]

    def __init__(out self):
        self.items = [1, 2]

    @always_inline
    def at(self, i: Int) -> Int:
        return self.items[i]  # index


def price(name: String) raises -> Int:
    var prices = {"apple": 1}
    return prices[name]  # look up


def parse[T: Writable](text: T, depth: Int) raises:
    if depth == 0:
        raise Error("cannot parse ", text)  # raise
    parse(text, depth - 1)  # recur


def load(depth: Int) raises:
    try:
        parse("first", 0)
    except:
        pass
    try:
        parse("this", depth)  # parse
    except error:
        raise error^  # raise again
    finally:
        try:
            parse("last", 0)
        except:
            pass


def positive(n: Int):
    debug_assert["safe"](n < 0, "not negative")  # assert


def give_up(n: Int):
    if n > 0:
        abort("gave up")  # abort


@no_inline
def descend(n: Int) -> Int:
    return descend(n + 1) // 3 + n  # descend


def peek(address: Int) -> Int:
    return Pointer[Int, MutUntrackedOrigin](unsafe_from_address=address)[]  # peek


def where_am_i():
    print(StackTrace.collect().value(), end="")  # collect


def test_price() raises:
    assert_equal(price("plum"), 1)  # test


def main() raises:
    var mode = String(argv()[1])
    var two = len(argv())

    def less(a: Int, b: Int) {} -> Bool:
        return Shelf().at(a + 5) < b  # compare

    def work(i: Int) {imm}:
        if i == 63:
            print(descend(0) if mode == "thread_overflow" else Shelf().at(two))  # work

    if mode == "error":
        load(two)  # main error
    elif mode == "key":
        print(price("pear"))  # main key
    elif mode == "bounds":
        print(Shelf().at(two))  # main bounds
    elif mode == "assert":
        positive(two)  # main assert
    elif mode == "abort":
        give_up(two)  # main abort
    elif mode == "overflow":
        print(descend(0))  # main overflow
    elif mode == "fault":
        print(peek(8 * two))  # main fault
    elif mode == "callback":
        var numbers: List[Int] = [3, 1, 2]
        sort(numbers, less)  # main callback
    elif mode.startswith("thread"):
        parallelize(work, 64)
    elif mode == "collect":
        where_am_i()  # main collect
    else:
        var suite = TestSuite(cli_args=List[StaticString]())
        suite.test[test_price]()
        suite^.run()  # main test
