"""Where the game stands, as JSON and in words."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

from turnsheet.errors import counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations, clock, movement, rounds, set_up
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.capture import open_captures
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import Unit

HELD, BUFFALOES = "Prisoners", "Buffaloes"  # two of the agenda's topics
_SET_UP = (
    "Read the Briefing sheet, and deal each side its cards.",
    "The Germans set up first, with no squad on opportunity fire. Then the Americans set up.",
    "Keep these squads, or type other Figures on the Units sheet. Load any that start aboard.",
    "Click Begin round 1.",
)


def heading(round_number: int, day: date | None) -> str:
    return f"Round {round_number}" if round_number else "Set-up"


def light(night: bool) -> str:
    return "Night" if night else "Day"


def headline(board: Board) -> str:
    state = board.state
    if not state.round:
        return f"Set-up. The {board.charts.initiative}s will have the initiative."
    now = f"Round {state.round} of {board.charts.rounds}, {light(board.charts.is_night(state.round)).lower()}."
    if state.winner:
        return f"{now} The {state.winner}s have won."
    turn = ""
    if side := activations.to_act(board):
        turn = f": the {side}s have {counted(activations.actions_left(board), 'action')} left"
        turn += f", and the {w.enemy_of(side)}s have passed" if state.passed else ""
    elif state.stage == w.ACTION:
        turn = ": neither side has an action left"
    return f"{now} {w.STAGE_NAMES[state.stage]}{turn}."


def deadline(board: Board) -> Iterator[tuple[str, str]]:
    """Yield what the clock has to say, if anything."""
    state, last = board.state, board.charts.rounds
    if lost := clock.lost(board):
        yield "Lost", lost
    elif state.round >= last and not state.winner:
        yield "Last round", "The Germans win unless a prisoner reaches the south bank before it ends."
    elif 0 < state.round == last - 1 and state.stage not in (w.TRANSFERS, w.OVER):
        yield "Last chance", clock.last_chance(state.round)


def agenda(scene: PatrolScene) -> Iterator[tuple[str, str]]:
    """Yield what the players should know now, by topic, with the most pressing first."""
    board, state, charts = Board(scene), scene.state, scene.charts
    if not state.round:
        yield from (("Mend", fault) for fault in set_up.faults(board))
        yield from ((f"Step {number}", step) for number, step in enumerate(_SET_UP, 1))
        return
    if state.winner:
        yield from (("Victory", event.sentence) for event in scene.events if event.kind == EventKind.VICTORY)
        return
    yield from deadline(board)
    when = "now" if state.stage == w.STATUS else "at the start of the Status Phase"
    yield from (("Capture", f"{chance} {when}.") for chance in clock.worthwhile(board))
    for unit in board.units:
        if unit.displaced:
            room = [squad.name for squad in board.with_room(unit)]
            fate = f"can transfer to {listed(room)}, or else" if room else "has no squad to join, and"
            yield "Displaced", f"{spelled(unit.displaced)} of {unit.name} {fate} will leave play."
        if unit.prisoners:
            holder = unit.aboard if unit.side == w.GERMAN else unit.name
            yield HELD, f"{holder} holds {spelled(unit.prisoners)}, on the {unit.position.lower()}."
    if state.moves_untold and state.stage == w.ACTION:  # the screen then has no way home, and they would not know why
        reasons = (movement.why_stranded(board, unit) for unit in board.holders() if not unit.vehicle)
        yield from (("No way home", reason) for reason in reasons if reason)
    if charts.is_night(state.round):
        end = "this round" if state.round == charts.last_night else f"round {charts.last_night}"
        ranges = f"Divide ranges by {charts.night_divisor} and round down, to no less than {charts.shortest_range}"
        yield "Night", f"{ranges}. Night ends with {end}."
    elif charts.is_night(state.round - 1):
        yield "Daybreak", "The night is over, and ranges are back to normal."
    for unit in board.units:
        if unit.condition in w.TOKENS and state.stage != w.TRANSFERS:
            yield "Tokens", f"In the Status Phase, {unit.name} {rounds.recovery(board, unit)[1]}."
    if any(unit.vehicle and unit.fighting for unit in board.units) and state.stage == w.ACTION:
        yield (
            BUFFALOES,
            f"Movement {charts.movement}, and {charts.river_cost} a river hex. "
            "Damage slows one, and heavy damage on the river sinks it.",
        )


def status(scene: PatrolScene) -> tuple[dict[str, Any], list[str]]:
    board, state = Board(scene), scene.state
    notes = list(agenda(scene))
    values = {
        "game": "last-patrol",
        "round": state.round,
        "night": scene.charts.is_night(state.round),
        "winner": state.winner.lower() or None,
        "phase": (w.STATUS if state.stage == w.TRANSFERS else state.stage).lower(),
        "initiative": (state.initiative or scene.charts.initiative).lower(),
        "acting": activations.to_act(board).lower() or None,
        "actions_left": activations.actions_left(board),
        "passed": [side.lower() for side in state.passed],
        "americans_can_win": state.winner != w.GERMAN and not clock.lost(board),
        "open_captures": [{"unit": squad.name, "by": captor.name} for captor, squad in open_captures(board)],
        "reminders": [words for _, words in notes],
        "units": [_unit_values(board, unit) for unit in board.units],
    }
    lines = [headline(board), *(f"{topic}: {words}" for topic, words in notes)]
    return values, lines + [_unit_line(board, unit) for unit in board.units]


def position_of(unit: Unit) -> str | None:
    return unit.position if unit.fighting or unit.aboard else None


def _unit_values(board: Board, unit: Unit) -> dict[str, Any]:
    position = position_of(unit)
    return {
        "unit": unit.name,
        "side": unit.side.lower(),
        "division": unit.division,
        "type": (w.VEHICLE if unit.vehicle else w.SQUAD).lower(),
        "figures": dict(Counter(unit.figures)),
        "captives": dict(Counter(unit.captives)),
        "displaced": dict(Counter(unit.displaced)),
        "condition": unit.condition.lower(),
        "activation": unit.activation.lower() if unit.fighting else None,
        "officer_in_hex": unit.officer_in_hex,
        "position": position.lower() if position else None,
        "aboard": unit.aboard or None,
        "next_to": [other.name for other in board.neighbours(unit)],
    }


def _unit_line(board: Board, unit: Unit) -> str:
    beside = [other.name for other in board.neighbours(unit)]
    parts = (
        spelled(unit.figures),
        unit.captives and f"holds {spelled(unit.captives)}",
        unit.displaced and f"displaced {spelled(unit.displaced)}",
        unit.condition != w.NORMAL and unit.condition.lower(),
        unit.fighting and unit.activation != w.FRESH and unit.activation.lower(),
        position_of(unit) and unit.position.lower(),
        unit.aboard and f"aboard {unit.aboard}",
        beside and f"next to {listed(beside, 'and')}",
    )
    return f"{unit.name}: {'; '.join(str(part) for part in parts if part)}"
