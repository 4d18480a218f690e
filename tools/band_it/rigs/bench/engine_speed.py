"""Random legal play in both engines, beside gin rummy in RLCard and OpenSpiel.

Every contender plays whole games: it shuffles and deals, lists the legal moves at each turn, and
plays one picked by `random.choice`. Only players' moves are counted. The peers are driven at
their lowest level, with no observations encoded, which is the fastest that they go.
"""

import operator
import platform
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module, metadata

import click
from rich.console import Console
from rich.table import Table

from engine.session import DEAL, Session

TARGET = 3.0  # times the faster peer

#: Plays one whole game, and returns how many moves it took.
PlayGame = Callable[[random.Random], int]


def play_ours(name: str, picker: random.Random) -> int:
    session = Session(name, picker.getrandbits(64))
    game, choice, moves = session.game, picker.choice, 0
    while game.needs_deal:
        session.play(DEAL)
        while legal := game.legal_moves():
            session.play(choice(legal))
            moves += 1
    return moves


def rlcard_gin_rummy() -> PlayGame:
    game = import_module("rlcard.games.gin_rummy.game").GinRummyGame()
    game.np_random.seed(1)

    def play(picker: random.Random) -> int:
        choice, moves = picker.choice, 0
        game.init_game()
        while not game.is_over():
            game.step(choice(game.judge.get_legal_actions()))
            moves += 1
        return moves

    return play


def open_spiel_gin_rummy() -> PlayGame:
    game = import_module("pyspiel").load_game("gin_rummy")

    def play(picker: random.Random) -> int:
        state, choice, moves = game.new_initial_state(), picker.choice, 0
        while not state.is_terminal():
            moves += not state.is_chance_node()  # a chance node deals one card: all equally likely
            state.apply_action(choice(state.legal_actions()))
        return moves

    return play


def moves_per_second(play: PlayGame, picker: random.Random, seconds: float) -> float:
    """By this process's CPU time, so that other work on the machine counts for little."""
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        moves += play(picker)
    return moves / spent


def measure(contenders: dict[str, PlayGame], rounds: int, seconds: float) -> dict[str, list[float]]:
    """The contenders take turns, so that a slow spell falls on all of them alike."""
    pickers = {name: random.Random(1) for name in contenders}
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, play in contenders.items():
            rates[name].append(moves_per_second(play, pickers[name], seconds))
    return rates


@click.command()
@click.option("--rounds", default=21, show_default=True, type=click.IntRange(1))
@click.option("--seconds", default=0.2, show_default=True, type=click.FloatRange(0.01))
def main(rounds: int, seconds: float) -> None:
    """Time both engines against their peers. Fails if either misses the target."""
    try:
        peers = {
            f"RLCard {metadata.version('rlcard')} gin rummy": rlcard_gin_rummy(),
            f"OpenSpiel {metadata.version('open_spiel')} gin rummy": open_spiel_gin_rummy(),
        }
    except ImportError as error:
        raise click.ClickException("the peers are missing: run `make bench-engine`") from error
    ours: dict[str, PlayGame] = {
        "Band-It": partial(play_ours, "bandit"),
        "Mille": partial(play_ours, "mille"),
    }
    rates = measure(ours | peers, rounds, seconds)
    medians = {name: statistics.median(found) for name, found in rates.items()}
    faster_peer = [max(both) for both in zip(*(rates[name] for name in peers), strict=True)]
    # Compared within each round: a machine's speed can drift a long way during a run.
    ratios = {
        name: statistics.median(map(operator.truediv, found, faster_peer))
        for name, found in rates.items()
    }

    interpreter = f"{platform.python_implementation()} {platform.python_version()}"
    table = Table("Engine", title=f"{interpreter}, median of {rounds} rounds of {seconds} CPU s")
    for heading in ("Moves/s", "Range", "x faster peer"):
        table.add_column(heading, justify="right")
    for name, median in medians.items():
        spread = f"{min(rates[name]):,.0f} to {max(rates[name]):,.0f}"
        table.add_row(name, f"{median:,.0f}", spread, f"{ratios[name]:.1f}")
    Console().print(table)
    missed = [name for name in ours if ratios[name] < TARGET]
    if missed:
        raise click.ClickException(f"under {TARGET:g} times the faster peer: {', '.join(missed)}")


if __name__ == "__main__":
    main()
