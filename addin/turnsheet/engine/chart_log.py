"""Keeps the charts in the log, by heading, so that an exported log is the whole game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import field

from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Clocked, Event, effects_of
from turnsheet.errors import Malformed, counted
from turnsheet.saves.entry import CHART, as_json
from turnsheet.tables.dates import short
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import LINE_BREAK, Cell, is_blank

ChartRows = list[tuple[Cell, ...]]  # in the order of the chart's columns
_DETAILS_LENGTH = 7_000  # Excel refuses a block in which a text passes some 8,000 characters
_MOST_SPELLED_OUT = 3  # rows in one sentence


class ChartEdited(Effect, frozen=True, tag="chart"):
    """An edit of a chart: `dropped` rows at index `at` give way to `rows`."""

    chart: str = field(name="chart")
    at: int = field(name="at")
    dropped: int = field(name="drop")
    headings: tuple[str, ...] = field(name="columns")
    rows: tuple[tuple[str | int | float | bool | None, ...], ...] = field(name="rows")


class LoggedCharts:
    """The charts as they were at the last click."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.by_heading: dict[str, list[dict[str, Cell]]] = {}  # each chart's rows
        for edit in effects_of(ChartEdited, events):
            rows = self.by_heading.setdefault(edit.chart, [])
            rows[edit.at : edit.at + edit.dropped] = [dict(zip(edit.headings, row, strict=True)) for row in edit.rows]

    def rows(self, spec: TableSpec) -> ChartRows:
        return [tuple(map(row.get, spec.headings)) for row in self.by_heading.get(spec.name, ())]

    def table(self, spec: TableSpec) -> Table:
        return Table(spec.title, spec.headings, self.rows(spec))

    def edits(self, spec: TableSpec, table: Table, now: Clocked) -> Iterator[Event]:
        """Yield the events that turn the logged chart into the one on the sheet."""
        before, after = self.rows(spec), rows_on(spec, table)
        if after == before:
            return
        for tag, first, last, at, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if tag == "equal":
                continue
            dropped = before[first:last]
            for rows in _batches(spec, after[at:end]):
                sentence = f"{spec.title} edited: {difference(spec, dropped, rows)}."
                yield Event(now.turn, now.day, CHART, sentence, (_edit(spec, at, len(dropped), rows),))
                at, dropped = at + len(rows), []


def rows_on(spec: TableSpec, table: Table) -> ChartRows:
    """Return the rows of a chart's sheet, as the log would have them."""
    return _rows_on(tuple(table.positions(spec.headings)), tuple(map(tuple, table.body))).copy()


@lru_cache(maxsize=128)  # most charts are the same at every click
def _rows_on(places: tuple[int, ...], body: tuple[Cells, ...]) -> ChartRows:
    rows = (tuple(_as_logged(cells[place]) for place in places) for cells in body)
    return [row for row in rows if not all(map(is_blank, row))]


def recorded(spec: TableSpec, rows: ChartRows, now: Clocked, dropped: int = 0) -> Iterator[Event]:
    """Yield the events that put a whole chart into the log, in place of the `dropped` rows that it had."""
    at = 0
    for batch in _batches(spec, rows):
        sentence = f"{spec.title}: {counted(len(batch), 'row')} recorded."
        yield Event(now.turn, now.day, CHART, sentence, (_edit(spec, at, dropped, batch),))
        at, dropped = at + len(batch), 0


def _edit(spec: TableSpec, at: int, dropped: int, rows: ChartRows) -> ChartEdited:
    return ChartEdited(spec.name, at, dropped, spec.headings, tuple(tuple(map(_as_logged, row)) for row in rows))


def _as_logged(cell: Cell) -> str | int | float | bool | None:
    if isinstance(cell, str):
        return LINE_BREAK.sub(" ", cell) if "_x000" in cell or "\r" in cell else cell
    return cell.isoformat() if isinstance(cell, date) else cell


def _batches(spec: TableSpec, rows: ChartRows) -> Iterator[ChartRows]:
    """Divide rows into batches that each fit into one cell of the log."""
    batch: ChartRows = []
    length = 0
    for row in rows:
        size = len(as_json(row))
        if size > _DETAILS_LENGTH:
            raise Malformed(f"The {spec.title} row that starts with {row[0]} has too much text. Shorten it.")
        if length + size > _DETAILS_LENGTH:
            yield batch
            batch, length = [], 0
        batch.append(row)
        length += size
    yield batch


def difference(spec: TableSpec, dropped: Sequence[Cells], added: Sequence[Cells]) -> str:
    """Return a chart's edit in words."""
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
    """Return a cell in words. A real date reads as the charts' own dates do."""
    with suppress(ValueError):
        if isinstance(cell, str) and cell.count("-") == 2:
            return short(date.fromisoformat(cell))
    return "empty" if cell is None else str(cell)
