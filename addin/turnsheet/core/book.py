"""A snapshot seen as a game's tables, and the smallest changes that bring those tables up to date."""

from collections.abc import Iterator, Mapping, Sequence

from turnsheet.core.errors import Damaged, Refusal
from turnsheet.core.host import Block, Change, Snapshot
from turnsheet.core.layout import Role, TableSpec
from turnsheet.core.tables import Cells, Row, Table
from turnsheet.core.values import Cell, fold, is_blank, quoted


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
            raise Damaged(
                f"The table named {spec.name} ({spec.title}) is missing from this workbook. "
                "Take that edit back, open the backup, or make a fresh workbook with turnsheet export and restore."
            )
        area, cells = self.snapshot.areas[spec.name], self.snapshot.cells[spec.name]
        end = area.bottom - area.top + 1
        # Excel adds such rows to the table by itself. Calc, and a paste, may not.
        if (spec.takes_rows or spec.role in (Role.CHART, Role.LOG)) and spec.name not in self.snapshot.totals:
            while end < len(cells) and not all(map(is_blank, cells[end])):
                end += 1
        table = Table(spec.title, cells[0], cells[1:end], area.sheet, area.top, area.left)
        if spec.role is not Role.VIEW:
            table.positions(spec.headings)
        return table

    def selected(self, spec: TableSpec) -> list[Row]:
        table = self.table(spec)
        chosen = {row - table.top - 1 for sheet, row in self.snapshot.selection if sheet == table.sheet}
        return [row for row in table.rows([spec.key]) if row.index in chosen]

    def show(self, spec: TableSpec, rows: Sequence[Cells]) -> Change | None:
        """Make a view hold `rows`. With a key, each row stays where the player has put it."""
        table = self.table(spec)
        empty = (None,) * len(spec.columns)
        wanted: dict[int, Cells] = dict.fromkeys(range(len(table.body)), empty)
        if spec.key and (place := table.position(spec.key)) is not None:
            key = spec.headings.index(spec.key)
            waiting = {row[key]: row for row in rows}
            spellings = None
            end = 0
            for index, cells in enumerate(table.body):
                name = cells[place]
                if name is not None and name not in waiting:
                    spellings = spellings or {fold(known): known for known in waiting}
                    name = spellings.get(fold(name))
                if name in waiting:
                    wanted[index] = waiting.pop(name)
                    end = index + 1
            wanted.update(enumerate(waiting.values(), end))
        else:
            wanted.update(enumerate(rows))
        return self.put(spec, wanted)

    def put(self, spec: TableSpec, wanted: Mapping[int, Cells]) -> Change | None:
        """Make the rows at these body indexes hold these values, growing the table if need be."""
        table, area = self.table(spec), self.snapshot.areas[spec.name]
        height = max(len(table.body), max(wanted, default=0) + 1)
        self._check_room(spec, table, height)
        blocks = [block for run in _runs(spec, table) if (block := _block(table, run, wanted))]
        bottom = area.top + height
        return Change(spec.name, area, bottom, blocks) if blocks or bottom != area.bottom else None

    def _check_room(self, spec: TableSpec, table: Table, height: int) -> None:
        if height > len(table.body) and spec.name in self.snapshot.totals:
            raise Refusal(
                f"{spec.title} needs more rows. Turn off its Total Row, under Table Design.",
                table.where(len(table.body)),
            )
        under = self.snapshot.cells[spec.name][len(table.body) + 1 : height + 1]
        for index, cells in enumerate(under, len(table.body)):
            for position, cell in enumerate(cells):
                if not is_blank(cell):
                    raise Refusal(
                        f"{spec.title} needs more rows, and would write over {quoted(cell)}. "
                        "Move that beside the table or to another sheet.",
                        table.where(index, position),
                    )


def _runs(spec: TableSpec, table: Table) -> Iterator[list[tuple[int, int]]]:
    """Our columns as (place on the sheet, place in the spec), split where the player has put in their own."""
    found = [(table.position(name), ours) for ours, name in enumerate(spec.headings)]
    run: list[tuple[int, int]] = []
    for pair in sorted((place, ours) for place, ours in found if place is not None):
        if run and pair[0] != run[-1][0] + 1:
            yield run
            run = []
        run.append(pair)
    if run:
        yield run


def _block(table: Table, run: list[tuple[int, int]], wanted: Mapping[int, Cells]) -> Block | None:
    """The rectangle around every cell of a run that differs."""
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
        return None
    columns = [place for index, cells in new.items() for place, was in enumerate(old(index)) if cells[place] != was]
    left, right = min(columns), max(columns) + 1
    values = [(new.get(index) or old(index))[left:right] for index in range(min(new), max(new) + 1)]
    return Block(table.top + 1 + min(new), table.left + first + left, values)
