"""Where a campaign stands. Only effects change it, and a series adds fields of its own."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from turnsheet.engine.renames import DIE_NAME, Renamed
from turnsheet.games.campaign import kinds
from turnsheet.games.campaign.players import Player
from turnsheet.saves.identity import Id
from turnsheet.tables.values import fold


class Pools(NamedTuple):
    """One player's points in this turn, by pool."""

    given: Mapping[str, int] = {}
    left: Mapping[str, int] = {}


class Formation(NamedTuple):
    name: str
    owner: Player


class Away(NamedTuple):
    """For a formation that has left as a whole. `place` is None once it is back."""

    place: str | None
    left_with: str = ""  # what has taken it off, and may bring it back


class State(Struct, frozen=True):
    turn: int = 0
    start: date | None = None
    day: date | None = None
    conditions: Mapping[str, str] = field(default_factory=dict)  # such as the weather
    conditions_before: Mapping[str, str] = field(default_factory=dict)  # as the last turn ended
    rolled: Mapping[str, Mapping[str, str | int]] = field(default_factory=dict)  # this turn, by die and column
    counters: Mapping[tuple[str, Player], Fraction] = field(default_factory=dict)  # how far each has moved
    pools: Mapping[Player, Pools] = field(default_factory=dict)
    unit_ids: Mapping[str, Id] = field(default_factory=dict)  # by name, for the units that the log has met
    units: Mapping[Id, Mapping[str, Any]] = field(default_factory=dict)  # what the log has set; charts give the rest
    formations: Mapping[Id, Formation] = field(default_factory=dict)  # those that the log has met
    away: Mapping[Id, Away] = field(default_factory=dict)
    hqs: Mapping[Id, Id] = field(default_factory=dict)  # by formation, where the names no longer tell
    groups: Mapping[str, date | None] = field(default_factory=dict)  # when each settled group arrived; None for never

    def pools_of(self, player: Player) -> Pools:
        return self.pools.get(player, Pools())

    def on_next_turn(self, day: date) -> Self:
        return replace(
            self,
            turn=self.turn + 1,
            start=self.start or day,
            day=day,
            pools={},
            rolled={},
            conditions_before=self.conditions,
        )

    def with_unit(self, unit: Id, fields: Mapping[str, Any]) -> Self:
        return replace(self, units={**self.units, unit: {**self.units.get(unit, {}), **fields}})

    def renamed(self, rename: Renamed) -> Self:
        """Units, formations and players have identities, so this is for what the log knows by name."""
        if rename.kind in kinds.OWN:
            counters: dict[tuple[str, Player], Fraction] = {}
            for (name, player), points in self.counters.items():  # a table may have been filling it under its new name
                key = fold(rename.of(name)), player
                counters[key] = counters.get(key, 0) + points
            rolled = {die: rename.keys_of(results) for die, results in self.rolled.items()}
            return replace(self, counters=counters, rolled=rolled)
        if rename.kind == DIE_NAME:
            return replace(self, rolled=rename.keys_of(self.rolled))
        if rename.kind == kinds.CONDITION:
            now, before = map(rename.keys_of, (self.conditions, self.conditions_before))
            return replace(self, conditions=now, conditions_before=before)
        if rename.kind == kinds.GROUP:
            return replace(self, groups=rename.keys_of(self.groups))
        return self
