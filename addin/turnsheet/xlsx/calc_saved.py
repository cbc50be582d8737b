"""Mends a workbook that Calc has saved.

Calc drops the buttons' macros and the sheets' code names, and 26.8 gives each graph a style that is not valid.
"""

import os
from pathlib import Path

from turnsheet.errors import Refusal
from turnsheet.saves import files
from turnsheet.xlsx import buttons, lost_macros
from turnsheet.xlsx.package import MAIN, Element, Package, readable

_BY_CALC = f"{MAIN}fileVersion[@appName='Calc']"


def mend_open_file(path: Path) -> bool:
    """Mend the file that Calc has just saved, and still has open. False if Calc keeps others out, as on Windows."""
    if path.suffix.lower() != ".xlsm":
        return True
    try:
        with readable(path.name):
            package = Package(path.name, files.read_limited(path))
            if not any([lost_macros.put_back(package, path), mend(package)]):
                return True
        saved = path.stat()
        files.replace(path, package.packed(), wait=0)
    except Refusal:
        return False
    # Or Calc's next save would ask about "changes by others".
    os.utime(path, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    return True


def needs_mending(package: Package) -> bool:
    by_calc = package.current(package.workbook).find(_BY_CALC) is not None
    return by_calc and (buttons.any_in(package) or lost_macros.has_macros(package))


def mend(package: Package) -> bool:
    """Mend the buttons, code names and graphs. Gives whether there was need."""
    if not needs_mending(package):
        return False
    for graph in (part for part in package.names if part.startswith("xl/charts/chart")):
        package.drop(graph, "chartStyle")
        package.drop(graph, "chartColorStyle")
    _name(package.edit(package.workbook).find(f"{MAIN}workbookPr"), "ThisWorkbook")
    for number, part in enumerate(package.related(package.workbook, "worksheet").values(), 1):
        _name(package.edit(part).find(f"{MAIN}sheetPr"), f"Sheet{number}")
        _show_headings(package.edit(part))
    buttons.give_macros(package)
    for version in package.edit(package.workbook).findall(_BY_CALC):  # so that it is mended once
        package.edit(package.workbook).remove(version)
    return True


def _name(properties: Element | None, code_name: str) -> None:
    if properties is not None and not properties.get("codeName"):
        properties.set("codeName", code_name)


def _show_headings(sheet: Element) -> None:
    """Show the row numbers and column letters unless it is a screen. Calc saves one setting for all sheets."""
    is_a_screen = sheet.find(f"{MAIN}sheetProtection") is not None
    for view in sheet.iterfind(f"{MAIN}sheetViews/{MAIN}sheetView"):
        view.set("showRowColHeaders", "0" if is_a_screen else "1")
