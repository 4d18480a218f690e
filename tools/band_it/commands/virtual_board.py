"""`band-it virtual-board`"""

import contextlib
import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from band_it.commands._options import FILE_TO_WRITE, board_option
from band_it.errors import UserError


@click.command()
@board_option
@click.option(
    "--image",
    required=True,
    type=FILE_TO_WRITE,
    metavar="FILE",
    help="The board's flash. A missing file starts blank.",
)
@click.option(
    "--fault",
    "faults",
    multiple=True,
    metavar="FAULT",
    help="Miswire it: no-panel, address=0x3D, swapped, stuck=BUTTON or dead=BUTTON.",
)
def command(board_name: str, image: Path, faults: tuple[str, ...]) -> None:
    """Run a board with no hardware, on a serial port whose name is the first line printed.

    Each line of standard input is keys as for `play --keys`, `screenshot FILE.png`, or
    `restart [BUTTON]`, and is answered with `ok` or `error: ...`. Runs until interrupted.
    """
    if sys.platform == "win32":
        raise UserError("The virtual board needs Linux, macOS or WSL.")
    from band_it import board_files
    from band_it.rigs.virtual import console
    from band_it.rigs.virtual.board import VirtualBoard
    from band_it.rigs.virtual.faults import miswired

    board = board_files.load(board_name)
    try:
        chip = miswired(board, faults)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--fault") from None
    for interruption in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if interruption != signal.SIGHUP or signal.getsignal(interruption) != signal.SIG_IGN:
            signal.signal(interruption, signal.default_int_handler)
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would suspend a background job
    with contextlib.suppress(KeyboardInterrupt), VirtualBoard(board, image, chip=chip) as virtual:
        click.echo(virtual.port)
        if sys.stdin and sys.stdin.isatty():
            click.echo(console.HELP, err=True)
        for line in _lines_for_ever():
            try:
                console.obey(virtual, line)
                click.echo("ok")
            except UserError as error:
                click.echo(f"error: {error}")


def _lines_for_ever() -> Iterator[str]:
    """The end of the input does not switch the board off, nor does being in the background."""
    unfinished = b""
    while True:
        try:
            # Never blocks for long: a signal that lands on another thread would not end the wait.
            if not select.select([0], [], [], 0.5)[0]:
                continue
            typed = os.read(0, 4096)
        except OSError:
            typed = b""
        if not typed:
            typed = b"\n" if unfinished else b""
            time.sleep(0.2)
        *lines, unfinished = (unfinished + typed).split(b"\n")
        yield from map(os.fsdecode, lines)
