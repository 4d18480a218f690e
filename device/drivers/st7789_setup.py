"""Starts an ST7789."""

from time import sleep_ms

from device.drivers import ticks_diff, ticks_ms
from device.drivers.bus_setup import open_spi, output, pulse_reset, quiet_pwm
from device.drivers.slices import Slices
from device.drivers.st7789 import St7789
from device.hardware import STRIP_BYTES
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RAM_ROWS = const(320)
_AFTER_RESET_MS = const(150)
_SOFT_RESET = b"\x01"

_MIRROR_ROWS = const(0x80)
_MIRROR_COLUMNS = const(0x40)
_SWAP_AXES = const(0x20)
_BGR = const(0x08)
_TURNS = {
    0: 0,
    90: _SWAP_AXES | _MIRROR_COLUMNS,
    180: _MIRROR_ROWS | _MIRROR_COLUMNS,
    270: _SWAP_AXES | _MIRROR_ROWS,
}

# Each is a command, then its arguments. Waveshare and Pimoroni agree on these values.
_TUNING = (
    b"\x3a\x05",  # 16 bits a pixel
    b"\xb2\x0c\x0c\x00\x33\x33",  # porches
    b"\xc0\x2c",  # how the glass is wired
    b"\xc2\x01",  # take the next two voltages from commands
    b"\xc3\x12",
    b"\xc4\x20",
    b"\xc6\x0f",  # 60 Hz
    b"\xd0\xa4\xa1",  # supplies
)
_GAMMA_BY_WIDTH = {
    240: (
        b"\xe0\xd0\x04\x0d\x11\x13\x2b\x3f\x54\x4c\x18\x0d\x0b\x1f\x23",
        b"\xe1\xd0\x04\x0c\x11\x13\x2c\x3f\x44\x51\x2f\x1f\x1f\x20\x23",
    ),
    320: (
        b"\xe0\xd0\x08\x11\x08\x0c\x15\x39\x33\x50\x36\x13\x14\x29\x2d",
        b"\xe1\xd0\x08\x10\x08\x06\x06\x39\x44\x51\x0b\x16\x14\x2f\x31",
    ),
}


def reset(display: "dict[str, Any]") -> St7789:
    """The panel needs a while to get over this. Do something else, then call `configure`."""
    panel = St7789()
    panel.slices = Slices(bytearray(STRIP_BYTES), 24)
    panel.buffer = panel.slices.whole
    panel.span = bytearray(4)
    panel.width, panel.height = display["width"], display["height"]
    # The RAM is 240x320. With its rows mirrored, a shorter panel is at the far end of them.
    turn = _TURNS[display.get("rotation", 0)]
    unused = _RAM_ROWS - max(panel.width, panel.height) if turn & _MIRROR_ROWS else 0
    panel.first_column, panel.first_row = (unused, 0) if turn & _SWAP_AXES else (0, unused)

    panel.spi = open_spi(display)
    panel.cs, panel.dc = output(display["cs"], 1), output(display["dc"], 1)
    if "backlight" in display:
        panel.backlight = quiet_pwm(display["backlight"])
    if "reset" in display:
        pulse_reset(display["reset"])
    else:
        panel.command(_SOFT_RESET)
    return panel


def configure(panel: St7789, display: "dict[str, Any]", reset_at: int) -> None:
    sleep_ms(max(0, _AFTER_RESET_MS + 1 - ticks_diff(ticks_ms(), reset_at)))
    turn = _TURNS[display.get("rotation", 0)]
    own = (
        bytes((0x36, turn | (_BGR if display.get("bgr") else 0))),
        bytes((0xB7, display.get("gate", 0x35))),
        bytes((0xBB, display.get("vcom", 0x20))),
        b"\x21" if display.get("invert", True) else b"\x20",  # IPS glass needs inverting
    )
    for line in _TUNING + _GAMMA_BY_WIDTH[panel.width] + own:
        panel.command(line[:1])
        if len(line) > 1:
            panel.spi.write(line[1:])
    panel.set_awake(True)  # the firmware loads while it rests
