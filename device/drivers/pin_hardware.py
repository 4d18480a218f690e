"""A MicroPython board's clock, buttons, piezo, lamps and battery. board_setup.py fills it in."""

import os
from time import sleep_ms

from device.drivers import ticks_diff, ticks_ms, ticks_us
from device.hardware import NO_EDGE, Hardware, print_announcement
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from machine import ADC, PWM, Pin

    from device.drivers.buttons import Buttons
    from device.drivers.neopixels import NeoPixels

_NAP_MS = const(4)  # less than a debounce, so that no nap delays a press
_DOZE_MS = const(11)
_GAUGE_SAMPLES = const(8)
_GAUGE_NOISE_PERCENT = const(3)


class PinHardware(Hardware):
    buttons: "Buttons"
    soft_reset: "Callable[[], object]"
    lamps: "list[tuple[int, Pin]]"
    neopixels: "NeoPixels | None" = None
    piezo: "PWM | None" = None
    # The battery's pin, one that is high on USB power, and the readings when empty and full.
    gauge: "tuple[ADC, Pin | None, int, int] | None" = None
    doze: "Callable[[int], object] | None" = None
    _waking_edge = NO_EDGE
    _charge = -100

    def now(self) -> int:
        return ticks_ms()

    def wait(self, milliseconds: int) -> None:
        # sleep_ms halts the core and keeps USB, the clocks and Ctrl-C; lightsleep does not.
        buttons = self.buttons
        start = ticks_ms()
        while self._waking_edge == NO_EDGE:
            if buttons.head != buttons.tail or self.doze:
                self._waking_edge = buttons.poll()
            left = milliseconds - ticks_diff(ticks_ms(), start)
            if left <= 0 or self._waking_edge != NO_EDGE:
                return
            for line in self.lines if self.listening else ():
                if line.any():
                    return
            if buttons.head != buttons.tail:
                sleep_ms(1)
            elif self.doze and left > _DOZE_MS:
                self.doze(1)
                sleep_ms(1)
            else:
                sleep_ms(left if left < _NAP_MS else _NAP_MS)

    def announce(self, event: str, facts: "dict[str, object]") -> None:
        print_announcement(event, facts)

    def next_edge(self) -> int:
        edge, self._waking_edge = self._waking_edge, NO_EDGE
        return self.buttons.poll() if edge == NO_EDGE else edge

    def held_at_start(self, button: int) -> bool:
        return bool(self.buttons.held_at_start & 1 << button)

    def restart(self) -> None:
        self.soft_reset()

    def flash_written(self) -> None:
        self.buttons.flash_written()

    def entropy(self) -> bytes:
        # The microsecond of a press differs even where the chip's generator repeats itself.
        mixed = bytearray(os.urandom(8))
        moment = ticks_us()
        for place in range(4):
            mixed[place] ^= moment >> 8 * place & 0xFF
        return bytes(mixed)

    def tone(self, hertz: int, volume: int) -> None:
        if self.piezo:
            if hertz:
                self.piezo.freq(hertz)
            # A piezo is loudest at half duty, and the ear hears ratios.
            self.piezo.duty_u16(volume * volume * 32768 // 10000 if hertz else 0)

    def set_lamps(self, lit: int) -> None:
        for bit, pin in self.lamps:
            pin.value(1 if lit & bit else 0)
        if self.neopixels:
            self.neopixels.light(lit)

    def battery(self) -> "int | None":
        if not self.gauge:
            return None
        adc, usb, empty, full = self.gauge
        total = 0
        for _ in range(_GAUGE_SAMPLES):
            total += adc.read_u16()
        reading = total // _GAUGE_SAMPLES
        if (usb and usb.value()) or reading < empty // 2:  # nothing would run on so little
            return None
        percent = (reading - empty) * 100 // (full - empty)
        if abs(percent - self._charge) >= _GAUGE_NOISE_PERCENT:
            self._charge = percent
        return max(0, min(100, self._charge))
