# test: run
# flags: --language 1.0.0b1
from std.builtin.device_passable import DevicePassable
from std.logger import Level
from std.memory import memcpy
from std.time import monotonic, perf_counter_ns


@fieldwise_init
struct Extent(DevicePassable, ImplicitlyCopyable):
    comptime device_type: AnyType = Self
    var size: Int32

    def _to_device_type(self, target: MutOpaquePointer[_]):
        target.bitcast[Self]()[] = self

    @staticmethod
    def get_type_name() -> String:
        return "Extent"


def stamp() -> UInt:
    return perf_counter_ns() ^ (monotonic() << 32)


def infinity[dtype: DType]() -> Scalar[dtype]:
    return rebind[Scalar[dtype]](__mlir_attr.`#pop.simd<"-inf"> : !pop.scalar<f32>`)


def main():
    print(stamp() > 0, infinity[DType.float32](), Level._from_str("info"))  # out: True -inf INFO
    var numbers = [1, 2]
    var copy: Optional[UnsafePointer[Int, MutAnyOrigin]] = alloc[Int](2)
    memcpy(dest=copy, src=numbers.unsafe_ptr(), count=2)
    copy.value()[0] = 7
    memcpy(dest=numbers.unsafe_ptr(), src=copy, count=2)
    print(numbers)  # out: [7, 2]
    print(not copy.value())  # out: False
    copy.value().free()
