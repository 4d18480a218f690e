"""A one-colour OLED controller behind its glass. It powers up with noise in its RAM."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from band_it.board_files import panels
from band_it.rigs.models.fault import ModelFault

# The commands that take arguments, and how many.
SHARED_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
ARGUMENTS = {
    name: SHARED_ARGUMENTS | dict(row.commands)
    for name, row in panels.CONTROLLERS.items()
    if row.family == "oled"
}
TUNING_ONLY = (0xD5, 0xD9, 0xDB, 0xE3)
PAGE_MODE = 2


class OledModel:
    """`display` is the DISPLAY of a board file, which says how the glass is fitted."""

    fastest_spi_hertz = 10_500_000
    reset_low_ms = 10

    def __init__(self, display: dict[str, Any]) -> None:
        self.name = display["controller"]
        self.width, self.height = display["width"], display["height"]
        self.row, glass = panels.CONTROLLERS[self.name], panels.glass_of(display)
        self.reset_low_ms = self.row.reset_ms[0]
        columns, self.first_column = glass.ram[0], glass.corner[0]
        self.upside_down = bool(display.get("rotation"))
        self.ram = np.random.default_rng(1).integers(0, 256, (8, columns), dtype=np.uint8)
        self.written = np.zeros(self.ram.shape, dtype=bool)
        self.noise_shown = False
        self.reset(-np.inf)

    def reset(self, now_ms: float) -> None:
        self.ready_at_ms = now_ms + self.row.reset_ms[1]
        self.on = self.inverted = self.all_lit = False
        self.supplied = self.row.supplied_at_reset
        self.inner_current = False
        self.contrast = 0x7F
        self.mirror_columns = self.mirror_rows = False
        self.rows, self.row_wiring, self.offset, self.start_line = 64, 0x12, 0, 0
        self.mode = PAGE_MODE
        self.columns, self.pages = (0, 127), (0, 7)
        self.column = self.page = 0
        self._partial: list[int] = []

    @property
    def brightness(self) -> float:
        return (self.contrast + 1) / 256 if self.on else 0

    def take_i2c(self, transfer: bytes, now_ms: float) -> None:
        while transfer:
            control, transfer = transfer[0], transfer[1:]
            if control & 0x3F:
                raise ModelFault(f"{self.name}: {control:#04x} is not an I2C control byte")
            count = 1 if control & 0x80 else len(transfer)
            self.take(transfer[:count], bool(control & 0x40), now_ms)
            transfer = transfer[count:]

    def take(self, data: bytes, is_data: bool, now_ms: float) -> None:
        if now_ms < self.ready_at_ms:
            raise ModelFault(f"{self.name}: spoken to too soon after a reset")
        if is_data:
            self._write(data)
            return
        for byte in data:
            self._partial.append(byte)
            if len(self._partial) > ARGUMENTS[self.name].get(self._partial[0], 0):
                command, self._partial = self._partial, []
                self._obey(*command)

    def _write(self, data: bytes) -> None:
        if self._partial:
            raise ModelFault(f"{self.name}: pixels came in the middle of a command")
        last = self.ram.shape[1] - 1 if self.mode == PAGE_MODE else self.columns[1]
        while data:
            if self.column > last:
                raise ModelFault(f"{self.name}: pixels ran off the end of page {self.page}")
            row, data = data[: last + 1 - self.column], data[last + 1 - self.column :]
            place = self.page, slice(self.column, self.column + len(row))
            self.ram[place], self.written[place] = np.frombuffer(row, np.uint8), True
            self.column += len(row)
            if self.mode != PAGE_MODE and self.column > last:
                self.column = self.columns[0]
                self.page = self.page + 1 if self.page < self.pages[1] else self.pages[0]

    def _obey(self, code: int, first: int = 0, second: int = 0) -> None:
        if code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 0xF) << 4
        elif 0x40 <= code < 0x80:
            self.start_line = code & 0x3F
        elif 0xB0 <= code < 0xB8:
            self.page = code & 7
        elif code in self.row.commands:
            self._obey_its_own(code, first, second)
        elif code in (0xAE, 0xAF):
            self._switch(code == 0xAF)
        elif code in (0xA0, 0xA1):
            self.mirror_columns = code == 0xA1
        elif code in (0xC0, 0xC8):
            self.mirror_rows = code == 0xC8
        elif code in (0xA4, 0xA5):
            self.all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self.inverted = code == 0xA7
        elif code == 0x81:
            self.contrast = first
        elif code == 0xA8:
            self.rows = (first & 0x3F) + 1
        elif code == 0xD3:
            self.offset = first & 0x3F
        elif code == 0xDA:
            self.row_wiring = first
        elif code not in TUNING_ONLY:
            raise ModelFault(f"{self.name} has no command {code:#04x}")

    def _obey_its_own(self, code: int, first: int, second: int) -> None:
        if bytes([code]) == self.row.supply[:1]:
            self.supplied = first == self.row.supply[1]
        elif code == 0x20:
            if first not in (0, PAGE_MODE):
                raise ModelFault(f"{self.name}: addressing mode {first} is not modelled")
            self.mode = first
        elif code == 0x21:
            self.columns, self.column = (first & 0x7F, second & 0x7F), first & 0x7F
        elif code == 0x22:
            self.pages, self.page = (first & 7, second & 7), first & 7
        elif code == 0xAD:
            self.inner_current = bool(first & 0x10)

    def _switch(self, on: bool) -> None:
        if on:
            if not self.supplied:
                raise ModelFault(f"{self.name}: switched on before its panel supply")
            if self.rows != self.height or self.row_wiring != 0x12:
                raise ModelFault(f"{self.name}: not set up for {self.height} rows")
            if self.width == 72 and not self.inner_current:
                raise ModelFault(f"{self.name}: the 72x40 panel needs the inner current source")
            self.noise_shown |= not self._on_glass(np.repeat(self.written, 8, axis=0)).all()
        self.on = on

    def _on_glass(self, bits: NDArray[Any]) -> NDArray[Any]:
        bits = np.roll(bits, -self.start_line - self.offset, axis=0)[: self.rows]
        bits = bits[:: 1 if self.mirror_rows else -1, :: 1 if self.mirror_columns else -1]
        bits = bits[::-1, ::-1] if self.upside_down else bits
        return bits[: self.height, self.first_column : self.first_column + self.width]

    def pixels(self) -> NDArray[np.uint8]:
        """Rows of RGB, as the player sees them."""
        bits = self._on_glass(np.unpackbits(self.ram, axis=0, bitorder="little"))
        lit = ((bits ^ self.inverted) | self.all_lit) & self.on
        return np.repeat(lit[:, :, None], 3, axis=2).astype(np.uint8) * 255
