"""The little language of `--keys`: `spin wait:500 hold1 long:hold2 tap:spin`."""

from typing import NamedTuple

from device.hardware import BUTTON_NAMES

LONGEST_WAIT_MS = 24 * 60 * 60 * 1000


class Press(NamedTuple):
    button: str
    long: bool = False
    tap: bool = False  # waits for nothing, before or after


class Wait(NamedTuple):
    milliseconds: int


def parse_keys(text: str) -> list[Press | Wait]:
    """Reads the whole script before any of it is played. Raises ValueError."""
    return [_step(word) for word in text.lower().replace(",", " ").split()]


def _step(word: str) -> Press | Wait:
    kind, _, value = word.partition(":")
    if word in BUTTON_NAMES:
        return Press(word)
    if kind == "long" and value in BUTTON_NAMES:
        return Press(value, long=True)
    if kind == "tap" and value in BUTTON_NAMES:
        return Press(value, tap=True)
    if kind == "wait":
        if value.isdecimal() and len(value) < 20 and int(value) <= LONGEST_WAIT_MS:
            return Wait(int(value))
        raise ValueError(f"{word!r}: a wait is 0 to {LONGEST_WAIT_MS} milliseconds, as in wait:500")
    raise ValueError(
        f"{word!r} is not a key; use {', '.join(BUTTON_NAMES)}, long:BUTTON, tap:BUTTON "
        "or wait:MILLISECONDS"
    )
