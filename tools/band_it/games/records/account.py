"""The account of a record, for a game that has none in its own words."""

from typing import Any

from rich.console import Console

from band_it.games.records.layout import new_table, player_number, print_title
from band_it.games.records.record import Record
from band_it.output.text import plain_text
from device.games import title_of


def print_account(console: Console, record: Record) -> None:
    print_title(console, title_of(record.referee.name), record.referee.rules)
    moves = new_table("Line", "Player", "Move", "Score", numbers=("Line", "Player", "Score"))
    for step, referee in record.outcomes():
        scores = " : ".join(map(str, referee.game.scores))
        moves.add_row(str(step.line), str(step.seat + 1), plain_text(step.text), scores)
    game = record.referee.game
    winner = "" if game.winner is None else f" Player {game.winner + 1} wins."
    console.print(moves, "", "Game over." + winner if game.over else "Not finished.", sep="\n")


def summary(game: Any) -> dict[str, Any]:
    return {"over": game.over, "scores": list(game.scores), "winner": player_number(game.winner)}
