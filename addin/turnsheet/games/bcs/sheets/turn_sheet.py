"""The Turn sheet: the turn's checklist, with a side in each half, and between them what is for both."""

import textwrap
from collections.abc import Callable, Iterator, Mapping

from turnsheet.engine.rules import Views
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.activations import hq_arrived_today, unasked_types
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.replacements import is_offered, pool_of, why_no_replacement
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, SECOND, Player
from turnsheet.games.bcs.sheets import screen, trackers
from turnsheet.games.bcs.sheets.activation_sheet import steps_shown
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import reminders_in_short
from turnsheet.games.bcs.sheets.status import arty_pool, grouped
from turnsheet.tables import band
from turnsheet.tables.dates import short
from turnsheet.tables.layout import ButtonBar, Loose, Panel, Said, Sheet, widths_of
from turnsheet.tables.table import Cells

BOX = "☐"
_HALF, _GAP = (108, 88, 36, 44, 4, 113, 113), 6  # pixels. A checklist runs on into the last column
_WIDTHS = widths_of(*_HALF, _GAP, 136, 70, _GAP, *_HALF)
_MIDDLE, _SECOND_HALF = 8, 11
_TOOLS = band.ROWS + len(band.BEFORE)
_LISTS = _TOOLS + 3
_LINE, _NARROW_LINE = 44, 40  # characters. A checklist breaks its own lines, so that the rows keep their height
_SET_UP = (
    "Check the first and last turn on the Charts sheet.",
    "Add the units that start on the map on the OOB sheet, and mark any Heavy Tank units. You can also do that later.",
    "Pick the weather in the middle of this sheet, and click Next Turn.",
)
_OWN_CHARTS = "Type or paste your game's charts on the yellow sheets. Your roll tables go at the foot of Charts."


def sheet(own: t.TitleTables) -> Sheet:
    def half(player: Player, left: int) -> Iterator[Panel | Said | Loose]:
        pools, replaceable, agenda = (own.of(player, each) for each in (trackers.POOLS, t.REPLACEABLE, t.AGENDA))
        yield Said(screen.NAMES[player - 1], _LISTS - 1, left, 5, f"side {player}")
        yield Said(screen.AIR[player - 1], _LISTS - 1, left + 5, 2, "small move", is_button=True)
        yield Panel(pools, left, _LISTS, side=player)
        yield Panel(replaceable, left, side=player)
        yield Panel(agenda, left + 5, _LISTS, side=player)
        yield Loose(_LISTS, left + 6, None, f"side {player}")

    return Sheet(
        "Turn",
        "Turn",
        _WIDTHS,
        (
            *band.parts(_WIDTHS),
            *(Said(name, row, 0, len(_WIDTHS)) for row, name in enumerate(band.BEFORE, band.ROWS)),
            Panel(t.STEP_LOSS, 0, _TOOLS),
            ButtonBar(("loss_by_name",), _TOOLS, 2, 78, 22),
            Loose(_TOOLS, 5, "Note to myself", "header", span=5),
            Loose(_TOOLS + 1, 5, None, "input", span=5),
            ButtonBar(("export", "report", "mail", "new"), _TOOLS, _SECOND_HALF, 84, 22, indent=144),
            *half(FIRST, 0),
            Panel(t.NEXT_TURN, _MIDDLE, _LISTS),
            Panel(t.FOR_BOTH, _MIDDLE),
            *half(SECOND, _SECOND_HALF),
        ),
        heights={_TOOLS + 1: 14.25, _LISTS - 1: 17.25},
        freeze=(band.ROWS, 0),
        tab="play",
        compact=80,
        banded=True,
        kind="screen",
    )


def views(army: Army, played: Mapping[Player, Played]) -> Views:
    state = army.state
    found: dict[str, list[Cells]] = {
        t.TODAY.name: [(state.day or army.calendar.start, state.turn)],
        t.CONDITIONS.name: [(state.weather, state.trafficability)],
        t.FOR_BOTH.name: [(line,) for line in _for_both(army, played[FIRST])],
    }
    for player in PLAYERS:
        found[t.name_for(player, trackers.POOLS)] = list(trackers.pools(army, played[player].dice, player))
        found[t.name_for(player, t.AGENDA)] = [(line,) for line in _agenda(army, played[player], player)]
    return {**found, **replaceable(army)}


def replaceable(army: Army) -> Views:
    return {t.name_for(player, t.REPLACEABLE): list(_replaceable(army, player)) for player in PLAYERS}


def _item(words: str, sign: str = BOX, width: int = _LINE) -> Iterator[str]:
    for line in textwrap.wrap(words, width, initial_indent=f"{sign} ", subsequent_indent="    "):
        yield line.replace("\xa0", " ")


def _for_both(army: Army, played: Played) -> Iterator[str]:
    for words in (*played.tables, *reminders_in_short(army, played)):
        yield from _item(words, "•", _NARROW_LINE)


def _agenda(army: Army, played: Played, player: Player) -> Iterator[str]:
    if player not in army.players:
        yield from _item(f"To keep this side's books too, fill in the {army.charts.title.players[1]} sheet.", "•")
        return
    if not army.state.turn and player == FIRST:
        for step in _SET_UP if army.charts.title.year else (_OWN_CHARTS, *_SET_UP):
            yield from _item(step)
    if played.arty:
        yield from _item(f"Add {counted(played.arty, 'Arty Point')}. {arty_pool(army, player)}")
    leaving = {w.REMOVE: "Remove for good", w.WITHDRAW: "Remove, to return"}
    yield from _units_by_area(played.removals, lambda why: leaving.get(why, f"Remove: {why}"))
    yield from _units_by_area(_marked(army, played), lambda area: f"Arrive: {area}" if area else "Arrive")
    orders: dict[str, list[str]] = {}
    for name in (name for name in army.formations if army.owner(name) == player):
        if kind := army.activations[name].type if name in army.activations else _free_activation(army, name):
            orders.setdefault(kind, []).append(
                name.replace(" ", "\xa0") + ("\xa0(done)" if army.progress(name).done else "")
            )
    yield from ["Orders"] if orders else []
    for kind, formations in orders.items():
        yield from _item(f"{kind}: {', '.join(formations)}", "•")
    for unit in (unit for unit in army.units if unit.back is not None and unit.owner == player):
        yield from _item(f"{unit.name} returns on {short(army.calendar.day_of(unit.back or 0))}", "•")


def _units_by_area(listings: list[Listing], heading: Callable[[str], str]) -> Iterator[str]:
    last = None
    for (area, formation), units in grouped(listings).items():
        yield from [heading(area)] if area != last else []
        # No-break spaces keep each name on one line.
        names, last = ", ".join(unit.replace(" ", "\xa0") for unit in units), area
        yield from _item(f"{formation}: {names}" if formation else names)


def _marked(army: Army, played: Played) -> list[Listing]:
    """The arrivals, with the steps and the fatigue that their counters had as they came on."""
    marked = []
    for listing in played.arrivals:
        unit, (steps, level) = army.unit(listing.unit), played.came_with[listing.unit]
        lost = unit.steps_lost - played.lost_since[listing.unit]
        mark = f" [{steps}]" if steps not in (None, unit.strength) else f" [{lost} lost]" if lost > 0 else ""
        marked.append(listing._replace(unit=listing.unit + mark + (f" ({level})" if level else "")))
    return marked


def _free_activation(army: Army, name: str) -> str:
    free = (
        (kind for kind in unasked_types(army, name) if kind.needs == w.HQ_ARRIVAL)
        if hq_arrived_today(army, name)
        else ()
    )
    return next((f"{kind.name}, if you wish" for kind in free), "")


def _replaceable(army: Army, player: Player) -> Iterator[Cells]:
    """The units that can take a step. One that has had it stays listed, so that the others stay under the mouse."""
    for unit in (unit for unit in army.units if unit.owner == player and army.state.turn):
        served = unit.replaced_on == army.state.turn
        if (served or unit.steps_lost) and is_offered(army, unit):
            refused = why_no_replacement(army, unit)
            if served or not refused:
                label = (band.MARK if unit.name in army.selection.units else "") + unit.name
                yield label, unit.formation or None, steps_shown(unit), t.DONE if refused else pool_of(unit)
