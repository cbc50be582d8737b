"""The workbook that is being upgraded, and which of its sheets and tables are Turnsheet's."""

import re

from msgspec.structs import replace

from turnsheet.engine.opening import Opened
from turnsheet.migrate import released
from turnsheet.tables.host import our_names
from turnsheet.xlsx import manifest_names
from turnsheet.xlsx.build import LONG_TABLES
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.looks import Look, looks_of
from turnsheet.xlsx.manifest import BuiltSheet, Manifest, column_names
from turnsheet.xlsx.package import Package, TablePart
from turnsheet.xlsx.parts import define_table

_CELL = re.compile(rb'<c r="([A-Z]+)[0-9]+"(?: s="([0-9]+)")?')


class OldWorkbook:
    def __init__(self, package: Package, game: Opened, todays: Manifest) -> None:
        """Read an old workbook.

        `todays` only stands in for the manifest of one that had a manifest, and has lost it.
        """
        self.package = package
        snapshot = game.book.snapshot
        for lost in snapshot.lost:
            define_table(package, lost, snapshot.areas[lost], snapshot.cells[lost][0], False)
        self.strings = Strings(package)
        self.looks = looks_of(package)
        self.named_areas = {name: named.area for name, named in package.named.items()}

        stored = manifest_names.load(package)
        if stored:
            self.manifest = stored
        elif game.stamp.build:
            self.manifest = replace(todays, sheets=[replace(sheet, design="") for sheet in todays.sheets])
        else:
            self.manifest = released.as_released(package, game.rules.name)
        spellings = our_names(package.tables, self.manifest.tables)
        self.tables = {ours: package.tables[spelled] for spelled, ours in spellings.items()}
        # The long tables that hold nothing of the player's. Their rows are left unparsed, to spare memory.
        self.plain_tables = [name for name in LONG_TABLES if name in self.tables and self._is_plain(name)]
        for name in self.plain_tables:
            _drop_inner_rows(package, self.tables[name])
        if not stored:
            self.manifest = released.located(self.manifest, package, self.strings)

        self.sheets = self._our_sheets()  # by the name that each has now
        self.parts = {tab: part for tab, part in package.sheets().items() if tab in self.sheets}
        self.own_parts = {tab: part for tab, part in package.sheets().items() if tab not in self.sheets}
        self.cells = {tab: SheetCells(package.edit(part), self.strings) for tab, part in self.parts.items()}

    def built_looks(self, numbers: list[int]) -> list[Look]:
        return [self.manifest.looks[number] for number in numbers]

    def own_tables(self) -> dict[str, TablePart]:
        ours = {table.part for table in self.tables.values()}
        return {name: table for name, table in self.package.tables.items() if table.part not in ours}

    def _our_sheets(self) -> dict[str, BuiltSheet]:
        sheets = {sheet.tab: sheet for sheet in self.manifest.sheets if sheet.tab}
        lost = {sheet.name: sheet for sheet in self.manifest.sheets if not sheet.tab}
        for name, table in self.tables.items():
            if (tab := table.area.sheet) not in sheets:  # a script has renamed the sheet, or the table has been moved
                built = lost.pop(self.manifest.tables[name].area.sheet, BuiltSheet("", "list"))
                sheets[tab] = replace(built, tab=tab)
        return sheets

    def _is_plain(self, name: str) -> bool:
        """Return whether a long table's inner rows have no formula, no colour and no cell but Turnsheet's."""
        table, built = self.tables[name], self.manifest.tables[name]
        if table.area.left != 1 or column_names(self.package, table) != list(built.columns):
            return False
        data = self.package.read(table.sheet_part)
        first, last = _inner_rows(data, table)
        if not 0 < first < last or re.compile(rb"<f[ >]").search(data, first, last):
            return False
        columns = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", built.columns.values(), strict=False))
        return all(
            letters.decode() in columns
            and self.looks[int(style or 0)] in (Look(), *self.built_looks(columns[letters.decode()]))
            for letters, style in {cell.groups() for cell in _CELL.finditer(data, first, last)}
        )


def _inner_rows(data: bytes, table: TablePart) -> tuple[int, int]:
    """Return where a table's second row starts in its sheet's XML, and where its last does."""
    return data.find(b'<row r="%d"' % (table.area.top + 2)), data.find(b'<row r="%d"' % table.area.bottom)


def _drop_inner_rows(package: Package, table: TablePart) -> None:
    data = package.read(table.sheet_part)
    first, last = _inner_rows(data, table)
    package.put(table.sheet_part, data[:first] + data[last:])
