"""Finds the moves in a record that cost most, judged by what the player could know at the time."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from rich.console import Console

from band_it.games.records import Record
from band_it.games.records.layout import counted, new_table, print_heading
from engine.bandit import SYMBOL_NAMES
from engine.mille_cards import LAY, RANKS, lay_parts
from engine.records.mille import CARD_NAMES
from engine.records.reader import Referee

# Differences smaller than this are within the error of the estimates, and go unremarked.
LEAST_LOSS = 3
_SHOWN = 5  # for each player


@dataclass(frozen=True)
class Mistake:
    line: int
    player: int  # from 1
    move: str
    better: str
    lost: float  # expected points
    position: str


def mistakes(record: Record) -> list[Mistake]:
    """The costliest first."""
    move_values = import_module(f"band_it.games.{record.referee.name}.coach").move_values
    found = []
    for step, referee in record.positions():
        if len(referee.game.legal_moves()) == 1:
            continue
        values = move_values(referee.game.view(step.seat))
        if step.move not in values:
            continue
        best = max(values, key=lambda move: (values[move], _cards_laid(referee, move)))
        lost = round(values[best] - values[step.move], 1)
        if lost >= LEAST_LOSS:
            better = referee.write_move(best)
            found.append(Mistake(step.line, step.seat + 1, step.text, better, lost, _seen(referee)))
    return sorted(found, key=lambda mistake: -mistake.lost)


def _cards_laid(referee: Referee, move: int) -> int:
    """The steps of one plan are worth the same, and the fullest lay shows the plan best."""
    return sum(lay_parts(move)[1:]) if referee.name == "mille" and move >= LAY else 0


def _seen(referee: Referee) -> str:
    """Enough of the position to recall it."""
    game = referee.game
    if referee.name == "bandit":
        names = [(*SYMBOL_NAMES, "-")[symbol] for symbol in game.showing]
        rows = [" ".join(names[first : first + 3]) for first in (0, 3, 6)]
        return "\n".join([*rows, f"{counted(game.cards_left, 'card')} left"])
    hand = sorted(referee.notation.hands[game.turn], key=lambda card: (card % RANKS, card))
    pack = referee.notation.pack
    on_pack = f"pack of {len(pack)}, {CARD_NAMES[pack[-1]]} on top" if pack else "no pack"
    return " ".join(CARD_NAMES[card] for card in hand) + "\n" + on_pack


def mistakes_as_json(found: list[Mistake]) -> list[dict[str, Any]]:
    fields = ("line", "player", "move", "better", "lost")
    return [{field: getattr(mistake, field) for field in fields} for mistake in found]


def print_advice(console: Console, record: Record, found: list[Mistake]) -> None:
    for player in sorted({step.seat + 1 for step in record.steps}):
        print_heading(console, f"Coach: player {player}")
        own = [mistake for mistake in found if mistake.player == player]
        if not own:
            console.print(f"No move lost as much as {LEAST_LOSS} expected points.")
            continue
        total = sum(mistake.lost for mistake in own)
        summary = f"{counted(len(own), 'move')} lost about [bold]{total:.0f}[/] expected points"
        console.print(summary + (f". The {_SHOWN} that cost most:" if len(own) > _SHOWN else ":"))
        table = new_table("Line", "Position", "Played", "Better", "Lost", numbers=("Line", "Lost"))
        table.leading = 1
        for slip in own[:_SHOWN]:
            better = f"[bold]{slip.better}[/]"
            table.add_row(str(slip.line), slip.position, slip.move, better, f"{slip.lost:.0f}")
        console.print("", table, sep="\n")
