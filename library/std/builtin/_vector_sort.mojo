"""Quicksort for integers of 32 and 64 bits, a vector at a time."""

from std.builtin.globals import global_constant
from std.memory._raw import _Address, _advance, _copy_bytes
from std.memory.unsafe import bitcast
from std.sys.info import size_of

from ._simd_lanes import _pick, look_up, looks_up_at_once
from ._sorting import _depth_limit, _NaturalOrder, _Sorter

# A vector is rearranged as so many units of a type, which need not be its lanes.
comptime _unit[size: Int]: DType = (
    DType.uint64 if size == 8 and looks_up_at_once[64, 8] else DType.uint32 if looks_up_at_once[32, 8] else DType.uint8
)
comptime _units[size: Int]: Int = 16 if _unit[size] == DType.uint8 else 8
comptime _lanes[size: Int]: Int = _units[size] * size_of[Scalar[_unit[size]]]() // size

comptime _sorts_by_vectors[size: Int]: Bool = looks_up_at_once[8, 16] and _lanes[size] >= 4
"""Whether it pays on this target, for elements of a size."""

# So many vectors are read at a time, and twice as many are sorted without a partition.
comptime _BATCH = 4


def _arrangements[lanes: Int, units: Int]() -> Array[UInt8, units << lanes]:
    """For each set of lanes, the positions that put those first and the others last."""
    var table = Array[UInt8, units << lanes](fill=0)
    var at = 0
    for chosen in range(1 << lanes):
        for wanted in range(1, -1, -1):
            for unit in range(units):
                if (chosen >> (unit * lanes // units)) & 1 == wanted:
                    table[at] = UInt8(unit)
                    at += 1
    return table^


@always_inline
def _exchange[dtype: DType, count: SIMDLength, //, reach: Int, half: Int](values: SIMD[dtype, count]) -> SIMD[dtype, count]:
    """Orders each lane `i` with lane `i ^ reach`. The greater goes to the one that has the bit `half`."""
    comptime partner[i: Int]: Int = i ^ reach
    comptime side[i: Int]: Int = i + Int(count) * Int(i & half != 0)
    var partners = _pick[count, __mlir_op.`list.tabulate`(count._mlir_value, partner)](values, values)
    return _pick[count, __mlir_op.`list.tabulate`(count._mlir_value, side)](min(values, partners), max(values, partners))


@always_inline
def _merged[dtype: DType, count: SIMDLength, //, half: Int](values: SIMD[dtype, count]) -> SIMD[dtype, count]:
    comptime if half == 0:
        return values
    else:
        return _merged[half // 2](_exchange[half, half](values))


@always_inline
def _sorted_runs[dtype: DType, count: SIMDLength, //, run: Int](values: SIMD[dtype, count]) -> SIMD[dtype, count]:
    """Batcher's bitonic network, which sorts each run of lanes."""
    comptime if run == 1:
        return values
    else:
        return _merged[run // 4](_exchange[run - 1, run // 2](_sorted_runs[run // 2](values)))


@always_inline
def _median[dtype: DType, //](a: Scalar[dtype], b: Scalar[dtype], c: Scalar[dtype]) -> Scalar[dtype]:
    return max(min(a, b), min(max(a, b), c))


@fieldwise_init
struct _Numbers[dtype: DType](TrivialRegisterPassable):
    comptime Number = Scalar[Self.dtype]
    comptime size = size_of[Self.Number]()
    comptime lanes = _lanes[Self.size]
    comptime batch = _BATCH * Self.lanes

    var data: _Address

    @always_inline
    def load[count: SIMDLength = 1](self, position: Int) -> SIMD[Self.dtype, count]:
        return __mlir_op.`memory.load`[alignment=1, _type=SIMD[Self.dtype, count]](_advance[Self.Number](self.data, position))

    @always_inline
    def store[count: SIMDLength, //](self, position: Int, values: SIMD[Self.dtype, count]):
        __mlir_op.`memory.store`[alignment=1](values, _advance[Self.Number](self.data, position))

    def sort(self, length: Int):
        if length >= 2 * Self.batch:
            return self.quicksort(0, length, length, _depth_limit(length))
        var padded = SIMD[Self.dtype, 2 * Self.batch].MAX
        _copy_bytes(__address_of(padded), self.data, length * Self.size)
        Self(__address_of(padded)).sort_few(0, length, 2 * Self.batch)
        _copy_bytes(self.data, __address_of(padded), length * Self.size)

    @always_inline
    def sort_window[count: Int](self, low: Int, length: Int):
        var start = min(low, length - count)
        self.store(start, _sorted_runs[count](self.load[count](start)))

    @no_inline
    def sort_few(self, low: Int, high: Int, length: Int):
        """Sorts some neighbours along with them, which does those no harm: none can cross a partition."""
        if high - low > Self.batch:
            self.sort_window[2 * Self.batch](low, length)
        elif high - low > Self.batch // 2:
            self.sort_window[Self.batch](low, length)
        else:
            self.sort_window[Self.batch // 2](low, length)

    @no_inline
    def quicksort(self, var low: Int, high: Int, length: Int, var depth: Int):
        while high - low > 2 * Self.batch:
            if depth == 0:
                return _Sorter[Self.Number](self.data, _NaturalOrder[Self.Number]()).heapsort(low, high)
            depth -= 1
            var pivot = self.choose_pivot(low, high)
            var middle = self.partition(low, high, pivot)
            if middle > low:
                self.quicksort(low, middle, length, depth)
                low = middle
            else:
                # The pivot is the least, so it and all its equals are done in one more pass.
                low = high if pivot == Self.Number.MAX else self.partition(low, high, pivot + 1)
        self.sort_few(low, high, length)

    @always_inline
    def choose_pivot(self, low: Int, high: Int) -> Self.Number:
        var step = (high - low) // 9
        var first = low + (step >> 1)

        @always_inline
        def third(start: Int) {imm} -> Self.Number:
            return _median(self.load(start), self.load(start + 3 * step), self.load(start + 6 * step))

        return _median(third(first), third(first + step), third(first + 2 * step))

    @always_inline
    def deal(self, values: SIMD[Self.dtype, Self.lanes], pivot: Self.Number, mut left: Int, mut right: Int):
        """Puts what is less than the pivot at `left`, and the rest before `right`. Each has room for a whole vector."""
        comptime units = _units[Self.size]
        var is_less = values.lt(SIMD[Self.dtype, Self.lanes](fill=pivot))
        # Eight bits tell the lanes apart. Where a lane is two units, it is quickest to give it two.
        comptime marks = 8 if units == 8 else Self.lanes
        var flags: SIMD[DType.bool, 8]
        comptime if units == 8:
            flags = bitcast[_unit[Self.size], 8](-is_less.cast[Self.dtype]()).gt(Scalar[_unit[Self.size]].MAX >> 1)
        else:
            flags = __rebind[SIMD[DType.bool, 8]](is_less.join(SIMD[DType.bool, Self.lanes]()))
        var chosen = UInt8(mlir_value=__mlir_op.`simd.bitcast`[_type=UInt8._mlir_type](flags._mlir_value))
        ref table = global_constant[_arrangements[marks, units]()]()
        var positions = _Numbers[DType.uint8](__address_of(table)).load[units](Int(chosen) * units)
        var arranged = look_up(bitcast[_unit[Self.size], units](values), positions)
        self.store(left, bitcast[Self.dtype, Self.lanes](arranged))
        self.store(right - Self.lanes, bitcast[Self.dtype, Self.lanes](arranged))
        var count = Int(mlir_value=__mlir_op.`simd.popcount`(Int(chosen)._mlir_value)) // (marks // Self.lanes)
        left += count
        right += count - Self.lanes

    @no_inline
    def partition(self, low: Int, high: Int, pivot: Self.Number) -> Int:
        """Moves what is less than the pivot to the front, and says where that ends."""
        # A batch from each end is taken out, which leaves room to write in. One is then always read ahead.
        var room = Array[Self.Number, 3 * Self.batch](uninitialized=True)
        var aside = Self(__address_of(room))
        aside.store(0, self.load[Self.batch](low))
        var pending = self.load[Self.batch](high - Self.batch)
        var left, right = low, high
        var first, last = low + Self.batch, high - Self.batch
        while last - first >= Self.batch:
            # All bits are set if the left has less room. A branch would be mispredicted.
            var on_left = (first - left - (right - last)) >> 63
            last -= Self.batch & ~on_left
            var ahead = self.load[Self.batch](last + ((first - last) & on_left))
            first += Self.batch & on_left
            comptime for i in range(_BATCH):
                self.deal(pending.slice[Self.lanes, offset = i * Self.lanes](), pivot, left, right)
            pending = ahead

        # With the rest set aside too, the gap is as large as what remains. Whole vectors must come last.
        aside.store(Self.batch, pending)
        aside.store(2 * Self.batch, self.load[Self.batch](first))
        var remaining = right - left
        while remaining & (Self.lanes - 1) != 0:
            remaining -= 1
            var value = aside.load(remaining)
            self.store(left, value)
            self.store(right - 1, value)
            left += Int(value < pivot)
            right -= Int(value >= pivot)
        for at in range(0, remaining, Self.lanes):
            self.deal(aside.load[Self.lanes](at), pivot, left, right)
        _ = room^
        return left
