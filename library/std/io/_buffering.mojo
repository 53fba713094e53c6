"""When input and output may be buffered, so that nobody can tell.

The library gathers writes and looks ahead in the standard input, but settles both before it does anything else that
can be seen from outside. It cannot know what other code does. So the first call of a C function by the program, or
the first thread or process that it starts, ends buffering for good. Until then there is one thread of Mojo code.
"""

from std.sys.info import is_gpu

from ._gathering import _gatherer

comptime _InputHook = def(Bool) thin -> None


struct _Buffering:
    var is_allowed: Bool
    var has_input_hook: Bool
    var input_hook: _InputHook
    """Called through its address, so that a program with no `input` has none of that code."""


@always_inline
def _buffering() -> ref[MutUntrackedOrigin] _Buffering:
    return __place[_Buffering, MutUntrackedOrigin](__mlir_op.`memory.global`[name="io.buffering", type=_Buffering]())


@always_inline
def _may_buffer() -> Bool:
    comptime if is_gpu():
        return False
    else:
        return _buffering().is_allowed


@always_inline
def _settle_input(*, forget: Bool):
    """Takes from the standard input what the program has used. Without `forget`, what it has seen beyond stays valid."""
    if _buffering().has_input_hook:
        _buffering().input_hook(forget)


@no_inline
def _settle_streams():
    _settle_input(forget=True)
    _gatherer().finish()


@always_inline
def _settle():
    """Leaves the world as it would be if nothing were buffered."""
    comptime if not is_gpu():
        if _may_buffer():
            _settle_streams()


@no_inline
def _end_buffering():
    _settle_streams()
    _gatherer().dismiss_sender()
    _buffering().is_allowed = False


@always_inline
def _stop_buffering():
    """For code that is about to do what the library cannot see."""
    comptime if not is_gpu():
        if _may_buffer():
            _end_buffering()
