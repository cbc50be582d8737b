"""A named table, read by column name. Each value knows its cell, so that a refusal can name it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from msgspec import Struct

from turnsheet.errors import Damaged, Malformed, Refusal, listed
from turnsheet.tables.values import Cell, Parser, fold, is_blank, text

T = TypeVar("T")
Cells = Sequence[Cell]


@cache
def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters


def address(sheet: str, row: int, column: int) -> str:
    name = sheet if sheet.replace("_", "").replace(".", "").isalnum() else f"'{sheet}'"
    return f"{name}!{column_letters(column)}{row}"


class Table:
    """A header and the rows under it. `top` and `left` are the header's first cell, counted from 1."""

    def __init__(
        self, title: str, header: Cells, body: Sequence[Cells], sheet: str = "", top: int = 1, left: int = 1
    ) -> None:
        self.title = title
        self.header = header
        self.body = body
        self.sheet = sheet or title
        self.top = top
        self.left = left
        self._folded = [fold(name) for name in header]
        self._places: dict[str, int | None] = {}  # of the columns that have been looked for

    def copy(self) -> "Table":
        return Table(self.title, tuple(self.header), list(map(tuple, self.body)), self.sheet, self.top, self.left)

    def holding(self, body: Sequence[Cells]) -> "Table":
        """The same table with other rows."""
        return Table(self.title, self.header, body, self.sheet, self.top, self.left)

    def headed(self, header: Cells) -> "Table":
        """The same cells under other headings."""
        return Table(self.title, header, self.body, self.sheet, self.top, self.left)

    def position(self, column: str) -> int | None:
        if column not in self._places:
            wanted = fold(column)
            found = [place for place, name in enumerate(self._folded) if name == wanted]
            if len(found) > 1:
                raise Damaged(f"{self.title} has two columns called {column}.", self.where(-1, found[1]))
            self._places[column] = found[0] if found else None
        return self._places[column]

    def positions(self, columns: Iterable[str]) -> list[int]:
        """Where the columns are. All of them must be there."""
        found = {column: self.position(column) for column in columns}
        if missing := [column for column, place in found.items() if place is None]:
            usual = list(found).index(missing[0])
            is_typed_over = usual < len(self.header) and usual not in found.values() and len(found) > 1
            where = self.where(-1, usual if is_typed_over else 0)
            advice = "Put that heading back, or click Repair."
            raise Damaged(f"{self.title} has no column called {listed(missing)}. {advice}", where)
        return [place for place in found.values() if place is not None]

    def where(self, index: int = -1, position: int = 0) -> str:
        """The cell at a body index; the header's by default."""
        return address(self.sheet, self.top + 1 + index, self.left + position)

    def rows(self, columns: Iterable[str] | None = None) -> list["Row"]:
        """The rows with anything in the given columns, or in any column."""
        places = range(len(self.header)) if columns is None else self.positions(columns)
        return [
            Row(self, index, cells)
            for index, cells in enumerate(self.body)
            if any(fold(cells[place]) for place in places)
        ]

    def keyed(self, columns: Sequence[str], parse: Parser[T]) -> dict[T, "Row"]:
        """The rows by their value in the first of `columns`, which no two may share."""
        found: dict[T, Row] = {}
        seen: dict[str, Row] = {}
        for row in self.rows(columns):
            key = row.get(columns[0], parse)
            if (first := seen.setdefault(fold(str(key)), row)) is not row:
                raise Malformed(f"{self.title} already has {key}, in {first.where(columns[0])}.", row.where(columns[0]))
            found[key] = row
        return found

    def require(self, columns: Sequence[str], keys: Iterable[T], parse: Parser[T]) -> dict[T, "Row"]:
        """The rows as `keyed` gives them. There must be one for each of `keys`."""
        found = self.keyed(columns, parse)
        if missing := [key for key in keys if key not in found]:
            raise Malformed(f"{self.title} has no row for {columns[0]} {listed(missing)}.", self.where())
        return found


class Row(Struct):
    table: Table
    index: int
    cells: Cells

    def __getitem__(self, column: str) -> Cell:
        place = self.table.position(column)
        return None if place is None else self.cells[place]

    def under(self, columns: Iterable[str]) -> list[Cell]:
        return [self[column] for column in columns]

    def where(self, column: str = "") -> str:
        return self.table.where(self.index, self.table.position(column) or 0)

    def get(self, column: str, parse: Parser[T]) -> T:
        try:
            return parse(self[column])
        except Refusal as refusal:
            refusal.where = f"{self.where(column)} ({self.table.title}, {column})"
            raise

    def maybe(self, column: str, parse: Parser[T]) -> T | None:
        return None if is_blank(self[column]) else self.get(column, parse)

    def words(self, column: str) -> str:
        """The cell's text, or '' if it is empty."""
        return self.maybe(column, text) or ""
