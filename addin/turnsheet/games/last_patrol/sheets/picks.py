"""What the players have clicked on in the two lists and ticked between them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from turnsheet.engine.events import Event
from turnsheet.engine.selection import Selection
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove
from turnsheet.games.last_patrol.rules.state import State, Unit

LISTS = {side: f"{side}s" for side in w.SIDES}  # the names of the lists to pick from


def pick(move: PatrolMove, table: str, rows: Sequence[str] = (), adding: bool = False) -> None:
    """Put the rows that are selected in one side's list in the place of that side's earlier ones."""
    board = Board(move)
    side = next(side for side, name in LISTS.items() if name == table)
    others = [unit for unit in units(board) if unit.side != side]
    if adding:
        rows = [*rows, *names(units(board))]
    # Ctrl adds to a selection, so those that were picked before stay in front.
    own = dict.fromkeys(unit for unit in (*units(board), *board.units) if unit.side == side and unit.name in rows)
    move.select(replace(move.selection, units=tuple(names([*others, *own]))))


def tick(move: PatrolMove, name: str) -> None:
    move.select(move.selection.toggling(name))


def change(move: PatrolMove, **numbers: int) -> None:
    move.select(replace(move.selection, numbers={**move.selection.numbers, **numbers}))


def numbers(board: Board) -> dict[str, int]:
    """Return the distance, the cover and the modifier that the players have set for the next attack."""
    return {"hexes": 1, "cover": 0, "modifier": 0, **board.selection.numbers}


def selection_after(selection: Selection, event: Event, state: State) -> Selection:
    """Let go of the picks after an attack, a capture or a phase. The distance and the cover stay for the next."""
    if event.kind not in (EventKind.FIRE, EventKind.CAPTURE, EventKind.PHASE, EventKind.ROUND):
        return selection
    return Selection(numbers=selection.with_number("modifier", None).numbers)


def units(board: Board) -> list[Unit]:
    known = board.by_name
    return [known[name] for name in board.selection.units if name in known and known[name].fighting]


def last_side(board: Board) -> list[Unit]:
    """Return those that are picked in the list that was clicked on last."""
    picked = units(board)
    return [unit for unit in picked if unit.side == picked[-1].side]


def names(picked: Iterable[Unit]) -> list[str]:
    return [unit.name for unit in picked]
