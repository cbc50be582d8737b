"""The course of a round: actions, initiative, the three phases, and the tokens that come off."""

from turnsheet.errors import Illegal, counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import set_up, victory
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, playing, record
from turnsheet.games.last_patrol.rules.capture import open_captures
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import GameChanged, RoundBegan, Unit


def next_round(move: PatrolMove, skip_captures: bool = False) -> None:
    """Play out what is left of this round, and open the next."""
    board = playing(move, at_set_up=True)
    if not move.state.round:
        set_up.deploy(move)
        _open_round(move, move.charts.initiative)
        return
    reach_transfers(move, skip_captures)
    for squad in board.units:
        if squad.displaced:
            sentence = f"{spelled(squad.displaced)}, displaced from {squad.name}, joined no other squad and left play."
            record(move, "displaced", sentence, squad._replace(displaced=()))
    victory.check(move, round_ends=True)
    if not move.state.winner:
        _open_round(move, move.state.initiative)


def _open_round(move: PatrolMove, side: str) -> None:
    number, charts = move.state.round + 1, move.charts
    night = charts.is_night(number)
    light = "at night" if night else "by day"
    dawn = " The night is over, and ranges are back to normal." if not night and charts.is_night(number - 1) else ""
    game = GameChanged(
        round=number, stage=w.ACTION, initiative=side, acting=side, actions_spent=0, dice_rolled=0, captures=()
    )
    sentence = f"Round {number} of {charts.rounds} begins {light}, and the {side}s have the initiative.{dawn}"
    move.log("round", sentence, game, RoundBegan(night), value=number)


def phase(move: PatrolMove, to: str | None = None, skip_captures: bool = False) -> None:
    playing(move)
    now = w.STAGES.index(move.state.stage)
    if move.state.stage == w.TRANSFERS:
        raise Illegal("The Status Phase has reached its transfers, which end the round. Click Next Turn.")
    to = to or w.STAGES[now + 1]
    if w.STAGES.index(to) <= now:
        raise Illegal(f"This round has already reached its {to} Phase. Undo goes back.")
    if to == w.TRANSFERS:
        reach_transfers(move, skip_captures)
    else:
        record(move, "phase", f"The {to} Phase begins.", game=GameChanged(stage=to))


def reach_transfers(move: PatrolMove, skip_captures: bool) -> None:
    """Close this round's captures and take the tokens off, unless that has been done."""
    if move.state.stage == w.TRANSFERS:
        return
    board = Board(move)
    if still_open := open_captures(board):
        chances = listed(still_open, "and")
        if not skip_captures:
            raise Illegal(
                f"A capture is still open: {chances}. To make it, use Status Phase and then Capture. "
                "To pass it up, use Skip Captures (--skip-captures)."
            )
        record(move, "capture skipped", f"The Americans pass up their chance: {chances}.")
    record(
        move,
        "phase",
        f"The Status Phase of round {move.state.round} moves on to tokens and transfers.",
        game=GameChanged(stage=w.TRANSFERS),
    )
    for squad in board.units:
        if squad.condition in w.TOKENS:
            condition, outcome = recovery(board, squad)
            record(move, "token", f"{squad.name} {outcome}.", squad._replace(condition=condition))


def recovery(board: Board, squad: Unit) -> tuple[str, str]:
    """What the Status Phase makes of a squad's token, and the same in words."""
    if board.charts.sides[squad.side].keeps_tokens and (enemies := board.neighbours(squad)):
        return squad.condition, f"stays {squad.condition.lower()}, next to {listed((e.name for e in enemies), 'and')}"
    chart = board.charts.recovery[squad.condition]
    led = board.charts.types.has_officer(squad.figures) or (squad.officer_in_hex and board.officer_near(squad))
    condition = chart.with_officer if led else chart.alone
    outcome = "recovers" if condition == w.NORMAL else f"goes from {squad.condition.lower()} to {condition.lower()}"
    if condition == squad.condition:
        outcome = f"stays {condition.lower()}"
    return condition, outcome + (", thanks to an officer" if condition != chart.alone else "")


def actions_left(board: Board) -> int:
    state = board.state
    # At least one, should the player lower the chart's number in the middle of a turn.
    return max(board.charts.sides[state.acting].actions - state.actions_spent, 1) if state.stage == w.ACTION else 0


def act(move: PatrolMove, actions: int | None = None, end_turn: bool = False) -> None:
    left, side = actions_left(playing(move)), move.state.acting
    if move.state.stage != w.ACTION:
        raise Illegal("Actions are taken in the Action Phase, and this round's is over.")
    spent = actions or (0 if end_turn else 1)
    if spent > left:
        raise Illegal(f"The {side}s have only {counted(left, 'action')} left in this turn.")
    did = f"The {side}s spend {counted(spent, 'action')}" if spent else f"The {side}s pass"
    if end_turn or spent == left:
        other = w.enemy_of(side)
        record(move, "action", f"{did}, and it is the {other}s' turn.", game=GameChanged(acting=other, actions_spent=0))
    else:
        record(
            move,
            "action",
            f"{did}, with {left - spent} left.",
            game=GameChanged(actions_spent=move.state.actions_spent + spent),
        )


def initiative(move: PatrolMove, side: str | None = None) -> None:
    playing(move)
    side = side or w.enemy_of(move.state.initiative)
    if side == move.state.initiative:
        move.notes.append(f"The {side}s already had the initiative.")
    else:
        record(
            move,
            "initiative",
            f"The {side}s take the initiative, and go first in the next round.",
            game=GameChanged(initiative=side),
        )
