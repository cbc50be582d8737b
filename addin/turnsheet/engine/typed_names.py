"""Finds a name that the player has typed over in a tracker. A row has no id, so its other cells tell whose it is."""

from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher

from turnsheet.engine.commands import Command
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import fold, is_blank, text


def rename_command(kind: str, old: str, row: Row, column: str) -> Command:
    return Command("rename", {"old": old, "new": row.get(column, text), "what": kind}, row.where(column))


def typed_over(spec: TableSpec, table: Table, shown: Sequence[Cells]) -> Iterator[Command]:
    """The renames that the tracker asks for, the likeliest first."""
    key = spec.headings.index(spec.key)
    if not (kinds := spec.columns[key].names):
        return
    waiting, strays = {fold(cells[key]): cells for cells in shown}, []
    rows = table.rows([spec.key])
    for row in sorted(rows, key=lambda row: _differences(spec, row, waiting.get(fold(row[spec.key]), ()))):
        if (cells := waiting.pop(fold(row[spec.key]), None)) is None:
            strays.append(row)
        elif row.get(spec.key, text) != cells[key] and _is_still(spec, row, cells):  # other capitals
            yield rename_command(kinds[0], str(cells[key]), row, spec.key)
    pairs = [(row, cells) for row in strays for cells in waiting.values() if _is_still(spec, row, cells)]

    def unlikeness(pair: tuple[Row, Cells]) -> tuple[int, float]:
        row, cells = pair
        return _differences(spec, row, cells), -SequenceMatcher(None, fold(row[spec.key]), fold(cells[key])).ratio()

    for row, cells in sorted(pairs, key=unlikeness):
        yield rename_command(kinds[0], str(cells[key]), row, spec.key)


def _differences(spec: TableSpec, row: Row, shown: Cells) -> int:
    return sum(
        name != spec.key and not isinstance(cell, date) and fold(row[name]) != fold(cell)
        for name, cell in zip(spec.headings, shown, strict=False)
    )


def _is_still(spec: TableSpec, row: Row, shown: Cells) -> bool:
    """Whether this is that row, with no more than an edit or two."""
    return _differences(spec, row, shown) <= max(1, sum(not is_blank(cell) for cell in shown) // 3)
