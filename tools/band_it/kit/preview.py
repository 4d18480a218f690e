"""Pictures of the assembled cabinet and case, by a small depth buffer that needs no display."""

import io
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from band_it.board_files import Board
from band_it.kit import case, solids
from band_it.kit.cabinet import Panel
from band_it.kit.dimensions import Dimensions
from band_it.kit.marquee import marquee_art
from band_it.kit.solids import Solid, between, rectangle
from band_it.laptop.simulator import Simulator

_SIZE = 1200  # pixels, halved afterwards to smooth the edges
_WOOD, _SIDE, _PLASTIC = (226, 192, 140), (206, 164, 110), (108, 84, 180)
_COLOURS = {
    "hold": (50, 120, 230),
    "spin": (235, 45, 55),
    "Pico": (30, 130, 70),
    "scre": (20, 22, 30),
}
_OTHER = (90, 94, 102)


class Item(NamedTuple):
    solid: Solid
    colour: Any  # RGB; or a picture, which is stretched over the solid's x and y ...
    place: Any = None  # ... before this matrix moves it


def _paint(items: Sequence[Item], turn: float, tilt: float) -> Image.Image:
    turn, tilt = math.radians(turn), math.radians(tilt)
    right = np.array([math.cos(turn), math.sin(turn), 0])
    towards = np.array(
        [math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)]
    )
    view = np.array([right, np.cross(right, towards), towards]).T  # x, y down, and nearness
    own = [solids.triangles(item.solid) for item in items]
    seen = [
        (shape if item.place is None else shape @ item.place[:, :3].T + item.place[:, 3]) @ view
        for item, shape in zip(items, own, strict=True)
    ]
    corners = np.concatenate(seen).reshape(-1, 3)
    low, high = corners.min(axis=0), corners.max(axis=0)
    scale = 0.92 * _SIZE / (high - low)[:2].max()
    pixels, nearest = np.full((_SIZE, _SIZE, 3), 255.0), np.full((_SIZE, _SIZE), -np.inf)
    for item, shape, projected in zip(items, own, seen, strict=True):
        span = shape.reshape(-1, 3)[:, :2]
        shares = (shape[..., :2] - span.min(axis=0)) / np.ptp(span, axis=0)
        for share, points in zip(
            shares, (projected - (low + high) / 2) * scale + _SIZE / 2, strict=True
        ):
            _fill(pixels, nearest, points, item.colour, share)
    steps = np.nan_to_num(nearest, neginf=-1e6)
    for axis in (0, 1):  # a line wherever the depth jumps
        pixels[abs(steps - np.roll(steps, 2, axis)) > 2.5 * scale] *= 0.55
    return Image.fromarray(pixels.astype(np.uint8)).reduce(2)


def _fill(pixels: Any, nearest: Any, points: Any, colour: Any, share: Any) -> None:
    normal = np.cross(points[1] - points[0], points[2] - points[0])
    if normal[2] > -1e-3:  # it faces away
        return
    (left, top, _), (right, bottom, _) = (
        points.min(axis=0).astype(int),
        points.max(axis=0).astype(int) + 1,
    )
    y, x = np.mgrid[top:bottom, left:right] + 0.5
    weights = np.dstack([x, y, np.ones_like(x)]) @ np.linalg.inv(np.c_[points[:, :2], np.ones(3)])
    depth, area = weights @ points[:, 2], np.s_[top:bottom, left:right]
    shown = (weights >= -1e-6).all(axis=2) & (depth > nearest[area])
    nearest[area][shown] = depth[shown]
    if isinstance(colour, Image.Image):
        across, up = np.clip(weights[shown] @ share, 1e-6, 1 - 1e-6).T
        rows, columns = (1 - up) * colour.height, across * colour.width
        pixels[area][shown] = np.array(colour)[rows.astype(int), columns.astype(int)]
    else:
        light = float(abs(normal @ (-0.35, -0.6, 0.72)) / np.linalg.norm(normal))
        pixels[area][shown] = np.array(colour) * (0.55 + 0.45 * min(light, 1))


def _side_by_side(*views: Image.Image) -> bytes:
    row = Image.fromarray(np.hstack([np.array(view) for view in views]))
    row.save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def _parts(inside: dict[str, Solid]) -> list[Item]:
    return [Item(solid, _COLOURS.get(name[:4], _OTHER)) for name, solid in inside.items()]


def _lit(board: Board, sizes: Dimensions, level: float, place: Any) -> Item:
    area = between(rectangle(sizes.lit_width, sizes.lit_height), level, level + 0.1)
    return Item(area, Simulator(board, seed=1).picture(), place)


def of_cabinet(
    board: Board, panels: Sequence[Panel], inside: dict[str, Solid], sizes: Dimensions
) -> dict[str, bytes]:
    named, thickness = {panel.name: panel for panel in panels}, sizes.thickness
    width, height = sizes.cabinet_width - 4, sizes.marquee_height - thickness - 2
    sign = Item(
        between(rectangle(width, height), 0, 0.1),
        marquee_art(width / height),
        named["marquee"].place,
    )
    shell = [Item(p.solid(thickness), _SIDE if "side" in p.name else _WOOD) for p in panels]
    rest = [*_parts(inside), sign, _lit(board, sizes, -thickness, named["screen panel"].place)]
    opened = shell[1:] + rest  # the right side is the first
    return {
        "cabinet.png": _side_by_side(_paint(shell + rest, 24, 16), _paint(shell + rest, 205, 16)),
        "cabinet-inside.png": _side_by_side(_paint(opened, 72, 12), _paint(opened, 125, 18)),
    }


def of_case(
    board: Board, base: Solid, lid: Solid, inside: dict[str, Solid], sizes: Dimensions
) -> dict[str, bytes]:
    at = case.Layout(sizes)
    lit = _lit(board, sizes, at.top, np.c_[np.eye(3), (*at.screen, 0)])
    closed = [Item(base, _PLASTIC), Item(lid, _PLASTIC), *_parts(inside), lit]
    in_base = ("battery", "Pico", "power switch")
    turned = np.c_[np.diag([1, -1, -1]), (0, -at.length - 10, at.top + sizes.wall)]
    opened = [Item(base, _PLASTIC), Item(lid, _PLASTIC, turned)] + [
        item._replace(place=None if name in in_base else turned)
        for name, item in zip(inside, _parts(inside), strict=True)
    ]
    return {"case.png": _side_by_side(_paint(closed, -20, 52), _paint(opened, 115, 52))}
