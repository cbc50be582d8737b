"""The Repair button, which is a player's one way back from an accident that Undo cannot take back."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from turnsheet import api
from turnsheet.buttons.menus import choose
from turnsheet.engine.session import Outcome, Session
from turnsheet.engine.sorted_alone import SortedAlone
from turnsheet.errors import BrokenLog, Damaged, Outdated, Refusal, listed
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.migrate import rescue, upgrade
from turnsheet.saves import backups, files
from turnsheet.tables.values import quoted

_MOST_LINES = 12  # Excel cuts a message off after some 1,000 characters
_MOST_COPIES = 10
_OCCASIONS = {
    r"\.backup turn 0*(\d+)": "At the end of turn {}",
    rf"\.backup {backups.SITTING} ": "As you opened it",
    r"\.backup with a deleted sheet": "Before a sheet was deleted",
    r"\.backup before upgrade": "Before it got new sheets",
    r"\.backup$": "Before the last save",
}


def repair(window: Window) -> list[str]:
    """Ask what the player needs. A fault that any click would offer to mend is raised, for that offer."""
    finding, renew = "All of this game's moves are safe.", _renew
    try:
        session = Session(window, GAMES)
        if lost := [quoted(sheet.name) for sheet in session.rules.sheets if sheet.name not in window.sheet_names]:
            finding += f" It has no sheet called {listed(lost)}."
        session.reading.typing()
    except (BrokenLog, Outdated, SortedAlone):
        raise
    except Refusal as refusal:
        finding, renew = str(refusal), rescue_this if isinstance(refusal, Damaged) else _renew
    ways: dict[str, Callable[[Window], list[str]]] = {
        "New sheets and buttons, with the game as it is": renew,
        "An earlier copy of this game": _earlier_copy,
        "A game from a damaged file or an exported log": _from_a_file,
    }
    chosen = choose(window, f"{finding}\n\nWhat do you need?", list(ways))
    return ways[chosen](window) if chosen else []


def rescue_this(window: Window) -> list[str]:
    """Open a sound game that is made from the one in this window, and from its backups."""
    path = window.beside("repaired")
    outcome = rescue.rescue(window.home or path.with_name(window.name), path, window.as_on_the_screen())
    _tell_of(window, outcome, f"Play on in the game that opens next, and close {window.name}.")
    return _open(window, path)


def _renew(window: Window) -> list[str]:
    return upgrade.in_window(window, even_if_whole=True)


def _earlier_copy(window: Window) -> list[str]:
    copies: dict[str, Path] = {}
    saved = [window.path] if window.path and window.path.is_file() else []  # it may still have what was just deleted
    for path in [*saved, *(backups.copies(window.home) if window.home else ())][:_MOST_COPIES]:
        copies.setdefault(_in_words(path), path)
    if not copies:
        return ["This game has no earlier copy yet."]
    question = "Which copy? It opens as a game of its own, and this game stays as it is."
    if not (chosen := choose(window, question, list(copies))):
        return []
    rescue.rescue(copies[chosen], path := window.beside("earlier"))
    return _open(window, path)


def _in_words(copy: Path) -> str:
    made = datetime.fromtimestamp(copy.stat().st_mtime)
    return f"{_occasion_of(copy)} ({made.day} {made:%b, %H:%M:%S})"


def _occasion_of(copy: Path) -> str:
    for pattern, words in _OCCASIONS.items():
        if match := re.search(pattern, copy.stem):
            return words.format(*match.groups())
    return "As it was saved"


def _from_a_file(window: Window) -> list[str]:
    if not (source := window.choose_file()):
        return []
    # In the folder of the games, where its macros are trusted.
    path = backups.free_name(files.games_folder() / f"{source.stem.partition('.backup')[0]} repaired.xlsm")
    if source.suffix.lower().startswith(".xls") or source.suffix.lower() == ".ods":
        _tell_of(window, rescue.rescue(source, path), "Play on in the game that opens next.")
    else:
        api.restore(source, path)
    return _open(window, path)


def _tell_of(window: Window, outcome: Outcome, what_next: str) -> None:
    lines = outcome.sentences[:_MOST_LINES]
    if len(outcome.sentences) > _MOST_LINES:
        lines.append("The old file's Log has the rest.")
    window.say("\n".join([what_next, "", *lines, "", *outcome.notes]))


def _open(window: Window, path: Path) -> list[str]:
    try:
        window.open(path)
    except Refusal as refusal:
        raise Refusal(f"The game is {path}. Open it yourself. {refusal}") from refusal
    return []
