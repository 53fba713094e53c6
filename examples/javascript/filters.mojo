"""An image filter for a canvas. `main.js` imports this file."""

from std.math import sqrt


@export
def ink(pixels: Span[mut=True, UInt8, _], width: Int32, strength: Float32) raises:
    """Darkens the edges of an RGBA image, in place, as if they were drawn in ink."""
    var row = Int(width)
    if row <= 0 or len(pixels) % (4 * row) != 0:
        raise Error(t"{len(pixels)} bytes are no image of width {width}")
    var colors = pixels.unsafe_ptr()
    var light = List[Float32](capacity=len(pixels) // 4)
    for at in range(0, len(pixels), 4):
        var color = colors.unsafe_load[width=4](at).cast[DType.float32]()
        light.append((color * SIMD[DType.float32, 4](0.3, 0.59, 0.11, 0)).reduce_add() / 255)
    for at in range(row + 1, len(light) - row - 1):
        if at % row == 0 or at % row == row - 1:
            continue
        var across = light[at + 1] - light[at - 1]
        var down = light[at + row] - light[at - row]
        var kept = max(1 - strength * sqrt(across * across + down * down), 0)
        var color = colors.unsafe_load[width=4](4 * at).cast[DType.float32]()
        colors.unsafe_store(4 * at, (color * SIMD[DType.float32, 4](kept, kept, kept, 1)).cast[DType.uint8]())
