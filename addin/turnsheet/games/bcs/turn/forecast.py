"""What the remaining turns hold. It plays them by the real rules, leaving out the dice."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from turnsheet.engine.events import Event, Move, effects_of
from turnsheet.engine.memo import while_the_same
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import arrivals
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.entry_rolls import arrival_odds
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import Arrived, ArtyAdded, Departed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.roll_tables.odds_ahead import Foreseen, odds_ahead
from turnsheet.games.bcs.roll_tables.tables import Conditions, Spread
from turnsheet.games.bcs.state import Declared
from turnsheet.games.bcs.turn import next_turn

# The parts of the state that most clicks change, and that no coming turn's arrivals or allotments follow from.
_OF_NO_BEARING = {"pools", "counters", "fatigue", "markers", "activations", "progress", "in_hand", "last_to_move"}
_OF_NO_BEARING |= {"fights", "owed"}

_OPEN_TURNS = 10  # that are shown ahead in a game with no end


class Day(Struct, frozen=True):
    turn: int
    day: date
    allotments: dict[str, int] | None  # None if the Activations chart has no row for it
    arty: int
    arrivals: list[Listing]
    removals: list[Listing]
    notes: list[str]
    rolls: list[Foreseen]

    def spread(self, pool: str) -> Spread:
        return Spread.summed(roll.spread for roll in self.rolls if roll.output.pool == pool)


def last_turn(army: Army) -> int:
    """Return the last turn to show.

    With no end, it is as far as the allotments go in its own years, or else the arrivals.
    """
    calendar = army.calendar
    charted = [row.last for row in army.charts.allotments[FIRST] if row.last.year <= calendar.start.year + 1]
    if not army.charts.allotments[FIRST]:
        charted = [*filter(None, army.charts.orders_by_day), calendar.day_of(army.state.turn + _OPEN_TURNS)]
    return max(calendar.turn_of(calendar.end or max(charted, default=calendar.start)), army.state.turn, 1)


def _ahead_of(army: Army) -> tuple[object, ...]:
    """Return all of the game that may bear on the turns to come."""
    return army.charts, *(value for name, value in asdict(army.state).items() if name not in _OF_NO_BEARING)


@while_the_same(lambda charts, conditions, turns: (charts, conditions, turns))
def _odds(charts: Charts, conditions: Conditions, turns: range) -> list[list[Foreseen]]:
    return list(odds_ahead(charts.game_tables, conditions, turns))


@while_the_same(_ahead_of)
def coming(army: Army) -> dict[Player, list[Day]]:
    """Return each player's remaining turns. The second's list stays empty until their books are kept."""
    odds = {group: arrival_odds(army, group) or {} for group in army.charts.groups.values()}
    rolling = {(order.group, order.player) for order in army.charts.orders}
    state, turns = army.state, range(army.state.turn + 1, last_turn(army) + 1)
    days: dict[Player, list[Day]] = {player: [] for player in PLAYERS}
    for number, rolls in zip(turns, _odds(army.charts, state.conditions, turns), strict=True):
        move, day = Move(state, army.charts), army.calendar.day_of(number)
        next_turn.begin(move, day, {})
        next_turn.allot(move, day)
        arrivals.carry_out(move, day)
        then, state = Army(move), move.state
        arrived, departed = list(effects_of(Arrived, move.events)), list(effects_of(Departed, move.events))
        for player in army.players:
            groups = (group for group in odds if day in odds[group] and (group.name, player) in rolling)
            chances = [f"{group.title}: {odds[group][day]} chance" for group in groups]
            charted = army.charts.allotment(day, player) or not army.charts.allotments[player]
            given = state.pools_of(player).given
            foreseen = Day(
                turn=number,
                day=day,
                allotments={pool: given.get(pool, 0) for pool in w.ALLOTMENTS} if charted else None,
                arty=sum(added.points for added in effects_of(ArtyAdded, move.events) if added.player == player),
                arrivals=[then.listing(each) for each in arrived if then.owner_of(each.unit) == player],
                removals=[then.listing(each) for each in departed if then.owner_of(each.unit) == player],
                notes=[*_notes(then, move.events, player), *chances],
                rolls=[roll for roll in rolls if player in roll.table.players],
            )
            days[player].append(foreseen)
    return days


def _notes(army: Army, events: list[Event], player: Player) -> Iterator[str]:
    """Yield a few words for each of the day's orders that moves no counter for certain."""
    unrolled = {army.unit(event.unit).formation for event in events if event.kind == EventKind.NEVER_ARRIVES}
    for order in army.charts.orders_by_day.get(army.today, []):
        if order.player != player:
            continue
        if order.action == w.REMOVE and not order.unit and order.formation in unrolled:
            yield f"{order.formation} leaves, if in play"
        elif order.action == w.REST:
            yield f"{order.formation} fatigue falls by {order.amount}"
        elif order.action == w.REMIND:
            yield order.note.rstrip(".")


def entry_dates(army: Army, surge: str) -> list[tuple[date, date, int]]:
    """List each entry date that is still possible, its last exit, and the Surges that it gives before the end."""
    calendar, now, last = army.calendar, army.state.turn, last_turn(army)
    chart, declared = army.charts.surges.get(surge), army.state.surges.get(surge, Declared())
    if chart is None or FIRST not in chart.later or declared.entry is not None or calendar.start > chart.start_by:
        return []
    soonest = max(now, 1, calendar.turn_of(chart.earliest)) if declared.exit is None else declared.exit
    return [
        (
            calendar.day_of(entry),
            calendar.day_of(entry - chart.turns_away if declared.exit is None else declared.exit),
            chart.on_entry[FIRST][w.SURGE] + chart.later[FIRST][w.SURGE] * min(chart.duration - 1, last - entry),
        )
        for entry in range(max(soonest + chart.turns_away, now), last + 1)
    ]
