"""The cells that the player has pasted for the Import button."""

from typing import NamedTuple

from turnsheet.exchange.incoming import csv_file
from turnsheet.tables import limits
from turnsheet.tables.host import Block, Change, Host
from turnsheet.tables.outside import OutsideFile, OutsideSheet
from turnsheet.tables.shared import PASTED
from turnsheet.tables.values import is_blank

_NAME = "the paste area"


class Pasted(NamedTuple):
    file: OutsideFile
    emptying: Change  # so that the next paste does not land among these cells


def pasted_into(host: Host) -> Pasted | None:
    snapshot = host.read([PASTED.name])
    if PASTED.name not in snapshot.areas:
        return None
    area, rows = snapshot.areas[PASTED.name], snapshot.cells[PASTED.name][1:]
    used = [(index, place) for index, row in enumerate(rows) for place, cell in enumerate(row) if not is_blank(cell)]
    if not used:
        return None
    height, width = (max(each) + 1 for each in zip(*used, strict=True))
    cells = [row[:width] for row in rows[:height]]
    sheet = OutsideSheet(area.sheet, cells, top=area.top + 1, left=area.left)
    if width == 1:  # lines of text, which the spreadsheet has not cut into columns
        (lines,) = csv_file(_NAME, "\n".join(str(cell or "") for (cell,) in cells), limits.UNITS).sheets
        sheet = OutsideSheet(area.sheet, text=lines.text, top=sheet.top, left=sheet.left)
    emptied = Block(area.top + 1, area.left, [[None] * width] * height)
    return Pasted(OutsideFile(_NAME, [sheet]), Change(PASTED.name, area, area.bottom, [emptied]))
