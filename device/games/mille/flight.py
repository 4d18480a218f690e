"""The cards that a move sends across Mille's table, and what lay where they will land."""

from engine import const
from engine.mille_cards import DISCARD, DRAW, LAY, TAKE_TWO, lay_parts, special_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.mille import Mille

STOCK = const(0)
PACK = const(1)
HAND = const(2)  # the mover's
SETS = const(3)
FACE_DOWN = const(-1)  # in place of a kind
FLIGHT_MS = const(240)


class Flight:
    """Made just before the moves are played. `viewer` is the seat that is watching."""

    def __init__(self, game: "Mille", moves: "Sequence[int]", viewer: int) -> None:
        self.ms = 0
        self.viewer = viewer
        self.mover = mover = game.turn
        self.hand = bytes(game.hands[mover])
        self.laid, self.wilds = bytes(game.laid[mover]), bytes(game.wilds[mover])
        self.pack = bytes(game.pack)
        self.cards: list[tuple[int, int, int]] = []  # from, to, and the kind
        for move in moves:
            if move >= LAY:
                rank, plain, specials, _ = lay_parts(move)
                kind = special_of(rank) if specials else rank if plain else 0
                self.cards.append((HAND, SETS, kind))
            elif move >= DISCARD:
                self.cards.append((HAND, PACK, move - DISCARD))
            elif move != DRAW:
                if move != TAKE_TWO:
                    self.cards.append((PACK, SETS, self.pack[-1]))
                if move == TAKE_TWO or len(self.pack) > 1:
                    self.cards.append((PACK, HAND, self.pack[0]))
            elif game.stock_size:
                self.cards.append((STOCK, HAND, FACE_DOWN))

    def lands_on(self, place: int, seat: int) -> bool:
        mine = place == PACK or seat == self.mover
        return mine and place in [card[1] for card in self.cards]
