"""Finds the presses that start a game, by trying them on the laptop. No screen is named here."""

import itertools
import shutil
import tempfile
from pathlib import Path

from band_it.board_files import Board
from band_it.errors import UserError
from band_it.laptop.simulator import Simulator

REST_MS = 700  # between a screen coming to rest and the next press, as a person would leave
_BUTTONS = ("spin", "hold1", "hold3", "hold2")
_MOST_PRESSES = 4


def presses_to_start(game: str, board: Board, data: Path) -> tuple[str, ...]:
    """The shortest way from power-on, with this flash, to a new game. Its last press deals."""
    for length in range(1, _MOST_PRESSES + 1):
        for presses in itertools.product(_BUTTONS, repeat=length):
            if _game_started_by(presses, board, data) == game:
                return presses
    raise UserError(f"No {_MOST_PRESSES} presses start a game of {game} on the laptop.")


def _game_started_by(presses: tuple[str, ...], board: Board, data: Path) -> str | None:
    with tempfile.TemporaryDirectory(prefix="band-it-") as copy:
        shutil.copytree(data, copy, dirs_exist_ok=True)
        laptop = Simulator(board, copy, seed=0, draw=False)
        laptop.settle()
        for button in presses:
            if laptop.app.match:
                return None
            laptop.wait(REST_MS)
            laptop.press(button)
        match = laptop.app.match
        return match.session.name if match and laptop.app.games_started else None
