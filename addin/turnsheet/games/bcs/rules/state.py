"""What the series adds to a campaign's state, and the effects that change it."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from msgspec import UNSET, UnsetType, field

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.games.bcs import words as w
from turnsheet.games.campaign import state as campaign
from turnsheet.games.campaign.players import Player
from turnsheet.saves.identity import Id


class Declared(NamedTuple):
    """A surge, by turn numbers."""

    exit: int | None = None
    entry: int | None = None
    side: str = ""


@dataclass(frozen=True)
class State(campaign.State):
    fatigue: Mapping[Id, str | None] = dataclasses.field(default_factory=dict)
    activations: Mapping[Id, tuple["Activated", ...]] = dataclasses.field(default_factory=dict)  # this turn's, in order
    replaced: Mapping[Id, tuple["Activated", ...]] = dataclasses.field(default_factory=dict)  # by a later activation
    surges: Mapping[str, Declared] = dataclasses.field(default_factory=dict)

    @property
    def weather(self) -> str:
        return self.conditions.get(w.WEATHER, "Normal")

    @property
    def trafficability(self) -> str:
        return self.conditions.get(w.TRAFFICABILITY, "Normal")

    def on_next_turn(self, day: date) -> Self:
        return replace(super().on_next_turn(day), activations={}, replaced={})


class TraitsChanged(Effect, frozen=True, tag="traits"):
    """Sets some of the fields that the series adds to a Unit."""

    unit: Id = field(name="unit")
    av: bool | UnsetType = field(name="av", default=UNSET)
    heavy: bool | UnsetType = field(name="heavy", default=UNSET)
    back: int | UnsetType | None = field(name="back", default=UNSET)
    replaced_on: int | UnsetType = field(name="replaced_on", default=UNSET)
    replaced: int | UnsetType = field(name="replaced", default=UNSET)
    away_with: str | UnsetType = field(name="away_with", default=UNSET)

    def apply(self, state: State) -> State:
        return state.with_unit(self.unit, set_fields(self, "unit"))


class FatigueSet(Effect, frozen=True, tag="fatigue"):
    formation: Id = field(name="formation")
    level: str | None = field(name="level")

    def apply(self, state: State) -> State:
        return replace(state, fatigue={**state.fatigue, self.formation: self.level})


class Activated(Effect, frozen=True, tag="activation"):
    """A formation's first or later activation of the turn. It takes the place of one with the same number."""

    formation: Id = field(name="formation")
    number: int = field(name="number")
    type: str = field(name="type")
    tier: int = field(name="tier")
    side: str = field(name="side", default="")

    def apply(self, state: State) -> State:
        made = state.activations.get(self.formation, ())
        others = [each for each in made if each.number != self.number]
        in_order = tuple(sorted([*others, self], key=lambda each: each.number))
        replaced = (*state.replaced.get(self.formation, ()), *(each for each in made if each not in others))
        return replace(
            state,
            activations={**state.activations, self.formation: in_order},
            replaced={**state.replaced, self.formation: replaced},
        )


class ActivationCancelled(Effect, frozen=True, tag="cancel"):
    """The formation's latest activation is gone. One that it had replaced counts again."""

    formation: Id = field(name="formation")

    def apply(self, state: State) -> State:
        *earlier, last = state.activations[self.formation]
        replaced = list(state.replaced[self.formation])
        if replaced and replaced[-1].number == last.number:
            earlier.append(replaced.pop())
        activations = {**state.activations, self.formation: tuple(earlier)}
        return replace(
            state,
            activations={formation: made for formation, made in activations.items() if made},
            replaced={**state.replaced, self.formation: tuple(replaced)},
        )


class SurgeDeclared(Effect, frozen=True, tag="surge"):
    surge: str = field(name="surge")
    exit: int | None = field(name="exit")
    entry: int | None = field(name="entry")
    side: str = field(name="side")

    def apply(self, state: State) -> State:
        return replace(state, surges={**state.surges, self.surge: Declared(self.exit, self.entry, self.side)})


class ArtyAdded(Effect, frozen=True, tag="arty"):
    player: Player = field(name="player")
    points: int = field(name="points")


class Replaced(Effect, frozen=True, tag="replaced"):
    """A unit has taken one replacement step."""

    unit: Id = field(name="unit")


EFFECTS = (TraitsChanged, FatigueSet, Activated, ActivationCancelled, SurgeDeclared, ArtyAdded, Replaced)
