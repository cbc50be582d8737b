"""Where the entries of the old forms are among the input cells of the new screens."""

from turnsheet.engine.contents import Contents
from turnsheet.engine.opening import Opened
from turnsheet.migrate.sheets.new_sheets import NewSheets
from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.tables.schema import Role
from turnsheet.tables.values import fold
from turnsheet.xlsx.manifest import Place


def input_moves(old: OldWorkbook, new: NewSheets, game: Opened, contents: Contents) -> dict[Place, Place]:
    """Return the new cell of each entry, which goes by its label. The old form may be a table."""
    forms, cells_now = game.rules.tables_in(Role.FORM), {}
    for spec in forms:
        if now := new.named_areas.get(spec.name):
            for row, (label, _) in enumerate(contents[spec.name], now.top + 1):
                cells_now[fold(label)] = Place(now.sheet, row, now.left)
    moves = {}
    for spec in filter(game.book.has, forms):
        table, was = game.book.table(spec), old.named_areas.get(spec.name)
        label_at, entry_at = map(table.position, spec.headings)
        if label_at is None or entry_at is None:
            continue
        column = was.left if was else table.left + entry_at
        for row, cells in enumerate(table.body, table.top + 1):
            if cell := cells_now.get(fold(cells[label_at])):
                moves[Place(table.sheet, row, column)] = cell
    return moves
