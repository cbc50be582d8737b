"""Builds the workbook for a log."""

import gc
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

import xlsxwriter

from turnsheet.engine.contents import Contents, whole_workbook
from turnsheet.engine.edition import hash_of
from turnsheet.engine.log import Log
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.templates import template_text
from turnsheet.errors import Refusal
from turnsheet.saves import files, journal
from turnsheet.screens.screen import Screen
from turnsheet.tables.host import check_size
from turnsheet.tables.layout import Sheet
from turnsheet.tables.shared import EVENTS, LOG, LOG_SHEET, SHOWN, help_sheet
from turnsheet.xlsx import buttons, graphs, manifest_names, shown_words
from turnsheet.xlsx.cells import Strings
from turnsheet.xlsx.drawing import Drawing
from turnsheet.xlsx.list_drawing import ListDrawer
from turnsheet.xlsx.macros import SHEET_EVENTS, game_modules, project
from turnsheet.xlsx.manifest import BuiltSheet, describe
from turnsheet.xlsx.notes import NOTES, draw_notes
from turnsheet.xlsx.package import MAIN, Package, as_bytes
from turnsheet.xlsx.patch import fill
from turnsheet.xlsx.row_heights import RowFitter, wrapping_styles
from turnsheet.xlsx.screen_drawing import ScreenDrawer

# A fixed stamp, so that the same log always builds the same file.
CREATED = datetime(2026, 1, 1)
LONG_TABLES = (LOG.name, EVENTS.name)


def build(rules: AnyRules, log: Log) -> bytes:
    contents = whole_workbook(rules, log)
    return with_long_tables(drawn(rules, contents), contents)


def with_long_tables(workbook: bytes, contents: Contents, names: Iterable[str] = LONG_TABLES) -> bytes:
    """Return the workbook with all the rows of these long tables."""
    package = Package(LOG.title, workbook)
    for name in names:
        if contents[name]:
            fill(package, package.tables[name], contents[name])
    return package.packed()


def drawn(rules: AnyRules, contents: Contents, date1904: bool = False) -> bytes:
    """Return the workbook with only the first row of each long table: XlsxWriter would take much memory for all."""
    for name, rows in contents.items():
        check_size(rules.tables.get(name, LOG), len(rows))
    help_text = f"{template_text(rules.name, 'help.txt')}\n{template_text('help.txt')}"
    # Notes follows Help, which has no table. Calc may drop the tables of the sheet before one that is deleted.
    sheets = [*rules.sheets, LOG_SHEET, help_sheet(help_text)]
    package = Package(rules.title, _written(rules, sheets, contents, date1904))
    gc.collect()  # XlsxWriter's cells refer to each other, and would stay in memory beside their XML
    buttons.give_macros(package)
    graphs.spell_out_defaults(package)
    strings, wrapping = Strings(package), wrapping_styles(package)
    for part in package.related(package.workbook, "worksheet").values():
        sheet = package.xml(part)
        RowFitter(sheet, wrapping).fit(sheet.iter(f"{MAIN}row"), strings)
        package.put(part, as_bytes(sheet))  # so that only one sheet is parsed at a time
    built = [BuiltSheet(sheet.name, sheet.kind, hash_of(sheet)) for sheet in sheets]
    manifest_names.store(package, describe(package, [*built, BuiltSheet(NOTES, "player's")]))
    return package.packed()


def _written(rules: AnyRules, sheets: Sequence[Sheet | Screen], contents: Contents, date1904: bool) -> bytes:
    out, begun = io.BytesIO(), {name: contents[name][:1] for name in LONG_TABLES}
    with xlsxwriter.Workbook(out, {"in_memory": True, "date_1904": date1904}) as book:
        book.set_properties({"title": rules.title, "author": "Turnsheet", "created": CREATED})
        book.set_size(2000, 1100)
        book.set_tab_ratio(88)
        vba = project(game_modules(rules), len([*sheets, NOTES]), sheet_code=SHEET_EVENTS)
        book.add_vba_project(io.BytesIO(vba), is_stream=True)
        drawing = Drawing(book, rules, contents | begun)
        drawers: list[ScreenDrawer | ListDrawer] = [
            ScreenDrawer(drawing, each) if isinstance(each, Screen) else ListDrawer(drawing, each) for each in sheets
        ]
        for drawer in drawers:
            drawer.draw_cells()
        for drawer in drawers:
            drawer.draw_rest()
        draw_notes(book, rules, contents)
        for name, first, last in shown_words.names_of_tones(len(rules.screens.parts)):
            book.define_name(name, drawing.column_range(SHOWN, "Tone", (first, last)))
    return out.getvalue()


def create(path: Path, rules: AnyRules, log: Log) -> None:
    create_file(path, build(rules, log))


def create_file(path: Path, workbook: bytes) -> None:
    if path.suffix.lower() != ".xlsm":
        raise Refusal(f"A game has buttons, so its file name must end in .xlsm, and {path.name} does not.")
    with files.alone_with(path):
        if path.exists():
            raise Refusal(f"{path} is already there, and Turnsheet never writes over a game. Choose another name.")
        files.replace(path, workbook)
        journal.set_aside(path, "journal of an earlier game")
