"""A one-colour OLED, on I2C or SPI. oled_setup.py fills it in."""

from device.drivers import ticks_ms
from device.hardware import TICKS_MASK
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

    from device.drivers.slices import Slices

# One bytearray holds all that is sent. An I2C transfer opens with a control byte, and writevto
# would allocate to add it, so it goes in the byte before: a spare one, or a pixel already sent.
WINDOW_AT = const(1)
LIGHT_AT = const(8)
START_UP_AT = const(12)
START_UP_BYTES = const(31)
PIXELS_AT = const(44)

_COMMANDS = const(0x00)
_DATA = const(0x40)
_DISPLAY_OFF = const(0xAE)
_DISPLAY_ON = const(0xAF)
_SET_PAGE = const(0xB0)
_SET_COLUMN_HIGH = const(0x10)
_RETRY_MS = const(250)  # a jammed bus takes 50 ms to fail


class Oled:
    width: int
    height: int
    buffer: memoryview
    memory: bytearray
    slices: "Slices"
    bus: "Any"
    address: int
    dc: "Pin | None" = None
    cs: "Pin"
    first_column: int
    paged: bool  # it has no window, and must be told of each page
    longest_transfer: int
    colour = False
    stale = False
    failures = 0  # in a row; after any the panel may have lost power, and is started again
    _failed_at = 0

    def show(self, x: int, y: int, width: int, height: int) -> None:
        if self.failures > 1 and (ticks_ms() - self._failed_at) & TICKS_MASK < _RETRY_MS:
            self.stale = True
            return
        memory = self.memory
        column, page = x + self.first_column, y >> 3
        start, end = PIXELS_AT, PIXELS_AT + width * height // 8
        try:
            if self.failures:
                self.send(START_UP_AT, START_UP_BYTES, _COMMANDS)
            if self.paged:
                step = width
                memory[WINDOW_AT + 1] = column & 0xF
                memory[WINDOW_AT + 2] = _SET_COLUMN_HIGH | column >> 4
            else:
                step = self.longest_transfer
                memory[WINDOW_AT + 1] = column
                memory[WINDOW_AT + 2] = column + width - 1
                memory[WINDOW_AT + 4] = page
                memory[WINDOW_AT + 5] = page + (height >> 3) - 1
                self.send(WINDOW_AT, 6, _COMMANDS)
            while start < end:
                if self.paged:
                    memory[WINDOW_AT] = _SET_PAGE | page
                    self.send(WINDOW_AT, 3, _COMMANDS)
                    page += 1
                self.send(start, step if start + step < end else end - start, _DATA)
                start += step
            if self.failures:
                self.send(LIGHT_AT, 3, _COMMANDS)
                self.failures = 0
        except OSError:
            self.fail()

    def set_brightness(self, percent: int) -> None:
        self.memory[LIGHT_AT + 1] = max(1, percent * percent * 255 // 10000)
        self.memory[LIGHT_AT + 2] = _DISPLAY_ON if percent else _DISPLAY_OFF
        try:
            if not self.failures:
                self.send(LIGHT_AT, 3, _COMMANDS)
        except OSError:
            self.fail()

    def fail(self) -> None:
        self.stale = True
        self.failures = min(self.failures + 1, 2)
        self._failed_at = ticks_ms()

    def send(self, start: int, length: int, kind: int) -> None:
        if self.dc:
            data = self.slices.get(start, length)
            self.dc(1 if kind else 0)
            self.cs(0)
            self.bus.write(data)
            self.cs(1)
        else:
            self.memory[start - 1] = kind
            data = self.slices.get(start - 1, length + 1)
            # A byte that is not acknowledged raises nothing, and only shortens the count.
            if (self.bus.writeto(self.address, data) or len(data)) < len(data):
                raise OSError
