"""All that can happen in any campaign."""

from collections.abc import Callable
from datetime import date
from fractions import Fraction
from typing import Self, TypeVar

from msgspec import UNSET, UnsetType, field
from msgspec.structs import replace

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.games.campaign import kinds
from turnsheet.games.campaign.players import FIRST, Player
from turnsheet.games.campaign.state import Away, Formation, Pools, State
from turnsheet.saves.identity import Id
from turnsheet.tables.values import fold

S = TypeVar("S", bound=State)


class TurnBegan(Effect, frozen=True, tag="turn"):
    day: date = field(name="day")

    def apply(self, state: S) -> S:
        return state.on_next_turn(self.day)


class ConditionSet(Effect, frozen=True, tag="condition"):
    condition: str = field(name="condition")
    value: str = field(name="value")

    def apply(self, state: S) -> S:
        return replace(state, conditions={**state.conditions, self.condition: self.value})


class PointsGiven(Effect, frozen=True, tag="give"):
    player: Player = field(name="player")
    pool: str = field(name="pool")
    points: int = field(name="points")
    source: str = field(name="from", default="")  # if they are not the turn's usual points
    all_faces: int = field(name="all_faces", default=0)  # for a roll, the sum of what each face would have given

    def apply(self, state: S) -> S:
        added = ({**pools, self.pool: pools.get(self.pool, 0) + self.points} for pools in state.pools_of(self.player))
        return replace(state, pools={**state.pools, self.player: Pools(*added)})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, source=new_name(self.source)) if kind == kinds.SURGE else self


class PointsLeft(Effect, frozen=True, tag="left"):
    player: Player = field(name="player")
    pool: str = field(name="pool")
    points: int = field(name="points")

    def apply(self, state: S) -> S:
        given, left = state.pools_of(self.player)
        return replace(state, pools={**state.pools, self.player: Pools(given, {**left, self.pool: self.points})})


class Rolled(Effect, frozen=True, tag="rolled"):
    """What a table has given, by column."""

    die: str = field(name="die")
    results: dict[str, str | int] = field(name="results")

    def apply(self, state: S) -> S:
        return replace(state, rolled={**state.rolled, self.die: self.results})


class Counted(Effect, frozen=True, tag="count"):
    counter: str = field(name="counter")
    player: Player = field(name="player")
    by: str = field(name="by")  # a fraction

    def apply(self, state: S) -> S:
        key = self.counter, self.player
        return replace(state, counters={**state.counters, key: state.counters.get(key, 0) + Fraction(self.by)})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, counter=fold(new_name(self.counter))) if kind in kinds.OWN else self


class UnitNamed(Effect, frozen=True, tag="name unit"):
    """The log meets a unit, or the unit gets another name."""

    unit: Id = field(name="unit")
    name: str = field(name="name")
    owner: Player = field(name="owner")

    def apply(self, state: S) -> S:
        ids = {**state.unit_ids, self.name: self.unit}
        if (old := state.units.get(self.unit, {}).get("name", self.name)) != self.name:
            del ids[old]
        return replace(state, unit_ids=ids).with_unit(self.unit, {"name": self.name, "owner": self.owner})


class FormationNamed(Effect, frozen=True, tag="name formation"):
    """The log meets a formation, or the formation gets another name."""

    formation: Id = field(name="formation")
    name: str = field(name="name")
    owner: Player = field(name="owner")

    def apply(self, state: S) -> S:
        return replace(state, formations={**state.formations, self.formation: Formation(self.name, self.owner)})


class HqChosen(Effect, frozen=True, tag="hq"):
    formation: Id = field(name="formation")
    unit: Id = field(name="unit")

    def apply(self, state: S) -> S:
        return replace(state, hqs={**state.hqs, self.formation: self.unit})


class UnitDeleted(Effect, frozen=True, tag="delete unit"):
    """Only its name and owner are kept, for the turns that mention it."""

    unit: Id = field(name="unit")

    def apply(self, state: S) -> S:
        return replace(
            state,
            unit_ids={name: unit for name, unit in state.unit_ids.items() if unit != self.unit},
            units={**state.units, self.unit: {key: state.units[self.unit][key] for key in ("name", "owner")}},
            hqs={formation: unit for formation, unit in state.hqs.items() if unit != self.unit},
        )


class UnitChanged(Effect, frozen=True, tag="unit"):
    """Sets some fields of a Unit."""

    unit: Id = field(name="unit")
    formation: Id | UnsetType = field(name="formation", default=UNSET)
    place: str | UnsetType = field(name="place", default=UNSET)
    strength: int | UnsetType | None = field(name="strength", default=UNSET)
    counted: int | UnsetType | None = field(name="mark", default=UNSET)
    down: int | UnsetType = field(name="down", default=UNSET)
    arrived: date | UnsetType | None = field(name="arrived", default=UNSET)
    entry: str | UnsetType = field(name="entry", default=UNSET)
    note: str | UnsetType = field(name="note", default=UNSET)

    def apply(self, state: S) -> S:
        return state.with_unit(self.unit, set_fields(self, "unit"))


class FormationAway(Effect, frozen=True, tag="away"):
    formation: Id = field(name="formation")
    place: str | None = field(name="place")
    left_with: str = field(name="with", default="")

    def apply(self, state: S) -> S:
        return replace(state, away={**state.away, self.formation: Away(self.place, self.left_with)})


class GroupSettled(Effect, frozen=True, tag="group"):
    group: str = field(name="group")
    arrived: date | None = field(name="day")

    def apply(self, state: S) -> S:
        return replace(state, groups={**state.groups, self.group: self.arrived})


class Arrived(Effect, frozen=True, tag="arrived"):
    """A counter to put on the map."""

    unit: Id = field(name="unit")
    formation: Id = field(name="formation")
    entry: str = field(name="entry")
    extra: bool = field(name="extra", default=False)  # no dated row of the Order of Arrival names it


class Departed(Effect, frozen=True, tag="departed"):
    """A counter to take off the map."""

    unit: Id = field(name="unit")
    formation: Id = field(name="formation")
    reason: str = field(name="reason")


class StepsLost(Effect, frozen=True, tag="lost"):
    """Counts against the formation that the unit was in at the time."""

    formation: Id = field(name="formation")
    steps: int = field(name="steps")
    player: Player = field(name="player", default=FIRST)


EFFECTS = (
    TurnBegan,
    ConditionSet,
    PointsGiven,
    PointsLeft,
    Rolled,
    Counted,
    UnitNamed,
    FormationNamed,
    HqChosen,
    UnitDeleted,
    UnitChanged,
    FormationAway,
    GroupSettled,
    Arrived,
    Departed,
    StepsLost,
)
