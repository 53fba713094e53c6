"""`print` and `input`."""

from std.format._utils import _write_pack
from std.sys.info import is_amd_gpu, is_apple_gpu

from ._buffering import _may_buffer
from ._input import _read_line
from ._output import _OutputBuffer, _flush_gathered
from .file_descriptor import RawFileDescriptor, stdout


@no_inline
def print[
    *Ts: Writable
](
    *values: *Ts,
    sep: StringSpan[mut=False, _] = " ",
    end: StringSpan[mut=False, _] = "\n",
    flush: Bool = False,
    file: RawFileDescriptor = stdout,
):
    """Writes the values with `sep` between them and `end` after.

    The text is out before anything else that the program does can be seen, and within a few milliseconds. With `flush`,
    it is out when the call returns. If it cannot be written, the program ends with a message and status 1.
    """
    comptime assert not (is_amd_gpu() or is_apple_gpu()), "a kernel can print only on NVIDIA's GPUs and the CPU device"
    var output = _OutputBuffer(file.value)
    _write_pack[*Ts](output, values._elements, sep._bytes)
    output.append(end._bytes)
    output.flush()
    if flush:
        _flush_gathered()


def print[
    *Ts: Writable
](
    *values: *Ts,
    sep: StringSpan[mut=False, _] = " ",
    end: StringSpan[mut=False, _] = "\n",
    flush: Bool = False,
    file: FileHandle,
):
    """The same for an open file. Converted to a descriptor, it could be closed before the call."""
    print(*values, sep=sep, end=end, flush=flush, file=RawFileDescriptor(file))


def input(prompt: String = "") raises -> String:
    """Shows `prompt` and reads a line, without its ending. Raises "EOF" if there is none."""
    # Even an empty prompt sends on what C's `stdout` holds.
    if prompt or not _may_buffer():
        print(prompt, end="")
    return _read_line()
