"""`band-it web`"""

from pathlib import Path

import click


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="F.html",
    help="The page to write.",
)
@click.option(
    "--board",
    "board_name",
    default="waveshare-lcd-1.3",
    show_default=True,
    metavar="NAME",
    help="The board whose panel the page shows.",
)
def command(out: Path, board_name: str) -> None:
    """Write the whole game as one web page, which works offline."""
    from band_it import board_files
    from band_it.output.file import output_file
    from band_it.web.bundle import build_page

    page = build_page(board_files.load(board_name)).encode()
    with output_file(out) as file:
        file.write(page)
    click.echo(f"{out}: {len(page) / 1000:.0f} kB; open it in any browser")
