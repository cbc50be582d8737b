"""Reads and writes dates the same way in every country."""

import re
from collections.abc import Collection
from datetime import date
from functools import lru_cache

from turnsheet.errors import Ambiguous, Malformed
from turnsheet.tables.values import Cell, Parser, fold, plain, quoted

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
# A spreadsheet gives "4 Jan" the current year, and may read "45" as 2045. No title is set that late.
_FILLED_IN_FROM = 2000
YEARS = range(1901, _FILLED_IN_FROM)  # in which a title's game can be set


def short(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def full(day: date) -> str:
    return f"{short(day)} {day.year}"


def serial(day: date, date1904: bool) -> int:
    """The number that a workbook stores for a day."""
    return (day - (date(1904, 1, 1) if date1904 else date(1899, 12, 30))).days


def day_in(year: int, others: Collection[int] = ()) -> Parser[date]:
    """A parser for the dates of a game. One without a year is in `year`, and one far from it is taken for a slip.

    `others` are further years that are no slip.
    """
    years = {year - 1, year, year + 1, *others}

    @lru_cache(maxsize=512)
    def parse(value: Cell) -> date:
        candidates = spellings(fold(plain(value)), year)
        days = sorted({day for parts in candidates if (day := _day(year, years, *parts))})
        if not days:
            raise Malformed(f"Found {quoted(value)}, but this must be a date in or near {year}, such as 4 Jan {year}.")
        if len(days) > 1:
            both = f"{short(days[0])} or {short(days[1])}"
            raise Ambiguous(f"{quoted(value)} is ambiguous: it could be {both}. Spell out the month.")
        return days[0]

    return parse


def spellings(words: str, year: int) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that a text could mean. Text without a year takes `year`."""
    parts = re.sub(r"[-/.,]", " ", words).split()
    months = [
        (place, number)
        for place, part in enumerate(parts[:2])
        for number, name in enumerate(MONTHS, 1)
        if len(part) >= 3 and name.lower().startswith(part)
    ]
    numbers = [int(part) for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    if len(parts) not in (2, 3) or len(numbers) + len(months) != len(parts) or len(months) > 1:
        return []
    if months:
        return [(numbers[1] if len(numbers) == 2 else year, months[0][1], numbers[0])]
    if len(numbers) == 3 and len(parts[0]) == 4:
        return [(numbers[0], numbers[1], numbers[2])]
    given = numbers[2] if len(numbers) == 3 else year
    return [(given, numbers[1], numbers[0]), (given, numbers[0], numbers[1])]


def _day(game_year: int, years: Collection[int], year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 1900
    if year >= _FILLED_IN_FROM and year not in years:
        year = game_year
    try:
        return date(year, month, day) if year in years else None
    except ValueError:
        return None
