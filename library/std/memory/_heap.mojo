"""The heap: C's allocator, with lists of small free blocks in front of it.

Every block comes from `malloc`, so `free` and `realloc` may be given any. One that is released with its size goes on
a list of the thread, up to a limit, and is the next to be handed out. A thread keeps none until it has called
`_start_keeping_blocks`, so nothing is left behind by threads that end, and nothing is hidden from tools that watch
the heap.

The lists lie outside the blocks. Real programs often use a buffer through an untracked pointer just after its owner's
last use, and work in Mojo; a link inside the block would make that fatal.
"""

from std.ffi.call import _c_function
from std.sys._engine import _is_left_alone, _is_native
from std.sys.info import CompilationTarget

comptime _Address = __mlir_type.pointer

# What `malloc` and `realloc` give without being asked.
comptime _MALLOC_ALIGNMENT = 16

# There is a list for each multiple of the step up to the largest size.
comptime _STEP = 8
comptime _LARGEST_KEPT = 256
comptime _LISTS = _LARGEST_KEPT // _STEP + 1
comptime _BYTES_PER_LIST = 256 << 10

# From this size on, a block holds at least one huge page.
comptime _HUGE = 4 << 20
comptime _PAGE = 4096


struct _FreeList:
    """A stack of addresses, in a block of its own."""

    var blocks: _Address
    var length: Int
    var capacity: Int
    var limit: Int
    """The most that `capacity` may become."""

    @always_inline
    def slot(self, position: Int) -> _Address:
        return __mlir_op.`memory.offset`[type=_Address](self.blocks, position._mlir_value)

    @always_inline
    def push(mut self, block: _Address):
        var length = self.length
        __mlir_op.`memory.store`(block, self.slot(length))
        self.length = length + 1

    @no_inline
    def push_or_free(mut self, block: _Address):
        """For when it is full."""
        var capacity = min(4 * self.capacity + 32, self.limit)
        if capacity > self.capacity:
            var larger = __mlir_op.`memory.reallocate`(self.blocks, (8 * capacity)._mlir_value)
            if _integer(larger) != 0:
                self.blocks, self.capacity = larger, capacity
                return self.push(block)
        __mlir_op.`memory.free`(block)


@always_inline("builtin")
def _integer(address: _Address) -> Int:
    return Int(mlir_value=__mlir_op.`memory.to_integer`(address))


@always_inline
def _is_kept(size: Int) -> Bool:
    return size.cast[DType.uint]() <= _LARGEST_KEPT and size & (_STEP - 1) == 0


@always_inline
def _list_for(size: Int) -> ref[MutUntrackedOrigin] _FreeList:
    comptime Lists = __mlir_type.array[_FreeList, Int(_LISTS)._mlir_value]
    var lists = __mlir_op.`memory.global`[name="heap.lists", type=Lists, per_thread=True]()
    return __place[_FreeList, MutUntrackedOrigin](__mlir_op.`memory.offset`[type=_FreeList](lists, (size >> 3)._mlir_value))


@no_inline
def _start_keeping_blocks():
    """For a thread that lasts as long as the process."""
    if not _is_left_alone():
        return
    var size = _STEP
    while size <= _LARGEST_KEPT:
        _list_for(size).limit = _BYTES_PER_LIST // size
        size += _STEP


@always_inline
def _advised(block: _Address, size: Int) -> _Address:
    """Asks for huge pages under a large block, which spares most page faults and misses of the address cache."""
    comptime if CompilationTarget.is_linux():
        if size >= _HUGE and _is_native():
            _ask_for_huge_pages(block)
    return block


@no_inline
def _ask_for_huge_pages(block: _Address):
    comptime huge_pages = 14
    # Advice on less than the whole mapping would split it, and `realloc` could no longer move it without a copy.
    var start = _integer(block) & -_PAGE
    var end = _integer(block) + _c_function["malloc_usable_size", Int](block)
    _ = _c_function["madvise", Int32](start, end - start, Int32(huge_pages))


@no_inline
def _take_fresh(size: Int, alignment: Int) -> _Address:
    return _advised(__mlir_op.`memory.allocate`(size._mlir_value, alignment._mlir_value), size)


@__heap("allocate")
def _take(size: Int, alignment: Int) -> _Address:
    """A block of `size` bytes, which is positive, or null."""
    if not _is_native():
        return __mlir_op.`memory.allocate`(size._mlir_value, alignment._mlir_value)
    if _is_kept(size) and alignment <= _MALLOC_ALIGNMENT:
        ref list = _list_for(size)
        if list.length > 0:
            list.length -= 1
            return __mlir_op.`memory.load`[_type=_Address](list.slot(list.length))
    return _take_fresh(size, alignment)


@__heap("zeroed")
def _take_zeroed(size: Int, alignment: Int) -> _Address:
    """The same, filled with zeros. Fresh pages are zero already, and cost nothing until they are used."""
    if _is_native() and size >= _PAGE and alignment <= _MALLOC_ALIGNMENT:
        return _advised(_c_function["calloc", _Address](size, Int(1)), size)
    var block = _take(size, alignment)
    if _integer(block) != 0:
        __mlir_op.`memory.fill`(block, Byte(0)._mlir_value, size._mlir_value)
    return block


@__heap("release")
def _give_back(block: _Address, size: Int):
    """Releases a block that has at least `size` bytes."""
    if _is_native() and _is_kept(size):
        ref list = _list_for(size)
        return list.push(block) if list.length < list.capacity else list.push_or_free(block)
    __mlir_op.`memory.free`(block)


@no_inline
def _enlarge(block: _Address, size: Int, new_size: Int) -> _Address:
    """Moves the `size` bytes of a block to one that is no smaller. Gives null, and keeps the block, if there is none."""
    if not (_is_native() and _is_kept(new_size)):
        return _advised(__mlir_op.`memory.reallocate`(block, new_size._mlir_value), new_size)
    var larger = _take(new_size, _MALLOC_ALIGNMENT)
    if _integer(larger) != 0:
        __mlir_op.`memory.copy`(larger, block, size._mlir_value)
        _give_back(block, size)
    return larger
