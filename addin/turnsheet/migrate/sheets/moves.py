"""Where each cell of an old sheet is on the new ones.

A cell goes by its identity alone: its table, row and column, or its form and label. An empty cell or one of the
player's also has one if it stands to the right of a table's row, or on a sheet on which nothing has moved. Any other
has no new place.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from turnsheet.migrate.sheets.new_sheets import NewSheets
from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.migrate.sheets.table_moves import TableMove
from turnsheet.tables.host import Area
from turnsheet.xlsx.manifest import BuiltCell, BuiltSheet, Place


class Moves:
    def __init__(
        self, old: OldWorkbook, new: NewSheets, tables: Iterable[TableMove], inputs: Mapping[Place, Place]
    ) -> None:
        self.old, self.new = old, new
        self.inputs = inputs  # where each entry of a form is on the new screens
        self.tables = {table.name: table for table in tables}
        self.tables_on: dict[str, list[TableMove]] = defaultdict(list)
        for table in self.tables.values():
            self.tables_on[table.old.sheet].append(table)
        # The new sheet of the same name as each old one was built with, if there is one.
        self.heirs = {tab: sheet.name for tab, sheet in old.sheets.items() if sheet.name in new.sheets}
        self.unmoved = {tab for tab in self.heirs if self._is_unmoved(tab)}
        self.own_cells: dict[Place, Place] = {}  # where each of the player's has gone, unless with its table
        self.carried_blocks: list[Area] = []  # the old areas that the sheet Carried over has whole
        self._built = {Place(tab, *cell[:2]): cell for tab, sheet in old.sheets.items() for cell in sheet.cells}

    def of(self, place: Place) -> Place | None:
        """Return the cell that a reference to this one must read from now on."""
        if place in self.inputs:
            return self.inputs[place]
        if table := self.table_at(place):
            return table.new_place(place) or self.own_cells.get(place)
        if place in self.own_cells:
            return self.own_cells[place]
        if built := self._built.get(place):
            return self._same_built_cell(place.sheet, built)
        return self.at_its_address(place) or self.beside_its_row(place)

    def home_of(self, place: Place) -> Place | None:
        """Return the cell on which the player's colour, comment or picture belongs, unless it is closed to those."""
        new = self.of(place)
        if new is None or new.sheet not in self.new.sheets:
            return new
        return new if self.new.takes_own_things(new.sheet) or place in self.inputs else None

    def table_at(self, place: Place) -> TableMove | None:
        return next((table for table in self.tables_on[place.sheet] if table.holds(place)), None)

    def table_left_of(self, place: Place) -> TableMove | None:
        """Return the table that has this cell's row, with no other table between the two."""
        level = [
            table
            for table in self.tables_on[place.sheet]
            if table.old.top <= place.row <= table.old.bottom and table.old.right < place.column
        ]
        return max(level, key=lambda table: table.old.right, default=None)

    def at_its_address(self, place: Place) -> Place | None:
        if place.sheet not in self.unmoved:
            return None
        new = place._replace(sheet=self.heirs[place.sheet])
        return new if self.new.is_free(new) else None

    def beside_its_row(self, place: Place) -> Place | None:
        table = self.table_left_of(place)
        if not table or not table.new or place.row not in table.rows:
            return None
        new = Place(table.new.sheet, table.rows[place.row], place.column - table.old.right + table.new.right)
        return new if self.new.takes_own_things(new.sheet) and self.new.is_free(new) else None

    def _same_built_cell(self, tab: str, cell: BuiltCell) -> Place | None:
        if tab in self.unmoved and cell in self.new.sheets[self.heirs[tab]].cells:
            return Place(self.heirs[tab], cell.row, cell.column)
        return None

    def _is_the_same_screen(self, tab: str, heir: BuiltSheet) -> bool:
        labels = {cell for cell in self.old.sheets[tab].cells if Place(tab, cell.row, cell.column) not in self.inputs}
        return heir.name in self.new.unchanged and labels.issubset(heir.cells)

    def _is_unmoved(self, tab: str) -> bool:
        """Return whether an address on this sheet means the same on its heir."""
        heir = self.new.sheets[self.heirs[tab]]
        if heir.kind != "list" and not self._is_the_same_screen(tab, heir):
            return False
        return all(
            table.new
            and (table.new.sheet, table.new.left) == (heir.name, table.old.left)
            and all(was == now for was, now in table.rows.items())
            for table in self.tables_on[tab]
        )
