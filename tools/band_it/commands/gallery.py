from pathlib import Path

import click

from band_it.commands._options import FOLDER_TO_WRITE


@click.command()
@click.option(
    "--out",
    required=True,
    type=FOLDER_TO_WRITE,
    help="The folder for the pictures.",
)
@click.option(
    "--panel",
    "names",
    multiple=True,
    type=click.Choice(
        ["tiny", "mono", "colour", "square", "wide", "small-square", "short", "medium"]
    ),
    help="Only this size; may be repeated.",
)
def command(out: Path, names: tuple[str, ...]) -> None:
    """Render every screen on every size of panel."""
    from band_it.laptop.gallery import PANELS, screens
    from band_it.laptop.gallery.sheets import contact_sheets

    for panel in PANELS:
        if names and panel.name not in names:
            continue
        folder = out / panel.name
        folder.mkdir(parents=True, exist_ok=True)
        pictures = {name: simulator.picture() for name, simulator in screens(panel)}
        for name, picture in pictures.items():
            picture.save(folder / f"{name}.png")
        for number, sheet in enumerate(contact_sheets(pictures), 1):
            path = out / f"{panel.name}-{number}.png"
            sheet.save(path)
            click.echo(path)
