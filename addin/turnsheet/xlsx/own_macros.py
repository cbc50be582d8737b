"""Gives the workbook the current VBA, and keeps the modules that the player has added."""

import re
import tempfile
from pathlib import Path

from pyopenvba import ExcelFile, VBAModuleKind

from turnsheet.engine.rules import AnyRules
from turnsheet.xlsx import parts
from turnsheet.xlsx.macros import SHEET_EVENTS, game_modules, project
from turnsheet.xlsx.package import MAIN, Link, Package

_PROJECT_LINK = "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
# The events of the workbook and its sheets, as any release has written them.
_OUR_EVENTS = re.compile(
    r"^Private Sub Work(?:book|sheet)_.*\n.*(?:GameOpened|CalcEvent.*|CalcSaved|Turnsheet\w+.*)\s+End Sub", re.MULTILINE
)
_PROCEDURE = re.compile(r"^(?:Private |Public )?(?:Sub|Function|Property \w+) (\w+)", re.MULTILINE)


def carry(package: Package, old_file: bytes | None, rules: AnyRules) -> list[str]:
    """Put in the VBA, with the player's plain modules. Gives a note on each other module that has their code."""
    modules, notes = game_modules(rules), []
    theirs = _modules(old_file) if old_file else []
    for name, kind, code in theirs:
        if kind is VBAModuleKind.standard and name not in modules:
            modules[name] = code
        elif kind is not VBAModuleKind.standard and _PROCEDURE.search(_OUR_EVENTS.sub("", code)):
            notes.append(f"Your VBA in the module {name} could not be carried over. The old file has it.")
    sheets = package.sheets().values()
    for number, part in enumerate(sheets, 1):
        root = package.edit(part)
        if root.find(f"{MAIN}sheetPr") is None:
            root.insert(0, root.makeelement(f"{MAIN}sheetPr"))
        root[0].set("codeName", f"Sheet{number}")
    for properties in package.edit(package.workbook).iter(f"{MAIN}workbookPr"):
        properties.set("codeName", "ThisWorkbook")
    data = project(modules, len(sheets), sheet_code=SHEET_EVENTS)
    if part := next(iter(package.related(package.workbook, "vbaProject").values()), ""):
        package.put(part, data)
    else:
        part = parts.add(package, "xl/vbaProject.bin", data, "application/vnd.ms-office.vbaProject")
        parts.link(package, package.workbook, Link("", _PROJECT_LINK, part))
    package.set_type("application/vnd.ms-excel.sheet.macroEnabled.main+xml")
    return notes


def _modules(workbook: bytes) -> list[tuple[str, VBAModuleKind, str]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "old.xlsm")
        path.write_bytes(workbook)
        with ExcelFile(path) as file:
            return [(each.name, each.kind, each.source) for each in file.vba_project().modules]
