"""Puts a plain roll table into the game: among the player's own, or as its Combat or Engagement chart."""

from typing import NamedTuple

from turnsheet.engine.dice import TWO_DICE, Handful
from turnsheet.errors import Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.importing.roll_table import Throw, runs_past
from turnsheet.games.bcs.players import BOTH
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.games.bcs.roll_tables.printed import Printed, read_printed
from turnsheet.games.bcs.roll_tables.reading import GRID, OWN_TABLES, TERMS
from turnsheet.games.bcs.roll_tables.shapes import shapes_of
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST
from turnsheet.importing.draft import Draft
from turnsheet.tables.grid import Grid, Spot, tidied
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import choice, fold


class Terms(NamedTuple):
    """What stands beside a table on the Charts sheet."""

    name: str
    dice: Handful
    rolled: str = reading.ON_DEMAND
    whom: str = BOTH
    modifier: int | None = None
    column_by: str | None = None
    result_is: str | None = None

    @property
    def throw(self) -> Throw:
        by_turn = self.rolled != reading.ON_DEMAND and not self.column_by
        return Throw(self.name, self.dice, 0 if self.fight_chart else self.modifier, by_turn)

    @property
    def fight_chart(self) -> TableSpec | None:
        """The series' chart of this name, unless the table has terms of its own."""
        if self != Terms(self.name, TWO_DICE):
            return None
        return fight_chart_called(self.name)


def fight_chart_called(name: str) -> TableSpec | None:
    return next((spec for spec in (t.COMBAT, t.ENGAGEMENT) if fold(name) == fold(spec.name)), None)


def put_roll_table(move: BcsMove, draft: Draft, terms: Terms) -> None:
    """Add the table, in the place of any of the same name."""
    grid, name, dice, further = tidied(draft.grid), terms.name, terms.dice, ""
    shape, *others = shapes_of(grid, name, dice)
    if others:
        raise Malformed(f"{name} needs the heading Roll over its rolls.", grid[0][0].where)
    if spec := terms.fight_chart:
        _put_fight_chart(move, draft, spec, read_printed(shape, name, dice, 0, move.charts.calendar, by_turn=False))
        return
    if terms.modifier is None and runs_past(shape, dice):
        terms, further = terms._replace(modifier=0), f" It has rolls that {dice} makes only with a modifier."
    # Read here first, so that a refusal names the player's own cell.
    printed = read_printed(shape, name, dice, terms.modifier, move.charts.calendar, terms.throw.by_turn)
    is_rolled = terms.rolled != reading.ON_DEMAND
    outputs = reading.outputs_of(printed, name, is_rolled, bool(terms.column_by), terms.result_is)
    reading.with_points(printed.periods, outputs)
    _put(move, (name, str(dice), *terms[2:]), grid)
    pools = [output.pool for output in dict.fromkeys(outputs.values()) if output.pool]
    fills = f" It fills {listed(pools, 'and')}." if pools else ""
    whose = f" It is the {terms.whom} player's." if terms.whom in move.charts.players else ""
    how = draft.told or f"with {printed.how_read}"
    move.told.append("".join((f"Read {name} ({dice}), {how}", further, fills, whose, draft.remarks)))
    move.notes += draft.notes


def _put_fight_chart(move: BcsMove, draft: Draft, spec: TableSpec, printed: Printed) -> None:
    """Replace the chart's rows. Their wording then fills in its other columns."""
    table, where = printed.periods[0].rows, printed.entries[0].roll.where
    if len(printed.periods) > 1 or (spec is t.COMBAT and len(table.columns) > 1):
        raise Malformed(f"The {spec.title} chart has one result for each roll.", where)
    rows: list[Cells] = []
    for column, runs in table.columns.items():
        target = [Spot(column, where).get(choice(w.REAL_AV, w.SUPPORT))] if spec is t.ENGAGEMENT else []
        rows += [[run.result, _spelled(run.low, run.high), *target] for run in runs]
    move.rewritten[spec.name] = [[*row, *[None] * (len(spec.columns) - len(row))] for row in rows]
    move.told.append(f"Read the {spec.title} chart: {counted(len(rows), 'result')}.{draft.remarks}")
    move.notes += draft.notes


def _spelled(low: int, high: int) -> str | int:
    if low == LOWEST:
        return f"{high} or less"
    if high == HIGHEST:
        return f"{low} or more"
    return low if low == high else f"{low} to {high}"


def _put(move: BcsMove, terms: Cells, grid: Grid) -> None:
    """In the place of its namesake, or else under the last table. An empty row follows each."""
    table = move.charts.tables[OWN_TABLES.name]
    empty: Cells = [None] * len(OWN_TABLES.columns)
    used = max((row.index + 1 for row in table.rows(OWN_TABLES.headings)), default=0)
    rows: list[Cells] = [
        Row(table, index, cells).under(OWN_TABLES.headings) for index, cells in enumerate(table.body[:used])
    ]
    namesakes = (indexes for row, indexes in reading.blocks(table) if fold(row["Table"]) == fold(terms[0]))
    if old := next(namesakes, None):
        before, after = rows[: old.start], rows[old.stop :]
    else:
        before, after = [*rows, empty] if rows else [], []
    move.rewritten[OWN_TABLES.name] = [*before, *_block(terms, grid), empty, *after]


def _block(terms: Cells, grid: Grid) -> list[Cells]:
    """The terms stand beside its first row."""
    if len(grid[0]) > len(GRID):
        raise Malformed(f"A table has at most {len(GRID)} columns. Split this one in two.", grid[0][len(GRID)].where)
    first, *others = ([spot.words or None for spot in line] + [None] * (len(GRID) - len(line)) for line in grid)
    return [[*terms, *first], *([None] * len(TERMS) + cells for cells in others)]
