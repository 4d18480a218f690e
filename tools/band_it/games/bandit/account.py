"""A Band-It record told move by move."""

from typing import Any

from rich.console import Console
from rich.table import Table

from band_it.games.records.layout import (
    counted,
    new_table,
    player_number,
    print_heading,
    print_title,
)
from band_it.games.records.record import Record
from engine.bandit import CLAIM, EMPTY, SYMBOL_NAMES, BandIt
from engine.session import DEAL

_NAMES = (*SYMBOL_NAMES, "-")
_STYLES = ("red", "magenta", "yellow", "bold red", "bold", "green", "dim", "dim")


def print_account(console: Console, record: Record) -> None:
    print_title(console, "Band-It", record.referee.rules)
    last_lines = {step.seat: step.line for step in record.steps}
    rows: list[str] = []
    for step, referee in record.outcomes():
        game: BandIt = referee.game
        if step.move == DEAL:
            print_heading(console, f"Player {step.seat + 1}")
            columns = ("Line", "Move", "Won", "Score", "Deck", "Prizes showing")
            moves = new_table(*columns, numbers=("Line", "Score", "Deck"))
        won = rows[step.move - CLAIM] if CLAIM <= step.move < CLAIM + 3 else ""
        rows = [f"{_row(game, row)} [bold]+{game.prize(row)}[/]" for row in range(3)]
        prizes = [f"row {row + 1} for {game.prize(row)}" for row in range(3) if game.prize(row)]
        move = "deal" if step.move == DEAL else referee.write_move(step.move)
        totals = (str(game.scores[-1]), str(game.cards_left))
        moves.add_row(str(step.line), move, won, *totals, "\n".join(prizes))
        if step.line == last_lines[step.seat]:
            console.print(moves, "", _reels(game), "", _standing(game), sep="\n")
    if record.referee.game.over:
        print_heading(console, "The match")
        console.print(_verdict(record.referee.game))


def _symbol(symbol: int) -> str:
    return f"[{_STYLES[symbol]}]{_NAMES[symbol]}[/]"


def _row(game: BandIt, row: int) -> str:
    return " ".join(map(_symbol, game.showing[row * 3 : row * 3 + 3]))


def _reels(game: BandIt) -> Table:
    reels = Table(show_header=False)
    for _ in range(3):
        reels.add_column(justify="center", min_width=6, overflow="fold")
    for row in range(3):
        reels.add_row(*map(_symbol, game.showing[row * 3 : row * 3 + 3]))
    return reels


def _standing(game: BandIt) -> str:
    player, score = game.turn + 1, game.scores[-1]
    if game.finished:
        return f"Game over: player {player} scores [bold]{score}[/]."
    left = counted(game.cards_left, "card")
    return f"Not finished: player {player} has [bold]{score}[/], with {left} in the deck."


def _verdict(game: BandIt) -> str:
    if game.winner is None:
        return f"[bold]A draw[/], {game.scores[0]} each."
    return f"[bold]Player {game.winner + 1} wins[/], {max(game.scores)} to {min(game.scores)}."


def summary(game: BandIt) -> dict[str, Any]:
    cells = [None if symbol == EMPTY else SYMBOL_NAMES[symbol] for symbol in game.showing]
    return {
        "over": game.finished,
        "scores": game.scores,
        "deck": game.cards_left,
        "reels": [cells[0:3], cells[3:6], cells[6:9]],
        "winner": player_number(game.winner),
    }
