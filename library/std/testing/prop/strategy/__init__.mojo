"""Ways to make random values. Importing a submodule gives its type a `strategy` method."""

from ..random import Rng
from .list_strategy import List
from .simd_strategy import SIMD
from .string_strategy import String


trait Strategy(Deinitable, Movable):
    """Makes random values of one type."""

    comptime Value: Copyable & Deinitable
    """The type of the values that it makes."""

    def value(mut self, mut rng: Rng) raises -> Self.Value:
        """Returns the next value."""
        ...
