"""`framebuf` in viper, for the packaged unix port of MicroPython 1.19, which was built without it.

It takes only what 1.19's own takes. Viper is compiled where it runs, so this stays as source.
"""

# ruff: noqa: F821
from array import array

import micropython

MONO_VLSB, RGB565, GS4_HMSB = 0, 1, 2
_NO_KEY = 0x10000  # above every colour
# Viper takes four arguments, so the others go here: layout, stride, first x, count, y and key.
_span = array("I", range(6))
_row = array("H", bytes(2048))
_colours = array("H", range(16))


@micropython.viper
def _read(span: ptr32, pixels: ptr8, row: ptr16):
    layout = span[0]
    y = span[4]
    for place in range(span[3]):
        x = span[2] + place
        at = y * span[1] + x
        if layout == 0:
            row[place] = pixels[(y >> 3) * span[1] + x] >> (y & 7) & 1
        elif layout == 1:
            row[place] = pixels[2 * at] | pixels[2 * at + 1] << 8
        else:
            row[place] = pixels[at >> 1] >> (4 - 4 * (x & 1)) & 15


@micropython.viper
def _write(span: ptr32, pixels: ptr8, row: ptr16):
    layout = span[0]
    y = span[4]
    for place in range(span[3]):
        colour = row[place]
        x = span[2] + place
        at = y * span[1] + x
        if colour == span[5]:
            continue
        if layout == 0:
            at = (y >> 3) * span[1] + x
            pixels[at] = pixels[at] & (255 ^ 1 << (y & 7)) | int(colour != 0) << (y & 7)
        elif layout == 1:
            pixels[2 * at] = colour
            pixels[2 * at + 1] = colour >> 8
        else:
            shift = 4 - 4 * (x & 1)
            pixels[at >> 1] = pixels[at >> 1] & (0xF0 >> shift) | (colour & 15) << shift


@micropython.viper
def _look_up(row: ptr16, count: int, colours: ptr16):
    for place in range(count):
        row[place] = colours[row[place] & 15]


class FrameBuffer:
    def __init__(self, pixels, width, height, layout, stride=None):
        stride = width if stride is None else stride
        self._stride = stride + (stride & 1 if layout == GS4_HMSB else 0)
        self._pixels, self._width, self._height, self._layout = pixels, width, height, layout

    def fill(self, colour):
        self.fill_rect(0, 0, self._width, self._height, colour)

    def fill_rect(self, x, y, width, height, colour):
        left, count, lines = self._clip(x, y, width, height)
        for place in range(count):
            _row[place] = colour & 0xFFFF
        for line in lines:
            self._copy(_write, left, count, line, _row)

    def pixel(self, x, y, colour=None):
        if colour is not None:
            self.fill_rect(x, y, 1, 1, colour)
        elif 0 <= x < self._width and 0 <= y < self._height:
            self._copy(_read, x, 1, y, _row)
            return _row[0]
        return None

    def blit(self, source, x, y, key=-1, palette=None):
        left, count, lines = self._clip(x, y, source._width, source._height)
        if palette:
            palette._copy(_read, 0, min(palette._width, 16), 0, _colours)
        for line in lines:
            source._copy(_read, left - x, count, line - y, _row)
            if palette:
                _look_up(_row, count, _colours)
            self._copy(_write, left, count, line, _row, _NO_KEY if key < 0 else key)

    def _clip(self, x, y, width, height):
        """The first column, how many there are, and the lines."""
        left = max(x, 0)
        count = max(0, min(x + width, self._width) - left)
        return left, count, range(max(y, 0), min(y + height, self._height) if count else 0)

    def _copy(self, way, x, count, y, row, key=_NO_KEY):
        _span[0], _span[1], _span[2] = self._layout, self._stride, x
        _span[3], _span[4], _span[5] = count, y, key
        way(_span, self._pixels, row)
