"""Reads the rows of a roll table as they are printed, from a sheet or from a file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise

from turnsheet.engine.dice import Handful
from turnsheet.errors import Faults, Malformed, Refusal
from turnsheet.games.campaign.amounts import NOTHING, amount, shown
from turnsheet.games.campaign.calendar import Calendar
from turnsheet.games.campaign.game_tables import Period
from turnsheet.games.campaign.roll_tables import HIGHEST, LOWEST, Band, Result, RollTable, band, totals
from turnsheet.tables.outside import Sought
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, bare, fold, is_blank, quoted, text

_ROLLS = ("Roll", "Die", "Dice", "Die roll", "Dice roll", "DR", "d6", "1d6", "2d6", "d66")
_TURNS, _DATES = ("Turns", "Turn", "Game turn", "Game turns"), ("Dates", "Date", "Day", "Days")
HEADINGS = Sought((*_ROLLS, *_TURNS, *_DATES))
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_ALWAYS = (LOWEST, HIGHEST)
Turns = tuple[int, int]


def read_periods(grid: Table, name: str, dice: Handful, modifier: int | None, calendar: Calendar) -> list[Period]:
    """With no column of rolls, the headings are the results, and the cells are their rolls."""
    headings = _headings(grid)
    roll, turns, dates = (
        next((h for h in headings if bare(h) in map(bare, words)), "") for words in (_ROLLS, _TURNS, _DATES)
    )
    columns = [heading for heading in headings if heading not in (roll, turns, dates)]
    if not columns or not grid.rows():
        raise Malformed(f"{name} needs a row of headings, such as Roll and Result, and rows under it.", grid.where())
    bands: list[tuple[Turns, str, Band]] = []
    when, faults = _ALWAYS, Faults()
    for row in (row for row in grid.rows() if any(map(bare, row.cells))):  # and no ruled line
        with faults.gathered():
            if turns and not is_blank(row[turns]):  # an empty cell is the one above it
                when = row.get(turns, lambda cell: _turns(cell, calendar))
            elif dates and not is_blank(row[dates]):
                when = row.get(dates, lambda cell: _dates(cell, calendar))
            bands += [(when, column or name, each) for column, each in _bands(row, roll, columns)]
    if modifier is None:
        _check_possible([each for *_, each in bands], dice, faults)
    faults.refuse()
    edges = sorted({edge for (first, last), *_ in bands for edge in (first, last + 1)})
    periods = []
    for first, after in pairwise(edges):
        found: dict[str, list[Band]] = {column: [] for column in (columns if roll else [name])}
        for (low, high), column, each in bands:
            found[column] += [each] * (low <= first <= high)
        if any(found.values()):
            with faults.gathered():
                periods.append(Period(RollTable.of(name, dice, found, modifier or 0), first, after - 1))
    faults.refuse()
    if not periods:
        raise Malformed(f"{name} has no roll with a result, on any turn of this game.", grid.where())
    return periods


def _headings(grid: Table) -> list[str]:
    for row in grid.rows():
        for place, (heading, cell) in enumerate(zip(grid.header, row.cells, strict=True)):
            if is_blank(heading) and not is_blank(cell):
                raise Malformed(f"{quoted(cell)} stands in a column that has no heading.", grid.where(row.index, place))
    headings = []
    for place, heading in enumerate(grid.header):
        try:
            headings += [] if is_blank(heading) else [text(heading)]
        except Refusal as refusal:
            raise Malformed(refusal.cause, grid.where(-1, place)) from None
    return headings


def _bands(row: Row, roll: str, columns: list[str]) -> Iterator[tuple[str, Band]]:
    for column in columns:
        if roll and (result := row.maybe(column, _result)) is not None:
            yield column, band(row, roll, result)._replace(result_at=row.where(column))
        elif not roll and row.maybe(column, lambda cell: isinstance(cell, date) or _result(cell) != NOTHING):
            yield "", band(row, column, _result(column))


def _result(value: Cell) -> Result:
    words = text(value)
    if not words.strip(_DASHES):
        return NOTHING
    points = amount(words)
    return words if points is None or words.startswith("+") else shown(points)


def _check_possible(bands: list[Band], dice: Handful, faults: Faults) -> None:
    """An open end past the dice, such as 8+ on one die, shows that the table expects modifiers."""
    rolls = dice.ways()
    least = min([*rolls, *(each.high for each in bands if each.low == LOWEST)])
    most = max([*rolls, *(each.low for each in bands if each.high == HIGHEST)])
    for each in bands:
        for end in {each.low, each.high} - {LOWEST, HIGHEST}:
            if end not in rolls and (not least <= end <= most or min(rolls) < end < max(rolls)):
                with faults.gathered(each.where):
                    raise Malformed(
                        f"{dice} cannot roll {end}. If a modifier can bring that about, give the table one, or 0."
                    )


def _turns(value: Cell, calendar: Calendar) -> Turns:
    if fold(value) in ("all", "any"):
        return _ALWAYS
    if isinstance(value, date):
        raise Malformed(f"{quoted(value)} stands where turns belong. A spreadsheet turns 1-8 into a date: type 1 to 8.")
    try:
        first, last = (end if end in _ALWAYS else end - calendar.first_number + 1 for end in totals(value))
    except Malformed:
        raise Malformed(f"Found {quoted(value)}, but this must be turns such as 4, 1-8 or 9+.") from None
    return first, last


def _dates(value: Cell, calendar: Calendar) -> Turns:
    """Such as 4 Jan, 4-6 Jan, or 28 Dec to 3 Jan."""
    if fold(value) in ("all", "any"):
        return _ALWAYS
    words = fold(value)
    splits = [
        (words[: cut.start()].strip(), words[cut.end() :].strip()) for cut in re.finditer(f" to |[{_DASHES}]", words)
    ]
    for start, end in [(words, words), *splits]:
        with suppress(Refusal):
            last = calendar.read_day(end)
            first = calendar.read_day(f"{last.year}-{last.month}-{start}" if start.isdecimal() else start)
            if first <= last:
                turns = calendar.turns_in(first, last)
                return turns.start, turns.stop - 1
    raise Malformed(f"Found {quoted(value)}, but this must be dates of this game, such as 4 Jan or 4-6 Jan.")
