# test: check
# Code from before Mojo 1.0.
from math import sqrt  # warning: 'math' is now 'std.math'
from tensor import Tensor  # error: cannot find module 'tensor'; Mojo no longer has it; use 'TileTensor' or 'LayoutTensor' from 'layout'
from std.sys import simdwidthof  # error: module 'std.sys' has no 'simdwidthof'; did you mean 'simd_width_of'?

var counter = 0  # error: there are no global variables; use 'comptime' for a constant, or move this into a function
alias limit = 3  # warning: 'alias' is now written 'comptime'


fn declared(inout n: Int):  # warning: 'fn' is now written 'def'  # warning: 'inout' is now written 'mut'
    pass


def taking(owned s: String, borrowed t: String):  # warning: 'owned' is now written 'var'  # warning: 'borrowed' is now written 'imm'
    pass


@value  # warning: '@value' is now '@fieldwise_init' and a conformance to 'ImplicitlyCopyable'
struct Old:
    var x: Int


struct Element(CollectionElement):  # error: use of unknown name 'CollectionElement'; did you mean 'Copyable'?
    pass


def vector():
    _ = DynamicVector[Int]()  # error: use of unknown name 'DynamicVector'; did you mean 'List'?


def typed_pointer(p: DTypePointer[DType.int8]):  # error: use of unknown name 'DTypePointer'; write 'Pointer[Scalar[dtype], origin]'
    pass


def allocating():
    var p = UnsafePointer[Int].alloc(4)  # warning: 'UnsafePointer' is deprecated; use 'Pointer'  # error: 'Pointer' has no member 'alloc'; write 'unsafe_alloc[T](count)', from 'std.memory'


def pushing(mut xs: List[Int]):
    xs.push_back(1)  # error: 'List[Int]' has no member 'push_back'; did you mean 'append'?


def variadic_list():
    var xs = List[Int](1, 2, 3)  # error: invalid call to 'List': there are too many positional arguments; for a list of these elements, write 'var xs: List[T] = [a, b]'


def constraining[n: Int]():
    constrained[n > 0, "positive"]()  # error: use of unknown name 'constrained'; write 'comptime assert condition, message'


def any_type[T: AnyTrivialRegType](x: T):  # error: use of unknown name 'AnyTrivialRegType'; did you mean 'TrivialRegisterPassable'?
    pass
