"""A workbook's cells as a window last read and wrote them, which hold for as long as nobody else edits it."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.tables.host import Area, Block, Change, Snapshot
from turnsheet.tables.table import Cells
from turnsheet.tables.values import plain

Reader = Callable[[list[Area]], Mapping[Area, Sequence[Cells]]]


class LastSeen(Struct, frozen=True):
    moment: str  # the program gives another after each edit that is not Turnsheet's own
    tables: frozenset[str]  # that were asked for
    snapshot: Snapshot

    def is_of(self, moment: str, tables: Collection[str]) -> bool:
        return bool(moment) and (self.moment, self.tables) == (moment, frozenset(tables))

    def cells_now(self, read: Reader) -> Mapping[str, Sequence[Cells]]:
        """Return each table's cells. Those with a formula are read again, since its result can change by itself."""
        cells, areas = self.snapshot.cells, self.snapshot.areas
        reaches = {
            name: areas[name]._replace(bottom=areas[name].top + len(cells[name]) - 1)
            for name in self.snapshot.with_formulas
        }
        found = read(list(reaches.values())) if reaches else {}
        return {**cells, **{name: found[area] for name, area in reaches.items()}}

    def after(self, changes: Sequence[Change]) -> "LastSeen":
        """Return what the workbook holds once these changes are written."""
        before = self.snapshot
        areas, cells = dict(before.areas), dict(before.cells)
        for change in changes:
            if area := areas.get(change.table):
                areas[change.table] = area._replace(bottom=max(area.bottom, change.bottom))
            # Also the tables above it, whose cells reach down over all that is under them.
            for name, area in areas.items():
                if area.sheet == change.area.sheet:
                    cells[name] = _written_over(cells[name], area, change.blocks)
        grown = {before.areas[name]: area for name, area in areas.items()}
        snapshot = replace(
            before,
            areas=areas,
            cells=cells,
            every_table=[grown.get(area, area) for area in before.every_table],
            spoiled=[name for name in before.spoiled if all(change.table != name for change in changes)],
        )
        return replace(self, snapshot=snapshot)


def _written_over(old: Sequence[Cells], area: Area, blocks: Sequence[Block]) -> list[Cells]:
    rows, empty = list(old), [None] * (area.right - area.left + 1)
    rows += [empty] * (area.bottom - area.top + 1 - len(rows))
    for block in blocks:
        if area.shares_columns(place := block.area(area.sheet)) and place.bottom >= area.top:
            rows += [empty] * (place.bottom - area.top + 1 - len(rows))
            for index, values in enumerate(block.values, block.top - area.top):
                if index >= 0:
                    rows[index] = _row_with(rows[index], area, block, values)
    return rows


def _row_with(old: Cells, area: Area, block: Block, values: Cells) -> Cells:
    row = list(old)
    for place, value in enumerate(values, block.left - area.left):
        if 0 <= place < len(row):
            row[place] = plain(value)
    return row
