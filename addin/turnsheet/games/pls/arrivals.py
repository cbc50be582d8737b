"""Carries out a day of the Order of Arrival, with Heavy Tank returns and entry rolls."""

from datetime import date, timedelta

from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, counted
from turnsheet.core.values import choice
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import FROM_CHARTS, Army, PlsMove, changes
from turnsheet.games.pls.schedule import Group, Order
from turnsheet.games.pls.unit import Unit

HEAVY_ENTRY = "As a Reinforcement"


def log_start(move: PlsMove, set_up: Army) -> None:
    """Fix what the start date put on the map, or took off it."""
    for unit in set_up.units:
        if unit.place != w.DUE and unit.name in move.charts.units:
            sentence = f"{unit.label} starts the game {unit.status}."
            move.log("at start", sentence, unit=unit.name, set=changes(unit, unit, FROM_CHARTS), minor=True)


def carry_out(move: PlsMove, day: date) -> None:
    orders = move.charts.orders_by_day.get(day, [])
    # Removals come first, because they cancel a return that falls on the same day.
    for order in orders:
        if order.action in (w.REMOVE, w.WITHDRAW):
            _take_off(move, order)
    _return_heavies(move, orders)
    for order in move.charts.orders:
        # An arrival that an edit has moved into the past comes late, rather than never.
        if order.day == day or (order.action == w.ARRIVE and order.day and order.day < day):
            _carry_out_order(move, order, day)
    for group in move.charts.groups.values():
        _roll_for(move, group, day)


def _carry_out_order(move: PlsMove, order: Order, day: date) -> None:
    if order.action == w.ARRIVE:
        _arrive(move, order, day)
    elif order.action == w.RETURN and (unit := Army(move).unit(order.unit)).place == w.WITHDRAWN:
        bring_back(move, unit, order.formation, order.entry, day)
    elif order.action == w.ADD_ARTY:
        move.log("arty", f"Add {counted(order.amount, 'Arty Point')}.", value=order.amount)
    elif order.action == w.REST:
        _rest(move, order)
    elif order.action == w.REMIND:
        move.log("reminder", order.note)


def _where(entry: str) -> str:
    return f" Entry: {entry}." if entry else ""


def _arrive(move: PlsMove, order: Order, day: date, extra: bool = False) -> None:
    unit = Army(move).unit(order.unit)
    if unit.place != w.DUE:
        return
    after = unit._replace(place=w.IN_PLAY, entry=order.entry, arrived=day.isoformat())
    state = f" with {counted(unit.steps, 'step')}" if unit.steps is not None else ""
    state += f", {order.fatigue}" if order.fatigue else ""
    move.log(
        "arrival",
        f"{unit.label} arrives{state}.{_where(order.entry)}",
        unit=unit.name,
        value=unit.steps,
        set=changes(unit, after, FROM_CHARTS),
        listing=[unit.formation, order.entry],
        fatigue={unit.formation: order.fatigue} if order.fatigue and unit.formation else None,
        extra=extra or None,
    )
    if move.state.away.get(unit.formation) == w.WITHDRAWN:
        sentence = (
            f"{unit.name} arrives while {unit.formation} is away. "
            f"If it should wait for {w.KONRAD}, correct its status to withdrawn."
        )
        move.log("reminder", sentence, unit=unit.name)


def bring_back(move: PlsMove, unit: Unit, formation: str, entry: str, scheduled: date | None = None) -> None:
    """A unit that was away returns with its losses. A destroyed one only changes formation.

    Only a return that the Order of Arrival has scheduled counts as its arrival.
    """
    after = unit._replace(place=w.IN_PLAY, formation=formation or unit.formation, entry=entry, with_konrad=False)
    fields = changes(unit, after._replace(arrived=scheduled.isoformat()) if scheduled else after)
    if after.status == w.DESTROYED:
        move.log(
            "reminder",
            f"{after.label} is destroyed, and does not come back for now.",
            unit=unit.name,
            set=fields,
        )
        return
    losses = f" with {counted(after.steps_lost, 'step')} lost" if after.steps_lost else ""
    move.log(
        "arrival",
        f"{after.label} returns{losses}.{_where(entry)}",
        unit=unit.name,
        value=after.steps,
        set=fields,
        listing=[after.formation, entry],
        extra=None if scheduled else True,
    )


def take_off(move: PlsMove, unit: Unit, after: Unit, reason: str) -> None:
    if after.place == w.REMOVED:
        after = after._replace(back=None, with_konrad=False)
        sentence = f"{after.label} is removed for good."
        sentence += " Its return is cancelled." if unit.back is not None or unit.place == w.WITHDRAWN else ""
    else:
        sentence = f"{after.label} is withdrawn, and keeps its losses."
    fields = changes(unit, after, FROM_CHARTS)
    move.log("removal", sentence, unit=unit.name, set=fields, listing=[after.formation, reason])


def _take_off(move: PlsMove, order: Order) -> None:
    army = Army(move)
    place = w.REMOVED if order.action == w.REMOVE else w.WITHDRAWN
    renamed = order.konrad_formation if w.KONRAD in move.state.surges else ""
    for unit in army.leaving(order):
        if unit.in_game and unit.place != place:
            take_off(move, unit, unit._replace(place=place, formation=renamed or unit.formation), order.action)
        elif unit.place == w.DUE and place == w.REMOVED:
            _never(move, unit)
    if order.unit:
        return
    for unit in (unit for unit in army.formations[order.formation] if unit.name in move.charts.independent):
        sentence = f"{unit.name} was only assigned to {order.formation}, and stays. Assign it again."
        move.log("reminder", sentence, unit=unit.name, set={"formation": ""})
    if army.formation_status(order.formation) in (w.IN_PLAY, w.WITHDRAWN):
        sentence = f"{order.formation} is removed as a whole."
        move.log("formation", sentence, unit=order.formation, away={order.formation: w.REMOVED})


def _never(move: PlsMove, unit: Unit) -> None:
    fields = changes(unit, unit._replace(place=w.NEVER), FROM_CHARTS)
    move.log("never arrives", f"{unit.label} never arrives.", unit=unit.name, set=fields)


def _return_heavies(move: PlsMove, orders: list[Order]) -> None:
    army = Army(move)
    for name, fields in army.state.units.items():
        if fields.get("back") is None or fields["back"] > move.state.turn:
            continue
        unit = army.unit(name)
        steps = min(move.charts.heavy_steps, unit.strength or move.charts.heavy_steps)
        after = changes(unit, unit.with_steps(steps)._replace(back=None))
        sentence = f"{unit.label} is back with {counted(steps, 'step')}"
        if unit.place == w.IN_PLAY:
            listing = [unit.formation, HEAVY_ENTRY]
            move.log("arrival", f"{sentence}.", unit=name, value=steps, set=after, listing=listing, extra=True)
        elif any(order.action == w.RETURN and order.unit == name for order in orders):
            move.log("heavy return", f"{sentence}.", unit=name, value=steps, set=after)
        else:
            move.log("reminder", f"{sentence}, but stays withdrawn for now.", unit=name, set=after)


def _rest(move: PlsMove, order: Order) -> None:
    level, best = move.state.fatigue.get(order.formation), order.fatigue or w.FATIGUES[0]
    if level is None:
        sentence = f"Reduce the fatigue of {order.formation} by {order.amount}, to no better than {best}."
        move.log("reminder", sentence, unit=order.formation)
        return
    now = w.FATIGUES.index(level)
    rested = w.FATIGUES[min(now, max(now - order.amount, w.FATIGUES.index(best)))]
    change = f"stays {level}" if rested == level else f"goes from {level} to {rested}"
    sentence = f"The fatigue of {order.formation} {change} (reduced by {order.amount}, to no better than {best})."
    move.log("reminder", sentence, unit=order.formation, value=rested, fatigue={order.formation: rested})


def roll_days(army: Army, group: Group) -> tuple[date, date] | None:
    """The first and last day on which a group rolls, once that is known."""
    if group.first and group.last:
        return group.first, group.last
    before = army.state.groups.get(group.after)
    return (before + timedelta(1), before + timedelta(1)) if before else None


def _roll_for(move: PlsMove, group: Group, day: date) -> None:
    days = roll_days(Army(move), group)
    if group.name in move.state.groups or not days or not days[0] <= day <= days[1]:
        return
    die = move.roll("20pz", group.name)
    rolled = f"({die}; it needs {group.needs} or more)"
    if die.face >= group.needs:
        move.log("entry roll", f"{group.title} arrives {rolled}.", die=die, groups={group.name: day.isoformat()})
        _bring_on(move, group, day)
    elif day < days[1]:
        move.log("entry roll", f"{group.title} does not arrive {rolled}, and tries again next turn.", die=die)
    else:
        move.log("entry roll", f"{group.title} never arrives {rolled}.", die=die, groups={group.name: None})
        _rule_out(move, group)


def _members(move: PlsMove, group: Group) -> list[Order]:
    return [order for order in move.charts.orders if order.group == group.name]


def _bring_on(move: PlsMove, group: Group, day: date) -> None:
    for order in _members(move, group):
        _arrive(move, order, day, extra=True)


def _rule_out(move: PlsMove, group: Group) -> None:
    for order in _members(move, group):
        if (unit := Army(move).unit(order.unit)).place == w.DUE:
            _never(move, unit)
    for other in move.charts.groups.values():
        if other.after == group.name and other.name not in move.state.groups:
            move.log("entry roll", f"{other.title} never arrives either.", groups={other.name: None})
            _rule_out(move, other)


def set_group(move: PlsMove, group: str, outcome: str, on: date | None = None) -> None:
    """For rolls that were made before this game's start."""
    army = Army(move)
    found = move.charts.groups[choice(*move.charts.groups)(group.split()[-1])]
    if found.name in move.state.groups:
        raise Illegal(f"{found.title} is already settled. Undo that, or correct its units one by one.")
    if outcome == "never":
        move.log("correction", f"{found.title} is set as never arriving.", groups={found.name: None})
        _rule_out(move, found)
        return
    days = roll_days(army, found)
    if days is None:
        raise Illegal(f"{found.title} can only follow Group {found.after}. Set that one first.")
    day = on or min(days[1], army.today)
    if not days[0] <= day <= min(days[1], army.today):
        raise Illegal(
            f"{found.title} cannot have arrived on {short(day)}: its rolls run from {short(days[0])} "
            f"to {short(days[1])}, and the game has reached {short(army.today)}."
        )
    sentence = f"{found.title} is set as having arrived on {short(day)}."
    move.log("correction", sentence, groups={found.name: day.isoformat()})
    _bring_on(move, found, day)
    for follower in move.charts.groups.values():
        if move.state.turn and follower.after == found.name:
            _roll_for(move, follower, army.today)  # Next Turn could not know that it rolls today
