"""Reads the values of a workbook's cells, and finds those that hold formulas."""

import io
import re
import sys
from collections.abc import Iterator, Sequence

from python_calamine import CalamineError, CalamineWorkbook

from turnsheet.tables.host import Area
from turnsheet.tables.values import UNCALCULATED, Cell, plain
from turnsheet.xlsx.package import Package

_FAR_CELL = re.compile(rb'<c r="([A-Z]{3}[0-9]+|[A-Z]+[0-9]{6,})"[^>]*?(?:/>|>.*?</c>)', re.DOTALL)
_FORMULA_CELL = re.compile(rb'<c r="([A-Z]+[0-9]+)"([^>]*)><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v>([^<]*)</v>|<v ?/>)?')
Place = tuple[int, int]  # a row and a column


def read_blocks(package: Package, blocks: Sequence[Area]) -> Iterator[tuple[list[list[Cell]], list[Place]]]:
    """Each block's rows, as far down as the file has any, and where its formulas are. No two are on one sheet."""
    parts, formulas = package.sheets(), []
    copy = None
    for block in blocks:
        xml, found = _for_calamine(before := package.read(parts[block.sheet]), block)
        formulas.append(found)
        if xml != before:
            copy = copy or Package(block.sheet, package.data)
            copy.put(parts[block.sheet], xml)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(copy.packed() if copy else package.data)) as book:
            for block, found in zip(blocks, formulas, strict=True):
                sheet = book.get_sheet_by_name(block.sheet).to_python(skip_empty_area=False)
                rows = sheet[block.top - 1 : block.bottom]
                empty = [None] * (block.right - max(block.left - 1, len(rows[0]) if rows else 0))
                yield [[*map(_cell, row[block.left - 1 : block.right]), *empty] for row in rows], found
    except CalamineError as error:
        raise ValueError(error) from error


def _cell(value: object) -> Cell:
    """Return a plain value. A long log repeats most of its words, and each is kept once."""
    return sys.intern(value) if value and isinstance(value, str) else plain(value)


def _for_calamine(xml: bytes, block: Area) -> tuple[bytes, list[Place]]:
    """A sheet as calamine needs it, and where its formulas are.

    calamine reads an error, and a formula that a script has saved without a result, as an empty cell. It also makes
    room for every cell up to the furthest.
    """
    formulas = []

    def place(cell: re.Match[bytes]) -> Place:
        return Area.at("", cell[1].decode())[1:3]

    def with_a_result(cell: re.Match[bytes]) -> bytes:
        formulas.append(place(cell))
        if cell[3] or b't="str"' in cell[2] or not block.holds(place(cell)):
            return cell[0]
        return b'<c r="%s" t="str"><v>%s</v>' % (cell[1], UNCALCULATED.encode())

    near = _FAR_CELL.sub(lambda cell: cell[0] if block.holds(place(cell)) else b"", xml)
    return _FORMULA_CELL.sub(with_a_result, near).replace(b' t="e"', b' t="str"'), formulas
