"""Finds the rows of a printed Order of Arrival, and which of its columns is which."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs.army.sides import banner_of, players_in
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.turn_list import turn_day
from turnsheet.games.bcs.printed.unit_lists import Reader
from turnsheet.games.bcs.roll_tables.spellings import names_a_time
from turnsheet.tables.grid import Grid, Line, Spot, filled, transposed
from turnsheet.tables.values import bare, fold

NOWHERE = Spot(None, "")
_LATIN = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")  # noqa: RUF001  (what a scan takes for Cyrillic)


class Printed(NamedTuple):
    """One row, with what it takes from those above it."""

    units: Spot
    day: date | None  # None if its date cannot be read
    near: date  # its date, or the last that could be read
    when: Spot
    entry: str
    player: Player | None


class Layout(NamedTuple):
    rows: list[Printed]
    columns: str  # in words
    unused: list[Spot]


def has_lists(grid: Grid) -> bool:
    """Whether it has dates or turns, and a formation with its units in brackets, or an Add or a Remove."""
    cells = [spot for line in grid for spot in filled(line)]
    lists = (Reader([], []).read(spot.words).items for spot in cells if "(" in spot.words and "," in spot.words)
    has_orders = any(fold(spot.value) in ("add", "remove") for spot in cells)
    is_dated = any(names_a_time(spot.value) or re.fullmatch(r"(game )?turn|date", fold(spot.value)) for spot in cells)
    return is_dated and (has_orders or any(items[1:] and items[1].formation for items in lists))


def layout_of(grid: Grid, charts: Charts) -> Layout:
    def day_of(spot: Spot) -> date | None:
        try:
            return spot.get(lambda cell: turn_day(cell, charts.calendar)) if spot.words else None
        except Malformed:
            return None

    def is_heading(line: Line) -> bool:
        return len(filled(line)) > 1 and any(bare(spot.value) in unit_words for spot in line)

    unit_words = {*map(bare, charts.roster_words["Unit"]), "arrivals", "reinforcements", "forces"}
    top = next((place for place, line in enumerate(grid) if is_heading(line)), -1)
    headings = grid[top] if top >= 0 else [NOWHERE] * len(grid[0])
    body = [line for line in grid[top + 1 :] if not is_heading(line)]
    columns = dict(enumerate(transposed(body)))

    def take(count: Callable[[Spot], float], worded: str = "") -> int | None:
        """The column that has such a heading, or else the most of such cells."""
        headed = [place for place in columns if worded and re.search(worded, fold(headings[place].value))]
        best = max(headed or columns, key=lambda place: sum(map(count, filled(columns[place]))), default=None)
        if best is None or sum(map(count, filled(columns[best]))) <= 0:
            return None
        del columns[best]
        return best

    when = take(lambda spot: bool(day_of(spot)) * (1 if spot.words.isdecimal() else 2), "date")
    units = take(lambda spot: len(spot.words), "^(units?|forces|arrivals|reinforcements)$")
    if when is None or units is None:
        raise Malformed(
            "An Order of Arrival needs a column of this game's dates or turns, and one of units.", grid[0][0].where
        )
    side = take(lambda spot: 1 if len(players_in(spot.value, charts)) == 1 and not spot.words.count(" ") else -9)
    entry = take(lambda spot: 1, "entry|area|hex|where")
    used = {"dates": when, "entry areas": entry, "units": units, "players": side}
    unused = [
        *(headings[at] if headings[at].words else filled(cells)[0] for at, cells in columns.items() if filled(cells))
    ]
    titles = [spot for line in grid[: max(top, 0)] for spot in filled(line)]
    rows = list(_rows(body, used, day_of, charts, titles, unused))
    said = (f"the {what} from {_column(grid[0][at])}" for what, at in used.items() if at is not None)
    return Layout(rows, listed(said, "and"), unused)


def _column(spot: Spot) -> str:
    return f"column {re.sub('[0-9]', '', spot.where.rpartition('!')[2])}"


def _band(spots: Sequence[Spot], charts: Charts) -> Player | None:
    """The player that a title or a band across the table names."""
    named = {player for spot in spots if len(spot.words.split()) <= 5 for player in players_in(spot.value, charts)}
    return named.pop() if len(named) == 1 else None


def _rows(
    body: Grid,
    used: dict[str, int | None],
    day_of: Callable[[Spot], date | None],
    charts: Charts,
    titles: Sequence[Spot],
    unused: list[Spot],
) -> Iterator[Printed]:
    """An empty date or entry area is the one above it. A list that is left open goes on in the next row."""
    last = Printed(NOWHERE, None, charts.calendar.start, NOWHERE, "", _band(titles, charts))
    waiting = False
    for line in body:
        when, entry, units, side = (NOWHERE if at is None else line[at] for at in used.values())
        alone = filled(line) if len(filled(line)) == 1 else []
        if waiting and units.words and not day_of(when):
            unused += filled([when, entry])
            last = last._replace(units=last.units._replace(value=f"{last.units.words} {units.words}"))
        elif alone and (player := banner_of(alone[0].value, charts)):
            last = last._replace(player=player)
            continue
        elif alone and alone[0] is when and re.match(r"(?i)\W*group \w+:", when.words):
            yield last._replace(units=when)
            continue
        elif not units.words and not day_of(when):
            unused += filled(line)
            continue
        else:
            yield from [last] if waiting else []
            if when.words:
                day = day_of(when)
                last = last._replace(when=when, day=day, near=day or last.near, entry="")
            area = re.sub(r"\b\w\b", lambda letter: letter[0].translate(_LATIN), entry.words) or last.entry
            last = last._replace(units=units, entry=area, player=_band([side], charts) or last.player)
        waiting = last.units.words.count("(") > last.units.words.count(")")
        yield from [last] if last.units.words and not waiting else []
    yield from [last] if waiting else []
