"""The parts list, from a board file."""

from collections.abc import Iterator

from band_it.board_files import Board
from band_it.output.table import Cell, csv_bytes

CHIP_NAMES = {
    "rp2": "Raspberry Pi Pico",
    "esp32": "ESP32 board",
    "esp32s3": "ESP32-S3 board",
    "esp32c3": "ESP32-C3 board",
}
OPTIONAL_BUTTONS = ("menu", "coin")

_CABINET = (
    ("Arcade button, 24 mm", 3, "In place of the holds' push buttons"),
    ("Arcade button, 30 mm", 1, "In place of spin's"),
    ("Lever microswitch", 1, "Optional: behind the coin slot"),
    ("M2 screw, 20 mm, with nut and spacer", 4, "For the Pico. The spacer is pico_standoff tall"),
    ("Plywood or stiff card, 3 mm, A4", 5, "And glue"),
)
_CASE = (
    (
        "Pico and screen with no pins soldered on",
        1,
        "In place of the breadboard's, which have pins",
    ),
    ("Switch, 6 x 6 mm, 9.5 mm tall", 3, "In place of the holds' push buttons"),
    ("Switch, 12 x 12 mm, with a round cap", 1, "In place of spin's"),
    ("Perforated board, 66 x 18 mm", 1, "For the switches"),
    ("Open holder for three AAA cells", 1, ""),
    ("Slide switch, SS12D00", 1, "From the battery's + to the diode"),
    ("Schottky diode, 1N5817", 1, "Its stripe goes to VSYS, pin 39"),
    ("M2 self-tapping screw, 5 mm", 10, "Lid, Pico and the switches' board"),
)


def screen_name(board: Board) -> str:
    display = board.displays[0]
    bus = ", I2C" if "i2c" in display else ", SPI" if "spi" in display else ""
    return f"{board.controller.upper()} screen, {board.width}x{board.height}{bus}"


def _electronics(board: Board) -> Iterator[tuple[str, int, str]]:
    settings = board.settings
    yield CHIP_NAMES[board.chip], 1, "With MicroPython 1.19 or later"
    yield screen_name(board), 1, "For 3.3 V"
    for optional in (False, True):
        names = [name for name in board.buttons if (name in OPTIONAL_BUTTONS) == optional]
        if count := sum(len(board.buttons[name]) for name in names):
            yield "Push button, normally open", count, "Optional: " * optional + ", ".join(names)
    if pulled := settings.get("PULLED_OUTSIDE"):
        yield "Resistor, 10 kΩ", len(pulled), "For pins with no pull of their own"
    if "PIEZO" in settings:
        yield "Passive piezo", 1, "Optional. Not an active buzzer, nor a coil speaker"
        yield "Resistor, 220 Ω", 1, "In series with the piezo"
    if lamps := settings.get("LAMPS"):
        yield "LED", len(lamps), "Optional"
        yield "Resistor, 330 Ω", len(lamps), "One for each LED"
    if "NEOPIXELS" in settings:
        yield "Strip of NeoPixels", 1, "Optional"
    yield "Breadboard and jumper wires", 1, ""
    yield "USB cable that carries data", 1, ""


def table(board: Board, cabinet: bool, case: bool) -> bytes:
    groups = {
        "breadboard": _electronics(board),
        "cabinet": _CABINET * cabinet,
        "case": _CASE * case,
    }
    rows: list[tuple[Cell, ...]] = [
        (part, count, use, note) for use, parts in groups.items() for part, count, note in parts
    ]
    return csv_bytes(("part", "count", "for", "note"), rows)
