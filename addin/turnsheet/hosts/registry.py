"""What Windows' registry says of Office. On other systems it says nothing."""

import sys
from contextlib import suppress
from pathlib import Path


def program(name: str) -> Path | None:
    """Where an installed program is, such as excel.exe."""
    key = rf"Software\Microsoft\Windows\CurrentVersion\App Paths\{name}"
    place = _value("HKEY_CURRENT_USER", key, "") or _value("HKEY_LOCAL_MACHINE", key, "")
    return Path(str(place).strip('"')) if place else None


def macros_are_off() -> bool:
    """Whether Excel is set to disable a game's macros without asking. A policy outranks the user's choice."""
    keys = (rf"{root}\Microsoft\Office\16.0\Excel\Security" for root in (r"Software\Policies", "Software"))
    return next(filter(None, (_value("HKEY_CURRENT_USER", key, "VBAWarnings") for key in keys)), None) in (3, 4)


def _value(root: str, key: str, name: str) -> object:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(getattr(winreg, root), key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    return None
