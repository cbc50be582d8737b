"""`turnsheet start`: from a fresh install to a game on the screen."""

import os
import subprocess
import sys
from pathlib import Path

from turnsheet import new_game
from turnsheet.console import say
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.calc import install as calc
from turnsheet.hosts.excel import install as excel


def start(game: str | None) -> None:
    """Opens the game that was played last, and makes one only if there is none."""
    excel_program, soffice = excel.program(), calc.program()
    program = excel_program or soffice
    if not program:
        raise Refusal(
            "Turnsheet needs a spreadsheet program, and found none. Install desktop Excel for Windows or macOS, or "
            "LibreOffice, which is free from libreoffice.org (not as a Snap or Flatpak). Then start Turnsheet again."
        )
    if excel_program:
        say(*excel.install())
    if soffice:
        say(*calc.install())
    wanted = [GAMES[game]] if game else list(GAMES.values())
    if path := new_game.last_played(wanted):
        say(f"Opening your last game, {path}. Its New Game button starts another.")
    else:
        path = new_game.make(wanted[0])
        say(f"Opening your new game, {path}. Enable its macros, and click Next Turn.")
    try:
        _open(path, program)
    except OSError as error:
        raise Refusal(f"Could not open {path}: {error.strerror}. Open it from its folder.") from error


def _open(path: Path, program: Path) -> None:
    if sys.platform == "win32":
        os.startfile(path)  # as a double click does, which is the only way into an Excel from the Microsoft Store
    elif sys.platform == "darwin":
        bundle = next(folder for folder in (program, *program.parents) if folder.suffix == ".app")
        subprocess.Popen(["/usr/bin/open", "-a", bundle, path])
    else:
        # Calc takes its Python library from the first python3 on the PATH, which must be the system's.
        env = os.environ | {"PATH": os.pathsep.join([os.defpath, os.environ.get("PATH", os.defpath)])}
        quiet = subprocess.DEVNULL
        subprocess.Popen([program, path], env=env, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
