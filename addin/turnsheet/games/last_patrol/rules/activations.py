"""Which units have acted in this round, and whose turn it is."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.arguments import several_units
from turnsheet.games.last_patrol.rules.board import (
    Board,
    PatrolMove,
    in_action_phase,
    named,
    named_in_short,
    need_fighting,
    record,
)
from turnsheet.games.last_patrol.rules.state import GameChanged, Unit
from turnsheet.tables.values import whole

_TAKEN = "Actions are taken"


def why_idle(board: Board, unit: Unit) -> str:
    """Return the token that keeps a squad from firing, if one does."""
    if unit.condition == w.PINNED and not board.is_led(unit):
        return "pinned, with no officer in its hex"
    return "disrupted" if unit.condition == w.DISRUPTED else ""


def _can_go_on(board: Board, side: str) -> bool:
    units = (unit for unit in board.units if unit.side == side and unit.fighting)
    return side not in board.state.passed and any(u.activation == w.FRESH and not why_idle(board, u) for u in units)


def to_act(board: Board) -> str:
    """Return the side whose turn it is, or '' for neither.

    One that has passed, or has no unit left to act, is left out.
    """
    state = board.state
    if state.stage != w.ACTION:
        return ""
    sides = state.acting, w.enemy_of(state.acting)
    return next((side for side in sides if _can_go_on(board, side)), "")


def _spent(board: Board, side: str) -> int:
    return board.state.actions_spent if side == board.state.acting else 0


def actions_left(board: Board) -> int:
    side = to_act(board)
    # At least one, should the player lower the chart's number in the middle of a turn.
    return max(board.charts.sides[side].actions - _spent(board, side), 1) if side else 0


def act(move: PatrolMove, actions: int | None = None, end_turn: bool = False) -> None:
    """Spend actions that activate no unit. To end a turn with none is to pass."""
    board = in_action_phase(move, _TAKEN)
    side, left = to_act(board), actions_left(board)
    if not side:
        move.notes.append("Neither side has an action left in this round.")
    elif actions and actions > left:
        raise Illegal(f"The {side}s have only {counted(left, 'action')} left in this turn.")
    elif end_turn and not actions:
        other, passed = w.enemy_of(side), (*move.state.passed, side)
        then = f"it is the {other}s' turn" if _can_go_on(board, other) else "neither side has an action left"
        game = GameChanged(acting=other, actions_spent=0, passed=passed, moving=())
        record(move, EventKind.ACTION, f"The {side}s pass, and {then}.", game=game)
    else:
        spend(move, side, actions or 1, end_turn)


ACT = Action(
    "act",
    "spend actions that activate no unit, or pass",
    act,
    args=(
        Arg("actions", "how many; the default is one", whole(1, 99), positional=True),
        switch("end_turn", "then hand the turn to the other side; with no actions, pass for the round"),
    ),
)


def offer_actions(board: Board) -> Iterator[Offer]:
    if side := to_act(board):
        yield Offer(f"The {side}s pass", ACT.name, {"end_turn": True})
        yield Offer(f"The {side}s spend an action", ACT.name)


def spend(move: PatrolMove, side: str, actions: int = 1, end_turn: bool = False, moving: tuple[str, ...] = ()) -> None:
    board, other = Board(move), w.enemy_of(side)
    spent = _spent(board, side) + actions
    left = move.charts.sides[side].actions - spent
    if left > 0 and not end_turn and _can_go_on(board, side):
        acting, then = side, f"with {left} left"
    elif _can_go_on(board, other):
        acting, spent, then = other, 0, f"and it is the {other}s' turn"
    else:
        acting, spent = side, 0
        then = "and go on alone" if _can_go_on(board, side) else "and neither side has an action left"
    game = GameChanged(acting=acting, actions_spent=spent, moving=tuple(map(board.id_of, moving)))
    record(move, EventKind.ACTION, f"The {side}s spend {counted(actions, 'action')}, {then}.", game=game)


def _as_an_action(
    move: PatrolMove,
    units: list[Unit],
    activation: str,
    sentence: str,
    moving: tuple[str, ...] = (),
    moves: bool = False,
) -> None:
    """Activate units for one action. The table is right, so a side that acts out of turn has begun its own."""
    side = units[0].side
    if side in move.state.passed:
        move.warn(f"The {side}s have passed, and take no more actions in this round.")
    activated = (unit._replace(activation=activation) for unit in units)
    record(move, EventKind.ACTIVATION, sentence, *activated, moves=moves)
    spend(move, side, moving=moving)


def _at_no_action(move: PatrolMove, units: list[Unit], activation: str, sentence: str) -> None:
    """Set the units' activation for free, which ends the move of any that was in the middle of one."""
    ended = {Board(move).id_of(unit.name) for unit in units}
    game = GameChanged(moving=tuple(each for each in move.state.moving if each not in ended))
    record(move, EventKind.ACTIVATION, sentence, *(unit._replace(activation=activation) for unit in units), game=game)


def _warn_if_used(move: PatrolMove, units: list[Unit]) -> None:
    for unit in units:
        if unit.activation == w.ACTIVATED:
            move.warn(f"{unit.name} has already been activated in this round.")


def fired(move: PatrolMove, units: list[Unit], guns_alone: bool) -> None:
    """Activate the firers: for one action in all, unless it is opportunity fire or a part of their move."""
    board = Board(move)
    if guns_alone and units[0].on_op_fire:
        move.log(EventKind.ACTIVATION, f"{units[0].name} stays on opportunity fire.", unit=units[0].name)
        return
    standing = [unit for unit in units if not board.is_moving(unit)]
    _warn_if_used(move, standing)
    sentence = f"{named(units)} {'are' if len(units) > 1 else 'is'} activated."
    if len(standing) == len(units) and not all(unit.on_op_fire for unit in units):
        _as_an_action(move, units, w.ACTIVATED, sentence)
    else:
        _at_no_action(move, units, w.ACTIVATED, sentence)


def moved(move: PatrolMove, units: list[str]) -> None:
    """Spend an action for each unit that is not in the middle of its move. They may then fire as a part of it."""
    board = in_action_phase(move, _TAKEN)
    chosen = [need_fighting(unit) for unit in board.find_all(units)]
    for unit in chosen:
        if unit.aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and goes where that goes.")
    starting = [unit for unit in chosen if not board.is_moving(unit)]
    _warn_if_used(move, starting)
    for unit in starting:
        check_can_move(move, unit)
        _as_an_action(move, [unit], w.ACTIVATED, f"{unit.name} moves.", tuple(each.name for each in chosen), moves=True)


MOVED = Action("moved", "", moved, args=(several_units("the units"),), button_only=True)


def offer_move(units: Sequence[Unit]) -> Offer:
    return Offer(f"Move {named_in_short(units)}", MOVED.name, {"units": [unit.name for unit in units]})


def check_can_move(move: PatrolMove, unit: Unit) -> None:
    if unit.condition == w.DISRUPTED:
        raise Illegal(f"{unit.name} is disrupted, and cannot move or board.")
    if unit.condition == w.PINNED:
        move.warn(f"{unit.name} is pinned. Check that your rulebook lets it move.")


def mark(move: PatrolMove, unit: Unit, activation: str) -> None:
    """Set a unit's activation. That costs an action in the Action Phase, except to make it fresh again."""
    stage = move.state.stage
    now = {w.FRESH: "fresh again", w.ACTIVATED: "activated", w.OP_FIRE: "on opportunity fire"}[activation]
    sentence = f"{unit.name} is {now}."
    if activation == unit.activation:
        move.notes.append(f"{unit.name} was already marked {activation}.")
    elif stage == w.SET_UP and (activation == w.ACTIVATED or (unit.side, activation) == (w.GERMAN, w.OP_FIRE)):
        raise Illegal("At set-up no unit is activated, and only the Americans may go on opportunity fire.")
    elif activation == w.OP_FIRE and unit.condition in w.TOKENS:
        raise Illegal(f"{unit.name} is {unit.condition.lower()}, and cannot go on opportunity fire.")
    elif stage in (w.COMMAND, w.STATUS) and activation == w.OP_FIRE:
        raise Illegal("The Status Phase is about to make every unit fresh. Go on to its transfers first.")
    elif stage == w.ACTION and activation != w.FRESH and unit.activation != w.OP_FIRE:
        moves = activation == w.ACTIVATED  # since it has not fired
        if moves:
            check_can_move(move, unit)
        _warn_if_used(move, [unit])
        _as_an_action(move, [unit], activation, sentence, moves=moves)
    else:
        _at_no_action(move, [unit], activation, sentence)
