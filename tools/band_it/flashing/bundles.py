"""Packs files into a few compressed bundles, which on_board/finish_update.py unpacks.

littlefs gives nearly every file a block of its own, so a second copy of each would not fit on a
Pico W. A bundle is a raw deflate stream of, for each file, a line "SIZE PATH" and the content.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from band_it import on_board
from band_it.link import Link, SerialLink
from band_it.on_board.finish_update import WINDOW_BITS

BLOCK = 4096 - 8  # what one of a Pico's holds, beside littlefs's pointers

# Several and not one, so that a second try keeps those already sent, and each one unpacked makes
# room for the next.
_FULL_AT = 8 * BLOCK

_TRIAL = """
try:
    import io
    _s = inflating(io.BytesIO({sample!r}))
    print(_s.readline() == b"40 a\\n" and _s.read(40) == b"b" * 40)
except Exception:
    pass
_s = None
"""


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    content: bytes


def pack(files: Mapping[str, bytes], full_at: int = _FULL_AT) -> list[Bundle]:
    """Each bundle fills nearly `full_at` bytes, unless one file alone takes more.

    Large files come first: they free the most room for the fewest entries in folders.
    """
    groups: list[dict[str, bytes]] = []
    for path in sorted(files, key=lambda path: (-len(files[path]), path)):
        if not groups or len(_compress(groups[-1] | {path: files[path]})) > full_at:
            groups.append({})
        groups[-1][path] = files[path]
    return [pack_as_one(group) for group in groups]


def pack_as_one(files: dict[str, bytes]) -> Bundle:
    return Bundle(files, _compress(files))


def can_unpack(link: Link) -> bool:
    """Tried on a sample, since a custom MicroPython may have no decompressor."""
    if not isinstance(link, SerialLink):
        return False
    trial = on_board.source("finish_update") + _TRIAL.format(sample=_compress({"a": b"b" * 40}))
    return link.exec(trial, "try its decompressor").strip() == "True"


def _compress(files: Mapping[str, bytes]) -> bytes:
    entries = (f"{len(content)} {path}\n".encode() + content for path, content in files.items())
    return zlib.compress(b"".join(entries), level=9, wbits=-WINDOW_BITS)
