"""What the series adds to a campaign's state, and the effects that change it."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import NamedTuple, Self

from msgspec import UNSET, UnsetType, field
from msgspec.structs import replace

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.engine.renames import Renamed
from turnsheet.games.bcs import words as w
from turnsheet.games.campaign import kinds
from turnsheet.games.campaign import state as campaign
from turnsheet.games.campaign.players import Player
from turnsheet.saves.identity import Id


class Declared(NamedTuple):
    """A surge, by turn numbers."""

    exit: int | None = None
    entry: int | None = None
    side: str = ""


class Progress(NamedTuple):
    """How far a formation has come in this turn. All but `last` are of its latest activation."""

    second: bool = False
    begun: bool = False
    snafu: str | None = None
    arty_spent: int = 0
    done: bool = False
    recovered: bool = False
    last: bool = False  # it has rolled for a second activation

    @property
    def under_way(self) -> bool:
        return not self.done and self != Progress()


class Figures(NamedTuple):
    """What the player gives for a formation. It stays from turn to turn."""

    hq_arty: int = 0
    assigned_arty: int = 0
    second_on: int = 0  # the number on its HQ, or 0 while that is not known
    modifier: int = 0  # the game's own, for SNAFU


class State(campaign.State, frozen=True):
    fatigue: Mapping[Id, str | None] = field(default_factory=dict)
    markers: Mapping[Id, frozenset[str]] = field(default_factory=dict)
    figures: Mapping[Id, Figures] = field(default_factory=dict)
    surges: Mapping[str, Declared] = field(default_factory=dict)
    arty_added: Mapping[Player, int] = field(default_factory=dict)  # since the start
    # The rest is of this turn.
    activations: Mapping[Id, tuple["Activated", ...]] = field(default_factory=dict)  # the last one counts
    progress: Mapping[Id, Progress] = field(default_factory=dict)
    arty_at_dawn: Mapping[Id, int] = field(default_factory=dict)  # assigned when the turn began
    in_hand: Id = ""
    first_player: Player | None = None
    last_to_act: Player | None = None
    shown_player: Player | None = None  # whose formations head the list, if not those whose go it is

    @property
    def weather(self) -> str:
        return self.conditions.get(w.WEATHER, w.CONDITIONS[w.WEATHER])

    @property
    def trafficability(self) -> str:
        return self.conditions.get(w.TRAFFICABILITY, w.CONDITIONS[w.TRAFFICABILITY])

    def on_next_turn(self, day: date) -> Self:
        return replace(
            super().on_next_turn(day),
            activations={},
            progress={},
            arty_at_dawn={formation: figures.assigned_arty for formation, figures in self.figures.items()},
            in_hand="",
            first_player=None,
            last_to_act=None,
            shown_player=None,
        )

    def renamed(self, rename: Renamed) -> Self:
        if rename.kind == kinds.MARKER:
            return replace(self, markers={each: frozenset(map(rename.of, on)) for each, on in self.markers.items()})
        if rename.kind == kinds.ACTIVATION_TYPE:
            activations = {
                formation: tuple(replace(each, type=rename.of(each.type)) for each in made)
                for formation, made in self.activations.items()
            }
            return replace(self, activations=activations)
        if rename.kind == kinds.SURGE:
            away = {each: gone._replace(left_with=rename.of(gone.left_with)) for each, gone in self.away.items()}
            units = {
                unit: {**fields, "away_with": rename.new} if fields.get("away_with") == rename.old else fields
                for unit, fields in self.units.items()
            }
            return replace(self, surges=rename.keys_of(self.surges), away=away, units=units)
        return super().renamed(rename)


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
    """The type of a formation's activation in this turn. It takes the place of any that the formation has."""

    formation: Id = field(name="formation")
    type: str = field(name="type")
    tier: int = field(name="tier")
    side: str = field(name="side", default="")

    def apply(self, state: State) -> State:
        made = (*state.activations.get(self.formation, ()), self)
        return replace(state, activations={**state.activations, self.formation: made})

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        return replace(self, type=new_name(self.type)) if kind == kinds.ACTIVATION_TYPE else self


class ActivationCancelled(Effect, frozen=True, tag="cancel"):
    """One that it had replaced counts again. With none, the formation has not moved."""

    formation: Id = field(name="formation")

    def apply(self, state: State) -> State:
        earlier = {**state.activations, self.formation: state.activations[self.formation][:-1]}
        activations = {formation: made for formation, made in earlier.items() if made}
        progress = {formation: so_far for formation, so_far in state.progress.items() if formation in activations}
        return replace(state, activations=activations, progress=progress)


class FirstPlayerSet(Effect, frozen=True, tag="first player"):
    player: Player = field(name="player")

    def apply(self, state: State) -> State:
        return replace(state, first_player=self.player, shown_player=None)


class SideShown(Effect, frozen=True, tag="side shown"):
    player: Player = field(name="player")

    def apply(self, state: State) -> State:
        return replace(state, shown_player=self.player)


class TakenInHand(Effect, frozen=True, tag="in hand"):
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

    def apply(self, state: State) -> State:
        so_far = state.progress.get(self.formation, Progress())._replace(**set_fields(self, "formation"))
        return replace(
            state,
            progress={**state.progress, self.formation: so_far},
            in_hand=self.formation,
            last_to_act=state.formations[self.formation].owner,
            shown_player=None,
        )


class MarkerSet(Effect, frozen=True, tag="marker"):
    formation: Id = field(name="formation")
    marker: str = field(name="marker")
    on: bool = field(name="on")

    def apply(self, state: State) -> State:
        others = state.markers.get(self.formation, frozenset()) - {self.marker}
        return replace(state, markers={**state.markers, self.formation: others | {self.marker} if self.on else others})


class FiguresSet(Effect, frozen=True, tag="figures"):
    formation: Id = field(name="formation")
    hq_arty: int | UnsetType = field(name="hq_arty", default=UNSET)
    assigned_arty: int | UnsetType = field(name="assigned_arty", default=UNSET)
    second_on: int | UnsetType = field(name="second_on", default=UNSET)
    modifier: int | UnsetType = field(name="modifier", default=UNSET)

    def apply(self, state: State) -> State:
        figures = state.figures.get(self.formation, Figures())._replace(**set_fields(self, "formation"))
        return replace(state, figures={**state.figures, self.formation: figures})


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


EFFECTS = (
    TraitsChanged,
    FatigueSet,
    Activated,
    ActivationCancelled,
    FirstPlayerSet,
    SideShown,
    TakenInHand,
    Progressed,
    MarkerSet,
    FiguresSet,
    SurgeDeclared,
    ArtyAdded,
    Replaced,
)
