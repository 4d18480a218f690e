"""The fonts and pictures for one kind of panel, read from its pack as they are needed.

A pack (made by `band_it.art`) starts with 256 bytes that turn a byte of UTF-8 into a glyph's
number, then a directory entry for each sheet. A sheet is equal-sized frames: MONO_VLSB, or
GS4_HMSB for colour pictures. A font's sheet has a byte for each glyph's width, then two for
where in the sheet it starts, then frames that are as wide as their glyphs.
"""

import struct

from device.draw.looks import BODY, HUGE, SMALL
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TILES = const(3)  # sheets 0 to 2 are the fonts
FIRST_LOGO = const(4)  # one for each game, in the order of engine.GAMES; empty if it has none
MOST_LOGOS = const(6)
CARD_FAN = const(10)
SHEETS = const(11)
BLURRED = const(8)  # in TILES: + a symbol, for its picture in motion

DIRECTORY_ENTRY = "<IHHH"  # where the sheet starts, a frame's width and height, how many
ENTRY_BYTES = const(10)


def kit_name(width: int, height: int, colour: bool) -> str:
    if colour and width >= 240 and height < 240:
        return "medium2x" if height >= 170 else "short2x"
    if colour:
        return "colour2x" if width >= 240 else "colour"
    return "mono" if width >= 128 and height >= 64 else "tiny"


class Font:
    """Sizes are in layout pixels. A glyph of width 0 takes no room at all."""

    def __init__(self, data: bytearray, glyphs: int, height: int) -> None:
        self.widths = data
        self._data = memoryview(data)
        self._glyphs = glyphs
        self.height = height
        self.cap_height = height - height // 8  # the rest is for descenders

    def columns(self, glyph: int) -> memoryview:
        """The glyph's frame, and whatever follows it."""
        at = self._glyphs + 2 * glyph
        return self._data[self.widths[at] | self.widths[at + 1] << 8 :]


class Kit:
    def __init__(self, width: int, height: int, colour: bool) -> None:
        self.name = kit_name(width, height, colour)
        self.colour = colour
        self.scale = 2 if self.name.endswith("2x") else 1  # panel pixels to a layout pixel
        self.path = "%sart/%s.pack" % (__file__[: __file__.rfind("draw")], self.name)
        with self.open() as pack:
            self.glyph_of = pack.read(256)
            self._directory = pack.read(SHEETS * ENTRY_BYTES)
        self._fonts: list[Font | None] = [None, None, None]

    def open(self) -> "Any":
        return open(self.path, "rb")

    def entry(self, sheet: int) -> "tuple[int, ...]":
        return struct.unpack_from(DIRECTORY_ENTRY, self._directory, sheet * ENTRY_BYTES)

    def size(self, sheet: int) -> "tuple[int, int]":
        """The width and height of a sheet's frames, in layout pixels."""
        _, width, height, _ = self.entry(sheet)
        return width // self.scale, height // self.scale

    def logo(self, game: int) -> int:
        """The sheet with the logo of the game that has this place in the list, or 0."""
        sheet = FIRST_LOGO + game
        return sheet if game < MOST_LOGOS and self.entry(sheet)[3] else 0

    def frames(self, sheet: int, first: int = 0, count: int = 0) -> "list[bytearray]":
        """The whole sheet, or `count` frames of it."""
        start, width, height, total = self.entry(sheet)
        size = width * height // 2 if self.colour else width * ((height + 7) // 8)
        return self._read(start + first * size, size, count or total)

    def font(self, which: int) -> Font:
        sheet = which // SMALL
        font = self._fonts[sheet]
        if font is None:
            start, _, height, glyphs = self.entry(sheet)
            data = self._read(start, self.entry(sheet + 1)[0] - start, 1)[0]
            font = Font(data, glyphs, height // self.scale)
            self._fonts[sheet] = font
        return font

    def drop_fonts(self, first: int) -> None:
        """This one and those after it, until they are next asked for."""
        for sheet in range(first // SMALL, 3):
            self._fonts[sheet] = None

    def text_width(self, text: bytes, which: int = BODY) -> int:
        widths, glyph_of = self.font(which).widths, self.glyph_of
        total = 0
        for byte in text:
            total += widths[glyph_of[byte]]
        return total - 1  # the last glyph's width includes a gap

    def fit(self, text: str, which: int, width: int, height: int) -> "tuple[bytes, int, int]":
        """The wording, font and width with which a text fills a box.

        A text may offer shorter wordings, as in "Claim 50|Claim". A smaller font comes last.
        """
        wordings = text.encode().split(b"|") if "|" in text else (text.encode(),)
        while True:
            if which == SMALL or self.font(which).height <= height:
                for wording in wordings:
                    taken = self.text_width(wording, which)
                    if taken <= width:
                        return wording, which, taken
                if which == SMALL:
                    return wording, which, taken
            which = BODY if which == HUGE else SMALL

    def _read(self, start: int, size: int, count: int) -> "list[bytearray]":
        pieces = [bytearray(size) for _ in range(count)]
        with self.open() as pack:
            pack.seek(start)
            for piece in pieces:
                pack.readinto(piece)
        return pieces
