"""Swaps the sheets of an older workbook for freshly built ones, inside the player's own file.

So the player's sheets, styles, names and links stay where they are. What they have put on Turnsheet's sheets is moved
across, and every reference follows the cells that it pointed to.
"""

import re

from msgspec.structs import replace

from turnsheet.engine.contents import Contents
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.migrate.sheets import own_drawings, own_marks, references, sheet_list
from turnsheet.migrate.sheets.contents import contents_with
from turnsheet.migrate.sheets.graft import graft_sheets
from turnsheet.migrate.sheets.own_cells import OwnCells
from turnsheet.migrate.sheets.retired import RETIRED
from turnsheet.migrate.sheets.stock import Stock
from turnsheet.tables.host import our_names
from turnsheet.tables.shared import LOG, PASTED
from turnsheet.xlsx import own_macros, parts
from turnsheet.xlsx.build import LONG_TABLES, drawn, with_long_tables
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import Package, TablePart, readable
from turnsheet.xlsx.parts import define_table

_FORMULA_OR_BESIDE = re.compile(rb'<f[ >]|<c r="(?:[M-Z]|[A-Z]{2,})[0-9]')  # both long tables end in column L


def upgraded(name: str, data: bytes, old: Opened, inputs: Tables, macros: bytes | None) -> tuple[bytes, list[str]]:
    """The new file, and a note on each thing that could not be carried or had to move.

    `macros` is a workbook that has the player's own VBA, if there is one.
    """
    contents = contents_with(old, inputs)
    package, notes = _swapped(name, data, old, contents)
    notes += own_macros.carry(package, macros, old.rules)
    parts.prune(package)
    workbook = package.packed()
    del package  # it holds every sheet as XML
    return with_long_tables(workbook, contents), notes


def _swapped(name: str, data: bytes, old: Opened, contents: Contents) -> tuple[Package, list[str]]:
    with readable(name):
        package = Package(name, data)
        for lost in old.book.snapshot.lost:
            define_table(package, lost, old.book.snapshot.areas[lost], old.book.snapshot.cells[lost][0], False)
        tables = {*old.rules.tables} - {form.name for screen in old.rules.screens.all for form in screen.tables}
        theirs = our_names(package.tables, [LOG.name, *tables])
        old_tables = {ours: package.tables[spelled] for spelled, ours in theirs.items()}
        retired = [package.tables[spelled] for spelled in our_names(package.tables, {*RETIRED, PASTED.name} - tables)]
        for long in old_tables.keys() & LONG_TABLES:
            _drop_plain_rows(package, old_tables[long])
        strings = Strings(package)
    fresh = Package(name, drawn(old.rules, contents, package.date1904))
    for long in LONG_TABLES:
        table = fresh.tables[long]
        bottom = table.area.top + max(len(contents[long]), 1)
        fresh.tables[long] = replace(table, area=table.area._replace(bottom=bottom))
    stock = Stock(fresh, old.rules)

    # Which new sheet takes the place of each old one. Of those that get its tables, a hidden one is the last choice.
    heirs = [(table.area.sheet, fresh.tables[ours].area.sheet) for ours, table in reversed(old_tables.items())]
    replaced = dict(sorted(heirs, key=lambda pair: (pair[0] == pair[1], pair[1] not in old.rules.hidden_sheets)))
    for sheet in (table.area.sheet for table in retired):
        replaced.setdefault(sheet, sheet if sheet in fresh.sheets() else old.rules.sheets[0].name)
    replaced |= {screen.name: screen.name for screen in old.rules.screens.all if screen.name in package.sheets()}
    for sheet, part in package.sheets().items():
        if sheet not in replaced and stock.is_help(SheetCells(package.current(part), strings), strings):
            replaced[sheet] = "Help"
    old_sheets = {sheet: part for sheet, part in package.sheets().items() if sheet in replaced}
    own_sheets = {sheet: part for sheet, part in package.sheets().items() if sheet not in replaced}
    graphs = [part for part in package.names if part.startswith("xl/charts/chart")]

    new_sheets = graft_sheets(package, fresh, strings)
    renamed = sheet_list.free_names(package, replaced, new_sheets)
    cells = OwnCells(package, strings, stock, old, new_sheets)
    moves = cells.carry(old_sheets, old_tables, fresh.tables, replaced | renamed, [each.area for each in retired])
    notes = cells.notes + [f"Your sheet '{was}' is now called '{now}'." for was, now in renamed.items()]
    for sheet, part in old_sheets.items():
        notes += own_drawings.carry(package, stock, sheet, part, new_sheets[replaced[sheet]])
    own_marks.carry_colours(package, fresh, strings, (old_sheets, new_sheets), moves)
    own_marks.carry_notes(package, old_sheets, new_sheets | cells.extra_sheets, moves)
    ours = {table.part for table in (*old_tables.values(), *retired)}
    notes += [
        f"Your table {spelled} on the sheet '{table.area.sheet}' is plain cells now. Make it a table again."
        for spelled, table in package.tables.items()
        if table.area.sheet in replaced and table.part not in ours
    ]
    drawings = (
        part for sheet in (own_sheets | new_sheets).values() for part in package.related(sheet, "drawing").values()
    )
    own_graphs = [part for drawing in drawings for part in package.related(drawing, "chart").values() if part in graphs]
    references.follow(package, strings, moves, own_sheets, own_graphs)
    sheet_list.swap(package, fresh, old_sheets, new_sheets | cells.extra_sheets, replaced | renamed, cells.written_on)
    return package, notes + moves.notes


def _drop_plain_rows(package: Package, log: TablePart) -> None:
    """If the player has nothing of their own in or beside the log's rows, those need not be parsed."""
    data = package.read(log.sheet_part)
    first, last = (data.find(b'<row r="%d"' % row) for row in (log.area.top + 2, log.area.bottom))
    as_built = (log.area.left, log.area.right) == (1, len(LOG.columns))
    if as_built and 0 < first < last and not _FORMULA_OR_BESIDE.search(data, first, last):
        package.put(log.sheet_part, data[:first] + data[last:])
