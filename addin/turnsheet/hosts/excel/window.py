"""A game that is open in Excel, through xlwings and the add-in's vba/AddInTables.bas."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import groupby, product
from pathlib import Path
from typing import Any

from turnsheet.hosts.excel import kept_cells
from turnsheet.hosts.excel.calls import Calls
from turnsheet.hosts.excel.pages import pages
from turnsheet.hosts.excel.safe_xlwings import xlwings
from turnsheet.hosts.last_seen import LastSeen
from turnsheet.hosts.open_window import Window
from turnsheet.saves import journal
from turnsheet.tables.dates import serial
from turnsheet.tables.host import NAME_PREFIX, Area, Block, Change, Snapshot, around, cut, our_names, reach
from turnsheet.tables.shared import SAVED, SHOWN
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain
from turnsheet.xlsx.theme import PALETTE

# Windows hands over an error cell as a number: this one, plus the number that VBA knows it by.
_ERROR_BASE = -2146828288
_ERRORS = {2000: "#NULL!", 2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2036: "#NUM!"}
_STEP, _ROW, _CELL = "\x1d\x1e\x1f"  # as in TurnsheetWriteText
_LONGEST_TEXT = 30_000  # Excel passes a macro at most 32,767 characters in an argument


class ExcelWindow(Window):
    """A workbook in Excel. Windows passes values in macro calls. A Mac cannot: it reads ranges and writes text."""

    _how_to_unprotect = "Unprotect it, under Review."

    def __init__(self, excel: Calls, name: str, place: str = "") -> None:
        """Stand for a workbook. Without its `place`, its file is known only once it has been surveyed."""
        self._excel, self.run, self.name = excel, excel.run, name
        self._locate(place)
        self._book_named = cache(lambda name: excel.app.books[name])  # finding it is a call into Excel
        self._date1904 = False
        self._written_sheets: dict[str, None] = {}
        self._moment = ""
        self._calculates_by_itself = False
        self._seen: LastSeen | None = None

    def _locate(self, place: str) -> None:
        """Find the workbook's file. Excel knows one in OneDrive or SharePoint only by its web address."""
        self.in_the_cloud = "://" in place
        self.path = _synced_file(place) if self.in_the_cloud else Path(place) if Path(place).is_absolute() else None

    def survey(self) -> tuple[list[list[str]], str]:
        """Return a line for each table and each part of the selection, and the list separator."""
        first, *lines = [line.split("\t") for line in self.run("TurnsheetSurvey", self.name).splitlines()]
        _, place, date1904, read_only, separator, self._moment, manual = first
        self._locate(place)
        self._date1904, self.read_only = date1904 == "1", read_only == "1"
        self._calculates_by_itself = manual == "0"
        return lines, separator

    def read(self, tables: Collection[str]) -> Snapshot:
        lines, separator = self.survey()
        self._last_rows = {line[1]: int(line[2]) for line in lines if line[0] == "sheet"}
        found = {line[1]: line[2:] for line in lines if line[0] == "table"}
        every_table = [Area.at(sheet, reference) for sheet, reference, *_ in found.values()]
        named = {line[1].removeprefix(NAME_PREFIX): line[2:] for line in lines if line[0] == "name"}
        found |= named
        areas, reaches, totals, with_formulas = {}, {}, [], []
        for theirs, name in our_names(found, tables).items():
            sheet, reference, has_totals, last_row, _, has_formula = found[theirs]
            area = Area.at(sheet, reference)
            areas[name] = area._replace(bottom=area.bottom - int(has_totals))
            reaches[name] = reach(name, areas[name], int(last_row))
            if has_totals == "1":
                totals.append(name)
            if has_formula == "1" and name not in named:
                with_formulas.append(name)
        self._protected = {sheet for sheet, *_, protected, _ in found.values() if protected == "1"}
        kept = kept_cells.read(self.home) if self.may_recall else None
        kept_cells.forget(self.home)  # so that a click that fails half way leaves none that are wrong
        if kept and kept.is_of(self._moment, tables) and kept.snapshot.areas == areas:
            self.has_recalled, cells = True, kept.cells_now(self._values)
        else:
            self.has_recalled, cells = False, cut(reaches, self._values(around(reaches.values())))
        parts = (line[1:] for line in lines if line[0] == "rows")
        selection = [
            Area(sheet, int(row), int(left), int(row), int(right))
            for sheet, left, right, *rows in parts
            for row in rows
        ]
        snapshot = Snapshot(
            areas,
            cells,
            selection,
            totals,
            separator,
            with_formulas,
            journal=journal.open_rows(self.home),
            every_table=every_table,
            spoiled=[name for name in named if name in tables and named[name][-1] == "1"],
            named={name: Area.at(sheet, reference) for name, (sheet, reference, *_) in named.items()},
        )
        self._seen = LastSeen(self._moment, frozenset(tables), snapshot)
        return snapshot

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        self.run("TurnsheetDefine", self.name, _spelled(area), table, filtered)

    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]:
        if not areas:
            return {}
        places = "\n".join(map(_spelled, areas))
        if not self._excel.mac:
            return dict(zip(areas, map(_grid, self.run("TurnsheetRead", self.name, places)), strict=True))
        errors: list[dict[int, dict[int, str]]] = [{} for _ in areas]
        for line in self.run("TurnsheetErrors", self.name, places).splitlines()[1:]:
            number, row, column, code = map(int, line.split("\t"))
            errors[number].setdefault(row - 1, {})[column - 1] = _error(code)
        return {area: self._read_around(area, its) for area, its in zip(areas, errors, strict=True)}

    def _read_around(self, area: Area, errors: dict[int, dict[int, str]]) -> list[list[Cell]]:
        """Read an area in pieces that hold no error value.

        A Mac's Excel may crash, or drop cells, if AppleScript reads one.
        """
        columns = range(area.right - area.left + 1)
        rows: list[list[Cell]] = []
        for skipped, alike in groupby(range(area.bottom - area.top + 1), lambda row: set(errors.get(row, ()))):
            top = len(rows)
            rows += ([errors.get(row, {}).get(column) for column in columns] for row in alike)
            for run in re.finditer("0+", "".join(str(int(column in skipped)) for column in columns)):
                left, right = area.left + run.start(), area.left + run.end() - 1
                piece = Area(area.sheet, area.top + top, left, area.top + len(rows) - 1, right)
                for row, cells in zip(rows[top:], self._read_range(piece), strict=True):
                    row[run.start() : run.end()] = cells
        return rows

    # Raw values, because each step of xlwings' converters is another call into Excel.
    def _read_range(self, area: Area) -> list[list[Cell]]:
        return _grid(self._excel.ask(lambda: self._range(area).raw_value))

    def _write_range(self, area: Area, values: Sequence[Cells]) -> None:
        self._excel.ask(lambda: setattr(self._range(area), "raw_value", values))

    def _range(self, area: Area) -> Any:
        return self._book_named(self.name).sheets[area.sheet].range(area.reference)

    def _finish(self, save: bool) -> None:
        if save or self._written_sheets or not self._calculates_by_itself:
            self.run("TurnsheetFinish", self.name, save, "\n".join(self._written_sheets))
        kept_cells.keep(self.home, self._seen)

    def _put(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        self._seen = self._seen and self._seen.after(changes)
        blocks = [(change.area.sheet, block) for change in changes for block in change.blocks]
        if not all(map(_is_for_the_screens, changes)):
            self._written_sheets |= dict.fromkeys(change.area.sheet for change in changes)
            blocks = self._prepared(changes, blocks)
        pieces = [
            (block.area(sheet), [[self._written(cell) for cell in row] for row in block.values])
            for sheet, block in blocks
        ]
        if self._excel.mac:
            self._write_as_text(pieces)
        elif pieces:
            steps = [step for area, values in pieces for step in (_spelled(area), values)]
            self.run("TurnsheetWrite", self.name, steps)

    def _prepared(self, changes: Sequence[Change], blocks: list[tuple[str, Block]]) -> list[tuple[str, Block]]:
        """Have Excel grow the tables and mend the inputs. Return the blocks in pieces that it can write."""
        tables = "\n".join(map(_to_prepare, changes))
        places = "\n".join(_spelled(block.area(sheet)) for sheet, block in blocks)
        _, *hidden = self.run("TurnsheetPrepare", self.name, tables, places).splitlines()
        return [
            (sheet, piece)
            for (sheet, block), line in zip(blocks, hidden, strict=True)
            for piece in _shown_and_hidden(block, *line.split("\t"))
        ]

    def _write_as_text(self, pieces: Iterable[tuple[Area, Sequence[Cells]]]) -> None:
        """Write blocks as text, in as few calls as will hold them. One that is too long goes through its range."""
        batch: list[str] = []
        for area, values in pieces:
            text = f"{_spelled(area)}{_STEP}{_ROW.join(_CELL.join(map(_as_text, row)) for row in values)}"
            if batch and sum(map(len, batch)) + len(text) > _LONGEST_TEXT:
                self.run("TurnsheetWriteText", self.name, _STEP.join(batch))
                batch = []
            if len(text) > _LONGEST_TEXT:
                self._write_range(area, values)
            else:
                batch.append(text)
        if batch:
            self.run("TurnsheetWriteText", self.name, _STEP.join(batch))

    def _written(self, cell: Cell) -> Cell:
        if cell is None:
            return ""  # as xlwings sends it: COM would make None a Null
        if isinstance(cell, str):
            return f"'{cell}"  # Excel takes the apostrophe as "this is text", and does not keep it
        if isinstance(cell, bool):
            return cell
        # A number, since a date on its way through COM passes through time zones.
        return float(serial(cell, self._date1904) if isinstance(cell, date) else cell)

    def say(self, message: str, refused: bool = False) -> None:
        self.run("TurnsheetSay", self._last_page(message, refused), refused)

    def ask(self, question: str, suggestion: str) -> str:
        return self.run("TurnsheetAsk", self._last_page(question), suggestion) or ""

    def confirm(self, question: str) -> bool:
        return bool(self.run("TurnsheetConfirm", self._last_page(question)))

    def _last_page(self, message: str, refused: bool = False) -> str:
        """Return the last page of a message that is too long for one dialog, after showing those before it."""
        *earlier, last = pages(message)
        for page in earlier:
            self.run("TurnsheetSay", page, refused)
        return last

    def show_page(self, page: Path) -> bool:
        return super().show_page(page) if self._excel.mac else bool(self.run("TurnsheetShowPage", str(page)))

    def copy_to(self, path: Path) -> None:
        self.run("TurnsheetCopy", self.name, str(path))

    def save_as(self, path: Path) -> None:
        self.run("TurnsheetSaveAs", self.name, str(path))
        self.path, self.name = path, path.name

    def open(self, path: Path) -> None:
        self.run("TurnsheetOpen", str(path))

    def close_afterwards(self) -> None:
        self.run("TurnsheetCloseAfterwards", self.name)

    def turn_to(self, cell: Area) -> None:
        self.run("TurnsheetTurnTo", self.name, cell.sheet, cell.top, cell.left)

    def choose_file(self) -> Path | None:
        chosen = self.run("TurnsheetChooseFile")
        return Path(chosen) if chosen else None


def _synced_file(url: str) -> Path | None:
    try:
        return Path(xlwings.utils.fullname_url_to_local_path(url))
    except (xlwings.XlwingsError, OSError):
        return None


def _spelled(area: Area) -> str:
    return f"{area.sheet}\t{area.reference}"


def _is_for_the_screens(change: Change) -> bool:
    """Tell whether a change is one of a pick's. Its hidden tables have no filter, so it needs only the write."""
    return change.table in (SHOWN.name, SAVED.name) and change.grown == change.area


def _to_prepare(change: Change) -> str:
    """Spell a line for TurnsheetPrepare: a table to grow, or a screen's inputs to mend, with their colour."""
    if not change.on_a_screen:
        return f"{_spelled(change.grown)}\t{change.table}"
    red, green, blue = bytes.fromhex(PALETTE["type here"][1:])
    return f"{_spelled(change.area)}\t\t{red + 256 * green + 65536 * blue}"


def _as_text(written: Cell) -> str:
    if isinstance(written, bool):
        return f"?{written:d}"
    return (written or "_") if isinstance(written, str) else f"#{written}"


def _shown_and_hidden(block: Block, hidden_rows: str, hidden_columns: str) -> Iterator[Block]:
    """Yield a block in pieces that are each all shown or all hidden, given a 0 or a 1 for each row and column.

    Under a filter, Excel writes a range that is partly hidden to its shown cells only, and to the wrong ones.
    """
    for rows, columns in product(_runs(hidden_rows), _runs(hidden_columns)):
        yield Block(block.top + rows.start, block.left + columns.start, [row[columns] for row in block.values[rows]])


def _runs(flags: str) -> list[slice]:
    return [slice(*run.span()) for run in re.finditer("0+|1+", flags)]


def _grid(block: Any) -> list[list[Cell]]:
    rows = block if isinstance(block, list | tuple) else [[block]]  # one cell comes bare
    return [list(map(_read, row)) for row in rows]


def _read(value: object) -> Cell:
    if type(value) is int and value < _ERROR_BASE + 3000:  # Excel's own numbers are never ints
        return _error(value - _ERROR_BASE)
    return plain(value)


def _error(number: int) -> str:
    return _ERRORS.get(number, "#N/A")
