"""Puts the bridge into the player's LibreOffice, and checks each link from a button to Turnsheet."""

import ast
import os
import re
import shutil
import sys
from importlib import resources
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from turnsheet import files
from turnsheet.errors import Refusal, listed
from turnsheet.hosts import registry
from turnsheet.hosts.check import Check, try_python

BRIDGE = "turnsheet_bridge.py"
_INSTALL = "Run 'turnsheet install --calc', and start LibreOffice again."
_ALLOW = (
    "In LibreOffice, open Tools > Options > LibreOffice > Security > Macro Security > Trusted Sources, "
    "and add the folder that holds your games under Trusted File Locations. Then open the game again."
)
_PYTHON_LINE = re.compile(r"^PYTHON = (.*)$", re.MULTILINE)
_OOR = "{http://openoffice.org/2001/registry}"
_LEVELS = {"0": "Low", "1": "Medium", "2": "High", "3": "Very High"}


def profile() -> Path:
    """The user's LibreOffice settings. Every version since 4 keeps them in a folder called 4."""
    if sys.platform == "win32":
        base = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming") / "LibreOffice"
    elif sys.platform == "darwin":
        base = Path.home() / "Library/Application Support/LibreOffice"
    else:
        base = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "libreoffice"
    return base / "4/user"


def bridge_path() -> Path:
    return profile() / "Scripts/python" / BRIDGE


def bridge_source(python: str) -> str:
    source = (resources.files("turnsheet.hosts.calc") / "bridge.py").read_text(encoding="utf-8")
    return _PYTHON_LINE.sub(lambda _: f"PYTHON = {python!a}", source, count=1)


def program() -> Path | None:
    """LibreOffice's own `soffice`. A Snap or a Flatpak does not count: its sandbox hides this Python."""
    places: list[str | Path | None]
    if sys.platform == "win32":  # not by the PATH, since Windows looks in the current folder first
        roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
        places = [registry.program("soffice.exe"), *(f"{root}/LibreOffice/program/soffice.exe" for root in roots)]
    elif sys.platform == "darwin":
        places = [f"{root}/Applications/LibreOffice.app/Contents/MacOS/soffice" for root in ("", Path.home())]
    else:
        places = [shutil.which("soffice"), shutil.which("libreoffice")]
        places += sorted(Path("/opt").glob("libreoffice*/program/soffice"), reverse=True)
    found = (Path(place).resolve() for place in places if place)
    return next((path for path in found if path.is_file() and path.stem == "soffice"), None)


def is_set_up() -> bool:
    return bridge_path().is_file()


def install() -> list[str]:
    files.replace(bridge_path(), bridge_source(sys.executable).encode())
    lines = [f"Installed the bridge for LibreOffice Calc: {bridge_path()}"]
    lines += [f"{check.name}: {check.found}. {check.mend}" for check in (*_office(), _security()) if not check.ok]
    return [*lines, "If LibreOffice was already running, close it and start it again from the desktop."]


def uninstall() -> list[str]:
    if not is_set_up():
        return []
    try:
        bridge_path().unlink()
    except OSError as error:
        raise Refusal(f"Could not remove {bridge_path()}: {error.strerror}.") from error
    return [f"Removed the bridge for LibreOffice Calc: {bridge_path()}"]


def checks() -> list[Check]:
    return [*_office(), *_bridge(), _security()]


def _office() -> list[Check]:
    soffice = program()
    if soffice is None:
        mend = "Install it from libreoffice.org or your system's packages. A Snap or Flatpak cannot start Turnsheet."
        return [Check("LibreOffice", False, "not found", mend)]
    folders = (soffice.parent, soffice.parent.parent / "Resources")  # the second is a Mac's
    provider = next((path for folder in folders if (path := folder / "pythonscript.py").is_file()), None)
    mend = "Install LibreOffice's Python scripting: on Debian and Ubuntu, libreoffice-script-provider-python."
    return [
        Check("LibreOffice", True, str(soffice)),
        Check("Calc's script provider", bool(provider), str(provider or "not found"), "" if provider else mend),
    ]


def _bridge() -> list[Check]:
    name = "Calc's bridge"
    try:
        source = bridge_path().read_text(encoding="utf-8")
        python = str(ast.literal_eval(_PYTHON_LINE.findall(source)[0]))
    except FileNotFoundError:
        return [Check(name, False, "not installed", _INSTALL)]
    except (OSError, ValueError, SyntaxError, IndexError):
        return [Check(name, False, f"{bridge_path()} is damaged", _INSTALL)]
    if source != bridge_source(python):
        return [Check(name, False, f"{bridge_path()} is from another version of Turnsheet", _INSTALL)]
    runs, said = try_python(python, "import turnsheet.from_calc")
    return [
        Check(name, True, str(bridge_path())),
        Check("The bridge's Python", runs, python if runs else said, _INSTALL),
    ]


def _security() -> Check:
    name, settings = "Calc's macro security", _settings()
    scripting, vba = "/org.openoffice.Office.Common/Security/Scripting", "/org.openoffice.Office.Calc/Filter/Import/VBA"
    if settings.get(f"{scripting}/DisableMacrosExecution") == ["true"]:
        mend = "Set DisableMacrosExecution to false, under Tools > Options > Advanced > Open Expert Configuration."
        return Check(name, False, "all macros are turned off", mend)
    if ["false"] in (settings.get(f"{vba}/{option}") for option in ("Load", "Executable", "Save")):
        mend = "Tick the three Excel boxes under Tools > Options > Load/Save > VBA Properties."
        return Check(name, False, "Calc is set not to load, run or keep a workbook's VBA", mend)
    level = _LEVELS.get("".join(settings.get(f"{scripting}/MacroSecurityLevel", [])), "High")
    if level == "Low":
        return Check(name, True, "Low, so the macros of every file run")
    if level == "Medium":
        return Check(name, True, "Medium, so click Enable Macros when you open a game")
    if trusted := [unquote(url).removeprefix("file://") for url in settings.get(f"{scripting}/SecureURL", [])]:
        return Check(name, True, f"{level}, so keep your games in {listed(trusted)}")
    return Check(name, False, f"{level} with no trusted folder, so a game's buttons will not run", _ALLOW)


def _settings() -> dict[str, list[str]]:
    """What the user has changed from LibreOffice's defaults, by path. This file is only ever read."""
    try:
        data = (profile() / "registrymodifications.xcu").read_bytes()
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except (OSError, etree.XMLSyntaxError):
        return {}
    return {
        f"{item.get(f'{_OOR}path')}/{setting.get(f'{_OOR}name')}": [
            words for part in setting.itertext() if (words := str(part).strip())
        ]
        for item in root.findall("item")
        for setting in item.findall("prop")
    }
