"""`band-it build`"""

from pathlib import Path

import click

from band_it.commands._options import PLACE_TO_WRITE, board_option
from band_it.errors import UserError


@click.command()
@board_option
@click.option(
    "--out",
    required=True,
    type=PLACE_TO_WRITE,
    help="A folder; with --micropython, a .uf2 file.",
)
@click.option(
    "--micropython",
    "stock",
    type=click.Path(path_type=Path),
    metavar="STOCK.uf2",
    help="Join this MicroPython and the game in one file, to drag onto a Pico.",
)
def command(board_name: str, out: Path, stock: Path | None) -> None:
    """Write the files exactly as they go onto a board."""
    from band_it import board_files, build
    from band_it.build.layout import Layout

    if (out.suffix.lower() == ".uf2") != (stock is not None):
        raise click.UsageError("--micropython STOCK.uf2 and --out FILE.uf2 go together.")
    board = board_files.load(board_name)
    if stock is None:
        if out.exists() and not out.is_dir():
            raise UserError(f"{out} is a file: give --out a folder.")
        files = build.build_files(board)
        build.write_folder(files, Layout.of(board), out)
        size = sum(map(len, files.values()))
        click.echo(f"{out}: {len(files)} files for {board.name}, {size / 1024:.0f} KB")
        return

    from band_it.build import stock_firmware, uf2
    from band_it.output.file import output_file

    if out.exists() and stock.exists() and out.samefile(stock):
        raise UserError("--out would overwrite the stock firmware: choose another name.")
    if board.install_dir:
        raise UserError(
            f"One UF2 would wipe {board.name}'s own menu and games: use `band-it flash` instead."
        )
    content, firmware = stock_firmware.read(stock, board)
    combined = uf2.combine(content, build.build_files(board))
    with output_file(out) as file:
        file.write(combined)
    click.echo(f"{out}: Band-It for {board.name}, with {stock_firmware.describe(firmware)}")
    click.echo(
        "Warning: this file replaces everything on the board, saves and scores included. "
        "`band-it backup` copies them first; `band-it flash` updates and keeps them.",
        err=True,
    )
