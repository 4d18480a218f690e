"""Game records: plain text that holds every deck and every move. See docs/records.md.

`reader` referees a record and `writer` makes one. Both work through a *notation*, one for each
game, which turns words into the engine's moves and back: `Notation(game)` in `<name>.py` here.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Notation(Protocol):
        """Whatever it refuses, it refuses with a ValueError and before anything changes.

        Words come in lower case. An optional `spell(word)` gives a move's word as it is written.
        """

        verbs: tuple[str, ...]

        def read_deck(self, words: list[str]) -> bytearray: ...
        def write_deck(self, deck: bytes | bytearray) -> str: ...
        def deal(self, deck: bytes | bytearray) -> None: ...
        def write_move(self, move: int) -> str: ...
        def play(self, verb: str, words: list[str]) -> int: ...


class NoNotation(ValueError):
    """The game plays, saves and logs, but nobody has given it words."""


class RecordError(ValueError):
    """A line that the referee refuses. Lines count from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__("line %d: %s" % (line, reason))
        self.line = line
        self.reason = reason


def notation_for(name: str, game: "Any") -> "Notation":
    """From here on the game must be dealt and played through the notation."""
    module = "engine.records." + name
    try:
        found = __import__(module, None, None, ("Notation",))
    except ImportError as error:
        if "'%s'" % module not in str(error):
            raise
        raise NoNotation("the game '%s' has no notation, so it has no records" % name)
    notation: Notation = found.Notation(game)
    return notation
