"""Finds which column of a roster is which, and says so."""

from turnsheet.errors import Question, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.roster_rows import EXPORTED
from turnsheet.games.bcs.army.sides import banner_of
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables import names
from turnsheet.tables.grid import without_dittos
from turnsheet.tables.outside import Sought
from turnsheet.tables.table import Table
from turnsheet.tables.values import Cell, bare, is_blank, tidy

_ADVICE = "Give the column of unit names such a heading, or add its own to the Words in rosters, on the Charts sheet."


def sought(charts: Charts) -> Sought:
    words = charts.roster_words
    return Sought(words["Unit"], [word for column in w.ROSTER_COLUMNS[1:] for word in words[column]], _ADVICE)


def our_headings(table: Table, charts: Charts) -> Table:
    """Return the table under Turnsheet's headings. Each goes to the column that has its likeliest word."""
    theirs = list(map(bare, table.header))
    ours: list[Cell] = [None] * len(theirs)
    for column in w.ROSTER_COLUMNS:
        free = [heading for heading, taken in zip(theirs, ours, strict=True) if not taken]
        best = next((word for word in map(bare, charts.roster_words[column]) if word in free), None)
        ours = [column if heading == best else taken for heading, taken in zip(theirs, ours, strict=True)]
    if {"status", "strength", "stepslost"} <= set(theirs):
        ours[theirs.index("status")] = EXPORTED
    if EXPORTED in ours or w.ARRIVES not in ours:  # an export's arrivals are another game's
        ours = [None if each in (w.ARRIVES, w.ENTRY_AREA) else each for each in ours]
    table = table.holding(without_dittos(table.body))
    for place, taken in enumerate(ours):
        if not taken and "Player" not in ours and _has_only_players(table, place, charts):
            ours[place] = "Player"
    return table.headed(ours)


def _has_only_players(table: Table, place: int, charts: Charts) -> bool:
    """Tell whether a column holds nothing but players' names, and perhaps its own heading again."""
    cells = {cells[place] for cells in table.body if not is_blank(cells[place])} - {table.header[place]}
    return bool(cells) and all(banner_of(cell, charts) for cell in cells)


def with_its_steps(theirs: Table, ours: Table, asked: str | None) -> Table:
    """Strength can be a rating, and Steps can be what is left, so with both the player says which has the steps."""
    if asked:
        heading = names.resolve(asked, [tidy(str(each)) for each in theirs.header if not is_blank(each)], "column")
        headings = [None if each in ("Strength", "Steps") else each for each in ours.header]
        headings[theirs.positions([heading])[0]] = "Steps"
        return ours.headed(headings)
    place = ours.position("Strength")
    may_be_a_rating = place is not None and bare(theirs.header[place]) == "strength" and EXPORTED not in ours.header
    figures = ({bare(row["Steps"]), bare(row["Strength"])} - {""} for row in ours.rows())
    if may_be_a_rating and any(len(both) > 1 for both in figures):
        steps = tidy(str(theirs.header[ours.positions(["Steps"])[0]]))
        raise Question(f"Which column holds the steps at full strength, Strength or {steps}?", "steps", steps)
    return ours


def in_words(theirs: Table, ours: Table) -> str:
    used, unused = [], []
    for heading, meaning in zip(theirs.header, ours.header, strict=True):
        if meaning in w.ROSTER_COLUMNS:
            is_ours = bare(heading) in ("", bare(meaning))
            used.append(str(meaning) if is_ours else f"{tidy(str(heading))} (as {meaning})")
        elif not is_blank(heading):
            unused.append(tidy(str(heading)))
    rest = f" Not used: {listed(unused, 'and')}." if unused else ""
    return f"Read {ours.title}, with {listed(used, 'and')}.{rest}"
