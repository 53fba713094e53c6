# test: run
# engines: native
# Numbers are printed and read as the C library does it.
from std.ffi import external_call
from std.memory import bitcast
from std.testing import assert_equal, assert_true

from draws import Draws


def c_text[format: StaticString](precision: Int, value: Scalar) -> String:
    var buffer = Array[Byte, 64](fill=0)
    _ = external_call["snprintf", Int32, num_fixed_args=3](buffer.unsafe_ptr(), 64, format.unsafe_ptr(), Int32(precision), value)
    return String(unsafe_from_utf8_ptr=buffer.unsafe_ptr())


def c_float(var text: String) -> Float64:
    return external_call["strtod", Float64](text.as_c_string_span(), 0)


def check_reading(text: String) raises:
    assert_equal(atof(text).to_bits(), c_float(text).to_bits(), text)


def check_float(value: Float64) raises:
    var text = String(value)
    check_reading(text)
    assert_equal(atof(text).to_bits(), value.to_bits(), text)
    var digits = String(text.split("e")[0]).replace(".", "").strip("-0").byte_length()
    if digits > 1:
        assert_true(c_float(c_text["%.*e"](digits - 2, value)) != value, text + " is not the shortest")


def main() raises:
    var draws = Draws(3)
    var digits = [String(digit) for digit in range(10)]
    for _ in range(30_000):
        var integer = Int(draws.bits()) >> draws.below(64)
        assert_equal(String(integer), c_text["%.*ld"](1, integer))
        assert_equal(String(UInt(integer)), c_text["%.*lu"](1, integer))
        assert_equal(atol(String(integer)), integer)

        var any = bitcast[DType.float64](draws.bits())
        if any - any == 0:
            check_float(any)
        check_float(Float64(integer))
        check_float(Float64(draws.below(100_000)) / 1000)
        var narrow = bitcast[DType.float32](UInt32(draws.bits()))
        if narrow - narrow == 0:
            assert_equal(Float32(atof(String(narrow))), narrow)

        var decimal = draws.text(digits, 1 + draws.below(12)) + "." + draws.text(digits, draws.below(14))
        check_reading(decimal)
        check_reading(String(decimal, "e", draws.below(700) - 360))
        # Halfway between two floats, and just past it.
        var halfway = String((1 << 53 | integer & ((1 << 53) - 1) | 1) << draws.below(9))
        check_reading(halfway)
        check_reading(halfway + ".0000000001")


# not on: wasi windows
