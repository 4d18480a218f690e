"""A record that the referee has accepted from start to end."""

from collections.abc import Iterator
from dataclasses import dataclass

from band_it.errors import UserError
from band_it.games.records.text import read_lines
from engine.records import RecordError
from engine.records.reader import Referee
from engine.session import DEAL


@dataclass(frozen=True)
class Step:
    """A move or a deal (`move` is DEAL, and `seat` is who moves first after it)."""

    line: int
    seat: int
    move: int
    text: str


class Record:
    """`referee` has read all of `lines`. Raises RecordError if they are no legal record."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.steps: list[Step] = []
        self.referee = referee = Referee()
        for line in lines:
            seat = referee.game.turn if referee.dealt else 0
            move = referee.feed(line)
            if move == DEAL:
                self.steps.append(Step(referee.line, referee.game.turn, DEAL, "deck"))
            elif move is not None:
                self.steps.append(Step(referee.line, seat, move, referee.as_written(line)))
        referee.finish()

    def positions(self) -> Iterator[tuple[Step, Referee]]:
        """Each move, deals aside, with the referee as it stood just before that move."""
        return ((step, at) for step, at in self._walk(lines_short=1) if step.move != DEAL)

    def outcomes(self) -> Iterator[tuple[Step, Referee]]:
        """Each move and deal, with the referee as it stood just after."""
        return self._walk(lines_short=0)

    def _walk(self, lines_short: int) -> Iterator[tuple[Step, Referee]]:
        referee = Referee()
        for step in self.steps:
            while referee.line < step.line - lines_short:
                referee.feed(self.lines[referee.line])
            yield step, referee


def read_record(path: str) -> Record:
    """Reads and referees a file, or standard input for `-`."""
    try:
        return Record(read_lines(path))
    except RecordError as error:
        raise UserError(str(error)) from error
