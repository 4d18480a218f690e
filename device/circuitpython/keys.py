"""Buttons from `keypad`, which scans, debounces and queues keys in the background."""

import time

import board
import keypad

from device.hardware import BUTTON_NAMES, NO_EDGE, RELEASED
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SCAN_SECONDS = 0.005
_SCANS_TO_CHANGE = const(4)  # so noise of under 15 ms is ignored, and a coin's 20 ms are not


class Keys:
    """Several keys may share a button, which is down while any of them is."""

    def __init__(self, board_file: "Any") -> None:
        wiring = board_file.KEYS
        options = {
            "value_when_pressed": wiring["value_when_pressed"],
            "interval": _SCAN_SECONDS,
            "debounce_threshold": _SCANS_TO_CHANGE,
        }
        if "pins" in wiring:
            self._scanner = keypad.Keys([getattr(board, pin) for pin in wiring["pins"]], **options)
        else:
            for signal in ("clock", "data", "latch"):
                options[signal] = getattr(board, wiring[signal])
            self._scanner = keypad.ShiftRegisterKeys(key_count=wiring["count"], **options)
        self._keys_of = [0] * len(BUTTON_NAMES)  # a bit for each key
        for name, keys in board_file.BUTTONS.items():
            for key in (keys,) if isinstance(keys, int) else keys:
                self._keys_of[BUTTON_NAMES.index(name)] |= 1 << key
        self._events = self._scanner.events
        self._event = keypad.Event()
        self._keys_down = self._buttons_down = 0
        self._scan_afresh()
        self._keys_at_start, self._keys_down = self._keys_down, 0

    def held_at_start(self, button: int) -> bool:
        return bool(self._keys_at_start & self._keys_of[button])

    def moved(self) -> bool:
        return bool(self._events)

    def next_edge(self) -> int:
        while True:
            for button in range(len(self._keys_of)):
                down = 1 << button if self._keys_down & self._keys_of[button] else 0
                if down != self._buttons_down & 1 << button:
                    self._buttons_down ^= 1 << button
                    return button if down else button + RELEASED
            if not self._read_event():
                if not self._events.overflowed:
                    return NO_EDGE
                self._scan_afresh()  # a release may have been dropped

    def close(self) -> None:
        self._scanner.deinit()

    def _read_event(self) -> bool:
        event = self._event
        if not self._events.get_into(event):
            return False
        bit = 1 << event.key_number
        self._keys_down = self._keys_down | bit if event.pressed else self._keys_down & ~bit
        return True

    def _scan_afresh(self) -> None:
        """After a reset, each key that is down is reported again."""
        self._events.clear()
        self._scanner.reset()
        time.sleep(2 * _SCANS_TO_CHANGE * _SCAN_SECONDS)
        self._keys_down = 0
        while self._read_event():
            pass
