# test: check
# The grammar of Python, of C and of older Mojo.
class Animal:  # error: Mojo has no classes; declare a 'struct'
    pass


def untyped(x):  # error: expected ':' and a type after the argument 'x', but found ')'
    pass


def global_statement():
    global counter  # error: Mojo has no global variables; pass the value as a 'mut' argument


def deleting(var xs: List[Int]):
    del xs[0]  # error: Mojo has no 'del'; a value is destroyed after its last use, and 'pop' removes an element


def generator() -> Int:
    yield 1  # error: Mojo has no generators; write a struct with '__next__'


def formatted(n: Int):
    print(f"{n} items")  # error: Mojo has no f-strings; write t"..." instead


def typed_except():
    try:
        raise Error("no")
    except ValueError as problem:  # error: 'except' takes no type; write 'except name:'
        pass


def two_excepts():
    try:
        raise Error("no")
    except first:
        pass
    except:  # error: a 'try' can have only one 'except'
        pass


def outer_variable():
    nonlocal total  # error: Mojo has no 'nonlocal'; name the variable in the function's capture list


def print_statement():
    print "hello"  # error: 'print' is a function; write 'print(...)'


def increment(var n: Int):
    n++  # error: Mojo has no '++'; write '+= 1'


def c_operators(a: Bool, b: Bool):
    if a && b:  # error: write 'and' for '&&'
        pass


def else_if(n: Int):
    if n > 0:
        pass
    else if n < 0:  # error: write 'elif' for 'else if'
        pass


def assignment_as_test(n: Int):
    if n = 1:  # error: a condition cannot assign with '='; write '==' to compare
        pass


def missing_colon(n: Int):
    if n > 0  # error: expected ':' before the block
        pass


def bytes_literal():
    _ = b"raw"  # error: Mojo has no byte strings; use '.as_bytes()'


def generator_argument(xs: List[Int]):
    _ = any(x > 0 for x in xs)  # error: Mojo has no generator expressions; write '[... for ...]'


def untyped_lambda():
    var twice = lambda x: x * 2  # error: a lambda's arguments need parentheses and types: 'lambda (x: Int)'


struct Defaulted:
    var count: Int = 0  # error: a field cannot have a default value; set it in '__init__'


struct Annotated:
    count: Int  # error: a field is declared with 'var': write 'var count'


def angle_brackets(xs: List<Int>):  # error: parameters go in square brackets, as in 'List[Int]'
    pass


def constant():
    let x = 1  # error: Mojo has no 'let'; write 'var'


def unrolling():
    @unroll  # error: '@unroll' is gone; write 'comptime for'
    for i in range(3):
        pass
