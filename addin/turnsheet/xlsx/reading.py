"""Reads the values of a workbook's cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook

from turnsheet.tables.host import Area
from turnsheet.tables.values import Cell, plain
from turnsheet.xlsx.package import CONTENT_TYPES, MAIN, Element, Package, links_of

Rows = list[list[Cell]]
_FAR_CELL = re.compile(rb'r="(?:[A-Z]{3}|[A-Z]+[0-9]{6})')


def read_blocks(package: Package, blocks: Sequence[Area]) -> Iterator[Rows]:
    """calamine is ten times as fast as openpyxl. But it reads an error as empty, and takes a whole sheet at once."""
    parts = package.sheets()
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(package.data)) as book:
            for block in blocks:
                if b't="e"' in (xml := package.read(parts[block.sheet])) or _FAR_CELL.search(xml):
                    yield _streamed(package, block)
                    continue
                rows = book.get_sheet_by_name(block.sheet).to_python(skip_empty_area=False)[
                    block.top - 1 : block.bottom
                ]
                empty = [None] * (block.right - max(block.left - 1, len(rows[0]) if rows else 0))
                yield [[*map(plain, row[block.left - 1 : block.right]), *empty] for row in rows]
    except CalamineError as error:
        raise ValueError(error) from error


def _streamed(package: Package, block: Area) -> Rows:
    """Row by row, and no further than the block."""
    import openpyxl  # slow to import, and most commands never need it

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about what saving would lose, and this never saves
        lean = _values_only(package, [block.sheet])
        with closing(openpyxl.load_workbook(lean, read_only=True, data_only=True)) as book:
            rows = book[block.sheet].iter_rows(block.top, block.bottom, block.left, block.right, values_only=True)
            return [list(map(plain, row)) for row in rows]


def _values_only(package: Package, sheets: Collection[str]) -> io.BytesIO:
    """A workbook of just these sheets, with no names and no looks. openpyxl gives up at a flaw in any of the rest."""
    workbook = _only(package.xml(package.workbook), "workbookPr", "sheets")
    for listing in workbook.iter(f"{MAIN}sheets"):
        listing[:] = [sheet for sheet in listing if sheet.get("name") in sheets]
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as lean:
        lean.writestr(package.workbook, etree.tostring(workbook))
        for part in package.related(package.workbook, "styles").values():
            styles = _only(package.xml(part), "numFmts", "cellXfs")  # which tell a date from a number
            for style in styles.iter(f"{MAIN}xf"):
                number_format = style.get("numFmtId", "0")
                style.clear()
                style.set("numFmtId", number_format)
            lean.writestr(part, etree.tostring(styles))
        kept = [part for name, part in package.sheets().items() if name in sheets]
        strings = package.related(package.workbook, "sharedStrings").values()
        for part in (CONTENT_TYPES, links_of(package.workbook), *strings, *kept):
            lean.writestr(part, package.read(part))
    return out


def _only(root: Element, *tags: str) -> Element:
    root[:] = [child for child in root if child.tag in {f"{MAIN}{tag}" for tag in tags}]
    return root
