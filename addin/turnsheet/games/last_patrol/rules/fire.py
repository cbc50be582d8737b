"""An attack, from the dice to the result."""

from typing import Any

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg, Query
from turnsheet.engine.dice import MOST_DICE, Roll, dice_count
from turnsheet.errors import Illegal, counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations, adjacency, casualties, combat, movement
from turnsheet.games.last_patrol.rules.arguments import CROSSED
from turnsheet.games.last_patrol.rules.attack import NO_EFFECT, Attack
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, PatrolScene, in_action_phase
from turnsheet.games.last_patrol.rules.dice import faces_of, log_each
from turnsheet.games.last_patrol.rules.state import GameChanged
from turnsheet.tables.values import whole

THE_ODDS = "These are the odds. "


AT = Arg("at", "close, normal or long range, in place of the hexes", w.term(*w.RANGES))
COVER = Arg("cover", "the target's cover, without its armour or its officer", whole(0, 99))
MODIFIER = Arg("modifier", "attack dice that a card adds or takes away", whole(-99, 99))
_ATTACK_ARGS = (
    operand("target", "the unit that is fired at"),
    Arg("by", "the unit that fires; repeat it for each in support", required=True, many=True),
    Arg("hexes", "the distance, from the firer that is farthest off", whole(1, 99, "a distance in hexes")),
    AT,
    switch("suppress", "it is suppressive fire"),
    COVER,
    MODIFIER,
    switch("moving", "the leading unit fires on the move"),
    switch("higher", "the firers are on higher ground"),
    Arg("only", "the leading squad's figures that fire, if not all"),
    CROSSED,
)
_HITS = Arg("hits", "with real dice, the hits that the defence has not cancelled", whole(0, MOST_DICE))


def fire(move: PatrolMove, target: str, by: list[str], hits: int | None = None, **how: Any) -> None:
    """Make an attack, and apply its result. `how` has the other fields of an Attack."""
    board = in_action_phase(move, "Units fire")
    if how.get("crossed"):
        movement.land_squads(move, board.find_all([target, *by]))
    attack = Attack(board, board.find(target), board.find_all(by), **how)
    move.log(EventKind.FIRE, str(attack), unit=attack.by[0].name)
    move.log(EventKind.ODDS, f"{THE_ODDS}{attack.odds_in_words()}.", minor=True)
    if attack.moving and (beside := board.neighbours(attack.by[0])):
        adjacency.adjacent(move, [unit.name for unit in (attack.by[0], *beside)], apart=True)
    _apply(move, attack, _roll(move, attack) if hits is None else _given(move, attack, hits))
    _keep_distance(move, attack)
    activations.fired(move, board.find_all(by), attack.guns_alone)


FIRE = Action("fire", "make an attack, and apply its result", fire, args=(*_ATTACK_ARGS, _HITS), dice=w.POOLS)


def odds(scene: PatrolScene, target: str, by: list[str], **how: Any) -> tuple[dict[str, Any], list[str]]:
    board = Board(scene)
    attack = Attack(board, board.find(target), board.find_all(by), **how)
    values = {
        "range": attack.range.lower(),
        "attack_dice": attack.dice,
        "hits_on": attack.hits_on,
        "defence_dice": attack.defence,
        "odds": {result: str(chance) for result, chance in attack.odds().items()},
    }
    return values, [str(attack), f"{THE_ODDS}{attack.odds_in_words()}."]


ODDS = Query("fire-odds", "show an attack's dice and odds, without making it", odds, args=_ATTACK_ARGS)


def _roll(move: PatrolMove, attack: Attack) -> int:
    """Roll the attack and the defence, and give the hits that are not cancelled."""
    dice = move.dice.pool(move.state.round, w.ATTACK, attack.dice)
    defence = move.dice.pool(move.state.round, w.DEFENCE, attack.defence)
    scored = sum(die.total >= attack.hits_on for die in dice)
    cancelled = min(sum(die.total >= move.charts.fire.cancels_on for die in defence), scored)
    sentence = f"The attack rolls {_shown(dice)} for {counted(scored, 'hit')}"
    sentence += f", and the defence rolls {_shown(defence)} to cancel {cancelled}." if defence else "."
    game = GameChanged(dice_rolled=move.state.dice_rolled + len(dice + defence), fallen=None)
    move.log(EventKind.HITS, sentence, game, value=scored - cancelled)
    log_each(move, dice, "Attack die")
    log_each(move, defence, "Defence die")
    return scored - cancelled


def _given(move: PatrolMove, attack: Attack, hits: int) -> int:
    """Log the hits that the players have counted on their own dice."""
    if hits > attack.dice:
        raise Illegal(f"This attack has {dice_count(attack.dice)}, and cannot score {counted(hits, 'hit')}.")
    sentence = f"With real dice, {counted(hits, 'hit') if hits else 'no hit'} {'get' if hits > 1 else 'gets'} through."
    move.log(EventKind.HITS, sentence, GameChanged(fallen=None), value=hits)
    return hits


def _shown(dice: list[Roll]) -> str:
    return " ".join(map(str, faces_of(dice)))


def _apply(move: PatrolMove, attack: Attack, hits: int) -> None:
    result, target = attack.result(hits), attack.target
    if result == NO_EFFECT:
        move.log(EventKind.NO_EFFECT, f"{target.name} is unharmed.", unit=target.name)
    elif lost := attack.figures_lost(hits):
        casualties.take_hits(move, target, lost)
    else:
        combat.mark(move, target.name, result)


def _keep_distance(move: PatrolMove, attack: Attack) -> None:
    """Note who is adjacent, from the attack's distance. With several firers that is the farthest one's."""
    board = Board(move)
    target = board.by_name[attack.target.name]
    beside = [unit.name for unit in board.neighbours(target)]
    if attack.is_close and target.on_map:
        near = [u.name for u in attack.by if u.name not in beside]
        if near:
            adjacency.adjacent(move, [target.name, *near])
    elif len(attack.by) == 1 and attack.by[0].name in beside:
        adjacency.adjacent(move, [target.name, attack.by[0].name], apart=True)
