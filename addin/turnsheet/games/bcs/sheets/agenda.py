"""The Turn screen's list of what a side has to do and to remember in this turn."""

from collections.abc import Iterator, Sequence

from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.activation_types import hq_arrived_today, unasked_types
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.sheets import dice_cells
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import reminders_in_short
from turnsheet.games.bcs.sheets.status import arty_pool, grouped
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.lettering import kept_together
from turnsheet.tables.dates import short

_SET_UP = (
    "Check the first and last turn on the Charts sheet.",
    "Add the units that start on the map on the OOB sheet, and mark any Heavy Tank units. You can also do that later.",
    "Pick the weather at the right of this sheet, and click Next Turn.",
)
_OWN_CHARTS = "Type or paste your game's charts on the yellow sheets. Your roll tables go at the foot of Charts."
_LEAVING = {w.REMOVE: "Remove for good", w.WITHDRAW: "Remove, to return"}


def lines(army: Army, played: Played, for_both: Played, player: Player) -> Iterator[Line]:
    if player not in army.players:
        yield _sentence("Not kept", f"To keep this side's books too, fill in the {army.charts.title.players[1]} sheet.")
        return
    if not army.state.turn and player == FIRST:
        for number, step in enumerate(_SET_UP if army.charts.title.year else (_OWN_CHARTS, *_SET_UP), 1):
            yield _sentence(f"Step {number}", step)
    if played.arty:
        yield _sentence("Artillery", f"Add {counted(played.arty, 'Arty Point')}. {arty_pool(army, player)}")
    for (why, formation), units in grouped(played.removals).items():
        yield Line(
            (Toned(_LEAVING.get(why, "Remove"), "bad"), formation, None if why in _LEAVING else why, _names(units))
        )
    for (area, formation), units in grouped(_arrivals(army, played)).items():
        yield Line((Toned("Arrive", "good"), formation, area, _names(units)))
    for words in (*for_both.tables, *reminders_in_short(army, for_both)):
        yield _sentence("Remember", words)
    if without := dice_cells.left_without(army):
        yield _sentence(
            "Remember", f"There is no room for a cell for {listed(without, 'and')}, so Turnsheet rolls those."
        )
    for kind, formations in _orders(army, player).items():
        yield Line((Toned(kind, "info"), None, None, _names(formations)))
    for unit in army.units:
        if unit.back is not None and unit.owner == player:
            yield Line((f"Returns on {short(army.calendar.day_of(unit.back))}", unit.formation, None, unit.name))


def _sentence(topic: str, words: str) -> Line:
    return Line((topic, None, None, words))


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(kept_together, names))


def _orders(army: Army, player: Player) -> dict[str, list[str]]:
    """Return the side's formations that have an activation or a free one, by its type."""
    orders: dict[str, list[str]] = {}
    for name in army.formations:
        kind = army.activations[name].type if name in army.activations else _free_activation(army, name)
        if kind and army.owner(name) == player:
            orders.setdefault(kind, []).append(f"{name} (done)" if army.progress(name).done else name)
    return orders


def _free_activation(army: Army, formation: str) -> str:
    if not hq_arrived_today(army, formation):
        return ""
    kinds = (kind for kind in unasked_types(army, formation) if kind.needs == w.HQ_ARRIVAL)
    return next((f"{kind.name}, if you wish" for kind in kinds), "")


def _arrivals(army: Army, played: Played) -> Iterator[Listing]:
    """Yield the arrivals, with the steps and the fatigue that their counters had as they came on."""
    for listing in played.arrivals:
        unit, (steps, level) = army.unit(listing.unit), played.came_with[listing.unit]
        lost, name = unit.steps_lost - played.lost_since[listing.unit], listing.unit
        if steps not in (None, unit.strength):
            name += f" [{steps}]"
        elif lost > 0:
            name += f" [{lost} lost]"
        yield listing._replace(unit=f"{name} ({level})" if level else name)
