# test: check
# Structs, written as classes are.
struct Undeclared:
    def __init__(out self):
        self.count = 0  # error: 'Undeclared' has no member 'count'; a struct declares its fields, as in 'var count: Int'


struct PlainSelf:
    var count: Int

    def __init__(self):  # error: '__init__' needs an 'out self' argument
        self.count = 0


struct Forgetful:
    var count: Int
    var name: String

    def __init__(out self):  # error: 'self.name' is not initialized when the function returns
        self.count = 0


@fieldwise_init
struct Counter(Movable):  # note: add 'Writable' to the traits of 'Counter'  # note: add 'Equatable' to the traits of 'Counter'  # note: add 'Equatable' to the traits of 'Counter'  # note: add 'Copyable' to the traits of 'Counter'
    var count: Int

    def bump(self):  # note: to change the caller's value, declare it as 'mut self'
        self.count += 1  # error: cannot assign to 'self.count': it is not mutable

    def peek(self) -> Int:
        return count  # error: use of unknown name 'count'; did you mean 'self.count'?

    def lacks_self() -> Int:  # error: method 'lacks_self' needs a 'self' argument, or '@staticmethod'
        return 1

    def twice(self) -> Int:
        return 2 * peek()  # error: use of unknown name 'peek'; did you mean 'self.peek'?


struct Child(Counter):  # error: 'Counter' is not a trait; a struct cannot inherit from another, but can have one as a field
    pass


struct Bare:  # note: give 'Bare' an '__init__', or '@fieldwise_init'
    var x: Int


struct Box[T: Copyable & Deinitable]:
    var item: T  # warning: write 'Self.T' for a parameter of the struct


struct Node:
    var next: Optional[Node]  # error: 'Node' contains itself through 'next'; keep the inner value behind a pointer


struct Sizeless(Sized):  # error: 'Sizeless' does not conform to 'Sized': it has no method '__len__'
    pass


@dataclass  # error: '@dataclass' is not a decorator; write '@fieldwise_init'
struct Decorated:
    var x: Int


def no_constructor():
    _ = Bare(1)  # error: invalid call to 'Bare': there are too many positional arguments


def printing(counter: Counter):
    print(counter)  # error: invalid call to 'print': 'Counter' does not conform to 'Writable'


def comparing(a: Counter, b: Counter):
    _ = a == b  # error: cannot apply '==' to 'Counter', which has no '__eq__', and 'Counter'


def as_key():
    _ = Dict[Counter, Int]()  # error: invalid parameters for 'Dict': 'Counter' does not conform to 'Equatable', which parameter 'K' requires


def copying(counter: Counter):
    _ = counter.copy()  # error: 'Counter' has no member 'copy'


def method_not_called(counter: Counter) -> Int:
    return counter.peek  # error: cannot convert the function 'peek' to 'Int'; a method must be called


def field_called(counter: Counter) -> Int:
    return counter.count()  # error: 'Int' cannot be called


def on_the_type():
    _ = Counter.count  # error: 'Counter' has no member 'count'; it is a field, and needs a value


def looping(counter: Counter):
    for x in counter:  # error: cannot iterate over 'Counter': it has no '__iter__'
        pass
