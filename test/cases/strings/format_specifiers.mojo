# test: run
# out: [   3.14] [00ff] [1,234,567] [**3.14***]   2   ab|3.14159|     0.1|   [1, 2, 3]|0b11001000
# out:    3.14 00ff 1,234,567      'a'    1|
# out: 1.235e+03    42|42   |25.6%
# out: -80 340_282_366_920_938_463_463_374_607_431_768_211_455
# out: the format specifier 'd' cannot be used here: the value is not an integer


def main() raises:
    var x = 3.14159
    var w = 9
    var xs: List = [1, 2, 3]
    print(t"[{x:>7.2f}] [{255:04x}] [{1234567:,}] [{x:*^{w}.{2}f}] {len(xs[0:2]):3}", end=" ")
    print(t"{'ab':>4}|{x:}|{Float32(0.1):8}|{xs:>12}|{UInt8(200):#b}")
    print("{:>7.2f} {:04x} {:,} {!r:>8} {:{}}|".format(x, 255, 1234567, "a", 1, 4))
    comptime early = "{:.3e}".format(1234.5678)
    print(early, String("{0:5}|{0:<5}|{1:.1%}").format(42, 0.256))
    print(t"{Int8.MIN:x} {UInt128.MAX:_}")
    try:
        _ = String("{:d}").format(x)
    except error:
        print(error)
