"""Finds a name that the player has typed over. A row has no id, so its other cells tell whose it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import product

from turnsheet.engine.commands import Command
from turnsheet.engine.renames import Defined
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import fold, is_blank, text, tidy

_MOST_CHANGED = 3  # cells of a chart's row, with its name. With more, it is another thing's row.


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


def typed_over_in_charts(
    defined: Iterable[Defined], specs: Mapping[str, TableSpec], logged: Mapping[str, Table], now: Mapping[str, Table]
) -> Iterator[Command]:
    """The renames among the edits of the charts: a name has given way to a new one, in the place that defines it."""
    defined, found = list(defined), set()
    for kind, name, chart, columns in defined:
        spec = specs[chart]
        rows, earlier = now[chart].rows(spec.headings), logged[chart].rows(spec.headings)
        if name in found or any(tidy(str(row[column])) == name for row in rows for column in columns):
            continue
        taken = {fold(each.name) for each in defined if each[2:] == (chart, columns) and each.name != name}
        for old, row in _changed_rows(spec, earlier, rows):
            changed = [heading for heading in spec.headings if old[heading] != row[heading]]
            column = next((each for each in changed if each in columns and fold(old[each]) == fold(name)), None)
            if column and len(changed) <= _MOST_CHANGED and fold(row[column]) not in {"", *taken}:
                found.add(name)
                yield rename_command(kind, name, row, column)
                break


def _changed_rows(spec: TableSpec, before: Sequence[Row], after: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    """Each new row with the one that it has replaced, or the likeliest of several."""
    old, new = ([tuple(row.under(spec.headings)) for row in rows] for rows in (before, after))
    for tag, first, last, at, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "replace" and last - first == end - at:
            yield from zip(before[first:last], after[at:end], strict=True)
        elif tag == "replace":
            pairs = product(range(first, last), range(at, end))
            was, now = max(pairs, key=lambda pair: SequenceMatcher(None, str(old[pair[0]]), str(new[pair[1]])).ratio())
            yield before[was], after[now]
