"""Reads the facts that the Pico SDK embeds in a program: its name, version and file space."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

FLASH_START = 0x1000_0000

_HEADER = struct.Struct("<5I")
_HEADER_MARKERS = (0x7188EBF2, 0xE71AA390)
_HEADER_WITHIN = 4096  # bytes from the start of flash

_NAMED_STRING = 6
_BLOCK_DEVICE = 7
_WRITABLE = 2

_PROGRAM_NAME = 0x02031C86
_PROGRAM_VERSION = 0x11A9BC3A
_PICO_BOARD = 0xB63CFFBB


@dataclass(frozen=True)
class BinaryInfo:
    """What a program leaves unsaid is empty."""

    program: str
    version: str
    board: str
    filesystem: range  # addresses


def read_binary_info(flash: bytes) -> BinaryInfo:
    """The facts in a program, which is given as it lies in flash."""
    strings: dict[int, str] = {}
    filesystem = range(0)
    for entry in _entries(flash):
        kind, tag, first, second, size, _, flags = struct.unpack_from("<H2s4IH", flash, entry)
        if kind == _NAMED_STRING and tag == b"RP":
            strings[first] = _string(flash, second)
        elif kind == _BLOCK_DEVICE and tag == b"MP" and flags & _WRITABLE:  # ROMFS is read-only
            filesystem = range(second, second + size)
    return BinaryInfo(
        program=strings.get(_PROGRAM_NAME, ""),
        version=strings.get(_PROGRAM_VERSION, ""),
        board=strings.get(_PICO_BOARD, ""),
        filesystem=filesystem,
    )


def _entries(flash: bytes) -> Iterator[int]:
    """The offset of each entry that lies in flash. The rest are in RAM, and describe pins."""
    for offset in range(0, min(_HEADER_WITHIN, len(flash) - _HEADER.size), 4):
        opening, first, end, _, closing = _HEADER.unpack_from(flash, offset)
        if (opening, closing) == _HEADER_MARKERS and FLASH_START <= first <= end:
            for slot in range(first - FLASH_START, min(end - FLASH_START, len(flash)), 4):
                entry = int.from_bytes(flash[slot : slot + 4], "little") - FLASH_START
                if 0 <= entry <= len(flash) - 22:
                    yield entry
            return


def _string(flash: bytes, address: int) -> str:
    offset = address - FLASH_START
    if offset < 0:
        return ""
    return flash[offset : offset + 100].partition(b"\0")[0].decode(errors="replace")
