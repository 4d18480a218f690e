"""Notes as a looped square wave, which DMA plays while the game goes on."""

from array import array

import audiocore
import board
from digitalio import DigitalInOut

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PERIOD = const(16)  # samples; an RP2040 cannot pace fewer than about 1,900 a second
_PERIODS = const(8)  # each lap of the buffer costs an interrupt
_SILENCE = const(0x8000)


class Speaker:
    def __init__(self, wiring: "dict[str, str]") -> None:
        module: Any = __import__(wiring["output"])
        output = module.AudioOut if wiring["output"] == "audioio" else module.PWMAudioOut
        self._output = output(getattr(board, wiring["pin"]))
        self._amplifier = None
        if "enable" in wiring:
            self._amplifier = DigitalInOut(getattr(board, wiring["enable"]))
            self._amplifier.switch_to_output()
        self._wave = array("H", [_SILENCE] * (_PERIOD * _PERIODS))
        self._sample = audiocore.RawSample(self._wave)
        self._volume = 0

    def tone(self, hertz: int, volume: int) -> None:
        self._output.stop()
        if not hertz:
            return
        if volume != self._volume:
            self._volume = volume
            swing = volume * volume * 3  # the ear hears ratios
            for at in range(len(self._wave)):
                self._wave[at] = _SILENCE + (swing if at % _PERIOD < _PERIOD // 2 else -swing)
        self.power(True)
        self._sample.sample_rate = hertz * _PERIOD
        self._output.play(self._sample, loop=True)

    def power(self, on: bool) -> None:
        """The amplifier stays on between notes, since waking it would swallow a short one."""
        if self._amplifier:
            self._amplifier.value = on
