"""The cabinet's sign, from the game's own drawings."""

from PIL import Image, ImageDraw

from band_it.art.drawings import FOLDER
from engine.bandit import CHERRY, SEVEN

_WIDTH, _TILE, _SCALE = 340, 56, 4
_PURPLE, _GOLD = "#2e1c58", "#ffcd28"


def _drawing(name: str) -> Image.Image:
    with Image.open(FOLDER / name) as picture:
        return picture.convert("RGBA")


def marquee_art(proportion: float) -> Image.Image:
    height = max(round(_WIDTH / proportion), _TILE + 18)
    sign = Image.new("RGBA", (_WIDTH, height), _PURPLE)
    logo, symbols = _drawing("bandit-logo-colour2x.png"), _drawing("symbols-colour2x.png")
    sign.alpha_composite(logo, ((_WIDTH - logo.width) // 2, (height - logo.height) // 2))
    for x, symbol in ((14, CHERRY), (_WIDTH - 14 - _TILE, SEVEN)):
        tile = symbols.crop((symbol * _TILE, 0, (symbol + 1) * _TILE, _TILE))
        sign.alpha_composite(tile, (x, (height - _TILE) // 2))
    sign = sign.resize((_WIDTH * _SCALE, height * _SCALE), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(sign)
    for x in range(10, _WIDTH, 10):
        for y in (5, height - 5):
            pen.ellipse([edge * _SCALE for edge in (x - 2, y - 2, x + 2, y + 2)], _GOLD)
    return sign.convert("RGB")
