"""Reads the values of a workbook's cells."""

import io
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from lxml import etree

from turnsheet.xlsx.package import CONTENT_TYPES, MAIN, Element, Package, links_of

if TYPE_CHECKING:
    import openpyxl


@contextmanager
def cell_values(package: Package, sheets: Collection[str]) -> Iterator["openpyxl.Workbook"]:
    import openpyxl  # slow to import, and a button never needs it

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about what saving would lose, and this never saves
        with closing(openpyxl.load_workbook(_values_only(package, sheets), read_only=True, data_only=True)) as book:
            yield book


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
