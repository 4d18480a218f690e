"""Joins stock MicroPython and a set of files into one UF2, to drag onto a Pico's boot drive."""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from band_it.build.binary_info import FLASH_START, read_binary_info
from band_it.build.littlefs_image import make_blocks
from band_it.firmware_advice import NeedsFirmware

PAGE_SIZE = 256
SECTOR_SIZE = 4096
LARGEST_FLASH = 16 * 1024 * 1024

RP2040 = 0xE48BFF56
ABSOLUTE = 0xE48BFF57
CHIPS = {RP2040: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350", 0xE48BFF5B: "RP2350"}

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FOR_FLASH = 0x0001
_HAS_FAMILY = 0x2000

_DAMAGED = "The firmware file is cut short or damaged:"
# sys.implementation.version as it lies in flash: its type's address, a length of 3 or 4, then
# 1, the minor version and the patch, each as a small int (2n + 1).
_VERSION_TUPLE = re.compile(rb"\x10[\x03\x04]\0\0\0\x03\0\0\0(.)\0\0\0(.)\0\0\0", re.DOTALL)


class _Block(NamedTuple):
    flags: int
    address: int
    payload: bytes
    number: int
    total: int
    family: int
    raw: bytes


@dataclass(frozen=True)
class Firmware:
    """A MicroPython build for an RP2040 or an RP2350."""

    flash: bytes  # from the start of flash, in whole sectors; 0xFF where the file is silent
    version: tuple[int, int, int]
    board: str  # the Pico SDK's name for it: "pico", "pico_w", "pico2", "pico2_w" ...
    filesystem_address: int
    filesystem_size: int
    family: int
    opening: bytes = b""  # blocks ahead of the program, which work round RP2350 erratum E10

    @property
    def chip(self) -> str:
        return CHIPS[self.family]

    @property
    def filesystem(self) -> slice:
        """Where the files lie, as offsets into flash."""
        start = self.filesystem_address - FLASH_START
        return slice(start, start + self.filesystem_size)


def is_uf2(data: bytes) -> bool:
    return data.startswith(struct.pack("<2I", *_MAGIC[:2]))


def read_firmware(uf2: bytes) -> Firmware:
    """The MicroPython in a UF2 file. Any other file is a UserError that says what it is."""
    return read_flat_firmware(*read_program(uf2))


def read_program(uf2: bytes) -> tuple[bytes, int, bytes]:
    """Any program for these chips: its flash, its family, and the blocks ahead of it."""
    if not is_uf2(uf2):
        raise NeedsFirmware("The firmware is not a UF2 file:")
    blocks = [block for block in _blocks(uf2) if not block.flags & _NOT_FOR_FLASH]
    program = [block for block in blocks if block.family != ABSOLUTE]
    families = {block.family if block.flags & _HAS_FAMILY else 0 for block in program}
    if len(families) != 1 or not families <= CHIPS.keys():
        raise NeedsFirmware("The firmware is not for one RP2040 or RP2350 board:")
    if [(b.number, b.total) for b in program] != [(n, len(program)) for n in range(len(program))]:
        raise NeedsFirmware(_DAMAGED)
    opening = b"".join(block.raw for block in blocks if block.family == ABSOLUTE)
    return _flatten(program), families.pop(), opening


def read_flat_firmware(flash: bytes, family: int = RP2040, opening: bytes = b"") -> Firmware:
    """The MicroPython in a .bin file, which is flash byte for byte."""
    flash += b"\xff" * (-len(flash) % SECTOR_SIZE)
    info = read_binary_info(flash)
    if not info.filesystem and info.program != "MicroPython":
        other = f"{info.program!r}, " if info.program else ""
        raise NeedsFirmware(f"The firmware is {other}not MicroPython:")
    version = _read_version(flash, info.version)
    space = info.filesystem
    if (
        version is None
        or not FLASH_START < space.start < space.stop <= FLASH_START + LARGEST_FLASH
        or space.start % SECTOR_SIZE
        or space.stop % SECTOR_SIZE
    ):
        raise NeedsFirmware("The firmware does not give its version and file space:")
    return Firmware(flash, version, info.board, space.start, len(space), family, opening)


def _read_version(flash: bytes, in_binary_info: str) -> tuple[int, int, int] | None:
    # A maker's fork may give its own version in the binary info, but the banner keeps this one.
    number = rb"(\d+)\.(\d+)(?:\.(\d+))?(-\d+-g)?"
    named = re.search(b"MicroPython v" + number, flash) or re.match(
        b"v?" + number, in_binary_info.encode()
    )
    if named is None:
        return None
    tag = int(named[1]), int(named[2]), int(named[3] or 0)
    if not named[4]:
        return tag
    # "v1.18-624-g..." names only the last tag that the builder had: the Thumby's is 1.19.1.
    built_in = [(1, minor[0] >> 1, patch[0] >> 1) for minor, patch in _VERSION_TUPLE.findall(flash)]
    return min((version for version in built_in if version >= tag), default=tag)


def combine(stock: bytes, files: Mapping[str, bytes]) -> bytes:
    """One UF2 with the stock firmware and `files`. It replaces every file on the board."""
    firmware = read_firmware(stock)
    if len(firmware.flash) > firmware.filesystem.start:
        raise NeedsFirmware("The firmware already holds files, so it is not stock:")
    # The RP2040 erases once per 16 block numbers, whatever their addresses: so whole sectors only.
    pages = _pages(FLASH_START, firmware.flash)
    for offset, sector in make_blocks(files, firmware.filesystem_size).items():
        pages += _pages(firmware.filesystem_address + offset, sector)
    # One numbering for both parts, because the board restarts as soon as a total is reached.
    return firmware.opening + b"".join(
        _BLOCK.pack(
            *_MAGIC[:2],
            *(_HAS_FAMILY, address, PAGE_SIZE, number, len(pages), firmware.family, payload),
            _MAGIC[2],
        )
        for number, (address, payload) in enumerate(pages)
    )


def _pages(address: int, data: bytes) -> list[tuple[int, bytes]]:
    return [(address + at, data[at : at + PAGE_SIZE]) for at in range(0, len(data), PAGE_SIZE)]


def _blocks(uf2: bytes) -> list[_Block]:
    if len(uf2) % _BLOCK.size:
        raise NeedsFirmware(_DAMAGED)
    blocks = []
    for offset in range(0, len(uf2), _BLOCK.size):
        raw = uf2[offset : offset + _BLOCK.size]
        first, second, flags, address, size, number, total, family, data, last = _BLOCK.unpack(raw)
        if (first, second, last) != _MAGIC:
            raise NeedsFirmware(_DAMAGED)
        blocks.append(_Block(flags, address, data[:size], number, total, family, raw))
    return blocks


def _flatten(blocks: list[_Block]) -> bytes:
    flash = bytearray()
    for block in blocks:
        offset = block.address - FLASH_START
        if not 0 <= offset < LARGEST_FLASH:
            raise NeedsFirmware("The firmware is not a program for flash:")
        if offset % PAGE_SIZE or len(block.payload) != PAGE_SIZE:
            raise NeedsFirmware(_DAMAGED)
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + PAGE_SIZE] = block.payload
    return bytes(flash)
