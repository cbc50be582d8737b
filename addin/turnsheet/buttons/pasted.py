"""The cells that the player has pasted for the Import button."""

from typing import NamedTuple

from turnsheet.errors import Damaged
from turnsheet.exchange.incoming import csv_file
from turnsheet.hosts.open_window import Window
from turnsheet.importing.outside import OutsideFile, OutsideSheet
from turnsheet.tables import limits
from turnsheet.tables.host import Area, Block, Change
from turnsheet.tables.shared import PASTED
from turnsheet.tables.values import is_blank

NAME = "the paste area"


class Pasted(NamedTuple):
    file: OutsideFile
    emptying: Change  # so that the next paste does not land among these cells


def corner_in(window: Window) -> Area:
    """Return the cell to paste into."""
    if not (area := window.read([PASTED.name]).areas.get(PASTED.name)):
        raise Damaged("This game has lost its paste area. Click Upgrade, on the Charts sheet, to get it back.")
    return Area(area.sheet, area.top + 1, area.left, area.top + 1, area.left)


def pasted_into(window: Window) -> Pasted | None:
    if not (area := window.read([PASTED.name]).areas.get(PASTED.name)):
        return None
    rows = window.cells_under(area)[1:]
    used = [(index, place) for index, row in enumerate(rows) for place, cell in enumerate(row) if not is_blank(cell)]
    if not used:
        return None
    height, width = (max(each) + 1 for each in zip(*used, strict=True))
    cells = [row[:width] for row in rows[:height]]
    if width == 1:  # lines of text, which the spreadsheet has not cut into columns
        cells = list(csv_file(NAME, "\n".join(str(cell or "") for (cell,) in cells), limits.UNITS).sheets[0].cells)
    sheet = OutsideSheet(area.sheet, cells, top=area.top + 1, left=area.left)
    emptied = Block(area.top + 1, area.left, [[None] * width] * height)
    return Pasted(OutsideFile(NAME, [sheet]), Change(PASTED.name, area, area.bottom, [emptied]))
