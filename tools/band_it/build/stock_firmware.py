"""Reads a stock MicroPython UF2, and refuses one that cannot run the game on the board named."""

from pathlib import Path

from band_it.board_files import Board
from band_it.build import OLDEST_MICROPYTHON, uf2
from band_it.errors import UserError

_LARGEST_UF2 = 2 * uf2.LARGEST_FLASH + 4096


def read(path: Path, board: Board) -> tuple[bytes, uf2.Firmware]:
    if board.platform != "rp2":
        raise UserError(f"--micropython is for Pico-like boards, and {board.name} is not one.")
    with path.open("rb") as file:
        content = file.read(_LARGEST_UF2)
    firmware = uf2.read_firmware(content)
    if firmware.version < OLDEST_MICROPYTHON:
        raise UserError(
            f"{path} is MicroPython {dotted(firmware.version)}, and the game needs "
            f"{dotted(OLDEST_MICROPYTHON)} or later: download one from micropython.org/download."
        )
    return content, firmware


def describe(firmware: uf2.Firmware) -> str:
    return f"MicroPython {dotted(firmware.version)} for {firmware.board or firmware.chip}"


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
