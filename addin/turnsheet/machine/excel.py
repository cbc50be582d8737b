"""Installs the add-in on Windows and macOS, and checks each link from a button to Python."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from pyopenvba import ExcelFile

from turnsheet import files
from turnsheet.builder import addin
from turnsheet.core.errors import Refusal
from turnsheet.machine.check import Check, try_python

_AGAIN = "Close Excel, and run 'turnsheet install'."
_AS_A_BUTTON = "import turnsheet.hosts.excel, turnsheet.udfs, xlwings; print(xlwings.__version__)"


def system() -> str:
    """'Windows', 'macOS', or '' where there is no Excel."""
    return {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "")


def add_in_path() -> Path:
    """In Excel's start-up folder, which it trusts and loads by itself."""
    if system() == "Windows":
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
        return Path(roaming, "Microsoft", "Excel", "XLSTART", addin.NAME)
    office = Path.home() / "Library" / "Group Containers" / "UBF8T346G9.Office"
    return office / "User Content.localized" / "Startup.localized" / "Excel" / addin.NAME


def _script_name() -> str:
    return f"xlwings-{version('xlwings')}.applescript"


def _script_path() -> Path:
    return Path.home() / "Library" / "Application Scripts" / "com.microsoft.Excel" / _script_name()


def _launcher() -> Path:
    return Path.home() / ".turnsheet" / "python"


def build_into(folder: Path) -> list[str]:
    files.replace(folder / addin.NAME, addin.build(sys.executable))
    return [f"Built {folder / addin.NAME}, for {sys.executable}"]


def install() -> list[str]:
    if not system():
        raise Refusal(
            "Excel runs on Windows and macOS only. Use 'turnsheet install --calc' for LibreOffice, "
            "or 'turnsheet install --to FOLDER' to only build the add-in."
        )
    interpreter = sys.executable
    if system() == "macOS":
        files.replace(_script_path(), (addin.xlwings_folder() / _script_name()).read_bytes())
        if shlex.quote(interpreter) != interpreter:
            # xlwings' AppleScript does not quote the path. A link would lose the virtual environment.
            files.replace(_launcher(), f'#!/bin/sh\nexec {shlex.quote(interpreter)} "$@"\n'.encode())
            _launcher().chmod(0o755)
            interpreter = str(_launcher())
    files.replace(add_in_path(), addin.build(interpreter))
    return [f"Installed {add_in_path()}", "Quit Excel if it is running. It has a Turnsheet tab when it next starts."]


def uninstall() -> list[str]:
    """xlwings' AppleScript stays, since other add-ins may use it."""
    found = [path for path in (add_in_path(), _launcher()) if system() and path.exists()]
    for path in found:
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"Could not remove {path}: {error.strerror}. Close Excel, and try again.") from error
    return [f"Removed {path}" for path in found]


def checks() -> list[Check]:
    return list(_links())


def _links() -> Iterator[Check]:
    if not system():
        yield Check("Excel", False, "it does not run on this system", "Run 'turnsheet install --calc' for LibreOffice.")
        return
    path = add_in_path()
    try:
        with ExcelFile(path) as file:
            modules = file.vba_modules()
        interpreter = addin.interpreter_in(path.read_bytes())
    except Exception:  # whatever is wrong with the file, the cure is the same
        yield Check("Add-in", False, f"{path} is {'damaged' if path.exists() else 'missing'}", _AGAIN)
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
    if system() == "macOS":
        yield Check("xlwings' AppleScript", _script_path().exists(), str(_script_path()), _AGAIN)
        return
    folders = Path(interpreter).parents[:2]  # the two in which xlwings' VBA looks
    libraries = [dll for folder in folders for dll in folder.glob(f"xlwings??-{built_with}.dll")]
    yield Check(
        "xlwings' DLL",
        bool(libraries),
        str(libraries[0].parent) if libraries else "it is not beside the add-in's Python",
        "Install Turnsheet into a virtual environment, as the README shows, and run 'turnsheet install' from there.",
    )
    blocked = _macros_are_off()
    yield Check(
        "Macro settings",
        not blocked,
        "all macros are disabled without asking" if blocked else "Excel may run macros, or ask first",
        "In Excel, under File, Options, Trust Center, Macro Settings, choose to disable them with notification.",
    )


def _macros_are_off() -> bool:
    if sys.platform == "win32":
        import winreg

        for root in (r"Software\Policies", "Software"):  # a policy outranks the user's choice
            try:
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{root}\Microsoft\Office\16.0\Excel\Security") as key:
                    return winreg.QueryValueEx(key, "VBAWarnings")[0] in (3, 4)
            except OSError:
                continue
    return False
