"""The results of the last 1,000 games, for `band-it report`: rows of small records."""

import struct

from device.storage import record, ring, scores
from engine import GAMES, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.storage.games import SavedGame
    from device.storage.store import Store

KIND = "results"
# Number, place in GAMES, a bit for each hinted seat and one for a tournament, the tournament's
# deal; then for two seats: the level, the score and the initials.
ROW = "<IBBQBh3sBh3s"
ROW_BYTES = const(38)  # with its envelope
IN_TOURNAMENT = const(128)
NO_SEAT = const(255)
_ROWS_A_FILE = const(107)  # which fill a block
_FILES_KEPT = const(11)


def row_of(store: "Store", match: "SavedGame") -> bytes:
    session, marks = match.session, IN_TOURNAMENT * match.tournament
    seats: list[object] = []
    for seat, level in enumerate(match.levels):
        score = max(min(session.game.scores[seat], 32767), -32768)
        seats += [level, score, scores.initials_of(store, match, seat).encode()]
        marks |= match.had_hints(seat) << seat
    seats += [NO_SEAT, 0, b""] * (2 - len(match.levels))
    deal = session.seed * match.tournament
    return struct.pack(ROW, match.number, GAMES.index(session.name), marks, deal, *seats)


def add(store: "Store", match: "SavedGame") -> None:
    """Adding the last game again replaces it, so a step that was cut short can be redone."""
    if not match.session.game.over:
        return
    file, rows, last = _end(store)
    if last == match.number:
        rows -= 1
    elif rows >= _ROWS_A_FILE:
        file, rows = file + 1, 0
    name, data = ring.record_name(KIND, file), record.wrap(row_of(store, match))
    if not rows:
        store.make_folders(name)
    if store.write_at(name, rows * ROW_BYTES, data) and not rows:
        ring.trim(store, KIND, _FILES_KEPT)


def last_number(store: "Store") -> int:
    return _end(store)[2]


def _end(store: "Store") -> "tuple[int, int, int]":
    """The newest file, its count of whole rows, and the number of its last game."""
    file = max([1] + ring.numbers(store, KIND))
    name = ring.record_name(KIND, file)
    rows = max(store.size(name), 0) // ROW_BYTES
    try:
        last = record.unwrap(store.read(name, (rows - 1) * ROW_BYTES, ROW_BYTES) if rows else b"")
        return file, rows, struct.unpack_from("<I", last)[0]
    except (ValueError, OSError):
        return file, rows, 0
