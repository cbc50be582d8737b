"""The hidden files by which Excel and Calc say that they have a workbook open. A crash leaves them behind."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil


def excel_marker(game: Path) -> Path:
    return game.with_name(f"~${game.name}")


def in_use(game: Path) -> Path | None:
    """The marker of a program that has the game open, or may have, given that no Excel on this machine shows it."""
    # Windows would keep us out of the file, if an Excel on another machine had it.
    if os.path.lexists(marker := excel_marker(game)) and not (sys.platform == "win32" and is_unlocked(game)):
        return marker
    if os.path.lexists(marker := game.with_name(f".~lock.{game.name}#")) and not _is_left_by_calc(marker, game):
        return marker
    return None


def is_unlocked(game: Path) -> bool:
    with suppress(OSError), game.open("r+b"):
        return True
    return False


def offices() -> "list[psutil.Process]":
    """The LibreOffices that are running."""
    import psutil  # few commands need it

    found = (each for each in psutil.process_iter(["name", "status"]) if "soffice" in (each.info["name"] or ""))
    return [office for office in found if office.info["status"] != psutil.STATUS_ZOMBIE]


def _is_left_by_calc(marker: Path, game: Path) -> bool:
    """Whether a marker is a leftover: it names this computer, and no Calc here has the workbook's file open."""
    import psutil  # few commands need it

    try:
        _, _, machine, *_ = marker.read_text("utf-8", "replace").split(",")
        if machine.partition(".")[0].casefold() != socket.gethostname().partition(".")[0].casefold():
            return False
        if sys.platform == "win32":
            return is_unlocked(game)
        return not any(Path(file.path) == game for office in offices() for file in office.open_files())
    except (OSError, ValueError, psutil.Error):
        return False
