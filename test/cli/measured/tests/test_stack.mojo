from shapes import Stack
from std.testing import TestSuite, assert_equal

def test_ints() raises:
    var stack = Stack[Int]()
    stack.push(1)
    assert_equal(stack.pop(), 1)

def test_text() raises:
    var stack = Stack[String]()
    stack.push("a")
    assert_equal(stack.pop(), "<b>")

def main() raises:
    TestSuite.discover_tests[__functions_in_module()]().run()
