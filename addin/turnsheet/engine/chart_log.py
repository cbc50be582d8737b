"""Keeps the charts in the log, so that an exported log is the whole game.

Rows are logged by heading. A game that began before a column or a chart existed takes it from the templates.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher

from msgspec import field

from turnsheet.engine.chart_words import difference
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Clocked, Event, effects_of
from turnsheet.engine.templates import template_rows
from turnsheet.errors import Malformed, counted
from turnsheet.saves.entry import CHART, as_json
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Table
from turnsheet.tables.values import LINE_BREAK, Cell, fold

ChartRows = list[tuple[Cell, ...]]  # in the order of the chart's columns
_DETAILS_LENGTH = 7_000  # Excel refuses a block in which a text passes some 8,000 characters


class ChartEdited(Effect, frozen=True, tag="chart"):
    """`dropped` rows at index `at` give way to `rows`."""

    chart: str = field(name="chart")
    at: int = field(name="at")
    dropped: int = field(name="drop")
    headings: tuple[str, ...] = field(name="columns")
    rows: tuple[tuple[str | int | float | bool | None, ...], ...] = field(name="rows")


class LoggedCharts:
    """The charts as they were at the last click."""

    def __init__(self, game: str, events: Iterable[Event]) -> None:
        self._game = game
        self._rows: dict[str, list[dict[str, Cell]]] = {}
        self._headings: dict[str, set[str]] = {}
        for edit in effects_of(ChartEdited, events):
            rows = self._rows.setdefault(edit.chart, [])
            rows[edit.at : edit.at + edit.dropped] = [dict(zip(edit.headings, row, strict=True)) for row in edit.rows]
            self._headings.setdefault(edit.chart, set()).update(edit.headings)

    def has(self, spec: TableSpec) -> bool:
        return spec.name in self._rows

    def rows(self, spec: TableSpec) -> ChartRows:
        logged = self._rows[spec.name] if self.has(spec) else template_rows(self._game, spec.name)
        return [
            tuple(row[heading] if heading in row else self._usual(spec, row, heading) for heading in spec.headings)
            for row in logged
        ]

    def table(self, spec: TableSpec) -> Table:
        return Table(spec.title, spec.headings, self.rows(spec))

    def completed(self, spec: TableSpec, table: Table) -> Table:
        """The sheet's table, with the columns that are newer than its workbook. Any other must be on the sheet."""
        table.positions(heading for heading in spec.headings if heading in self._headings.get(spec.name, ()))
        newer = [heading for heading in spec.headings if table.position(heading) is None]
        if not newer:
            return table
        rows = (dict(zip(map(str, table.header), cells, strict=True)) for cells in table.body)
        added = [[self._usual(spec, row, heading) for heading in newer] for row in rows]
        body = [[*cells, *more] for cells, more in zip(table.body, added, strict=True)]
        return Table(table.title, [*table.header, *newer], body, table.sheet, table.top, table.left)

    def _usual(self, spec: TableSpec, row: Mapping[str, Cell], heading: str) -> Cell:
        """What a new game has in this column, in the row of the same name."""
        names = spec.named_by or spec.headings[:1]
        for usual in template_rows(self._game, spec.name):
            if all(fold(usual.get(name)) == fold(row.get(name)) for name in names):
                return usual.get(heading)
        return None

    def rows_on(self, spec: TableSpec, table: Table) -> ChartRows:
        """The rows of a chart's sheet, as the log would have them."""
        completed = self.completed(spec, table)
        places = completed.positions(spec.headings)
        return [tuple(_as_logged(row.cells[place]) for place in places) for row in completed.rows(spec.headings)]

    def edits(self, spec: TableSpec, table: Table, now: Clocked) -> Iterator[Event]:
        """The events that turn the logged chart into the one on the sheet."""
        before, after = self.rows(spec), self.rows_on(spec, table)
        if after == before:
            return
        headings = [heading for heading in spec.headings if table.position(heading) is not None]
        if before and not self.has(spec):  # a chart that is newer than the game
            yield from recorded(spec, after, now, headings)
            return
        for tag, first, last, at, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            dropped = before[first:last]
            for rows in _batches(spec, after[at:end]) if tag != "equal" else ():
                sentence = f"{spec.title} edited: {difference(spec, dropped, rows)}."
                yield Event(now.turn, now.day, CHART, sentence, (_edit(spec, at, len(dropped), rows, headings),))
                at, dropped = at + len(rows), []

    def first_record(self, spec: TableSpec, now: Clocked) -> list[Event]:
        """For a chart that an upgrade has brought, so that a later template cannot change it."""
        rows = [] if self.has(spec) else self.rows(spec)
        return [event._replace(minor=True) for event in recorded(spec, rows, now, spec.headings) if rows]


def recorded(spec: TableSpec, rows: ChartRows, now: Clocked, headings: Sequence[str]) -> Iterator[Event]:
    """The events that put a whole chart into the log."""
    at = 0
    for batch in _batches(spec, rows):
        sentence = f"{spec.title}: {counted(len(batch), 'row')} recorded."
        yield Event(now.turn, now.day, CHART, sentence, (_edit(spec, at, 0, batch, headings),))
        at += len(batch)


def _edit(spec: TableSpec, at: int, dropped: int, rows: ChartRows, headings: Sequence[str]) -> ChartEdited:
    places = [spec.headings.index(heading) for heading in headings]
    cells = tuple(tuple(_as_logged(row[place]) for place in places) for row in rows)
    return ChartEdited(spec.name, at, dropped, tuple(headings), cells)


def _as_logged(cell: Cell) -> str | int | float | bool | None:
    if isinstance(cell, str):
        return LINE_BREAK.sub(" ", cell) if "_x000" in cell or "\r" in cell else cell
    return cell.isoformat() if isinstance(cell, date) else cell


def _batches(spec: TableSpec, rows: ChartRows) -> Iterator[ChartRows]:
    """As many rows at a time as fit into one cell of the log."""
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
