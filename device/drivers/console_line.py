"""The USB console as a line to a partner. It says nothing until it has been spoken to."""

import select
import sys

from device.drivers import ticks_ms
from device.hardware import TICKS_MASK
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ANSWERS_FOR_MS = const(2000)  # after that, a write to a port that nobody reads could block


class ConsoleLine:
    def __init__(self) -> None:
        self._input: Any = getattr(sys.stdin, "buffer", sys.stdin)
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)
        self._spoken_to_at: "int | None" = None

    def any(self) -> int:
        for _ in self._poll.ipoll(0):
            return 1
        return 0

    def read(self, most: int) -> bytes:
        data = bytearray()
        while len(data) < most and self.any():
            byte = self._input.read(1)
            if not byte:  # no console is attached
                self._poll.unregister(sys.stdin)
            elif ord(byte) == 3:  # on a port that lets Ctrl-C through as a byte
                raise KeyboardInterrupt
            else:
                data.append(ord(byte) & 255)
        if b"~" in bytes(data):
            self._spoken_to_at = ticks_ms()
        return bytes(data)

    def write(self, data: bytes) -> None:
        if self._spoken_to_at is not None:
            if (ticks_ms() - self._spoken_to_at) & TICKS_MASK < _ANSWERS_FOR_MS:
                sys.stdout.write(data.decode())
            else:
                self._spoken_to_at = None
