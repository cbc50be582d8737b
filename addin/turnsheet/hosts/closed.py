"""A game in a file that no program has open. openpyxl reads it, and only the changed cells are rewritten."""

import os
import re
import stat
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from turnsheet import backups, files
from turnsheet.errors import Damaged, Refusal
from turnsheet.tables.host import SEARCHED_COLUMNS, Area, Change, Snapshot, around, cut, our_names, reach
from turnsheet.tables.table import Cells
from turnsheet.tables.values import UNCALCULATED, plain
from turnsheet.xlsx import calc_saved
from turnsheet.xlsx.new_table import define_table
from turnsheet.xlsx.package import Package, readable
from turnsheet.xlsx.patch import apply_changes
from turnsheet.xlsx.reading import cell_values

LAST_ROW = 1_048_576
# Parsing the sheet a second time, for its formulas, would double the time of a command.
_FORMULA_CELL = re.compile(rb'<c r="([A-Z]+[0-9]+)"([^>]*)><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v>([^<]*))?')


class ClosedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._data = b""
        self._defined: list[tuple[str, Area, Cells, bool]] = []
        self._date1904 = False

    def read(self, tables: Collection[str]) -> Snapshot:
        self._data = files.read_limited(self._path)
        blocks: dict[Area, Sequence[Cells]] = {}
        formulas: dict[str, dict[tuple[int, int], bool]] = {}
        with readable(self._path.name):
            package = Package(self._path.name, self._data)
            if b"opendocument" in self._data[:100]:  # such a file starts by naming its type
                raise Refusal(saved_as_ods(self._path.name))
            found = package.tables
            parts = {ours: found[name] for name, ours in our_names(found, tables).items()}
            areas = {name: part.area for name, part in parts.items()}
            reaches = {name: reach(name, area, LAST_ROW) for name, area in areas.items()}
            for sheet, part in {table.area.sheet: table.sheet_part for table in parts.values()}.items():
                formulas[sheet] = _formulas(package.read(part))
            if reaches:
                with cell_values(package, formulas) as book:
                    self._date1904 = book.epoch.year == 1904
                    for block, least in zip(around(reaches.values()), around(areas.values()), strict=True):
                        blocks[block] = _values(book[block.sheet], block, least.bottom, formulas[block.sheet])
        return Snapshot(
            areas,
            cut(reaches, blocks),
            totals=[name for name, part in parts.items() if part.totals],
            with_formulas=[name for name, area in areas.items() if any(map(area.holds, formulas[area.sheet]))],
        )

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        package, found = Package(self._path.name, self._data), {}
        for name in (name for name in package.sheets() if sheets is None or name in sheets):
            # One of the player's own sheets may be past reading.
            with suppress(Damaged), readable(name), cell_values(package, [name]) as book:
                self._date1904, formulas = book.epoch.year == 1904, _formulas(package.read(package.sheets()[name]))
                found[name] = _values(book[name], Area(name, 1, 1, rows, SEARCHED_COLUMNS), 1, formulas)
        return found

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        self._defined.append((table, area, header, filtered))

    def write(self, changes: Sequence[Change], save: bool, turn_ended: int | None = None) -> None:
        """A closed file is always saved: there is nowhere else to keep the click."""
        with readable(self._path.name):
            package = Package(self._path.name, self._data)
            if not calc_saved.mend(package) and not changes and not self._defined:
                return
        if not os.access(self._path, os.W_OK) or not self._path.stat().st_mode & stat.S_IWUSR:
            raise Refusal(f"{self._path} is read-only. Allow writing to it, or play on a copy.")
        with readable(self._path.name):
            while self._defined:
                define_table(package, *self._defined.pop())
            theirs = {name.lower(): part for name, part in package.tables.items()}
            apply_changes(package, [(theirs[change.table.lower()], change) for change in changes], self._date1904)
            data = package.packed()
        if files.read_limited(self._path) != self._data:
            raise Refusal(f"Another program saved {self._path.name} during this command. Run it again.")
        backups.keep(self._path, self._data, turn_ended)
        files.replace(self._path, data)


def saved_as_ods(name: str) -> str:
    return (
        f"{name} is in Calc's own format, in which a game cannot be played. Nothing is lost. In Calc, choose File, "
        "Save As, and the type Excel 2007-365 (.xlsx). 'turnsheet rescue THAT.xlsx NEW.xlsm' then makes the game again."
    )


def _formulas(sheet: bytes) -> dict[tuple[int, int], bool]:
    """Whether each formula has a stored result, by row and column. A file that a script has saved has none."""
    found = _FORMULA_CELL.findall(sheet) if b"<f" in sheet else ()
    return {
        Area.at("", reference.decode())[1:3]: bool(result) or b't="str"' in attributes
        for reference, attributes, result in found
    }


def _values(sheet: Any, block: Area, least_bottom: int, formulas: Mapping[tuple[int, int], bool]) -> list[Cells]:
    """openpyxl stops at the last row that the file has, and a table may end in rows that it has not."""
    found = sheet.iter_rows(block.top, block.bottom, block.left, block.right, values_only=True)
    rows = [[plain(value) for value in row] for row in found]
    for (row, column), stored in formulas.items():
        if not stored and block.holds((row, column)):
            rows[row - block.top][column - block.left] = UNCALCULATED
    return [*rows, *[[None] * (block.right - block.left + 1)] * (least_bottom - block.top + 1 - len(rows))]
