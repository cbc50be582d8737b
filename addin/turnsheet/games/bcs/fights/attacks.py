"""Making an attack or an Engagement: the roll, and all that it does."""

from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import TWO_DICE
from turnsheet.errors import Illegal, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, fatigue
from turnsheet.games.bcs.arguments import HQ_ARTY
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.face import Face, read_face
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import Fought, LossOwed, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import aftermath, shared, values, who_may_fight
from turnsheet.games.bcs.fights.fight import Fight, check_sides
from turnsheet.games.bcs.fights.shared import FIGHTER, HEXES, ON, WITH
from turnsheet.games.bcs.turn import pools
from turnsheet.tables.values import Cell

_VERBS = {w.ATTACK: "attacks", w.SHOCK: "makes a Shock attack on", w.ENGAGEMENT: "engages"}


def _support_face(value: Cell) -> Face:
    """Read a Support's values. It prints no AR, so a lone figure is its AV."""
    face = read_face(value)
    return face if face.has_av else replace(face, ar=None, av=face.ar)


_NET = Arg("net", "your own sum, in place of Turnsheet's", modifier)
_VALUES = (
    Arg("values", "what is printed on your unit, if that is not known yet, such as '4 3 2 red hard'", read_face),
    Arg("their_values", "the same for theirs", read_face),
    Arg("support_values", "the same for a Support, such as '4 limited'", _support_face),
)


def attack(move: BcsMove, unit: str, shock: bool = False, **args: Any) -> None:
    _fight(move, w.SHOCK if shock else w.ATTACK, unit, args)


ATTACK = Action(
    "attack",
    "make an attack, and mark its losses",
    attack,
    args=(
        FIGHTER,
        ON,
        WITH,
        _NET,
        switch("shock", "it is a Shock attack"),
        Arg("assist", "the unit that assists"),
        HQ_ARTY,
        *_VALUES,
    ),
    dice=("roll", "heavy"),
)


def engage(move: BcsMove, unit: str, **args: Any) -> None:
    _fight(move, w.ENGAGEMENT, unit, args)


ENGAGE = Action(
    "engage",
    "make an Engagement, and mark its losses",
    engage,
    args=(FIGHTER, ON, HEXES, WITH, _NET, *_VALUES),
    dice=("roll", "heavy"),
)


def _fight(move: BcsMove, how: str, unit: str, args: dict[str, Any]) -> None:
    need_a_turn(move)
    try:
        fight = _as_asked(move, how, unit, args)
        net, assist = fight.net, _assisting(fight, args)
        _pay_for_suppression(shared.on_trial(move), fight)
    except Illegal as refusal:
        shared.keep_the_answers(move, refusal)
        return
    shared.leave_unsaid(move)
    _carry_out(move, fight, net, assist)
    _pay_for_suppression(move, fight)
    shared.note_if_closed(move, how, who_may_fight.why_not(how, fight.unit, fight.target, fight.hexes))
    if _is_suppressing(fight):
        shared.note_if_closed(move, w.SUPPRESSION, who_may_fight.why_no_suppression(fight.target))
    if w.DOUBLE_OBJECTIVE in fight.target.facts:
        why_not = who_may_fight.why_no_double_objective(fight.army, fight.formation)
        shared.note_if_closed(move, w.DOUBLE_OBJECTIVE, why_not)
    if assist:
        shared.note_if_closed(move, w.ASSIST, who_may_fight.why_no_assist(fight.army, assist))


def _as_asked(move: BcsMove, how: str, unit: str, args: dict[str, Any]) -> Fight:
    """Return the fight, after any values that the player has been asked for are kept."""

    def as_it_stands() -> Fight:
        army = Army(move)
        target = shared.target_of(army, args)
        if "assist" in args:
            target = replace(target, facts=target.facts | {w.ASSIST})
        return Fight(how, army.find(unit), target, args.get("net"), args.get("hexes", 1))

    fight = as_it_stands()
    shared.keep_hq_arty(move, fight.formation, args.get("hq_arty"))
    if "values" in args:
        values.give_with_a_fight(move, fight.unit, args["values"])
    if "their_values" in args and fight.opponent:
        values.give_with_a_fight(move, fight.opponent, args["their_values"])
    if "support_values" in args and (helper := next(as_it_stands().unrated_supports(), None)):
        values.give_with_a_fight(move, helper, args["support_values"])
    return as_it_stands()


def _assisting(fight: Fight, args: dict[str, Any]) -> Unit | None:
    if "assist" not in args or fight.how != w.ATTACK:
        return None
    army = fight.army
    unit = army.find(args["assist"])
    check_sides(army, fight.formation, fight.unit.owner, (), unit)
    if unit == fight.unit or unit.owner != fight.unit.owner:
        raise Illegal(f"The Assist is another {army.player(fight.unit.owner)} unit, and not {unit.name}.")
    return unit


def _is_suppressing(fight: Fight) -> bool:
    return fight.how != w.ENGAGEMENT and w.SUPPRESSION in fight.target.facts


def _pay_for_suppression(move: BcsMove, fight: Fight) -> None:
    """Spend an Arty Point on Suppression, or an air point if the player says so or the formation has none."""
    if not _is_suppressing(fight):
        return
    army, formation = fight.army, fight.formation
    progress, by_arty = army.progress(formation), w.BY_AIR not in fight.target.facts
    if by_arty and progress.under_way and arty.may_have(army, formation):
        arty.spend(move, formation)
    elif by_arty and not progress.under_way and arty.whole(army, formation):
        move.notes.append("Arty Points are counted within an activation, so none is marked as spent.")
    elif by_arty and not army.state.pools_of(fight.unit.owner).left.get(w.AIR):
        raise Illegal("Suppression takes an Arty Point or an air point, and there is neither.")
    else:
        pools.spend_air(move, 1, army.player(fight.unit.owner))


def _carry_out(move: BcsMove, fight: Fight, net: int, assist: Unit | None) -> None:
    army, unit, target = fight.army, fight.unit, fight.target
    roll = move.roll("roll", fight.table, TWO_DICE)
    total = roll.total + net
    outcome = aftermath.outcome_of(fight, total)
    units = [unit, *filter(None, [assist]), *target.units, *fight.victims]
    ids = tuple(army.unit_id(each.name) for each in target.units)
    helper = army.unit_id(assist.name) if assist else ""
    effects = shared.met(army, units, outcome)
    effects.append(Fought(fight.how, army.unit_id(unit.name), ids, unit.owner, helper, _is_suppressing(fight), outcome))
    effects += fatigue.after_a_fight(army, fight.formation, fatigue.FIGHTS[fight.table])
    if outcome.dropped and army.moving:
        effects.append(Progressed(army.formation_id(army.moving), dropped=(*army.progress(army.moving).dropped, *ids)))
    enemy = fight.opponent.name if fight.how == w.ENGAGEMENT and fight.opponent else shared.enemy_in_words(target)
    sentence = (
        f"{unit.name} {_VERBS[fight.how]} {'the Support of ' if fight.column == w.SUPPORT else ''}{enemy}: "
        f"{shared.to_do(army, units, outcome)} ({fight.sum or 'your own sum'}: {net:+}, and {roll} make {total})."
    )
    move.log(EventKind.FIGHT, sentence, *effects, unit=unit.name, value=f"{fight.how} on {enemy}", roll=roll)
    shared.note_if_idle(move, army, fight.formation)
    if doubt := fight.row(total).doubt:
        move.notes.append(doubt)
    if fight.how == w.ENGAGEMENT and fight.hexes > 1 and not (fight.armor and fight.armor.up.has_av):
        move.notes.append(
            "The target's range is not known, so it counts as 1, and the firer is beyond it. "
            "If the target can fire back, undo this, and leave out the distance."
        )
    shared.mark_losses(move, army, units, outcome)
    if outcome.owed:
        now = Army(move)
        among = tuple(now.unit_id(each.name) for each in fight.victims if now.unit(each.name).status == IN_PLAY)
        sentence = f"The defender owes {counted(outcome.owed, 'step')}, from a unit of their choice."
        move.log(EventKind.REMINDER, sentence, LossOwed(among, outcome.owed))
