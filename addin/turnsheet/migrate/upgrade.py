"""Gives a game the current sheets, buttons and VBA, inside its own workbook. The file that it had stays as it was."""

import tempfile
from pathlib import Path

from turnsheet.buttons.new_game import beside
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.engine.session import Outcome, Session
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts import mending
from turnsheet.hosts.closed import ClosedFile, FileInMemory, caught_up
from turnsheet.hosts.connect import connect
from turnsheet.hosts.open_window import Window
from turnsheet.saves import files
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import EDITION, SAVED
from turnsheet.tables.table import Table
from turnsheet.xlsx import lost_macros
from turnsheet.xlsx.package import Package

_CURRENT = "This game already has the current sheets and buttons."


def on_disk(path: Path) -> Outcome:
    """The upgraded game takes the file's name, and the old file is kept beside it."""
    with connect(path, writing=True) as host:
        if not isinstance(host, ClosedFile):
            raise Refusal(f"{path.name} is open in Excel. Click Upgrade on the Turnsheet tab there, or close it.")
        path = files.real(path)
        session = Session(host, GAMES)
        notes, old = session.opened.file_notes, host.data
        if (result := _upgraded(path, caught_up(path, old))) is None:
            return Outcome([_CURRENT], notes)
        if files.read_limited(path) != old:
            raise Refusal(f"Another program saved {path.name} during this command. Run it again.")
        kept = files.free_name(path.with_stem(f"{path.stem}.backup before upgrade"))
        files.replace(kept, old)
        files.replace(path, result[0])
    return Outcome([f"{path} is upgraded. The old file is {kept.name}, beside it."], notes + result[1])


def in_window(window: Window) -> list[str]:
    """An open file cannot be replaced, so the upgraded game is a new one, which is then opened."""
    if (result := _upgraded(window.home or Path(window.name), as_on_the_screen(window))) is None:
        return [_CURRENT]
    path = beside(window, "upgraded")
    files.replace(path, result[0])
    said = f"The upgraded game is {path}, and opens next. Play on there, and close {window.name}, which is as it was."
    window.say("\n\n".join([said, *result[1]]))
    window.open(path)
    return []


def as_on_the_screen(window: Window) -> bytes:
    with tempfile.TemporaryDirectory(dir=files.shared_with_excel()) as folder:
        window.copy_to(copy := Path(folder, "copy of the game.xlsm"))
        return files.read_limited(copy)


def rebuilt(game: Path, data: bytes, old: Opened, inputs: Tables) -> tuple[bytes, list[str]]:
    """The workbook with fresh sheets that have these inputs, and notes for the player. It is read back first."""
    from turnsheet.migrate.sheets.swap import upgraded  # slow to import, and a move never needs it

    macros = data if lost_macros.has_macros(Package(game.name, data)) else lost_macros.last_with_macros(game)
    data, notes = upgraded(game.name, data, old, inputs, macros)
    new = Session(FileInMemory(Path(f"new {game.name}"), data), GAMES)
    specs = (old.rules.tables[name] for name in inputs if name != SAVED.name)
    if new.last_saved.rows != old.log.rows or not all(_holds(new, spec, inputs[spec.name]) for spec in specs):
        raise Refusal("The new workbook did not read back as the same game, so nothing was changed.")
    return data, notes


def _holds(new: Session, spec: TableSpec, old: Table) -> bool:
    columns = [heading for heading in spec.headings if old.position(heading) is not None]
    before, after = ([row.under(columns) for row in table.rows(columns)] for table in (old, new.book.table(spec)))
    return before == after


def _upgraded(game: Path, data: bytes) -> tuple[bytes, list[str]] | None:
    """None if there is nothing to upgrade."""
    session = Session(FileInMemory(game, data), GAMES)
    package = Package(game.name, data)
    if _is_current(session) and lost_macros.has_macros(package) and not mending.lacks_buttons(package):
        return None
    return rebuilt(game, data, session.opened, session.reading.tables)


def _is_current(session: Session) -> bool:
    book = session.book
    return session.edition >= EDITION and all(
        book.has(spec) and all(book.table(spec).position(heading) is not None for heading in spec.headings)
        for spec in session.rules.tables.values()
    )
