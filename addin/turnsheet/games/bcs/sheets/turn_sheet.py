"""This turn, as the Turn sheet and the printed sheet show it."""

import textwrap
from collections.abc import Iterator, Mapping

from turnsheet.engine.rules import Views
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.activations import hq_arrived_today, unasked_types
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.replacements import is_offered, pool_of, why_no_replacement
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, SECOND, Player
from turnsheet.games.bcs.sheets.activation_sheet import arty_pool
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import open_surges, reminders_in_short
from turnsheet.games.bcs.sheets.status import grouped
from turnsheet.games.bcs.turn.amounts import shown
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.tables.dates import short
from turnsheet.tables.table import Cells

# The agenda's columns, in characters. It breaks its own lines, so that the rows beside it keep their height.
_AGENDA_WIDTHS = (10, 17, 19, 35)
BOX = "☐"
_OWN_CHARTS = "Type or paste your roll tables on the Tables sheet, and the other charts on the yellow sheets."
_SET_UP = (
    "Check the first and last turn, and your Arty Points at start, on the Settings sheet.",
    "Add the units that start on the map on the OOB sheet, and mark any Heavy Tank units.",
    "Type each formation's fatigue and HQ figures on the Activation sheet.",
    "Pick the weather on the left. Leave the dice empty to have them rolled. Then click Next Turn.",
)


def views(army: Army, played: Mapping[Player, Played]) -> Views:
    state, day = army.state, army.state.day or army.calendar.start
    pools = {player: list(_pools(army, played[player], player)) for player in PLAYERS}
    listed = pools[FIRST]
    if len(army.players) > 1:
        listed = [
            row for player in PLAYERS for row in ((army.player(player).upper(), None, None, None), *pools[player])
        ]
        if army.charts.counters:
            listed.append(("COUNTERS", None, None, None))
    return {
        t.TODAY.name: [(day, state.turn)],
        t.CONDITIONS.name: [(state.weather, state.trafficability)],
        t.POOLS.name: [*listed, *_counters(army, played[FIRST])],
        t.name_for(SECOND, t.POOLS): pools[SECOND],
        t.AGENDA.name: list(_agenda(army, played)),
        t.REPLACEABLE.name: list(_replaceable(army)),
        t.PRINT_HEAD.name: [(day, state.turn)],
        t.CHECKLIST.name: list(_checklist(army, played)),
    }


def _pools(army: Army, played: Played, player: Player) -> Iterator[Cells]:
    """A row for each pool that the player has, or that a chart gives."""
    given, left = army.state.pools_of(player)
    for pool in w.POOLS:
        if pool in army.charts.pools_given_to(player) or given.get(pool) or left.get(pool):
            yield pool, played.dice.get(pool), given.get(pool, 0), left.get(pool, 0)
    if any(order.action == w.ADD_ARTY and order.player == player for order in army.charts.orders):
        yield "Arty Points added", None, played.arty, None


def _counters(army: Army, played: Played) -> Iterator[Cells]:
    for counter in army.charts.counters:
        die, points = played.rolled_for.get(counter.key, (None, None))
        yield counter.title, die, None if points is None else shown(points), shown(value_of(army.state, counter))


def _marked(army: Army, listings: list[Listing]) -> list[Listing]:
    """The listings, with the steps and fatigue that the counters need."""
    marked = []
    for listing in listings:
        unit, name = army.unit(listing.unit), listing.unit
        if unit.steps is not None and unit.steps != unit.strength:
            name += f" [{unit.steps}]"
        elif unit.steps_lost:
            name += f" [{unit.steps_lost} lost]"
        if unit == army.hq(unit.formation) and (level := army.fatigue(unit.formation)):
            name += f" ({level})"
        marked.append(listing._replace(unit=name))
    return marked


def _across(section: str, words: str) -> Iterator[Cells]:
    for place, line in enumerate(textwrap.wrap(words, sum(_AGENDA_WIDTHS[1:]))):
        yield None if place else section, line, None, None


def _row(section: str, where: str, formation: str, units: list[str]) -> Iterator[Cells]:
    # No-break spaces keep each name on one line.
    names = ", ".join(unit.replace(" ", "\xa0") for unit in units)
    cells = (section, where, formation, names)
    columns = [textwrap.wrap(cell, width + 2) for cell, width in zip(cells, _AGENDA_WIDTHS, strict=True)]
    for place in range(max(map(len, columns))):
        yield [lines[place].replace("\xa0", " ") if place < len(lines) else None for lines in columns]


def _agenda(army: Army, played: Mapping[Player, Played]) -> Iterator[Cells]:
    state = army.state
    if not state.turn:
        for number, step in enumerate(_SET_UP if army.charts.title.year else (_OWN_CHARTS, *_SET_UP), 1):
            yield from _across(f"Step {number}", step)
    else:
        yield from _across("Weather", f"{state.weather}, with {state.trafficability} trafficability")
    for sentence in played[FIRST].tables:
        yield from _across("Rolled", sentence)
    for note in reminders_in_short(army, played[FIRST]):
        yield from _across("Remember", note)
    if dates := [f"{name} from {short(day)}" for name, day in open_surges(army).items()]:
        yield from _across("Surges", f"Can be declared: {', '.join(dates)}.")
    for player in army.players:
        rows = list(_comings_and_goings(army, played[player], player))
        if rows and len(army.players) > 1:
            yield army.player(player).upper(), None, None, None
        yield from rows
    if free := _free_activations(army):
        yield from _across("Free", f"Reinforcements activation: {', '.join(free)}")
    by_type: dict[str, list[str]] = {}
    for formation, activation in army.activations.items():
        by_type.setdefault(activation.type, []).append(formation)
    for kind, formations in by_type.items():
        yield from _row("Activated", kind, "", formations)
    returning = ((unit.name, army.calendar.day_of(unit.back)) for unit in army.units if unit.back is not None)
    if dead := [f"{name} on {short(day)}" for name, day in returning]:
        yield from _across("Returning", ", ".join(dead))


def _comings_and_goings(army: Army, played: Played, player: Player) -> Iterator[Cells]:
    if played.arty:
        yield from _across("Arty", f"Add {counted(played.arty, 'Arty Point')}. {arty_pool(army, player)}")
    for (entry, formation), units in grouped(played.removals).items():
        yield from _row("Remove", {w.REMOVE: "For good", w.WITHDRAW: "Will return"}.get(entry, entry), formation, units)
    for (entry, formation), units in grouped(_marked(army, played.arrivals)).items():
        yield from _row("Arrive", entry, formation or "Independent", units)


def _replaceable(army: Army) -> Iterator[Cells]:
    """The units that can take a step. One that has had it stays listed, so that the others stay under the mouse."""
    for unit in sorted(army.units, key=lambda unit: unit.owner) if army.state.turn else ():
        served = unit.replaced_on == army.state.turn
        if (served or unit.steps_lost) and is_offered(army, unit):
            if not why_no_replacement(army, unit):
                yield unit.name, pool_of(unit), unit.steps_lost
            elif served:
                yield unit.name, "has had", unit.steps_lost or None


def _free_activations(army: Army) -> list[str]:
    activated = army.activations
    unactivated = (name for name in army.formations if name not in activated and hq_arrived_today(army, name))
    return [name for name in unactivated if any(kind.needs == w.HQ_ARRIVAL for kind in unasked_types(army, name))]


def _checklist(army: Army, played: Mapping[Player, Played]) -> Iterator[Cells]:
    state = army.state
    if not state.turn:
        yield "Set-up", None, "Click Next Turn, and this sheet lists the counters to pull and the points to spend."
    else:
        yield "Weather", state.weather, f"{state.trafficability} trafficability"
    for player in army.players:
        if len(army.players) > 1:
            yield army.player(player).upper(), None, None
        yield from _to_tick(army, played[player], player)
    for formation, activation in army.activations.items():
        yield "Activate", activation.type, f"{BOX} {formation} {activation.side}".rstrip()
    for formation in _free_activations(army):
        yield "Activate", "Reinforcements, free", f"{BOX} {formation}"
    for note in reminders_in_short(army, played[FIRST]):
        yield "Remember", None, note


def _to_tick(army: Army, played: Played, player: Player) -> Iterator[Cells]:
    for verb, listings in (("Take off", played.removals), ("Pull", _marked(army, played.arrivals))):
        for (entry, formation), units in grouped(listings).items():
            boxes = "    ".join(f"{BOX} {unit}".replace(" ", "\xa0") for unit in units)
            yield verb, entry, f"{formation}:  {boxes}" if formation else boxes
    if played.arty:
        yield "Add", None, f"{BOX} {counted(played.arty, 'Arty Point')}"
    for pool in w.POOLS:
        if left := min(army.state.pools_of(player).left.get(pool, 0), 40):
            box = f"{BOX}\xa0{'_' * 16}" if pool in w.ALLOTMENTS else BOX
            yield "Activate" if pool in w.ALLOTMENTS else "Spend", pool, "   ".join([box] * left)
