"""An arena's outcome as tables."""

from rich.console import Console

from band_it.games import is_played_alone
from band_it.games.arena.contest import Outcome
from band_it.games.arena.intervals import Estimate
from band_it.games.records.layout import counted, new_table, print_title
from band_it.output.text import plain_text
from device.games import title_of


def print_outcome(console: Console, outcome: Outcome) -> None:
    solo = is_played_alone(outcome.game)
    print_title(console, title_of(outcome.game), " ".join(outcome.rules))
    pairing = "for each player, on the same decks" if solo else "a pairing, each deal both ways"
    console.print(f"{counted(outcome.games, 'game')} {pairing}, from seed {outcome.seed}.\n")
    players = new_table("Player", "Mean score", numbers=("Mean score",))
    for player in outcome.players:
        players.add_row(plain_text(player.name), _figure(player.score, "{:.1f}"))
    console.print(players)
    if outcome.pairings:
        figures = ("Won-drawn-lost", "Share won", "Mean margin")
        pairings = new_table("Pairing", *figures, numbers=figures)
        for pair in outcome.pairings:
            pairings.add_row(
                plain_text(" v ".join(outcome.players[number - 1].name for number in pair.players)),
                f"{pair.won}-{pair.drawn}-{pair.lost}",
                _figure(pair.share, "{:.1%}", "\n"),
                _figure(pair.margin, "{:+.1f}", "\n"),
            )
        console.print("", pairings, sep="\n")
    console.print("\n[dim]In brackets: 95% confidence intervals.[/]")


def _figure(estimate: Estimate, form: str, gap: str = " ") -> str:
    mean = f"[bold]{form.format(estimate.mean)}[/]"
    if estimate.low is None:
        return mean
    return f"{mean}{gap}({form.format(estimate.low)} to {form.format(estimate.high)})"
