"""Tells which row of a new table each row of the old one has become, by what the rows say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from turnsheet.tables.table import Cells
from turnsheet.tables.values import fold, is_blank

_Key = tuple[str, ...]


def same_rows(old: Sequence[Cells], new: Sequence[Cells], keeps_its_order: bool) -> dict[int, int]:
    """Return the new index of each old row that can be told. Both have the same columns, with the name first.

    A row goes by its first cell. Rows that share that go by their first two cells, and so on.
    """
    if keeps_its_order and [fold(row[0]) for row in old] == [fold(row[0]) for row in new[: len(old)]]:
        return {index: index for index in range(len(old))}
    found: dict[int, int] = {}
    old_left, new_left = _filled(old), _filled(new)
    width = len(old[0]) if old else 0
    for length in range(1, width + 1):
        old_groups, new_groups = _grouped(old, old_left, length), _grouped(new, new_left, length)
        old_left, new_left = [], []
        for key in old_groups.keys() & new_groups.keys():
            ours, theirs = old_groups[key], new_groups[key]
            is_unique = len(ours) == len(theirs) == 1 and any(key)
            if is_unique or (length == width and len(ours) == len(theirs)):
                found.update(zip(ours, theirs, strict=True))
            else:
                old_left += ours
                new_left += theirs
    return _with_empty_rows(found, old, new)


def _filled(rows: Sequence[Cells]) -> list[int]:
    return [index for index, row in enumerate(rows) if not is_empty(row)]


def _grouped(rows: Sequence[Cells], indexes: Iterable[int], length: int) -> dict[_Key, list[int]]:
    groups = defaultdict(list)
    for index in indexes:
        groups[tuple(map(fold, rows[index][:length]))].append(index)
    return groups


def _with_empty_rows(found: dict[int, int], old: Sequence[Cells], new: Sequence[Cells]) -> dict[int, int]:
    """Add each empty row that is still empty, and still stands under the same row."""
    above: int | None = -1  # the header
    for index, row in enumerate(old):
        if is_empty(row) and above is not None and above + 1 < len(new) and is_empty(new[above + 1]):
            found[index] = above + 1
        above = found.get(index)
    return found


def is_empty(row: Cells) -> bool:
    return all(map(is_blank, row))
