"""Catches a column that was sorted without the rest of its rows, before a click takes that for a hundred edits."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise

from turnsheet.errors import Refusal, listed
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, fold, is_blank

_SURELY = 10  # rows that have swapped their values: nobody types that
_MOSTLY = 0.9  # each program orders signs and accents in its own way

Rows = Mapping[int, Cells]  # by index in the table


class SortedAlone(Refusal):
    def __init__(self, columns: Sequence[str], where: str, put_back: Change | None) -> None:
        self.columns = f"the {listed(columns, 'and')} column{'s' if len(columns) > 1 else ''}"
        self.put_back = [put_back] if put_back else []
        self.finding = (
            f"It looks as if {self.columns} had been sorted without the rest of the table, so the rows have swapped "
            "values. Nothing has been taken up. If you typed this, change the cells one click at a time."
        )
        super().__init__(f"{self.finding} 'turnsheet update GAME --put-back' puts it back.", where)


def check_chart(book: Book, spec: TableSpec, logged: Sequence[Cells]) -> None:
    now = _rows(book, spec)
    if len(now) == len(logged):
        before = dict(zip(now, logged, strict=True))
        if places := _moved(spec, now, before):
            raise _refusal(book, spec, now, before, places)


def check_tracker(book: Book, spec: TableSpec, shown: Sequence[Cells]) -> None:
    """Refuse a tracker's column that was sorted alone. Rows are matched by name, as whole ones may be sorted."""
    key = spec.headings.index(spec.key)
    by_name = {cells[key]: cells for cells in shown}
    now = {index: cells for index, cells in _rows(book, spec).items() if cells[key] in by_name}
    before = {index: by_name[cells[key]] for index, cells in now.items()}
    if places := _moved(spec, now, before):
        if _in_order([cells[key] for cells in now.values()]) and (owners := _by_other_cells(now, shown, key)):
            raise _refusal(book, spec, now, owners, [key])
        raise _refusal(book, spec, now, before, places)


def _rows(book: Book, spec: TableSpec) -> Rows:
    return {row.index: row.under(spec.headings) for row in book.table(spec).rows(spec.headings)}


def _moved(spec: TableSpec, now: Rows, before: Rows) -> list[int]:
    """Return the columns that have the same values as before, in other rows."""
    texts, old_texts = ([tuple(map(fold, cells)) for cells in rows.values()] for rows in (now, before))
    new_rows = (Counter(texts) - Counter(old_texts)).total()
    if not new_rows:
        return []
    places = []
    for place in range(len(spec.columns)):
        values, old = ([row[place] for row in rows] for rows in (texts, old_texts))
        swapped = sum(value != was for value, was in zip(values, old, strict=True))
        # After a sort of whole rows, the values have moved but the rows are the old ones.
        shuffled = 0 < swapped <= 2 * new_rows and Counter(values) == Counter(old)
        if shuffled and (swapped >= _SURELY or _in_order([cells[place] for cells in now.values()])):
            places.append(place)
    return places


def _in_order(values: Sequence[Cell]) -> bool:
    """Return whether the values are as a sort leaves them: up or down, with the empty cells last."""
    filled = [value for value in values if not is_blank(value)]
    if any(map(is_blank, values[: len(filled)])):
        return False
    keys = [key for key, _ in groupby(map(_sort_key, filled))]
    rises = [first < second for first, second in pairwise(keys)]
    return len(keys) == len(set(keys)) and max(sum(rises), len(rises) - sum(rises)) >= _MOSTLY * len(rises)


def _sort_key(value: Cell) -> tuple[float, str]:
    if isinstance(value, date):
        return value.toordinal(), ""
    return (value, "") if isinstance(value, int | float) else (float("inf"), fold(value))


def _by_other_cells(now: Rows, shown: Sequence[Cells], key: int) -> Rows | None:
    """Return whose each row is, if only the names have moved."""

    def others(cells: Cells) -> tuple[str, ...]:
        return tuple(fold(cell) for place, cell in enumerate(cells) if place != key)

    owners: dict[tuple[str, ...], list[Cells]] = {}
    for cells in shown:
        owners.setdefault(others(cells), []).append(cells)
    if Counter(map(others, now.values())) != Counter(map(others, shown)):
        return None
    return {index: owners[others(cells)].pop(0) for index, cells in now.items()}


def _refusal(book: Book, spec: TableSpec, now: Rows, before: Rows, places: list[int]) -> SortedAlone:
    """Return the refusal, with the change that puts these columns back and keeps what was typed in the others."""
    rows = {
        index: [before[index][place] if place in places else cell for place, cell in enumerate(cells)]
        for index, cells in now.items()
    }
    table, columns = book.table(spec), [spec.headings[place] for place in places]
    return SortedAlone(columns, table.where(-1, table.positions(columns)[0]), book.put(spec, rows))
