"""A game that is open in Excel, through xlwings and the add-in's vba/AddInTables.bas."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

import xlwings

from turnsheet.buttons import click
from turnsheet.core.dates import serial
from turnsheet.core.errors import Refusal
from turnsheet.core.host import Area, Change, Snapshot, around, cut, our_names, reach
from turnsheet.core.tables import Cells
from turnsheet.core.values import Cell, plain
from turnsheet.hosts.open_window import OpenWindow

ADD_IN = "turnsheet.xlam"
# Windows hands over an error cell as a number: this one, plus the number that VBA knows it by.
_ERROR_BASE = -2146828288
_ERRORS = {2000: "#NULL!", 2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2036: "#NUM!"}


def clicked(button: str) -> None:
    """What the add-in runs for a button."""
    window = ExcelWindow(xlwings.Book.caller())
    with suppress(Refusal):  # Excel has stopped answering, so there is nobody to tell
        try:
            click(window, button)
        finally:
            window.run("TurnsheetDone")


def showing(path: Path) -> "ExcelWindow | None":
    """The Excel window that has this file open. A workbook in the cloud is matched by its name."""
    apps: Any = xlwings.apps if xlwings.engines.active else ()
    for app in apps:
        for book in app.books:
            if book.name.casefold() == path.name.casefold():
                window = ExcelWindow(book)
                window.survey()
                if window.path is None or window.path.resolve() == path:
                    return window
    return None


class ExcelWindow(OpenWindow):
    """On Windows the values travel inside the macro calls. A Mac cannot pass arrays, and uses ranges."""

    _how_to_unprotect = "Unprotect it, under Review."

    def __init__(self, book: xlwings.Book) -> None:
        self._book = book
        self._app = book.app
        self._mac = on_mac()
        self.name = book.name
        self._date1904 = False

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
        with self._asking():
            answer = self._app.macro(f"'{ADD_IN}'!{macro}")(*args)
        if isinstance(answer, str) and answer.startswith("error\t"):
            raise Refusal(f"Excel reported: {answer.partition(chr(9))[2].rstrip('.')}.")
        return answer

    def survey(self) -> tuple[list[list[str]], str]:
        """A line for each table and one for the selection, and the list separator."""
        first, *lines = [line.split("\t") for line in self.run("TurnsheetSurvey", self.name).splitlines()]
        _, place, date1904, read_only, separator = first
        self.path = Path(place) if "://" not in place and Path(place).is_absolute() else None
        self._date1904, self._read_only = date1904 == "1", read_only == "1"
        return lines, separator

    def read(self, tables: Collection[str]) -> Snapshot:
        lines, separator = self.survey()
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
        selection = [(line[1], int(row)) for line in lines if line[0] == "rows" for row in line[2:]]
        return Snapshot(areas, cells, selection, totals, separator, with_formulas)

    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]:
        # A table has two rows or more, so these are always rows of cells. Raw values, because each step
        # of xlwings' converters is another call into Excel, and they turn an error into an empty cell.
        if self._mac or not areas:
            with self._asking():
                blocks = [self._range(area).raw_value for area in areas]
        else:
            places = "\n".join(f"{area.sheet}\t{area.reference}" for area in areas)
            blocks = self.run("TurnsheetRead", self.name, places)
        return {area: [list(map(_read, row)) for row in rows] for area, rows in zip(areas, blocks, strict=True)}

    def _finish(self, save: bool) -> None:
        self.run("TurnsheetFinish", self.name, save)

    def _put(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        opening = [f"open\t{c.area.sheet}\t{c.table}\t{c.grown.reference}" for c in changes]
        closing = [f"close\t{sheet}" for sheet in dict.fromkeys(change.area.sheet for change in changes)]
        blocks = [
            (block.area(change.area.sheet), [[self._written(cell) for cell in row] for row in block.values])
            for change in changes
            for block in change.blocks
        ]
        if self._mac:
            self.run("TurnsheetWrite", self.name, "\n".join(opening))
            try:
                with self._asking():
                    for area, values in blocks:
                        self._range(area).raw_value = values
            finally:
                self.run("TurnsheetWrite", self.name, "\n".join(closing))
            return
        puts = [step for area, values in blocks for step in (f"put\t{area.sheet}\t{area.reference}", values)]
        try:
            self.run("TurnsheetWrite", self.name, [*opening, *puts, *closing])
        except Refusal:
            self.run("TurnsheetWrite", self.name, closing)
            raise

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

    def choose_file(self) -> Path | None:
        chosen = self.run("TurnsheetChooseFile")
        return Path(chosen) if chosen else None


def on_mac() -> bool:
    return sys.platform == "darwin"


def _read(value: object) -> Cell:
    if type(value) is int and value < _ERROR_BASE + 3000:  # Excel's own numbers are never ints
        return _ERRORS.get(value - _ERROR_BASE, "#N/A")
    return "#N/A" if type(value).__name__ == "Keyword" else plain(value)  # AppleScript's "missing value"
