"""`band-it flash` for a CircuitPython board."""

from pathlib import Path

from band_it import build
from band_it.board_files import Board
from band_it.errors import UserError
from band_it.flashing import send
from band_it.link import drive


def flash(board: Board, named: Path | None) -> str:
    with drive.open_drive(drive.find(named)) as link:
        drive.check(link, board)
        if link.exists("code.txt"):
            raise UserError(
                f"code.txt on {link.name} would start instead of the game: rename or delete it."
            )
        files = build.build_files(board)
        try:
            summary = send(link, board, files)
        except OSError as error:
            raise UserError(
                f"The update of {link.name} was cut off ({error.strerror}): reset the board, "
                "which finishes it, or try again."
            ) from None
    return summary + " Eject the drive and reset the board, so that the game can save."
