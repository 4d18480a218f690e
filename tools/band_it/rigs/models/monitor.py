"""Watches a freely running model, to see its screen."""

import contextlib
import os
import threading
from pathlib import Path

from PIL import Image

from band_it.board_files import Board
from band_it.rigs.models.chip import EVENTS
from band_it.rigs.models.circuit import Circuit, Event, read_event
from band_it.rigs.models.fault import ModelFault


class Monitor:
    """Make it after `install(..., monitor=True)` and before MicroPython, which may restart."""

    def __init__(self, board: Board, folder: Path) -> None:
        self.faults: list[str] = []
        self._circuit = Circuit(board.displays[0])
        self._path = folder / EVENTS
        self._lock = threading.Lock()
        self._closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def picture(self) -> Image.Image:
        with self._lock:
            return self._circuit.picture()

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(OSError):  # lets go of a listener waiting for the next start
            os.close(os.open(self._path, os.O_WRONLY | os.O_NONBLOCK))

    def _listen(self) -> None:
        with contextlib.suppress(FileNotFoundError):  # the folder went first
            while not self._closed:
                with self._path.open("rb") as stream:
                    while event := read_event(stream):
                        self._hear(event)

    def _hear(self, event: Event) -> None:
        with self._lock:
            try:
                self._circuit.hear(event)
            except ModelFault as fault:
                self.faults = [*self.faults[-9:], str(fault)]
