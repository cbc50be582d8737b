"""Where each cell of an old sheet is on the new ones."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from turnsheet.tables.host import Area


class Place(NamedTuple):
    sheet: str
    row: int
    column: int


class TableMove(NamedTuple):
    old: Area
    new: Area
    columns: Mapping[int, int]  # the new column of each old one that stays in the table

    def distance(self, row: int | None, column: int | None) -> int:
        down = 0 if row is None else max(self.old.top - row, row - self.old.bottom, 0)
        across = 0 if column is None else max(self.old.left - column, column - self.old.right, 0)
        return down + across

    def row(self, row: int) -> int:
        return row - self.old.top + self.new.top if row <= self.old.bottom else row - self.old.bottom + self.new.bottom

    def column(self, column: int) -> int:
        if column > self.old.right:
            return column - self.old.right + self.new.right
        return self.columns.get(column, column - self.old.left + self.new.left)


class Moves(Struct):
    """A cell keeps its place in its table, or else beside the nearest one."""

    sheets: Mapping[str, str]  # the new name of each sheet that is replaced or renamed
    tables: list[TableMove] = field(default_factory=list)
    elsewhere: dict[Place, Place] = field(default_factory=dict)  # the cells that found no room there
    dropped: list[Area] = field(default_factory=list)  # of the lists and the columns that today's sheets have not
    hidden: Collection[str] = ()  # of today's sheets
    notes: list[str] = field(default_factory=list)

    def nearest(self, sheet: str, row: int | None, column: int | None) -> TableMove | None:
        """A table takes nothing that only stands near it out of the player's sight."""
        out_of_sight = {*self.hidden} - {self.sheets.get(sheet)}
        tables = (
            table
            for table in self.tables
            if table.old.sheet == sheet and (table.new.sheet not in out_of_sight or not table.distance(row, column))
        )
        return min(tables, key=lambda table: table.distance(row, column), default=None)

    def of(self, place: Place) -> Place:
        if place in self.elsewhere:
            return self.elsewhere[place]
        if table := self.nearest(*place):
            return Place(table.new.sheet, table.row(place.row), table.column(place.column))
        return place._replace(sheet=self.sheets.get(place.sheet, place.sheet))
