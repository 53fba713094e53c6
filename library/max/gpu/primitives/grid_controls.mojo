"""Lets a launch start before the one ahead of it has ended. Where launches never overlap, these do nothing."""

from std.sys.info import _has_feature

from .._ptx import _ptx


@always_inline
def launch_dependent_grids():
    """Allows the next launch to start."""
    comptime if _has_feature["sm_90"]:
        _ptx["griddepcontrol.launch_dependents;"]()


@always_inline
def wait_on_dependent_grids():
    """Waits until the launch before has ended, and its writes can be seen."""
    comptime if _has_feature["sm_90"]:
        _ptx["griddepcontrol.wait;"]()


struct PDLLevel(Defaultable, Equatable, TrivialRegisterPassable):
    """How far a kernel overlaps with its neighbours."""

    var _level: Int

    comptime OFF = Self(0)
    """Level 0, for a kernel that does not overlap with others."""
    comptime ON = Self(1)
    """Level 1, for a kernel that lets the next one start as it ends."""
    comptime OVERLAP_AT_END = Self.ON
    """Another name for `ON`."""
    comptime OVERLAP_AT_BEGINNING = Self(2)
    """Level 2, for a kernel that lets the next one start as it begins."""
    comptime NO_WAIT_OVERLAP_AT_END = Self(3)
    """Level 3, for a kernel that lets the next start as it ends, and does not wait for the one before."""

    def __init__(out self):
        """Starts as `OFF`."""
        self = Self.OFF

    @implicit
    def __init__(out self, level: Int):
        self._level = level

    def __gt__(self, other: Self) -> Bool:
        """Whether its level is higher than that of `other`."""
        return self._level > other._level

    def __ge__(self, other: Self) -> Bool:
        """Whether its level is at least that of `other`."""
        return self._level >= other._level


@fieldwise_init
struct PDL(Defaultable, TrivialRegisterPassable):
    """For `with`: waits for the launch before at its start, and allows the next at its end."""

    @always_inline
    def __enter__(self):
        """Waits until the launch before has ended."""
        wait_on_dependent_grids()

    @always_inline
    def __exit__(self):
        """Allows the next launch to start."""
        launch_dependent_grids()
