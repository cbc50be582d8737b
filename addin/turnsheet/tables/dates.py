"""Reads and writes dates the same way in every country."""

import re
from collections.abc import Collection
from datetime import date
from functools import lru_cache

from turnsheet.errors import Ambiguous, Malformed
from turnsheet.tables.values import DASHES, Cell, Parser, fold, plain, quoted

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
# A spreadsheet gives "4 Jan" the current year, and may read "45" as 2045. No title is set that late.
_FILLED_IN_FROM = 2000
_SPAN_OF_DAYS = re.compile(
    r"(?:(?P<before>[a-z]{3,9})\.? )?(?P<first>[0-9]{1,2}) ?(?:-|to|&) ?(?P<last>[0-9]{1,2})"
    r"(?(before)| (?P<after>[a-z]{3,9})\.?)(?:,? (?P<year>[0-9]{2,4}))?"
)
_YEAR = re.compile(r"\b[0-9]{4}$")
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
    if _SPAN_OF_DAYS.fullmatch(words):
        return []
    parts = re.sub(r"[-/.,]|(?<=[0-9])(?:st|nd|rd|th)\b| '", " ", words).split()
    months = [(place, number) for place, part in enumerate(parts[:2]) if (number := month_called(part))]
    numbers = [int(part) for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    if len(parts) not in (2, 3) or len(numbers) + len(months) != len(parts) or len(months) > 1:
        return []
    if months:
        return [(numbers[1] if len(numbers) == 2 else year, months[0][1], numbers[0])]
    if len(numbers) == 3 and len(parts[0]) == 4:
        return [(numbers[0], numbers[1], numbers[2])]
    given = numbers[2] if len(numbers) == 3 else year
    return [(given, numbers[1], numbers[0]), (given, numbers[0], numbers[1])]


def month_called(word: str) -> int | None:
    word = word.rstrip(".")
    return next((number for number, name in enumerate(MONTHS, 1) if word[2:] and name.lower().startswith(word)), None)


def ends(value: Cell) -> tuple[str, str]:
    """The first and the last day of a span such as 4-6 Jan or Sept 30 - Oct 1, 43, each spelled whole.

    Any other text is given twice. So is 4-Jan-45, where the dashes are a date's own.
    """
    words = re.sub(f"[{DASHES}]", "-", fold(plain(value)))
    if found := _SPAN_OF_DAYS.fullmatch(words):
        rest = f"{found['before'] or found['after'] or ''} {found['year'] or ''}".strip()
        return f"{found['first']} {rest}", f"{found['last']} {rest}"
    halves = re.split(" to | - ", words)
    if len(halves) == 1:
        halves = words.split("-")
    if len(halves) != 2 or not all(map(_names_a_time, halves)):
        return words, words
    first, last = (half.strip() for half in halves)
    if (year := _YEAR.search(last)) and not _YEAR.search(first):
        spans_new_year = _month_in(first) > _month_in(last)
        first = f"{first} {int(year[0]) - 1 if spans_new_year else year[0]}"
    return first, last


def _month_in(words: str) -> int:
    return next(filter(None, map(month_called, words.split())), 0)


def _names_a_time(words: str) -> bool:
    return any(map(month_called, re.split("[- ,]+", words))) or bool(re.fullmatch(" ?[0-9]+([-./][0-9]+){2} ?", words))


def _day(game_year: int, years: Collection[int], year: int, month: int, day: int) -> date | None:
    if year < 100:
        year = min((year + century for century in range(100, _FILLED_IN_FROM, 100)), key=lambda y: abs(y - game_year))
    if year >= _FILLED_IN_FROM and year not in years:
        year = game_year
    try:
        return date(year, month, day) if year in years else None
    except ValueError:
        return None
