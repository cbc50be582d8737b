"""An assault. Its dice are not known, so the players play it out on the table and enter what came of it."""

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.errors import Illegal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations, adjacency, casualties, combat, movement
from turnsheet.games.last_patrol.rules.arguments import CROSSED
from turnsheet.games.last_patrol.rules.attack import check_can_attack
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, in_action_phase, named
from turnsheet.games.last_patrol.rules.state import GameChanged, Unit
from turnsheet.tables.values import whole


def assault(
    move: PatrolMove,
    target: str,
    by: list[str],
    loses: int = 0,
    target_loses: int = 0,
    target_is: str | None = None,
    apart: bool = False,
    crossed: bool = False,
) -> None:
    """Enter an assault. The first of those it is `by` leads, and takes their losses."""
    board = in_action_phase(move, "Units assault")
    if crossed:
        movement.land_squads(move, board.find_all([target, *by]))
    defender, attackers = board.find(target), board.find_all(by)
    check_can_attack(board, attackers, defender, are_adjacent=True)
    sentence = f"{named(attackers)} {'assault' if attackers[1:] else 'assaults'} {defender.name}."
    move.log(EventKind.ASSAULT, sentence, GameChanged(fallen=None), unit=attackers[0].name)
    _lose(move, attackers[0], loses)
    _lose(move, defender, target_loses)
    if target_is and board.by_name[defender.name].fighting:
        combat.mark(move, defender.name, target_is)
    _keep_distance(move, board, [attacker.name for attacker in attackers], defender.name, apart)
    if survivors := [unit for unit in board.find_all(by) if unit.fighting]:
        activations.fired(move, survivors, guns_alone=False)
    else:
        activations.spend(move, attackers[0].side)


_FIGURES = whole(0, 99, "a number of figures")
ASSAULT = Action(
    "assault",
    "enter the outcome of an assault",
    assault,
    args=(
        operand("target", "the unit that is assaulted"),
        Arg("by", "the unit that assaults; repeat it for each in support", required=True, many=True),
        Arg("loses", "the figures that the leading unit loses", _FIGURES),
        Arg("target_loses", "the figures that the target loses", _FIGURES),
        Arg("target_is", "the target's condition afterwards, such as disrupted", w.term(*w.MARKS)),
        switch("apart", "they end more than one hex apart"),
        CROSSED,
    ),
)


def _lose(move: PatrolMove, unit: Unit, figures: int) -> None:
    if figures and unit.vehicle:
        raise Illegal(f"{unit.name} is a vehicle: it takes damage, and has no figures to lose.")
    if figures:
        casualties.take_hits(move, unit, figures)


def _keep_distance(move: PatrolMove, board: Board, attackers: list[str], target: str, apart: bool) -> None:
    if not board.by_name[target].on_map:
        return
    beside = {unit.name for unit in board.neighbours(board.by_name[target])}
    if changing := [name for name in attackers if board.by_name[name].on_map and (name in beside) == apart]:
        adjacency.adjacent(move, [target, *changing], apart=apart)
