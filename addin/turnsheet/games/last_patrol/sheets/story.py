"""The scenario's part of the after-action report."""

from collections.abc import Iterable, Iterator, Sequence

from turnsheet.engine.facts import DESTROYED, LOSS, Fact
from turnsheet.engine.story import Career, Course, Story, tally
from turnsheet.errors import counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import status
from turnsheet.games.last_patrol.sheets.facts import CAPTIVES, FIGURES, VEHICLES
from turnsheet.games.last_patrol.sheets.past import past_of

_ATTACKS = (EventKind.FIRE, EventKind.ASSAULT)
_TURNING_POINTS = (EventKind.CAPTURE, EventKind.LOST_ABOARD)


def story(scene: PatrolScene) -> Story:
    board, (facts, rounds) = Board(scene), past_of(scene)
    by_round = {number: [fact for fact in facts if fact.event.turn == number] for number in rounds}
    at_the_end = {number: [Unit(**unit) for unit in each.last.units.values()] for number, each in rounds.items()}
    fighting = {side: {number: _fighting(units, side) for number, units in at_the_end.items()} for side in w.SIDES}
    lost = {side: {number: _figures_lost(its, side) for number, its in by_round.items()} for side in w.SIDES}
    victory = [fact.event.sentence.partition(": ")[2] for fact in facts if fact.what == EventKind.VICTORY]
    winner, now = scene.state.winner, status.heading(scene.state.round, None)
    return Story(
        is_over=bool(winner),
        standing=f"The {winner}s have won" if winner else now,
        circumstances=f"{now} of {scene.charts.rounds}: {victory[-1]}" if winner else status.headline(board),
        tallies={side: _tallies(board, facts, side) for side in w.SIDES},
        deciding=[f"Round {fact.event.turn}: {fact.event.sentence}" for fact in facts if _is_a_turning_point(fact)],
        turn_word="Round",
        strength=Course("Figures in the fight", "At the end of each round. Prisoners do not count.", fighting),
        losses=Course("Figures lost", "In each round. A prisoner counts only if he is killed.", lost),
        careers_title="The squads and vehicles",
        career_headings=("Unit", "Attacks", "Figures lost", "Its story"),
        careers={side: list(_careers(board, facts, side)) for side in w.SIDES},
        briefs={number: list(_brief(its, rounds[number].night)) for number, its in by_round.items()},
    )


def _is_a_turning_point(fact: Fact) -> bool:
    return fact.what in _TURNING_POINTS or (fact.what == DESTROYED and fact.pool == VEHICLES)


def _fighting(units: Iterable[Unit], side: str) -> int:
    return sum(len(unit.figures + unit.displaced) for unit in units if unit.side == side and unit.fighting)


def _figures_lost(facts: Iterable[Fact], side: str) -> int:
    return int(sum(fact.amount or 0 for fact in facts if (fact.what, fact.pool, fact.player) == (LOSS, FIGURES, side)))


def _tallies(board: Board, facts: Sequence[Fact], side: str) -> list[tuple[int | str, str]]:
    prisoners = sum(len(unit.prisoners) for unit in board.units)
    return [
        tally(_fighting(board.units, side), "figure", "in the fight"),
        tally(_figures_lost(facts, side), "figure", "lost"),
        tally(sum(fact.what == DESTROYED and fact.player == side for fact in facts), "unit", "out of the game"),
        tally(prisoners, "prisoner", "held") if side == w.AMERICAN else tally(prisoners, "figure", "in captivity"),
    ]


def _careers(board: Board, facts: Sequence[Fact], side: str) -> Iterator[Career]:
    yield from (_career(unit, facts) for unit in board.units if unit.side == side)
    if captives := _figures_lost((fact for fact in facts if fact.formation == CAPTIVES), side):
        yield Career(CAPTIVES, (0, captives), "Killed while an American squad held them.")


def _career(unit: Unit, facts: Sequence[Fact]) -> Career:
    its = [fact for fact in facts if fact.unit == unit.name]
    attacks = sum(fact.what in _ATTACKS for fact in its)
    if death := next((fact for fact in its if fact.what == DESTROYED), None):
        words = f"{unit.condition} in round {death.event.turn}."
    elif unit.condition == w.CAPTURED:
        words = f"Captured whole, with {spelled(unit.figures)}."
    else:
        parts = (
            spelled(unit.figures),
            unit.captives and f"holding {spelled(unit.captives)}",
            unit.condition != w.NORMAL and unit.condition.lower(),
            f"on the {unit.position.lower()}",
        )
        words = f"Now {', '.join(str(part) for part in parts if part)}."
    return Career(unit.name, (attacks, _figures_lost(its, unit.side)), words)


def _brief(facts: Sequence[Fact], night: bool) -> Iterator[str]:
    yield f"{status.light(night)}."
    if attacks := sum(fact.what in _ATTACKS for fact in facts):
        yield f"{counted(attacks, 'attack')}."
    if lost := [f"{side} {figures}" for side in w.SIDES if (figures := _figures_lost(facts, side))]:
        yield f"Figures lost: {', '.join(lost)}."
    if dead := [fact.unit for fact in facts if fact.what == DESTROYED]:
        yield f"Out of the game: {listed(dead, 'and')}."
    yield from (fact.event.sentence for fact in facts if fact.what in (EventKind.CAPTURE, EventKind.VICTORY))
