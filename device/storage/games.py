"""A game in its slot: a small head, rewritten at every move, and a body of older moves."""

import struct

from device.modules import Borrowing
from device.storage.record import crc32
from device.storage.store import BODY, LAST_LINKED, LINKED, ONE_PAGE
from engine import const
from engine.session import DEAL, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from device.storage.store import Store

# Number, price in coins, boot, seed, hints, moves in the body, their CRC, seats, bytes of text.
# A level for each seat follows, then the text (the game's name and its rules), then the moves.
HEADER = "<IBIQBIIBB"
_ROOM = ONE_PAGE - 12  # less the envelope
_EVERY_SEAT = const(1)  # in the saves of earlier versions, which did not say who had hints
TOURNAMENT = const(128)  # stored with the hints
PARTNER = const(4)  # in place of a level
_LOOSE_MOVES = const(12)  # stay in the head, where taking them back is cheap


class SavedGame:
    """A Session with its players. With no store it never writes."""

    def __init__(
        self, store: "Store | None", name: str, seed: int, rules: str, levels: "Sequence[int]"
    ) -> None:
        self.session = Session(name, seed, rules, len(levels))
        self.levels = tuple(levels)  # 0 for a person, 1 to 3 for the computer, or PARTNER
        self.slot = LINKED if PARTNER in self.levels else name
        self.tournament = False
        self.hints = 0  # who has had help: 2 << seat for each, or _EVERY_SEAT
        self.number = self.coins = self.boot = 0
        self.sealed = self.sealed_crc = 0  # how many moves the body holds
        self.written = b""  # the head on flash, if it is known to go with that body
        self._store = store

    @property
    def hinted(self) -> bool:
        return bool(self.hints)

    @hinted.setter
    def hinted(self, everyone: bool) -> None:
        self.hints = _EVERY_SEAT if everyone else 0

    def had_hints(self, seat: int) -> bool:
        return bool(self.hints & (_EVERY_SEAT | 2 << seat))

    def mark_hinted(self, seat: int) -> None:
        if not self.had_hints(seat):
            self.hints |= 2 << seat
            self.save()

    def pack(self, sealed: int = 0) -> bytes:
        """The head that goes with a body of `sealed` moves: with none, the whole game."""
        session = self.session
        text = (session.name + " " + session.rules).encode()
        moves = memoryview(session.moves)
        header = struct.pack(
            HEADER,
            self.number,
            self.coins,
            self.boot,
            session.seed,
            self.hints | TOURNAMENT * self.tournament,
            sealed,
            self.sealed_crc if sealed else 0,
            len(self.levels),
            len(text),
        )
        return header + bytes(self.levels) + text + bytes(moves[sealed:])

    def save(self) -> None:
        store, name, moves = self._store, self.slot, self.session.moves
        if store is None or store.slots.get(name) != self.number:
            return
        if crc32(memoryview(moves)[: self.sealed]) != self.sealed_crc:
            # Taken back into the body, which the head on flash needs until this one replaces it.
            self.sealed = self.sealed_crc = 0
            self.written = b""
        head = self.pack(self.sealed)
        if head == self.written:
            return
        sealed = len(moves) - _LOOSE_MOVES
        if len(head) > _ROOM and sealed > self.sealed and self.written and store.saving:
            extension = bytes(moves[self.sealed : sealed])
            if store.write_at(name + BODY, 2 * self.sealed, extension):
                self.sealed, self.sealed_crc = sealed, crc32(memoryview(moves)[:sealed])
                head = self.pack(sealed)
        self.written = head if store.write(name, head) else b""

    def close(self) -> None:
        """Moves the game into the log, finished or not, and empties its slot."""
        store, name = self._store, self.slot
        if store is None or store.slots.get(name) != self.number:
            return
        with Borrowing():
            from device.storage import results, slot

        def keep_result() -> None:
            results.add(store, self)
            if name == LINKED and self.session.game.over:
                store.write(LAST_LINKED, self.pack())  # the partner may yet ask for its last moves

        slot.empty(store, name, self.pack(), keep_result)


def start(
    store: "Store",
    name: str,
    seed: int,
    rules: str,
    levels: "Sequence[int]",
    coins: int = 0,
    tournament: bool = False,
) -> SavedGame:
    """Deals a new game and spends `coins` of credit on it. One in the slot goes to the log."""
    match = SavedGame(store, name, seed, rules, levels)
    match.session.play(DEAL)
    match.number, match.coins, match.boot = store.last_game + 1, coins, store.last_boot
    match.tournament = tournament
    if store.has_game(match.slot):
        with Borrowing():
            from device.storage import slot
        slot.copy_to_log(store, match.slot)
    store.slots[match.slot] = match.number
    match.save()
    store.count_game(match.number, coins)
    return match


def resume(store: "Store", name: str) -> "SavedGame | None":
    """The saved game, replayed from its seed; None if there is none or it had to be set aside."""
    with Borrowing():
        from device.storage import slot
    return slot.resume(store, name)


def set_aside(store: "Store", name: str) -> None:
    """For a save that the rules accept but a screen crashes on."""
    with Borrowing():
        from device.storage import reading
    if store.has_game(name):
        reading.set_aside(store, name)
