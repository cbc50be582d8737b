"""The sheets of an xls file."""

import io
from itertools import pairwise

import xlrd

from turnsheet.exchange.workbooks.looks import Looks, with_marks
from turnsheet.tables.outside import OutsideSheet
from turnsheet.tables.values import Cell, plain

_RAISED = 1  # a font's escapement


def sheets(data: bytes) -> list[OutsideSheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    return [_sheet(book, sheet) for sheet in book]


def _sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> OutsideSheet:
    looks = Looks(bool(sheet.sheet_visible))
    looks.merged = [((top, left), (under - 1, beside - 1)) for top, under, left, beside in sheet.merged_cells]
    looks.hidden_rows = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
    rows = list(sheet.get_rows())
    for at, cell in (((top, left), cell) for top, row in enumerate(rows) for left, cell in enumerate(row)):
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            form = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            usual = "d mmm y" if cell.ctype == xlrd.XL_CELL_DATE else ""
            looks.note_number(at, cell.value, form or usual, bool(book.datemode))
        elif runs := sheet.rich_text_runlist_map.get(at):
            starts = [(0, False), *((start, book.font_list[font].escapement == _RAISED) for start, font in runs)]
            pieces = pairwise([*starts, (len(cell.value), False)])
            looks.shown[at] = with_marks((cell.value[start:end], raised) for (start, raised), (end, _) in pieces)
    return looks.sheet(sheet.name, [list(map(_value, row)) for row in rows], bool(sheet.visibility))


def _value(cell: xlrd.sheet.Cell) -> Cell:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    return plain(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
