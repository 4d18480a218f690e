"""A panel whose glass is an array."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from device.hardware import STRIP_BYTES
from device.settings import CHOICES

TRUE_COLOUR_BRIGHTNESS = CHOICES["brightness"][0]  # that of a new device


def _rgb_of_every_word() -> NDArray[np.uint8]:
    """Each channel's top bits are repeated below it, so that full scale becomes 255."""
    word = np.arange(0x10000)
    red, green, blue = word >> 11, word >> 5 & 63, word & 31
    channels = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    return np.stack(channels, axis=1).astype(np.uint8)


RGB_OF_WORD = _rgb_of_every_word()


class MemoryPanel:
    """The `Panel` of device/hardware.py. `pixels` holds RGB565; mono is white on black."""

    def __init__(self, width: int, height: int, colour: bool) -> None:
        self.width = width
        self.height = height
        self.colour = colour
        self.buffer = memoryview(bytearray(STRIP_BYTES if colour else width * ((height + 7) // 8)))
        self.stale = False
        self.pixels = np.zeros((height, width), np.uint16)
        self.brightness = 0
        self.updates = 0  # goes up with every rectangle
        self.bytes_sent = 0

    def show(self, x: int, y: int, width: int, height: int) -> None:
        inside = 0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height
        if not inside or (not self.colour and (y % 8 or height % 8)):
            raise ValueError(f"no panel takes the rectangle {x}, {y}, {width}, {height}")
        target = self.pixels[y : y + height, x : x + width]
        if self.colour:
            target[...] = np.ndarray((height, width), ">u2", self.buffer)
            self.bytes_sent += width * height * 2
        else:
            pages = np.ndarray((height // 8, width), np.uint8, self.buffer)
            target[...] = np.unpackbits(pages, axis=0, bitorder="little") * np.uint16(0xFFFF)
            self.bytes_sent += pages.size
        self.updates += 1

    def set_brightness(self, percent: int) -> None:
        self.brightness = percent

    def rgb(self) -> NDArray[np.uint8]:
        """Rows of (red, green, blue), whatever the brightness."""
        return RGB_OF_WORD.take(self.pixels, axis=0)

    def as_seen(self) -> NDArray[np.uint8]:
        """Dimmed as an eye sees a backlight: half the light looks far more than half as bright."""
        gain = (self.brightness / TRUE_COLOUR_BRIGHTNESS) ** 0.25
        if gain == 1:
            return self.rgb()
        levels = np.array([min(int(level * gain), 255) for level in range(256)], np.uint8)
        return levels[self.rgb()]

    def picture(self) -> Image.Image:
        return Image.fromarray(self.rgb())
