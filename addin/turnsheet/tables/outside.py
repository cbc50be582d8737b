"""Finds the table in a file that a player brings: its sheet, its separator and its row of headings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Damaged, Malformed, listed
from turnsheet.tables import limits, names
from turnsheet.tables.grid import Grid, check_sound, grid_of, has_a_table
from turnsheet.tables.table import Cells, Table, address
from turnsheet.tables.values import Cell, bare, is_blank, quoted

_TITLE_ROWS = 30
_END = "end of file"  # a row put after the last, which an open quote swallows
_ESCAPED = re.compile(r"'+[=+\-@\t\r]")


class Sought(NamedTuple):
    """How a row of headings is known: it has one of the needed ones, and the most of all of them."""

    needed: Sequence[str]
    others: Sequence[str] = ()
    advice: str = ""  # for a file that has none

    def fit(self, row: Cells) -> int:
        headings = set(map(bare, row))
        needed, others = (len(headings & set(map(bare, each))) for each in (self.needed, self.others))
        return needed and needed + others


class OutsideSheet(Struct, frozen=True):
    """One sheet of a player's file: `text` for a CSV file, and `cells` for a workbook."""

    name: str
    cells: Sequence[Cells] = ()
    text: str = ""
    in_front: bool = False
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()  # counted from 1
    # By row and column, from 0: what a merged cell covers beside it, and dates that show as 2/4 or 3-6.
    as_printed: Mapping[tuple[int, int], Cell] = {}
    top: int = 1
    left: int = 1

    def grid(self, as_printed: bool = False) -> Grid:
        """All of its cells. A text is cut at the separator that gives the most rows of one length."""
        rows = self.cells
        if self.text:
            evenness = {mark: _evenness(first_rows) for mark, first_rows in self.tops().items()}
            # In a tie the comma comes last, since cells have commas of their own.
            rows = self._csv_rows(max(reversed(evenness), key=evenness.__getitem__))
        if max(map(len, rows), default=0) > limits.TABLE_COLUMNS:
            raise Damaged(f"{self.name} has more than the limit of {limits.TABLE_COLUMNS} columns.")
        if as_printed:
            rows = [[self.as_printed.get((r, c), cell) for c, cell in enumerate(row)] for r, row in enumerate(rows)]
        return grid_of(self.name, rows, self.top, self.left)

    def titles_over(self, table: Table) -> list[Cell]:
        """The cells above a table's headings, the nearest first."""
        rows = next(iter(self.tops().values()))[: table.top - self.top]
        return [cell for row in reversed(rows) for cell in row]

    def tops(self) -> dict[str, Sequence[Cells]]:
        """The rows that may hold its headings, for each separator that it may have."""
        if not self.text:
            return {"": self.cells[:_TITLE_ROWS]}
        return {mark: list(islice(self._split(self.text, mark), _TITLE_ROWS)) for mark in ",;\t|"}

    def table(self, sought: Sought) -> Table | None:
        fits = {(mark, top): sought.fit(row) for mark, rows in self.tops().items() for top, row in enumerate(rows)}
        if not any(fits.values()):
            return None
        mark, top = max(fits, key=fits.__getitem__)
        header, *rows = (self._csv_rows(mark) if mark else self.cells)[top:]
        if (width := len(header)) > limits.TABLE_COLUMNS:
            raise Damaged(f"{self.name} has more than the limit of {limits.TABLE_COLUMNS} columns.")
        body = [[*row[:width], *[None] * (width - len(row))] for row in rows]
        table = Table(self.name, header, body, top=self.top + top, left=self.left)
        for index, row in enumerate(rows):
            if not all(map(is_blank, row[width:])):
                raise Malformed("This row has more cells than the header.", table.where(index, width))
        return table

    def _csv_rows(self, mark: str) -> list[list[Cell]]:
        *rows, last = self._split(f"{self.text}\n{_END}", mark)
        if last != [_END]:
            where = address(self.name, self.top + len(rows), self.left + len(last) - 1)
            raise Malformed('This cell opens a quote (") that is never closed.', where)
        return [[cell[1:] if _ESCAPED.match(cell) else cell or None for cell in row] for row in rows]

    def _split(self, words: str, mark: str) -> Iterator[list[str]]:
        reader = csv.reader(io.StringIO(words, newline=""), delimiter=mark, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise Damaged(f"{self.name} cannot be read as CSV at line {reader.line_num}: {error}.") from error


def _evenness(rows: Sequence[Cells]) -> tuple[int, int]:
    """How many rows have the commonest length, and that length."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((times, length) for length, times in lengths.items()), default=(0, 0))


class Found(NamedTuple):
    sheet: OutsideSheet
    table: Table


class OutsideFile(Struct, frozen=True):
    name: str
    sheets: Sequence[OutsideSheet]

    def chosen(self, asked: str | None = None) -> list[OutsideSheet]:
        """The sheet that is asked for, or else all that are not hidden, the one in front first."""
        if not asked:
            return sorted((sheet for sheet in self.sheets if not sheet.hidden), key=lambda sheet: not sheet.in_front)
        if not (fitting := names.fitting(asked, every := [sheet.name for sheet in self.sheets])):
            raise Malformed(f"{self.name} has no sheet called {quoted(asked)}. It has {listed(every, 'and')}.")
        return [self.sheets[every.index(names.resolve(asked, fitting, "sheet"))]]

    def grid(
        self, asked: str | None, notes: list[str], suits: Callable[[Grid], object], as_printed: bool = False
    ) -> Grid:
        """The cells of the first chosen sheet that suits, or else has a table. Adds to `notes` what was left out."""
        grids = {sheet.name: grid for sheet in self.chosen(asked) if (grid := sheet.grid(as_printed))}
        if not grids:
            raise Malformed(f"There is nothing to read in {asked or self.name}.")
        tables = [name for name, grid in grids.items() if has_a_table(grid)] or list(grids)
        name = next((name for name in tables if suits(grids[name])), tables[0])
        check_sound(grids[name])
        notes += self.unread([name])
        return grids[name]

    def tables(self, sought: Sought, asked: str | None = None) -> list[Found]:
        """The tables on the chosen sheets."""
        sheets = self.chosen(asked)
        if found := [Found(sheet, table) for sheet in sheets if (table := sheet.table(sought))]:
            return found
        has = (f" {sheet.name} has {listed(row, 'and')}." for sheet in sheets if (row := _fullest_row(sheet)))
        unread = (f" {sheet.name} is hidden, and was not read." for sheet in self.sheets if sheet.hidden and not asked)
        raise Damaged(
            f"{self.name} has no header row with a column called {listed(sought.needed)}."
            f"{''.join([*has, *unread])} {sought.advice}".rstrip()
        )

    def table(self, sought: Sought, asked: str | None, notes: list[str]) -> Table:
        """The first of `tables`. Adds to `notes` what was left out."""
        found = self.tables(sought, asked)[0]
        notes += self.notes_on([found])
        return found.table

    def unread(self, read: Collection[str]) -> Iterator[str]:
        """A note on the other sheets, if there are any."""
        others = (sheet for sheet in self.sheets if sheet.cells and sheet.name not in read)
        if skipped := [f"{sheet.name} (hidden)" if sheet.hidden else sheet.name for sheet in others]:
            yield f"Of {self.name}, {listed(skipped, 'and')} {'was' if len(skipped) == 1 else 'were'} not read."

    def notes_on(self, read: Sequence[Found]) -> Iterator[str]:
        """What the player may not expect to have been left out, or to have been read."""
        yield from self.unread([sheet.name for sheet, _ in read])
        for sheet, table in read:
            if hidden := sheet.hidden_rows & {table.top + 1 + row.index for row in table.rows()}:
                yield f"On {sheet.name}, hidden rows were read too: {len(hidden)}, from row {min(hidden)} on."


def _fullest_row(sheet: OutsideSheet) -> list[str]:
    rows = ([quoted(cell) for cell in row if not is_blank(cell)] for rows in sheet.tops().values() for row in rows)
    return max(rows, key=len, default=[])[:20]
