"""Mille: a rummy for two. docs/rules.md has the rules in words, mille_cards.py the moves."""

from array import array

from engine import IllegalMove, const
from engine.mille_cards import (
    DISCARD,
    DRAW,
    JACK,
    KINDS,
    LAY,
    QUEEN,
    RANK_NAMES,
    RANKS,
    TAKE,
    TAKE_TWO,
    TWO,
    kind_of,
    lay_move,
    lay_parts,
    of_rank,
    rank_of,
    special_of,
    specials_in,
)
from engine.mille_score import HandResult, HandScore

_CARDS = const(104)
_DEALT = const(30)  # to the two hands; the next card starts the pack
_SHEET_COLUMNS = const(5)  # two scores, two counts of naturals, who went out
_NOBODY = const(-1)
_LARGEST_SETTING = const(1_000_000)
_END_OF_LAYS = lay_move(RANKS, 0)


def _number(text: str, least: int, rule: str) -> int:
    digits = 0 < len(text) < 8 and not text.strip("0123456789")
    if not digits or not least <= int(text) <= _LARGEST_SETTING:
        wrong = "'%s' needs whole numbers from %d to a million, as in target=2000 or stakes=1-3"
        raise ValueError(wrong % (rule, least))
    return int(text)


class Mille:
    """A whole game. `hands` and `laid` count each seat's cards by kind, `wilds` by set."""

    def __init__(self, rules: str = "") -> None:
        self.target = 1200
        self.way_chips = 1
        self.mark_chips = 3
        self.real_cards_needed = 2  # in a new set
        self.natural_to_win = False
        for rule in rules.split():
            self._adopt(rule)
        self.scores = [0, 0]
        self.turn = 0
        self.needs_deal = True
        self.over = False
        self.has_drawn = False
        self.hands = (bytearray(KINDS), bytearray(KINDS))
        self.laid = (bytearray(KINDS), bytearray(KINDS))
        self.wilds = (bytearray(RANKS), bytearray(RANKS))
        self.pack = bytearray()  # kinds, the top card last
        self.stock_size = 0
        self._stock = b""  # kinds, the top card at -stock_size
        # Cards seen to enter a hand, less those seen to leave it. Below 0 means none is known.
        self._shown = array("b", bytes(2 * KINDS))
        self._opening = False  # nobody has moved yet in this hand
        self._sheet = array("h")

    def _adopt(self, rule: str) -> None:
        if rule == "two-wilds":
            self.real_cards_needed = 1
        elif rule == "natural-to-win":
            self.natural_to_win = True
        elif rule.startswith("target="):
            self.target = _number(rule[7:], 1, rule)
        elif rule.startswith("stakes="):
            way, mark = (rule[7:].split("-", 1) + [""])[:2]
            self.way_chips, self.mark_chips = _number(way, 0, rule), _number(mark, 0, rule)
        else:
            known = "target=N, stakes=W-M, two-wilds, natural-to-win"
            raise ValueError("Mille has no house rule '%s'; it has: %s" % (rule, known))

    @property
    def winner(self) -> "int | None":
        return int(self.scores[1] > self.scores[0]) if self.over else None

    @property
    def hands_played(self) -> int:
        return len(self._sheet) // _SHEET_COLUMNS

    def result(self, hand: int) -> HandResult:
        line = list(self._sheet[hand * _SHEET_COLUMNS : (hand + 1) * _SHEET_COLUMNS])
        return HandResult(line[0:2], line[2:4], None if line[4] == _NOBODY else line[4])

    def results(self) -> "list[HandResult]":
        return [self.result(hand) for hand in range(self.hands_played)]

    def naturals(self, seat: int) -> int:
        return sum(self._sheet[at] for at in range(2 + seat, len(self._sheet), _SHEET_COLUMNS))

    def hand_score(self, seat: int) -> HandScore:
        """The score of the cards as they lie, which they do until the next deal."""
        return HandScore(self.hands[seat], self.laid[seat], self.wilds[seat])

    def known(self, seat: int) -> bytes:
        """The cards, by kind, that both players know this seat to hold."""
        return bytes(max(self._shown[seat * KINDS + kind], 0) for kind in range(KINDS))

    def view(self, seat: int) -> "View":
        return View(self, seat)

    def new_deck(self) -> bytearray:
        return bytearray(bytes(range(52)) * 2)

    def deal(self, deck: "bytes | bytearray") -> None:
        """Starts the next hand. `deck` is new_deck() in the order of dealing."""
        if not self.needs_deal:
            raise IllegalMove("the game is over" if self.over else "a hand is still under way")
        if len(deck) != _CARDS:
            raise ValueError("the deck needs 104 cards")
        for counts in self.hands + self.laid + self.wilds:
            counts[:] = bytes(len(counts))
        self._shown = array("b", bytes(2 * KINDS))
        self.turn = self.hands_played % 2
        kinds = bytes([kind_of(card) for card in deck])
        for place in range(_DEALT):
            self.hands[(self.turn + place) % 2][kinds[place]] += 1
        self.pack = bytearray((kinds[_DEALT],))
        self._stock = kinds[_DEALT + 1 :]
        self.stock_size = len(self._stock)
        self.needs_deal = self.has_drawn = False
        self._opening = True

    def legal_moves(self) -> "list[int]":
        if self.needs_deal or self.over:
            return []
        if not self.has_drawn:
            return self._draws()
        hand, laid = self.hands[self.turn], self.laid[self.turn]
        moves = [DISCARD + kind for kind in range(KINDS) if hand[kind]]
        twos, least_real = hand[TWO], self.real_cards_needed
        for rank in range(RANKS):
            # Most ranks have no lay, and it is much quicker to rule them out here than in lays().
            held, has_set = hand[rank], laid[rank]
            if JACK <= rank <= QUEEN:
                special = special_of(rank)
                held, has_set = held + hand[special], has_set + laid[special]
            if (held or twos) if has_set else (held >= least_real and held + twos > 2):
                moves += self.lays(rank)
        return moves

    def _draws(self) -> "list[int]":
        moves = [DRAW]
        hand, rank = self.hands[self.turn], rank_of(self.pack[-1])
        for specials in range(specials_in(hand, rank) + 1):
            if hand[rank] + specials >= 2:
                moves.append(TAKE + specials)
        if self._opening and rank == TWO:
            moves.append(TAKE_TWO)
        return moves

    def lays(self, rank: int) -> "list[int]":
        """Every lay of one rank that the player to move could make after drawing."""
        hand, laid = self.hands[self.turn], self.laid[self.turn]
        has_set = laid[rank] or specials_in(laid, rank)
        least, least_real = (1, 0) if has_set else (3, self.real_cards_needed)
        twos = hand[TWO] if rank != TWO else 0
        moves: list[int] = []
        for specials in range(specials_in(hand, rank) + 1):
            for plain in range(hand[rank] + 1):
                real = plain + specials
                fewest_wilds = least - real if real < least else 0
                if real >= least_real and fewest_wilds <= twos:
                    move = lay_move(rank, plain, specials)  # each wild adds 1 to this
                    moves += range(move + fewest_wilds, move + twos + 1)
        return moves

    def why_not(self, move: int) -> str:
        """The reason that a move is illegal, in a player's words; empty if it is legal."""
        if self.over:
            return "the game is over"
        if self.needs_deal:
            return "the hand is over" if self._sheet else "no cards have been dealt"
        if DRAW <= move <= TAKE_TWO:
            return "you have drawn already" if self.has_drawn else self._why_not_draw(move)
        is_lay = LAY <= move < _END_OF_LAYS
        if not (is_lay or DISCARD <= move < DISCARD + KINDS):
            return "that is no move in Mille"
        if not self.has_drawn:
            return "draw or take the pack first"
        if is_lay:
            return self._why_not_lay(move)
        return "" if self.hands[self.turn][move - DISCARD] else "you do not hold that card"

    def _why_not_draw(self, move: int) -> str:
        if move == DRAW or move in self._draws():
            return ""
        rank = rank_of(self.pack[-1])
        if move == TAKE_TWO or of_rank(self.hands[self.turn], rank) < 2:
            return "taking the pack needs a pair of %ss" % RANK_NAMES[rank]
        return "you do not hold that pair"

    def _why_not_lay(self, move: int) -> str:
        rank, plain, specials, wilds = lay_parts(move)
        hand = self.hands[self.turn]
        if rank == TWO and wilds:
            return "2s in their own set are not wilds"
        if plain > hand[rank] or specials > specials_in(hand, rank) or wilds > hand[TWO]:
            return "you do not hold those cards"
        if of_rank(self.laid[self.turn], rank):
            return "" if plain or specials or wilds else "lay at least one card"
        if plain + specials + wilds < 3:
            return "a new set needs three cards"
        if plain + specials < self.real_cards_needed:
            real = "a real %s" if self.real_cards_needed == 1 else "two real %ss"
            return "a new set needs " + real % RANK_NAMES[rank]
        return ""

    def play(self, move: int) -> None:
        reason = self.why_not(move)
        if reason:
            raise IllegalMove(reason)
        seat = self.turn
        hand = self.hands[seat]
        self._opening = False
        self.has_drawn = True
        if move == DRAW:
            if not self.stock_size:
                self._end_hand(_NOBODY)
                return
            hand[self._stock[-self.stock_size]] += 1
            self.stock_size -= 1
            return
        if move <= TAKE_TWO:
            self._take(move)
        elif move >= LAY:
            self._lay(move, 1)
        else:
            self._release(move - DISCARD, 1)
            self.pack.append(move - DISCARD)
            self.has_drawn = False
        if not any(hand):
            self._end_hand(seat)
        elif not self.has_drawn:
            self.turn = 1 - seat

    def take_back(self, move: int) -> None:
        """Undoes the move just played, which must be a lay that did not end the hand."""
        if move < LAY or self.needs_deal or self.over:
            raise IllegalMove("only a lay can be taken back")
        self._lay(move, -1)

    def _release(self, kind: int, count: int) -> None:
        self.hands[self.turn][kind] -= count
        self._shown[self.turn * KINDS + kind] -= count

    def _lay(self, move: int, direction: int) -> None:
        rank, plain, specials, wilds = lay_parts(move)
        laid = self.laid[self.turn]
        self._release(rank, plain * direction)
        laid[rank] += plain * direction
        if specials:
            self._release(special_of(rank), specials * direction)
            laid[special_of(rank)] += specials * direction
        if wilds:
            self._release(TWO, wilds * direction)
            self.wilds[self.turn][rank] += wilds * direction

    def _take(self, move: int) -> None:
        seat, pack = self.turn, self.pack
        if move != TAKE_TWO:
            specials = move - TAKE
            self._lay(lay_move(rank_of(pack[-1]), 2 - specials, specials), 1)
            self.laid[seat][pack[-1]] += 1
            pack = pack[:-1]
        for kind in pack:
            self.hands[seat][kind] += 1
            at = seat * KINDS + kind
            self._shown[at] = max(self._shown[at], 0) + 1
        self.pack = bytearray()

    def _end_hand(self, out: int) -> None:
        first, second = self.hand_score(0), self.hand_score(1)
        line = [first.total, second.total, first.naturals, second.naturals, out]
        self._sheet.extend(array("h", line))
        scores = self.scores
        scores[0] += first.total
        scores[1] += second.total
        leader = int(scores[1] > scores[0])
        self.over = (
            scores[leader] >= self.target
            and scores[0] != scores[1]
            and (not self.natural_to_win or self.naturals(leader) > 0)
        )
        self.needs_deal = not self.over


class View:
    """What a seat holds and what was ever shown. Pairs are (this seat's, the opponent's)."""

    def __init__(self, game: Mille, seat: int) -> None:
        other = 1 - seat
        self.seat = seat
        self.to_move = seat == game.turn and not (game.needs_deal or game.over)
        self.has_drawn = game.has_drawn
        self.draws = game.legal_moves() if self.to_move and not game.has_drawn else []
        self.hand = bytes(game.hands[seat])
        self.laid = (bytes(game.laid[seat]), bytes(game.laid[other]))
        self.wilds = (bytes(game.wilds[seat]), bytes(game.wilds[other]))
        self.known = (game.known(seat), game.known(other))
        self.opponent_cards = sum(game.hands[other])
        self.pack = bytes(game.pack)
        self.stock_size = game.stock_size
        self.scores = (game.scores[seat], game.scores[other])
        self.naturals = (game.naturals(seat), game.naturals(other))
        self.target = game.target
        self.real_cards_needed = game.real_cards_needed
        self.natural_to_win = game.natural_to_win


def new_game(rules: str, players: int) -> Mille:
    return Mille(rules)
