"""Assertions, which raise an error that names the place of the call.

Each is a thin inlined wrapper, so that it can see its caller, around a check
that is compiled once for each type.
"""

from std.builtin.debug_assert import _caller, _describe_place
from std.collections.string._bytes import _Address
from std.collections.string.string_span import _to_string_list
from std.math import isinf, isnan
from std.reflection import SourceLocation

from ._python import assert_equal_pyobj

comptime _Location = Optional[SourceLocation]


@no_inline
def _failure(problem: String, location: _Location, caller: _Address) -> Error:
    var place = _describe_place(location, caller)
    return Error("At ", place, ": AssertionError: ", problem)


@no_inline
def _comparison(
    operator: StaticString, left: String, right: String, reason: String
) -> String:
    var text = String("`left ", operator, " right` comparison failed:")
    text += "\n   left: " + left + "\n  right: " + right
    if reason:
        text += "\n  reason: " + reason
    return text^


@no_inline
def _check(
    holds: Bool, msg: String, location: _Location, caller: _Address
) raises:
    if not holds:
        raise _failure(msg, location, caller)


@no_inline
def _check_equality[
    T: Equatable & Writable, //
](
    lhs: T,
    rhs: T,
    expected: Bool,
    msg: String,
    location: _Location,
    caller: _Address,
) raises:
    if (lhs == rhs) == expected:
        return
    var operator = StaticString("==") if expected else StaticString("!=")
    var problem = _comparison(operator, String(lhs), String(rhs), msg)
    raise _failure(problem, location, caller)


@always_inline
def assert_true[
    T: Boolable, //
](
    val: T,
    msg: String = "condition was unexpectedly False",
    *,
    location: _Location = None,
) raises:
    """Raises unless `val` is true."""
    _check(val.__bool__(), msg, location, _caller())


@always_inline
def assert_false[
    T: Boolable, //
](
    val: T,
    msg: String = "condition was unexpectedly True",
    *,
    location: _Location = None,
) raises:
    """Raises unless `val` is false."""
    _check(not val.__bool__(), msg, location, _caller())


@always_inline
def assert_equal[
    T: Equatable & Writable, //
](lhs: T, rhs: T, msg: String = "", *, location: _Location = None) raises:
    """Raises unless the values are equal."""
    _check_equality(lhs, rhs, True, msg, location, _caller())


@always_inline
def assert_equal(
    lhs: StringSpan[mut=False, _],
    rhs: StringSpan[mut=False, _],
    msg: String = "",
    *,
    location: _Location = None,
) raises:
    """Raises unless the texts are equal, whatever owns them."""
    _check_equality(
        lhs._bytes.text(), rhs._bytes.text(), True, msg, location, _caller()
    )


@always_inline
def assert_equal[
    left: ImmOrigin, right: ImmOrigin, //
](
    lhs: List[StringSpan[left]],
    rhs: List[StringSpan[right]],
    msg: String = "",
    *,
    location: _Location = None,
) raises:
    """Raises unless the lists hold the same texts, whatever owns them."""
    _check_equality(
        _to_string_list(lhs), _to_string_list(rhs), True, msg, location, _caller()
    )


@always_inline
def assert_not_equal[
    T: Equatable & Writable, //
](lhs: T, rhs: T, msg: String = "", *, location: _Location = None) raises:
    """Raises if the values are equal."""
    _check_equality(lhs, rhs, False, msg, location, _caller())


@always_inline
def assert_not_equal(
    lhs: StringSpan[mut=False, _],
    rhs: StringSpan[mut=False, _],
    msg: String = "",
    *,
    location: _Location = None,
) raises:
    """Raises if the texts are equal, whatever owns them."""
    _check_equality(
        lhs._bytes.text(), rhs._bytes.text(), False, msg, location, _caller()
    )


@always_inline
def assert_almost_equal[
    dtype: DType, length: SIMDLength, //
](
    lhs: SIMD[dtype, length],
    rhs: SIMD[dtype, length],
    msg: String = "",
    *,
    atol: Float64 = 1e-08,
    rtol: Float64 = 1e-05,
    equal_nan: Bool = False,
    location: _Location = None,
) raises:
    """Raises unless each lane differs by at most `atol`, or `rtol` times its larger value."""
    var problem = _closeness_problem(lhs, rhs, msg, atol, rtol, equal_nan)
    _check(not problem, problem, location, _caller())


@no_inline
def _closeness_problem[
    dtype: DType, length: SIMDLength, //
](
    lhs: SIMD[dtype, length],
    rhs: SIMD[dtype, length],
    msg: String,
    atol: Float64,
    rtol: Float64,
    equal_nan: Bool,
) -> String:
    var left = lhs.cast[DType.float64]()
    var right = rhs.cast[DType.float64]()
    for lane in range(len(left)):
        if not _is_close(left[lane], right[lane], atol, rtol, equal_nan):
            var problem = String(lhs, " is not close to ", rhs)
            problem.write(" with a diff of ", abs(left - right))
            if msg:
                problem.write(" (", msg, ")")
            return problem^
    return String()


def _is_close(
    left: Float64, right: Float64, atol: Float64, rtol: Float64, equal_nan: Bool
) -> Bool:
    if isnan(left) and isnan(right):
        return equal_nan
    if isinf(left) or isinf(right):
        return left == right
    return abs(left - right) <= max(atol, rtol * max(abs(left), abs(right)))


@always_inline
def assert_is[
    T: Identifiable & Writable, //
](lhs: T, rhs: T, msg: String = "", *, location: _Location = None) raises:
    """Raises unless the values are the same object."""
    if lhs is not rhs:
        var problem = _comparison("is", String(lhs), String(rhs), msg)
        raise _failure(problem, location, _caller())


@always_inline
def assert_is_not[
    T: Identifiable & Writable, //
](lhs: T, rhs: T, msg: String = "", *, location: _Location = None) raises:
    """Raises if the values are the same object."""
    if lhs is rhs:
        var problem = _comparison("is not", String(lhs), String(rhs), msg)
        raise _failure(problem, location, _caller())


struct assert_raises:
    """A context whose body must raise. An error that lacks the expected text is passed on."""

    var _expected: String
    var _location: _Location
    var _caller: _Address

    @always_inline
    def __init__(out self, *, contains: String = "", location: _Location = None):
        """Expects an error whose text holds `contains`."""
        self._expected = contains
        self._location = location
        self._caller = _caller()

    def __enter__(self):
        """Begins the block that is expected to raise."""
        pass

    @no_inline
    def __exit__(self) raises:
        """Raises, because the block ended without an error."""
        var place = _describe_place(self._location, self._caller)
        raise Error("AssertionError: Didn't raise at ", place)

    def __exit__[E: AnyType, //](self, error: E) -> Bool:
        comptime if conforms_to(E, Writable):
            return self._expected in String(error)
        else:
            return not self._expected
