"""Reads the rows that the player has typed or pasted under the OOB, as those of a roster are read."""

from collections.abc import Sequence

from turnsheet.errors import Faults, Malformed, Question
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.importing.roster_columns import UnitList
from turnsheet.games.bcs.importing.roster_names import told_apart
from turnsheet.games.bcs.importing.roster_reading import as_a_draft, read_units
from turnsheet.games.bcs.importing.roster_units import ListedUnit, listed_units
from turnsheet.importing.account import Account
from turnsheet.importing.answers import Answers
from turnsheet.importing.outside import OutsideFile
from turnsheet.tables.grid import Spot, filled
from turnsheet.tables.table import Row
from turnsheet.tables.values import bare

_ADVICE = "Fill in more of this row, such as its Formation or its Strength, or bring these rows in with Import."


def pasted_units(army: Army, rows: Sequence[Row], headings: Sequence[str]) -> tuple[list[ListedUnit], list[str]]:
    """Return the units, and notes for the player."""
    columns = [heading for heading in headings if heading != w.ENTRY_AREA]
    lines = [[Spot(row[column], row.where(column)) for column in columns] for row in rows]
    lines = [line for line in lines if any(bare(spot.value) for spot in line)]
    lines = [line for line in lines if not _is_the_headings(line, columns, army)]
    places = {column: place for place, column in enumerate(columns)}
    account = Account(OutsideFile(rows[0].table.title, ()), Answers())
    try:
        units = read_units(army, account, (), [UnitList([Spot(each, "") for each in columns], lines, places)], None)
    except Question as question:
        raise Malformed(f"{question.words.splitlines()[0]} {_ADVICE}") from None
    draft, faults = as_a_draft(units, account, ""), Faults()
    if draft.doubts:
        raise Malformed(f"{draft.doubts[0].cause} {_ADVICE}", draft.doubts[0].spots[0].where)
    entries = told_apart(army, listed_units(draft.table.rows(), None, army.charts, faults), faults, draft.notes)
    faults.refuse()
    return entries, draft.notes


def _is_the_headings(line: Sequence[Spot], columns: Sequence[str], army: Army) -> bool:
    words = army.charts.roster_words
    cells = {column: spot for column, spot in zip(columns, line, strict=True) if filled([spot]) and column in words}
    return "Unit" in cells and all(bare(spot.value) in map(bare, words[column]) for column, spot in cells.items())
