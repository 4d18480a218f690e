"""Who can sit at the table: one of our levels, or a program that speaks the bot's protocol."""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from typing import IO, Protocol

from band_it.errors import UserError
from engine.players import choose, player_for
from engine.records.reader import Referee

_LONGEST_ANSWER = 4096
_GRACE_SECONDS = 1


class Forfeit(Exception):
    """An entrant gave no answer. The message goes on from its name."""


class Entrant(Protocol):
    name: str

    def sit_down(self, game: str, seed: int) -> None: ...
    def hear(self, line: str) -> None: ...
    def answer(self, referee: Referee) -> str: ...
    def close(self) -> None: ...


class Level:
    def __init__(self, level: int) -> None:
        self.name = f"level {level}"
        self._level = level

    def sit_down(self, game: str, seed: int) -> None:
        self._player = player_for(game, self._level, seed)

    def hear(self, line: str) -> None:
        """A level keeps no memory: the view tells it everything."""

    def answer(self, referee: Referee) -> str:
        return referee.write_move(choose(self._player, referee.game.view(referee.game.turn)))

    def close(self) -> None:
        pass


class Program:
    """One process for all its games. No shell is involved."""

    def __init__(self, command_line: str, timeout: float) -> None:
        self.name = command_line
        self._timeout = timeout
        self._unsent: list[str] = []
        self._questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_errors = b""
        try:
            self._process = subprocess.Popen(
                command_line if sys.platform == "win32" else shlex.split(command_line),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that a wrapper script's children can be stopped too
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise UserError(f"cannot start '{command_line}': {reason}") from error
        pipes = (self._process.stdin, self._process.stdout)
        errors = (self._process.stderr,)
        self._drain = threading.Thread(target=self._keep_last_errors, args=errors, daemon=True)
        try:
            threading.Thread(target=self._converse, args=pipes, daemon=True).start()
            self._drain.start()
        except BaseException:  # a signal, before anyone else knows of the process
            self.close()
            raise

    def _keep_last_errors(self, errors: IO[bytes]) -> None:
        with contextlib.suppress(OSError), errors:
            while more := os.read(errors.fileno(), 1 << 16):
                self._last_errors = (self._last_errors + more)[-_LONGEST_ANSWER:]

    def _converse(self, to_program: IO[bytes], from_program: IO[bytes]) -> None:
        """Has a thread to itself because a program that hangs can block a write as well."""
        with contextlib.suppress(OSError), from_program, to_program:
            while question := self._questions.get():
                to_program.write(question)
                to_program.flush()
                self._answers.put(from_program.readline(_LONGEST_ANSWER))
        self._answers.put(b"")

    def sit_down(self, game: str, seed: int) -> None:
        """The `game` line tells the program."""

    def hear(self, line: str) -> None:
        self._unsent.append(line + "\n")

    def answer(self, referee: Referee) -> str:
        self._questions.put("".join([*self._unsent, "go\n"]).encode())
        self._unsent.clear()
        try:
            answer = self._answers.get(timeout=self._timeout)
        except queue.Empty:
            advice = "it must end its line and flush, or needs a longer --timeout"
            raise Forfeit(f"gave no move within {self._timeout:g} s; {advice}") from None
        if not answer:
            raise Forfeit(self._how_it_ended())
        return answer.decode(errors="replace").strip()

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its input or output before it moved"
        ending = f"ended with status {status}" if status >= 0 else f"was ended by signal {-status}"
        self._drain.join(_GRACE_SECONDS)
        said = self._last_errors.decode(errors="replace").strip().splitlines()
        return f"{ending} before it moved" + (f", saying {said[-1][:200]!r}" if said else "")

    def close(self) -> None:
        """Ends its input, gives it a moment to leave, then stops whatever is left of it."""
        self._questions.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
