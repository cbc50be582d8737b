"""What the sheets show."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from turnsheet.engine.events import CommonKind, effects_of, replay
from turnsheet.engine.facts import event_rows
from turnsheet.engine.rules import Views
from turnsheet.errors import counted
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations, clock, fire
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import DiceRolled, RoundBegan, State, Unit
from turnsheet.games.last_patrol.sheets import status
from turnsheet.games.last_patrol.sheets.facts import facts
from turnsheet.tables.shared import EVENTS
from turnsheet.tables.table import Cells

# In characters. The agenda breaks its own lines, so that the rows beside it keep their height.
AGENDA_WIDTH = 74
_TICKER_WIDTH = 170
_RESULTS = (
    EventKind.NO_EFFECT,
    EventKind.CASUALTY,
    EventKind.CONDITION,
    EventKind.DAMAGE,
    EventKind.LOST_ABOARD,
    EventKind.ESCAPE,
    EventKind.UNLOAD,
)


def views(scene: PatrolScene) -> Views:
    board, state = Board(scene), scene.state
    light = status.light(scene.charts.is_night(state.round))
    return {
        t.NOW.name: [(state.round, light, w.STAGE_NAMES[state.stage], state.winner or w.UNDECIDED)],
        t.FORCES.name: [_force(board, side) for side in w.SIDES],
        t.AGENDA.name: list(_agenda(scene)),
        t.TICKER.name: [(_cut(line),) for line in _ticker(scene, board)],
        t.LAST_ATTACK.name: list(zip(("Fire", "Odds", "Dice", "Result"), map(_cut, _last_attack(scene)), strict=True)),
        t.UNITS.name: [unit_row(board, unit) for unit in board.units],
        t.SQUAD_ROOM.name: [_room(board, unit) for unit in board.units if unit.fighting and not unit.vehicle],
        t.ROUND_TRACK.name: list(_round_track(scene)),
        EVENTS.name: event_rows(facts(scene)),
    }


def _room(board: Board, squad: Unit) -> Cells:
    figures = map(spelled, (squad.figures, squad.captives, squad.displaced))
    return squad.name, squad.position, *figures, board.empty_slots(squad)


def _force(board: Board, side: str) -> Cells:
    state = board.state
    turn = ["Initiative"] if side == (state.initiative or board.charts.initiative) else []
    if side == activations.to_act(board):
        turn.append(f"to play, {counted(activations.actions_left(board), 'action')} left")
    elif side in state.passed:
        turn.append("passed")
    figures = sum(len(unit.figures) for unit in board.units if unit.side == side and unit.fighting)
    held = sum(len(unit.prisoners) for unit in board.units) if side == w.AMERICAN else None
    return side, figures, "; ".join(turn).capitalize(), held


def _agenda(scene: PatrolScene) -> Iterator[Cells]:
    for topic, words in status.agenda(scene):
        for place, line in enumerate(textwrap.wrap(words, AGENDA_WIDTH)):
            yield None if place else topic, line


def _cut(line: str) -> str:
    return textwrap.shorten(line, _TICKER_WIDTH, placeholder=" ...")


def _ticker(scene: PatrolScene, board: Board) -> tuple[str, str]:
    """The round with its open captures, and then the clock with the latest of Roll Dice."""
    now = [status.headline(board), *(f"{chance}." for chance in clock.worthwhile(board))]
    return " ".join(now), " ".join([*(words for _, words in status.deadline(board)), _latest_dice(scene)])


def _last_attack(scene: PatrolScene) -> tuple[str, str, str, str]:
    """Who fired, with what odds and dice, and to what effect."""
    start = max((place for place, event in enumerate(scene.events) if event.kind == EventKind.FIRE), default=None)
    if start is None:
        return "No attack has been made yet.", "", "", ""
    aim, odds, dice, *rest = (event for event in scene.events[start:] if event.kind != CommonKind.DIE)
    result = " ".join(event.sentence for event in takewhile(lambda event: event.kind in _RESULTS, rest))
    return aim.sentence, odds.sentence.removeprefix(fire.THE_ODDS), dice.sentence, result


def _latest_dice(scene: PatrolScene) -> str:
    roll = next((event for event in reversed(scene.events) if event.kind == EventKind.ROLL), None)
    if roll is None:
        return ""
    if len(roll.sentence) <= _TICKER_WIDTH:
        return roll.sentence
    faces = Counter(next(effects_of(DiceRolled, [roll])).faces)
    tally = ", ".join(f"{number} showing {face}" for face, number in faces.items())
    return f"Rolled {roll.value}: {tally}."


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
    """The Americans, Germans and vehicles still in the game, and how many of those Germans are captives."""
    units = [Unit(**fields) for fields in state.units.values()]
    return (
        sum(len(unit.figures + unit.displaced) for unit in units if unit.side == w.AMERICAN),
        sum(len(unit.figures if unit.side == w.GERMAN else unit.captives) for unit in units),
        sum(unit.vehicle and unit.fighting for unit in units),
        sum(len(unit.prisoners) for unit in units),
    )


def _round_track(scene: PatrolScene) -> Iterator[Cells]:
    state, opened, closed = State(), {}, {}
    for event in scene.events:
        state = replay(state, [event])
        closed[state.round] = state
        for began in effects_of(RoundBegan, [event]):
            opened[state.round] = state, began.night
    for number, (first, night) in opened.items():
        last = closed[number]
        *before, _ = _strength(first)
        *after, held = _strength(last)
        lost = (had - has for had, has in zip(before, after, strict=True))
        yield number, status.light(night), first.initiative, *lost, held, last.dice_rolled, last.winner
    for number in range(state.round + 1, scene.charts.rounds + 1):
        yield number, status.light(scene.charts.is_night(number)), *[None] * (len(t.ROUND_TRACK.columns) - 2)
