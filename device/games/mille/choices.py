"""What a Mille player is offered: a card to throw, and the lays, in a helpful order."""

from engine import const
from engine.mille_cards import (
    KINDS,
    LAY,
    POINTS,
    RANKS,
    TWO,
    lay_move,
    lay_parts,
    of_rank,
    rank_of,
    specials_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.mille import Mille

LAY_ALL = const(-1)  # choices beside the moves themselves
TAKE_BACK = const(-2)

# The kinds from left to right, each special beside its rank.
_ORDER = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 10, 14, 11, 12)


def obvious_throw(hand: bytearray) -> int:
    """The cheapest card of the rank held fewest of; a 2 only if there is nothing else."""
    held = [kind for kind in range(KINDS) if hand[kind]] or [TWO]
    return min(held, key=lambda kind: (kind == TWO, of_rank(hand, rank_of(kind)), POINTS[kind]))


def neighbour(hand: bytearray, kind: int, step: int) -> int:
    """The next kind held, to the right or the left, going round at the ends."""
    place = _ORDER.index(kind) + step
    while not hand[_ORDER[place % KINDS]]:
        place += step
    return _ORDER[place % KINDS]


def whole_rank(hand: bytearray, rank: int) -> int:
    return lay_move(rank, hand[rank], specials_in(hand, rank))


def lays_without_wilds(game: "Mille") -> "list[int]":
    """Between them, these lay everything that can go down with no wild."""
    hand, laid = game.hands[game.turn], game.laid[game.turn]
    return [
        whole_rank(hand, rank)
        for rank in range(RANKS)
        if of_rank(hand, rank) >= (1 if of_rank(laid, rank) else 3)
    ]


def lay_choices(game: "Mille", first_rank: int, last_move: int) -> "list[int]":
    """Every legal lay: this rank's first, then those that spend fewest wilds, larger first."""

    def order(move: int) -> int:
        rank, plain, specials, wilds = lay_parts(move)
        place = (rank != first_rank) << 4 | wilds
        return (place << 4 | (rank - first_rank) % RANKS) << 6 | 63 - 4 * plain - specials

    choices = sorted([move for rank in range(RANKS) for move in game.lays(rank)], key=order)
    everything = lays_without_wilds(game)
    if everything and everything != choices[:1]:
        choices.insert(0, LAY_ALL)
    if last_move >= LAY:
        choices.append(TAKE_BACK)
    return choices
