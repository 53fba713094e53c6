# test: check
struct Loop:
    var inner: Loop  # error: 'Loop' contains itself

struct Twice:
    var x: Int
    var x: Int  # error: 'x' is already declared

struct Clash:
    var x: Int
    def x(self): pass  # error: 'x' is already declared

struct HoldsTrait:
    var value: Copyable  # error: 'Copyable' is a trait, not a type

struct HoldsSome:
    var value: Some[Copyable]  # error: 'Some'

struct HoldsOpen:
    var items: List  # error: 'List' needs a value for its parameter

struct Trivial(TrivialRegisterPassable):
    var text: String  # error: is not 'TrivialRegisterPassable'

struct Pinned(not Movable):
    var x: Int
    def __init__(out self): self.x = 0

struct TrivialWithDestructor(TrivialRegisterPassable):
    def __deinit__(deinit self): pass  # error: cannot have a destructor

struct CopiesWhatCannotBe(Copyable):
    var part: NoConstructor  # error: cannot synthesize a copy constructor

struct Derived(Twice): pass  # error: 'Twice' is not a trait

struct Lifecycle(Copyable):  # error: '__init__' raises, but the requirement does not
    def __init__(self): pass  # error: '__init__' needs an 'out self' argument
    def __init__(out self, *, copy: Self) raises: pass  # error: a copy constructor cannot raise
    def __deinit__(deinit self) raises: pass  # error: '__deinit__' cannot raise

struct BorrowingDestructor:
    def __deinit__(self): pass  # error: '__deinit__' takes only 'deinit self'

struct Halves:
    var a: Int
    var b: Int

    def __init__(out self):  # error: 'self.b' is not initialized
        self.a = 1

    def __init__(out self, a: Int):
        self.a = a
        self.show()  # error: 'self.b' is used here, but not every path
        self.b = a

    def show(self): pass

struct NoConstructor:
    var x: Int

def uses(halves: Halves):
    var pinned = Pinned()
    var moved = pinned^  # error: cannot move
    var copied = halves.copy()  # error: 'Halves' has no member 'copy'
    var built = NoConstructor(1)  # error: 'NoConstructor'
    print(Halves.a)  # error: it is a field, and needs a value

    struct Local: pass  # error: a struct can be declared only at the top of a module
