"""The state of a game, and the effects that change it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.engine.renames import Renamed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.figures import Figures
from turnsheet.saves.identity import Id


class Unit(NamedTuple):
    """A squad or a vehicle. Its owner is its side. It refers to other units by name, where the log has identities."""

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
    activation: str = w.FRESH

    @property
    def fighting(self) -> bool:
        return self.condition in w.FIGHTING

    @property
    def on_map(self) -> bool:
        return self.fighting and not self.aboard

    @property
    def on_op_fire(self) -> bool:
        """Whether it is on opportunity fire. An older game may have a squad that kept that under a token."""
        return self.activation == w.OP_FIRE and self.condition not in w.TOKENS

    @property
    def can_cross(self) -> bool:
        return self.vehicle and self.fighting and self.condition != w.HEAVY

    @property
    def prisoners(self) -> Figures:
        """The captured Germans that this base holds, be it an American one or their own."""
        return self.figures if self.condition == w.CAPTURED else self.captives


class Fallen(NamedTuple):
    """The figures that an attack removed, which their owner may exchange for others."""

    unit: Id
    figures: Figures
    captives: Figures


class State(Struct, frozen=True):
    round: int = 0
    stage: str = w.SET_UP
    initiative: str = ""
    acting: str = ""
    actions_spent: int = 0
    dice_rolled: int = 0  # in this round
    captures: tuple[tuple[Id, Id], ...] = ()  # this round's, as captor and German squad
    passed_up: tuple[tuple[Id, Id], ...] = ()  # and those that the Americans have let go
    passed: tuple[str, ...] = ()  # the sides that have, in this round
    moving: tuple[Id, ...] = ()  # the units that the last action moved, which may still fire as part of it
    river_hexes: tuple[Id, ...] = ()  # a vehicle, for each river hex that it has entered in this round
    fallen: Fallen | None = None  # in the last attack of this round
    winner: str = ""
    adjacency_told: bool = False  # for this round's Status Phase
    moves_untold: bool = False  # a unit has turned up across the river, so the players do not enter every move
    # The fields that the log has set. At set-up the charts give the rest.
    units: Mapping[Id, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def turn(self) -> int:
        return self.round

    @property
    def day(self) -> None:
        return None

    def renamed(self, rename: Renamed) -> "State":
        """Return the state after a rename. Only figures go by name, that of their type, since units have identities."""
        if rename.kind != w.FIGURE:
            return self

        def figures(old: Figures) -> Figures:
            return tuple(map(rename.of, old))

        held = ("figures", "captives", "displaced")
        units = {
            unit: {name: figures(value) if name in held else value for name, value in fields.items()}
            for unit, fields in self.units.items()
        }
        fallen = self.fallen and Fallen(self.fallen.unit, figures(self.fallen.figures), figures(self.fallen.captives))
        return replace(self, units=units, fallen=fallen)


class GameChanged(Effect, frozen=True, tag="game"):
    """Sets some fields of the State."""

    round: int | UnsetType = field(name="round", default=UNSET)
    stage: str | UnsetType = field(name="stage", default=UNSET)
    initiative: str | UnsetType = field(name="initiative", default=UNSET)
    acting: str | UnsetType = field(name="acting", default=UNSET)
    actions_spent: int | UnsetType = field(name="actions_spent", default=UNSET)
    dice_rolled: int | UnsetType = field(name="dice_rolled", default=UNSET)
    captures: tuple[tuple[Id, Id], ...] | UnsetType = field(name="captures", default=UNSET)
    passed_up: tuple[tuple[Id, Id], ...] | UnsetType = field(name="passed_up", default=UNSET)
    passed: tuple[str, ...] | UnsetType = field(name="passed", default=UNSET)
    moving: tuple[Id, ...] | UnsetType = field(name="moving", default=UNSET)
    river_hexes: tuple[Id, ...] | UnsetType = field(name="river_hexes", default=UNSET)
    fallen: Fallen | UnsetType | None = field(name="fallen", default=UNSET)
    winner: str | UnsetType = field(name="winner", default=UNSET)
    adjacency_told: bool | UnsetType = field(name="adjacency_told", default=UNSET)
    moves_untold: bool | UnsetType = field(name="moves_untold", default=UNSET)

    def apply(self, state: State) -> State:
        return replace(state, **set_fields(self))


class UnitChanged(Effect, frozen=True, tag="unit"):
    """Sets some fields of a Unit."""

    unit: Id = field(name="unit")
    name: str | UnsetType = field(name="name", default=UNSET)
    side: str | UnsetType = field(name="side", default=UNSET)
    division: str | UnsetType = field(name="division", default=UNSET)
    vehicle: bool | UnsetType = field(name="vehicle", default=UNSET)
    position: str | UnsetType = field(name="position", default=UNSET)
    figures: Figures | UnsetType = field(name="figures", default=UNSET)
    captives: Figures | UnsetType = field(name="captives", default=UNSET)
    displaced: Figures | UnsetType = field(name="displaced", default=UNSET)
    condition: str | UnsetType = field(name="condition", default=UNSET)
    officer_in_hex: bool | UnsetType = field(name="officer_in_hex", default=UNSET)
    aboard: Id | UnsetType = field(name="aboard", default=UNSET)
    next_to: tuple[Id, ...] | UnsetType = field(name="next_to", default=UNSET)
    activation: str | UnsetType = field(name="activation", default=UNSET)

    def apply(self, state: State) -> State:
        fields = {**state.units.get(self.unit, {}), **set_fields(self, "unit")}
        return replace(state, units={**state.units, self.unit: fields})


class Deployed(Effect, frozen=True, tag="deploy"):
    """Set-up is over. Each unit that is in play follows, whole."""

    def apply(self, state: State) -> State:
        return replace(state, units={})


class RoundBegan(Effect, frozen=True, tag="round"):
    night: bool = field(name="night")


class DiceRolled(Effect, frozen=True, tag="dice"):
    faces: tuple[int, ...] = field(name="faces")


EFFECTS = (GameChanged, UnitChanged, Deployed, RoundBegan, DiceRolled)
