"""A colour panel on SPI, whose controller takes the usual MIPI commands. tft_setup.py fills it in.

The methods keep few locals, because MicroPython takes a frame of over 11 words from the heap.
"""

from struct import pack_into
from time import sleep_ms

from device.drivers import ticks_ms
from device.hardware import TICKS_MASK
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from machine import PWM, SPI, Pin

    from device.drivers.slices import Slices

_SLEEP_IN = b"\x10"
_SLEEP_OUT = b"\x11"
_DISPLAY_OFF = b"\x28"
_DISPLAY_ON = b"\x29"
_COLUMNS = b"\x2a"
_ROWS = b"\x2b"
_WRITE_PIXELS = b"\x2c"
_REST_MS = const(120)  # after sleep-in or sleep-out, for the supplies to settle
_FAINTEST_DUTY = const(300)


class Tft:
    width: int
    height: int
    buffer: memoryview
    slices: "Slices"
    spi: "SPI"
    cs: "Callable[[int], object]"
    dc: "Pin"
    backlight: "PWM | None" = None
    first_column: int
    first_row: int
    span: bytearray
    colour = True
    stale = False
    _awake = False
    _lit = False
    _resting_since: "int | None" = None
    _next_strip = -1  # the x, y and width of a strip that would carry on from the last

    def show(self, x: int, y: int, width: int, height: int) -> None:
        strip = x << 20 | width << 10 | y
        if strip != self._next_strip:
            self._open_window(x, y, width)
        self._next_strip = strip + height
        self._send_pixels(width * height)

    def set_brightness(self, percent: int) -> None:
        if percent and not self._lit:
            self.set_awake(True)
            self.command(_DISPLAY_ON)
        self._lit = percent > 0
        if self.backlight:
            duty = max(_FAINTEST_DUTY, percent * percent * 65535 // 10000)
            self.backlight.duty_u16(duty if percent else 0)
        if not percent and self._awake:
            self.command(_DISPLAY_OFF)
            self.set_awake(False)

    def set_awake(self, awake: bool) -> None:
        if awake != self._awake:
            self.command(_SLEEP_OUT if awake else _SLEEP_IN)
            self._awake = awake
            self._resting_since = ticks_ms()

    def command(self, code: bytes) -> None:
        """Leaves the panel selected and taking data."""
        if self._resting_since is not None:
            rested = (ticks_ms() - self._resting_since) & TICKS_MASK
            sleep_ms(max(0, _REST_MS + 1 - rested))
            self._resting_since = None
        self._next_strip = -1
        self.cs(1)  # starts the count of bits afresh, in case noise has upset it
        self.dc(0)
        self.cs(0)
        self.spi.write(code)
        self.dc(1)

    def _send_pixels(self, count: int) -> None:
        self.spi.write(self.slices.get(0, 2 * count))

    def _open_window(self, x: int, y: int, width: int) -> None:
        """It runs to the bottom of the panel, so that more strips can follow."""
        self.command(_COLUMNS)
        x += self.first_column
        pack_into(">HH", self.span, 0, x, x + width - 1)
        self.spi.write(self.span)
        self.dc(0)
        self.spi.write(_ROWS)
        self.dc(1)
        pack_into(">HH", self.span, 0, self.first_row + y, self.first_row + self.height - 1)
        self.spi.write(self.span)
        self.dc(0)
        self.spi.write(_WRITE_PIXELS)
        self.dc(1)
