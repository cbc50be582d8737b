"""A file that a player brings, as sheets of cells."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from turnsheet.errors import Damaged, Malformed, listed
from turnsheet.tables import limits, names
from turnsheet.tables.grid import Grid, Spot, tidied
from turnsheet.tables.table import Cells, address
from turnsheet.tables.values import Cell, is_blank, quoted

Place = tuple[int, int]  # a row and a column, from 0
PAST_THE_END = ""  # the value of a cell that a short line of a CSV file does not reach. An empty cell has None


class OutsideSheet(Struct, frozen=True):
    name: str
    cells: Sequence[Cells]
    in_front: bool = False
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()  # counted from 1
    as_printed: Mapping[Place, Cell] = {}  # what a merged cell covers beside it, and dates that show as 2/4 or 3-6
    struck: frozenset[Place] = frozenset()
    partly_struck: frozenset[Place] = frozenset()  # `cells` has only the rest of these
    top: int = 1
    left: int = 1

    def where(self, place: Place) -> str:
        return address(self.name, self.top + place[0], self.left + place[1])

    def spots(self, as_printed: bool = False) -> Grid:
        """Return every row, as wide as the widest."""
        shown = self.as_printed if as_printed else {}
        places = (place for row in self.cells for place, cell in enumerate(row) if not is_blank(cell))
        width = max((*places, *(column for _, column in shown)), default=-1) + 1
        if width > limits.TABLE_COLUMNS:
            raise Damaged(f"{self.name} has more than the limit of {limits.TABLE_COLUMNS} columns.")
        rows = ([*row[:width], *[PAST_THE_END] * (width - len(row))] for row in self.cells)
        return [
            [Spot(shown.get((down, across), cell), self.where((down, across))) for across, cell in enumerate(row)]
            for down, row in enumerate(rows)
        ]

    def grid(self, as_printed: bool = False) -> Grid:
        return tidied(self.spots(as_printed))


class OutsideFile(Struct, frozen=True):
    name: str
    sheets: Sequence[OutsideSheet]
    notes: Sequence[str] = ()  # on how it was read

    def chosen(self, asked: str | None = None) -> list[OutsideSheet]:
        """Return the sheet that is asked for, or else all that are not hidden, with the one in front first."""
        if not asked:
            return sorted((sheet for sheet in self.sheets if not sheet.hidden), key=lambda sheet: not sheet.in_front)
        if not (fitting := names.fitting(asked, every := [sheet.name for sheet in self.sheets])):
            raise Malformed(f"{self.name} has no sheet called {quoted(asked)}. It has {listed(every, 'and')}.")
        return [self.sheets[every.index(names.resolve(asked, fitting, "sheet"))]]
