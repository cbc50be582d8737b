"""Who has won."""

from turnsheet.errors import listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, record
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import GameChanged


def check(move: PatrolMove, round_ends: bool = False) -> None:
    """Announce a winner, if there is one. Call it after what could bring a captive home, and as a round ends."""
    home = [unit for unit in Board(move).units if unit.prisoners and unit.position == w.SOUTH]
    if home and (round_ends or move.charts.win_at_once):
        held = listed(
            (f"{spelled(unit.prisoners)} with {unit.aboard if unit.side == w.GERMAN else unit.name}" for unit in home),
            "and",
        )
        _announce(move, w.AMERICAN, f"they have prisoners on the south bank ({held})")
    elif round_ends and move.state.round >= move.charts.rounds:
        _announce(move, w.GERMAN, f"round {move.state.round} has ended with no prisoner on the south bank")


def _announce(move: PatrolMove, side: str, why: str) -> None:
    record(move, EventKind.VICTORY, f"The {side}s win: {why}.", game=GameChanged(winner=side, stage=w.OVER))
    move.notes.append(f"The game is over, and the {side}s have won.")
