"""The state of a modelled CircuitPython board. The other modules here are its face."""

FIRST_TICK = 2**29 - 65_000  # CircuitPython wraps its clock about a minute after power-on

board_name = "pybadge"
elapsed_ms = 0
frame_ms = 0  # the time that one refresh takes
pressed = set()  # key numbers of the shift register, or names of pins
planned = []  # (time, key, down), in order
scanners = []
levels = {}  # of output pins
claimed = set()
notes = []  # (hertz or a track, swing, whether the amplifier was on)
playing = False
neopixels = b""
battery_mv = 3650
usb = False
game_may_write = False


def claim(pin):
    if pin in claimed:
        raise ValueError(f"{pin} in use")
    claimed.add(pin)


def advance(milliseconds):
    global elapsed_ms
    for _ in range(milliseconds):
        elapsed_ms += 1
        while planned and planned[0][0] <= elapsed_ms:
            _, key, down = planned.pop(0)
            (pressed.add if down else pressed.discard)(key)
        for scanner in scanners:
            scanner.tick()
