"""The games of an arena, and what they add up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from band_it.errors import UserError
from band_it.games import is_played_alone, own_words
from band_it.games.arena.entrants import Entrant, Forfeit
from band_it.games.arena.intervals import Estimate, mean_of, share_of
from engine.records import RecordError
from engine.records.reader import Referee
from engine.records.words import quoted, words_of
from engine.rng import Random


@dataclass(frozen=True)
class Standing:
    name: str
    score: Estimate


@dataclass(frozen=True)
class Pairing:
    """Two players, counted from 1. The figures are the first one's; a draw is half a win."""

    players: tuple[int, int]
    won: int
    drawn: int
    lost: int
    share: Estimate
    margin: Estimate


@dataclass(frozen=True)
class Outcome:
    game: str
    rules: list[str]
    seed: int
    games: int
    players: list[Standing]
    pairings: list[Pairing]


@dataclass(frozen=True)
class Contest:
    """`games` is for each player in a game played alone, and otherwise for each pairing."""

    name: str
    rules: str
    seed: int
    games: int
    entrants: Sequence[Entrant]

    @property
    def deals(self) -> int:
        return self.games if is_played_alone(self.name) else self.games // 2

    def run(self, progress: Callable[[float], None]) -> Outcome:
        pairs = list(combinations(range(len(self.entrants)), 2))
        # Both have an entry for each deal: a player's mean score, and a pair's margins.
        scores: list[list[float]] = [[] for _ in self.entrants]
        margins: list[list[list[int]]] = [[] for _ in pairs]
        play_deal = self._each_alone if is_played_alone(self.name) else self._from_both_seats
        for seed in range(self.seed, self.seed + self.deals):
            deal_scores, deal_margins = play_deal(seed, pairs)
            for so_far, score in zip(scores, deal_scores, strict=True):
                so_far.append(score)
            for earlier, margin in zip(margins, deal_margins, strict=True):
                earlier.append(margin)
            progress((seed - self.seed + 1) / self.deals)
        players = [Standing(e.name, mean_of(s)) for e, s in zip(self.entrants, scores, strict=True)]
        pairings = [_pairing(pair, deals) for pair, deals in zip(pairs, margins, strict=True)]
        return Outcome(self.name, self.rules.split(), self.seed, self.games, players, pairings)

    def _each_alone(
        self, seed: int, pairs: list[tuple[int, int]]
    ) -> tuple[Sequence[float], list[list[int]]]:
        scores = [self._play(seed, [entrant])[0] for entrant in self.entrants]
        return scores, [[scores[first] - scores[second]] for first, second in pairs]

    def _from_both_seats(
        self, seed: int, pairs: list[tuple[int, int]]
    ) -> tuple[Sequence[float], list[list[int]]]:
        scores: list[list[int]] = [[] for _ in self.entrants]
        margins = []
        for first, second in pairs:
            seats = [self.entrants[first], self.entrants[second]]
            there, back = self._play(seed, seats), self._play(seed, seats[::-1])
            scores[first] += [there[0], back[1]]
            scores[second] += [there[1], back[0]]
            margins.append([there[0] - there[1], back[1] - back[0]])
        return [fmean(own) for own in scores], margins

    def _play(self, seed: int, seats: list[Entrant]) -> list[int]:
        """One game, with the cards that a Session deals from this seed. Returns its scores."""
        referee, random = Referee(players=len(seats)), Random(seed)
        own = own_words(self.name, "arena")

        def announce(line: str) -> None:
            referee.feed(line)
            for entrant in seats:
                entrant.hear(line)

        for entrant in seats:
            entrant.sit_down(self.name, seed)
        announce(f"game {self.name}")
        if self.rules:
            announce(f"rules {self.rules}")
        game = referee.game
        while not game.over:
            if game.needs_deal:
                if own and (stuck := own.why_endless(game)):
                    names = " and ".join(f"'{entrant.name}'" for entrant in seats)
                    raise UserError(f"seed {seed}: {names} {stuck}")
                deck = game.new_deck()
                random.shuffle(deck)
                announce(referee.notation.write_deck(deck))
                continue
            mover = seats[game.turn]
            culprit = f"seed {seed}, line {referee.line + 1}: '{mover.name}'"
            try:
                answer = mover.answer(referee)
                announce(_as_written(answer, referee))
            except Forfeit as forfeit:
                raise UserError(f"{culprit} {forfeit}") from forfeit
            except RecordError as error:
                raise UserError(f"{culprit} played {quoted(answer)}: {error.reason}") from error
        return list(game.scores)


def _as_written(answer: str, referee: Referee) -> str:
    """A move spelled as the product writes it, so that the opponent need not be forgiving."""
    verb, *_ = words_of(answer) or [""]
    if verb not in referee.notation.verbs:
        known = ", ".join(referee.notation.verbs)
        raise Forfeit(f"answered {quoted(answer)}, but a move is due: one of {known}")
    return referee.as_written(answer)


def _pairing(pair: tuple[int, int], deals: list[list[int]]) -> Pairing:
    games = [margin for deal in deals for margin in deal]
    won, drawn = sum(margin > 0 for margin in games), games.count(0)
    shares = [fmean((margin > 0) + (margin == 0) / 2 for margin in deal) for deal in deals]
    margin = mean_of([fmean(deal) for deal in deals])
    players = (pair[0] + 1, pair[1] + 1)
    return Pairing(players, won, drawn, len(games) - won - drawn, share_of(shares), margin)
