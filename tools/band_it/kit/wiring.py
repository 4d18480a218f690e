"""The wiring picture, drawn from the board file so that it cannot go stale."""

import itertools
from html import escape
from typing import NamedTuple

from band_it.board_files import Board
from band_it.board_files.chips import PICO_HEADER
from band_it.kit.parts import CHIP_NAMES, OPTIONAL_BUTTONS, screen_name
from band_it.output.text import plain

_SCREEN_LABELS = {"sck": "SCK", "mosi": "MOSI", "reset": "RES", "backlight": "LED"}
_COLOURS = ("#1c7ed6", "#e8890c", "#2f9e44", "#9c36b5", "#0c8599", "#c2255c", "#846358")
_BLACK, _RED, _GREY = "#212529", "#e03131", "#868e96"
_WIDTH, _MIDDLE, _HALF_BOARD, _PITCH, _LANE = 1120, 560, 105, 38, 11
_PART_AT, _RAIL_AT = 300, 530  # from the middle


class Pin(NamedTuple):
    name: str
    side: int  # -1 for the left
    y: int
    number: int | None  # on the header

    def out(self, distance: float = _HALF_BOARD) -> float:
        return _MIDDLE + self.side * distance


class _Drawing:
    def __init__(self) -> None:
        self.items: list[str] = []

    def text(
        self,
        x: float,
        y: float,
        words: str,
        anchor: str = "middle",
        size: int = 14,
        fill: str = _BLACK,
    ) -> None:
        style = f'text-anchor="{anchor}" font-size="{size}" fill="{fill}"'
        self.items.append(
            f'<text x="{x}" y="{y + size / 3:.0f}" {style}>{escape(plain(words))}</text>'
        )

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, edge: str = "none"
    ) -> None:
        """Centred on x and y."""
        place = f'x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}"'
        self.items.append(f'<rect {place} rx="4" fill="{fill}" stroke="{edge}"/>')

    def dot(self, x: float, y: float, radius: float, fill: str) -> None:
        self.items.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>')

    def wire(self, colour: str, *points: tuple[float, float], name: str = "") -> None:
        path = " ".join(f"{x},{y}" for x, y in points)
        look = f'fill="none" stroke="{colour}" stroke-width="3.5" stroke-linejoin="round"'
        self.items.append(
            f'<polyline points="{path}" {look}><title>{escape(name)}</title></polyline>'
        )


def _header(board: Board, uses: dict[str, str], top: int) -> list[Pin]:
    """A Pico as it is. Other boards differ, so only the pins in use are shown."""
    names = PICO_HEADER.split()
    if board.chip == "rp2" and uses.keys() <= set(names):
        rows = [*range(20), *range(19, -1, -1)]
        return [
            Pin(name, 1 if at >= 20 else -1, top + rows[at] * _PITCH, at + 1)
            for at, name in enumerate(names)
        ]
    left = ["GND", "3V3", *(name for name in uses if uses[name].startswith("display"))]
    right = [*(name for name in uses if name not in left), "GND"]
    return [
        Pin(name, side, top + row * _PITCH, None)
        for side, column in ((-1, left), (1, right))
        for row, name in enumerate(column)
    ]


def _draw_board(page: _Drawing, board: Board, pins: list[Pin], used: set[Pin]) -> None:
    top, bottom = min(pin.y for pin in pins) - 26, max(pin.y for pin in pins) + 46
    page.box(_MIDDLE, (top + bottom) / 2, 2 * _HALF_BOARD + 20, bottom - top, "#1b6e3c")
    if pins[0].number:
        page.box(_MIDDLE, top + 8, 50, 36, "#ced4da", _GREY)
        page.text(_MIDDLE, top + 8, "USB", size=13)
    page.text(_MIDDLE, bottom - 16, CHIP_NAMES[board.chip], fill="white")
    for pin in pins:
        page.dot(pin.out(), pin.y, 8, "#ffd43b" if pin in used else "#74a686")
        page.text(pin.out(), pin.y, str(pin.number or ""), size=10)
        anchor, ink = "start" if pin.side < 0 else "end", "white" if pin in used else "#8fbc9f"
        page.text(pin.out(_HALF_BOARD - 14), pin.y, pin.name, anchor, fill=ink)


def _draw_screen(page: _Drawing, board: Board, wires: list[tuple[str, Pin]]) -> None:
    """Its pins are in the order that lets no two of its wires cross."""
    wires = sorted(wires, key=lambda wire: (wire[1].side, wire[1].side * wire[1].y))
    width, edge = max(270, 56 * len(wires)), 200
    page.box(_MIDDLE, edge - 58, width, 116, "#1864ab")
    page.box(_MIDDLE, edge - 72, width - 30, 68, "#101113")
    page.text(_MIDDLE, edge - 72, screen_name(board), fill="#a5d8ff")
    colours = itertools.cycle(_COLOURS)
    for place, (label, pin) in enumerate(wires):
        x = _MIDDLE + (place - (len(wires) - 1) / 2) * 52
        nearer = sum(other.side == pin.side and other.y < pin.y for _, other in wires)
        lane, level = pin.out(_HALF_BOARD + 26 + nearer * _LANE), 296 - nearer * _LANE
        colour = {"GND": _BLACK, "VCC": _RED}.get(label) or next(colours)
        route = (pin.out(), pin.y), (lane, pin.y), (lane, level), (x, level), (x, edge)
        page.wire(colour, *route, name=f"screen {label} to {pin.name}")
        page.dot(x, edge - 4, 7, "#ffd43b")
        page.text(x, edge - 22, label, size=13, fill="white")


def _draw_part(page: _Drawing, board: Board, pin: Pin, number: int, job: str) -> bool:
    """In a row with its pin. Returns whether it goes on to ground."""
    kind, _, name = job.partition(" ")
    high = number in board.settings.get("PRESSED_HIGH", ())
    grounded = kind in ("piezo", "lamp") or (kind == "button" and not high)
    colour = {"button": _COLOURS[2], "piezo": _COLOURS[3], "lamp": _COLOURS[1]}.get(kind, _GREY)
    x, y = pin.out(_PART_AT), pin.y
    page.wire(colour, (pin.out(), y), (x, y), name=f"{job} to {pin.name}")
    if grounded:
        page.wire(_BLACK, (x, y), (pin.out(_RAIL_AT), y))
        page.dot(pin.out(_RAIL_AT), y, 5, _BLACK)
    if kind == "button":
        words = name + " (optional)" * (name in OPTIONAL_BUTTONS) + ", other leg to 3V3" * high
        if number in board.settings.get("PULLED_OUTSIDE", ()):
            words += f"; 10 kΩ from pin to {'GND' if high else '3V3'}"
        page.box(x, y, 30, 30, "#495057")
        page.dot(x, y, 10, _RED if name == "spin" else "#4dabf7")
    elif grounded:
        words = "piezo (optional)" if kind == "piezo" else f"{name} LED (optional)"
        page.box(pin.out(_PART_AT - 62), y, 50, 18, "#f3d9a4", _GREY)
        page.text(pin.out(_PART_AT - 62), y, "220 Ω" if kind == "piezo" else "330 Ω", size=12)
        page.dot(x, y, 15 if kind == "piezo" else 11, _BLACK if kind == "piezo" else "#fcc419")
        page.dot(x, y, 3, "white")
        page.text(pin.out(_PART_AT - 22), y - 12, "+" * (kind == "lamp"))
    else:
        words = {
            "link tx": "partner's RX (optional)",
            "link rx": "partner's TX; join a GND too",
            "lamps": "NeoPixels' DIN; + to 3V3, - to GND",
            "battery pin": "the middle of the battery's divider",
        }.get(job, job)
        page.dot(x, y, 5, _GREY)
    page.text(
        pin.out(_PART_AT + 22), y - 12 * grounded, words, "end" if pin.side < 0 else "start", 13
    )
    return grounded


def picture(board: Board) -> str:
    prefix = "GP" if board.chip == "rp2" else "GPIO"
    on_the_pico = (24, 29) if board.chip == "rp2" else ()
    numbers = {
        f"{prefix}{number}": (int(number), job)
        for number, job in board.wiring
        if not (job.startswith("battery") and number in on_the_pico)
    }
    pins = _header(board, {name: job for name, (_, job) in numbers.items()}, 350)
    by_name = {pin.name: pin for pin in pins}
    grounds = [pin for pin in pins if pin.name == "GND"]
    screen_ground = grounds[-1] if pins[0].number else grounds[0]
    screen, page = [("GND", screen_ground), ("VCC", by_name["3V3"])], _Drawing()
    grounded = []
    for name, (number, job) in numbers.items():
        kind, _, signal = job.partition(" ")
        if kind == "display":
            screen.append((_SCREEN_LABELS.get(signal, signal.upper()), by_name[name]))
        elif _draw_part(page, board, by_name[name], number, job):
            grounded.append(by_name[name])
    used = {by_name[name] for name in numbers} | {pin for _, pin in screen}
    for side in {pin.side for pin in grounded}:
        ground = max((pin for pin in grounds if pin.side == side), key=lambda pin: pin.y)
        rows, rail = (
            [pin.y for pin in [*grounded, ground] if pin.side == side],
            ground.out(_RAIL_AT),
        )
        page.wire(_BLACK, (ground.out(), ground.y), (rail, ground.y), name="ground")
        page.wire(_BLACK, (rail, min(rows)), (rail, max(rows)))
        page.dot(rail, ground.y, 5, _BLACK)
        used.add(ground)
    _draw_screen(page, board, screen)
    _draw_board(page, board, pins, used)
    page.text(_MIDDLE, 36, f"Wiring {board.name}", size=26)
    notes = (
        "Unplug USB first. Wires join only at dots. Black is ground, the breadboard's blue rail.",
        "Go by the labels on your own screen and board: their order differs from seller to seller.",
        *["On some screens SCK is SCL, MOSI is SDA, DC is A0 and LED is BLK."] * board.colour,
        "On a four-legged button, use two opposite corners. An LED's long leg is +.",
        f"Then run: band-it doctor --board {board.name if board.is_built_in else board.path.name}",
    )
    top = max(pin.y for pin in pins) + 84
    for row, note in enumerate(notes):
        page.text(_MIDDLE, top + 24 * row, note, size=16)
    height = top + 24 * len(notes) + 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'font-family="sans-serif">\n<rect width="{_WIDTH}" height="{height}" fill="white"/>\n'
        + "\n".join(page.items)
        + "\n</svg>\n"
    )
