"""Lays flat panels out on A4 at 1:1: an SVG a sheet for a laser, and one PDF to print."""

import base64
import io
from collections.abc import Sequence

from manifold3d import JoinType
from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from band_it.kit.cabinet import Panel
from band_it.kit.marquee import marquee_art

PAGE = (210, 297)
_MARGIN, _FOOTER, _GAP = 9, 22, 4


def lay_out(panels: Sequence[Panel]) -> list[list[Panel]]:
    """In rows, tallest first, each in the first row that has room. y is up."""
    pages: list[list[Panel]] = []
    rows: list[list[float]] = []  # the page, the next free x, the top and the height

    def size(panel: Panel) -> tuple[float, float]:
        left, bottom, right, top = panel.outline.bounds()
        return right - left, top - bottom

    for panel in sorted(panels, key=lambda panel: -size(panel)[1]):
        width, height = size(panel)
        row = next((row for row in rows if row[1] + width <= PAGE[0] - _MARGIN), None)
        if row is None:
            free = {page: top - tall - _GAP for page, _, top, tall in rows}
            page = next((page for page in free if free[page] - height >= _FOOTER), len(pages))
            row = [page, _MARGIN, free.get(page, PAGE[1] - _MARGIN), height]
            rows.append(row)
            pages += [[]] * (page == len(pages))
        left, _, _, top = panel.outline.bounds()
        moved = panel.outline.translate((row[1] - left, row[2] - top))
        pages[int(row[0])].append(Panel(panel.name, moved))
        row[1] += width + _GAP
    return pages


def _art_on(panel: Panel) -> tuple[Image.Image, float, float, float, float]:
    """The marquee's picture, its left and bottom, and its size. It is clear of the tabs."""
    left, bottom, right, top = panel.outline.bounds()
    width, height = right - left - 16, top - bottom - 3
    return marquee_art(width / height), left + 8, bottom + 1.5, width, height


def _svg(page: Sequence[Panel], kerf: float) -> bytes:
    items = []
    for panel in page:
        if panel.name == "marquee":
            art, x, y, width, height = _art_on(panel)
            art.save(png := io.BytesIO(), "PNG")
            items.append(
                f'<image x="{x:.2f}" y="{PAGE[1] - y - height:.2f}" width="{width:.2f}" '
                f'height="{height:.2f}" preserveAspectRatio="none" '
                f'xlink:href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"/>'
            )
        rings = panel.outline.offset(kerf / 2, JoinType.Miter).to_polygons()
        path = " ".join(
            "M" + " ".join(f"{x:.3f},{PAGE[1] - y:.3f}" for x, y in ring) + "Z" for ring in rings
        )
        look = 'fill="none" stroke="red" stroke-width="0.1"'
        items.append(f'<path id="{panel.name.replace(" ", "-")}" {look} d="{path}"/>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{PAGE[0]}mm" height="{PAGE[1]}mm" viewBox="0 0 {PAGE[0]} {PAGE[1]}">\n'
        + "\n".join(items)
        + "\n</svg>\n"
    ).encode()


def _pdf(name: str, pages: Sequence[Sequence[Panel]]) -> bytes:
    canvas = Canvas(file := io.BytesIO(), (PAGE[0] * mm, PAGE[1] * mm), invariant=True)
    for number, page in enumerate(pages, 1):
        canvas.scale(mm, mm)
        canvas.setLineWidth(0.2)
        canvas.setFont("Helvetica", 3)
        for panel in page:
            for ring in panel.outline.to_polygons():
                corners = ring.tolist()
                canvas.lines([a + b for a, b in zip(corners, corners[1:] + corners, strict=False)])
            left, bottom, right, _ = panel.outline.bounds()
            if panel.name == "marquee":
                art, *box = _art_on(panel)
                canvas.drawImage(ImageReader(art), *box)
            else:
                canvas.drawCentredString((left + right) / 2, bottom + 1.2, panel.name)
        canvas.rect(_MARGIN, 15, 100, 2)
        words = "Print at 100%: this bar is 100 mm long. Each panel is shown from outside."
        canvas.drawString(_MARGIN, 10, f"Band-It {name}, {number} of {len(pages)}. {words}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def files(name: str, panels: Sequence[Panel], kerf: float) -> dict[str, bytes]:
    pages = lay_out(panels)
    names = [f"{name}-{n}.svg" for n in range(1, len(pages) + 1)] if pages[1:] else [f"{name}.svg"]
    sheets = {file: _svg(page, kerf) for file, page in zip(names, pages, strict=True)}
    return sheets | {f"{name}.pdf": _pdf(name.replace("-", " "), pages)}
