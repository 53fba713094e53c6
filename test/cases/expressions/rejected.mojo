# test: check
@fieldwise_init
struct Plain:
    var n: Int

@fieldwise_init
struct WriteOnly:
    def __setitem__(mut self, i: Int, value: Int): pass

def answer() -> Int: return 1

def expressions(plain: Plain, n: Int, text: String, var sink: WriteOnly):
    _ = plain + plain  # error: which has no '__add__'
    _ = n + Float64(1)  # error: cannot apply '+'
    _ = plain[0]  # error: 'Plain' has no '__getitem__'
    _ = plain()  # error: 'Plain' cannot be called
    if plain: pass  # error: cannot be a condition
    for x in plain: pass  # error: cannot iterate over 'Plain'
    _ = n if n > 0 else text  # error: no type in common
    var empty = []  # error: needs an expected type
    var braces = {}  # error: needs an expected type
    var member = .zero  # error: '.zero' needs an expected type
    var dtype: DType = .int7  # error: 'DType' has no member 'int7'
    var rendered: String = t"{n}"  # error: cannot convert
    print(t"{plain}")  # error: 'Writable'
    answer()  # warning: this 'Int' is not used
    answer() = 2  # error: cannot assign

def statements(pair: Tuple[Int, Int]) -> Int:
    var a, b, c = pair  # error: cannot unpack 2 values into 3 targets
    var once = 1
    var once = 2  # error: 'once' is already declared
    once = "text"  # error: cannot convert
    if once > 0:
        var inner = 1
    print(inner)  # error: use of unknown name 'inner'
    _ = [i for i in range(3)]
    print(i)  # error: use of unknown name 'i'
    var neither  # error: a variable needs a type or a value
    ref unbound: Int  # error: needs a value
    break  # error: 'break' can stand only in a loop
    return  # error: must return a value of type 'Int'

def nothing():
    return 1  # error: 'nothing' declares no result
