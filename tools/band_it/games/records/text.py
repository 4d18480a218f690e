"""A record's bytes as lines, whichever editor saved them."""

import codecs
import re
import sys

from band_it.errors import UserError

LARGEST_RECORD = 1 << 20

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"


def read_lines(path: str) -> list[str]:
    """The lines of a file, or of standard input for `-`. Never reads far past the limit."""
    if path == "-":
        if sys.stdin is None:
            raise UserError("standard input is closed")
        data = sys.stdin.buffer.read(LARGEST_RECORD + 1)
    else:
        with open(path, "rb") as file:
            data = file.read(LARGEST_RECORD + 1)
    if len(data) > LARGEST_RECORD:
        raise UserError("this is over 1 MiB, too large to be a game record")
    # Not splitlines(): it also breaks at form feeds and the like, which no editor counts as lines.
    lines = re.split(r"\r\n|\r|\n", decode(data))
    return lines[:-1] if not lines[-1] else lines


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with a byte-order mark or without."""
    encoding = _wide_encoding(data)
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        # Line by line, for a file that two different editors have added to.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_decode_narrow, lines))
    return text.removesuffix(_DOS_END_OF_FILE)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A record is mostly ASCII, so in UTF-32 three bytes of four are zero, and in UTF-16 two.
    for start, encoding in ((2, "utf-32-le"), (0, "utf-32-be")):
        highest = data[start::4] + data[start + 1 :: 4]
        if highest.count(0) > len(data) * 3 // 8:
            return encoding
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[start::2].count(0) > len(data) // 4:
            return encoding
    return None


def _decode_narrow(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
