"""Game records on the laptop: reading the file, and telling what happened in it."""

from band_it.games.records.record import Record, Step, read_record
from band_it.games.records.text import decode

__all__ = ["Record", "Step", "decode", "read_record"]
