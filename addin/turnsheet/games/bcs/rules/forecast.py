"""What the remaining turns hold. It plays them by the real rules, leaving out the dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from turnsheet.engine.events import Event, Move, effects_of
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import turn
from turnsheet.games.bcs.rules.army import Army
from turnsheet.games.bcs.rules.arrivals import Arrivals
from turnsheet.games.bcs.rules.state import ArtyAdded, Declared
from turnsheet.games.campaign.army import Listing
from turnsheet.games.campaign.effects import Arrived, Departed
from turnsheet.games.campaign.entry_rolls import arrival_odds
from turnsheet.games.campaign.order_of_arrival import REMIND, REMOVE


@dataclass(frozen=True)
class Day:
    turn: int
    day: date
    allotments: dict[str, int] | None  # None if the Activations chart has no row for it
    arty: int
    arrivals: list[Listing]
    removals: list[Listing]
    notes: list[str]


def last_turn(army: Army) -> int:
    """With no last turn, a game is shown as far as the Activations chart goes in its own years."""
    calendar = army.calendar
    charted = (row.last for row in army.charts.allotments if row.last.year <= calendar.start.year + 1)
    return max(calendar.turn_of(calendar.end or max(charted, default=calendar.start)), army.state.turn, 1)


def coming(army: Army) -> list[Day]:
    odds = {group.title: arrival_odds(army, group) or {} for group in army.charts.groups.values()}
    state, days = army.state, []
    for number in range(state.turn + 1, last_turn(army) + 1):
        move, day = Move(state, army.charts), army.calendar.day_of(number)
        turn.begin(move, day, state.weather, state.trafficability)
        if allotment := army.charts.allotment(day):
            turn.allot(move, allotment)
        Arrivals(move).carry_out(day)
        then, state = Army(move), move.state
        chances = [f"{title}: {by_day[day]} chance" for title, by_day in odds.items() if day in by_day]
        foreseen = Day(
            turn=number,
            day=day,
            allotments={pool: then.pools.given.get(pool, 0) for pool in w.ALLOTMENTS} if allotment else None,
            arty=sum(added.points for added in effects_of(ArtyAdded, move.events)),
            arrivals=[then.listing(each) for each in effects_of(Arrived, move.events)],
            removals=[then.listing(each) for each in effects_of(Departed, move.events)],
            notes=[*_notes(then, move.events), *chances],
        )
        days.append(foreseen)
    return days


def _notes(army: Army, events: list[Event]) -> Iterator[str]:
    """A few words for each of the day's orders that moves no counter for certain."""
    unrolled = {army.unit(event.unit).formation for event in events if event.kind == "never arrives"}
    for order in army.charts.orders_by_day.get(army.today, []):
        if order.action == REMOVE and not order.unit and order.formation in unrolled:
            yield f"{order.formation} leaves, if in play"
        elif order.action == w.REST:
            yield f"{order.formation} fatigue falls by {order.amount}"
        elif order.action == REMIND:
            yield order.note.rstrip(".")


def entry_dates(army: Army, surge: str) -> list[tuple[date, date, int]]:
    """Each entry date that is still possible, the last exit for it, and the Surges that it gives before the end."""
    calendar, now, last = army.calendar, army.state.turn, last_turn(army)
    chart, declared = army.charts.surges.get(surge), army.state.surges.get(surge, Declared())
    if chart is None or declared.entry is not None or calendar.start > chart.start_by:
        return []
    soonest = max(now, 1, calendar.turn_of(chart.earliest)) if declared.exit is None else declared.exit
    return [
        (
            calendar.day_of(entry),
            calendar.day_of(entry - chart.turns_away if declared.exit is None else declared.exit),
            chart.on_entry[w.SURGE] + chart.later[w.SURGE] * min(chart.duration - 1, last - entry),
        )
        for entry in range(max(soonest + chart.turns_away, now), last + 1)
    ]
