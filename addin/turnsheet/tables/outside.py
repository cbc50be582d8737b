"""Finds the table in a file that a player brings: its sheet, its separator and its row of headings."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Damaged, Malformed, listed
from turnsheet.tables import limits, names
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
        table = Table(self.name, header, [[*row[:width], *[None] * (width - len(row))] for row in rows], top=top + 1)
        for index, row in enumerate(rows):
            if not all(map(is_blank, row[width:])):
                raise Malformed("This row has more cells than the header.", table.where(index, width))
        return table

    def _csv_rows(self, mark: str) -> list[list[Cell]]:
        *rows, last = self._split(f"{self.text}\n{_END}", mark)
        if last != [_END]:
            where = address(self.name, len(rows) + 1, len(last))
            raise Malformed('This cell opens a quote (") that is never closed.', where)
        return [[cell[1:] if _ESCAPED.match(cell) else cell or None for cell in row] for row in rows]

    def _split(self, words: str, mark: str) -> Iterator[list[str]]:
        reader = csv.reader(io.StringIO(words, newline=""), delimiter=mark, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise Damaged(f"{self.name} cannot be read as CSV at line {reader.line_num}: {error}.") from error


class Found(NamedTuple):
    sheet: OutsideSheet
    table: Table


class OutsideFile(Struct, frozen=True):
    name: str
    sheets: Sequence[OutsideSheet]

    def tables(self, sought: Sought, asked: str | None = None) -> list[Found]:
        """The tables on the sheet that is asked for, or else on all that are not hidden, the one in front first."""
        sheets = [sheet for sheet in self.sheets if not sheet.hidden]
        if asked:
            if not (fitting := names.fitting(asked, every := [sheet.name for sheet in self.sheets])):
                raise Malformed(f"{self.name} has no sheet called {quoted(asked)}. It has {listed(every, 'and')}.")
            sheets = [self.sheets[every.index(names.resolve(asked, fitting, "sheet"))]]
        sheets.sort(key=lambda sheet: not sheet.in_front)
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

    def notes_on(self, read: Sequence[Found]) -> Iterator[str]:
        """What the player may not expect to have been left out, or to have been read."""
        own = [sheet.name for sheet, _ in read]
        unread = (sheet for sheet in self.sheets if sheet.cells and sheet.name not in own)
        skipped = [f"{sheet.name} (hidden)" if sheet.hidden else sheet.name for sheet in unread]
        if skipped:
            yield f"Of {self.name}, {listed(skipped, 'and')} {'was' if len(skipped) == 1 else 'were'} not read."
        for sheet, table in read:
            if hidden := sheet.hidden_rows & {table.top + 1 + row.index for row in table.rows()}:
                yield f"On {sheet.name}, hidden rows were read too: {len(hidden)}, from row {min(hidden)} on."


def _fullest_row(sheet: OutsideSheet) -> list[str]:
    rows = ([quoted(cell) for cell in row if not is_blank(cell)] for rows in sheet.tops().values() for row in rows)
    return max(rows, key=len, default=[])[:20]
