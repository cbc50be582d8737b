"""Gives a game the current sheets, buttons and VBA. The file that it had stays as it was."""

import tempfile
from pathlib import Path

from turnsheet import files
from turnsheet.engine.rules import Tables
from turnsheet.engine.session import Outcome, Session
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.hosts.connect import connect
from turnsheet.new_game import beside
from turnsheet.tables.host import Window
from turnsheet.tables.shared import EDITION, SAVED

_CURRENT = "This game already has the current sheets and buttons."


def on_disk(path: Path) -> Outcome:
    """The upgraded game takes the file's name, and the old file is kept beside it."""
    with connect(path, writing=True) as host:
        if not isinstance(host, ClosedFile):
            raise Refusal(f"{path.name} is open in Excel. Click Upgrade on the Turnsheet tab there, or close it.")
        path = files.real(path)
        session = Session(host, GAMES)
        notes = session.opened.file_notes
        if session.opened.unsaved:
            session.save()
            session = Session(host, GAMES)
        old = files.read_limited(path)
        if (result := _upgraded(path, session)) is None:
            return Outcome([_CURRENT], notes)
        if files.read_limited(path) != old:
            raise Refusal(f"Another program saved {path.name} during this command. Run it again.")
        kept = files.free_name(path.with_stem(f"{path.stem}.backup before upgrade"))
        files.replace(kept, old)
        files.replace(path, result[0])
    return Outcome([f"{path} is upgraded. The old file is {kept.name}, beside it."], notes + result[1])


def in_window(window: Window) -> list[str]:
    """An open file cannot be replaced, so the upgraded game is a new one, which is then opened."""
    with tempfile.TemporaryDirectory(dir=files.shared_with_excel()) as folder:
        copy = Path(folder, "copy of the game.xlsm")
        window.copy_to(copy)
        if (result := _upgraded(copy, Session(ClosedFile(copy), GAMES))) is None:
            return [_CURRENT]
    path = beside(window, "upgraded")
    files.replace(path, result[0])
    said = f"The upgraded game is {path}, and opens next. Play on there, and close {window.name}, which is as it was."
    window.say("\n\n".join([said, *result[1]]))
    window.open(path)
    return []


def _upgraded(path: Path, old: Session) -> tuple[bytes, list[str]] | None:
    """The new file and the notes for the player, or None if there is nothing to upgrade."""
    from turnsheet.xlsx.upgrade import upgraded  # slow to import, and a move never needs it

    if _is_current(old):
        return None
    data, notes = upgraded(path.name, files.read_limited(path), old)
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, path.name)
        trial.write_bytes(data)
        new = Session(ClosedFile(trial), GAMES)
    if _game_in(new, old.tables) != _game_in(old, old.tables):
        raise Refusal("The upgraded game did not read back as the same one, so nothing was changed. It still plays.")
    return data, notes


def _is_current(session: Session) -> bool:
    book = session.book
    return session.edition >= EDITION and all(
        book.has(spec) and all(book.table(spec).position(heading) is not None for heading in spec.headings)
        for spec in session.rules.tables.values()
    )


def _game_in(session: Session, like: Tables) -> object:
    """The log, and every cell that the rules read in the columns that these tables have."""
    cells = []
    for name, table in like.items():
        if (spec := session.rules.tables[name]) is not SAVED:
            columns = [heading for heading in spec.headings if table.position(heading) is not None]
            cells.append([row.under(columns) for row in session.tables[name].rows(spec.needed)])
    return session.last_saved.rows, cells
