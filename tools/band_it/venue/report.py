"""Merges units into two tables for a spreadsheet, and a page."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from string import Template

from band_it.output.table import Cell, csv_bytes
from band_it.output.text import plain
from band_it.saves.contents import Contents, read_contents
from band_it.saves.results import Result
from band_it.saves.transfer import Files
from band_it.venue.configure import shown_title
from device.games import title_of

UNIT_COLUMNS = ("unit", "board", "games", "coins", "credit", "test_coins", "id")
RESULT_COLUMNS = ("unit", "game", "number", "player", "score", "initials", "hinted", "deal")
_PLACES = 10


@dataclass
class Unit:
    id: str
    name: str
    contents: Contents  # the latest that was seen of it
    results: dict[tuple[str, int, int], Result]
    # The latest of each of its lives. Being restored from another's backup starts a new one.
    lives: dict[str, Contents]
    names: list[str] = field(default_factory=list)  # each that it was seen under
    title: str = ""  # of its venue

    def ranked(self) -> list[Result]:
        """The results since its high scores were last reset."""
        return [
            result
            for (life, number, _), result in self.results.items()
            if number > self.lives[life].unit.get("ranked_after", 0)
        ]

    def earned(self, counter: str) -> int:
        """Less what came with another unit's backup."""
        return sum(
            max(life.counters[counter] - life.unit.get("inherited", {}).get(counter, 0), 0)
            for life in self.lives.values()
        )


def merge(sources: Iterable[Files]) -> list[Unit]:
    """A unit given twice counts once, with its later counters and the results of both."""
    units: dict[str, Unit] = {}
    seen = [(read_contents(files), files) for files in sources]
    for contents, files in sorted(seen, key=lambda each: _age(each[0])):
        # Data from before units had identities is known by its content.
        content = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]
        key, inherited = contents.unit.get("id") or content, contents.unit.get("inherited", {})
        unit = units.setdefault(key, Unit(key, "", contents, {}, {}))
        unit.name, unit.contents = contents.unit.get("name") or f"unit-{key[:6]}", contents
        unit.title = shown_title(files, contents.settings)
        if contents.unit.get("name") and unit.name not in unit.names:
            unit.names.append(unit.name)
        life, first = str(inherited.get("last_game", "")), inherited.get("last_game", 0) + 1
        unit.lives[life] = contents
        unit.results |= {(life, r.number, r.seat): r for r in contents.results if r.number >= first}
    names = Counter(unit.name for unit in units.values())
    for unit in units.values():
        if names[unit.name] > 1:
            unit.name += f" ({unit.id[:6]})"
    return sorted(units.values(), key=lambda unit: unit.name.casefold())


def _age(contents: Contents) -> tuple[int, ...]:
    boot = max((number for number, _ in contents.boots), default=0)
    return contents.last_game, boot, contents.counters["coins"], len(contents.results)


def files_for(units: Sequence[Unit]) -> dict[str, bytes]:
    results = (_result_row(u, u.results[key]) for u in units for key in sorted(u.results))
    return {
        "units.csv": csv_bytes(UNIT_COLUMNS, map(_unit_row, units)),
        "results.csv": csv_bytes(RESULT_COLUMNS, results),
        "report.html": _page(units).encode(),
    }


def _unit_row(unit: Unit) -> tuple[Cell, ...]:
    counters = unit.contents.counters
    takings = unit.earned("games"), unit.earned("coins")
    spare = counters["credit"], counters.get("test_coins", 0)
    return unit.name, unit.contents.board or "", *takings, *spare, "id-" + unit.id


def _result_row(unit: Unit, result: Result) -> tuple[Cell, ...]:
    deal = "" if result.deal is None else f"deal {result.deal}"
    facts = result.game, result.number, result.seat + 1, result.score, result.initials
    return unit.name, *facts, int(result.hinted), deal


def _page(units: Sequence[Unit]) -> str:
    contests: dict[tuple[bool, int, str], list[tuple[Result, Unit]]] = {}
    for unit in units:
        for result in unit.ranked():
            key = result.deal is None, result.deal or 0, result.game
            contests.setdefault(key, []).append((result, unit))
    sections = [
        _leaderboard(title_of(game) + ("" if casual else f": tournament, deal {deal}"), entries)
        for (casual, deal, game), entries in sorted(contests.items())
    ]
    takings: list[Sequence[Cell]] = [(u.name, u.earned("games"), u.earned("coins")) for u in units]
    totals = "All", sum(u.earned("games") for u in units), sum(u.earned("coins") for u in units)
    sections.append(_table("takings", "Takings", ("Unit", "Games", "Coins"), [*takings, totals]))
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    titles = {unit.title for unit in units} - {""}
    title = escape(plain(titles.pop())) if len(titles) == 1 else "Band-It"
    return Template(template).substitute(title=title, sections="\n".join(sections))


def _leaderboard(heading: str, entries: list[tuple[Result, Unit]]) -> str:
    best = sorted(entries, key=lambda entry: (-entry[0].score, not entry[0].initials))[:_PLACES]
    rows = [
        (
            1 + sum(other.score > result.score for other, _ in best),
            (result.initials or "(unsigned)") + " (hints)" * result.hinted,
            unit.name,
            result.score,
        )
        for result, unit in best
    ]
    return _table("leaders", heading, ("Place", "Player", "Unit", "Score"), rows)


def _table(kind: str, heading: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    def row(tag: str, cells: Sequence[Cell]) -> str:
        styles = (' class="number"' * isinstance(cell, int) for cell in rows[0])
        pairs = zip(styles, (escape(plain(str(cell))) for cell in cells), strict=True)
        return "<tr>" + "".join(f"<{tag}{style}>{text}</{tag}>" for style, text in pairs) + "</tr>"

    body = "\n".join(row("td", cells) for cells in rows)
    return (
        f'<section class="{kind}"><h2>{escape(heading)}</h2>\n'
        f"<table><thead>{row('th', columns)}</thead><tbody>\n{body}</tbody></table></section>"
    )
