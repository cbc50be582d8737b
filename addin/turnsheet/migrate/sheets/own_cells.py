"""Carries the player's own cells and columns from Turnsheet's old sheets to the new ones."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import date

from lxml import etree

from turnsheet.engine.opening import Opened
from turnsheet.migrate.sheets.moves import Moves, Place, TableMove
from turnsheet.migrate.sheets.references import follow_in, unshare_all
from turnsheet.migrate.sheets.retired import RETIRED_COLUMNS
from turnsheet.migrate.sheets.sheet_list import free_name
from turnsheet.migrate.sheets.stock import Stock, words_in
from turnsheet.tables.host import Area
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Table, address
from turnsheet.tables.values import is_blank
from turnsheet.xlsx import parts
from turnsheet.xlsx.build import LONG_TABLES
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import MAIN, Element, Package, TablePart

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_EMPTY_SHEET = f'<worksheet xmlns="{MAIN[1:-1]}"><cols><col min="1" max="2" width="40"/></cols><sheetData/></worksheet>'


class OwnCells:
    """A cell keeps its style and its formula. One whose place is taken now goes to a sheet of its own."""

    def __init__(
        self, package: Package, strings: Strings, stock: Stock, old: Opened, new_sheets: Mapping[str, str]
    ) -> None:
        self._package, self._strings, self._stock, self._book = package, strings, stock, old.book
        self._parts = new_sheets
        self._sheets = {name: SheetCells(package.edit(part), strings) for name, part in new_sheets.items()}
        self._specs = {LOG.name: LOG, **old.rules.tables}
        self._screens = {screen.name for screen in old.rules.screens.all}
        self._hidden = old.rules.hidden_sheets
        self._spare_sheet = free_name("Carried over", [*package.sheets(), *new_sheets])
        self._taken = {
            Place(name, row, column) for name, sheet in self._sheets.items() for row, column, _ in sheet.filled()
        }
        self._areas: list[Area] = []  # of the new tables
        self._dropped: list[Area] = []  # of the old ones' cells, those that have no place now
        self.extra_sheets: dict[str, str] = {}
        self.written_on: set[str] = set()  # the sheets that have got cells of the player's
        self.notes: list[str] = []

    def carry(
        self,
        old_sheets: Mapping[str, str],
        old_tables: Mapping[str, TablePart],
        new_tables: Mapping[str, TablePart],
        sheet_names: Mapping[str, str],
        retired: Sequence[Area],
    ) -> Moves:
        self._areas = [table.area for table in new_tables.values()]
        self._dropped = list(retired)
        by_table = {name: self._table_move(name, old, new_tables[name].area) for name, old in old_tables.items()}
        moves = Moves(sheet_names, list(by_table.values()), dropped=self._dropped, hidden=self._hidden)
        totals = [
            old.area._replace(top=old.area.bottom + 1, bottom=old.area.bottom + 1)
            for old in old_tables.values()
            if old.totals
        ]
        self.notes += [f"Turn the Total Row at {address(*area[:3])} on again, under Table Design." for area in totals]
        found = []
        for sheet, part in old_sheets.items():
            unshare_all(self._package.edit(part), self._strings)
            for row, column, cell in SheetCells(self._package.edit(part), self._strings).filled():
                place = Place(sheet, row, column)
                dropped = any(_holds(area, place) for area in (*totals, *self._dropped))
                if not dropped and self._is_own(place, cell, by_table, moves):
                    found.append((place, cell))
        for place, cell in found:
            self._put(cell, place, moves)
        return moves

    def _table_move(self, name: str, old: TablePart, new: Area) -> TableMove:
        """The player's own columns go to the right of ours, if there is room."""
        spec = self._specs[name]
        table = self._book.table(spec)
        places = {table.position(heading): index for index, heading in enumerate(spec.headings)}
        columns = {table.left + place: new.left + index for place, index in places.items() if place is not None}
        gone = [table.position(heading) for heading in RETIRED_COLUMNS.get(name, ())]
        columns_gone = (table.left + place for place in gone if place is not None)
        self._dropped += [old.area._replace(left=column, right=column) for column in columns_gone]
        headed = [place for place, heading in enumerate(table.header) if not is_blank(heading)]
        own = [place for place in headed if place not in (*places, *gone) and spec is not SAVED]
        room = new._replace(left=new.right + 1, right=new.right + len(own))
        if own and all(map(self._is_free, _places_in(room))):
            columns |= {table.left + place: column for column, place in enumerate(own, room.left)}
            new = new._replace(right=room.right)
            self._areas.append(room)
            self._widen(name, new, [self._package.current(old.part).findall(f"{MAIN}tableColumns/*")[p] for p in own])
        return TableMove(old.area._replace(bottom=table.top + len(table.body)), new, columns)

    def _widen(self, name: str, area: Area, own_columns: list[Element]) -> None:
        tables = map(self._package.edit, self._package.related(self._parts[area.sheet], "table").values())
        table = next(table for table in tables if table.get("displayName") == name)
        for element in (table, *table.findall(f"{MAIN}autoFilter")):
            element.set("ref", area.reference)
        columns = next(table.iter(f"{MAIN}tableColumns"))
        for column in own_columns:
            added = etree.SubElement(columns, column.tag, id=str(len(columns) + 1), name=column.get("name", ""))
            added.extend(each for each in deepcopy(column) if "[" in (each.text or ""))  # its formula, if by names
        columns.set("count", str(len(columns)))

    def _is_own(self, place: Place, cell: Element, by_table: Mapping[str, TableMove], moves: Moves) -> bool:
        """Also finds the cell a place, if it is the player's and has lost its own."""
        for name, move in by_table.items():
            spec = self._specs[name]
            if _holds(move.old, place) and spec is SAVED:  # its columns differ from release to release
                return False
            if _holds(move.old, place) and place.column in move.columns:
                index = move.columns[place.column] - move.new.left
                if index >= len(spec.columns):
                    return True
                return name not in LONG_TABLES and _builder_loses(cell, self._book.table(spec), spec, place, index)
        in_own_column = any(_holds(move.old, place) for move in by_table.values())
        if not in_own_column and self._stock.has(words_in(cell, self._strings)):
            return False
        if in_own_column or not self._is_free(moves.of(place)):
            moves.elsewhere[place] = Place(self._spare_sheet, len(moves.elsewhere) + 1, 2)
        self._taken.add(moves.of(place))
        return True

    def _is_free(self, place: Place) -> bool:
        """The row under a table is not, since a click would take it for one of the table's."""
        if place.sheet in self._screens:
            return False
        on_sheet = place.row >= 1 and place.column >= 1
        under = place._replace(row=place.row - 1)
        return (
            on_sheet and place not in self._taken and not any(_holds(a, place) or _holds(a, under) for a in self._areas)
        )

    def _put(self, cell: Element, old: Place, moves: Moves) -> None:
        new = moves.of(old)
        self.written_on.add(new.sheet)
        if old in moves.elsewhere:
            self._strings.fill(self._spare().cell(new.row, 1), f"Was in {address(*old)}")
        target = self._sheets[new.sheet].cell(new.row, new.column)
        reference = target.get("r", "")
        target.clear()
        target.attrib.update({**{str(key): str(value) for key, value in cell.items()}, "r": reference})
        target.extend(deepcopy(cell))
        follow_in(target, moves, old.sheet, new.sheet)
        for formula in target.iterfind(f"{MAIN}f[@ref]"):  # an array formula, and the cells that it fills
            area = Area.at("", formula.get("ref", ""))
            bottom, right = new.row + area.bottom - area.top, new.column + area.right - area.left
            formula.set("ref", Area("", new.row, new.column, bottom, right).reference)

    def _spare(self) -> SheetCells:
        name = self._spare_sheet
        if name not in self._sheets:
            part = self.extra_sheets[name] = parts.add(
                self._package, "xl/worksheets/sheet1.xml", _EMPTY_SHEET.encode(), _SHEET_TYPE
            )
            self._sheets[name] = SheetCells(self._package.edit(part), self._strings)
            self.notes.append(f"Some cells of yours found no room on the new sheets. They are on the sheet '{name}'.")
        return self._sheets[name]


def _builder_loses(cell: Element, table: Table, spec: TableSpec, place: Place, index: int) -> bool:
    """Whether one of our cells is more than its value: a formula, or a date where none belongs, or the reverse."""
    if place.row == table.top:
        return False
    value = table.body[place.row - table.top - 1][place.column - table.left]
    misread = not isinstance(value, str) and isinstance(value, date) != ("date" in spec.columns[index].kind)
    return misread or cell.find(f"{MAIN}f") is not None


def _holds(area: Area, place: Place) -> bool:
    return area.sheet == place.sheet and area.holds((place.row, place.column))


def _places_in(area: Area) -> Iterator[Place]:
    for row in range(area.top, area.bottom + 1):
        yield from (Place(area.sheet, row, column) for column in range(area.left, area.right + 1))
