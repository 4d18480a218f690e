"""A record's result for scripts: what `band-it replay --json` prints. Players count from 1."""

from typing import Any

from band_it.games import own_words
from band_it.games.records import account
from band_it.games.records.record import Record


def summary(record: Record) -> dict[str, Any]:
    referee = record.referee
    fields = (own_words(referee.name, "account") or account).summary(referee.game)
    return {"game": referee.name, **fields, "rules": referee.rules.split()}
