"""Reads the workbook's charts and settings, and refuses a cell that makes no sense."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnsheet.engine.events import Move
from turnsheet.engine.rules import Tables
from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import read_terrain
from turnsheet.games.bcs.army import arrivals
from turnsheet.games.bcs.army.order_of_arrival import Order, listed_units, read_groups, read_orders, steps, titled
from turnsheet.games.bcs.army.unit import IN_PLAY, REMOVED
from turnsheet.games.bcs.charts import read_fights, read_series
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import ActivationType, Allotment, Charts, Listed, Surge, UnitType, type_of
from turnsheet.games.bcs.charts.read_points import read_points
from turnsheet.games.bcs.players import BOTH, EACH, PLAYERS, Player
from turnsheet.games.bcs.roll_tables.reading import OWN_TABLES, in_rolling_order, read_own_tables
from turnsheet.games.bcs.state import State
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn.calendar import Calendar, read_calendar
from turnsheet.games.bcs.turn.counters import COUNTERS, read_counters
from turnsheet.tables import names
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import AUTOSAVE
from turnsheet.tables.table import Row
from turnsheet.tables.values import bare, choice, count, fold, text, whole, yes_no


def read_charts(title: Title, tables: Tables) -> Charts:
    own = t.TitleTables(title)
    needed = [name for name in t.SETTINGS.fields if name != t.TITLE]  # only a campaign of the player's own has one
    setting = tables[t.SETTINGS.name].require(t.SETTINGS.headings, needed, choice(*t.SETTINGS.fields))
    setting[AUTOSAVE].get("Value", yes_no)
    calendar = read_calendar(title.year, setting[t.FIRST_TURN], setting[t.LAST_TURN], t.rows_of(tables, t.TURN_DATES))
    sides = t.rows_by_name(tables, t.PLAYERS)
    if len(players := tuple(sides)) != len(PLAYERS) or any(names.exact(word, sides) for word in (BOTH, EACH)):
        cause = f"The Players chart must have two rows, and neither can be called {BOTH} or {EACH}."
        raise Malformed(cause, tables[t.PLAYERS.name].where(0))
    if len(heavy := t.rows_of(tables, t.HEAVY_TANKS)) > 1:
        raise Malformed("The Heavy Tanks chart has one row at most.", heavy[1].where())
    groups = read_groups(t.rows_by_name(tables, t.ENTRY_ROLLS), calendar)
    orders = read_orders(
        t.rows_by_player(tables, own.order_of_arrival),
        calendar,
        [*groups, *t.rows_by_name(tables, t.SURGES)],
        own.surge_formation,
    )
    types = {
        fold(name): UnitType(name, row.get("AV", yes_no), row.maybe("Replacements", yes_no) is not False)
        for name, row in t.rows_by_name(tables, t.UNIT_TYPES).items()
    }
    units = {
        unit.name: replace(unit, av=type_of(unit.name, types).av, assigned=unit.name in title.assigned)
        for unit in listed_units(orders)
    }
    lapse = setting[t.LAPSE].get("Value", yes_no)
    roll_tables = {table.name: table for table in read_series.roll_tables(tables)}
    points = list(read_points(tables, players, setting[t.REPLACEMENT_DICE].get("Value", whole(1, 2))))
    taken = [*roll_tables, *w.DICE, title.entry_die.name, *(name for each in points for name in (each.name, each.die))]
    own_tables = read_own_tables(tables[OWN_TABLES.name], calendar, players, taken)
    game_tables = in_rolling_order([*own_tables, *points])
    charts = Charts(
        calendar=calendar,
        orders=orders,
        groups=titled(groups, orders),
        units=units,
        units_at_start=units,
        players=players,
        roll_tables=roll_tables,
        game_tables=game_tables,
        tables=tables,
        counters=read_counters(tables[COUNTERS.name], players, game_tables, lapse),
        title=title,
        own_title=setting[t.TITLE].words("Value") if t.TITLE in setting else "",
        off_the_map=frozenset(),
        leftovers_lapse=lapse,
        steps_per_unit=setting[t.STEPS_PER_UNIT].get("Value", steps),
        allotments={
            player: _allotments(rows, calendar) for player, rows in t.rows_by_player(tables, t.ACTIVATIONS).items()
        },
        activation_types=_activation_types(tables, own, players),
        surges=_surges(tables, own, calendar),
        surges_cell=tables[t.SURGES.name].where(0),
        heavy_steps=heavy[0].get("Steps on return", steps) if heavy else 0,
        heavy_replaceable=not heavy or heavy[0].get("Takes replacements", yes_no),
        unit_types=types,
        terrain=read_terrain(tables[t.TERRAIN.name]),
        markers=read_series.markers(tables),
        fight_modifiers=read_fights.modifiers(tables),
        fight_results=read_fights.results(tables),
        barrage_rows=read_fights.barrage_rows(tables),
        fatigue_levels=read_series.fatigue_levels(tables),
        snafu_results=read_series.snafu_results(tables),
        roster_words=_roster_words(tables),
        arty_at_start={
            player: _arty_at_start(row, [order for order in orders if order.player == player], calendar)
            for player, row in zip(PLAYERS, sides.values(), strict=True)
        },
    )
    at_start = arrivals.up_to(Move(State(), charts), calendar.start)
    empty = setting[t.EMPTY_MAP].maybe("Value", yes_no)
    off = {name: replace(unit, place=REMOVED) for name, unit in at_start.items() if empty and unit.place == IN_PLAY}
    return replace(charts, units_at_start=at_start | off, off_the_map=frozenset(off))


def _roster_words(tables: Tables) -> dict[str, list[str]]:
    rows = tables[t.ROSTER_WORDS.name].keyed(t.ROSTER_WORDS.headings, choice(*w.ROSTER_COLUMNS, *w.ROSTER_SIDES))
    found = {}
    for meaning in (*w.ROSTER_COLUMNS, *w.ROSTER_SIDES):
        words = ",".join(map(rows[meaning].words, t.ROSTER_WORDS.headings[1:])) if meaning in rows else ""
        words = ",".join((words, meaning, *w.USUAL_HEADINGS.get(meaning, ())))
        found[meaning] = list(dict.fromkeys(word.strip() for word in words.split(",") if bare(word)))
    return found


def _arty_at_start(row: Row, orders: list[Order], calendar: Calendar) -> int:
    """Return the Arty Points at start: the player's figure, or else what the Order of Arrival has added by then."""
    given = row.maybe("Arty at start", count)
    added = (order for order in orders if order.action == w.ADD_ARTY and order.day and order.day < calendar.start)
    return sum(order.amount for order in added) if given is None else given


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


def _activation_types(tables: Tables, own: t.TitleTables, players: Sequence[str]) -> dict[str, ActivationType]:
    """Return the activation types, by name. Without the chart, each allotment is a type of its own."""
    needs = choice(*w.NEEDS, *(f"{player} player" for player in players))
    types = {
        name: ActivationType(
            name,
            row.get("Tier", whole(1, 2)),
            row.get("Needs", needs),
            row.get("Designated in advance", yes_no),
            row.get("Can be replaced", yes_no),
            row.get("Second activation", yes_no),
            row.words("Restrictions"),
            row.maybe("Recovery", choice(*w.RECOVERIES)) or w.RECOVERIES[0],
        )
        for name, row in t.rows_by_name(tables, own.activation_types).items()
    } or {pool: ActivationType(pool, 1, need) for need, pool in w.SPENDS.items()}
    return types | {w.NORMAL: types.get(w.NORMAL, ActivationType(w.NORMAL, 1, w.NO_ALLOTMENTS))}


def _surges(tables: Tables, own: t.TitleTables, calendar: Calendar) -> dict[str, Surge]:
    words = own.title.surges
    spellings = {fold(name): name for name in words.commands}  # the buttons and the log have the title's
    terms = {spellings.get(fold(name), name): row for name, row in t.rows_by_name(tables, t.SURGES).items()}
    points = {
        player: tables[t.name_for(player, t.SURGE_ALLOTMENTS)].keyed(t.SURGE_ALLOTMENTS.headings, choice(*terms))
        for player in PLAYERS
    }

    def given(surge: str, when: str) -> dict[Player, dict[str, int]]:
        rows = {player: charted[surge] for player, charted in points.items() if surge in charted}
        if not rows:
            raise Malformed(f"Surge Allotments has no row for Surge {surge}.", tables[t.SURGE_ALLOTMENTS.name].where())
        return {
            player: {pool: row.get(f"{when} {pool}", count) for pool in (w.SURGE, w.RESPONSE)}
            for player, row in rows.items()
        }

    def surge_of(row: Row) -> str:
        return words.lead if words.lead in terms and not row.words("Surge") else row.get("Surge", choice(*terms))

    def rows_for(surge: str, spec: TableSpec) -> list[Listed]:
        rows = [row for row in t.rows_of(tables, spec) if surge_of(row) == surge]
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
            on_entry=given(name, "Entry"),
            later=given(name, "Later"),
            leaves=leaves,
            returns=rows_for(name, own.returns),
            has_exit=name == words.lead or bool(turns_away or leaves),
        )
    return surges
