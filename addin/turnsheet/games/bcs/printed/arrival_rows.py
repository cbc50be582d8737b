"""Reads the rows of a printed Order of Arrival, each with what it takes from those above it."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.games.bcs.army.sides import banner_of, sole_player_in
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.arrival_columns import LEAVES, Cells, columns_of
from turnsheet.games.bcs.printed.turn_list import turn_day
from turnsheet.tables.grid import NOWHERE, Grid, Spot, filled

GROUP = re.compile(r"(?i)\**group (\w+):")
_LATIN = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")  # noqa: RUF001  (what a scan takes for Cyrillic)
_TITLE_WORDS = 5


class Printed(NamedTuple):
    units: Spot
    day: date | None  # None if its date cannot be read
    near: date  # its date, or the last that could be read
    when: Spot
    entry: str
    player: Player | None
    leaves: bool = False


class Layout(NamedTuple):
    rows: list[Printed]
    columns: str  # in words
    unused: list[Spot]


def layout_of(grid: Grid, charts: Charts) -> Layout:
    columns = columns_of(grid, charts)
    rows = _Rows(charts, _player_of(columns.titles, charts))
    for cells in columns.rows:
        rows.read(cells)
    return Layout(rows.found, columns.in_words, [*columns.titles, *columns.unused, *rows.unused])


def _player_of(titles: Sequence[Spot], charts: Charts) -> Player | None:
    short = (spot.words for spot in titles if len(spot.words.split()) <= _TITLE_WORDS)
    return sole_player_in(" / ".join(short), charts)


class _Rows:
    def __init__(self, charts: Charts, player: Player | None) -> None:
        self._charts = charts
        self._above = Printed(NOWHERE, None, charts.calendar.start, NOWHERE, "", player)
        self.found: list[Printed] = []
        self.unused: list[Spot] = []

    def read(self, cells: Cells) -> None:
        day, lone = self._day(cells.when), filled(cells.line)[0] if len(filled(cells.line)) == 1 else NOWHERE
        if player := banner_of(lone.value, self._charts):
            self._above = self._above._replace(player=player)
        elif GROUP.match(lone.words):
            self.found.append(self._above._replace(units=lone))
        elif self._goes_on(cells, day):
            last = self.found.pop()
            self.found.append(last._replace(units=Spot(f"{last.units.words} {cells.units.words}", last.units.where)))
            self.unused += filled([cells.when, cells.entry])
        elif cells.units.words:
            self._take_over(cells, day)
            self.found.append(self._with_its_units(cells))
        elif day:
            self._take_over(cells, day)
        else:
            self.unused += filled(cells.line)

    def _day(self, when: Spot) -> date | None:
        """A date that could be two is refused, where one that is damaged is not."""
        try:
            return when.get(lambda cell: turn_day(cell, self._charts.calendar)) if when.words else None
        except Malformed:
            return None

    def _goes_on(self, cells: Cells, day: date | None) -> bool:
        """Whether it has the rest of a list that the row above has left open, and no list of its own."""
        above, words = self.found[-1].units.words if self.found else "", cells.units.words
        has_its_own = 0 < words.count("(") == words.count(")")
        return bool(words) and not day and above.count("(") > above.count(")") and not has_its_own

    def _take_over(self, cells: Cells, day: date | None) -> None:
        """An empty date or player is the one above it. So is an empty entry area, within one date."""
        above = self._above
        if cells.when.words:
            above = above._replace(when=cells.when, day=day, near=day or above.near, entry="")
        area = re.sub(r"\b\w\b", lambda letter: letter[0].translate(_LATIN), cells.entry.words)
        player = sole_player_in(cells.side.value, self._charts)
        self._above = above._replace(entry=area or above.entry, player=player or above.player)

    def _with_its_units(self, cells: Cells) -> Printed:
        """Remove can stand for the entry area, in front of the units, or in a column of its own."""
        if in_front := LEAVES.match(cells.units.words):
            units = cells.units._replace(value=cells.units.words[in_front.end() :] or cells.units.words)
            return self._above._replace(units=units, leaves=True)
        leaves = LEAVES.match(self._above.entry) or any(LEAVES.fullmatch(spot.words) for spot in cells.line)
        return self._above._replace(units=cells.units, leaves=bool(leaves))
