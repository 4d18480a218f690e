"""`band-it flash`"""

from pathlib import Path

import click

from band_it.commands._options import board_option, port_option


@click.command()
@board_option
@port_option
@click.option(
    "--micropython",
    "stock",
    type=click.Path(path_type=Path),
    metavar="STOCK.uf2",
    help="First install this MicroPython, on a board that shows its boot drive.",
)
@click.option(
    "--drive",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the board's drive is mounted. Found by itself if left out.",
)
def command(board_name: str, port: str | None, stock: Path | None, drive: Path | None) -> None:
    """Install or update the game over USB. Saves and your own files stay."""
    from band_it import board_files, flashing

    board = board_files.load(board_name)
    if board.runtime == "circuitpython":
        from band_it.flashing.circuitpython import flash

        source = click.get_current_context().get_parameter_source("port")
        if stock or source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(
                f"{board.name} is flashed through its drive: leave out --port and --micropython."
            )
        click.echo(flash(board, drive))
        return
    if drive and not stock:
        raise click.UsageError("--drive names a boot drive, so it needs --micropython STOCK.uf2.")
    click.echo(flashing.flash(board, port, stock, drive))
