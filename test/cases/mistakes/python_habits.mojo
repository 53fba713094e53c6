# test: check
# What Python allows, and Mojo wants written in another way.
def half(x: Float64) -> Float64:
    return x / 2


def int_for_float(n: Int):
    _ = half(n)  # error: invalid call to 'half': argument 'x' expects 'Float64', but is given 'Int'; write 'Float64(n)'


def mixed_arithmetic(n: Int, x: Float64):
    _ = x * n  # error: cannot apply '*' to 'Float64' and 'Int'; write 'Float64(n)'


def float_for_int(x: Float64) -> Int:
    return x  # error: cannot convert 'Float64' to 'Int'; write 'Int(x)'


def narrower(n: Int):
    var byte: UInt8 = n  # error: cannot convert 'Int' to 'UInt8'; write 'UInt8(n)'


def string_index(s: String, i: Int):
    print(s[i])  # error: invalid subscript: there are too many positional arguments; write 's[byte=i]', or use 'codepoint=' or 'grapheme='


def string_slice(s: String):
    print(s[1:3])  # error: invalid subscript: there are too many positional arguments; write 's[byte=1:3]', or use 'codepoint=' or 'grapheme='


def negative_index(xs: List[Int]):
    print(xs[-1])  # warning: a negative index aborts; write 'xs[len(xs) - 1]'


def negative_slice(xs: List[Int]):
    print(len(xs[-2:]))  # warning: since Mojo 1.0 a negative bound aborts; write 'xs[len(xs) - 2:]'


def text_plus_number(n: Int):
    print("count: " + n)  # error: cannot apply '+' to the literal "count: " and 'Int'; write 'String(n)'


def percent_format(n: Int):
    print("%d items" % n)  # error: cannot apply '%' to the literal "%d items" and 'Int'; put values into text with 't"{count} items"' or 'String(count, " items")'


def python_int(x: Float64):
    _ = int(x)  # error: use of unknown name 'int'; did you mean 'Int'?


def python_str(n: Int):
    _ = str(n)  # error: use of unknown name 'str'; did you mean 'String'?


def python_annotation(xs: list[Int]):  # error: use of unknown name 'list'; did you mean 'List'?
    pass


def python_float(x: float):  # error: use of unknown name 'float'; did you mean 'Float64'?
    pass


def python_dict():
    var ages = dict()  # error: use of unknown name 'dict'; did you mean 'Dict'?


def instance_test(n: Int):
    _ = isinstance(n, Int)  # error: use of unknown name 'isinstance'; types are known at compile time: write 'comptime if T == Int', or 'value.isa[Int]()' for a 'Variant'


def exception_class() raises:
    raise ValueError("bad")  # error: use of unknown name 'ValueError'; did you mean 'Error'?


def lower_case_truth():
    var done = true  # error: use of unknown name 'true'; did you mean 'True'?


def empty_list():
    var xs = []  # error: a list display needs an expected type; write the type, as in 'List[Int]()'


def empty_dict():
    var table = {}  # error: '{}' needs an expected type; write the type, as in 'Dict[String, Int]()'


def mixed_list():
    var things = [1, "two"]  # error: the elements of a list have one type, but the literal "two" follows 'Int'; a tuple can mix types, and so can a list of 'Variant's


def changes_type():
    var x = 1
    x = "one"  # error: cannot convert the literal "one" to 'Int'


def none_for_int():
    var best: Int = None  # error: cannot convert 'NoneType' to 'Int'; only an 'Optional' can be 'None', as in 'var x: Optional[Int] = None'


def list_alias(xs: List[Int]):
    var ys = xs  # error: cannot implicitly copy 'xs': 'List[Int]' is not 'ImplicitlyCopyable'
    print(len(ys))


def changes_argument(n: Int):  # note: to change the caller's value, declare it as 'mut n', or as 'var n' to change a copy
    n += 1  # error: cannot assign to 'n': it is not mutable


def appends_to_argument(xs: List[Int]):  # note: to change the caller's value, declare it as 'mut xs', or as 'var xs' to change a copy
    xs.append(1)  # error: invalid call to 'append': argument 'self' is 'mut', but 'xs' is not mutable


def changes_loop_variable(mut xs: List[Int]):
    for x in xs:  # note: write 'for ref x' to change the elements, or 'for var x' to change a copy
        x += 1  # error: cannot assign to 'x': it is not mutable


def raises_undeclared():  # note: add 'raises' to 'raises_undeclared', or use 'try'
    raise Error("no")  # error: cannot raise here


def calls_raising(table: Dict[String, Int]) -> Int:  # note: add 'raises' to 'calls_raising', or use 'try'
    return table["key"]  # error: this subscript may raise, but nothing here handles that


def returns_undeclared(n: Int):  # note: add '-> Int'
    return n * 2  # error: 'returns_undeclared' declares no result, but returns 'Int'


def literal_grows():
    var xs = [1, 2]  # note: this display is an 'Array', as nothing asks for another type, such as ': List'
    xs.append(3)  # error: 'Array[Int, 2]' has no member 'append'


def tuple_at_run_time(pair: Tuple[Int, String], i: Int):
    print(pair[i])  # error: 'i' is a run-time value, but a compile-time value is needed here


def optional_as_value(maybe: Optional[Int]) -> Int:
    return maybe + 1  # error: cannot apply '+' to 'Optional[Int]', which has no '__add__', and the literal 1; write 'maybe.value()' once you know that it holds one, or 'maybe.or_else(default)'


def optional_returned(table: Dict[String, Int]) -> Int:
    return table.get("key")  # error: cannot convert 'Optional[Int]' to 'Int'; write 'table.get("key").value()' once you know that it holds one, or 'table.get("key").or_else(default)'


def block_variable(flag: Bool):
    if flag:
        var word = "yes"  # note: this one ends with its block; to use it afterwards, declare it before the block
    print(word)  # error: use of unknown name 'word'


def list_method(mut xs: List[Int]):
    xs.sort()  # error: 'List[Int]' has no member 'sort'; write 'sort(xs)'


def python_sorted(xs: List[Int]):
    _ = sorted(xs)  # error: use of unknown name 'sorted'; copy the list, and sort that in place: 'var ys = xs.copy()', then 'sort(ys)'


def piece_for_string(s: String) -> List[String]:
    return s.split(",")  # error: cannot convert 'List[StringSpan[origin_of(s)]]' to 'List[String]'; convert each element, as in '[T(x) for x in s.split(",")]'
