"""Works the menu of a board that starts games from their folders, as a Thumby's owner would."""

import posixpath
from collections.abc import Collection, Mapping

from band_it.board_files import Board
from band_it.rigs.emulator import EmulatedPico

_SPLASH_MS = 2600
_HOLD_MS, _SCROLL_MS = 100, 600


def with_a_second_game(board: Board, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The maker's menu crashes on a list of one, which no Thumby is sold with."""
    if len(_games(board, files)) > 1:
        return dict(files)
    return {**files, f"{posixpath.dirname(board.install_dir)}/Another/Another.py": b""}


def choose_band_it(pico: EmulatedPico, board: Board, paths: Collection[str]) -> None:
    """From power-on: down to the list, down to Band-It, then A."""
    down = board.buttons["hold2"][-1]
    place = _games(board, paths).index(posixpath.basename(board.install_dir))
    pico.run(_SPLASH_MS)
    for _ in range(2 + place):
        pico.tap(down, _HOLD_MS)
        pico.run(_SCROLL_MS)
    pico.tap("spin", _HOLD_MS)


def _games(board: Board, paths: Collection[str]) -> list[str]:
    shelf = posixpath.dirname(board.install_dir) + "/"
    inside = (path.removeprefix(shelf) for path in paths if path.startswith(shelf))
    return sorted({path.partition("/")[0] for path in inside if "/" in path})
