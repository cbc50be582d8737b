"""What the turns that remain hold, with exact odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from turnsheet.core.values import FACES
from turnsheet.games.pls import surges
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army
from turnsheet.games.pls.arrivals import HEAVY_ENTRY, roll_days
from turnsheet.games.pls.schedule import Group
from turnsheet.games.pls.state import Declared
from turnsheet.games.pls.unit import Unit


class Listing(NamedTuple):
    """A unit coming or going."""

    unit: str
    formation: str
    entry: str

    def as_json(self) -> dict[str, str | None]:
        return {"unit": self.unit, "formation": self.formation or None, "entry": self.entry}


class Spread(NamedTuple):
    expected: Fraction = Fraction(0)
    least: int = 0
    most: int = 0

    @classmethod
    def of(cls, column: Mapping[int, int]) -> "Spread":
        return cls(Fraction(sum(column.values()), len(FACES)), min(column.values()), max(column.values()))

    def times(self, rolls: int) -> "Spread":
        return Spread(self.expected * rolls, self.least * rolls, self.most * rolls)

    @property
    def range(self) -> str:
        return f"{self.least} to {self.most}"


@dataclass
class Day:
    turn: int
    day: date
    allotments: dict[str, int] | None  # None if the Activations chart has no row for it
    arty: int = 0
    arrivals: list[Listing] = field(default_factory=list)
    removals: list[Listing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def last_turn(army: Army) -> int:
    """With no last turn, a game is shown as far as the Activations chart goes."""
    end = army.charts.end or max((row.last for row in army.charts.allotments), default=army.start)
    return max(army.turn_of(end), army.state.turn, 1)


def arrival_odds(army: Army, group: Group) -> dict[date, Fraction] | None:
    """The chance that a group arrives on each day, or None if its rolls are the player's to set."""
    if group.name in army.state.groups:
        day = army.state.groups[group.name]
        return {day: Fraction(1)} if day else {}
    if not any(order.group == group.name and army.unit(order.unit).place == w.DUE for order in army.charts.orders):
        return {}
    success = Fraction(sum(face >= group.needs for face in FACES), len(FACES))
    if days := roll_days(army, group):
        if days[1] <= army.today:
            return None
        first = max(days[0], army.today + timedelta(1))
        odds = {first + timedelta(n): success * (1 - success) ** n for n in range((days[1] - first).days + 1)}
    elif (before := arrival_odds(army, army.charts.groups[group.after])) is None:
        return None
    else:
        odds = {day + timedelta(1): chance * success for day, chance in before.items()}
    return {day: chance for day, chance in odds.items() if not army.charts.end or day <= army.charts.end}


def coming(army: Army) -> list[Day]:
    odds = {group: arrival_odds(army, group) or {} for group in army.charts.groups.values()}
    units = {unit.name: unit for unit in army.units}  # as they will stand, day by day
    heavies = [unit.name for unit in army.units if unit.back is not None]
    days = []
    for turn in range(army.state.turn + 1, last_turn(army) + 1):
        day = Day(turn, army.day_of(turn), _allotments(army, turn))
        _follow_orders(army, day, units)
        for unit in map(units.__getitem__, heavies):
            if unit.back == turn and unit.place == w.IN_PLAY and all(unit.name != due.unit for due in day.arrivals):
                day.arrivals.append(Listing(unit.name, unit.formation, HEAVY_ENTRY))
        day.notes += [f"{group.title}: {by_day[day.day]} chance" for group, by_day in odds.items() if day.day in by_day]
        days.append(day)
    return days


def _allotments(army: Army, turn: int) -> dict[str, int] | None:
    if (row := army.charts.allotment(army.day_of(turn))) is None:
        return None
    points = dict.fromkeys(w.ALLOTMENTS, 0) | dict(row.points)
    for name in army.state.surges:
        for pool, number in surges.points(army, name, turn).items():
            points[pool] += number
    return points


def _follow_orders(army: Army, day: Day, units: dict[str, Unit]) -> None:
    orders = army.charts.orders_by_day.get(day.day, [])
    if day.turn == army.state.turn + 1:
        orders = orders + [o for o in army.charts.orders if o.action == w.ARRIVE and o.day and o.day < day.day]
    for order in orders:
        place = units[order.unit].place if order.unit in units else None
        if (order.action, place) in ((w.ARRIVE, w.DUE), (w.RETURN, w.WITHDRAWN)):
            formation = (order.action == w.RETURN and order.formation) or units[order.unit].formation
            unit = units[order.unit] = units[order.unit]._replace(place=w.IN_PLAY, formation=formation)
            if unit.steps != 0 or (unit.back is not None and unit.back <= day.turn):
                day.arrivals.append(Listing(unit.name, formation, order.entry))
        elif order.action in (w.REMOVE, w.WITHDRAW):
            for unit in [units[unit.name] for unit in army.leaving(order)]:
                if unit.in_game:
                    renamed = order.konrad_formation if w.KONRAD in army.state.surges else ""
                    day.removals.append(Listing(unit.name, renamed or unit.formation, order.action))
                if unit.in_game or order.action == w.REMOVE:
                    units[unit.name] = unit._replace(place=w.REMOVED if order.action == w.REMOVE else w.WITHDRAWN)
            if not order.unit and any(unit.place == w.DUE for unit in army.formations[order.formation]):
                day.notes.append(f"{order.formation} leaves, if in play")
        elif order.action == w.ADD_ARTY:
            day.arty += order.amount
        elif order.action == w.REST:
            day.notes.append(f"{order.formation} fatigue falls by {order.amount}")
        elif order.action == w.REMIND:
            day.notes.append(order.note.rstrip("."))


def konrad_dates(army: Army) -> list[tuple[date, date, int]]:
    """Each entry date that is still possible, the last exit for it, and the Surges it gives before the end."""
    chart, declared = army.charts.surges[w.KONRAD], army.state.surges.get(w.KONRAD, Declared())
    if declared.entry is not None or army.start > chart.start_by:
        return []
    soonest = max(army.state.turn, 1, army.turn_of(chart.earliest)) if declared.exit is None else declared.exit
    last = last_turn(army)
    return [
        (
            army.day_of(entry),
            army.day_of(entry - chart.turns_away if declared.exit is None else declared.exit),
            chart.on_entry[w.SURGE] + chart.later[w.SURGE] * min(chart.duration - 1, last - entry),
        )
        for entry in range(max(soonest + chart.turns_away, army.state.turn), last + 1)
    ]
