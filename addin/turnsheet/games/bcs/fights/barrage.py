"""A Barrage or an Attack by Fire: one die for each point and each unit, and a step for each that hits."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import Handful
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty as arty_points
from turnsheet.games.bcs.activation import fatigue
from turnsheet.games.bcs.arguments import HQ_ARTY
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.effects import Fought
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import modifiers, values
from turnsheet.games.bcs.fights.attacks import (
    FIGHTER,
    ON,
    WITH,
    aimed_at,
    met,
    note_if_idle,
    on_trial,
    targets_in_short,
)
from turnsheet.games.bcs.fights.fight import check_can_fire, check_sides, fights_for
from turnsheet.games.bcs.fights.results import steps_from
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.turn import pools
from turnsheet.tables.values import count

MOST_POINTS = 3  # as a part of a Regular attack. Otherwise it is one, but only the map shows which this is


def row_for(army: Army, table: str, unit: Unit | None, ticks: frozenset[str], given: str | None = None) -> str:
    """Return the best row of the chart that a target has a claim to."""
    if (rows := army.charts.roll_tables.get(table)) is None:
        raise Illegal(f"The {w.BARRAGE} chart is empty.")
    is_hard = bool(unit and (unit.has(w.HARD) or unit.has(w.STAND_OFF)))
    claims = {
        w.HARD: is_hard or w.URBAN in ticks or (w.HARD_TARGET in ticks and may_be_hard(unit)),
        w.CITY: w.CITY in ticks,
        w.TERRAIN: w.TERRAIN in ticks or modifiers.is_prepared(army, [unit] if unit else [], ticks),
    }
    found = [row for kind, holds in claims.items() if holds for row in army.charts.barrage_rows[kind]]
    found += [rows.column(given)] if given else []
    chance = {row: rows.odds(row).get(w.STEP_LOSS, 0) for row in rows.columns}
    return min(found, key=chance.__getitem__) if found else max(chance, key=chance.__getitem__)


def may_be_hard(unit: Unit | None) -> bool:
    """Tell whether only the player knows if a unit is a hard target, since its values are not given."""
    return unit is None or (unit.ar is None and not unit.traits)


_ROW = Arg("target", "the row of the Barrage chart; each unit takes a better one if it can")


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
    values.keep_hq_arty(move, army.moving, how.get("hq_arty"))
    try:
        _spend(on_trial(move), owner, arty, air)
    except Illegal as refusal:
        values.keep_the_answers(move, refusal)
        return
    values.leave_unsaid(move)
    points = [counted(number, noun) for number, noun in ((arty, "Arty Point"), (air, "air point")) if number]
    who = f"{army.moving or army.player(owner)} barrages {{}} with {listed(points, 'and')}"
    _roll(move, owner, None, targets, arty + air, who, how)
    _spend(move, owner, arty, air)


BARRAGE = Action(
    "barrage",
    "make a Barrage, spend its points, and mark its losses",
    barrage,
    args=(
        ON,
        _ROW,
        WITH,
        HQ_ARTY,
        Arg("arty", "the Arty Points; the default is one, unless it has air points", count),
        Arg("air", "the air points", count),
    ),
    dice=("roll", "heavy"),
)


def offer_barrages(targets: Sequence[Unit], ticks: Sequence[str], points: int) -> Iterator[Offer]:
    """Offer a Barrage with Arty Points, and one with air points."""
    enemy, args = targets_in_short(targets), aimed_at(targets, ticks)
    yield Offer(f"Barrage {enemy}".strip(), BARRAGE.name, args | {"arty": points})
    yield Offer(f"Air strike on {enemy}" if enemy else "Air strike", BARRAGE.name, args | {"air": points})


def offer_barrage_without_a_target(army: Army, formation: str) -> Iterator[Offer]:
    """Offer a Barrage while the formation may have an Arty Point, and else an air strike while its side has a point."""
    is_unknown = army.hq_numbers(formation).hq_arty is None
    if is_unknown or arty_points.left(army, formation, army.progress(formation).snafu):
        yield Offer("Barrage", BARRAGE.name, needs="on")
    elif army.state.pools_of(army.owner(formation)).left.get(w.AIR):
        yield Offer("Air strike", BARRAGE.name, {"air": 1}, needs="on")


def _spend(move: BcsMove, owner: Player, arty: int, air: int) -> None:
    army = Army(move)
    if arty:
        arty_points.spend(move, army.moving, arty)
    if air:
        pools.spend_air(move, air, army.player(owner))


def by_fire(move: BcsMove, unit: str, on: Sequence[str] = (), **how: Any) -> None:
    need_a_turn(move)
    army = Army(move)
    firer, targets = army.find(unit), list(dict.fromkeys(map(army.find, on)))
    check_sides(army, fights_for(army, firer), firer.owner, targets, firer)
    if len(targets) > 1:
        raise Illegal("An Attack by Fire is one die, at one unit.")
    check_can_fire(firer)
    _roll(move, firer.owner, firer, targets, 1, f"{firer.name} attacks {{}} by fire", how)
    note_if_idle(move, army, fights_for(army, firer))


BY_FIRE = Action("by-fire", "make an Attack by Fire", by_fire, args=(FIGHTER, ON, _ROW, WITH), dice=("roll", "heavy"))


def offer_attack_by_fire(unit: Unit, targets: Sequence[Unit], ticks: Sequence[str]) -> Offer:
    enemy = targets_in_short(targets)
    label = f"Attack {enemy} by fire" if enemy else "Attack by fire"
    return Offer(label, BY_FIRE.name, {**aimed_at(targets, ticks), "unit": unit.name})


def _roll(
    move: BcsMove, owner: Player, firer: Unit | None, targets: list[Unit], points: int, who: str, how: dict[str, Any]
) -> None:
    """Roll the dice, and mark the losses. The dice are the first target's, and then the next one's.

    `who` is the start of the sentence, with a {} where the targets go.
    """
    army, ticks = Army(move), modifiers.ticked(move.charts, how.get("with", ()))
    table = w.BY_FIRE if firer else w.BARRAGE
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
    formation = fights_for(army, firer) if firer else army.moving
    ids = tuple(army.unit_id(unit.name) for unit in targets)
    fought = Fought(table, army.unit_id(firer.name) if firer else "", ids, owner)
    effects = [*met(army, *filter(None, [firer]), *targets), fought, *fatigue.after_a_fight(army, formation, table)]
    terms = f"{'; '.join(dict.fromkeys(rows))}: {roll}"
    sentence = f"{who.replace('{}', enemy)}: {listed(to_do or ['nothing changes'], 'and')} ({terms})."
    subject = firer.name if firer else formation
    move.log(EventKind.FIGHT, sentence, *effects, unit=subject, value=f"{table} on {enemy}", roll=roll)
    doubtful = [unit.name for unit in targets if unit.av and may_be_hard(unit)]
    if doubtful and not how.get("target") and not ticks & {w.HARD_TARGET, w.URBAN}:
        move.notes.append(
            f"The values of {listed(doubtful, 'and')} are not known. For a {w.HARD_TARGET}, undo and say so."
        )
    for unit in targets:
        losses.lose_up_to(move, unit, hits[unit])
