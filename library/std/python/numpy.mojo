"""NumPy's arrays, and anything else with Python's buffer protocol, as spans."""

from std.collections.string._bytes import _Address
from std.ffi import c_int
from std.sys.info import align_of, size_of
from std.utils.coord import Coord, coord_to_index_list
from std.utils.index import IndexList

from ._cpython import _call, _copy_text
from .python import Python
from .python_object import PythonObject, _call_for_status

comptime _WITH_STRIDES_AND_FORMAT: c_int = 0x1C


struct _Buffer:
    """Python's `Py_buffer`. What it points to stays valid afterwards, until its owner is resized or destroyed."""

    var data: _Address
    var owner: _Address
    var byte_length: Int
    var item_size: Int
    var is_read_only: c_int
    var rank: c_int
    var format: _Address
    var shape: _Address
    var _rest: Array[_Address, 3]

    def __init__(out self, array: PythonObject) raises:
        _ = _call_for_status["PyObject_GetBuffer"](array, __address_of(self), _WITH_STRIDES_AND_FORMAT)
        __mlir_op.`ownership.initialized`(__address_of(self))

    def __deinit__(deinit self):
        _call["PyBuffer_Release", NoneType](__address_of(self))

    def element_name(self) -> String:
        """NumPy's name for the type of the elements."""
        var format = _copy_text(self.format)
        var code = format.lstrip("@=<")
        if code == "?":
            return "bool"
        var families: List[Tuple[String, String]] = [("bhilqn", "int"), ("BHILQN", "uint"), ("efd", "float")]
        for family in families:
            if code.byte_length() == 1 and code in family[0]:
                return String(family[1], 8 * self.item_size)
        return String("the format '", format, "'")


def _numpy_name[dtype: DType]() -> String:
    comptime is_float = dtype == DType.float16 or dtype == DType.float32 or dtype == DType.float64
    comptime is_integer = dtype.is_integral() and size_of[dtype]() <= 8
    comptime assert is_float or is_integer or dtype == DType.bool, "NumPy has no such dtype"
    comptime if is_integer:
        return String("uint" if dtype.is_unsigned() else "int", 8 * size_of[dtype]())
    else:
        return String(dtype)


@fieldwise_init
struct NumPyView[mut: Bool, //, dtype: DType, rank: Int, origin: Origin[mut=mut]](ImplicitlyCopyable):
    """The elements of an array, in row-major order, with its shape."""

    var data: Span[Scalar[Self.dtype], Self.origin]
    """The array's own elements, in row-major order."""
    var shape: IndexList[Self.rank]
    """The length of each axis."""

    @always_inline
    def __getitem__(self, *indices: Int) -> ref[Self.origin] Scalar[Self.dtype]:
        """Returns the element with one index for each axis."""
        debug_assert[assert_mode="safe"](len(indices) == Self.rank, "an element needs one index for each axis")
        var position = 0
        comptime for axis in range(Self.rank):
            debug_assert[assert_mode="safe"](0 <= indices[axis] < self.shape[axis], "index is out of bounds")
            position = position * self.shape[axis] + indices[axis]
        return self.data.unsafe_ptr()[unsafe_offset=position]


def from_numpy_tensor[
    mut: Bool, origin: Origin[mut=mut], //, dtype: DType, rank: Int
](ref[origin] array: PythonObject) raises -> NumPyView[dtype, rank, origin]:
    """Views an array without copying it. The view can write if `array` is mutable, and keeps it alive.

    Raises unless the array has that dtype and rank, is C-contiguous, and is writable where the view is.
    """
    var buffer = _Buffer(array)
    if Int(buffer.rank) != rank:
        raise Error("expected a ", rank, "-D array, got a ", buffer.rank, "-D one")
    if buffer.element_name() != _numpy_name[dtype]():
        raise Error("dtype mismatch: expected ", _numpy_name[dtype](), ", got ", buffer.element_name())
    if _call["PyBuffer_IsContiguous", c_int](Pointer(to=buffer), Int8(ord("C"))) == 0:
        raise Error("the array is not C-contiguous; copy it with numpy.ascontiguousarray")
    if buffer.byte_length > 0 and buffer.data.integer() % align_of[dtype]() != 0:
        raise Error("the array is not aligned for its dtype; copy it")
    if mut and buffer.is_read_only != 0:
        raise Error("the array is not writable; borrow it through an immutable reference")
    var shape = IndexList[rank]()
    for axis in range(rank):
        shape[axis] = buffer.shape.pointer[ImmOrigin(origin_of(buffer))]().unsafe_bitcast[Int]()[unsafe_offset=axis]
    var first = Pointer[Scalar[dtype], origin](mlir_value=buffer.data._mlir_value)
    return {{unsafe_ptr = first, length = buffer.byte_length // size_of[dtype]()}, shape}


def from_numpy_array[
    mut: Bool, origin: Origin[mut=mut], //, dtype: DType
](ref[origin] array: PythonObject) raises -> Span[Scalar[dtype], origin]:
    """Views a one-dimensional array without copying it, as `from_numpy_tensor` does."""
    return from_numpy_tensor[dtype, 1](array).data


def copy_to_numpy_array[dtype: DType, //](values: Span[Scalar[dtype], _]) raises -> PythonObject:
    """Returns a new one-dimensional NumPy array of the values."""
    var array = Python.import_module("numpy").empty(len(values), dtype=_numpy_name[dtype]())
    from_numpy_array[dtype](array).copy_from(values)
    return array^


@deprecated(use=copy_to_numpy_array)
def to_numpy_array[dtype: DType, //](values: Span[Scalar[dtype], _]) raises -> PythonObject:
    """The older name of `copy_to_numpy_array`."""
    return copy_to_numpy_array(values)


def copy_to_numpy_tensor[dtype: DType, //](values: Span[Scalar[dtype], _], shape: Coord[...]) raises -> PythonObject:
    """Returns a new NumPy array of a shape, from values in row-major order. Raises unless they fill it exactly."""
    var extents = Python.list()
    for axis in range(shape.flat_rank):
        _ = extents.append(coord_to_index_list(shape)[axis])
    return copy_to_numpy_array(values).reshape(extents)
