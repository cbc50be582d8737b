"""The charts and settings, checked and typed, as the rules use them. read_charts.py fills them."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import Feature
from turnsheet.games.bcs.army.order_of_arrival import Group, Order
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.army.unit_names import suggests_armour
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.roll_tables.tables import GameTable, RollTable
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.games.bcs.turn.counters import Counter
from turnsheet.tables.table import Table
from turnsheet.tables.values import fold


class Allotment(NamedTuple):
    first: date
    last: date
    points: Mapping[str, int]
    primary_only_for: str


class ActivationType(NamedTuple):
    name: str
    tier: int
    needs: str
    designated: bool = False
    replaceable: bool = False
    second: bool = True
    restrictions: str = ""
    recovery: str = w.RECOVERIES[0]


class Marker(NamedTuple):
    """What a marker does to SNAFU. The last three name other markers."""

    modifier: int
    if_poor: int
    at_best: str
    only_with: str
    not_with: str
    stays_only_with: str  # after the roll


class FatigueLevel(NamedTuple):
    snafu: int = 0
    second: int | None = 0  # added to the roll for a second activation; None for never


class SnafuResult(NamedTuple):
    objectives: int
    arty: Fraction
    effect: str


class ResultRow(NamedTuple):
    """What a row of the Combat or the Engagement chart does."""

    own: int = 0  # steps that the attacker or the firer loses
    own_if_prepared: int = 0  # in their place, against Prepared Defense
    enemy: int = 0
    retreat: str = ""  # w.SITUATIONAL or w.FORCED
    drops: bool = False
    traffic: bool = False
    also: str = ""  # words for the player to carry out
    doubt: str = ""  # a note with the row's cell, if none of its columns is filled in


class Modifier(NamedTuple):
    """A row of the Fight modifiers chart."""

    name: str
    rule: str  # one of w.MODIFIER_RULES, or '' for a tick of the player's own
    fight: str
    side: str
    value: int
    if_shock: int

    @property
    def key(self) -> str:
        """What the rules and the ticks of a fight know it by."""
        return self.rule or self.name


class Listed(NamedTuple):
    """A row of a surge's list of what leaves or returns. Its name is looked up when the surge is declared."""

    name: str
    formation: str
    where: str


class Surge(NamedTuple):
    earliest: date
    turns_away: int
    duration: int
    side: str  # "" if the player chooses
    start_by: date
    on_entry: Mapping[Player, Mapping[str, int]]
    later: Mapping[Player, Mapping[str, int]]
    leaves: list[Listed]
    returns: list[Listed]
    has_exit: bool  # whether it takes units off, on an Exit Turn ahead of its Entry Turn


class UnitType(NamedTuple):
    name: str = ""
    av: bool = False
    replaceable: bool = True


class Charts(Struct, frozen=True, dict=True):
    calendar: Calendar
    orders: list[Order]
    groups: Mapping[str, Group]
    units: Mapping[str, Unit]  # by name, before any order is carried out
    units_at_start: Mapping[str, Unit]  # after the orders that are dated before the first turn
    players: tuple[str, ...]
    roll_tables: Mapping[str, RollTable]  # those that the series' rules read
    game_tables: list[GameTable]  # in the order in which they are rolled
    tables: Mapping[str, Table]  # as they are on the sheets, for a command that edits one
    counters: list[Counter]
    title: Title
    off_the_map: frozenset[str]  # the units that would start in play, if the map did not start empty
    own_title: str
    leftovers_lapse: bool
    steps_per_unit: int
    allotments: Mapping[Player, list[Allotment]]
    activation_types: Mapping[str, ActivationType]
    surges: Mapping[str, Surge]
    surges_cell: str
    heavy_steps: int  # 0 in a game whose Heavy Tanks do not return
    heavy_replaceable: bool
    unit_types: Mapping[str, UnitType]  # by folded name
    terrain: Mapping[str, Feature]
    markers: Mapping[str, Marker]
    fight_modifiers: list[Modifier]
    fight_results: Mapping[str, ResultRow]  # by the cell that has the row's roll
    barrage_rows: Mapping[str, list[str]]  # the rows for w.HARD, w.CITY and w.TERRAIN
    fatigue_levels: Mapping[str, FatigueLevel]
    snafu_results: Mapping[str, SnafuResult]
    arty_at_start: Mapping[Player, int]
    roster_words: Mapping[str, list[str]]  # what a roster may call each column and player, the likeliest first

    @cached_property
    def players_with_charts(self) -> set[Player]:
        surging = (player for surge in self.surges.values() for player in surge.later)
        rolling = (table.players[0] for table in self.game_tables if len(table.players) == 1)
        allotted = (player for player, rows in self.allotments.items() if rows)
        return {FIRST, *surging, *rolling, *allotted, *(order.player for order in self.orders)}

    def whose(self, *players: Player) -> str:
        """Return what a sentence about one player's points begins with, once there are two to tell apart."""
        plain = len(players) > 1 or self.players_with_charts | set(players) == {FIRST}
        return "" if plain else f"{self.players[players[0] - 1]}: "

    @cached_property
    def driven(self) -> set[str]:
        """The conditions that a table sets each turn."""
        tables = (table for table in self.game_tables if table.from_turn)
        return {output.condition for table in tables for output in table.outputs.values() if output.condition}

    @cached_property
    def arrivals(self) -> dict[str, Order]:
        """The row that brings each unit on."""
        return {order.unit: order for order in self.orders if order.action == w.ARRIVE}

    @cached_property
    def independent(self) -> set[str]:
        return {unit for unit, order in self.arrivals.items() if not order.formation}

    @cached_property
    def formations(self) -> dict[str, Player]:
        return {order.formation: order.player for order in self.orders if order.formation}

    @cached_property
    def orders_by_day(self) -> dict[date | None, list[Order]]:
        days: dict[date | None, list[Order]] = {}
        for order in self.orders:
            days.setdefault(order.day, []).append(order)
        return days

    def fight_result(self, table: str, column: str, total: int) -> ResultRow:
        return self.fight_results[self.roll_tables[table].run_for(total, column).where]

    def allotment(self, day: date, player: Player) -> Allotment | None:
        return next((row for row in self.allotments[player] if row.first <= day <= row.last), None)

    def pools_given_to(self, player: Player) -> list[str]:
        """Return the pools that some chart fills for this player."""
        given = {out.pool for table in self.game_tables if player in table.players for out in table.outputs.values()}
        given |= {w.PRIMARY, w.SECONDARY} if self.allotments[player] else set()
        given |= {w.SURGE, w.RESPONSE} if any(player in surge.later for surge in self.surges.values()) else set()
        return [pool for pool in w.POOLS if pool in given]

    def has_allotments(self, player: Player) -> bool:
        """Return whether a chart gives them activations. Without, each formation activates once a turn."""
        return not {w.PRIMARY, w.SECONDARY}.isdisjoint(self.pools_given_to(player))

    def surge(self, name: str) -> Surge:
        if name not in self.surges:
            raise Malformed(f"{name} has been declared, and has lost its row in Surges. Put it back.", self.surges_cell)
        return self.surges[name]


def type_of(unit: str, types: Mapping[str, UnitType]) -> UnitType:
    """Return the longest listed type that a unit's name ends with, before any brackets that tell namesakes apart.

    If none is listed, the type has no name, and is AV if the unit's name suggests armour.
    """
    ending = fold(unit).partition(" (")[0]
    while ending and ending not in types:
        ending = ending.partition(" ")[2]
    return types.get(ending) or UnitType(av=suggests_armour(unit))
