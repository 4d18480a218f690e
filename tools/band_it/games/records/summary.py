"""A record's result for scripts: what `band-it replay --json` prints. Players count from 1."""

from typing import Any

from band_it.games.records.record import Record
from engine.bandit import EMPTY, SYMBOL_NAMES, BandIt
from engine.mille import Mille
from engine.mille_score import chips, settlement


def summary(record: Record) -> dict[str, Any]:
    referee = record.referee
    fields = _bandit(referee.game) if referee.name == "bandit" else _mille(referee.game)
    return {"game": referee.name, **fields, "rules": referee.rules.split()}


def _player(seat: int | None) -> int | None:
    return None if seat is None else seat + 1


def _bandit(game: BandIt) -> dict[str, Any]:
    cells = [None if symbol == EMPTY else SYMBOL_NAMES[symbol] for symbol in game.showing]
    return {
        "over": game.finished,
        "scores": game.scores,
        "deck": game.cards_left,
        "reels": [cells[0:3], cells[3:6], cells[6:9]],
        "winner": _player(game.winner),
    }


def _mille(game: Mille) -> dict[str, Any]:
    return {
        "over": game.over,
        "scores": game.scores,
        "winner": _player(game.winner),
        "chips": chips(game) if game.over else None,
        "hands": [
            {
                "scores": hand.scores,
                "out": _player(hand.out),
                "naturals": hand.naturals,
                "chapeau": hand.chapeau,
            }
            for hand in game.results()
        ],
        "settlement": [
            {"for": reason, "count": count, "chips": amount}
            for reason, count, amount in settlement(game)
        ],
        "turn": None if game.over or game.needs_deal else _player(game.turn),
    }
