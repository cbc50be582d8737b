"""A Barrage or an Attack by Fire: one die for each point and each unit, and a step for each that hits."""

from collections.abc import Sequence
from typing import Any

from turnsheet.engine.dice import Handful
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty as arty_points
from turnsheet.games.bcs.activation import fatigue
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.effects import Fought
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import modifiers
from turnsheet.games.bcs.fights.fight import check_sides, met, note_if_idle
from turnsheet.games.bcs.fights.results import steps_from
from turnsheet.games.bcs.players import opponent
from turnsheet.games.bcs.turn import pools
from turnsheet.tables import names

MOST_POINTS = 3  # as a part of a Regular attack. Otherwise it is one, but only the map shows which this is


def row_for(army: Army, table: str, unit: Unit | None, ticks: frozenset[str], given: str | None = None) -> str:
    """A target takes the best row that it has a claim to."""
    if (rows := army.charts.roll_tables.get(table)) is None:
        raise Illegal(f"The {w.BARRAGE} chart is empty.")
    claims = {
        w.HARD: w.URBAN in ticks or bool(unit and (unit.has(w.HARD) or unit.has(w.STAND_OFF))),
        w.CITY: w.CITY in ticks,
        w.TERRAIN: w.TERRAIN in ticks or modifiers.is_prepared(army, [unit] if unit else [], ticks),
    }
    found = [row for word, holds in claims.items() if holds for row in names.fitting(word, rows.columns)]
    found += [rows.column(given)] if given else []
    chance = {row: rows.odds(row).get(w.STEP_LOSS, 0) for row in rows.columns}
    return min(found, key=chance.__getitem__) if found else max(chance, key=chance.__getitem__)


def barrage(move: BcsMove, on: Sequence[str] = (), arty: int | None = None, air: int = 0, **how: Any) -> None:
    need_a_turn(move)
    army = Army(move)
    targets = list(dict.fromkeys(map(army.find, on)))
    owner = opponent(targets[0].owner) if targets and not army.moving else army.owner(army.moving)
    arty = int(not air) if arty is None else arty
    if not 1 <= arty + air <= MOST_POINTS:
        raise Illegal(f"A Barrage takes from 1 to {MOST_POINTS} points.")
    if arty and not army.moving:
        raise Illegal("Arty Points belong to a formation, and none is in the middle of an activation.")
    check_sides(army, army.moving, owner, targets)
    points = [counted(number, noun) for number, noun in ((arty, "Arty Point"), (air, "air point")) if number]
    who = f"{army.moving or army.player(owner)} barrages {{}} with {listed(points, 'and')}"
    _roll(move, w.BARRAGE, None, targets, arty + air, who, how)
    if arty:
        arty_points.spend(move, army.moving, arty, how.get("hq_arty"))
    if air:
        pools.spend_air(move, air, army.player(owner))


def by_fire(move: BcsMove, unit: str, on: Sequence[str] = (), **how: Any) -> None:
    need_a_turn(move)
    army = Army(move)
    firer, targets = army.find(unit), list(map(army.find, on))
    check_sides(army, firer.formation, firer.owner, targets, firer)
    if targets[1:]:
        raise Illegal("An Attack by Fire is one die, at one unit.")
    if firer.has(w.LIGHT) or (firer.ar is not None and firer.av_value is None):
        raise Illegal(f"{firer.name} has {'Light' if firer.has(w.LIGHT) else 'no'} AV, and cannot fire.")
    _roll(move, w.BY_FIRE, firer, targets, 1, f"{firer.name} attacks {{}} by fire", how)
    note_if_idle(move, army, firer.formation)


def _roll(
    move: BcsMove, table: str, firer: Unit | None, targets: list[Unit], points: int, who: str, how: dict[str, Any]
) -> None:
    """`who` has a {} where the targets go. The dice are the first unit's, and then the next one's."""
    army, ticks = Army(move), modifiers.ticked(move.charts, how.get("with", ()))
    aimed: list[Unit | None] = [*targets] or [None]
    rows = [row_for(army, table, unit, ticks, how.get("target")) for unit in aimed]
    roll = move.roll("roll", table, Handful(points * len(aimed)))
    if not roll.each_die:
        raise Malformed(f"Each of these {roll.dice} dice counts on its own. Give them one by one, as in 6, 5, 1.")
    hit = [
        move.charts.roll_tables[table].result(face, rows[n // points]) == w.STEP_LOSS
        for n, face in enumerate(roll.each_die)
    ]
    hits = {unit: sum(hit[place * points : (place + 1) * points]) for place, unit in enumerate(aimed)}
    enemy = listed((unit.name for unit in targets), "and") if targets else "the enemy"
    to_do = [
        f"remove {unit.name}"
        if unit and unit.steps and steps >= unit.steps
        else steps_from(steps, unit.name if unit else enemy)
        for unit, steps in hits.items()
        if steps
    ]
    formation = firer.formation if firer else army.moving
    fought = Fought(
        table, army.unit_id(firer.name) if firer else "", tuple(army.unit_id(unit.name) for unit in targets)
    )
    effects = [*met(army, *filter(None, [firer]), *targets), fought, *fatigue.after_a_fight(army, formation, table)]
    terms = f"{'; '.join(dict.fromkeys(rows))}: {roll}"
    sentence = f"{who.replace('{}', enemy)}: {listed(to_do or ['nothing changes'], 'and')} ({terms})."
    subject = firer.name if firer else formation
    move.log(EventKind.FIGHT, sentence, *effects, unit=subject, value=f"{table} on {enemy}", roll=roll)
    for unit in targets:
        losses.lose_up_to(move, unit, hits[unit])
