"""Every size that the cabinet and the case depend on, in millimetres."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from band_it.board_files import Board


def _size(usual: float, meaning: str, least: float | None = None, most: float | None = None) -> Any:
    limits = usual * 0.7 if least is None else least, usual * 1.5 if most is None else most
    return field(default=usual, metadata={"meaning": meaning, "limits": limits})


@dataclass(frozen=True)
class Dimensions:
    thickness: float = _size(3, "the cabinet's plywood or cardboard, as measured", 1, 6.5)
    kerf: float = _size(0.2, "what the laser burns away", 0, 1)
    slot_fit: float = _size(0.05, "how much wider a slot is than its tab", 0, 1)
    cabinet_width: float = _size(150, "between the sides", 140, 175)
    cabinet_depth: float = _size(125, "front to back", 115, 160)
    cabinet_height: float = _size(190, "floor to roof", 180, 240)
    front_height: float = _size(58, "under the buttons", 52, 75)
    deck_depth: float = _size(58, "the panel with the buttons", 50, 70)
    deck_slope: float = _size(8, "degrees from level", 0, 15)
    screen_slope: float = _size(18, "degrees from upright", 5, 25)
    marquee_height: float = _size(42, "the sign", 30, 55)
    hatch_width: float = _size(84, "the opening in the back", 60, 120)
    hatch_height: float = _size(80, "the same", 60, 120)
    hold_hole: float = _size(24, "for a small arcade button", 12, 28)
    hold_rim: float = _size(27.2, "its rim or nut, whichever is wider", 14, 31)
    spin_hole: float = _size(30, "for the big one", 12, 36)
    spin_rim: float = _size(33.2, "its rim or nut", 14, 40)
    arcade_depth: float = _size(42, "under the panel, with wires", 10, 60)
    coin_diameter: float = _size(26, "the largest coin", 15, 33)
    coin_thickness: float = _size(2.5, "the same", 1, 4)

    module_width: float = _size(27.4, "the screen's circuit board", 20, 100)
    module_height: float = _size(28, "the same", 20, 62)
    module_depth: float = _size(6, "from its glass to its soldered wires", 3, 25)
    lit_width: float = _size(21.74, "the picture", 15, 75)
    lit_height: float = _size(10.86, "the same", 8, 55)
    lit_right: float = _size(0, "how far the picture's centre is right of the module's", -10, 10)
    lit_up: float = _size(2, "and above it", -10, 10)
    window_margin: float = _size(1.5, "round the picture", 0.5, 5)

    pico_length: float = _size(51, "the board", 50, 54)
    pico_width: float = _size(21, "the same", 20, 24)
    pico_holes_along: float = _size(47, "between its holes", 44, 50)
    pico_holes_across: float = _size(11.4, "the same", 10, 19)
    pico_standoff: float = _size(12, "under it in the cabinet: room for its pins", 4, 24)
    case_standoff: float = _size(5, "the same in the case, where it has none", 4, 8)
    bootsel_along: float = _size(12.75, "BOOTSEL, from the USB end")
    bootsel_across: float = _size(3, "and left of centre, with USB away from you", -8, 8)
    plug_width: float = _size(10.6, "the body of the USB plug", 8, 15)
    plug_height: float = _size(8.5, "the same", 5, 10)
    screw_hole: float = _size(2.4, "through which an M2 screw slides")
    pilot_hole: float = _size(1.7, "into which it cuts its thread")

    wall: float = _size(1.6, "the case's walls, floor and lid", 1.2, 3)
    print_fit: float = _size(0.3, "gap on each side of a part", 0.1, 0.6)
    battery_length: float = _size(52.6, "a holder for three AAA cells, or a flat cell", 20, 70)
    battery_width: float = _size(37.5, "the same", 15, 52)
    battery_height: float = _size(13, "the same, with its cells in", 4, 20)
    switch_stem: float = _size(3.5, "of a 6 mm switch, across", 2, 8)
    switch_height: float = _size(9.5, "the same, from its board", 8.5, 14)
    cap_diameter: float = _size(11.44, "the cap of the 12 mm switch", 6, 14)
    cap_height: float = _size(11.5, "the same, from its board", 9, 16)
    switch_board_depth: float = _size(6, "from the lid down to the switches' board", 5, 10)
    piezo_diameter: float = _size(12.2, "the piezo", 8, 14)
    piezo_height: float = _size(6.5, "the same", 2, 10)
    slide_length: float = _size(8.6, "the power switch's body", 6, 13)
    slide_height: float = _size(4.4, "the same, lying on its side", 3, 7)


# Typical modules. The two colour ones are estimates from their diagonals.
_MODULES = {
    "sh1106": (35.4, 33.5, 6, 29.42, 14.7, 0, 2),
    "st7735": (58, 35, 16, 35, 28, 0, 0),
    "ili9341": (78, 43, 16, 49, 36.7, 0, 0),
}
_MODULE_KEYS = "module_width module_height module_depth lit_width lit_height lit_right lit_up"


def for_board(board: Board, changes: Iterable[str] = ()) -> Dimensions:
    """`changes` are NAME=NUMBER. ValueError names one that is wrong."""
    chosen: dict[str, float] = dict(
        zip(_MODULE_KEYS.split(), _MODULES.get(board.controller, ()), strict=False)
    )
    known = {each.name: each.metadata["limits"] for each in fields(Dimensions)}
    for change in changes:
        name, _, text = (part.strip() for part in change.partition("="))
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            advice = f"did you mean {close[0]}?" if close else "dimensions.txt lists them"
            raise ValueError(f"there is no dimension {name[:40]!r}; {advice}")
        least, most = known[name]
        try:
            chosen[name] = float(text.replace(",", "."))
            if not least <= chosen[name] <= most:
                raise ValueError
        except ValueError:
            raise ValueError(f"{name} must be a number from {least:.3g} to {most:.3g}") from None
    sizes = replace(Dimensions(), **chosen)
    if (
        sizes.lit_width + 2 * abs(sizes.lit_right) > sizes.module_width
        or sizes.lit_height + 2 * abs(sizes.lit_up) > sizes.module_height
    ):
        raise ValueError("the picture (lit_*) would reach beyond its module (module_*)")
    return sizes


def listing(sizes: Dimensions) -> str:
    rows = (
        f"{f'{each.name}={getattr(sizes, each.name):g}':26}{each.metadata['meaning']}\n"
        for each in fields(sizes)
    )
    return "In millimetres. Change one with `band-it kit --set NAME=NUMBER`.\n\n" + "".join(rows)
