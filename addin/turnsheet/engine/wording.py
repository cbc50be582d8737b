"""Fills in a chart's columns from a row's wording, once. The rules then go by those columns alone."""

from collections.abc import Callable, Mapping

from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, is_blank

# Given a row's first cell: the cells that its words stand for, by heading. All are None unless the words are certain.
Reader = Callable[[Cell], Mapping[str, Cell]]


def columns_of(read: Reader) -> list[str]:
    """Return the headings of the columns that a reader fills."""
    return list(read(None))


def filled_in(spec: TableSpec, read: Reader, table: Table) -> Table:
    """Return the table with those columns filled in each row that has nothing in them."""
    columns = columns_of(read)
    places = table.positions(columns)
    body = [list(cells) for cells in table.body]
    for row in table.rows(spec.headings[:1]):
        if is_unfilled(row, read):
            cells = read(row[spec.headings[0]])
            for column, place in zip(columns, places, strict=True):
                body[row.index][place] = cells[column]
    return table if body == [list(cells) for cells in table.body] else table.holding(body)


def is_unfilled(row: Row, read: Reader) -> bool:
    return all(map(is_blank, row.under(columns_of(read))))
