"""What the rounds that are left still allow the Americans."""

from collections.abc import Callable
from typing import Any

from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove
from turnsheet.games.last_patrol.rules.capture import Chance, open_captures
from turnsheet.games.last_patrol.rules.movement import river_cost
from turnsheet.games.last_patrol.rules.state import Unit


def last_chance(round_number: int) -> str:
    return f"Round {round_number} is the last in which a capture can still come home."


def worthwhile(board: Board) -> list[Chance]:
    """Return the open captures that can still win.

    Units move before the captures, so the last round's cannot come home.
    """
    in_time = board.state.round < board.charts.rounds
    return [chance for chance in open_captures(board) if in_time or chance.captor.position == w.SOUTH]


def lost(board: Board) -> str:
    """Return a sentence on why the Americans can no longer win, if that is so whatever the dice do."""
    reason = _why_lost(board) if board.state.round and not board.state.winner else ""
    return reason and f"The Americans can no longer win: {reason}."


def _why_lost(board: Board) -> str:
    state, units = board.state, board.units
    held = [unit for unit in units if unit.prisoners]
    free = [unit for unit in units if unit.side == w.GERMAN and unit.fighting]
    if any(unit.position == w.SOUTH for unit in held + free):
        return ""
    rounds_to_move_in = board.charts.rounds - state.round + (state.stage == w.ACTION)
    buffaloes = [unit for unit in units if unit.can_cross]
    if not buffaloes:
        return "no Water Buffalo is left that can cross the river"
    if not held and not free:
        return "no German is left to capture"
    if not held:
        too_late = state.round + (state.stage == w.TRANSFERS) >= board.charts.rounds
        return "they hold no prisoner, and it is too late to bring one home" if too_late else ""
    if rounds_to_move_in < 1 or (rounds_to_move_in == 1 and not any(_can_fetch(board, each) for each in buffaloes)):
        return "no Water Buffalo can bring their prisoners home in time"
    return ""


def _can_fetch(board: Board, buffalo: Unit) -> bool:
    """Tell whether a Buffalo can end on the south bank with prisoners, in the one Action Phase that is left."""
    loaded = any(squad.prisoners for squad in board.passengers(buffalo))
    hexes = {w.SOUTH: 2, w.RIVER: 0 if loaded else 1, w.NORTH: 1}[buffalo.position]
    cost = river_cost(board, buffalo, hexes) if board.state.stage == w.ACTION else hexes * board.charts.river_cost
    return not hexes or board.state.moves_untold or cost <= board.movement_of(buffalo)


def watching(rule: Callable[..., None]) -> Callable[..., None]:
    """Wrap a rule, so that it adds a note if it takes away the Americans' last hope."""

    def watched(move: PatrolMove, **args: Any) -> None:
        before = lost(Board(move))
        rule(move, **args)
        if not before and (now := lost(Board(move))):
            move.notes.append(now)

    return watched
