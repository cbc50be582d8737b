"""Reads a printed Combat or Engagement chart into the game's. Its wording then fills in the other columns."""

from collections.abc import Iterator

from turnsheet.engine.dice import TWO_DICE
from turnsheet.errors import Malformed, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.printed.headed import Headed, headed
from turnsheet.games.bcs.roll_tables.printed import read_printed
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, totals
from turnsheet.games.bcs.roll_tables.tables import RollTable
from turnsheet.tables.grid import Grid, Spot, footnotes, left_out
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import choice, fold, text

_target = choice(w.REAL_AV, w.SUPPORT)


def called(name: str) -> TableSpec | None:
    return next((spec for spec in (t.COMBAT, t.ENGAGEMENT) if fold(name) == fold(spec.name)), None)


def fill(move: BcsMove, spec: TableSpec, grid: Grid) -> str:
    """Replace the chart's rows, and return how it was read."""
    if spec is t.ENGAGEMENT and (listed := headed(grid, ("Target", w.RESULT))):
        rows, unused = list(_with_a_target_column(listed)), left_out(listed.footnotes)
    else:
        printed = read_printed(grid, spec.title, TWO_DICE, 0, move.charts.calendar, by_turn=False)
        table, where = printed.periods[0].rows, grid[0][0].where
        if len(printed.periods) > 1 or (spec is t.COMBAT and len(table.columns) > 1):
            raise Malformed(f"The {spec.title} chart has one result for each roll.", where)
        rows, unused = list(_with_a_column_for_each_target(spec, table, where)), printed.left_out
    move.rewritten[spec.name] = [[*row, *[None] * (len(spec.columns) - len(row))] for row in rows]
    return f"Read the {spec.title} chart: {counted(len(rows), 'result')}.{unused}{footnotes(grid)}"


def _with_a_target_column(chart: Headed) -> Iterator[Cells]:
    """Yield each row's result, roll and target. An empty target is the one above it."""
    others = [place for place in range(len(chart.headings)) if place not in chart.places.values()]
    if len(others) != 1 or not chart.rows:
        raise Malformed("This chart needs a target, a roll and a result in each row.", chart.headings[0].where)
    target = ""
    for line in chart.rows:
        named = line[chart.places["Target"]]
        if named.words or not target:
            target = named.get(_target)
        yield line[chart.places[w.RESULT]].get(text), _spelled(*line[others[0]].get(totals)), target


def _with_a_column_for_each_target(spec: TableSpec, table: RollTable, where: str) -> Iterator[Cells]:
    """Yield each run's result and roll, and in the Engagement chart its target."""
    for column, runs in table.columns.items():
        target = [Spot(column, where).get(_target)] if spec is t.ENGAGEMENT else []
        for run in runs:
            yield [run.result, _spelled(run.low, run.high), *target]


def _spelled(low: int, high: int) -> str | int:
    if low == LOWEST:
        return f"{high} or less"
    if high == HIGHEST:
        return f"{low} or more"
    return low if low == high else f"{low} to {high}"
