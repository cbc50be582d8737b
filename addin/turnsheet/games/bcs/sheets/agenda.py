"""The Turn screen's table: what a side has to do and to remember in this turn, in sections."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.activation_types import hq_arrived_today, unasked_types
from turnsheet.games.bcs.army import replacements
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.order_of_arrival import is_at_an_assigned_hq
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets import exit_turn, formation_line, next_turn_card, opening, picks
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.pips import pips
from turnsheet.games.bcs.sheets.reminders import reminders_in_short
from turnsheet.games.bcs.sheets.side_lists import unit_line
from turnsheet.games.bcs.sheets.status import grouped
from turnsheet.games.bcs.turn.amounts import mixed
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.screens import blocks
from turnsheet.screens.blocks import Heading
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone
from turnsheet.screens.lettering import kept_together
from turnsheet.tables.dates import short

_OF_A_HEADING: tuple[Tone, ...] = ("coming", "going", "section")
# It is as long as a sheet of paper, so that it scrolls and prints whole.
TABLE = blocks.Listing(
    picks.TURN_TABLE,
    (
        Heading("Who", 10, wraps=True, tones=(*_OF_A_HEADING, "strong")),
        Heading("What", wraps=True, tones=_OF_A_HEADING),
        Heading("Where", 10, wraps=True, tones=_OF_A_HEADING),
    ),
    to_pick_from=True,
    has_headings=False,
    rows=42,
)

_OWN_CHARTS = (
    "Type or paste your game's charts on the sheets with yellow tabs. Your roll tables go at the foot of Charts."
)
_LEAVING = {w.REMOVE: "For good", w.WITHDRAW: "To return later"}
_GAP = Line(("", "", ""), tone="")


def lines(army: Army, player: Player, played: Played, for_both: Played, days: Sequence[Day]) -> list[Line]:
    """Return the sections that have something in them. The one that the prompt is about comes first."""
    replaceable = _section("section", ("CAN TAKE A STEP", "FORMATION", "STEPS"), _replaceable(army, player))
    orders = _section("section", ("ORDERS", "FORMATIONS", ""), _orders(army, player))
    sections = [
        _section("going", ("LEAVING", "", ""), _leaving_with_a_surge(army)),
        _section("section", ("BEFORE YOU BEGIN", "", ""), _set_up(army, player)),
        _section("coming", ("BRING ON", "UNITS", "WHERE"), _arrivals(army, played)),
        _section("going", ("TAKE OFF", "UNITS", "WHY"), _removals(played)),
        replaceable,
        _section("section", ("ALSO TODAY", "", ""), _reminders(army, player, played, for_both)),
        orders,
        _section("section", ("YOUR COUNTERS", "", ""), _counters(army, player)),
        _section("section", ("COMING UP", "", ""), _coming_up(army, player, days)),
    ]
    if (step := opening.current(army)) and step.name in (opening.REPLACEMENTS, opening.ORDERS):
        prompted = replaceable if step.name == opening.REPLACEMENTS else orders
        sections.sort(key=lambda section: section is not prompted)
    first = [_GAP] if formation_line.is_open(army) else []
    return [*first, *(line for section in sections for line in section)][:-1]


def _section(tone: Tone, headings: Sequence[str], lines: Iterable[Line]) -> list[Line]:
    lines = list(lines)
    return [Line(headings, tone=tone), *lines, _GAP] if lines else []


def _line(who: str, what: str, where: str = "") -> Line:
    return Line((Toned(who, "strong"), what, where))


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(kept_together, names))


def _leaving_with_a_surge(army: Army) -> Iterator[Line]:
    if surge := exit_turn.surge_asked_about(army):
        names = _names(exit_turn.leaving(army, surge))
        yield _line(surge, names or "Click on the formations, at the right.")


def _set_up(army: Army, player: Player) -> Iterator[Line]:
    side, calendar = army.player(player), army.calendar
    if player not in army.players:
        charts = army.charts.title.players[1]
        yield _line(
            side, f"This side's books are not kept. To keep them, add a formation or fill in the {charts} sheet."
        )
    elif army.state.turn:
        return
    elif not army.charts.title.year:
        yield _line("Charts", _OWN_CHARTS)
    if army.state.turn:
        return
    last = f" to {short(calendar.end)}" if calendar.end else ""
    yield _line("Dates", f"The game runs from {short(calendar.start)}{last}. You can change that on the Charts sheet.")
    yield _line("Units", "You need to add none now. A unit is added when you mark its first loss.")
    yield _line(
        "Formations",
        f"To add a whole formation, type it in the yellow line above as the book prints it, and click Add to {side}. "
        f"For example: {kept_together(formation_line.EXAMPLE)}",
    )


def _arrivals(army: Army, played: Played) -> Iterator[Line]:
    groups, whole = grouped(_as_they_came(army, played)), dict.fromkeys(played.formations_back, "With its surge")
    for formation, units, area in _with_whole_formations(groups, whole):
        yield _line(formation, units, _in_plain_words(area))


def _with_whole_formations(
    groups: Mapping[tuple[str, str], Sequence[str]], whole: Mapping[str, str]
) -> Iterator[tuple[str, str, str]]:
    """Yield each formation, its units and its remark. One that moves as a whole may have units that are not listed."""
    for (remark, formation), units in groups.items():
        words = f"The whole formation, with {_names(units)}" if formation in whole else _names(units)
        yield formation or w.INDEPENDENT, words, remark
    for formation, remark in whole.items():
        if all(formation != other for _, other in groups):
            yield formation, "The whole formation", remark


def _in_plain_words(area: str) -> str:
    """Spell out an entry area, which the Order of Arrival has in the book's shorthand."""
    if is_at_an_assigned_hq(area) and area.startswith("At HQ"):
        return "At the HQ you assign"
    if within := re.fullmatch(r"w/i (\d+) (.+)", area):
        return f"Within {within[1]} of {kept_together(within[2])}"
    return f"Entry area {area}" if re.fullmatch(r"[A-Z]((,| or|, or) [A-Z])*", area) else area


def _as_they_came(army: Army, played: Played) -> Iterator[Listing]:
    """Yield the arrivals, with the steps and the fatigue that their counters had as they came on."""
    for listing in played.arrivals:
        unit, (steps, level) = army.unit(listing.unit), played.came_with[listing.unit]
        lost, name = unit.steps_lost - played.lost_since[listing.unit], listing.unit
        if steps not in (None, unit.strength):
            name += f" [{steps}]"
        elif lost > 0:
            name += f" [{lost} lost]"
        yield listing._replace(unit=f"{name} ({level})" if level else name)


def _removals(played: Played) -> Iterator[Line]:
    for formation, units, why in _with_whole_formations(grouped(played.removals), played.formations_gone):
        yield _line(formation, units, _LEAVING.get(why or w.REMOVE, why))


def _replaceable(army: Army, player: Player) -> Iterator[Line]:
    """Yield the units that can take a step. One that has had it stays, so that the others stay under the mouse."""
    due = replacements.due_a_step(army)
    for unit in army.units:
        is_served = army.state.turn and unit.replaced_on == army.state.turn
        if unit.owner == player and (is_served or unit in due):
            pool = replacements.pool_of(unit) if unit in due else "done"
            yield unit_line(
                army, unit, unit.name, unit.formation or w.INDEPENDENT, f"{pips(unit)} · {pool}".strip(" ·")
            )


def _reminders(army: Army, player: Player, played: Played, for_both: Played) -> Iterator[Line]:
    if played.arty:
        yield _line("Artillery", f"The pool has grown by {counted(played.arty, 'Arty Point')}.")
    for words in for_both.tables:
        yield _line("Rolled", words)
    for words in reminders_in_short(army, played):
        yield _line("Remember", words)
    if without := next_turn_card.dice_without_a_cell(army):
        yield _line("Dice", f"There is no room for a cell for {listed(without, 'and')}, so Turnsheet rolls those.")


def _orders(army: Army, player: Player) -> Iterator[Line]:
    """Yield the side's formations that have an activation or a free one, by its type."""
    orders: dict[tuple[str, str], list[str]] = {}
    for name in army.formations:
        is_given = name in army.activations
        kind = army.activations[name].type if is_given else _free_activation(army, name)
        if kind and army.owner(name) == player:
            formations = orders.setdefault((kind, "" if is_given else "Free, if you wish"), [])
            formations.append(f"{name} (done)" if army.progress(name).done else name)
    for (kind, remark), formations in orders.items():
        yield _line(kind, _names(formations), remark)


def _free_activation(army: Army, formation: str) -> str:
    if not hq_arrived_today(army, formation):
        return ""
    kinds = (kind for kind in unasked_types(army, formation) if kind.needs == w.HQ_ARRIVAL)
    return next((kind.name for kind in kinds), "")


def _counters(army: Army, player: Player) -> Iterator[Line]:
    for counter in army.charts.counters:
        if player in counter.players:
            yield _line(counter.title, mixed(value_of(army.state, counter)))


def _coming_up(army: Army, player: Player, days: Sequence[Day]) -> Iterator[Line]:
    """Yield the Heavy Tank units that are due back, and the next day on which anything else comes or goes."""
    returning = [unit for unit in army.units if unit.back is not None and unit.owner == player]
    ahead = [(unit.back or 0, f"{unit.label} returns.") for unit in returning]
    for day in days:
        coming = [each for each in day.arrivals if army.unit(each.unit) not in returning]
        ahead += [(day.turn, f"Bring on {opening.in_short(coming)}.")] if coming else []
        ahead += [(day.turn, f"Take off {opening.in_short(day.removals)}.")] if day.removals else []
        if coming or day.removals:
            break
    for turn, words in sorted(ahead):
        yield _line(short(army.calendar.day_of(turn)), words)
