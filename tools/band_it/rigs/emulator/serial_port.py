"""Puts the emulated Pico's USB serial port on a pseudo-terminal, for programs like mpremote."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator

STEP_MS = 2


@contextlib.contextmanager
def pseudo_terminal(exchange: Callable[[bytes, float], bytes]) -> Iterator[str]:
    """Yields a port's path. `exchange(data, ms)` sends data, runs the board, returns its output."""
    import tty  # not on Windows

    ours, theirs = os.openpty()  # their end stays open here too, so that clients may come and go
    tty.setraw(theirs)
    os.set_blocking(ours, False)
    finished = threading.Event()
    failures: list[Exception] = []

    def serve() -> None:
        unsent = b""
        try:
            while not finished.is_set():
                began, received = time.monotonic(), b""
                with contextlib.suppress(BlockingIOError):
                    received = os.read(ours, 4096)
                unsent += exchange(received, STEP_MS)
                with contextlib.suppress(BlockingIOError):
                    unsent = unsent[os.write(ours, unsent) :]
                # The board must not outrun its client's clock, or its timeouts would come early.
                finished.wait(STEP_MS / 1000 - (time.monotonic() - began))
        except Exception as error:
            failures.append(error)

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        finished.set()
        thread.join()
        os.close(ours)
        os.close(theirs)
        if failures:
            raise failures[0]
