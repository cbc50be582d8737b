"""Reads the charts that an attack goes by."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from turnsheet.engine.rules import Tables
from turnsheet.errors import Malformed
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import FACES, choice, fold, text, whole

_figure, _positive = whole(0, 99), whole(1, 99)
_face = whole(1, len(FACES), "a face of a die")


class Weapon(NamedTuple):
    range: int
    firepower: int


class Arms(NamedTuple):
    """A row of the Firepower chart."""

    at_squads: Weapon
    at_vehicles: Weapon
    armour: int
    cover_if_suppressed: int


class FireCharts(Struct, frozen=True):
    arms: Mapping[tuple[str, str], Arms]  # by folded figure and side, which is empty for both
    where: str
    hits_on: Mapping[str, int]  # by range
    cancels_on: int
    long_range: int
    higher_ground: int
    officer_cover: int
    hits_a_figure: int
    hits_a_stage: int
    damage: Mapping[str, Mapping[str, int]]  # by a vehicle's condition, the hits that lead to each worse one
    armour_lost: Mapping[str, int]  # by the same
    movement_lost: Mapping[str, int]

    def arms_of(self, figure: str, side: str) -> Arms:
        found = self.arms.get((fold(figure), side)) or self.arms.get((fold(figure), ""))
        if not found:
            raise Malformed(f"The Firepower chart has no row for the {side} {figure}. Add one.", self.where)
        return found


def read_fire_charts(tables: Tables) -> FireCharts:
    rule = tables[t.FIRE_RULES.name].require(t.FIRE_RULES.headings, t.FIRE_RULE_NAMES, choice(*t.FIRE_RULE_NAMES))
    conditions = w.VEHICLE_MARKS[:-1]
    damage = tables[t.VEHICLE_DAMAGE.name].require(t.VEHICLE_DAMAGE.headings, conditions, choice(*conditions))
    return FireCharts(
        arms=_arms(tables[t.FIREPOWER.name]),
        where=tables[t.FIREPOWER.name].where(),
        hits_on={kind: rule[name].get("Value", _face) for kind, name in t.HITS_ON.items()},
        cancels_on=rule[t.CANCELS_ON].get("Value", _face),
        long_range=rule[t.LONG_RANGE].get("Value", _positive),
        higher_ground=rule[t.HIGHER_GROUND].get("Value", _figure),
        officer_cover=rule[t.OFFICER_COVER].get("Value", _figure),
        hits_a_figure=rule[t.HITS_A_FIGURE].get("Value", _positive),
        hits_a_stage=rule[t.HITS_A_STAGE].get("Value", _positive),
        damage={condition: _hits_needed(condition, row) for condition, row in damage.items()},
        armour_lost={condition: row.maybe("Armour lost", _figure) or 0 for condition, row in damage.items()},
        movement_lost={condition: row.maybe("Movement lost", _figure) or 0 for condition, row in damage.items()},
    )


def _arms(table: Table) -> dict[tuple[str, str], Arms]:
    found: dict[tuple[str, str], Arms] = {}
    for row in table.rows(t.FIREPOWER.headings):
        key = fold(row.get("Figure", text)), row.maybe("Side", choice(*w.SIDES)) or ""
        if key in found:
            raise Malformed("Firepower already has a row for this figure and side.", row.where("Figure"))
        found[key] = Arms(
            Weapon(row.get("Range", _positive), row.get("Firepower", _figure)),
            Weapon(row.get("Range at vehicles", _positive), row.get("Firepower at vehicles", _figure)),
            row.maybe("Armour", _figure) or 0,
            row.maybe("Cover if suppressed", _figure) or 0,
        )
    return found


def _hits_needed(condition: str, row: Row) -> dict[str, int]:
    worse = w.VEHICLE_MARKS[w.VEHICLE_MARKS.index(condition) + 1 :]
    return {result: hits for result in worse if (hits := row.maybe(result, _positive))}
