"""`make bench`: the built firmware's speed and memory on an emulated Pico, against its targets."""

import itertools
import os
import statistics
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

import click
from rich import box
from rich.console import Console
from rich.table import Table

from band_it import board_files, build
from band_it.errors import UserError
from band_it.output.progress import progress_bar
from band_it.rigs.bench import comparisons, measures
from band_it.rigs.bench.sitting import Sitting
from band_it.rigs.emulator import EmulatedPico

BOARDS = ("pico-oled", "waveshare-lcd-1.3")
CACHE_MISS_CYCLES = 56
KB = 1024
_BOOT_LIMIT_MS = 3000
_IDLE_MS = 10_000
_HEAP_EVERY_MS = 4
_TOUR_MOVES = 40  # of one's own: all of a Band-It, and a hand or two of Mille
_HEAP_STEP_KB, _WHOLE_HEAP_KB = 8, 232
_BALLAST = "import gc\ngc.collect()\nballast = bytearray(gc.mem_free() - %d)\n"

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
    Row("response", "Press to first pixel, 95th percentile of all", "%.1f ms", (50, 50)),
    Row("page", "A menu or page is complete, median", "%.0f ms", (100, 100)),
    Row("smallest heap", "Smallest heap in which the tour plays", "%d KB", (96, 128)),
    Row("frame", "Frame of three reels, 95th percentile", "%.1f ms", (20, 16.7)),
    Row("usual frame", "Frame of three reels, median", "%.1f ms", None),
    Row("stock frame", "A whole frame by the stock driver", "%.1f ms", None),
    Row("first boot", "First power-on to title", "%.0f ms", None),
    Row("later boot", "Later power-on to title", "%.0f ms", (1000, 1000)),
    Row("collections", "Collections while reels move", "%d", (0, 0)),
    Row("asleep", "Idle title, CPU asleep", "%.1f%%", None),
    Row("heap", "Peak live heap, with code kept loaded", "%.1f KB", None),
    Row("short heap", "Peak live heap, in the smallest heap", "%.1f KB", None),
    Row("bandit state", "State of a game of Band-It", "%d B", (512, 512)),
    Row("mille state", "State of a game of Mille", "%d B", (1536, 1536)),
)
MACROPAD_ROWS = (
    ("frame", "Frame of three reels, median", 40),
    ("saving press", "A press is shown and saved, median", 100),
)


def boot_ms(pico: EmulatedPico) -> float:
    """Until the title is lit and the loop has come to rest, waiting for a press."""
    power_on_ms = pico.now_ms
    pico.run(_BOOT_LIMIT_MS)
    lit_ms = pico.timeline.first_change_after(power_on_ms)
    if lit_ms is None:
        raise UserError(f"The Pico showed no title. It printed {pico.read()!r}.")
    return next(end for _, end in pico.timeline.busy if end >= lit_ms) - power_on_ms


def measure(
    board_name: str, image: bytes, cache: bool, step_done: Callable[[], None] = lambda: None
) -> Figures:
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
        sitting.tour(_TOUR_MOVES)
        step_done()
        presses = sitting.presses
        figures["response"] = measures.percentile(measures.responses_ms(timeline, presses), 0.95)
        figures["page"] = statistics.median(measures.pages_complete_ms(timeline, presses))
        frames_ms = measures.spinning_frames_ms(timeline, presses)
        figures["frame"] = measures.percentile(frames_ms, 0.95)
        figures["usual frame"] = statistics.median(frames_ms)
        figures["collections"] = measures.collections_in_motion(timeline, presses)
        if not cache:
            figures["heap"] = timeline.peak_live_bytes() / KB

        pico.power_cycle()
        figures["later boot"] = boot_ms(pico)
        for match in () if cache else sitting.matches:
            session = match.session
            game = session.name, session.seed, len(match.levels), tuple(session.moves)
            printed = pico.exec(_STATE_SIZE % (game,), limit_ms=60_000)
            figures[f"{session.name} state"] = int(printed)
    return figures


def smallest_heap(board_name: str, image: bytes, first_kb: int) -> Figures:
    """Steps up from the target until the tour plays with no crash."""
    board = board_files.load(board_name)
    for size_kb in range(first_kb, _WHOLE_HEAP_KB, _HEAP_STEP_KB):
        files = build.build_files(board) | {"boot.py": (_BALLAST % (size_kb * KB)).encode()}
        with EmulatedPico.for_board(board, image, files) as pico:
            try:
                boot_ms(pico)
                Sitting(pico, board).tour(_TOUR_MOVES)
            except (UserError, KeyError):  # the second if no game was ever saved
                continue
            if not any("/log/crash" in path for path in pico.files()):
                free = pico.heap().total_bytes - pico.timeline.peak_live_bytes()
                return {"smallest heap": size_kb, "short heap": size_kb - free / KB}
    raise UserError(f"The tour does not play on {board_name} in any heap.")


def report(
    results: dict[tuple[str, bool], Figures], macropad: Figures | None = None
) -> tuple[Table, list[str]]:
    """The table, and the targets missed in either column."""
    table, missed = Table("Emulated time", box=box.MARKDOWN), []
    for heading in ("Target", "Measured", "With cache estimate"):
        table.add_column(heading, justify="right")

    def add(board: str, title: str, unit: str, limit: float | None, *values: float | None) -> None:
        cells = ["" if limit is None else (unit % limit).replace(".0 ", " ")]
        for value in values:
            over = value is not None and limit is not None and value > limit
            cells.append("" if value is None else "missed: " * over + unit % value)
        if any(cell.startswith("missed") for cell in cells):
            missed.append(f"{title} on {board}")
        table.add_row(title, *cells)

    for index, board in enumerate(BOARDS):
        table.add_row(f"**{board}**")
        for row in ROWS:
            values = (results[board, cache].get(row.key) for cache in (False, True))
            add(board, row.title, row.unit, row.limits[index] if row.limits else None, *values)
    if macropad:
        table.add_row("**macropad**")
        for key, title, limit in MACROPAD_ROWS:
            add("macropad", title, "%.0f ms", limit, macropad[key])
    return table, missed


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("firmware", type=_FILE)
@click.option("--macropad", type=_FILE, help="Also time this CircuitPython UF2.")
@click.option(
    "--drivers",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with ssd1306.py, st7789_4bit.py and boolpalette.py. Default: FIRMWARE's.",
)
def main(firmware: Path, macropad: Path | None, drivers: Path | None) -> None:
    """Tour both games on FIRMWARE, a stock RPI_PICO image. Fails if a target is missed."""
    image = firmware.read_bytes()
    results: dict[tuple[str, bool], Figures] = defaultdict(dict)
    targets = next(row.limits or () for row in ROWS if row.key == "smallest heap")
    try:
        with progress_bar("Playing") as show, ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = {
                pool.submit(smallest_heap, board, image, int(target)): (board, False)
                for board, target in zip(BOARDS, targets, strict=True)
            }
            for run in itertools.product(BOARDS, (False, True)):
                jobs[pool.submit(measure, run[0], image, run[1])] = run
            if macropad:
                jobs[pool.submit(comparisons.macropad, macropad.read_bytes())] = "macropad", False
            for done, job in enumerate(as_completed(jobs), 1):
                results[jobs[job]] |= job.result()
                show(done / len(jobs))
        for board, cache in itertools.product(BOARDS, (False, True)):
            folder = drivers or firmware.parent
            frame_ms = comparisons.stock_frame_ms(board, image, folder, CACHE_MISS_CYCLES * cache)
            if frame_ms is not None:
                results[board, cache]["stock frame"] = frame_ms
            elif cache:
                click.echo(f"{folder} has no stock driver for {board}: see --drivers.", err=True)
    except UserError as error:
        raise click.ClickException(str(error)) from None
    table, missed = report(results, results.get(("macropad", False)))
    Console(width=120).print(table)
    if missed:
        raise click.ClickException("missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
