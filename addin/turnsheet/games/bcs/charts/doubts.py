"""Points out the rows of a chart whose wording and columns may not do what the player expects."""

from collections.abc import Iterator

from turnsheet.engine.rules import Tables
from turnsheet.engine.wording import columns_of, is_unfilled
from turnsheet.errors import listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.wording import READERS
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Row
from turnsheet.tables.values import fold, is_blank, quoted

Doubt = tuple[str, str]  # a cell, and a note on it


def unconverted(tables: Tables) -> Iterator[Doubt]:
    """Yield each row whose wording has not told Turnsheet what it does."""
    for spec in (t.COMBAT, t.ENGAGEMENT):
        for row in _unfilled(tables, spec):
            yield row.where(w.RESULT), unfilled_result(spec, row)
    for row in _unfilled(tables, t.BARRAGE):
        advice = f"Put Yes or No under {listed(t.BARRAGE_TARGETS, 'and')}."
        yield row.where("Target"), f"Turnsheet cannot tell which targets {quoted(row['Target'])} is for. {advice}"
    in_use = {fold(row[t.RULE]) for row in t.rows_of(tables, t.FIGHT_MODIFIERS)}
    lacking = [rule for rule in w.MODIFIER_RULES if fold(rule) not in in_use]
    if lacking:
        advice = f"If it stands for {listed(lacking)}, put that under {t.RULE}."
        for row in _unfilled(tables, t.FIGHT_MODIFIERS):
            yield row.where("Modifier"), f"{quoted(row['Modifier'])} counts only when you tick it. {advice}"


def unfilled_result(spec: TableSpec, row: Row) -> str:
    columns = columns_of(READERS[spec.name])
    return (
        f"Turnsheet cannot tell for certain what {quoted(row[w.RESULT])} does, and marks nothing for it until you "
        f"fill in that row of the {spec.title} chart, from {columns[0]} on."
    )


def _unfilled(tables: Tables, spec: TableSpec) -> list[Row]:
    return [row for row in t.rows_of(tables, spec) if is_unfilled(row, READERS[spec.name])]


def reworded(before: Tables, after: Tables) -> Iterator[Doubt]:
    """Yield each row that an edit has left with columns which its wording does not give."""
    for spec in (t.COMBAT, t.ENGAGEMENT, t.BARRAGE, t.FIGHT_MODIFIERS):
        read, label = READERS[spec.name], spec.headings[0]
        columns = columns_of(read)
        known = [row.under([label, *columns]) for row in t.rows_of(before, spec)]
        for row in t.rows_of(after, spec):
            if row.under([label, *columns]) in known or is_unfilled(row, read):
                continue
            if any(fold(row[column]) != fold(cell) for column, cell in read(row[label]).items()):
                cells = listed((f"{column} is {row[column]}" for column in columns if not is_blank(row[column])), "and")
                yield row.where(label), f"{quoted(row[label])} goes by its columns, and not by its wording: {cells}."
