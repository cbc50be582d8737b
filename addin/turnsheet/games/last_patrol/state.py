"""The state of a game, and how each event changes it. Replay needs no chart and no die."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from turnsheet.core.events import Event
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.figures import Figures


class Unit(NamedTuple):
    """A squad or a vehicle."""

    name: str
    side: str
    division: str
    vehicle: bool
    position: str
    figures: Figures = ()
    captives: Figures = ()  # Germans on an American base
    displaced: Figures = ()  # Americans who made room for captives, and wait for a transfer
    condition: str = w.NORMAL
    officer_in_hex: bool = False  # another squad's
    aboard: str = ""
    next_to: tuple[str, ...] = ()  # kept on the German squad of each pair

    @property
    def fighting(self) -> bool:
        return self.condition in w.FIGHTING

    @property
    def on_map(self) -> bool:
        return self.fighting and not self.aboard

    @property
    def prisoners(self) -> Figures:
        """The captured Germans that this base holds, be it an American one or their own."""
        return self.figures if self.condition == w.CAPTURED else self.captives


class State(NamedTuple):
    round: int = 0
    stage: str = w.SET_UP
    initiative: str = ""
    acting: str = ""
    actions_spent: int = 0
    dice_rolled: int = 0  # in this round
    captures: tuple[tuple[str, str], ...] = ()  # this round's, as captor and German squad
    winner: str = ""
    units: Mapping[str, Mapping[str, Any]] = {}  # the fields that the log has set; at set-up the charts give the rest


def clock(state: State) -> tuple[int, None]:
    return state.round, None


def _frozen(fields: Mapping[str, Any]) -> dict[str, Any]:
    """JSON brings tuples back as lists."""

    def freeze(value: Any) -> Any:
        return tuple(map(freeze, value)) if isinstance(value, list | tuple) else value

    return {name: freeze(value) for name, value in fields.items()}


def apply(state: State, event: Event) -> State:
    """An event's "game" sets fields of the state, and its "units" set fields of the units that it names."""
    if "game" in event.details:
        state = state._replace(**_frozen(event.details["game"]))
    if "units" in event.details:
        changed = {name: {**state.units.get(name, {}), **_frozen(new)} for name, new in event.details["units"].items()}
        state = state._replace(units={**state.units, **changed})
    if "deployed" in event.details:
        state = state._replace(units={fields["name"]: _frozen(fields) for fields in event.details["deployed"]})
    return state
