"""What the fresh sheets are built with."""

from collections.abc import Sequence

from turnsheet.engine.contents import Contents, whole_workbook
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.tables.merging import laid_over
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Cells, Row, Table


def charts_as_logged(opened: Opened) -> Tables:
    """For sheets that cannot be trusted. Rows still keep their places, and so the player's cells beside them."""
    charts = {}
    for spec in filter(opened.book.has, opened.rules.tables_in(Role.CHART)):
        table = Table(spec.title, spec.headings, _rows(spec, opened.book.table(spec)))
        now = [tuple(row.cells) for row in table.rows()]
        charts[spec.name] = laid_over(table, spec.headings, now, opened.charts.rows(spec))
    return charts


def contents_with(opened: Opened, inputs: Tables) -> Contents:
    """These tables row for row, with what the player has typed into them, and all others as the log has them."""
    contents, book = whole_workbook(opened.rules, opened.log), opened.book
    for spec in filter(book.has, opened.rules.tables.values()):
        table = inputs.get(spec.name) or book.table(spec)
        kept = _rows(spec, table)
        if spec is SAVED:  # without the check, since the sheets may hold typing
            contents[spec.name] = [[*row[:-1], None] for row in contents[spec.name]]
        elif spec.name not in inputs:
            contents[spec.name] = _brought_up_to_date(spec, kept, contents[spec.name])
        else:
            by_key = _by_key(spec, contents[spec.name]) if spec.key else {}
            lacks = [table.position(heading) is None for heading in spec.headings]  # the columns that are new to it
            contents[spec.name] = [
                [new if lacking else old for old, new, lacking in zip(row, by_key.get(row[0], row), lacks, strict=True)]
                for row in kept
            ]
    if book.has(LOG):
        rows, by_number = _rows(LOG, book.table(LOG)), _by_key(LOG, contents[LOG.name])
        if by_number.keys() <= {row[0] for row in rows}:  # as the player has sorted it
            contents[LOG.name] = [by_number.pop(row[0], (None,) * len(row)) for row in rows]
    return contents


def _rows(spec: TableSpec, table: Table) -> list[Cells]:
    return [Row(table, index, cells).under(spec.headings) for index, cells in enumerate(table.body)]


def _by_key(spec: TableSpec, rows: Sequence[Cells]) -> dict[object, Cells]:
    return {cells[spec.headings.index(spec.key) if spec.key else 0]: cells for cells in rows}


def _brought_up_to_date(spec: TableSpec, old: Sequence[Cells], new: Sequence[Cells]) -> Sequence[Cells]:
    """A view as this release writes it, with at least as many rows as it had. A row with a key stays in its place."""
    empty = (None,) * len(spec.columns)
    if not spec.key:
        return [*new, *[empty] * (len(old) - len(new))]
    key, waiting = spec.headings.index(spec.key), _by_key(spec, new)
    # A row that the log does not know is the player's own in a view, and one of a lost click in a tracker.
    placed = [waiting.pop(cells[key], cells if spec.role is Role.VIEW else empty) for cells in old]
    return [*placed, *waiting.values()]
