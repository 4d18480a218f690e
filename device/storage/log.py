"""Boots and crashes."""

import gc
import io
import json
import os
import sys

from device.modules import Borrowing
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.storage.games import SavedGame
    from device.storage.store import Store


UNIT = "unit"
BOOTS = "log/boots"
BOOTS_KEPT = const(20)  # few enough for littlefs to keep inline, so that a boot erases nothing
_LONGEST_MESSAGE = const(200)
_LONGEST_TRACEBACK = const(2000)


def parse_boots(payload: bytes) -> "tuple[str, list[tuple[int, str]]]":
    """The board's name, and (number, reset cause) for each boot, oldest first."""
    fields = json.loads(payload.decode())
    return str(fields["board"]), [(int(number), str(cause)) for number, cause in fields["boots"]]


def parse_crash(payload: bytes) -> "tuple[int, str, int, str, str, bytes]":
    """Boot, file, line, message, traceback, and the packed game if one was on screen."""
    text, game = payload.split(b"\n", 1)
    boot, file, line, message, traceback = json.loads(text.decode())
    return int(boot), str(file), int(line), str(message), str(traceback), game


def parse_unit(payload: bytes) -> "dict[str, Any]":
    """`id`; perhaps a `name`, `ranked_after`, and counts `inherited` with another's backup."""
    unit: dict[str, Any] = json.loads(payload.decode())
    numbers = [unit.get("ranked_after", 0)] + list(unit.get("inherited", {}).values())
    if type(unit["id"] + unit.get("name", "")) is not str or any(
        type(n) is not int for n in numbers
    ):
        raise ValueError("it is no identity")
    return unit


def new_unit() -> "dict[str, Any]":
    if hasattr(os, "urandom"):
        return {"id": "".join(["%02x" % byte for byte in os.urandom(6)])}
    random = __import__("random")  # in a browser
    return {"id": "%06x%06x" % (random.getrandbits(24), random.getrandbits(24))}


def inheriting(
    unit: "dict[str, Any]", counters: "dict[str, int]", last_game: int
) -> "dict[str, Any]":
    """A unit's identity, once another's backup has been restored onto it."""
    unit.pop("ranked_after", 0)  # its games are numbered anew
    unit["inherited"] = {
        "games": counters["games"],
        "coins": counters["coins"],
        "last_game": last_game,
    }
    return unit


def record_boot(store: "Store", reset_cause: str, board_name: str) -> None:
    if not store.load(UNIT, parse_unit):
        store.write(UNIT, json.dumps(new_unit()).encode())
    stored = store.load(BOOTS, parse_boots)
    boots = stored[1] if stored else []
    store.last_boot = max([store.last_boot] + [number for number, _ in boots]) + 1
    store.counters["boots"] += 1
    store.save_counters()
    boots.append((store.last_boot, reset_cause))
    store.write(BOOTS, json.dumps({"board": board_name, "boots": boots[-BOOTS_KEPT:]}).encode())


def _traceback_of(error: "Any") -> str:
    text = io.StringIO()
    print_exception = getattr(sys, "print_exception", None)
    if print_exception:
        print_exception(error, text)
    else:  # CPython and CircuitPython
        traceback = __import__("traceback")
        traceback.print_exception(type(error), error, error.__traceback__, file=text)
    return str(text.getvalue())


def _innermost_frame(traceback: str) -> "tuple[str, int]":
    file, line = "?", 0
    for text in traceback.split("\n"):
        if text.startswith('  File "') and '", line ' in text:
            path, rest = text[8:].split('", line ', 1)
            digits = rest.split(",")[0]
            if digits.isdigit():
                file, line = path.replace("\\", "/").split("/")[-1], int(digits)
    return file, line


def record_crash(
    store: "Store", error: BaseException, match: "SavedGame | None"
) -> "tuple[str, int, str]":
    """Logs a crash with its game. Returns the file's name, the line and a message, to be shown."""
    gc.collect()
    file, line, message = "?", 0, type(error).__name__
    with Borrowing():
        from device.storage import ring
    try:
        if str(error):
            message = (message + ": " + str(error))[:_LONGEST_MESSAGE]
        traceback = _traceback_of(error)
        file, line = _innermost_frame(traceback)
        fields = (store.last_boot, file, line, message, traceback[-_LONGEST_TRACEBACK:])
        payload = json.dumps(fields).encode() + b"\n" + (match.pack() if match else b"")
        number = max([0] + ring.numbers(store, "crash")) + 1
        ring.add(store, "crash", number, payload, ring.CRASHES_KEPT)
    except Exception:  # out of memory, most likely; the crash must still reach the screen
        pass
    return file, line, message


def crashes(store: "Store") -> "list[tuple[int, str, int, str]]":
    """(boot, file, line, message), newest first."""
    with Borrowing():
        from device.storage import ring
    found = []
    for number in reversed(ring.numbers(store, "crash")):
        crash = store.load(ring.record_name("crash", number), parse_crash)
        if crash:
            found.append(crash[:4])
    return found


def clear_crashes(store: "Store") -> None:
    with Borrowing():
        from device.storage import ring
    ring.trim(store, "crash", 0)


def reset_counters(store: "Store") -> None:
    """Zeroes what an operator reads. Credit belongs to the player, and stays."""
    for name in store.counters:
        if name != "credit":
            store.counters[name] = 0
    store.save_counters()
    unit = store.load(UNIT, parse_unit)
    if unit and "inherited" in unit:
        unit["inherited"].update({"games": 0, "coins": 0})
        store.write(UNIT, json.dumps(unit).encode())
