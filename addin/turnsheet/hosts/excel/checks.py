"""The doctor's checks of each link from a button in Excel to Python."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from pyopenvba import ExcelFile

from turnsheet.hosts import registry
from turnsheet.hosts.check import Check, try_python
from turnsheet.hosts.excel import addin
from turnsheet.hosts.excel import install as excel
from turnsheet.saves import files

_AGAIN = "Close Excel, and run 'turnsheet install'."
_AS_A_BUTTON = "import turnsheet.from_excel, turnsheet.udfs, xlwings; print(xlwings.__version__)"
_WHICH_PYTHON = "import sys, sysconfig; print(sysconfig.get_platform(), sys.base_prefix)"
_WITHOUT_IT = "Clicks work without it, but each starts Python again, and the workbook answers the formulas."
_OTHER_PYTHON = (
    "install Python from python.org with its 'Windows installer (64-bit)', uninstall the other one, delete the "
    ".turnsheet folder in your home folder, and double-click Turnsheet's Start file."
)


def checks() -> Iterator[Check]:
    if not excel.system():
        yield Check("Excel", False, "it does not run on this system", "Run 'turnsheet install --calc' for LibreOffice.")
        return
    path = excel.add_in_path()
    try:
        with ExcelFile(path) as file:
            modules = file.vba_modules()
        interpreter = addin.interpreter_in(path.read_bytes())
    except Exception:  # whatever is wrong with the file, the cure is the same
        yield Check("Add-in", False, f"{path} is {'damaged' if os.path.lexists(path) else 'missing'}", _AGAIN)
        return
    yield Check("Add-in", True, str(path))
    theirs = re.search(r'XLWINGS_VERSION As String = "([^"]*)"', modules.get("xlwings", ""))
    built_with = theirs[1] if theirs else "unknown"
    current = all(
        modules.get(name, "").replace("\r\n", "\n").strip().endswith(code.strip())
        for name, code in addin.own_modules().items()
    )
    yield Check("Add-in's macros", current, "those of this Turnsheet" if current else "of another Turnsheet", _AGAIN)
    runs, said = try_python(interpreter, _AS_A_BUTTON)
    yield Check("Add-in's Python", runs, interpreter if runs else said, _AGAIN)
    if runs:
        yield Check("xlwings", said == built_with, f"{said} in Python, {built_with} in the add-in", _AGAIN)
    if excel.system() == "macOS":
        yield Check("xlwings' AppleScript", excel.script_path().exists(), str(excel.script_path()), _AGAIN)
        return
    platform, _, home = try_python(interpreter, _WHICH_PYTHON)[1].partition(" ")
    yield _library(interpreter, built_with, platform)
    yield _server(home)
    blocked = registry.macros_are_off()
    yield Check(
        "Macro settings",
        not blocked,
        "all macros are disabled without asking" if blocked else "Excel may run macros, or ask first",
        "In Excel, under File, Options, Trust Center, Macro Settings, choose to disable them with notification.",
    )


def _library(interpreter: str, version: str, platform: str) -> Check:
    name = "xlwings' DLL"
    for folder in Path(interpreter).parents[:2]:  # the two in which xlwings' VBA looks
        if any(folder.glob(f"xlwings??-{version}.dll")):
            return Check(name, True, str(folder))
    if platform == "win-arm64":
        found = "xlwings has none for an ARM64 Python"
        mend = f"For faster clicks, use an x64 Python, which also runs on ARM: {_OTHER_PYTHON}"
    else:
        found, mend = "it is not beside the add-in's Python", "For faster clicks, double-click Turnsheet's Start file."
    return Check(name, False, found, f"{_WITHOUT_IT} {mend}", needed=False)


def _server(python_home: str) -> Check:
    name, store = "xlwings' server", "WindowsApps"  # the folder of all that comes from the Microsoft Store
    if store in python_home:
        found, mend = "Excel cannot reach a Python from the Microsoft Store", _OTHER_PYTHON
    elif store in str(excel.program()):
        found, mend = "an Excel from the Microsoft Store cannot reach it", "install Office from office.com instead."
    elif files.unreached_marker().exists():
        found, mend = "Excel could not reach it last time", "start Excel again, and not as an administrator."
    else:
        return Check(name, True, "nothing is known to stand in its way")
    return Check(name, False, found, f"{_WITHOUT_IT} For faster clicks, {mend}", needed=False)
