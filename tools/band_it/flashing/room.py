"""How many blocks of flash an update has, and how many it needs at its fullest."""

from collections.abc import Mapping

from band_it.flashing.bundles import Bundle
from band_it.link import Link, SerialLink

_PAIR = 2  # littlefs keeps each folder's entries in pairs of blocks
_FILES_A_PAIR = 8  # at worst, when small files are stored among the entries
_LARGE_FILES_A_PAIR = 32  # whose entries hold only a name and an address
_SMALL = 512  # bytes; a file up to this size may have no block of its own
_POINTERS = 8  # bytes in each further block of a file, on average at most
_SPARE_BLOCKS = 3


def space(link: Link, folders: list[str]) -> tuple[int, int]:
    """The size of a block and how many are free, given some of the folders that exist.

    MicroPython counts each littlefs folder twice, which hides 100 KB. FAT, which is counted
    rightly, gives itself away by ignoring case.
    """
    block_size, free = link.space()
    if folders and isinstance(link, SerialLink) and not link.exists(folders[0].swapcase()):
        free += _PAIR * len(folders)
    return block_size, free


def to_stage(sizes: list[int], new_folders: int, block_size: int) -> int:
    return sum(_blocks(size, block_size) for size in sizes) + _PAIR * new_folders + _SPARE_BLOCKS


def to_finish(
    moves: int,
    leftovers: list[str],
    bundles: list[Bundle],
    present: Mapping[str, int | None],
    block_size: int,
) -> int:
    """Follows finish_update step by step, and returns the most that it ever adds."""

    def freed_by(size: int) -> int:
        return _blocks(size, block_size) if size > _SMALL else 0

    most = added = moves // _FILES_A_PAIR * _PAIR
    added -= sum(freed_by(present.get(path) or 0) for path in leftovers)
    pair_filled = moves % _FILES_A_PAIR / _FILES_A_PAIR
    for bundle in bundles:
        for path, content in bundle.files.items():
            if len(content) > _SMALL:
                added += _blocks(len(content), block_size)
            added -= freed_by(present.get(path) or 0)
            if path not in present:
                pair_filled += 1 / (_LARGE_FILES_A_PAIR if len(content) > _SMALL else _FILES_A_PAIR)
            if pair_filled >= 1:
                pair_filled -= 1
                added += _PAIR
            most = max(most, added)
        added -= freed_by(len(bundle.content))
    return most


def _blocks(size: int, block_size: int) -> int:
    return -(-size // (block_size - _POINTERS)) if size > block_size else min(size, 1)
