"""A game held in memory, with each table alone on a sheet of its name. The demo plays on it."""

from collections.abc import Collection, Mapping, Sequence

from turnsheet.engine.contents import whole_workbook
from turnsheet.engine.log import Log
from turnsheet.engine.rules import AnyRules
from turnsheet.tables.host import Area, Change, Logged, Snapshot
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain


class MemoryHost:
    def __init__(self, rules: AnyRules, log: Log) -> None:
        specs = {**rules.tables, LOG.name: LOG}
        self.cells: dict[str, list[list[Cell]]] = {}
        for name, rows in whole_workbook(rules, log).items():
            headings = specs[name].headings
            body = [[plain(cell) for cell in row] for row in rows or [[None] * len(headings)]]
            self.cells[name] = [list(headings), *body]
        self._lists = {
            name: Area(name, 1, 1, 1 + rules.screens.blocks[name][0].rows, 1)
            for name in rules.screens.lists_to_pick_from
        }
        self.selection: list[Area] = []

    def read(self, tables: Collection[str]) -> Snapshot:
        cells = {name: rows for name, rows in self.cells.items() if name in tables}
        areas = {name: Area(name, 1, 1, len(rows), len(rows[0])) for name, rows in cells.items()}
        return Snapshot(areas, cells, self.selection, named=self._lists)

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        return {}

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        raise NotImplementedError("A table in memory cannot become plain cells.")

    def write(self, changes: Sequence[Change], save: bool, logged: Logged | None = None) -> list[str]:
        for change in changes:
            rows = self.cells[change.table]
            rows += [[None] * len(rows[0]) for _ in range(change.bottom - len(rows))]
            for block in change.blocks:
                for row, values in zip(rows[block.top - 1 :], block.values, strict=False):
                    row[block.left - 1 : block.left - 1 + len(values)] = map(plain, values)
        return []
