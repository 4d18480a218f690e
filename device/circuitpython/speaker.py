"""Tunes through synthio, which keeps their time while a slow frame is drawn."""

from array import array

import board
import synthio
from digitalio import DigitalInOut

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SAMPLE_RATE = const(12_000)
_TICKS_A_SECOND = const(100)  # as in a tune
_NOTE_OFF = const(0x80)
_NOTE_ON = const(0x90)


class Speaker:
    def __init__(self, wiring: "dict[str, str]") -> None:
        module: Any = __import__(wiring["output"])
        output = module.AudioOut if wiring["output"] == "audioio" else module.PWMAudioOut
        self._output = output(getattr(board, wiring["pin"]))
        self._amplifier = None
        if "enable" in wiring:
            self._amplifier = DigitalInOut(getattr(board, wiring["enable"]))
            self._amplifier.switch_to_output()
        self._wave = array("h", (0, 0))

    def play(self, tune: bytes, volume: int) -> None:
        if tune:
            track = synthio.MidiTrack(
                _as_midi(tune), _TICKS_A_SECOND, sample_rate=_SAMPLE_RATE, waveform=self._wave
            )
            self._start(track, volume)
        else:
            self._output.stop()

    def tone(self, hertz: int, volume: int) -> None:
        if hertz:
            synthesizer = synthio.Synthesizer(sample_rate=_SAMPLE_RATE, waveform=self._wave)
            synthesizer.press(synthio.Note(hertz))
            self._start(synthesizer, volume)
        else:
            self._output.stop()

    def power(self, on: bool) -> None:
        """The amplifier stays on between notes, since waking it would swallow a short one."""
        if self._amplifier:
            self._amplifier.value = on

    def _start(self, sound: "Any", volume: int) -> None:
        self._output.stop()
        swing = volume * volume * 3  # the ear hears ratios
        self._wave[0], self._wave[1] = swing, -swing
        self.power(True)
        self._output.play(sound)


def _as_midi(tune: bytes) -> bytearray:
    """Each event follows the ticks before it. A rest is a note that is only ever released."""
    events = bytearray()
    for at in range(0, len(tune), 2):
        note, ticks = tune[at], tune[at + 1]
        events += bytes((0, _NOTE_ON if note else _NOTE_OFF, note, 127))
        events += bytes((0x80 | ticks >> 7, ticks & 0x7F, _NOTE_OFF, note, 0))
    return events
