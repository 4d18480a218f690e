"""Text from a file, a board or another program, made safe to show."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text


def plain(text: str) -> str:
    """Nothing is left that could steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "?" for c in text)


def plain_text(text: str, style: str = "") -> "Text":
    """For rich, which would take a bare string for markup."""
    from rich.text import Text

    return Text(plain(text), style)
