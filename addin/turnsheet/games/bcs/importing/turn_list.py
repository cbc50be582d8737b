"""Reads the list of a game's turns and their dates, and a cell that names one turn."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from turnsheet.errors import Malformed, counted, listed
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.turn.calendar import Calendar, listed_days
from turnsheet.importing.account import Account
from turnsheet.importing.answers import Answers
from turnsheet.importing.outside import OutsideFile
from turnsheet.tables.dates import ends, spellings
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, check_sound, filled, is_lone, transposed
from turnsheet.tables.values import Cell, fold, quoted, unmarked

_SHORTEST_MONTH = 28
_LIKE_A_DATE = re.compile(r"([0-9]+\W+\w+|\w+\W+[0-9]+)(\W+[0-9]+)?")  # as 7 Mai is


class Turns(NamedTuple):
    days: tuple[date, ...]
    first_number: int


def turn_day(value: Cell, calendar: Calendar) -> date:
    """The date of a turn that is given by its date or its printed number."""
    if number := _number(value):
        return calendar.day_of(number - calendar.first_number + 1)
    spans = times.days(value, calendar)
    first, last = spans[-1]
    if (last - first).days + 1 < _SHORTEST_MONTH:
        return first
    # A whole month names a turn only where turns are months.
    found = [turn for span in spans for turn in calendar.turns_in(*span) if 1 <= turn <= len(calendar.days)]
    if len(found) != 1:
        raise Malformed(f"Found {quoted(value)}, but this must be one turn, by its date or its number.")
    return calendar.day_of(found[0])


def read_turns(file: OutsideFile, usual_year: int, notes: list[str]) -> Turns:
    """The list can run down or across. Adds to `notes` how it was read."""
    account = Account(file, Answers())
    grid = account.open(account.sheet_with(lambda grid: any(times.is_of_dates(spot) for line in grid for spot in line)))
    check_sound(grid)
    if max(map(_dates_in, grid)) > max(map(_dates_in, transposed(grid))):
        grid = transposed(grid)
    columns = transposed(grid)
    dates = max(columns, key=_dates_in)
    if not _dates_in(dates):
        raise Malformed("This lists no dates, such as 18 Jun 1815.", grid[0][0].where)
    rows = _rows_of_turns(grid, dates)
    others = [column for column in columns if column != dates]
    numbers = _column_of_numbers(others, rows)
    cells = [(dates[row], _as_a_number(numbers[row]) if numbers else NOWHERE) for row in rows]
    turns = Turns(*listed_days(usual_year, cells))
    used = listed((_called(column, rows[0]) for column in (numbers, dates) if column), "and")
    account.use(*(spot for column in (dates, numbers) for row, spot in enumerate(column) if row <= rows[-1]))
    for column in (each for each in others if each != numbers):
        _pass_over(column, rows, turns, account)
    for row in range(rows[-1] + 1, len(grid)):
        account.set_aside(*grid[row])
    read = f"Read {counted(len(turns.days), 'turn')} from turn {turns.first_number} on, with {used}."
    draft = account.close("Turns", (), (), "")
    if draft.doubts:
        raise Malformed(f"{draft.doubts[0].cause} Mend the file.", draft.doubts[0].spots[0].where)
    notes += [read + account.not_used, *draft.notes]
    return turns


def _pass_over(column: Line, rows: list[int], turns: Turns, account: Account) -> None:
    """Set a column aside, unless it has the dates of further turns."""
    from_its_heading = column[max(rows[0] - 1, 0) :]
    account.set_aside(*column[: max(rows[0] - 1, 0)], named=False)
    account.set_aside(*from_its_heading, named=bool(filled(column[rows[0] :])))
    first, last = column[rows[0]], turns.days[-1]
    days = [day[1:] for day in spellings(ends(unmarked(first.value))[0], last.year)] if _is_a_date(first) else []
    in_the_list = {
        (day.month, day.day) for day in (turns.days[0] + timedelta(n) for n in range((last - turns.days[0]).days + 1))
    }
    if rows[1:] and days and _dates_in(column) > 1 and in_the_list.isdisjoint(days):
        account.ask([first], f"{quoted(first.value)} may begin a second list of turns. Put all of them in one column.")


def _number(value: Cell) -> int | None:
    found = re.fullmatch(r"(?:(?:game )?turn|gt|t)? ?([0-9]{1,3})(?:[.,]0*)?", fold(unmarked(value)))
    return int(found[1]) if found else None


def _as_a_number(spot: Spot) -> Spot:
    return spot._replace(value=_number(spot.value) or spot.value)


def _is_a_date(spot: Spot) -> bool:
    first_day, _ = ends(unmarked(spot.value))
    return bool(spellings(first_day, 0)) and not _number(spot.value)


def _dates_in(line: Line) -> int:
    return sum(map(_is_a_date, line))


def _rows_of_turns(grid: Grid, dates: Line) -> list[int]:
    """Without headings and footnotes. A row with a slip in its date is still a turn's, and will be refused."""
    dated = [row for row, spot in enumerate(dates) if _is_a_date(spot)]
    numbered = [place for place, spot in enumerate(grid[dated[0]]) if _number(spot.value)]

    def is_a_turn(row: int) -> bool:
        has_a_number = any(_number(grid[row][place].value) for place in numbered)
        is_like_a_date = _LIKE_A_DATE.fullmatch(dates[row].words)
        return has_a_number or bool(is_like_a_date and any(map(times.is_of_dates, dates[:row])))

    first = next((row for row in range(dated[0]) if is_a_turn(row)), dated[0])
    return [row for row in range(first, len(grid)) if row <= dated[-1] or not is_lone(grid[row]) or is_a_turn(row)]


def _column_of_numbers(columns: Grid, rows: list[int]) -> Line:
    """The one that is headed so, or else that counts up. Empty if there is none."""
    for column in columns:
        is_headed = any(map(times.is_of_turns, column[: rows[0]]))
        if is_headed and any(re.search(r"\d", column[row].words) for row in rows) and not _dates_in(column):
            return column
    for column in columns:
        first, *later = (_number(column[row].value) for row in rows)
        if first and later and all(later) and later[0] == first + 1:
            return column
    return ()


def _called(column: Line, first_row: int) -> str:
    heading = column[first_row - 1].words if first_row else ""
    return heading or f"the cells from {column[first_row].where}"
