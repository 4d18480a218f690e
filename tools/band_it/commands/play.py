"""`band-it play`"""

from pathlib import Path

import click

from band_it.commands._options import FILE_TO_WRITE, PLACE_TO_WRITE
from device.hardware import BUTTON_NAMES
from engine.rng import SEED_LIMIT


@click.command()
@click.option(
    "--board",
    metavar="NAME",
    help="A board, or its file.  [default: waveshare-lcd-1.3 in a window, else pico-oled]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, SEED_LIMIT - 1),
    metavar="N",
    help="Deal the first new game from this seed, the second from N + 1, and so on.",
)
@click.option(
    "--data",
    type=PLACE_TO_WRITE,
    metavar="DIR",
    help="The folder that stands for the board's flash.",
)
@click.option(
    "--keys",
    metavar="SCRIPT",
    help='Play these with no window, then switch off: "spin wait:500 hold1 long:hold2".',
)
@click.option("--screenshot", type=FILE_TO_WRITE, metavar="F.png", help="Save the last picture.")
@click.option("--gif", type=FILE_TO_WRITE, metavar="F.gif", help="Record everything shown.")
@click.option("--cabinet", is_flag=True, help="Full screen and unattended. Ctrl+Q quits.")
@click.option(
    "--map",
    "mappings",
    multiple=True,
    metavar="BUTTON=INPUT,...",
    help="Give a button other keys or joystick buttons: spin=left-ctrl,joy7.",
)
@click.option("--show-inputs", is_flag=True, help="Name each key and joystick button pressed.")
@click.option(
    "--hold",
    multiple=True,
    type=click.Choice(BUTTON_NAMES),
    metavar="BUTTON",
    help="Hold a button at power-on: `--hold menu` opens the operator's menu.",
)
@click.option(
    "--listen",
    metavar="[HOST:]PORT",
    help="Wait for a partner. With no HOST, only from this computer.",
)
@click.option(
    "--link", metavar="HOST:PORT|SERIAL_PORT", help="Play a partner who listens, or a board on USB."
)
@click.option("--terminal", is_flag=True, help="Play in the terminal even if there is a display.")
@click.option("--mute", is_flag=True, help="No sound.")
def command(
    board: str | None,
    seed: int | None,
    data: Path | None,
    keys: str | None,
    screenshot: Path | None,
    gif: Path | None,
    cabinet: bool,
    mappings: tuple[str, ...],
    show_inputs: bool,
    hold: tuple[str, ...],
    listen: str | None,
    link: str | None,
    terminal: bool,
    mute: bool,
) -> None:
    """Play on this computer: in a window, or else in the terminal.

    1 2 3 or the arrows hold, Space or Enter spins, M is the menu, C is a coin and Q quits.
    With neither a display nor a terminal, it plays one game by itself.
    """
    from band_it.laptop import modes
    from band_it.laptop.controls import Controls
    from band_it.laptop.keys import parse_keys
    from band_it.laptop.lines import parse_address
    from band_it.laptop.power import Options
    from band_it.output.file import check_suffix

    try:
        parse_keys(keys or "")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--keys") from error
    try:
        controls = Controls(mappings)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--map") from error
    if listen is not None and link is not None:
        raise click.UsageError("One side listens and the other links: give only one of the two.")
    try:
        if not parse_address(listen or link or "") and (listen is not None or link == ""):
            raise ValueError("give a port's number, or HOST:PORT")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--link" if link else "--listen") from error
    if gif and screenshot and gif.resolve() == screenshot.resolve():
        raise click.UsageError("--gif and --screenshot need different files.")
    for option, path, suffix in (("--screenshot", screenshot, ".png"), ("--gif", gif, ".gif")):
        try:
            if path:
                check_suffix(path, suffix)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint=option) from error

    options = Options(board, seed, data, cabinet, hold, screenshot, gif, listen, link)
    if keys is not None:
        modes.play_keys(options, keys)
    elif terminal:
        modes.play_in_terminal(options, controls)
    elif modes.has_display():
        modes.play_in_window(options, controls, mute, show_inputs)
    elif modes.has_terminal():
        modes.play_in_terminal(options, controls)
    else:
        modes.play_alone(options)
