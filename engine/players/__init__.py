"""The computer players. docs/players.md says how they work and how strong they are.

A move is a pure function of the view, the level and the seed. Players keep no memory, so a
resumed game plays on as it would have, and a hint is the move that level 3 would make.
"""

from engine import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Protocol

    class Player(Protocol):
        def think(self, view: Any) -> Iterator[int | None]:
            """Yields None after each short slice of work, and last of all the move."""


LEVELS = (1, 2, 3)


def player_for(name: str, level: int, seed: int) -> "Player":
    """Imports only the code and tables of this game and level."""
    if name not in GAMES:
        raise ValueError("there is no game called '%s'" % name)
    if level not in LEVELS:
        raise ValueError("the levels are 1, 2 and 3")
    path = "engine.players.%s_level%d" % (name, level)
    try:
        module = __import__(path, None, None, ("Player",))
    except ImportError as error:
        if path not in str(error):
            raise
        raise ValueError("the game '%s' has no computer player of level %d" % (name, level))
    player: Player = module.Player(seed)
    return player


def choose(player: "Player", view: "Any") -> int:
    """The player's move, thought through in one go. The view must be of the seat to move."""
    for move in player.think(view):
        if move is not None:
            return move
    raise ValueError("this seat has no move to make")
