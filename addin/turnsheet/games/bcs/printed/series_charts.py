"""The Activations, Terrain, Air Points and Replacements charts, as the series' books print them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnsheet.engine.dice import ONE_DIE
from turnsheet.errors import Faults, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.headed import Headed, Read, headed
from turnsheet.games.bcs.printed.terrain_chart import read_terrain
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.roll_tables.printed import read_printed
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST
from turnsheet.games.bcs.roll_tables.tables import RollTable
from turnsheet.games.bcs.roll_tables.times import Days
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables.dates import full
from turnsheet.tables.grid import Grid, Spot, filled, footnotes, left_out
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES, Cell, bare, count, quoted, text, unmarked


def _figure(value: Cell) -> int:
    """Read a figure. A dash is 0."""
    return count(unmarked(value)) if bare(value) else 0


def _activations(move: BcsMove, chart: Headed, player: Player) -> Read:
    """Read an Activations chart. Its rows take the place of those for the same dates, and the others stay."""
    faults, new = Faults(), dict[Days, list[int]]()
    for line in chart.rows:
        with faults.gathered():
            for span in _spans(line[0], chart.headings[0], move.charts.calendar):
                if any(_overlap(span, other) for other in new):
                    raise Malformed("These dates overlap those of a row above.", line[0].where)
                new[span] = [line[place].get(_figure) for place in chart.places.values()]
    faults.refuse()
    old = {(each.first, each.last): each for each in move.charts.allotments[player]}
    kept = {span: [*old[span].points.values()] for span in old if not any(_overlap(span, other) for other in new)}
    only_for = {span: each.primary_only_for or None for span, each in old.items()}
    rows: list[Cells] = [
        [*map(full, span), *points, only_for.get(span)] for span, points in sorted((kept | new).items())
    ]
    return Read(rows, f"{counted(len(new), 'row')} of dates", chart.headings_but([0, *chart.places.values()]))


def _overlap(one: Days, other: Days) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _spans(label: Spot, heading: Spot, calendar: Calendar) -> list[Days]:
    """Return the days that a row is for. A book also heads its dates with Turn."""
    if times.names_turns(label.value) or (times.names_turns(heading.value) and not times.names_a_time(label.value)):
        final = calendar.turn_of(calendar.end) if calendar.end else HIGHEST
        turns = label.get(lambda cell: times.turns(cell, calendar, heading))
        return [
            (calendar.day_of(max(first, 1)), calendar.day_of(max(first, min(last, final)))) for first, last in turns
        ]
    spans = label.get(lambda cell: times.days(cell, calendar))
    return [span for span in spans if abs(span[0].year - calendar.start.year) <= 1] or spans


def _by_die(move: BcsMove, chart: Headed, _: Player) -> Read:
    printed = read_printed([chart.headings, *chart.rows], "This chart", ONE_DIE, None, move.charts.calendar, False)
    table, faults, rows = printed.periods[0].rows, Faults(), list[Cells]()
    columns = [text(unmarked(chart.headings[place].value)) for place in chart.places.values()]
    if len(printed.periods) > 1 or not {*columns} <= {*table.columns}:
        raise Malformed("This chart needs a column of rolls, and one row for each.", chart.headings[0].where)
    for face in FACES:
        with faults.gathered(chart.headings[0].where):
            rows.append([face, *(_points(table, column, face) for column in columns)])
    faults.refuse()
    unused = [spot for spot in chart.headings if spot.words in table.columns and spot.words not in columns]
    return Read(rows, listed(chart.places, "and"), unused)


def _points(table: RollTable, column: str, face: int) -> int:
    for run in table.columns[column]:
        if run.low <= face <= run.high:
            return Spot(run.result, run.result_at).get(_figure)
    raise Malformed(f"This chart has no row for a roll of {face}.")


class SeriesChart(NamedTuple):
    spec: TableSpec
    columns: Sequence[str]
    read: Callable[[BcsMove, Headed, Player], Read]
    of_a_player: bool = True

    def is_printed_in(self, grid: Grid) -> bool:
        """Return whether a sheet has this chart.

        A weather table has the headings of the Air Points too, but rolls or words under them.
        """
        chart = headed(grid, self.columns)
        if chart is None or self.read is not _by_die:
            return chart is not None
        figures = [line[place].fits(_figure) for line in chart.rows for place in chart.places.values()]
        is_by_turn = times.is_of_times(chart.headings[0], [line[0] for line in chart.rows])
        return not is_by_turn and 2 * sum(figures) > len(figures)


CHARTS = (
    SeriesChart(t.ACTIVATIONS, (w.PRIMARY, w.SECONDARY), _activations),
    SeriesChart(t.TERRAIN, w.MOVEMENT_TYPES, read_terrain, of_a_player=False),
    SeriesChart(t.AIR_POINTS, w.WEATHERS, _by_die),
    SeriesChart(t.REPLACEMENTS, (w.AV, w.NON_AV), _by_die),
)


def called(name: str) -> SeriesChart | None:
    return next((chart for chart in CHARTS if bare(name) in (bare(chart.spec.name), bare(chart.spec.title))), None)


def printed_in(grid: Grid) -> SeriesChart | None:
    return next((chart for chart in CHARTS if chart.is_printed_in(grid)), None)


def fill(move: BcsMove, chart: SeriesChart, grid: Grid, player: Player) -> str:
    """Fill the chart from the printed one, and return how that was read."""
    found = headed(grid, chart.columns)
    if not found or not found.rows:
        cause = f"{chart.spec.title} needs the headings {listed(chart.columns, 'and')}, and rows under them."
        raise Malformed(f"{cause} This begins with {quoted(filled(grid[0])[0].value)}.", grid[0][0].where)
    read = chart.read(move, found, player)
    move.rewritten[t.name_for(player, chart.spec) if chart.of_a_player else chart.spec.name] = read.rows
    whose = f"{move.charts.players[player - 1]} " if chart.of_a_player else ""
    unused = left_out([*read.unused, *found.footnotes])
    return f"Read the {whose}{chart.spec.title} chart: {read.in_words}.{unused}{footnotes(found.rows)}"
