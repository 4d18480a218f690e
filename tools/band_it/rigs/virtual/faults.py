"""Wiring faults that the virtual board can be given, as `--fault` names them."""

from collections.abc import Iterable
from dataclasses import replace

from band_it.board_files import Board
from band_it.rigs.models import Chip

KINDS = "no-panel, address=0x3D, swapped, stuck=BUTTON or dead=BUTTON"


def miswired(board: Board, faults: Iterable[str]) -> Chip:
    """ValueError for a fault that this board cannot have."""
    chip = Chip()
    for fault in faults:
        kind, _, value = fault.partition("=")
        if kind in ("stuck", "dead") and value in board.buttons:
            chip = replace(chip, **{kind: (*getattr(chip, kind), value)})  # type: ignore[arg-type]
        elif fault not in ("no-panel", "swapped") and fault.lower() not in (
            "address=0x3c",
            "address=0x3d",
        ):
            raise ValueError(f"{fault!r} is none of {KINDS}")
        elif "i2c" not in board.displays[0]:
            raise ValueError(f"{fault} needs a panel on I2C, and {board.name}'s is on SPI")
        elif value:
            chip = replace(chip, address=int(value, 16))
        else:
            chip = (
                replace(chip, unplugged=True)
                if fault == "no-panel"
                else replace(chip, swapped=True)
            )
    return chip
