"""Edits to a workbook file, as a player's other programs make them."""

import csv
import zipfile
from contextlib import contextmanager

import openpyxl
from openpyxl.worksheet.merge import MergedCellRange
from openxml_audit import OpenXmlValidator

from tests.support.players import Player
from tests.support.table_faults import table_faults
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables.host import Area

# On loading, openpyxl gives each cell of a merged range its borders, which takes most of its time on a screen.
MergedCellRange.format = lambda merged: None


@contextmanager
def workbook(path):
    book = openpyxl.load_workbook(path, keep_vba=True)
    # openpyxl never closes its copy of the file, which then warns if its buffer is collected first.
    with book.vba_archive:
        yield book
        for sheet in book:
            _name_the_columns(sheet)
        book.save(path)


def _name_the_columns(sheet):
    """In Excel a column's name follows its heading, and a heading that is emptied gets one."""
    for table in sheet.tables.values():
        area = Area.at(sheet.title, table.ref)
        for place, column in enumerate(table.tableColumns):
            heading = sheet.cell(area.top, area.left + place)
            column.name = heading.value = f"Column{place + 1}" if heading.value is None else str(heading.value)


def insert(sheet, rows=0, columns=0, at=1):
    """Insert whole rows or columns and move the tables with them, as Excel does and openpyxl does not."""
    sheet.insert_rows(at, rows) if rows else sheet.insert_cols(at, columns)
    for table in sheet.tables.values():
        area = Area.at(sheet.title, table.ref)
        first, last, by = ("top", "bottom", rows) if rows else ("left", "right", columns)
        area = area._replace(**{end: getattr(area, end) + by for end in (first, last) if getattr(area, end) >= at})
        table.ref = area.reference
        if table.autoFilter:
            table.autoFilter.ref = table.ref
        if columns and area.left < at <= area.right:
            sheet.cell(area.top, at, "Mine")
            table.tableColumns.insert(at - area.left, openpyxl.worksheet.table.TableColumn(id=99, name="Mine"))


def parts(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def repack(path, content):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in content.items():
            file.writestr(name, data)


def findings(path):
    return [str(error) for error in OpenXmlValidator().validate(path).errors] + table_faults(path)


def on_disk(path, game="pls"):
    return Player(ClosedFile(path), game)


def csv_rows(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **options))
