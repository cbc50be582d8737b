"""Reads the list of a game's turns and their dates, and a cell that names one turn."""

import re
from datetime import date

from turnsheet.errors import Malformed, counted, listed
from turnsheet.games.bcs.roll_tables import spellings
from turnsheet.games.bcs.turn.calendar import Calendar, listed_days
from turnsheet.tables.dates import ends
from turnsheet.tables.dates import spellings as date_spellings
from turnsheet.tables.grid import Grid, Line, Spot, filled, is_lone, left_out, transposed
from turnsheet.tables.values import Cell, fold, quoted, unmarked


def turn_day(value: Cell, calendar: Calendar) -> date:
    """The date of a turn that is given by its date or its printed number."""
    if number := _number(value):
        return calendar.day_of(number - calendar.first_number + 1)
    first, last = spellings.days(value, calendar)[-1]
    if (last - first).days < 27:
        return first
    # A whole month names a turn only where turns are months.
    found = [turn for span in spellings.days(value, calendar) for turn in calendar.turns_in(*span)]
    if len(found := [turn for turn in found if 1 <= turn <= len(calendar.days)]) != 1:
        raise Malformed(f"Found {quoted(value)}, but this must be one turn, by its date or its number.")
    return calendar.day_of(found[0])


def _number(value: Cell) -> int | None:
    found = re.fullmatch(r"(?:(?:game )?turn|gt|t)? ?([0-9]{1,3})(?:[.,]0*)?", fold(unmarked(value)))
    return int(found[1]) if found else None


def _is_a_date(spot: Spot) -> bool:
    return bool(date_spellings(ends(unmarked(spot.value))[0], 0)) and not _number(spot.value)


def read_turns(grid: Grid, usual_year: int) -> tuple[tuple[date, ...], int, str]:
    """The dates, the first turn's number, and how the list was read. It can run down or across."""
    columns = max((transposed(grid), grid), key=lambda lines: max(sum(map(_is_a_date, line)) for line in lines))
    dates = max(columns, key=lambda line: sum(map(_is_a_date, line)))
    dated = [place for place, spot in enumerate(dates) if _is_a_date(spot)]
    if not dated:
        raise Malformed("This lists no dates, such as 18 Jun 1815.", grid[0][0].where)
    rows = transposed(columns)
    # A slip in the first date must not pass for a heading.
    first = next(place for place, row in enumerate(rows) if place == dated[0] or _is_a_turn(row, rows[dated[0]]))
    body = [place for place in range(first, len(rows)) if place <= dated[-1] or not is_lone(rows[place])]
    counting = [line for line in columns if line is not dates and all(_number(line[place].value) for place in body)]
    headed = [line for line in counting if any(spellings.names_turns(spot.value) for spot in line[:first])]
    rising = [
        line
        for line in counting
        if body[1:] and _number(line[body[0]].value) == (_number(line[body[1]].value) or 0) - 1
    ]
    numbers = next(iter(headed or rising), None)
    turns = [
        (dates[place], numbers[place]._replace(value=_number(numbers[place].value)) if numbers else Spot(None, ""))
        for place in body
    ]
    days, number = listed_days(usual_year, turns)
    unused = [
        filled(line[max(first - 1, 0) :])[0]
        for line in columns
        if line not in (dates, numbers) and filled(line[first:])
    ]
    used = listed((_called(line, first) for line in (numbers, dates) if line), "and")
    return days, number, f"Read {counted(len(days), 'turn')} from turn {number} on, with {used}.{left_out(unused)}"


def _is_a_turn(row: Line, usual: Line) -> bool:
    return any(_number(spot.value) and _number(like.value) for spot, like in zip(row, usual, strict=True))


def _called(line: Line, first: int) -> str:
    return line[first - 1].words if first and line[first - 1].words else f"the cells from {line[first].where}"
