@fieldwise_init
struct Point(Copyable):
    var x: Float64
    var is_shown: Bool


@fieldwise_init
struct Shape(Movable):
    var name: String
    var center: Point
    var sides: List[Int]


@export
def add(a: Float64, b: Float64) abi("C") -> Float64:
    return a + b


@export("wide")
def widen(a: Int, *, b: UInt32, c: Int8) -> UInt:
    """Ends a comment: */"""
    return UInt(a) + UInt(b) + UInt(c)


@export
def greet(name: StringSpan, is_loud: Bool) -> String:
    var text = String("Hello, ", name)
    return text.upper() if is_loud else text


@export
def moved(var shape: Shape, by: Point) -> Shape:
    shape.center.x += by.x
    shape.sides.append(len(shape.sides))
    return shape^


@export
def double(values: Span[mut=True, Float32, _]) -> Int32:
    for ref value in values:
        value *= 2
    return Int32(len(values))


@export
def parse(text: String) raises -> Int:
    print("parsing", text)
    return Int(text)


@export
def third(values: Span[Int16, _]) -> Int16:
    return values[2]
