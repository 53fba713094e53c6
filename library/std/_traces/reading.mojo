"""Reading the tables of a running program."""

from std.collections.string._bytes import _Address
from std.sys.info import size_of


@always_inline
def peek[dtype: DType = DType.int](address: Int) -> Int:
    return _Address(integer=address).load[dtype, 1](0).cast[DType.int]()


@fieldwise_init
struct Cursor(TrivialRegisterPassable):
    var at: Int

    @always_inline
    def take[dtype: DType](mut self) -> Int:
        self.at += size_of[Scalar[dtype]]()
        return peek[dtype](self.at - size_of[Scalar[dtype]]())

    @no_inline
    def varying(mut self, *, is_signed: Bool = False) -> Int:
        """A number in LEB128."""
        var value = 0
        var shift = 0
        while True:
            var byte = self.take[DType.uint8]()
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value - (1 << shift) if is_signed and byte >= 0x40 else value
