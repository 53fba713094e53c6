"""SIMD. Eight points of the Mandelbrot set take their steps together."""

comptime Lanes = SIMD[DType.float32, 8]
comptime SHADES: StaticString = " .:-=+*#%@"


def steps_to_escape(x: Lanes, y: Lanes) -> SIMD[DType.int32, 8]:
    var real, imaginary = x, y
    var steps = SIMD[DType.int32, 8](0)
    for _ in range(27):
        var is_inside = (real * real + imaginary * imaginary).le(4)
        steps += is_inside.cast[DType.int32]()
        real, imaginary = (
            real * real - imaginary * imaginary + x,
            2 * real * imaginary + y,
        )
    return steps


def main():
    comptime offsets = Lanes(0, 1, 2, 3, 4, 5, 6, 7)
    for row in range(21):
        var line = String()
        for column in range(0, 56, 8):
            var x = (offsets + Float32(column)) / 20 - 2.1
            var steps = steps_to_escape(x, Lanes(Float32(row - 10) / 9))
            for lane in range(8):
                line += SHADES[byte = Int(steps[lane]) // 3]
        print(line)
