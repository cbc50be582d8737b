"""A player's own things in a game, a build that looks nothing like today's, and what a formula reads in each."""

from msgspec.structs import replace
from openpyxl.utils.cell import quote_sheetname, range_boundaries

from turnsheet.games import GAMES
from turnsheet.tables.layout import Panel
from turnsheet.xlsx.theme import PALETTE


def shuffle_the_build(monkeypatch):
    """Give Panzers Last Stand other colours, another order of tabs, and another place for most of its tables."""
    for number, role in enumerate(PALETTE):
        monkeypatch.setitem(PALETTE, role, f"#A1B2{number:02X}")
    first, *others = map(_shuffled, GAMES["pls"].sheets)
    monkeypatch.setitem(GAMES, "pls", replace(GAMES["pls"], sheets=(first, *reversed(others))))


def _shuffled(sheet):
    if sheet.kind == "screen":
        return replace(sheet, rows=sheet.rows + 1)
    panels = [part for part in sheet.parts if isinstance(part, Panel)]
    rest = [part for part in sheet.parts if not isinstance(part, Panel)]
    if sheet.name == "Charts":  # the paste area and the settings stay on top, and the player's tables at the foot
        panels[2:-1] = reversed(panels[2:-1])
    elif sheet.name == "OOB":
        panels[-1] = replace(panels[-1], row=panels[-1].row + 3, column=1)
        rest = [replace(bar, column=bar.column + 1) for bar in rest]
        panels[1] = replace(panels[1], column=panels[1].column + 1)
        sheet = replace(sheet, widths=(3, *sheet.widths))
    elif sheet.name == "Formations":
        panels[1:] = [replace(one, table=other.table) for one, other in zip(panels[1:], panels[:0:-1], strict=True)]
    return replace(sheet, parts=(*rest, *panels))


def tables_of(book):
    """Yield each table's sheet, its name, and its rows of cells with the header first."""
    for sheet in book:
        for name, reference in sheet.tables.items():
            yield sheet, name, sheet[reference]


def meanings(book):
    """Return what each cell of a table is, by sheet, row and column: its table, its heading and its row's name."""
    found = {}
    for sheet, name, (header, *body) in tables_of(book):
        firsts = [row[0].value for row in body]
        for row in (header, *body):
            # Where the first cell is not enough to tell the rows apart, as in the Order of Arrival, the second helps.
            named = [cell.value for cell in row[: 1 if firsts.count(row[0].value) < 2 else 2]]
            for heading, cell in zip(header, row, strict=True):
                found[sheet.title, cell.row, cell.column] = (name, heading.value, "header" if row is header else named)
    return found


def reference_to(sheet, first, last=None):
    return f"{quote_sheetname(sheet.title)}!{first.coordinate}" + (f":{last.coordinate}" if last else "")


def places_in(reference):
    """Return the sheet, row and column of each cell of a reference such as 'Turn track'!A1:B2."""
    sheet, _, cells = reference.rpartition("!")
    left, top, right, bottom = range_boundaries(cells.replace("$", ""))
    return [(sheet.strip("'"), row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
