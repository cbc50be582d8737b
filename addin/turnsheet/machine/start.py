"""`turnsheet start`: from a fresh install to a game on the screen."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from turnsheet import api
from turnsheet.buttons import new_game
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts import mending
from turnsheet.hosts.calc import install as calc
from turnsheet.hosts.calc import security
from turnsheet.hosts.console import answer, say
from turnsheet.hosts.excel import install as excel
from turnsheet.migrate.sheets.retired import has_a_stray_column
from turnsheet.saves import files


def start(game: str | None, trust: bool | None = None, ask: bool = False) -> None:
    """Open the game that was played last, or `ask` which. It makes one only if there is none.

    `trust` answers the question about the folder.
    """
    excel_program, soffice = excel.program(), calc.program()
    program = excel_program or soffice
    if not program:
        raise Refusal(
            "Turnsheet needs a spreadsheet program, and found none. Install desktop Excel for Windows or macOS, or "
            "LibreOffice, which is free from libreoffice.org (not as a Snap or Flatpak). Then start Turnsheet again."
        )
    # Before a mend makes another the newest.
    last = {name: new_game.last_played([rules]) for name, rules in GAMES.items()}
    newest = new_game.last_played(GAMES.values())
    usual = next((name for name, path in last.items() if path and path == newest), next(iter(GAMES)))
    if excel_program:
        say(*excel.install())
    if soffice:
        say(*calc.install())
        _offer_trust(files.games_folder(), trust)
    _mend_games()
    _upgrade_what_excel_would_repair()
    rules = GAMES[game or (_which_game(last, usual) if ask else usual)]
    if path := last[rules.name]:
        say(f"Opening your last game, {path}. Its New Game button starts another.")
    else:
        path = new_game.make(rules)
        first_click = rules.all_buttons["next"].label
        say(f"Opening your new game, {path}. If you are asked, enable its macros. Then click {first_click}.")
    try:
        _open(path, program)
    except OSError as error:
        raise Refusal(f"Could not open {path}: {error.strerror}. Open it from its folder.") from error


def _which_game(last: Mapping[str, Path | None], usual: str) -> str:
    numbered = {str(number): name for number, name in enumerate(GAMES, 1)}
    say("", "Which game do you want to play?")
    for number, name in numbered.items():
        say(f"  {number}  {GAMES[name].title}{', where you left off' if last[name] else ''}")
    while chosen := answer(f"Type its number and press Enter. Enter alone opens {GAMES[usual].title}: "):
        if chosen in numbered:
            return numbered[chosen]
    return usual


def _offer_trust(folder: Path, agreed: bool | None) -> None:
    if security.runs_macros_in(folder):
        return
    if agreed is None:
        say("", f"LibreOffice runs a game's buttons only in a folder that it trusts. Your games are in {folder}")
        say("Any file that you put there could then run code as you. 'turnsheet uninstall' takes the trust back.")
        agreed = answer("May LibreOffice trust this folder, and no other? Type Yes or No: ").startswith("y")
    if not agreed:
        say("LibreOffice's settings are as they were, so the buttons will not work there.")
        return
    if security.is_running():
        answer("Close LibreOffice, and then press Enter: ")
    security.trust(folder)
    say(f"LibreOffice now trusts {folder}")


def _mend_games() -> None:
    for game in filter(mending.needs_mending, new_game.games_in_the_folder()):
        try:
            mending.mend(game)
            notes = api.run(game, "upgrade").notes if mending.needs_mending(game) else []
        except Refusal as refusal:
            say(f"{game.name} may lack its buttons, and could not be mended. {refusal}")
        else:
            say(f"{game.name} had been saved without its buttons, events or macros. It is mended.", *notes)


def _upgrade_what_excel_would_repair() -> None:
    for game in filter(has_a_stray_column, new_game.games_in_the_folder()):
        try:
            outcome = api.run(game, "upgrade")
        except Refusal as refusal:
            say(f"Excel may offer to repair {game.name}. Agree, and then click any button to upgrade it. {refusal}")
        else:
            say(*outcome.sentences, *outcome.notes)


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
