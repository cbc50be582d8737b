"""Reads the workbook's charts."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from turnsheet.engine.rules import Tables
from turnsheet.errors import Malformed
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.figures import Figures, FigureType, FigureTypes
from turnsheet.games.last_patrol.rules.fire_charts import FireCharts, read_fire_charts
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.tables import names
from turnsheet.tables.shared import AUTOSAVE
from turnsheet.tables.table import Table
from turnsheet.tables.values import choice, count, text, whole, yes_no

_side = choice(*w.SIDES)
_positive = whole(1, 99)


class Side(NamedTuple):
    actions: int
    starts_on: str
    keeps_tokens: bool  # while next to the enemy


class Division(NamedTuple):
    side: str
    name: str
    bases: int
    vehicles: int
    figures: Figures

    def __str__(self) -> str:
        return f"{self.side} Division {self.name}"


class Recovery(NamedTuple):
    alone: str
    with_officer: str


class Charts(Struct, frozen=True):
    rounds: int
    last_night: int
    night_divisor: int
    shortest_range: int
    initiative: str
    slots: int
    movement: int
    river_cost: int
    places: int
    prisoner_places: int
    only_shortfall: bool
    survive_on_land: bool
    win_at_once: bool
    sides: Mapping[str, Side]
    types: FigureTypes
    recovery: Mapping[str, Recovery]
    divisions: list[Division]
    units: Mapping[str, Unit]
    fire: FireCharts

    def is_night(self, round_number: int) -> bool:
        """Tell whether a round is at night. Set-up has the light of the first."""
        return max(round_number, 1) <= self.last_night

    def range_in(self, round_number: int, by_day: int) -> int:
        return at_night(by_day, self.night_divisor, self.shortest_range) if self.is_night(round_number) else by_day


def at_night(hexes: int, divisor: int, shortest: int) -> int:
    return min(max(hexes // divisor, shortest), hexes)


def read_charts(tables: Tables) -> Charts:
    setting = tables[t.SETTINGS.name].require(t.SETTINGS.headings, t.SETTINGS.fields, choice(*t.SETTINGS.fields))
    setting[AUTOSAVE].get("Value", yes_no)
    sides = {
        side: Side(
            row.get("Actions", _positive),
            row.get("Starts on", w.term(*w.BANKS)),
            row.get("Enemy keeps tokens on", yes_no),
        )
        for side, row in tables[t.SIDES.name].require(t.SIDES.headings, w.SIDES, _side).items()
    }
    token = choice(w.NORMAL, *w.TOKENS)
    types = _figure_types(tables[t.FIGURE_TYPES.name])
    divisions = _divisions(tables[t.DIVISIONS.name], types)
    return Charts(
        rounds=setting[t.ROUNDS].get("Value", _positive),
        last_night=setting[t.LAST_NIGHT].get("Value", count),
        night_divisor=setting[t.NIGHT_DIVISOR].get("Value", _positive),
        shortest_range=setting[t.SHORTEST_RANGE].get("Value", count),
        initiative=setting[t.INITIATIVE].get("Value", _side),
        slots=setting[t.SLOTS].get("Value", _positive),
        movement=setting[t.MOVEMENT].get("Value", count),
        river_cost=setting[t.RIVER_COST].get("Value", count),
        places=setting[t.PLACES].get("Value", _positive),
        prisoner_places=setting[t.PRISONER_PLACES].get("Value", count),
        only_shortfall=setting[t.SHORTFALL].get("Value", yes_no),
        survive_on_land=setting[t.SURVIVE].get("Value", yes_no),
        win_at_once=setting[t.WIN_AT_ONCE].get("Value", yes_no),
        sides=sides,
        types=types,
        recovery={
            name: Recovery(row.get("Becomes", token), row.get("With an officer", token))
            for name, row in tables[t.TOKENS.name].require(t.TOKENS.headings, w.TOKENS, choice(*w.TOKENS)).items()
        },
        divisions=divisions,
        units={unit.name: unit for unit in _units(tables[t.STARTING_UNITS.name], sides, divisions, types)},
        fire=read_fire_charts(tables),
    )


def _figure_types(table: Table) -> FigureTypes:
    by_name = {
        name: FigureType(
            row.words("Full name") or name,
            row.get("Slots", _positive),
            row.get("Officer", yes_no),
            bool(row.maybe("Machine gun", yes_no)),
        )
        for name, row in table.keyed(t.FIGURE_TYPES.headings, text).items()
    }
    if not by_name:
        raise Malformed("The Figures chart needs at least one row.", table.where(0))
    return FigureTypes(by_name, table.where())


def _divisions(table: Table, types: FigureTypes) -> list[Division]:
    found: list[Division] = []
    for row in table.rows(t.DIVISIONS.headings):
        division = Division(
            row.get("Side", _side),
            row.get("Division", text),
            row.get("Bases", count),
            row.get("Vehicles", count),
            row.maybe("Figures", types.parse) or (),
        )
        if names.exact(str(division), [str(other) for other in found]):
            raise Malformed(f"Divisions already has {division}.", row.where("Division"))
        found.append(division)
    return found


def _units(table: Table, sides: Mapping[str, Side], divisions: list[Division], types: FigureTypes) -> Iterator[Unit]:
    for name, row in table.keyed(t.STARTING_UNITS.headings, text).items():
        side, vehicle = row.get("Side", _side), row.get("Type", choice(*w.TYPES)) == w.VEHICLE
        division = row.get("Division", choice(*(each.name for each in divisions if each.side == side)))
        figures = row.maybe("Figures", types.parse) or ()
        if vehicle and (figures or side != w.AMERICAN):
            raise Malformed("A vehicle is an American Water Buffalo, and has no figures.", row.where("Type"))
        yield Unit(name, side, division, vehicle, sides[side].starts_on, figures)
