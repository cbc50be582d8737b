"""What the fresh sheets are built with."""

from collections.abc import Sequence

from turnsheet.engine.contents import Contents, whole_workbook
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import fold


def contents_with(opened: Opened, inputs: Tables) -> Contents:
    """These tables row for row, with what the player has typed into them, and all others as the log has them."""
    contents, book = whole_workbook(opened.rules, opened.log), opened.book
    for spec in filter(book.has, opened.rules.tables.values()):
        table = inputs.get(spec.name) or book.table(spec)
        kept = _rows(spec, table)
        if spec is SAVED:  # without the check, since the sheets may hold typing
            (row,) = contents[spec.name]
            contents[spec.name] = [
                [None if name == "Check" else cell for name, cell in zip(spec.headings, row, strict=True)]
            ]
        elif spec.name not in inputs:
            contents[spec.name] = _brought_up_to_date(spec, kept, contents[spec.name])
        elif spec.role is Role.FORM:  # with the labels that it has today
            entries = {fold(label): entry for label, entry in kept}
            contents[spec.name] = [(label, entries.get(fold(label), entry)) for label, entry in contents[spec.name]]
        else:
            by_key = {} if spec.role is Role.CHART else {cells[0]: cells for cells in contents[spec.name]}
            lacks = [table.position(heading) is None for heading in spec.headings]  # the columns that are new to it
            contents[spec.name] = [
                [new if lacking else old for old, new, lacking in zip(row, by_key.get(row[0], row), lacks, strict=True)]
                for row in kept
            ]
    if book.has(LOG):
        rows, by_number = _rows(LOG, book.table(LOG)), _by_key(LOG, contents[LOG.name])
        numbers = {row[0] for row in rows} & by_number.keys()
        if numbers == set(list(by_number)[: len(numbers)]):  # with no row missing, it stays as the player has sorted it
            as_sorted = [by_number.pop(row[0], (None,) * len(row)) for row in rows]
            while as_sorted and as_sorted[-1][0] is None:
                as_sorted.pop()
            contents[LOG.name] = [*as_sorted, *by_number.values()]
    return contents


def _rows(spec: TableSpec, table: Table) -> list[Cells]:
    return [Row(table, index, cells).under(spec.headings) for index, cells in enumerate(table.body)]


def _by_key(spec: TableSpec, rows: Sequence[Cells]) -> dict[object, Cells]:
    return {cells[spec.headings.index(spec.key) if spec.key else 0]: cells for cells in rows}


def _brought_up_to_date(spec: TableSpec, old: Sequence[Cells], new: Sequence[Cells]) -> Sequence[Cells]:
    """A view as this release writes it, with at least as many rows as it had. A row with a key stays in its place."""
    empty = (None,) * len(spec.columns)
    if spec.room and not spec.key:  # other tables stand under it
        return new
    if not spec.key:
        return [*new, *[empty] * (len(old) - len(new))]
    key, waiting = spec.headings.index(spec.key), _by_key(spec, new)
    # A row that the log does not know is the player's own in a view, and one of a lost click in a tracker.
    placed = [waiting.pop(cells[key], cells if spec.role is Role.VIEW else empty) for cells in old]
    return [*placed, *waiting.values()]
