"""Making an attack or an Engagement: the roll, and all that it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import TWO_DICE
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Move
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, fatigue
from turnsheet.games.bcs.arguments import HQ_ARTY
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import Fought, LossOwed, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import modifiers, values
from turnsheet.games.bcs.fights.fight import Fight, can_fire
from turnsheet.games.bcs.fights.results import Result, steps_from
from turnsheet.games.bcs.turn import pools

_VERBS = {w.ATTACK: "attacks", w.SHOCK: "makes a Shock attack on", w.ENGAGEMENT: "engages"}


FIGHTER = operand("unit", "the unit that fights")


ON = Arg("on", "an enemy unit; repeat it for each. In an attack, the first gives its AR", many=True, several=True)


WITH = Arg("with", "what only the map shows, such as Terrain or 'Double Objective'; repeat it for each", many=True)


_NET = Arg("net", "your own sum, in place of Turnsheet's", modifier)


_VALUES = tuple(
    Arg(name, f"what is printed on {whose}, if that is not known yet, such as '4 3 2 red hard'", values.as_printed)
    for name, whose in (("values", "your unit"), ("their_values", "theirs"), ("support_values", "its Support"))
)


def attack(move: BcsMove, unit: str, shock: bool = False, **how: Any) -> None:
    _fight(move, w.SHOCK if shock else w.ATTACK, unit, how)


ATTACK = Action(
    "attack",
    "make an attack, and mark its losses",
    attack,
    args=(FIGHTER, ON, WITH, _NET, switch("shock", "it is a Shock attack"), HQ_ARTY, *_VALUES),
    dice=("roll", "heavy"),
)


def engage(move: BcsMove, unit: str, **how: Any) -> None:
    _fight(move, w.ENGAGEMENT, unit, how)


ENGAGE = Action(
    "engage",
    "make an Engagement, and mark its losses",
    engage,
    args=(FIGHTER, ON, Arg("hexes", "the distance; the default is one", values.hexes), WITH, _NET, *_VALUES),
    dice=("roll", "heavy"),
)


def offer_fights(
    unit: Unit, targets: Sequence[Unit], ticks: Sequence[str], own_sum: int | None, hexes: int
) -> Iterator[Offer]:
    """Offer an attack, a Shock attack and an Engagement. There are no targets if the enemy's units are not kept."""
    enemy, args = targets_in_short(targets), {**aimed_at(targets, ticks), "unit": unit.name}
    if own_sum is not None:
        args["net"] = own_sum
    yield Offer(f"Attack {enemy}".strip(), ATTACK.name, args)
    yield Offer(f"Shock {enemy or 'attack'}", ATTACK.name, args | {"shock": True})
    yield Offer(f"Engage {enemy}".strip(), ENGAGE.name, args | {"hexes": hexes})


def offer_fights_without_a_target(unit: Unit) -> Iterator[Offer]:
    yield Offer("Attack", ATTACK.name, {"unit": unit.name}, needs="on")
    if can_fire(unit):
        yield Offer("Engage", ENGAGE.name, {"unit": unit.name}, needs="on")


def offer_fights_without_a_unit(targets: Sequence[Unit], ticks: Sequence[str]) -> Iterator[Offer]:
    yield Offer("Attack", ATTACK.name, aimed_at(targets, ticks), needs="unit")
    yield Offer("Engage", ENGAGE.name, aimed_at(targets, ticks), needs="unit")


def aimed_at(targets: Sequence[Unit], ticks: Sequence[str]) -> dict[str, Any]:
    """Return the arguments ON and WITH, but for one that would be empty."""
    args: dict[str, Any] = {}
    if targets:
        args["on"] = [unit.name for unit in targets]
    if ticks:
        args["with"] = list(ticks)
    return args


def targets_in_short(targets: Sequence[Unit]) -> str:
    if len(targets) == 1:
        return targets[0].name
    return f"{len(targets)} units" if targets else ""


def _fight(move: BcsMove, kind: str, unit: str, how: dict[str, Any]) -> None:
    need_a_turn(move)
    try:
        fight = _as_asked(move, kind, unit, how)
        _pay_for_suppression(on_trial(move), fight)
    except Illegal as refusal:
        values.keep_the_answers(move, refusal)
        return
    values.leave_unsaid(move)
    _carry_out(move, fight)
    _pay_for_suppression(move, fight)


def on_trial(move: BcsMove) -> BcsMove:
    """Return a copy to spend points on before the roll.

    A refusal after it would leave the dice in the log for all to see.
    """
    return Move(move.state, move.charts)


def _pay_for_suppression(move: BcsMove, fight: Fight) -> None:
    """Spend an Arty Point on Suppression, or an air point if the player says so or the formation has none."""
    if fight.how == w.ENGAGEMENT or w.SUPPRESSION not in fight.ticks:
        return
    army, formation = fight.army, fight.formation
    progress, by_arty = army.progress(formation), w.BY_AIR not in fight.ticks
    unknown = army.hq_numbers(formation).hq_arty is None
    if by_arty and progress.under_way and (unknown or arty.left(army, formation, progress.snafu)):
        arty.spend(move, formation)
    elif by_arty and not progress.under_way and arty.whole(army, formation):
        move.notes.append("Arty Points are counted within an activation, so none is marked as spent.")
    elif by_arty and not army.state.pools_of(fight.unit.owner).left.get(w.AIR):
        raise Illegal("Suppression takes an Arty Point or an air point, and there is neither.")
    else:
        pools.spend_air(move, 1, army.player(fight.unit.owner))


def _as_asked(move: BcsMove, kind: str, unit: str, how: dict[str, Any]) -> Fight:
    """Return the fight, after any values that the player has been asked for are kept."""

    def as_it_stands() -> Fight:
        army = Army(move)
        targets = list(dict.fromkeys(map(army.find, how.get("on", ()))))
        ticks = modifiers.ticked(move.charts, how.get("with", ()))
        return Fight(army, kind, army.find(unit), targets, ticks, how.get("net"), how.get("hexes", 1))

    fight = as_it_stands()
    values.keep_hq_arty(move, fight.formation, how.get("hq_arty"))
    if "values" in how:
        values.rate(move, fight.unit.name, **how["values"])
    if "their_values" in how and fight.targets:
        values.rate(move, fight.targets[0].name, **how["their_values"])
    if "support_values" in how and (helper := as_it_stands().unrated_support):
        values.rate(move, helper.name, **how["support_values"])
    return as_it_stands()


def _carry_out(move: BcsMove, fight: Fight) -> None:
    army, unit, net = fight.army, fight.unit, fight.net
    roll = move.roll("roll", fight.table, TWO_DICE)
    result = fight.result(roll.total + net)
    lost, owed = _shared_out(result, fight.victims)
    ids = tuple(army.unit_id(each.name) for each in fight.targets)
    effects = [*met(army, unit, *fight.targets), Fought(fight.how, army.unit_id(unit.name), ids, unit.owner)]
    effects += fatigue.after_a_fight(army, fight.formation, fight.table)
    if result.dropped and army.moving:
        effects.append(Progressed(army.formation_id(army.moving), dropped=(*army.progress(army.moving).dropped, *ids)))
    enemy = listed((each.name for each in fight.targets), "and") if fight.targets else "the enemy"
    to_do = listed([*_to_do(fight, result, lost, owed, enemy)] or ["nothing changes"], "and")
    sentence = (
        f"{unit.name} {_VERBS[fight.how]} {'the Support of ' if fight.column == w.SUPPORT else ''}{enemy}: {to_do} "
        f"({fight.sum or 'your own sum'}: {net:+}, and {roll} make {roll.total + net})."
    )
    move.log(EventKind.FIGHT, sentence, *effects, unit=unit.name, value=f"{fight.how} on {enemy}", roll=roll)
    note_if_idle(move, army, fight.formation)
    if doubt := fight.row(roll.total + net).doubt:
        move.notes.append(doubt)
    armor = fight.armor
    if fight.how == w.ENGAGEMENT and fight.hexes > 1 and not (armor and (armor.range or armor.av_value is not None)):
        move.notes.append(
            "The target's range is not known, so it counts as 1, and the firer is beyond it. "
            "If the target can fire back, undo this, and leave out the distance."
        )
    losses.lose_up_to(move, unit, result.own)
    for victim, steps in lost.items():
        losses.lose_up_to(move, victim, steps)
    if owed:
        among = tuple(army.unit_id(each.name) for each in fight.victims if lost.get(each, 0) != each.steps)
        sentence = f"The defender owes {counted(owed, 'step')}, from a unit of their choice."
        move.log(EventKind.REMINDER, sentence, LossOwed(among, owed))


def met(army: Army, *units: Unit) -> list[Effect]:
    """Return what the log needs before another effect can refer to these units."""
    return list(dict.fromkeys(effect for unit in units for effect in army.changes(unit, unit)))


def note_if_idle(move: BcsMove, army: Army, formation: str) -> None:
    if formation and not army.progress(formation).under_way:
        move.notes.append(f"{formation} is not in the middle of an activation, so this counts for no fatigue.")


def _shared_out(result: Result, victims: Sequence[Unit]) -> tuple[dict[Unit, int], int]:
    """Return the steps that each unit loses, and how many the defender has yet to choose.

    The first falls on the lead.
    """
    lost = Counter(victims if result.each else ())
    for left in range(result.enemy, 0, -1):
        alive = [unit for unit in victims if lost[unit] != unit.steps]
        if len(alive) > 1 and left < result.enemy:
            return lost, left
        lost.update(alive[:1])
    return lost, 0


def _to_do(fight: Fight, result: Result, lost: dict[Unit, int], owed: int, enemy: str) -> Iterator[str]:
    """Yield what the result means on the map."""
    for unit, steps in {fight.unit: result.own, **lost}.items():
        if steps:
            yield f"remove {unit.name}" if unit.steps and steps >= unit.steps else steps_from(steps, unit.name)
    if not fight.victims and result.enemy:
        yield steps_from(result.enemy, "the Support unit" if fight.column == w.SUPPORT else enemy)
    if not fight.victims and result.each:
        yield steps_from(1, "each defending unit")
    if owed:
        yield steps_from(owed, "a unit that the defender picks")
    survivors = [unit.name for unit in fight.targets if lost.get(unit, 0) != unit.steps]
    if result.retreat and (survivors or not fight.targets):
        how_far = " 3 hexes" if result.retreat == w.SITUATIONAL else ""
        yield f"retreat {listed(survivors, 'and') if survivors else enemy}{how_far}"
    if result.each:
        yield "retreat nobody"
    if result.dropped:
        yield "drop the Support"
    if result.traffic:
        yield "mark Traffic"
    if result.also:
        yield result.also
