"""The kinds of value in a board file, and how a wrong one is refused."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

Settings = dict[str, Any]


class BoardFault(Exception):
    """What is wrong with a board file, without the file's name."""


@dataclass(frozen=True)
class Kind:
    """A kind of value, and how to ask for it."""

    wanted: str
    accepts: Callable[[Any], bool]


def whole(low: int, high: int) -> Kind:
    wanted = f"a whole number from {low} to {high}"
    return Kind(wanted, lambda value: type(value) is int and low <= value <= high)


def one_of(*choices: Any) -> Kind:
    def accepts(value: Any) -> bool:
        return type(value) is type(choices[0]) and value in choices

    return Kind(" or ".join(map(repr, choices)), accepts)


def text(wanted: str, pattern: str) -> Kind:
    return Kind(wanted, lambda value: type(value) is str and bool(re.fullmatch(pattern, value)))


def several(kind: Kind) -> Kind:
    def accepts(value: Any) -> bool:
        return type(value) in (tuple, list) and bool(value) and all(map(kind.accepts, value))

    return Kind(f"a tuple, each item {kind.wanted}", accepts)


PIN = Kind("a GPIO number", lambda value: type(value) is int)
PIN_OR_PINS = Kind(
    "a number, or a tuple of them", lambda value: PIN.accepts(value) or several(PIN).accepts(value)
)
PIN_NAME = text("a pin's name in quotes, as in CircuitPython's board module", r"[A-Za-z]\w*")
TABLE = Kind("a dict", lambda value: type(value) is dict)
FLAG = one_of(True, False)
BYTE = whole(0, 255)
SIZE = {"width": whole(1, 1024), "height": whole(1, 1024)}


def as_tuple(pins: Any) -> tuple[Any, ...]:
    return tuple(pins) if isinstance(pins, tuple | list) else (pins,)


def check_table(
    where: str, table: Settings, needed: dict[str, Kind], optional: dict[str, Kind]
) -> None:
    known = needed | optional
    for key, value in table.items():
        if key not in known:
            raise BoardFault(f"{where} has an unknown key {key!r}; {_suggestion(key, known)}")
        if not known[key].accepts(value):
            raise BoardFault(f"{key} in {where} must be {known[key].wanted}, not {value!r}")
    for key in needed:
        if key not in table:
            raise BoardFault(f"{key} is missing from {where}")


def _suggestion(key: Any, known: Collection[str]) -> str:
    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(str(key).lower(), by_lower_case, n=1, cutoff=0.75)
    return f"did you mean {by_lower_case[close[0]]!r}?" if close else f"use {', '.join(known)}"


def check_size(where: str, display: Settings, sizes: Collection[tuple[int, int]]) -> None:
    if (display["width"], display["height"]) not in sizes:
        choices = " or ".join(f"{width}x{height}" for width, height in sizes)
        size = f"{display['width']}x{display['height']}"
        raise BoardFault(f"{where} is {size}, but this kind of panel must be {choices}")
