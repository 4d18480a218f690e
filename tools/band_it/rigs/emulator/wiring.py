"""What is soldered to the emulated Pico. Numbers are GPIO numbers."""

from dataclasses import dataclass, field
from typing import Any, Literal

from band_it.board_files.panels import CONTROLLERS, Glass, glass_of
from band_it.errors import UserError

PINS = range(30)


@dataclass(frozen=True)
class I2cBus:
    sda: int
    scl: int
    address: int = 0x3C
    reset: int | None = None


@dataclass(frozen=True)
class SpiBus:
    sck: int
    mosi: int
    dc: int
    cs: int | None = None
    reset: int | None = None


@dataclass(frozen=True)
class Panel:
    """A display, with its size as the player sees it.

    `rotation` is how the glass is mounted. A colour panel is upright at 0, 90, 180 and 270 with
    MADCTL 0x00, 0x60, 0xC0 and 0xA0, unless its glass is mirrored. An OLED is upright at 0 with
    A1 C8, and at 180 with A0 C0.
    """

    controller: str  # a row of CONTROLLERS
    bus: I2cBus | SpiBus
    width: int
    height: int
    rotation: Literal[0, 90, 180, 270] = 0
    glass: Glass | None = None  # by default, the usual one of this size
    family: str = field(init=False)
    commands: tuple[tuple[int, int], ...] = field(init=False)

    def __post_init__(self) -> None:
        row = CONTROLLERS[self.controller]
        usual = {"controller": self.controller, "width": self.width, "height": self.height}
        object.__setattr__(self, "glass", self.glass or glass_of(usual))
        object.__setattr__(self, "family", row.family)
        object.__setattr__(self, "commands", tuple(row.commands.items()))
        for role, pin in vars(self.bus).items():
            if role != "address" and pin is not None and pin not in PINS:
                raise ValueError(f"a Pico has no GPIO {pin} for {role}")

    @property
    def unturned_size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.rotation % 180 else (self.width, self.height)


def panel_of(display: dict[str, Any]) -> Panel:
    """The panel that a board file's DISPLAY describes."""
    if display["controller"] not in CONTROLLERS:
        raise UserError(f"The emulator has no model of {display['controller']}.")
    bus: I2cBus | SpiBus
    reset = display.get("reset")
    if "sda" in display:
        bus = I2cBus(display["sda"], display["scl"], display.get("address", 0x3C), reset)
    else:
        bus = SpiBus(display["sck"], display["mosi"], display["dc"], display.get("cs"), reset)
    size = display["width"], display["height"]
    return Panel(display["controller"], bus, *size, display.get("rotation", 0), glass_of(display))
