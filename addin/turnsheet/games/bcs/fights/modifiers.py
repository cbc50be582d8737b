"""Which modifiers of the Fight modifiers chart apply: those that the game knows of, and those that the player ticks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables import names

ATTACKER, DEFENDER = "Attacker", "Defender"
SUPPRESSION, BY_AIR, ENEMY_SUPPORT, HARD_TARGET = "Suppression", "Air Suppression", "Enemy Support", "Hard target"
_DUAL, _MSR = "Dual or Support", "MSR Blocked"
# The rows of the chart that follow from the counters and the markers. Any other is for the player to tick.
_KNOWN = (
    *(_DUAL, _MSR, w.PREPARED, "After Attack by Fire", "Breakthrough AV", "Hard Red AV", "Two units", "Three or more"),
    *("In Terrain", "City or Urban hex", "Hard Red AV in the open", "AV in an Urban hex", "Limited AV"),
    *("Several Supports", "Stand Off"),
)
_FACTS = (*w.OF_THE_HEX, w.SUPPORT, ENEMY_SUPPORT, w.PREPARED, BY_AIR, HARD_TARGET)
# The rows that do not count beside another, even if the player names them.
_GIVES_WAY_TO = {
    "Hard Red AV": "Breakthrough AV",
    "Two units": "Three or more",
    "In Terrain": "City or Urban hex",
    "Several Supports": w.PREPARED,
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


def to_tick(charts: Charts) -> list[str]:
    """What only the map shows."""
    rows = (name for _, _, name in charts.fight_modifiers if name not in _KNOWN)
    return list(dict.fromkeys([*w.OF_THE_HEX, *rows, BY_AIR, w.SUPPORT, ENEMY_SUPPORT]))


def ticked(charts: Charts, asked: Iterable[str]) -> frozenset[str]:
    """The facts and the modifiers that the player names."""
    known = dict.fromkeys([*_FACTS, *(name for _, _, name in charts.fight_modifiers)])
    found = {names.resolve(each, known, "modifier") for each in asked}
    return frozenset(found | ({SUPPRESSION} if BY_AIR in found else set()))


def supports(army: Army, host: Unit) -> list[Unit]:
    """The units that support one without an AV of its own, the strongest first, unless they have been dropped."""
    dropped = army.progress(army.moving).dropped
    has_av = host.av_value is not None or (host.av and host.ar is None)  # until it is rated, its type tells
    if has_av or not host.formation or army.unit_id(host.name) in dropped:
        return []
    found = [unit for unit in army.formations[host.formation] if unit.in_support and unit.status == IN_PLAY]
    return sorted((unit for unit in found if unit != host), key=lambda unit: -(unit.av_value or 0))


def is_prepared(army: Army, targets: list[Unit], ticks: frozenset[str]) -> bool:
    return w.PREPARED in ticks or any(army.has(unit.formation, w.PREPARED) for unit in targets[:1])


def of_an_attack(army: Army, unit: Unit, targets: list[Unit], ticks: frozenset[str], shock: bool) -> Sum:
    lead, fired = targets[0], (w.BY_FIRE, army.unit_id(unit.name))
    ids = {army.unit_id(each.name) for each in targets}
    progress = army.progress(unit.formation)
    last = None if progress.under_way and not progress.cause else army.state.last_fight  # not an earlier activation's
    attacker = {
        _DUAL: unit.is_dual or w.SUPPORT in ticks or any(each.has(w.RED) for each in supports(army, unit)),
        _MSR: army.has(unit.formation, *w.MSR_BLOCKED),
        w.PREPARED: army.has(unit.formation, w.PREPARED),
        "After Attack by Fire": bool(last and last[:2] == fired and ids.intersection(last[2])),
        "Breakthrough AV": unit.has(w.BREAKTHROUGH),
        "Hard Red AV": unit.has(w.HARD, w.RED),
    }
    built_up, prepared = bool(ticks & {w.CITY, w.URBAN}), is_prepared(army, targets, ticks)
    takes_cover = lead.av_value is None or lead.is_dual or lead.has(w.STAND_OFF)
    exposed = lead.av_value is not None and not lead.in_support
    in_the_open = exposed and not lead.is_dual and not prepared and not built_up and w.TERRAIN not in ticks
    defender = {
        _DUAL: lead.is_dual or ENEMY_SUPPORT in ticks or bool(supports(army, lead)),
        _MSR: army.has(lead.formation, *w.MSR_BLOCKED),
        w.PREPARED: prepared,
        "Two units": len(targets) == 2,
        "Three or more": len(targets) > 2,
        "In Terrain": takes_cover and w.TERRAIN in ticks,
        "City or Urban hex": takes_cover and built_up,
        "Hard Red AV in the open": lead.has(w.HARD, w.RED) and in_the_open,
        "AV in an Urban hex": exposed and w.URBAN in ticks and not lead.has(w.STAND_OFF),
    }
    # Of a name that both sides have, a tick means the defender's Prepared Defense, and otherwise the attacker's.
    own = _rows(army, w.ATTACK, ATTACKER, attacker, ticks - {w.PREPARED}, shock)
    enemy = _rows(army, w.ATTACK, DEFENDER, defender, ticks - {_DUAL, _MSR}, shock)
    return Sum({"AR": unit.ar or 0, **dict(own)}, {"AR": lead.ar or 0, **dict(enemy)})


def of_an_engagement(army: Army, unit: Unit, target: Unit, ticks: frozenset[str]) -> Sum:
    """Against Support, the AV is the Support unit's, and the AR its host's."""
    helpers = supports(army, target)
    armor, prepared = next(iter(helpers), target), is_prepared(army, [target], ticks)
    known = {
        w.PREPARED: prepared,
        "Several Supports": len(helpers) > 1,
        "Stand Off": armor.has(w.STAND_OFF) and not armor.in_support,
    }
    own = _rows(army, w.ENGAGEMENT, ATTACKER, {"Limited AV": unit.has(w.LIMITED)}, ticks)
    enemy = _rows(army, w.ENGAGEMENT, DEFENDER, known, ticks)
    return Sum(
        {"AV": unit.av_value or 0, "AR": unit.ar or 0, **dict(own)},
        {"AV": armor.av_value or 0, "AR": target.ar or 0, **dict(enemy)},
    )


def _rows(
    army: Army, fight: str, side: str, known: Mapping[str, bool], ticks: frozenset[str], shock: bool = False
) -> Iterator[tuple[str, int]]:
    holds = ticks | {name for name in known if known[name]}
    for (*whose, name), values in army.charts.fight_modifiers.items():
        if whose == [fight, side] and values[shock] and name in holds and _GIVES_WAY_TO.get(name) not in holds:
            yield name, values[shock]
