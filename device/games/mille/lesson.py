"""Learn Mille in two turns: draw, lay, throw; take the pack, use a wild, go out."""

from device.hardware import HOLD1, HOLD2, SPIN
from engine.mille_cards import DISCARD, DRAW, RANK_NAMES, SUIT_NAMES, lay_move

_YOURS = "5S 5H 5D 9S 9H 9D AS AH AD AC KS KH 7S 7H 3S"
_THEIRS = "8S 8H 8D KD QS JD 4S 4H 6S 6H 10S 10H 3H JS QH"
_PACK_AND_STOCK = "2S 7D 4D"


def _cards(names: str) -> "list[int]":
    return [SUIT_NAMES.index(name[-1]) * 13 + RANK_NAMES.index(name[:-1]) for name in names.split()]


SEATS = 2
FIRST_CARDS = [card for pair in zip(_cards(_YOURS), _cards(_THEIRS)) for card in pair]
FIRST_CARDS += _cards(_PACK_AND_STOCK)
THEIR_MOVES = (DRAW, lay_move(RANK_NAMES.index("8"), 3), DISCARD + RANK_NAMES.index("K"))
STEPS = (
    (
        "Your hand is at the bottom. Each turn starts with a card from the stock.",
        "Draw a card",
        (SPIN,),
    ),
    (
        "Three or more alike make a set. Laid on the table, they score.",
        "Lay your sets",
        (HOLD2, SPIN),
    ),
    ("End your turn by throwing one card onto the pack, the discard pile.", "Throw the 3", (SPIN,)),
    (
        "They threw a K, and you hold a pair. So you may take the whole pack.",
        "Take the pack",
        (HOLD1,),
    ),
    (
        "The Ks went down, and you got the rest. A 2 is wild: it can join any of your sets.",
        "Lay the 2",
        (HOLD2, SPIN),
    ),
    (
        "Play your last card to go out. What they still hold counts against them.",
        "Throw the 3",
        (SPIN,),
    ),
)
ENDING = "You went out! A game is several hands like that. How to play has the scoring."
