"""Where a game stands. Only effects change it."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from turnsheet.engine.renames import DIE_NAME, Renamed
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.players import Player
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
    """Where a formation is that has left as a whole. `place` is None once it is back."""

    place: str | None
    left_with: str = ""  # what has taken it off, and may bring it back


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
    last: bool = False  # it has rolled for a second activation, or declined to
    cause: str = ""  # the weightiest for fatigue so far
    dropped: tuple[Id, ...] = ()  # the enemy units whose Support it has dropped

    @property
    def under_way(self) -> bool:
        return not self.done and self != Progress()


class HqNumbers(NamedTuple):
    """What the player gives for a formation. It stays from turn to turn."""

    hq_arty: int | None = None
    assigned_arty: int = 0
    second_on: int = 0  # the number on its HQ, or 0 while that is not known
    modifier: int = 0  # the game's own, for SNAFU


class Activation(NamedTuple):
    formation: Id
    type: str
    tier: int
    side: str


class Owed(NamedTuple):
    """Steps that the defender has yet to take from among these units."""

    units: tuple[Id, ...] = ()
    steps: int = 0


class FightMade(NamedTuple):
    """A fight of this activation, for the limits on a unit and on a hex."""

    how: str
    unit: Id
    targets: tuple[Id, ...]  # those that are still in that hex
    assist: Id
    suppressed: bool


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
    # So that an import knows a unit again: the former names of units and formations, and each unit's former formations.
    once_called: Mapping[Id, frozenset[str]] = field(default_factory=dict)
    once_in: Mapping[Id, frozenset[Id]] = field(default_factory=dict)
    away: Mapping[Id, Away] = field(default_factory=dict)
    hqs: Mapping[Id, Id] = field(default_factory=dict)  # by formation, where the names no longer tell
    groups: Mapping[str, date | None] = field(default_factory=dict)  # when each settled group arrived; None for never
    fatigue: Mapping[Id, str | None] = field(default_factory=dict)
    markers: Mapping[Id, frozenset[str]] = field(default_factory=dict)
    hq_numbers: Mapping[Id, HqNumbers] = field(default_factory=dict)
    surges: Mapping[str, Declared] = field(default_factory=dict)
    arty_added: Mapping[Player, int] = field(default_factory=dict)  # since the start
    routes: Mapping[Id, str] = field(default_factory=dict)  # whole or cut, where the player has said
    marker_names: Mapping[str, str] = field(default_factory=dict)  # by the series' name, for those that are renamed
    activating: bool = False  # whether the players track activations at all
    # The rest is of this turn.
    came: tuple[Id, ...] = ()  # the counters to put on the map
    went: tuple[Id, ...] = ()  # and those to take off
    activations: Mapping[Id, tuple[Activation, ...]] = field(default_factory=dict)  # the last one counts
    progress: Mapping[Id, Progress] = field(default_factory=dict)
    arty_at_dawn: Mapping[Id, int] = field(default_factory=dict)  # assigned when the turn began
    units_at_dawn: Mapping[Id, Mapping[str, Any]] = field(default_factory=dict)  # `units`, when the turn began
    cut_off_at_dawn: frozenset[Id] = frozenset()
    in_hand: Id = ""
    first_player: Player | None = None
    last_to_move: Id = ""
    stopped: frozenset[Player] = frozenset()  # the players who activate no more
    fights: tuple[FightMade, ...] = ()  # since an activation last began or finished
    owed: Owed = Owed()

    @property
    def weather(self) -> str:
        return self.conditions.get(w.WEATHER, w.CONDITIONS[w.WEATHER])

    @property
    def trafficability(self) -> str:
        return self.conditions.get(w.TRAFFICABILITY, w.CONDITIONS[w.TRAFFICABILITY])

    def pools_of(self, player: Player) -> Pools:
        return self.pools.get(player, Pools())

    def is_cut_off(self, formation: Id) -> bool:
        if route := self.routes.get(formation):
            return route == w.CUT
        return self.marker_names.get(w.TRAINS_OFF, w.TRAINS_OFF) in self.markers.get(formation, ())

    def on_next_turn(self, day: date) -> Self:
        return replace(
            self,
            turn=self.turn + 1,
            start=self.start or day,
            day=day,
            pools={},
            rolled={},
            came=(),
            went=(),
            conditions_before=self.conditions,
            activations={},
            progress={},
            arty_at_dawn={formation: numbers.assigned_arty for formation, numbers in self.hq_numbers.items()},
            units_at_dawn=self.units,
            cut_off_at_dawn=frozenset(filter(self.is_cut_off, (*self.routes, *self.markers))),
            in_hand="",
            first_player=None,
            last_to_move="",
            stopped=frozenset(),
            fights=(),
            owed=Owed(),
        )

    def with_unit(self, unit: Id, fields: Mapping[str, Any]) -> Self:
        return replace(self, units={**self.units, unit: {**self.units.get(unit, {}), **fields}})

    def no_longer_called(self, identity: Id, name: str) -> Self:
        names = self.once_called.get(identity, frozenset()) | {fold(name)}
        return replace(self, once_called={**self.once_called, identity: names})

    def no_longer_in(self, unit: Id, formation: Id) -> Self:
        return replace(self, once_in={**self.once_in, unit: self.once_in.get(unit, frozenset()) | {formation}})

    def renamed(self, rename: Renamed) -> Self:
        """Return the state after a rename of what the log knows by name.

        Units, formations and players have identities.
        """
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
        if rename.kind == kinds.MARKER:
            markers = {each: frozenset(map(rename.of, on)) for each, on in self.markers.items()}
            called = {
                usual: rename.of(name) for usual, name in ({rename.old: rename.old} | {**self.marker_names}).items()
            }
            return replace(self, markers=markers, marker_names=called)
        if rename.kind == kinds.ACTIVATION_TYPE:
            activations = {
                formation: tuple(each._replace(type=rename.of(each.type)) for each in made)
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
        return self
