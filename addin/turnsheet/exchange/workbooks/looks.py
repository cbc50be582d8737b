"""What a sheet shows that its bare values do not tell: formats, raised marks, and struck, merged or hidden cells."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct, field

from turnsheet.importing.outside import OutsideSheet, Place
from turnsheet.tables import limits
from turnsheet.tables.values import RAISED_DIGITS, Cell, is_blank, plain

MOST_ROWS = 2 * limits.TABLE_ROWS
DAY_AND_MONTH = re.compile("[0-9]{1,2}[-/.][0-9]{1,2}")


class Run(NamedTuple):
    """A part of a cell's text that is all in one font."""

    words: str
    is_raised: bool = False
    is_struck: bool = False


class Looks(Struct):
    in_front: bool = False
    too_large: bool = False  # calamine makes room for every cell up to the furthest
    hidden_rows: set[int] = field(default_factory=set)
    shown: dict[Place, Cell] = field(default_factory=dict)
    short_dates: dict[Place, Cell] = field(default_factory=dict)  # as they show, such as 2/4
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    struck: set[Place] = field(default_factory=set)
    partly_struck: set[Place] = field(default_factory=set)

    def note_text(self, at: Place, runs: Sequence[Run]) -> None:
        struck = [run.is_struck for run in runs if run.words.strip()]
        if struck and all(struck):
            self.struck.add(at)
        elif any(struck):
            self.partly_struck.add(at)
            runs = [run for run in runs if not run.is_struck]
        if at in self.partly_struck or any(run.is_raised for run in runs):
            self.shown[at] = with_marks(runs)

    def note_number(self, at: Place, number: float, form: str, date1904: bool) -> None:
        """`form` is the cell's number format."""
        form = re.sub(r'\[[^]]{2,}]|"[^"]*"|[_*].|\\', "", form.split(";")[0]).strip().lower()
        if not re.search("[dy]|mmm", form):
            self.shown[at] = _number(number, form)
            return
        try:
            day = (date(1904, 1, 1) if date1904 else date(1899, 12, 30)) + timedelta(number // 1)
        except OverflowError:
            return
        self.shown[at] = day
        short = re.sub("d{1,2}", str(day.day), re.sub("m{1,2}", str(day.month), form))
        if DAY_AND_MONTH.fullmatch(short):
            self.short_dates[at] = short

    def sheet(self, name: str, cells: list[list[Cell]], hidden: bool) -> OutsideSheet:
        for (row, column), value in self.shown.items():
            if row < len(cells) and column < len(cells[row]):
                cells[row][column] = value
        printed = dict(self.short_dates)
        for (top, left), (bottom, right) in self.merged:
            if top >= len(cells) or left >= len(cells[top]):
                continue
            for under in cells[top + 1 : bottom + 1]:
                under[left] = cells[top][left]
            if sum(not is_blank(cell) for cell in cells[top]) > 1:  # or it is a title
                rows, columns = range(top, min(bottom + 1, len(cells))), range(left, min(right + 1, len(cells[top])))
                value = printed.get((top, left), cells[top][left])
                printed |= {(row, column): value for row in rows for column in columns}
        struck = frozenset(self.struck), frozenset(self.partly_struck)
        return OutsideSheet(name, cells, self.in_front, hidden, frozenset(self.hidden_rows), printed, *struck)


def _number(number: float, form: str) -> Cell:
    """As it shows in the formats that charts have. In any other, it stays a number."""
    if re.search(r"h]?:m|m:s", form):
        return odds(round(number * 24 * 60 * 60), form)
    if "?/" in form:
        whole, part = divmod(Fraction(number).limit_denominator(99), 1)
        return f"{whole or ''} {part}".strip() if part and number > 0 else plain(number)
    found = re.fullmatch(r"(?P<plus>\+?)#*(?P<whole>0*)(?:\.(?P<places>0+))?(?P<percent> ?%)?", form)
    if not form or not found:
        return plain(number)
    size = Decimal(str(abs(number))) * (100 if found["percent"] else 1)
    with localcontext(rounding=ROUND_HALF_UP):  # as a spreadsheet rounds
        whole_part, point, places = f"{size:.{len(found['places'] or '')}f}".partition(".")
    sign = "-" if number < 0 else found["plus"]
    words = f"{sign}{whole_part.zfill(len(found['whole']))}{point}{places}{'%' if found['percent'] else ''}"
    return plain(number) if words == str(plain(number)) else words


def odds(seconds: int, form: str = "h:mm") -> str:
    """A spreadsheet takes the odds 3:1 for a minute past three."""
    first, second = divmod(seconds // 60 if "h" in form else seconds, 60)
    return f"{first}:{second or '00'}"


def with_marks(runs: Iterable[Run]) -> str:
    """A text from its runs. Raised ones become footnote marks, but for the 'nd' of 2nd."""

    def mark(words: str) -> str:
        if words.strip().isdecimal():
            return words.translate(str.maketrans("0123456789", RAISED_DIGITS))
        return words if re.fullmatch(r"\s*(|st|nd|rd|th|e|er)\s*", words) else "*"

    return "".join(mark(run.words) if run.is_raised else run.words for run in runs)
