"""The size of a grid or of a block."""

from std.builtin.debug_assert import _check_bounds


struct Dim(Equatable, TrivialRegisterPassable, Writable):
    """A size in up to three axes. A number or a tuple of numbers converts to one."""

    var _x: Int
    var _y: Int
    var _z: Int

    @implicit
    def __init__(out self, x: Int):
        """A size of `x` along the first axis, and of 1 along the others."""
        self = Self(x, 1, 1)

    @implicit
    def __init__[I: Indexer, //](out self, x: I):
        self = Self(index(x), 1, 1)

    def __init__(out self, x: Int, y: Int, z: Int = 1):
        self._x = x
        self._y = y
        self._z = z

    @implicit
    def __init__[X: Indexer & Movable, //](out self, dims: Tuple[X]):
        self = Self(index(dims[0]), 1, 1)

    @implicit
    def __init__[X: Indexer & Movable, Y: Indexer & Movable, //](out self, dims: Tuple[X, Y]):
        self = Self(index(dims[0]), index(dims[1]), 1)

    @implicit
    def __init__[X: Indexer & Movable, Y: Indexer & Movable, Z: Indexer & Movable, //](out self, dims: Tuple[X, Y, Z]):
        self = Self(index(dims[0]), index(dims[1]), index(dims[2]))

    def x(self) -> Int:
        """Returns the size along the first axis."""
        return self._x

    def y(self) -> Int:
        """Returns the size along the second axis."""
        return self._y

    def z(self) -> Int:
        """Returns the size along the third axis."""
        return self._z

    def __getitem__(self, axis: Int) -> Int:
        """Returns the size along x for 0, along y for 1, and along z for 2."""
        _check_bounds(axis, 3)
        return self._x if axis == 0 else self._y if axis == 1 else self._z

    def _count(self) -> Int:
        return self._x * self._y * self._z

    def _position(self, number: Int) -> Self:
        var row = number // self._x
        return Self(number % self._x, row % self._y, row // self._y)

    def _number(self, position: Self) -> Int:
        return (position._z * self._y + position._y) * self._x + position._x

    def _fits(self, limit: Self) -> Bool:
        return 0 < self._x <= limit._x and 0 < self._y <= limit._y and 0 < self._z <= limit._z

    def write_to(self, mut writer: Some[Writer]):
        writer.write("(x=", self._x, ", y=", self._y, ", z=", self._z, ")")
