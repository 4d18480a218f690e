"""Fills a new Store from flash, and finishes what a power cut left half done."""

import json
import os
import struct

from device.modules import Borrowing
from device.storage.store import LINKED
from engine import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.storage.store import Store

# After the data folder's name, while `band-it restore` swaps it for another.
INCOMING = ".new"
OUTGOING = ".old"


def parse_numbers(payload: bytes) -> "dict[str, int]":
    numbers: dict[str, int] = json.loads(payload.decode())
    if not all(isinstance(value, int) for value in numbers.values()):
        raise ValueError("it holds something other than whole numbers")
    return numbers


def _number_and_price(head: bytes) -> "Any":
    return struct.unpack_from("<IB", head)


def read_into(store: "Store") -> None:
    with Borrowing():
        from device.storage import reading
    _finish_rename(store.folder.rsplit("/", 2)[0])
    finish_restore(store.folder[:-1])
    store.settings = reading.load(store, "settings", parse_numbers, None) or {}
    counters = reading.load(store, "counters", parse_numbers, None)
    if counters:
        store.last_boot = counters.pop("last_boot", 0)
        store.last_game = counters.pop("last_game", 0)
        store.counters.update(counters)
    else:
        store.last_game = _highest_game_number(store)
    saved = []
    for name in GAMES + (LINKED,):
        head = reading.load(store, name, _number_and_price, None)
        if head:
            store.slots[name] = head[0]
            saved.append(head)
    # A game begins when its slot is written. The counters follow, unless the power goes first.
    for number, coins in sorted(saved):
        if number > store.last_game:
            store.count_game(number, coins)


def _finish_rename(root: str) -> None:
    """After a cut inside a rename, littlefs may hide a neighbouring file until it next writes."""
    try:
        os.mkdir(root + "/.")  # refused, but only after the rename has been completed
    except OSError:
        pass


def finish_restore(folder: str) -> None:
    """The old folder moves out only once the new one is whole. Cut then, it has yet to move in."""
    try:
        os.stat(folder + OUTGOING)
        try:
            os.stat(folder)
        except OSError:
            os.rename(folder + INCOMING, folder)
    except OSError:
        pass


def _highest_game_number(store: "Store") -> int:
    with Borrowing():
        from device.storage import results, ring, scores
    numbers = [results.last_number(store)] + scores.game_numbers(store)
    for name in GAMES:
        numbers += ring.numbers(store, name)
    return max(numbers)
