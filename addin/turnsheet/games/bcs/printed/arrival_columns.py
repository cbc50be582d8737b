"""Finds which column of a printed Order of Arrival is which."""

import re
from collections.abc import Callable
from typing import NamedTuple

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs.army.sides import banner_of
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.printed.turn_list import turn_day
from turnsheet.games.bcs.printed.unit_lists import Reader
from turnsheet.games.bcs.roll_tables.times import names_a_time
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, filled, transposed
from turnsheet.tables.values import bare, fold

_OF_TIMES = re.compile(r"(game )?turn|date")
_OF_ENTRIES = "entry|area|hex|where|place|location|edge"
_OF_UNITS = ("unit", "units", "arrivals", "reinforcements", "forces")
LEAVES = re.compile(r"(?i)(remov|withdraw)\w*[:\s]*")


class Cells(NamedTuple):
    """Of one row."""

    when: Spot
    entry: Spot
    units: Spot
    side: Spot
    line: Line


class Columns(NamedTuple):
    titles: list[Spot]
    rows: list[Cells]
    in_words: str
    unused: list[Spot]


def has_lists(grid: Grid) -> bool:
    """Whether it has dates or turns, and a formation with its units in brackets, or an Add or a Remove."""
    cells = [spot.words for line in grid for spot in filled(line)]
    is_dated = any(names_a_time(words) or _OF_TIMES.fullmatch(fold(words)) for words in cells)
    return is_dated and any(fold(words) in ("add", "remove") or _is_a_list(words) for words in cells)


def _is_a_list(words: str) -> bool:
    return "(" in words and sum(bool(item.formation) for item in Reader([], []).read(words).items) > 1


def columns_of(grid: Grid, charts: Charts) -> Columns:
    headings_at = [place for place, line in enumerate(grid) if _is_heading(line, charts)]
    top = headings_at[0] if headings_at else -1
    body = [line for place, line in enumerate(grid) if place > top and place not in headings_at]
    free = _FreeColumns(grid[top] if headings_at else [NOWHERE] * len(grid[0]), body)

    def is_a_time(spot: Spot) -> bool:
        return names_a_time(spot.value) or spot.fits(lambda cell: turn_day(cell, charts.calendar))

    def is_a_date(spot: Spot) -> bool:
        return not spot.words.isdecimal() and (
            is_a_time(spot) or bool(re.fullmatch("[0-9]+([-./][0-9]+)+", spot.words))
        )

    when = free.take(is_a_date, "date") or free.take(is_a_time, "turn|gt")
    side = free.take_all(lambda spot: bool(banner_of(spot.value, charts)))
    entry = free.take(bool, _OF_ENTRIES)  # first, since a hex such as 22.05 is like a date
    when = when or free.take(is_a_date) or free.take(is_a_time)
    units = free.take(bool, f"^({'|'.join(_OF_UNITS)})$") or free.take(lambda spot: len(spot.words))
    entry = entry or free.take(bool, "^$")
    if not when or not units:
        cause = "An Order of Arrival needs a column of this game's dates or turns, and one of units."
        raise Malformed(cause, grid[0][0].where)
    used = {"dates": when, "entry areas": entry, "units": units, "players": side}
    empty = [NOWHERE] * len(body)
    return Columns(
        [spot for line in grid[: max(top, 0)] for spot in filled(line)],
        list(map(Cells, when, entry or empty, units, side or empty, body)),
        listed((f"the {what} from column {_letter(each)}" for what, each in used.items() if each), "and"),
        free.left(),
    )


def _is_heading(line: Line, charts: Charts) -> bool:
    of_units = {*_OF_UNITS, *map(bare, charts.roster_words["Unit"])}
    is_named = any(bare(spot.value) in of_units or _OF_TIMES.fullmatch(fold(spot.value)) for spot in line)
    return is_named and len(filled(line)) > 1


def _letter(column: Line) -> str:
    return column[0].cell.rstrip("0123456789")


class _FreeColumns:
    """Those that have cells, and have not been taken for anything yet."""

    def __init__(self, headings: Line, body: Grid) -> None:
        self._headings = {cells: spot for spot, cells in zip(headings, transposed(body), strict=False) if filled(cells)}

    def take(self, weight: Callable[[Spot], int], heading: str = "") -> Line:
        """Of those whose heading has this pattern, the one whose cells weigh most. Empty if none weighs anything."""
        headed = (cells for cells, spot in self._headings.items() if re.search(heading, fold(spot.value)))
        weights = {cells: total for cells in headed if (total := sum(map(weight, filled(cells))))}
        return self._taken(max(weights, key=weights.__getitem__, default=()))

    def take_all(self, holds: Callable[[Spot], bool]) -> Line:
        """The first of whose every cell this holds."""
        return self._taken(next((cells for cells in self._headings if all(map(holds, filled(cells)))), ()))

    def _taken(self, cells: Line) -> Line:
        self._headings.pop(cells, None)
        return cells

    def left(self) -> list[Spot]:
        return [spot if spot.words else filled(cells)[0] for cells, spot in self._headings.items()]
