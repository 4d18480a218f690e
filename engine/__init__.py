"""The rules of the games. Nothing here knows a clock, a pin, a file or a pixel."""

# Each has its rules here and a folder in device/games. Settings hold places: add at the end.
GAMES = ("bandit", "mille")


def const(value: int) -> int:
    """MicroPython's compiler folds `const(...)` away by name; CPython calls this."""
    return value


class IllegalMove(ValueError):
    """The rules refuse a move. The message says why, and the game is unchanged."""
