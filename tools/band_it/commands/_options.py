"""Options that several commands share."""

from typing import Any

import click

from engine import GAMES

port_option = click.option(
    "--port",
    metavar="PORT",
    envvar="BAND_IT_PORT",
    help="The board's serial port, such as /dev/ttyACM0 or COM3. Found by itself if left out.",
)


class _GameName(click.Choice):  # type: ignore[type-arg]  # generic only from click 8.2
    """Also takes the game's title, as a record does."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        unhyphenated = str(value).lower().replace("-", "")
        name = unhyphenated if unhyphenated in GAMES else value
        return str(super().convert(name, param, ctx))


game_name = _GameName(GAMES, case_sensitive=False)
