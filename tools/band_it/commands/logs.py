"""`band-it logs`"""

import json
from pathlib import Path

import click

from band_it.commands._saves import open_place, place_options, warn_of_unreadable


@click.command()
@place_options
@click.option("--json", "as_json", is_flag=True, help="Print the log as JSON, for scripts.")
@click.option(
    "--records",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Also write each game kept, finished or not, as a file for `band-it replay`.",
)
def command(
    port: str | None, data: Path | None, laptop: bool, as_json: bool, records: Path | None
) -> None:
    """Show a board's games, high scores, boots and crashes.

    With no option it finds the board, which is playing again afterwards. For the games played
    on this computer, add --laptop.
    """
    from band_it.games.records.layout import counted, open_console
    from band_it.saves import record_files, report, summary, transfer
    from band_it.saves.contents import read_contents

    with open_place(port, data, laptop) as link:
        files = transfer.fetch(link)
    contents = read_contents(files)
    warn_of_unreadable(contents)
    if records is not None:
        written = record_files.write_records(contents, records)
        click.echo(f"Wrote {counted(len(written), 'record')} to {records}.", err=True)
    if as_json:
        click.echo(json.dumps(summary.summary(contents)))
    elif files:
        report.print_report(open_console(), contents)
    else:
        click.echo(f"Nothing is logged on {link.name} yet.")
