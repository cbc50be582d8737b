"""A Barrage or an Attack by Fire: one die for each point and each unit, and a step for each that hits."""

from fractions import Fraction
from math import prod
from typing import Any

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import Handful
from turnsheet.errors import Illegal, Malformed, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty as arty_points
from turnsheet.games.bcs.activation import fatigue
from turnsheet.games.bcs.arguments import HQ_ARTY
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.face import read_face
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.army.unit_names import suggests_heavy_tanks
from turnsheet.games.bcs.effects import Fought
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import aftermath, shared, values, who_may_fight
from turnsheet.games.bcs.fights.fight import check_sides, fights_for
from turnsheet.games.bcs.fights.outcome import ENEMY, IN_THE_STACK, Loss, Outcome
from turnsheet.games.bcs.fights.shared import FIGHTER, ON, WITH
from turnsheet.games.bcs.fights.target_hex import TargetHex
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.turn import pools
from turnsheet.tables.values import FACES, count, whole

MOST_POINTS = 3  # as a part of a Regular attack. Otherwise it is one


def in_doubt(target: TargetHex) -> list[Unit]:
    """Return the units that may be hard targets, since they are armour and their values are not known."""
    if target.facts & {w.HARD_TARGET, w.URBAN}:
        return []
    unrated = (unit for unit in target.units if not unit.up.is_known and not unit.up.traits)
    return [unit for unit in unrated if unit.av or unit.heavy or suggests_heavy_tanks(unit.name)]


def rows_for(target: TargetHex, table: str, given: str | None = None) -> list[str]:
    """Return the row of the chart for each unit in the hex, whether or not the enemy's units are kept."""
    if table not in target.army.charts.roll_tables:
        raise Illegal(f"The {w.BARRAGE} chart is empty.")
    if not given and (doubtful := in_doubt(target)):
        name = doubtful[0].name
        raise Question(
            f"What is printed on {name}? Give its AR, its AV, its range and its traits, such as 4 3 2 red hard.",
            "their_values",
            for_a_command=f"The values of {name} are not known, and decide how hard a target it is. "
            "Give them with 'rate', or its row of the Barrage chart with --target.",
        )
    aimed_at: list[Unit | None] = [*target.units] or [None] * target.unlisted
    return [_best_row(target, table, unit, given) for unit in aimed_at]


def _best_row(target: TargetHex, table: str, unit: Unit | None, given: str | None) -> str:
    charts = target.army.charts
    rows = charts.roll_tables[table]
    if unit and (unit.up.is_known or unit.up.traits):
        is_hard = unit.up.has(w.HARD) or unit.is_deployed_stand_off
    else:
        is_hard = w.HARD_TARGET in target.facts
    claims = {
        w.HARD: is_hard or w.URBAN in target.facts,
        w.CITY: w.CITY in target.facts,
        w.TERRAIN: target.is_terrain or target.is_prepared(unit),
    }
    found = [row for kind, holds in claims.items() if holds for row in charts.barrage_rows[kind]]
    found += [rows.column(given)] if given else []
    chance = {row: rows.odds(row).get(w.STEP_LOSS, 0) for row in rows.columns}
    return min(found, key=chance.__getitem__) if found else max(chance, key=chance.__getitem__)


def hits_on(target: TargetHex, table: str) -> list[list[int]]:
    """Return the faces that hit, for each of the rows that the hex's units take."""
    chart = target.army.charts.roll_tables[table]
    rows = dict.fromkeys(rows_for(target, table))
    hitting = ([face for face in FACES if chart.result(face, row) == w.STEP_LOSS] for row in rows)
    return [faces for faces in hitting if faces]


def chance_of_a_loss(target: TargetHex, table: str, points: int = 1) -> Fraction:
    """Return the chance that at least one die hits."""
    rows = rows_for(target, table)
    misses = (1 - target.army.charts.roll_tables[table].odds(row).get(w.STEP_LOSS, Fraction(0)) for row in rows)
    return 1 - prod(misses, start=Fraction(1)) ** points


_ROW = Arg("target", "the row of the Barrage chart; each unit takes a better one if it can")
_UNITS = Arg("units", "how many the hex holds, if you keep no enemy units", whole(1, len(IN_THE_STACK)))
_THEIR_VALUES = Arg("their_values", "what is printed on a target, if that is not known yet", read_face)


def barrage(move: BcsMove, arty: int | None = None, air: int = 0, **args: Any) -> None:
    need_a_turn(move)
    army = Army(move)
    target = shared.target_of(army, args)
    owner = opponent(target.lead.owner) if target.lead and not army.moving else army.owner(army.moving)
    arty = int(not air) if arty is None else arty
    if not 1 <= arty + air <= MOST_POINTS:
        raise Illegal(f"A Barrage takes from 1 to {MOST_POINTS} points.")
    if arty and not army.moving:
        raise Illegal("Arty Points belong to a formation, and none is in the middle of an activation.")
    check_sides(army, army.moving, owner, target.units)
    shared.keep_hq_arty(move, army.moving, args.get("hq_arty"))
    target = _with_their_values(move, args)
    try:
        _spend(shared.on_trial(move), owner, arty, air)
    except Illegal as refusal:
        shared.keep_the_answers(move, refusal)
        return
    shared.leave_unsaid(move)
    points = [counted(number, noun) for number, noun in ((arty, "Arty Point"), (air, "air point")) if number]
    who = f"{army.moving or army.player(owner)} barrages {shared.enemy_in_words(target)} with {listed(points, 'and')}"
    _roll(move, owner, None, target, arty + air, who, args.get("target"))
    _spend(move, owner, arty, air)
    shared.note_if_closed(move, w.BARRAGE, who_may_fight.why_no_barrage(target))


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
        _UNITS,
        _THEIR_VALUES,
    ),
    dice=("roll", "heavy"),
)


def _with_their_values(move: BcsMove, args: dict[str, Any]) -> TargetHex:
    """Return the hex, after the values that the player has been asked for are kept."""
    target = shared.target_of(Army(move), args)
    unrated = [*in_doubt(target), *filter(values.lacks_values, target.units)]
    if "their_values" not in args or not unrated:
        return target
    values.give_with_a_fight(move, unrated[0], args["their_values"])
    return shared.target_of(Army(move), args)


def _spend(move: BcsMove, owner: Player, arty: int, air: int) -> None:
    army = Army(move)
    if arty:
        arty_points.spend(move, army.moving, arty)
    if air:
        pools.spend_air(move, air, army.player(owner))


def by_fire(move: BcsMove, unit: str, **args: Any) -> None:
    need_a_turn(move)
    army = Army(move)
    firer = army.find(unit)
    check_sides(army, fights_for(army, firer), firer.owner, shared.target_of(army, args).units, firer)
    target = _with_their_values(move, args)
    shared.leave_unsaid(move)
    who = f"{firer.name} attacks {shared.enemy_in_words(target)} by fire"
    _roll(move, firer.owner, firer, target, 1, who, args.get("target"))
    shared.note_if_idle(move, army, fights_for(army, firer))
    shared.note_if_closed(move, "Attack by Fire", who_may_fight.why_not(w.BY_FIRE, firer, target))


BY_FIRE = Action(
    "by-fire",
    "make an Attack by Fire",
    by_fire,
    args=(FIGHTER, ON, _ROW, WITH, _UNITS, _THEIR_VALUES),
    dice=("roll", "heavy"),
)


def _roll(
    move: BcsMove, owner: Player, firer: Unit | None, target: TargetHex, points: int, who: str, row: str | None
) -> None:
    """Roll the dice, and mark the losses. The dice are the first target's, and then the next one's."""
    army, table = Army(move), w.BY_FIRE if firer else w.BARRAGE
    rows = rows_for(target, table, row)
    move.dice.read_one_by_one("roll")
    roll = move.roll("roll", table, Handful(points * len(rows)))
    if not roll.each_die:
        raise Malformed(f"Each of these {roll.dice} dice counts on its own. Give them one by one, as in 6, 5, 1.")
    hits = [0] * len(rows)
    for number, face in enumerate(roll.each_die):
        hits[number // points] += move.charts.roll_tables[table].result(face, rows[number // points]) == w.STEP_LOSS
    if target.units:
        losses = [aftermath.loss_of(army, unit, steps) for unit, steps in zip(target.units, hits, strict=True)]
    else:
        losses = [Loss(unit, steps) for unit, steps in zip(IN_THE_STACK if hits[1:] else [ENEMY], hits, strict=False)]
    outcome = Outcome(losses=tuple(loss for loss in losses if loss.steps))
    formation, units = fights_for(army, firer) if firer else army.moving, [*filter(None, [firer]), *target.units]
    ids = tuple(army.unit_id(unit.name) for unit in target.units)
    effects = shared.met(army, units, outcome)
    effects.append(Fought(table, army.unit_id(firer.name) if firer else "", ids, owner, outcome=outcome))
    effects += fatigue.after_a_fight(army, formation, w.ATTACKED if points > 1 else fatigue.FIGHTS[table])
    sentence = f"{who}: {shared.to_do(army, units, outcome)} ({'; '.join(dict.fromkeys(rows))}: {roll})."
    subject, enemy = firer.name if firer else formation, shared.enemy_in_words(target)
    move.log(EventKind.FIGHT, sentence, *effects, unit=subject, value=f"{table} on {enemy}", roll=roll)
    shared.mark_losses(move, army, units, outcome)
