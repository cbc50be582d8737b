"""The turns, months or dates that a row or a column of a chart is for."""

import re
from calendar import monthrange
from datetime import date
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.games.bcs.roll_tables.spellings import ALWAYS, EVERY, HIGHEST, LOWEST, Span, names_dice, rolls
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables import limits
from turnsheet.tables.dates import ends, month_called
from turnsheet.tables.grid import Line, Spot, filled
from turnsheet.tables.values import Cell, bare, fold, quoted, unmarked

Days = tuple[date, date]  # the first and the last
_TURN = r"(?:game[- ]?)?turns?|gts?"
_OF_DATES = ("date", "dates", "day", "days", "month", "months")


class _Month(NamedTuple):
    number: int
    year: int | None


def names_turns(value: Cell) -> bool:
    return bool(re.search(rf"\b(?:{_TURN})(?![a-z])", fold(value)))


def names_a_time(value: Cell) -> bool:
    """Whether it can only be turns, months or dates."""
    if names_turns(value):
        return _has_a_digit(value)
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", fold(value)):  # a spreadsheet's date, or the same as text
        return True
    words = [word for word in re.findall("[a-z]+", fold(value)) if word not in ("to", "and", "or")]
    return bool(words) and all(map(month_called, words))


def is_of_dates(heading: Spot) -> bool:
    return bare(heading.value) in _OF_DATES


def is_of_turns(heading: Spot) -> bool:
    """As Game Turn is, and Turn 3 or Last turn is not."""
    is_short = len(heading.words.split()) <= 2
    return names_turns(heading.value) and is_short and not re.search("[0-9]|last|prev|each", fold(heading.value))


def is_of_times(heading: Spot, cells: Line) -> bool:
    """Whether a column has the turns or the dates that its rows are for."""
    if is_of_dates(heading):
        return True
    if is_of_turns(heading) and any(_has_a_digit(spot.value) or fold(spot.value) in EVERY for spot in cells):
        return True
    labels = filled(cells)
    return bool(labels) and all(names_a_time(spot.value) for spot in labels) and not names_dice(heading.value)


def _has_a_digit(value: Cell) -> bool:
    return bool(re.search("[0-9]", fold(value)))


def turns(value: Cell, calendar: Calendar, heading: Spot) -> list[Span]:
    """The turns, counted from the game's first, that a cell names by their printed numbers, their dates or months."""
    if fold(value) in EVERY:
        return [ALWAYS]
    if isinstance(value, date) and is_of_turns(heading):
        raise Malformed(f"{quoted(value)} stands where turns belong. A spreadsheet turns 1-8 into a date: type 1 to 8.")
    if is_of_dates(heading) or (names_a_time(value) and not names_turns(value)):
        spans = (calendar.turns_in(*each) for each in days(value, calendar))
        return [(each.start, each.stop - 1) for each in spans if each]
    try:
        printed = rolls(re.sub(f"^(?:{_TURN}) ?", "", fold(value)))
    except Malformed:
        raise Malformed(f"Found {quoted(value)}, but this must be turns such as 4, 1-8 or 9+.") from None

    def counted(number: int) -> int:
        return number if number in (LOWEST, HIGHEST) else number - calendar.first_number + 1

    return [(counted(first), counted(last)) for first, last in printed]


def days(value: Cell, calendar: Calendar) -> list[Days]:
    """Of dates such as 4 Jan, 4-6 Jan, Dec-Feb or 'Mar, Apr'."""
    first, last = ends(unmarked(value))
    if (start := _month(first)) and (end := _month(last)):
        return _whole_months(start, end, calendar)
    months = re.split(" ?[,/&] ?| and | or ", first)
    if first == last and len(months) > 1 and all(map(_month, months)):
        return [span for month in months for span in days(month, calendar)]
    refusal = Malformed(f"Found {quoted(value)}, but this must be dates of this game, such as 4 Jan or 4-6 Jan.")
    try:
        first_day, last_day = calendar.read_day(first), calendar.read_day(last)
    except Malformed:
        raise refusal from None
    if first_day > last_day:
        raise refusal
    return [(first_day, last_day)]


def _whole_months(start: _Month, end: _Month, calendar: Calendar) -> list[Days]:
    """Without a year, they come every year."""
    final = calendar.end or calendar.day_of(limits.TURNS)
    found = []
    for year in [start.year] if start.year else range(calendar.start.year - 1, final.year + 1):
        last_year = end.year or (year + 1 if end.number < start.number else year)
        _, last_day = monthrange(last_year, end.number)
        found.append((date(year, start.number, 1), date(last_year, end.number, last_day)))
    return found


def _month(words: str) -> _Month | None:
    found = re.fullmatch(r"([a-z.]+)(?:,? ([1-9][0-9]{3}))?", words)
    if not found or not (number := month_called(found[1])):
        return None
    return _Month(number, int(found[2]) if found[2] else None)
