"""Reads the sheets of an xlsx, xls or ods file, each cell as it shows."""

import io

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from turnsheet.exchange.workbooks import ods, xls, xlsx
from turnsheet.importing.outside import OutsideFile
from turnsheet.tables.values import plain
from turnsheet.xlsx.package import Package, readable


def read_workbook(name: str, data: bytes) -> OutsideFile:
    sheets, notes = [], []
    with readable(name, CalamineError, xlrd.XLRDError, xlrd.compdoc.CompDocError):
        if not data.startswith(b"PK"):
            return OutsideFile(name, xls.sheets(data))
        package = Package(name, data)
        looks_of = (ods if "content.xml" in package.names else xlsx).looks(package)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                looks = looks_of[about.name]
                if looks.too_large:
                    notes.append(f"{about.name} was not read, since it has a cell too far down or to the right.")
                elif about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name)
                    looks.merged += sheet.merged_cell_ranges or ()
                    cells = [list(map(plain, row)) for row in sheet.to_python(skip_empty_area=False)]
                    sheets.append(looks.sheet(about.name, cells, about.visible != SheetVisibleEnum.Visible))
    return OutsideFile(name, sheets, notes)
