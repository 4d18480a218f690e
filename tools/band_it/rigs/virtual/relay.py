"""Makes the unix port's REPL behave like a board's, on a pseudo-terminal.

The unix port exits where a board resets, wants a signal where a board takes Ctrl-C, and ends lines
with a bare line feed. Its REPL reads a pipe and not a terminal, which would drop early input.
"""

import array
import contextlib
import fcntl
import os
import re
import select
import signal
import subprocess
import termios
import threading
import time
import tty
from collections.abc import Callable

HARD_RESET = 99  # the exit status that stands for machine.reset()

_CTRL_A, _CTRL_C = b"\x01", b"\x03"
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_FRIENDLY_BANNER = re.compile(rb"MicroPython [^\r\n]*\r\nType [^\r\n]*\r\n>>> (\r\n)?")

# Seconds for which a Ctrl-C may lie unread. After the first, a sleeping program is asked to stop.
# The signal is the last resort, for a busy loop, since it can strike in the middle of littlefs.
_ASK_AFTER = 0.02
_SIGNAL_AFTER = 1.0
_UNREAD_OUTPUT_LIMIT = 1 << 20

#: Starts the interpreter on this stdin and stdout; the flag is whether it should run main.py.
Start = Callable[[int, int, bool], subprocess.Popen[bytes]]


class Relay(threading.Thread):
    def __init__(self, start: Start, ask_to_stop: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._start, self._ask_to_stop = start, ask_to_stop
        self._master, self._slave = os.openpty()  # holding both ends lets clients come and go
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        self._stdin, self._to_stdin = os.pipe()
        self._from_stdout, self._stdout = os.pipe()
        for descriptor in (self._master, self._to_stdin, self._from_stdout):
            os.set_blocking(descriptor, False)
        self._input = self._output = self._recent = b""
        self._held_back: bytes | None = None
        self._raw = False
        self._interrupt_sent: float | None = None
        self._asked = False
        self._stopping = False
        self._reset_wanted = threading.Event()
        self._reset_done = threading.Event()
        self._process = start(self._stdin, self._stdout, True)

    @property
    def at_prompt(self) -> bool:
        return self._recent.endswith((b"\n>>> ", b"\x04>", _RAW_BANNER + b">"))

    def reset(self) -> None:
        """Like switching off and on, except that the port stays."""
        self._reset_done.clear()
        self._reset_wanted.set()
        self._reset_done.wait()

    def stop(self) -> None:
        self._stopping = True
        if self.is_alive():
            self.join()
        self._process.kill()
        self._process.wait()
        pipes = (self._stdin, self._to_stdin, self._from_stdout, self._stdout)
        for descriptor in (self._master, self._slave, *pipes):
            os.close(descriptor)

    def run(self) -> None:
        while not self._stopping:
            readers = [self._from_stdout] + ([] if self._input else [self._master])
            writers = [self._master] * bool(self._output) + [self._to_stdin] * bool(self._input)
            readable, _, _ = select.select(readers, writers, [], 0.02)
            if self._master in readable:
                self._input = os.read(self._master, 4096)
                if _CTRL_C in self._input and self._interrupt_sent is None:
                    self._interrupt_sent = time.monotonic()
            self._input = _send(self._to_stdin, self._input)
            ended = self._process.poll() is not None
            self._collect_output()
            if ended or self._reset_wanted.is_set():
                self._restart()
            self._output = _send(self._master, self._output[-_UNREAD_OUTPUT_LIMIT:])
            self._deliver_interrupt()

    def _collect_output(self) -> None:
        try:
            printed = os.read(self._from_stdout, 65536)
        except BlockingIOError:
            return
        text = re.sub(rb"(?<!\r)\n", b"\r\n", printed)
        self._recent = self._recent[-200:] + text
        if self._held_back is not None:
            # A board resets straight into the raw REPL. This one passes through the friendly REPL.
            self._held_back += text
            if _RAW_BANNER not in self._held_back:
                return
            text, self._held_back = _FRIENDLY_BANNER.sub(b"", self._held_back), None
        raw_at, friendly_at = self._recent.rfind(_RAW_BANNER), self._recent.rfind(b"\r\n>>> ")
        if raw_at != friendly_at:
            self._raw = raw_at > friendly_at
        self._output += text

    def _deliver_interrupt(self) -> None:
        """A prompt reads its input. If nobody has read the Ctrl-C, then a program is running."""
        if self._interrupt_sent is None:
            return
        waited = time.monotonic() - self._interrupt_sent
        if not unread(self._stdin):
            self._interrupt_sent, self._asked = None, False
        elif waited > _SIGNAL_AFTER:
            self._process.send_signal(signal.SIGINT)
            self._interrupt_sent = time.monotonic()
        elif waited > _ASK_AFTER and not self._asked:
            self._ask_to_stop()
            self._asked = True

    def _restart(self) -> None:
        hard = self._reset_wanted.is_set() or self._process.returncode == HARD_RESET
        interrupted = self._process.returncode == -signal.SIGINT  # before it could handle one
        self._process.kill()
        self._process.wait()
        self._collect_output()
        waiting = os.read(self._stdin, unread(self._stdin)) if unread(self._stdin) else b""
        if hard:
            self._raw, self._input = False, b""
        else:
            self._input = waiting + self._input
            self._output += b"MPY: soft reboot\r\n"
        if self._raw:
            self._input = _CTRL_A + self._input
        self._held_back = b"" if self._raw else None
        self._recent, self._asked = b"", False
        self._interrupt_sent = time.monotonic() if _CTRL_C in self._input else None
        self._process = self._start(self._stdin, self._stdout, not (self._raw or interrupted))
        if self._reset_wanted.is_set():
            self._reset_wanted.clear()
            self._reset_done.set()


def unread(pipe: int) -> int:
    count = array.array("i", [0])
    fcntl.ioctl(pipe, termios.FIONREAD, count)
    return count[0]


def _send(descriptor: int, data: bytes) -> bytes:
    """Returns what would not fit."""
    with contextlib.suppress(BlockingIOError):
        return data[os.write(descriptor, data) :] if data else data
    return data
