"""Records, the bot, the coach and the arena, for whichever games `engine.GAMES` lists.

A game may have a folder here for its own words. Every module in it is optional:

    account.py   `print_account(console, record)` and `summary(game)`, for `replay`
    coach.py     `move_values(view)`, `position(referee)` and `preference(move)`, for `--coach`
    arena.py     `why_endless(game)`, for a game that stubborn players could keep going for ever
    self_play.py `play_one_game(simulator)`, for `play` with neither a display nor a terminal
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from band_it.errors import UserError
from device.games import describe, title_of
from engine.players import LEVELS


def has_module(path: str) -> bool:
    try:
        return find_spec(path) is not None
    except ModuleNotFoundError:  # nor its package
        return False


def own_words(name: str, module: str) -> Any:
    """One of the modules above, or None."""
    path = f"{__name__}.{name}.{module}"
    return import_module(path) if has_module(path) else None


def levels_of(name: str) -> list[int]:
    return [level for level in LEVELS if has_module(f"engine.players.{name}_level{level}")]


def is_played_alone(name: str) -> bool:
    """Then players are compared on the same decks, rather than against each other."""
    return any(len(mode) == 1 for mode in describe(name).MODES)


def has_notation(name: str) -> bool:
    return has_module(f"engine.records.{name}")


def require_level(name: str, level: int) -> None:
    if level not in (levels := levels_of(name)):
        which = f" of level {level}" if levels else ""
        raise UserError(f"{title_of(name)} has no computer player{which}.")
