"""The virtual board as a whole: its port, buttons, screen and power switch."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

from PIL import Image

from band_it.board_files import Board
from band_it.build import compile_module
from band_it.errors import UserError
from band_it.rigs import interpreter, models
from band_it.rigs.virtual.image import open_image
from band_it.rigs.virtual.relay import HARD_RESET, Relay, unread

TAP_MS = 60
_BUSY_AT_MOST = 10.0  # seconds that a running program may go without sleeping
_SLEEPS_IN_A_START = 100


class VirtualBoard:
    """Switched on from `with` to its end. `heap` is in the notation of `-X heapsize`."""

    def __init__(
        self, board: Board, image: Path, heap: str = "1M", chip: models.Chip | None = None
    ) -> None:
        self.board, self._chip = board, chip
        self._image_path, self._heap = image, heap
        self._held: set[str] = set()
        self._starting = False

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="band-it-")))
            models.install(self.board, self._folder, live=True, monitor=True, chip=self._chip)
            source = Path(__file__).with_name("startup.py").read_bytes()
            (self._folder / "startup.mpy").write_bytes(compile_module("startup.py", source))
            self._micropython = interpreter.find_or_install().resolve()
            _require_raw_repl(self._micropython)
            self._image = stack.enter_context(open_image(self._image_path))
            self._orders, self._to_orders = os.pipe()
            stack.callback(os.close, self._orders)
            stack.callback(os.close, self._to_orders)
            self._monitor = models.Monitor(self.board, self._folder)
            stack.callback(self._monitor.close)
            self._relay = Relay(self._start, lambda: self._order("stop"))
            stack.callback(self._relay.stop)
            self._relay.start()
            self.port = self._relay.port
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def faults(self) -> list[str]:
        """What the panel's model has lately had to complain of."""
        return self._monitor.faults

    def picture(self) -> Image.Image:
        return self._monitor.picture()

    def press(self, button: str, milliseconds: int = TAP_MS) -> None:
        """Returns once the board's program has felt the press and gone back to sleep."""
        self._let_it_start()  # or the button would count as held at power-on
        for down, pause in ((True, milliseconds), (False, TAP_MS), (False, 0)):
            self._set(button, down)
            if not self._obeyed():
                self._set(button, False)
                raise UserError("No program on the board is watching the buttons.")
            time.sleep(pause / 1000)

    def restart(self, holding: str | None = None) -> None:
        """Cuts the power and restores it, perhaps with a button held until the program is up."""
        self._held = {self._known(holding)} if holding else set()
        self._relay.reset()
        if holding:
            self._let_it_start()
            self._set(holding, False)

    def _let_it_start(self) -> None:
        """Counts the program's sleeps and not seconds, which a busy computer stretches."""
        if self._starting:
            self._starting = False
            for _ in range(_SLEEPS_IN_A_START):
                self._order("nothing")
                if not self._obeyed():
                    break

    def _obeyed(self) -> bool:
        """Waits for the board to read its orders, which it does once in every sleep."""
        deadline = time.monotonic() + _BUSY_AT_MOST
        while unread(self._orders):
            if self._relay.at_prompt or time.monotonic() > deadline:
                return False
            time.sleep(0.002)
        return True

    def _known(self, button: str) -> str:
        if button not in self.board.buttons:
            names = ", ".join(self.board.buttons)
            raise UserError(f"{self.board.name} has no {button} button; it has {names}.")
        return button

    def _set(self, button: str, down: bool) -> None:
        (self._held.add if down else self._held.discard)(self._known(button))
        self._order(f"{'down' if down else 'up'} {button}")

    def _order(self, line: str) -> None:
        if unread(self._orders) < 1000:  # a REPL reads none, and a full pipe would block us
            os.write(self._to_orders, line.encode() + b"\n")

    def _start(self, stdin: int, stdout: int, run_main: bool) -> subprocess.Popen[bytes]:
        if stale := unread(self._orders):
            os.read(self._orders, stale)
        self._starting = True
        image = self._image.fileno()
        arguments = (image, self._orders, sorted(self._held), run_main, HARD_RESET)
        code = f"__import__('startup').start{arguments!r}"
        return subprocess.Popen(
            [self._micropython, "-X", f"heapsize={self._heap}", "-c", code],
            stdin=stdin,
            stdout=stdout,
            stderr=stdout,
            pass_fds=(image, self._orders),
            cwd=self._folder,
            env={"MICROPYPATH": str(self._folder)},
            start_new_session=True,  # the user's Ctrl-C is for us, not for the board
        )


def _require_raw_repl(micropython: Path) -> None:
    """Older unix ports, which Linux distributions still ship, have none."""
    probe = subprocess.run([micropython, "-i"], input=b"\x01", capture_output=True, env={})
    if b"raw REPL" not in probe.stdout:
        raise UserError(
            f"{micropython} has no raw REPL: put a unix port of MicroPython 1.28 or later first "
            "on PATH, or take that one off PATH to have one installed."
        )
