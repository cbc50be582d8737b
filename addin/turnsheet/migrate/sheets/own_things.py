"""Finds all that the player has put on the cells of Turnsheet's old sheets: whatever the manifest lacks."""

from collections.abc import Collection, Sequence
from datetime import date

from turnsheet.importing import preview
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.own_formulas import unshare_all
from turnsheet.migrate.sheets.table_moves import TableMove
from turnsheet.tables.host import Area
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import PASTED
from turnsheet.xlsx.looks import Look, style_of
from turnsheet.xlsx.manifest import Place, cell_digest
from turnsheet.xlsx.package import MAIN, Element


class OwnThings:
    def __init__(self, moves: Moves, typed_tables: Collection[str]) -> None:
        """Find the player's things. `typed_tables` are those whose values the new sheets have been built with."""
        self._moves, self._old, self._typed_tables = moves, moves.old, typed_tables
        self.cells: dict[Place, Element] = {}  # whole cells, outside the tables or in the player's own columns
        self.entries: dict[Place, Element] = {}  # what stands in a cell of Turnsheet's, if the build has not taken it
        self.marks: dict[Place, Look] = {}  # the colours and emphases that a cell of Turnsheet's has been given
        self.comments: dict[Place, str] = {}
        for tab, part in self._old.parts.items():
            unshare_all(self._old.package.edit(part), self._old.cells[tab])
            self._find_in_cells(tab)
            self._find_comments(tab, part)

    def _find_in_cells(self, tab: str) -> None:
        sheet = self._old.sheets[tab]
        digests = {(cell.row, cell.column): cell.digest for cell in sheet.cells}
        sheet_looks = self._old.built_looks(sheet.looks)
        for row, column, cell in self._old.cells[tab].every():
            place = Place(tab, row, column)
            table = self._moves.table_at(place)
            if place in self._moves.inputs and not table:
                self._find_in_input(place, cell, sheet_looks)
            elif table and column in table.headings:
                self._find_in_table(table, place, cell)
            elif table and table.new_place(place):
                self.cells[place] = cell
            elif len(cell) and digests.get((row, column)) == cell_digest(cell, self._old.strings):
                self._find_marks(place, cell, sheet_looks)
            elif len(cell) or added_to(sheet_looks, self._old.looks[style_of(cell)]).fill:
                self.cells[place] = cell

    def _find_in_input(self, place: Place, cell: Element, built: Sequence[Look]) -> None:
        self._find_marks(place, cell, built)
        if cell.find(f"{MAIN}f") is not None:  # the build has taken only its result
            self.entries[place] = cell

    def _find_in_table(self, table: TableMove, place: Place, cell: Element) -> None:
        built = self._old.manifest.tables[table.name]
        is_header = place.row == table.old.top
        looks = built.header_looks if is_header else built.columns[table.headings[place.column]]
        self._find_marks(place, cell, self._old.built_looks(looks))
        if len(cell) and not is_header and self._is_more_than_built(table, place, cell):
            self.entries[place] = cell

    def _is_more_than_built(self, table: TableMove, place: Place, cell: Element) -> bool:
        """Return whether a filled cell of Turnsheet's column holds something that the new table would lack."""
        if cell.find(f"{MAIN}f") is not None or table.name in (PASTED.name, preview.ROWS.name, preview.TERMS):
            return True
        if not table.spec:
            return False
        if table.spec.role is Role.VIEW and table.spec.key:  # such a view keeps the rows that the player inserts
            return place.row not in table.rows
        heading = table.headings[place.column]
        if table.name not in self._typed_tables or heading not in table.spec.headings:
            return False
        # A date where none belongs, or the reverse, needs its own number format.
        value = table.cells_of(place.row)[place.column - table.old.left]
        wants_a_date = table.spec.columns[table.spec.headings.index(heading)].kind == "date"
        return not isinstance(value, str) and isinstance(value, date) != wants_a_date

    def _find_marks(self, place: Place, cell: Element, built: Sequence[Look]) -> None:
        if any(mark := added_to(built, self._old.looks[style_of(cell)])):
            self.marks[place] = mark

    def _find_comments(self, tab: str, part: str) -> None:
        for comments in self._old.package.related(part, "comments").values():
            for comment in self._old.package.current(comments).iter(f"{MAIN}comment"):
                place = Place(*Area.at(tab, comment.get("ref", ""))[:3])
                self.comments[place] = "".join(text.text or "" for text in comment.iter(f"{MAIN}t"))


def added_to(built: Sequence[Look], look: Look) -> Look:
    """Return those parts of a look that none of the built looks has."""
    return Look(
        "" if any(look.fill == each.fill for each in built) else look.fill,
        "" if any(look.ink == each.ink for each in built) else look.ink,
        tuple(emphasis for emphasis in look.emphases if not any(emphasis in each.emphases for each in built)),
    )
