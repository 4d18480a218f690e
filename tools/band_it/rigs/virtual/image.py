"""The file that stands for a board's flash."""

import fcntl
from pathlib import Path
from typing import BinaryIO

from band_it.errors import UserError

BLOCK_SIZE = 4096
PICO_SIZE = 352 * BLOCK_SIZE


def open_image(path: Path) -> BinaryIO:
    """Opens it for one board alone. A missing or empty file becomes a Pico's blank flash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch()
    if not path.is_file():
        raise UserError(f"{path} is not a file: give --image a new name.")
    image = path.open("r+b", buffering=0)
    try:
        fcntl.flock(image, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        image.close()
        raise UserError(f"Another virtual board is using {path}: stop that one first.") from None
    size = path.stat().st_size
    start = image.read(2 * BLOCK_SIZE)
    if size == 0:
        image.write(b"\xff" * PICO_SIZE)
    # A board formats whatever does not mount, and a mistyped name must not cost somebody a file.
    elif size % BLOCK_SIZE or size < 8 * BLOCK_SIZE or not _is_flash(start):
        image.close()
        raise UserError(f"{path} is not a flash image: give --image a new name.")
    return image


def _is_flash(start: bytes) -> bool:
    names = (start[8:16], start[BLOCK_SIZE + 8 : BLOCK_SIZE + 16])
    return b"littlefs" in names or not start.strip(b"\xff")
