"""The rare steps of a saved game: reading it back, and moving it to the log."""

import struct
from array import array

from device.storage import reading, ring
from device.storage.games import HEADER, PARTNER, TOURNAMENT, SavedGame
from device.storage.record import crc32
from device.storage.store import BODY, LINKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from device.storage.store import Store


class StoredGame:
    """The fields of a head and its body. The moves are not yet checked against the rules."""

    def __init__(self, head: bytes, body: bytes = b"") -> None:
        fields = struct.unpack_from(HEADER, head)
        self.number, self.coins, self.boot, self.seed, marks = fields[:5]
        self.hints, self.tournament = marks & ~TOURNAMENT, bool(marks & TOURNAMENT)
        self.sealed, self.sealed_crc, seats, text_size = fields[5:]
        self.hinted = bool(self.hints)
        text_at = struct.calcsize(HEADER) + seats
        moves_at = text_at + text_size
        self.levels = tuple(head[text_at - seats : text_at])
        self.name, self.rules = head[text_at:moves_at].decode().split(" ", 1)
        body = body[: 2 * self.sealed]
        if len(body) != 2 * self.sealed or crc32(body) != self.sealed_crc:
            raise ValueError("its older moves are missing or damaged")
        if len(head) < moves_at or (len(head) - moves_at) % 2:
            raise ValueError("it ends in the middle of a move")
        if not 0 < seats < 3 or max(self.levels) > PARTNER:
            raise ValueError("its players are unknown")
        self.moves = array("H", body + head[moves_at:])
        unsealed = fields[:5] + (0, 0, seats, text_size)
        self._opening = struct.pack(HEADER, *unsealed) + head[text_at - seats : moves_at]

    def pack(self) -> bytes:
        """The whole game in one payload."""
        return self._opening + bytes(self.moves)

    def replay(self, store: "Store | None" = None) -> SavedGame:
        match = SavedGame(store, self.name, self.seed, self.rules, self.levels)
        for move in self.moves:
            match.session.play(move)
        match.number, match.coins, match.boot = self.number, self.coins, self.boot
        match.hints, match.sealed, match.sealed_crc = self.hints, self.sealed, self.sealed_crc
        match.tournament = self.tournament
        return match


def _read(store: "Store", name: str, head: bytes) -> StoredGame:
    game = StoredGame(head, reading.content(store, name + BODY))
    if (LINKED if PARTNER in game.levels else game.name) != name or not game.moves:
        raise ValueError("it is not a game of this kind")
    return game


def resume(store: "Store", name: str) -> "SavedGame | None":
    match: SavedGame | None = None
    if store.has_game(name):
        match = store.load(name, lambda head: _read(store, name, head).replay(store))
    if match is None:
        store.slots.pop(name, None)
    else:
        store.slots[name] = match.number
        match.written = match.pack(match.sealed)
    return match


def copy_to_log(store: "Store", name: str) -> None:
    game = store.load(name, lambda head: _read(store, name, head))
    if game:
        ring.add(store, game.name, game.number, game.pack(), ring.GAMES_KEPT)


def empty(
    store: "Store", name: str, whole_game: bytes, once_logged: "Callable[[], None] | None" = None
) -> None:
    """The log is written first, so that it takes the block that wears most (see ring.py).

    Cut after that, the game is in both places, and the slot is what counts.
    """
    kind = StoredGame(whole_game).name if name == LINKED else name
    ring.add(store, kind, store.slots[name], whole_game, ring.GAMES_KEPT)
    if once_logged:
        once_logged()
    del store.slots[name]
    if store.write(name, b""):
        store.remove(name + BODY)
