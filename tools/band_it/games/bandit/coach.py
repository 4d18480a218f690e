"""Values Band-It moves for the coach: as level 3 does, but looking one move past each claim.

Level 3 estimates a claim in one step, and can be a few points out. That hardly harms its play,
but a coach would find fault with the order of two claims, where order makes no difference.
"""

from collections.abc import Iterator
from copy import copy

from band_it.games.records.layout import counted
from engine.bandit import CLAIM, SPIN_ALL, SYMBOL_NAMES, View, pay
from engine.players.bandit_level3 import Player
from engine.players.bandit_odds import tops
from engine.records.reader import Referee

_PLAYER = Player(0)


def move_values(view: View) -> dict[int, float]:
    """The points still to come with each legal move, and level 3 playing on."""
    values = _estimates(view)
    for move in values:
        if move >= CLAIM:
            values[move] = _claim_value(view, move - CLAIM)
    return values


def preference(move: int) -> int:
    """No move shows a plan better than another of the same worth."""
    return 0


def position(referee: Referee) -> str:
    game = referee.game
    names = [(*SYMBOL_NAMES, "-")[symbol] for symbol in game.showing]
    rows = [" ".join(names[first : first + 3]) for first in (0, 3, 6)]
    return "\n".join([*rows, f"{counted(game.cards_left, 'card')} left"])


def _estimates(view: View) -> dict[int, float]:
    values: list[int] = []
    for _ in _PLAYER.weigh(view, values):
        pass
    return {move: value / 1024 for move, value in zip(view.moves, values, strict=True)}


def _claim_value(view: View, row: int) -> float:
    cells = range(row * 3, row * 3 + 3)
    after = copy(view)
    after.piles = [pile[1:] if cell in cells else pile for cell, pile in enumerate(view.piles)]
    emptied = [cell for cell in cells if not after.piles[cell]][: view.cards_left]
    value: float = pay(*tops(view)[row * 3 : row * 3 + 3])
    for chance, refilled in _refills(after, emptied):
        symbols = tops(refilled)
        claims = [CLAIM + each for each in range(3) if pay(*symbols[each * 3 : each * 3 + 3])]
        refilled.moves = [*range(1, SPIN_ALL + 1), *claims] if refilled.cards_left else claims
        # Refills multiply the positions, so the search goes on only where there are none.
        following = _estimates(refilled) if emptied else move_values(refilled)
        value += chance * max(following.values(), default=0)
    return value


def _refills(view: View, cells: list[int]) -> Iterator[tuple[float, View]]:
    """Every way to deal a card into each of these cells, with its chance."""
    if not cells:
        yield 1, view
        return
    for symbol, copies in enumerate(view.unseen):
        if copies:
            dealt = copy(view)
            dealt.piles = list(view.piles)
            dealt.piles[cells[0]] = bytes((symbol,))
            dealt.unseen = view.unseen[:symbol] + bytes((copies - 1,)) + view.unseen[symbol + 1 :]
            dealt.cards_left -= 1
            for chance, refilled in _refills(dealt, cells[1:]):
                yield chance * copies / view.cards_left, refilled
