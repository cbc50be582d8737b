"""Keeps the charts in the log, so that an exported log is the whole game."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from difflib import SequenceMatcher

from turnsheet.core.dates import short
from turnsheet.core.errors import Malformed, counted
from turnsheet.core.events import Event
from turnsheet.core.layout import TableSpec
from turnsheet.core.log import CHART, encode
from turnsheet.core.tables import Cells, Table
from turnsheet.core.values import Cell

ChartRows = list[tuple[Cell, ...]]
_MOST_SPELLED_OUT = 3  # rows in one sentence
_DETAILS_LENGTH = 7_000  # Excel refuses a block in which a text passes some 8,000 characters


def logged(events: Iterable[Event]) -> dict[str, ChartRows]:
    charts: dict[str, ChartRows] = {}
    for event in events:
        if event.kind == CHART:
            at = event.details["at"]
            rows = charts.setdefault(event.details["chart"], [])
            rows[at : at + event.details["drop"]] = map(tuple, event.details["rows"])
    return charts


def as_tables(specs: Iterable[TableSpec], charts: Mapping[str, ChartRows]) -> dict[str, Table]:
    return {spec.name: Table(spec.title, spec.headings, charts.get(spec.name, [])) for spec in specs}


def on_sheet(spec: TableSpec, table: Table) -> ChartRows:
    """A chart's rows as the log keeps them."""
    places = table.positions(spec.headings)
    rows = (tuple(map(row.cells.__getitem__, places)) for row in table.rows(spec.headings))
    return [tuple(map(_as_logged, row)) if date in map(type, row) else row for row in rows]


def _as_logged(cell: Cell) -> Cell:
    return cell.isoformat() if isinstance(cell, date) else cell


def edits(
    spec: TableSpec, before: ChartRows | None, after: ChartRows, clock: tuple[int, date | None]
) -> Iterator[Event]:
    """The events that turn the logged chart into the one on the sheet."""
    if before == after:
        return
    old = before or []
    for tag, first, last, at, end in SequenceMatcher(None, old, after, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        dropped = old[first:last]
        for rows in _batches(spec, after[at:end]):
            sentence = (
                f"{spec.title}: {counted(len(rows), 'row')} recorded."
                if before is None
                else f"{spec.title} edited: {_difference(spec, dropped, rows)}."
            )
            details = {"chart": spec.name, "at": at, "drop": len(dropped), "rows": rows}
            yield Event(*clock, CHART, "", None, None, sentence, details)
            at, dropped = at + len(rows), []


def _batches(spec: TableSpec, rows: ChartRows) -> Iterator[ChartRows]:
    batch: ChartRows = []
    length = 0
    for row in rows:
        size = len(encode(row))
        if size > _DETAILS_LENGTH:
            raise Malformed(f"The {spec.title} row that starts with {row[0]} has too much text. Shorten it.")
        if length + size > _DETAILS_LENGTH:
            yield batch
            batch, length = [], 0
        batch.append(row)
        length += size
    yield batch


def _difference(spec: TableSpec, dropped: ChartRows, added: ChartRows) -> str:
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
