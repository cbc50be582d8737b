"""Carries out the Order of Arrival. A turn, a late start and the forecast all use this."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import fatigue
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.unit import DESTROYED, DUE, IN_PLAY, NEVER, REMOVED, WITHDRAWN, Unit
from turnsheet.games.bcs.effects import Arrived, ArtyAdded, Departed, FormationAway, TurnBegan
from turnsheet.games.bcs.event_kinds import EventKind

HEAVY_ENTRY = "As a Reinforcement"


def carry_out(move: BcsMove, day: date) -> None:
    """Carry out a day's orders, apart from the entry rolls."""
    charts = move.charts
    orders = charts.orders_by_day.get(day, [])
    # Removals come first, because they cancel a return that falls on the same day.
    for order in orders:
        if order.action in (w.REMOVE, w.WITHDRAW):
            _leave(move, order)
    _return_heavy_tanks(move, orders)
    army = Army(move)
    for order in charts.orders:
        # An arrival that an edit has moved into the past comes late, rather than never.
        if order.action == w.ARRIVE:
            if order.day and order.day <= day and army.is_due(order.unit):
                arrive(move, order, day)
        elif order.day == day and order.action == w.RETURN:
            if (unit := Army(move).unit(order.unit)).place == WITHDRAWN:
                bring_back(move, unit, order.formation, order.entry, day)
        elif order.day == day and order.action == w.REMIND:
            move.log(EventKind.REMINDER, order.note)
        elif order.day == day and order.action not in (w.REMOVE, w.WITHDRAW):
            _rest_or_add_arty(move, order)


def up_to(move: BcsMove, start: date) -> dict[str, Unit]:
    """Return the units of a game that starts on this date: what came before it is in play, and what left is gone."""
    for day in sorted(day for day in move.charts.orders_by_day if day and day < start):
        move.log(EventKind.TURN, "", TurnBegan(day))
        carry_out(move, day)
    # Whether a group had rolled its way in is not known, and no longer matters once its formation has left.
    return {unit.name: replace(unit, place=REMOVED) if unit.place == NEVER else unit for unit in Army(move).units}


def log_start(move: BcsMove, set_up: Army) -> None:
    """Log what the start date has put on the map or taken off it, so that no later chart edit changes that."""
    for unit in set_up.units:
        if unit.place != DUE and unit.name in set_up.charts.units:
            fixed = Army(move).changes(unit, unit, fix=True)
            sentence = f"{unit.label} starts the game {unit.status}."
            move.log(EventKind.AT_START, sentence, *fixed, unit=unit.name, minor=True)


def arrive(move: BcsMove, order: Order, day: date, extra: bool = False) -> None:
    army = Army(move)
    if (unit := army.unit(order.unit)).place != DUE:
        return
    after = replace(unit, place=IN_PLAY, entry=order.entry, arrived=day)
    state = f" with {counted(unit.steps, 'step')}" if unit.steps is not None else ""
    state += f", {order.level}" if order.level else ""
    move.log(
        EventKind.ARRIVAL,
        f"{unit.label} arrives{state}.{_where(order.entry)}",
        *army.changes(unit, after, fix=True),
        _arrived(move, after, order.entry, extra),
        *(fatigue.effects(army, after.formation, order.level) if order.level and after.formation else ()),
        unit=unit.name,
        value=unit.steps,
    )
    if (away := army.state.away.get(army.formation_id(unit.formation))) and away.place == WITHDRAWN:
        sentence = (
            f"{unit.name} arrives while {unit.formation} is away. "
            f"If it should wait for {away.left_with}, correct its status to withdrawn."
        )
        move.log(EventKind.REMINDER, sentence, unit=unit.name)


def arrive_with(move: BcsMove, unit: Unit, formation: str, entry: str) -> None:
    """Bring on a unit that a surge names, ahead of any date that it has."""
    order = move.charts.arrivals.get(unit.name) or Order(None, w.ARRIVE, unit.name)
    army, joined = Army(move), replace(unit, formation=formation or unit.formation)
    if joined != unit:
        move.log(EventKind.SURGE, f"{unit.name} joins {formation}.", *army.changes(unit, joined), unit=unit.name)
    arrive(move, order._replace(entry=order.entry or entry), army.today, extra=True)


def _arrived(move: BcsMove, unit: Unit, entry: str, extra: bool) -> Arrived:
    army = Army(move)
    return Arrived(army.unit_id(unit.name), army.formation_id(unit.formation), entry, extra)


def bring_back(move: BcsMove, unit: Unit, formation: str, entry: str, scheduled: date | None = None) -> None:
    """Bring back a unit that was away, with its losses. A destroyed one only changes formation.

    Only a return that the Order of Arrival has scheduled counts as its arrival.
    """
    after = replace(placed(unit, IN_PLAY), formation=formation or unit.formation, entry=entry)
    changes = Army(move).changes(unit, replace(after, arrived=scheduled or unit.arrived))
    if after.status == DESTROYED:
        sentence = f"{after.label} is destroyed, and does not come back for now."
        move.log(EventKind.REMINDER, sentence, *changes, unit=unit.name)
        return
    losses = f" with {counted(after.steps_lost, 'step')} lost" if after.steps_lost else ""
    sentence, listing = f"{after.label} returns{losses}.{_where(entry)}", _arrived(move, after, entry, not scheduled)
    move.log(EventKind.ARRIVAL, sentence, *changes, listing, unit=unit.name, value=after.steps)


def take_off(move: BcsMove, unit: Unit, after: Unit, reason: str) -> None:
    army = Army(move)
    if after.place == REMOVED:
        was_due_back = unit.place == WITHDRAWN or army.returns(unit)
        sentence = f"{after.label} is removed for good.{' Its return is cancelled.' if was_due_back else ''}"
    else:
        sentence = f"{after.label} is withdrawn, and keeps its losses."
    effects = army.changes(unit, after, fix=True)
    if unit.status != DESTROYED:  # or there is no counter on the map to take off
        effects.append(Departed(army.unit_id(unit.name), army.formation_id(after.formation), reason))
    move.log(EventKind.REMOVAL, sentence, *effects, unit=unit.name)


def rule_out(move: BcsMove, unit: Unit) -> None:
    changes = Army(move).changes(unit, replace(unit, place=NEVER), fix=True)
    move.log(EventKind.NEVER_ARRIVES, f"{unit.label} never arrives.", *changes, unit=unit.name)


def _leave(move: BcsMove, order: Order) -> None:
    army, place = Army(move), REMOVED if order.action == w.REMOVE else WITHDRAWN
    units = [army.unit(order.unit)] if order.unit else army.units_of(order.formation)
    leaves_from = order.other_formation if move.charts.title.surges.lead in move.state.surges else ""
    # An independent unit that is assigned to a formation is no part of it.
    assigned = [] if order.unit else [unit for unit in units if army.is_independent(unit)]
    for unit in units:
        if unit in assigned:
            continue
        if unit.in_game and unit.place != place:
            after = replace(placed(unit, place), formation=leaves_from or unit.formation)
            take_off(move, unit, after, order.action)
        elif unit.place == DUE and place == REMOVED:
            rule_out(move, unit)
    for unit in assigned:
        sentence = f"{unit.name} was only assigned to {order.formation}, and stays. Assign it again."
        move.log(EventKind.REMINDER, sentence, *army.changes(unit, replace(unit, formation="")), unit=unit.name)
    if not order.unit and army.formation_status(order.formation) in (IN_PLAY, WITHDRAWN):
        gone = (*army.naming(order.formation), FormationAway(army.formation_id(order.formation), REMOVED))
        move.log(EventKind.FORMATION, f"{order.formation} is removed as a whole.", *gone, unit=order.formation)


def _rest_or_add_arty(move: BcsMove, order: Order) -> None:
    if order.action == w.REST:
        fatigue.rest(move, order.formation, order.amount, order.level or w.FATIGUES[0])
    else:
        sentence = f"{move.charts.whose(order.player)}Add {counted(order.amount, 'Arty Point')}."
        move.log(EventKind.ARTY, sentence, ArtyAdded(order.player, order.amount), value=order.amount)


def placed(unit: Unit, place: str) -> Unit:
    """Return the unit in another place.

    Only a withdrawn one is away with a surge, and a removed one is not due back.
    """
    away_with = unit.away_with if place == WITHDRAWN else ""
    return replace(unit, place=place, away_with=away_with, back=None if place == REMOVED else unit.back)


def _return_heavy_tanks(move: BcsMove, orders: Sequence[Order]) -> None:
    army = Army(move)
    for fields in army.state.units.values():
        if fields.get("back") is not None and fields["back"] <= army.state.turn:
            _return_heavy(move, army.unit(fields["name"]), orders)


def _return_heavy(move: BcsMove, unit: Unit, orders: Sequence[Order]) -> None:
    most = move.charts.heavy_steps or 1  # the chart may have been emptied since the roll
    steps = min(most, unit.strength or most)
    changes = Army(move).changes(unit, replace(unit.with_steps(steps), back=None))
    sentence = f"{unit.label} is back with {counted(steps, 'step')}"
    if unit.place == IN_PLAY:
        listing = _arrived(move, unit, HEAVY_ENTRY, extra=True)
        move.log(EventKind.ARRIVAL, f"{sentence}.", *changes, listing, unit=unit.name, value=steps)
    elif any(order.action == w.RETURN and order.unit == unit.name for order in orders):
        move.log(EventKind.HEAVY_RETURN, f"{sentence}.", *changes, unit=unit.name, value=steps)
    else:
        move.log(EventKind.REMINDER, f"{sentence}, but stays withdrawn for now.", *changes, unit=unit.name)


def _where(entry: str) -> str:
    return f" Entry: {entry}." if entry else ""
