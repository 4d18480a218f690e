"""Paints in RGB565, and hands large reels to machine code where the board can compile it."""

from device.draw.looks import CLEAR, CREAM, PALETTE, TINTS
from device.draw.painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.draw.painter import Strip
    from device.draw.reel import Reel
    from device.draw.tile_copier import TileCopier
    from device.hardware import Panel


def bus_colour(rgb: bytes) -> int:
    """RGB565 with its bytes swapped: framebuf stores the low byte first, panels want the high."""
    value = (rgb[0] & 0xF8) << 8 | (rgb[1] & 0xFC) << 3 | rgb[2] >> 3
    return (value & 0xFF) << 8 | value >> 8


class ColourPainter(Painter):
    _format = "RGB565"
    _picture_format = "GS4_HMSB"
    _looks_at = 0

    def __init__(self, panel: "Panel", framebuf: "Any") -> None:
        super().__init__(panel, framebuf)
        self._colours = colours = [bus_colour(PALETTE[at : at + 3]) for at in range(0, 48, 3)]
        self._clear = colours[CLEAR]
        before, after = colours[:CREAM], colours[CREAM + 1 :]
        self._tints = [self._palette(before + [bus_colour(tint)] + after) for tint in TINTS]
        self.copier: TileCopier | None = None
        # Compiled once: an ESP32 never gets the memory of machine code back.
        self.expand: Any = None
        try:
            from device.draw.fast_blit import expand

            self.expand = expand
        except Exception:  # CPython and the browser have no viper, and each refuses in its own way
            pass

    def drop_pictures(self) -> None:
        self._pictures = {}
        if self.copier:
            self.copier.close()
            self.copier = None

    def send_reel(self, reel: "Reel", strips: "list[Strip]") -> None:
        top = strips[0][1]
        for x, y, width, height, slots in strips:
            if self.copier and len(slots) == 1:
                self.copier.copy(reel, 0, 2 * (top - y), 2 * width, 2 * height)
                self._panel.show(2 * x, 2 * y, 2 * width, 2 * height)
            else:
                self.send(x, y, width, height, slots, False)

    def _tiles(self, x: int, y: int, pitch: int, reel: "Reel") -> None:
        if not self.copier:
            if self._scale == 1 or not self.expand:
                Painter._tiles(self, x, y, pitch, reel)
                return
            from device.draw.tile_copier import TileCopier

            self.copier = TileCopier(self.expand, self._panel.buffer, self._scene, self._tints)
        self.copier.copy(reel, x, y, 2 * self._width, 2 * self._height)
