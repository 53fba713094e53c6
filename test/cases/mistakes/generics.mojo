# test: check
# Parameters, traits and vectors.
from layout import Layout, LayoutTensor


def repeat[count: Int](word: String):
    pass


def run_time_parameter(n: Int):
    repeat[n]("hi")  # error: 'n' is a run-time value, but a compile-time value is needed here


def parameter_as_argument():
    repeat(3, "hi")  # error: invalid call to 'repeat': there are too many positional arguments; 'count' is a parameter, and goes in brackets: 'repeat[...](...)'


def not_inferred():
    repeat("hi")  # error: invalid call to 'repeat': parameter 'count' is not given and cannot be inferred; give it in brackets


def unbounded[T: AnyType](a: T, b: T) -> Bool:
    return a < b  # error: cannot apply '<' to 'T', which has no '__lt__', and 'T'  # note: add 'Comparable' to the bound of 'T'


def unprintable[T: Movable](x: T):
    print(x)  # error: invalid call to 'print': 'T' is not known to conform to 'Writable'  # note: to supply it, add it to the bound, or add 'where conforms_to(T, Writable)'


def without_parameters():
    var xs = List()  # error: invalid call to 'List': parameter 'T' is not given and cannot be inferred; give it in brackets


def run_time_unrolling(n: Int):
    comptime for i in range(n):  # error: 'range(n)' is a run-time value, but a compile-time value is needed here
        pass


def assigns_constant():
    comptime limit = 3
    limit = 4  # error: cannot assign to 'limit': it is not mutable; it is fixed at compile time, and only a 'var' can change


def halve[dtype: DType](x: Scalar[dtype]) -> Scalar[dtype] where dtype.is_floating_point():
    return x / 2


def needs_floats[dtype: DType](x: Scalar[dtype]) -> Scalar[dtype]:
    return halve(x)  # error: invalid call to 'halve': there is no evidence that 'dtype.is_floating_point()' holds  # note: to supply it, put the use under 'comptime if dtype.is_floating_point():', or add 'comptime assert dtype.is_floating_point()' or a 'where' clause


def other_width(a: SIMD[DType.float32, 4], b: SIMD[DType.float32, 8]):
    _ = a + b  # error: cannot apply '+' to 'SIMD[DType.float32, 4]' and 'SIMD[DType.float32, 8]'


def other_dtype(a: Float32, b: Float64):
    _ = a + b  # error: cannot apply '+' to 'Float32' and 'Float64'; write 'Float64(a)'


def type_for_dtype():
    _ = SIMD[Float32, 4](0)  # error: invalid parameters for 'SIMD': parameter 'dtype' expects 'DType', but is given the type 'Float32'; write 'DType.float32'


def dtype_for_type():
    _ = List[DType.float32]()  # error: invalid parameters for 'List': parameter 'T' expects a type, but is given 'DType'; the type of one such number is 'Scalar[DType.float32]'


def vector_condition(a: SIMD[DType.int32, 4]):
    if a < 0:  # error: 'a < 0' orders 4 lanes, so it is not a condition  # note: ask for 'all(...)' or 'any(...)' of the mask
        pass


def takes_rows(rows: LayoutTensor[DType.float32, Layout.row_major(4, 8), MutAnyOrigin]):
    pass


def other_layout(columns: LayoutTensor[DType.float32, Layout.col_major(4, 8), MutAnyOrigin]):
    takes_rows(columns)  # error: invalid call to 'takes_rows': argument 'rows' expects 'LayoutTensor[DType.float32, Layout.row_major(4, 8), UnsafeAnyOrigin]', but is given 'LayoutTensor[DType.float32, Layout.col_major(4, 8), UnsafeAnyOrigin]'  # note: the difference: parameter 'layout' of 'LayoutTensor' is 'Layout.col_major(4, 8)' where 'Layout.row_major(4, 8)' is needed


def deep_difference(table: Dict[String, List[Tuple[Int, Float32]]]):
    var other: Dict[String, List[Tuple[Int, Float64]]] = table.copy()  # error: cannot convert 'Dict[String, List[Tuple[Int, Float32]]]' to 'Dict[String, List[Tuple[Int, Float64]]]'  # note: the difference: parameter 'element_types' of 'Tuple' is 'Float32' where 'Float64' is needed


def apply(f: def(Int) thin -> Int):
    pass


def other_signature():
    def parse(n: Int) raises -> Int:
        return n

    apply(parse)  # error: invalid call to 'apply': argument 'f' expects 'def(Int) thin -> Int', but is given the function 'parse'  # note: 'parse' is a 'def(Int) thin raises -> Int'


trait Shape:
    def area(self) -> Float64:
        ...


def trait_as_type(shapes: List[Shape]):  # error: invalid parameters for 'List': parameter 'T' expects a type, but is given the trait 'Shape'; a trait only bounds a parameter; to mix types, use a 'Variant' of them
    pass


def trait_as_argument(shape: Shape):  # error: 'Shape' is a trait, not a type; use a parameter bounded by it, or 'Some[Shape]'
    pass


struct Square(Shape):  # error: 'Square' does not conform to 'Shape': 'area' returns 'Int', not 'Float64'
    def area(self) -> Int:
        return 1
