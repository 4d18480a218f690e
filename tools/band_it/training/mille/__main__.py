"""`python -m band_it.training.mille`: makes level 3's rivals, and plays them in the arena."""

import sys
from pathlib import Path
from typing import IO, Any

import click

from band_it.output.progress import progress_bar
from band_it.training.mille.rivals import TUNED_STYLE, Patient
from engine.players import choose, mille_level2, mille_level3
from engine.players.mille_tables import PAGES
from engine.records import RecordError
from engine.records.reader import Referee
from engine.records.words import words_of

_RESPONSE_ROUNDS, _RESPONSE_RATE = 1500, 2e-3


@click.group()
def rivals() -> None:
    """Rivals for Mille's level 3. Those that play speak the protocol of `band-it bot`."""


@rivals.command()
def patient() -> None:
    """Play as the beginner who keeps its 2s."""
    _serve(Patient())


@rivals.command()
def tuned() -> None:
    """Play as level 2 with tuned numbers."""
    _serve(mille_level2.Player(0, TUNED_STYLE))


@rivals.command()
@click.argument("weights", type=click.File("rb"))
def response(weights: IO[bytes]) -> None:
    """Play with the weights that `respond` wrote."""
    pages = [weights.read(len(page)) for page in PAGES]
    if list(map(len, pages)) != list(map(len, PAGES)) or weights.read(1):
        raise click.ClickException(f"{weights.name} was not written by `respond`")
    _serve(mille_level3.Player(0, pages))


@rivals.command()
def tune() -> None:
    """Tune level 2's numbers, and print them."""
    from band_it.training.mille import tuning

    with progress_bar("Tuning") as show:
        style = tuning.tune(1, show)
    click.echo(style)


@rivals.command()
@click.argument("weights", type=click.Path(dir_okay=False, writable=True, path_type=Path))
def respond(weights: Path) -> None:
    """Train a copy of level 3 to beat level 3, and write its weights."""
    import numpy as np

    from band_it.training.mille.league import FIXED, practise
    from band_it.training.mille.network import from_pages, to_pages

    if not weights.parent.is_dir():
        raise click.ClickException(f"there is no folder {weights.parent}")
    copy = from_pages(PAGES)
    with progress_bar("Training") as show:
        practise(copy, (FIXED,), np.linspace(_RESPONSE_RATE, 0, _RESPONSE_ROUNDS).tolist(), 2, show)
    weights.write_bytes(b"".join(to_pages(copy)))


def _serve(player: Any) -> None:
    referee = Referee()
    for line in sys.stdin:
        words = words_of(line)
        if words == ["go"]:
            game = referee.game
            if referee.name == "mille" and referee.dealt and game.legal_moves():
                click.echo(referee.write_move(choose(player, game.view(game.turn))))
            else:
                click.echo("none")
            continue
        if words[:1] == ["game"]:
            referee = Referee()
        try:
            referee.feed(line)
        except RecordError as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    rivals()
