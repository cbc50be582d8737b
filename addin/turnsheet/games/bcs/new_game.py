"""What `turnsheet new` changes in a title's charts, and what the New Game button asks."""

from collections.abc import Sequence
from datetime import date

from turnsheet.engine.rules import SetUp
from turnsheet.engine.templates import template_rows
from turnsheet.errors import Malformed, Question, located
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import BOTH, EACH
from turnsheet.games.bcs.turn.calendar import any_day, own_year
from turnsheet.importing.outside import OutsideFile
from turnsheet.tables.dates import full
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, fold, quoted, text


def two_players(value: Cell) -> list[str]:
    players = [name.strip() for name in text(value).split(",")]
    if len(players) != 2 or len({"", fold(BOTH), fold(EACH), *map(fold, players)}) != 5:
        raise Malformed(
            f"Found {quoted(value)}, but this must be two names with a comma between, such as Axis, Allied."
        )
    return players


def questions(charts: Charts) -> Sequence[Question]:
    start = full(charts.calendar.start)
    if charts.title.year:
        return [Question(f"On what date does {charts.title.title} start?", "start", start)]
    return [
        Question("What is the game called?", "title", charts.own_title),
        Question("Who plays? Give both sides, with a comma between.", "players", ", ".join(charts.players)),
        Question("On what date does it start? Give the year too.", "start", start),
    ]


def set_up(
    charts: Charts,
    start: date | None = None,
    end: Cell = None,
    empty_map: bool = False,
    title: str | None = None,
    players: Sequence[str] = (),
    turns: OutsideFile | None = None,
) -> SetUp:
    rows: dict[str, Sequence[Cells]] = {}
    notes: list[str] = []
    if turns:
        if start or end:
            raise Malformed("Give a list of turns, or a start and an end, but not both.")
        from turnsheet.games.bcs.importing.turn_list import read_turns  # slow to import, and no click needs it

        days, first = read_turns(turns, charts.title.year, notes)
        start, end = days[0], full(days[-1])
        rows[t.TURN_DATES.name] = [(number, full(day)) for number, day in enumerate(days, first)]
    if players:
        usual = template_rows(charts.title.name, t.PLAYERS.name)
        rows[t.PLAYERS.name] = [(name, None, row["Note"]) for name, row in zip(players, usual, strict=True)]
    settings = {**_dates(charts, start, end), t.EMPTY_MAP: "Yes" if empty_map else "No"}
    return SetUp(settings | ({t.TITLE: title} if title else {}), rows, notes)


def _dates(charts: Charts, start: date | None, end: Cell) -> dict[str, Cell]:
    """The first and last turn. A game that starts after the usual end, or in quite another year, has no last one."""
    usual, start = charts.calendar, start or charts.calendar.start
    year = own_year(charts.title.year, start)
    with located("End"):
        last = None if end is None else any_day(year, bool(charts.title.year))(end)
    if last and last < start:
        raise Malformed(f"The end, {last}, comes before the start, {start}.")
    if not last and usual.end and start <= usual.end and year == charts.title.year:
        last = usual.end
    return {t.FIRST_TURN: full(start), t.LAST_TURN: full(last) if last else None}
