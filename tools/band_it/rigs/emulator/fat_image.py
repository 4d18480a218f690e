"""Makes and reads a CircuitPython drive with FatFs, the library that CircuitPython itself uses."""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping
from typing import Any

from band_it.errors import UserError

_BLOCK_SIZE = 512


def make_image(files: Mapping[str, bytes], size: int) -> bytes:
    image = bytearray(b"\xff" * size)
    with _mounted(image, "The files do not fit on the board's drive.", fresh=True) as drive:
        for path in sorted(files):
            drive.makedirs(posixpath.dirname("/" + path), exist_ok=True)
            drive.write_file("/" + path, files[path])
    return bytes(image)


def read_image(image: bytes) -> dict[str, bytes]:
    """Every file, by its path without a leading slash."""
    files = {}
    with _mounted(bytearray(image), "That flash holds no readable FAT drive.") as drive:
        for folder, _, names in drive.walk("/"):
            for name in names:
                path = posixpath.join(folder, name)
                files[path.lstrip("/")] = bytes(drive.read_file(path))
    return files


@contextlib.contextmanager
def _mounted(image: bytearray, refusal: str, fresh: bool = False) -> Iterator[Any]:
    try:
        import fatfs
    except ImportError:
        raise UserError(
            "An emulated CircuitPython board needs FatFs: run pip install 'band-it[bench]'."
        ) from None
    disk = fatfs.RamDisk(image, sector_size=_BLOCK_SIZE, sector_count=len(image) // _BLOCK_SIZE)
    drive = fatfs.create_extended_partition(disk)
    try:
        if fresh:
            drive.mkfs()
        drive.mount()
        yield drive
    except (fatfs.FatFSException, OSError):
        raise UserError(refusal) from None
    finally:
        drive.unmount()  # FatFs has only a few drive numbers to lend
