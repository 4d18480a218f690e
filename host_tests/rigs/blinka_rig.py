"""A CircuitPython board's drive, run in a process of its own on Blinka's displayio.

blinka/ stands in for the modules that touch pins. Time is simulated, and passes only when asked.
"""

import functools
import pickle
import subprocess
import sys
from pathlib import Path

from PIL import Image

from band_it import board_files, build
from band_it.build.layout import Layout
from band_it.laptop.panel import RGB_OF_WORD

MODELS = Path(__file__).with_name("blinka")
BOARD_IDS = {"pybadge": "pybadge", "macropad": "adafruit_macropad_rp2040"}
# From the makers' pinouts and not from the board files, so that a slip in those shows.
KEYS = {
    "pybadge": {"hold1": 7, "hold2": 6, "hold3": 4, "spin": 1, "menu": 2, "coin": 3, "spin too": 0},
    "macropad": {"hold1": "KEY1", "hold2": "KEY2", "hold3": "KEY3", "spin": "KEY5"}
    | {"menu": "KEY10", "coin": "KEY12", "spin too": "KEY4"},
}
PRESS_MS = 40


@functools.cache
def built_files(name):
    return build.build_files(board_files.load(name))


def blank_drive(folder, name="pybadge", version="10.2.1"):
    """As CircuitPython leaves it."""
    folder.mkdir(exist_ok=True)
    report = f"Adafruit CircuitPython {version} on 2026-05-01; A board\r\n"
    (folder / "boot_out.txt").write_text(f"{report}Board ID:{BOARD_IDS[name]}\r\nUID:00\r\n")
    (folder / "code.py").write_text('print("Hello World!")\n')
    return folder


def drive_with_the_game(folder, name):
    (blank_drive(folder, name) / "code.py").unlink()
    build.write_folder(built_files(name), Layout(circuitpython=True), folder)
    return folder


class BlinkaRig:
    """Switches the board on. `frame_ms` is how long it takes to show a picture."""

    def __init__(self, name, drive, seed=1, held=(), frame_ms=400):
        self.keys = KEYS[name]
        self._process = subprocess.Popen(
            [sys.executable, MODELS / "power_on.py"],
            cwd=drive,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._ask(
            {"board_name": name, "frame_ms": frame_ms, "pressed": set(map(self.keys.get, held))}
        )
        self.run(f"wires.pressed.clear()\nif app: app.hardware.first_seed = {seed}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.kill()
        self._process.communicate()

    def eval(self, expression):
        """It may use `app`, `wires`, `board`, `console` and `ended`."""
        return self._ask(("eval", expression))

    def run(self, statements):
        self._ask(("exec", statements))

    def plan(self, button, *edges_ms):
        """The key goes down, up, down... at these times from now."""
        now, key = self.eval("wires.elapsed_ms"), self.keys[button]
        edges = [(now + ms, key, index % 2 == 0) for index, ms in enumerate(edges_ms)]
        self.run(f"wires.planned += {edges}; wires.planned.sort(key=lambda edge: edge[0])")

    def wait(self, milliseconds, and_until="True"):
        end = self.eval("wires.elapsed_ms") + milliseconds
        self._ask(("until", f"wires.elapsed_ms >= {end} and {and_until}"))

    def press(self, *buttons):
        for button in buttons:
            self.plan(button, 1, PRESS_MS)
            self.wait(PRESS_MS + 20, "app.settled and not wires.scanners[0].events")

    def interrupt(self):
        self._ask(("interrupt", ""))

    def picture(self):
        return Image.fromarray(RGB_OF_WORD.take(self.eval("board.glass.pixels"), axis=0))

    @property
    def screen(self):
        return self.eval("type(app.screen).__name__")

    @property
    def words(self):
        return " ".join(self.eval("[text for text in app.scene.contents if type(text) is str]"))

    def _ask(self, request):
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)
