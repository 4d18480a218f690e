"""Reads a record, and sets aside one that cannot be used."""

from device.storage import record
from device.storage.store import BODY, DRAFT
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from device.storage.store import Store

ASIDE = "aside/"
_LARGEST = const(16384)  # more than any sound record


def content(store: "Store", name: str) -> bytes:
    """A file's bytes; none if it is absent."""
    return store.read(name) if store.size(name) > 0 else b""


def load(store: "Store", name: str, parse: "Callable[[bytes], Any]", owed: "bytes | None") -> "Any":
    try:
        payload = _payload(store, name) if owed is None else owed
        return parse(payload) if payload else None
    except Exception as error:  # whatever is wrong with it, it must not stop the next boot too
        if isinstance(error, ImportError):
            raise  # the code is at fault
        if isinstance(error, MemoryError) and store.size(name) + store.size(name + BODY) < _LARGEST:
            raise  # the record is not at fault, and must not be lost for it
        set_aside(store, name, isinstance(error, record.NewerFormat))
        return None


def _payload(store: "Store", name: str) -> bytes:
    size = store.size(name)
    if size > 0:
        return record.unwrap(store.read(name))
    # FAT renames in two steps, and a cut between them leaves only the draft.
    try:
        payload = record.unwrap(content(store, name + DRAFT))
    except (ValueError, OSError):
        if size == 0:  # the store leaves no empty file, so this one held something
            _report(store, name)
            store.remove(name)
        return b""
    store.move(name + DRAFT, name)
    return payload


def _report(store: "Store", name: str) -> None:
    if name not in store.damaged and name not in store.locked:
        store.damaged.append(name)


def set_aside(store: "Store", name: str, newer: bool = False) -> None:
    """Keeps the latest damaged record of each kind, and every one of a newer format."""
    kept = ASIDE + name.split("-")[0].replace("/", "-")
    if newer:
        copy = 1
        while store.size("%s-newer-%d" % (kept, copy)) >= 0:
            copy += 1
        kept += "-newer-%d" % copy
    store.slots.pop(name, None)
    _report(store, name)
    store.remove(name + DRAFT)
    store.make_folders(kept)
    if store.move(name, kept):
        store.move(name + BODY, kept + BODY)
    elif newer:
        if name not in store.locked:
            store.locked.append(name)
        return
    if "/" not in name:
        store.write(name, b"")  # so that it counts as gone even where it could not be moved
