"""The sheet Carried over, which keeps and names whatever of the player's has no place on the new sheets."""

from collections.abc import Collection, Iterator, Sequence

from turnsheet.errors import listed
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.own_formulas import Loss
from turnsheet.migrate.sheets.sheet_list import free_name
from turnsheet.tables.host import Area
from turnsheet.tables.table import address, column_letters
from turnsheet.xlsx import parts
from turnsheet.xlsx.cells import SheetCells
from turnsheet.xlsx.manifest import Place
from turnsheet.xlsx.package import MAIN

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_WIDTHS = '<col min="1" max="1" width="48" customWidth="1"/><col min="2" max="3" width="32" customWidth="1"/>'
_EMPTY_SHEET = f'<worksheet xmlns="{MAIN[1:-1]}"><cols>{_WIDTHS}</cols><sheetData/></worksheet>'
_MOST_TOLD = 4  # a message box is short


class CarriedOver:
    """Column A says where each thing was. The sheet is made when the first thing is put on it."""

    def __init__(self, moves: Moves, taken_names: Collection[str]) -> None:
        self._moves, self._old, self._new = moves, moves.old, moves.new
        self.name = free_name("Carried over", taken_names)
        self._next_row = 1
        self._kept: list[str] = []  # as the player is told of them

    def make_room(self, block: Sequence[Place]) -> dict[Place, Place]:
        """Return a place for each cell of a block, which keeps its shape."""
        area = area_around(block)
        top = self._rows(area.bottom - area.top + 1)
        by_row: dict[int, list[Place]] = {}
        for place in block:
            by_row.setdefault(place.row, []).append(place)
        for row, places in by_row.items():
            table = self._moves.table_at(places[0]) or self._moves.table_left_of(places[0])
            row_name = f" ({name})" if table and (name := table.row_name(row)) else ""
            self._write(top + row - area.top, 1, f"Was in {_spelled(area_around(places))}{row_name}")
        self._kept.append(_spelled(area))
        self._moves.carried_blocks.append(area)
        return {place: Place(self.name, top + place.row - area.top, 2 + place.column - area.left) for place in block}

    def make_room_for_a_drawing(self, sheet: str, rows: int) -> Place:
        top = self._rows(rows)
        self._write(top, 1, f"Was on the sheet '{sheet}'")
        self._kept.append(f"a drawing on '{sheet}'")
        return Place(self.name, top, 2)

    def list_losses(self, losses: Sequence[Loss]) -> None:
        if not losses:
            return
        lines = [
            ("Formula to check", "It was", "Why"),
            *((each.holder, f"={each.formula}", each.finding) for each in losses),
        ]
        for row, line in enumerate(lines, self._rows(len(lines))):
            for column, words in enumerate(line, 1):
                self._write(row, column, words)

    def notes(self) -> list[str]:
        if not self._kept:
            return []
        more = [f"{len(self._kept) - _MOST_TOLD} more"] if len(self._kept) > _MOST_TOLD else []
        named = listed([*self._kept[:_MOST_TOLD], *more], "and")
        return [f"Some things of yours have no place on the new sheets: {named}. They are on the sheet '{self.name}'."]

    def _rows(self, count: int) -> int:
        """Return the first of so many free rows. An empty one follows them."""
        if self.name not in self._new.parts:
            part = parts.add(self._old.package, "xl/worksheets/sheet1.xml", _EMPTY_SHEET.encode(), _SHEET_TYPE)
            self._new.parts[self.name] = part
            self._new.cells[self.name] = SheetCells(self._old.package.edit(part), self._old.strings)
        top, self._next_row = self._next_row, self._next_row + count + 1
        return top

    def _write(self, row: int, column: int, words: str) -> None:
        self._old.strings.fill(self._new.cells[self.name].cell(row, column), words)


def blocks_of(places: Collection[Place]) -> Iterator[list[Place]]:
    """Yield the cells in groups that touch each other, in the order of their first cells."""
    waiting = set(places)
    for start in sorted(places):
        if start not in waiting:
            continue
        waiting.remove(start)
        block = [start]
        for sheet, row, column in block:  # it grows as it is read
            around = {Place(sheet, row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            block += around & waiting
            waiting -= around
        yield sorted(block)


def area_around(places: Sequence[Place]) -> Area:
    rows, columns = [place.row for place in places], [place.column for place in places]
    return Area(places[0].sheet, min(rows), min(columns), max(rows), max(columns))


def _spelled(area: Area) -> str:
    first = address(area.sheet, area.top, area.left)
    if (area.top, area.left) == (area.bottom, area.right):
        return first
    return f"{first}:{column_letters(area.right)}{area.bottom}"
