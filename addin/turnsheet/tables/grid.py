"""Cells as a publisher has laid them out, before anything is known of their shape. Each knows where it stands."""

import re
from collections.abc import Iterable, Sequence
from string import digits
from typing import NamedTuple, TypeVar

from turnsheet.errors import Malformed, Refusal, listed
from turnsheet.tables.table import Cells, address
from turnsheet.tables.values import ERROR_VALUES, Cell, Parser, bare, fold, is_blank, quoted, text, tidy, unmarked

T = TypeVar("T")
_DITTO = {'"', "''", "〃", "„", "”", "“", '-"-', "ditto", "do."}
_MOST_LISTED = 6


class Spot(NamedTuple):
    value: Cell
    where: str

    @property
    def words(self) -> str:
        return "" if self.value is None else tidy(str(self.value))

    @property
    def cell(self) -> str:
        """Its address without its sheet."""
        return self.where.rpartition("!")[2]

    @property
    def sheet(self) -> str:
        return self.where.rpartition("!")[0].strip("'")

    @property
    def column(self) -> str:
        return self.cell.rstrip(digits)

    @property
    def row(self) -> int:
        """Its row's number, or 0 if it stands in no cell."""
        return int(self.cell.removeprefix(self.column) or 0)

    def get(self, parse: Parser[T]) -> T:
        try:
            return parse(self.value)
        except Refusal as refusal:
            refusal.where = self.where
            raise

    def fits(self, parse: Parser[object]) -> bool:
        try:
            parse(self.value)
        except Refusal:
            return False
        return True


Line = Sequence[Spot]
Grid = Sequence[Line]
NOWHERE = Spot(None, "")


def grid_of(sheet: str, rows: Sequence[Cells], top: int = 1, left: int = 1) -> Grid:
    """Return some rows of one length as a tidy grid."""
    used = [(number, row) for number, row in enumerate(rows, top) if not all(map(is_blank, row))]
    return tidied([[Spot(cell, address(sheet, at, place)) for place, cell in enumerate(row, left)] for at, row in used])


def tidied(grid: Grid) -> Grid:
    """Return the rows and columns that hold anything, without ruled lines, and with ditto marks filled in."""
    above: dict[int, Cell] = {}
    lines: list[Line] = []
    for line in grid:
        if not any(bare(spot.value) or is_a_ditto(spot.value) for spot in line):
            continue
        cells = [_without_bold(spot.value) for spot in line]
        cells = [above.get(place, cell) if is_a_ditto(cell) else cell for place, cell in enumerate(cells)]
        above |= {place: cell for place, cell in enumerate(cells) if not is_blank(cell)}
        lines.append([Spot(cell, spot.where) for cell, spot in zip(cells, line, strict=True)])
    return trimmed(lines)


def is_a_ditto(cell: Cell) -> bool:
    return fold(cell) in _DITTO


def _without_bold(cell: Cell) -> Cell:
    """Text that is copied from a web page has its bold cells as **3**, which is no footnote."""
    return re.sub(r"^\s*\*\*([^*]+)\*\*\s*$", r"\1", cell) if isinstance(cell, str) else cell


def filled(line: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in line if spot.words]


def each_once(line: Iterable[Spot]) -> list[Spot]:
    """Return the first cell with each of the words."""
    found: dict[str, Spot] = {}
    for spot in line:
        found.setdefault(spot.words, spot)
    return list(found.values())


def filled_on(line: Iterable[Spot]) -> list[Spot]:
    """Each empty cell as the one before it, as under a label that stands for several rows."""
    found: list[Spot] = []
    for spot in line:
        found.append(spot if spot.words or not found else found[-1])
    return found


def is_lone(line: Line) -> bool:
    """Whether it is a title or a footnote, and no row of a table."""
    return len(line) > 1 and len(filled(line)) == 1


def has_a_table(grid: Grid) -> bool:
    return sum(not is_lone(line) for line in grid) > 1


def spelled(line: Line) -> list[str]:
    return [fold(spot.value) for spot in line]


def transposed(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def trimmed(grid: Grid) -> Grid:
    """Without the empty columns that are left when a title is taken off."""
    return transposed([column for column in transposed(grid) if filled(column)])


def check_sound(grid: Grid) -> None:
    """Refuses an error value, which would otherwise pass for words."""
    for line in grid:
        for spot in line:
            if spot.value in ERROR_VALUES:
                spot.get(text)


def need_rows(grid: Grid, name: str) -> None:
    if len(grid) < 2 or len(grid[0]) < 2:
        where = grid[0][0].where if grid else ""
        raise Malformed(f"{name} needs a row of headings over two columns or more, and rows under it.", where)


def some(words: Iterable[str], most: int = _MOST_LISTED) -> str:
    """Return a list in words that ends in 'and 7 more' if it is long."""
    named = list(words)
    if len(named) > most:
        named[most - 1 :] = [f"{len(named) - most + 1} more"]
    return listed(named, "and")


def left_out(spots: Sequence[Spot]) -> str:
    """A sentence that names the cells that were not used, or ''."""
    named = [f"{quoted(spot.value)} ({spot.cell})" for spot in spots if spot.words]
    return f" Not used: {some(named)}." if named else ""


def footnotes(grid: Grid) -> str:
    """A sentence on the cells that have a footnote mark, or ''."""
    marked = [f"{spot.words} ({spot.cell})" for line in grid for spot in line if unmarked(spot.value) != spot.value]
    return f" Turnsheet does not follow the footnotes, as of {listed(marked[:4], 'and')}." if marked else ""
