"""The hex that a fight is against: who is in it, and what protects them."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.state import FightMade


class TargetHex(Struct, frozen=True):
    """The first of the `units` gives its AR. There are none if the enemy's units are not kept."""

    army: Army
    units: list[Unit]
    facts: frozenset[str] = frozenset()
    unlisted: int = 1  # how many it holds, if it has no `units`

    @classmethod
    def of(cls, army: Army, named: Iterable[Unit], facts: frozenset[str], unlisted: int = 1) -> Self:
        """Return the hex without its HQs, trains and units in Support, unless it has nothing else."""
        units = list(named)
        return cls(army, [unit for unit in units if not why_no_combat_unit(army, unit)] or units, facts, unlisted)

    @property
    def lead(self) -> Unit | None:
        return next(iter(self.units), None)

    @property
    def is_built_up(self) -> bool:
        return bool(self.facts & {w.CITY, w.URBAN})

    @property
    def is_terrain(self) -> bool:
        return w.TERRAIN in self.facts or self.is_built_up

    def is_prepared(self, unit: Unit | None) -> bool:
        """Tell whether Prepared Defense covers a unit. It must be Deployed, in Command Radius and not Unprepared."""
        if w.OUT_OF_RADIUS in self.facts:
            return False
        if unit is None:
            return w.PREPARED in self.facts
        is_in_place = w.PREPARED in self.facts or self.army.has(unit.formation, w.PREPARED)
        return is_in_place and unit.face == w.DEPLOYED and not unit.up.is_unprepared

    def supports(self, unit: Unit) -> list[Unit]:
        return [] if w.BARRED_TO_TAC in self.facts else supports(self.army, unit)

    def has_support(self, unit: Unit | None) -> bool:
        """Tell whether a unit has Support, be it of units that are listed or only on the player's word."""
        is_said = w.ENEMY_SUPPORT in self.facts
        if unit is None:
            return is_said
        return bool(self.supports(unit)) or (is_said and can_have_support(self.army, unit))

    @property
    def real_av(self) -> Unit | None:
        return next((unit for unit in self.units if unit.up.has_av), None)

    @property
    def any_support(self) -> bool:
        return any(map(self.has_support, self.units)) if self.units else self.has_support(None)

    @property
    def engaged(self) -> Unit | None:
        """The unit that an Engagement is against: the first with an AV, or else the first with Support."""
        return self.real_av or next(filter(self.has_support, self.units), self.lead)

    @property
    def fights_so_far(self) -> list[FightMade]:
        """This activation's fights against it. It is known by its units, for as long as they have not retreated."""
        ids = {self.army.unit_id(unit.name) for unit in self.units}
        return [fight for fight in self.army.state.fights if ids.intersection(fight.targets)]


def why_no_combat_unit(army: Army, unit: Unit) -> str:
    if unit.in_support:
        return "Support is off the map"
    if army.is_hq(unit) or type_of(unit.name, army.charts.unit_types).name in w.NON_COMBAT_TYPES:
        return "not HQs or trains"
    return ""


def can_have_support(army: Army, host: Unit) -> bool:
    """Only infantry has Support, until it is dropped. While a unit's values are not known, its type tells."""
    is_infantry = host.up.is_infantry and (host.up.is_known or not host.av)
    is_dropped = army.unit_id(host.name) in army.progress(army.moving).dropped
    return is_infantry and not is_dropped and not why_no_combat_unit(army, host)


def supports(army: Army, host: Unit) -> list[Unit]:
    """Return the units that support this one, the strongest first."""
    if not host.formation or not can_have_support(army, host):
        return []
    found = [unit for unit in army.formations[host.formation] if unit.in_support and unit.status == IN_PLAY]
    return sorted(found, key=lambda unit: -(unit.up.av or 0))
