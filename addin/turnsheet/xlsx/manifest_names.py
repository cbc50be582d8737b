"""Stores the manifest in hidden workbook names, and reads it back.

Names outlast a deleted sheet, and Find and Replace passes over them. The sheets and the cells are stored as
references, which the spreadsheet itself keeps right when the player renames a sheet, inserts rows or moves cells. No
cell uses these names, so they are never calculated.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

import msgspec
from lxml import etree
from msgspec.structs import replace

from turnsheet.tables.host import Area
from turnsheet.tables.table import column_letters
from turnsheet.xlsx.macros import literal
from turnsheet.xlsx.manifest import BuiltCell, BuiltSheet, Manifest, quoted_sheet, split_reference
from turnsheet.xlsx.package import MAIN, Element, Package

PREFIX = "TurnsheetManifest"
_TEXT, _PLACES = f"{PREFIX}_text_", f"{PREFIX}_places_"
# A formula has at most 8,192 characters and 255 arguments, and a text in it 255 characters.
_TEXT_LENGTH, _TEXTS_IN_A_NAME, _PLACES_IN_A_NAME = 200, 20, 80
_WHOLE_SHEET = "$1:$1048576"
_ARGUMENT = re.compile(r"""(?:"(?:[^"]|"")*"|'(?:[^']|'')*'|[^,'"])+""")
_BEFORE_NAMES = [f"{MAIN}{tag}" for tag in ("sheets", "functionGroups", "externalReferences")]


def store(package: Package, manifest: Manifest) -> None:
    text = msgspec.json.encode(manifest).decode()
    texts = [literal(text[start : start + _TEXT_LENGTH]) for start in range(0, len(text), _TEXT_LENGTH)]
    places = [place for sheet in manifest.sheets if sheet.tab for place in _places(sheet)]
    names = defined_names(package)
    _add_names(names, _TEXT, texts, _TEXTS_IN_A_NAME)
    _add_names(names, _PLACES, places, _PLACES_IN_A_NAME)


def defined_names(package: Package) -> Element:
    """Return the workbook's list of names, to be edited. It gets one if it has none."""
    book = package.edit(package.workbook)
    if (names := book.find(f"{MAIN}definedNames")) is None:
        names = etree.Element(f"{MAIN}definedNames")
        [child for child in book if child.tag in _BEFORE_NAMES][-1].addnext(names)
    return names


def _places(sheet: BuiltSheet) -> list[str]:
    cells = [f"${column_letters(cell.column)}${cell.row}" for cell in sheet.cells]
    return [f"{quoted_sheet(sheet.tab)}!{reference}" for reference in (_WHOLE_SHEET, *cells)]


def _add_names(names: Element, stem: str, arguments: Sequence[str], most: int) -> None:
    for number, start in enumerate(range(0, len(arguments), most), 1):
        name = etree.SubElement(names, f"{MAIN}definedName", name=f"{stem}{number}", hidden="1")
        name.text = f"CHOOSE(1,{','.join(arguments[start : start + most])})"


def load(package: Package) -> Manifest | None:
    """Return the manifest with each sheet and cell where it is now, or None if the workbook has no whole one."""
    text = "".join(piece[1:-1].replace('""', '"') for piece in _arguments(package, _TEXT))
    try:
        manifest = msgspec.json.decode(text, type=Manifest)
    except msgspec.DecodeError:
        return None
    places = list(_arguments(package, _PLACES))
    if len(places) != sum(1 + len(sheet.cells) for sheet in manifest.sheets if sheet.tab):
        return None
    waiting, tabs = iter(places), set(package.sheets())
    return replace(
        manifest, sheets=[_as_now(sheet, waiting, tabs) if sheet.tab else sheet for sheet in manifest.sheets]
    )


def _arguments(package: Package, stem: str) -> Iterator[str]:
    formulas = {
        name.get("name"): name.text or ""
        for name in package.current(package.workbook).iter(f"{MAIN}definedName")
        if name.get("localSheetId") is None  # Excel gives a copied sheet copies of the names
    }
    for number in count(1):
        if (formula := formulas.get(f"{stem}{number}")) is None:
            return
        yield from (argument.strip() for argument in _ARGUMENT.findall(formula.removesuffix(")"))[1:])


def _as_now(sheet: BuiltSheet, places: Iterator[str], tabs: set[str]) -> BuiltSheet:
    """Return the sheet as the next of the `places` have it. A cell that has been deleted is left out."""
    tab, _ = split_reference(next(places))
    cells = []
    for cell in sheet.cells:
        its_tab, reference = split_reference(next(places))
        if its_tab == tab and re.fullmatch(r"\$[A-Z]+\$[0-9]+", reference):
            now = Area.at(tab, reference)
            cells.append(BuiltCell(now.top, now.left, cell.digest))
    return replace(sheet, tab=tab if tab in tabs else "", cells=cells)
