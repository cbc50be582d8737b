"""Groups of units that roll to arrive, and their exact odds."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import day_parser
from turnsheet.games.bcs.army import arrivals
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.order_of_arrival import Group, Order
from turnsheet.games.bcs.army.unit import DUE
from turnsheet.games.bcs.effects import GroupSettled
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.title import Title
from turnsheet.tables import names
from turnsheet.tables.dates import short
from turnsheet.tables.values import FACES, choice

_COMMAND = "group"


def roll_groups(move: BcsMove, day: date) -> None:
    for group in move.charts.groups.values():
        _roll_for(move, group, day)


def set_group(move: BcsMove, group: str, outcome: str, on: date | None = None) -> None:
    """Settle a group whose rolls were made before this game's start."""
    army, found = Army(move), _called(move, group)
    if found.name in army.state.groups:
        raise Illegal(f"{found.title} is already settled. Undo that, or correct its units one by one.")
    if outcome == "never":
        move.log(CommonKind.CORRECTION, f"{found.title} is set as never arriving.", GroupSettled(found.name, None))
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
    move.log(CommonKind.CORRECTION, sentence, GroupSettled(found.name, day))
    _bring_on(move, found, day)
    if not army.state.turn:
        return
    for follower in move.charts.groups.values():
        if follower.after == found.name:
            _roll_for(move, follower, army.today)  # Next Turn could not know that it rolls today


def action(title: Title) -> Action:
    """Declare the command. It takes a title, since each has its own name for the die of its entry rolls."""
    return Action(
        _COMMAND,
        "settle a group whose rolls lie before the start",
        set_group,
        args=(
            operand("group", "the group's letter"),
            operand("outcome", "arrived or never", choice(*w.OUTCOMES)),
            Arg("on", "the date on which it arrived; the default is its last roll", parse_by=day_parser),
        ),
        dice=(title.entry_die.name,),
    )


def offer_outcomes(army: Army) -> Iterator[Offer]:
    """Offer both outcomes for each group that has rolled before this game's start."""
    for group in army.charts.groups.values():
        began_before = not army.state.turn and group.first and group.first < army.calendar.start
        if arrival_odds(army, group) is None or began_before:
            yield Offer(f"{group.title} has arrived", _COMMAND, {"group": group.name, "outcome": "arrived"})
            yield Offer(f"{group.title} never arrives", _COMMAND, {"group": group.name, "outcome": "never"})


def _called(move: BcsMove, asked: str) -> Group:
    """Return the group of that name, which may have "Group", or its whole title, in front."""
    groups = move.charts.groups
    return groups[names.exact(asked, groups) or choice(*groups)(re.sub(r"(?i).*\bgroup\s+", "", asked))]


def _roll_for(move: BcsMove, group: Group, day: date) -> None:
    days = roll_days(Army(move), group)
    if group.name in move.state.groups or not days or not days[0] <= day <= days[1]:
        return
    roll = move.roll(move.charts.title.entry_die.name, group.name)
    rolled, owner = f"({roll}; it needs {group.needs} or more)", _owner(Army(move), group)
    if roll.total >= group.needs:
        sentence = f"{group.title} arrives {rolled}."
        move.log(EventKind.ENTRY_ROLL, sentence, GroupSettled(group.name, day), roll=roll, player=owner)
        _bring_on(move, group, day)
    elif day < days[1]:
        sentence = f"{group.title} does not arrive {rolled}, and tries again next turn."
        move.log(EventKind.ENTRY_ROLL, sentence, roll=roll, player=owner)
    else:
        sentence = f"{group.title} never arrives {rolled}."
        move.log(EventKind.ENTRY_ROLL, sentence, GroupSettled(group.name, None), roll=roll, player=owner)
        _rule_out(move, group)


def _bring_on(move: BcsMove, group: Group, day: date) -> None:
    for order in _members(Army(move), group):
        arrivals.arrive(move, order, day, extra=True)


def _rule_out(move: BcsMove, group: Group) -> None:
    army = Army(move)
    for order in _members(army, group):
        if (unit := army.unit(order.unit)).place == DUE:
            arrivals.rule_out(move, unit)
    for other in move.charts.groups.values():
        if other.after == group.name and other.name not in move.state.groups:
            sentence = f"{other.title} never arrives either."
            move.log(EventKind.ENTRY_ROLL, sentence, GroupSettled(other.name, None), player=_owner(army, other))
            _rule_out(move, other)


def _members(army: Army, group: Group) -> list[Order]:
    return [order for order in army.charts.orders if order.group == group.name]


def _owner(army: Army, group: Group) -> Player:
    members = _members(army, group)
    return members[0].player if members else FIRST


def roll_days(army: Army, group: Group) -> tuple[date, date] | None:
    """Return the first and last day on which a group rolls, once that is known."""
    if group.first and group.last:
        return group.first, group.last
    before = army.state.groups.get(group.after)
    return (army.calendar.turn_day(before, 1),) * 2 if before else None


def arrival_odds(army: Army, group: Group) -> dict[date, Fraction] | None:
    """Return the chance that a group arrives on each day, or None if its rolls are the player's to set."""
    if group.name in army.state.groups:
        day = army.state.groups[group.name]
        return {day: Fraction(1)} if day else {}
    if not any(army.unit(order.unit).place == DUE for order in _members(army, group)):
        return {}
    success = Fraction(sum(face >= group.needs for face in FACES), len(FACES))
    if days := roll_days(army, group):
        if days[1] <= army.today:
            return None
        turns = army.calendar.turns_in(max(days[0], army.today + timedelta(1)), days[1])
        odds = {army.calendar.day_of(turn): success * (1 - success) ** n for n, turn in enumerate(turns)}
    elif (before := arrival_odds(army, army.charts.groups[group.after])) is None:
        return None
    else:
        odds = {army.calendar.turn_day(day, 1): chance * success for day, chance in before.items()}
    return {day: chance for day, chance in odds.items() if not army.calendar.end or day <= army.calendar.end}
