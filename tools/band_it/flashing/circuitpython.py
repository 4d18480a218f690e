"""`band-it flash` for a CircuitPython board."""

from pathlib import Path

from band_it import build
from band_it.board_files import Board
from band_it.build.layout import LAUNCHER_MARK, Layout
from band_it.errors import UserError
from band_it.flashing import send
from band_it.link import Link, drive


def flash(board: Board, named: Path | None) -> str:
    with drive.open_drive(drive.find(named)) as link:
        drive.check(link, board)
        _refuse_code_txt(link)
        files = build.build_files(board)
        try:
            summary = send(link, board, files)
        except OSError as error:
            raise UserError(
                f"The update of {link.name} was cut off ({error.strerror}): reset the board, "
                "which finishes it, or try again."
            ) from None
    return summary + " Eject the drive and reset the board, so that the game can save."


def owners_files(link: Link) -> str:
    """For `doctor`."""
    _refuse_code_txt(link)
    layout = Layout(circuitpython=True)
    for name in layout.launchers if link.exists(layout.manifest) else ():
        if not (link.exists(name) and link.read(name).startswith(LAUNCHER_MARK)):
            raise UserError(f"{name} is not Band-It's: `band-it flash` keeps it as a .bak.")
    return "nothing of yours is in the way"


def _refuse_code_txt(link: Link) -> None:
    if link.exists("code.txt"):
        raise UserError(
            f"code.txt on {link.name} would start instead of the game: rename or delete it."
        )
