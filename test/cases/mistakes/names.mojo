# test: check
# Names that are misspelt, or not imported.
from std.math import sqroot  # error: module 'std.math' has no 'sqroot'; did you mean 'sqrt'?
from std.colections import Set  # error: cannot find module 'colections' in 'std'; did you mean 'collections'?
import numpy  # error: cannot find module 'numpy'  # note: if it is Mojo, name the folder that holds it with -I; if it is Python's, write 'Python.import_module("numpy")'


@fieldwise_init
struct Account:
    var balance: Int

    def deposit(mut self, amount: Int, *, verbose: Bool = False):
        self.balance += amount


def missing_function(x: Float64):
    _ = cos(x)  # error: use of unknown name 'cos'; add 'from std.math import cos'


def missing_type():
    _ = Deque[Int]()  # error: use of unknown name 'Deque'; add 'from std.collections import Deque'


def missing_assertion() raises:
    assert_equal(1, 1)  # error: use of unknown name 'assert_equal'; add 'from std.testing import assert_equal'


def missing_module(x: Float64):
    _ = random.random_float64()  # error: use of unknown name 'random'; add 'from std import random'


def misspelt_variable(total: Int):
    print(totl)  # error: use of unknown name 'totl'; did you mean 'total'?


def misspelt_field(account: Account):
    print(account.balanse)  # error: 'Account' has no member 'balanse'; did you mean 'balance'?


def misspelt_method(mut xs: List[Int]):
    xs.apend(1)  # error: 'List[Int]' has no member 'apend'; did you mean 'append'?


def misspelt_keyword(mut account: Account):
    account.deposit(5, verbos=True)  # error: invalid call to 'deposit': there is no argument 'verbos'; did you mean 'verbose'?


def misspelt_keyword_of_overloads():
    _ = List[Int](lenght=3, fill=0)  # error: invalid call to 'List': there is no argument 'lenght'; did you mean 'length'?


def misspelt_keyword_of_print():
    print(1, 2, seperator=",")  # error: invalid call to 'print': there is no argument 'seperator'; did you mean 'sep'?


def misspelt_parameter():
    _ = SIMD[dtpye=DType.int8, length=4](0)  # error: invalid parameters for 'SIMD': there is no parameter 'dtpye'; did you mean 'dtype'?


def misspelt_dtype():
    _ = SIMD[DType.flaot32, 4](0)  # error: 'DType' has no member 'flaot32'; did you mean 'float32'?


def misspelt_type(s: Strng):  # error: use of unknown name 'Strng'; did you mean 'String'?
    pass


def length_method(xs: List[Int]):
    _ = xs.size()  # error: 'List[Int]' has no member 'size'; write 'len(xs)'


def too_few(mut account: Account):
    account.deposit()  # error: invalid call to 'deposit': argument 'amount' is missing


def too_many(mut account: Account):
    account.deposit(5, True)  # error: invalid call to 'deposit': there are too many positional arguments; write 'verbose=True'


def declared_twice():
    var x = 1
    var x = 2  # error: 'x' is already declared
