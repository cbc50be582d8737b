"""The manifest: a record of all that a build has written into a workbook. Whatever it lacks is the player's.

Workbooks keep these records for good, so a field is never renamed, and a new one needs a default.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.tables.host import Area
from turnsheet.tables.layout import SheetKind
from turnsheet.tables.values import tidy
from turnsheet.xlsx.buttons import macro_of
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.looks import Look, looks_of, style_of
from turnsheet.xlsx.package import LINK_ID, MAIN, Element, Package, TablePart


class Place(NamedTuple):
    sheet: str
    row: int
    column: int


class BuiltCell(NamedTuple):
    """A filled cell outside the tables."""

    row: int
    column: int
    digest: int


class BuiltTable(Struct, frozen=True):
    """A table. Its looks are numbers in the manifest's list of looks."""

    area: Area  # as it was built
    columns: dict[str, list[int]]  # the looks of each column's cells, by its heading
    header_looks: list[int]


class BuiltSheet(Struct, frozen=True, omit_defaults=True):
    name: str  # as it was built
    kind: SheetKind
    design: str = ""  # a hash of its description, which tells whether another build has the same sheet
    tab: str = ""  # its name now. It is empty if the sheet is gone, or is the player's
    cells: list[BuiltCell] = []
    looks: list[int] = []  # of any of its cells
    drawings: list[int] = []  # a digest of each graph or shape that is no button


class Manifest(Struct, frozen=True):
    sheets: list[BuiltSheet]
    tables: dict[str, BuiltTable]
    looks: list[Look]


def describe(package: Package, built: Iterable[BuiltSheet]) -> Manifest:
    """Return the manifest of a workbook that has just been built. `built` has its sheets, with nothing on them."""
    strings, by_style = Strings(package), looks_of(package)
    looks = list(dict.fromkeys(by_style))
    numbers = [looks.index(look) for look in by_style]
    sheets, tables = list[BuiltSheet](), dict[str, BuiltTable]()
    for sheet in built:
        if sheet.kind == "player's":
            sheets.append(sheet)
            continue
        part = package.sheets()[sheet.name]
        root = package.current(part)
        cells = SheetCells(root, strings)
        on_sheet = {key: table for key, table in package.tables.items() if table.area.sheet == sheet.name}
        tables |= {key: _table(package, table, cells, numbers) for key, table in on_sheet.items()}
        loose = [
            BuiltCell(row, column, cell_digest(cell, strings))
            for row, column, cell in cells.filled()
            if not any(table.area.holds((row, column)) for table in on_sheet.values())
        ]
        drawings = [digest for _, _, digest in drawings_on(package, part)]
        used = sorted({numbers[style] for style in _styles_on(root)})
        sheets.append(replace(sheet, tab=sheet.name, cells=loose, looks=used, drawings=drawings))
    return Manifest(sheets, tables, looks)


def _styles_on(sheet: Element) -> set[int]:
    of_columns = {int(column.get("style", 0)) for column in sheet.iter(f"{MAIN}col")}
    return of_columns | set(map(style_of, sheet.iter(f"{MAIN}c", f"{MAIN}row")))


def _table(package: Package, table: TablePart, cells: SheetCells, numbers: list[int]) -> BuiltTable:
    area = table.area
    header, *body = (cells.styles(row, area.left, area.right) for row in range(area.top, area.bottom + 1))
    columns = {
        heading: sorted({numbers[int(styles.get(column, 0))] for styles in body})
        for column, heading in enumerate(column_names(package, table), area.left)
    }
    return BuiltTable(area, columns, sorted({numbers[int(style)] for style in header.values()}))


def column_names(package: Package, table: TablePart) -> list[str]:
    return [column.get("name", "") for column in package.current(table.part).iter(f"{MAIN}tableColumn")]


def cell_digest(cell: Element, strings: Strings) -> int:
    """Return a number for what a cell holds.

    A formula goes by its functions and texts, since its references move and each program spaces it differently.
    """
    if (formula := cell.findtext(f"{MAIN}f")) is not None:
        return _digest("=" + "".join(re.findall(r'"[^"]*"|\w+\(', formula)).upper())
    return _digest(strings.text_of(cell) or cell.findtext(f"{MAIN}v") or "")


def drawings_on(package: Package, sheet: str) -> Iterator[tuple[str, Element, int]]:
    """Yield each of a sheet's graphs, pictures and shapes but our buttons: its part, its anchor and its digest."""
    for part in package.related(sheet, "drawing").values():
        graphs = package.related(part, "chart")
        for anchor in package.current(part):
            if not macro_of(anchor):
                yield part, anchor, _digest(_words_of(package, anchor, graphs))


def _words_of(package: Package, anchor: Element, graphs: Mapping[str, str]) -> str:
    """Return a graph's title or a shape's text, or else its description."""
    texts = list(anchor.iter("{*}t"))
    for graph in anchor.iter("{*}chart"):
        if part := graphs.get(graph.get(LINK_ID, "")):
            texts += package.current(part).findall("{*}chart/{*}title//{*}t")
    descriptions = (each.get("descr", "") for each in anchor.iter("{*}cNvPr"))
    return "".join(text.text or "" for text in texts) or "".join(descriptions)


def _digest(words: str) -> int:
    return zlib.crc32(tidy(words).encode())


def split_reference(reference: str) -> tuple[str, str]:
    """Return the sheet of a reference such as 'Turn track'!A1, or '' if it names none, and the rest."""
    found = re.fullmatch(r"(?:'((?:[^']|'')+)'|([^'!#\[(\"]+))!(.*)", reference)
    if not found:
        return "", reference
    return (found[1] or "").replace("''", "'") or found[2], found[3]


def quoted_sheet(name: str) -> str:
    return "'" + name.replace("'", "''") + "'"
