"""An ST7789 behind IPS glass. It powers up with noise in its 240x320 RAM."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from band_it.rigs.models.fault import ModelFault

SOFT_RESET, SLEEP_IN, SLEEP_OUT = 0x01, 0x10, 0x11
INVERT_OFF, INVERT_ON, DISPLAY_OFF, DISPLAY_ON = 0x20, 0x21, 0x28, 0x29
COLUMNS, ROWS, WRITE_PIXELS, ACCESS, PIXEL_FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
MIRROR_ROWS, MIRROR_COLUMNS, SWAP_AXES, BGR = 0x80, 0x40, 0x20, 0x08
ARGUMENTS = (
    dict.fromkeys((SOFT_RESET, SLEEP_IN, SLEEP_OUT, WRITE_PIXELS), 0)
    | dict.fromkeys((INVERT_OFF, INVERT_ON, DISPLAY_OFF, DISPLAY_ON), 0)
    | {COLUMNS: 4, ROWS: 4, ACCESS: 1, PIXEL_FORMAT: 1}
    | dict.fromkeys((0xB7, 0xBB, 0xC0, 0xC2, 0xC3, 0xC4, 0xC6), 1)  # the rest are tuning
    | {0xB2: 5, 0xD0: 2, 0xE0: 14, 0xE1: 14}
)


class St7789Model:
    """`display` is the DISPLAY of a board file, which says how the glass is fitted."""

    name = "st7789"
    fastest_spi_hertz = 62_500_000
    reset_low_ms = 10

    def __init__(self, display: dict[str, Any]) -> None:
        self.glass_rows = max(display["width"], display["height"])
        self.quarter_turns = display.get("rotation", 0) // 90
        self.glass_inverts = display.get("invert", True)
        self.glass_is_bgr = display.get("bgr", False)
        self.backlight = 0.0 if "backlight" in display else 1.0
        self.ram = np.random.default_rng(1).integers(0, 65536, (320, 240), dtype=np.uint16)
        self.written = np.zeros(self.ram.shape, dtype=bool)
        self.noise_shown = False
        self.windows = 0
        self.reset(-np.inf)
        self.was_reset = False

    def reset(self, now_ms: float) -> None:
        self.was_reset = True
        self._rest_from(now_ms)
        self.awake = self.on = self.inverted = False
        self.access, self.pixel_format = 0, 0x66
        self.spans = {COLUMNS: (0, 239), ROWS: (0, 319)}
        self._code: int | None = None
        self._arguments = b""
        self._position = 0

    @property
    def brightness(self) -> float:
        return self.backlight if self.awake and self.on else 0

    def set_backlight(self, share: float) -> None:
        self.backlight = share
        self._note_noise()

    def take(self, data: bytes, is_data: bool, now_ms: float) -> None:
        if now_ms < self.ready_at_ms:
            raise ModelFault("st7789: spoken to within 5 ms of a reset, sleep-in or sleep-out")
        if not is_data:
            for code in data:
                self._begin(code, now_ms)
        elif self._code == WRITE_PIXELS:
            self._write(data)
        elif self._code is None or len(self._arguments + data) > ARGUMENTS[self._code]:
            raise ModelFault("st7789: data that no command asked for")
        else:
            self._arguments += data
            if len(self._arguments) == ARGUMENTS[self._code]:
                self._set(self._code, self._arguments)

    def _rest_from(self, now_ms: float) -> None:
        self.ready_at_ms, self.settled_at_ms = now_ms + 5, now_ms + 120

    def _begin(self, code: int, now_ms: float) -> None:
        if code not in ARGUMENTS:
            raise ModelFault(f"st7789 has no command {code:#04x}")
        if self._code is not None and len(self._arguments) < ARGUMENTS[self._code]:
            raise ModelFault(f"st7789: command {self._code:#04x} was left short of arguments")
        if not self.was_reset and code != SOFT_RESET:
            raise ModelFault("st7789: used without a reset")
        if code in (SLEEP_IN, SLEEP_OUT, DISPLAY_ON) and now_ms < self.settled_at_ms:
            raise ModelFault(f"st7789: {code:#04x} within 120 ms of a reset, sleep-in or sleep-out")
        self._code, self._arguments = code, b""
        if code == SOFT_RESET:
            self.reset(now_ms)
        elif code in (SLEEP_IN, SLEEP_OUT):
            self.awake = code == SLEEP_OUT
            self._rest_from(now_ms)
        elif code in (INVERT_OFF, INVERT_ON):
            self.inverted = code == INVERT_ON
        elif code in (DISPLAY_OFF, DISPLAY_ON):
            self.on = code == DISPLAY_ON
            if self.on and not self.awake:
                raise ModelFault("st7789: switched on while asleep")
            self._note_noise()
        elif code == WRITE_PIXELS:
            if self.pixel_format & 7 != 5:
                raise ModelFault("st7789: pixels came before it was set to 16 bits")
            self._position = 0
            self.windows += 1

    def _set(self, code: int, arguments: bytes) -> None:
        if code in self.spans:
            self.spans[code] = int.from_bytes(arguments[:2]), int.from_bytes(arguments[2:])
        elif code == ACCESS:
            self.access = arguments[0]
        elif code == PIXEL_FORMAT:
            self.pixel_format = arguments[0]

    def _window(self, memory: NDArray[Any]) -> NDArray[Any]:
        memory = memory[::-1] if self.access & MIRROR_ROWS else memory
        memory = memory[:, ::-1] if self.access & MIRROR_COLUMNS else memory
        memory = memory.T if self.access & SWAP_AXES else memory
        (left, right), (top, bottom) = self.spans[COLUMNS], self.spans[ROWS]
        if not (left <= right < memory.shape[1] and top <= bottom < memory.shape[0]):
            raise ModelFault(f"st7789: columns {left}-{right}, rows {top}-{bottom} leave the RAM")
        return memory[top : bottom + 1, left : right + 1]

    def _write(self, data: bytes) -> None:
        window = self._window(self.ram)
        height, width = window.shape
        rows, ragged = divmod(len(data), 2 * width)
        if ragged or self._position + rows > height:
            raise ModelFault("st7789: the pixels are not whole rows within the window")
        strip = slice(self._position, self._position + rows)
        window[strip] = np.frombuffer(data, ">u2").reshape(rows, width)
        self._window(self.written)[strip] = True
        self._position += rows

    def _note_noise(self) -> None:
        self.noise_shown |= bool(self.brightness) and not self.written[: self.glass_rows].all()

    def pixels(self) -> NDArray[np.uint8]:
        """Rows of RGB, as the player sees them."""
        words = np.rot90(self.ram[: self.glass_rows], self.quarter_turns)
        words = words if self.inverted == self.glass_inverts else ~words
        red, green, blue = words >> 11, words >> 5 & 63, words & 31
        if bool(self.access & BGR) != self.glass_is_bgr:
            red, blue = blue, red
        channels = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
        return np.stack(channels, axis=2).astype(np.uint8) * np.uint8(self.brightness > 0)
