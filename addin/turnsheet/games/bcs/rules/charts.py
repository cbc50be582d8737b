"""The charts and settings that the series adds to a campaign's, as the rules use them. read_charts.py fills them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.games.bcs.rules.terrain import Feature
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.bcs.title import Title
from turnsheet.games.campaign import charts as campaign
from turnsheet.games.campaign.players import Player
from turnsheet.games.campaign.roll_tables import PointsTable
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
    designated: bool
    replaceable: bool
    second: bool
    restrictions: str
    recovery: str


class Marker(NamedTuple):
    """What a marker does to SNAFU. The last three name other markers."""

    modifier: int
    if_poor: int
    at_best: str
    only_with: str
    not_with: str
    stays_only_with: str  # after the roll


class FatigueLevel(NamedTuple):
    snafu: int
    second: int | None  # added to the roll for a second activation; None for never


class SnafuResult(NamedTuple):
    objectives: int
    arty: Fraction
    effect: str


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
    on_entry: Mapping[str, int]
    later: Mapping[str, int]
    leaves: list[Listed]
    returns: list[Listed]
    has_exit: bool  # whether it takes units off, on an Exit Turn ahead of its Entry Turn


class UnitType(NamedTuple):
    name: str = ""
    av: bool = False
    replaceable: bool = True


@dataclass(frozen=True)
class Charts(campaign.Charts[Unit]):
    title: Title
    off_the_map: frozenset[str]  # the units that would start in play, if the map did not start empty
    replacement_dice: int
    leftovers_lapse: bool
    steps_per_unit: int
    air: PointsTable
    replacements: PointsTable
    allotments: list[Allotment]
    activation_types: Mapping[str, ActivationType]
    surges: Mapping[str, Surge]
    surges_cell: str
    heavy_steps: int
    heavy_replaceable: bool
    unit_types: Mapping[str, UnitType]  # by folded name
    terrain: Mapping[str, Feature]
    markers: Mapping[str, Marker]
    fatigue_levels: Mapping[str, FatigueLevel]
    snafu_results: Mapping[str, SnafuResult]
    arty_at_start: Mapping[Player, int]

    def allotment(self, day: date) -> Allotment | None:
        return next((row for row in self.allotments if row.first <= day <= row.last), None)

    def surge(self, name: str) -> Surge:
        if name not in self.surges:
            raise Malformed(f"{name} has been declared, and has lost its row in Surges. Put it back.", self.surges_cell)
        return self.surges[name]


def type_of(unit: str, types: Mapping[str, UnitType]) -> UnitType:
    """The longest listed type that a unit's name ends with."""
    ending = fold(unit)
    while ending and ending not in types:
        ending = ending.partition(" ")[2]
    return types.get(ending, UnitType())
