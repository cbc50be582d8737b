"""Installs the add-in on Windows and macOS."""

import os
import shlex
import sys
from importlib.metadata import version
from pathlib import Path

import platformdirs

from turnsheet.errors import Refusal
from turnsheet.hosts import registry
from turnsheet.hosts.excel import addin
from turnsheet.saves import files

# A Mac runs a click in the background, so only this script can tell the player that it failed. xlwings puts the
# current folder on Python's path whatever the flags, and only the system can write in /.
_LAUNCHER = """\
#!/bin/sh
cd /
case "$*" in *--from_xl=1*) set -- -m turnsheet.from_mac "$@" ;; esac
{python} -E -P "$@" 2>{log} && exit
case "$*" in *--from_xl=1*) osascript -e {alert} >/dev/null 2>&1 ;; *) cat {log} >&2 ;; esac
exit 1
"""
_ALERT = (
    'display alert "Turnsheet" message "Python did not start, or may not control Excel. Allow that under System '
    'Settings, Privacy & Security, Automation. Or quit Excel, and double-click the Start file of Turnsheet again."'
)


_BROWSE = (
    "If Excel has no Turnsheet tab, choose Tools, Excel Add-ins and Browse there, pick that file, and click OK. Choose "
    "Enable Macros and Grant Access if Excel asks. It then loads the add-in each time that it starts."
)


def system() -> str:
    """'Windows', 'macOS', or '' where there is no Excel."""
    return {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "")


def program() -> Path | None:
    if system() == "macOS":
        places = (Path(root, "Applications", "Microsoft Excel.app") for root in ("/", Path.home()))
        return next((place for place in places if place.is_dir()), None)
    return registry.program("excel.exe")


def add_in_path() -> Path:
    return _to_browse_to() if system() == "macOS" and _to_browse_to().is_file() else _at_start_up()


def _to_browse_to() -> Path:
    """The add-in's place from macOS 27 on, which keeps other programs out of Office's own folders."""
    return files.games_folder() / "Excel add-in" / addin.NAME


def _at_start_up() -> Path:
    """The add-in's place in Excel's start-up folder, which it trusts and loads by itself."""
    if system() == "Windows":
        return platformdirs.user_config_path(roaming=True) / "Microsoft" / "Excel" / "XLSTART" / addin.NAME
    office = Path.home() / "Library" / "Group Containers" / "UBF8T346G9.Office"
    return office / "User Content.localized" / "Startup.localized" / "Excel" / addin.NAME


def script_path() -> Path:
    """Where a Mac's Excel looks for xlwings' AppleScript."""
    scripts = Path.home() / "Library" / "Application Scripts" / "com.microsoft.Excel"
    return scripts / f"xlwings-{version('xlwings')}.applescript"


def _launcher() -> Path:
    return files.own_folder() / "python"


def build_into(folder: Path) -> list[str]:
    files.replace(folder / addin.NAME, addin.build(sys.executable))
    return [f"Built {folder / addin.NAME}, for {sys.executable}"]


def install() -> list[str]:
    if not system():
        raise Refusal(
            "Excel runs on Windows and macOS only. Use 'turnsheet install --calc' for LibreOffice, "
            "or 'turnsheet install --to FOLDER' to only build the add-in."
        )
    path, data = add_in_path(), addin.build(_set_up_mac() if system() == "macOS" else sys.executable)
    try:
        if path.is_file() and files.read_limited(path) == data:  # a running Excel would not let it be replaced
            lines = [f"The add-in is already installed: {path}"]
        else:
            files.replace(path, data)
            lines = [f"Installed {path}", "If Excel was already running, quit it and start it again."]
    except (PermissionError, Refusal) as error:
        if system() != "macOS" or not isinstance(error.__cause__ or error, PermissionError):
            raise
        files.replace(path := _to_browse_to(), data)
        lines = [f"macOS keeps Turnsheet out of Excel's start-up folder, so the add-in is {path}"]
    return [*lines, _BROWSE] if path == _to_browse_to() else lines


def _set_up_mac() -> str:
    """Install the AppleScript and the launcher. Gives the program that the add-in is to start."""
    files.replace(script_path(), (addin.xlwings_folder() / script_path().name).read_bytes())
    words = {"python": sys.executable, "log": files.own_folder() / "last-start.txt", "alert": _ALERT}
    script = _LAUNCHER.format_map({name: shlex.quote(str(word)) for name, word in words.items()})
    files.replace(_launcher(), script.encode())
    _launcher().chmod(0o755)
    return str(_launcher())


def uninstall() -> list[str]:
    """Remove the add-in and its launcher. xlwings' AppleScript stays, since other add-ins may use it."""
    found = [path for path in (add_in_path(), _launcher()) if system() and os.path.lexists(path)]
    for path in found:
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"Could not remove {path}: {error.strerror}. Close Excel, and try again.") from error
    return [f"Removed {path}" for path in found]
