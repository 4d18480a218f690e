"""Starts a colour panel. What differs between controllers is in the file named after each."""

from time import sleep_ms

from device.drivers import ticks_diff, ticks_ms
from device.drivers.bus_setup import open_spi, output, pulse_reset, quiet_pwm, spi_mode
from device.drivers.slices import Slices
from device.drivers.tft import Tft
from device.hardware import STRIP_BYTES
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_AFTER_RESET_MS = const(150)
_NOTHING = b"\x00"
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


def reset(display: "dict[str, Any]", ram: "tuple[int, int]", corner: "tuple[int, int]") -> Tft:
    """`ram` is the controller's columns and rows, and `corner` where the unturned glass starts."""
    panel = Tft()
    panel.slices = Slices(bytearray(STRIP_BYTES), 24)
    panel.buffer = panel.slices.whole
    panel.span = bytearray(4)
    panel.width, panel.height = display["width"], display["height"]
    x, y = _offsets(display, ram, corner)
    panel.first_column = display.get("column_offset", x)
    panel.first_row = display.get("row_offset", y)

    panel.spi = open_spi(display)
    # With no select pin, `int` takes the level and does nothing, and keeps no set-up code alive.
    panel.cs = output(display["cs"], 1) if "cs" in display else int
    panel.dc = output(display["dc"], 0)
    if spi_mode(display):
        panel.spi.write(_NOTHING)  # an RP2040's clock may not rest high until it has sent a byte
    if "backlight" in display:
        panel.backlight = quiet_pwm(display["backlight"])
    if "reset" in display:
        pulse_reset(display["reset"])
    else:
        panel.command(_SOFT_RESET)
    return panel


def tune(
    panel: Tft,
    display: "dict[str, Any]",
    reset_at: int,
    tuning: "Sequence[bytes]",
    invert: bool = False,
    bgr: bool = False,
    mirrored: bool = False,
) -> None:
    """Each line of `tuning` is a command, then its arguments. The flags describe the usual glass.

    The board file overrules all but `mirrored`, which is for glass wired from right to left.
    """
    if "tuning" in display:
        tuning = [bytes(int(byte, 16) for byte in line.split()) for line in display["tuning"]]
    access = _TURNS[display.get("rotation", 0)] ^ (_MIRROR_COLUMNS if mirrored else 0)
    lines = list(tuning) + [
        b"\x3a\x55",  # 16 bits a pixel
        bytes((0x36, access | (_BGR if display.get("bgr", bgr) else 0))),
        b"\x21" if display.get("invert", invert) else b"\x20",
    ]
    sleep_ms(max(0, _AFTER_RESET_MS + 1 - ticks_diff(ticks_ms(), reset_at)))
    for line in lines:
        panel.command(line[:1])
        if len(line) > 1:
            panel.spi.write(line[1:])
    panel.set_awake(True)  # the firmware loads while it rests


def _offsets(
    display: "dict[str, Any]", ram: "tuple[int, int]", corner: "tuple[int, int]"
) -> "tuple[int, int]":
    """Mirroring counts from the RAM's far end, which the glass may not reach."""
    turn = _TURNS[display.get("rotation", 0)]
    columns, rows = display["width"], display["height"]
    if turn & _SWAP_AXES:
        columns, rows = rows, columns
    column = ram[0] - columns - corner[0] if turn & _MIRROR_COLUMNS else corner[0]
    row = ram[1] - rows - corner[1] if turn & _MIRROR_ROWS else corner[1]
    return (row, column) if turn & _SWAP_AXES else (column, row)
