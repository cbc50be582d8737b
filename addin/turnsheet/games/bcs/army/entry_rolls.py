"""Groups of units that roll to arrive, and their exact odds."""

from datetime import date, timedelta
from fractions import Fraction

from turnsheet.engine.events import CommonKind
from turnsheet.errors import Illegal
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.arrivals import Arrivals
from turnsheet.games.bcs.army.order_of_arrival import Group, Order
from turnsheet.games.bcs.army.unit import DUE
from turnsheet.games.bcs.effects import GroupSettled
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.dates import short
from turnsheet.tables.values import FACES, choice, fold


class EntryRolls:
    def __init__(self, move: BcsMove) -> None:
        self._arrivals, self._move, self._groups = Arrivals(move), move, move.charts.groups

    def roll(self, day: date) -> None:
        for group in self._groups.values():
            self._roll_for(group, day)

    def settle(self, name: str, outcome: str, on: date | None) -> None:
        """For rolls that were made before this game's start."""
        army = self._arrivals.army()
        group = self._called(name)
        if group.name in army.state.groups:
            raise Illegal(f"{group.title} is already settled. Undo that, or correct its units one by one.")
        if outcome == "never":
            self._move.log(
                CommonKind.CORRECTION, f"{group.title} is set as never arriving.", GroupSettled(group.name, None)
            )
            self._rule_out(group)
            return
        days = roll_days(army, group)
        if days is None:
            raise Illegal(f"{group.title} can only follow Group {group.after}. Set that one first.")
        day = on or min(days[1], army.today)
        if not days[0] <= day <= min(days[1], army.today):
            raise Illegal(
                f"{group.title} cannot have arrived on {short(day)}: its rolls run from {short(days[0])} "
                f"to {short(days[1])}, and the game has reached {short(army.today)}."
            )
        sentence = f"{group.title} is set as having arrived on {short(day)}."
        self._move.log(CommonKind.CORRECTION, sentence, GroupSettled(group.name, day))
        self._bring_on(group, day)
        for follower in self._groups.values():
            if army.state.turn and follower.after == group.name:
                self._roll_for(follower, army.today)  # Next Turn could not know that it rolls today

    def _called(self, asked: str) -> Group:
        """The group of that name, which may have "Group", or its whole title, in front."""
        for group in self._groups.values():
            if fold(asked) in map(fold, (group.name, group.title)) or f" {fold(asked)}".endswith(
                fold(f"Group {group.name}")
            ):
                return group
        return self._groups[choice(*self._groups)(asked)]

    def _roll_for(self, group: Group, day: date) -> None:
        move, days = self._move, roll_days(self._arrivals.army(), group)
        if group.name in move.state.groups or not days or not days[0] <= day <= days[1]:
            return
        roll = move.roll(move.charts.title.entry_die.name, group.name)
        rolled = f"({roll}; it needs {group.needs} or more)"
        if roll.total >= group.needs:
            move.log(EventKind.ENTRY_ROLL, f"{group.title} arrives {rolled}.", GroupSettled(group.name, day), roll=roll)
            self._bring_on(group, day)
        elif day < days[1]:
            move.log(
                EventKind.ENTRY_ROLL, f"{group.title} does not arrive {rolled}, and tries again next turn.", roll=roll
            )
        else:
            move.log(
                EventKind.ENTRY_ROLL,
                f"{group.title} never arrives {rolled}.",
                GroupSettled(group.name, None),
                roll=roll,
            )
            self._rule_out(group)

    def _bring_on(self, group: Group, day: date) -> None:
        for order in _members(self._arrivals.army(), group):
            self._arrivals.arrive(order, day, extra=True)

    def _rule_out(self, group: Group) -> None:
        army = self._arrivals.army()
        for order in _members(army, group):
            if (unit := army.unit(order.unit)).place == DUE:
                self._arrivals.rule_out(unit)
        for other in self._groups.values():
            if other.after == group.name and other.name not in self._move.state.groups:
                self._move.log(
                    EventKind.ENTRY_ROLL, f"{other.title} never arrives either.", GroupSettled(other.name, None)
                )
                self._rule_out(other)


def set_group(move: BcsMove, group: str, outcome: str, on: date | None = None) -> None:
    EntryRolls(move).settle(group, outcome, on)


def _members(army: Army, group: Group) -> list[Order]:
    return [order for order in army.charts.orders if order.group == group.name]


def roll_days(army: Army, group: Group) -> tuple[date, date] | None:
    """The first and last day on which a group rolls, once that is known."""
    if group.first and group.last:
        return group.first, group.last
    before = army.state.groups.get(group.after)
    return (army.calendar.turn_day(before, 1),) * 2 if before else None


def arrival_odds(army: Army, group: Group) -> dict[date, Fraction] | None:
    """The chance that a group arrives on each day, or None if its rolls are the player's to set."""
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
