"""A campaign's army, with this series' units, fatigue and activations."""

from collections.abc import Collection
from datetime import date

from turnsheet.engine.effects import Effect, changed_fields
from turnsheet.engine.events import Move, Scene
from turnsheet.errors import Malformed
from turnsheet.games.bcs.rules.charts import Charts
from turnsheet.games.bcs.rules.state import Activated, Figures, Progress, State, TraitsChanged
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.campaign import army as campaign
from turnsheet.saves.identity import Id

BcsMove = Move[State, Charts]
BcsScene = Scene[State, Charts]


class Army(campaign.Army[Unit]):
    state: State
    charts: Charts

    def blank(self, name: str) -> Unit:
        return Unit(name)

    def tracked_formations(self) -> Collection[Id]:
        return [*super().tracked_formations(), *self.state.fatigue]

    def changes(self, before: Unit, after: Unit, fix: bool = False) -> list[Effect]:
        effects = super().changes(before, after, fix)
        if fields := changed_fields(TraitsChanged, before, after, ("av",) if fix else ()):
            effects.append(TraitsChanged(self.unit_id(before.name), **fields))
        return effects

    def settling(self, unit: Unit) -> list[Effect]:
        return [*super().settling(unit), TraitsChanged(self.unit_id(unit.name), av=unit.av)]

    def returns(self, unit: Unit) -> date | None:
        if unit.back is not None:
            return self.calendar.day_of(unit.back)
        return None if unit.away_with else super().returns(unit)

    def fatigue(self, formation: str) -> str | None:
        return self.state.fatigue.get(self.formation_id(formation))

    def markers(self, formation: str) -> frozenset[str]:
        return self.state.markers.get(self.formation_id(formation), frozenset())

    def figures(self, formation: str) -> Figures:
        return self.state.figures.get(self.formation_id(formation), Figures())

    def progress(self, formation: str) -> Progress:
        return self.state.progress.get(self.formation_id(formation), Progress())

    @property
    def in_hand(self) -> str:
        """The formation that the Activation sheet shows, or ''."""
        name = self.formation_name(self.state.in_hand)
        return name if name in self.formations else ""

    @property
    def under_way(self) -> list[str]:
        """The formations that have begun an activation, and not finished it."""
        return [name for name in self.activations if self.progress(name).under_way]

    def acting(self, formation: str | None) -> str:
        """As `meant`, except that a look at another formation does not interrupt the one that is moving."""
        moving = self.under_way
        return moving[0] if not formation and len(moving) == 1 else self.meant(formation)

    def meant(self, formation: str | None) -> str:
        """The formation that the player names, or else the one in hand."""
        if not formation and not self.in_hand:
            raise Malformed("No formation is in hand. Select one and click Prepare, or name it.")
        return self.find_formation(formation) if formation else self.in_hand

    @property
    def activations(self) -> dict[str, Activated]:
        """The latest of this turn, for each formation that has one."""
        return {self.formation_name(formation): each[-1] for formation, each in self.state.activations.items()}

    @property
    def surges_away(self) -> list[str]:
        """Those that have had their Exit Turn, and not their Entry Turn."""
        return [name for name, declared in self.state.surges.items() if declared.entry is None]
