"""What the sheets show."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.facts import event_rows
from turnsheet.engine.rules import Views
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import State, Unit
from turnsheet.games.last_patrol.sheets import status
from turnsheet.games.last_patrol.sheets.past import PlayedRound, past_of
from turnsheet.tables.shared import EVENTS
from turnsheet.tables.table import Cells


def views(scene: PatrolScene) -> Views:
    board, state, past = Board(scene), scene.state, past_of(scene)
    light = status.light(scene.charts.is_night(state.round))
    return {
        t.NOW.name: [(state.round, light, w.STAGE_NAMES[state.stage], state.winner or w.UNDECIDED)],
        t.UNITS.name: [unit_row(board, unit) for unit in board.units],
        t.ROUND_TRACK.name: list(_round_track(scene, past.rounds)),
        EVENTS.name: event_rows(past.facts),
    }


def unit_row(board: Board, unit: Unit) -> Cells:
    return (
        unit.name,
        unit.side,
        unit.division,
        spelled(unit.figures),
        spelled(unit.captives),
        unit.condition,
        "Yes" if unit.officer_in_hex else None,
        status.position_of(unit),
        unit.aboard,
        ", ".join(other.name for other in board.neighbours(unit)),
        unit.activation if unit.fighting else None,
        spelled(unit.displaced),
    )


def _strength(state: State) -> tuple[int, int, int, int]:
    """Count the Americans, Germans and vehicles still in the game, and how many of those Germans are captives."""
    units = [Unit(**fields) for fields in state.units.values()]
    return (
        sum(len(unit.figures + unit.displaced) for unit in units if unit.side == w.AMERICAN),
        sum(len(unit.figures if unit.side == w.GERMAN else unit.captives) for unit in units),
        sum(unit.vehicle and unit.fighting for unit in units),
        sum(len(unit.prisoners) for unit in units),
    )


def _round_track(scene: PatrolScene, played: Mapping[int, PlayedRound]) -> Iterator[Cells]:
    for number, (night, first, last) in played.items():
        *before, _ = _strength(first)
        *after, held = _strength(last)
        lost = (had - has for had, has in zip(before, after, strict=True))
        yield number, status.light(night), first.initiative, *lost, held, last.dice_rolled, last.winner
    for number in range(scene.state.round + 1, scene.charts.rounds + 1):
        yield number, status.light(scene.charts.is_night(number)), *[None] * (len(t.ROUND_TRACK.columns) - 2)
