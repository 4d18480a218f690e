"""Named records in the data folder. Nothing here raises for a full, read-only or damaged flash."""

import json
import os

from device.modules import Borrowing
from device.storage import record
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FOLDER = "bandit-data"
DRAFT = ".new"  # after a record's name: its next content, about to be renamed into place
LINKED = "linked"  # the slot of a game with a partner. Any other game's slot has the game's name
LAST_LINKED = "linked.last"  # the last such game to be finished
BODY = ".moves"  # after a game's name: its older moves

# The largest file that littlefs can commit, with its own tags, in one 256-byte page.
ONE_PAGE = const(220)

_rename = getattr(os, "replace", os.rename)


class Store:
    def __init__(self, flash_root: str, safe_overwrite: bool) -> None:
        with Borrowing():
            from device.storage import startup
        self.folder = flash_root.rstrip("/") + "/" + FOLDER + "/"
        self.saving = True  # False while writes fail
        self.damaged: list[str] = []  # records set aside, until the player has been told
        self.writes = 0
        self.settings: dict[str, int] = {}
        self.counters = {"boots": 0, "games": 0, "coins": 0, "seconds": 0, "credit": 0}
        self.last_boot = 0  # numbers never go back, whatever happens to the counters
        self.last_game = 0
        self.slots: dict[str, int] = {}  # the number of each saved game
        self.locked: list[str] = []  # records of a newer format that could not be moved
        self._safe_overwrite = safe_overwrite
        # What flash has refused. It is read from here, and offered again after the next write.
        self._owed: dict[str, bytes] = {}
        startup.read_into(self)

    def has_game(self, name: str) -> bool:
        return name in self.slots

    def save_settings(self) -> None:
        self.write("settings", json.dumps(self.settings).encode())

    def save_counters(self) -> None:
        numbers = {"last_boot": self.last_boot, "last_game": self.last_game}
        numbers.update(self.counters)
        self.write("counters", json.dumps(numbers).encode())

    def count_game(self, number: int, coins: int) -> None:
        """Counts a game and takes its price, in the one write that also says it is counted."""
        self.last_game = number
        self.counters["games"] += 1
        self.counters["credit"] = max(self.counters["credit"] - coins, 0)
        self.save_counters()

    def load(self, name: str, parse: "Callable[[bytes], Any]") -> "Any":
        """`parse(payload)`, or None: the record is absent, or is damaged and now set aside."""
        with Borrowing():
            from device.storage import reading
        return reading.load(self, name, parse, self._owed.get(name))

    def write(self, name: str, payload: bytes, padded_to: int = 0) -> bool:
        """Replaces a record, all or nothing. An empty payload removes it."""
        owed = self._owed
        owed.pop(name, None)
        written = self.put(name, payload, padded_to)
        if written:
            for other in list(owed):
                if self.put(other, owed[other]):
                    del owed[other]
        elif "/" not in name:  # the log is not worth the memory
            owed[name] = payload
        self.saving = written and not owed
        return written

    def write_at(self, name: str, offset: int, data: bytes) -> bool:
        """Writes bare bytes into a file, and leaves those before `offset` as they are."""
        self.writes += 1
        try:
            with open(self.folder + name, "r+b" if offset else "wb") as file:
                file.seek(offset)
                if file.write(data) != len(data):  # how FAT says that it is full
                    return False
                if hasattr(os, "fsync"):
                    file.flush()
                    os.fsync(file.fileno())
        except OSError:
            return False
        return True

    def read(self, name: str, offset: int = 0, size: int = -1) -> bytes:
        """Bare bytes from a file that exists, or OSError."""
        with open(self.folder + name, "rb") as file:
            file.seek(offset)
            data: bytes = file.read() if size < 0 else file.read(size)
        return data

    def names(self, folder: str) -> "list[str]":
        try:
            return os.listdir(self.folder + folder)
        except OSError:
            return []

    def size(self, name: str) -> int:
        """A file's length, or -1. Error numbers differ by runtime, so they cannot tell us."""
        try:
            return os.stat(self.folder + name)[6]
        except OSError:
            return -1

    def remove(self, name: str) -> bool:
        if self.size(name) >= 0:
            self.writes += 1
            try:
                os.remove(self.folder + name)
            except OSError:
                return False
        return True

    def move(self, name: str, new_name: str) -> bool:
        self.writes += 1
        try:
            _rename(self.folder + name, self.folder + new_name)
        except OSError:
            return False
        return True

    def make_folders(self, name: str) -> None:
        """Makes, where it can, the folders that a file of this name needs."""
        for folder in ("", name.rpartition("/")[0]):
            try:
                os.mkdir((self.folder + folder).rstrip("/"))
            except OSError:
                pass

    def put(self, name: str, payload: bytes, padded_to: int = 0) -> bool:
        """One try at `write`."""
        if name in self.locked:
            return False
        draft = name + DRAFT
        if not payload:
            return self.remove(draft) and self.remove(name)
        data = record.wrap(payload)
        if self._safe_overwrite:
            data += bytes(max(padded_to - len(data), 0))
            if self._overwrite(name, data):
                return True
        if not self.write_at(draft, 0, data):
            self.make_folders(name)
            if not self.write_at(draft, 0, data):
                self.remove(draft)
                return False
        return self.move(draft, name)

    def _overwrite(self, name: str, data: bytes) -> bool:
        # Not "wb": a Ctrl-C between opening and writing would commit an empty file.
        self.writes += 1
        try:
            with open(self.folder + name, "r+b") as file:
                if file.seek(0, 2) > max(len(data), ONE_PAGE):
                    return False  # its leftovers would be copied at every later write
                file.seek(0)
                file.write(data)
        except OSError:
            return False
        return True
