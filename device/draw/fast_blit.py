"""The one loop that needs machine code. It ships as source, so the board compiles its own."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    ptr8: Any
    ptr32: Any

# The fields of `box`, as in tile_copier.py. Imported, they would be looked up at every use.
_TILE_X = const(0)
_TILE_Y = const(1)
_TILE_WIDTH = const(2)
_TILE_HEIGHT = const(3)
_STRIP_WIDTH = const(4)
_STRIP_HEIGHT = const(5)


@micropython.viper
def expand(target: ptr32, source: ptr8, pairs: ptr32, box: ptr32):  # type: ignore[no-untyped-def]
    # Draws as much of a tile as lies in the strip. Each of its bytes becomes a pair of pixels.
    # A 64-bit port reads ptr32 as unsigned, so x and y get their signs back from the low half.
    x = (((box[_TILE_X] + 0x8000) & 0xFFFF) - 0x8000) >> 1
    top = ((box[_TILE_Y] + 0x8000) & 0xFFFF) - 0x8000
    row_bytes = box[_TILE_WIDTH] >> 1
    strip_pairs = box[_STRIP_WIDTH] >> 1
    first = 0 - x if x < 0 else 0
    last = strip_pairs - x if x + row_bytes > strip_pairs else row_bytes
    y = top if top > 0 else 0
    bottom = top + box[_TILE_HEIGHT]
    if bottom > box[_STRIP_HEIGHT]:
        bottom = box[_STRIP_HEIGHT]
    strip_at = int(target) + 4 * (y * strip_pairs + x + first)
    tile_at = int(source) + (y - top) * row_bytes + first
    while y < bottom:
        target = ptr32(strip_at)
        source = ptr8(tile_at)
        end = tile_at + last - first
        while int(source) + 7 <= end:
            target[0] = pairs[source[0]]
            target[1] = pairs[source[1]]
            target[2] = pairs[source[2]]
            target[3] = pairs[source[3]]
            target[4] = pairs[source[4]]
            target[5] = pairs[source[5]]
            target[6] = pairs[source[6]]
            target = ptr32(int(target) + 28)
            source = ptr8(int(source) + 7)
        while int(source) < end:
            target[0] = pairs[source[0]]
            target = ptr32(int(target) + 4)
            source = ptr8(int(source) + 1)
        strip_at += 4 * strip_pairs
        tile_at += row_bytes
        y += 1
