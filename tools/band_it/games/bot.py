"""A computer player behind the bot's protocol: record lines in, and a move out for each `go`."""

import codecs
import io
from collections.abc import Iterable, Iterator

from band_it.errors import UserError
from band_it.games import require_level
from band_it.games.records import decode
from band_it.games.records.text import LARGEST_RECORD
from engine.players import choose, player_for
from engine.records import RecordError
from engine.records.reader import Referee
from engine.records.words import words_of


def answers(lines: Iterable[str], level: int, seed: int) -> Iterator[str]:
    """The answer to each `go`, given before the next line is read."""
    referee = Referee()
    for number, line in enumerate(lines, 1):
        words = words_of(line)
        if words == ["go"]:
            yield _answer(referee, level, seed)
            continue
        if words[:1] == ["go"]:
            raise UserError(f"line {number}: 'go' stands alone on its line")
        if words[:1] == ["game"]:
            referee = Referee()
        try:
            referee.feed(line)
        except RecordError as error:
            raise UserError(f"line {number}: {error.reason}") from error


def _answer(referee: Referee, level: int, seed: int) -> str:
    game = referee.game
    if not referee.dealt or not game.legal_moves():
        return "none"
    require_level(referee.name, level)
    return referee.write_move(choose(player_for(referee.name, level, seed), game.view(game.turn)))


def lines_of(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it has arrived, in any encoding that a record may have."""
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Latin-1 keeps every byte, so `decode` can still tell UTF-8 from Windows-1252.
    text = io.TextIOWrapper(stream, "utf-16" if wide else "latin-1", errors="replace")
    number = 0
    while line := text.readline(LARGEST_RECORD + 1):
        number += 1
        if len(line) > LARGEST_RECORD:
            raise UserError(f"line {number}: this is over 1 MiB, too long for a line of a record")
        yield line if wide else decode(line.encode("latin-1"))
