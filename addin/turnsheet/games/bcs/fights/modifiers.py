"""Which modifiers of the Fight modifiers chart apply: those that the game knows of, and those that the player ticks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables import names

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


def to_tick(charts: Charts) -> list[str]:
    """Return the names of what only the map shows."""
    rows = (row.name for row in charts.fight_modifiers if row.key not in w.WORKED_OUT)
    return list(dict.fromkeys([*w.OF_THE_HEX, *rows, w.BY_AIR, w.SUPPORT, w.ENEMY_SUPPORT]))


def ticked(charts: Charts, asked: Iterable[str]) -> frozenset[str]:
    """Return the keys of the facts and the modifiers that the player names. A respelled row also goes by its rule."""
    keys = {fact: fact for fact in w.FIGHT_FACTS} | {row.name: row.key for row in charts.fight_modifiers}
    found = set()
    for name in asked:
        key = names.exact(name, keys.values()) if not names.exact(name, keys) else None
        found.add(key or keys[names.resolve(name, keys, "modifier")])
    if w.BY_AIR in found:
        found.add(w.SUPPRESSION)
    return frozenset(found)


def supports(army: Army, host: Unit) -> list[Unit]:
    """Return the units that support one without an AV of its own, the strongest first, unless they are dropped."""
    dropped = army.progress(army.moving).dropped
    has_av = host.av_value is not None or (host.av and host.ar is None)  # until it is rated, its type tells
    if has_av or not host.formation or army.unit_id(host.name) in dropped:
        return []
    found = [unit for unit in army.formations[host.formation] if unit.in_support and unit.status == IN_PLAY]
    return sorted((unit for unit in found if unit != host), key=lambda unit: -(unit.av_value or 0))


def is_prepared(army: Army, targets: list[Unit], ticks: frozenset[str]) -> bool:
    if w.PREPARED in ticks:
        return True
    return bool(targets) and army.has(targets[0].formation, w.PREPARED)


def of_an_attack(army: Army, unit: Unit, targets: list[Unit], ticks: frozenset[str], shock: bool) -> Sum:
    lead, fired = targets[0], (w.BY_FIRE, army.unit_id(unit.name))
    ids = {army.unit_id(each.name) for each in targets}
    progress = army.progress(unit.formation)
    last = None if progress.under_way and not progress.cause else army.state.last_fight  # not an earlier activation's
    attacker = {
        w.DUAL: unit.is_dual or w.SUPPORT in ticks or any(each.has(w.RED) for each in supports(army, unit)),
        w.BLOCKED: army.has(unit.formation, *w.MSR_BLOCKED),
        w.PREPARED: army.has(unit.formation, w.PREPARED),
        w.AFTER_FIRE: bool(last and last[:2] == fired and ids.intersection(last[2])),
        w.BREAKTHROUGH_AV: unit.has(w.BREAKTHROUGH),
        w.HARD_RED: unit.has(w.HARD, w.RED),
    }
    built_up, prepared = bool(ticks & {w.CITY, w.URBAN}), is_prepared(army, targets, ticks)
    takes_cover = lead.av_value is None or lead.is_dual or lead.has(w.STAND_OFF)
    exposed = lead.av_value is not None and not lead.in_support
    in_the_open = exposed and not lead.is_dual and not prepared and not built_up and w.TERRAIN not in ticks
    defender = {
        w.DUAL: lead.is_dual or w.ENEMY_SUPPORT in ticks or bool(supports(army, lead)),
        w.BLOCKED: army.has(lead.formation, *w.MSR_BLOCKED),
        w.PREPARED: prepared,
        w.TWO_UNITS: len(targets) == 2,
        w.THREE_UNITS: len(targets) > 2,
        w.IN_TERRAIN: takes_cover and w.TERRAIN in ticks,
        w.BUILT_UP: takes_cover and built_up,
        w.IN_THE_OPEN: lead.has(w.HARD, w.RED) and in_the_open,
        w.AV_IN_URBAN: exposed and w.URBAN in ticks and not lead.has(w.STAND_OFF),
    }
    # Of a name that both sides have, a tick means the defender's Prepared Defense, and otherwise the attacker's.
    own = _rows(army, w.ATTACK, w.ATTACKER, attacker, ticks - {w.PREPARED}, shock)
    enemy = _rows(army, w.ATTACK, w.DEFENDER, defender, ticks - {w.DUAL, w.BLOCKED}, shock)
    return Sum({"AR": unit.ar or 0, **dict(own)}, {"AR": lead.ar or 0, **dict(enemy)})


def of_an_engagement(army: Army, unit: Unit, target: Unit, ticks: frozenset[str]) -> Sum:
    """Against Support, the AV is the Support unit's, and the AR its host's."""
    helpers = supports(army, target)
    armor, prepared = next(iter(helpers), target), is_prepared(army, [target], ticks)
    known = {
        w.PREPARED: prepared,
        w.SEVERAL_SUPPORTS: len(helpers) > 1,
        w.STAND_OFF: armor.has(w.STAND_OFF) and not armor.in_support,
    }
    own = _rows(army, w.ENGAGEMENT, w.ATTACKER, {w.LIMITED_AV: unit.has(w.LIMITED)}, ticks)
    enemy = _rows(army, w.ENGAGEMENT, w.DEFENDER, known, ticks)
    return Sum(
        {"AV": unit.av_value or 0, "AR": unit.ar or 0, **dict(own)},
        {"AV": armor.av_value or 0, "AR": target.ar or 0, **dict(enemy)},
    )


def _rows(
    army: Army, fight: str, side: str, known: Mapping[str, bool], ticks: frozenset[str], shock: bool = False
) -> Iterator[tuple[str, int]]:
    """Yield the name and the value of each of one side's rows that counts. `known` and `ticks` have their keys."""
    holds = ticks | {key for key in known if known[key]}
    for row in army.charts.fight_modifiers:
        value = row.if_shock if shock else row.value
        counts = row.key in holds and _GIVES_WAY_TO.get(row.key) not in holds
        if (row.fight, row.side) == (fight, side) and value and counts:
            yield row.name, value
