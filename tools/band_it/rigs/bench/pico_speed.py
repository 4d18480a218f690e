"""`make bench`: the built firmware's speed and memory on an emulated Pico, against its targets."""

import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click
from rich import box
from rich.console import Console
from rich.table import Table

from band_it import board_files, build
from band_it.errors import UserError
from band_it.output.progress import progress_bar
from band_it.rigs.bench import measures
from band_it.rigs.bench.sitting import Sitting
from band_it.rigs.emulator import EmulatedPico
from engine import GAMES

BOARDS = ("pico-oled", "waveshare-lcd-1.3")
CACHE_MISS_CYCLES = 56
KB = 1024
_BOOT_LIMIT_MS = 3000
_IDLE_MS = 10_000
_HEAP_EVERY_MS = 4
_MOVES_WITH_CACHE = 100  # of a game; the estimate is slow to emulate

# Runs on the Pico. With several copies, the odd block kept alive by the stack hardly counts.
_STATE_SIZE = """
import gc
from engine.session import Session

def most_held(name, seed, players, moves):
    Session(name, 0)
    copies, peak = [None] * 8, 0
    gc.collect()
    empty = gc.mem_alloc()
    for at in range(8):
        copies[at] = Session(name, seed, "", players)
    for at in range(len(moves)):
        for copy in copies:
            copy.moves = []
            copy.play(moves[at])
            copy.moves = None
        if at %% 4 == 0:
            gc.collect()
            peak = max(peak, gc.mem_alloc() - empty)
    return peak // 8

print(most_held(*%r))
"""

Figures = dict[str, float]


class Row(NamedTuple):
    key: str
    title: str
    unit: str
    limits: tuple[float, float] | None  # for each of BOARDS


ROWS = (
    Row("frame", "Frame of three reels, 95th percentile", "%.1f ms", (20, 16.7)),
    Row("bandit response", "Press to pixel, Band-It, median", "%.1f ms", (33, 33)),
    Row("mille response", "Press to pixel, Mille, median", "%.1f ms", (33, 33)),
    Row("first boot", "First power-on to title", "%.0f ms", (1000, 1000)),
    Row("later boot", "Later power-on to title", "%.0f ms", (1000, 1000)),
    Row("collections", "Collections while reels move", "%d", (0, 0)),
    Row("asleep", "Idle title, CPU asleep", "%.1f%%", None),
    Row("heap", "Peak live heap", "%.1f KB", (64, 112)),
    Row("level 3 heap", "The same with level 3", "%.1f KB", (112, 112)),
    Row("bandit state", "State of a game of Band-It", "%d B", (512, 512)),
    Row("mille state", "State of a game of Mille", "%d B", (1536, 1536)),
)


def boot_ms(pico: EmulatedPico) -> float:
    """Until the title is lit and the loop has come to rest, waiting for a press."""
    power_on_ms = pico.now_ms
    pico.run(_BOOT_LIMIT_MS)
    lit_ms = pico.timeline.first_change_after(power_on_ms)
    if lit_ms is None:
        raise UserError(f"The Pico showed no title. It printed {pico.read()!r}.")
    return next(end for _, end in pico.timeline.busy if end >= lit_ms) - power_on_ms


def measure(board_name: str, image: bytes, cache: bool, step_done: Callable[[], None]) -> Figures:
    """One sitting, with no restart between games: names once loaded stay in the heap."""
    board = board_files.load(board_name)
    options = {"cache_miss_cycles": CACHE_MISS_CYCLES * cache}
    options["heap_every_ms"] = 0 if cache else _HEAP_EVERY_MS
    with EmulatedPico.for_board(board, image, build.build_files(board), **options) as pico:
        timeline, figures = pico.timeline, {"first boot": boot_ms(pico)}
        pico.run(_IDLE_MS)
        awake_ms = timeline.busy_ms(pico.now_ms - _IDLE_MS, pico.now_ms)
        figures["asleep"] = 100 - 100 * awake_ms / _IDLE_MS

        sitting = Sitting(pico, board)
        for name, level in (("bandit", 0), ("mille", 2)):
            sitting.play(name, level, _MOVES_WITH_CACHE if cache else None)
            step_done()
        presses = sitting.presses
        figures["frame"] = measures.percentile(measures.spinning_frames_ms(timeline, presses), 0.95)
        figures["collections"] = measures.collections_in_motion(timeline, presses)
        for name in GAMES:
            responses = measures.responses_ms(timeline, presses, name)
            figures[f"{name} response"] = statistics.median(responses)
        if not cache:
            figures["heap"] = timeline.peak_live_bytes() / KB
            for name in GAMES:
                sitting.play(name, 3)
                step_done()
            figures["level 3 heap"] = timeline.peak_live_bytes() / KB

        pico.power_cycle()
        figures["later boot"] = boot_ms(pico)
        if not cache:
            for match in sitting.matches[-2:]:
                session = match.session
                game = session.name, session.seed, len(match.levels), tuple(session.moves)
                printed = pico.exec(_STATE_SIZE % (game,), limit_ms=60_000)
                figures[f"{session.name} state"] = int(printed)
    return figures


def report(results: dict[tuple[str, bool], Figures]) -> tuple[Table, list[str]]:
    """The table, and the targets missed without the cache estimate."""
    table, missed = Table("Emulated time", box=box.MARKDOWN), []
    for heading in ("Target", "Measured", "With cache estimate"):
        table.add_column(heading, justify="right")
    for index, board in enumerate(BOARDS):
        table.add_row(f"**{board}**")
        for row in ROWS:
            limit = row.limits[index] if row.limits else None
            cells = ["" if limit is None else (row.unit % limit).replace(".0 ", " ")]
            for cache in (False, True):
                value = results[board, cache].get(row.key)
                over = value is not None and limit is not None and value > limit
                cells.append("" if value is None else "missed: " * over + row.unit % value)
                if over and not cache:
                    missed.append(f"{row.title} on {board}")
            table.add_row(row.title, *cells)
    return table, missed


@click.command()
@click.argument("firmware", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(firmware: Path) -> None:
    """Play whole games on FIRMWARE, a stock RPI_PICO image. Fails if a target is missed."""
    image = firmware.read_bytes()
    runs = [(board, cache) for cache in (False, True) for board in BOARDS]
    games = sum(2 if cache else 4 for _, cache in runs)
    shares = iter(done / games for done in range(1, games + 1))
    try:
        with progress_bar("Playing") as show, ThreadPoolExecutor(len(runs)) as pool:
            started = {
                run: pool.submit(measure, run[0], image, run[1], lambda: show(next(shares)))
                for run in runs
            }
            table, missed = report({run: job.result() for run, job in started.items()})
    except UserError as error:
        raise click.ClickException(str(error)) from None
    Console(width=120).print(table)
    if missed:
        raise click.ClickException("missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
