"""Reads a table from a CSV or xlsx file, as a spreadsheet saves one in any country."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from turnsheet import files, limits
from turnsheet.engine.commands import Command
from turnsheet.errors import Damaged, Malformed, listed
from turnsheet.games import GAMES
from turnsheet.tables.table import Cells, Sought, Table, address
from turnsheet.tables.values import Cell, fold, is_blank, plain
from turnsheet.xlsx.package import Package, readable
from turnsheet.xlsx.reading import cell_values

_TITLE_ROWS = 30
_LONGEST_LINE = 100_000
_END = "end of file"  # a row put after the last, which an open quote swallows
_ESCAPED = re.compile(r"'+[=+\-@\t\r]")
# Rare in Western names, but the same bytes are common letters in Central Europe: õ for ő, û for ű.
_CENTRAL_HINTS = set("ÈõÕûÛøØìÌùÙðÐþÞæÆ³£¹¥¿¯¾¼º")


def with_files_read(command: Command) -> tuple[Command, list[str]]:
    """The command with a table in place of each file's path, and notes on how they were read."""
    args = dict(command.args)
    notes: list[str] = []
    known = [
        arg for rules in GAMES.values() for each in rules.actions if each.name == command.name for arg in each.args
    ]
    known += [arg for rules in GAMES.values() for arg in rules.new_args if command.name == "new"]
    for name, columns in {arg.name: arg.columns for arg in known if arg.columns}.items():
        if args.get(name) is not None:
            args[name], notes = read_table(files.given_path(args[name]), columns, limits.UNITS)
    return replace(command, args=args), notes


def read_table(path: Path, columns: Sought, most_rows: int) -> tuple[Table, list[str]]:
    data = files.read_limited(path)
    if data.startswith(b"PK"):
        return _from_workbook(path.name, data, columns, most_rows), []
    readings = dict(decodings(path.name, data))
    notes = []
    words = next(iter(readings.values()))
    if len(set(readings.values())) > 1:
        central = "Windows-1252" not in readings or _CENTRAL_HINTS & set(words)
        encoding = "Windows-1250" if central and "Windows-1250" in readings else "Windows-1252"
        words = readings[encoding]
        notes.append(
            f"{path.name} does not say how its letters are encoded, and was read as {encoding}. "
            "If a name looks wrong, type over it, or undo and import the file as CSV UTF-8."
        )
    return from_text(path.name, words, columns, most_rows), notes


def decodings(name: str, data: bytes) -> Iterator[tuple[str, str]]:
    """Each text that the bytes could be, with the name of its encoding."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        groups = [["utf-16"]]
    elif b"\0" in data[:4]:
        groups = [["utf-16-be" if data[0] == 0 else "utf-16-le"]]
    else:
        groups = [["utf-8-sig"], ["Windows-1252", "Windows-1250"]]
    for group in groups:
        found = False
        for encoding in group:
            try:
                words = data.decode(encoding)
            except UnicodeError:
                continue
            found = True
            yield encoding, words
        if found:
            return
    raise Damaged(f"{name} is neither a CSV file nor an xlsx workbook.")


def from_text(name: str, words: str, columns: Sought, most_rows: int) -> Table:
    if max(words.count("\n"), words.count("\r")) > 2 * most_rows + _TITLE_ROWS:
        raise _too_long(name, most_rows)
    if max(map(len, words.splitlines()), default=0) > _LONGEST_LINE:
        raise _no_header(name, columns)
    fits = {
        delimiter: max((_fit(row, columns) for row in islice(_rows(name, words, delimiter), _TITLE_ROWS)), default=0)
        for delimiter in ",;\t|"
    }
    if not any(fits.values()):
        raise _no_header(name, columns)
    *rows, last = _rows(name, f"{words}\n{_END}", max(fits, key=fits.__getitem__))
    if last != [_END]:
        raise Malformed('This cell opens a quote (") that is never closed.', address(name, len(rows) + 1, len(last)))
    if sum(map(any, rows)) > most_rows + _TITLE_ROWS:
        raise _too_long(name, most_rows)
    return _table(name, name, [[_unescaped(cell) for cell in row] for row in rows], columns, most_rows)


def _rows(name: str, words: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(words, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise Damaged(f"{name} cannot be read as CSV at line {reader.line_num}: {error}.") from error


def _unescaped(cell: str) -> Cell:
    return cell[1:] if _ESCAPED.match(cell) else cell or None


def _from_workbook(name: str, data: bytes, columns: Sought, most_rows: int) -> Table:
    with readable(name):
        package = Package(name, data)
        with cell_values(package, package.sheets()) as book:
            for sheet in book.worksheets:
                values = sheet.iter_rows(
                    min_row=1, max_row=2 * most_rows + _TITLE_ROWS, min_col=1, max_col=40, values_only=True
                )
                rows = [[plain(value) for value in row] for row in islice(values, _TITLE_ROWS)]
                if _header_row(rows, columns) is not None:
                    rows += [[plain(value) for value in row] for row in values]
                    return _table(name, sheet.title, rows, columns, most_rows)
    raise _no_header(name, columns)


def _header_row(rows: Sequence[Cells], columns: Sought) -> int | None:
    fits = [_fit(row, columns) for row in rows[:_TITLE_ROWS]]
    return fits.index(max(fits)) if any(fits) else None


def _fit(row: Cells, columns: Sought) -> int:
    """How many of the columns a row names. A title may use one of those words too."""
    needed, others = (len(set(map(fold, row)) & set(map(fold, each))) for each in columns)
    return needed and needed + others


def _table(name: str, sheet: str, rows: Sequence[Cells], columns: Sought, most_rows: int) -> Table:
    top = _header_row(rows, columns) or 0
    width = len(rows[top])
    if width > limits.TABLE_COLUMNS:
        raise Damaged(f"{name} has more than the limit of {limits.TABLE_COLUMNS} columns.")
    body = [[*row[:width], *[None] * (width - len(row))] for row in rows[top + 1 :]]
    table = Table(name, rows[top], body, sheet, top + 1)
    for index, row in enumerate(rows[top + 1 :]):
        if not all(map(is_blank, row[width:])):
            raise Malformed("This row has more cells than the header.", table.where(index, width))
    if sum(map(any, body)) > most_rows:
        raise _too_long(name, most_rows)
    return table


def _too_long(name: str, most_rows: int) -> Damaged:
    return Damaged(f"{name} has more than the limit of {most_rows:,} rows.")


def _no_header(name: str, columns: Sought) -> Damaged:
    return Damaged(f"{name} has no header row with a column called {listed(columns.needed)}.")
