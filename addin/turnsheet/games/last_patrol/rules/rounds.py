"""The course of a round: initiative, the three phases, and the tokens that come off."""

from collections.abc import Sequence

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import capture, clock, set_up, victory
from turnsheet.games.last_patrol.rules.arguments import SKIP_CAPTURES
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, named, playing, record
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import GameChanged, RoundBegan, Unit
from turnsheet.tables.values import choice


def next_round(move: PatrolMove, skip_captures: bool = False, declined: bool = False) -> None:
    """Play out what is left of this round, and open the next. A transfer that was `declined` needs no note."""
    board = playing(move, at_set_up=True)
    if not move.state.round:
        set_up.deploy(move)
        _open_round(move, move.charts.initiative)
        return
    reach_transfers(move, skip_captures)
    for squad in board.units:
        if squad.displaced:
            _displaced_leave(move, board, squad, declined)
    if led := [squad for squad in board.units if squad.officer_in_hex]:
        lapsed = (squad._replace(officer_in_hex=False) for squad in led)
        record(move, EventKind.TIDIED, f"Officer in hex lapses for {named(led)}.", *lapsed)
    victory.check(move, round_ends=True)
    if not move.state.winner:
        _open_round(move, move.state.initiative)


NEXT_ROUND = Action("next", "move on one round", next_round, args=(SKIP_CAPTURES,))


def offer_next_round(board: Board) -> Offer:
    number = board.state.round
    return Offer(f"End round {number}" if number else "Begin round 1", NEXT_ROUND.name)


def _displaced_leave(move: PatrolMove, board: Board, squad: Unit, declined: bool) -> None:
    who = f"{spelled(squad.displaced)}, displaced from {squad.name},"
    if (room := board.with_room(squad)) and move.state.round < move.charts.rounds and not declined:
        move.notes.append(f"{who} could have joined {listed(each.name for each in room)} by a transfer.")
    record(move, EventKind.DISPLACED, f"{who} joined no other squad and left play.", squad._replace(displaced=()))


def _open_round(move: PatrolMove, side: str) -> None:
    number, charts = move.state.round + 1, move.charts
    night = charts.is_night(number)
    light = "at night" if night else "by day"
    dawn = " The night is over, and ranges are back to normal." if not night and charts.is_night(number - 1) else ""
    game = GameChanged(
        round=number,
        stage=w.ACTION,
        initiative=side,
        acting=side,
        actions_spent=0,
        dice_rolled=0,
        captures=(),
        passed_up=(),
        passed=(),
        moving=(),
        river_hexes=(),
        fallen=None,
        adjacency_told=False,
    )
    sentence = f"Round {number} of {charts.rounds} begins {light}, and the {side}s have the initiative.{dawn}"
    sentence += f" {clock.last_chance(number)}" if number == charts.rounds - 1 else ""
    move.log(EventKind.ROUND, sentence, game, RoundBegan(night), value=number)


def phase(move: PatrolMove, to: str | None = None, skip_captures: bool = False) -> None:
    playing(move)
    now = w.STAGES.index(move.state.stage)
    if move.state.stage == w.TRANSFERS:
        raise Illegal("The Status Phase has reached its transfers, which end the round. Click Next Round.")
    to = to or w.STAGES[now + 1]
    if w.STAGES.index(to) <= now:
        raise Illegal(f"This round has already reached its {to} Phase. Undo goes back.")
    _warn_of_prisoners(move)
    if to == w.TRANSFERS:
        reach_transfers(move, skip_captures)
    else:
        record(move, EventKind.PHASE, f"The {to} Phase begins.", game=GameChanged(stage=to))


PHASE = Action(
    "phase",
    "move on within the round",
    phase,
    args=(
        Arg("to", "command, status or transfers; the default is the next", choice(*w.STAGES[1:]), positional=True),
        SKIP_CAPTURES,
    ),
)


def offer_end_of_phase(board: Board) -> Offer:
    """Offer to end the Action or the Command Phase, and go on as far as the players have nothing to say."""
    to = w.STATUS if needs_the_players(board) else w.TRANSFERS
    return Offer(f"End the {board.state.stage} Phase", PHASE.name, {"to": to})


def offer_end_of_captures() -> Offer:
    return Offer("Take the tokens off", PHASE.name, {"to": w.TRANSFERS})


def pass_up(move: PatrolMove, units: Sequence[str] = ()) -> None:
    """Let one capture go. If it was the last that was open, the tokens come off."""
    capture.pass_up(move, units)
    if not clock.worthwhile(Board(move)):
        reach_transfers(move, skip_captures=False)


PASS_UP = Action("pass-up", "let one capture go", pass_up, args=(capture.WHICH_CAPTURE,))


def offer_to_pass_up(chance: capture.Chance) -> Offer:
    return Offer("Pass up the capture", PASS_UP.name, {"units": [unit.name for unit in chance]})


def _warn_of_prisoners(move: PatrolMove) -> None:
    """Warn as the last Action Phase ends, since the players may have brought prisoners home on the map alone."""
    board = Board(move)
    away = [unit for unit in board.holders() if unit.position != w.SOUTH]
    if away and move.state.stage == w.ACTION and move.state.round >= move.charts.rounds and not clock.lost(board):
        move.warn(
            f"{named(away)} can still get home with prisoners, but only in this Action Phase. "
            "If that has happened on the map, enter it first."
        )


def in_doubt(board: Board) -> list[Unit]:
    """Return the squads whose capture or token hangs on who is next to them, while the players have yet to say."""
    state = board.state
    settled = state.adjacency_told or state.captures or state.passed_up or state.stage == w.TRANSFERS
    if settled or state.round >= board.charts.rounds:  # nothing in the last Status Phase can change who wins
        return []
    with_tokens = (unit for unit in board.units if unit.condition in w.TOKENS and unit.on_map)
    return [unit for unit in with_tokens if unit.side == w.GERMAN or board.charts.sides[unit.side].keeps_tokens]


def needs_the_players(board: Board) -> bool:
    """Tell whether the Status Phase has to stop before the tokens come off."""
    return bool(in_doubt(board) or clock.worthwhile(board))


def awaited_transfers(board: Board) -> list[tuple[Unit, Unit]]:
    """Pair each squad with displaced figures with each that could take them in, while a round is left to play."""
    if board.state.round >= board.charts.rounds:
        return []
    return [(giver, taker) for giver in board.units if giver.displaced for taker in board.with_room(giver)]


def confirm_adjacency(move: PatrolMove) -> None:
    """Note that the players have checked who is adjacent. With no capture open, the tokens come off."""
    board = playing(move)
    if move.state.stage != w.STATUS or not in_doubt(board):
        raise Illegal("Nothing hangs on who is adjacent just now. It is asked as the Status Phase begins.")
    record(move, EventKind.ADJACENT, who_is_adjacent(board), game=GameChanged(adjacency_told=True))
    if not clock.worthwhile(board):
        reach_transfers(move, skip_captures=False)


CONFIRM_ADJACENCY = Action("confirm", "", confirm_adjacency, button_only=True)


def offer_confirmation() -> Offer:
    return Offer("That is right", CONFIRM_ADJACENCY.name)


def who_is_adjacent(board: Board) -> str:
    return " ".join(
        f"{squad.name} is next to {named(beside) if (beside := board.neighbours(squad)) else 'no enemy'}."
        for squad in in_doubt(board)
    )


def end_round(move: PatrolMove) -> None:
    """Play out the round, but stop wherever the players have something to say."""
    board, stage = playing(move, at_set_up=True), move.state.stage
    if stage in (w.ACTION, w.COMMAND) and needs_the_players(board):
        phase(move, w.STATUS)
        return
    if stage == w.STATUS and in_doubt(board):
        confirm_adjacency(move)
        if clock.worthwhile(board):
            return
    if still_open := clock.worthwhile(board):
        raise Illegal(f"A capture is still open: {listed(still_open, 'and')}. Make it, or pass it up.")
    if stage not in (w.SET_UP, w.TRANSFERS):
        _warn_of_prisoners(move)
        reach_transfers(move, skip_captures=False)
        if awaited_transfers(board):
            return
    next_round(move, declined=True)


END_ROUND = Action("end round", "", end_round, button_only=True)


def reach_transfers(move: PatrolMove, skip_captures: bool) -> None:
    """Close this round's captures and take the tokens off, unless that has been done."""
    if move.state.stage == w.TRANSFERS:
        return
    board = Board(move)
    if still_open := clock.worthwhile(board):
        chances = listed(still_open, "and")
        if not skip_captures:
            raise Illegal(
                f"A capture is still open: {chances}. To make it, run 'phase status' and then 'capture'. "
                "To pass it up, add --skip-captures."
            )
        record(move, EventKind.CAPTURE_SKIPPED, f"The Americans pass up their chance: {chances}.")
    sentence = f"The Status Phase of round {move.state.round} moves on to tokens and transfers."
    record(move, EventKind.PHASE, sentence, game=GameChanged(stage=w.TRANSFERS))
    for squad in board.units:
        if squad.condition in w.TOKENS:
            condition, outcome = recovery(board, squad)
            record(move, EventKind.TOKEN, f"{squad.name} {outcome}.", squad._replace(condition=condition))
    if used := [unit._replace(activation=w.FRESH) for unit in board.units if unit.activation != w.FRESH]:
        record(move, EventKind.TIDIED, "Every unit is fresh again.", *used)


def recovery(board: Board, squad: Unit) -> tuple[str, str]:
    """Return what the Status Phase makes of a squad's token, and the same in words."""
    if board.charts.sides[squad.side].keeps_tokens and (enemies := board.neighbours(squad)):
        return squad.condition, f"stays {squad.condition.lower()}, next to {listed((e.name for e in enemies), 'and')}"
    chart = board.charts.recovery[squad.condition]
    condition = chart.with_officer if board.is_led(squad) else chart.alone
    outcome = "recovers" if condition == w.NORMAL else f"goes from {squad.condition.lower()} to {condition.lower()}"
    if condition == squad.condition:
        outcome = f"stays {condition.lower()}"
    return condition, outcome + (", thanks to an officer" if condition != chart.alone else "")


def initiative(move: PatrolMove, side: str | None = None) -> None:
    playing(move)
    side = side or w.enemy_of(move.state.initiative)
    if side == move.state.initiative:
        move.notes.append(f"The {side}s already had the initiative.")
    else:
        sentence = f"The {side}s take the initiative, and go first in the next round."
        record(move, EventKind.INITIATIVE, sentence, game=GameChanged(initiative=side))


INITIATIVE = Action(
    "initiative",
    "say who goes first in the next round",
    initiative,
    args=(Arg("side", "American or German; the default is the side without it", choice(*w.SIDES), positional=True),),
)


def offer_initiative(board: Board) -> Offer:
    return Offer(f"The {w.enemy_of(board.state.initiative)}s take the initiative", INITIATIVE.name)
