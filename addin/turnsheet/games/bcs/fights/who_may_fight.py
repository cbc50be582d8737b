"""The series' table of who may fight. Each function gives the rule that closes a fight in a few words, or ''.

A unit whose values are not known is taken at the player's word.
"""

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights.target_hex import TargetHex, why_no_combat_unit

FIRE_EVENTS = 2
_TAKE_A_FIRE_EVENT = (w.SHOCK, w.ENGAGEMENT, w.BY_FIRE)
_NOT_ADJACENT = "only from next hex"


def why_not(how: str, unit: Unit, target: TargetHex, hexes: int = 1) -> str:
    """Return why a unit cannot make an attack, a Shock attack, an Engagement or an Attack by Fire."""
    army = target.army
    rules = {
        w.ATTACK: _why_no_attack,
        w.SHOCK: _why_no_shock,
        w.ENGAGEMENT: _why_no_engagement,
        w.BY_FIRE: _why_no_fire,
    }
    if reason := why_no_combat_unit(army, unit) or _why_no_target(target) or rules[how](unit, target, hexes):
        return reason
    if is_finished(army, unit):
        return "done after its attack"
    if how in _TAKE_A_FIRE_EVENT and not fire_events_left(army, unit):
        return "no Fire Event left"
    return ""


def why_no_barrage(target: TargetHex) -> str:
    if reason := _why_no_target(target):
        return reason
    for fight in target.fights_so_far:
        if fight.how == w.BARRAGE:
            return "already barraged"
        if fight.suppressed and w.URBAN not in target.facts:
            return "already suppressed"
    return ""


def why_no_suppression(target: TargetHex) -> str:
    """A suppression is the hex's one Barrage, but an Urban hex can take any number."""
    return "" if w.URBAN in target.facts else why_no_barrage(target)


def why_no_assist(army: Army, unit: Unit) -> str:
    if reason := why_no_combat_unit(army, unit):
        return reason
    if unit.up.is_unprepared:
        return "an Unprepared unit is no Assist"
    return "the Assist has attacked" if is_finished(army, unit) else ""


def why_no_double_objective(army: Army, formation: str) -> str:
    result = army.charts.snafu_results.get(army.progress(formation).snafu or "")
    return "the SNAFU allows only one objective" if result and result.objectives < 2 else ""


def has_been_attacked(target: TargetHex) -> bool:
    return any(fight.how == w.ATTACK for fight in target.fights_so_far)


def is_finished(army: Army, unit: Unit) -> bool:
    """Tell whether a unit has made a Regular attack in this activation, or assisted one."""
    attacks = (fight for fight in army.state.fights if fight.how == w.ATTACK)
    return any(army.unit_id(unit.name) in (fight.unit, fight.assist) for fight in attacks)


def fire_events_left(army: Army, unit: Unit) -> int:
    own = (fight for fight in army.state.fights if fight.unit == army.unit_id(unit.name))
    return max(FIRE_EVENTS - sum(fight.how in _TAKE_A_FIRE_EVENT for fight in own), 0)


def _why_no_target(target: TargetHex) -> str:
    return why_no_combat_unit(target.army, target.lead) if target.lead else ""


def _why_no_attack(unit: Unit, target: TargetHex, hexes: int) -> str:
    if not unit.up.has_arrow:
        return "needs the arrow"
    if hexes > 1:
        return _NOT_ADJACENT
    return "already attacked" if has_been_attacked(target) else ""


def _why_no_shock(unit: Unit, target: TargetHex, hexes: int) -> str:
    face = unit.up
    has_the_armor = face.has_av and any(map(face.has, (w.RED, w.LIGHT, w.BREAKTHROUGH)))
    if not face.has_arrow and not has_the_armor:
        return "needs arrow or Red AV"
    if face.movement not in ("", "Tac"):
        return "needs Tac movement"
    return _why_protected(target) or (_NOT_ADJACENT if hexes > 1 else "")


def _why_no_engagement(unit: Unit, target: TargetHex, hexes: int) -> str:
    face = unit.up
    if face.is_known and not face.has_av:
        return "needs an AV"
    if face.has(w.LIGHT):
        return "Light AV cannot engage"
    is_known = target.units and all(each.up.is_known for each in target.units)
    if is_known and not target.real_av and not target.any_support:
        return "the hex has no AV"
    if face.is_known and hexes > face.reach:
        return "out of range"
    if hexes > 1 and (target.is_terrain or target.is_prepared(target.engaged)):
        return _NOT_ADJACENT
    return ""


def _why_no_fire(unit: Unit, target: TargetHex, hexes: int) -> str:
    if unit.up.is_known and not unit.up.has_av:
        return "needs an AV"
    return _why_protected(target) or (_NOT_ADJACENT if hexes > 1 else "")


def _why_protected(target: TargetHex) -> str:
    if target.real_av:
        return "the hex has AV"
    return "the hex has Support" if target.any_support else ""
