"""How to play, in pages. The words are each game's own."""

from device import games
from device.screens.report import Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App


def how_to_play(app: "App", name: str) -> Report:
    paragraphs = tuple(games.part(name, "guide").how_to_play(app))
    ending = "For the menu and hints, keep the middle button down."
    return Report(app, "How to play", paragraphs + (ending,))


def house_rules(app: "App", name: str) -> Report:
    words = games.part(name, "house_rules").WORDS
    return Report(app, "House rules", words + ("House rules start with the next game.",))
