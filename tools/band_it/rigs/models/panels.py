"""Chooses the model of a board's panel."""

from typing import Any, NoReturn

from band_it.board_files.panels import CONTROLLERS
from band_it.errors import UserError
from band_it.rigs.models.oled import OledModel
from band_it.rigs.models.tft import TftModel

FAMILIES: dict[str, type[OledModel | TftModel]] = {"oled": OledModel, "tft": TftModel}


class UnknownPanel:
    """A controller that only a maker's own driver knows. It takes anything, and has no picture."""

    fastest_spi_hertz = float("inf")
    reset_low_ms = 0

    def __init__(self, display: dict[str, Any]) -> None:
        self.name = display["controller"]

    def _ignore(self, *_: object) -> None:
        pass

    reset = take = take_i2c = _ignore

    def pixels(self) -> NoReturn:
        raise UserError(f"There is no model of {self.name}, so its picture cannot be shown.")


def model_of(display: dict[str, Any]) -> OledModel | TftModel | UnknownPanel:
    row = CONTROLLERS.get(display["controller"])
    if row is None or (display["width"], display["height"]) not in row.sizes:
        return UnknownPanel(display)
    return FAMILIES[row.family](display)
