"""Reads the editable drawings as arrays of palette numbers, and derives others from them."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from band_it.errors import UserError
from device.draw.looks import CLEAR, PALETTE

Pixels = NDArray[np.uint8]

FOLDER = Path(__file__).with_name("drawings")


def read_text(path: Path) -> dict[str, Pixels]:
    """Named one-bit drawings, side by side under a line such as `= A B C`."""
    drawings: dict[str, list[str]] = {}
    names: list[str] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("= "):
            names = line.split()[1:]
        elif line and not line.startswith(";"):
            pieces = line.split()
            if len(pieces) != len(names) or set(line) - set("#. "):
                raise UserError(f"{path.name} line {number}: needs {len(names)} runs of # and .")
            for name, piece in zip(names, pieces, strict=True):
                rows = drawings.setdefault(name, [])
                if rows and len(piece) != len(rows[0]):
                    raise UserError(f"{path.name} line {number}: '{name}' changes its width")
                rows.append(piece)
    return {
        name: np.array([[mark == "#" for mark in row] for row in rows], np.uint8)
        for name, rows in drawings.items()
    }


def read_png(path: Path, colour: bool) -> Pixels:
    rgba = np.array(Image.open(path).convert("RGBA"))
    if not colour:
        return ((rgba[..., 0] > 127) & (rgba[..., 3] > 0)).astype(np.uint8)
    palette = np.frombuffer(PALETTE, np.uint8).reshape(16, 3)
    matches = (rgba[..., None, :3] == palette).all(axis=-1)
    strays = np.argwhere(~matches.any(axis=-1) & (rgba[..., 3] > 0))
    if len(strays):
        y, x = strays[0]
        raise UserError(f"{path.name}: the pixel at {x}, {y} is not one of the palette's colours")
    return np.where(rgba[..., 3] > 0, matches.argmax(axis=-1), CLEAR).astype(np.uint8)


def reduced(picture: Pixels, height: int) -> Pixels:
    """Each pixel takes the colour that covers most of it, so that no new colour appears."""
    width = round(picture.shape[1] * height / picture.shape[0] / 2) * 2
    cover = [
        Image.fromarray((picture == colour).astype(np.float32)).resize(
            (width, height), Image.Resampling.BOX
        )
        for colour in range(len(PALETTE) // 3)
    ]
    shrunk: Pixels = np.argmax(np.array(cover), axis=0).astype(np.uint8)
    return shrunk


def doubled(shape: Pixels) -> Pixels:
    """Twice the size, with diagonal steps filled in. Strokes and square corners stay as drawn."""
    height, width = shape.shape
    padded = np.pad(shape, 1).astype(bool)
    result = shape.repeat(2, axis=0).repeat(2, axis=1)
    for down in (0, 2):
        for across in (0, 2):
            vertical = padded[down : down + height, 1:-1]
            horizontal = padded[1:-1, across : across + width]
            diagonal = padded[down : down + height, across : across + width]
            result[down // 2 :: 2, across // 2 :: 2] |= vertical & horizontal & ~diagonal
    return result


def rounded(shape: Pixels) -> Pixels:
    """Twice the size by the Scale2x rule, which cuts corners too: for solid shapes like suits."""
    padded = np.pad(shape, 1)
    up, down = padded[:-2, 1:-1], padded[2:, 1:-1]
    left, right = padded[1:-1, :-2], padded[1:-1, 2:]
    on_a_slope = (up != down) & (left != right)
    result = shape.repeat(2, axis=0).repeat(2, axis=1)
    for row, vertical in enumerate((up, down)):
        for column, horizontal in enumerate((left, right)):
            result[row::2, column::2] = np.where(
                on_a_slope & (vertical == horizontal), vertical, shape
            )
    return result


def blurred(tile: Pixels, paper: int) -> Pixels:
    """A tile in fast vertical motion: its columns slide by different amounts, leaving streaks."""
    height, width = tile.shape
    reach = height // 9 if paper else height // 12  # one bit soon turns to a blot
    inset = height // 14  # the card's own edge stays sharp
    result = tile.copy()
    for x in range(inset + 1, width - inset - 1):
        column = tile[inset : height - inset, x].copy()
        inked = np.flatnonzero(column != paper)
        if len(inked):
            stretch = reach * (1 + x * 5 % 3) // 2 + (x % 2 if reach else 0)
            top, bottom = max(inked[0] - stretch, 0), min(inked[-1] + stretch, len(column) - 1)
            source = np.linspace(inked[0], inked[-1], bottom - top + 1).round().astype(int)
            result[inset + top : inset + bottom + 1, x] = column[source]
    return result
