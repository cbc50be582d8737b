"""Which modifiers of the Fight modifiers chart apply: those that the game knows of, and those that the player names."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights.target_hex import TargetHex, can_have_support, supports

# The rules that do not count beside another, even if the player names them.
_GIVES_WAY_TO = {
    w.HARD_RED: w.BREAKTHROUGH_AV,
    w.TWO_UNITS: w.THREE_UNITS,
    w.IN_TERRAIN: w.BUILT_UP,
    w.SEVERAL_SUPPORTS: w.PREPARED,
}


class Sum(NamedTuple):
    """Each side's items, by name."""

    own: Mapping[str, int]
    enemy: Mapping[str, int]

    @property
    def net(self) -> int:
        return sum(self.own.values()) - sum(self.enemy.values())

    def __str__(self) -> str:
        def spelled(items: Mapping[str, int]) -> str:
            printed = ("AR", "AV")
            return ", ".join(f"{name} {value:{'' if name in printed else '+'}}" for name, value in items.items())

        return f"{spelled(self.own)}, against {spelled(self.enemy)}"


def of_an_attack(unit: Unit, target: TargetHex, shock: bool) -> Sum:
    army, facts, lead = target.army, target.facts, target.units[0]
    mine, theirs = unit.up, lead.up
    has_red_support = any(each.up.has(w.RED) for each in supports(army, unit))
    attacker = {
        w.DUAL: mine.is_dual or has_red_support or (w.SUPPORT in facts and can_have_support(army, unit)),
        w.BLOCKED: army.has(unit.formation, *w.MSR_BLOCKED),
        w.PREPARED: army.has(unit.formation, w.PREPARED),
        w.AFTER_FIRE: _has_just_fired(unit, target),
        w.BREAKTHROUGH_AV: mine.has(w.BREAKTHROUGH),
        w.HARD_RED: mine.has(w.HARD, w.RED),
    }
    prepared = target.is_prepared(lead)
    takes_cover = not theirs.has_av or theirs.is_dual or theirs.has(w.STAND_OFF)
    is_exposed = theirs.has_av and not lead.in_support
    is_in_the_open = is_exposed and not theirs.is_dual and not prepared and not target.is_terrain
    defender = {
        w.DUAL: theirs.is_dual or target.has_support(lead),
        w.BLOCKED: army.has(lead.formation, *w.MSR_BLOCKED),
        w.PREPARED: prepared,
        w.TWO_UNITS: len(target.units) == 2,
        w.THREE_UNITS: len(target.units) > 2,
        w.IN_TERRAIN: takes_cover and target.is_terrain,
        w.BUILT_UP: takes_cover and target.is_built_up,
        w.IN_THE_OPEN: theirs.has(w.HARD, w.RED) and is_in_the_open,
        w.AV_IN_URBAN: is_exposed and w.URBAN in facts and not lead.is_deployed_stand_off,
    }
    # Of a name that both sides have, the player means the attacker's. Their Prepared Defense is the hex's to judge.
    own = _rows(army, w.ATTACK, w.ATTACKER, attacker, facts - {w.PREPARED}, shock)
    enemy = _rows(army, w.ATTACK, w.DEFENDER, defender, facts - {w.DUAL, w.BLOCKED, w.PREPARED}, shock)
    return Sum({"AR": mine.ar or 0, **dict(own)}, {"AR": theirs.ar or 0, **dict(enemy)})


def _has_just_fired(unit: Unit, target: TargetHex) -> bool:
    """Tell whether the last fight was this unit's Attack by Fire on this hex."""
    army = target.army
    if not target.fights_so_far or (last := army.state.fights[-1]) != target.fights_so_far[-1]:
        return False
    return last.how == w.BY_FIRE and last.unit == army.unit_id(unit.name)


def of_an_engagement(unit: Unit, target: TargetHex, engaged: Unit) -> Sum:
    """Against Support, the AV is the Support unit's, and the AR its host's."""
    army, facts, helpers = target.army, target.facts - {w.PREPARED}, target.supports(engaged)
    armor = next(iter(helpers), engaged)
    known = {
        w.PREPARED: target.is_prepared(engaged),
        w.SEVERAL_SUPPORTS: len(helpers) > 1,
        w.STAND_OFF: armor.up.has(w.STAND_OFF) and not armor.in_support,
    }
    own = _rows(army, w.ENGAGEMENT, w.ATTACKER, {w.LIMITED_AV: unit.up.has(w.LIMITED)}, facts)
    enemy = _rows(army, w.ENGAGEMENT, w.DEFENDER, known, facts)
    return Sum(
        {"AV": unit.up.av or 0, "AR": unit.up.ar or 0, **dict(own)},
        {"AV": armor.up.av or 0, "AR": engaged.up.ar or 0, **dict(enemy)},
    )


def _rows(
    army: Army, fight: str, side: str, known: Mapping[str, bool], facts: frozenset[str], shock: bool = False
) -> Iterator[tuple[str, int]]:
    """Yield the name and the value of each of one side's rows that counts. `known` and `facts` have their keys."""
    holds = facts | {key for key in known if known[key]}
    for row in army.charts.fight_modifiers:
        value = row.if_shock if shock else row.value
        counts = row.key in holds and _GIVES_WAY_TO.get(row.key) not in holds
        if (row.fight, row.side) == (fight, side) and value and counts:
            yield row.name, value
