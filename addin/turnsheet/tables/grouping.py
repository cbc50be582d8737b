"""Keeps the rows of a group together, such as the units of a formation, unless the player has sorted them apart."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell


def regrouped(spec: TableSpec, rows: Mapping[int, Cells], before: Sequence[Cells]) -> list[int]:
    """The indexes of the rows in their new order, or none if they stay. `before` has the rows of the last click."""
    key, group = map(spec.headings.index, (spec.key, spec.grouped_by))
    filled = {index: cells for index, cells in sorted(rows.items()) if cells[key] is not None}
    was = {cells[key]: cells[group] for cells in before}
    earlier = [was[cells[key]] for cells in filled.values() if cells[key] in was]
    if not _together(earlier):
        return []
    order = list(filled)
    if not _together(cells[group] for cells in filled.values()):
        groups: dict[Cell, list[int]] = {}
        # The rows that have not changed their group come first, and so set the order of the groups.
        for index in sorted(order, key=lambda index: was.get(filled[index][key], ...) != filled[index][group]):
            groups.setdefault(filled[index][group], []).append(index)
        order = [index for indexes in groups.values() for index in indexes]
    if earlier[-1:] == [None]:  # the rows of no group stay last
        order.sort(key=lambda index: filled[index][group] is None)
    return order if order != list(filled) or len(filled) < len(was) else []


def _together(groups: Iterable[Cell]) -> bool:
    runs = [group for group, _ in groupby(groups)]
    return len(runs) == len(set(runs))
