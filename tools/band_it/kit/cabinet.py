"""The mini arcade cabinet: flat panels whose tabs go through two sides.

x runs to the player's right, y from the front to the back, and z up.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from manifold3d import CrossSection, JoinType

from band_it.kit import solids
from band_it.kit.dimensions import Dimensions
from band_it.kit.solids import Flat, Solid, between, circle, rectangle

_BORDER = 6  # of a side, outside the slots
_OVERHANG = 24  # of the marquee, in front of the screen's top
_PLUG_GAP = 1.5  # on each side


@dataclass
class Panel:
    """Drawn as seen from outside. Its outer face is at z = 0, and its inside is below that."""

    name: str
    outline: Flat
    place: Any = None  # a 3x4 matrix, from there into the cabinet

    def solid(self, thickness: float) -> Solid:
        return self.holding(between(self.outline, -thickness, 0))

    def holding(self, part: Solid) -> Solid:
        return part.transform(self.place)


def _profile(sizes: Dimensions) -> list[tuple[str, float, float]]:
    """The outside, anticlockwise as seen from the right: each panel, and where it starts."""
    depth, height = sizes.cabinet_depth, sizes.cabinet_height
    deck_slope, screen_slope = math.radians(sizes.deck_slope), math.radians(sizes.screen_slope)
    deck_y = sizes.deck_depth * math.cos(deck_slope)
    deck_z = sizes.front_height + sizes.deck_depth * math.sin(deck_slope)
    sign_z = height - sizes.marquee_height
    screen_y = deck_y + (sign_z - deck_z) * math.tan(screen_slope)
    return [
        ("floor", 0, 0),
        ("back", depth, 0),
        ("roof", depth, height),
        ("marquee", screen_y - _OVERHANG, height),
        ("eave", screen_y - _OVERHANG, sign_z),
        ("screen panel", screen_y, sign_z),
        ("deck", deck_y, deck_z),
        ("front", 0, sizes.front_height),
    ]


def _tabs(length: float) -> list[tuple[float, float]]:
    """The middle and the length of each."""
    if length < 50:
        return [(0, length * 0.4)]
    return [(-length / 4, length / 5), (length / 4, length / 5)]


def _crosswise(sizes: Dimensions) -> tuple[dict[str, Panel], Flat]:
    """The blank panels between the sides, and the slots that they need."""
    profile, thickness, width = _profile(sizes), sizes.thickness, sizes.cabinet_width
    corners = np.array([corner[1:] for corner in profile], float)
    edges = np.roll(corners, -1, axis=0) - corners
    ways = edges / np.linalg.norm(edges, axis=1, keepdims=True)
    panels, slots = {}, CrossSection()
    for at, (name, _, _) in enumerate(profile):
        way, before = ways[at], ways[at - 1]
        # At an outside corner a panel starts where the one before it ends on the inside.
        start = thickness * max(before[0] * way[1] - before[1] * way[0], 0)
        length = float(np.linalg.norm(edges[at])) - start
        middle, outward = corners[at] + way * (start + length / 2), (way[1], -way[0])
        outline = rectangle(width, length)
        for along, tab in _tabs(length):
            outline += rectangle(width + 2 * thickness, tab, 0, along)
            slot = rectangle(tab + sizes.slot_fit, thickness + sizes.slot_fit, along, thickness / 2)
            slots += slot.rotate(math.degrees(math.atan2(way[1], way[0]))).translate(middle)
        place = [[1, 0, 0, 0], *([-way[n], outward[n], middle[n]] for n in (0, 1))]
        panels[name] = Panel(name, outline, np.array([place[0], [0, *place[1]], [0, *place[2]]]))
    return panels, slots


def _buttons(sizes: Dimensions) -> dict[str, tuple[float, float, float]]:
    """Each one's hole, rim, and place across the deck."""
    pitch, half = sizes.hold_rim + 3, sizes.cabinet_width / 2
    holds = {
        f"hold{n + 1}": (sizes.hold_hole, sizes.hold_rim, (n + 0.5) * pitch + 5 - half)
        for n in range(3)
    }
    return holds | {"spin": (sizes.spin_hole, sizes.spin_rim, half - 6 - sizes.spin_rim / 2)}


def coin_slot_x(sizes: Dimensions) -> float:
    """A coin passes between the bodies of the last hold and of spin."""
    buttons = _buttons(sizes)
    (_, hold_rim, hold_x), (_, spin_rim, spin_x) = buttons["hold3"], buttons["spin"]
    return (hold_x + hold_rim / 2 + spin_x - spin_rim / 2) / 2


def pico_origin(sizes: Dimensions) -> tuple[float, float, float]:
    return 0, sizes.cabinet_depth - sizes.thickness - 1.5, sizes.thickness + sizes.pico_standoff


def _cut_openings(panels: dict[str, Panel], sizes: Dimensions) -> None:
    def cut_through(name: str, point: tuple[float, float, float], shape: Flat) -> None:
        place = panels[name].place
        x, y, _ = place[:, :3].T @ (point - place[:, 3])
        panels[name].outline -= shape.translate((x, y))

    panels["screen panel"].outline -= solids.window(sizes, sizes.thickness)
    for hole, _, x in _buttons(sizes).values():
        panels["deck"].outline -= circle(hole, x)
    slot = rectangle(sizes.coin_thickness + 0.8, sizes.coin_diameter + 1.5, coin_slot_x(sizes))
    panels["front"].outline -= slot
    _, pico_y, pico_z = pico_origin(sizes)
    for x, y in solids.pico_holes(sizes):
        cut_through("floor", (x, pico_y + y, 0), circle(sizes.screw_hole))
    usb_z = pico_z + solids.PICO_THICKNESS + solids.USB_HEIGHT / 2
    plug_height = sizes.plug_height + 2 * _PLUG_GAP
    cut_through("back", (0, 0, usb_z), rectangle(sizes.plug_width + 2 * _PLUG_GAP, plug_height))
    hatch = rectangle(sizes.hatch_width - 12, sizes.hatch_height - 12).offset(
        6, JoinType.Round, 2, 32
    )
    cut_through("back", (0, 0, usb_z + plug_height / 2 + 6 + sizes.hatch_height / 2), hatch)


def panels(sizes: Dimensions) -> list[Panel]:
    crosswise, slots = _crosswise(sizes)
    _cut_openings(crosswise, sizes)
    shape = CrossSection([[corner[1:] for corner in _profile(sizes)]])
    side = shape.offset(_BORDER, JoinType.Round, 2, 32) - slots
    outer = sizes.cabinet_width / 2 + sizes.thickness
    right = np.array([[0, 0, 1, outer], [1, 0, 0, 0], [0, 1, 0, 0]])
    left = np.array([[0, 0, -1, -outer], [-1, 0, 0, 0], [0, 1, 0, 0]])
    screen = crosswise["screen panel"].place
    behind = screen - np.outer(screen[:, 2], (0, 0, 0, sizes.thickness))
    return [
        Panel("right side", side, right),
        Panel("left side", side.mirror((1, 0)), left),
        *crosswise.values(),
        Panel("screen frame", solids.module(sizes, 5) - solids.module(sizes, 0.4), behind),
    ]


def stand_ins(sizes: Dimensions) -> dict[str, Solid]:
    crosswise, thickness = _crosswise(sizes)[0], sizes.thickness
    module = between(solids.module(sizes), -thickness - sizes.module_depth, -thickness)
    parts = {
        "screen": crosswise["screen panel"].holding(module),
        "Pico": solids.pico(sizes).translate(pico_origin(sizes)),
    }
    for name, (hole, rim, x) in _buttons(sizes).items():
        body = between(circle(hole - 0.2, x), -sizes.arcade_depth, 7)
        nut = between(circle(rim, x), -thickness - 6, -thickness)
        parts[name] = crosswise["deck"].holding(body + nut + between(circle(rim, x), 0, 3))
    return parts


def test_piece(sizes: Dimensions) -> list[Panel]:
    """Both sizes of hole, a slot with its tab, and the screen's window and frame."""
    plate = rectangle(96, 46) - circle(sizes.hold_hole, -29) - circle(sizes.spin_hole, 7)
    plate -= rectangle(sizes.thickness + sizes.slot_fit, 20 + sizes.slot_fit, 36)
    tab = rectangle(30, 32) + rectangle(sizes.thickness + 2, 20, 14 + sizes.thickness / 2)
    border = solids.module(sizes, 5)
    return [
        Panel("holes", plate),
        Panel("tab", tab),
        Panel("window", border - solids.window(sizes, sizes.thickness)),
        Panel("screen frame", border - solids.module(sizes, 0.4)),
    ]
