"""Tables that turn a roll into a result, and their exact odds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from turnsheet.engine.dice import ONE_DIE, Handful
from turnsheet.errors import Illegal, Malformed, Unanswered, listed
from turnsheet.tables import names
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import FACES, Cell, count, die, fold, plain, quoted

LOWEST, HIGHEST = -999, 999  # the open ends of "2 or less" and "7+"
GAP = "No result"
_NUMBER = "(-?[0-9]{1,2})"
Result = str | int
PointsByFace = Mapping[int, int]
PointsTable = Mapping[str, PointsByFace]  # by column


class Band(NamedTuple):
    """The totals that give one result."""

    low: int
    high: int
    result: Result
    where: str = ""


def totals(value: Cell) -> tuple[int, int]:
    """The lowest and highest of a roll as a chart prints it."""
    if isinstance(value, date):
        raise Malformed(
            f"{quoted(value)} stands where a roll belongs. A spreadsheet turns 3-6 into a date: type 3 to 6 instead."
        )
    words = re.sub("[\u2010-\u2015\u2212]", "-", fold(plain(value)))
    if re.fullmatch(_NUMBER, words):
        return int(words), int(words)
    if found := re.fullmatch(rf"{_NUMBER} ?(?:\+|or more|or higher|or above|and up)|(?:>=|\u2265) ?{_NUMBER}", words):
        return int(found[1] or found[2]), HIGHEST
    if found := re.fullmatch(rf"{_NUMBER} ?(?:-|or less|or lower|or below)|(?:<=|\u2264) ?{_NUMBER}", words):
        return LOWEST, int(found[1] or found[2])
    if found := re.fullmatch(f"{_NUMBER} ?(?:(-|to)|or|,) ?{_NUMBER}", words):
        low, high = int(found[1]), int(found[3])
        if low + 1 == high or (found[2] and low <= high):
            return low, high
    raise Malformed(f"Found {quoted(value)}, but this must be a roll such as 4, 3-6, 7+ or 2 or less.")


def band(row: Row, column: str, result: Result) -> Band:
    return Band(*row.get(column, totals), result, row.where(column))


@dataclass(frozen=True)
class RollTable:
    name: str
    dice: Handful
    columns: Mapping[str, Sequence[Band]]  # each in order

    @classmethod
    def of(cls, name: str, dice: Handful, columns: Mapping[str, Iterable[Band]]) -> "RollTable":
        """Refuses an overlap. A total that a modifier takes past either end of the table counts as that end."""
        natural, opened = dice.ways(), {}
        for column, unsorted in columns.items():
            bands = sorted(unsorted, key=lambda band: band[:2])
            for first, second in pairwise(bands):
                if second.low <= first.high:
                    raise Malformed(f"In {name}, this roll overlaps the one in {first.where}.", second.where)
            if bands and bands[0].low <= min(natural):
                bands[0] = bands[0]._replace(low=LOWEST)
            if bands and bands[-1].high >= max(natural):
                bands[-1] = bands[-1]._replace(high=HIGHEST)
            opened[column] = bands
        return cls(name, dice, opened)

    @classmethod
    def of_points(cls, name: str, chart: PointsTable) -> "RollTable":
        columns = {column: [Band(face, face, points[face]) for face in FACES] for column, points in chart.items()}
        return cls.of(name, ONE_DIE, columns)

    def column(self, asked: str | None) -> str:
        if asked:
            return names.resolve(asked, self.columns, f"column of {self.name}")
        if len(self.columns) != 1:
            raise Unanswered(f"Which is this {self.name} roll for: {'; '.join(self.columns)}?", "column")
        return next(iter(self.columns))

    def find(self, total: int, column: str) -> Result | None:
        return next((band.result for band in self.columns[column] if band.low <= total <= band.high), None)

    def result(self, total: int, column: str) -> Result:
        if (found := self.find(total, column)) is None:
            near = min(self.columns[column], key=lambda band: abs(band.low - total), default=Band(0, 0, ""))
            raise Illegal(f"{self.name} has no row for a roll of {total}. Add one, and roll again.", near.where)
        return found

    def odds(self, column: str, modifier: int = 0) -> dict[Result, Fraction]:
        """Of every result, in the table's order."""
        ways = self.dice.ways()
        found: Counter[Result] = Counter(dict.fromkeys((band.result for band in self.columns[column]), 0))
        for total, number in ways.items():
            result = self.find(total + modifier, column)
            found[GAP if result is None else result] += number
        return {result: Fraction(number, ways.total()) for result, number in found.items()}

    def gaps(self) -> list[str]:
        """A note for each column that lacks some totals."""
        notes = []
        for column, bands in self.columns.items():
            if missing := [total for total in sorted(self.dice.ways()) if self.find(total, column) is None]:
                which = f"{self.name}{f', {column},' if len(self.columns) > 1 else ''}"
                notes.append(f"{bands[0].where + ': ' if bands else ''}{which} has no row for {listed(missing)}.")
        return notes


def read_points(table: Table, headings: Sequence[str]) -> PointsTable:
    """The first heading is the die's."""
    rows = table.require(headings, FACES, die)
    return {column: {face: rows[face].get(column, count) for face in FACES} for column in headings[1:]}


class Spread(NamedTuple):
    """What some rolls on one column can give."""

    expected: Fraction = Fraction(0)
    least: int = 0
    most: int = 0

    @classmethod
    def of(cls, column: PointsByFace) -> "Spread":
        return cls(Fraction(sum(column.values()), len(FACES)), min(column.values()), max(column.values()))

    def times(self, rolls: int) -> "Spread":
        return Spread(self.expected * rolls, self.least * rolls, self.most * rolls)

    @property
    def range(self) -> str:
        return f"{self.least} to {self.most}"
