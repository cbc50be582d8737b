"""The sheets of an xls file."""

import io
from itertools import pairwise

import xlrd

from turnsheet.exchange.workbooks.looks import Looks, Run
from turnsheet.importing.outside import OutsideSheet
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
        own_font = book.xf_list[cell.xf_index].font_index
        if runs := sheet.rich_text_runlist_map.get(at):
            pieces = pairwise([(0, own_font), *runs, (len(cell.value), own_font)])
            looks.note_text(
                at, [_run(cell.value[start:end], book.font_list[font]) for (start, font), (end, _) in pieces]
            )
        elif book.font_list[own_font].struck_out:
            looks.struck.add(at)
    return looks.sheet(sheet.name, [list(map(_value, row)) for row in rows], bool(sheet.visibility))


def _run(words: str, font: xlrd.formatting.Font) -> Run:
    return Run(words, font.escapement == _RAISED, bool(font.struck_out))


def _value(cell: xlrd.sheet.Cell) -> Cell:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    return plain(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
