"""Says in a sentence how a chart was edited."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from turnsheet.tables.dates import short
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell

_MOST_SPELLED_OUT = 3  # rows in one sentence


def difference(spec: TableSpec, dropped: Sequence[Cells], added: Sequence[Cells]) -> str:
    if len(dropped) == len(added) <= _MOST_SPELLED_OUT:
        return "; ".join(_changed(spec, old, new) for old, new in zip(dropped, added, strict=True))
    parts = [
        f"{verb} {'; '.join(map(_spelled_out, rows))}" if len(rows) <= _MOST_SPELLED_OUT else f"{verb} {len(rows)} rows"
        for verb, rows in (("took out", dropped), ("put in", added))
        if rows
    ]
    return " and ".join(parts).rstrip(".")


def _changed(spec: TableSpec, before: Cells, after: Cells) -> str:
    cells = zip(spec.headings, before, after, strict=True)
    changes = [f"{name} is {_shown(new)} and was {_shown(old)}" for name, old, new in cells if old != new]
    row = _spelled_out([before[spec.headings.index(column)] for column in spec.named_by])
    return f"for {row or f'{spec.headings[0]} {_shown(after[0])}'}, {'; '.join(changes)}"


def _spelled_out(cells: Cells) -> str:
    return ", ".join(_shown(cell) for cell in cells if cell is not None)


def _shown(cell: Cell) -> str:
    """A real date cell reads as the charts' own dates do."""
    with suppress(ValueError):
        if isinstance(cell, str) and cell.count("-") == 2:
            return short(date.fromisoformat(cell))
    return "empty" if cell is None else str(cell)
