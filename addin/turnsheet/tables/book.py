"""A snapshot seen as a game's tables, and the smallest changes that bring those tables up to date."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from turnsheet.errors import Damaged, Malformed, Refusal
from turnsheet.tables.host import Area, Block, Change, Snapshot, check_size
from turnsheet.tables.schema import Column, Role, TableSpec
from turnsheet.tables.shared import SHOWN, label_part
from turnsheet.tables.table import Cells, Row, Table, address
from turnsheet.tables.values import Cell, fold, is_blank, quoted

_ROWS_WORTH_A_BLOCK = 25  # writing fewer unchanged rows costs less than beginning another block


class Book:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._tables: dict[str, Table] = {}

    def has(self, spec: TableSpec) -> bool:
        return spec.name in self.snapshot.areas

    def table(self, spec: TableSpec) -> Table:
        if spec.name not in self._tables:
            self._tables[spec.name] = self._read(spec)
        return self._tables[spec.name]

    def _read(self, spec: TableSpec) -> Table:
        if not self.has(spec):
            raise Damaged(f"This workbook has lost the table '{spec.title}'. Repair, or 'turnsheet upgrade', mends it.")
        area, cells = self.snapshot.areas[spec.name], self.snapshot.cells[spec.name]
        end = area.bottom - area.top + 1
        if spec.name in self.snapshot.named:
            return self._form_on_a_screen(spec, [row[0] for row in cells[1:end]])
        if _adopts_rows(spec) and spec.name not in self.snapshot.totals:
            while end < len(cells) and not all(map(is_blank, cells[end])):
                end += 1
            self._check_apart(spec, area, area.top + end - 1)
        return Table(spec.title, cells[0], cells[1:end], area.sheet, area.top, area.left)

    def _check_apart(self, spec: TableSpec, area: Area, bottom: int) -> None:
        """Refuse rows that are typed under a table and leave no gap before the next, whose title would join them."""
        if any(area.bottom < other.top <= bottom and other.shares_columns(area) for other in self.snapshot.every_table):
            raise Malformed(
                f"{spec.title} has no room for this row. Insert rows inside the chart, and move it there.",
                address(area.sheet, area.bottom + 1, area.left),
            )

    def _form_on_a_screen(self, spec: TableSpec, entries: Cells) -> Table:
        """Return a screen's inputs as a table of labels and entries. The labels are those that it shows."""
        area = self.snapshot.areas[spec.name]
        shown = {cells[0]: cells[1] for cells in self.table(SHOWN).body} if spec.room and self.has(SHOWN) else {}
        labels = [*spec.fields, *(shown.get(label_part(spec, row)) for row in range(len(spec.fields), len(entries)))]
        return Table(
            spec.title, spec.headings, list(zip(labels, entries, strict=False)), area.sheet, area.top, area.left - 1
        )

    def selected_in(self, listing: str) -> list[int]:
        """Return the selected rows of a screen's list, counted from 0."""
        if not (area := self.snapshot.named.get(listing)):
            return []
        parts = [part for part in self.snapshot.selection if part.shares_columns(area)]
        rows = range(area.top + 1, area.bottom + 1)
        return [index for index, row in enumerate(rows) if any(part.top <= row <= part.bottom for part in parts)]

    def is_also_selected_beside(self, listing: str) -> bool:
        """Tell whether cells outside a screen's list are selected too, as after a click on it with Ctrl held."""
        area = self.snapshot.named[listing]
        parts = self.snapshot.selection
        return len(parts) > 1 and not all(part.shares_columns(area) for part in parts)

    def selected(self, spec: TableSpec) -> list[Row]:
        """Return the rows with a selected cell, unless that is in the columns of a table beside this one."""
        table, areas = self.table(spec), self.snapshot.areas
        chosen = [
            part
            for part in self.snapshot.selection
            if part.sheet == table.sheet
            and (part.shares_columns(areas[spec.name]) or not any(map(part.shares_columns, areas.values())))
        ]
        rows = table.rows([spec.picked])
        return [row for row in rows if any(part.top <= table.top + 1 + row.index <= part.bottom for part in chosen)]

    def show(
        self,
        spec: TableSpec,
        rows: Sequence[Cells],
        followed: Callable[[Table], Table] = lambda table: table,
        is_undo: bool = False,
    ) -> Change | None:
        """Make a view hold `rows`. With a key, no row moves, so what the player keeps at or beside it stays its own.

        `followed` gives the table with the keys that its rows have now. A row that an Undo brings back returns to its
        place if the list has just one gap, and otherwise goes at the foot.
        """
        if spec.role is Role.VIEW and len(rows) > len(self.table(spec).body):
            self._take_in_leftovers(spec, rows)
        table = followed(self.table(spec))
        wanted: dict[int, Cells] = dict.fromkeys(range(len(table.body)), (None,) * len(spec.columns))
        if not spec.key or (place := table.position(spec.key)) is None:
            return self.put(spec, wanted | dict(enumerate(rows)))
        key = spec.headings.index(spec.key)
        waiting = {row[key]: row for row in rows}
        notes = self._note_columns(spec)
        spellings = None
        has_formulas = spec.name in self.snapshot.with_formulas
        present = {cells[place] for cells in table.body}
        missing = [row for row in rows if row[key] not in present]
        end = 0  # new rows go under all that is in use, so that none lands beside another's notes
        for index, cells in enumerate(table.body):
            name = cells[place]
            if name is not None and name not in waiting:
                spellings = spellings or {fold(known): known for known in waiting}
                name = spellings.get(fold(name))
            row = Row(table, index, cells)
            if has_formulas and _is_a_lone_number(spec, row):
                del wanted[index]
            elif name in waiting:
                wanted[index] = waiting.pop(name)
            elif _is_inserted(spec, row, missing):
                del wanted[index]
            elif all(is_blank(cells[position]) for position in notes):
                continue
            end = index + 1
        gaps = [index for index, cells in wanted.items() if cells[key] is None]
        if is_undo and spec.takes_rows and len(waiting) == len(gaps) == 1:
            end = gaps[0]
        return self.put(spec, wanted | dict(enumerate(waiting.values(), end)))

    def _note_columns(self, spec: TableSpec) -> list[int]:
        """Return the columns that the player has added for notes.

        A formula that is filled down the table is no note.
        """
        table, calculated = self.table(spec), spec.name in self.snapshot.with_formulas
        return [
            place
            for place, name in enumerate(table.header)
            if fold(name) not in map(fold, spec.headings)
            and not (calculated and 2 * sum(not is_blank(cells[place]) for cells in table.body) > len(table.body))
        ]

    def put(self, spec: TableSpec, wanted: Mapping[int, Cells]) -> Change | None:
        """Make the rows at these body indexes hold these values, growing the table if need be."""
        table, area = self.table(spec), self.snapshot.areas[spec.name]
        if spec.name in self.snapshot.named:  # one by one, since each is merged with the cells to its right
            changed = [(index, entry) for index, (_, entry) in wanted.items() if entry != table.body[index][1]]
            cells = [Block(area.top + 1 + index, area.left, [[entry]]) for index, entry in changed]
            is_needed = cells or spec.name in self.snapshot.spoiled
            return Change(spec.name, area, area.bottom, cells, on_a_screen=True) if is_needed else None
        height = max(len(table.body), max(wanted, default=0) + 1)
        if height > len(table.body):
            self._check_room(spec, table, height)
        # Few blocks are fast, but writing a formula's own result back would put a value in its place.
        exact = spec.name in self.snapshot.with_formulas and spec.role is not Role.LOG
        blocks = [block for run in _runs(spec, table) for block in _blocks(table, run, wanted, exact)]
        bottom = area.top + height
        return Change(spec.name, area, bottom, blocks) if blocks or bottom != area.bottom else None

    def put_whole(self, spec: TableSpec, table: Table) -> Change | None:
        """Make a table hold these rows, with the player's own columns unless those may hold formulas."""
        own = (str(name) for name in table.header if fold(name) not in map(fold, spec.headings))
        if spec.name not in self.snapshot.with_formulas:
            spec = replace(spec, columns=spec.columns + tuple(map(Column, own)))
        rows = (Row(table, index, cells) for index, cells in enumerate(table.body))
        return self.put(spec, {row.index: row.under(spec.headings) for row in rows})

    def _take_in_leftovers(self, spec: TableSpec, rows: Sequence[Cells]) -> None:
        """Take back a view's rows that were left under it when a spreadsheet undid only the table's growing."""
        table, ours = self.table(spec), set(map(tuple, rows))
        firsts = {cells[0] for cells in ours} - {None}
        under = self.snapshot.cells[spec.name][len(table.body) + 1 :]
        alike = list(takewhile(lambda cells: cells[0] in firsts and not all(map(is_blank, cells[1:])), under))
        if not ours.isdisjoint(map(tuple, alike)):
            self._tables[spec.name] = table.holding([*table.body, *alike])

    def _check_room(self, spec: TableSpec, table: Table, height: int) -> None:
        check_size(spec, height)
        if spec.name in self.snapshot.totals:
            where = table.where(len(table.body))
            raise Refusal(f"{spec.title} needs more rows. Turn off its Total Row, under Table Design.", where)
        # With no empty row left between, the next click would take the player's cells for a row of the table.
        under = self.snapshot.cells[spec.name][len(table.body) + 1 : height + 1 + _adopts_rows(spec)]
        for index, cells in enumerate(under, len(table.body)):
            for position, cell in enumerate(cells):
                if not is_blank(cell):
                    raise Refusal(
                        f"{spec.title} needs more rows, and would run into {quoted(cell)}. "
                        "Move that beside the table or to another sheet.",
                        table.where(index, position),
                    )


class DamagedBook(Book):
    """A book for a rescue, in which a heading that was typed over is known by its place."""

    def _read(self, spec: TableSpec) -> Table:
        table = super()._read(spec)
        header = list(table.header)
        ours, theirs = list(map(fold, spec.headings)), list(map(fold, header))
        for place, name in enumerate(theirs):
            if name not in ours or name in theirs[:place]:
                if place < len(ours) and ours[place] not in theirs:
                    header[place] = spec.headings[place]
                elif name in ours:
                    header[place] = f"Column {place}"
        return Table(spec.title, header, table.body, table.sheet, table.top, table.left)


def _adopts_rows(spec: TableSpec) -> bool:
    """Return whether a row typed straight under this table joins it.

    Excel sees to that, but Calc or a paste may not.
    """
    return spec.takes_rows or spec.role in (Role.CHART, Role.LOG)


def _is_a_lone_number(spec: TableSpec, row: Row) -> bool:
    """Return whether a row has only a number where its key belongs, as a formula that counts the rows gives."""
    is_a_number = isinstance(row[spec.key], int | float)
    return is_a_number and all(is_blank(row[name]) for name in spec.headings if name != spec.key)


def _is_inserted(spec: TableSpec, row: Row, missing: Sequence[Cells]) -> bool:
    """Return whether the player has put this row in, say for a heading or sums.

    One with two cells of the rows that the table is `missing` is the view's own, and has only lost its key.
    """
    key, numbered = row[spec.key], spec.columns[spec.headings.index(spec.key)].kind == "number"
    if not is_blank(key) and not (numbered and isinstance(key, str)):
        return False
    filled = [(place, row[name]) for place, name in enumerate(spec.headings) if not is_blank(row[name])]
    return bool(filled) and sum(any(cell == ours[place] for ours in missing) for place, cell in filled) < 2


def _runs(spec: TableSpec, table: Table) -> list[list[tuple[int, int]]]:
    """Our columns as (place on the sheet, place in the spec), split where the player has put in their own."""
    found = [(table.position(name), ours) for ours, name in enumerate(spec.headings)]
    runs: list[list[tuple[int, int]]] = []
    for place, ours in sorted((place, ours) for place, ours in found if place is not None):
        if not runs or runs[-1][-1][0] != place - 1:
            runs.append([])
        runs[-1].append((place, ours))
    return runs


def _blocks(table: Table, run: list[tuple[int, int]], wanted: Mapping[int, Cells], exact: bool) -> Iterator[Block]:
    """Yield rectangles around the cells of a run that differ, or if `exact`, those cells alone."""
    first, last = run[0][0], run[-1][0] + 1
    order = [ours for _, ours in run]
    in_order, empty = order == list(range(len(order))), [None] * len(run)

    def old(index: int) -> list[Cell]:
        return list(table.body[index][first:last] if index < len(table.body) else empty)

    new: dict[int, list[Cell]] = {}
    for index, row in wanted.items():
        cells = list(row[: len(order)]) if in_order else [row[ours] for ours in order]
        if "" in cells:
            cells = [None if cell == "" else cell for cell in cells]
        if cells != old(index):
            new[index] = cells
    if not new:
        return
    changed = [(index, place) for index in new for place, was in enumerate(old(index)) if new[index][place] != was]
    for cells_of_block in _strips(changed) if exact else _clusters(changed):
        indexes, places = zip(*cells_of_block, strict=True)
        left, right = min(places), max(places) + 1
        values = [(new.get(index) or old(index))[left:right] for index in range(min(indexes), max(indexes) + 1)]
        yield Block(table.top + 1 + min(indexes), table.left + first + left, values)


def _clusters(cells: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """Return the cells in groups, parted wherever many rows in between have not changed."""
    clusters: list[list[tuple[int, int]]] = []
    for index, place in sorted(cells):
        if not clusters or index - clusters[-1][-1][0] > _ROWS_WORTH_A_BLOCK:
            clusters.append([])
        clusters[-1].append((index, place))
    return clusters


def _strips(cells: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """Return the cells in groups that stand one under the other."""
    strips: list[list[tuple[int, int]]] = []
    for index, place in sorted(cells, key=lambda cell: cell[::-1]):
        if not strips or strips[-1][-1] != (index - 1, place):
            strips.append([])
        strips[-1].append((index, place))
    return strips
