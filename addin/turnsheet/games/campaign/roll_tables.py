"""Tables that turn a die into points, and what they give on average."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from turnsheet.tables.table import Table
from turnsheet.tables.values import FACES, count, die

PointsByFace = Mapping[int, int]
RollTable = Mapping[str, PointsByFace]  # by column


def read_roll_table(table: Table, headings: Sequence[str]) -> RollTable:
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
