"""The attract mode's round: a screen, its arguments, and for how many seconds it shows."""

from device.games import describe
from engine import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _shows() -> "Iterator[tuple[tuple[Any, ...], int]]":
    for number, name in enumerate(GAMES):
        game, following = describe(name), (number + 1) % len(GAMES)
        if game.DEMONSTRATION:
            yield ("start.demonstration", name), 40
        for _, screen in game.PAGES:
            yield (screen,), 8
        yield ("high_scores.table", name), 6
        yield ("title.Title", following), 6 if following else 8


SHOWS = tuple(_shows())
