import wires


def Note(frequency):
    return frequency


class Synthesizer:
    def __init__(self, *, sample_rate, waveform):
        self.waveform, self.notes = waveform, []

    def press(self, hertz):
        self.notes.append(hertz)


class MidiTrack(Synthesizer):
    def __init__(self, buffer, tempo, **options):
        super().__init__(**options)
        self.notes.append(bytes(buffer))


class Output:
    """Notes each sound that it is given."""

    def __init__(self, pin):
        assert (pin, wires.board_name) == ("SPEAKER", self.exists_on)
        wires.claim(pin)

    def play(self, sound):
        swing = max(sound.waveform) - min(sound.waveform)
        wires.notes.append((*sound.notes, swing, wires.levels["SPEAKER_ENABLE"]))
        wires.playing = True

    def stop(self):
        wires.playing = False
