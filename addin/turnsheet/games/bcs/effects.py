"""All that can happen in a game of the series."""

from collections.abc import Callable
from datetime import date
from fractions import Fraction
from typing import Self

from msgspec import UNSET, UnsetType, field
from msgspec.structs import replace

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs.army.face import Face
from turnsheet.games.bcs.fights.outcome import Outcome
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.state import (
    Activation,
    Away,
    Declared,
    FightMade,
    Formation,
    HqNumbers,
    Owed,
    Pools,
    Progress,
    State,
)
from turnsheet.saves.identity import Id
from turnsheet.tables.values import fold


class TurnBegan(Effect, frozen=True, tag="turn"):
    day: date = field(name="day")

    def apply(self, state: State) -> State:
        return state.on_next_turn(self.day)


class ConditionSet(Effect, frozen=True, tag="condition"):
    condition: str = field(name="condition")
    value: str = field(name="value")

    def apply(self, state: State) -> State:
        return replace(state, conditions={**state.conditions, self.condition: self.value})


class PointsGiven(Effect, frozen=True, tag="give"):
    player: Player = field(name="player")
    pool: str = field(name="pool")
    points: int = field(name="points")
    source: str = field(name="from", default="")  # if they are not the turn's usual points
    all_faces: int = field(name="all_faces", default=0)  # a released log has it, and nothing reads it

    def apply(self, state: State) -> State:
        added = ({**pools, self.pool: pools.get(self.pool, 0) + self.points} for pools in state.pools_of(self.player))
        return replace(state, pools={**state.pools, self.player: Pools(*added)})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, source=new_name(self.source)) if kind == kinds.SURGE else self


class PointsLeft(Effect, frozen=True, tag="left"):
    player: Player = field(name="player")
    pool: str = field(name="pool")
    points: int = field(name="points")

    def apply(self, state: State) -> State:
        given, left = state.pools_of(self.player)
        return replace(state, pools={**state.pools, self.player: Pools(given, {**left, self.pool: self.points})})


class Rolled(Effect, frozen=True, tag="rolled"):
    """What a table has given, by column."""

    die: str = field(name="die")
    results: dict[str, str | int] = field(name="results")

    def apply(self, state: State) -> State:
        return replace(state, rolled={**state.rolled, self.die: self.results})


class Counted(Effect, frozen=True, tag="count"):
    counter: str = field(name="counter")
    player: Player = field(name="player")
    by: str = field(name="by")  # a fraction

    def apply(self, state: State) -> State:
        key = self.counter, self.player
        return replace(state, counters={**state.counters, key: state.counters.get(key, 0) + Fraction(self.by)})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, counter=fold(new_name(self.counter))) if kind in kinds.OWN else self


class UnitNamed(Effect, frozen=True, tag="name unit"):
    """The log meets a unit, or the unit gets another name."""

    unit: Id = field(name="unit")
    name: str = field(name="name")
    owner: Player = field(name="owner")

    def apply(self, state: State) -> State:
        ids = {**state.unit_ids, self.name: self.unit}
        if (old := state.units.get(self.unit, {}).get("name", self.name)) != self.name:
            del ids[old]
            state = state.no_longer_called(self.unit, old)
        return replace(state, unit_ids=ids).with_unit(self.unit, {"name": self.name, "owner": self.owner})


class FormationNamed(Effect, frozen=True, tag="name formation"):
    """The log meets a formation, or the formation gets another name."""

    formation: Id = field(name="formation")
    name: str = field(name="name")
    owner: Player = field(name="owner")

    def apply(self, state: State) -> State:
        if (old := state.formations.get(self.formation)) and old.name != self.name:
            state = state.no_longer_called(self.formation, old.name)
        return replace(state, formations={**state.formations, self.formation: Formation(self.name, self.owner)})


class HqChosen(Effect, frozen=True, tag="hq"):
    formation: Id = field(name="formation")
    unit: Id = field(name="unit")

    def apply(self, state: State) -> State:
        return replace(state, hqs={**state.hqs, self.formation: self.unit})


class UnitDeleted(Effect, frozen=True, tag="delete unit"):
    """Deletes a unit. Only its name and owner are kept, for the turns that mention it."""

    unit: Id = field(name="unit")

    def apply(self, state: State) -> State:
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

    def apply(self, state: State) -> State:
        if self.formation is not UNSET and (old := state.units.get(self.unit, {}).get("formation")):
            state = state.no_longer_in(self.unit, old)
        return state.with_unit(self.unit, set_fields(self, "unit"))


class FormationAway(Effect, frozen=True, tag="away"):
    formation: Id = field(name="formation")
    place: str | None = field(name="place")
    left_with: str = field(name="with", default="")

    def apply(self, state: State) -> State:
        return replace(state, away={**state.away, self.formation: Away(self.place, self.left_with)})


class GroupSettled(Effect, frozen=True, tag="group"):
    group: str = field(name="group")
    arrived: date | None = field(name="day")

    def apply(self, state: State) -> State:
        return replace(state, groups={**state.groups, self.group: self.arrived})


class Arrived(Effect, frozen=True, tag="arrived"):
    """A counter to put on the map."""

    unit: Id = field(name="unit")
    formation: Id = field(name="formation")
    entry: str = field(name="entry")
    extra: bool = field(name="extra", default=False)  # no dated row of the Order of Arrival names it

    def apply(self, state: State) -> State:
        return replace(state, came=(*state.came, self.unit))


class Departed(Effect, frozen=True, tag="departed"):
    """A counter to take off the map."""

    unit: Id = field(name="unit")
    formation: Id = field(name="formation")
    reason: str = field(name="reason")

    def apply(self, state: State) -> State:
        return replace(state, went=(*state.went, self.unit))


class StepsLost(Effect, frozen=True, tag="lost"):
    """Steps that a unit has lost. They count against the formation that it was in at the time."""

    formation: Id = field(name="formation")
    steps: int = field(name="steps")
    player: Player = field(name="player", default=FIRST)


class TraitsChanged(Effect, frozen=True, tag="traits"):
    """Sets some of the fields of a Unit that concern its replacements and returns."""

    unit: Id = field(name="unit")
    av: bool | UnsetType = field(name="av", default=UNSET)
    heavy: bool | UnsetType = field(name="heavy", default=UNSET)
    back: int | UnsetType | None = field(name="back", default=UNSET)
    replaced_on: int | UnsetType = field(name="replaced_on", default=UNSET)
    replaced: int | UnsetType = field(name="replaced", default=UNSET)
    away_with: str | UnsetType = field(name="away_with", default=UNSET)
    not_av: bool | UnsetType = field(name="not_av", default=UNSET)

    def apply(self, state: State) -> State:
        fields = set_fields(self, "unit")
        if self.av is False and state.units.get(self.unit, {}).get("av"):  # in a released log, only this tells
            fields["not_av"] = True
        return state.with_unit(self.unit, fields)


class FatigueSet(Effect, frozen=True, tag="fatigue"):
    formation: Id = field(name="formation")
    level: str | None = field(name="level")

    def apply(self, state: State) -> State:
        return replace(state, fatigue={**state.fatigue, self.formation: self.level})


class Activated(Effect, frozen=True, tag="activation"):
    """The type of a formation's activation in this turn. It takes the place of any that the formation has."""

    formation: Id = field(name="formation")
    type: str = field(name="type")
    tier: int = field(name="tier")
    side: str = field(name="side", default="")

    def apply(self, state: State) -> State:
        made = (*state.activations.get(self.formation, ()), Activation(self.formation, self.type, self.tier, self.side))
        return replace(state, activations={**state.activations, self.formation: made}, activating=True)

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, type=new_name(self.type)) if kind == kinds.ACTIVATION_TYPE else self


class ActivationCancelled(Effect, frozen=True, tag="cancel"):
    """Cancels an activation. One that it had replaced counts again; with none, the formation has not moved."""

    formation: Id = field(name="formation")

    def apply(self, state: State) -> State:
        earlier = {**state.activations, self.formation: state.activations[self.formation][:-1]}
        activations = {formation: made for formation, made in earlier.items() if made}
        progress = {formation: so_far for formation, so_far in state.progress.items() if formation in activations}
        return replace(state, activations=activations, progress=progress)


class FirstPlayerSet(Effect, frozen=True, tag="first player"):
    player: Player = field(name="player")

    def apply(self, state: State) -> State:
        return replace(state, first_player=self.player, activating=True)


class SideShown(Effect, frozen=True, tag="side shown"):
    """A released log has it, and it changes nothing."""

    player: Player = field(name="player")


class SideStopped(Effect, frozen=True, tag="stopped"):
    player: Player = field(name="player")

    def apply(self, state: State) -> State:
        return replace(state, stopped=state.stopped | {self.player})


class TakenInHand(Effect, frozen=True, tag="in hand"):
    """Only released logs have it."""

    formation: Id = field(name="formation")

    def apply(self, state: State) -> State:
        return replace(state, in_hand=self.formation)


class Progressed(Effect, frozen=True, tag="progress"):
    """Sets some fields of a formation's Progress, and takes it in hand."""

    formation: Id = field(name="formation")
    second: bool | UnsetType = field(name="second", default=UNSET)
    begun: bool | UnsetType = field(name="begun", default=UNSET)
    snafu: str | UnsetType | None = field(name="snafu", default=UNSET)
    arty_spent: int | UnsetType = field(name="arty_spent", default=UNSET)
    done: bool | UnsetType = field(name="done", default=UNSET)
    recovered: bool | UnsetType = field(name="recovered", default=UNSET)
    last: bool | UnsetType = field(name="last", default=UNSET)
    cause: str | UnsetType = field(name="cause", default=UNSET)
    dropped: tuple[Id, ...] | UnsetType = field(name="dropped", default=UNSET)

    def apply(self, state: State) -> State:
        so_far = state.progress.get(self.formation, Progress())._replace(**set_fields(self, "formation"))
        progress = {**state.progress, self.formation: so_far}
        fights = () if self.begun is True or self.done is True else state.fights
        return replace(state, progress=progress, fights=fights, in_hand=self.formation, last_to_move=self.formation)


class Fought(Effect, frozen=True, tag="fought"):
    """Who fought whom. A Barrage has no unit, and a side whose units are not kept gives no targets."""

    how: str = field(name="how")
    unit: Id = field(name="unit")
    targets: tuple[Id, ...] = field(name="targets")
    player: Player = field(name="player", default=FIRST)
    assist: Id = field(name="assist", default="")
    suppressed: bool = field(name="suppressed", default=False)
    outcome: Outcome | None = field(name="outcome", default=None)  # a released log has none

    @property
    def retreated(self) -> set[Id]:
        return {retreat.unit for retreat in self.outcome.retreats} if self.outcome else set()

    def apply(self, state: State) -> State:
        fights = (*state.fights, FightMade(self.how, self.unit, self.targets, self.assist, self.suppressed))
        gone = self.retreated
        staying = (each._replace(targets=tuple(unit for unit in each.targets if unit not in gone)) for each in fights)
        return replace(state, fights=tuple(staying))


class LossOwed(Effect, frozen=True, tag="owed"):
    units: tuple[Id, ...] = field(name="units")
    steps: int = field(name="steps")

    def apply(self, state: State) -> State:
        return replace(state, owed=Owed(self.units, self.steps))


class Rated(Effect, frozen=True, tag="rated"):
    """Sets some of the fields of a Unit that concern its fights and its assignment."""

    unit: Id = field(name="unit")
    ar: int | UnsetType | None = field(name="ar", default=UNSET)
    av_value: int | UnsetType | None = field(name="av", default=UNSET)
    range: int | UnsetType | None = field(name="range", default=UNSET)
    traits: tuple[str, ...] | UnsetType = field(name="traits", default=UNSET)
    move_values: Face | UnsetType | None = field(name="move", default=UNSET)
    face: str | UnsetType = field(name="face", default=UNSET)
    in_support: bool | UnsetType = field(name="support", default=UNSET)
    assigned: bool | UnsetType = field(name="assigned", default=UNSET)
    freed_on: int | UnsetType = field(name="freed_on", default=UNSET)

    def apply(self, state: State) -> State:
        return state.with_unit(self.unit, set_fields(self, "unit"))


class RouteSet(Effect, frozen=True, tag="route"):
    """A formation's supply route. With '', its markers tell."""

    formation: Id = field(name="formation")
    route: str = field(name="route")

    def apply(self, state: State) -> State:
        return replace(state, routes={**state.routes, self.formation: self.route})


class MarkerSet(Effect, frozen=True, tag="marker"):
    formation: Id = field(name="formation")
    marker: str = field(name="marker")
    on: bool = field(name="on")

    def apply(self, state: State) -> State:
        others = state.markers.get(self.formation, frozenset()) - {self.marker}
        return replace(state, markers={**state.markers, self.formation: others | {self.marker} if self.on else others})


class HqNumbersSet(Effect, frozen=True, tag="figures"):
    formation: Id = field(name="formation")
    hq_arty: int | UnsetType = field(name="hq_arty", default=UNSET)
    assigned_arty: int | UnsetType = field(name="assigned_arty", default=UNSET)
    second_on: int | UnsetType = field(name="second_on", default=UNSET)
    modifier: int | UnsetType = field(name="modifier", default=UNSET)

    def apply(self, state: State) -> State:
        numbers = state.hq_numbers.get(self.formation, HqNumbers())._replace(**set_fields(self, "formation"))
        return replace(state, hq_numbers={**state.hq_numbers, self.formation: numbers})


class SurgeDeclared(Effect, frozen=True, tag="surge"):
    surge: str = field(name="surge")
    exit: int | None = field(name="exit")
    entry: int | None = field(name="entry")
    side: str = field(name="side")

    def apply(self, state: State) -> State:
        return replace(state, surges={**state.surges, self.surge: Declared(self.exit, self.entry, self.side)})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, surge=new_name(self.surge)) if kind == kinds.SURGE else self


class ArtyAdded(Effect, frozen=True, tag="arty"):
    player: Player = field(name="player")
    points: int = field(name="points")

    def apply(self, state: State) -> State:
        total = state.arty_added.get(self.player, 0) + self.points
        return replace(state, arty_added={**state.arty_added, self.player: total})


class Replaced(Effect, frozen=True, tag="replaced"):
    """A unit has taken one replacement step."""

    unit: Id = field(name="unit")


EFFECTS = tuple(each for each in Effect.__subclasses__() if each.__module__ == __name__)
