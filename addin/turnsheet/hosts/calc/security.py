"""Calc's macro security: what the player has set, and the one folder that Turnsheet adds to it if they agree."""

import os
import sys
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from turnsheet.errors import Refusal, listed
from turnsheet.hosts import owner_files
from turnsheet.hosts.check import Check
from turnsheet.saves import files

_OOR = "{http://openoffice.org/2001/registry}"
_NO_SETTINGS = f'<oor:items xmlns:oor="{_OOR[1:-1]}"/>'.encode()
_SCRIPTING, _VBA = "/org.openoffice.Office.Common/Security/Scripting", "/org.openoffice.Office.Calc/Filter/Import/VBA"
_TRUSTED = "SecureURL"
_LEVELS = {"0": "Low", "1": "Medium", "2": "High", "3": "Very High"}
_ALLOW = (
    "Double-click Turnsheet's Start file, and answer Yes. For another folder, add it in LibreOffice under Tools > "
    "Options > LibreOffice > Security > Macro Security > Trusted Sources > Trusted File Locations."
)


def profile() -> Path:
    """The user's LibreOffice settings. Every version since 4 keeps them in a folder called 4."""
    if sys.platform == "win32":
        base = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming") / "LibreOffice"
    elif sys.platform == "darwin":
        base = Path.home() / "Library/Application Support/LibreOffice"
    else:
        base = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "libreoffice"
    return base / "4/user"


def is_running() -> bool:
    """Whether LibreOffice is running with this profile. It would write its own settings over ours."""
    return (profile().parent / ".lock").exists() and bool(owner_files.offices())


def runs_macros_in(folder: Path) -> bool:
    """Whether Calc runs the macros in a folder, unasked or after a question of its own."""
    place = f"{unquote(folder.as_uri())}/"
    trusted = (f"{unquote(url).rstrip('/')}/" for url in _setting(_SCRIPTING, _TRUSTED))
    return _level() in ("Low", "Medium") or any(map(place.startswith, trusted))


def trust(folder: Path) -> None:
    _set_trusted([*_setting(_SCRIPTING, _TRUSTED), folder.as_uri()])
    files.replace(_receipt(), folder.as_uri().encode())


def distrust() -> list[str]:
    """Takes back what `trust` did, and nothing that the player has set."""
    if not _receipt().is_file():
        return []
    ours = unquote(files.read_limited(_receipt()).decode())
    _set_trusted([url for url in _setting(_SCRIPTING, _TRUSTED) if unquote(url).rstrip("/") != ours])
    _receipt().unlink()
    return [f"LibreOffice no longer trusts {ours.removeprefix('file://')}"]


def check() -> Check:
    name = "Calc's macro security"
    if _setting(_SCRIPTING, "DisableMacrosExecution") == ["true"]:
        mend = "Set DisableMacrosExecution to false, under Tools > Options > Advanced > Open Expert Configuration."
        return Check(name, False, "all macros are turned off", mend)
    if ["false"] in (_setting(_VBA, option) for option in ("Load", "Executable", "Save")):
        mend = "Tick the three Excel boxes under Tools > Options > Load/Save > VBA Properties."
        return Check(name, False, "Calc is set not to load, run or keep a workbook's VBA", mend)
    if (level := _level()) == "Low":
        return Check(name, True, "Low, so the macros of every file run")
    if level == "Medium":
        return Check(name, True, "Medium, so click Enable Macros when you open a game")
    if trusted := [unquote(url).removeprefix("file://") for url in _setting(_SCRIPTING, _TRUSTED)]:
        return Check(name, True, f"{level}, so keep your games in {listed(trusted)}")
    return Check(name, False, f"{level} with no trusted folder, so a game's buttons will not run", _ALLOW)


def _level() -> str:
    return _LEVELS.get("".join(_setting(_SCRIPTING, "MacroSecurityLevel")), "High")


def _receipt() -> Path:
    return files.own_folder() / "trusted-folder.txt"


def _file() -> Path:
    """The file of what the user has changed from LibreOffice's defaults."""
    return profile() / "registrymodifications.xcu"


def _settings() -> etree._Element:
    data = files.read_limited(_file()) if _file().exists() else _NO_SETTINGS
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise Refusal(f"LibreOffice's settings in {_file()} cannot be read. Start it once, and close it.") from error


def _entries(settings: etree._Element, path: str, name: str) -> list[etree._Element]:
    return settings.findall(f"item[@{_OOR}path='{path}']/prop[@{_OOR}name='{name}']")


def _setting(path: str, name: str) -> list[str]:
    try:
        entries = _entries(_settings(), path, name)
    except Refusal:
        return []
    return [words for entry in entries[-1:] for part in entry.itertext() if (words := str(part).strip())]


def _set_trusted(urls: list[str]) -> None:
    if is_running():
        raise Refusal("LibreOffice is running, and would undo a change to its settings. Close it, and try again.")
    settings = _settings()
    if entries := _entries(settings, _SCRIPTING, _TRUSTED):
        entry = entries[-1]
        del entry[:]
    else:
        item = etree.SubElement(settings, "item", {f"{_OOR}path": _SCRIPTING})
        entry = etree.SubElement(item, "prop", {f"{_OOR}name": _TRUSTED, f"{_OOR}op": "fuse"})
    value = etree.SubElement(entry, "value")
    for url in urls:
        etree.SubElement(value, "it").text = url
    files.replace(_file(), etree.tostring(settings, xml_declaration=True, encoding="UTF-8"))
