"""Lays pictures out on contact sheets, each under its name."""

from PIL import Image, ImageDraw

_WIDTH = 1560
_ROWS_OF_PIXELS = 1250  # a sheet stays small enough to take in at once
_GAP, _CAPTION = 8, 14


def contact_sheets(pictures: dict[str, Image.Image]) -> list[Image.Image]:
    width, height = next(iter(pictures.values())).size
    zoom = max(256 // width, 1)
    cell_width, cell_height = width * zoom + _GAP, height * zoom + _GAP + _CAPTION
    columns, rows = _WIDTH // cell_width, _ROWS_OF_PIXELS // cell_height
    names = list(pictures)
    sheets = []
    for first in range(0, len(names), columns * rows):
        shown = names[first : first + columns * rows]
        size = columns * cell_width + _GAP, -(-len(shown) // columns) * cell_height
        sheet = Image.new("RGB", size, "#606068")
        for place, name in enumerate(shown):
            x, y = _GAP + place % columns * cell_width, place // columns * cell_height
            ImageDraw.Draw(sheet).text((x, y + 1), name, "white")
            enlarged = pictures[name].resize(
                (width * zoom, height * zoom), Image.Resampling.NEAREST
            )
            sheet.paste(enlarged, (x, y + _CAPTION))
        sheets.append(sheet)
    return sheets
