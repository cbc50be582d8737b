"""Where the rows and the columns of each of Turnsheet's old tables are on the new sheets."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from lxml import etree
from msgspec import Struct

from turnsheet.engine.contents import Contents
from turnsheet.engine.opening import Opened
from turnsheet.migrate.sheets.new_sheets import NewSheets
from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.migrate.sheets.rows import same_rows
from turnsheet.tables.host import Area
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import fold, is_blank
from turnsheet.xlsx.manifest import Place, column_names
from turnsheet.xlsx.package import MAIN


class TableMove(Struct):
    """One old table. Rows and columns are those of the sheet, and the header is one of the rows."""

    name: str
    old: Area
    headings: dict[int, str]  # of Turnsheet's columns
    own_headings: dict[int, str]  # of the player's
    spec: TableSpec | None = None  # if the game still reads it
    body: Sequence[Cells] = ()  # as the game has read it
    new: Area | None = None
    rows: dict[int, int] = {}  # the new row of each old one that has one
    columns: dict[int, int] = {}

    def holds(self, place: Place) -> bool:
        return self.old.sheet == place.sheet and self.old.holds((place.row, place.column))

    def new_place(self, place: Place) -> Place | None:
        if self.new and place.row in self.rows and place.column in self.columns:
            return Place(self.new.sheet, self.rows[place.row], self.columns[place.column])
        return None

    def cells_of(self, row: int) -> Cells:
        """Return the values in a row of the body, or none if the table was not read."""
        index = row - self.old.top - 1
        return self.body[index] if 0 <= index < len(self.body) else ()

    def row_name(self, row: int) -> str:
        """Return a row's name for the player, such as 'Unit: 41 JgPz Bn', or '' if it has none."""
        column, cells = min(self.headings, default=None), self.cells_of(row)
        if column is None or not cells or is_blank(cells[column - self.old.left]):
            return ""
        return f"{self.headings[column]}: {cells[column - self.old.left]}"


def table_moves(old: OldWorkbook, new: NewSheets, game: Opened, contents: Contents) -> Iterator[TableMove]:
    """Yield each old table's move. The player's columns are added to the new table, if it has room for them."""
    specs = {LOG.name: LOG, **game.rules.tables}
    for name in old.tables:
        spec = specs.get(name)
        table = game.book.table(spec) if spec and game.book.has(spec) else None
        move = _unplaced(old, name, table)
        if area := new.tables.get(name):
            move.new = area
            by_heading = {
                fold(each): column for column, each in enumerate(new.manifest.tables[name].columns, area.left)
            }
            move.columns = {
                at: by_heading[fold(each)] for at, each in move.headings.items() if fold(each) in by_heading
            }
            if spec and table:
                move.spec, indexes = spec, _same_rows(move, spec, contents[name])
            else:  # the paste area or a draft, whose rows have only their places
                indexes = {index: index for index in range(min(move.old.bottom - move.old.top, area.bottom - area.top))}
            move.rows = {move.old.top + 1 + was: area.top + 1 + now for was, now in {-1: -1, **indexes}.items()}
            _add_own_columns(old, new, move, area)
        yield move


def _unplaced(old: OldWorkbook, name: str, table: Table | None) -> TableMove:
    area = old.tables[name].area
    if table:  # with any rows that have been typed under it
        area = area._replace(bottom=area.top + len(table.body))
    header = table.header if table else column_names(old.package, old.tables[name])
    built = {fold(heading): heading for heading in old.manifest.tables[name].columns}
    move = TableMove(name, area, {}, {}, body=table.body if table else ())
    for column, heading in enumerate(header, area.left):
        if fold(heading) in built:
            move.headings[column] = built[fold(heading)]
        elif not is_blank(heading):
            move.own_headings[column] = str(heading)
    return move


def _same_rows(move: TableMove, spec: TableSpec, new_rows: Sequence[Cells]) -> dict[int, int]:
    old_places = {heading: column - move.old.left for column, heading in move.headings.items()}
    shared = [heading for heading in old_places if heading in spec.headings]
    shared.sort(key=lambda heading: (heading != spec.key, heading not in spec.named_by, old_places[heading]))
    places = [(old_places[heading], spec.headings.index(heading)) for heading in shared]
    first = min(old_places, key=old_places.__getitem__, default=None)
    if first is None:
        return {}
    if first not in shared:  # the rows' names are under another heading now
        places.insert(0, (old_places[first], 0))
    old = [[row[place] for place, _ in places] for row in move.body]
    new = [[row[place] for _, place in places] for row in new_rows]
    spare = (move.new.bottom - move.new.top if move.new else 0) - len(new)
    return same_rows(old, new + [[None] * len(places)] * spare, keeps_its_order=spec.role is Role.CHART)


def _add_own_columns(old: OldWorkbook, new: NewSheets, move: TableMove, area: Area) -> None:
    """Put the player's columns to the right of Turnsheet's. One whose heading is Turnsheet's now has no place."""
    taken = set(map(fold, new.manifest.tables[move.name].columns))
    own = [column for column, heading in move.own_headings.items() if fold(heading) not in taken]
    if not own or not new.takes_own_things(area.sheet):
        return
    columns = range(area.right + 1, area.right + 1 + len(own))
    rows = range(area.top, area.bottom + 1)
    if not all(new.is_free(Place(area.sheet, row, column)) for row in rows for column in columns):
        return
    move.columns |= dict(zip(own, columns, strict=True))
    move.new = new.tables[move.name] = area._replace(right=columns[-1])

    table = old.package.edit(new.table_part(move.name))
    for element in (table, *table.findall(f"{MAIN}autoFilter")):
        element.set("ref", move.new.reference)
    listed = next(table.iter(f"{MAIN}tableColumns"))
    old_listed = old.package.current(old.tables[move.name].part).findall(f"{MAIN}tableColumns/*")
    for column in (old_listed[each - move.old.left] for each in own):
        added = etree.SubElement(listed, column.tag, id=str(len(listed) + 1), name=column.get("name", ""))
        formula = column.find(f"{MAIN}calculatedColumnFormula")  # which the column gives to its new rows
        if formula is not None and "[" in (formula.text or ""):  # one that goes by names holds in any place
            added.append(deepcopy(formula))
    listed.set("count", str(len(listed)))
