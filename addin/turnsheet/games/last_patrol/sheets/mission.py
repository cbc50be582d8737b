"""How the mission stands: the round, the night, who holds prisoners, and what must happen by when."""

from collections.abc import Iterator

from turnsheet.errors import counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import clock
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import status
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone


def light(board: Board) -> str:
    number, last = max(board.state.round, 1), board.charts.last_night
    if not board.charts.is_night(number):
        return "Day"
    return "The last round of night" if number == last else f"Night, until round {last} ends"


def prisoners(board: Board) -> str:
    held = [
        f"{unit.name} has {counted(_prisoners_of(board, unit), 'prisoner')} on the {unit.position.lower()}"
        for unit in board.holders()
    ]
    return listed(held, "and") if held else "The Americans hold no prisoner"


def _prisoners_of(board: Board, holder: Unit) -> int:
    return sum(len(unit.prisoners) for unit in (holder, *board.passengers(holder)))


def task(board: Board) -> str:
    """Return what the Americans must do, and by when."""
    last = board.charts.rounds
    if board.state.winner:
        return f"The {board.state.winner}s have won"
    if clock.lost(board):
        return "The Americans can no longer win"
    if board.holders():
        return f"They must reach the south bank {'in this round' if board.state.round == last else f'by round {last}'}"
    when = "in this round" if board.state.round >= last - 1 else f"by round {last - 1}"
    return f"They must take one {when}, and be home by round {last}"


def rounds(scene: PatrolScene) -> Iterator[Line]:
    """Yield a line for each round, with what has come of it or what hangs on it."""
    charts, now = scene.charts, scene.state.round
    captures = {event.turn for event in scene.events if event.kind == EventKind.CAPTURE}
    deadlines = {charts.rounds - 1: "The last captures that can come home", charts.rounds: "A prisoner must be home"}
    for number in range(1, charts.rounds + 1):
        night = charts.is_night(number)
        words = "Prisoners were taken" if number in captures else deadlines.get(number, "") if number >= now else ""
        if number == now:
            yield Line((number, status.light(night), words or w.STAGE_NAMES[scene.state.stage]), "", "picked", True)
        else:
            tone: Tone = "quiet" if number < now else "plain"
            yield Line((number, Toned(status.light(night), "night" if night else "plain"), words or " "), tone=tone)
