"""Reads the workbook's charts and settings, and refuses a cell that makes no sense."""

from dataclasses import replace
from datetime import date

from turnsheet.engine.events import Move
from turnsheet.engine.rules import Tables
from turnsheet.errors import Malformed, located
from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import read_series
from turnsheet.games.bcs.rules.arrivals import Arrivals
from turnsheet.games.bcs.rules.charts import ActivationType, Allotment, Charts, Listed, Surge, UnitType, type_of
from turnsheet.games.bcs.rules.state import State
from turnsheet.games.bcs.rules.terrain import read_terrain
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.bcs.title import Title
from turnsheet.games.campaign.calendar import Calendar, any_day, own_year, read_calendar
from turnsheet.games.campaign.order_of_arrival import (
    Order,
    SeriesColumns,
    listed_units,
    read_groups,
    read_orders,
    steps,
    titled,
)
from turnsheet.games.campaign.players import FIRST, Player
from turnsheet.games.campaign.roll_tables import RollTable, read_points
from turnsheet.games.campaign.unit import IN_PLAY, REMOVED
from turnsheet.tables.dates import full
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import AUTOSAVE
from turnsheet.tables.table import Row
from turnsheet.tables.values import Cell, choice, count, fold, text, whole, yes_no

_NEEDS = {w.ADD_ARTY: ("Amount",), w.REST: ("Formation", "Amount")}
_OLDEST_SETTINGS = [name for name in t.SETTINGS.fields if name != t.EMPTY_MAP]  # which every workbook has


def read_charts(title: Title, tables: Tables) -> Charts:
    own = t.TitleTables(title)
    setting = tables[t.SETTINGS.name].require(t.SETTINGS.headings, _OLDEST_SETTINGS, choice(*t.SETTINGS.fields))
    setting[AUTOSAVE].get("Value", yes_no)
    calendar = read_calendar(title.year, setting[t.FIRST_TURN], setting[t.LAST_TURN], "Value")
    if len(heavy := _rows(tables, t.HEAVY_TANKS)) != 1:
        raise Malformed("The Heavy Tanks chart must have exactly one row.", tables[t.HEAVY_TANKS.name].where(0))
    groups = read_groups(_by_name(tables, t.ENTRY_ROLLS), calendar)
    columns = SeriesColumns(w.ORDERS, _NEEDS, "Fatigue", w.FATIGUES, own.surge_formation)
    orders = read_orders(_rows(tables, own.order_of_arrival), calendar, groups, columns)
    types = {
        fold(name): UnitType(name, row.get("AV", yes_no), row.maybe("Replacements", yes_no) is not False)
        for name, row in _by_name(tables, t.UNIT_TYPES).items()
    }
    points = {spec.title: read_points(tables[spec.name], spec.headings) for spec in (t.AIR_POINTS, t.REPLACEMENTS)}
    roll_tables = [*read_series.roll_tables(tables), *(RollTable.of_points(*each) for each in points.items())]
    units = {unit.name: Unit(**vars(unit), av=type_of(unit.name, types).av) for unit in listed_units(orders)}
    charts = Charts(
        calendar=calendar,
        orders=orders,
        groups=titled(groups, orders),
        units=units,
        units_at_start=units,
        roll_tables={table.name: table for table in roll_tables},
        title=title,
        off_the_map=frozenset(),
        replacement_dice=setting[t.REPLACEMENT_DICE].get("Value", whole(1, 2)),
        leftovers_lapse=setting[t.LAPSE].get("Value", yes_no),
        steps_per_unit=setting[t.STEPS_PER_UNIT].get("Value", steps),
        air=points[t.AIR_POINTS.title],
        replacements=points[t.REPLACEMENTS.title],
        allotments=_allotments(_rows(tables, t.ACTIVATIONS), calendar),
        activation_types=_activation_types(tables, own),
        surges=_surges(tables, own, calendar),
        surges_cell=tables[t.SURGES.name].where(0),
        heavy_steps=heavy[0].get("Steps on return", steps),
        heavy_replaceable=heavy[0].get("Takes replacements", yes_no),
        unit_types=types,
        terrain=read_terrain(tables[t.TERRAIN.name]),
        markers=read_series.markers(tables),
        fatigue_levels=read_series.fatigue_levels(tables),
        snafu_results=read_series.snafu_results(tables),
        arty_at_start=_arty_at_start(tables, title, orders, calendar),
    )
    at_start = Arrivals(Move(State(), charts)).up_to(calendar.start)
    empty = t.EMPTY_MAP in setting and setting[t.EMPTY_MAP].maybe("Value", yes_no)
    off = {name: replace(unit, place=REMOVED) for name, unit in at_start.items() if empty and unit.place == IN_PLAY}
    return replace(charts, units_at_start=at_start | off, off_the_map=frozenset(off))


def new_settings(
    charts: Charts, start: date | None = None, end: Cell = None, empty_map: bool = False
) -> dict[str, Cell]:
    """A game that starts after the usual last turn, or in quite another year, has none until the player gives one."""
    usual, start = charts.calendar, start or charts.calendar.start
    year = own_year(charts.title.year, start)
    with located("End"):
        last = None if end is None else any_day(year)(end)
    if last and last < start:
        raise Malformed(f"The end, {last}, comes before the start, {start}.")
    if not last and usual.end and start <= usual.end and year == charts.title.year:
        last = usual.end
    return {
        t.FIRST_TURN: full(start),
        t.LAST_TURN: full(last) if last else None,
        t.EMPTY_MAP: "Yes" if empty_map else "No",
    }


def _rows(tables: Tables, spec: TableSpec) -> list[Row]:
    return tables[spec.name].rows(spec.headings)


def _by_name(tables: Tables, spec: TableSpec) -> dict[str, Row]:
    return tables[spec.name].keyed(spec.headings, text)


def _arty_at_start(tables: Tables, title: Title, orders: list[Order], calendar: Calendar) -> dict[Player, int]:
    """Unless the player gives a figure, it is what the Order of Arrival has added by then."""
    rows = tables[t.PLAYERS.name].require(t.PLAYERS.headings, title.players[:1], choice(*title.players))
    given = rows[title.players[0]].maybe("Arty at start", count)
    added = (order for order in orders if order.action == w.ADD_ARTY and order.day and order.day < calendar.start)
    return {FIRST: sum(order.amount for order in added) if given is None else given}


def _allotments(rows: list[Row], calendar: Calendar) -> list[Allotment]:
    found: list[Allotment] = []
    for row in rows:
        first, last = calendar.span(row, "From", "To")
        for other, earlier in zip(rows, found, strict=False):
            if first <= earlier.last and earlier.first <= last:
                raise Malformed(f"These dates overlap those in {other.where('From')}.", row.where("From"))
        points = {pool: row.get(pool, count) for pool in (w.PRIMARY, w.SECONDARY)}
        found.append(Allotment(first, last, points, row.words("Primary only for")))
    return found


def _activation_types(tables: Tables, own: t.TitleTables) -> dict[str, ActivationType]:
    return {
        name: ActivationType(
            name,
            row.get("Tier", whole(1, 2)),
            row.get("Needs", choice(*own.needs)),
            row.get("Designated in advance", yes_no),
            row.get("Can be replaced", yes_no),
            row.get("Second activation", yes_no),
            row.words("Restrictions"),
            row.maybe("Recovery", choice(*w.RECOVERIES)) or w.RECOVERIES[0],
        )
        for name, row in _by_name(tables, own.activation_types).items()
    }


def _surges(tables: Tables, own: t.TitleTables, calendar: Calendar) -> dict[str, Surge]:
    words = own.title.surges
    spellings = {fold(name): name for name in words.commands}  # the buttons and the log have the title's
    terms = {spellings.get(fold(name), name): row for name, row in _by_name(tables, t.SURGES).items()}
    points = tables[t.SURGE_ALLOTMENTS.name].require(t.SURGE_ALLOTMENTS.headings, terms, choice(*terms))

    def rows_for(surge: str, spec: TableSpec) -> list[Listed]:
        rows = [row for row in _rows(tables, spec) if (row.maybe("Surge", choice(*terms)) or words.lead) == surge]
        column = spec.headings[0]
        return [Listed(row.get(column, text), row.words("In formation"), row.where(column)) for row in rows]

    surges = {}
    for name, row in terms.items():
        turns_away, leaves = row.get("Turns away", count), rows_for(name, own.leaves)
        surges[name] = Surge(
            earliest=row.get("Earliest", calendar.read_day),
            turns_away=turns_away,
            duration=row.get("Duration", whole(1)),
            side=row.get("Side", choice(*w.SIDES, "Either")).replace("Either", ""),
            start_by=row.get("Games starting by", calendar.read_day),
            on_entry={pool: points[name].get(f"Entry {pool}", count) for pool in (w.SURGE, w.RESPONSE)},
            later={pool: points[name].get(f"Later {pool}", count) for pool in (w.SURGE, w.RESPONSE)},
            leaves=leaves,
            returns=rows_for(name, own.returns),
            has_exit=name == words.lead or bool(turns_away or leaves),
        )
    return surges
