"""The log's numbered records, `log/<kind>-<number>`, of which only the newest are kept."""

import os

from device.storage.record import FORMAT
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.storage.store import Store

GAMES_KEPT = const(20)  # of each kind
CRASHES_KEPT = const(8)

# After a boot littlefs tends to hand out the same free blocks first, and a block that the data
# folder lands on takes a hundred erases. Records too large to be inline occupy those blocks in
# turn, which more than halves the worst block's wear. A small flash cannot spare them.
_OWN_BLOCK = const(513)
_BLOCKS_TO_SPARE = const(48)


def record_name(kind: str, number: int) -> str:
    return "log/%s-%d" % (kind, number)


def numbers(store: "Store", kind: str) -> "list[int]":
    """Oldest first."""
    ends = [name[len(kind) + 1 :] for name in store.names("log") if name.startswith(kind + "-")]
    return sorted(int(end) for end in ends if end and not end.strip("0123456789"))


def add(store: "Store", kind: str, number: int, payload: bytes, keep: int) -> None:
    """Adding a number again replaces it, so a step that was cut short can simply be redone."""
    name = record_name(kind, number)
    if store.write(name, payload, _padding(store)) or store.write(name, payload):
        trim(store, kind, keep)


def _padding(store: "Store") -> int:
    try:
        return _OWN_BLOCK if os.statvfs(store.folder)[3] > _BLOCKS_TO_SPARE else 0
    except (OSError, AttributeError):  # the second on Windows
        return 0


def trim(store: "Store", kind: str, keep: int) -> None:
    present = numbers(store, kind)
    for number in present[: max(len(present) - keep, 0)]:
        name = record_name(kind, number)
        if not _begins_as_ours(store, name):
            store.load(name, len)  # moves one of a newer format out of harm's way
        store.write(name, b"")


def _begins_as_ours(store: "Store", name: str) -> bool:
    """Reads only the format's number, since a small heap has no room for a whole block."""
    try:
        return store.read(name, 3, 1) == bytes((FORMAT,))
    except OSError:
        return False
