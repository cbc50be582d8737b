"""The weather, and the air points that go by it."""

from collections.abc import Mapping, Sequence

from turnsheet.engine.events import Event, effects_of
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.bcs.rules.state import State
from turnsheet.games.campaign.army import need_a_turn
from turnsheet.games.campaign.effects import ConditionSet, PointsGiven, PointsLeft
from turnsheet.games.campaign.players import FIRST
from turnsheet.games.campaign.pools import rolled_points

_OVERSPENT = "Air points overspent"  # kept like a pool, so that a second change still adds up


def roll_air(move: BcsMove) -> None:
    roll, weather = move.roll("air"), move.state.weather
    given = rolled_points(FIRST, w.AIR, move.charts.air[weather], roll)
    sentence = f"{counted(given.points, 'air point')} in {weather} weather ({roll})."
    move.log("air", sentence, given, value=given.points, roll=roll)


def change(move: BcsMove, weather: str, trafficability: str | None = None) -> None:
    """This turn's, after it has begun. The air die stays."""
    need_a_turn(move)
    before, (given, left) = move.state, Army(move).pools
    going = trafficability or before.trafficability
    if (weather, going) == (before.weather, before.trafficability):
        move.notes.append(f"This turn already has {weather} weather and {going} trafficability.")
        return
    sentence = f"This turn has {weather} weather and {going} trafficability after all."
    move.log(
        "weather", sentence, ConditionSet(w.WEATHER, weather), ConditionSet(w.TRAFFICABILITY, going), value=weather
    )
    if weather == before.weather:
        return
    roll = move.dice.earlier(before.turn, "air")
    new, old = (rolled_points(FIRST, w.AIR, move.charts.air[each], roll) for each in (weather, before.weather))
    more = new.points - given[w.AIR]
    rest = left[w.AIR] - left.get(_OVERSPENT, 0) + more
    move.log(
        "air",
        f"{counted(new.points, 'air point')} in {weather} weather ({roll}); {max(rest, 0)} left.",
        PointsGiven(FIRST, w.AIR, more, all_faces=new.all_faces - old.all_faces),
        PointsLeft(FIRST, w.AIR, max(rest, 0)),
        PointsLeft(FIRST, _OVERSPENT, max(-rest, 0)),
        value=new.points,
        roll=roll,
    )
    if rest < 0:
        move.notes.append(f"You have spent {counted(-rest, 'air point')} more than {weather} weather gives.")


def for_next_turn(now: State, undone: Sequence[Event]) -> Mapping[str, str]:
    """What the coming turn had before it was undone, or else this turn's."""
    earlier = effects_of(ConditionSet, (event for event in undone if event.turn == now.turn + 1))
    return {w.WEATHER: now.weather, w.TRAFFICABILITY: now.trafficability} | {e.condition: e.value for e in earlier}
