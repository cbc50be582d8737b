"""The cells that the player has pasted for the Import button."""

from collections.abc import Iterable

from turnsheet.errors import Damaged
from turnsheet.exchange.incoming import csv_file
from turnsheet.exchange.workbooks import xlsx
from turnsheet.hosts.open_window import Window
from turnsheet.importing.outside import OutsideFile, OutsideSheet, Place
from turnsheet.tables import limits
from turnsheet.tables.host import Area, Block, Change
from turnsheet.tables.shared import PASTED
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, is_blank
from turnsheet.xlsx.package import Package

NAME = "the paste area"


def corner_in(window: Window) -> Area:
    """Return the cell to paste into."""
    if not (area := window.read([PASTED.name]).areas.get(PASTED.name)):
        raise Damaged("This game has lost its paste area. Click Repair to get it back.")
    return Area(area.sheet, area.top + 1, area.left, area.top + 1, area.left)


def pasted_into(window: Window) -> OutsideFile | None:
    if not (found := _pasted_cells(window)):
        return None
    area, cells = found
    struck, rests = _struck_out(window, area)
    cells = [[rests.get((row, at), cell) for at, cell in enumerate(line)] for row, line in enumerate(cells)]
    if len(cells[0]) == 1:  # lines of text, which the spreadsheet has not cut into columns
        cells = list(csv_file(NAME, "\n".join(str(cell or "") for (cell,) in cells), limits.UNITS).sheets[0].cells)
        struck = frozenset((row, at) for row, line in enumerate(cells) for at in range(len(line)) if (row, 0) in struck)
    sheet = OutsideSheet(
        area.sheet, cells, struck=struck, partly_struck=frozenset(rests), top=area.top + 1, left=area.left
    )
    return OutsideFile(NAME, [sheet])


def emptying(window: Window) -> list[Change]:
    """Return what empties the paste area, so that the next paste does not land among these cells."""
    if not (found := _pasted_cells(window)):
        return []
    area, cells = found
    emptied = Block(area.top + 1, area.left, [[None] * len(row) for row in cells])
    return [Change(PASTED.name, area, area.bottom, [emptied])]


def _pasted_cells(window: Window) -> tuple[Area, list[Cells]] | None:
    """Return the paste area and its rows, as far as they are filled."""
    if not (area := window.read([PASTED.name]).areas.get(PASTED.name)):
        return None
    rows = window.cells_under(area)[1:]
    used = [(index, place) for index, row in enumerate(rows) for place, cell in enumerate(row) if not is_blank(cell)]
    if not used:
        return None
    height, width = (max(each) + 1 for each in zip(*used, strict=True))
    return area, [row[:width] for row in rows[:height]]


def _struck_out(window: Window, area: Area) -> tuple[frozenset[Place], dict[Place, Cell]]:
    """Return the pasted cells that are struck out, and what is left of each that is so in part.

    A window gives only values, so this reads a copy of its workbook.
    """
    looks = xlsx.looks(Package(window.name, window.as_on_the_screen()), only=area.sheet)[area.sheet]

    def pasted(places: Iterable[Place]) -> dict[Place, Place]:
        moved = {(row, column): (row - area.top, column - area.left + 1) for row, column in places}
        return {on_sheet: place for on_sheet, place in moved.items() if min(place) >= 0}

    rests = {place: looks.shown[on_sheet] for on_sheet, place in pasted(looks.partly_struck).items()}
    return frozenset(pasted(looks.struck).values()), rests
