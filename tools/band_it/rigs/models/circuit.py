"""Everything outside the chip. It hears only what the chip does to its pins and buses."""

import json
import struct
from collections.abc import Collection
from typing import Any, BinaryIO, NamedTuple

from PIL import Image

from band_it.rigs.models.fault import ModelFault
from band_it.rigs.models.on_board import messages
from band_it.rigs.models.panels import UnknownPanel, model_of
from band_it.rigs.models.pio import StateMachineModel
from band_it.rigs.models.tft import TftModel

HEADER = struct.Struct("6i")


class Event(NamedTuple):
    kind: int
    a: int
    b: int
    c: int
    at_us: int
    data: bytes


def read_event(stream: BinaryIO) -> Event | None:
    """None once the board has stopped."""
    header = stream.read(HEADER.size)
    if len(header) < HEADER.size:
        return None
    kind, a, b, c, ms, us = HEADER.unpack(header)
    length = c if kind >= messages.FIRST_WITH_BYTES else 0
    data = stream.read(length)
    return Event(kind, a, b, c, ms * 1000 + us, data) if len(data) == length else None


class Circuit:
    """`display` and `pressed_high` are from a board file. A closed switch counts as grounded."""

    def __init__(self, display: dict[str, Any], pressed_high: Collection[int] = ()) -> None:
        self.display = display
        self.pressed_high = pressed_high
        self.neopixels: dict[int, bytes] = {}  # by pin; they keep their colours through a reset
        self.grounded: set[int] = set()
        self.power_on()

    def power_on(self) -> None:
        self.replace_panel()
        self.now_ms = 0.0
        self.modes: dict[int, int] = {}
        self.levels: dict[int, int] = {}
        self.pwm: dict[int, tuple[int, int]] = {}  # hertz and duty
        self.bus_pins = (-1, -1)
        self.bus_hertz = self.spi_mode = 0
        self._clock_rests_high = False
        self.state_machines: dict[int, tuple[int, StateMachineModel]] = {}
        self._reset_since_ms: float | None = None

    def replace_panel(self) -> None:
        """As after a loss of power to the panel alone."""
        self.panel = model_of(self.display)

    def picture(self) -> Image.Image:
        return Image.fromarray(self.panel.pixels())

    def driven(self, pin: int) -> int | None:
        """The level that the chip puts on a pin, or None if it is not a plain output."""
        return self.levels.get(pin, 0) if self.modes.get(pin) == messages.OUTPUT else None

    def ground(self, pin: int, closed: bool) -> None:
        (self.grounded.add if closed else self.grounded.discard)(pin)
        for watched, state_machine in self.state_machines.values():
            if watched == pin:
                state_machine.run_to(self.now_ms)
                state_machine.level = self._level(pin)

    def hear(self, event: Event) -> int | None:
        """Returns the reply, if the event asks for one."""
        kind, a, b, c, at_us, data = event
        self.now_ms = at_us / 1000
        if kind in (messages.PIN_LEVEL, messages.PIN_MODE):
            (self.levels if kind == messages.PIN_LEVEL else self.modes)[a] = b
            if a == self.display.get("reset"):
                self._follow_reset(self.driven(a) == 0)
        elif kind == messages.SPI_WRITE:
            self._spi_write(data)
        elif kind == messages.SPI_MODE:
            self.spi_mode, self._clock_rests_high = a, bool(b)
        elif kind == messages.BITSTREAM:
            if self.driven(a) is None:
                raise ModelFault(f"a bitstream was sent to pin {a}, which is no output")
            self.neopixels[a] = data
        elif kind == messages.I2C_WRITE:
            self._check_bus("scl", "sda")
            assert not isinstance(self.panel, TftModel)
            self.panel.take_i2c(data, self.now_ms)
        elif kind == messages.PWM_OUTPUT:
            self.pwm[a] = b, c
            if a == self.display.get("backlight") and isinstance(self.panel, TftModel):
                self.panel.set_backlight(c / 65535)
        elif kind in (messages.SPI_OPENED, messages.I2C_OPENED):
            self.bus_pins, self.bus_hertz = (a, b), c
            self.modes[a] = self.modes[b] = messages.PERIPHERAL
        elif kind == messages.PIO_STARTED:
            hertz, program = json.loads(data)
            model = StateMachineModel(program, hertz, self._level(b), self.now_ms)
            self.state_machines[a] = b, model
        elif kind in (messages.FIFO_LEVEL, messages.FIFO_GET):
            model = self.state_machines[a][1]
            model.run_to(self.now_ms)
            return model.get() if kind == messages.FIFO_GET else len(model.fifo)
        elif kind == messages.POWER_ON:
            self.power_on()
        return None

    def _level(self, pin: int) -> bool:
        return (pin in self.grounded) == (pin in self.pressed_high)

    def _follow_reset(self, low: bool) -> None:
        if low and self._reset_since_ms is None:
            self._reset_since_ms = self.now_ms
        elif not low and self._reset_since_ms is not None:
            if self.now_ms - self._reset_since_ms < self.panel.reset_low_ms:
                raise ModelFault(f"{self.panel.name}: the reset pulse is too short")
            if "spi" in self.display and "cs" not in self.display and not self._clock_rests_high:
                raise ModelFault(f"{self.panel.name}: with no CS, reset it with the clock high")
            self._reset_since_ms = None
            self.panel.reset(self.now_ms)

    def _check_bus(self, clock: str, data: str) -> None:
        wired = self.display.get(clock), self.display.get(data)
        if self.bus_pins != wired or any(
            self.modes[p] != messages.PERIPHERAL for p in self.bus_pins
        ):
            raise ModelFault(f"the bus is not on the panel's {clock} and {data} pins")
        if "reset" in self.display and self.driven(self.display["reset"]) != 1:
            raise ModelFault(f"{self.panel.name}: spoken to without its reset pin held high")

    def _spi_write(self, data: bytes) -> None:
        if isinstance(self.panel, UnknownPanel):
            return
        if self.spi_mode == 3 and data == b"\0" and not getattr(self.panel, "was_reset", True):
            self._clock_rests_high = True  # whatever the panel made of that, a reset is to come
            return
        if self.spi_mode == 3 and not self._clock_rests_high:
            raise ModelFault(f"{self.panel.name}: the first byte in mode 3 starts from a low clock")
        self._check_bus("sck", "mosi")
        if self.bus_hertz > self.panel.fastest_spi_hertz:
            raise ModelFault(f"{self.panel.name}: {self.bus_hertz} Hz is too fast")
        is_data = self.driven(self.display["dc"])
        selected = "cs" not in self.display or self.driven(self.display["cs"]) == 0
        if is_data is None or not selected:
            raise ModelFault(f"{self.panel.name}: written to without DC driven and CS low")
        self.panel.take(data, bool(is_data), self.now_ms)
