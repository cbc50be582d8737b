"""A game that is open in Excel, through xlwings and the add-in's vba/AddInTables.bas."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any

from turnsheet.errors import Refusal
from turnsheet.hosts.excel.safe_xlwings import xlwings
from turnsheet.hosts.open_window import Window
from turnsheet.saves import files, journal
from turnsheet.tables.dates import serial
from turnsheet.tables.host import Area, Block, Change, Snapshot, around, cut, our_names, reach
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain

ADD_IN = "turnsheet.xlam"
# Windows hands over an error cell as a number: this one, plus the number that VBA knows it by.
_ERROR_BASE = -2146828288
_ERRORS = {2000: "#NULL!", 2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2036: "#NUM!"}
_STEP, _ROW, _CELL = "\x1d\x1e\x1f"  # as in TurnsheetWriteText
_LONGEST_TEXT = 30_000  # Excel passes a macro at most 32,767 characters in an argument


class ExcelWindow(Window):
    """A workbook in Excel. Windows passes values in macro calls. A Mac cannot: it reads ranges and writes text."""

    _how_to_unprotect = "Unprotect it, under Review."

    def __init__(self, book: xlwings.Book) -> None:
        self._book = book
        self._app = book.app
        self._mac = on_mac()
        self.name = book.name
        self.place = ""  # a path, or a web address
        self._date1904 = False
        self._written_sheets: dict[str, None] = {}

    @property
    def home(self) -> Path | None:
        """The game's file. For one that Excel knows only by its web address, the synced file or our default folder."""
        if "://" not in self.place:
            return self.path
        return synced_file(self.place) or files.games_folder() / self.name

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # pywin32 and appscript each raise their own kinds
            raise Refusal(
                f"Excel did not answer for {self.name}. Finish any cell that you are editing, and check "
                "the add-in with 'turnsheet doctor'. Commands also work on the closed file."
            ) from error

    def run(self, macro: str, *args: Any) -> Any:
        name = f"'{ADD_IN}'!{macro}"
        with self._asking():
            if self._mac:  # xlwings gives up after a minute, and a macro may be showing the player a dialog
                numbered = {f"arg{number}": arg for number, arg in enumerate(args, 1)}
                answer = self._app.api.run_VB_macro(name, **numbered, timeout=-1)
            else:
                answer = self._app.macro(name)(*args)
        if isinstance(answer, str) and answer.startswith("error\t"):
            raise Refusal(f"Excel reported: {answer.partition(chr(9))[2].rstrip('.')}.")
        return answer

    def survey(self) -> tuple[list[list[str]], str]:
        """A line for each table and each part of the selection, and the list separator."""
        first, *lines = [line.split("\t") for line in self.run("TurnsheetSurvey", self.name).splitlines()]
        _, self.place, date1904, read_only, separator = first
        self.path = Path(self.place) if "://" not in self.place and Path(self.place).is_absolute() else None
        self._date1904, self.read_only = date1904 == "1", read_only == "1"
        return lines, separator

    def read(self, tables: Collection[str]) -> Snapshot:
        lines, separator = self.survey()
        self._last_rows = {line[1]: int(line[2]) for line in lines if line[0] == "sheet"}
        found = {line[1]: line[2:] for line in lines if line[0] == "table"}
        areas, reaches, totals, with_formulas = {}, {}, [], []
        for theirs, name in our_names(found, tables).items():
            sheet, reference, has_totals, last_row, _, has_formula = found[theirs]
            area = Area.at(sheet, reference)
            areas[name] = area._replace(bottom=area.bottom - int(has_totals))
            reaches[name] = reach(name, areas[name], int(last_row))
            if has_totals == "1":
                totals.append(name)
            if has_formula == "1":
                with_formulas.append(name)
        self._protected = {sheet for sheet, *_, protected, _ in found.values() if protected == "1"}
        cells = cut(reaches, self._values(around(reaches.values())))
        parts = (line[1:] for line in lines if line[0] == "rows")
        selection = [
            Area(sheet, int(row), int(left), int(row), int(right))
            for sheet, left, right, *rows in parts
            for row in rows
        ]
        return Snapshot(areas, cells, selection, totals, separator, with_formulas, journal=journal.open_rows(self.home))

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        self.run("TurnsheetDefine", self.name, _spelled(area), table, filtered)

    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]:
        # Raw values, because each step of xlwings' converters is another call into Excel, and they turn an
        # error into an empty cell.
        if self._mac or not areas:
            with self._asking():
                blocks = [self._range(area).raw_value for area in areas]
        else:
            blocks = self.run("TurnsheetRead", self.name, "\n".join(map(_spelled, areas)))
        grids = [block if isinstance(block, list | tuple) else [[block]] for block in blocks]  # one cell comes bare
        return {area: [list(map(_read, row)) for row in rows] for area, rows in zip(areas, grids, strict=True)}

    def _finish(self, save: bool) -> None:
        self.run("TurnsheetFinish", self.name, save, "\n".join(self._written_sheets))

    def _put(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        self._written_sheets |= dict.fromkeys(change.area.sheet for change in changes)
        blocks = [(change.area.sheet, block) for change in changes for block in change.blocks]
        tables = "\n".join(f"{_spelled(change.grown)}\t{change.table}" for change in changes)
        places = "\n".join(_spelled(block.area(sheet)) for sheet, block in blocks)
        _, *hidden = self.run("TurnsheetPrepare", self.name, tables, places).splitlines()
        pieces = [
            (piece.area(sheet), [[self._written(cell) for cell in row] for row in piece.values])
            for (sheet, block), line in zip(blocks, hidden, strict=True)
            for piece in _shown_and_hidden(block, *line.split("\t"))
        ]
        if self._mac:
            self._write_as_text(pieces)
        elif pieces:
            steps = [step for area, values in pieces for step in (_spelled(area), values)]
            self.run("TurnsheetWrite", self.name, steps)

    def _write_as_text(self, pieces: Iterable[tuple[Area, Sequence[Cells]]]) -> None:
        """Write blocks as text, in as few calls as will hold them. One that is too long goes through its range."""
        batch: list[str] = []
        for area, values in pieces:
            text = f"{_spelled(area)}{_STEP}{_ROW.join(_CELL.join(map(_as_text, row)) for row in values)}"
            if batch and sum(map(len, batch)) + len(text) > _LONGEST_TEXT:
                self.run("TurnsheetWriteText", self.name, _STEP.join(batch))
                batch = []
            if len(text) > _LONGEST_TEXT:
                with self._asking():
                    self._range(area).raw_value = values
            else:
                batch.append(text)
        if batch:
            self.run("TurnsheetWriteText", self.name, _STEP.join(batch))

    def _written(self, cell: Cell) -> Cell:
        if cell is None:
            return ""  # as xlwings sends it: COM would make None a Null
        if isinstance(cell, str):
            return f"'{cell}"  # Excel takes the apostrophe as "this is text", and does not keep it
        # A number, since a date on its way through COM passes through time zones.
        return float(serial(cell, self._date1904) if isinstance(cell, date) else cell)

    def _range(self, area: Area) -> Any:
        return self._book.sheets[area.sheet].range(area.reference)

    def say(self, message: str, refused: bool = False) -> None:
        self.run("TurnsheetSay", message, refused)

    def ask(self, question: str, suggestion: str) -> str:
        return self.run("TurnsheetAsk", question, suggestion) or ""

    def confirm(self, question: str) -> bool:
        return bool(self.run("TurnsheetConfirm", question))

    def copy_to(self, path: Path) -> None:
        self.run("TurnsheetCopy", self.name, str(path))

    def save_as(self, path: Path) -> None:
        self.run("TurnsheetSaveAs", self.name, str(path))
        self.path, self.name = path, path.name

    def open(self, path: Path) -> None:
        self.run("TurnsheetOpen", str(path))

    def close_afterwards(self) -> None:
        self.run("TurnsheetCloseAfterwards", self.name)

    def choose_file(self) -> Path | None:
        chosen = self.run("TurnsheetChooseFile")
        return Path(chosen) if chosen else None


def synced_file(url: str) -> Path | None:
    try:
        return Path(xlwings.utils.fullname_url_to_local_path(url))
    except (xlwings.XlwingsError, OSError):
        return None


def on_mac() -> bool:
    return sys.platform == "darwin"


def _spelled(area: Area) -> str:
    return f"{area.sheet}\t{area.reference}"


def _as_text(written: Cell) -> str:
    return (written or "_") if isinstance(written, str) else f"#{written}"


def _shown_and_hidden(block: Block, hidden_rows: str, hidden_columns: str) -> Iterator[Block]:
    """A block in pieces that are each all shown or all hidden, given a 0 or a 1 for each row and column.

    Under a filter, Excel writes a range that is partly hidden to its shown cells only, and to the wrong ones.
    """
    for rows, columns in product(_runs(hidden_rows), _runs(hidden_columns)):
        yield Block(block.top + rows.start, block.left + columns.start, [row[columns] for row in block.values[rows]])


def _runs(flags: str) -> list[slice]:
    return [slice(*run.span()) for run in re.finditer("0+|1+", flags)]


def _read(value: object) -> Cell:
    if type(value) is int and value < _ERROR_BASE + 3000:  # Excel's own numbers are never ints
        return _ERRORS.get(value - _ERROR_BASE, "#N/A")
    return "#N/A" if type(value).__name__ == "Keyword" else plain(value)  # AppleScript's "missing value"
