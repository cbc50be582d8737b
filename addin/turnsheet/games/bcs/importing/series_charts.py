"""The Activations, Terrain, Air Points and Replacements charts, as the series' books print them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from turnsheet.engine.dice import ONE_DIE
from turnsheet.errors import Faults, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import terms, terrain_chart
from turnsheet.games.bcs.importing.chart_titles import one_players_part, pass_over_titles
from turnsheet.games.bcs.importing.headed import Headed, headed
from turnsheet.games.bcs.importing.roll_table import Throw, read_rolls
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, rolls
from turnsheet.games.bcs.roll_tables.times import Days
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.importing.account import COLUMN, Account
from turnsheet.importing.draft import Draft
from turnsheet.importing.headings import Headings
from turnsheet.tables.dates import full
from turnsheet.tables.grid import Grid, Spot, check_sound, filled, footnotes
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import FACES, Cell, bare, count, quoted, unmarked

_LAST_DAY = Headings({"To": ["To", "Until", "Through", "End", "Last *"]})


def _figure(value: Cell) -> int:
    """Read a figure. A dash is 0."""
    return count(unmarked(value)) if bare(value) else 0


def _read_activations(chart: Headed, account: Account, charts: Charts) -> Grid:
    to = next(iter(_LAST_DAY.places(chart.headings).get("To", ())), 0)
    account.use(chart.headings[0], chart.headings[to], *(line[to] for line in chart.rows))
    faults, rows = Faults(), []
    for line in chart.rows:
        with faults.gathered():
            spans = _spans(line[0], chart.headings[0], charts.calendar)
            if to and line[to].words:
                spans = [(spans[0][0], _spans(line[to], chart.headings[0], charts.calendar)[-1][1])]
            points = [line[place] for place in chart.places.values()]
            rows += [[*(Spot(full(day), line[0].where) for day in span), *points] for span in spans]
    faults.refuse()
    return rows


def _activation_rows(table: Table, charts: Charts, player: Player) -> tuple[list[Cells], str]:
    """Return the chart's rows. The new ones take the place of those for the same dates, and the others stay."""
    faults, new = Faults(), dict[Days, list[int]]()
    for row in table.rows():
        with faults.gathered():
            span = charts.calendar.span(row, "From", "To")
            if any(_overlap(span, other) for other in new):
                raise Malformed("These dates overlap those of a row above.", row.where("From"))
            new[span] = [row.get(column, _figure) for column in (w.PRIMARY, w.SECONDARY)]
    faults.refuse()
    old = {(each.first, each.last): each for each in charts.allotments[player]}
    kept = {span: [*old[span].points.values()] for span in old if not any(_overlap(span, other) for other in new)}
    only_for = {span: each.primary_only_for or None for span, each in old.items()}
    rows: list[Cells] = [
        [*map(full, span), *points, only_for.get(span)] for span, points in sorted((kept | new).items())
    ]
    return rows, f"{counted(len(new), 'row')} of dates"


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


def _read_by_die(chart: Headed, account: Account, charts: Charts) -> Grid:
    of_rolls = [place for place in range(len(chart.headings)) if place not in chart.places.values()][:1]
    grid = [[line[place] for place in (*of_rolls, *chart.places.values())] for line in (chart.headings, *chart.rows)]
    printed = read_rolls(charts, account, grid, Throw("This chart", ONE_DIE))
    if (
        len(printed.periods) > 1
        or not of_rolls
        or {entry.roll for entry in printed.entries} - {line[0] for line in grid}
    ):
        raise Malformed("This chart needs a column of rolls, and one row for each.", chart.headings[0].where)
    return [line for line in grid[1:] if line[0].fits(rolls)]


def _rows_by_die(columns: Sequence[str], table: Table, charts: Charts, _: Player) -> tuple[list[Cells], str]:
    faults, rows = Faults(), list[Cells]()
    for face in FACES:
        with faults.gathered():
            found = [row for row in table.rows() if any(low <= face <= high for low, high in row.get("Die", rolls))]
            if len(found) != 1:
                how_many = "more than one row" if found else "no row"
                raise Malformed(f"This chart has {how_many} for a roll of {face}.", table.where(0))
            rows.append([face, *(found[0].get(column, _figure) for column in columns)])
    faults.refuse()
    return rows, listed(columns, "and")


class SeriesChart(NamedTuple):
    spec: TableSpec
    columns: Sequence[str]  # by which it is known
    headings: Sequence[str]  # of its draft
    read: Callable[[Headed, Account, Charts], Grid]
    rows: Callable[[Table, Charts, Player], tuple[list[Cells], str]]  # for the game's chart, and what they are in words
    of_a_player: bool = True

    def is_printed_in(self, grid: Grid) -> bool:
        """Return whether a sheet has this chart.

        A weather table has the headings of the Air Points too, but rolls or words under them.
        """
        chart = headed(grid, self.columns)
        if chart is None or self.read is not _read_by_die:
            return chart is not None
        figures = [line[place].fits(_figure) for line in chart.rows for place in chart.places.values()]
        is_by_turn = times.is_of_times(chart.headings[0], [line[0] for line in chart.rows])
        return not is_by_turn and 2 * sum(figures) > len(figures)


def _by_die(spec: TableSpec, columns: Sequence[str]) -> SeriesChart:
    return SeriesChart(spec, columns, spec.headings, _read_by_die, partial(_rows_by_die, columns))


CHARTS = (
    SeriesChart(
        t.ACTIVATIONS, (w.PRIMARY, w.SECONDARY), t.ACTIVATIONS.headings[:4], _read_activations, _activation_rows
    ),
    SeriesChart(
        t.TERRAIN,
        w.MOVEMENT_TYPES,
        terrain_chart.HEADINGS,
        terrain_chart.read_terrain,
        terrain_chart.terrain_rows,
        of_a_player=False,
    ),
    _by_die(t.AIR_POINTS, w.WEATHERS),
    _by_die(t.REPLACEMENTS, (w.AV, w.NON_AV)),
)


def chart_called(name: str) -> SeriesChart | None:
    return next((chart for chart in CHARTS if bare(name) in (bare(chart.spec.name), bare(chart.spec.title))), None)


def printed_in(grid: Grid) -> SeriesChart | None:
    return next((chart for chart in CHARTS if chart.is_printed_in(grid)), None)


def read_series_chart(army: Army, account: Account, grid: Grid, chart: SeriesChart) -> Draft:
    charts, answers = army.charts, account.answers
    check_sound(grid)
    part, player = one_players_part(grid, account, charts)
    found = headed(part, chart.columns)
    if not found or not found.rows:
        cause = f"{chart.spec.title} needs the headings {listed(chart.columns, 'and')}, and rows under them."
        raise Malformed(f"{cause} This begins with {quoted(filled(grid[0])[0].value)}.", grid[0][0].where)
    account.use(*found.repeated, *(found.headings[place] for place in found.places.values()))
    rows = chart.read(found, account, charts)
    _pass_over_the_rest(found, chart, account, charts)
    draft = account.close(chart.spec.title, chart.headings, rows, "")
    draft.remarks = account.not_used + footnotes(found.rows)
    if chart.of_a_player:
        asked = called(charts.players, answers.player) if answers.player else None
        terms.say_whose(draft, asked or player or sole_player_in(grid[0][0].sheet, charts), answers, army)
    return draft


def _pass_over_the_rest(found: Headed, chart: SeriesChart, account: Account, charts: Charts) -> None:
    twins = Headings({name: [f"{name} *"] for name in chart.columns}).places(found.headings)
    for name, (_, *others) in twins.items():
        if others:
            account.ask([found.headings[place] for place in others], f"This has two columns for {name}.", leave=COLUMN)
    for place, heading in enumerate(found.headings):
        if place not in found.places.values():
            account.set_aside(heading, *(line[place] for line in found.rows))
    over = [spot for line in found.above for spot in filled(line)]
    for spot in over:
        account.set_aside(spot, named=False)
    pass_over_titles([*over, *found.lone], account, charts)


def put_series_chart(move: BcsMove, draft: Draft, chart: SeriesChart) -> None:
    player, table = terms.owner_of(draft, move.charts) or FIRST, draft.table
    table.positions(chart.headings)
    rows, in_words = chart.rows(table, move.charts, player)
    move.rewritten[t.name_for(player, chart.spec) if chart.of_a_player else chart.spec.name] = rows
    whose = f"{move.charts.players[player - 1]} " if chart.of_a_player else ""
    move.told.append(f"Read the {whose}{chart.spec.title} chart: {in_words}.{draft.remarks}")
    move.notes += draft.notes
