"""Forming the squads before the first round."""

from collections.abc import Iterator

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, playing, record
from turnsheet.games.last_patrol.rules.figures import spelled, without
from turnsheet.games.last_patrol.rules.state import Deployed, Unit
from turnsheet.tables.values import quoted


def arrange(move: PatrolMove, squads: list[str]) -> None:
    board = playing(move, at_set_up=True)
    if move.state.round:
        raise Illegal("Squads are arranged at set-up. Once play has begun, figures move by transfer.")
    formed: dict[str, Unit] = {}
    for entry in squads:
        name, equals, figures = entry.rpartition("=")
        if not equals or not name.strip():
            raise Malformed(f"Give each squad as SQUAD=FIGURES, and not as {quoted(entry)}.")
        squad = board.find(name)
        if squad.vehicle:
            raise Illegal(f"{squad.name} is a vehicle, and has no figures.")
        if squad.name in formed:
            raise Malformed(f"{squad.name} is given twice.")
        formed[squad.name] = squad._replace(figures=move.charts.types.parse(figures))
    squads_now = listed((f"{squad.name} ({spelled(squad.figures)})" for squad in formed.values()), "and")
    record(move, EventKind.ARRANGE, f"Formed at set-up: {squads_now}.", *formed.values())
    touched = {(squad.side, squad.division) for squad in formed.values()}
    if fault := next(faults(board, touched), ""):
        raise Illegal(fault)


ARRANGE = Action(
    "arrange",
    "form other squads at set-up",
    arrange,
    args=(operand("squads", "each squad that changes, as SQUAD=FIGURES", many=True),),
)


def faults(board: Board, only: set[tuple[str, str]] | None = None) -> Iterator[str]:
    """Yield where the squads differ from their divisions' lists. `only` picks divisions by side and name."""
    slots = board.charts.slots
    for division in board.charts.divisions:
        if only is not None and (division.side, division.name) not in only:
            continue
        units = [unit for unit in board.units if (unit.side, unit.division) == (division.side, division.name)]
        squads = [unit for unit in units if not unit.vehicle]
        for squad in squads:
            if (empty := board.empty_slots(squad)) < 0:
                yield f"A base has {slots} slots, and {squad.name} would need {slots - empty}."
            if not squad.figures:
                yield f"{squad.name} needs at least one figure."
        if (len(squads), len(units) - len(squads)) != (division.bases, division.vehicles):
            yield (
                f"{division} lists {counted(division.bases, 'base')} and {counted(division.vehicles, 'vehicle')}, "
                f"but the Starting Units chart gives it {len(squads)} and {len(units) - len(squads)}."
            )
        placed = board.charts.types.in_order(figure for squad in squads for figure in squad.figures)
        differences = {"too many": without(placed, division.figures), "left out": without(division.figures, placed)}
        if wrong := [f"{spelled(figures)} {how}" for how, figures in differences.items() if figures]:
            yield (
                f"{division} must field {spelled(division.figures)}, but its squads have {listed(wrong, 'and')}. "
                "Change all the squads concerned at once."
            )


def deploy(move: PatrolMove) -> None:
    """Open round 1 with every unit written into the log, so that a later chart edit leaves them alone."""
    board = Board(move)
    if fault := next(faults(board), ""):
        raise Illegal(fault)
    forces = ", ".join(f"{unit.name} ({spelled(unit.figures)})" if unit.figures else unit.name for unit in board.units)
    units = [board.setting(unit.name, unit._asdict()) for unit in board.units]
    move.log(EventKind.DEPLOY, f"Both sides have set up: {forces}.", Deployed(), *units)
