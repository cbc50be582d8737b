"""Swaps the sheets of an older workbook for freshly built ones, inside the player's own file.

So the player's sheets, styles, names and links stay where they are. What they have put on Turnsheet's sheets is moved
across, and every reference follows the cells that it pointed to.
"""

from collections.abc import Collection

from turnsheet.engine.contents import Contents
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.errors import Refusal
from turnsheet.migrate.sheets import own_drawings, sheet_list
from turnsheet.migrate.sheets.carried_over import CarriedOver
from turnsheet.migrate.sheets.contents import contents_with
from turnsheet.migrate.sheets.graft import graft_sheets
from turnsheet.migrate.sheets.input_moves import input_moves
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.new_sheets import NewSheets
from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.migrate.sheets.own_cells import OwnCells
from turnsheet.migrate.sheets.own_formulas import OwnFormulas
from turnsheet.migrate.sheets.own_things import OwnThings
from turnsheet.migrate.sheets.references import Home, References
from turnsheet.migrate.sheets.table_moves import table_moves
from turnsheet.tables.host import our_names
from turnsheet.xlsx import manifest_names, own_macros, parts
from turnsheet.xlsx.build import LONG_TABLES, drawn, with_long_tables
from turnsheet.xlsx.manifest import Manifest
from turnsheet.xlsx.package import Package, readable


def upgraded(name: str, data: bytes, game: Opened, inputs: Tables, macros: bytes | None) -> tuple[bytes, list[str]]:
    """Return the new file, and a note on each thing that could not be carried or had to move.

    `macros` is a workbook that has the player's own VBA, if there is one.
    """
    contents = contents_with(game, inputs)
    with readable(name):
        package = Package(name, data)
        date1904 = package.date1904
    fresh = drawn(game.rules, contents, date1904)
    manifest = manifest_names.load(Package(name, fresh))
    assert manifest
    with readable(name):
        old = OldWorkbook(package, game, manifest)
    _refuse_taken_names(old, manifest)
    # A long table with nothing of the player's gets its rows last, when they need not be parsed.
    filled_now = [table for table in LONG_TABLES if table in old.tables and table not in old.plain_tables]
    fresh = with_long_tables(fresh, contents, filled_now)

    notes = _swap(old, Package(name, fresh), manifest, game, contents, inputs)
    notes += own_macros.carry(package, macros, game.rules)
    parts.prune(package)
    workbook = package.packed()
    del package, old  # they hold every sheet as XML
    return with_long_tables(workbook, contents, [table for table in LONG_TABLES if table not in filled_now]), notes


def _refuse_taken_names(old: OldWorkbook, manifest: Manifest) -> None:
    names = [name.get("name", "") for name in manifest_names.defined_names(old.package)]
    if taken := our_names([*old.own_tables(), *names], manifest.tables):
        raise Refusal(
            f"Today's sheets need the name {next(iter(taken.values()))}, which a table or a range of yours has. "
            "Rename yours, and upgrade again. Nothing was changed."
        )


def _swap(
    old: OldWorkbook, fresh: Package, manifest: Manifest, game: Opened, contents: Contents, typed: Collection[str]
) -> list[str]:
    package = old.package
    own_tabs = [tab for tab in sheet_list.tabs_of(package) if tab not in old.sheets]
    graphs = own_drawings.own_graphs(old)
    new = _grafted(old, fresh, manifest, contents, own_tabs)
    renamed = sheet_list.names_that_give_way(own_tabs, new.parts)
    moves = Moves(old, new, table_moves(old, new, game, contents), input_moves(old, new, game, contents))
    carried_over = CarriedOver(moves, [*own_tabs, *new.parts])

    cells = OwnCells(OwnThings(moves, typed), moves, carried_over)
    formulas = OwnFormulas(package, References(moves, contents, renamed))
    cells.write(formulas)
    own_drawings.carry(moves, carried_over)
    sheet_list.drop_our_names(package, old.sheets)
    for table in moves.tables.values():
        if table.new and table.own_headings:
            formulas.follow_in_table(new.table_part(table.name), Home(table.old.sheet, table.new.sheet))
    formulas.follow_in_sheets(old.own_parts, renamed, old.strings)
    formulas.follow_in_graphs(graphs)
    formulas.follow_in_names()
    formulas.follow_in_pivot_tables()
    carried_over.list_losses(formulas.losses)

    notes = [*carried_over.notes(), *formulas.notes(carried_over.name), *own_drawings.left_behind(old)]
    notes += [f"Your sheet '{was}' is now called '{now}'." for was, now in renamed.items()]
    sheet_list.swap(package, fresh, old.sheets, new.parts, moves.heirs | renamed)
    return notes


def _grafted(
    old: OldWorkbook, fresh: Package, manifest: Manifest, contents: Contents, own_tabs: Collection[str]
) -> NewSheets:
    """Copy the fresh sheets into the old workbook. One that is to be the player's is given only once."""
    given = {sheet.name for sheet in old.manifest.sheets if sheet.kind == "player's"}
    names = {sheet.name: sheet.name for sheet in manifest.sheets if sheet.name not in given}
    for sheet in manifest.sheets:
        if sheet.kind == "player's" and sheet.name in names:
            names[sheet.name] = sheet_list.free_name(sheet.name, own_tabs)
    grafted = graft_sheets(old.package, fresh, old.strings, names)
    tables = {name: table.area for name, table in fresh.tables.items()}
    for name in LONG_TABLES:
        tables[name] = tables[name]._replace(bottom=tables[name].top + max(len(contents[name]), 1))
    return NewSheets(old, fresh, manifest, tables, {names[name]: part for name, part in grafted.items()})
