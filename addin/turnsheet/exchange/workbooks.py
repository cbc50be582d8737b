"""Reads the sheets of an xlsx, xls or ods file. xlrd reads an xls file, and calamine the others."""

import io
from collections import defaultdict
from collections.abc import Iterable

import xlrd
from msgspec import Struct, field
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from turnsheet.tables import limits
from turnsheet.tables.outside import OutsideSheet
from turnsheet.tables.values import UNCALCULATED, Cell, plain
from turnsheet.xlsx.package import Element, Package, readable

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ODS_SETTING = "{urn:oasis:names:tc:opendocument:xmlns:config:1.0}name"
_MOST_ROWS = 2 * limits.TABLE_ROWS
Place = tuple[int, int]  # a row and a column, from 0


class _Unreported(Struct):
    """What calamine does not tell of a sheet."""

    in_front: bool = False
    too_large: bool = False  # calamine makes room for every cell up to the furthest
    hidden_rows: set[int] = field(default_factory=set)
    errors: dict[Place, str] = field(default_factory=dict)  # it reads these cells as empty
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # for ods


def read_sheets(name: str, data: bytes, notes: list[str]) -> list[OutsideSheet]:
    sheets = []
    with readable(name, CalamineError, xlrd.XLRDError, xlrd.compdoc.CompDocError):
        if not data.startswith(b"PK"):
            book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
            return [_xls_sheet(sheet) for sheet in book]
        package = Package(name, data)
        unreported = _of_ods(package) if "content.xml" in package.names else _of_xlsx(package)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                more, hidden = unreported[about.name], about.visible != SheetVisibleEnum.Visible
                if more.too_large:
                    notes.append(f"{about.name} was not read, since it has a cell too far down or to the right.")
                elif about.typ == SheetTypeEnum.WorkSheet:
                    cells = _cells(book.get_sheet_by_name(about.name), more)
                    hidden_rows = frozenset(more.hidden_rows)
                    sheets.append(OutsideSheet(about.name, cells, "", more.in_front, hidden, hidden_rows))
    return sheets


def _cells(sheet: CalamineSheet, more: _Unreported) -> list[list[Cell]]:
    cells = [list(map(plain, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), error in more.errors.items():
        if row < len(cells) and column < len(cells[row]):
            cells[row][column] = error
    return _unmerged(cells, sheet.merged_cell_ranges or more.merged)


def _unmerged(cells: list[list[Cell]], merged: Iterable[tuple[Place, Place]]) -> list[list[Cell]]:
    """Puts a cell that is merged downwards into each of its rows."""
    for (top, left), (bottom, _) in merged:
        for under in cells[top + 1 : bottom + 1]:
            under[left : left + 1] = cells[top][left : left + 1]
    return cells


def _of_xlsx(package: Package) -> dict[str, _Unreported]:
    """What calamine does not tell of each sheet. Tags match in any namespace, since Strict files have their own."""
    found: dict[str, _Unreported] = defaultdict(_Unreported)
    workbook, parts = package.xml(package.workbook), package.related(package.workbook, "worksheet")
    front = next((int(view.get("activeTab", 0)) for view in workbook.iter("{*}workbookView")), 0)
    for place, sheet in enumerate(workbook.iter("{*}sheet")):
        more = found[sheet.get("name", "")]
        more.in_front = place == front
        for part in (parts[str(link)] for key, link in sheet.items() if str(key).endswith("}id") and link in parts):
            for number, row in enumerate(package.xml(part).iter("{*}row"), 1):
                _note_xlsx_row(more, row, int(row.get("r", number)))
    return found


def _note_xlsx_row(more: _Unreported, row: Element, number: int) -> None:
    if row.get("hidden") in ("1", "true"):
        more.hidden_rows.add(number)
    for place, cell in enumerate(row):
        if len(cell):
            at = xl_cell_to_rowcol(cell.get("r")) if cell.get("r") else (number - 1, place)
            more.too_large |= at[0] > _MOST_ROWS or at[1] > limits.TABLE_COLUMNS
            value = cell.findtext("{*}v")
            if cell.get("t") == "e":
                more.errors[at] = value or "#VALUE!"
            elif not value and cell.get("t") != "str" and cell.find("{*}f") is not None:
                more.errors[at] = UNCALCULATED


def _xls_sheet(sheet: xlrd.sheet.Sheet) -> OutsideSheet:
    def value(cell: xlrd.sheet.Cell) -> Cell:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return plain(xlrd.xldate_as_datetime(cell.value, sheet.book.datemode))
        return plain(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    merged = (((top, left), (under - 1, left)) for top, under, left, _ in sheet.merged_cells)
    cells = _unmerged([list(map(value, row)) for row in sheet.get_rows()], merged)
    hidden_rows = frozenset(row + 1 for row, looks in sheet.rowinfo_map.items() if looks.hidden)
    return OutsideSheet(sheet.name, cells, "", bool(sheet.sheet_visible), bool(sheet.visibility), hidden_rows)


def _of_ods(package: Package) -> dict[str, _Unreported]:
    found: dict[str, _Unreported] = defaultdict(_Unreported)
    for setting in package.xml("settings.xml").iter("{*}config-item") if "settings.xml" in package.names else ():
        if setting.get(_ODS_SETTING) == "ActiveTable":
            found[setting.text or ""].in_front = True
    for sheet in package.xml("content.xml").iter(f"{_ODS_TABLE}table"):
        more, top = found[sheet.get(f"{_ODS_TABLE}name", "")], 0
        for row in sheet.iter(f"{_ODS_TABLE}table-row"):
            left, after = 0, top + _ods_count(row, "rows-repeated")
            if row.get(f"{_ODS_TABLE}visibility", "visible") != "visible":
                more.hidden_rows.update(range(top + 1, min(after, _MOST_ROWS) + 1))
            for cell in row:
                more.merged.append(((top, left), (top + _ods_count(cell, "rows-spanned") - 1, left)))
                if cell.get(_ODS_TYPE) == "error":
                    more.errors[top, left] = "#VALUE!"
                left += _ods_count(cell, "columns-repeated")
                more.too_large |= len(cell) > 0 and (after > _MOST_ROWS or left > limits.TABLE_COLUMNS)
            top = after
    return found


def _ods_count(element: Element, what: str) -> int:
    return int(element.get(f"{_ODS_TABLE}number-{what}", 1))
