"""`band-it arena`: measure levels and outside programs against each other."""

import contextlib
import dataclasses
import json

import click

from band_it.commands._options import game_name
from band_it.errors import UserError
from engine.players import LEVELS
from engine.rng import SEED_LIMIT

_LONGEST_TIMEOUT = 86_400


@click.command()
@click.argument("game", type=game_name)
@click.argument("players", metavar="PLAYER...", nargs=-1)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=200,
    metavar="N",
    help="Games for each player, or for each pairing in a game for two. 200 if left out.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, SEED_LIMIT - 1),
    default=1,
    metavar="N",
    help="The first deal's seed; the others count up from it. 1 if left out.",
)
@click.option("--rules", default="", help="House rules, such as 'target=600 two-wilds'.")
@click.option(
    "--timeout",
    type=float,
    default=10,
    metavar="SECONDS",
    help="How long a program may take over a move. 10 if left out.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, for scripts.")
def command(
    game: str,
    players: tuple[str, ...],
    games: int,
    seed: int,
    rules: str,
    timeout: float,
    as_json: bool,
) -> None:
    """Play levels or outside programs against each other.

    A PLAYER is a level (1, 2 or 3), or the quoted command line of a program that speaks the
    protocol of `band-it bot`. With none named, the game's levels play. In a game that can be played
    alone everyone gets the same decks. In any other, everyone meets everyone, and plays each deal
    from both seats.

    \b
      band-it arena GAME 3 2 --games 1000
      band-it arena GAME 3 "python my_bot.py"
    """
    from band_it.games import is_played_alone, levels_of, require_level
    from band_it.games.arena.contest import Contest
    from band_it.games.arena.entrants import Entrant, Level, Program
    from band_it.games.arena.report import print_outcome
    from band_it.games.records.layout import open_console
    from band_it.output.progress import progress_bar
    from device.games import title_of

    levels = {str(level): level for level in LEVELS}
    players = players or tuple(map(str, levels_of(game) or LEVELS))
    for player in players:
        if player not in levels and (player.strip().isdigit() or not player.strip()):
            raise click.UsageError(f"'{player}' is no player: name 1, 2, 3 or a program.")
        if player in levels:
            require_level(game, levels[player])
    title = title_of(game)
    if not is_played_alone(game) and len(players) < 2:
        raise click.UsageError(f"{title} needs at least two players.")
    if not is_played_alone(game) and games % 2:
        raise click.UsageError(f"--games must be even in {title}: each deal is played both ways.")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise click.UsageError(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT}.")
    entrants: list[Entrant] = []
    contest = Contest(game, _checked_rules(game, rules), seed, games, entrants)
    if seed + contest.deals > SEED_LIMIT:
        raise click.UsageError("--seed is too large for so many games: seeds end at 2**64 - 1.")

    with contextlib.ExitStack() as cleanup:
        for player in players:
            entrants.append(Level(levels[player]) if player in levels else Program(player, timeout))
            cleanup.callback(entrants[-1].close)
        with progress_bar("Playing") as show:
            outcome = contest.run(show)
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(outcome)))
    else:
        print_outcome(open_console(), outcome)


def _checked_rules(game: str, rules: str) -> str:
    from engine.records import RecordError
    from engine.records.reader import Referee

    referee = Referee()
    try:
        referee.feed(f"game {game}")
    except RecordError as error:
        raise UserError(f"{error.reason}, and the arena needs them") from error
    try:
        referee.feed(f"rules {rules}")
    except RecordError as error:
        raise click.BadParameter(error.reason, param_hint="--rules") from error
    return referee.rules
