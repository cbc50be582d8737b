"""Gives a game the current sheets, buttons and VBA, inside its own workbook. The file that it had is kept."""

from pathlib import Path

from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.opening import Opened, find_game
from turnsheet.engine.rules import Tables
from turnsheet.engine.session import Outcome
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts import mending
from turnsheet.hosts.closed import ClosedFile, FileInMemory
from turnsheet.hosts.open_window import Window
from turnsheet.migrate.charts import log_up_to_date, sheet_as_logged, sheet_up_to_date, unconverted
from turnsheet.migrate.sheets.retired import is_remade, with_line_up
from turnsheet.migrate.stale_cells import refreshed
from turnsheet.saves import files
from turnsheet.tables.host import Host
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import SAVED
from turnsheet.tables.table import Table
from turnsheet.xlsx import lost_macros
from turnsheet.xlsx.package import Package

_CURRENT = "This game already has the current sheets and buttons."
_AS_LOGGED = "The charts and the yellow cells are as the last click left them. The old file has any later typing."


def in_file(host: Host, path: Path) -> Outcome:
    """Upgrade a closed game. It keeps its name, and the old file is put beside it."""
    if not isinstance(host, ClosedFile):
        raise Refusal(f"{path.name} is open in Excel. Click any of its buttons there, or close it.")
    notes = find_game(host, GAMES).file_notes
    if (result := _upgraded(path, old := host.data)) is None:
        return Outcome([_CURRENT], notes)
    host.check_writable()
    files.replace(kept := _name_for_the_old(path), old)
    files.replace(path, result[0])
    return Outcome([f"{path} is upgraded. The old file is {kept.name}, beside it."], notes + result[1])


def question(window: Window) -> str:
    if _file_to_replace(window):
        outcome = "It keeps its name, your cells, notes and colours. The old file is kept beside it."
    else:
        outcome = f"It keeps your cells, notes and colours, and opens as {window.beside('upgraded')}. This file stays."
    return f"Upgrade it, and play on? {outcome}"


def _file_to_replace(window: Window) -> Path | None:
    """Return the game's file, unless it is in the cloud: Excel would open it from there before the new one arrives."""
    return None if window.read_only or window.in_the_cloud else window.path


def in_window(window: Window, even_if_whole: bool = False) -> list[str]:
    """Upgrade an open game. Its window becomes the old file, and closes once the game is open again under its name."""
    game = find_game(window, GAMES)
    if (result := _upgraded(window.home or Path(window.name), window.as_on_the_screen(), even_if_whole)) is None:
        return [_CURRENT]
    data, notes = result
    if (replaced := _file_to_replace(window)) and (sitting := window.sitting()):
        sitting.check(game.log.rows, hears_of_saves=False)
        path = replaced
        window.save_as(_name_for_the_old(path))
        window.was_saved(game.log.rows)  # Calc has dropped the buttons' macros from it
    else:
        path = window.beside("upgraded")
        notes = [f"The upgraded game is {path}. Play on there, and close {window.name}, which is as it was.", *notes]
    files.replace(path, data)
    if notes:
        window.say("\n\n".join(notes))
    try:
        window.open(path)
    except Refusal as refusal:
        raise Refusal(
            f"The upgraded game is {path}, but it did not open. Open it yourself. {window.name} is the game as it "
            f"was, and stays open. {refusal}"
        ) from refusal
    if replaced:
        window.close_afterwards()
    return []


def in_memory(host: Host, path: Path) -> Host:
    """Return an upgraded copy of the game, for a command that only reads."""
    data = host.as_on_the_screen() if isinstance(host, Window) else files.read_limited(path)
    result = _upgraded(path, data)
    return FileInMemory(path, result[0] if result else data)


def rebuilt(game: Path, data: bytes, old: Opened, with_typing: bool) -> tuple[bytes, list[str]]:
    """Return the workbook with fresh sheets, and notes for the player. It is read back first."""
    from turnsheet.migrate.sheets.swap import upgraded  # slow to import, and a move never needs it

    log = log_up_to_date(old.rules, old.log)
    now = old._replace(log=log, charts=LoggedCharts(log.events))
    if with_typing:
        inputs = refreshed(with_line_up(_as_typed(old), FileInMemory(game, data), now), now)
    else:
        inputs = _as_logged(now)
    macros = data if lost_macros.has_macros(Package(game.name, data)) else lost_macros.last_with_macros(game)
    data, notes = upgraded(game.name, data, now, inputs, macros)
    new = find_game(FileInMemory(Path(f"new {game.name}"), data), GAMES)
    if new.log.rows != log.rows or not all(_holds(new, old.rules.tables[name], inputs[name]) for name in inputs):
        raise Refusal("The new workbook did not read back as the same game, so nothing was changed.")
    notes = [*unconverted(new), *notes]
    return data, notes if with_typing else [_AS_LOGGED, *notes]


def _as_typed(old: Opened) -> Tables:
    """Return the charts, trackers and forms as the player has left them."""
    tables = {}
    for spec in filter(old.book.has, old.rules.tables.values()):
        if spec.role is Role.CHART:
            tables[spec.name] = sheet_up_to_date(old.rules, spec, old.book.table(spec), old.log)
        elif spec.role is not Role.VIEW and spec is not SAVED and not is_remade(spec, old):
            tables[spec.name] = old.book.table(spec)
    return tables


def _as_logged(game: Opened) -> Tables:
    specs = filter(game.book.has, game.rules.tables_in(Role.CHART))
    return {spec.name: sheet_as_logged(spec, game.book.table(spec), game.charts) for spec in specs}


def _holds(new: Opened, spec: TableSpec, old: Table) -> bool:
    """Return whether the new workbook's table has the old one's rows. A form has only those that it needs today."""
    columns = [heading for heading in spec.headings if old.position(heading) is not None]
    before, after = ([row.under(columns) for row in table.rows(columns)] for table in (old, new.book.table(spec)))
    if spec.role is Role.FORM:
        return all(row in after for row in before if row[0] in spec.fields)
    return before == after


def _upgraded(game: Path, data: bytes, even_if_whole: bool = False) -> tuple[bytes, list[str]] | None:
    """Return the new workbook and its notes, or None if there is nothing to upgrade."""
    old = find_game(FileInMemory(game, data := FileInMemory(game, data).caught_up()), GAMES)
    package = Package(game.name, data)
    is_whole = _has_every_sheet(package) and lost_macros.has_macros(package) and not mending.lacks_buttons(package)
    if _is_current(old) and is_whole and not even_if_whole:
        return None
    return rebuilt(game, data, old, with_typing=not old.is_behind)


def _is_current(game: Opened) -> bool:
    return game.stamp.is_current(game.rules) and all(
        game.book.has(spec) and all(game.book.table(spec).position(heading) is not None for heading in spec.headings)
        for spec in game.rules.tables.values()
    )


def _has_every_sheet(package: Package) -> bool:
    """Return whether the workbook has its manifest, and each of Turnsheet's sheets. A screen has no table to miss."""
    from turnsheet.xlsx import manifest_names  # slow to import, and a move never needs it

    manifest = manifest_names.load(package)
    return manifest is not None and all(sheet.tab for sheet in manifest.sheets if sheet.kind != "player's")


def _name_for_the_old(game: Path) -> Path:
    return files.free_name(game.with_stem(f"{game.stem}.backup before upgrade"))
