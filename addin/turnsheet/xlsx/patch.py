"""Writes cells straight into a workbook's XML.

Saving through openpyxl would drop text boxes, form controls and the stored results of formulas.
"""

from collections.abc import Sequence

from turnsheet.tables.host import Change
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import MAIN, Package, TablePart
from turnsheet.xlsx.row_heights import RowFitter


def apply_changes(package: Package, changes: Sequence[tuple[TablePart, Change]], date1904: bool) -> None:
    strings = Strings(package)
    sheets: dict[str, SheetCells] = {}
    for table, change in changes:
        if table.sheet_part not in sheets:
            if sum(other.sheet_part == table.sheet_part for other, _ in changes) == 1:
                # The log's old rows, but for its first and last, whose looks are copied.
                untouched = (change.area.top + 2, min([change.area.bottom, *(block.top for block in change.blocks)]))
                package.set_aside(table.sheet_part, *(b'<row r="%d"' % row for row in untouched))
            sheets[table.sheet_part] = SheetCells(package.edit(table.sheet_part), strings, date1904)
        sheet = sheets[table.sheet_part]
        if change.bottom != change.area.bottom:
            root = package.edit(table.part)
            for element in (root, *root.findall(f"{MAIN}autoFilter")):
                element.set("ref", change.grown.reference)
            sheet.grow(change.area, change.bottom)
        for block in change.blocks:
            for row, values in enumerate(block.values, block.top):
                sheet.write(row, block.left, values, like=change.area.top + 1)
    fitter = RowFitter(package)
    for part, sheet in sheets.items():
        fitter.fit(package.edit(part), sheet.written)
    if any(sheet.lost_formula for sheet in sheets.values()):
        # Excel repairs a file whose calculation chain names a cell with no formula, and rebuilds a missing one.
        package.drop(package.workbook, "calcChain")
    for settings in package.edit(package.workbook).iter(f"{MAIN}calcPr"):
        settings.set("fullCalcOnLoad", "1")  # the player's formulas may read what has changed
