"""Puts the bridge into the player's LibreOffice, and checks each link from a button to Turnsheet."""

import ast
import os
import re
import shutil
import sys
from importlib import resources
from pathlib import Path

from turnsheet.errors import Refusal
from turnsheet.hosts import registry
from turnsheet.hosts.calc import security
from turnsheet.hosts.calc.security import profile
from turnsheet.hosts.check import Check, try_python
from turnsheet.saves import files

_INSTALL = "Run 'turnsheet install --calc', and start LibreOffice again."
_PYTHON_LINE = re.compile(r"^PYTHON = (.*)$", re.MULTILINE)


def bridge_path() -> Path:
    return profile() / "Scripts/python/turnsheet_bridge.py"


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
    lines += [f"{check.name}: {check.found}. {check.mend}" for check in _office() if not check.ok]
    if security.is_running():
        lines.append("Close LibreOffice, and start it again from the desktop.")
    return lines


def uninstall() -> list[str]:
    lines = security.distrust()
    if not is_set_up():
        return lines
    try:
        bridge_path().unlink()
    except OSError as error:
        raise Refusal(f"Could not remove {bridge_path()}: {error.strerror}.") from error
    return [*lines, f"Removed the bridge for LibreOffice Calc: {bridge_path()}"]


def checks() -> list[Check]:
    return [*_office(), *_bridge(), security.check()]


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
    its_python = Check("The bridge's Python", runs, python if runs else said, _INSTALL)
    return [Check(name, True, str(bridge_path())), its_python]
