"""The workbook's charts and settings, checked and typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from turnsheet.core.dates import full
from turnsheet.core.errors import Malformed
from turnsheet.core.layout import TableSpec
from turnsheet.core.rules import Tables
from turnsheet.core.shared import AUTOSAVE
from turnsheet.core.tables import Row
from turnsheet.core.values import FACES, Cell, choice, count, die, fold, text, whole, yes_no
from turnsheet.games.pls import schedule
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.schedule import Group, Order
from turnsheet.games.pls.terrain import Feature, read_terrain
from turnsheet.games.pls.unit import Unit

DieChart = Mapping[str, Mapping[int, int]]  # points by column and die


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


class Surge(NamedTuple):
    earliest: date
    turns_away: int
    duration: int
    side: str  # "" if the player chooses
    start_by: date
    on_entry: Mapping[str, int]
    later: Mapping[str, int]


class Listed(NamedTuple):
    """A row of a Konrad III list. Its name is looked up when the surge is declared."""

    name: str
    formation: str
    where: str


@dataclass(frozen=True)
class Charts:
    start: date
    end: date | None
    start_cell: str
    end_cell: str
    replacement_dice: int
    leftovers_lapse: bool
    steps_per_unit: int
    air: DieChart
    replacements: DieChart
    allotments: list[Allotment]
    activation_types: Mapping[str, ActivationType]
    surges: Mapping[str, Surge]
    heavy_steps: int
    heavy_replaceable: bool
    unit_types: Mapping[str, tuple[str, bool]]  # spelling and AV, by folded name
    orders: list[Order]
    groups: Mapping[str, Group]
    leaves: list[Listed]
    returns: list[Listed]
    terrain: Mapping[str, Feature]
    _types: dict[str, tuple[str, bool]] = field(default_factory=dict, compare=False)  # as type_of has found them
    built: dict[str, tuple[object, object, Unit]] = field(default_factory=dict, compare=False)  # for Army.unit

    def allotment(self, day: date) -> Allotment | None:
        return next((row for row in self.allotments if row.first <= day <= row.last), None)

    def type_of(self, unit: str) -> tuple[str, bool]:
        """The longest listed type that a name ends with, and whether that is AV."""
        if unit not in self._types:
            ending = fold(unit)
            while ending and ending not in self.unit_types:
                ending = ending.partition(" ")[2]
            self._types[unit] = self.unit_types.get(ending, ("", False))
        return self._types[unit]

    @cached_property
    def units(self) -> dict[str, Unit]:
        return schedule.listed_units(self.orders, lambda name: self.type_of(name)[1])

    @cached_property
    def independent(self) -> set[str]:
        return {order.unit for order in self.orders if order.action == w.ARRIVE and not order.formation}

    @cached_property
    def units_at_start(self) -> dict[str, Unit]:
        return schedule.units_at(self.start, self.orders, self.units)

    @cached_property
    def orders_by_day(self) -> dict[date | None, list[Order]]:
        days: dict[date | None, list[Order]] = {}
        for order in self.orders:
            days.setdefault(order.day, []).append(order)
        return days


def read_charts(tables: Tables) -> Charts:
    def rows(spec: TableSpec) -> list[Row]:
        return tables[spec.name].rows(spec.headings)

    setting = tables[t.SETTINGS.name].require(t.SETTINGS.headings, t.SETTINGS.fields, choice(*t.SETTINGS.fields))
    setting[AUTOSAVE].get("Value", yes_no)
    start, end = setting[t.FIRST_TURN].get("Value", w.day), setting[t.LAST_TURN].maybe("Value", w.day)
    if end and end < start:
        raise Malformed(
            f"The last turn, {full(end)}, comes before the first, {full(start)}. Give a later date, or none.",
            setting[t.LAST_TURN].where("Value"),
        )
    if len(heavy := rows(t.HEAVY_TANKS)) != 1:
        raise Malformed("The Heavy Tanks chart must have exactly one row.", tables[t.HEAVY_TANKS.name].where(0))
    orders, groups = schedule.read_schedule(tables)
    return Charts(
        start=start,
        end=end,
        start_cell=setting[t.FIRST_TURN].where("Value"),
        end_cell=setting[t.LAST_TURN].where("Value"),
        replacement_dice=setting[t.REPLACEMENT_DICE].get("Value", whole(1, 2)),
        leftovers_lapse=setting[t.LAPSE].get("Value", yes_no),
        steps_per_unit=setting[t.STEPS_PER_UNIT].get("Value", schedule.steps),
        air=_die_chart(tables, t.AIR_POINTS),
        replacements=_die_chart(tables, t.REPLACEMENTS),
        allotments=_allotments(rows(t.ACTIVATIONS)),
        activation_types=_activation_types(tables),
        surges=_surges(tables),
        heavy_steps=heavy[0].get("Steps on return", schedule.steps),
        heavy_replaceable=heavy[0].get("Takes replacements", yes_no),
        unit_types={
            fold(name): (name, row.get("AV", yes_no))
            for name, row in tables[t.UNIT_TYPES.name].keyed(t.UNIT_TYPES.headings, text).items()
        },
        orders=orders,
        groups=groups,
        leaves=[Listed(row.get("Leaves", text), "", row.where("Leaves")) for row in rows(t.KONRAD_LEAVES)],
        returns=[
            Listed(row.get("Returns", text), row.words("In formation"), row.where("Returns"))
            for row in rows(t.KONRAD_RETURNS)
        ],
        terrain=read_terrain(tables[t.TERRAIN.name]),
    )


def new_settings(charts: Charts, start: date | None = None, end: date | None = None) -> dict[str, Cell]:
    """A game that starts after the usual last turn has none, until the player gives one."""
    start = start or charts.start
    if end and end < start:
        raise Malformed(f"The end, {end}, comes before the start, {start}.")
    if not end and charts.end and start <= charts.end:
        end = charts.end
    return {t.FIRST_TURN: full(start), t.LAST_TURN: full(end) if end else None}


def _die_chart(tables: Tables, spec: TableSpec) -> DieChart:
    rows = tables[spec.name].require(spec.headings, FACES, die)
    return {column: {face: rows[face].get(column, count) for face in FACES} for column in spec.headings[1:]}


def _allotments(rows: list[Row]) -> list[Allotment]:
    found: list[Allotment] = []
    for row in rows:
        first, last = schedule.span(row, "From", "To")
        for other, earlier in zip(rows, found, strict=False):
            if first <= earlier.last and earlier.first <= last:
                raise Malformed(f"These dates overlap those in {other.where('From')}.", row.where("From"))
        points = {pool: row.get(pool, count) for pool in (w.PRIMARY, w.SECONDARY)}
        found.append(Allotment(first, last, points, row.words("Primary only for")))
    return found


def _activation_types(tables: Tables) -> dict[str, ActivationType]:
    return {
        name: ActivationType(
            name,
            row.get("Tier", whole(1, 2)),
            row.get("Needs", choice(*w.NEEDS)),
            row.get("Designated in advance", yes_no),
            row.get("Can be replaced", yes_no),
            row.get("Second activation", yes_no),
            row.words("Restrictions"),
        )
        for name, row in tables[t.ACTIVATION_TYPES.name].keyed(t.ACTIVATION_TYPES.headings, text).items()
    }


def _surges(tables: Tables) -> dict[str, Surge]:
    names = (w.KONRAD, w.GUARDS)
    terms, points = (
        tables[spec.name].require(spec.headings, names, choice(*names)) for spec in (t.SURGES, t.SURGE_ALLOTMENTS)
    )
    return {
        name: Surge(
            terms[name].get("Earliest", w.day),
            terms[name].get("Turns away", count),
            terms[name].get("Duration", whole(1)),
            terms[name].get("Side", choice(*w.SIDES, "Either")).replace("Either", ""),
            terms[name].get("Games starting by", w.day),
            {pool: points[name].get(f"Entry {pool}", count) for pool in (w.SURGE, w.RESPONSE)},
            {pool: points[name].get(f"Later {pool}", count) for pool in (w.SURGE, w.RESPONSE)},
        )
        for name in names
    }
