"""The ways in which charts spell a roll, and the turns or dates that a row is for."""

import re
from calendar import monthrange
from datetime import date

from turnsheet.errors import Malformed
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables import limits
from turnsheet.tables.dates import ends, month_called
from turnsheet.tables.values import DASHES, SCIENTIFIC, Cell, fold, plain, quoted, unmarked

LOWEST, HIGHEST = -999, 999  # the open ends of "2 or less" and "7+"
Span = tuple[int, int]
ALWAYS = (LOWEST, HIGHEST)

_EVERY = ("all", "any", "auto", "automatic", "always")
_N = r"([-+]?[0-9]{1,3})(?:[.,]0+)?"
_MORE, _LESS = "more|higher|above|greater|up|over", "less|lower|below|fewer|under"
# Each open end, with what it adds to its number.
_FROM = {rf"{_N} ?(?:\+|(?:or|and|&) (?:{_MORE}))": 0, rf"(?:>=|≥) ?{_N}": 0, rf"(?:>|over|above|more than) ?{_N}": 1}
_UP_TO = {
    rf"{_N} ?(?:-|(?:or|and|&) (?:{_LESS}))": 0,
    rf"(?:<=|≤|up to) ?{_N}": 0,
    rf"(?:<|under|below|less than) ?{_N}": -1,
}
_TURN = r"(?:game[- ]?)?turns?|gts?"


def rolls(value: Cell) -> list[Span]:
    """The runs of totals that a cell names, such as 4, 3-6, 7+ or 1, 3, 5."""
    if isinstance(value, date):
        raise Malformed(
            f"{quoted(value)} stands where a roll belongs. A spreadsheet turns 3-6 into a date: type 3 to 6 instead."
        )
    value = float(value) if isinstance(value, str) and SCIENTIFIC.fullmatch(value) else value
    words = re.sub(f"[{DASHES}]", "-", fold(unmarked(plain(value))))
    whole = _span(words)
    parts = [whole] if whole else [_span(part) for part in re.split(" ?[,;&] ?(?:or |and )?| or | and ", words)]
    found: list[Span] = []
    for part in parts:
        if part is None:
            raise Malformed(f"Found {quoted(value)}, but this must be a roll such as 4, 3-6, 7+ or 2 or less.")
        found.append((found.pop()[0], part[1]) if found and found[-1][1] + 1 == part[0] else part)
    return found


def _span(words: str) -> Span | None:
    if words in _EVERY:
        return ALWAYS
    if found := re.fullmatch(_N, words):
        return int(found[1]), int(found[1])
    for pattern, added in (*_FROM.items(), *_UP_TO.items()):
        if found := re.fullmatch(pattern, words):
            return (int(found[1]) + added, HIGHEST) if pattern in _FROM else (LOWEST, int(found[1]) + added)
    if found := re.fullmatch(rf"{_N} ?(?:-|to|thru|through|~|…|\.{{2,3}}) ?{_N}", words):
        low, high = int(found[1]), int(found[2])
        high = 10 ** len(found[2]) if high == 0 < low else high  # 9-0 on a d10, and 96-00
        return (low, high) if low <= high else None
    return None


def totals(value: Cell) -> Span:
    """The lowest and highest of a roll that is one run."""
    first, *others = rolls(value)
    if others:
        raise Malformed(f"Found {quoted(value)}, but this must be one run of rolls, such as 3-6.")
    return first


def names_turns(value: Cell) -> bool:
    return bool(re.search(rf"\b(?:{_TURN})(?![a-z])", fold(value)))


def names_a_time(value: Cell) -> bool:
    """Whether these words can only be turns, months or dates."""
    words = re.findall("[a-z]+", fold(value))
    if names_turns(value):
        return bool(re.search("[0-9]", fold(value)))
    return any(map(month_called, words)) and all(month_called(word) or word in ("to", "and", "or") for word in words)


def turns(value: Cell, calendar: Calendar, as_dates: bool = False) -> list[Span]:
    """The turns, counted from the game's first, that a cell names by their printed numbers, their dates or months."""
    if fold(value) in _EVERY:
        return [ALWAYS]
    if as_dates or (names_a_time(value) and not names_turns(value)):
        spans = (calendar.turns_in(*each) for each in days(value, calendar))
        return [(each.start, each.stop - 1) for each in spans if each]
    if isinstance(value, date):
        raise Malformed(f"{quoted(value)} stands where turns belong. A spreadsheet turns 1-8 into a date: type 1 to 8.")
    try:
        printed = rolls(re.sub(f"^(?:{_TURN}) ?", "", fold(value)))
    except Malformed:
        raise Malformed(f"Found {quoted(value)}, but this must be turns such as 4, 1-8 or 9+.") from None
    shift = calendar.first_number - 1
    return [(low - shift * (low != LOWEST), high - shift * (high != HIGHEST)) for low, high in printed]


def days(value: Cell, calendar: Calendar) -> list[tuple[date, date]]:
    """The first and last day of dates such as 4 Jan, 4-6 Jan or Dec-Feb. A month without a year comes every year."""
    first, last = ends(unmarked(value))
    if (start := _month(first)) and (end := _month(last)):
        final = calendar.end or calendar.day_of(limits.TURNS)
        years = [start[1]] if start[1] else range(calendar.start.year - 1, final.year + 1)
        closing = ((year, end[1] or year + (end[0] < start[0])) for year in years)
        return [(date(year, start[0], 1), date(to, end[0], monthrange(to, end[0])[1])) for year, to in closing]
    months = re.split(" ?[,/&] ?| and | or ", first)
    if first == last and months[1:] and all(map(_month, months)):
        return [span for month in months for span in days(month, calendar)]
    try:
        span = calendar.read_day(first), calendar.read_day(last)
    except Malformed:
        span = date.max, date.min
    if span[0] > span[1]:
        raise Malformed(f"Found {quoted(value)}, but this must be dates of this game, such as 4 Jan or 4-6 Jan.")
    return [span]


def _month(words: str) -> tuple[int, int | None] | None:
    """A month, and its year if that is given."""
    found = re.fullmatch(r"([a-z.]+)(?:,? ([1-9][0-9]{3}))?", words)
    month = found and month_called(found[1])
    return (month, int(found[2]) if found[2] else None) if found and month else None
