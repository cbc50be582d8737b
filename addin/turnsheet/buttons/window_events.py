"""What happens to a game's window besides its buttons: it opens, rests, is saved, and closes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from turnsheet.engine.opening import Opened, bare_log, lost_clicks, open_game
from turnsheet.engine.session import Session
from turnsheet.errors import FileChanged, Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.saves import backups, files, journal
from turnsheet.tables.table import Cells


def opened(window: Window) -> list[str]:
    game = _game_in(window)
    if window.read_only or not (sitting := window.sitting()):
        return []
    _offer_the_overwritten(window, sitting.home, game)
    if not game:
        return []
    if not backups.is_backup(window.name):
        sitting.begin()
    if not game.unsaved:
        strays = journal.strays(sitting.home, bool(game.log.saved.game_id))
        later = (log for each in strays if (log := game.log.saved.caught_up(each.rows)))
        if log := next((log for log in later if len(log.rows) > game.rows_in_workbook), None):
            journal.add(sitting.home, log.rows, game.rows_in_workbook)
    with suppress(Refusal):  # the first click will say what is wrong
        session = Session(window, GAMES)
        if session.opened.unsaved:
            offer_lost_clicks(window, session)
        else:
            session.get_ready()
    return sitting.notes


def _offer_the_overwritten(window: Window, home: Path, game: Opened | None) -> None:
    if not journal.read(home):
        return
    try:
        log = game.log.saved if game else bare_log(window)  # the copy may be from an earlier Turnsheet
    except Refusal:  # the first click will say what is wrong
        return
    if not (latest := journal.of_another_copy(home, log.rows)):
        return
    from turnsheet.migrate import overwritten  # slow to import, and few openings need it

    kept = overwritten.bring_back(home, latest, log)
    if kept and window.confirm(f"{kept.finding}\n\nOpen that one too? You can play on in either."):
        window.open(kept.path)


def offer_lost_clicks(window: Window, session: Session) -> bool:
    """Offer the clicks that only the journal has, and return whether the player wanted them.

    If not, they are offered again at each opening, until the game goes on.
    """
    clicks = lost_clicks(session.last_saved.saved, session.opened.rows_in_workbook)
    if wanted := window.confirm(f"Turnsheet has kept {clicks}\n\nBring them back?"):
        session.play([])
        window.save(session.log.rows)
    elif window.home:
        journal.set_aside(window.home)
    return wanted


def resting(window: Window) -> list[str]:
    """Save the game, since the player has left the window or has changed nothing for a while."""
    game = _game_in(window)
    return window.save(_own_rows(game)) if game and game.saves_itself and not window.read_only else []


def closing(window: Window) -> list[str]:
    """Save any clicks that wait in the journal.

    With none, the program asks as usual whether to save, so that a slip can still be discarded.
    """
    if not (game := _game_in(window)) or not game.book.snapshot.journal:
        return []
    try:
        return resting(window)
    except FileChanged as change:
        keep_both(window, change, open_the_other=False)
        return []


def saving(window: Window) -> list[str]:
    """Back up the file before the player saves. The program itself asks before it overwrites another's save."""
    if not (game := _game_in(window)) or not (sitting := window.sitting()):
        return []
    with suppress(FileChanged):  # the check has kept a copy
        sitting.check(_own_rows(game), hears_of_saves=True)
    if window.path and window.path.is_file():
        with sitting.backing_up():
            backups.keep(sitting.home, sitting.as_saved())
    return sitting.notes


def saved(window: Window) -> list[str]:
    game = _game_in(window)
    window.was_saved(_own_rows(game) if game else ())
    return []


EVENTS: dict[str, Callable[[Window], list[str]]] = {
    each.__name__: each for each in (opened, resting, closing, saving, saved)
}


def keep_both(window: Window, change: FileChanged, open_the_other: bool = True) -> None:
    """Give the window a file of its own, and leave the other one as it is."""
    other = window.path if window.path and window.path.is_file() else None
    folder = window.path.parent if window.path and window.path.parent.is_dir() else files.games_folder()
    wanted = folder / window.name
    path = backups.free_name(wanted.with_stem(f"{wanted.stem} as it was open"))
    then = f", and the other one opens as {window.name}" if other and open_the_other else ""
    question = f"Keep both? The game in this window is then saved as {path}{then}."
    if not window.confirm(f"{change} Nothing has been saved or played.\n\n{question}"):
        return
    folder.mkdir(parents=True, exist_ok=True)
    home = window.home
    window.save_as(path)
    saved(window)
    if home and (game := _game_in(window)) and not journal.of_another_copy(home, game.log.rows):
        journal.set_aside(home)  # its clicks are in the new file, and are not missing from the other
    if other and open_the_other:
        window.open(other)


def _game_in(window: Window) -> Opened | None:
    """Return the window's game, or None for a damaged one, which is not saved over its sound file unasked."""
    try:
        return open_game(window, GAMES)
    except Refusal:
        return None


def _own_rows(game: Opened) -> list[Cells]:
    return game.log.rows[: game.rows_in_workbook]
