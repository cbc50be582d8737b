"""Joins two sets of edits to a list of rows, and lays a list over a table with as little moving as can be."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, is_blank

Rows = Sequence[tuple[Cell, ...]]


def merged(base: Rows, ours: Rows, theirs: Rows) -> list[tuple[Cell, ...]] | None:
    """`base` with the edits of both, or None if both have changed one row in different ways."""
    rows: list[tuple[Cell, ...]] = []
    done = 0
    for first, last, new in sorted({*_edits(base, ours), *_edits(base, theirs)}, key=lambda edit: edit[:2]):
        if first < done:
            return None
        rows += [*base[done:first], *new]
        done = last
    return [*rows, *base[done:]]


def _edits(before: Rows, after: Rows) -> list[tuple[int, int, Rows]]:
    """Which rows of `before` give way to which. Rows that are only changed count one by one."""
    edits: list[tuple[int, int, Rows]] = []
    for tag, first, last, at, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag == "replace" and last - first == end - at:
            edits += [(place, place + 1, (row,)) for place, row in enumerate(after[at:end], first)]
        elif tag != "equal":
            edits.append((first, last, tuple(after[at:end])))
    return edits


def laid_over(table: Table, headings: Sequence[str], now: Rows, wanted: Rows) -> Table:
    """The table with the `wanted` rows under these headings, where its filled rows are `now`.

    A new row takes an empty one. If there is none, the rows under it move down with the player's own columns.
    """
    places = {place: index for index, name in enumerate(headings) if (place := table.position(name)) is not None}
    body = [list(cells) for cells in table.body]

    def is_free(cells: Cells) -> bool:
        return all(is_blank(cells[place]) for place in places)

    filled = [index for index, cells in enumerate(body) if not is_free(cells)]
    # From the bottom up, so that a row which moves down has been dealt with.
    for first, last, rows in reversed(_edits(now, wanted)):
        at = filled[first] if first < last else filled[first - 1] + 1 if first else 0
        for index in filled[first:last]:
            body[index] = [None if place in places else cell for place, cell in enumerate(body[index])]
        for index, row in enumerate(rows, at):
            if index == len(body) or not is_free(body[index]):
                body.insert(index, [None] * len(table.header))
                if index < len(body) - 1 and all(map(is_blank, body[-1])):
                    body.pop()
            body[index] = [row[places[place]] if place in places else cell for place, cell in enumerate(body[index])]
    return table.holding(body)
