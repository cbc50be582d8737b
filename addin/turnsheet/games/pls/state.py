"""The state of a game, and how each event changes it. Replay needs no chart and no die."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from turnsheet.core.events import Event


class Activation(NamedTuple):
    type: str
    tier: int
    side: str = ""


class Declared(NamedTuple):
    """A surge, by turn numbers."""

    exit: int | None = None
    entry: int | None = None
    side: str = ""


class State(NamedTuple):
    turn: int = 0
    start: date | None = None
    weather: str = "Normal"
    trafficability: str = "Normal"
    given: Mapping[str, int] = {}  # by pool, this turn
    left: Mapping[str, int] = {}
    units: Mapping[str, Mapping[str, Any]] = {}  # the fields that the log has set; the charts give the rest
    fatigue: Mapping[str, str | None] = {}
    away: Mapping[str, str | None] = {}  # formations that are withdrawn or removed as a whole
    activations: Mapping[str, Activation] = {}
    groups: Mapping[str, date | None] = {}  # when each settled group arrived; None for never
    surges: Mapping[str, Declared] = {}

    @property
    def day(self) -> date | None:
        return self.start + timedelta(self.turn - 1) if self.start else None


def clock(state: State) -> tuple[int, date | None]:
    return state.turn, state.day


def apply(state: State, event: Event) -> State:
    return apply_all(state, [event])


def apply_all(state: State, events: Iterable[Event]) -> State:
    """Each key of an event's details is one effect. Other keys are there for the views."""
    units = dict(state.units)  # copied once, and not for each event
    for event in events:
        for key, effect in event.details.items():
            if key == "set":
                units[event.unit] = {**units.get(event.unit, {}), **effect}
            elif key in _EFFECTS:
                state = _EFFECTS[key](state, event, effect)
    return state._replace(units=units)


def _open_turn(state: State, event: Event, turn: Mapping[str, Any]) -> State:
    return state._replace(
        turn=state.turn + 1,
        start=state.start or date.fromisoformat(turn["day"]),
        weather=turn["weather"],
        trafficability=turn["trafficability"],
        given={},
        left=turn["carried"],
        activations={},
    )


def _added(pools: Mapping[str, int], points: Mapping[str, int]) -> dict[str, int]:
    return {**pools, **{pool: pools.get(pool, 0) + number for pool, number in points.items()}}


def _settle(state: State, event: Event, groups: Mapping[str, str | None]) -> State:
    days = {group: date.fromisoformat(day) if day else None for group, day in groups.items()}
    return state._replace(groups={**state.groups, **days})


def _activate(state: State, event: Event, fields: Mapping[str, Any]) -> State:
    return state._replace(activations={**state.activations, event.unit: Activation(**fields)})


def _declare(state: State, event: Event, fields: Mapping[str, Any]) -> State:
    return state._replace(surges={**state.surges, event.unit: Declared(**fields)})


_EFFECTS: dict[str, Callable[[State, Event, Any], State]] = {
    "turn": _open_turn,
    "give": lambda state, _, points: state._replace(given=_added(state.given, points), left=_added(state.left, points)),
    "left": lambda state, _, points: state._replace(left={**state.left, **points}),
    "fatigue": lambda state, _, levels: state._replace(fatigue={**state.fatigue, **levels}),
    "away": lambda state, _, places: state._replace(away={**state.away, **places}),
    "groups": _settle,
    "activation": _activate,
    "surge": _declare,
}
