"""Starts an OLED. What differs between controllers is in the file named after each."""

from time import sleep_ms

from device.drivers import ticks_ms
from device.drivers.bus_setup import open_i2c, open_spi, output, pulse_reset
from device.drivers.oled import LIGHT_AT, PIXELS_AT, START_UP_AT, START_UP_BYTES, WINDOW_AT, Oled
from device.drivers.slices import Slices
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOTHING = b"\xe3"
_OWN_RESET_MS = const(100)  # a module with no reset pin has a capacitor for one
_LONGEST_TRANSFER = const(256)  # 23 ms at 100 kHz, where the port gives up after 50


def bring_up(
    display: "dict[str, Any]",
    hard_interrupts: bool,
    tuning: bytes,
    first_column: int,
    paged: bool = False,
    reset_ms: int = 20,
) -> Oled:
    """`tuning` is up to 19 bytes of commands. A reset lasts `reset_ms`, and so does the rest."""
    panel = Oled()
    panel.width, panel.height = display["width"], display["height"]
    panel.first_column = display.get("column_offset", first_column)
    panel.paged, panel.longest_transfer = paged, _LONGEST_TRANSFER
    if "spi" in display:
        panel.bus = open_spi(display)
        panel.cs, panel.dc = output(display["cs"], 1), output(display["dc"], 0)
    else:
        panel.bus = open_i2c(display)
        panel.address = display["address"]
        if not hard_interrupts:
            # Buttons are seen only between transfers, so keep those to 3 ms.
            panel.longest_transfer = min(_LONGEST_TRANSFER, display["hertz"] // 3125)

    memory = panel.memory = bytearray(PIXELS_AT + panel.width * panel.height // 8)
    memory[WINDOW_AT : WINDOW_AT + 6] = b"\x21\x00\x00\x22\x00\x00"  # columns, pages
    memory[LIGHT_AT : LIGHT_AT + 3] = b"\x81\x01\xae"  # contrast, off
    commands = _start_up(display) + tuning
    # The padding leads, to stand in for the arguments of a command that a fault cut short.
    padding = _NOTHING * (START_UP_BYTES - len(commands))
    memory[START_UP_AT : START_UP_AT + START_UP_BYTES] = padding + commands
    panel.slices = Slices(memory, 40 if paged else 16)
    panel.buffer = panel.slices.whole[PIXELS_AT:]

    if "reset" in display:
        pulse_reset(display["reset"], reset_ms)
        sleep_ms(reset_ms)
    else:
        sleep_ms(max(0, _OWN_RESET_MS - ticks_ms()))
    try:
        panel.send(START_UP_AT, START_UP_BYTES, 0)
    except OSError:
        print("Band-It: no display answers at", hex(panel.address), "- check SDA, SCL and power")
        panel.fail()
    return panel


def _start_up(display: "dict[str, Any]") -> bytes:
    commands = bytes((0xAE, 0xA8, display["height"] - 1))  # off; rows
    commands += b"\xd3\x00\x40\xda\x12"  # no offset; start at line 0; alternate row wiring
    commands += b"\xa0\xc0" if display.get("rotation") else b"\xa1\xc8"
    return commands + b"\xa4\xa6"  # show the RAM, not inverted
